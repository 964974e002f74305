//! One project's builds, and what each leaves in memory for the next.

mod compile;

use super::index::Index;
use super::outcome::{Extent, OnProgress, Progress, Report};
use super::pages::{VaultSetup, Written};
use super::scan::{Changes, Scan};
use super::settings::{Loaded, Settings};
use super::sources::{self, Difference, digest};
use super::{Mode, Options, Snapshot};
use crate::base::error::{Error, Result};
use crate::base::project::Project;
use crate::index::discover::{self, Listing};
use crate::index::resolve::Resolver;
use crate::store::{Lock, SourceRecord, Store, Totals};
use crate::write::vault;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

pub struct Session {
    project: Project,
    options: Options,
    progress: Box<OnProgress>,
    scan: Scan,
    loaded: Loaded,
    /// The source files as the last build saw them, with their facts.
    records: Option<Arc<[SourceRecord]>>,
    /// `None` if no other build will follow.
    resolver: Option<Resolver>,
    snapshot: Option<Arc<Snapshot>>,
    written: BTreeMap<PathBuf, Written>,
}

/// What one build works from.
struct Pass {
    settings: Settings,
    targets: Vec<VaultSetup>,
    /// Whether the caller wants a snapshot even if nothing has to be written.
    needs_snapshot: bool,
    graph_inputs: u64,
    report: Report,
}

impl Session {
    pub fn new(project: Project, options: Options) -> Self {
        let (resolver, (scan, loaded, records, snapshot, written)) = (Some(Resolver::default()), Default::default());
        Self { project, options, progress: Box::new(|_| {}), scan, loaded, records, resolver, snapshot, written }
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
        self.resolver = None;
        let report = self.build(&Changes::Anything, false);
        // The process is about to end, which frees this much faster.
        std::mem::forget(self);
        report
    }

    /// The project as it is now, for a command that asks one question.
    pub fn load(mut self) -> Result<Arc<Snapshot>> {
        self.resolver = None;
        let result = self.rebuild(&Changes::Anything);
        std::mem::forget(self);
        result.map(|(snapshot, _)| snapshot)
    }

    /// Brings the index, the vaults and the snapshot up to date. The session stays usable after an error.
    pub fn rebuild(&mut self, changes: &Changes) -> Result<(Arc<Snapshot>, Report)> {
        let report = self.build(changes, true).inspect_err(|_| self.scan.invalidate())?;
        self.options.force = false;
        Ok((self.snapshot.clone().ok_or_else(|| Error::new("the build left no graph"))?, report))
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
        self.resolver = Some(Resolver::default());
        (self.records, self.snapshot, self.written) = Default::default();
    }

    fn build(&mut self, changes: &Changes, needs_snapshot: bool) -> Result<Report> {
        let mut report = Report::default();
        let (settings, lock) = self.scan_and_lock(changes)?;
        let target = |vault: &PathBuf| VaultSetup::new(&self.project, vault, &settings.config, self.options.lang);
        let targets = self.options.vaults.iter().map(target).collect::<Result<_>>()?;
        let extractor = sources::extractor(&settings.config.index);
        if self.snapshot.as_ref().is_none_or(|last| sources::extractor(&last.config.index) != extractor) {
            self.records = None;
        }
        let mut index = Index::open(&self.project, self.options.force, extractor)?;
        let known = self.records.clone().or_else(|| index.read(Store::sources).map(Arc::from));
        let (config, listing) = (&settings.config.index, &self.scan.listing);
        let (limit, before) = (config.max_file_bytes, known.as_deref().unwrap_or_default());
        let mut records = sources::survey(&self.project, limit, &listing.sources, before);
        let graph_inputs = sources::graph_inputs(config, &listing.inventory, &records);
        report.timings.end("discover");

        let mut pass = Pass { settings, targets, needs_snapshot, graph_inputs, report };
        if !self.is_current(&mut pass, &mut index) {
            self.load_settings(&pass)?;
            index.read(|store| store.load_facts(&mut records, extractor));
            pass.report.timings.end("load");
            pass.report.parsed = sources::parse_missing(
                &self.project,
                &pass.settings.config.index,
                &self.scan.listing.sources,
                &mut records,
                &*self.progress,
            );
            pass.graph_inputs =
                sources::graph_inputs(&pass.settings.config.index, &self.scan.listing.inventory, &records);
            pass.report.timings.end("parse");
        }
        pass.report.skipped = sources::skipped(&self.scan.listing, &records);
        pass.report.skipped.retain(|it| it.reason.is_loss());
        explain(&mut pass.report, before, &records, &index);
        if records.iter().all(|record| record.skipped.is_some()) && !self.was_built() {
            return Err(self.no_source(&pass.report.skipped));
        }
        for (found, record) in self.scan.listing.sources.iter_mut().zip(&records) {
            found.stamp = record.stamp;
        }
        let records: Arc<[SourceRecord]> = self.records.insert(records.into()).clone();
        if !pass.report.is_idle {
            self.compile(&mut pass, &records, &mut index, lock.as_ref())?;
        } else if lock.is_some()
            && !needs_snapshot
            && !before.iter().map(|it| it.stamp).eq(records.iter().map(|it| it.stamp))
        {
            // Files that were only touched need not be read again next time.
            index.read(|store| store.save_sources(&records, extractor));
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
        if self.scan.listing.sources.is_empty() && !self.was_built() {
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
        Ok((if has_waited { self.scan(&Changes::Anything)? } else { settings }, lock))
    }

    fn scan(&mut self, changes: &Changes) -> Result<Settings> {
        (self.progress)(Progress::Stage("Finding files", None));
        let settings = Settings::read(&self.project)?;
        self.scan.refresh(&self.project, &settings.config.index, &self.options.vaults, changes)?;
        Ok(settings)
    }

    /// A project whose last source file was deleted does lose its pages.
    fn was_built(&self) -> bool {
        let has_graph = |store: Store| store.graph_inputs().is_ok_and(|inputs| inputs.is_some());
        self.snapshot.is_some()
            || self.options.vaults.iter().any(|vault| discover::is_vault(vault))
            || Store::open(&self.project).ok().flatten().is_some_and(has_graph)
    }

    fn no_source(&self, skipped: &[discover::Skipped]) -> Error {
        let mut message = format!("no source files to index in {}", self.project.root.display());
        message.extend(skipped.iter().take(5).map(|it| format!("\n  skipped {}: {}", it.path, it.reason)));
        Error::new(message).help("name the folder that holds the code; `obs status --all` lists what was left out")
    }

    /// Whether all that is asked for already exists. If so, completes the report.
    fn is_current(&self, pass: &mut Pass, index: &mut Index) -> bool {
        let totals = match &self.snapshot {
            Some(snapshot) if snapshot.digest == digest((&pass.settings, pass.graph_inputs)) => {
                Some(Totals::of(&snapshot.graph))
            }
            _ if pass.needs_snapshot || self.options.mode == Mode::Check => None,
            _ if index.read(Store::graph_inputs) == Some(Some(pass.graph_inputs)) => index.read(Store::totals),
            _ => None,
        };
        let Some(totals) = totals else { return false };
        let untouched = |target: &VaultSetup| {
            let inputs = target.inputs(&self.project, &pass.settings, pass.graph_inputs);
            let record = index.read(|store| store.output(&target.path))?.filter(|record| record.inputs == inputs)?;
            // A session that wrote the vault itself does not look through it on every idle poll.
            let is_whole = self.written.get(&target.path).is_some_and(|written| written.inputs == inputs)
                || record.disk == vault::disk_stamp(&target.path);
            is_whole.then(|| target.report(vault::Report { pages: record.pages as usize, ..Default::default() }))
        };
        let Some(vaults) = pass.targets.iter().map(untouched).collect() else { return false };
        (pass.report.vaults, pass.report.totals, pass.report.is_idle) = (vaults, totals, true);
        true
    }

    /// A broken dictionary or template should fail the build before the slow stages, not after.
    fn load_settings(&mut self, pass: &Pass) -> Result<()> {
        if !pass.targets.is_empty() {
            self.loaded.templates(&pass.settings)?;
        }
        if pass.needs_snapshot || !pass.targets.is_empty() {
            self.loaded.dictionary(&pass.settings)?;
        }
        Ok(())
    }
}

/// Says whether the build is full or incremental, and why.
fn explain(report: &mut Report, before: &[SourceRecord], now: &[SourceRecord], index: &Index) {
    let changed = Difference::between(before, now).paths();
    if before.is_empty() || report.parsed > changed.len() {
        (report.extent, report.reason) = (Extent::Full, index.absence.into());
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
