//! Kinds of thing that a project has many of, one to a file: what to copy, and where to list another.

use super::is_index_file;
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{FileId, Graph, SymbolId};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

const LEAST_MEMBERS: usize = 4;
/// With no base type to show that they are of a kind, it takes more.
const LEAST_WITHOUT_BASE: usize = 8;
/// A registry names this many in ten of them.
pub(super) const LISTED_TENTHS: usize = 8;
const MOST_USERS: usize = 3;

#[derive(Debug)]
pub struct Family {
    /// The type that each extends or implements.
    pub base: Option<SymbolId>,
    pub folder: String,
    pub members: Vec<FileId>,
    /// A short one that is in every registry.
    pub example: FileId,
    /// The files that name nearly all of them.
    pub registries: Vec<FileId>,
    /// The other files that name the example, if they are few enough to show how one is put to use.
    pub users: Vec<FileId>,
}

/// Among some files, which are in order of path; the largest first.
pub fn families(graph: &Graph, files: &[FileId]) -> Vec<Family> {
    let mut by_base: BTreeMap<SymbolId, Vec<FileId>> = BTreeMap::new();
    let mut by_folder: BTreeMap<&str, Vec<FileId>> = BTreeMap::new();
    for &file in files.iter().filter(|&&file| !is_index_file(graph.path(file))) {
        by_folder.entry(paths::folder(graph.path(file))).or_default().push(file);
        let types = graph.symbols_in(file).filter(|&symbol| graph[symbol].kind.is_type() && graph.is_own(symbol));
        for base in types.flat_map(|class| graph.supertypes(class)).filter(|&base| graph[base].file != file) {
            by_base.entry(base).or_default().push(file);
        }
    }
    let mut families = Vec::new();
    for (base, mut members) in by_base {
        members.dedup();
        // A base that is mostly extended elsewhere, as that of all controllers is, is no kind of these files'.
        let repeats = |known: &Family| {
            let shared = members.iter().filter(|member| known.members.binary_search(member).is_ok()).count();
            shared * 10 >= members.len().max(known.members.len()) * LISTED_TENTHS
        };
        if members.len() >= LEAST_MEMBERS
            && !families.iter().any(repeats)
            && 2 * members.len() > graph.subtypes(base).filter(|&heir| graph.is_own(heir)).count()
        {
            families.extend(family(graph, Some(base), members));
        }
    }
    for members in by_folder.into_values().filter(|members| members.len() >= LEAST_WITHOUT_BASE) {
        let is_told = families.iter().any(|family: &Family| members.contains(&family.example));
        families.extend(family(graph, None, members).filter(|family| !is_told && !family.registries.is_empty()));
    }
    families.order_by(|family| (family.registries.is_empty(), Reverse(family.members.len())));
    families
}

/// The files of the project's own that name anything in a file.
fn namers(graph: &Graph, file: FileId) -> BTreeSet<FileId> {
    graph.edges_entering(file).filter(|edge| graph.is_own(edge.from) && edge.is_sure()).map(|edge| edge.file).collect()
}

/// Those that do so other than to build on it.
fn users(graph: &Graph, file: FileId) -> BTreeSet<FileId> {
    let mut users = namers(graph, file);
    for heir in graph.edges_entering(file).filter(|edge| edge.kind.is_subtyping()) {
        users.remove(&heir.file);
    }
    users
}

/// The files that name nearly all of some others.
pub(super) fn registries(graph: &Graph, members: &[FileId]) -> BTreeSet<FileId> {
    let mut counts: BTreeMap<FileId, usize> = BTreeMap::new();
    members.iter().flat_map(|&member| namers(graph, member)).for_each(|user| *counts.entry(user).or_default() += 1);
    counts.retain(|_, count| *count * 10 >= members.len() * LISTED_TENTHS);
    counts.into_keys().collect()
}

fn family(graph: &Graph, base: Option<SymbolId>, members: Vec<FileId>) -> Option<Family> {
    let registries = registries(graph, &members);
    let mut listed = members.clone();
    listed.retain(|&member| namers(graph, member).is_superset(&registries));
    listed.order_by(|&member| graph[member].lines.checked_ilog2());
    let holds_all = |folder: &&str| members.iter().all(|&member| paths::is_within(graph.path(member), folder));
    let example = *listed.get(listed.len() / 4)?;
    let folder = paths::ancestors(graph.path(example)).find(holds_all)?.to_owned();
    let users = Some(users(graph, example)).filter(|users| users.len() <= MOST_USERS).unwrap_or_default();
    let users = users.into_iter().filter(|user| !members.contains(user)).collect();
    Some(Family { base, folder, members, example, registries: Vec::from_iter(registries), users })
}
