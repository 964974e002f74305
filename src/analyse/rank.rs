//! How much each file and symbol matters to someone new to the project.
//!
//! A score comes from the direct neighbours alone, so a distant edit cannot reorder a list.

use super::conventions::{is_auxiliary, is_error_name, is_helper_path};
use super::ties::Ties;
use crate::base::order::Order;
use crate::graph::{DefFlags, FileId, SymbolId, SymbolKind, Visibility};
use crate::index::CodeGraph;
use rayon::prelude::*;
use std::cmp::Reverse;

#[derive(Debug)]
pub struct Ranks {
    /// By symbol; a file's is that of its own symbol. Zero outside the project's core.
    pub scores: Vec<u32>,
    pub files: Vec<FileId>,
}

impl Ranks {
    pub fn new(graph: &CodeGraph, ties: &Ties) -> Self {
        let files: Vec<FileId> = graph.file_ids().collect();
        let scores: Vec<u32> = files.par_iter().flat_map_iter(|&file| scores_in(graph, ties, file)).collect();
        Self { files: ranked(graph, files, |symbol| scores[symbol.index()]), scores }
    }
}

pub(super) fn ranked(graph: &CodeGraph, mut files: Vec<FileId>, score: impl Fn(SymbolId) -> u32) -> Vec<FileId> {
    files.retain(|&file| graph[file].is_core() && !graph.is_only_markup(file));
    files.order_by(|&file| Reverse(score(graph[file].symbol)));
    files
}

/// Ten points for each doubling.
pub(super) fn points(count: usize) -> u32 {
    let count = count as u64 + 1;
    (count.saturating_pow(2).ilog2()) * 5
}

/// The score of a file, then those of its symbols.
fn scores_in(graph: &CodeGraph, ties: &Ties, file: FileId) -> impl Iterator<Item = u32> {
    let path = graph[file].path.as_str();
    let tenths = match () {
        () if !graph[file].is_core() => 0,
        () if graph.is_only_markup(file) => 1,
        () if is_auxiliary(path) => 2,
        () if is_helper_path(path) => 6,
        () => 10,
    };
    let callables = graph.symbols_in(file).filter(|&symbol| graph[symbol].kind.is_callable()).count();
    let calls_out = ties.from(file).iter().filter(|tie| tie.calls > 0).count();
    let whole = 1 + points(ties.to(file).len()) + points(calls_out) + 2 * points(callables);
    let symbols = graph.symbols_in(file).map(move |symbol| if tenths == 0 { 0 } else { score(graph, symbol) });
    std::iter::once(whole).chain(symbols).map(move |score| (score * tenths).div_ceil(10))
}

fn score(graph: &CodeGraph, id: SymbolId) -> u32 {
    let symbol = &graph[id];
    if !graph.is_core(id) {
        return 0;
    }
    let members = graph.children(id).filter(|&member| symbol.kind.is_type() && graph[member].kind.is_callable());
    let parts = std::iter::once(id).chain(members.clone());
    let uses = parts.clone().flat_map(|part| graph.edges_to(part)).filter(|edge| edge.is_sure());
    let mut users: Vec<(bool, FileId)> = uses.map(|edge| (graph.is_own(edge.from), edge.file)).collect();
    users.sort_unstable();
    users.dedup();
    let others = users.partition_point(|&(is_own, _)| !is_own);
    let mut callees: Vec<SymbolId> =
        parts.flat_map(|part| graph.edges_from(part)).filter(|edge| edge.is_sure_call()).map(|edge| edge.to).collect();
    callees.sort_unstable();
    callees.dedup();
    let subtypes = graph.subtypes(id);

    let score = 1
        + points(users.len() - others) * 3 / 2
        + points(others) / 2
        + points(callees.len())
        + points(members.count())
        + points(subtypes.count()) / 2
        + if symbol.is_documented { 5 } else { 0 };
    let is_minor = symbol.visibility == Visibility::Private
        || symbol.flags.intersects(DefFlags::LOCAL | DefFlags::PROPERTY)
        || symbol.kind.is_value()
        || symbol.kind == SymbolKind::Type
        || symbol.kind.is_type() && is_error_name(&symbol.name);
    if is_minor { score.div_ceil(2) } else { score }
}
