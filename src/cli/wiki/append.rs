//! `obs wiki append`

use super::target::{Target, text_or_stdin};
use crate::cli::Context;
use crate::error::Result;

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
    target: Target,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let text = text_or_stdin(args.text)?;
    args.target.change(context, "Appended to", |vault| crate::vault::edit::append(vault, &args.page, &text))
}
