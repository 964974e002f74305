//! Finds calls, decorators and subtypes by the name that a rule gives, so that no rule has to scan the project.
//! Each table covers tests and generated code too.

use super::values::At;
use crate::graph::{DefId, FileId, Name, SymbolId, address};
use crate::index::facts::{Def, List, Site};
use crate::index::resolve::Types;
use crate::index::{CodeGraph, Outcome};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// How many files one job goes through.
const FILES_AT_ONCE: usize = 64;

/// By the [`address`] of a name.
type ByName<T> = FxHashMap<usize, Vec<T>>;

pub struct Lookup<'g> {
    graph: &'g CodeGraph,
    tables: &'g Tables<'g>,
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

/// Each by its last name. They borrow only the facts, so the graph may change.
pub struct Tables<'f> {
    calls: ByName<CallSite<'f>>,
    decorators: ByName<Mark>,
    supertypes: ByName<Mark>,
}

impl<'f> Tables<'f> {
    pub(super) fn new(graph: &CodeGraph, types: &Types<'f>) -> Self {
        let files: Vec<FileId> = graph.file_ids().collect();
        let marks = |list: fn(&Def) -> List| by_name(&files, |file, found| add_marks(graph, file, list, found));
        let (calls, (decorators, supertypes)) = rayon::join(
            || by_name(&files, |file, found| add_calls(graph, types, file, found)),
            || (marks(|def| def.decorators), marks(|def| def.supertypes)),
        );
        Self { calls, decorators, supertypes }
    }

    /// Takes in how the calls of some files, which are in order, end after those were resolved again.
    pub(super) fn renew(&mut self, graph: &CodeGraph, types: &Types<'f>, files: &[FileId]) {
        for (name, renewed) in by_name(files, |file, found| add_calls(graph, types, file, found)) {
            let calls = self.calls.entry(name).or_default();
            calls.retain(|call| files.binary_search(&call.file).is_err());
            calls.extend(renewed);
            calls.sort_by_key(|call| call.file);
        }
    }
}

/// What `add` finds in the files, in their order.
fn by_name<T: Send>(files: &[FileId], add: impl Fn(FileId, &mut Vec<(Name, T)>) + Sync) -> ByName<T> {
    let find = |files: &[FileId]| {
        let mut found = Vec::new();
        files.iter().for_each(|&file| add(file, &mut found));
        found
    };
    let mut table = ByName::default();
    // In rounds, so that little is held twice.
    for files in files.chunks(FILES_AT_ONCE * FILES_AT_ONCE) {
        let found: Vec<_> = files.par_chunks(FILES_AT_ONCE).map(find).collect();
        found.into_iter().flatten().for_each(|(name, item)| table.entry(address(name)).or_default().push(item));
    }
    table
}

fn add_calls<'f>(graph: &CodeGraph, types: &Types<'f>, file: FileId, found: &mut Vec<(Name, CallSite<'f>)>) {
    let facts = types.facts(file);
    for targets in graph.outcomes(file).chunk_by(|(site, _), (next, _)| site == next) {
        let (site, outcome) = (&facts[targets[0].0], targets[0].1);
        found.extend(facts.last_name(site.expr).map(|name| (name, CallSite { file, site, outcome })));
    }
}

fn add_marks(graph: &CodeGraph, file: FileId, list: fn(&Def) -> List, found: &mut Vec<(Name, Mark)>) {
    let facts = graph.facts(file);
    for (def, id) in facts.defs.iter().zip((0..).map(DefId::at)) {
        for &expr in facts.items(list(def)) {
            let mark = Mark { symbol: graph.symbol_of(file, id), at: At::new(file, expr) };
            found.extend(facts.last_name(expr).map(|name| (name, mark)));
        }
    }
}

impl<'g> Lookup<'g> {
    pub(super) fn new(graph: &'g CodeGraph, tables: &'g Tables<'g>) -> Self {
        Self { graph, tables }
    }

    /// The calls whose callee is written with this last name, in the graph's order.
    pub fn calls(&self, name: &str) -> &[CallSite<'g>] {
        named(&self.tables.calls, name)
    }

    /// The decorators, annotations and attributes with this last name.
    pub fn decorators(&self, name: &str) -> &[Mark] {
        named(&self.tables.decorators, name)
    }

    /// The supertypes that are written with this last name.
    pub fn supertypes(&self, name: &str) -> &[Mark] {
        named(&self.tables.supertypes, name)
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
}

fn named<'m, T>(table: &'m ByName<T>, name: &str) -> &'m [T] {
    Name::from_existing(name).and_then(|name| table.get(&address(name))).map_or(&[], Vec::as_slice)
}
