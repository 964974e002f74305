//! What one write remembers for the next, so that unchanged pages are neither rendered nor read.
//! It is only a cache: with an empty or outdated one the result is the same.

use super::share::{self, Share};
use super::{Basis, identity, manifest};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::fs::Metadata;
use std::path::Path;
use std::time::UNIX_EPOCH;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(super) pages: FxHashMap<String, Known>,
    /// People's own pages that need nothing from a build.
    pub(super) bystanders: Stamps,
    /// The [`disk_stamp`] of the vault as the write saw and left it, which a save during the write is no
    /// part of. It is 0 if the next build has something to do or to say in any case.
    pub disk_stamp: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Known {
    pub basis: Basis,
    /// Of the page's subject, whose sketch is in its frontmatter.
    pub subject_hash: u64,
    pub stamp: Stamp,
    /// A person has written in it.
    pub is_personal: bool,
    /// Its notes hold a merge conflict.
    pub has_conflict: bool,
}

/// Changes whenever a file does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub(super) struct Stamp {
    size: u64,
    modified_ns: u64,
}

/// By path in the vault.
pub(super) type Stamps = FxHashMap<String, Stamp>;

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

/// Of all the files that a build looks after.
pub(super) fn stamps(vault: &Path, share: Share) -> Stamps {
    let stamped = |path: String| Stamp::at(&vault.join(&path)).map(|stamp| (path, stamp));
    let mut paths = share.surroundings(vault);
    paths.extend([identity::NAME, identity::GIT_IGNORE].map(String::from));
    paths.into_par_iter().filter_map(stamped).collect()
}

/// Never 0.
pub(super) fn digest(stamps: &Stamps) -> u64 {
    stamps.iter().map(crate::base::digest).fold(0, u64::wrapping_add).max(1)
}

/// Changes whenever a file that a build looks after is added, saved or removed.
pub fn disk_stamp(vault: &Path) -> u64 {
    let recorded = || manifest::find(vault).map_or(Share::Notes, |found| Share::of(vault, &found));
    digest(&stamps(vault, if share::is_default(vault) { Share::All } else { recorded() }))
}
