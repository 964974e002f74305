//! `obs wiki ...`: the commands on the vault.

mod append;
mod build;
mod choice;
mod create;
mod delete;
mod edit;
pub mod html;
mod lint;
mod list;
mod read;
mod search;
mod serve;

use super::Context;
use crate::base::error::Result;

#[derive(clap::Subcommand)]
enum Command {
    Build(build::Args),
    Html(html::Args),
    Serve(serve::Args),
    Lint(lint::Args),
    List(list::Args),
    Search(search::Args),
    Read(read::Args),
    Create(create::Args),
    Append(append::Args),
    Edit(edit::Args),
    Delete(delete::Args),
}

impl Command {
    fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Build(args) => build::run(args, context),
            Self::Html(args) => html::run(args, context),
            Self::Serve(args) => serve::run(args, context),
            Self::Lint(args) => lint::run(args, context),
            Self::List(args) => list::run(args, context),
            Self::Search(args) => search::run(args, context),
            Self::Read(args) => read::run(args, context),
            Self::Create(args) => create::run(args, context),
            Self::Append(args) => append::run(args, context),
            Self::Edit(args) => edit::run(args, context),
            Self::Delete(args) => delete::run(args, context),
        }
    }
}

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
