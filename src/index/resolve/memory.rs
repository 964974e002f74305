//! Keeps each file's resolution with what it read, so that the next build redoes only those whose inputs changed.

use super::Unit;
use super::file::Resolution;
use super::links::{Links, Read};
use crate::base::digest;
use crate::graph::{FileId, numbered};
use crate::index::Inventory;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

/// What one build leaves for the next, by file.
#[derive(Clone, Default)]
pub struct Memory(pub Vec<Kept>);

/// One file's resolution. The default holds for no file.
#[derive(Clone, Default)]
pub struct Kept {
    /// Of all that it read.
    pub digest: u64,
    /// The keys of its reads and then the resolution, in postcard.
    pub packed: Arc<[u8]>,
}

/// A digest of the answer that each read gets in this build. Reads that share a key share one.
pub(super) struct Answers {
    /// What any resolution may depend on: the manifests, and which files and namespaces there are.
    shared: u64,
    by_key: FxHashMap<u32, u64>,
}

impl Answers {
    /// `versions` differ wherever the facts of a unit may.
    pub fn new(inventory: &Inventory, units: &[Unit], versions: &[u64], links: &Links) -> Self {
        let places: Vec<_> =
            units.iter().map(|unit| (unit.path, unit.role, unit.facts.language, unit.facts.is_template)).collect();
        let namespaces = links.namespaces.iter().map(digest).fold(0, u64::wrapping_add);
        let mut answers = Self { shared: digest((inventory, places, namespaces)), by_key: FxHashMap::default() };
        for ((unit, modules), file) in units.iter().zip(&links.modules).zip((0..).map(FileId)) {
            answers.add(Read::File(file), (versions[file.index()], modules));
            if unit.rules.policy.includes_text {
                answers.add(Read::Includes(unit.rules.family), (file, modules));
            }
        }
        for (namespace, names) in &links.shared {
            names.iter().for_each(|entry| answers.add(Read::Shared(*entry.0), (namespace, entry)));
        }
        links.main_parts.iter().for_each(|entry| answers.add(Read::File(entry.0.0), entry));
        links.attachments.iter().for_each(|entry| answers.add(Read::Attached(*entry.0), entry));
        links.attached_names.iter().for_each(|entry| answers.add(Read::Attached(entry.0.0), entry));
        answers
    }

    /// The order of the parts does not count.
    fn add(&mut self, read: Read, part: impl Hash) {
        let sum = self.by_key.entry(key(read)).or_default();
        *sum = sum.wrapping_add(digest(part));
    }

    fn digest(&self, file: FileId, keys: &[u32]) -> u64 {
        let answers: Vec<u64> = keys.iter().map(|key| self.by_key.get(key).copied().unwrap_or_default()).collect();
        digest((self.shared, file, answers))
    }

    /// `None` if anything that it read has changed.
    pub fn recall(&self, file: FileId, kept: &Kept) -> Option<Resolution> {
        let (keys, resolution): (Vec<u32>, _) = postcard::take_from_bytes(&kept.packed).ok()?;
        let is_current = self.digest(file, &keys) == kept.digest;
        is_current.then(|| numbered::afresh(|| postcard::from_bytes(resolution).ok()))?
    }

    pub fn keep(&self, file: FileId, resolution: &Resolution) -> Kept {
        let keys: Vec<u32> = resolution.reads.iter().copied().map(key).collect();
        let packed = numbered::afresh(|| postcard::to_stdvec(&(&keys, resolution)));
        packed
            .map_or_else(|_| Kept::default(), |packed| Kept { digest: self.digest(file, &keys), packed: packed.into() })
    }
}

fn key(read: Read) -> u32 {
    FxBuildHasher.hash_one(read) as u32
}
