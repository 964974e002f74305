//! `obs wiki create`

use super::choice::{VaultChoice, text_or_stdin};
use crate::base::error::Result;
use crate::cli::Context;

/// Make a page of your own under notes/
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs wiki create decisions/Refunds 'We round half to even.'")]
pub struct Args {
    /// Its name, which may have folders
    name: String,
    /// Its text, or - for standard input [default: a heading]
    #[arg(allow_hyphen_values = true)]
    text: Option<String>,
    #[command(flatten)]
    choice: VaultChoice,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let text = text_or_stdin(args.text.unwrap_or_default())?;
    args.choice.change(context, "Created", |vault| crate::write::vault::edit::create(vault, &args.name, &text))
}
