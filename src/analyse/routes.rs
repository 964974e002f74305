//! The project's HTTP routes by the symbols that serve them, and what a request to each sets in motion.

pub use crate::index::link::routes::{Handler, Route};

use super::{Analysis, Flow, StepTarget, Tracer};
use crate::graph::SymbolId;
use crate::index::CodeGraph;
use crate::index::link::routes;
use rustc_hash::FxHashMap;

/// How many of a route's first functions are traced to choose its flow.
const TRACED_STARTS: usize = 4;
/// How many steps are traced to say where a route leads.
const TRACED_STEPS: usize = 10;

#[derive(Debug, Default)]
pub struct Routes {
    /// By path, then by method.
    pub list: Vec<Route>,
    by_symbol: FxHashMap<SymbolId, Vec<usize>>,
    /// With whether any of its routes is mounted.
    handlers: FxHashMap<SymbolId, bool>,
}

impl Routes {
    pub(super) fn new(graph: &CodeGraph) -> Self {
        let mut routes = Self { list: routes::find(graph), ..Self::default() };
        for (position, route) in routes.list.iter().enumerate() {
            let mut symbols = route.starts(graph);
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
        self.handlers.contains_key(&symbol)
    }

    /// Whether it handles only routes that the project offers and does not serve itself.
    pub fn is_dormant(&self, symbol: SymbolId) -> bool {
        self.handlers.get(&symbol) == Some(&false)
    }

    /// The routes that these symbols handle, or whose inline handlers call them; each once, in order.
    pub fn served_by(&self, symbols: impl IntoIterator<Item = SymbolId>) -> Vec<&Route> {
        let found = symbols.into_iter().filter_map(|symbol| self.by_symbol.get(&symbol));
        let mut positions: Vec<usize> = found.flatten().copied().collect();
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().map(|at| &self.list[at]).collect()
    }
}

impl Route {
    /// What the handler sets in motion; for a class or an inline function, the longest of its flows.
    pub fn flow(&self, graph: &CodeGraph, analysis: &Analysis) -> Option<Flow> {
        let starts = self.starts(graph).into_iter().take(TRACED_STARTS).rev();
        starts.map(|start| Tracer::new(graph, analysis).trace(start, TRACED_STEPS)).max_by_key(|flow| flow.steps.len())
    }

    /// The functions on the main path after the handler.
    pub fn chain(&self, graph: &CodeGraph, analysis: &Analysis) -> Vec<SymbolId> {
        let Some(flow) = self.flow(graph, analysis) else { return Vec::new() };
        let sure = flow.spine().into_iter().map(|at| &flow.steps[at]).take_while(|step| !step.is_guess);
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
