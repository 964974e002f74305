//! `obs apply`

use super::Context;
use super::context::{note, quiet_exit};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::text::printable;
use crate::change::{Applied, Edit, Gate, GateOptions, Monitor};
use crate::query::Codebase;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_EDITS_BYTES: u64 = 16 << 20;

/// Check edits and show their impact; with --apply, commit them on a new branch if the tests pass
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  obs apply --path shop/money.py --find 'round(x)' --replace 'round(x, 2)'\n  \
    obs apply fix.diff --apply -m 'Round to cents'")]
pub struct Args {
    /// A unified diff, or edits as JSON [default: standard input]
    #[arg(conflicts_with = "path")]
    file: Option<PathBuf>,
    /// The file in which to find and replace
    #[arg(long, requires_all = ["find", "replace"])]
    path: Option<String>,
    /// Exact text that occurs once
    #[arg(long, value_name = "TEXT", requires = "path", allow_hyphen_values = true)]
    find: Option<String>,
    /// What takes its place
    #[arg(long, value_name = "TEXT", requires = "path", allow_hyphen_values = true)]
    replace: Option<String>,
    /// Only undo what a killed run left behind
    #[arg(long, conflicts_with_all = ["file", "path", "apply"])]
    recover: bool,
    #[command(flatten)]
    gate: GateOptions,
}

pub fn run(Args { file, path, find, replace, recover, gate }: Args, context: &Context) -> Result<()> {
    if recover {
        let notes = Gate::open(&context.project()?, GateOptions::default(), Arc::default())?.recovered;
        let lines: Vec<String> = notes.iter().map(|note| printable(note)).collect();
        let text = || if lines.is_empty() { "Nothing to recover.".into() } else { lines.join("\n") };
        return context.print(&serde_json::json!({ "recovered": notes }), text);
    }
    let edits = match path {
        Some(_) => vec![Edit { path, find, replace, ..Edit::default() }],
        None => Edit::parse_all(&read(file.as_deref().filter(|file| *file != Path::new("-")))?)?,
    };
    through_gate(context, gate, |codebase, gate| gate.apply(codebase, &edits))
}

pub fn through_gate(
    context: &Context,
    options: GateOptions,
    apply: impl FnOnce(&Codebase, Gate) -> Result<Applied>,
) -> Result<()> {
    let monitor = Arc::<Monitor>::default();
    let gate = Gate::open(&context.project()?, options, monitor.clone())?;
    for recovered in &gate.recovered {
        note(format_args!("warning: {}", printable(recovered)));
    }
    let codebase = context.codebase()?;
    if gate.options.apply {
        ctrlc::set_handler(move || monitor.stop())
            .map_err(|cause| Error::new(format!("cannot listen for Ctrl-C: {cause}")))?;
    }
    let applied = apply(codebase, gate)?;
    let printed = context.answer(&applied);
    if applied.failed() { Err(quiet_exit(1)) } else { printed }
}

fn read(file: Option<&Path>) -> Result<String> {
    let bytes = match file {
        Some(file) => files::read_at_most(file, MAX_EDITS_BYTES),
        None if std::io::stdin().is_terminal() => Ok(Vec::new()),
        None => files::take_at_most(std::io::stdin(), MAX_EDITS_BYTES),
    };
    let bytes = bytes.map_err(|cause| Error::io("read", file.unwrap_or(Path::new("standard input")), &cause))?;
    crate::index::discover::decode(&bytes, crate::base::encoding::Encoding::GUESS)
        .filter(|text| !text.trim().is_empty())
        .ok_or_else(|| {
            Error::usage("no edits were given")
                .help("name a diff or a JSON file, pipe one in, or use --path, --find and --replace")
        })
}
