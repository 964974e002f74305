//! What the analysis works out from the whole project, in pieces that a page can depend on one by one: see
//! `graph::reads`.

use super::{Analysis, Feature, FeatureId, Tracer};
use crate::graph::FileId;
use crate::graph::digest::Digest;
use crate::graph::reads::{self, Whole};
use crate::index::CodeGraph;
use std::sync::OnceLock;

/// A finding's number has its kind above these bits, and in them the file or the feature that it is of.
const KEY_BITS: u32 = 26;

#[derive(Clone, Copy, strum::FromRepr)]
#[repr(u32)]
pub(super) enum Finding {
    Features,
    /// Which feature each part belongs to.
    FeatureParts,
    TableUsers,
    StateMachines,
    FileSets,
    RouteLists,
    /// Those from and to one feature.
    Dependencies,
    /// This and the next two are of one file.
    EntryPoints,
    DistancesToDeeds,
    DistancesToPivots,
}

impl Finding {
    pub fn note(self) {
        self.note_of(0);
    }

    pub fn note_of(self, key: u32) {
        reads::note_finding((self as u32) << KEY_BITS | key);
    }

    /// Notes it, and works it out if that has not been done.
    pub fn read<T>(self, key: u32, cell: &Whole<OnceLock<T>>, work: impl FnOnce() -> T) -> &T {
        self.note_of(key);
        cell.unnoted().get_or_init(|| reads::unrecorded(work))
    }
}

impl Analysis {
    /// All that can be read with only this finding noted. `None` if what it was of is no longer there.
    pub fn digest_finding(&self, graph: &CodeGraph, number: u32, digest: &mut Digest) -> Option<()> {
        let key = number & ((1 << KEY_BITS) - 1);
        let file = || Some(FileId(key)).filter(|file| file.index() < graph.files.len());
        let tracer = Tracer::new(graph, self);
        match Finding::from_repr(number >> KEY_BITS)? {
            Finding::Features => digest.add_each(self.features().iter().map(|feature| {
                let Feature { id, name, origin, folder, files, size: Whole { .. }, is_large, is_auxiliary, standing } =
                    feature;
                (id, name, origin, folder, files, is_large, is_auxiliary, standing)
            })),
            Finding::FeatureParts => {
                digest.add_each(self.features().iter().map(|feature| self.parts_of_feature(graph, feature.id)));
            }
            Finding::TableUsers => digest.add_each(graph.system.table_ids().map(|id| self.table_users(graph, id))),
            Finding::StateMachines => digest.add(self.state_machines(graph)),
            Finding::FileSets => digest.add(self.file_sets(graph)),
            Finding::RouteLists => digest.add(self.route_lists(graph)),
            Finding::Dependencies => digest.add_each(self.dependencies_of(graph, FeatureId(key))),
            Finding::EntryPoints => digest.add(self.entry_points_in(graph, file()?)),
            Finding::DistancesToDeeds => {
                digest.add_each(graph.whole_file(file()?).map(|it| tracer.distance_to_deed(it)))
            }
            Finding::DistancesToPivots => {
                digest.add_each(graph.whole_file(file()?).map(|it| tracer.distance_to_pivot(it)));
            }
        }
        Some(())
    }
}
