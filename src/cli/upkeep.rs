//! `obs self`

use super::Context;
use crate::base::error::Result;
use crate::change::{GateOptions, upkeep};
use crate::query::Paging;

/// Audit the project, plan improvements and carry them out
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs self improve")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show graph health, dead code, import cycles and untested hubs
    #[command(after_help = "Example:\n  obs self audit --limit 0")]
    Audit {
        /// How many of each list to show; 0 for all
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
    },
    /// List ranked steps, with ready edits where they are certain
    #[command(after_help = "Example:\n  obs self improve --json")]
    Improve(Paging),
    /// Show a step's edits; with --apply, take them through the test gate
    #[command(after_help = "Example:\n  obs self apply remove:shop/money.py::_old_rate --apply")]
    Apply {
        /// The step's id
        step: String,
        #[command(flatten)]
        gate: GateOptions,
    },
    /// Carry out the steps that write only inside .obs-code
    #[command(after_help = "Example:\n  obs self execute")]
    Execute,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    match args.command {
        Command::Audit { limit } => context.answer(&upkeep::audit(context.codebase()?, limit)?),
        Command::Improve(paging) => context.answer(&upkeep::improve(context.codebase()?, paging)?),
        Command::Apply { step, gate } => {
            super::apply::through_gate(context, gate, |codebase, gate| upkeep::apply(codebase, &step, gate))
        }
        Command::Execute => context.answer(&upkeep::execute(context.codebase()?)?),
    }
}
