//! What code does with the system's parts, itself and through the few calls that lead there.

use crate::analyse::Analysis;
use crate::graph::system::{OutsideKind, Part, PartTie, Role, WorkerKind};
use crate::graph::{DefFlags, Graph, SymbolId, SymbolKind, reads};
use crate::index::CodeGraph;
use crate::index::facts::Expr;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// Code that is further from a dealing is not there for it.
const MOST_HOPS: u8 = 3;
/// A function passes no more than these on to its callers, which keeps the work linear.
const MOST_PASSED: usize = 32;
/// What so many call is bookkeeping, whatever it touches.
const BOOKKEEPING_CALLERS: usize = 30;
/// A call of a method with more implementations says little of which one runs.
const MOST_IMPLEMENTATIONS: usize = 4;
/// A form may create or update, and that is true of whatever shows it.
const MOST_ALTERNATIVES: usize = 2;
/// A dealing is widespread if so many functions have it at a distance, and this share of those that have any.
const WIDESPREAD_FUNCTIONS: usize = 25;
const WIDESPREAD_PERCENT: usize = 15;

/// A read, a write, a message, a request or a call to an outside system.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Dealing {
    pub role: Role,
    pub part: Part,
    /// The callee or the implementation that leads to it; `None` if it is the symbol's own.
    pub through: Option<SymbolId>,
    /// How many calls away it is. An implementation is none away from its declaration.
    pub hops: u8,
}

#[derive(Debug, Default)]
pub struct Dealings {
    by_symbol: FxHashMap<SymbolId, Vec<Dealing>>,
}

impl Dealings {
    pub fn new(graph: &CodeGraph, analysis: &Analysis) -> Self {
        let own = graph.part_ties().iter().filter(|tie| is_dealing(graph, tie));
        let mut level: VecDeque<(SymbolId, Dealing)> = own
            .map(|tie| (tie.by.symbol, Dealing { role: tie.role, part: tie.part, through: None, hops: 0 }))
            .collect();
        let mut dealings = Self::default();
        let mut seen = FxHashSet::default();
        while !level.is_empty() {
            let mut next = VecDeque::new();
            while let Some((symbol, dealing)) = level.pop_front() {
                if graph.is_test(symbol) || !seen.insert((symbol, dealing.role, dealing.part)) {
                    continue;
                }
                let known = dealings.by_symbol.entry(symbol).or_default();
                known.push(dealing);
                let is_setting = matches!(dealing.part, Part::Setting(_));
                if known.len() > MOST_PASSED || is_setting || !graph[symbol].kind.is_callable() {
                    continue;
                }
                level.extend(outer_function(graph, symbol).map(|outer| (outer, dealing)));
                for base in graph.overridden(symbol) {
                    let all = implementations(graph, base);
                    if !all.is_empty() && all.iter().all(|&one| seen.contains(&(one, dealing.role, dealing.part))) {
                        level.push_back((base, Dealing { through: Some(symbol), ..dealing }));
                    }
                }
                let callers = graph.edges_to(symbol).filter(|edge| edge.is_sure_call()).map(|edge| edge.from);
                // To call a mapper's method is to run its query.
                if dealing.through.is_none() && (!graph.is_own(symbol) || is_abstract(graph, symbol)) {
                    level.extend(callers.map(|caller| (caller, dealing)));
                } else if dealing.hops < MOST_HOPS
                    && !is_routine(graph, analysis, symbol)
                    && !only_makes_function(graph, symbol)
                    && (dealing.hops > 0 || !is_chosen_by_caller(graph, symbol, dealing.part))
                {
                    let passed = Dealing { through: Some(symbol), hops: dealing.hops + 1, ..dealing };
                    next.extend(callers.map(|caller| (caller, passed)));
                }
            }
            level = next;
        }
        dealings.drop_widespread();
        dealings
    }

    /// The nearest first.
    pub fn of(&self, symbol: SymbolId) -> &[Dealing] {
        reads::note_symbol(symbol);
        self.by_symbol.get(&symbol).map_or(&[], Vec::as_slice)
    }

    fn drop_widespread(&mut self) {
        let mut counts: FxHashMap<(Role, Part), usize> = FxHashMap::default();
        for dealing in self.by_symbol.values().flatten().filter(|dealing| dealing.hops > 1) {
            *counts.entry((dealing.role, dealing.part)).or_default() += 1;
        }
        let most = WIDESPREAD_FUNCTIONS.max(self.by_symbol.len() * WIDESPREAD_PERCENT / 100);
        for dealings in self.by_symbol.values_mut() {
            dealings.retain(|dealing| dealing.hops <= 1 || counts[&(dealing.role, dealing.part)] < most);
        }
    }
}

fn is_dealing(graph: &Graph, tie: &PartTie) -> bool {
    let system = &graph.system;
    tie.by.confidence.is_sure()
        && match (tie.role, tie.part) {
            (Role::Accesses(_), _) => true,
            (Role::Requests, Part::Route(route)) => !system[route].is_page(),
            // Saving a model has said that its callbacks run.
            (Role::Fires, Part::Worker(worker)) => system[worker].kind != WorkerKind::Callback,
            (Role::Uses, Part::Outside(at)) => {
                !matches!(system.outside[at].kind, OutsideKind::Database | OutsideKind::Monitoring)
            }
            _ => false,
        }
}

/// What a guard or a function that nearly everything calls touches says nothing of the caller.
fn is_routine(graph: &Graph, analysis: &Analysis, function: SymbolId) -> bool {
    analysis.fan_in(function) >= BOOKKEEPING_CALLERS
        || graph.ties_of(function).iter().any(|tie| tie.role == Role::Guards)
}

/// One line that can request many routes sends only one of them for any caller.
fn is_chosen_by_caller(graph: &Graph, function: SymbolId, route: Part) -> bool {
    let requests = || graph.ties_of(function).iter().filter(|tie| tie.role == Role::Requests);
    let mut lines = requests().filter(|tie| tie.part == route).map(|tie| tie.by.line).peekable();
    lines.peek().is_some() && lines.all(|line| requests().filter(|tie| tie.by.line == line).count() > MOST_ALTERNATIVES)
}

/// To call a maker of middleware is not to run it.
fn only_makes_function(graph: &CodeGraph, function: SymbolId) -> bool {
    let facts = graph.facts(graph[function].file);
    let callable = graph[function].def.and_then(|def| facts.callable(def));
    callable.is_some_and(|callable| matches!(callable.returned[..], [only] if matches!(facts[only], Expr::Function(_))))
}

/// The function in which this one is defined, unless it is there only to be registered as a handler.
fn outer_function(graph: &Graph, inner: SymbolId) -> Option<SymbolId> {
    let is_handler = graph.ties_of(inner).iter().any(|tie| tie.role == Role::Handles);
    graph[inner].parent.filter(|&outer| graph[outer].kind.is_callable() && !is_handler)
}

fn is_abstract(graph: &Graph, method: SymbolId) -> bool {
    graph[method].flags.contains(DefFlags::ABSTRACT)
        || graph.owner(method).is_some_and(|owner| graph[owner].kind == SymbolKind::Interface)
}

/// What runs in place of an abstract method, if that is few enough to follow.
pub(super) fn implementations(graph: &Graph, method: SymbolId) -> Vec<SymbolId> {
    if !is_abstract(graph, method) {
        return Vec::new();
    }
    let own = graph.overriders(method).filter(|&one| graph.is_own(one));
    let found: Vec<SymbolId> = own.take(MOST_IMPLEMENTATIONS + 1).collect();
    if found.len() > MOST_IMPLEMENTATIONS { Vec::new() } else { found }
}
