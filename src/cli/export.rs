//! `obs export`

use super::Context;
use super::context::print_json;
use crate::build::{Options, Session};
use crate::error::Result;
use crate::export::Export;

/// Print the whole graph
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs export --format json > graph.json")]
pub struct Args {
    #[arg(long, value_enum, default_value_t = Format::Json)]
    format: Format,
    /// Add every call, field access and raise with how it was resolved, and each symbol's details
    #[arg(long)]
    sites: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Json,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let snapshot = Session::new(context.project()?, Options::default()).load()?;
    match args.format {
        Format::Json => print_json(&Export::new(&snapshot.graph, args.sites)),
    }
}
