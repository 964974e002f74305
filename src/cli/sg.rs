//! `obs sg`

use super::Context;
use crate::base::error::Result;
use crate::query::Paging;
use crate::query::sg::{Request, sg};

/// Find code by its shape, with an ast-grep pattern
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs sg '$DB.execute($SQL, $$$)' --lang python")]
pub struct Args {
    /// Code in which $NAME stands for any one node and $$$ for any number; put it in single quotes
    pattern: String,
    /// Only in files of this language
    #[arg(short, long)]
    lang: Option<String>,
    /// Only in this folder or file
    #[arg(short, long, value_name = "PATH")]
    dir: Option<String>,
    #[command(flatten)]
    paging: Paging,
}

pub fn run(Args { pattern, lang, dir, paging }: Args, context: &Context) -> Result<()> {
    context.answer(&sg(context.catalog()?, &Request { pattern, language: lang, folder: dir, paging })?)
}
