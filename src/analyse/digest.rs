//! What the analysis adds to the digests by which a page is known to be current: see `graph::reads`.

use super::{Analysis, flow};
use crate::graph::digest::Digest;
use crate::graph::reads::Whole;
use crate::graph::{FileId, SymbolKind};
use crate::index::CodeGraph;

impl Analysis {
    /// Does now what the first digest of a file would have to.
    pub fn prepare_digests(&self, graph: &CodeGraph) {
        _ = (self.effects(graph), self.dealings(graph), self.served(graph), self.unresolved(graph));
        graph.prepare_digests();
    }

    /// What can be read with no file noted.
    pub fn digest_shared(&self, graph: &CodeGraph, digest: &mut Digest) {
        // A new field must be `Whole`, or else be covered here or for each file.
        let Self {
            hubs: Whole { .. },
            ties: Whole { .. },
            features: Whole { .. },
            ranks: Whole { .. },
            entry_points: Whole { .. },
            entry_points_by_symbol: Whole { .. },
            actions: flow::Cache { .. },
            key_flows: Whole { .. },
            structure: Whole { .. },
            profile: Whole { .. },
            state_machines: Whole { .. },
            patterns: Whole { .. },
            cycles: Whole { .. },
            file_sets: Whole { .. },
            route_lists: Whole { .. },
            table_users: Whole { .. },
            feature_parts: Whole { .. },
            routes: _,
            effects: _,
            dealings: _,
            served: _,
            unresolved: _,
        } = self;
        self.effects(graph).digest_shared(digest);
        self.served(graph).digest_shared(digest);
    }

    /// All that can be read with only this file noted.
    pub fn digest_file(&self, graph: &CodeGraph, file: FileId, digest: &mut Digest) {
        let (effects, dealings, served) = (self.effects(graph), self.dealings(graph), self.served(graph));
        digest.add(self.feature_id_of(file));
        for symbol in graph.whole_file(file) {
            digest.add((self.importance(symbol), self.fan_in(symbol), self.is_hub(symbol), dealings.of(symbol)));
            digest.add((effects.direct(symbol), effects.indirect(symbol), effects.changes_nothing(symbol)));
            self.routes.digest_symbol(symbol, digest);
            served.digest_symbol(symbol, digest);
            if graph[symbol].kind == SymbolKind::Method {
                digest.add(self.unresolved_calls(graph, symbol));
            }
        }
    }
}
