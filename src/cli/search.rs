//! `obs search`, and the flags for embeddings that other questions share.

use super::Context;
use crate::base::error::Result;
use crate::query::Paging;
use crate::query::llm::EmbeddingChoice;
use crate::query::search::{Embeddings, Request, search};
use std::io::{IsTerminal, Write};

/// Search code, documents, config and notes by meaning, in English or Chinese
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs search \"where is a refund checked\" -k 5 -t code")]
pub struct Args {
    #[arg(required = true)]
    question: Vec<String>,
    /// How many to show; 0 for all [default: 10]
    #[arg(short = 'k', long, visible_alias = "limit", value_name = "N")]
    top_k: Option<usize>,
    /// How many to skip
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: usize,
    /// Only these types: code, test, doc, config, note, or kinds of symbol such as class
    #[arg(short, long = "type", value_name = "TYPE", value_delimiter = ',')]
    types: Vec<String>,
    /// Only in files of this language
    #[arg(short, long)]
    lang: Option<String>,
    /// Only in this folder or file
    #[arg(short, long, value_name = "PATH")]
    dir: Option<String>,
    /// The least score, from 0 to 1
    #[arg(long, value_name = "SCORE", default_value_t = 0.0)]
    threshold: f32,
    #[command(flatten)]
    embeddings: EmbeddingFlags,
}

#[derive(clap::Args)]
pub struct EmbeddingFlags {
    #[command(flatten)]
    choice: EmbeddingChoice,
    /// Replace the stored vectors, as after a change of model
    #[arg(long, help_heading = "Embeddings")]
    reembed: bool,
}

impl From<EmbeddingFlags> for Embeddings {
    fn from(EmbeddingFlags { choice, reembed }: EmbeddingFlags) -> Self {
        Self { choice, redo: reembed, on_progress: Some(show_progress) }
    }
}

fn show_progress(done: usize, total: usize) {
    let mut stderr = std::io::stderr();
    // With stderr closed there is nobody left to tell.
    let _ = match stderr.is_terminal() {
        true => write!(stderr, "\rEmbedding passages: {done} of {total}{}", if done == total { "\n" } else { "" }),
        false if done == 0 => writeln!(stderr, "Embedding {}", crate::base::text::count(total, "passage")),
        false => Ok(()),
    };
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let request = Request {
        query: args.question.join(" "),
        types: args.types,
        language: args.lang,
        folder: args.dir,
        threshold: args.threshold,
        paging: Paging { limit: args.top_k, offset: args.offset },
        embeddings: args.embeddings.into(),
    };
    context.answer(&search(context.catalog()?, &request)?)
}
