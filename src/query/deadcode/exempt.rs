//! Whether a symbol is used, and why one that is not is alive all the same.

use super::hierarchy::Hierarchy;
use super::mentions::token_of;
use crate::analyse::EntryKind;
use crate::graph::{DefFlags, SymbolId, SymbolKind, Visibility};
use crate::index::facts::{Expr, ExprId, ScopeKind, Site};
use crate::index::frameworks::{self, Framework};
use crate::index::{CodeGraph, lang};
use crate::query::Codebase;
use rustc_hash::FxHashSet;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    None,
    OnlyByTests,
    OnlyByDemos,
    Used,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Exemption {
    PublicApi,
    EntryPoint,
    Handler,
    Override,
    Decorated,
    Special,
    Convention,
}

impl Exemption {
    pub fn label(self) -> &'static str {
        match self {
            Self::PublicApi => "public API",
            Self::EntryPoint => "entry points",
            Self::Handler => "handlers",
            Self::Override => "methods that may override",
            Self::Decorated => "decorated",
            Self::Special => "called by the language",
            Self::Convention => "called by a framework",
        }
    }
}

pub struct Judge<'g> {
    pub graph: &'g CodeGraph,
    pub hierarchy: Hierarchy<'g>,
    pub frameworks: Vec<&'static Framework>,
    programs: FxHashSet<SymbolId>,
    handlers: FxHashSet<SymbolId>,
    /// By file.
    is_demo: Vec<bool>,
}

impl<'g> Judge<'g> {
    pub fn new(codebase: &'g Codebase) -> Self {
        let graph = codebase.graph();
        let entries = |kind: EntryKind| {
            let all = codebase.analysis().entry_points().iter();
            all.filter(|entry| entry.kind == kind).map(|entry| entry.symbol).collect()
        };
        let frameworks = frameworks::recognised(graph);
        let is_demo = |path: &str| frameworks.iter().any(|framework| framework.is_demo(path));
        Self {
            graph,
            hierarchy: Hierarchy::new(graph),
            programs: entries(EntryKind::Program),
            handlers: entries(EntryKind::Handler),
            is_demo: graph.files.iter().map(|file| is_demo(&file.path)).collect(),
            frameworks,
        }
    }

    /// Fields, variants, local functions and the members of an object are reached in too many ways to judge.
    pub fn is_examined(&self, id: SymbolId) -> bool {
        let graph = self.graph;
        let symbol = &graph[id];
        let Some(parent) = symbol.parent.map(|parent| graph[parent].kind) else { return false };
        let has_place = match symbol.kind {
            SymbolKind::Function | SymbolKind::Constant | SymbolKind::Variable => {
                matches!(parent, SymbolKind::File | SymbolKind::Module)
            }
            SymbolKind::Method => parent.is_type(),
            kind => kind.is_type(),
        };
        has_place
            && graph.is_own(id)
            && !symbol.flags.intersects(DefFlags::LOCAL | DefFlags::DECLARATION)
            && graph.def(id).is_some_and(|def| graph.facts(symbol.file)[def.scope].kind != ScopeKind::Object)
    }

    /// Any edge counts, guesses and functions passed as values included, unless it comes from the symbol itself.
    pub fn usage(&self, id: SymbolId) -> Usage {
        let graph = self.graph;
        let users = self.parts(id).flat_map(|part| graph.edges_to(part)).map(|edge| edge.from);
        let usage_by = |user: SymbolId| {
            if graph.lineage(user).any(|around| around == id) {
                Usage::None
            } else if graph.is_test(user) {
                Usage::OnlyByTests
            } else if self.is_demo[graph[user].file.index()] && graph[user].file != graph[id].file {
                Usage::OnlyByDemos
            } else {
                Usage::Used
            }
        };
        users.map(usage_by).max().unwrap_or(Usage::None)
    }

    /// The symbol, and for a type its members at any depth.
    pub fn parts(&self, id: SymbolId) -> impl Iterator<Item = SymbolId> + use<> {
        let graph = self.graph;
        let symbol = &graph[id];
        if !symbol.kind.is_type() {
            return vec![id].into_iter();
        }
        let mut parts = graph.with_members(&[id]);
        // The variants of a C enum are not its members, yet they are written in it.
        let later = (id.0 + 1..graph.symbols.len() as u32).map(SymbolId);
        let written_in =
            later.take_while(|&next| graph[next].file == symbol.file && graph[next].line <= symbol.end_line);
        parts.extend(written_in.filter(|&next| graph[next].kind.is_value()));
        parts.into_iter()
    }

    pub fn exemption(&self, id: SymbolId) -> Option<Exemption> {
        let graph = self.graph;
        if self.parts(id).any(|part| self.programs.contains(&part)) {
            Some(Exemption::EntryPoint)
        } else if self.parts(id).any(|part| self.handlers.contains(&part)) {
            Some(Exemption::Handler)
        } else if self.is_dispatched(id) {
            Some(Exemption::Override)
        } else if self.is_decorated(id) {
            Some(Exemption::Decorated)
        } else if token_of(graph.name(id)).is_none() {
            Some(Exemption::Special)
        } else {
            let caller = self.frameworks.iter().find(|framework| framework.calls(graph, id))?;
            Some(if caller.is_runtime() { Exemption::Special } else { Exemption::Convention })
        }
    }

    fn is_dispatched(&self, id: SymbolId) -> bool {
        let graph = self.graph;
        let symbol = &graph[id];
        let is_in_contract = || graph.owner(id).is_some_and(|owner| graph[owner].kind.is_contract());
        symbol.flags.intersects(DefFlags::OVERRIDE | DefFlags::ABSTRACT)
            || graph.overridden(id).next().is_some()
            || symbol.kind == SymbolKind::Method && (is_in_contract() || self.may_override_unseen(id))
    }

    /// Whether a method may replace or implement one that is declared outside the project.
    fn may_override_unseen(&self, id: SymbolId) -> bool {
        let symbol = &self.graph[id];
        let facts = self.graph.facts(symbol.file);
        let calls_super = |site: &Site| {
            let Expr::Call { callee, .. } = facts[site.expr] else { return false };
            let Expr::Member { of, name, .. } = facts[callee] else { return false };
            name == symbol.name && matches!(facts[of], Expr::Super(_))
        };
        symbol.visibility <= Visibility::Protected && self.hierarchy.has_unseen_base(id)
            || facts.sites_of(symbol.def).any(|(_, site)| calls_super(site))
    }

    /// Whether it has a decorator, annotation or attribute that may hand it to something.
    pub fn is_decorated(&self, id: SymbolId) -> bool {
        let Some(def) = self.graph.def(id) else { return false };
        let facts = self.graph.facts(self.graph[id].file);
        let plain = lang::liveness(facts).plain_decorators;
        let has_plain_name =
            |expr: ExprId| facts.last_name(expr).is_some_and(|name| plain.split_whitespace().any(|word| name == word));
        let is_plain_argument = |&argument: &ExprId| facts.last_name(argument).is_none() || has_plain_name(argument);
        let is_plain =
            |&decorator: &ExprId| has_plain_name(decorator) && facts.arguments(decorator).iter().all(is_plain_argument);
        !facts.items(def.decorators).iter().all(is_plain)
    }
}
