//! What one write remembers for the next, so that unchanged pages are neither rendered nor read.
//! It is only a cache: with an empty or outdated one the result is the same.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::fs::Metadata;
use std::path::Path;
use std::time::UNIX_EPOCH;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(super) manifest: Option<Stamp>,
    pub(super) pages: FxHashMap<String, Known>,
    /// Pages removed lately, which an editor that still has them open may save again.
    pub(super) removed: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Known {
    pub view_hash: u64,
    /// Of the page's subject, whose sketch is in its frontmatter.
    pub subject_hash: u64,
    pub stamp: Stamp,
    /// A person has written in it.
    pub is_personal: bool,
}

/// Changes whenever a file does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stamp {
    size: u64,
    modified_ns: u64,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Self { size: metadata.len(), modified_ns: modified.map_or(0, |since| since.as_nanos() as u64) }
    }

    /// `None` unless a plain file lies at `path`.
    pub fn at(path: &Path) -> Option<Self> {
        std::fs::symlink_metadata(path).ok().filter(Metadata::is_file).map(|metadata| Self::of(&metadata))
    }
}
