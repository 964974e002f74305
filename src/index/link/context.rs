//! What every finder of parts works from.

use super::lookup::{Lookup, Tables};
use super::values::At;
use crate::graph::system::{PartKind, Route, Setting, Tie, Unread};
use crate::graph::{Confidence, Edge, FileId, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::Site;
use crate::index::frameworks::Framework;
use crate::index::resolve::{FileTypes, Type, Types};
use crate::index::stack::is_deployed;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

#[derive(Clone)]
pub struct Context<'g> {
    pub graph: &'g CodeGraph,
    /// Those that the project uses.
    pub frameworks: &'g [&'static Framework],
    pub lookup: Lookup<'g>,
    types: &'g Types<'g>,
    classes: Arc<Mutex<FxHashMap<At, Option<SymbolId>>>>,
    settings: Arc<OnceLock<Vec<Setting>>>,
}

impl<'g> Context<'g> {
    pub fn new(
        graph: &'g CodeGraph,
        types: &'g Types<'g>,
        tables: &'g Tables,
        frameworks: &'g [&'static Framework],
    ) -> Self {
        let lookup = Lookup::new(graph, tables);
        Self { graph, frameworks, lookup, types, classes: Arc::default(), settings: Arc::default() }
    }

    /// Does the work on one file among many through a [view](CodeGraph::view).
    pub fn in_view<T>(&self, work: impl FnOnce(&Context) -> T) -> T {
        match &self.graph.view() {
            Cow::Borrowed(_) => work(self),
            Cow::Owned(graph) => work(&Context { graph, ..self.clone() }),
        }
    }

    /// Found once, since a guard may take its paths from one. Another thread may wait here, so it must not use rayon.
    pub fn settings(&self) -> &[Setting] {
        self.settings.get_or_init(|| super::settings::find(self))
    }

    pub fn types(&self, file: FileId) -> FileTypes<'g> {
        self.types.in_file(self.graph, file)
    }

    /// The project's class of a value, for one question about a file. It is remembered.
    pub fn class_of(&self, value: At) -> Option<SymbolId> {
        let classes = || self.classes.lock().unwrap_or_else(PoisonError::into_inner);
        let known = classes().get(&value).copied();
        known.unwrap_or_else(|| {
            let class = self.types(value.file).of_value(value.expr).first().and_then(Type::symbol);
            classes().insert(value, class);
            class
        })
    }

    /// Whether a file is the project's own code, in one of a framework's languages.
    pub fn applies(&self, framework: &Framework, file: FileId) -> bool {
        framework.families.has(self.graph[file].family) && self.graph.is_own(self.graph[file].symbol)
    }

    /// The files to which a framework applies.
    pub fn files(&self, framework: &Framework) -> Vec<FileId> {
        self.graph.file_ids().filter(|&file| self.applies(framework, file)).collect()
    }

    /// The function, type or file in which a site is written.
    pub fn owner(&self, file: FileId, site: &Site) -> SymbolId {
        site.owner.map_or(self.graph[file].symbol, |def| self.graph.symbol_of(file, def))
    }

    pub fn tie(&self, file: FileId, site: &Site, confidence: Confidence) -> Tie {
        Tie { file, line: site.line, symbol: self.owner(file, site), confidence }
    }

    /// A framework whose rules found routes is not named for those that it may declare otherwise.
    pub(super) fn unread(&self, routes: &[Route]) -> Vec<Unread> {
        let of = |framework: &&'static Framework| {
            let name = &framework.name;
            framework.unread.iter().map(|&parts| Unread { framework: name.clone(), parts })
        };
        let is_read = |unread: &Unread| {
            unread.parts == PartKind::Routes && routes.iter().any(|route| route.framework == unread.framework.as_str())
        };
        self.frameworks.iter().flat_map(of).filter(|unread| !is_read(unread)).collect()
    }
}

/// The calls into a file from deployed code. A folder named like one for tools may hold a part of the product.
pub fn calls_from_product(graph: &CodeGraph, file: FileId) -> impl Iterator<Item = &Edge> {
    let calls = graph.edges_entering(file).filter(|edge| edge.kind.is_call());
    calls.filter(|edge| graph.is_own(edge.from) && is_deployed(graph.path(edge.file)))
}
