//! `obs analyze`

use super::Context;
use crate::base::error::Result;
use crate::query::analyze::analyze;

/// Show the project on one screen: statistics, core API, entry points and layers
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs analyze -C ../shop")]
pub struct Args {}

pub fn run(Args {}: Args, context: &Context) -> Result<()> {
    context.answer(&analyze(context.codebase()?))
}
