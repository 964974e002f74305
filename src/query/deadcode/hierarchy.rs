//! What a symbol's bases and subtypes may do with it.

use crate::graph::{Name, SymbolId};
use crate::index::CodeGraph;
use rustc_hash::FxHashMap;

/// How many types are followed in one direction.
const MOST_TYPES: usize = 256;

pub struct Hierarchy<'g> {
    graph: &'g CodeGraph,
    /// How many supertypes the types of each name gain away from their definitions.
    gained: FxHashMap<Name, usize>,
}

impl<'g> Hierarchy<'g> {
    pub fn new(graph: &'g CodeGraph) -> Self {
        let mut gained: FxHashMap<Name, usize> = FxHashMap::default();
        for facts in graph.file_ids().map(|file| graph.facts(file)) {
            for extension in &facts.extensions {
                if let Some(name) = facts.last_name(extension.target) {
                    *gained.entry(name).or_default() += extension.supertypes.len as usize;
                }
            }
        }
        Self { graph, gained }
    }

    /// A type and its bases. For a member, every type whose code can share an object with it: a mixin's method
    /// also meets the other bases of the classes that mix it in.
    pub fn relatives(&self, id: SymbolId) -> Vec<SymbolId> {
        let graph = self.graph;
        let own = match graph.owner(id) {
            _ if graph[id].kind.is_type() => vec![id],
            Some(owner) => closure(vec![owner], |of| graph.subtypes(of)),
            None => Vec::new(),
        };
        closure(own, |of| graph.supertypes(of))
    }

    /// Whether one of the symbol's relatives inherits from something that the graph does not have.
    pub fn has_unseen_base(&self, id: SymbolId) -> bool {
        let graph = self.graph;
        self.relatives(id).into_iter().any(|relative| {
            let written = graph.def(relative).map_or(0, |def| def.supertypes.len as usize);
            let gained = self.gained.get(&graph[relative].name).copied().unwrap_or(0);
            written + gained > graph.supertypes(relative).count()
        })
    }
}

fn closure<I: Iterator<Item = SymbolId>>(mut types: Vec<SymbolId>, step: impl Fn(SymbolId) -> I) -> Vec<SymbolId> {
    let limit = types.len() + MOST_TYPES;
    let mut next = 0;
    while let Some(&current) = types.get(next) {
        for found in step(current) {
            if types.len() < limit && !types.contains(&found) {
                types.push(found);
            }
        }
        next += 1;
    }
    types
}
