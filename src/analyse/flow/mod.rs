//! Flows: what a call sets in motion when all goes well, cut down to the steps that tell the story.

mod actions;
mod deeds;
mod distances;
mod pruning;
mod receivers;
mod starts;
mod timing;
mod triggers;

pub use deeds::Condition;
pub(super) use receivers::stored_function;
pub use starts::Start;

use super::Analysis;
use crate::base::order::Order;
use crate::graph::reads::{Memo, Whole};
use crate::graph::system::{InlineHandler, Part, Role, Worker};
use crate::graph::{BySymbol, DefFlags, Name, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::SiteKind;
use actions::Action;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

/// How many steps a flow has when it is told whole.
const FULL_FLOW: usize = 20;
const MAX_DEPTH: usize = 8;
/// The most calls shown of any one function.
const MAX_BREADTH: usize = 6;
/// The start's own calls are its outline, and changes are the point, so both have more room.
const MORE_FOR_START: usize = 2;
const MORE_FOR_CHANGES: usize = 5;
/// What a handler keeps of the weight of its message, in percent.
const AT_ONCE_PERCENT: u32 = 90;
const LATER_PERCENT: u32 = 70;
/// Of the overrides that change something, so many are followed.
const FOLLOWED_OVERRIDES: usize = 2;
const FULL_WEIGHT: u32 = 10_000;

#[derive(Clone, Debug)]
pub struct Flow {
    /// The route or worker whose flow it is.
    pub trigger: Option<Part>,
    /// For a handler without a name, the code that holds it.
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
    /// What decides whether it is taken.
    pub condition: Option<Condition>,
    /// The method that the call names, when the target is an override of it or what that method does.
    pub declared: Option<SymbolId>,
    /// The overrides of an abstract target, the most important first, or the target and its namesakes in the receiver's
    /// other classes, when nothing tells which one runs.
    pub candidates: Vec<SymbolId>,
    /// The receiver's type is inferred from the members used on it.
    pub is_guess: bool,
    /// The call is on the caller's own receiver.
    pub on_this: bool,
    /// A path given as the first argument, or a refusal's message.
    pub literal: Option<Name>,
    /// It is a write, a message or an outside call.
    is_change: bool,
    /// It is the write of its feature's main table, which the flow is there for.
    is_point: bool,
    /// It leads to a change, which is told where another function calls it.
    is_repeat: bool,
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
    /// A table that is read or written, a message that is sent, a route or an outside system that is asked.
    Part(Part, Role),
    /// The caller is turned away.
    Refusal(Condition),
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

impl FlowStep {
    /// Whether its target is only one of the methods that the call may run.
    pub fn is_open(&self) -> bool {
        matches!(self.target, StepTarget::Symbol(target) if self.candidates.contains(&target))
    }
}

impl Flow {
    /// The positions of the steps on the one chain of calls that best shows where the flow leads.
    pub fn spine(&self) -> Vec<usize> {
        let worth = |step: &FlowStep| {
            if matches!(step.target, StepTarget::Refusal(_)) {
                return 0;
            }
            let is_goal = match step.target {
                StepTarget::Symbol(_) => !step.candidates.is_empty(),
                StepTarget::Part(..) => step.is_change,
                _ => true,
            };
            let bonus = if is_goal && step.when == When::Always { 5 } else { 2 + u64::from(is_goal) };
            u64::from(step.weight) * (1 + step.depth as u64) * bonus
        };

        // One of several overrides, or a callback that only may run, is not the way.
        let is_fork = |step: &FlowStep| {
            !step.candidates.is_empty() || matches!(step.target, StepTarget::Part(_, Role::Fires)) && !step.is_change
        };
        let is_aside = |at: usize| {
            let mut above = std::iter::successors(self.steps[at].parent, |&above| self.steps[above].parent);
            above.any(|above| is_fork(&self.steps[above]))
        };
        let end = (0..self.steps.len())
            .filter(|&at| worth(&self.steps[at]) > 0 && !is_aside(at))
            .max_by_key(|&at| (self.steps[at].is_point, worth(&self.steps[at]), Reverse(at)));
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
pub(super) struct Cache {
    by_symbol: BySymbol<Memo<Box<[Action]>>>,
    /// The triggered flows of each feature.
    by_feature: OnceLock<Vec<Memo<Vec<Flow>>>>,
    to_deeds: Whole<OnceLock<distances::Distances>>,
    to_pivots: Whole<OnceLock<distances::Distances>>,
}

impl Cache {
    pub fn new(graph: &CodeGraph) -> Self {
        let by_symbol = BySymbol::new(graph);
        Self { by_symbol, by_feature: OnceLock::new(), to_deeds: Whole::default(), to_pivots: Whole::default() }
    }
}

#[derive(Clone, Copy)]
pub struct Tracer<'a> {
    graph: &'a CodeGraph,
    analysis: &'a Analysis,
}

/// How much of a flow is traced.
#[derive(Clone, Copy)]
struct Room<'r> {
    steps: usize,
    /// The most calls of any one function.
    breadth: usize,
    /// Functions that are told apart from the steps, as a route's guards are.
    told: &'r [SymbolId],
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
        self.trace_from(start, self.actions(start), Room { steps: limit, breadth: MAX_BREADTH, told: &[] })
    }

    fn trace_inline(&self, handler: &InlineHandler, room: Room) -> Flow {
        let graph = self.graph;
        let last_site = graph.facts(handler.file).sites.iter().rfind(|site| handler.lines.contains(&site.line));
        let holder = last_site.and_then(|site| site.owner).map(|def| graph.symbol_of(handler.file, def));
        let holder = holder.unwrap_or(graph[handler.file].symbol);
        self.trace_from(holder, &self.find_actions(holder, Some(&handler.lines)), room)
    }

    fn trace_from(&self, start: SymbolId, actions: &[Action], room: Room) -> Flow {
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
        offer(&mut nodes, &mut waiting, self.nodes_for(start, actions, self.graph.owner(start), None));
        let mut left_out = 0;
        while let Some((weight, Reverse(at))) = waiting.pop() {
            let FlowStep { target, parent, depth, is_change, .. } = nodes[at].step;
            let siblings = parent.map_or(&mut roots, |parent| &mut nodes[parent].children);
            let is_repeat = shown.contains(&target);
            let is_wanted = match target {
                StepTarget::Symbol(it) if is_repeat => {
                    it != start && self.distance_to_deed(it).is_some_and(|far| far <= 1)
                }
                StepTarget::Symbol(it) => !room.told.contains(&it),
                _ => !is_repeat,
            };
            if !is_wanted {
                continue;
            }
            let breadth = room.breadth
                + if parent.is_none() { MORE_FOR_START } else { 0 }
                + if is_change { MORE_FOR_CHANGES } else { 0 };
            if shown.len() > room.steps || siblings.len() >= breadth || weight < FULL_WEIGHT / 16 {
                left_out += usize::from(!is_repeat);
                continue;
            }
            siblings.push(at);
            shown.extend(Some(target).filter(|_| !nodes[at].step.is_open()));
            nodes[at].step.is_repeat = is_repeat;
            if depth + 1 < MAX_DEPTH && !is_repeat {
                let found = self.children(start, at, &nodes[at]);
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
        Flow { trigger: None, start, steps, left_out }
    }

    /// What the step at a position leads to: its function's calls or overrides, or the handlers of its message.
    fn children(&self, start: SymbolId, at: usize, Node { step, receiver, .. }: &Node) -> Vec<Node> {
        let system = &self.graph.system;
        let handle = |starts: &[SymbolId], when: When| -> Vec<Action> {
            let weight = if when == When::Later { LATER_PERCENT } else { AT_ONCE_PERCENT };
            let action = |&handler| Action { when, ..Action::new(StepTarget::Symbol(handler), step.line, weight) };
            starts.iter().map(action).collect()
        };
        let handlers = match step.target {
            StepTarget::Symbol(_) if !step.candidates.is_empty() => {
                let mut doers = step.candidates.clone();
                doers.retain(|&candidate| self.distance_to_deed(candidate).is_some());
                doers.order_by(|&it| {
                    Reverse(self.graph[it].end_line.saturating_sub(self.graph[it].line).checked_ilog2())
                });
                handle(&doers[..doers.len().min(FOLLOWED_OVERRIDES)], When::Maybe)
            }
            StepTarget::Symbol(callee) if self.graph[callee].kind.is_callable() => {
                let is_told = step.on_this || !self.is_service(callee, start);
                let actions = if is_told { self.actions(callee) } else { &[] };
                return self.nodes_for(callee, actions, *receiver, Some((at, step)));
            }
            StepTarget::Part(Part::Route(route), _) => handle(&system[route].starts, When::Always),
            StepTarget::Part(Part::Worker(fired), _) => {
                let is_listener = |worker: &&Worker| worker.is_registered && worker.trigger == system[fired].trigger;
                let is_fired = |worker: &&Worker| worker.fired_by == system[fired].fired_by;
                let listeners = system.workers.iter().filter(is_listener).filter(is_fired);
                let when = |worker: &Worker| if worker.is_immediate { When::Always } else { When::Later };
                listeners.flat_map(|worker| handle(&worker.starts, when(worker))).collect()
            }
            _ => Vec::new(),
        };
        self.nodes_for(step.caller, &handlers, None, Some((at, step)))
    }

    /// Whether many call it from outside its feature: how it works is another story.
    fn is_service(&self, callee: SymbolId, start: SymbolId) -> bool {
        let feature = |symbol: SymbolId| self.analysis.feature_of(self.graph[symbol].file).map(|it| it.id);
        let acts = self.passes_outside(callee) || self.distance_to_deed(callee).is_some();
        self.analysis.fan_in(callee) >= 8 && feature(callee) != feature(start) && !acts
    }

    fn actions(&self, symbol: SymbolId) -> &'a [Action] {
        self.analysis.actions.by_symbol.of(symbol).get_or_init(self.graph, || self.find_actions(symbol, None).into())
    }

    fn nodes_for(
        &self,
        caller: SymbolId,
        actions: &[Action],
        receiver: Option<SymbolId>,
        parent: Option<(usize, &FlowStep)>,
    ) -> Vec<Node> {
        let (depth, budget) = parent.map_or((0, FULL_WEIGHT), |(_, step)| (step.depth + 1, step.weight));
        let node = |action: &Action| {
            let step = FlowStep {
                depth,
                parent: parent.map(|(at, _)| at),
                caller,
                target: action.target,
                line: action.line,
                when: action.when,
                condition: action.condition,
                declared: action.through,
                candidates: action.alternatives.clone(),
                is_guess: action.is_guess,
                on_this: action.on_this,
                literal: action.literal,
                is_change: matches!(action.target, StepTarget::Part(part, role)
                    if deeds::changes_something(&self.graph.system, role, part)),
                is_point: false,
                is_repeat: false,
                weight: budget * action.weight / 105,
            };
            let mut node = Node { step, receiver: receiver.filter(|_| action.on_this), children: Vec::new() };
            if let StepTarget::Symbol(named) = action.target
                && action.alternatives.is_empty()
            {
                self.dispatch(named, &mut node);
            }
            node
        };
        actions.iter().map(node).collect()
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
            concrete.order_by(|&it| (Reverse(self.analysis.importance(graph.owner(it).unwrap_or(it)) / 20), it));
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
            found.extend(self.graph.overriders(method).filter(|&it| self.graph.is_own(it) && seen.insert(it)));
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
