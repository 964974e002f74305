//! The graph joined to the facts behind it, for the stages that look inside bodies.

use super::Inventory;
use super::facts::{Def, ExprId, Facts, FactsTable, FileFacts, SiteId};
use super::formats::Document;
use crate::graph::reads::{self, Whole};
use crate::graph::{Confidence, DefId, FileId, Graph, Name, Symbol, SymbolId, numbered};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::Arc;

/// It derefs to the [`Graph`]. Code that needs only names and edges takes that instead.
#[derive(Clone, Debug, Default)]
pub struct CodeGraph {
    graph: Arc<Graph>,
    pub inventory: Arc<Inventory>,
    /// Sorted by path.
    pub documents: Arc<[Document]>,
    /// This and the next have an entry for each file.
    resolved: Arc<Whole<Vec<Resolved>>>,
    facts: FactsTable,
}

/// What the names in one file's facts stand for in the graph.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Resolved {
    /// The symbol of each definition. A prototype gives that of its definition.
    pub def_symbols: Vec<SymbolId>,
    /// How each call site ended, in order of site.
    pub outcomes: Vec<(SiteId, Outcome)>,
    /// The names and members in its sites that stand for a symbol, in order of expression.
    pub mentions: Vec<Mention>,
}

/// How a call site ended. A site with several true targets has a `Resolved` for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    Resolved(SymbolId, Confidence),
    /// The receiver is unknown and several symbols have the name, or several definitions fit.
    Ambiguous,
    /// Outside the project. The path is dotted in every language and follows imports and types:
    /// `os.path.join`, `std.fs.File.open`, `net/http.Get`, `list.append`, `sqlite3.connect().execute`.
    External(#[serde(with = "numbered")] Name),
    /// Through a parameter, variable or receiver of unknown type.
    Unknown,
}

impl Outcome {
    /// The symbol that is called, unless that is unknown or a guess.
    pub fn sure_target(self) -> Option<SymbolId> {
        match self {
            Self::Resolved(symbol, confidence) if confidence.is_sure() => Some(symbol),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mention {
    pub expr: ExprId,
    pub symbol: SymbolId,
}

impl std::ops::Deref for CodeGraph {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl CodeGraph {
    pub fn new(graph: Arc<Graph>, inventory: Arc<Inventory>, resolved: Vec<Resolved>, facts: FactsTable) -> Self {
        Self { graph, inventory, documents: Arc::default(), resolved: Arc::new(resolved.into()), facts }
    }

    /// For the work on one file among many. Shelved facts that are read through it are let go with it.
    pub fn view(&self) -> Cow<'_, Self> {
        if self.facts.has_shelved() { Cow::Owned(self.clone()) } else { Cow::Borrowed(self) }
    }

    /// For `link`, before the graph is shared.
    pub(super) fn edit(&mut self) -> &mut Graph {
        Arc::make_mut(&mut self.graph)
    }

    pub(super) fn set_resolved(&mut self, file: FileId, resolved: Resolved) {
        Arc::make_mut(&mut self.resolved)[file.index()] = resolved;
    }

    pub fn without_facts(&self) -> &Arc<Graph> {
        &self.graph
    }

    pub fn facts(&self, file: FileId) -> &FileFacts {
        reads::note_file(file);
        &self.facts[file]
    }

    pub fn unloaded_facts(&self, file: FileId) -> &Facts {
        reads::note_file(file);
        self.facts.unloaded(file)
    }

    /// The traits of the language that a symbol is written in.
    pub fn traits(&self, symbol: SymbolId) -> &'static super::lang::Traits {
        super::lang::traits(self.file_of(symbol).language)
    }

    pub fn all_resolved(&self) -> &[Resolved] {
        &self.resolved
    }

    pub fn resolved(&self, file: FileId) -> &Resolved {
        reads::note_file(file);
        &self.resolved.unnoted()[file.index()]
    }

    /// `None` for a file's own symbol.
    pub fn def(&self, symbol: SymbolId) -> Option<&Def> {
        let def = self[symbol].def?;
        Some(&self.facts(self[symbol].file)[def])
    }

    /// The symbol that one of a file's definitions became.
    pub fn symbol_of(&self, file: FileId, def: DefId) -> SymbolId {
        self.resolved(file).def_symbols[def.index()]
    }

    pub fn signature(&self, symbol: SymbolId) -> &str {
        self.def(symbol).map_or("", |def| &def.signature)
    }

    /// The doc comment of a definition or of its prototype, or that of a file.
    pub fn doc(&self, symbol: SymbolId) -> &str {
        let Symbol { file, def, is_documented, documented_at, .. } = self[symbol];
        match documented_at.or(def.map(|def| (file, def))) {
            _ if !is_documented => "",
            Some((file, def)) => &self.facts(file)[def].doc,
            None => self.unloaded_facts(file).doc(),
        }
    }

    /// The path and the prose of the README in a folder.
    pub fn readme(&self, folder: &str) -> Option<(&'static str, &super::formats::prose::Prose)> {
        ["README.md", "readme.md", "Readme.md", "README.mdx", "README.rst", "README.txt"].iter().find_map(|name| {
            let path = crate::base::paths::join(folder, name)?;
            let index = self.documents.binary_search_by(|document| document.path.as_str().cmp(&path)).ok()?;
            Some((self.documents[index].path.as_str(), self.documents[index].prose()?))
        })
    }

    /// The symbol that a name or member in one of the file's sites stands for.
    pub fn symbol_at(&self, file: FileId, expr: ExprId) -> Option<SymbolId> {
        let mentions = &self.resolved(file).mentions;
        mentions.binary_search_by_key(&expr, |mention| mention.expr).ok().map(|at| mentions[at].symbol)
    }

    /// How each call site of a file ended, in order of site.
    pub fn outcomes(&self, file: FileId) -> &[(SiteId, Outcome)] {
        &self.resolved(file).outcomes
    }

    /// How a call site ended; more than one outcome only if it has several true targets.
    pub fn outcomes_at(&self, file: FileId, site: SiteId) -> impl Iterator<Item = Outcome> + '_ {
        let outcomes = self.outcomes(file);
        let first = outcomes.partition_point(|&(id, _)| id < site);
        outcomes[first..].iter().take_while(move |&&(id, _)| id == site).map(|&(_, outcome)| outcome)
    }
}
