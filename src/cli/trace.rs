//! `obs trace`

use super::Context;
use super::asking::Timings;
use super::context::{print_json, print_text};
use crate::base::error::Result;
use crate::query::Paging;
use crate::query::trace::{Direction, Request, trace};

/// Show who calls a symbol and what it calls
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs trace Cart.total --direction callers")]
pub struct Args {
    /// Name, Class.method, path:Name, path:LINE or a file
    symbol: String,
    /// How many calls deep to go [default: 3]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    #[arg(long, value_enum, default_value_t)]
    direction: Direction,
    #[arg(long, value_enum, default_value_t = Format::Tree)]
    format: Format,
    #[command(flatten)]
    paging: Paging,
    #[command(flatten)]
    timings: Timings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Tree,
    Json,
    Dot,
    Mermaid,
}

pub fn run(Args { symbol, depth, direction, format, paging, timings }: Args, context: &Context) -> Result<()> {
    let trace = timings.ask(context, |catalog| trace(catalog, &Request { symbol, direction, depth, paging }))?;
    match format {
        Format::Tree => context.answer(&trace),
        Format::Json => print_json(&trace),
        Format::Dot => print_text(&trace.dot()),
        Format::Mermaid => print_text(&trace.mermaid()),
    }
}
