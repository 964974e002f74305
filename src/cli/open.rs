//! `obs open`

use super::Context;
use super::building::{BuildArgs, VaultArgs, suggest};
use super::context::note;
use crate::base::error::Result;
use crate::driver;
use crate::integrate::obsidian::{self, Registration};
use std::time::Duration;

/// Build the vault if needed, and open it in Obsidian
#[derive(clap::Args)]
#[command(after_help = "Example:\n  obs open ~/code/shop")]
pub struct Args {
    #[command(flatten)]
    build: BuildArgs,
    #[command(flatten)]
    vault: VaultArgs,
    /// Register the vault and print its link, but do not start Obsidian
    #[arg(long)]
    no_launch: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let project = context.project_at(args.build.path.as_deref())?;
    let options = args.vault.options(&args.build, || driver::usual_vault(&project))?;
    let folder = options.vaults[0].clone();
    args.build.run(&project, options)?;
    let opening = obsidian::prepare(&folder)?;
    if !args.no_launch && ::open::that_detached_with_timeout(&opening.uri, Duration::from_secs(2)).is_err() {
        note(format_args!(
            "warning: cannot start Obsidian, as the system did not open its link; open the link or the folder below yourself"
        ));
    }
    context.print(&opening, || {
        let by_hand = "choose \"Open folder as vault\" in Obsidian and paste the path above";
        let advice = match opening.registration {
            Registration::Known | Registration::Added => format!("If nothing opens, {by_hand}."),
            Registration::Created => {
                let serve = suggest("obs wiki serve --open", &project);
                format!("Obsidian has not run here yet. If nothing opens, install it from https://obsidian.md and try again, \
                         or read the vault in a browser with {serve}.")
            }
            Registration::ObsidianIsRunning => {
                format!("Obsidian is running and does not know this vault: {by_hand}, or quit it and run this again.")
            }
            Registration::UnreadableList => {
                format!("Obsidian's list of vaults (obsidian.json) cannot be read, so it was left alone: {by_hand}.")
            }
        };
        format!("Vault: {}\nLink:  {}\n{advice}", opening.vault.display(), opening.uri)
    })
}
