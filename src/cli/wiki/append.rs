//! `obs wiki append`

use super::choice::{VaultChoice, text_or_stdin};
use crate::base::error::Result;
use crate::cli::Context;
use crate::driver::{Options, Session};
use crate::write::vault::{Subject, edit};
use crate::write::wiki;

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
    // Without a sketch the note is kept all the same, and the next build adds one.
    let sketch_of = |subject: &Subject| {
        let project = context.project().ok().filter(|project| project.obs_path("").is_dir())?;
        wiki::sketch(&Session::new(project, Options::default()).load().ok()?.graph, subject)
    };
    args.choice.change(context, "Appended to", |vault| edit::append(vault, &args.page, &text, sketch_of))
}
