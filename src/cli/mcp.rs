//! `obs mcp`

use super::Context;
use super::context::note;
use super::dashboard::Serving;
use crate::base::error::Result;
use crate::base::project::Project;
use crate::serve::board::Desk;
use crate::serve::mcp::{self, DEFAULT_MAX_BYTES, LEAST_MAX_BYTES, Options, Set};
use std::io::IsTerminal;
use std::path::PathBuf;

/// Serve the project to a coding agent, over MCP on standard input and output
#[derive(clap::Args)]
#[command(after_help = "`obs install` sets this up in a client.\n\nExample:\n  obs mcp --tools core,graph --read-only")]
#[command(mut_group("Serving", |group| group.requires("dashboard")))]
pub struct Args {
    /// The project's folder
    path: Option<PathBuf>,
    /// The sets of tools to offer, separated by commas
    #[arg(long, value_name = "SETS", value_delimiter = ',', default_value = "core")]
    tools: Vec<Set>,
    /// Offer no tool that writes, and write no page
    #[arg(long)]
    read_only: bool,
    /// Keep each reply under this size; a cursor leads to the rest
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_BYTES, value_parser = clap::value_parser!(u32).range(i64::from(LEAST_MAX_BYTES)..))]
    max_bytes: u32,
    /// Also serve the live dashboard, and offer the `review` tools
    #[arg(long)]
    dashboard: bool,
    #[command(flatten)]
    serving: Serving,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    // An editor with no folder open leaves its variable as it is.
    let path = args.path.filter(|path| path.as_os_str() != crate::integrate::WORKSPACE_FOLDER);
    let start = std::env::var_os("CLAUDE_PROJECT_DIR").filter(|it| !it.is_empty()).map_or(".".into(), PathBuf::from);
    let found = match context.named_project(path.as_deref()) {
        Some(named) => Some(named?),
        None => Project::find(&start)?,
    };
    let is_project = found.is_some();
    let project = found.map_or_else(|| Project::at(&start), Ok)?;
    if std::io::stdin().is_terminal() {
        note("This is a server for a coding agent; `obs install` connects one. Ctrl-D stops it.");
    }
    let mut sets = args.tools;
    if args.dashboard {
        sets.push(Set::Review);
    }
    let mut desk = None;
    if !is_project {
        note(format_args!("warning: {}", mcp::no_project(&project)));
    } else if args.dashboard {
        // The agent still has its tools when no port is free.
        match args.serving.start(desk.insert(args.serving.desk(&project)?), false) {
            Ok(url) => note(format_args!("Dashboard: {url}")),
            Err(error) => note(format_args!("warning: there is no dashboard: {error}")),
        }
    } else if sets.iter().any(|set| matches!(set, Set::Review | Set::All)) {
        desk = Some(Desk::new(project.clone(), None));
    }
    let max_bytes = args.max_bytes as usize;
    mcp::serve(project, Options { sets, read_only: args.read_only, is_project, max_bytes, desk })
}
