//! `.obs-code/outputs.json`: where this checkout has written vaults outside `.obs-code`.

use crate::error::Result;
use crate::project::Project;
use crate::{discover, files};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "outputs.json";

#[derive(Default, Serialize, Deserialize)]
struct Outputs {
    version: u32,
    /// A list that came with a copy or a clone names someone else's folders, and is not followed.
    root: PathBuf,
    /// Latest first.
    vaults: Vec<PathBuf>,
}

fn recorded(project: &Project) -> Vec<PathBuf> {
    let text = discover::read_text(&project.obs_path(FILE_NAME)).unwrap_or_default();
    let outputs: Outputs = serde_json::from_str(&text).unwrap_or_default();
    if outputs.root == project.root { outputs.vaults } else { Vec::new() }
}

/// The vaults that have been written for a project and are still there, the default one first.
pub fn vaults(project: &Project) -> Vec<PathBuf> {
    let default = Some(project.default_vault()).filter(|vault| vault.is_dir());
    default.into_iter().chain(recorded(project).into_iter().filter(|vault| discover::is_vault(vault))).collect()
}

/// The vault that a command means when it is not told: the default one, or else the latest.
pub fn main_vault(project: &Project) -> PathBuf {
    vaults(project).into_iter().next().unwrap_or_else(|| project.default_vault())
}

pub(super) fn record(project: &Project, vault: &Path) -> Result<()> {
    let mut vaults = recorded(project);
    if vault == project.default_vault() || vaults.iter().any(|known| known == vault) {
        return Ok(());
    }
    files::remove_temporaries(&project.obs_path(""));
    vaults.retain(|known| discover::is_vault(known));
    vaults.insert(0, vault.to_owned());
    // A path that is not Unicode cannot be recorded; its vault is then updated only when named.
    match serde_json::to_string_pretty(&Outputs { version: 1, root: project.root.clone(), vaults }) {
        Ok(json) => files::write_atomic(&project.obs_path(FILE_NAME), json + "\n"),
        Err(_) => Ok(()),
    }
}
