//! Where control enters the project: programs, registered handlers and the public API.

use super::Routes;
use super::conventions::{is_auxiliary, is_error_name, is_helper_path};
use super::rank::points;
use crate::base::order::Order;
use crate::base::text::split_identifier;
use crate::graph::{DefFlags, FileId, Name, SymbolId, SymbolKind, Visibility};
use crate::index::CodeGraph;
use crate::index::facts::{BindingId, Bound, SiteKind, special};
use crate::index::programs::{is_main, is_script};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// How many functions [`span`] looks at.
const SPAN_LIMIT: usize = 48;

/// Last words of the decorators and annotations that hand a function to a framework.
const REGISTERING: &[&str] = &[
    "route",
    "get",
    "post",
    "put",
    "patch",
    "delete",
    "mapping",
    "websocket",
    "command",
    "task",
    "job",
    "scheduled",
    "cron",
    "listener",
    "receiver",
    "subscribe",
    "handler",
    "mutation",
];

#[derive(Clone, Copy, Debug, Hash)]
pub struct EntryPoint {
    /// A function, or a file whose top level is a program.
    pub symbol: SymbolId,
    pub kind: EntryKind,
    /// Higher for one that sets more of the project in motion.
    pub weight: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "snake_case")]
pub enum EntryKind {
    /// A `main` function or a script.
    Program,
    /// A framework or server calls it: it handles a route, is a worker, is registered by a decorator, or serves requests.
    Handler,
    /// Public, and called by nothing in the project's own code.
    Api,
}

/// Weightiest first.
pub fn find(graph: &CodeGraph, scores: &[u32], routes: &Routes) -> Vec<EntryPoint> {
    let files: Vec<FileId> = graph.file_ids().filter(|&file| graph[file].is_core()).collect();
    let workers = &worker_starts(graph);
    let mut entries: Vec<EntryPoint> =
        files.par_iter().flat_map_iter(|&file| in_file(&graph.view(), scores, routes, workers, file)).collect();
    entries.order_by(|entry| Reverse(entry.weight));
    entries
}

/// How a worker's function comes to run. The greatest counts for one that several workers have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Start {
    /// Nothing registers it.
    Never,
    /// Within a call from the project's own code.
    Within,
    ByItself,
}

fn worker_starts(graph: &CodeGraph) -> FxHashMap<SymbolId, Start> {
    let mut starts: FxHashMap<SymbolId, Start> = FxHashMap::default();
    for worker in graph.system.workers.iter().filter(|worker| worker.handler.symbol().is_some()) {
        let start = match (worker.is_registered, worker.is_immediate) {
            (false, _) => Start::Never,
            (true, true) => Start::Within,
            (true, false) => Start::ByItself,
        };
        for &function in &worker.starts {
            starts.entry(function).and_modify(|known| *known = start.max(*known)).or_insert(start);
        }
    }
    starts
}

fn in_file(
    graph: &CodeGraph,
    scores: &[u32],
    routes: &Routes,
    workers: &FxHashMap<SymbolId, Start>,
    file: FileId,
) -> Vec<EntryPoint> {
    let path = graph[file].path.as_str();
    let kind_of = |id| match workers.get(&id) {
        _ if routes.is_handler(id) => Some(EntryKind::Handler),
        Some(Start::Never) => None,
        Some(_) if graph[id].name != "main" => Some(EntryKind::Handler),
        _ => kind_of(graph, id),
    };
    let mut kinds: Vec<_> = graph.symbols_in(file).filter_map(|id| Some((id, kind_of(id)?))).collect();
    if !kinds.iter().any(|&(_, kind)| kind == EntryKind::Program) && is_script(path, graph.facts(file)) {
        kinds.push((graph[file].symbol, EntryKind::Program));
    }
    let discount = if is_auxiliary(path) { 4 } else { 1 + u32::from(is_helper_path(path)) };
    let entries = kinds.into_iter().map(|(symbol, kind)| {
        let bonus = match kind {
            EntryKind::Handler if serves(graph, symbol) => 100,
            EntryKind::Program => 70,
            EntryKind::Handler => 45,
            EntryKind::Api => 0,
        };
        let discount = discount + u32::from(routes.is_dormant(symbol) || workers.get(&symbol) == Some(&Start::Within));
        let standing = scores[graph.owner(symbol).unwrap_or(symbol).index()];
        EntryPoint { symbol, kind, weight: (weight(graph, symbol, standing) + bonus) / discount }
    });
    entries.collect()
}

/// How good a place to start a function is. `standing` is the importance of its class, or its own.
pub(super) fn weight(graph: &CodeGraph, symbol: SymbolId, standing: u32) -> u32 {
    // What the tests call most is what users call most.
    let uses = graph.edges_to(symbol).len().min(255);
    3 * points(span(graph, symbol)) + points(uses) / 2 + standing / 3 + if graph[symbol].is_documented { 25 } else { 0 }
}

fn kind_of(graph: &CodeGraph, id: SymbolId) -> Option<EntryKind> {
    let symbol = &graph[id];
    if !matches!(symbol.kind, SymbolKind::Function | SymbolKind::Method) || !graph.is_own(id) {
        return None;
    }
    let facts = graph.facts(symbol.file);
    let def = graph.def(id)?;
    if is_main(symbol) {
        return Some(EntryKind::Program);
    }
    let registers = |name: Name| {
        split_identifier(&name).last().is_some_and(|word| REGISTERING.iter().any(|it| it.eq_ignore_ascii_case(word)))
    };
    if facts.items(def.decorators).iter().filter_map(|&it| facts.last_name(it)).any(registers) || serves(graph, id) {
        return Some(EntryKind::Handler);
    }
    let is_hidden =
        |id: SymbolId| graph[id].visibility != Visibility::Public || graph[id].flags.contains(DefFlags::LOCAL);
    let is_used = |id| graph.edges_to(id).any(|edge| edge.is_sure_call() && edge.from != id && graph.is_own(edge.from));
    let is_inner = is_hidden(id)
        || graph.owner(id).is_some_and(|owner| is_hidden(owner) || is_error_name(&graph[owner].name))
        || symbol.flags.intersects(DefFlags::PROPERTY | DefFlags::ABSTRACT | DefFlags::DECLARATION)
        || symbol.name.starts_with('_') && !is_call_operator(graph, id)
        || is_used(id)
        || graph.overridden(id).next().is_some();
    let does_something = || facts.sites_of(symbol.def).any(|(_, site)| site.kind == SiteKind::Call);
    (!is_inner && does_something()).then_some(EntryKind::Api)
}

/// Whether a method is the one that a standard server interface calls: WSGI, ASGI, Rack, `net/http`, servlets.
fn serves(graph: &CodeGraph, id: SymbolId) -> bool {
    let symbol = &graph[id];
    let first_parameter = || Some(graph.facts(symbol.file).callable(symbol.def?)?.params.first()?.name.as_str());
    matches!(symbol.name.as_str(), "ServeHTTP" | "doGet" | "doPost")
        || (symbol.name == "call" || is_call_operator(graph, id))
            && matches!(first_parameter(), Some("environ" | "scope" | "env"))
}

fn is_call_operator(graph: &CodeGraph, id: SymbolId) -> bool {
    let facts = graph.facts(graph[id].file);
    let is_it = |binding: BindingId| matches!(facts[binding].bound, Bound::Def(def) if Some(def) == graph[id].def);
    graph[id].name == "__call__"
        || graph.def(id).is_some_and(|def| facts.bindings_of(def.scope, special::CALL.into()).any(is_it))
}

/// How many of the project's functions a call to `start` can set off, up to a limit.
pub(super) fn span(graph: &CodeGraph, start: SymbolId) -> usize {
    let mut seen = vec![start];
    let mut next = 0;
    while let Some(&symbol) = seen.get(next) {
        next += 1;
        for edge in graph.edges_from(symbol).iter().filter(|edge| edge.is_sure_call()).take(4 * SPAN_LIMIT) {
            if !seen.contains(&edge.to) && graph.is_own(edge.to) {
                seen.push(edge.to);
            }
            if seen.len() > SPAN_LIMIT {
                return SPAN_LIMIT;
            }
        }
    }
    seen.len() - 1
}
