//! What the graph implies: hubs, reach, layers, features, flows, routes, state machines and cycles.
//! It knows no Markdown and no human language.

mod hubs;

use crate::config::Config;
use crate::graph::{Graph, SymbolId};

/// Computed once for a graph and shared by descriptions, pages and queries.
#[derive(Debug)]
pub struct Analysis {
    hubs: hubs::Hubs,
}

impl Analysis {
    pub fn new(graph: &Graph, config: &Config) -> Self {
        Self { hubs: hubs::Hubs::new(graph, config.wiki.hub_threshold) }
    }

    /// How many distinct callers in the project's own code surely call the symbol.
    pub fn fan_in(&self, symbol: SymbolId) -> usize {
        self.hubs.fan_in[symbol.index()] as usize
    }

    pub fn is_hub(&self, symbol: SymbolId) -> bool {
        self.hubs.is_hub[symbol.index()]
    }

    /// Most called first.
    pub fn hubs(&self) -> &[SymbolId] {
        &self.hubs.ranked
    }
}
