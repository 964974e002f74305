//! `.obs-code/outputs.json`: where this checkout has written vaults, reports and sites.

use crate::base::error::Result;
use crate::base::files;
use crate::base::project::Project;
use crate::index::discover;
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
    #[serde(default)]
    sites: Vec<SiteOutput>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SiteOutput {
    pub path: PathBuf,
    pub vault: PathBuf,
    /// A digest of what it was rendered from.
    pub inputs: u64,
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
    let mut outputs = recorded(project);
    let vaults = &mut outputs.vaults;
    if vault == project.default_vault() || vaults.iter().any(|known| known == vault) {
        return Ok(());
    }
    files::remove_temporaries(&project.obs_path(""));
    vaults.retain(|known| discover::is_vault(known));
    vaults.insert(0, vault.to_owned());
    save(project, outputs)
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
    let mut outputs = recorded(project);
    outputs.reports.retain(|it| it.0 != folder);
    outputs.reports.push((folder.to_owned(), digest));
    save(project, outputs)
}

/// The sites that are still there, and whose vaults are.
pub fn sites(project: &Project) -> Vec<SiteOutput> {
    let is_there = |it: &SiteOutput| crate::write::site::is_site(&it.path) && it.vault.is_dir();
    recorded(project).sites.into_iter().filter(is_there).collect()
}

pub(super) fn record_site(project: &Project, site: &SiteOutput) -> Result<()> {
    let mut outputs = recorded(project);
    if outputs.sites.contains(site) {
        return Ok(());
    }
    outputs.sites.retain(|it| it.path != site.path);
    outputs.sites.push(site.clone());
    save(project, outputs)
}

fn save(project: &Project, outputs: Outputs) -> Result<()> {
    // A path that is not Unicode cannot be recorded; its vault is then updated only when named.
    match serde_json::to_string_pretty(&Outputs { version: 1, root: project.root.clone(), ..outputs }) {
        Ok(json) => files::write_atomic(&project.obs_path(FILE_NAME), json + "\n"),
        Err(_) => Ok(()),
    }
}
