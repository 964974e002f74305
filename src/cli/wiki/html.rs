//! `obs wiki html`

use crate::base::error::Result;
use crate::base::locale::Locale;
use crate::base::project::{self, Project};
use crate::cli::Context;
use crate::cli::building::{BuildArgs, count, printable, shown};
use crate::cli::context::note;
use crate::driver::{self, Options, Publisher};
use crate::write::site::Report;
use std::path::PathBuf;

/// How many warnings are printed; `--json` has them all.
const WARNINGS_SHOWN: usize = 10;

/// Build the vault if needed, and render it as a static web site
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  obs wiki html\n  obs wiki html --out public")]
pub struct Args {
    #[command(flatten)]
    site: SiteArgs,
}

#[derive(clap::Args)]
pub struct SiteArgs {
    #[command(flatten)]
    pub build: BuildArgs,
    /// The site's folder [default: .obs-code/site]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The vault's folder [default: .obs-code/wiki]
    #[arg(long, value_name = "DIR")]
    vault: Option<PathBuf>,
    /// The language of generated text; remembered [default: that of the project's comments]
    #[arg(long, value_enum)]
    lang: Option<Locale>,
}

impl SiteArgs {
    /// The project, the options that build its vault, and the writer of its site.
    pub fn prepare(&self, context: &Context) -> Result<(Project, Options, Publisher)> {
        let project = context.project_at(self.build.path.as_deref())?;
        let vault = self.vault.as_deref().map_or_else(|| driver::usual_vault(&project), project::resolve)?;
        let publisher = Publisher::new(&project, &vault, self.out.as_deref().map(project::resolve).transpose()?)?;
        Ok((project, Options { lang: self.lang, vaults: vec![vault], ..self.build.options() }, publisher))
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (project, options, mut publisher) = args.site.prepare(context)?;
    args.site.build.run(&project, options)?;
    let report = publisher.write().inspect(warn)?;
    context.print(&report, || format!("{}. Open {}", summary(&report), shown(&report.path.join("index.html"))))
}

pub fn warn(report: &Report) {
    report.warnings.iter().take(WARNINGS_SHOWN).for_each(|it| note(format_args!("warning: {}", printable(it))));
    if report.warnings.len() > WARNINGS_SHOWN {
        note(format_args!("warning: {} warnings in all; --json lists them", report.warnings.len()));
    }
}

/// "Site of 92 pages and 14 diagrams in .obs-code/site (3 files written, 1 removed)"
pub fn summary(report: &Report) -> String {
    let (pages, diagrams) = (count(report.pages, "page"), count(report.diagrams, "diagram"));
    let (written, removed) = (count(report.files.written.len(), "file"), report.files.removed.len());
    let removed = if removed == 0 { String::new() } else { format!(", {removed} removed") };
    format!("Site of {pages} and {diagrams} in {} ({written} written{removed})", shown(&report.path))
}
