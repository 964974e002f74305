//! One project's builds, and what each leaves in memory for the next.

mod compile;
mod reuse;

use super::index::Index;
use super::outcome::{Extent, OnProgress, Progress, Report};
use super::pages::{VaultSetup, Written};
use super::scan::{Changes, Scan};
use super::settings::{Loaded, Settings};
use super::sources::{self, Difference, Shelving};
use super::{Mode, Options, Snapshot};
use crate::base::error::{Error, Result};
use crate::base::project::Project;
use crate::index::discover::{self, Listing};
use crate::index::facts::{Facts, Shelf};
use crate::index::resolve::Memory;
use crate::store::{Lock, Origin, SourceRecord, Store};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// How many skipped files are named when nothing is left to index.
const SHOWN_SKIPPED: usize = 5;

pub struct Session {
    project: Project,
    options: Options,
    progress: Box<OnProgress>,
    scan: Scan,
    loaded: Loaded,
    /// The source files as the last build saw them, with their facts.
    records: Option<Arc<[SourceRecord]>>,
    shelf: Arc<Shelf>,
    /// `None` until a build has resolved anything.
    resolutions: Option<Memory>,
    is_last_build: bool,
    snapshot: Option<Arc<Snapshot>>,
    written: BTreeMap<PathBuf, Written>,
}

/// What one build works from.
struct Pass {
    settings: Settings,
    vaults: Vec<VaultSetup>,
    /// Whether the caller wants a snapshot even if nothing has to be written.
    needs_snapshot: bool,
    /// See [`sources::extractor`].
    extractor: u64,
    origin: Origin,
    report: Report,
}

impl Session {
    pub fn new(project: Project, options: Options) -> Self {
        Self {
            project,
            options,
            progress: Box::new(|_| {}),
            scan: Scan::default(),
            loaded: Loaded::default(),
            records: None,
            shelf: Arc::default(),
            resolutions: None,
            is_last_build: false,
            snapshot: None,
            written: BTreeMap::new(),
        }
    }

    pub fn on_progress(self, progress: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The files and folders that the last build found, also if it then failed.
    pub fn listing(&self) -> &Listing {
        &self.scan.listing
    }

    /// Brings the index and the vaults up to date, and ends. If they already are, no facts are loaded.
    pub fn finish(mut self) -> Result<Report> {
        self.is_last_build = true;
        let report = self.build(&Changes::Anything, false);
        // The process is about to end, which frees this much faster.
        std::mem::forget(self);
        report
    }

    /// The project as it is now, for a command that asks one question. A current index is read, not resolved again.
    pub fn load(self) -> Result<Arc<Snapshot>> {
        self.finish_with_snapshot().map(|(snapshot, _)| snapshot)
    }

    /// As [`Self::finish`], for a command that goes on to read the project.
    pub fn finish_with_snapshot(mut self) -> Result<(Arc<Snapshot>, Report)> {
        self.is_last_build = true;
        let result = self.rebuild(&Changes::Anything);
        std::mem::forget(self);
        result
    }

    /// Brings the index, the vaults and the snapshot up to date. The session stays usable after an error.
    pub fn rebuild(&mut self, changes: &Changes) -> Result<(Arc<Snapshot>, Report)> {
        let report = self.build(changes, true).inspect_err(|_| self.scan.invalidate())?;
        self.options.force = false;
        let snapshot = self.snapshot.clone().ok_or_else(|| Error::new("the build left no graph"))?;
        Ok((snapshot, report))
    }

    /// For the builds from now on. The next one looks through the vaults again, as a new process would.
    pub fn set_options(&mut self, options: Options) {
        if options.force {
            self.reset();
        }
        self.written.clear();
        self.options = options;
    }

    /// Forgets all that a build which was cut short may have left half done.
    pub fn reset(&mut self) {
        self.scan.invalidate();
        self.resolutions = None;
        self.records = None;
        self.snapshot = None;
        self.written.clear();
    }

    fn build(&mut self, changes: &Changes, needs_snapshot: bool) -> Result<Report> {
        let mut report = Report::default();
        let (settings, lock) = self.scan_and_lock(changes)?;
        let set_up = |vault: &PathBuf| VaultSetup::new(&self.project, vault, &settings.config, self.options.lang);
        let vaults = self.options.vaults.iter().map(set_up).collect::<Result<_>>()?;
        let extractor = sources::extractor(&settings.config.index);
        if self.snapshot.as_ref().is_none_or(|last| sources::extractor(&last.config.index) != extractor) {
            self.records = None;
        }
        let mut index = Index::open(&self.project, self.options.force, extractor)?;
        let known = self.records.clone().or_else(|| index.read(Store::sources).map(Arc::from));
        let before = known.as_deref().unwrap_or_default();
        let limit = settings.config.index.max_file_bytes;
        let mut records = sources::survey(&self.project, limit, &self.scan.listing.sources, before);
        let origin = sources::origin(&settings, &self.scan.listing.inventory, &records);
        report.timings.end("discover");

        let mut pass = Pass { settings, vaults, needs_snapshot, extractor, origin, report };
        pass.report.is_idle = self.reuse(&mut pass, &records, &mut index)?;
        if !pass.report.is_idle {
            self.load_settings(&pass)?;
            self.gather_facts(&mut pass, &mut records, &mut index);
        }
        pass.report.skipped = sources::lost(&self.scan.listing, &records);
        let refusals = self.scan.listing.skipped.iter().filter(|it| it.reason == discover::Reason::UnsafeRepository);
        pass.report.skipped.splice(..0, refusals.cloned());
        explain(&mut pass.report, before, &records, &index);
        if !records.iter().any(SourceRecord::is_code) && !self.was_built() {
            return Err(self.no_source(&pass.report.skipped));
        }

        let records = self.remember(records);
        if !pass.report.is_idle {
            self.compile(&mut pass, &records, &mut index, lock.as_ref())?;
        } else if lock.is_some() && self.is_last_build && !has_same_stamps(before, &records) {
            // Files that were only touched need not be read again next time.
            index.read(|store| store.save_sources(&records, pass.extractor));
        }
        pass.report.warnings.append(&mut index.warnings);
        drop(index);
        pass.report.timings.end("close");
        Ok(pass.report)
    }

    /// Checks all that can be checked before `.obs-code` is created.
    fn scan_and_lock(&mut self, changes: &Changes) -> Result<(Settings, Option<Lock>)> {
        if !self.options.force && !Store::exists(&self.project) {
            self.project.refuse_if_too_wide()?;
        }
        let settings = self.scan(changes)?;
        if !self.scan.listing.has_code() && !self.was_built() {
            return Err(self.no_source(&self.scan.listing.skipped));
        }
        let mut has_waited = false;
        let lock = match self.options.mode {
            Mode::Check => None,
            Mode::Query => Lock::try_acquire(&self.project).ok().flatten(),
            Mode::Write => Some(Lock::acquire(&self.project, || {
                has_waited = true;
                (self.progress)(Progress::Waiting);
            })?),
        };
        let settings = if has_waited { self.scan(&Changes::Anything)? } else { settings };
        Ok((settings, lock))
    }

    fn scan(&mut self, changes: &Changes) -> Result<Settings> {
        (self.progress)(Progress::Stage("Finding files", None));
        let settings = Settings::read(&self.project)?;
        self.scan.refresh(&self.project, &settings.config.index, &self.options.vaults, changes)?;
        Ok(settings)
    }

    /// A project whose last source file was deleted does lose its pages.
    fn was_built(&self) -> bool {
        let has_graph = |store: Store| store.origin().is_ok_and(|origin| origin.is_some());
        self.snapshot.is_some()
            || self.options.vaults.iter().any(|vault| discover::is_vault(vault))
            || Store::open(&self.project).ok().flatten().is_some_and(has_graph)
    }

    fn no_source(&self, skipped: &[discover::Skipped]) -> Error {
        let mut message = format!("no source files to index in {}", self.project.root.display());
        for file in skipped.iter().take(SHOWN_SKIPPED) {
            message += &format!("\n  skipped {}: {}", file.path, file.reason);
        }
        Error::new(message).help("name the folder that holds the code; `obs status --all` lists what was left out")
    }

    /// A broken dictionary or template should fail the build before the slow stages, not after.
    fn load_settings(&mut self, pass: &Pass) -> Result<()> {
        if !pass.vaults.is_empty() {
            self.loaded.templates(&pass.settings)?;
        }
        self.loaded.dictionary(&pass.settings).map(drop)
    }

    /// Gives every record its facts, from the cache or else by parsing.
    fn gather_facts(&mut self, pass: &mut Pass, records: &mut [SourceRecord], index: &mut Index) {
        let Listing { sources, inventory, .. } = &self.scan.listing;
        let config = &pass.settings.config.index;
        let shelving = Shelving::new(&self.shelf, config, sources, records);
        index.read(|store| store.load_facts(records, pass.extractor, |record| shelving.shelf_of(record)));
        if self.resolutions.is_none() {
            self.resolutions = index.read(Store::resolutions);
        }
        pass.report.timings.end("load");
        pass.report.parsed =
            sources::parse_missing(&self.project, config, sources, records, &shelving, &*self.progress);
        pass.report.shelved = records.iter().filter(|it| matches!(it.facts, Some(Facts::Shelved(_)))).count();
        // Only reading a file gives its hash, or the reason to skip it.
        pass.origin = sources::origin(&pass.settings, inventory, records);
        pass.report.timings.end("parse");
    }

    fn remember(&mut self, records: Vec<SourceRecord>) -> Arc<[SourceRecord]> {
        for (found, record) in self.scan.listing.sources.iter_mut().zip(&records) {
            found.stamp = record.stamp;
        }
        self.records.insert(records.into()).clone()
    }
}

fn has_same_stamps(before: &[SourceRecord], now: &[SourceRecord]) -> bool {
    before.iter().map(|record| record.stamp).eq(now.iter().map(|record| record.stamp))
}

/// Says whether the build is full or incremental, and why.
fn explain(report: &mut Report, before: &[SourceRecord], now: &[SourceRecord], index: &Index) {
    let changed = Difference::between(before, now).paths();
    if before.is_empty() || report.parsed > changed.len() {
        report.extent = Extent::Full;
        report.reason = index.absence.into();
        return;
    }
    report.reason = match changed.as_slice() {
        [] if report.is_idle => "nothing changed".into(),
        [] => "no source file changed".into(),
        [path] => format!("{path} changed"),
        all => format!("{} source files changed", all.len()),
    };
    report.changed = changed;
}
