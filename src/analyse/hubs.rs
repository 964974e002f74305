//! The functions that much of the project calls.

use crate::base::order::Order;
use crate::graph::{DefFlags, Graph, SymbolId, SymbolKind};
use std::cmp::Reverse;

#[derive(Debug)]
pub struct Hubs {
    pub fan_in: Vec<u32>,
    pub is_hub: Vec<bool>,
    pub ranked: Vec<SymbolId>,
}

impl Hubs {
    pub fn new(graph: &Graph, threshold: usize) -> Self {
        let fan_in: Vec<u32> = graph.symbol_ids().map(|symbol| distinct_callers(graph, symbol)).collect();
        let qualifies = |symbol: SymbolId| {
            // A constructor's callers are shown on the page of its class.
            matches!(graph[symbol].kind, SymbolKind::Function | SymbolKind::Method)
                && fan_in[symbol.index()] as usize >= threshold
                && !graph[symbol].flags.contains(DefFlags::LOCAL)
                && graph.is_core(symbol)
        };
        let is_hub: Vec<bool> = graph.symbol_ids().map(qualifies).collect();
        let mut ranked: Vec<SymbolId> = graph.symbol_ids().filter(|symbol| is_hub[symbol.index()]).collect();
        ranked.order_by(|symbol| Reverse(fan_in[symbol.index()]));
        Self { fan_in, is_hub, ranked }
    }
}

fn distinct_callers(graph: &Graph, symbol: SymbolId) -> u32 {
    let calls = graph.edges_to(symbol).filter(|edge| edge.is_sure_call() && edge.from != symbol);
    // Any small helper is called all over the markup.
    let calls = calls.filter(|edge| !(graph[edge.file].is_template && graph[edge.from].kind == SymbolKind::File));
    // Edges arrive grouped by caller.
    let mut last = None;
    calls.filter(|edge| last.replace(edge.from) != Some(edge.from) && graph.is_own(edge.from)).count() as u32
}
