//! The stages after parsing: resolve, analyse and write, with the index saved on another thread meanwhile.

use super::{Pass, Session};
use crate::analyse::Analysis;
use crate::base::error::Result;
use crate::driver::index::Index;
use crate::driver::pages::{VaultSetup, Writer, Written};
use crate::driver::sources::{self, digest};
use crate::driver::{Mode, Progress, Snapshot, outputs};
use crate::index::CodeGraph;
use crate::store::{Lock, OutputRecord, SourceRecord, Totals};
use crate::write::vault;
use std::sync::{Arc, mpsc};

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
        let states: Vec<vault::State> = pass.targets.iter().map(|target| self.begin_vault(target, index)).collect();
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
        self.record_vaults(index, is_first);
        pass.report.timings.end("store");
        Ok(())
    }

    /// Marks a vault as unfinished, in case this build fails or is killed, and takes what its last write left.
    fn begin_vault(&mut self, target: &VaultSetup, index: &mut Index) -> vault::State {
        if self.options.mode != Mode::Write {
            return vault::State::default();
        }
        index.read(|store| store.forget_output(&target.path));
        let Some(written) = self.written.get_mut(&target.path) else {
            return index.read(|store| store.output_cache(&target.path)).flatten().unwrap_or_default();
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

    fn resolve(&mut self, pass: &mut Pass, records: &[SourceRecord]) -> Result<Arc<CodeGraph>> {
        (self.progress)(Progress::Stage("Resolving calls", None));
        let inventory = self.scan.listing.inventory.clone();
        let units = sources::units(&pass.settings.config.index, &inventory, records)?;
        let graph = Arc::new(match &mut self.resolver {
            Some(resolver) => resolver.resolve(inventory, &units),
            None => crate::index::resolve::once(inventory, &units),
        });
        pass.report.totals = Totals::of(&graph);
        pass.report.timings.end("resolve");
        Ok(graph)
    }

    /// Makes the snapshot and writes the vaults from it.
    fn publish(
        &mut self,
        pass: &mut Pass,
        records: &[SourceRecord],
        graph: Arc<CodeGraph>,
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
            None => for_reader.insert(VaultSetup::for_reader(&self.project, &settings.config, self.options.lang)),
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
            let first: Vec<String> = report
                .changed
                .iter()
                .filter(|_| is_proven && report.changed.len() <= MOST_SAVED)
                .map(ToString::to_string)
                .collect();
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
