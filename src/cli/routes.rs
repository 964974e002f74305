//! `obs routes`

use super::Context;
use crate::base::error::Result;
use crate::driver::{Options, Session};
use crate::query::routes::routes;

/// List the HTTP routes, each with its handler and the calls that follow
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs routes /orders --method post")]
pub struct Args {
    /// Only the routes whose path or handler holds this text
    filter: Option<String>,
    /// Only the routes that answer this HTTP method
    #[arg(long)]
    method: Option<String>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let snapshot = Session::new(context.project()?, Options::default()).load()?;
    context.answer(&routes(&snapshot, args.filter.as_deref(), args.method.as_deref()))
}
