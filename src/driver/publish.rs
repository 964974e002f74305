//! The stage after a vault: its web site, written under the project's lock and remembered.

use super::outputs::{self, SiteOutput};
use super::settings::Settings;
use super::sources::digest;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::project::{OBS_FOLDER, Project};
use crate::index::{discover, lang};
use crate::store::Lock;
use crate::write::site::{self, Diagrams};
use std::path::{Path, PathBuf};

const CACHE: &str = "diagrams.cache";

pub struct Publisher {
    project: Project,
    output: SiteOutput,
    /// Loaded by the first write.
    diagrams: Option<Diagrams>,
}

/// Covers all that a site depends on.
pub(super) fn inputs(vault: &Path, settings: &Settings) -> u64 {
    digest((env!("CARGO_PKG_VERSION"), discover::folder_stamp(vault), &settings.templates))
}

impl Publisher {
    /// `out` is absolute; without it the site goes to `.obs-code/site`.
    pub fn new(project: &Project, vault: &Path, out: Option<PathBuf>) -> Result<Self> {
        let path = out.map_or_else(|| files::inside(&project.root, &format!("{OBS_FOLDER}/site")), Ok)?;
        let fault = match () {
            () if path.exists() && !path.is_dir() => Some("is not a folder"),
            () if project.obs_path("").starts_with(&path) => Some("holds the project or its settings"),
            () if vault.starts_with(&path) || path.starts_with(vault) => Some("overlaps the vault"),
            () if path.starts_with(project.obs_path("templates")) => Some("is for templates"),
            // A site's folder is left out of the index, and that code would go with it.
            () if path.starts_with(&project.root) && !site::is_site(&path) && holds_source(&path) => {
                Some("holds source code")
            }
            () => None,
        };
        if let Some(fault) = fault {
            return Err(Error::new(format!("cannot write the site to {}, which {fault}", path.display()))
                .help("give --out a folder of the site's own"));
        }
        let output = SiteOutput { path, vault: vault.to_owned(), inputs: 0 };
        Ok(Self { project: project.clone(), output, diagrams: None })
    }

    pub fn write(&mut self) -> Result<site::Report> {
        let project = &self.project;
        let _lock = Lock::acquire(project, || {})?;
        let (settings, cache) = (Settings::read(project)?, files::inside(&project.obs_path(""), CACHE)?);
        // A cache that came with a clone holds markup that we did not make, and is not used.
        let owner = project.root.to_string_lossy();
        let load = || Diagrams::load(&std::fs::read(&cache).unwrap_or_default(), &owner);
        let diagrams = self.diagrams.get_or_insert_with(load);
        self.output.inputs = inputs(&self.output.vault, &settings);
        let report = site::write(&self.output.vault, &self.output.path, &settings.templates, diagrams)?;
        diagrams.finish(&owner).map_or(Ok(()), |bytes| files::write_atomic(&cache, bytes))?;
        outputs::record_site(project, &self.output)?;
        Ok(report)
    }

    /// Whether the vault or a template has changed since the last write, or the last attempt at one.
    pub fn is_stale(&self) -> bool {
        Settings::read(&self.project).is_ok_and(|it| inputs(&self.output.vault, &it) != self.output.inputs)
    }
}

fn holds_source(folder: &Path) -> bool {
    // A site that has lost its record still has our scripts.
    let entries = ignore::WalkBuilder::new(folder).filter_entry(|entry| entry.file_name() != "_obs").build().flatten();
    entries.filter(|entry| entry.path().is_file()).any(|entry| lang::is_source(&entry.file_name().to_string_lossy()))
}
