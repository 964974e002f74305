//! `obs wiki read`

use super::target::Target;
use crate::cli::Context;
use crate::error::Result;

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
    target: Target,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let page = crate::vault::browse::read(&args.target.vault(context)?, &args.page)?;
    context.print(&page, || if args.notes { page.notes.clone() } else { page.text.clone() })
}
