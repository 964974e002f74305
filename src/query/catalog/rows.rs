//! The catalog's records: numbers, and spans of one text, so that they load in a few milliseconds.

use crate::graph::{Confidence, EdgeKind, FileId, FileRole, SymbolId};
use crate::index::facts::{DefFlags, SymbolKind, Visibility};
use serde::{Deserialize, Serialize};

/// A piece of [`Tables::text`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub len: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Tables {
    pub text: String,
    /// Files and symbols are in the graph's order.
    pub files: Vec<FileRow>,
    pub symbols: Vec<SymbolRow>,
    /// Each distinct name of a symbol.
    pub names: Vec<NameRow>,
    /// Each distinct word of those names, in lower case.
    pub words: Vec<Span>,
    /// Sorted by `from`.
    pub edges: Vec<EdgeRow>,
    /// Positions in `edges`, sorted by `to`.
    pub incoming: Vec<u32>,
    /// Sorted by `from`.
    pub loose_calls: Vec<LooseCall>,
    pub pages: Vec<Span>,
    pub features: Vec<String>,
    pub routes: Vec<RouteRow>,
    /// The project's own Chinese terms, each with the name that it stands for.
    pub learned: Vec<(String, String)>,
    /// How many source files could not be indexed.
    pub skipped: usize,
}

#[derive(Serialize, Deserialize)]
pub struct FileRow {
    pub path: Span,
    pub language: Span,
    /// Equal for languages that can call each other.
    pub family: Span,
    pub symbol: SymbolId,
    pub role: FileRole,
    /// A position in [`Tables::features`].
    pub feature: Option<u32>,
    pub has_parse_errors: bool,
    /// Test code that tests import, and that is not run itself.
    pub is_fixture: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SymbolRow {
    /// A position in [`Tables::names`].
    pub name: u32,
    pub qualified_name: Span,
    pub id_suffix: Span,
    /// The first line of its doc comment.
    pub doc: Span,
    pub kind: SymbolKind,
    pub visibility: Visibility,
    pub flags: DefFlags,
    pub file: FileId,
    pub parent: Option<SymbolId>,
    pub line: u32,
    pub end_line: u32,
    /// A position in [`Tables::pages`].
    pub page: u32,
    pub heading: Span,
    pub importance: u32,
    pub is_decorated: bool,
    /// Where its edges start in [`Tables::edges`] and [`Tables::incoming`].
    pub first_outgoing: u32,
    pub first_incoming: u32,
}

#[derive(Serialize, Deserialize)]
pub struct NameRow {
    pub text: Span,
    /// As [`super::fold`] gives it.
    pub key: Span,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct EdgeRow {
    pub kind: EdgeKind,
    pub from: SymbolId,
    pub to: SymbolId,
    pub file: FileId,
    pub line: u32,
    pub confidence: Confidence,
}

/// The first call of some name in a symbol that leads to no symbol of the project.
#[derive(Serialize, Deserialize)]
pub struct LooseCall {
    pub from: SymbolId,
    /// The dotted path of an external callee, else the name as written. Equal names have equal spans.
    pub name: Span,
    pub line: u32,
    pub is_external: bool,
    /// It is called on something, and so may be any method of that name.
    pub has_receiver: bool,
}

#[derive(Serialize, Deserialize)]
pub struct RouteRow {
    pub method: String,
    pub route: String,
    pub file: FileId,
    pub line: u32,
    /// What a request runs first.
    pub starts: Vec<SymbolId>,
}
