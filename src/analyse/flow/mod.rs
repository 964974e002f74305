//! Flows: what a call sets in motion when all goes well, cut down to the steps that tell the story.

mod actions;
mod receivers;
mod starts;

pub(super) use receivers::stored_function;
pub use starts::Start;

use super::Analysis;
use crate::graph::{DefFlags, Name, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::SiteKind;
use actions::Action;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

const MAX_DEPTH: usize = 7;
/// The most calls shown of any one function.
const MAX_BREADTH: usize = 6;
const FULL_WEIGHT: u32 = 10_000;

#[derive(Clone, Debug)]
pub struct Flow {
    pub start: SymbolId,
    /// In the order in which they are written; a step's own calls follow it.
    pub steps: Vec<FlowStep>,
    /// How many more calls the functions shown make, helpers and error handlers aside.
    pub left_out: usize,
}

#[derive(Clone, Debug)]
pub struct FlowStep {
    /// Zero for a call made by the start itself.
    pub depth: usize,
    /// The position of the step that led here.
    pub parent: Option<usize>,
    pub caller: SymbolId,
    pub target: StepTarget,
    /// In the caller's file.
    pub line: u32,
    pub when: When,
    /// The method that the call names, when the target is an override of it.
    pub declared: Option<SymbolId>,
    /// The overrides of an abstract target, when nothing tells which one runs. Most important first.
    pub candidates: Vec<SymbolId>,
    /// The receiver's type is inferred from the members used on it.
    pub is_guess: bool,
    /// The call is on the caller's own receiver.
    pub on_this: bool,
    /// A literal path given as the first argument.
    pub address: Option<Name>,
    weight: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StepTarget {
    Symbol(SymbolId),
    /// A function taken from the collection in this field or variable.
    Table(SymbolId),
    /// The function held in this field.
    Stored(SymbolId),
    /// A library function that acts on the world, by its dotted path.
    Library(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum When {
    Always,
    /// In a branch.
    Maybe,
    Repeatedly,
    /// In a callback.
    Later,
    /// In `finally` or `defer`.
    Finally,
}

impl Flow {
    /// The positions of the steps on the one chain of calls that best shows where the flow leads.
    pub fn spine(&self) -> Vec<usize> {
        let worth = |step: &FlowStep| {
            let is_goal = !matches!(step.target, StepTarget::Symbol(_));
            let bonus = if is_goal && step.when == When::Always { 5 } else { 2 + u64::from(is_goal) };
            u64::from(step.weight) * (1 + step.depth as u64) * bonus
        };

        let end = (0..self.steps.len()).max_by_key(|&at| (worth(&self.steps[at]), Reverse(at)));
        let mut spine: Vec<usize> = std::iter::successors(end, |&at| self.steps[at].parent).collect();
        spine.reverse();
        spine
    }

    /// The start and the project's functions that it reaches.
    pub fn symbols(&self) -> impl Iterator<Item = SymbolId> {
        let called =
            self.steps.iter().filter_map(|step| if let StepTarget::Symbol(it) = step.target { Some(it) } else { None });
        std::iter::once(self.start).chain(called)
    }
}

/// Each function's actions, found when a flow first passes through it.
#[derive(Debug)]
pub(super) struct Cache(Vec<OnceLock<Box<[Action]>>>);

impl Cache {
    pub fn new(graph: &CodeGraph) -> Self {
        Self(graph.symbol_ids().map(|_| OnceLock::new()).collect())
    }
}

#[derive(Clone, Copy)]
pub struct Tracer<'a> {
    graph: &'a CodeGraph,
    analysis: &'a Analysis,
}

/// A step that may be shown.
struct Node {
    step: FlowStep,
    /// The class of the object on which the target runs, as far as it is known.
    receiver: Option<SymbolId>,
    children: Vec<usize>,
}

impl<'a> Tracer<'a> {
    pub fn new(graph: &'a CodeGraph, analysis: &'a Analysis) -> Self {
        Self { graph, analysis }
    }

    /// The flow from a function or a script, in at most `limit` steps: the weightiest are kept.
    pub fn trace(&self, start: SymbolId, limit: usize) -> Flow {
        let mut nodes = Vec::new();
        let mut waiting = BinaryHeap::new();
        let mut roots = Vec::new();
        let mut shown = vec![StepTarget::Symbol(start)];
        let offer = |nodes: &mut Vec<Node>, waiting: &mut BinaryHeap<_>, found: Vec<Node>| {
            for node in found {
                waiting.push((node.step.weight, Reverse(nodes.len())));
                nodes.push(node);
            }
        };
        offer(&mut nodes, &mut waiting, self.calls_of(start, self.graph.owner(start), None));
        let mut left_out = 0;
        while let Some((weight, Reverse(at))) = waiting.pop() {
            let FlowStep { target, parent, depth, .. } = nodes[at].step;
            let siblings = parent.map_or(&mut roots, |parent| &mut nodes[parent].children);
            if shown.contains(&target) {
                continue;
            }
            // The start's own calls are its outline, so they have more room.
            let breadth = if parent.is_none() { MAX_BREADTH + 2 } else { MAX_BREADTH };
            if shown.len() > limit || siblings.len() >= breadth || weight < FULL_WEIGHT / 16 {
                left_out += 1;
                continue;
            }
            siblings.push(at);
            shown.push(target);
            if let StepTarget::Symbol(callee) = target
                && depth + 1 < MAX_DEPTH
                && self.graph[callee].kind.is_callable()
                && (nodes[at].step.on_this || !self.is_service(callee, start))
            {
                let found = self.calls_of(callee, nodes[at].receiver, Some((at, &nodes[at].step)));
                offer(&mut nodes, &mut waiting, found);
            }
        }

        let mut steps = Vec::new();
        roots.sort_unstable();
        let mut stack: Vec<(usize, Option<usize>)> = roots.iter().rev().map(|&at| (at, None)).collect();
        while let Some((at, parent)) = stack.pop() {
            nodes[at].children.sort_unstable();
            stack.extend(nodes[at].children.iter().rev().map(|&child| (child, Some(steps.len()))));
            steps.push(FlowStep { parent, ..nodes[at].step.clone() });
        }
        Flow { start, steps, left_out }
    }

    /// Whether many call it from outside its feature: how it works is another story.
    fn is_service(&self, callee: SymbolId, start: SymbolId) -> bool {
        let feature = |symbol: SymbolId| self.analysis.feature_of(self.graph[symbol].file).map(|it| it.id);
        self.analysis.fan_in(callee) >= 8 && feature(callee) != feature(start) && !self.passes_outside(callee)
    }

    fn actions(&self, symbol: SymbolId) -> &'a [Action] {
        self.analysis.actions.0[symbol.index()].get_or_init(|| self.find_actions(symbol).into())
    }

    fn calls_of(&self, caller: SymbolId, receiver: Option<SymbolId>, parent: Option<(usize, &FlowStep)>) -> Vec<Node> {
        let (depth, budget) = parent.map_or((0, FULL_WEIGHT), |(_, step)| (step.depth + 1, step.weight));
        let nodes =
            self.actions(caller).iter().map(|&Action { target, line, when, is_guess, on_this, address, weight }| {
                let weight = budget * weight / 105;
                let parent = parent.map(|it| it.0);
                let declared = None;
                let candidates = Vec::new();
                let step = FlowStep {
                    depth,
                    parent,
                    caller,
                    target,
                    line,
                    when,
                    declared,
                    candidates,
                    is_guess,
                    on_this,
                    address,
                    weight,
                };
                let mut node = Node { step, receiver: receiver.filter(|_| on_this), children: Vec::new() };
                if let StepTarget::Symbol(named) = target {
                    self.dispatch(named, &mut node);
                }
                node
            });
        nodes.collect()
    }

    /// Goes on to an override where the receiver's class, or there being only one, settles which runs.
    fn dispatch(&self, named: SymbolId, node: &mut Node) {
        let graph = self.graph;
        let mut runs = named;
        let overrides = self.overrides(named);
        // `super.save()` inside `save` means just what it names.
        let receiver = node.receiver.filter(|_| !overrides.is_empty() && !overrides.contains(&node.step.caller));
        let own = receiver.and_then(|class| receivers::member(graph, class, graph[named].name));
        if let Some(own) = own.filter(|own| overrides.contains(own)) {
            runs = own;
        } else if self.is_abstract(named) {
            let mut concrete: Vec<SymbolId> = overrides.into_iter().filter(|&it| !self.is_abstract(it)).collect();
            concrete.sort_by_key(|&it| (Reverse(self.analysis.importance(graph.owner(it).unwrap_or(it)) / 20), it));
            match concrete[..] {
                [only] => (runs, node.receiver) = (only, None),
                _ => node.step.candidates = concrete,
            }
        }
        node.step.target = StepTarget::Symbol(runs);
        node.step.declared = (runs != named).then_some(named);
        node.receiver = node.receiver.or(graph.owner(runs));
    }

    /// The project's own methods that replace this one, at any remove.
    pub(super) fn overrides(&self, method: SymbolId) -> Vec<SymbolId> {
        let mut found = vec![method];
        let mut seen = rustc_hash::FxHashSet::default();
        let mut next = 0;
        while let Some(&method) = found.get(next) {
            let edges = self.graph.edges_to(method).filter(|edge| edge.kind.is_override());
            found.extend(edges.map(|edge| edge.from).filter(|&it| self.graph.is_own(it) && seen.insert(it)));
            next += 1;
        }
        found.split_off(1)
    }

    /// Whether a method has no body, or one that only refuses.
    pub(super) fn is_abstract(&self, method: SymbolId) -> bool {
        let symbol = &self.graph[method];
        let Some(owner) = self.graph.owner(method).filter(|_| symbol.kind.is_callable()) else { return false };
        let sites = self.graph.facts(symbol.file).sites_of(symbol.def).map(|(_, site)| site);
        let mut acts = sites.filter(|site| !matches!(site.kind, SiteKind::Use));
        symbol.flags.intersects(DefFlags::ABSTRACT | DefFlags::DECLARATION)
            || match (acts.next(), acts.next()) {
                (None, _) => self.graph[owner].kind.is_contract(),
                (Some(first), second) => {
                    let last = second.filter(|second| second.expr == first.expr).unwrap_or(first);
                    last.kind == SiteKind::Raise && last.context.is_empty()
                }
            }
    }
}
