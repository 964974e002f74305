//! Who depends on whom, in one step. Both directions of the traversal read this table and nothing else.

use super::{Edge, FileId, Graph, SymbolId, SymbolKind, reads};
use rustc_hash::{FxHashMap, FxHashSet};

/// One way in which a change to a symbol passes to another.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub user: SymbolId,
    /// A position in [`Graph::edges`].
    pub edge: u32,
    /// The user is a type whose field's first value makes the call. The field is the dependent that is named,
    /// but whoever uses the type runs the call too.
    pub is_silent: bool,
}

/// For each symbol, its uses outside tests and then those in tests.
#[derive(Clone, Debug)]
pub struct Uses {
    all: Vec<Use>,
    /// Two for each symbol: where its uses start, and where those in tests do. Then where the last end.
    starts: Vec<u32>,
}

impl Uses {
    pub fn new(graph: &Graph) -> Self {
        let mut table = Self {
            all: Vec::with_capacity(graph.edges.len()),
            starts: Vec::with_capacity(2 * graph.symbols.len() + 1),
        };
        let mut in_tests = Vec::new();
        let mut handovers: FxHashMap<SymbolId, Vec<u32>> = FxHashMap::default();
        for symbol in graph.symbol_ids() {
            table.starts.push(table.all.len() as u32);
            let mut last = None;
            let of_object = match graph.object_of(symbol) {
                Some(object) => handovers.entry(object).or_insert_with(|| graph.handovers(object)).as_slice(),
                None => &[],
            };
            for &position in graph.incoming.of(symbol).iter().chain(of_object) {
                let edge = graph.edge(position);
                if !edge.kind.passes_change_on() {
                    continue;
                }
                if edge.kind.is_reference() && graph.is_set_going_at(edge) {
                    continue;
                }
                let user = graph.holder(edge);
                // A caller's further calls add nothing.
                let way = (user, edge.is_sure(), edge.kind);
                if last.replace(way) == Some(way) {
                    continue;
                }
                let list = if graph.is_test(user) { &mut in_tests } else { &mut table.all };
                list.push(Use { user, edge: position, is_silent: false });
                if user != edge.from && edge.kind.is_call() && graph[edge.from].kind.is_type() {
                    list.push(Use { user: edge.from, edge: position, is_silent: true });
                }
            }
            table.starts.push(table.all.len() as u32);
            table.all.append(&mut in_tests);
        }
        table.starts.push(table.all.len() as u32);
        table
    }

    pub fn of(&self, symbol: SymbolId) -> &[Use] {
        self.lists(symbol, 2)
    }

    pub fn outside_tests(&self, symbol: SymbolId) -> &[Use] {
        self.lists(symbol, 1)
    }

    fn lists(&self, symbol: SymbolId, count: usize) -> &[Use] {
        reads::note_symbol(symbol);
        let first = 2 * symbol.index();
        &self.all[self.starts[first] as usize..self.starts[first + count] as usize]
    }
}

impl Graph {
    /// Does now what the first walk would have to.
    pub fn prepare_to_walk(&self) {
        self.uses();
    }

    pub(super) fn uses(&self) -> &Uses {
        self.uses.get_or_init(|| Uses::new(self))
    }

    /// The variable in whose value a method is written.
    fn object_of(&self, method: SymbolId) -> Option<SymbolId> {
        self[method].parent.filter(|&parent| self[method].kind.is_callable() && self[parent].kind.is_value())
    }

    /// The edges by which an object is taken as a whole, as a registry takes a handler. Like a function that is passed,
    /// any of its methods may then run. A file that names one of its members shows what it wants of it.
    fn handovers(&self, object: SymbolId) -> Vec<u32> {
        let uses_of_members = self.children(object).flat_map(|member| self.edges_to(member));
        let choosy: FxHashSet<FileId> = uses_of_members.map(|edge| edge.file).collect();
        let is_handover = |&position: &u32| {
            let edge = self.edge(position);
            let user = self.holder(edge);
            let only_exports = user == self.file_of(object).symbol;
            let is_inside = self.lineage(user).any(|outer| outer == object);
            edge.kind.is_reference() && !choosy.contains(&edge.file) && !only_exports && !is_inside
        };
        self.incoming.of(object).iter().copied().filter(is_handover).collect()
    }

    /// Who an edge really comes from: the variable or field in whose value it is written, if there is one.
    pub fn holder(&self, edge: &Edge) -> SymbolId {
        if self[edge.from].kind.is_callable() {
            return edge.from;
        }
        let positions = self.positions_in(edge.file);
        let in_file = &self.symbols.unnoted()[positions.start as usize..positions.end as usize];
        let started = in_file.partition_point(|symbol| symbol.line <= edge.line);
        let last_started = SymbolId(positions.start + started.saturating_sub(1) as u32);
        let is_holder = |&id: &SymbolId| {
            let symbol = &self[id];
            symbol.kind.is_value() && symbol.parent == Some(edge.from) && symbol.holds_line(edge.line)
        };
        self.lineage(last_started).find(is_holder).filter(|&holder| holder != edge.to).unwrap_or(edge.from)
    }

    /// Whether the line that names a function also enqueues or schedules it, which says more.
    pub fn is_set_going_at(&self, reference: &Edge) -> bool {
        // The edges that linking found come last.
        let mut linked = self.edges_from(reference.from).iter().rev().take_while(|edge| edge.kind.is_through_system());
        linked.any(|edge| {
            edge.kind.runs_target() && edge.to == reference.to && edge.line == reference.line && edge.is_sure()
        })
    }

    /// The nearest methods whose callers may end up running this one.
    pub(super) fn dispatching_to(&self, method: SymbolId) -> impl DoubleEndedIterator<Item = SymbolId> + '_ {
        // Only a method overrides, so the many edges of a file or a function need not be searched.
        (self[method].kind == SymbolKind::Method).then(|| self.overridden(method)).into_iter().flatten()
    }

    /// All such methods, nearest first.
    pub fn all_dispatching_to(&self, method: SymbolId) -> Vec<SymbolId> {
        let mut found = vec![method];
        let mut next = 0;
        while let Some(&below) = found.get(next) {
            for base in self.dispatching_to(below) {
                if !found.contains(&base) {
                    found.push(base);
                }
            }
            next += 1;
        }
        found.split_off(1)
    }

    /// A method that calls its namesake in a base type runs that one, and no other override of it.
    pub fn is_super_call(&self, edge: &Edge) -> bool {
        self[edge.from].name == self[edge.to].name
            && self[edge.to].parent.is_some_and(|owner| !self[owner].kind.is_contract())
            && self.overridden(edge.from).any(|base| base == edge.to)
    }
}
