//! From every file's facts to the whole graph: resolve, then link.

use super::facts::Facts;
use super::formats::Document;
use super::resolve::{self, Reuse, Unit};
use super::{CodeGraph, Inventory, link};
use crate::graph::Name;
use std::sync::Arc;

/// What a graph is made from. Both lists are sorted by path.
pub struct Sources {
    pub inventory: Arc<Inventory>,
    pub units: Vec<Unit>,
    pub documents: Vec<(Name, Facts)>,
}

pub fn build(Sources { inventory, units, documents }: Sources, reuse: Option<Reuse>) -> CodeGraph {
    let document = |(path, facts): (Name, Facts)| Document { path, facts: facts.into_lazy() };
    let link = |mut graph: CodeGraph, types: &resolve::Types| {
        graph.documents = documents.into_iter().map(document).collect();
        // Its clone holds none of the shelved facts that the finders read.
        link::run(graph, types).clone()
    };
    resolve::resolve(inventory, &units, reuse, link)
}
