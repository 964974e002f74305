//! A build's use of `index.db`. It is only a cache, so a damaged or older one is replaced.

use super::Snapshot;
use crate::base::error::Result;
use crate::base::project::Project;
use crate::index::resolve::Memory;
use crate::store::{Lock, Origin, SourceRecord, Store, StoreError, StoreResult, Stored};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

pub struct Index {
    /// `None` if there is none that this obs can use.
    store: Option<Store>,
    /// What the facts must have been extracted with.
    extractor: u64,
    /// Why there is no store.
    pub absence: &'static str,
    pub warnings: Vec<String>,
}

impl Index {
    pub fn open(project: &Project, force: bool, extractor: u64) -> Result<Self> {
        let mut index = Self { store: None, extractor, absence: "there was no index", warnings: Vec::new() };
        if force {
            return Ok(Self { absence: "--force was given", ..index });
        }
        match Store::open(project) {
            Ok(store) => index.store = store,
            Err(newer @ StoreError::Newer(_)) => return Err(newer.into()),
            Err(error) => index.give_up(&error),
        }
        if index.read(Store::extractor).flatten().is_some_and(|stored| stored != extractor) {
            index.store = None;
            index.absence = "the index was written by another version of obs, or for another index.encoding";
        }
        Ok(index)
    }

    /// `None` if there is no store, or it turns out to be unusable.
    pub fn read<T>(&mut self, query: impl FnOnce(&Store) -> StoreResult<T>) -> Option<T> {
        query(self.store.as_ref()?).map_err(|error| self.give_up(&error)).ok()
    }

    fn give_up(&mut self, error: &StoreError) {
        self.store = None;
        self.absence = match error {
            StoreError::Foreign | StoreError::Newer(_) => {
                "the index was written by another version of obs, or in another checkout"
            }
            StoreError::Failed(_) | StoreError::Unwritable(_) => "the index could not be read",
            StoreError::Damaged => {
                self.warnings
                    .push(".obs-code/index.db was damaged, so everything is read again from the source".into());
                "the index was damaged"
            }
        };
    }

    /// Saves the facts at once and the graph when it arrives, so that both overlap with other stages.
    pub fn save(
        &mut self,
        project: &Project,
        lock: &Lock,
        records: &[SourceRecord],
        origin: Origin,
        arrival: Receiver<(Arc<Snapshot>, Memory)>,
    ) -> Result<()> {
        let extractor = self.extractor;
        let mut snapshot = None;
        let mut write = |store: Option<Store>| {
            let store = store.map_or_else(|| Store::create(project, lock), Ok)?;
            store.save_sources(records, extractor)?;
            if let Ok((arrived, resolutions)) = arrival.recv() {
                snapshot = Some(arrived);
                store.save_resolutions(resolutions)?;
            }
            if store.origin()? != Some(origin)
                && let Some(snapshot) = &snapshot
            {
                store.save_graph(Stored { origin, graph: &snapshot.graph, annotations: snapshot.annotations() })?;
            }
            store.settle();
            StoreResult::Ok(store)
        };
        self.store = Some(match write(self.store.take()) {
            Err(StoreError::Damaged) => {
                self.give_up(&StoreError::Damaged);
                write(None)?
            }
            result => result?,
        });
        Ok(())
    }
}
