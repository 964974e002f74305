//! `obs wiki delete`

use super::target::Target;
use crate::cli::Context;
use crate::error::Result;

/// Move a page under notes/ to the vault's .trash folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs wiki delete notes/ideas.md")]
pub struct Args {
    /// The page's name or path
    page: String,
    #[command(flatten)]
    target: Target,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    args.target.change(context, "Deleted", |vault| crate::vault::edit::delete(vault, &args.page))
}
