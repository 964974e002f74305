//! `obs find`

use super::Context;
use super::asking::Timings;
use crate::base::error::Result;
use crate::query::Paging;
use crate::query::find::{Request, find};

/// Find symbols by name: whole, its start, its words, misspelt, or in Chinese
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs find cart total --kind method")]
pub struct Args {
    #[arg(required = true)]
    query: Vec<String>,
    /// Only symbols of these kinds, such as class,function
    #[arg(long, value_delimiter = ',')]
    kind: Vec<String>,
    /// Only in files of this language
    #[arg(short, long)]
    lang: Option<String>,
    /// Only in this folder or file
    #[arg(short, long, value_name = "PATH")]
    dir: Option<String>,
    #[command(flatten)]
    paging: Paging,
    #[command(flatten)]
    timings: Timings,
}

pub fn run(Args { query, kind, lang, dir, paging, timings }: Args, context: &Context) -> Result<()> {
    let request = Request { query: query.join(" "), kinds: kind, language: lang, folder: dir, paging };
    context.answer(&timings.ask(context, |catalog| find(catalog, &request))?)
}
