//! `obs scan`

use super::Context;
use crate::base::error::Result;
use crate::driver::{Options, Session};
use crate::query::scan::scan;
use std::path::PathBuf;

/// Show what kind of project this is, its stack, commands, entry points and gaps; runs none of it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs scan --json")]
pub struct Args {
    /// The project's folder
    path: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let snapshot = Session::new(context.project_at(args.path.as_deref())?, Options::default()).load()?;
    context.answer(&scan(&snapshot))
}
