//! Finds out whether all that a build is asked for already exists.

use super::{Pass, Session};
use crate::base::error::Result;
use crate::driver::index::Index;
use crate::driver::outcome::VaultReport;
use crate::driver::pages::VaultSetup;
use crate::driver::{Annotations, Mode};
use crate::graph::Totals;
use crate::store::{SourceRecord, Store};
use crate::write::vault;
use std::sync::Arc;

impl Session {
    /// True if nothing has to be built. The report is then complete, and there is a snapshot if one is needed.
    pub(super) fn reuse(&mut self, pass: &mut Pass, records: &[SourceRecord], index: &mut Index) -> Result<bool> {
        let Some(totals) = self.current_graph(pass, records, index)? else { return Ok(false) };
        let untouched = pass.vaults.iter().map(|vault| self.untouched_vault(pass, vault, index)).collect();
        let Some(vaults) = untouched else { return Ok(false) };
        pass.report.vaults = vaults;
        pass.report.totals = totals;
        Ok(true)
    }

    /// The size of the graph, if that in memory or in the index will do.
    fn current_graph(
        &mut self,
        pass: &mut Pass,
        records: &[SourceRecord],
        index: &mut Index,
    ) -> Result<Option<Totals>> {
        if let Some(snapshot) = self.snapshot.as_ref().filter(|snapshot| snapshot.digest == pass.origin.snapshot) {
            return Ok(Some(snapshot.graph.totals()));
        }
        if self.options.mode == Mode::Check || index.read(Store::origin).flatten() != Some(pass.origin) {
            return Ok(None);
        }
        if !pass.needs_snapshot {
            return Ok(index.read(Store::totals));
        }
        // A session that goes on resolves now, so that its next build has something to start from.
        if !self.is_last_build {
            return Ok(None);
        }
        let inventory = self.scan.listing.inventory.clone();
        let stored =
            index.read(|store| store.code_graph::<Annotations>(pass.origin, pass.extractor, inventory, records));
        let Some(stored) = stored.flatten() else { return Ok(None) };
        let mut snapshot = self.analyse(pass, records, Arc::new(stored.graph), Arc::default())?;
        snapshot.annotations = Arc::new(stored.annotations).into();
        Ok(Some(self.snapshot.insert(Arc::new(snapshot)).graph.totals()))
    }

    fn untouched_vault(&self, pass: &Pass, vault: &VaultSetup, index: &mut Index) -> Option<VaultReport> {
        let inputs = vault.inputs(&self.project, pass.origin);
        let record = index.read(|store| store.output(&vault.path))?.filter(|record| record.inputs == inputs)?;
        // A session that wrote the vault itself does not look through it on every idle poll.
        let is_own_work = self.written.get(&vault.path).is_some_and(|written| written.inputs == inputs);
        let is_whole = is_own_work || record.disk == vault::disk_stamp(&vault.path);
        is_whole.then(|| vault.report(vault::Report { pages: record.pages as usize, ..Default::default() }))
    }
}
