//! `obs update`

use super::Context;
use super::building::{BuildArgs, elapsed, index_summary, printable, vault_summary};
use crate::build::{self, Extent, Options};
use crate::error::Result;

/// Bring the index and everything already written from it up to date
#[derive(clap::Args)]
#[command(after_help = "Example:\n  git pull && obs update")]
pub struct Args {
    #[command(flatten)]
    build: BuildArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let project = context.project_at(args.build.path.as_deref())?;
    let mut vaults = build::vaults(&project);
    if vaults.is_empty() {
        vaults.push(project.default_vault());
    }
    let report = args.build.run(&project, Options { vaults, ..args.build.options() })?;
    context.print(&report, || {
        let extent = if report.extent == Extent::Full { "Full" } else { "Incremental" };
        let (index, vaults) = (index_summary(&report), vault_summary(&report));
        format!("{extent} update, since {}: {index}; {vaults}; {}", printable(&report.reason), elapsed(&report))
    })
}
