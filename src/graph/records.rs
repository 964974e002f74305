//! The records of the graph.

use super::{FileId, SymbolId};
use crate::graph::FileRole;
use crate::index::facts::{DefFlags, DefId, ExprId, FileFacts, Name, SiteId, SymbolKind, Visibility};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Debug)]
pub struct File {
    pub path: Name,
    /// In lower case and fit for a tag or a code fence: `python`, `cpp`, `csharp`.
    pub language: &'static str,
    /// Languages that can call each other share a family; it names their library facts.
    pub family: &'static str,
    pub role: FileRole,
    pub facts: Arc<FileFacts>,
    /// The file's own symbol.
    pub symbol: SymbolId,
    /// The symbol of each definition in `facts`. A prototype gives that of its definition.
    pub def_symbols: Vec<SymbolId>,
    /// How each call site ended, in order of site.
    pub outcomes: Vec<(SiteId, Outcome)>,
    /// The names and members in its sites that stand for a symbol, in order of expression.
    pub mentions: Vec<Mention>,
    /// The modules that it imports from outside the project, as written, with the first line.
    pub external_imports: Vec<(Name, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Symbol {
    /// A file's name, for a file.
    pub name: Name,
    /// A file's path, for a file.
    pub qualified_name: Name,
    pub kind: SymbolKind,
    pub visibility: Visibility,
    pub flags: DefFlags,
    pub file: FileId,
    pub def: Option<DefId>,
    /// What contains it, or the type it extends from another file. `None` only for a file.
    pub parent: Option<SymbolId>,
    pub line: u32,
    pub end_line: u32,
    /// Empty unless the qualified name repeats in the file.
    pub id_suffix: Name,
    /// The prototype or other part that carries its doc comment, when it has none itself.
    pub documented_at: Option<(FileId, DefId)>,
}

/// A call has an edge for each site. Other kinds have one for each pair, at its first line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub kind: EdgeKind,
    pub from: SymbolId,
    pub to: SymbolId,
    /// Where it is written: the file of `from`, unless that is a type extended elsewhere.
    pub file: FileId,
    pub line: u32,
    pub confidence: Confidence,
    /// For an import: not loaded with the file, so it closes no cycle at run time.
    pub deferred: bool,
}

impl Edge {
    /// A call that is more than a guess.
    pub fn is_sure_call(&self) -> bool {
        self.kind == EdgeKind::Calls && self.confidence != Confidence::Guess
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EdgeKind {
    Calls,
    /// From file to file.
    Imports,
    /// From a type to its base type, mixin or embedded type.
    Extends,
    /// From a type to an interface or trait.
    Implements,
    /// From a method to the nearest one that it replaces or implements.
    Overrides,
    /// A use that is no call: a function passed as a value, a type, constant or field named.
    References,
}

impl EdgeKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Calls => "calls",
            Self::Imports => "imports",
            Self::Extends => "extends",
            Self::Implements => "implements",
            Self::Overrides => "overrides",
            Self::References => "references",
        }
    }
}

/// Ordered from most to least certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    /// By scope or import.
    Exact,
    /// By the receiver's type.
    Inferred,
    /// By name only.
    Guess,
}

impl Confidence {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Inferred => "inferred",
            Self::Guess => "guess",
        }
    }
}

/// How a call site ended. A site with several true targets has a `Resolved` for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Resolved(SymbolId, Confidence),
    /// The receiver is unknown and several symbols have the name, or several definitions fit.
    Ambiguous,
    /// Outside the project. The path is dotted in every language and follows imports and types:
    /// `os.path.join`, `std.fs.File.open`, `net/http.Get`, `list.append`, `sqlite3.connect().execute`.
    External(Name),
    /// Through a parameter, variable or receiver of unknown type.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention {
    pub expr: ExprId,
    pub symbol: SymbolId,
}
