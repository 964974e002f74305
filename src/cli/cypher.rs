//! `obs cypher`

use super::Context;
use crate::base::error::Result;
use crate::query::Paging;
use crate::query::cypher::{DEFAULT_BUDGET, Request, cypher};

/// Query the graph in read-only Cypher
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  obs cypher 'MATCH (a)-[:CALLS]->(f) RETURN f, count(a) AS n ORDER BY n DESC LIMIT 5'"
)]
pub struct Args {
    query: String,
    /// Stop after this many steps: nodes and relationships looked at, and values returned
    #[arg(long, value_name = "STEPS", default_value_t = DEFAULT_BUDGET)]
    budget: u64,
    #[command(flatten)]
    paging: Paging,
}

pub fn run(Args { query, budget, paging }: Args, context: &Context) -> Result<()> {
    context.answer(&cypher(context.catalog()?, &Request { query, budget: Some(budget), paging })?)
}
