//! `obs update`

use super::Context;
use super::building::{BuildArgs, elapsed, index_summary, printable, vault_summary};
use super::wiki::html;
use crate::base::error::Result;
use crate::base::project::Project;
use crate::driver::{self, Extent, Options, Publisher, Report, Session, WrittenReport};

/// Bring the index and everything already written from it up to date
#[derive(clap::Args)]
#[command(after_help = "Example:\n  git pull && obs update")]
pub struct Args {
    #[command(flatten)]
    build: BuildArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let project = context.project_at(args.build.path.as_deref())?;
    let mut vaults = driver::vaults(&project);
    if vaults.is_empty() {
        vaults.push(project.default_vault());
    }
    let report = args.build.run(&project, Options { vaults, ..args.build.options() })?;
    let updated = Updated { reports: refresh_reports(&project)?, sites: refresh_sites(&project)?, build: &report };
    context.print(&updated, || {
        let extent = if report.extent == Extent::Full { "Full" } else { "Incremental" };
        let (index, vaults) = (index_summary(&report), vault_summary(&report));
        let reports: String = updated.reports.iter().map(|it| format!("\n{}", super::report::summary(it))).collect();
        let sites: String = updated.sites.iter().map(|it| format!("\n{}", html::summary(it))).collect();
        format!(
            "{extent} update, since {}: {index}; {vaults}; {}{reports}{sites}",
            printable(&report.reason),
            elapsed(&report)
        )
    })
}

#[derive(serde::Serialize)]
struct Updated<'r> {
    #[serde(flatten)]
    build: &'r Report,
    reports: Vec<WrittenReport>,
    sites: Vec<crate::write::site::Report>,
}

fn refresh_sites(project: &Project) -> Result<Vec<crate::write::site::Report>> {
    let sites = driver::sites(project).into_iter();
    sites.map(|site| Publisher::new(project, &site.vault, Some(site.path))?.write().inspect(html::warn)).collect()
}

fn refresh_reports(project: &Project) -> Result<Vec<WrittenReport>> {
    let folders = driver::reports(project);
    if folders.is_empty() {
        return Ok(Vec::new());
    }
    let snapshot = Session::new(project.clone(), Options::default()).load()?;
    folders
        .iter()
        .map(|(folder, _)| {
            driver::write_report(&snapshot, folder, None, |_| Ok(Vec::new())).inspect(super::report::warn)
        })
        .collect()
}
