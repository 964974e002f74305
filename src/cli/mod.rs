//! The command line: parses a request, calls the stages and presents the result.
//!
//! A command is one file with an `Args` type and a `run` function, and one line in a `commands!` list.

/// Declares an enum of subcommands, each run by the `run` function of its module.
macro_rules! commands {
    ($name:ident { $($(#[$attribute:meta])* $variant:ident => $module:ident,)* }) => {
        #[derive(clap::Subcommand)]
        enum $name {
            $($(#[$attribute])* $variant($module::Args),)*
        }

        impl $name {
            fn run(self, context: &$crate::cli::Context) -> $crate::error::Result<()> {
                match self {
                    $(Self::$variant(args) => $module::run(args, context),)*
                }
            }
        }
    };
}

mod analyze;
mod apply;
mod ask;
mod asking;
mod building;
mod business;
mod completions;
mod context;
mod cypher;
mod dashboard;
mod deadcode;
mod diff;
mod export;
mod feature_map;
mod find;
mod impact;
mod index;
mod init;
mod install;
mod list;
mod mcp;
mod open;
mod plan;
mod report;
mod routes;
mod scan;
mod search;
mod sg;
mod status;
mod trace;
mod uninstall;
mod update;
mod upkeep;
mod validate;
mod watch;
mod wiki;

use crate::build::STACK_BYTES;
use crate::error::{Error, Result};
use clap::Parser;
use context::Context;
use std::process::ExitCode;

const MAX_ERROR_LINE: usize = 2000;

commands!(Command {
    Wiki => wiki,
    Open => open,
    Watch => watch,
    Update => update,
    Index => index,
    Status => status,
    Scan => scan,
    Report => report,
    Find => find,
    Search => search,
    Plan => plan,
    FeatureMap => feature_map,
    Ask => ask,
    Business => business,
    Trace => trace,
    Impact => impact,
    Diff => diff,
    Analyze => analyze,
    Deadcode => deadcode,
    Validate => validate,
    Routes => routes,
    Sg => sg,
    Cypher => cypher,
    Export => export,
    Apply => apply,
    #[command(name = "self")]
    Upkeep => upkeep,
    Mcp => mcp,
    Dashboard => dashboard,
    Install => install,
    Uninstall => uninstall,
    Init => init,
    List => list,
    Completions => completions,
});

/// Compiles a code repository into an Obsidian vault, and answers questions about it
#[derive(Parser)]
#[command(name = "obs", version, after_help = "Start with:\n  obs wiki build\n  obs open")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

/// Runs the `obs` command with this process's arguments.
pub fn run() -> ExitCode {
    let Cli { command, context } = Cli::parse();
    match on_deep_stacks(move || command.run(&context)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            if !error.message.is_empty() {
                // A parser's message quotes the line at fault, however long.
                let report = format!("error: {error}");
                report.lines().for_each(|line| context::note(crate::text::shorten(line, MAX_ERROR_LINE)));
            }
            ExitCode::from(error.exit_code)
        }
    }
}

/// Syntax trees and call chains are walked recursively, by the work itself and by rayon's threads.
fn on_deep_stacks(work: impl FnOnce() -> Result<()> + Send + 'static) -> Result<()> {
    let no_threads = |cause: &dyn std::error::Error| Error::new(format!("cannot start a thread: {cause}"));
    rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global().map_err(|cause| no_threads(&cause))?;
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map_err(|cause| no_threads(&cause))?;
    thread.join().unwrap_or_else(|_| Err(Error::new("obs stopped on a fault of its own").help("please report it")))
}
