//! The routes, workers and services that a change reaches.

use crate::base::order::Order;
use crate::graph::system::{Handler, Part, PartTie, Place, RouteId, RouteKind, WorkerId, WorkerKind};
use crate::graph::{FileId, Reached, SymbolId, Touched, Via};
use crate::query::Catalog;
use crate::write::describe::shown_label;
use rustc_hash::FxHashMap;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct RouteHit {
    pub method: String,
    pub route: String,
    pub mounted: bool,
    #[serde(skip)]
    pub(super) label: String,
    pub kind: RouteKind,
    pub path: String,
    pub line: u32,
    /// 0 if its handler is what changes.
    pub depth: u32,
    pub guess: bool,
}

#[derive(Debug, Serialize)]
pub struct WorkerHit {
    pub name: String,
    pub kind: WorkerKind,
    pub trigger: String,
    #[serde(flatten)]
    pub at: Place,
    pub service: Option<String>,
    pub depth: u32,
    pub guess: bool,
}

/// How near some code is to a change. Sure ways come before guesses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    guess: bool,
    depth: u32,
}

pub struct Ways<'a> {
    catalog: &'a Catalog,
    of_symbols: FxHashMap<SymbolId, Way>,
    /// The parts that change.
    subjects: &'a [Part],
    /// Each line that is tied to one of them, for the handlers that have no symbol.
    uses: FxHashMap<FileId, Vec<(u32, Way)>>,
}

impl<'a> Ways<'a> {
    pub fn new(
        catalog: &'a Catalog,
        touched: Touched,
        reached: &[Reached],
        subjects: &'a [Part],
        ties: &[PartTie],
    ) -> Self {
        let mut of_symbols = FxHashMap::default();
        // A handler that only overrides what changes does not run it.
        for reached in reached.iter().filter(|reached| reached.via != Via::Override) {
            of_symbols.insert(reached.symbol, Way { guess: reached.is_guess, depth: reached.depth });
        }
        for (symbols, depth) in [(touched.broken, 1), (touched.symbols, 0)] {
            of_symbols.extend(symbols.iter().map(|&symbol| (symbol, Way { guess: false, depth })));
        }
        let mut uses: FxHashMap<FileId, Vec<(u32, Way)>> = FxHashMap::default();
        for PartTie { by, .. } in ties {
            uses.entry(by.file).or_default().push((by.line, Way { guess: !by.confidence.is_sure(), depth: 1 }));
        }
        Self { catalog, of_symbols, subjects, uses }
    }

    /// Nearest first.
    pub fn routes(&self) -> Vec<RouteHit> {
        let system = &self.catalog.system;
        let hit = |id: RouteId| {
            let route = &system[id];
            let Way { guess, depth } = self.way_to(Part::Route(id), &route.handler, route.code())?;
            let (method, kind, line) = (route.method.clone(), route.kind, route.line);
            let path = self.catalog.path(route.file).into();
            let (mounted, label) = (route.is_mounted, shown_label(route));
            Some(RouteHit { method, route: route.path.clone(), mounted, label, kind, path, line, depth, guess })
        };
        let mut hits: Vec<RouteHit> = system.route_ids().filter_map(hit).collect();
        hits.order_by(|hit| (hit.guess, hit.depth));
        hits
    }

    /// Nearest first.
    pub fn workers(&self) -> Vec<WorkerHit> {
        let system = &self.catalog.system;
        let hit = |id: WorkerId| {
            let worker = &system[id];
            let code = worker.starts.iter().copied().chain(worker.handler.symbol());
            let Way { guess, depth } = self.way_to(Part::Worker(id), &worker.handler, code)?;
            Some(WorkerHit {
                name: worker.name.clone(),
                kind: worker.kind,
                trigger: worker.trigger.clone(),
                at: worker.at,
                service: self.service_at(&worker.at.path).map(String::from),
                depth,
                guess,
            })
        };
        let mut hits: Vec<WorkerHit> = system.worker_ids().filter_map(hit).collect();
        hits.order_by(|hit| (hit.guess, hit.depth));
        hits
    }

    /// The names of the services that hold these files.
    pub fn services(&self, files: &[FileId]) -> Vec<String> {
        let paths = files.iter().map(|&file| self.catalog.path(file));
        let mut names: Vec<String> = paths.filter_map(|path| self.service_at(path)).map(String::from).collect();
        names.sort();
        names.dedup();
        names
    }

    /// `None` also where the project is one service, which goes without saying.
    fn service_at(&self, path: &str) -> Option<&str> {
        let system = &self.catalog.system;
        system.service_of(path).filter(|_| system.services.len() > 1).map(|service| service.name.as_str())
    }

    fn way_to(&self, part: Part, handler: &Handler, code: impl Iterator<Item = SymbolId>) -> Option<Way> {
        if self.subjects.contains(&part) {
            return Some(Way { guess: false, depth: 0 });
        }
        let mut ways: Vec<Way> = code.filter_map(|symbol| self.of_symbols.get(&symbol)).copied().collect();
        if let Handler::Inline(inline) = handler {
            let uses = self.uses.get(&inline.file).into_iter().flatten();
            ways.extend(uses.filter(|(line, _)| inline.lines.contains(line)).map(|&(_, way)| way));
        }
        ways.into_iter().min()
    }
}
