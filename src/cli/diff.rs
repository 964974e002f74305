//! `obs diff`

use super::Context;
use crate::base::error::Result;
use crate::query::Paging;
use crate::query::diff::{Request, diff};

/// Show the symbols changed since a git revision, what they reach, and the tests to run
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs diff main")]
pub struct Args {
    /// The commit, branch or tag to compare the files on disk with [default: HEAD]
    #[arg(value_name = "REV")]
    revision: Option<String>,
    /// How many steps of dependents to list [default: 3]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    #[command(flatten)]
    paging: Paging,
}

pub fn run(Args { revision, depth, paging }: Args, context: &Context) -> Result<()> {
    context.answer(&diff(context.codebase()?, &Request { revision, depth, paging })?)
}
