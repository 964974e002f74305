//! `obs wiki read`

use super::choice::VaultChoice;
use crate::base::error::Result;
use crate::cli::Context;

/// Print a page
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  obs wiki read architecture\n  obs wiki read Cart.total --notes")]
pub struct Args {
    /// A path in the vault, a source file or a symbol
    page: String,
    /// Print only your own text
    #[arg(long)]
    notes: bool,
    #[command(flatten)]
    choice: VaultChoice,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let page = crate::write::vault::browse::read(&args.choice.vault(context)?, &args.page)?;
    context.print(&page, || if args.notes { page.notes.clone() } else { page.text.clone() })
}
