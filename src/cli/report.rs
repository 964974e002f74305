//! `obs report`

use super::Context;
use super::building::{count, shown};
use super::context::note;
use crate::base::error::Result;
use crate::base::locale::Locale;
use crate::base::project;
use crate::driver::{self, Options, Session, WrittenReport};
use crate::query::Codebase;
use crate::query::llm::ChatChoice;
use crate::query::polish::{self, Polished};
use crate::write::report::Remark;
use serde::Serialize;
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
    #[command(flatten)]
    llm: ChatChoice,
}

#[derive(Serialize)]
struct Outcome {
    #[serde(flatten)]
    report: WrittenReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    llm: Option<Polished>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let project = context.project_at(args.path.as_deref())?;
    let folder = args.out.as_deref().map_or_else(|| driver::default_report(&project), project::resolve)?;
    let snapshot = Session::new(project, Options::default()).load()?;
    let (mut llm, mut warnings) = (None, Vec::new());
    let report = driver::write_report(&snapshot, &folder, args.lang, |locale| {
        if args.llm.with_llm {
            llm = polish::overview(&Codebase::new(snapshot.clone()), &args.llm, locale, &mut warnings)?;
        }
        let claims = llm.iter().flat_map(|it| &it.claims);
        Ok(claims.map(|it| Remark { text: it.text.clone(), path: it.path.clone(), line: it.line }).collect())
    })?;
    warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    warn(&report);
    let text = llm.iter().fold(summary(&report), |text, polished| format!("{text}\n{polished}"));
    context.print(&Outcome { report, llm }, || text)
}

pub fn warn(report: &WrittenReport) {
    for path in report.left_alone.iter().map(|name| shown(&report.path.join(name))) {
        note(format_args!("note: left {path} alone, since a person wrote or edited it; remove it to have it written"));
    }
}

/// "Report of 6 files in docs/project-compass (2 written)"
pub fn summary(report: &WrittenReport) -> String {
    let files = count(report.written.len() + report.unchanged.len(), "file");
    format!("Report of {files} in {} ({} written)", shown(&report.path), report.written.len())
}
