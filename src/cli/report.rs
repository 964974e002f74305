//! `obs report`

use super::Context;
use super::building::{count, shown};
use super::context::note;
use crate::build::{self, Compass, Options, Session};
use crate::error::Result;
use crate::locale::Locale;
use crate::project;
use std::path::PathBuf;

/// Write the guides as ordinary Markdown, to commit and read on GitHub
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs report --out docs/onboarding")]
pub struct Args {
    /// The project's folder
    path: Option<PathBuf>,
    /// The report's folder [default: docs/project-compass]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The language of the report; remembered [default: that of the vault]
    #[arg(long, value_enum)]
    lang: Option<Locale>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let project = context.project_at(args.path.as_deref())?;
    let folder = args.out.as_deref().map_or_else(|| build::default_report(&project), project::resolve)?;
    let snapshot = Session::new(project, Options::default()).load()?;
    let report = build::write_report(&snapshot, &folder, args.lang)?;
    warn(&report);
    context.print(&report, || summary(&report))
}

pub fn warn(report: &Compass) {
    for path in report.left_alone.iter().map(|name| shown(&report.path.join(name))) {
        note(format_args!("note: left {path} alone, since a person wrote or edited it; remove it to have it written"));
    }
}

/// "Report of 6 files in docs/project-compass (2 written)"
pub fn summary(report: &Compass) -> String {
    let files = count(report.written.len() + report.unchanged.len(), "file");
    format!("Report of {files} in {} ({} written)", shown(&report.path), report.written.len())
}
