//! `obs wiki search`

use super::choice::VaultChoice;
use crate::base::error::Result;
use crate::cli::Context;
use crate::cli::building::printable;

/// Find the pages that hold every word of a query
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs wiki search refund rounding")]
pub struct Args {
    /// The words to look for
    #[arg(required = true)]
    query: Vec<String>,
    /// Search only your own text
    #[arg(long)]
    notes: bool,
    /// How many pages to show
    #[arg(long, default_value_t = 20, value_name = "N")]
    limit: usize,
    #[command(flatten)]
    choice: VaultChoice,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let hits = crate::write::vault::search::search(
        &args.choice.vault(context)?,
        &args.query.join(" "),
        args.notes,
        args.limit,
    )?;
    context.print(&hits, || {
        let lines = hits
            .results
            .iter()
            .map(|hit| printable(&format!("{}:{}: {}", hit.page.path, hit.line, hit.excerpt)) + "\n");
        let end = match (hits.results.len(), hits.total) {
            (_, 0) => "No page holds all of those words".into(),
            (shown, total) if shown < total => format!("{shown} of {total} pages; --limit shows more"),
            _ => String::new(),
        };
        lines.chain([end]).collect()
    })
}
