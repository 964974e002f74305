//! The project's HTTP routes by the symbols that serve them, and what a request to each sets in motion.

pub use crate::graph::system::{Handler, Route};

use super::{Analysis, Flow, StepTarget, Tracer};
use crate::graph::digest::Digest;
use crate::graph::{SymbolId, reads};
use crate::index::CodeGraph;
use rustc_hash::FxHashMap;

/// How many of a route's first functions are traced to choose its flow.
const TRACED_STARTS: usize = 4;
/// How many steps are traced to say where a route leads.
const TRACED_STEPS: usize = 10;

#[derive(Debug, Default)]
pub struct Routes {
    by_symbol: FxHashMap<SymbolId, Vec<usize>>,
    /// With whether any of its routes is mounted.
    handlers: FxHashMap<SymbolId, bool>,
}

impl Routes {
    pub(super) fn new(graph: &CodeGraph) -> Self {
        let mut routes = Self::default();
        for (position, route) in graph.system.routes.iter().enumerate() {
            let mut symbols = route.starts.clone();
            if let Handler::Symbol(handler) = route.handler {
                for &start in &symbols {
                    *routes.handlers.entry(start).or_default() |= route.is_mounted;
                }
                if graph[handler].kind.is_type() {
                    symbols.push(handler);
                }
            }
            for symbol in symbols {
                routes.by_symbol.entry(symbol).or_default().push(position);
            }
        }
        routes
    }

    /// Whether a framework calls the function for some route.
    pub fn is_handler(&self, symbol: SymbolId) -> bool {
        reads::note_symbol(symbol);
        self.handlers.contains_key(&symbol)
    }

    /// Whether it handles only routes that the project offers and does not serve itself.
    pub fn is_dormant(&self, symbol: SymbolId) -> bool {
        reads::note_symbol(symbol);
        self.handlers.get(&symbol) == Some(&false)
    }

    /// The routes that these symbols handle, or whose inline handlers call them; each once, in order.
    pub fn served_by<'g>(&self, graph: &'g CodeGraph, symbols: impl IntoIterator<Item = SymbolId>) -> Vec<&'g Route> {
        let found = symbols.into_iter().inspect(|&it| reads::note_symbol(it));
        let found = found.filter_map(|symbol| self.by_symbol.get(&symbol));
        let mut positions: Vec<usize> = found.flatten().copied().collect();
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().map(|at| &graph.system.routes[at]).collect()
    }

    pub(super) fn digest_symbol(&self, symbol: SymbolId, digest: &mut Digest) {
        digest.add((self.by_symbol.get(&symbol), self.handlers.get(&symbol)));
    }
}

impl Route {
    /// What the handler sets in motion; for a class or an inline function, the longest of its flows.
    pub fn flow(&self, graph: &CodeGraph, analysis: &Analysis) -> Option<Flow> {
        let starts = self.starts.iter().copied().take(TRACED_STARTS).rev();
        starts.map(|start| Tracer::new(graph, analysis).trace(start, TRACED_STEPS)).max_by_key(|flow| flow.steps.len())
    }

    /// The functions on the main path after the handler.
    pub fn chain(&self, graph: &CodeGraph, analysis: &Analysis) -> Vec<SymbolId> {
        let Some(flow) = self.flow(graph, analysis) else { return Vec::new() };
        let sure =
            flow.spine().into_iter().map(|at| &flow.steps[at]).take_while(|step| !step.is_guess && !step.is_open());
        let mut chain = Vec::new();
        if self.handler != Handler::Symbol(flow.start) {
            chain.push(flow.start);
        }
        for step in sure {
            if let StepTarget::Symbol(callee) = step.target {
                chain.push(callee);
            }
        }
        chain
    }
}
