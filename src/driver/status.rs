//! What the index holds and whether it and the vaults are current. Finding out changes nothing.

use super::Annotations;
use super::languages::LanguageSummary;
use super::pages::VaultSetup;
use super::scan::{Changes, Scan};
use super::settings::{Loaded, Settings};
use super::sources::{self, Difference};
use crate::base::error::Result;
use crate::base::order::Order;
use crate::base::project::Project;
use crate::base::text::count;
use crate::graph::{Graph, SymbolKind, Totals};
use crate::index::discover::{Listing, Reason, Skipped, UnreadLanguage};
use crate::store::{Origin, Store, StoreError, StoreResult};
use crate::write::describe::{Dictionary, names_translated};
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Debug, Default, Serialize)]
pub struct Status {
    pub root: PathBuf,
    /// Whether there is an index that this obs can read. The counts are the index's, current or not.
    pub indexed: bool,
    #[serde(flatten)]
    pub totals: Totals,
    pub stale: bool,
    /// Why it is stale.
    pub reason: Option<&'static str>,
    pub changes: Difference,
    pub languages: Vec<LanguageSummary>,
    pub skipped: Vec<Skipped>,
    pub unread_languages: Vec<UnreadLanguage>,
    /// How many files are neither ignored nor source code.
    pub other_files: usize,
    pub dictionary: DictionaryStatus,
    pub outputs: Vec<Output>,
    /// The command to run next.
    pub next: &'static str,
}

#[derive(Debug, Default, Serialize)]
pub struct DictionaryStatus {
    pub terms: usize,
    pub names_translated: f64,
}

#[derive(Debug, Serialize)]
pub struct Output {
    pub kind: &'static str,
    pub path: PathBuf,
    pub stale: bool,
}

impl Output {
    pub fn state(&self) -> &'static str {
        if self.stale { "stale" } else { "up to date" }
    }
}

impl Status {
    /// "83 files, 1620 symbols, 4100 edges; up to date"
    pub fn index_state(&self) -> String {
        let Totals { files, symbols, edges, .. } = self.totals;
        let counts = [count(files, "file"), count(symbols, "symbol"), count(edges, "edge")].join(", ");
        match self.reason {
            None => format!("{counts}; up to date"),
            Some(reason) if self.indexed => format!("{counts}; stale: {reason}"),
            Some(reason) => reason.into(),
        }
    }

    /// Each skipped file with its reason, those that are a loss first.
    pub fn skipped_lines(&self) -> Vec<String> {
        let mut skipped: Vec<&Skipped> = self.skipped.iter().collect();
        skipped.order_by(|file| !file.reason.is_loss());
        skipped.iter().map(|file| format!("{}: {}", file.path, file.reason)).collect()
    }

    /// With `list_all`, the files that are not source code are listed among the skipped ones too.
    pub fn of(project: &Project, list_all: bool) -> Result<Self> {
        if !Store::exists(project) {
            project.refuse_if_too_wide()?;
        }
        let survey = Survey::of(project)?;
        let stored = Store::open(project).and_then(|store| survey.status(store.as_ref()));
        let mut status = match stored {
            Ok(status) => status,
            Err(StoreError::Damaged) => {
                Self { reason: Some("the index is damaged"), next: "obs update --force", ..survey.status(None)? }
            }
            Err(StoreError::Foreign) => {
                Self { reason: Some("the index is from an older obs or another checkout"), ..survey.status(None)? }
            }
            Err(error) => return Err(error.into()),
        };
        let others = survey.other_files(&status.skipped);
        status.other_files = others.len();
        if list_all {
            status.skipped.extend(others);
            status.skipped.sort_by(|a, b| a.path.cmp(&b.path));
        }
        Ok(status)
    }
}

/// The project as it is now.
struct Survey<'a> {
    project: &'a Project,
    settings: Settings,
    listing: Listing,
    dictionary: Arc<Dictionary>,
    targets: Vec<VaultSetup>,
}

impl<'a> Survey<'a> {
    fn of(project: &'a Project) -> Result<Self> {
        let settings = Settings::read(project)?;
        let vaults = super::vaults(project);
        let mut scan = Scan::default();
        scan.refresh(project, &settings.config.index, &vaults, &Changes::Anything)?;
        let dictionary = Loaded::default().dictionary(&settings)?;
        let targets = vaults.iter().map(|vault| VaultSetup::new(project, vault, &settings.config, None));
        let targets = targets.collect::<Result<_>>()?;
        Ok(Self { project, settings, listing: scan.listing, dictionary, targets })
    }

    fn status(&self, store: Option<&Store>) -> StoreResult<Status> {
        let config = &self.settings.config.index;
        let known = store.map(Store::sources).transpose()?.unwrap_or_default();
        let records = sources::survey(self.project, config.max_file_bytes, &self.listing.sources, &known);
        let origin = sources::origin(&self.settings, &self.listing.inventory, &records);
        let mut status = Status { root: self.project.root.clone(), ..Status::default() };
        let mut names = Vec::new();
        status.reason = Some("there is no index");
        if let Some(store) = store
            && let Some(stored) = store.origin()?
        {
            status.indexed = true;
            status.totals = store.totals()?;
            status.changes = Difference::between(&known, &records);
            let graph = store.graph::<Annotations>(sources::extractor(config))?.map(|stored| stored.graph);
            status.reason = match &graph {
                Some(_) if stored.inputs == origin.inputs => None,
                _ if !status.changes.paths().is_empty() => Some("source files changed"),
                None => Some("another version of obs wrote it, or index.encoding changed"),
                Some(_) => Some("the config, a manifest or the list of files changed"),
            };
            if let Some(graph) = graph {
                status.languages = LanguageSummary::all(&graph);
                names = declared_names(&graph);
            }
        }
        status.stale = status.reason.is_some();
        status.dictionary =
            DictionaryStatus { terms: self.dictionary.term_count(), names_translated: names_translated(&names) };
        status.skipped = sources::skipped(&self.listing, &records);
        status.unread_languages = UnreadLanguage::among(&status.skipped);
        status.outputs = self.outputs(store, origin)?;
        status.next = self.next_command(&status);
        Ok(status)
    }

    fn outputs(&self, store: Option<&Store>, origin: Origin) -> StoreResult<Vec<Output>> {
        let mut outputs = Vec::new();
        for target in &self.targets {
            let record = store.map(|store| store.output(&target.path)).transpose()?.flatten();
            let is_current = record.is_some_and(|record| record.inputs == target.inputs(self.project, origin));
            outputs.push(Output { kind: "vault", path: target.path.clone(), stale: !is_current });
        }
        for (path, written_from) in super::reports(self.project) {
            outputs.push(Output { kind: "report", path, stale: written_from != origin.snapshot });
        }
        for site in super::sites(self.project) {
            let has_stale_vault = outputs.iter().any(|vault| vault.path == site.vault && vault.stale);
            let stale =
                has_stale_vault || site.inputs != super::publish::inputs(&site, &self.settings, origin.snapshot);
            outputs.push(Output { kind: "site", path: site.path, stale });
        }
        Ok(outputs)
    }

    fn next_command(&self, status: &Status) -> &'static str {
        if super::usual_vault(self.project).is_err() {
            "obs wiki build --out DIR"
        } else if self.targets.is_empty() {
            "obs wiki build"
        } else if status.stale || status.outputs.iter().any(|output| output.stale) {
            "obs update"
        } else {
            "obs open"
        }
    }

    /// The files that are neither source code nor among `skipped`, which is sorted.
    fn other_files(&self, skipped: &[Skipped]) -> Vec<Skipped> {
        let is_skipped = |path: &str| skipped.binary_search_by(|file| file.path.as_str().cmp(path)).is_ok();
        let is_source = |path: &str| self.listing.sources.binary_search_by(|file| file.path.as_str().cmp(path)).is_ok();
        let others = self.listing.inventory.paths.iter().filter(|path| !is_source(path) && !is_skipped(path));
        others.map(|path| Skipped { path: path.to_string(), reason: Reason::NotSource }).collect()
    }
}

/// The distinct names of functions, methods and classes outside tests.
fn declared_names(graph: &Graph) -> Vec<String> {
    let is_named_kind = |kind| matches!(kind, SymbolKind::Function | SymbolKind::Method | SymbolKind::Class);
    let declared = graph.symbol_ids().filter(|&symbol| is_named_kind(graph[symbol].kind) && !graph.is_test(symbol));
    let distinct: BTreeSet<&str> = declared.map(|symbol| graph.name(symbol)).collect();
    distinct.into_iter().map(String::from).collect()
}
