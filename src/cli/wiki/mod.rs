//! `obs wiki ...`: the commands on the vault.

mod append;
mod build;
mod create;
mod delete;
mod edit;
mod lint;
mod list;
mod read;
mod search;
mod target;

use super::Context;
use crate::error::Result;

commands!(Command {
    Build => build,
    Lint => lint,
    List => list,
    Search => search,
    Read => read,
    Create => create,
    Append => append,
    Edit => edit,
    Delete => delete,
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
