//! `obs ask`

use super::Context;
use super::search::EmbeddingFlags;
use crate::base::error::Result;
use crate::query::ask::{Request, ask, history};
use crate::query::llm::ChatChoice;

/// Answer a question about the code, with citations
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs ask \"who calls Cart.total?\"")]
pub struct Args {
    #[arg(required_unless_present = "history")]
    question: Vec<String>,
    /// How many citations, or earlier questions, to show; 0 for all [default: 8]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Keep the question out of the local log
    #[arg(long)]
    no_log: bool,
    /// List the questions asked in this project, the latest first
    #[arg(long, conflicts_with = "question")]
    history: bool,
    #[command(flatten)]
    embeddings: EmbeddingFlags,
    #[command(flatten)]
    llm: ChatChoice,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    if args.history {
        return context.answer(&history(&context.project()?, args.limit)?);
    }
    let Args { question, limit, no_log, embeddings, llm, .. } = args;
    let request = Request { question: question.join(" "), limit, no_log, embeddings: embeddings.into(), llm };
    context.answer(&ask(context.codebase()?, &request)?)
}
