//! `obs wiki ...`: the commands on the vault.

mod build;

use super::Context;
use crate::error::Result;

commands!(Command {
    Build => build,
});

/// Build, check and edit the vault
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    args.command.run(context)
}
