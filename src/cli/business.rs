//! `obs business`

use super::Context;
use crate::base::error::Result;
use crate::base::locale::Locale;
use crate::query::business::{Request, business};

/// Tell a flow as steps in plain words
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs business \"POST /orders\" --lang zh")]
pub struct Args {
    /// A function, class, route or feature, or a few words
    #[arg(required = true)]
    name: Vec<String>,
    /// The language to tell it in [default: Chinese for a Chinese NAME, else that of the vault]
    #[arg(long, value_enum)]
    lang: Option<Locale>,
}

pub fn run(Args { name, lang }: Args, context: &Context) -> Result<()> {
    context.answer(&business(context.codebase()?, &Request { name: name.join(" "), language: lang })?)
}
