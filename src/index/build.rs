//! From every file's facts to the whole graph: resolve, then link.

use super::facts::FileFacts;
use super::formats::Document;
use super::resolve::{self, Reuse, Unit};
use super::{CodeGraph, Inventory, LazyFacts, link};
use crate::graph::Name;
use std::sync::Arc;

/// What a graph is made from. Both lists are sorted by path.
pub struct Sources {
    pub inventory: Arc<Inventory>,
    pub units: Vec<Unit>,
    pub documents: Vec<(Name, Arc<FileFacts>)>,
}

pub fn build(Sources { inventory, units, documents }: Sources, reuse: Option<Reuse>) -> CodeGraph {
    let document = |(path, facts)| Document { path, facts: LazyFacts::new(Box::new(|| facts)) };
    let link = |mut graph: CodeGraph, types: &resolve::Types| {
        graph.documents = documents.into_iter().map(document).collect();
        link::run(graph, types)
    };
    resolve::resolve(inventory, &units, reuse, link)
}
