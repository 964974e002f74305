//! Which tests surely reach each symbol. It takes the steps of [`Graph::walk`] backwards, from all tests at once,
//! since a vault asks this of every page.

use super::groups::Groups;
use super::{FileId, Graph, SymbolId, reads};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// Only the nearest test files are kept, so that answering for every symbol stays linear.
pub const MOST_TESTS: usize = 11;

/// A test file that leads to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TestReach {
    /// 1 if the file uses the symbol itself.
    pub hops: u32,
    pub file: FileId,
}

#[derive(Clone, Debug)]
pub struct Tested {
    /// For each node of the [`Steps`], its place in `nearest`. Those that no test reaches share the first.
    places: Vec<u32>,
    nearest: Vec<SmallVec<[TestReach; 2]>>,
    has_tests: bool,
}

/// What running each node may run next. The nodes are the symbols, and after them one for each overridden
/// method, which stands for a call that may land in any override.
struct Steps(Groups);

impl Steps {
    fn new(graph: &Graph) -> Self {
        let mut dispatches: FxHashMap<SymbolId, u32> = FxHashMap::default();
        for base in graph.symbol_ids().flat_map(|symbol| graph.dispatching_to(symbol)) {
            let node = (graph.symbols.len() + dispatches.len()) as u32;
            dispatches.entry(base).or_insert(node);
        }
        let mut steps: Vec<(SymbolId, u32)> = Vec::new();
        for symbol in graph.symbol_ids() {
            let dispatch = dispatches.get(&symbol).copied();
            for used in graph.uses().of(symbol) {
                let edge = graph.edge(used.edge);
                if edge.is_sure() {
                    steps.push((used.user, symbol.0));
                    steps.extend(dispatch.filter(|_| !graph.is_super_call(edge)).map(|node| (used.user, node)));
                }
            }
            for base in graph.dispatching_to(symbol) {
                steps.extend([symbol.0].into_iter().chain(dispatch).map(|node| (SymbolId(dispatches[&base]), node)));
            }
        }
        Self(Groups::of_items(graph.symbols.len() + dispatches.len(), steps.iter().copied()))
    }

    fn after(&self, node: u32) -> &[u32] {
        self.0.of(SymbolId(node))
    }
}

impl Tested {
    /// A breadth-first search in which a node passes on only the first few files that arrive.
    fn new(graph: &Graph) -> Self {
        if !graph.symbol_ids().any(|symbol| graph.is_test(symbol)) {
            return Self { places: Vec::new(), nearest: Vec::new(), has_tests: false };
        }
        let steps = Steps::new(graph);
        let (mut places, mut nearest) = (vec![0; steps.0.count()], vec![SmallVec::<[TestReach; 2]>::new()]);
        let tests = graph.symbol_ids().filter(|&symbol| graph.is_runnable_test(symbol));
        let mut frontier: Vec<(FileId, u32)> = tests.map(|test| (graph[test].file, test.0)).collect();
        let is_start = |file: FileId, node: u32| {
            graph.positions_in(file).contains(&node) && graph.is_runnable_test(SymbolId(node))
        };
        let mut hops = 0;
        while !frontier.is_empty() {
            hops += 1;
            for (file, node) in std::mem::take(&mut frontier) {
                for &reached in steps.after(node) {
                    let place = &mut places[reached as usize];
                    if *place == 0 {
                        *place = nearest.len() as u32;
                        nearest.push(SmallVec::new());
                    }
                    let known = &mut nearest[*place as usize];
                    let is_wanted = known.len() < MOST_TESTS && known.iter().all(|test| test.file != file);
                    if is_wanted && !is_start(file, reached) {
                        known.push(TestReach { hops, file });
                        frontier.push((file, reached));
                    }
                }
            }
        }
        Self { places, nearest, has_tests: true }
    }

    pub fn nearest(&self, symbol: SymbolId) -> &[TestReach] {
        reads::note_symbol(symbol);
        self.places.get(symbol.index()).map_or(&[], |&place| &self.nearest[place as usize])
    }
}

impl Graph {
    pub(super) fn tested(&self) -> &Tested {
        self.tested.get_or_init(|| Tested::new(self))
    }

    pub fn has_tests(&self) -> bool {
        self.tested().has_tests
    }

    /// Whether it is run as a test, rather than being in a fixture that tests import.
    pub fn is_runnable_test(&self, symbol: SymbolId) -> bool {
        self.is_test(symbol) && !self.file_of(symbol).is_fixture
    }

    /// The test files that lead to a symbol or its members, nearest first; at most [`MOST_TESTS`].
    pub fn nearest_tests(&self, symbol: SymbolId) -> Vec<TestReach> {
        let members = self.with_members(&[symbol]);
        let mut tests: Vec<TestReach> = members.iter().flat_map(|&it| self.tested().nearest(it)).copied().collect();
        tests.sort_unstable();
        let mut seen = FxHashSet::default();
        tests.into_iter().filter(|test| seen.insert(test.file)).take(MOST_TESTS).collect()
    }

    pub fn is_tested(&self, symbol: SymbolId) -> bool {
        self.with_members(&[symbol]).into_iter().any(|member| !self.tested().nearest(member).is_empty())
    }

    /// All that the tests in these files surely lead to, and those tests.
    pub fn reached_by_tests(&self, files: &[FileId]) -> Vec<SymbolId> {
        let steps = Steps::new(self);
        let symbols = files.iter().flat_map(|&file| self.whole_file(file));
        let mut pending: Vec<u32> = symbols.filter(|&symbol| self.is_test(symbol)).map(|test| test.0).collect();
        let mut is_reached = vec![false; steps.0.count()];
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_reached[node as usize], true) {
                pending.extend(steps.after(node));
            }
        }
        self.symbol_ids().filter(|symbol| is_reached[symbol.index()]).collect()
    }
}
