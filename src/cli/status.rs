//! `obs status`

use super::Context;
use super::building::{count, printable, shown, suggest};
use crate::base::error::Result;
use crate::base::project::Project;
use crate::driver::Status;
use std::path::PathBuf;

/// How many entries of each list are shown without `--all`.
const SHOWN: usize = 15;

/// Show what is indexed, what was skipped and why, and what is out of date
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs status --all")]
pub struct Args {
    /// The project's folder
    path: Option<PathBuf>,
    /// Cut no list short, and list the files that are not source code too
    #[arg(long)]
    all: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let project = context.project_at(args.path.as_deref())?;
    let status = Status::of(&project, args.all)?;
    super::building::warn_of_unconfirmed(&project);
    context.print(&status, || text(&status, &project, if args.all { usize::MAX } else { SHOWN }).join("\n"))
}

fn text(status: &Status, project: &Project, limit: usize) -> Vec<String> {
    let Status { changes, dictionary, .. } = status;
    let mut lines = vec![format!("Project     {}", status.root.display())];
    lines.push(format!("Index       {}", status.index_state()));
    for output in &status.outputs {
        let kind = match output.kind {
            "report" => "Report",
            "site" => "Site",
            _ => "Vault",
        };
        lines.push(format!("{kind:<12}{}; {}", shown(&output.path), output.state()));
    }
    if status.indexed {
        let (terms, share) = (count(dictionary.terms, "term"), percent(dictionary.names_translated));
        lines.push(format!("Dictionary  {terms}, which cover {share} of this project's names"));
    }
    lines.extend(language_table(status));
    let unread =
        status.unread_languages.iter().map(|unread| format!("{}: {}", unread.language, count(unread.files, "file")));
    lines.extend(section("Languages that obs does not read", unread.collect(), limit));
    let kinds = [("added", &changes.added), ("modified", &changes.modified), ("removed", &changes.removed)];
    let changed = kinds.into_iter().flat_map(|(kind, paths)| paths.iter().map(move |path| format!("{path}: {kind}")));
    lines.extend(section("Changed since the index", changed.collect(), limit));
    let broken = status.languages.iter().flat_map(|language| &language.files_with_parse_errors);
    lines.extend(section("Indexed as far as they parse", broken.cloned().collect(), limit));
    lines.extend(section("Skipped", status.skipped_lines(), limit));
    if status.other_files > 0 && limit == SHOWN {
        lines.push(format!("\nNot source code: {}", count(status.other_files, "file")));
    }
    lines.push(format!("\nNext: {}", suggest(status.next, project)));
    lines
}

fn language_table(status: &Status) -> Vec<String> {
    if status.languages.is_empty() {
        return Vec::new();
    }
    let row =
        |name: &str, cells: [String; 8]| format!("{name:<12}{}", cells.map(|cell| format!("{cell:>9}")).join(" "));
    let header = ["Files", "Lines", "Calls", "resolved", "guessed", "external", "unknown", "Errors"].map(String::from);
    let mut lines = vec![String::new(), row("Language", header)];
    for summary in &status.languages {
        let cells = [
            summary.files.to_string(),
            summary.lines.to_string(),
            summary.call_sites.to_string(),
            percent(summary.resolved),
            percent(summary.guessed),
            percent(summary.external),
            percent(summary.unknown),
            summary.files_with_parse_errors.len().to_string(),
        ];
        lines.push(row(summary.language, cells));
    }
    lines
}

fn section(title: &str, entries: Vec<String>, limit: usize) -> Vec<String> {
    if entries.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![String::new(), format!("{title} ({})", entries.len())];
    lines.extend(entries.iter().take(limit).map(|entry| format!("  {}", printable(entry))));
    if entries.len() > limit {
        lines.push(format!("  and {} more; --all lists them", entries.len() - limit));
    }
    lines
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}
