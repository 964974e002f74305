//! How far a change spreads, and which tests would meet it.
//!
//! Each answer stops at a fixed size, so that answering for every symbol stays linear.

use crate::base::paths;
use crate::base::text::split_identifier;
use crate::graph::{Confidence, Edge, EdgeKind, FileId, SymbolId};
use crate::index::facts::{Expr, Name, SymbolKind};
use crate::index::{CodeGraph, Outcome};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// A spread is followed until it holds more functions than this.
const MOST_FUNCTIONS: usize = 200;
/// Classes and files on the way are bounded too.
const MOST_VISITS: usize = 4 * MOST_FUNCTIONS;
/// Only the nearest test files are kept.
pub const MOST_TESTS: usize = 11;

/// A test file that leads to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TestReach {
    /// 1 if the file uses the symbol itself.
    pub hops: u32,
    pub file: FileId,
}

/// The project's own code that depends on a symbol, at any distance.
#[derive(Debug, Default)]
pub struct Spread {
    /// Nearest first; without the symbol and its members.
    pub functions: Vec<SymbolId>,
    /// Those of the functions, and those that use it at their top level or in a type.
    pub files: usize,
    /// There may be more than were followed.
    pub is_cut: bool,
}

#[derive(Debug, Default)]
pub struct Reach {
    /// For each symbol, the distinct symbols of the project's own code that use it.
    users: Vec<Box<[SymbolId]>>,
    tests: Vec<SmallVec<[TestReach; 2]>>,
    unresolved: FxHashMap<(&'static str, Name), u32>,
    has_tests: bool,
}

impl Reach {
    pub fn new(graph: &CodeGraph) -> Self {
        let users = |symbol| {
            let edges = graph.edges_to(symbol).filter(|edge| is_use(edge) && graph.is_own(edge.from));
            let mut users: Vec<SymbolId> = edges.map(|edge| edge.from).collect();
            users.dedup();
            users.into_boxed_slice()
        };
        Self {
            users: graph.symbol_ids().map(users).collect(),
            tests: nearest_tests(graph),
            unresolved: unresolved_calls(graph),
            has_tests: graph.symbol_ids().any(|symbol| graph.is_test(symbol)),
        }
    }

    /// Follows callers, references and subtypes, and from an override the callers of what it overrides.
    pub fn spread(&self, graph: &CodeGraph, symbol: SymbolId) -> Spread {
        let mut queue: Vec<SymbolId> = with_members(graph, symbol).collect();
        let mut seen: FxHashSet<SymbolId> = queue.iter().copied().collect();
        let mut counted = seen.clone();
        let (mut spread, mut files, mut next) = (Spread::default(), FxHashSet::default(), 0);
        let most_visits = counted.len() + MOST_VISITS;
        'search: while let Some(&changed) = queue.get(next) {
            next += 1;
            queue.extend(overridden(graph, changed).filter(|&base| seen.insert(base)));
            for &user in self.users[changed.index()].iter().filter(|&&user| counted.insert(user)) {
                if spread.functions.len() > MOST_FUNCTIONS || queue.len() > most_visits {
                    spread.is_cut = true;
                    break 'search;
                }
                files.insert(graph[user].file);
                spread.functions.extend(graph[user].kind.is_callable().then_some(user));
                queue.extend(seen.insert(user).then_some(user));
            }
        }
        Spread { files: files.len(), ..spread }
    }

    /// The test files that lead to a symbol or its members, nearest first; at most [`MOST_TESTS`].
    pub fn tests(&self, graph: &CodeGraph, symbol: SymbolId) -> Vec<TestReach> {
        let mut tests: Vec<TestReach> =
            with_members(graph, symbol).flat_map(|it| self.tests[it.index()].iter().copied()).collect();
        tests.sort_unstable();
        let mut seen = FxHashSet::default();
        tests.into_iter().filter(|test| seen.insert(test.file)).take(MOST_TESTS).collect()
    }

    pub fn is_tested(&self, graph: &CodeGraph, symbol: SymbolId) -> bool {
        with_members(graph, symbol).any(|it| !self.tests[it.index()].is_empty())
    }

    pub fn has_tests(&self) -> bool {
        self.has_tests
    }

    /// How many method calls of the symbol's name, outside tests, have no sure target and so may be calls of it.
    pub fn unresolved_calls(&self, graph: &CodeGraph, symbol: SymbolId) -> usize {
        if graph[symbol].kind != SymbolKind::Method {
            let is_guess = |edge: &&Edge| edge.kind == EdgeKind::Calls && edge.confidence == Confidence::Guess;
            return graph.edges_to(symbol).filter(is_guess).filter(|edge| graph.is_own(edge.from)).count();
        }
        self.unresolved.get(&(graph.file_of(symbol).family, graph[symbol].name)).map_or(0, |&count| count as usize)
    }
}

pub fn is_use(edge: &Edge) -> bool {
    edge.confidence != Confidence::Guess && !matches!(edge.kind, EdgeKind::Imports | EdgeKind::Overrides)
}

fn overridden(graph: &CodeGraph, method: SymbolId) -> impl Iterator<Item = SymbolId> + '_ {
    // Only a method overrides; a file's or a function's edges need not be searched.
    let edges = if graph[method].kind == SymbolKind::Method { graph.edges_from(method) } else { &[] };
    edges.iter().filter(|edge| edge.kind == EdgeKind::Overrides).map(|edge| edge.to)
}

fn with_members(graph: &CodeGraph, symbol: SymbolId) -> impl Iterator<Item = SymbolId> + '_ {
    let has_members = graph[symbol].kind.is_type() || graph[symbol].kind == SymbolKind::File;
    let members = graph.children(symbol).filter(move |&it| has_members || graph[it].kind.is_callable());
    let nested = members.flat_map(move |member| [member].into_iter().chain(graph.children(member)));
    [symbol].into_iter().chain(nested)
}

/// Whether the symbol is in a file that is run as a test, rather than in a fixture that tests import.
fn is_runnable_test(graph: &CodeGraph, symbol: SymbolId, is_fixture: &[bool]) -> bool {
    graph.is_test(symbol) && !is_fixture[graph[symbol].file.index()]
}

/// For each file: whether it is test code that tests import, rather than a test to run.
pub fn fixtures(graph: &CodeGraph) -> Vec<bool> {
    let is_fixture = |file: FileId| {
        let (stem, symbol) = (paths::stem(&graph[file].path), graph[file].symbol);
        let is_mark = |word: &&str| ["test", "tests", "spec"].iter().any(|mark| mark.eq_ignore_ascii_case(word));
        let is_named_test = stem.starts_with("test_") || split_identifier(stem).last().is_some_and(is_mark);
        let is_imported = || graph.edges_to(symbol).any(|edge| edge.kind == EdgeKind::Imports);
        graph.is_test(symbol) && (stem == "conftest" || !is_named_test && is_imported())
    };
    graph.file_ids().map(is_fixture).collect()
}

/// One breadth-first search from all test files at once, in which a symbol passes on only its first few.
fn nearest_tests(graph: &CodeGraph) -> Vec<SmallVec<[TestReach; 2]>> {
    let is_fixture = fixtures(graph);
    let is_start = |symbol| is_runnable_test(graph, symbol, &is_fixture);
    let leads_to = |symbol| -> Box<[SymbolId]> {
        let used = graph.edges_from(symbol).iter().filter(|edge| is_use(edge)).map(|edge| edge.to);
        let overriders = graph.edges_to(symbol).filter(|edge| edge.kind == EdgeKind::Overrides).map(|edge| edge.from);
        let mut next: Vec<SymbolId> = used.chain(overriders).filter(|&it| !is_start(it)).collect();
        next.sort_unstable();
        next.dedup();
        next.into()
    };
    let successors: Vec<Box<[SymbolId]>> = graph.symbol_ids().map(leads_to).collect();
    let mut tests = vec![SmallVec::<[TestReach; 2]>::new(); graph.symbols.len()];
    let mut frontier: Vec<_> = graph.symbol_ids().filter(|&it| is_start(it)).map(|it| (graph[it].file, it)).collect();
    let mut hops = 0;
    while !frontier.is_empty() {
        hops += 1;
        for (file, symbol) in std::mem::take(&mut frontier) {
            for &next in &successors[symbol.index()] {
                let known = &mut tests[next.index()];
                if known.len() < MOST_TESTS && known.iter().all(|test| test.file != file) {
                    known.push(TestReach { hops, file });
                    frontier.push((file, next));
                }
            }
        }
    }
    tests
}

fn unresolved_calls(graph: &CodeGraph) -> FxHashMap<(&'static str, Name), u32> {
    let mut counts = FxHashMap::default();
    for id in graph.file_ids().filter(|&file| graph.is_own(graph[file].symbol)) {
        let (file, facts) = (&graph[id], graph.facts(id));
        let mut last = None;
        for &(site, outcome) in graph.outcomes(id) {
            if matches!(outcome, Outcome::Ambiguous | Outcome::Unknown | Outcome::Resolved(_, Confidence::Guess))
                && last.replace(site) != Some(site)
                && let Expr::Call { callee, .. } = facts[facts[site].expr]
                && let Expr::Member { name, .. } = facts[callee]
            {
                *counts.entry((file.family, name)).or_default() += 1;
            }
        }
    }
    counts
}
