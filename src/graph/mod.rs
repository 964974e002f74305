//! The one graph that every later stage reads: files, symbols, edges and the system's parts, and the one way to follow a change.
//!
//! It holds no facts, and knows nothing of how it was derived, stored or shown. Ids are positions that hold for
//! one graph; only [`Graph::stable_id`] may outlive it or be shown.

mod cells;
mod dependents;
pub mod digest;
mod edge;
mod file;
mod groups;
mod ids;
pub mod numbered;
mod position;
pub mod reads;
mod symbol;
pub mod system;
mod tested;
mod uses;
mod walk;

pub use cells::{BySymbol, Cells};
pub use dependents::TestWay;
pub use edge::{Confidence, Edge, EdgeKind};
pub use file::{CallCounts, File, FileRole, LooseCall, Supporting};
pub use ids::{DefId, FileId, Name, SymbolId, address};
pub(crate) use ids::{id_type, index_type, indexed_by};
pub use position::Position;
pub(crate) use position::position_type;
pub use symbol::{DefFlags, Symbol, SymbolKind, Visibility};
pub use tested::MOST_TESTS;
pub use walk::{Reached, Touched, Via, Within};

use crate::base::paths;
use groups::Groups;
use reads::Whole;
use serde::{Deserialize, Deserializer, Serialize};
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use system::System;

indexed_by!(FileId, Graph, files: File, reads::note_file);
indexed_by!(SymbolId, Graph, symbols: Symbol, reads::note_symbol);

/// The project's files and symbols, and the edges between them. Only the public fields are stored.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Graph {
    /// Sorted by path.
    pub files: Whole<Vec<File>>,
    /// By file: the file's own symbol, then its definitions in source order.
    pub symbols: Whole<Vec<Symbol>>,
    /// Grouped by `from`: those that resolving found, then those that linking did, each in source order.
    /// Containment is in [`Symbol::parent`].
    pub edges: Whole<Vec<Edge>>,
    /// Sorted by `from`.
    pub loose_calls: Whole<Vec<LooseCall>>,
    pub system: System,
    #[serde(skip)]
    outgoing: Vec<u32>,
    #[serde(skip)]
    incoming: Groups,
    #[serde(skip)]
    children: Groups,
    /// These are made when first needed, on one thread.
    #[serde(skip)]
    uses: OnceLock<uses::Uses>,
    #[serde(skip)]
    tested: OnceLock<tested::Tested>,
    #[serde(skip)]
    part_ties: OnceLock<Whole<Vec<system::PartTie>>>,
    #[serde(skip)]
    layout: OnceLock<Arc<reads::Layout>>,
}

/// Symbols include each file's own; edges leave out containment.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Totals {
    pub files: u32,
    pub symbols: u32,
    pub edges: u32,
}

/// What a graph is made from. Edges and loose calls may come in any order of symbols.
#[derive(Deserialize)]
pub struct Parts {
    pub files: Vec<File>,
    pub symbols: Vec<Symbol>,
    pub edges: Vec<Edge>,
    pub loose_calls: Vec<LooseCall>,
    pub system: System,
}

impl<'de> Deserialize<'de> for Graph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Parts::deserialize(deserializer).map(Self::new)
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.files == other.files
            && self.symbols == other.symbols
            && self.edges == other.edges
            && self.loose_calls == other.loose_calls
            && self.system == other.system
    }
}

impl Graph {
    pub fn new(Parts { files, symbols, mut edges, mut loose_calls, system }: Parts) -> Self {
        // They come in a few long runs, which this merges.
        edges.sort_by_key(|edge| edge.from);
        loose_calls.sort_by_key(|call| call.from);
        Self {
            outgoing: groups::starts(symbols.len(), edges.iter().map(|edge| edge.from)),
            incoming: Groups::new(symbols.len(), edges.iter().map(|edge| Some(edge.to))),
            children: Groups::new(symbols.len(), symbols.iter().map(|symbol| symbol.parent)),
            uses: OnceLock::new(),
            tested: OnceLock::new(),
            part_ties: OnceLock::new(),
            layout: OnceLock::new(),
            files: files.into(),
            symbols: symbols.into(),
            edges: edges.into(),
            loose_calls: loose_calls.into(),
            system,
        }
    }

    /// Adds edges that calls alone do not show. One that runs its target is kept once a line, others once a pair.
    pub fn add_edges(&mut self, mut added: Vec<Edge>) {
        added.retain(|edge| edge.from != edge.to);
        if added.is_empty() {
            return;
        }
        let site = |edge: &Edge| (edge.from, edge.to, edge.kind, edge.kind.runs_target().then_some(edge.line));
        added.sort_unstable_by_key(|edge| (site(edge), edge.confidence, edge.file, edge.line));
        added.dedup_by_key(|edge| site(edge));
        added.retain(|edge| self.edges_from(edge.from).iter().all(|known| site(known) != site(edge)));
        added.sort_by_key(|edge| (edge.from, edge.line));
        self.edit_parts(|parts| {
            parts.edges.reserve_exact(added.len());
            parts.edges.extend(added);
        });
    }

    pub fn edit_parts(&mut self, edit: impl FnOnce(&mut Parts)) {
        let Self { files, symbols, edges, loose_calls, system, .. } = std::mem::take(self);
        let mut parts = Parts {
            files: files.into_inner(),
            symbols: symbols.into_inner(),
            edges: edges.into_inner(),
            loose_calls: loose_calls.into_inner(),
            system,
        };
        edit(&mut parts);
        *self = Self::new(parts);
    }

    pub fn totals(&self) -> Totals {
        Totals { files: self.files.len() as u32, symbols: self.symbols.len() as u32, edges: self.edges.len() as u32 }
    }

    pub fn file_ids(&self) -> impl ExactSizeIterator<Item = FileId> + Clone + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    pub fn symbol_ids(&self) -> impl ExactSizeIterator<Item = SymbolId> + Clone + use<> {
        (0..self.symbols.len() as u32).map(SymbolId)
    }

    pub fn file_at(&self, path: &str) -> Option<FileId> {
        self.files.unnoted().binary_search_by(|file| file.path.as_str().cmp(path)).ok().map(|at| FileId(at as u32))
    }

    /// The files in a folder, at any depth. The root is `""`.
    pub fn files_within(&self, folder: &str) -> impl ExactSizeIterator<Item = FileId> + Clone + use<> {
        let Range { start, end } = paths::run_within(self.files.unnoted(), folder, |file| &file.path);
        (start as u32..end as u32).map(FileId)
    }

    /// Those of them that are [core](File::is_core). All work depends on which those are too.
    pub fn core_files_within(&self, folder: &str) -> impl Iterator<Item = FileId> {
        self.files_within(folder).filter(|file| self.files.unnoted()[file.index()].is_core())
    }

    fn layout(&self) -> &Arc<reads::Layout> {
        self.layout.get_or_init(|| Arc::new(reads::Layout::of(self)))
    }

    pub fn file_of(&self, symbol: SymbolId) -> &File {
        &self[self[symbol].file]
    }

    /// This counts as no read, since all work depends on the list of files.
    pub fn path(&self, file: FileId) -> &'static str {
        self.files.unnoted()[file.index()].path.as_str()
    }

    pub fn name(&self, symbol: SymbolId) -> &'static str {
        self[symbol].name.as_str()
    }

    pub fn qualified_name(&self, symbol: SymbolId) -> &'static str {
        self[symbol].qualified_name.as_str()
    }

    /// Unique, and unchanged when lines move: `shop/cart.py::Cart.total`, or a file's path.
    pub fn stable_id(&self, symbol: SymbolId) -> String {
        let Symbol { kind, qualified_name, id_suffix, file, .. } = self[symbol];
        let path = self.path(file);
        if kind == SymbolKind::File { path.into() } else { format!("{path}::{qualified_name}{id_suffix}") }
    }

    /// The positions of a file's symbols, its own first.
    fn positions_in(&self, file: FileId) -> Range<u32> {
        let next = self.files.unnoted().get(file.index() + 1);
        let end = next.map_or(self.symbols.unnoted().len() as u32, |next| next.symbol.0);
        self[file].symbol.0..end
    }

    /// The symbols defined in a file, at any depth, without the file's own.
    pub fn symbols_in(&self, file: FileId) -> impl Iterator<Item = SymbolId> + Clone + use<> {
        let Range { start, end } = self.positions_in(file);
        (start + 1..end).map(SymbolId)
    }

    /// The file's own symbol, then [`Graph::symbols_in`].
    pub fn whole_file(&self, file: FileId) -> impl Iterator<Item = SymbolId> + Clone + use<> {
        self.positions_in(file).map(SymbolId)
    }

    /// The innermost symbol whose text holds a line; at least the file.
    pub fn symbol_at_line(&self, file: FileId, line: u32) -> SymbolId {
        let around = self.symbols_in(file).filter(|&symbol| self[symbol].holds_line(line));
        around.min_by_key(|&symbol| self[symbol].end_line - self[symbol].line).unwrap_or(self[file].symbol)
    }

    /// The symbols whose parent this is, those declared in other files included.
    pub fn children(&self, symbol: SymbolId) -> impl ExactSizeIterator<Item = SymbolId> + Clone + '_ {
        reads::note_symbol(symbol);
        self.children.of(symbol).iter().map(|&position| SymbolId(position))
    }

    /// The symbol, then what contains it, up to its file.
    pub fn lineage(&self, symbol: SymbolId) -> impl Iterator<Item = SymbolId> + '_ {
        std::iter::successors(Some(symbol), |&inner| self[inner].parent)
    }

    /// The type that a member belongs to.
    pub fn owner(&self, symbol: SymbolId) -> Option<SymbolId> {
        self[symbol].parent.filter(|&parent| self[parent].kind.is_type())
    }

    /// These symbols and all that is declared in them at any depth, in the graph's order.
    /// A type has its methods wherever they are declared, and a file has just what is written in it.
    pub fn with_members(&self, symbols: &[SymbolId]) -> Vec<SymbolId> {
        let mut all = Vec::new();
        let mut pending = symbols.to_vec();
        while let Some(symbol) = pending.pop() {
            if self[symbol].kind == SymbolKind::File {
                all.extend(self.whole_file(self[symbol].file));
            } else {
                all.push(symbol);
                pending.extend(self.children(symbol));
            }
        }
        all.sort_unstable();
        all.dedup();
        all
    }

    pub fn edges_from(&self, symbol: SymbolId) -> &[Edge] {
        reads::note_symbol(symbol);
        &self.edges.unnoted()[groups::span(&self.outgoing, symbol)]
    }

    pub fn edges_to(&self, symbol: SymbolId) -> impl ExactSizeIterator<Item = &Edge> + Clone {
        reads::note_symbol(symbol);
        self.incoming.of(symbol).iter().map(|&position| self.edge(position))
    }

    /// Those of some kinds. The files that the others come from do not count as read.
    fn edges_to_of(&self, symbol: SymbolId, is_wanted: fn(EdgeKind) -> bool) -> impl Iterator<Item = &Edge> + Clone {
        reads::note_symbol(symbol);
        let positions = self.incoming.of(symbol).iter().copied();
        positions.filter(move |&at| is_wanted(self.edges.unnoted()[at as usize].kind)).map(|at| self.edge(at))
    }

    fn edge(&self, position: u32) -> &Edge {
        let edge = &self.edges.unnoted()[position as usize];
        reads::note_symbol(edge.from);
        edge
    }

    /// The sure edges by which what is written in a file depends on other files.
    pub fn edges_leaving(&self, file: FileId) -> impl Iterator<Item = &Edge> {
        // An edge written elsewhere belongs to an extension of the type, not to this file.
        let written_here = self.whole_file(file).flat_map(|symbol| self.edges_from(symbol));
        written_here.filter(move |edge| edge.file == file && self.joins_files(edge))
    }

    /// The sure edges by which other files depend on what is written in this one.
    pub fn edges_entering(&self, file: FileId) -> impl Iterator<Item = &Edge> {
        self.whole_file(file).flat_map(|symbol| self.edges_to(symbol)).filter(|edge| self.joins_files(edge))
    }

    fn joins_files(&self, edge: &Edge) -> bool {
        edge.is_sure() && edge.file != self[edge.to].file
    }

    /// The nearest methods that a method overrides or implements.
    pub fn overridden(&self, method: SymbolId) -> impl DoubleEndedIterator<Item = SymbolId> + Clone + '_ {
        self.edges_from(method).iter().filter(|edge| edge.kind.is_override()).map(|edge| edge.to)
    }

    /// The nearest methods that override or implement a method.
    pub fn overriders(&self, method: SymbolId) -> impl Iterator<Item = SymbolId> + Clone + '_ {
        self.edges_to_of(method, EdgeKind::is_override).map(|edge| edge.from)
    }

    /// The types whose code a type takes over directly.
    pub fn base_types(&self, of: SymbolId) -> impl Iterator<Item = SymbolId> + Clone + '_ {
        self.edges_from(of).iter().filter(|edge| edge.kind.inherits_code()).map(|edge| edge.to)
    }

    /// The types that a type extends or implements directly.
    pub fn supertypes(&self, of: SymbolId) -> impl Iterator<Item = SymbolId> + Clone + '_ {
        self.edges_from(of).iter().filter(|edge| edge.kind.is_subtyping()).map(|edge| edge.to)
    }

    /// The types that extend or implement a type directly.
    pub fn subtypes(&self, of: SymbolId) -> impl Iterator<Item = SymbolId> + Clone + '_ {
        self.edges_to_of(of, EdgeKind::is_subtyping).map(|edge| edge.from)
    }

    pub fn loose_calls_from(&self, symbol: SymbolId) -> impl Iterator<Item = &LooseCall> {
        reads::note_symbol(symbol);
        let calls = self.loose_calls.unnoted();
        let first = calls.partition_point(|call| call.from < symbol);
        calls[first..].iter().take_while(move |call| call.from == symbol)
    }

    pub fn is_test(&self, symbol: SymbolId) -> bool {
        self[symbol].flags.contains(DefFlags::TEST) || self.file_of(symbol).role == FileRole::Test
    }

    /// Whether this is the project's own code: not a test, generated or vendored.
    pub fn is_own(&self, symbol: SymbolId) -> bool {
        !self[symbol].flags.contains(DefFlags::TEST) && self.file_of(symbol).role == FileRole::Source
    }

    /// Whether it is the project's own and more than support, and so may rank as a hub, in a feature or in a flow.
    pub fn is_core(&self, symbol: SymbolId) -> bool {
        self.is_own(symbol) && self.file_of(symbol).supporting.is_none()
    }

    /// Whether a file is a template that defines no function.
    pub fn is_only_markup(&self, file: FileId) -> bool {
        self[file].is_template && !self.symbols_in(file).any(|symbol| self[symbol].kind.is_callable())
    }

    /// Whether code outside the project could name it.
    pub fn is_public(&self, symbol: SymbolId) -> bool {
        let is_open = |around: SymbolId| {
            self[around].visibility <= Visibility::Protected && !self[around].flags.contains(DefFlags::LOCAL)
        };
        self[symbol].kind != SymbolKind::File && self.lineage(symbol).all(is_open)
    }
}
