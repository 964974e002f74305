//! Finds calls, decorators and subtypes by the name that a rule gives, so that no rule has to scan the project.
//! Each table covers tests and generated code too.

use super::values::At;
use crate::graph::{DefId, FileId, Name, SymbolId};
use crate::index::facts::{Def, ExprId, List, Site};
use crate::index::resolve::Types;
use crate::index::{CodeGraph, Outcome};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::OnceLock;

type ByName<T> = OnceLock<FxHashMap<Name, Vec<T>>>;

pub struct Lookup<'g> {
    graph: &'g CodeGraph,
    calls: &'g Calls<'g>,
    decorators: ByName<Mark>,
    supertypes: ByName<Mark>,
}

/// A call or a construction.
#[derive(Clone, Copy)]
pub struct CallSite<'g> {
    pub file: FileId,
    pub site: &'g Site,
    /// The first, if it has several targets.
    pub outcome: Outcome,
}

/// A decorator or a supertype, with the symbol on which it is written.
#[derive(Clone, Copy)]
pub struct Mark {
    pub symbol: SymbolId,
    pub at: At,
}

impl CallSite<'_> {
    pub fn at(&self) -> At {
        At::new(self.file, self.site.expr)
    }
}

/// Every call by its last name. It borrows only the facts, so the graph may change.
pub struct Calls<'f>(FxHashMap<Name, Vec<CallSite<'f>>>);

impl<'f> Calls<'f> {
    pub(super) fn new(graph: &CodeGraph, types: &Types<'f>) -> Self {
        let files: Vec<FileId> = graph.file_ids().collect();
        let shares = files.par_chunks(files.len().div_ceil(rayon::current_num_threads()).max(1));
        let calls = shares.map(|files| Self::of(graph, types, files)).reduce_with(|mut calls, later| {
            later.0.into_iter().for_each(|(name, later)| calls.0.entry(name).or_default().extend(later));
            calls
        });
        calls.unwrap_or_else(|| Self(FxHashMap::default()))
    }

    fn of(graph: &CodeGraph, types: &Types<'f>, files: &[FileId]) -> Self {
        let mut calls: FxHashMap<Name, Vec<CallSite>> = FxHashMap::default();
        for &file in files {
            let facts = types.facts(file);
            for targets in graph.outcomes(file).chunk_by(|(site, _), (next, _)| site == next) {
                let (site, outcome) = targets[0];
                if let Some(name) = facts.last_name(facts[site].expr) {
                    calls.entry(name).or_default().push(CallSite { file, site: &facts[site], outcome });
                }
            }
        }
        Self(calls)
    }

    /// Takes in how the calls of some files, which are in order, end after those were resolved again.
    pub(super) fn renew(&mut self, graph: &CodeGraph, types: &Types<'f>, files: &[FileId]) {
        for (name, renewed) in Self::of(graph, types, files).0 {
            let calls = self.0.entry(name).or_default();
            calls.retain(|call| files.binary_search(&call.file).is_err());
            calls.extend(renewed);
            calls.sort_by_key(|call| call.file);
        }
    }
}

impl<'g> Lookup<'g> {
    pub(super) fn new(graph: &'g CodeGraph, calls: &'g Calls<'g>) -> Self {
        Self { graph, calls, decorators: OnceLock::new(), supertypes: OnceLock::new() }
    }

    /// The calls whose callee is written with this last name, in the graph's order.
    pub fn calls(&self, name: &str) -> &[CallSite<'g>] {
        named(&self.calls.0, name)
    }

    /// The decorators, annotations and attributes with this last name.
    pub fn decorators(&self, name: &str) -> &[Mark] {
        named(self.decorators.get_or_init(|| self.marks(|def| def.decorators)), name)
    }

    /// The supertypes that are written with this last name.
    pub fn supertypes(&self, name: &str) -> &[Mark] {
        named(self.supertypes.get_or_init(|| self.marks(|def| def.supertypes)), name)
    }

    /// The types that extend or implement one of this last name at any distance, nearest first.
    pub fn heirs(&self, name: &str) -> Vec<SymbolId> {
        let mut seen = FxHashSet::default();
        let mut heirs: Vec<SymbolId> = self.supertypes(name).iter().map(|mark| mark.symbol).collect();
        heirs.retain(|&heir| seen.insert(heir));
        let mut next = 0;
        while let Some(&base) = heirs.get(next) {
            next += 1;
            heirs.extend(self.graph.subtypes(base).filter(|&heir| seen.insert(heir)));
        }
        heirs
    }

    fn marks(&self, list: fn(&Def) -> List) -> FxHashMap<Name, Vec<Mark>> {
        let mut marks: FxHashMap<Name, Vec<Mark>> = FxHashMap::default();
        for file in self.graph.file_ids() {
            let facts = self.graph.facts(file);
            for (def, id) in facts.defs.iter().zip((0..).map(DefId)) {
                let written: &[ExprId] = facts.items(list(def));
                for (&expr, name) in written.iter().filter_map(|expr| Some((expr, facts.last_name(*expr)?))) {
                    let symbol = self.graph.symbol_of(file, id);
                    marks.entry(name).or_default().push(Mark { symbol, at: At::new(file, expr) });
                }
            }
        }
        marks
    }
}

fn named<'m, T>(table: &'m FxHashMap<Name, Vec<T>>, name: &str) -> &'m [T] {
    Name::from_existing(name).and_then(|name| table.get(&name)).map_or(&[], Vec::as_slice)
}
