//! `obs deadcode`

use super::Context;
use crate::base::error::Result;
use crate::query::Paging;
use crate::query::deadcode::{Certainty, Request, deadcode};

/// List the code that nothing was found to use, graded by certainty
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs deadcode --certainty likely")]
pub struct Args {
    /// The lowest grade to list
    #[arg(long, value_enum, default_value_t)]
    certainty: Certainty,
    /// In a library, list unused public symbols too
    #[arg(long)]
    public: bool,
    /// Only in this folder or file
    #[arg(short, long, value_name = "PATH")]
    dir: Option<String>,
    #[command(flatten)]
    paging: Paging,
}

pub fn run(Args { certainty, public, dir, paging }: Args, context: &Context) -> Result<()> {
    context.answer(&deadcode(context.codebase()?, &Request { certainty, public, folder: dir, paging })?)
}
