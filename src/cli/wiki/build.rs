//! `obs wiki build`

use crate::base::error::{Error, Result};
use crate::cli::Context;
use crate::cli::building::{BuildArgs, VaultArgs, count, elapsed, index_summary, shown, suggest, vault_summary};
use crate::driver::{Mode, Options, Report};

/// How many outdated pages a failed check names.
const PAGES_SHOWN: usize = 20;

/// Index the project if needed, and write its Obsidian vault
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  obs wiki build\n  obs wiki build ~/code/shop --lang zh\n  obs wiki build --check")]
pub struct Args {
    #[command(flatten)]
    build: BuildArgs,
    #[command(flatten)]
    vault: VaultArgs,
    /// Write nothing, and exit with 1 if the vault is out of date
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let project = context.project_at(args.build.path.as_deref())?;
    let options = args.vault.options(&args.build, || Ok(project.default_vault()))?;
    let vault = options.vaults[0].clone();
    let mode = if args.check { Mode::Check } else { Mode::Write };
    let report = args.build.run(&project, Options { mode, ..options })?;
    if !args.check {
        return context.print(&report, || {
            let open = match crate::driver::main_vault(&project) == vault {
                true => "obs open".into(),
                false => format!("obs open --out {}", shown(&vault)),
            };
            let (vault, index) = (vault_summary(&report), index_summary(&report));
            format!("Built {vault} from {index} in {}. Next: {}", elapsed(&report), suggest(&open, &project))
        });
    }
    let outdated = outdated(&report);
    context.print(&report, || match outdated.len() {
        0 => format!("{} is up to date", shown(&vault)),
        1..=PAGES_SHOWN => outdated.join("\n"),
        all => format!("{}\nand {} more", outdated[..PAGES_SHOWN].join("\n"), all - PAGES_SHOWN),
    })?;
    if outdated.is_empty() {
        return Ok(());
    }
    if report.vaults.iter().all(|vault| vault.result.is_current()) {
        let blocked = count(outdated.len(), "file");
        return Err(Error::new(format!("{} is out of date: {blocked} cannot be written", shown(&vault)))
            .help("clear the way as the notes above say, and run this command without --check"));
    }
    Err(Error::new(format!("{} is out of date: {} would change", shown(&vault), count(outdated.len(), "file")))
        .help("run this command without --check"))
}

fn outdated(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for result in report.vaults.iter().map(|vault| &vault.result) {
        lines.extend(result.written.iter().map(|page| format!("would write  {page}")));
        lines.extend(result.removed.iter().map(|page| format!("would remove {page}")));
        lines.extend(result.blocked().map(|page| format!("cannot write {page}")));
        if result.manifest_changed {
            lines.push("would write  .obs-vault.json".into());
        }
    }
    lines
}
