//! `obs wiki edit`

use super::choice::VaultChoice;
use crate::base::error::Result;
use crate::cli::Context;

/// Find and replace in your own text on a page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs wiki edit Refunds --find 'half up' --replace 'half to even'")]
pub struct Args {
    /// A path in the vault, a source file or a symbol
    page: String,
    /// The exact text, which must occur once
    #[arg(long, value_name = "OLD", allow_hyphen_values = true)]
    find: String,
    /// What to put in its place
    #[arg(long, value_name = "NEW", allow_hyphen_values = true)]
    replace: String,
    /// Replace it wherever it occurs
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    choice: VaultChoice,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let Args { page, find, replace, all, choice } = args;
    choice.change(context, "Edited", |vault| crate::write::vault::edit::edit(vault, &page, &find, &replace, all))
}
