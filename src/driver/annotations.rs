//! What a build works out about the graph's symbols and files. It is stored beside the graph, so that a question
//! which needs no more than this runs no analysis and loads no facts.

use super::Snapshot;
use crate::base::text::shorten;
use crate::graph::{Name, SymbolId, numbered};
use crate::index::CodeGraph;
use crate::write::describe::LearnedTerm;
use serde::{Deserialize, Serialize};

const DOC_WIDTH: usize = 100;

#[derive(Debug, Serialize, Deserialize)]
pub struct Annotations {
    /// In the graph's order.
    pub symbols: Vec<SymbolAnnotation>,
    /// The path of each page in the vault.
    pub pages: Vec<String>,
    pub features: Vec<String>,
    /// For each file, a position in `features`.
    pub file_features: Vec<Option<u32>>,
    /// The project's own Chinese terms.
    pub learned: Vec<LearnedTerm>,
    /// How many source files could not be indexed.
    pub skipped: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SymbolAnnotation {
    /// The first line of its doc comment.
    pub doc: Box<str>,
    /// The page that shows it, as a position in [`Annotations::pages`].
    pub page: u32,
    /// Empty if the page is its own.
    #[serde(with = "numbered")]
    pub heading: Name,
    pub importance: u32,
}

impl Annotations {
    pub(super) fn of(snapshot: &Snapshot) -> Self {
        let Snapshot { graph, analysis, .. } = snapshot;
        let plan = snapshot.plan();
        let annotate = |graph: &CodeGraph, symbol: SymbolId| {
            let place = plan.place(symbol);
            let doc = graph.doc(symbol).lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
            SymbolAnnotation {
                doc: shorten(doc, DOC_WIDTH).into(),
                page: place.page as u32,
                heading: place.heading.as_deref().map(Name::from).unwrap_or_default(),
                importance: analysis.importance(symbol),
            }
        };
        let mut symbols = Vec::with_capacity(graph.symbols.len());
        for file in graph.file_ids() {
            let view = graph.view();
            symbols.extend(graph.whole_file(file).map(|symbol| annotate(&view, symbol)));
        }
        Self {
            symbols,
            pages: plan.pages.iter().map(|page| page.path.clone()).collect(),
            features: analysis.features().iter().map(|feature| feature.name.clone()).collect(),
            file_features: graph.file_ids().map(|file| analysis.feature_of(file).map(|feature| feature.id.0)).collect(),
            learned: snapshot.describer(snapshot.locale).learned_terms().to_vec(),
            skipped: snapshot.skipped.len(),
        }
    }
}
