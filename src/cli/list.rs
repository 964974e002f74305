//! `obs list`

use super::Context;
use super::building::{count, printable};
use crate::base::error::Result;
use crate::integrate::{Places, projects};

/// List the projects that `obs init` registered, and how fresh each is
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs list --prune")]
pub struct Args {
    /// First forget the projects whose folders are gone
    #[arg(long)]
    prune: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let places = Places::find()?;
    if args.prune {
        projects::prune(&places)?;
    }
    let projects = projects::list(&places)?;
    let line = |it: &projects::Listed| {
        let size = (it.totals.files > 0).then(|| count(it.totals.files, "file"));
        let details: Vec<String> = size.into_iter().chain(it.reason.clone()).collect();
        printable(format!("{:<9} {}  {}", it.state, it.root.display(), details.join("; ")).trim_end()) + "\n"
    };
    context.print(&serde_json::json!({"projects": projects}), || match projects.is_empty() {
        true => "No project is registered. `obs init` registers one.".into(),
        false => projects.iter().map(line).collect(),
    })
}
