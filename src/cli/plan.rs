//! `obs plan`

use super::Context;
use super::search::EmbeddingFlags;
use crate::base::error::Result;
use crate::query::Paging;
use crate::query::plan::{Request, plan};

/// List the files to read or change for a request, and the tests to run
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs plan \"let a paid order be refunded in part\"")]
pub struct Args {
    #[arg(required = true)]
    request: Vec<String>,
    /// Only in this folder
    #[arg(long, value_name = "PATH")]
    path_prefix: Option<String>,
    #[command(flatten)]
    paging: Paging,
    #[command(flatten)]
    embeddings: EmbeddingFlags,
}

pub fn run(Args { request, path_prefix, paging, embeddings }: Args, context: &Context) -> Result<()> {
    let request = Request { request: request.join(" "), path_prefix, paging, embeddings: embeddings.into() };
    context.answer(&plan(context.catalog()?, &request)?)
}
