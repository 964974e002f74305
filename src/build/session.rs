//! One project's builds, and what each leaves in memory for the next.

use super::index::Index;
use super::pages::{Target, Writer, Written};
use super::report::{Extent, OnProgress, Progress, Report};
use super::scan::{Changes, Scan};
use super::settings::{Loaded, Settings};
use super::sources::{self, Difference, digest, fingerprint};
use super::{Mode, Options, Snapshot, outputs};
use crate::analyse::Analysis;
use crate::discover::{self, Listing};
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::project::Project;
use crate::resolve::Resolver;
use crate::store::{Lock, OutputRecord, SourceRecord, Store, Totals};
use crate::vault;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

pub struct Session {
    project: Project,
    options: Options,
    progress: Box<OnProgress>,
    scan: Scan,
    loaded: Loaded,
    /// The source files as the last build saw them, with their facts.
    records: Option<Arc<[SourceRecord]>>,
    resolver: Resolver,
    snapshot: Option<Arc<Snapshot>>,
    written: BTreeMap<PathBuf, Written>,
}

/// What one build works from.
struct Pass {
    settings: Settings,
    targets: Vec<Target>,
    /// Whether the caller wants a snapshot even if nothing has to be written.
    needs_snapshot: bool,
    graph_inputs: u64,
    report: Report,
}

impl Session {
    pub fn new(project: Project, options: Options) -> Self {
        let (scan, loaded, records, resolver, snapshot, written) = Default::default();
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
        let report = self.build(&Changes::Anything, false);
        // The process is about to end, which frees this much faster.
        std::mem::forget(self);
        report
    }

    /// The project as it is now, for a command that asks one question.
    pub fn load(mut self) -> Result<Arc<Snapshot>> {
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

    /// Forgets all that a build which was cut short may have left half done.
    pub fn reset(&mut self) {
        self.scan.invalidate();
        (self.records, self.resolver, self.snapshot, self.written) = Default::default();
    }

    fn build(&mut self, changes: &Changes, needs_snapshot: bool) -> Result<Report> {
        let mut report = Report::default();
        let (settings, lock) = self.scan_and_lock(changes)?;
        let target = |vault: &PathBuf| Target::new(&self.project, vault, &settings.config, self.options.lang);
        let targets = self.options.vaults.iter().map(target).collect::<Result<_>>()?;
        let mut index = Index::open(&self.project, self.options.force)?;
        let known = self.records.clone().or_else(|| index.read(Store::sources).map(Arc::from));
        let (config, listing) = (&settings.config.index, &self.scan.listing);
        let (limit, before) = (config.max_file_bytes, known.as_deref().unwrap_or_default());
        let mut records = sources::survey(&self.project, limit, &listing.sources, before);
        let graph_inputs = sources::graph_inputs(config, &listing.layout, &records);
        report.timings.end("discover");

        let mut pass = Pass { settings, targets, needs_snapshot, graph_inputs, report };
        if !self.is_current(&mut pass, &mut index) {
            self.load_settings(&pass)?;
            index.read(|store| store.load_facts(&mut records, fingerprint()));
            pass.report.timings.end("load");
            pass.report.parsed = sources::parse_missing(&self.project, limit, &mut records, &*self.progress);
            pass.graph_inputs = sources::graph_inputs(&pass.settings.config.index, &self.scan.listing.layout, &records);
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
            index.read(|store| store.save_sources(&records, fingerprint()));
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
        let inputs = |target: &Target| target.inputs(&self.project, &pass.settings, pass.graph_inputs);
        let (totals, pages): (_, Option<Vec<usize>>) = if let Some(snapshot) = &self.snapshot {
            let written = |target: &Target| self.written.get(&target.path).filter(|it| it.inputs == inputs(target));
            let is_same = snapshot.digest == digest((&pass.settings, pass.graph_inputs));
            (
                is_same.then(|| Totals::of(&snapshot.graph)),
                pass.targets.iter().map(|it| Some(written(it)?.pages)).collect(),
            )
        } else if pass.needs_snapshot || self.options.mode == Mode::Check {
            return false;
        } else if index.read(Store::graph_inputs) == Some(Some(pass.graph_inputs)) {
            (index.read(Store::totals), pass.targets.iter().map(|it| it.pages_if_current(index, inputs(it))).collect())
        } else {
            return false;
        };
        let (Some(totals), Some(pages)) = (totals, pages) else { return false };
        let reports =
            pass.targets.iter().zip(pages).map(|(it, pages)| it.report(vault::Report { pages, ..Default::default() }));
        (pass.report.vaults, pass.report.totals, pass.report.is_idle) = (reports.collect(), totals, true);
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

    /// Everything after parsing, with the index saved on another thread meanwhile.
    fn compile(
        &mut self,
        pass: &mut Pass,
        records: &[SourceRecord],
        index: &mut Index,
        lock: Option<&Lock>,
    ) -> Result<()> {
        let is_first = self.snapshot.is_none();
        let mut states = Vec::new();
        for target in &pass.targets {
            let cached = || index.read(|store| store.output_cache(&target.path)).flatten();
            let in_memory = self.written.get_mut(&target.path).map(|written| {
                written.inputs = 0;
                std::mem::take(&mut written.state)
            });
            let trusted = if self.options.mode == Mode::Check { None } else { in_memory.or_else(cached) };
            states.push(trusted.unwrap_or_default());
        }
        let project = self.project.clone();
        let (built, saved) = std::thread::scope(|scope| {
            let (sender, arrival) = mpsc::channel();
            let saver = lock.map(|lock| scope.spawn(|| index.save(&project, lock, records, arrival)));
            let built = self.resolve(pass, records).and_then(|graph| {
                // Nobody listens if the index is not being saved.
                let _ = sender.send((graph.clone(), pass.graph_inputs));
                self.publish(pass, records, graph, &states)
            });
            drop(sender);
            (built, saver.map(|saver| saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
        });
        built?;
        match saved {
            Some(Err(error)) if self.options.mode == Mode::Write => {
                self.snapshot = None;
                return Err(error);
            }
            Some(Err(error)) => pass.report.warnings.push(error.message),
            _ => {}
        }
        for (path, written) in self.written.iter().filter(|_| lock.is_some()) {
            // Both of these only speed up the next process, which a save in watch mode should not wait for.
            let disk = if is_first { discover::folder_stamp(path) } else { 0 };
            if is_first {
                index.read(|store| store.save_output_cache(path, &written.state));
            }
            index.read(|store| {
                store.save_output(path, OutputRecord { inputs: written.inputs, disk, pages: written.pages as u32 })
            });
        }
        pass.report.timings.end("store");
        Ok(())
    }

    fn resolve(&mut self, pass: &mut Pass, records: &[SourceRecord]) -> Result<Arc<Graph>> {
        (self.progress)(Progress::Stage("Resolving calls", None));
        let layout = self.scan.listing.layout.clone();
        let units = sources::units(&pass.settings.config.index, &layout, records)?;
        let graph = Arc::new(self.resolver.resolve(layout, &units));
        pass.report.totals = Totals::of(&graph);
        pass.report.timings.end("resolve");
        Ok(graph)
    }

    /// Makes the snapshot and writes the vaults from it.
    fn publish(
        &mut self,
        pass: &mut Pass,
        records: &[SourceRecord],
        graph: Arc<Graph>,
        states: &[vault::State],
    ) -> Result<()> {
        let Pass { settings, targets, report, .. } = pass;
        if !pass.needs_snapshot && targets.is_empty() {
            return Ok(());
        }
        (self.progress)(Progress::Stage("Analysing", None));
        let mut for_reader = None;
        let main = match targets.first_mut() {
            Some(target) => target,
            None => for_reader.insert(Target::for_reader(&self.project, &settings.config, self.options.lang)),
        };
        let snapshot = Arc::new(Snapshot {
            project: self.project.clone(),
            project_name: main.project_name.clone(),
            config: settings.config.clone(),
            analysis: Analysis::new(&graph, &settings.config),
            dictionary: self.loaded.dictionary(settings)?,
            locale: main.settle_locale(&graph),
            hashes: records.iter().filter(|record| record.facts.is_some()).map(|record| record.hash).collect(),
            skipped: report.skipped.clone(),
            digest: digest((&*settings, pass.graph_inputs)),
            graph,
        });
        // Freed only once the pages are out.
        let _previous = self.snapshot.replace(snapshot.clone());
        report.timings.end("analyse");
        for (target, state) in targets.iter_mut().zip(states) {
            let templates = self.loaded.templates(settings)?;
            let writer = Writer {
                snapshot: &snapshot,
                templates: &templates,
                mode: self.options.mode,
                progress: &*self.progress,
            };
            let settings_digest = digest(&*settings);
            let is_proven = self.written.get(&target.path).is_some_and(|written| written.settings == settings_digest);
            let first: Vec<String> = report.changed.iter().filter(|_| is_proven).map(ToString::to_string).collect();
            let mut result = writer.write(target, state, &first)?;
            if self.options.mode == Mode::Write {
                outputs::record(&self.project, &target.path)?;
                let inputs = target.inputs(&self.project, settings, pass.graph_inputs);
                let state = std::mem::take(&mut result.state);
                self.written.insert(
                    target.path.clone(),
                    Written { inputs, settings: settings_digest, pages: result.pages, state },
                );
            }
            report.vaults.push(target.report(result));
            report.timings.end("pages");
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
