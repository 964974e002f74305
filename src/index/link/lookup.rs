//! Finds calls, decorators and subtypes by the name that a rule gives, so that no rule has to scan the project.
//! Each table covers tests and generated code too.

use super::values::At;
use crate::graph::{DefId, FileId, Name, SymbolId, address};
use crate::index::facts::{Site, SiteId, SiteKind};
use crate::index::{CodeGraph, Outcome};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, OnceLock};

/// How many files one job goes through.
const FILES_AT_ONCE: usize = 64;

/// By the [`address`] of a name.
type ByName<T> = FxHashMap<usize, T>;

#[derive(Clone)]
pub struct Lookup<'g> {
    graph: &'g CodeGraph,
    tables: &'g Tables,
    /// Beside the tables' sites. Few names are ever asked for.
    calls: Arc<[OnceLock<Box<[CallSite]>>]>,
}

/// A call or a construction.
#[derive(Clone, Copy)]
pub struct CallSite {
    pub file: FileId,
    pub site: Site,
    /// The first, if it has several targets.
    pub outcome: Outcome,
}

/// A decorator or a supertype, with the symbol on which it is written.
#[derive(Clone, Copy)]
pub struct Mark {
    pub symbol: SymbolId,
    pub at: At,
}

impl CallSite {
    pub fn at(&self) -> At {
        At::new(self.file, self.site.expr)
    }
}

/// Each by its last name. They borrow nothing, so the graph may change.
pub struct Tables {
    /// A position in `sites`.
    calls: ByName<usize>,
    sites: Vec<(Name, Vec<(FileId, SiteId)>)>,
    decorators: ByName<Vec<Mark>>,
    supertypes: ByName<Vec<Mark>>,
}

/// What some files add to the tables.
#[derive(Default)]
struct Found {
    calls: Vec<(Name, (FileId, SiteId))>,
    decorators: Vec<(Name, Mark)>,
    supertypes: Vec<(Name, Mark)>,
}

impl Tables {
    pub(super) fn new(graph: &CodeGraph) -> Self {
        let files: Vec<FileId> = graph.file_ids().collect();
        let find = |files: &[FileId]| {
            let mut found = Found::default();
            files.iter().for_each(|&file| found.add(&graph.view(), file));
            found
        };
        let (calls, sites, decorators, supertypes) = Default::default();
        let mut tables = Self { calls, sites, decorators, supertypes };
        // In rounds, so that little is held twice.
        for files in files.chunks(FILES_AT_ONCE * FILES_AT_ONCE) {
            let found: Vec<Found> = files.par_chunks(FILES_AT_ONCE).map(find).collect();
            found.into_iter().for_each(|found| tables.add(found));
        }
        tables
    }

    fn add(&mut self, found: Found) {
        for (name, site) in found.calls {
            let position = *self.calls.entry(address(name)).or_insert_with(|| {
                self.sites.push((name, Vec::new()));
                self.sites.len() - 1
            });
            self.sites[position].1.push(site);
        }
        for (table, marks) in [(&mut self.decorators, found.decorators), (&mut self.supertypes, found.supertypes)] {
            marks.into_iter().for_each(|(name, mark)| table.entry(address(name)).or_default().push(mark));
        }
    }
}

impl Found {
    fn add(&mut self, graph: &CodeGraph, file: FileId) {
        let facts = graph.facts(file);
        let sites = facts.sites.iter().zip((0..).map(SiteId::at));
        for (site, id) in sites.filter(|(site, _)| site.kind == SiteKind::Call) {
            self.calls.extend(facts.last_name(site.expr).map(|name| (name, (file, id))));
        }
        for (def, id) in facts.defs.iter().zip((0..).map(DefId::at)) {
            for (list, marks) in [(def.decorators, &mut self.decorators), (def.supertypes, &mut self.supertypes)] {
                for &expr in facts.items(list) {
                    let mark = Mark { symbol: graph.symbol_of(file, id), at: At::new(file, expr) };
                    marks.extend(facts.last_name(expr).map(|name| (name, mark)));
                }
            }
        }
    }
}

impl<'g> Lookup<'g> {
    pub(super) fn new(graph: &'g CodeGraph, tables: &'g Tables) -> Self {
        Self { graph, tables, calls: tables.sites.iter().map(|_| OnceLock::new()).collect() }
    }

    /// The calls whose callee is written with this last name, in the graph's order.
    pub fn calls(&self, name: &str) -> &[CallSite] {
        let graph = self.graph;
        let Some(&position) = named(&self.tables.calls, name) else {
            return &[];
        };
        let call = |&(file, site): &(FileId, SiteId)| {
            Some(CallSite {
                file,
                outcome: graph.outcomes_at(file, site).next()?,
                site: graph.view().facts(file)[site],
            })
        };
        self.calls[position].get_or_init(|| self.tables.sites[position].1.iter().filter_map(call).collect())
    }

    /// The files with a call whose last name passes a test.
    pub fn files_calling(&self, is_meant: impl Fn(&str) -> bool) -> FxHashSet<FileId> {
        let meant = self.tables.sites.iter().filter(|(name, _)| is_meant(name));
        meant.flat_map(|(_, sites)| sites).map(|&(file, _)| file).collect()
    }

    /// The decorators, annotations and attributes with this last name.
    pub fn decorators(&self, name: &str) -> &[Mark] {
        named(&self.tables.decorators, name).map_or(&[], Vec::as_slice)
    }

    /// The supertypes that are written with this last name.
    pub fn supertypes(&self, name: &str) -> &[Mark] {
        named(&self.tables.supertypes, name).map_or(&[], Vec::as_slice)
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

fn named<'m, T>(table: &'m ByName<T>, name: &str) -> Option<&'m T> {
    Name::from_existing(name).and_then(|name| table.get(&address(name)))
}
