//! `obs wiki delete`

use super::choice::VaultChoice;
use crate::base::error::Result;
use crate::cli::Context;

/// Move a page under notes/ to the vault's .trash folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs wiki delete notes/ideas.md")]
pub struct Args {
    /// The page's name or path
    page: String,
    #[command(flatten)]
    choice: VaultChoice,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    args.choice.change(context, "Deleted", |vault| crate::write::vault::edit::delete(vault, &args.page))
}
