//! `obs index`

use super::Context;
use super::building::{BuildArgs, count, elapsed, index_summary, suggest};
use crate::base::error::Result;

/// Parse the project and store its call graph
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs index ~/code/shop")]
pub struct Args {
    #[command(flatten)]
    build: BuildArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let project = context.project_at(args.build.path.as_deref())?;
    let report = args.build.run(&project, args.build.options())?;
    context.print(&report, || {
        let (edges, next) = (count(report.totals.edges, "edge"), suggest("obs wiki build", &project));
        format!("Indexed {} and {edges} in {}. Next: {next}", index_summary(&report), elapsed(&report))
    })
}
