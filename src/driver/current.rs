//! Tells which snapshot a build would give now, without building it.

use super::scan::{Changes, Scan};
use super::settings::{Loaded, Settings};
use super::sources::{self, digest};
use crate::base::project::Project;
use crate::store::Store;
use crate::write::describe::Dictionary;
use std::sync::Arc;

pub struct Current {
    /// The [`super::Snapshot::digest`] of the project as it is now.
    pub digest: u64,
    pub dictionary: Arc<Dictionary>,
}

impl Current {
    /// `None` if there is no index or anything is amiss; a build then says what.
    pub fn of(project: &Project) -> Option<Self> {
        let (store, settings, mut scan) = (Store::open(project).ok()??, Settings::read(project).ok()?, Scan::default());
        let config = &settings.config.index;
        let (scanned, known) =
            rayon::join(|| scan.refresh(project, config, &[], &Changes::Anything), move || store.sources());
        let records =
            sources::survey(project, config.max_file_bytes, &scan.listing.sources, &scanned.ok().and(known.ok())?);
        let digest = digest((&settings, sources::graph_inputs(config, &scan.listing.inventory, &records)));
        Some(Self { digest, dictionary: Loaded::default().dictionary(&settings).ok()? })
    }
}
