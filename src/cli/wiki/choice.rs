//! What the commands on pages share: which vault, text from standard input, and the write lock.

use crate::base::error::{Error, Result};
use crate::cli::Context;
use crate::cli::context::note;
use crate::store::Lock;
use crate::write::vault::edit::Edited;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct VaultChoice {
    /// The vault's folder [default: .obs-code/wiki]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl VaultChoice {
    pub fn vault(&self, context: &Context) -> Result<PathBuf> {
        self.vault_of(context, None)
    }

    /// For a command that takes a `[PATH]`.
    pub fn vault_of(&self, context: &Context, project: Option<&Path>) -> Result<PathBuf> {
        match &self.out {
            Some(folder) => crate::base::project::resolve(folder),
            None => crate::driver::usual_vault(&context.project_at(project)?),
        }
    }

    /// Makes one change as the project's only writer, and prints it with `verb`.
    pub fn change(&self, context: &Context, verb: &str, change: impl FnOnce(&Path) -> Result<Edited>) -> Result<()> {
        let (project, vault) = (context.project()?, self.vault(context)?);
        let wait = || note("waiting for another obs process to finish with this project");
        let _lock = project.obs_path("").is_dir().then(|| Lock::acquire(&project, wait)).transpose()?;
        let edited = change(&vault)?;
        context.print(&edited, || format!("{} {}", if edited.changed { verb } else { "No change to" }, edited.path))
    }
}

/// The text itself, or standard input for `-`.
pub fn text_or_stdin(text: String) -> Result<String> {
    if text != "-" {
        return Ok(text);
    }
    let bytes = crate::base::files::take_at_most(std::io::stdin(), crate::write::vault::MAX_PAGE_BYTES)
        .map_err(|cause| Error::io("read", Path::new("standard input"), &cause))?;
    crate::index::discover::decode(&bytes, crate::base::encoding::Encoding::GUESS)
        .ok_or_else(|| Error::new("standard input is not text").help("pipe in Markdown"))
}
