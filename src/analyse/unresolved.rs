//! The calls that have no sure target, and so may be calls of any method of their name.

use crate::graph::{Edge, Name, SymbolId, SymbolKind};
use crate::index::facts::Expr;
use crate::index::{CodeGraph, Outcome};
use rustc_hash::FxHashMap;

/// How many such sites the project's own files have, by family of languages and name.
#[derive(Debug)]
pub struct UnresolvedCalls(FxHashMap<(&'static str, Name), u32>);

impl UnresolvedCalls {
    pub fn new(graph: &CodeGraph) -> Self {
        let mut counts = FxHashMap::default();
        for file in graph.file_ids().filter(|&file| graph.is_own(graph[file].symbol)) {
            let graph = &*graph.view();
            let mut last = None;
            for &(site, outcome) in graph.outcomes(file) {
                let is_unresolved = outcome.sure_target().is_none() && !matches!(outcome, Outcome::External(_));
                if is_unresolved
                    && last.replace(site) != Some(site)
                    && let facts = graph.facts(file)
                    && let Expr::Call { callee, .. } = facts[facts[site].expr]
                    && let Expr::Member { name, .. } = facts[callee]
                {
                    *counts.entry((graph[file].family, name)).or_default() += 1;
                }
            }
        }
        Self(counts)
    }

    /// How many of them may be calls of this symbol.
    pub fn of(&self, graph: &CodeGraph, symbol: SymbolId) -> usize {
        if graph[symbol].kind != SymbolKind::Method {
            let is_own_guess = |edge: &&Edge| edge.kind.is_call() && !edge.is_sure() && graph.is_own(edge.from);
            return graph.edges_to(symbol).filter(is_own_guess).count();
        }
        self.0.get(&(graph.file_of(symbol).family, graph[symbol].name)).map_or(0, |&count| count as usize)
    }
}
