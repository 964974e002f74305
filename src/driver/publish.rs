//! The stage after a vault: its web site, written under the project's lock and remembered.

use super::Snapshot;
use super::outputs::{self, SiteOutput};
use super::pages::make_output_folder;
use super::settings::Settings;
use crate::base::digest;
use crate::base::error::{Error, Result};
use crate::base::project::{OBS_FOLDER, Project};
use crate::base::{files, seal};
use crate::index::{discover, lang};
use crate::store::Lock;
use crate::write::site::{self, Diagrams, Site, Strangers};
use std::path::{Path, PathBuf};
use std::time::Duration;

const CACHE: &str = "diagrams.cache";
/// A vault that changes within this time is still being written, or being deleted.
const REST: Duration = Duration::from_millis(50);

pub struct Publisher {
    project: Project,
    output: SiteOutput,
    /// Loaded by the first write.
    diagrams: Option<Diagrams>,
}

/// Covers all that a site depends on. `snapshot` is the digest of the code.
pub(super) fn inputs(site: &SiteOutput, settings: &Settings, snapshot: u64) -> u64 {
    let source = site.has_source.then_some(snapshot);
    digest((env!("CARGO_PKG_VERSION"), discover::folder_stamp(&site.vault), &settings.templates, source))
}

impl Publisher {
    /// `out` is absolute; without it the site goes to `.obs-code/site`.
    pub fn new(project: &Project, vault: &Path, out: Option<PathBuf>, has_source: bool) -> Result<Self> {
        let path = out.map_or_else(|| files::inside(&project.root, &format!("{OBS_FOLDER}/site")), Ok)?;
        if let Some(fault) = fault_of(project, vault, &path) {
            return Err(Error::new(format!("cannot write the site to {}, which {fault}", path.display()))
                .help("give --out a folder of the site's own"));
        }
        let output = SiteOutput { path, vault: vault.to_owned(), inputs: 0, has_source, seal: None };
        Ok(Self { project: project.clone(), output, diagrams: None })
    }

    pub fn write(&mut self, snapshot: &Snapshot) -> Result<(site::Report, Site)> {
        let Self { project, output, diagrams } = self;
        let _lock = Lock::acquire(project, || {})?;
        let settings = Settings::read(project)?;
        let cache = files::inside(&project.obs_folder(), CACHE)?;
        let diagrams = diagrams.get_or_insert_with(|| Diagrams::load(&seal::read(&cache).unwrap_or_default()));
        output.inputs = inputs(output, &settings, snapshot.digest);
        let may_be_shipped =
            output.path.starts_with(project.obs_folder()) && !outputs::has_written_site(project, &output.path);
        let strangers = if may_be_shipped { Strangers::SetAside } else { Strangers::LeaveAlone };
        make_output_folder(project, &output.path)?;
        let options = site::Options {
            vault: &output.vault,
            out: &output.path,
            strangers,
            overrides: &settings.templates,
            has_source: output.has_source,
        };
        // The pages are rendered in parallel, where this must not be done for the first time.
        snapshot.annotations();
        let written = site::write(&options, snapshot, diagrams)?;
        if let Some(bytes) = diagrams.finish() {
            seal::write(&cache, &bytes)?;
        }
        output.seal = seal::of(&output.path, b"");
        outputs::record_site(project, output)?;
        Ok(written)
    }

    /// Whether the vault or a template has changed since the last write, or the last attempt at one, and now rests.
    pub fn is_due(&self, snapshot: &Snapshot) -> bool {
        let Ok(settings) = Settings::read(&self.project) else { return false };
        let found = inputs(&self.output, &settings, snapshot.digest);
        if found == self.output.inputs || !self.output.vault.is_dir() {
            return false;
        }
        std::thread::sleep(REST);
        found == inputs(&self.output, &settings, snapshot.digest)
    }
}

/// Why a site cannot go in `folder`.
fn fault_of(project: &Project, vault: &Path, folder: &Path) -> Option<&'static str> {
    if folder.exists() && !folder.is_dir() {
        Some("is not a folder")
    } else if project.obs_folder().starts_with(folder) {
        Some("holds the project or its settings")
    } else if vault.starts_with(folder) || folder.starts_with(vault) {
        Some("overlaps the vault")
    } else if folder.starts_with(project.obs_path("templates")) {
        Some("is for templates")
    } else if is_indexed(project, folder) && !site::is_site(folder) && holds_source(folder) {
        // A site's folder is left out of the index, and that code would go with it.
        Some("holds source code")
    } else {
        None
    }
}

fn is_indexed(project: &Project, folder: &Path) -> bool {
    folder.starts_with(&project.root) && !folder.starts_with(project.obs_folder())
}

fn holds_source(folder: &Path) -> bool {
    // A site that has lost its record still has our scripts.
    let entries = ignore::WalkBuilder::new(folder).filter_entry(|entry| entry.file_name() != "_obs").build().flatten();
    entries.filter(|entry| entry.path().is_file()).any(|entry| lang::is_source(&entry.file_name().to_string_lossy()))
}
