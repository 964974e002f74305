//! The routes and workers that code is there for, where those are few.

use super::dealings::implementations;
use crate::graph::digest::Digest;
use crate::graph::system::{Guard, Handler, Part, Role, Route, RouteId, WorkerKind};
use crate::graph::{Edge, EdgeKind, Graph, Name, SymbolId, SymbolKind, reads};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::collections::VecDeque;

/// Code that more triggers lead to is common property.
const MOST_TRIGGERS: usize = 2;
/// Code that is more calls away from a trigger is seldom written for it.
const MOST_HOPS: u32 = 3;
/// A guard goes without saying if it is on so many routes, which are this share of all.
const USUAL_ROUTES: usize = 8;
const USUAL_PERCENT: usize = 70;

#[derive(Clone, Copy, Debug, Hash)]
struct Way {
    trigger: Part,
    hops: u32,
}

#[derive(Debug, Default)]
pub struct Served {
    /// One more than [`MOST_TRIGGERS`] stands for many.
    ways: FxHashMap<SymbolId, SmallVec<[Way; MOST_TRIGGERS + 1]>>,
    declared: FxHashMap<SymbolId, Vec<RouteId>>,
    usual_guards: FxHashSet<(Name, String)>,
}

impl Served {
    pub fn new(graph: &Graph) -> Self {
        let mut served = Self { declared: declarations(graph), usual_guards: usual_guards(graph), ..Self::default() };
        let mut pending = starts(graph);
        while let Some((symbol, way)) = pending.pop_front() {
            let known = served.ways.entry(symbol).or_default();
            if known.len() > MOST_TRIGGERS || known.iter().any(|other| other.trigger == way.trigger) {
                continue;
            }
            known.push(way);
            // To name a type is not to run its methods, but one with a template shows it.
            if graph[symbol].kind.is_type() {
                let views =
                    graph.edges_from(symbol).iter().filter(|edge| edge.kind == EdgeKind::Renders && edge.is_sure());
                views.for_each(|edge| pending.push_front((edge.to, way)));
                continue;
            }
            let inside = graph.children(symbol).filter(|&inner| graph[inner].kind.is_callable());
            inside.chain(implementations(graph, symbol)).for_each(|same| pending.push_front((same, way)));
            let used = graph.edges_from(symbol).iter().filter(|edge| leads_on(graph, edge));
            pending.extend(used.map(|edge| (edge.to, Way { hops: way.hops + 1, ..way })));
        }
        served
    }

    /// The routes and workers that lead to any of some symbols; none if they are many or far.
    pub fn triggers(&self, symbols: &[SymbolId]) -> Vec<Part> {
        let ways = || symbols.iter().flat_map(|&symbol| self.ways_to(symbol));
        let mut triggers: Vec<Part> = ways().map(|way| way.trigger).collect();
        triggers.sort_unstable();
        triggers.dedup();
        let is_near = ways().any(|way| way.hops <= MOST_HOPS);
        if is_near && triggers.len() <= MOST_TRIGGERS { triggers } else { Vec::new() }
    }

    fn ways_to(&self, symbol: SymbolId) -> &[Way] {
        reads::note_symbol(symbol);
        self.ways.get(&symbol).map_or(&[], |ways| ways)
    }

    pub(in crate::analyse) fn digest_shared(&self, digest: &mut Digest) {
        digest.add_in_any_order(&self.usual_guards);
    }

    pub(in crate::analyse) fn digest_symbol(&self, symbol: SymbolId, digest: &mut Digest) {
        digest.add((self.ways_to(symbol), self.declared_in(symbol)));
    }

    /// The routes that a function or a file's top level sets up.
    pub fn declared_in(&self, symbol: SymbolId) -> &[RouteId] {
        reads::note_symbol(symbol);
        self.declared.get(&symbol).map_or(&[], Vec::as_slice)
    }

    /// Whether most of the routes that are declared as this one is have the guard.
    pub fn is_usual_guard(&self, route: &Route, guard: &Guard) -> bool {
        self.usual_guards.contains(&(route.framework, guard.name.clone()))
    }
}

fn leads_on(graph: &Graph, edge: &Edge) -> bool {
    // To name a job is to queue it, and it then runs on its own account.
    let is_job =
        || graph.ties_of(edge.to).iter().any(|tie| matches!((tie.role, tie.part), (Role::Handles, Part::Worker(_))));
    let runs = edge.kind.is_call() || edge.kind == EdgeKind::Renders || edge.kind.is_reference() && !is_job();
    runs && edge.is_sure() && !graph[edge.to].kind.is_value()
}

fn starts(graph: &Graph) -> VecDeque<(SymbolId, Way)> {
    let system = &graph.system;
    let mut starts = VecDeque::new();
    let mut add = |trigger: Part, handler: &Handler, code: &mut dyn Iterator<Item = SymbolId>| {
        let called = if let Handler::Inline(inline) = handler { &inline.calls[..] } else { &[] };
        starts.extend(code.chain(called.iter().copied()).map(|symbol| (symbol, Way { trigger, hops: 0 })));
    };
    // `PUT` and `PATCH` of one path are one way in.
    let mut seen = FxHashSet::default();
    for id in system.route_ids().filter(|&id| seen.insert((&system[id].path, &system[id].handler))) {
        add(Part::Route(id), &system[id].handler, &mut system[id].code());
    }
    for id in system.worker_ids().filter(|&id| system[id].is_registered && system[id].kind != WorkerKind::Startup) {
        add(Part::Worker(id), &system[id].handler, &mut system[id].starts.iter().copied());
    }
    starts
}

fn declarations(graph: &Graph) -> FxHashMap<SymbolId, Vec<RouteId>> {
    let mut declared: FxHashMap<SymbolId, Vec<RouteId>> = FxHashMap::default();
    for id in graph.system.route_ids() {
        let route = &graph.system[id];
        let runs_code = |&symbol: &SymbolId| graph[symbol].kind.is_callable() || graph[symbol].kind == SymbolKind::File;
        let Some(holder) = graph.lineage(graph.symbol_at_line(route.file, route.line)).find(runs_code) else {
            continue;
        };
        // An annotation or a file's place declares the route of the handler beside it.
        let is_beside = |handler: SymbolId| {
            graph[handler].file == route.file && (handler == holder || graph[holder].kind == SymbolKind::File)
        };
        if !route.handler.symbol().is_some_and(is_beside) && !route.starts.contains(&holder) {
            declared.entry(holder).or_default().push(id);
        }
    }
    declared
}

fn usual_guards(graph: &Graph) -> FxHashSet<(Name, String)> {
    let mut routes: FxHashMap<Name, usize> = FxHashMap::default();
    let mut guarded: FxHashMap<(Name, &str), usize> = FxHashMap::default();
    for route in graph.system.routes.iter().filter(|route| !route.is_page()) {
        *routes.entry(route.framework).or_default() += 1;
        route.guards.iter().for_each(|guard| *guarded.entry((route.framework, &guard.name)).or_default() += 1);
    }
    guarded.retain(|(framework, _), count| *count >= USUAL_ROUTES.max(routes[framework] * USUAL_PERCENT / 100));
    guarded.into_keys().map(|(framework, name)| (framework, name.to_owned())).collect()
}
