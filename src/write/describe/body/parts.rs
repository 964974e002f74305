//! A body, and the parts that it is sorted into.

use crate::graph::{FileId, Name, SymbolId};
use crate::index::Outcome;
use crate::index::facts::{Context, Expr, ExprId, FileFacts, Guard, Site};
use rustc_hash::{FxHashMap, FxHashSet};

const PANICS: &[&str] = &["panic", "unreachable", "todo", "unimplemented", "fatalError"];

/// A question that is asked of every site looks only at so many returns.
const MOST_RETURNS: usize = 16;

pub struct Body<'g> {
    pub file: FileId,
    pub facts: &'g FileFacts,
    /// One for each target, in order. Errors being built and plain library calls are left out.
    pub calls: Vec<Called<'g>>,
    pub reads: Vec<Name>,
    /// One for each place.
    pub changes: Vec<Mutation<'g>>,
    /// Outside callbacks.
    pub raises: Vec<&'g Site>,
    pub returns: Vec<&'g Site>,
    /// Every call, by its expression.
    pub call_sites: FxHashMap<ExprId, CallSite<'g>>,
    /// Local variables that are updated in place.
    pub updated: FxHashSet<Name>,
    /// The branches that leave the function, by their test and whether it holds.
    pub(super) exits: FxHashMap<(ExprId, bool), &'g Guard>,
}

/// From most to least certain to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum When {
    Always,
    Cleanup,
    Loop,
    Branch,
    Handler,
    Closure,
}

impl When {
    pub fn of(site: &Site) -> Self {
        match site.context {
            context if context.contains(Context::CLOSURE) => Self::Closure,
            context if context.contains(Context::HANDLER) => Self::Handler,
            context if context.contains(Context::BRANCH) => Self::Branch,
            context if context.contains(Context::CLEANUP) => Self::Cleanup,
            context if context.contains(Context::LOOP) => Self::Loop,
            _ => Self::Always,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct CallSite<'g> {
    pub site: &'g Site,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Symbol(SymbolId),
    /// Outside the project or unresolved, as written.
    Written(String),
}

#[derive(Clone, Debug)]
pub struct Called<'g> {
    pub target: Callee,
    /// The site that is most certain to run.
    pub site: &'g Site,
    /// At how many sites it is called.
    pub times: usize,
    /// That of its site, unless every side of a test calls it.
    pub when: When,
}

impl Called<'_> {
    /// The target, if it is surely the project's own.
    pub fn symbol(&self) -> Option<SymbolId> {
        match self.target {
            Callee::Symbol(symbol) => Some(symbol),
            Callee::Written(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Field(Name),
    Argument(Name),
    /// A variable outside any function.
    Shared(SymbolId),
}

#[derive(Clone, Copy, Debug)]
pub struct Mutation<'g> {
    pub place: Place,
    pub site: &'g Site,
    /// Known only for the single, whole assignment of a place.
    pub value: ExprId,
    /// That of its site, unless every side of a test makes it.
    pub when: When,
}

impl<'g> Mutation<'g> {
    pub(super) fn new(place: Place, site: &'g Site, value: ExprId) -> Self {
        Self { place, site, value, when: When::of(site) }
    }
}

impl<'g> Body<'g> {
    /// How a call ended; `None` if the expression is not one of this body's calls.
    pub fn outcome(&self, call: ExprId) -> Option<Outcome> {
        self.call_sites.get(&call).map(|call| call.outcome)
    }

    pub fn first_returns(&self) -> impl Iterator<Item = &'g Site> {
        self.returns.iter().copied().take(MOST_RETURNS)
    }

    pub fn is_panic(&self, raise: &Site) -> bool {
        let is_call = matches!(self.facts[raise.expr], Expr::Call { .. });
        is_call && self.facts.last_name(raise.expr).is_some_and(|name| PANICS.contains(&name.trim_end_matches('!')))
    }

    /// Whether all it does is to say that it is not implemented.
    pub fn is_stub(&self) -> bool {
        let [only] = self.raises[..] else { return false };
        let error = self.facts.last_name(only.expr).unwrap_or_default();
        let is_certain = When::of(only) == When::Always && only.guard.is_none();
        error.starts_with("NotImplemented") && is_certain && self.returns.is_empty() && self.changes.is_empty()
    }

    /// Whether the function may have returned, other than on an error, before it comes to the site.
    pub fn follows_return(&self, site: &Site) -> bool {
        let first = self.first_returns().find(|exit| When::of(exit) != When::Handler);
        first.is_some_and(|first| position(first) < position(site)) && When::of(site) != When::Cleanup
    }
}

/// The sites of a file lie in one list, in the order in which they run, so their addresses have that order too.
pub(super) fn position(site: &Site) -> *const Site {
    site
}
