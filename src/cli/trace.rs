//! `obs trace`

use super::Context;
use crate::error::Result;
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
    #[command(flatten)]
    paging: Paging,
}

pub fn run(Args { symbol, depth, direction, paging }: Args, context: &Context) -> Result<()> {
    context.answer(&trace(context.catalog()?, &Request { symbol, direction, depth, paging })?)
}
