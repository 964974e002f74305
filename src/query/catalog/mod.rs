//! The graph without its facts: names, places, pages and edges. It is all that `find`, `trace` and `impact` read.

mod compile;
mod file;
mod rows;
mod words;

pub use rows::{EdgeRow, FileRow, LooseCall, RouteRow, SymbolRow};
pub use words::Hit;

use super::Codebase;
use crate::base::error::{Error, Result};
use crate::base::project::Project;
use crate::driver::{self, Current, Snapshot};
use crate::graph::{FileId, FileRole, SymbolId};
use crate::index::facts::{DefFlags, SymbolKind, Visibility};
use crate::write::describe::{Describer, Dictionary};
use rows::{Span, Tables};
use rusqlite::Connection;
use std::ops::{Index, Range};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// Names, places and edges, packed so as to open at once.
pub struct Catalog {
    project: Project,
    vault: PathBuf,
    dictionary: Arc<Dictionary>,
    tables: Tables,
    /// The index of words, made when first asked.
    words: Mutex<Option<Connection>>,
}

/// A name's letters and digits in lower case, which `to_cents` and `toCents` share.
pub fn fold(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Catalog {
    /// The project as it is now: a missing or stale index is brought up to date first.
    pub fn open(project: Project) -> Result<Self> {
        if let (Some(current), Some(stored)) = rayon::join(|| Current::of(&project), || file::load(&project))
            && current.digest == stored.digest
        {
            let (vault, words) = (driver::main_vault(&project), Mutex::new(Some(stored.words)));
            return Ok(Self { project, vault, dictionary: current.dictionary, tables: stored.tables, words });
        }
        let codebase = Codebase::open(project)?;
        let (digest, catalog) = (codebase.snapshot().digest, codebase.into_catalog());
        Ok(Self { words: Mutex::new(file::save(&catalog, digest)), ..catalog })
    }

    pub(super) fn new(snapshot: &Snapshot, describer: &Describer) -> Self {
        Self {
            project: snapshot.project.clone(),
            vault: driver::main_vault(&snapshot.project),
            dictionary: snapshot.dictionary.clone(),
            tables: compile::tables(snapshot, describer),
            words: Mutex::default(),
        }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The main vault, which need not exist.
    pub fn vault(&self) -> &Path {
        &self.vault
    }

    pub fn text(&self, span: Span) -> &str {
        &self.tables.text[span.start as usize..][..span.len as usize]
    }

    pub fn symbol_ids(&self) -> impl DoubleEndedIterator<Item = SymbolId> + ExactSizeIterator + Clone + use<> {
        (0..self.tables.symbols.len() as u32).map(SymbolId)
    }

    pub fn file_ids(&self) -> impl Iterator<Item = FileId> + Clone + use<> {
        (0..self.tables.files.len() as u32).map(FileId)
    }

    pub fn file_at(&self, path: &str) -> Option<FileId> {
        self.tables.files.binary_search_by(|file| self.text(file.path).cmp(path)).ok().map(|at| FileId(at as u32))
    }

    pub fn file_of(&self, symbol: SymbolId) -> &FileRow {
        &self[self[symbol].file]
    }

    pub fn path(&self, file: FileId) -> &str {
        self.text(self[file].path)
    }

    pub fn name(&self, symbol: SymbolId) -> &str {
        self.text(self.name_span(symbol))
    }

    /// Equal for equal names, those of loose calls included.
    pub fn name_span(&self, symbol: SymbolId) -> Span {
        self.tables.names[self[symbol].name as usize].text
    }

    pub fn qualified_name(&self, symbol: SymbolId) -> &str {
        self.text(self[symbol].qualified_name)
    }

    /// The first line of the doc comment.
    pub fn doc(&self, symbol: SymbolId) -> &str {
        self.text(self[symbol].doc)
    }

    /// The same as the graph's.
    pub fn stable_id(&self, symbol: SymbolId) -> String {
        let (row, path) = (&self[symbol], self.path(self[symbol].file));
        match row.kind {
            SymbolKind::File => path.into(),
            _ => format!("{path}::{}{}", self.text(row.qualified_name), self.text(row.id_suffix)),
        }
    }

    /// The page that shows a symbol once the vault is built, and its heading there.
    pub fn place(&self, symbol: SymbolId) -> (&str, Option<&str>) {
        let heading = Some(self.text(self[symbol].heading)).filter(|heading| !heading.is_empty());
        (self.text(self.tables.pages[self[symbol].page as usize]), heading)
    }

    pub fn is_test(&self, symbol: SymbolId) -> bool {
        self[symbol].flags.contains(DefFlags::TEST) || self.file_of(symbol).role == FileRole::Test
    }

    pub fn is_own(&self, symbol: SymbolId) -> bool {
        !self.is_test(symbol) && self.file_of(symbol).role == FileRole::Source
    }

    /// Whether code outside the project could name it.
    pub fn is_public(&self, symbol: SymbolId) -> bool {
        let is_open =
            |it: SymbolId| self[it].visibility <= Visibility::Protected && !self[it].flags.contains(DefFlags::LOCAL);
        self[symbol].kind != SymbolKind::File && self.lineage(symbol).all(is_open)
    }

    pub fn feature(&self, file: FileId) -> Option<&str> {
        Some(&self.tables.features[self[file].feature? as usize])
    }

    /// The positions of a file's symbols, its own first.
    fn range_of(&self, file: FileId) -> Range<u32> {
        let next = self.tables.files.get(file.index() + 1);
        self[file].symbol.0..next.map_or(self.tables.symbols.len() as u32, |next| next.symbol.0)
    }

    /// The symbols defined in a file, in source order, without the file's own.
    pub fn symbols_in(&self, file: FileId) -> impl Iterator<Item = SymbolId> + Clone + use<> {
        self.range_of(file).skip(1).map(SymbolId)
    }

    /// The symbol, then what contains it, up to its file.
    pub fn lineage(&self, symbol: SymbolId) -> impl Iterator<Item = SymbolId> + '_ {
        std::iter::successors(Some(symbol), |&it| self[it].parent)
    }

    /// The innermost symbol whose text holds a line; at least the file.
    pub fn symbol_at(&self, file: FileId, line: u32) -> SymbolId {
        let around = self.symbols_in(file).filter(|&it| (self[it].line..=self[it].end_line).contains(&line));
        around.min_by_key(|&it| self[it].end_line - self[it].line).unwrap_or(self[file].symbol)
    }

    /// Who an edge really comes from: the variable or field in whose value it is written, if there is one.
    pub fn holder(&self, edge: &EdgeRow) -> SymbolId {
        if self[edge.from].kind.is_callable() {
            return edge.from;
        }
        let Range { start, end } = self.range_of(edge.file);
        let before = self.tables.symbols[start as usize..end as usize].partition_point(|it| it.line <= edge.line);
        let is_holder = |&it: &SymbolId| {
            let row = &self[it];
            row.kind.is_value() && row.parent == Some(edge.from) && (row.line..=row.end_line).contains(&edge.line)
        };
        let last = SymbolId(start + before.saturating_sub(1) as u32);
        self.lineage(last).find(is_holder).filter(|&it| it != edge.to).unwrap_or(edge.from)
    }

    /// These symbols and all that is declared in them at any depth, in the graph's order.
    pub fn with_members(&self, symbols: &[SymbolId]) -> Vec<SymbolId> {
        let (mut is_chosen, mut holds_one) =
            (vec![false; self.tables.symbols.len()], vec![false; self.tables.files.len()]);
        for &symbol in symbols {
            (is_chosen[symbol.index()], holds_one[self[symbol].file.index()]) = (true, true);
        }
        let is_inside = |&symbol: &SymbolId| {
            let SymbolRow { file, parent, .. } = self[symbol];
            let is_around = |it: SymbolId| is_chosen[it.index()] && self[it].file == file;
            // A method may be declared in another file than its type.
            parent.is_some_and(|it| is_chosen[it.index()] && self[it].kind != SymbolKind::File)
                || holds_one[file.index()] && (is_around(self[file].symbol) || self.lineage(symbol).any(is_around))
        };
        self.symbol_ids().filter(is_inside).collect()
    }

    pub fn edges_from(&self, symbol: SymbolId) -> &[EdgeRow] {
        &self.tables.edges[self.edge_range(symbol, |row| row.first_outgoing)]
    }

    pub fn edges_to(&self, symbol: SymbolId) -> impl Iterator<Item = &EdgeRow> {
        let positions = &self.tables.incoming[self.edge_range(symbol, |row| row.first_incoming)];
        positions.iter().map(|&at| &self.tables.edges[at as usize])
    }

    fn edge_range(&self, symbol: SymbolId, first: impl Fn(&SymbolRow) -> u32) -> Range<usize> {
        let next = self.tables.symbols.get(symbol.index() + 1);
        first(&self[symbol]) as usize..next.map_or(self.tables.edges.len(), |next| first(next) as usize)
    }

    pub fn loose_calls(&self) -> &[LooseCall] {
        &self.tables.loose_calls
    }

    pub fn loose_calls_from(&self, symbol: SymbolId) -> impl Iterator<Item = &LooseCall> {
        let first = self.tables.loose_calls.partition_point(|call| call.from < symbol);
        self.tables.loose_calls[first..].iter().take_while(move |call| call.from == symbol)
    }

    pub fn routes(&self) -> &[RouteRow] {
        &self.tables.routes
    }

    /// How many source files could not be indexed.
    pub fn skipped_files(&self) -> usize {
        self.tables.skipped
    }

    /// Each distinct name, as written and folded. [`SymbolRow::name`] is a position among them.
    pub fn names(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.tables.names.iter().map(|name| (self.text(name.text), self.text(name.key)))
    }

    /// Each distinct word of those names, in lower case.
    pub fn vocabulary(&self) -> impl Iterator<Item = &str> {
        self.tables.words.iter().map(|&word| self.text(word))
    }

    /// The English for a Chinese word: first what the project's comments say, then the dictionary.
    pub fn english_for(&self, chinese: &str) -> Vec<String> {
        let learned = self.tables.learned.iter().filter(|(term, _)| term == chinese).map(|(_, name)| name.clone());
        learned.chain(self.dictionary.english_for(chinese).iter().map(ToString::to_string)).collect()
    }

    /// The names and Chinese doc comments that hold any of the `phrases`, or a word that starts with `prefix`.
    pub fn search_words(&self, phrases: &[String], prefix: Option<&str>) -> Result<Vec<Hit>> {
        let mut index = self.words.lock().unwrap_or_else(PoisonError::into_inner);
        let mut search = || {
            let connection = match index.take() {
                Some(connection) => connection,
                None => Connection::open_in_memory().and_then(|it| words::write(self, &it).map(|()| it))?,
            };
            words::search(&connection, phrases, prefix).inspect(|_| *index = Some(connection))
        };
        // A stored index that fails is replaced by one in memory.
        search().or_else(|_| search()).map_err(|cause| Error::new(format!("cannot search the names: {cause}")))
    }
}

impl Index<SymbolId> for Catalog {
    type Output = SymbolRow;
    fn index(&self, symbol: SymbolId) -> &SymbolRow {
        &self.tables.symbols[symbol.index()]
    }
}

impl Index<FileId> for Catalog {
    type Output = FileRow;
    fn index(&self, file: FileId) -> &FileRow {
        &self.tables.files[file.index()]
    }
}
