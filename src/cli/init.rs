//! `obs init`

use super::Context;
use super::building::{shown, suggest};
use crate::base::error::Result;
use crate::integrate::Places;
use crate::integrate::init::init;
use std::path::PathBuf;

/// Check the surroundings, write a commented config and register the project
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs init ~/code/shop")]
pub struct Args {
    /// The project's folder
    path: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let project = context.project_at(args.path.as_deref())?;
    let done = init(&Places::find()?, &project)?;
    context.print(&done, || {
        let checks = done
            .checks
            .iter()
            .map(|it| format!("{:<4} {:<9} {}\n", if it.ok { "ok" } else { "--" }, it.name, it.detail));
        let (checks, verb) = (checks.collect::<String>(), if done.config_written { "Wrote" } else { "Kept" });
        let (config, next) = (shown(&done.config), suggest("obs wiki build", &project));
        format!("{checks}\n{verb} {config} and registered {}. Next: {next}", done.root.display())
    })
}
