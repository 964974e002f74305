//! Answers about a symbol that the question names: its callers, its calls, and what it is.

use super::draft::{Draft, Drafter};
use super::{Confidence, Shape};
use crate::analyse::{StepTarget, Tracer};
use crate::base::order::Order;
use crate::graph::system::{Place, Tie};
use crate::graph::{Edge, SymbolId, SymbolKind};
use crate::query::mentions::{self, Sought};
use crate::write::describe::shown_label;

const FLOW_STEPS: usize = 8;
const SHOWN_NAMES: usize = 8;
const SHOWN_DEFINITIONS: usize = 6;
/// A class's flow is that of the busiest among so many of its methods.
const TRACED_METHODS: usize = 40;

impl Drafter<'_> {
    fn placed_symbol(&self, symbol: SymbolId) -> String {
        match self.catalog()[symbol].kind {
            SymbolKind::File => format!("`{}`", self.catalog().qualified_name(symbol)),
            _ => self.placed(self.name(symbol), self.catalog().place_of(symbol)),
        }
    }

    fn cite_definitions(&self, symbols: &[SymbolId], draft: &mut Draft) {
        for &symbol in symbols {
            draft.cite(self.catalog().place_of(symbol), Some(symbol), format!("defines {}", self.name(symbol)));
        }
    }

    pub(super) fn calls(&self, named: Vec<SymbolId>, shape: Shape) -> Draft {
        let (graph, catalog) = (self.codebase.graph(), self.catalog());
        let mut draft = Draft::new(shape, if named.len() == 1 { Confidence::High } else { Confidence::Medium });
        let mut listed = rustc_hash::FxHashSet::default();
        for &subject in &named {
            let constructors = graph.children(subject).filter(|&it| graph[it].kind == SymbolKind::Constructor);
            let targets = [subject].into_iter().chain(constructors).chain(catalog.all_dispatching_to(subject));
            let mut edges: Vec<(&Edge, SymbolId)> = match shape {
                Shape::Callers => targets.flat_map(|it| graph.edges_to(it)).map(|it| (it, it.from)).collect(),
                _ => graph.edges_from(subject).iter().filter(|it| it.kind.is_call()).map(|it| (it, it.to)).collect(),
            };
            edges.retain(|(edge, _)| !edge.kind.is_override());
            edges.order_by(|&(edge, other)| (!edge.is_sure(), !graph.is_own(other), edge.kind));
            let mut seen = rustc_hash::FxHashSet::default();
            let others = edges.iter().filter(|&&(edge, other)| edge.is_sure() && seen.insert(other));
            let others: Vec<String> = others.map(|&(_, other)| self.distinct_name(other)).collect();
            let key = match shape {
                Shape::Callers if others.is_empty() => "no_callers",
                Shape::Callers if edges.iter().all(|(edge, _)| edge.kind.is_call()) => "called_by",
                Shape::Callers => "called_by_or_used",
                _ if others.is_empty() => "no_callees",
                _ => "calls",
            };
            let (placed, names) = (self.placed_symbol(subject), self.list(&others, SHOWN_NAMES));
            draft.lines.push(self.wording().say(key, &[("subject", &placed), ("names", &names), ("n", &others.len())]));
            let unresolved =
                if shape == Shape::Callers { self.codebase.analysis().unresolved_calls(graph, subject) } else { 0 };
            if unresolved > 0 {
                draft.lines.push(self.wording().say("unresolved", &[("n", &unresolved)]));
            }
            if others.is_empty() || unresolved > 0 {
                draft.at_most(Confidence::Medium);
            }
            for (edge, other) in edges {
                listed.insert(edge.file);
                let verb = if edge.kind.is_call() { "calls" } else { "uses" };
                let doubt = if edge.is_sure() { "" } else { " (guess)" };
                let why = format!("{} {verb} {}{doubt}", self.name(edge.from), self.name(edge.to));
                draft.cite(Tie::of(edge).place(graph), Some(other), why);
            }
        }
        if shape == Shape::Callers {
            let symbols = mentions::with_top_level(catalog, &named);
            let found = mentions::find(catalog, Sought { symbols: &symbols, ..Sought::default() }, &listed, None);
            if found.possible_uses() > 0 {
                draft.lines.push(self.wording().say("named_elsewhere", &[("n", &found.possible_uses())]));
                draft.at_most(Confidence::Medium);
            }
            draft.named = Some(found);
        }
        if draft.evidence.is_empty() {
            draft.confidence = Confidence::Low;
        }
        self.cite_definitions(&named, &mut draft);
        self.about_some_of(named, draft)
    }

    /// A function that a framework finds by its name, such as `POST`, is told apart by its route.
    pub(super) fn distinct_name(&self, symbol: SymbolId) -> String {
        let catalog = self.catalog();
        let is_namesake = |route: &&crate::graph::system::Route| {
            route.method == catalog.qualified_name(symbol) && route.handler.symbol() == Some(symbol)
        };
        catalog.system.routes.iter().find(is_namesake).map_or_else(|| self.name(symbol).into(), shown_label)
    }

    /// A name may have hundreds of definitions.
    fn about_some_of(&self, named: Vec<SymbolId>, mut draft: Draft) -> Draft {
        if named.len() > 1 && draft.lines.len() > SHOWN_DEFINITIONS {
            draft.lines.truncate(SHOWN_DEFINITIONS);
            draft.lines.push(self.wording().say("many_definitions", &[("n", &named.len())]));
        }
        Draft { subjects: named, ..draft }
    }

    pub(super) fn definitions(&self, named: Vec<SymbolId>, shape: Shape, subject: &str) -> Draft {
        // A single word may have been meant as a topic.
        let is_name = crate::base::text::split_identifier(subject).len() > 1;
        let is_sure = named.len() == 1 && (is_name || shape == Shape::Where);
        let mut draft = Draft::new(shape, if is_sure { Confidence::High } else { Confidence::Medium });
        self.cite_definitions(&named, &mut draft);
        self.tell_symbol(named[0], shape, &mut draft);
        named[1..].iter().take(SHOWN_DEFINITIONS).for_each(|&it| self.tell_symbol(it, Shape::Where, &mut draft));
        let mut draft = self.about_some_of(named, draft);
        if !is_name && !is_sure {
            return draft.followed_by(self.passages(Shape::Other, subject));
        }
        let others = self.matches().filter(|it| it.symbol.is_none_or(|it| !draft.subjects.contains(&it)));
        draft.evidence.extend(Vec::from_iter(others));
        draft
    }

    /// Where it is and what it is for; for "how", also the calls that it makes.
    pub(super) fn tell_symbol(&self, symbol: SymbolId, shape: Shape, draft: &mut Draft) {
        let graph = self.codebase.graph();
        let prose = if shape == Shape::Where {
            vec![self.describer.summary(symbol)]
        } else {
            self.describer.plain_words(symbol)
        };
        let words = Vec::from_iter(prose.iter().map(|it| it.plain())).join(" ");
        draft.lines.push(self.described(self.placed_symbol(symbol), &words));
        if self.is_unregistered(symbol) {
            draft.lines.push(self.wording().say("unregistered", &[("names", &self.name(symbol)), ("n", &1)]));
        }
        if shape == Shape::How {
            let methods = graph.children(symbol);
            let methods = methods.filter(|&it| matches!(graph[it].kind, SymbolKind::Method | SymbolKind::Function));
            let own = [symbol].into_iter().filter(|&it| graph[it].kind.is_callable());
            self.tell_calls(&Vec::from_iter(own.chain(methods.take(TRACED_METHODS))), Some(symbol), draft);
        }
    }

    /// The main calls of the preferred start, or else of the one that sets most going.
    pub(super) fn tell_calls(&self, starts: &[SymbolId], preferred: Option<SymbolId>, draft: &mut Draft) {
        let graph = self.codebase.graph();
        let flows = starts.iter().map(|&it| Tracer::new(graph, self.codebase.analysis()).trace(it, FLOW_STEPS));
        let Some(flow) = flows.min_by_key(|it| (Some(it.start) != preferred, std::cmp::Reverse(it.steps.len()))) else {
            return;
        };
        let mut called = Vec::new();
        for step in flow.steps.iter().filter(|it| !it.is_guess) {
            let StepTarget::Symbol(callee) = step.target else { continue };
            if step.depth == 0 {
                called.push(self.name(callee));
            }
            let why = format!("{} calls {}", self.name(step.caller), self.name(step.declared.unwrap_or(callee)));
            draft.cite(Place { line: step.line, ..graph.place_of(step.caller) }, Some(step.caller), why);
        }
        if !called.is_empty() {
            let (name, steps) = (self.name(flow.start), called.join(" → "));
            draft.lines.push(self.wording().say("main_calls", &[("name", &name), ("steps", &steps)]));
        }
    }
}
