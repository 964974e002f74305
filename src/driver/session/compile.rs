//! The stages after parsing: resolve, analyse and write, with the index saved on another thread meanwhile.

use super::{Pass, Session};
use crate::analyse::Analysis;
use crate::base::digest;
use crate::base::error::Result;
use crate::driver::index::Index;
use crate::driver::pages::{VaultSetup, Writer, Written};
use crate::driver::sources;
use crate::driver::{Mode, Progress, Report, Snapshot, outputs};
use crate::index::CodeGraph;
use crate::index::resolve::{Memory, Reuse};
use crate::store::{Lock, OutputRecord, SourceRecord};
use crate::write::describe::Learned;
use crate::write::vault;
use std::sync::{Arc, OnceLock, mpsc};

/// With more changed files than this, nobody is waiting for one page in particular.
const MOST_SAVED: usize = 20;

impl Session {
    pub(super) fn compile(
        &mut self,
        pass: &mut Pass,
        records: &[SourceRecord],
        index: &mut Index,
        lock: Option<&Lock>,
    ) -> Result<()> {
        let is_first = self.written.is_empty();
        let states: Vec<vault::State> = pass.vaults.iter().map(|vault| self.begin_vault(vault, index)).collect();
        let project = self.project.clone();
        let origin = pass.origin;
        let saved = std::thread::scope(|scope| {
            let (sender, arrival) = mpsc::channel();
            let saver = lock.map(|lock| scope.spawn(|| index.save(&project, lock, records, origin, arrival)));
            let (graph, resolutions) = self.resolve(pass, records)?;
            let previous = rayon::in_place_scope(|idle_cores| {
                let snapshot = self.analyse_and_prepare(pass, records, graph, idle_cores)?;
                // Nobody listens if the index is not being saved.
                let _ = sender.send((snapshot.clone(), resolutions));
                drop(sender);
                let previous = self.snapshot.replace(snapshot.clone());
                self.write_vaults(pass, &snapshot, &states).map(|()| previous)
            })?;
            // Nobody has to wait while it is freed.
            rayon::spawn(move || drop(previous));
            Result::Ok(saver.map(|saver| saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
        })?;
        if let Some(Err(error)) = saved {
            if self.options.mode == Mode::Write {
                self.snapshot = None;
                return Err(error);
            }
            pass.report.warnings.push(error.message);
        }
        self.record_vaults(index, is_first);
        pass.report.timings.end("store");
        Ok(())
    }

    /// Marks a vault as unfinished, in case this build fails or is killed, and takes what its last write left.
    fn begin_vault(&mut self, vault: &VaultSetup, index: &mut Index) -> vault::State {
        if self.options.mode != Mode::Write {
            return vault::State::default();
        }
        index.read(|store| store.forget_output(&vault.path));
        let Some(written) = self.written.get_mut(&vault.path) else {
            return index.read(|store| store.output_cache(&vault.path)).flatten().unwrap_or_default();
        };
        written.inputs = 0;
        std::mem::take(&mut written.state)
    }

    /// The cache only speeds up the next process, so a save in watch mode does not pay for it.
    fn record_vaults(&self, index: &mut Index, is_first: bool) {
        for (path, written) in &self.written {
            if is_first {
                index.read(|store| store.save_output_cache(path, &written.state));
            }
            let disk = written.state.disk_stamp;
            let record = OutputRecord { inputs: written.inputs, disk, pages: written.pages as u32 };
            index.read(|store| store.save_output(path, record));
        }
    }

    fn resolve(&mut self, pass: &mut Pass, records: &[SourceRecord]) -> Result<(CodeGraph, Memory)> {
        (self.progress)(Progress::Stage("Resolving calls", None));
        let inventory = self.scan.listing.inventory.clone();
        let sources = sources::for_graph(&pass.settings.config.index, inventory, records)?;
        let versions: Vec<u64> =
            sources::hashes(records).iter().map(|hash| sources::version(hash, pass.extractor)).collect();
        let mut memory = self.resolutions.take().unwrap_or_default();
        let before: Vec<u64> = memory.0.iter().map(|kept| kept.digest).collect();
        let graph = crate::index::build(sources, Some(Reuse { memory: &mut memory, versions: &versions }));
        let reused = memory.0.iter().zip(before).filter(|(kept, before)| kept.digest == *before).count();
        pass.report.resolved = memory.0.len() - reused;
        self.resolutions = (!self.is_last_build).then(|| memory.clone());
        pass.report.totals = graph.totals();
        pass.report.timings.end("resolve");
        Ok((graph, memory))
    }

    /// Analysing and planning use few cores, so the others start on the tables that pages will ask for.
    fn analyse_and_prepare(
        &mut self,
        pass: &mut Pass,
        records: &[SourceRecord],
        graph: CodeGraph,
        idle_cores: &rayon::Scope,
    ) -> Result<Arc<Snapshot>> {
        let (graph, learned) = (Arc::new(graph), Arc::<Learned>::default());
        if pass.vaults.is_empty() {
            return self.analyse(pass, records, graph, learned).map(Arc::new);
        }
        let early = (graph.clone(), learned.clone(), self.loaded.dictionary(&pass.settings)?);
        idle_cores.spawn(move |_| {
            let (graph, learned, dictionary) = early;
            learned.of(&graph, &dictionary);
            graph.prepare_digests();
        });
        let snapshot = Arc::new(self.analyse(pass, records, graph, learned)?);
        let late = snapshot.clone();
        idle_cores.spawn(move |_| late.analysis.prepare_digests(&late.graph));
        Ok(snapshot)
    }

    pub(super) fn analyse(
        &mut self,
        pass: &mut Pass,
        records: &[SourceRecord],
        graph: Arc<CodeGraph>,
        learned: Arc<Learned>,
    ) -> Result<Snapshot> {
        (self.progress)(Progress::Stage("Analysing", None));
        let config = &pass.settings.config;
        let mut for_reader = None;
        let main_vault = match pass.vaults.first_mut() {
            Some(vault) => vault,
            None => for_reader.insert(VaultSetup::for_reader(&self.project, config, self.options.lang)),
        };
        let snapshot = Snapshot {
            project: self.project.clone(),
            project_name: main_vault.project_name.clone(),
            config: config.clone(),
            analysis: Analysis::new(&graph, config),
            plan: OnceLock::new(),
            annotations: OnceLock::new(),
            dictionary: self.loaded.dictionary(&pass.settings)?,
            learned,
            locale: main_vault.settle_locale(&graph),
            hashes: sources::hashes(records),
            skipped: sources::lost(&self.scan.listing, records),
            unread_languages: crate::index::discover::UnreadLanguage::among(&sources::skipped(
                &self.scan.listing,
                records,
            )),
            digest: pass.origin.snapshot,
            surroundings: sources::surroundings(&pass.settings, &graph.inventory, records),
            graph,
        };
        pass.report.timings.end("analyse");
        Ok(snapshot)
    }

    fn write_vaults(&mut self, pass: &mut Pass, snapshot: &Snapshot, states: &[vault::State]) -> Result<()> {
        let mode = self.options.mode;
        let settings = digest(&pass.settings);
        for (vault, state) in pass.vaults.iter_mut().zip(states) {
            let templates = self.loaded.templates(&pass.settings)?;
            let writer = Writer { snapshot, templates: &templates, mode, progress: &*self.progress };
            // Under new settings any page may fail to render, and then none should have been written.
            let is_proven = self.written.get(&vault.path).is_some_and(|written| written.settings == settings);
            let first = if is_proven { just_saved(&pass.report) } else { Vec::new() };
            let mut result = writer.write(vault, state, &first)?;
            if mode == Mode::Write {
                outputs::record(&self.project, &vault.path)?;
                let inputs = vault.inputs(&self.project, pass.origin);
                let state = std::mem::take(&mut result.state);
                self.written.insert(vault.path.clone(), Written { inputs, settings, pages: result.pages, state });
            }
            pass.report.vaults.push(vault.report(result));
            pass.report.timings.end("pages");
        }
        Ok(())
    }
}

/// The files whose pages somebody is waiting for.
fn just_saved(report: &Report) -> Vec<String> {
    if report.changed.len() > MOST_SAVED {
        Vec::new()
    } else {
        report.changed.iter().map(ToString::to_string).collect()
    }
}
