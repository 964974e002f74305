//! `obs wiki append`

use super::choice::{VaultChoice, text_or_stdin};
use crate::base::error::Result;
use crate::cli::Context;

/// Add a paragraph to your page, or to the notes of a generated page or a symbol
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs wiki append Cart.total 'Rounds once, at the end.'")]
pub struct Args {
    /// A path in the vault, a source file or a symbol
    page: String,
    /// The text, or - for standard input
    #[arg(allow_hyphen_values = true)]
    text: String,
    #[command(flatten)]
    choice: VaultChoice,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let text = text_or_stdin(args.text)?;
    args.choice.change(context, "Appended to", |vault| crate::write::vault::edit::append(vault, &args.page, &text))
}
