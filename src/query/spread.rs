//! Everything that depends on some symbols, nearest first, each with the way that leads to it.

use super::Catalog;
use super::catalog::EdgeRow;
use crate::graph::{Confidence, EdgeKind, SymbolId};
use crate::index::facts::{DefFlags, SymbolKind};
use rustc_hash::FxHashSet;
use serde::Serialize;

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
}

impl Via {
    pub fn of(catalog: &Catalog, edge: &EdgeRow) -> Self {
        let target = &catalog[edge.to];
        let is_function = target.kind.is_callable() && !target.flags.contains(DefFlags::PROPERTY);
        match edge.kind {
            EdgeKind::Calls => Self::Call,
            EdgeKind::References if is_function => Self::Callback,
            EdgeKind::References => Self::Reference,
            EdgeKind::Extends | EdgeKind::Implements => Self::Subtype,
            EdgeKind::Overrides => Self::Override,
            EdgeKind::Imports => Self::Import,
        }
    }

    /// What the dependent does to the other.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Call => "calls",
            Self::Interface => "calls through",
            Self::Callback => "passes",
            Self::Reference => "uses",
            Self::Subtype => "extends",
            Self::Override => "overrides",
            Self::Import => "imports",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Reached {
    pub symbol: SymbolId,
    /// 1 if it depends on a changed symbol itself.
    pub depth: u32,
    pub via: Via,
    /// The last step of the way.
    pub edge: EdgeRow,
    /// Every way to it has a call that was matched by name alone.
    pub is_guess: bool,
}

/// The methods that a method overrides or implements, at any distance. Those in `seen` are passed over.
pub fn overridden(catalog: &Catalog, method: SymbolId, mut seen: impl FnMut(SymbolId) -> bool) -> Vec<SymbolId> {
    let (mut bases, mut next, mut current) = (Vec::new(), 0, Some(method));
    while let Some(symbol) = current.filter(|&it| catalog[it].kind == SymbolKind::Method) {
        let edges = catalog.edges_from(symbol).iter().filter(|edge| edge.kind == EdgeKind::Overrides);
        bases.extend(edges.map(|edge| edge.to).filter(|&base| !seen(base)));
        current = bases.get(next).copied();
        next += 1;
    }
    bases
}

/// `changed` holds the members of its types and files too. `broken` symbols count as being at depth 1.
/// Neither are in the result.
pub fn spread(catalog: &Catalog, changed: &[SymbolId], broken: &[SymbolId]) -> Vec<Reached> {
    let mut search = Search {
        catalog,
        is_known: vec![false; catalog.symbol_ids().len()],
        bases: FxHashSet::default(),
        reached: Vec::new(),
        guesses: Vec::new(),
        leaves: Vec::new(),
    };
    changed.iter().chain(broken).for_each(|symbol| search.is_known[symbol.index()] = true);
    changed.iter().for_each(|&symbol| search.follow(symbol, 1, false));
    broken.iter().for_each(|&symbol| search.follow(symbol, 2, false));
    search.run(0);
    // What a guess leads to counts only if no sure way does.
    let sure = search.reached.len();
    std::mem::take(&mut search.guesses).into_iter().for_each(|guess| search.add(guess));
    search.run(sure);
    std::mem::take(&mut search.leaves).into_iter().for_each(|leaf| search.add(leaf));
    search.reached.sort_by_key(|it| it.depth);
    search.reached
}

struct Search<'c> {
    catalog: &'c Catalog,
    is_known: Vec<bool>,
    /// The overridden methods whose callers were followed.
    bases: FxHashSet<SymbolId>,
    reached: Vec<Reached>,
    guesses: Vec<Reached>,
    /// Overriding methods and importing files must keep in step with a change, but pass nothing on.
    leaves: Vec<Reached>,
}

impl Search<'_> {
    fn run(&mut self, mut next: usize) {
        while let Some(&Reached { symbol, depth, is_guess, .. }) = self.reached.get(next) {
            self.follow(symbol, depth + 1, is_guess);
            next += 1;
        }
    }

    fn add(&mut self, reached: Reached) {
        if !std::mem::replace(&mut self.is_known[reached.symbol.index()], true) {
            self.reached.push(reached);
        }
    }

    fn follow(&mut self, symbol: SymbolId, depth: u32, after_guess: bool) {
        let catalog = self.catalog;
        let bases = overridden(catalog, symbol, |base| !self.bases.insert(base));
        for &edge in [symbol].iter().chain(&bases).flat_map(|&it| catalog.edges_to(it)) {
            let is_leaf = matches!(edge.kind, EdgeKind::Imports | EdgeKind::Overrides);
            let is_dispatch = edge.to != symbol;
            if is_leaf && (depth > 1 || is_dispatch) || is_dispatch && is_super_call(catalog, &edge) {
                continue;
            }
            let is_guess = after_guess || edge.confidence == Confidence::Guess;
            let reached = Reached {
                symbol: if is_leaf { edge.from } else { catalog.holder(&edge) },
                depth,
                via: if is_dispatch { Via::Interface } else { Via::of(catalog, &edge) },
                edge,
                is_guess,
            };
            match () {
                () if is_leaf => self.leaves.push(reached),
                () if is_guess && !after_guess => self.guesses.push(reached),
                () => self.add(reached),
            }
        }
    }
}

/// A method that calls its namesake in a base type runs that one, and no other override of it.
pub fn is_super_call(catalog: &Catalog, edge: &EdgeRow) -> bool {
    catalog[edge.from].name == catalog[edge.to].name
        && catalog[edge.to].parent.is_some_and(|owner| !catalog[owner].kind.is_contract())
        && catalog.edges_from(edge.from).iter().any(|it| it.kind == EdgeKind::Overrides && it.to == edge.to)
}
