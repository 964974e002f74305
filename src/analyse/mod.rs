//! What the graph implies: hubs, reach, layers, features, flows, routes, state machines and cycles.
//! It knows no Markdown and no human language.

mod conventions;
mod entries;
mod features;
mod hubs;
mod rank;
mod ties;

pub use entries::{EntryKind, EntryPoint};
pub use features::{Feature, FeatureId, Origin};

use crate::config::Config;
use crate::graph::{FileId, Graph, SymbolId};

/// Computed once for a graph and shared by descriptions, pages and queries.
#[derive(Debug)]
pub struct Analysis {
    hubs: hubs::Hubs,
    ties: ties::Ties,
    features: features::Features,
    ranks: rank::Ranks,
    entry_points: Vec<EntryPoint>,
}

impl Analysis {
    pub fn new(graph: &Graph, config: &Config) -> Self {
        let (hubs, ties) = rayon::join(|| hubs::Hubs::new(graph, config.wiki.hub_threshold), || ties::Ties::new(graph));
        let (features, ranks) =
            rayon::join(|| features::Features::new(graph, &ties, &config.features), || rank::Ranks::new(graph, &ties));
        let entry_points = entries::find(graph, &ranks.scores);
        Self { hubs, ties, features, ranks, entry_points }
    }

    /// In order of name.
    pub fn features(&self) -> &[Feature] {
        &self.features.list
    }

    pub fn feature(&self, id: FeatureId) -> &Feature {
        &self.features[id]
    }

    /// `None` for a test, generated or vendored file.
    pub fn feature_of(&self, file: FileId) -> Option<&Feature> {
        self.features.of_file[file.index()].map(|id| self.feature(id))
    }

    /// Weightiest first. A library has many: take the first few.
    pub fn entry_points(&self) -> &[EntryPoint] {
        &self.entry_points
    }

    /// Higher for what a newcomer should meet sooner; zero outside the project's own code.
    /// Scores compare files with files, and symbols with symbols.
    pub fn importance(&self, symbol: SymbolId) -> u32 {
        self.ranks.scores[symbol.index()]
    }

    /// The project's own files, most important first.
    pub fn ranked_files(&self) -> &[FileId] {
        &self.ranks.files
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
