//! `obs validate`

use super::Context;
use super::context::quiet_exit;
use crate::base::error::Result;
use crate::query::validate::validate;

/// Check the index and the graph, and that they agree with the files and the vault
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs validate --json")]
pub struct Args {}

pub fn run(Args {}: Args, context: &Context) -> Result<()> {
    let validation = validate(&context.project()?)?;
    context.answer(&validation)?;
    if validation.ok { Ok(()) } else { Err(quiet_exit(1)) }
}
