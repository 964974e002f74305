//! `obs feature-map`

use super::Context;
use super::search::EmbeddingFlags;
use crate::base::error::Result;
use crate::query::feature_map::{Request, feature_map};

/// Show a reading path through a feature: entry, logic, data
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs feature-map refunds --precise")]
pub struct Args {
    #[arg(required = true)]
    feature: Vec<String>,
    /// Only in this folder [default: the sub-project that FEATURE names, if any]
    #[arg(long, value_name = "PATH")]
    path_prefix: Option<String>,
    /// Keep only what resolved calls tie together
    #[arg(long)]
    precise: bool,
    /// How many to show in each stage; 0 for all [default: 8]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    embeddings: EmbeddingFlags,
}

pub fn run(Args { feature, path_prefix, precise, limit, embeddings }: Args, context: &Context) -> Result<()> {
    let request = Request { feature: feature.join(" "), path_prefix, precise, limit, embeddings: embeddings.into() };
    context.answer(&feature_map(context.codebase()?, &request)?)
}
