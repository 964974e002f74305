//! `obs index`

use super::Context;
use crate::build::{Options, Session};
use crate::error::Result;
use std::path::PathBuf;

/// Parse the project and store its call graph
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs index ~/code/shop")]
pub struct Args {
    /// The project's folder
    path: Option<PathBuf>,
    /// Parse every file again; also allows a home folder or a drive's root
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let project = context.project_at(args.path.as_deref())?;
    let snapshot = Session::new(project, Options { force: args.force }).load()?;
    let (files, symbols) = (snapshot.graph.files.len(), snapshot.graph.symbols.len());
    context.print(&serde_json::json!({"files": files, "symbols": symbols}), || format!("Indexed {files} files"))
}
