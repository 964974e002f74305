//! `obs watch`

use super::Context;
use super::building::{self, BuildArgs, VaultArgs, count, elapsed, printable, shown};
use super::context::note;
use crate::base::error::{Error, Result};
use crate::driver::watch::{self, DEFAULT_DEBOUNCE_MS, DEFAULT_POLL_MS, Event, Remote, Watcher};
use crate::driver::{self, Report, Session};
use clap::value_parser;
use std::ops::ControlFlow;
use std::time::Duration;

const HOUR_MS: u64 = 3_600_000;

/// Build the vault, then keep it current as files are saved
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  obs watch\n  obs watch --poll /mnt/c/code/shop")]
pub struct Args {
    #[command(flatten)]
    build: BuildArgs,
    #[command(flatten)]
    vault: VaultArgs,
    /// How long files must rest before a rebuild
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_DEBOUNCE_MS, value_parser = value_parser!(u64).range(..=HOUR_MS))]
    debounce: u64,
    /// Look for changes at intervals, for mounts that send no events
    #[arg(long)]
    poll: bool,
    /// How long to wait between looks
    #[arg(long, value_name = "MS", requires = "poll", default_value_t = DEFAULT_POLL_MS, value_parser = value_parser!(u64).range(1..=HOUR_MS))]
    interval: u64,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let project = context.project_at(args.build.path.as_deref())?;
    let options = args.vault.options(&args.build, || driver::usual_vault(&project))?;
    let (mut session, bar) = building::with_progress(Session::new(project.clone(), options));
    let poll = args.poll.then(|| Duration::from_millis(args.interval));
    let watcher = Watcher::new(watch::Options { debounce: Duration::from_millis(args.debounce), poll });
    stop_on_ctrl_c(watcher.remote())?;

    let (mut outcome, mut has_built, mut has_failed, mut told) = (Ok(()), false, false, Vec::new());
    watcher.run(&mut session, |event| {
        if !bar.is_finished() {
            bar.finish_and_clear();
        }
        match event {
            Event::Built(_, report) => {
                let warnings = building::standing_warnings(&report);
                warnings.iter().filter(|warning| !told.contains(*warning)).for_each(note);
                args.build.tell(&report);
                // An editor's swap file, say, is not worth a line.
                let had_effect = !report.changed.is_empty() || report.vaults.iter().any(|it| !it.result.is_current());
                if !has_built || has_failed || had_effect || context.json {
                    outcome =
                        context.print(&report, || if has_built { rebuild_line(&report) } else { first_line(&report) });
                }
                (has_built, has_failed, told) = (true, false, warnings);
            }
            Event::Failed(error) if has_built => {
                note(format_args!("error: {error}"));
                has_failed = true;
            }
            Event::Failed(error) | Event::Deleted(error) => outcome = Err(error),
            Event::Watching => note(format_args!("Watching {} for changes; Ctrl-C stops", shown(&project.root))),
            Event::Polling(error) => note(format_args!("warning: polling from now on, because {error}")),
        }
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    outcome
}

/// The first press lets a rebuild finish. A second does not wait, which is safe too: the next build repairs it.
fn stop_on_ctrl_c(remote: Remote) -> Result<()> {
    let mut is_stopping = false;
    let on_press =
        move || if std::mem::replace(&mut is_stopping, true) { std::process::exit(130) } else { remote.stop() };
    ctrlc::set_handler(on_press).map_err(|cause| Error::new(format!("cannot listen for Ctrl-C: {cause}")))
}

fn first_line(report: &Report) -> String {
    format!("Built {} from {} in {}", building::vault_summary(report), building::index_summary(report), elapsed(report))
}

fn rebuild_line(report: &Report) -> String {
    let results = report.vaults.iter().map(|vault| &vault.result);
    let (written, removed) =
        results.fold((0, 0), |(written, removed), it| (written + it.written.len(), removed + it.removed.len()));
    let removed = if removed == 0 { String::new() } else { format!(", {removed} removed") };
    let cause = if report.changed.is_empty() { "settings or other files changed" } else { &report.reason };
    format!("{}: {} written{removed} in {}", printable(cause), count(written, "page"), elapsed(report))
}
