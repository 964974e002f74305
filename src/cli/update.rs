//! `obs update`

use super::Context;
use super::building::{BuildArgs, elapsed, index_summary, printable, vault_summary};
use super::wiki::html;
use crate::base::error::Result;
use crate::base::project::Project;
use crate::driver::{self, Builder, Extent, Options, Report, Session, Snapshot, Updated};
use std::sync::Arc;

/// Bring the index and everything already written from it up to date
#[derive(clap::Args)]
#[command(after_help = "Example:\n  git pull && obs update")]
pub struct Args {
    #[command(flatten)]
    build: BuildArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let project = context.project_at(args.build.path.as_deref())?;
    let updated = driver::update(&project, args.build.force, &NewSessions { project: &project, args: &args.build })?;
    updated.reports.iter().for_each(super::report::warn);
    updated.sites.iter().for_each(html::warn);
    context.print(&updated, || text(&updated))
}

struct NewSessions<'a> {
    project: &'a Project,
    args: &'a BuildArgs,
}

impl Builder for NewSessions<'_> {
    fn build(&self, options: Options) -> Result<Arc<Report>> {
        self.args.run(self.project, options).map(Arc::new)
    }

    fn snapshot(&self) -> Result<Arc<Snapshot>> {
        Session::new(self.project.clone(), Options::default()).load()
    }
}

fn text(updated: &Updated) -> String {
    let build = &updated.build;
    let extent = if build.extent == Extent::Full { "Full" } else { "Incremental" };
    let mut parts = vec![index_summary(build), vault_summary(build), elapsed(build)];
    parts.retain(|part| !part.is_empty());
    let mut lines = vec![format!("{extent} update, since {}: {}", printable(&build.reason), parts.join("; "))];
    lines.extend(updated.reports.iter().map(super::report::summary));
    lines.extend(updated.sites.iter().map(html::summary));
    lines.join("\n")
}
