//! What a library offers to the code that imports it.

use super::{depth, is_ours};
use crate::analyse::Analysis;
use crate::analyse::conventions::{is_error_name, is_helper_path, is_index_file};
use crate::analyse::rank::points;
use crate::base::order::Order;
use crate::graph::{FileId, Name, SymbolId, Visibility};
use crate::index::CodeGraph;
use crate::index::facts::{Bound, Reach, ScopeId};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

const CENTRAL_FILES: usize = 20;

/// The outermost file that stands for its folder.
pub fn face(graph: &CodeGraph) -> Option<FileId> {
    let is_face = |&it: &FileId| is_index_file(&graph[it].path) && graph[it].is_core() && is_ours(&graph[it].path);
    graph.file_ids().filter(is_face).min_by_key(|&it| depth(&graph[it].path))
}

fn imported(graph: &CodeGraph, file: FileId) -> impl Iterator<Item = FileId> {
    let edges = graph.edges_from(graph[file].symbol).iter();
    edges.filter(|it| it.kind.is_import()).map(|it| graph[it.to].file)
}

/// The names that a file passes on. A file with code of its own imports in order to use.
pub fn passed_on(graph: &CodeGraph, file: FileId) -> FxHashSet<Name> {
    let facts = graph.facts(file);
    if facts.defs.iter().filter(|def| def.kind.is_callable()).count() > 2 || imported(graph, file).next().is_none() {
        return FxHashSet::default();
    }
    let shared = facts
        .bindings
        .iter()
        .filter(|it| it.scope == ScopeId::ROOT && matches!(it.reach, Reach::Outside | Reach::Both));
    shared.filter(|it| matches!(it.bound, Bound::Alias(_))).map(|it| it.name).collect()
}

/// The types and functions that the face passes on, or else the public ones of the central files;
/// those that matter most first.
pub fn offered(graph: &CodeGraph, analysis: &Analysis, face: Option<FileId>) -> Vec<SymbolId> {
    let is_offer = |&it: &SymbolId| {
        let symbol = &graph[it];
        (symbol.kind.is_type() || symbol.kind.is_callable())
            && symbol.visibility == Visibility::Public
            && graph.is_own(it)
            && !is_error_name(&symbol.name)
    };
    let top_level =
        |files: Vec<FileId>| files.into_iter().flat_map(|it| graph.children(graph[it].symbol)).filter(is_offer);
    let mut names = face.map(|it| passed_on(graph, it)).unwrap_or_default();
    let near: Vec<FileId> = face.into_iter().flat_map(|it| imported(graph, it)).collect();
    let further = near.iter().filter(|&&it| is_index_file(&graph[it].path)).flat_map(|&it| imported(graph, it));
    let mut offers: Vec<SymbolId> = top_level(near.iter().copied().chain(further).collect()).collect();
    offers.retain(|&it| names.remove(&graph[it].name));
    if offers.len() < 3 {
        let files = analysis.ranked_files().iter().copied();
        let files = files.filter(|&it| is_ours(&graph[it].path) && !is_helper_path(&graph[it].path));
        offers = top_level(files.take(CENTRAL_FILES).collect()).collect();
    }
    // What the tests use most is what users use most.
    let uses = |it| graph.edges_to(it).filter(|edge| graph.is_test(edge.from)).take(255).count();
    offers.order_by(|&it| (Reverse((analysis.importance(it) + points(uses(it))) / 8), it));
    offers
}
