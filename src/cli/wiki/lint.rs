//! `obs wiki lint`

use super::choice::VaultChoice;
use crate::base::error::Result;
use crate::cli::Context;
use crate::cli::building::{count, printable};
use crate::cli::context::quiet_exit;
use std::path::PathBuf;

/// Find dangling links, orphan pages, conflicts and bad frontmatter; exit with 1 if there are any
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs wiki lint")]
pub struct Args {
    /// The project's folder
    path: Option<PathBuf>,
    #[command(flatten)]
    choice: VaultChoice,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let lint = crate::write::vault::lint::lint(&args.choice.vault_of(context, args.path.as_deref())?)?;
    context.print(&lint, || {
        let lines =
            lint.problems.iter().map(|it| printable(&format!("{}:{}: {}", it.path, it.line, it.message)) + "\n");
        let totals = [count(lint.pages, "page"), count(lint.links, "link"), count(lint.problems.len(), "problem")];
        lines.chain([totals.join(", ")]).collect()
    })?;
    if lint.problems.is_empty() { Ok(()) } else { Err(quiet_exit(1)) }
}
