//! Keeps each file's resolution with what it read, so that the next build redoes only those whose inputs changed.

use super::file::Resolution;
use super::links::{Attachment, Holder, Links, Read};
use super::value::ScopeRef;
use super::{Project, Unit, interface};
use crate::base::digest;
use crate::graph::{FileId, numbered};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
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
    /// The file's [`Version`], the keys of its reads and then the resolution, in postcard.
    pub packed: Arc<[u8]>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Version {
    whole: u64,
    /// All that counts for other files.
    interface: u64,
}

/// A digest of the answer that each read gets in this build. Reads that share a key share one.
pub(super) struct Answers {
    /// What any resolution may depend on: the manifests, and which files and namespaces there are.
    shared: u64,
    versions: Vec<Version>,
    by_key: FxHashMap<u32, u64>,
}

impl Answers {
    /// `versions` differ wherever the facts of a unit may.
    pub fn new(project: &Project, versions: &[u64], links: &Links, kept: &[Kept]) -> Self {
        let Project { inventory, units, facts, .. } = project;
        let place =
            |(unit, file): (&Unit, FileId)| (unit.path, unit.role, facts[file].language, facts[file].is_template);
        let places: Vec<_> = units.iter().zip(project.file_ids()).map(place).collect();
        let namespaces = links.namespaces.iter().map(digest).fold(0, u64::wrapping_add);
        let mut answers = Self {
            shared: digest((inventory, places, namespaces)),
            versions: with_interfaces(units, versions, kept),
            by_key: FxHashMap::default(),
        };
        for ((unit, modules), file) in units.iter().zip(&links.modules).zip((0..).map(FileId)) {
            answers.add(Read::File(file), (answers.versions[file.index()].interface, modules));
            if unit.rules.policy.includes_text {
                answers.add(Read::Includes(unit.rules.family), (file, modules));
            }
        }
        for (namespace, names) in &links.shared {
            for (&name, bindings) in names {
                // Which binding of a file it is, is part of that file's interface.
                let files = bindings.iter().fold(0, |files, binding| FxBuildHasher.hash_one((files, binding.0)));
                answers.add(Read::Shared(name), (namespace, name, bindings.len(), files));
            }
        }
        links.main_parts.iter().for_each(|entry| answers.add(Read::File(entry.0.0), entry));
        let attachments = links.attachments.iter().map(|(&holder, all)| (holder, None, &all[..]));
        let by_name = links.attached_names.iter().map(|(&(holder, name), all)| (holder, Some(name), &all[..]));
        for (holder, name, all) in attachments.chain(by_name) {
            let lasting = |scope| lasting_name(project, versions, scope);
            let all: Vec<_> =
                all.iter().map(|&Attachment { scope, is_blanket }| (lasting(scope), is_blanket)).collect();
            let owner = if let Holder::Scope(scope) = holder { lasting(scope) } else { digest(holder) };
            answers.add(Read::Attached(holder), (owner, name, all));
        }
        answers
    }

    /// The order of the parts does not count.
    fn add(&mut self, read: Read, part: impl Hash) {
        let sum = self.by_key.entry(key(read)).or_default();
        *sum = sum.wrapping_add(digest(part));
    }

    fn digest(&self, file: FileId, keys: &[u32]) -> u64 {
        let answers: Vec<u64> = keys.iter().map(|key| self.by_key.get(key).copied().unwrap_or_default()).collect();
        digest((self.shared, file, self.versions[file.index()].whole, answers))
    }

    /// `None` if anything that it read has changed.
    pub fn recall(&self, file: FileId, kept: &Kept) -> Option<Resolution> {
        let ((_, keys), resolution): ((Version, Vec<u32>), _) = postcard::take_from_bytes(&kept.packed).ok()?;
        let is_current = self.digest(file, &keys) == kept.digest;
        is_current.then(|| numbered::afresh(|| postcard::from_bytes(resolution).ok()))?
    }

    pub fn keep(&self, file: FileId, resolution: &Resolution, reads: &[Read]) -> Kept {
        let keys: Vec<u32> = reads.iter().copied().map(key).collect();
        let packed = numbered::afresh(|| postcard::to_stdvec(&(self.versions[file.index()], &keys, resolution)));
        packed
            .map_or_else(|_| Kept::default(), |packed| Kept { digest: self.digest(file, &keys), packed: packed.into() })
    }
}

/// The interface of a file that has not changed is taken from what was kept of it.
fn with_interfaces(units: &[Unit], versions: &[u64], kept: &[Kept]) -> Vec<Version> {
    let inferring: FxHashSet<&str> =
        units.iter().filter(|unit| unit.rules.policy.infers_results).map(|unit| unit.rules.family).collect();
    let version = |((unit, version), kept): ((&Unit, &u64), &Kept)| {
        let infers_results = inferring.contains(unit.rules.family);
        let whole = digest((unit.path, version, infers_results));
        let known = postcard::from_bytes::<Version>(&kept.packed).ok().filter(|known| known.whole == whole);
        known.unwrap_or_else(|| Version { whole, interface: interface::digest(&unit.facts.load(), infers_results) })
    };
    units.par_iter().zip(versions).zip(kept).map(version).collect()
}

/// Tells a scope from all others, where it can by something that an edit to another body leaves as it is.
fn lasting_name(project: &Project, versions: &[u64], ScopeRef(file, id): ScopeRef) -> u64 {
    let facts = &project.facts[file];
    let def = facts[id].def.filter(|&def| facts[def].body == Some(id));
    let extension = facts.extensions.binary_search_by_key(&id, |extension| extension.scope).ok();
    let is_named = def.is_some() || extension.is_some() || facts[id].parent.is_none();
    digest((file, def, extension, (!is_named).then(|| (versions[file.index()], id))))
}

fn key(read: Read) -> u32 {
    match read {
        // An edit may move the scope.
        Read::Attached(Holder::Scope(ScopeRef(file, _))) => FxBuildHasher.hash_one(("scopes", file)) as u32,
        _ => FxBuildHasher.hash_one(read) as u32,
    }
}
