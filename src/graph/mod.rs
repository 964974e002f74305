//! The model that every later stage reads: files, symbols and edges.
//!
//! It knows nothing of how it was derived, stored or shown. Ids are positions that hold for one
//! build; only [`Graph::stable_id`] may be stored or shown.

mod behaviour;
mod inventory;
mod records;

pub use behaviour::{Call, Step, StepKind};
pub use inventory::{FileRole, Inventory};
pub use records::{Confidence, Edge, EdgeKind, File, Mention, Outcome, Symbol};

use crate::index::facts::{Def, DefFlags, FileFacts, Name, SymbolKind, index_type};
use std::ops::Range;
use std::sync::Arc;

index_type!(FileId, Graph, files: File);
index_type!(SymbolId, Graph, symbols: Symbol);

/// The project's files and symbols, and the edges between them.
#[derive(Debug, Default)]
pub struct Graph {
    pub inventory: Arc<Inventory>,
    /// Sorted by path.
    pub files: Vec<File>,
    /// By file: the file's own symbol, then its definitions in source order.
    pub symbols: Vec<Symbol>,
    /// Grouped by `from`, each group in source order. Containment is in [`Symbol::parent`].
    pub edges: Vec<Edge>,
    outgoing: Vec<u32>,
    incoming: Groups,
    children: Groups,
}

impl Graph {
    pub fn new(inventory: Arc<Inventory>, files: Vec<File>, symbols: Vec<Symbol>, edges: Vec<Edge>) -> Self {
        let by_source = Groups::new(symbols.len(), edges.iter().map(|edge| Some(edge.from)));
        let edges: Vec<Edge> = by_source.items.iter().map(|&i| edges[i as usize]).collect();
        let incoming = Groups::new(symbols.len(), edges.iter().map(|edge| Some(edge.to)));
        let children = Groups::new(symbols.len(), symbols.iter().map(|symbol| symbol.parent));
        Self { inventory, files, symbols, edges, outgoing: by_source.starts, incoming, children }
    }

    pub fn file_ids(&self) -> impl ExactSizeIterator<Item = FileId> + Clone + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    pub fn symbol_ids(&self) -> impl ExactSizeIterator<Item = SymbolId> + Clone + use<> {
        (0..self.symbols.len() as u32).map(SymbolId)
    }

    pub fn file_at(&self, path: &str) -> Option<FileId> {
        self.files.binary_search_by(|file| file.path.as_str().cmp(path)).ok().map(|i| FileId(i as u32))
    }

    pub fn file_of(&self, symbol: SymbolId) -> &File {
        &self[self[symbol].file]
    }

    pub fn facts(&self, file: FileId) -> &FileFacts {
        &self[file].facts
    }

    /// The symbols defined in a file, at any depth, without the file's own.
    pub fn symbols_in(&self, file: FileId) -> impl Iterator<Item = SymbolId> + Clone + use<> {
        let end = self.files.get(file.index() + 1).map_or(self.symbols.len() as u32, |next| next.symbol.0);
        (self[file].symbol.0 + 1..end).map(SymbolId)
    }

    /// The symbols whose parent this is, those declared in other files included.
    pub fn children(&self, symbol: SymbolId) -> impl ExactSizeIterator<Item = SymbolId> + Clone + '_ {
        self.children.of(symbol).iter().map(|&i| SymbolId(i))
    }

    pub fn edges_from(&self, symbol: SymbolId) -> &[Edge] {
        &self.edges[span(&self.outgoing, symbol)]
    }

    pub fn edges_to(&self, symbol: SymbolId) -> impl ExactSizeIterator<Item = &Edge> + Clone {
        self.incoming.of(symbol).iter().map(|&i| &self.edges[i as usize])
    }

    /// The type that a member belongs to.
    pub fn owner(&self, symbol: SymbolId) -> Option<SymbolId> {
        self[symbol].parent.filter(|&parent| self[parent].kind.is_type())
    }

    /// `None` for a file's own symbol.
    pub fn def(&self, symbol: SymbolId) -> Option<&Def> {
        Some(&self.facts(self[symbol].file)[self[symbol].def?])
    }

    pub fn signature(&self, symbol: SymbolId) -> &str {
        self.def(symbol).map_or("", |def| &def.signature)
    }

    /// The doc comment of a definition or of its prototype, or that of a file.
    pub fn doc(&self, symbol: SymbolId) -> &str {
        match (self.def(symbol), self[symbol].documented_at) {
            (_, Some((file, def))) => &self.facts(file)[def].doc,
            (Some(def), None) => &def.doc,
            (None, None) => &self.facts(self[symbol].file).doc,
        }
    }

    pub fn is_test(&self, symbol: SymbolId) -> bool {
        self[symbol].flags.contains(DefFlags::TEST) || self.file_of(symbol).role == FileRole::Test
    }

    /// Whether this is the project's own code: not a test, generated or vendored.
    pub fn is_own(&self, symbol: SymbolId) -> bool {
        !self[symbol].flags.contains(DefFlags::TEST) && self.file_of(symbol).role == FileRole::Source
    }

    /// Unique, and unchanged when lines move: `shop/cart.py::Cart.total`, or a file's path.
    pub fn stable_id(&self, symbol: SymbolId) -> String {
        let Symbol { kind, qualified_name, id_suffix, .. } = self[symbol];
        let path: Name = self.file_of(symbol).path;
        if kind == SymbolKind::File { path.to_string() } else { format!("{path}::{qualified_name}{id_suffix}") }
    }
}

/// Positions grouped by a symbol, each group in its original order.
#[derive(Debug, Default)]
struct Groups {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Groups {
    fn new(symbols: usize, keys: impl Iterator<Item = Option<SymbolId>> + Clone) -> Self {
        let mut starts = vec![0; symbols + 1];
        for key in keys.clone().flatten() {
            starts[key.index() + 1] += 1;
        }
        for i in 0..symbols {
            starts[i + 1] += starts[i];
        }
        let (mut next, mut items) = (starts.clone(), vec![0; starts[symbols] as usize]);
        for (key, position) in keys.zip(0..) {
            if let Some(key) = key {
                items[next[key.index()] as usize] = position;
                next[key.index()] += 1;
            }
        }
        Self { starts, items }
    }

    fn of(&self, symbol: SymbolId) -> &[u32] {
        &self.items[span(&self.starts, symbol)]
    }
}

fn span(starts: &[u32], symbol: SymbolId) -> Range<usize> {
    starts[symbol.index()] as usize..starts[symbol.index() + 1] as usize
}
