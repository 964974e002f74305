//! `.obs-code/outputs.json`: where this checkout has written vaults and reports outside `.obs-code`.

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
    /// Each folder with the digest of the snapshot that it was written from.
    #[serde(default)]
    reports: Vec<(PathBuf, u64)>,
}

fn recorded(project: &Project) -> Outputs {
    let text = discover::read_text(&project.obs_path(FILE_NAME)).unwrap_or_default();
    let outputs: Outputs = serde_json::from_str(&text).unwrap_or_default();
    if outputs.root == project.root { outputs } else { Outputs::default() }
}

/// The vaults that have been written for a project and are still there, the default one first.
pub fn vaults(project: &Project) -> Vec<PathBuf> {
    let default = Some(project.default_vault()).filter(|vault| vault.is_dir());
    default.into_iter().chain(recorded(project).vaults.into_iter().filter(|vault| discover::is_vault(vault))).collect()
}

/// The vault that a command means when it is not told: the default one, or else the latest.
pub fn main_vault(project: &Project) -> PathBuf {
    vaults(project).into_iter().next().unwrap_or_else(|| project.default_vault())
}

pub(super) fn record(project: &Project, vault: &Path) -> Result<()> {
    let Outputs { mut vaults, reports, .. } = recorded(project);
    if vault == project.default_vault() || vaults.iter().any(|known| known == vault) {
        return Ok(());
    }
    files::remove_temporaries(&project.obs_path(""));
    vaults.retain(|known| discover::is_vault(known));
    vaults.insert(0, vault.to_owned());
    save(project, vaults, reports)
}

/// A repository may bring a symlink on the way there, which is refused.
pub fn default_report(project: &Project) -> Result<PathBuf> {
    files::inside(&project.root, "docs/project-compass")
}

/// The folders of the reports that are still there, each with the digest that it was written from, if known.
pub fn reports(project: &Project) -> Vec<(PathBuf, u64)> {
    let mut reports = recorded(project).reports;
    let default = default_report(project).ok().filter(|default| reports.iter().all(|it| it.0 != *default));
    reports.extend(default.map(|folder| (folder, 0)));
    reports.retain(|(folder, _)| discover::is_report_file(&folder.join(discover::REPORT_DATA)));
    reports
}

pub(super) fn record_report(project: &Project, folder: &Path, digest: u64) -> Result<()> {
    let Outputs { vaults, mut reports, .. } = recorded(project);
    reports.retain(|it| it.0 != folder);
    reports.push((folder.to_owned(), digest));
    save(project, vaults, reports)
}

fn save(project: &Project, vaults: Vec<PathBuf>, reports: Vec<(PathBuf, u64)>) -> Result<()> {
    // A path that is not Unicode cannot be recorded; its vault is then updated only when named.
    match serde_json::to_string_pretty(&Outputs { version: 1, root: project.root.clone(), vaults, reports }) {
        Ok(json) => files::write_atomic(&project.obs_path(FILE_NAME), json + "\n"),
        Err(_) => Ok(()),
    }
}
