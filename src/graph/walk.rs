//! The traversal: all that a change reaches, nearest first, each with the step that leads to it.

use super::uses::Use;
use super::{DefFlags, Edge, EdgeKind, Graph, SymbolId};
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::collections::VecDeque;

/// What a change touches.
#[derive(Clone, Copy)]
pub struct Touched<'a> {
    /// Exactly these change; [`Graph::with_members`] adds the members of types and files.
    pub symbols: &'a [SymbolId],
    /// These used something that is gone: direct dependents that the graph no longer shows.
    pub broken: &'a [SymbolId],
}

impl<'a> Touched<'a> {
    pub fn only(symbols: &'a [SymbolId]) -> Self {
        Self { symbols, broken: &[] }
    }
}

/// How one symbol depends on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    Call,
    /// It calls a method that the other overrides or implements.
    Interface,
    /// It passes or stores the function.
    Callback,
    /// It names the type, constant or field.
    Reference,
    Subtype,
    Override,
    Import,
    Request,
    /// It publishes, enqueues or schedules what the other handles.
    Trigger,
    Guard,
    Template,
    /// It handles a route, an event or a message.
    Handler,
    /// It reads a table or a setting.
    Read,
    Write,
}

impl Via {
    pub fn of(graph: &Graph, edge: &Edge) -> Self {
        let target = &graph[edge.to];
        let is_function = target.kind.is_callable() && !target.flags.contains(DefFlags::PROPERTY);
        match edge.kind {
            EdgeKind::Calls => Self::Call,
            EdgeKind::References if is_function => Self::Callback,
            EdgeKind::References => Self::Reference,
            EdgeKind::Extends | EdgeKind::Implements => Self::Subtype,
            EdgeKind::Overrides => Self::Override,
            EdgeKind::Imports => Self::Import,
            EdgeKind::Requests => Self::Request,
            EdgeKind::Triggers => Self::Trigger,
            EdgeKind::GuardedBy => Self::Guard,
            EdgeKind::Renders => Self::Template,
            EdgeKind::Receives => Self::Handler,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Reached<'g> {
    pub symbol: SymbolId,
    /// 1 if it depends on a changed symbol itself.
    pub depth: u32,
    pub via: Via,
    /// The last step of the way.
    pub edge: &'g Edge,
    /// Every way to it has a call that was matched by name alone.
    pub is_guess: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Within {
    /// Product code does not depend on a change just because a test's stand-in for it does.
    ProductCode,
    AllCode,
}

/// A symbol whose users are still to be visited.
#[derive(Clone, Copy, Default)]
struct Source {
    symbol: SymbolId,
    /// That of its users.
    depth: u32,
    is_guess: bool,
    /// It has not changed, but a call of it may run an override that has.
    is_dispatch: bool,
}

/// Gives all that is surely reached, nearest first, and then what only a guess leads to. It works as it is asked,
/// so taking the first few is cheap.
pub struct Walk<'g> {
    graph: &'g Graph,
    within: Within,
    current: Source,
    uses: std::slice::Iter<'g, Use>,
    queue: VecDeque<Source>,
    known: FxHashSet<SymbolId>,
    /// The base methods and types that passed the change on without being reached themselves.
    relays: FxHashSet<SymbolId>,
    /// They count only if no sure way is found.
    guesses: VecDeque<Reached<'g>>,
    has_sure_ways_left: bool,
}

impl Graph {
    /// What is touched is not itself among the results.
    pub fn walk(&self, touched: Touched, within: Within) -> Walk<'_> {
        let changed = touched.symbols.iter().map(|&symbol| Source { symbol, depth: 1, ..Source::default() });
        let broken = touched.broken.iter().map(|&symbol| Source { symbol, depth: 2, ..Source::default() });
        let queue: VecDeque<Source> = changed.chain(broken).collect();
        Walk {
            graph: self,
            within,
            current: Source::default(),
            uses: [].iter(),
            known: queue.iter().map(|source| source.symbol).collect(),
            queue,
            relays: FxHashSet::default(),
            guesses: VecDeque::new(),
            has_sure_ways_left: true,
        }
    }

    /// The overrides, at any distance, and the importers of what changes. They must keep in step with it, but pass
    /// nothing on, except to a file that does nothing with the project but import it: that takes all that it loads.
    pub fn bound_to(&self, changed: &[SymbolId]) -> Vec<Reached<'_>> {
        let mut known: FxHashSet<SymbolId> = changed.iter().copied().collect();
        let mut pending: VecDeque<(SymbolId, u32)> = changed.iter().map(|&symbol| (symbol, 1)).collect();
        let only_imports = |file| self.edges_leaving(file).all(|edge| edge.kind.is_import());
        let mut bound = Vec::new();
        while let Some((symbol, depth)) = pending.pop_front() {
            for edge in self.edges_to(symbol).filter(|edge| !edge.kind.passes_change_on()) {
                if depth > 1 && !only_imports(edge.file) || !known.insert(edge.from) {
                    continue;
                }
                let via = Via::of(self, edge);
                bound.push(Reached { symbol: edge.from, depth, via, edge, is_guess: !edge.is_sure() });
                pending.push_back((edge.from, if edge.kind.is_import() { depth + 1 } else { depth }));
            }
        }
        bound
    }
}

impl<'g> Iterator for Walk<'g> {
    type Item = Reached<'g>;

    fn next(&mut self) -> Option<Reached<'g>> {
        loop {
            let found = if let Some(&next) = self.uses.next() {
                self.step(next)
            } else if !self.has_sure_ways_left && !self.guesses.is_empty() {
                self.guesses.pop_front()
            } else if let Some(source) = self.queue.pop_front() {
                self.turn_to(source);
                None
            } else if std::mem::take(&mut self.has_sure_ways_left) {
                None
            } else {
                return None;
            };
            if let Some(reached) = found.filter(|reached| self.known.insert(reached.symbol)) {
                let Reached { symbol, depth, is_guess, .. } = reached;
                self.queue.push_back(Source { symbol, depth: depth + 1, is_guess, is_dispatch: false });
                return Some(reached);
            }
        }
    }
}

impl<'g> Walk<'g> {
    fn turn_to(&mut self, source: Source) {
        let uses = match self.within {
            Within::ProductCode => self.graph.uses().outside_tests(source.symbol),
            Within::AllCode => self.graph.uses().of(source.symbol),
        };
        self.uses = uses.iter();
        self.current = source;
        // The callers of a base method are as near as the method's own.
        for base in self.graph.dispatching_to(source.symbol).rev() {
            if self.relays.insert(base) {
                self.queue.push_front(Source { symbol: base, is_dispatch: true, ..source });
            }
        }
    }

    fn step(&mut self, next: Use) -> Option<Reached<'g>> {
        let source = self.current;
        let edge = self.graph.edge(next.edge);
        if self.known.contains(&next.user) || source.is_dispatch && self.graph.is_super_call(edge) {
            return None;
        }
        let is_first_guess = !edge.is_sure() && !source.is_guess;
        if next.is_silent {
            if !is_first_guess && self.relays.insert(next.user) {
                self.queue.push_back(Source {
                    symbol: next.user,
                    depth: source.depth + 1,
                    is_dispatch: false,
                    ..source
                });
            }
            return None;
        }
        let reached = Reached {
            symbol: next.user,
            depth: source.depth,
            via: if source.is_dispatch { Via::Interface } else { Via::of(self.graph, edge) },
            edge,
            is_guess: source.is_guess || is_first_guess,
        };
        if is_first_guess {
            self.guesses.push_back(reached);
            return None;
        }
        Some(reached)
    }
}
