//! What the graph adds to a ranking by words: the passages that the question names, and those that the best use.

use super::{Hit, Ranking};
use crate::base::order::Order;
use crate::graph::{FileId, SymbolId};
use rustc_hash::FxHashMap;

/// For being what the question names, as a share of the best passage's score, or of a file's own.
pub const NAMED: f32 = 0.3;
/// The share of its score that a leading passage hands to what it calls or extends, or to what implements it.
const SUPPORT: f32 = 0.3;
/// A note is all about its subject, so it hands on more.
const NOTE_SUPPORT: f32 = 1.0;
const LEADERS: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Place {
    document: usize,
    passage: usize,
}

impl Place {
    fn of(hit: &Hit) -> Self {
        Self { document: hit.document, passage: hit.passage }
    }
}

#[derive(Default)]
struct Support {
    score: f32,
    /// `None` for a note.
    from: Option<SymbolId>,
}

struct Naming {
    score: f32,
    symbol: SymbolId,
}

/// The position of each indexed file among the documents.
type Shelf = FxHashMap<FileId, usize>;

impl Ranking<'_> {
    pub(super) fn add_graph_evidence(&mut self) {
        let shelf: Shelf =
            self.documents.iter().zip(0..).filter_map(|(document, at)| Some((document.file?, at))).collect();
        self.hits.sort_by(|a, b| b.score.total_cmp(&a.score));
        let supported = self.supported(&shelf);
        let named = self.named(&shelf);

        // A name or a note leads to a passage that has none of the words; a call does not.
        let noted = supported.iter().filter(|(_, support)| support.from.is_none()).map(|(place, _)| place);
        for &Place { document, passage } in named.keys().chain(noted) {
            self.hits.push(Hit { document, passage, ..Hit::default() });
        }
        self.hits.order_by(Place::of);
        self.hits.dedup_by_key(|hit| Place::of(hit));
        for hit in &mut self.hits {
            if let Some(support) = supported.get(&Place::of(hit)) {
                hit.score += support.score;
                hit.used_by = support.from;
            }
            if let Some(naming) = named.get(&Place::of(hit)) {
                hit.score += naming.score;
                hit.named = Some(naming.symbol);
            }
        }
    }

    fn place_of(&self, shelf: &Shelf, symbol: SymbolId) -> Option<Place> {
        let symbol = &self.catalog[symbol];
        let document = *shelf.get(&symbol.file)?;
        let passages = &self.documents[document].content.outline.passages;
        let passage = passages.partition_point(|passage| passage.end_line < symbol.line);
        (passage < passages.len()).then_some(Place { document, passage })
    }

    /// What the leading hits use, or are notes on.
    fn supported(&self, shelf: &Shelf) -> FxHashMap<Place, Support> {
        let graph = self.catalog;
        let mut supported: FxHashMap<Place, Support> = FxHashMap::default();
        for leader in self.hits.iter().take(LEADERS) {
            let from = self.symbol(leader);
            let passage = self.passage(leader);
            let edges = from.into_iter().flat_map(|symbol| graph.edges_from(symbol)).filter(|edge| {
                edge.is_sure() && !edge.kind.is_import() && (passage.line..=passage.end_line).contains(&edge.line)
            });
            // What everything uses is no evidence.
            let used = edges.map(|edge| (edge.to, SUPPORT / (1.0 + graph.edges_to(edge.to).len() as f32).log2()));
            // The comment that matches is often on the interface, and the code to change behind it.
            let heirs = from.into_iter().flat_map(|symbol| graph.overriders(symbol));
            let share = SUPPORT / heirs.clone().count().max(1) as f32;
            let noted = self.subject_of_note(leader).map(|subject| (subject, NOTE_SUPPORT));
            for (symbol, share) in used.chain(heirs.map(|heir| (heir, share))).chain(noted) {
                let Some(place) = self.place_of(shelf, symbol).filter(|&place| place != Place::of(leader)) else {
                    continue;
                };
                let score = share * leader.score;
                let known = supported.entry(place).or_default();
                if score > known.score {
                    *known = Support { score, from };
                }
            }
        }
        supported
    }

    fn named(&self, shelf: &Shelf) -> FxHashMap<Place, Naming> {
        let best = self.hits.first().map_or(1.0, |hit| hit.score);
        let mut named: FxHashMap<Place, Naming> = FxHashMap::default();
        for definitions in &self.question.named {
            for &symbol in definitions {
                let Some(place) = self.place_of(shelf, symbol) else { continue };
                let naming = named.entry(place).or_insert(Naming { score: 0.0, symbol });
                naming.score += NAMED * best / (definitions.len() as f32).sqrt();
            }
        }
        named
    }

    fn subject_of_note(&self, hit: &Hit) -> Option<SymbolId> {
        let graph = self.catalog;
        let note = self.document(hit).note.as_ref()?;
        let file = graph.file_at(note.path.as_ref()?)?;
        let is_subject = |&symbol: &SymbolId| note.symbol.as_deref() == Some(graph.qualified_name(symbol));
        Some(graph.symbols_in(file).find(is_subject).unwrap_or(graph[file].symbol))
    }
}
