//! The last stage of a build: one vault, rendered and written.

use super::outcome::{OnProgress, Progress, VaultReport};
use super::snapshot::language_of_comments;
use super::texts::Texts;
use super::{Mode, Snapshot};
use crate::base::config::{Config, SourceLinks};
use crate::base::digest;
use crate::base::error::{Error, Result};
use crate::base::locale::Locale;
use crate::base::origin;
use crate::base::project::Project;
use crate::index::CodeGraph;
use crate::store::Origin;
use crate::write::vault::{self, State};
use crate::write::wiki::{Inputs, Templates, Wiki};
use std::path::{Path, PathBuf};

/// A vault, and the choices that hold for it.
#[derive(Hash)]
pub struct VaultSetup {
    pub path: PathBuf,
    pub project_name: String,
    /// `None` until somebody has chosen or a build has settled it.
    locale: Option<Locale>,
    /// `None` until a build has looked for it, and empty if that found none.
    origin: Option<String>,
    link_prefix: String,
}

/// What a session keeps of a vault that it has written.
pub struct Written {
    pub inputs: u64,
    pub settings: u64,
    pub pages: usize,
    pub state: State,
}

impl VaultSetup {
    /// The flag outranks the config, and the config what the vault remembers.
    pub fn new(project: &Project, path: &Path, config: &Config, lang: Option<Locale>) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            return Err(Error::new(format!("{} is not a folder", path.display())).help("give --out a folder"));
        }
        let remembered = vault::remembered(path)?;
        Ok(Self {
            path: path.to_owned(),
            project_name: config.wiki.name.clone().or(remembered.project).unwrap_or_else(|| project.folder_name()),
            locale: lang.or(config.wiki.lang).or(remembered.language),
            origin: remembered.origin,
            link_prefix: vault::link_prefix(path),
        })
    }

    /// The target for a reader, who needs a name and a language even if the vault is unusable.
    pub fn for_reader(project: &Project, config: &Config, lang: Option<Locale>) -> Self {
        let path = super::main_vault(project);
        Self::new(project, &path, config, lang).unwrap_or_else(|_| Self {
            path,
            project_name: config.wiki.name.clone().unwrap_or_else(|| project.folder_name()),
            locale: lang.or(config.wiki.lang),
            origin: None,
            link_prefix: String::new(),
        })
    }

    pub fn settle_locale(&mut self, graph: &CodeGraph) -> Locale {
        *self.locale.get_or_insert_with(|| language_of_comments(graph))
    }

    /// Covers all that the vault's generated text depends on.
    pub fn inputs(&self, project: &Project, origin: Origin) -> u64 {
        digest((self, &project.root, origin.snapshot))
    }

    pub fn report(&self, result: vault::Report) -> VaultReport {
        VaultReport { path: self.path.clone(), language: self.locale.unwrap_or_default(), result }
    }
}

pub struct Writer<'a> {
    pub snapshot: &'a Snapshot,
    pub templates: &'a Templates,
    pub mode: Mode,
    pub progress: &'a OnProgress,
}

impl Writer<'_> {
    /// The pages of the source files in `first` are written before the others are rendered.
    pub fn write(&self, target: &mut VaultSetup, previous: &State, first: &[String]) -> Result<vault::Report> {
        let Snapshot { project, config, graph, analysis, skipped, .. } = self.snapshot;
        (self.progress)(Progress::Stage("Writing pages", None));
        let locale = target.settle_locale(graph);
        let skipped: Vec<(String, String)> =
            skipped.iter().map(|it| (it.path.clone(), it.reason.to_string())).collect();
        let root_from_vault: Option<String> = project.relative(&target.path).map(way_up);
        let origin = &*target.origin.get_or_insert_with(|| origin::file_address(&project.root).unwrap_or_default());
        // The record is committed, so anybody may have written it.
        let is_web_address = matches!(SourceLinks::try_from(origin.clone()), Ok(SourceLinks::Url(_)));
        let inputs = Inputs {
            graph,
            analysis,
            plan: self.snapshot.plan(),
            describer: &self.snapshot.describer(locale),
            config: &config.wiki,
            project_name: &target.project_name,
            locale,
            skipped: &skipped,
            unread_languages: &self.snapshot.unread_languages,
            link_prefix: &target.link_prefix,
            root: &project.root.to_string_lossy(),
            root_from_vault: root_from_vault.as_deref(),
            origin: is_web_address.then_some(origin),
            sources: &Texts::of(self.snapshot),
            surroundings: self.snapshot.surroundings,
        };
        let options = vault::Options {
            project: &target.project_name,
            folder_name: &project.folder_name(),
            language: locale,
            origin,
            scope: serde_json::json!({
                "root": ".",
                "include": config.index.include,
                "exclude": config.index.exclude,
                "max_file_bytes": config.index.max_file_bytes,
                "files": graph.files.len(),
            }),
            is_in_project: project.relative(&target.path).is_some_and(|folder| !folder.is_empty()),
            is_own: is_own(project, config, &target.path)?,
            check_only: self.mode == Mode::Check,
            first,
        };
        if self.mode == Mode::Write {
            make_output_folder(project, &target.path)?;
        }
        vault::write(&target.path, &Wiki::new(inputs, self.templates), &options, previous)
    }
}

/// Makes the folder of a vault or a site, but never brings back a project that was deleted.
pub fn make_output_folder(project: &Project, folder: &Path) -> Result<()> {
    project.refuse_if_deleted()?;
    let standing = [project.obs_folder(), project.root.clone()].into_iter().find(|base| folder.starts_with(base));
    let made = match standing {
        Some(base) => crate::base::files::make_folder_below(&base, folder),
        None => std::fs::create_dir_all(folder),
    };
    made.map_err(|cause| Error::io("create", folder, &cause))
}

/// Whether the vault is this project's by its place, by the config's word, or because this checkout wrote it.
fn is_own(project: &Project, config: &Config, vault: &Path) -> Result<bool> {
    if vault == project.default_vault() {
        return Ok(true);
    }
    let Some(name) = vault::remembered(vault)?.project else { return Ok(false) };
    let was_written = || super::vaults(project).iter().any(|written| written == vault);
    Ok(config.wiki.name.as_ref() == Some(&name) || name == project.folder_name() && was_written())
}

/// The way from a folder of the project up to its root: `../..`.
pub fn way_up(folder: String) -> String {
    if folder.is_empty() { ".".into() } else { vec![".."; folder.split('/').count()].join("/") }
}
