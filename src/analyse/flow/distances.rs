//! How far each function is from what a flow exists to show.

use super::Tracer;
use super::deeds::is_deed;
use crate::analyse::findings::Finding;
use crate::graph::{FileId, Graph, SymbolId};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// Code further than this many calls from a deed, or from a pivot, is not there for it.
const MAX_TO_DEED: u8 = 6;
const MAX_TO_PIVOT: u8 = 3;
/// The implementations of a pivot are this many lines long on average.
const PIVOT_LINES: u32 = 25;

/// For each function that leads to a goal, how many calls away the nearest is.
#[derive(Debug)]
pub struct Distances(FxHashMap<SymbolId, u8>);

impl Distances {
    /// `follows` is given a caller and its callee.
    fn new(graph: &Graph, goals: Vec<SymbolId>, most: u8, follows: impl Fn(SymbolId, SymbolId) -> bool) -> Self {
        let mut level = goals;
        let mut distances = FxHashMap::default();
        for distance in 0..=most {
            level.retain(|&symbol| graph[symbol].kind.is_callable() && !graph.is_test(symbol));
            let mut next = Vec::new();
            while let Some(symbol) = level.pop() {
                if let Entry::Vacant(unseen) = distances.entry(symbol) {
                    unseen.insert(distance);
                    level.extend(graph.overridden(symbol));
                    let callers = graph.edges_to(symbol).filter(|edge| edge.is_sure_call()).map(|edge| edge.from);
                    next.extend(callers.filter(|&caller| follows(caller, symbol)));
                }
            }
            level = next;
        }
        Self(distances)
    }
}

impl Tracer<'_> {
    /// To a write, a message or an outside call.
    pub(in crate::analyse) fn distance_to_deed(&self, function: SymbolId) -> Option<u8> {
        let FileId(file) = self.graph[function].file;
        let distances = Finding::DistancesToDeeds.read(file, &self.analysis.actions.to_deeds, || {
            let doers = self.graph.part_ties().iter().filter(|tie| is_deed(&self.graph.system, tie));
            Distances::new(self.graph, doers.map(|tie| tie.by.symbol).collect(), MAX_TO_DEED, |_, _| true)
        });
        distances.0.get(&function).copied()
    }

    /// To a pivot of its own feature: an abstract method whose several implementations do the real work.
    pub(in crate::analyse) fn distance_to_pivot(&self, function: SymbolId) -> Option<u8> {
        let graph = self.graph;
        let FileId(file) = graph[function].file;
        let distances = Finding::DistancesToPivots.read(file, &self.analysis.actions.to_pivots, || {
            let feature = |symbol: SymbolId| self.analysis.feature_of(graph[symbol].file).map(|feature| feature.id);
            let pivots = graph.symbol_ids().filter(|&method| self.is_pivot(method)).collect();
            Distances::new(graph, pivots, MAX_TO_PIVOT, |caller, callee| feature(caller) == feature(callee))
        });
        distances.0.get(&function).copied()
    }

    pub(super) fn is_pivot(&self, method: SymbolId) -> bool {
        let graph = self.graph;
        let overrides = graph.overriders(method).filter(|&it| graph.is_core(it));
        let lengths = overrides.map(|it| graph[it].end_line.saturating_sub(graph[it].line));
        let (count, lines) = lengths.fold((0, 0), |(count, lines), length| (count + 1, lines + length));
        count > 1 && lines >= count * PIVOT_LINES && self.is_abstract(method)
    }
}
