//! `obs uninstall`

use super::Context;
use super::install::Choice;
use crate::base::error::Result;
use crate::integrate::{Action, Launch};

/// Take out what `obs install` added, and nothing else
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs uninstall --tool all --hook")]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    args.choice.run(Action::Uninstall, &Launch::default(), context)
}
