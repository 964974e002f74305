//! `obs wiki ...`: the commands on the vault.

mod append;
mod build;
mod create;
mod delete;
mod edit;
pub mod html;
mod lint;
mod list;
mod read;
mod search;
mod serve;
mod target;

use super::Context;
use crate::error::Result;

commands!(Command {
    Build => build,
    Html => html,
    Serve => serve,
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
#[command(after_help = "Examples:\n  obs wiki build\n  obs wiki read Cart.total")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    args.command.run(context)
}
