//! `obs export`

use super::Context;
use super::context::{print_json, write_stdout};
use crate::base::error::{Error, Result};
use crate::driver::{Options, Session};
use crate::query::export::Export;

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
    Dot,
    Graphml,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    if args.sites && !matches!(args.format, Format::Json) {
        return Err(Error::usage("only JSON can hold --sites").help("leave it out, or use --format json"));
    }
    let snapshot = Session::new(context.project()?, Options::default()).load()?;
    let export = Export::new(&snapshot.graph, args.sites);
    match args.format {
        Format::Json => print_json(&export),
        Format::Dot => write_stdout(|out| export.write_dot(out)),
        Format::Graphml => write_stdout(|out| export.write_graphml(out)),
    }
}
