//! The project as it is now, without its facts: from the index if that is current, else from a build.

use super::scan::{Changes, Scan};
use super::settings::{Loaded, Settings};
use super::sources;
use super::{Annotations, Options, Session, Snapshot};
use crate::base::config::Config;
use crate::base::error::Result;
use crate::base::project::Project;
use crate::graph::Graph;
use crate::index::Inventory;
use crate::index::discover::ContentHash;
use crate::store::Store;
use crate::write::describe::Dictionary;
use std::sync::Arc;

pub struct Current {
    pub project: Project,
    pub config: Config,
    pub graph: Arc<Graph>,
    pub annotations: Arc<Annotations>,
    pub inventory: Arc<Inventory>,
    pub dictionary: Arc<Dictionary>,
    /// The SHA-256 of each of the graph's files, in the same order.
    pub hashes: Vec<ContentHash>,
}

impl Current {
    /// For a command that asks one question.
    pub fn open(project: Project) -> Result<Self> {
        if let Some(stored) = Self::stored(&project) {
            return Ok(stored);
        }
        let snapshot = Session::new(project, Options::default()).load()?;
        let current = Self::of(&snapshot);
        // The process is about to end, which frees this much faster.
        std::mem::forget(snapshot);
        Ok(current)
    }

    /// Shares the snapshot's graph.
    pub fn of(snapshot: &Snapshot) -> Self {
        Self {
            project: snapshot.project.clone(),
            config: snapshot.config.clone(),
            graph: snapshot.graph.without_facts().clone(),
            annotations: snapshot.annotations().clone(),
            inventory: snapshot.graph.inventory.clone(),
            dictionary: snapshot.dictionary.clone(),
            hashes: snapshot.hashes.clone(),
        }
    }

    /// `None` if the index is missing or stale, or anything is amiss; a build then says what.
    fn stored(project: &Project) -> Option<Self> {
        let store = Store::open(project).ok()??;
        let settings = Settings::read(project).ok()?;
        let config = &settings.config.index;
        let mut scan = Scan::default();
        let read = move || store.sources().ok().zip(store.graph::<Annotations>(sources::extractor(config)).ok()?);
        let (scanned, read) = rayon::join(|| scan.refresh(project, config, &[], &Changes::Anything), read);
        let (known, stored) = scanned.ok().and(read)?;
        let records = sources::survey(project, config.max_file_bytes, &scan.listing.sources, &known);
        if stored.origin != sources::origin(&settings, &scan.listing.inventory, &records) {
            return None;
        }
        Some(Self {
            project: project.clone(),
            graph: Arc::new(stored.graph),
            annotations: Arc::new(stored.annotations),
            inventory: scan.listing.inventory,
            dictionary: Loaded::default().dictionary(&settings).ok()?,
            hashes: sources::hashes(&records),
            config: settings.config,
        })
    }
}
