//! An application's flows: each starts at a route or a worker, and they are chosen by what they change.

use super::{FULL_FLOW, FULL_WEIGHT, Flow, FlowStep, MAX_BREADTH, Room, StepTarget, Tracer};
use crate::analyse::Feature;
use crate::base::order::Order;
use crate::base::text::{is_among, split_identifier};
use crate::graph::reads::Memo;
use crate::graph::system::{Action, Handler, Part, Role, Route, RouteId, RouteKind, TableId, Tie, WorkerKind};
use crate::graph::{SymbolId, Touched, Within};
use std::cmp::Reverse;

/// So many of a feature's triggers are traced to choose among them, and so many starts of one trigger.
const TRIED_TRIGGERS: usize = 14;
const TRIED_STARTS: usize = 4;
const FLOWS_OF_FEATURE: usize = 3;
/// How far up from a request its screen is looked for.
const MAX_WAY_TO_SCREEN: usize = 300;
/// So many of a route's requests are tried to find one that comes from a screen.
const TRIED_REQUESTS: usize = 6;
/// A flow is traced this many times as far as it is told, so that what is left of it leads somewhere.
const SURVEY: usize = 3;

/// First words of the names of everyday routes, and of those that are seldom what a feature is for.
const MAKING: &str = "create store add new post upload submit send publish register generate place checkout";
const UNMAKING: &str = "delete destroy remove undelete cancel copy clone duplicate reset bulk batch";

/// What a step adds to the worth of its flow.
mod worth {
    pub const CREATES: u32 = 6;
    pub const UPDATES: u32 = 3;
    pub const DELETES: u32 = 1;
    pub const SENDS: u32 = 5;
    /// More, for making a row of the table that the feature uses most.
    pub const CREATES_MAIN_ROW: u32 = 14;
    /// A flow that changes everything is seldom the everyday one.
    pub const MOST_FROM_STEPS: u32 = 20;
    /// A job gains one for each place that queues it, up to this many.
    pub const MOST_SENDERS: usize = 10;
    pub const HAS_CALLER: u32 = 2;
}

impl<'a> Tracer<'a> {
    /// What a route or a worker sets in motion. `None` if its code is not the project's.
    pub fn trace_part(&self, part: Part, limit: usize) -> Option<Flow> {
        let system = &self.graph.system;
        let (handler, starts, guards) = match part {
            Part::Route(route) => (&system[route].handler, &system[route].starts, &system[route].guards[..]),
            Part::Worker(worker) => (&system[worker].handler, &system[worker].starts, &[][..]),
            _ => return None,
        };
        let told: Vec<SymbolId> = guards.iter().filter_map(|guard| guard.symbol).collect();
        let trace = |room: Room| match handler {
            Handler::Inline(inline) => Some(self.trace_inline(inline, room)),
            _ => (starts.iter().take(TRIED_STARTS))
                .map(|&start| self.trace_from(start, self.actions(start), room))
                .min_by_key(|flow| Reverse((flow.changes().count(), flow.steps.len()))),
        };
        let mut survey = trace(Room { steps: SURVEY * limit, breadth: SURVEY * MAX_BREADTH, told: &told })?;
        self.mark_point(&mut survey, part);
        let flow = match survey.changes().count() {
            0 => trace(Room { steps: limit, breadth: MAX_BREADTH, told: &told })?,
            _ => self.prune(survey, limit),
        };
        Some(Flow { trigger: Some(part), ..flow })
    }

    fn mark_point(&self, flow: &mut Flow, trigger: Part) {
        let feature = self.analysis.feature_of_part(self.graph, trigger).map(|id| self.analysis.feature(id));
        let main = feature.and_then(|feature| self.analysis.tables_of_feature(self.graph, feature).first().copied());
        let writes_it =
            |step: &&mut FlowStep| step.change().is_some_and(|(part, _)| Some(part) == main.map(Part::Table));
        if let Some(step) = flow.steps.iter_mut().filter(writes_it).min_by_key(|step| Reverse(step.weight)) {
            step.is_point = true;
        }
    }

    /// The flows that change most, each of which changes something that the earlier ones do not.
    pub(super) fn triggered_flows(&self, feature: &Feature) -> &'a [Flow] {
        let cells = || self.analysis.features().iter().map(|_| Memo::default()).collect();
        // The feature is asked for again inside, so that the memo has it among its reads.
        self.analysis.actions.by_feature.get_or_init(cells)[feature.id.index()]
            .get_or_init(self.graph, || self.choose_flows(self.analysis.feature(feature.id)))
    }

    fn choose_flows(&self, feature: &Feature) -> Vec<Flow> {
        let parts = self.analysis.parts_of_feature(self.graph, feature.id);
        let main_table = self.analysis.tables_of_feature(self.graph, feature).first().copied();
        let mut triggers: Vec<(u32, Part)> =
            parts.iter().filter_map(|&part| Some((self.promise(part, main_table)?, part))).collect();
        triggers.order_by(|&(promise, _)| Reverse(promise));
        let traced = triggers.into_iter().take(TRIED_TRIGGERS).filter_map(|(_, part)| self.trace_part(part, FULL_FLOW));
        let mut flows: Vec<Flow> = traced.collect();
        flows.order_by(|flow| Reverse(self.worth(flow, main_table)));
        let mut chosen: Vec<Flow> = Vec::new();
        for flow in flows {
            let is_new = |change| chosen.iter().all(|earlier| earlier.changes().all(|known| known != change));
            if chosen.len() < FLOWS_OF_FEATURE && flow.changes().any(is_new) {
                chosen.push(flow);
            }
        }
        chosen
    }

    /// A cheap guess at a trigger's worth; `None` if it leads to no change.
    fn promise(&self, part: Part, main_table: Option<TableId>) -> Option<u32> {
        let system = &self.graph.system;
        let leads_to_deed = |starts: &[SymbolId]| starts.iter().any(|&start| self.distance_to_deed(start).is_some());
        match part {
            Part::Route(route) => {
                let route = &system[route];
                let changes = !route.writes.is_empty() || leads_to_deed(&route.starts);
                let writes_main = main_table.is_some_and(|table| route.writes.contains(&table));
                let promise = route.writes.len().min(5) as u32
                    + 4 * u32::from(writes_main)
                    + 4 * u32::from(route.method == "POST")
                    + 8 * u32::from(self.is_named(route, MAKING));
                (changes && route.kind != RouteKind::Page).then_some(promise)
            }
            Part::Worker(worker) => {
                let worker = &system[worker];
                let stands_alone = worker.is_registered && !worker.is_immediate && worker.kind != WorkerKind::Command;
                (stands_alone && leads_to_deed(&worker.starts)).then_some(7)
            }
            _ => None,
        }
    }

    fn worth(&self, flow: &Flow, main_table: Option<TableId>) -> u32 {
        let system = &self.graph.system;
        let creates = |role: Role| matches!(role, Role::Accesses(Action::Insert | Action::Save));
        let of_step = |step: &FlowStep| {
            let points = match step.change()? {
                (_, role) if creates(role) => worth::CREATES,
                (_, Role::Accesses(Action::Delete)) => worth::DELETES,
                (_, Role::Accesses(_)) => worth::UPDATES,
                (Part::Worker(worker), _) if !system[worker].is_immediate => {
                    worth::SENDS + system[worker].fired_by.len().min(worth::MOST_SENDERS) as u32
                }
                _ => worth::SENDS,
            };
            Some(points * step.weight)
        };
        let from_steps = flow.steps.iter().filter_map(of_step).sum::<u32>() / FULL_WEIGHT;
        let mut total = from_steps.min(worth::MOST_FROM_STEPS);
        let Some(Part::Route(route)) = flow.trigger else { return total * 3 / 4 };
        // Below a row's own address, saving it changes it.
        let is_of_a_row = names_a_row(&system[route]) && !self.is_named(&system[route], MAKING);
        let makes = |role: Role| role == Role::Accesses(Action::Insert) || creates(role) && !is_of_a_row;
        if flow.changes().any(|(part, role)| makes(role) && Some(part) == main_table.map(Part::Table)) {
            total += worth::CREATES_MAIN_ROW;
        }
        if self.requests_of(route).next().is_some() {
            total += worth::HAS_CALLER;
        }
        let route = &system[route];
        match route.method.as_str() {
            "GET" | "DELETE" => total / 2,
            _ if self.is_named(route, UNMAKING) => total / 2,
            "PUT" | "PATCH" => total * 2 / 3,
            _ if self.is_named(route, MAKING) => total * 3 / 2,
            _ => total,
        }
    }

    /// Whether its handler's name or the end of its path starts with one of some words.
    fn is_named(&self, route: &Route, words: &str) -> bool {
        let handler = route.handler.symbol().map(|handler| self.graph[handler].name.as_str());
        let end = route.path.rsplit('/').find(|segment| !segment.is_empty());
        let mut names = handler.into_iter().chain(end);
        names.any(|name| split_identifier(name).first().is_some_and(|word| is_among(word, words)))
    }

    /// The places in the product that surely request a route.
    fn requests_of(&self, route: RouteId) -> impl Iterator<Item = Tie> {
        let requests = self.graph.system.requests.iter().filter(move |request| request.route == route);
        requests.map(|request| request.by).filter(|by| by.confidence.is_sure() && !self.graph.is_test(by.symbol))
    }

    /// The plainest code that requests a route, from a screen if any does.
    pub fn origin(&self, route: RouteId) -> Option<(SymbolId, Option<RouteId>)> {
        let mut callers: Vec<SymbolId> = self.requests_of(route).map(|by| by.symbol).collect();
        callers.order_by(|&caller| self.graph[caller].qualified_name.len());
        let mut tried = callers.iter().take(TRIED_REQUESTS);
        let shown = tried.find_map(|&caller| Some((caller, Some(self.screen_of(caller, route)?))));
        shown.or(callers.first().map(|&caller| (caller, None)))
    }

    /// The nearest screen that leads to some code. That of a template is the route that renders it. A form that both
    /// adds and edits is on two screens, and that of one row does not make the request that names none.
    fn screen_of(&self, code: SymbolId, requested: RouteId) -> Option<RouteId> {
        let graph = self.graph;
        let is_screen = |route: &Route| route.is_page() || graph.file_of(code).is_template && route.method == "GET";
        let start = [code];
        let users = graph.walk(Touched::only(&start), Within::ProductCode).take_while(|reached| !reached.is_guess);
        let users = users.take(MAX_WAY_TO_SCREEN).map(|reached| reached.symbol);
        let around = [code].into_iter().chain(users).flat_map(|symbol| graph.lineage(symbol));
        let screens = around.flat_map(|symbol| graph.ties_of(symbol)).filter_map(|tie| match tie.part {
            Part::Route(route) if tie.role == Role::Handles && is_screen(&graph.system[route]) => Some(route),
            _ => None,
        });
        screens.min_by_key(|&screen| names_a_row(&graph.system[screen]) && !names_a_row(&graph.system[requested]))
    }
}

fn names_a_row(route: &Route) -> bool {
    route.path.contains([':', '{', '<', '['])
}

impl Flow {
    /// Its writes, messages and outside calls.
    pub fn changes(&self) -> impl Iterator<Item = (Part, Role)> + '_ {
        self.steps.iter().filter_map(FlowStep::change)
    }
}

impl FlowStep {
    pub fn change(&self) -> Option<(Part, Role)> {
        match self.target {
            StepTarget::Part(part, role) if self.is_change => Some((part, role)),
            _ => None,
        }
    }
}
