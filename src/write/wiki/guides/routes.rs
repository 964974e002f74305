//! `guides/routes.md`: each route with its handler, its guards, its callers and its tables.

use crate::analyse::FeatureId;
use crate::base::order::Order;
use crate::graph::system::{Guard, Handler, Part, PartKind, Route, RouteId, RouteKind, TableId, Tie};
use crate::write::describe::route_summary;
use crate::write::wiki::page::{Drafted, Front, Page};
use crate::write::wiki::system::{code_links, part_links, unread};
use crate::write::wiki::table::{Row, Table};
use crate::write::wiki::{features, flows, markdown, recipes};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// A longer page is slow to open.
const MAX_ROUTES: usize = 1000;
const MAX_GUARDS: usize = 8;
const OPEN_IN_LEGEND: usize = 12;
const MAX_IN_LEGEND: usize = 80;
const MAX_TABLES: usize = 8;
const MAX_CALLERS: usize = 3;

#[derive(Serialize, Hash)]
struct View {
    total: usize,
    frameworks: String,
    has_unmounted: bool,
    has_unknown: bool,
    /// Names the frameworks whose routes obs cannot read.
    unread: String,
    /// The guards that every route has, screens aside. Groups and rows leave them out.
    guards: String,
    /// Names the other files that list the routes' paths.
    listed_in: String,
    /// Each guard once, with what it checks.
    legend: Table,
    /// By feature.
    groups: Vec<Group>,
    left_out: usize,
}

#[derive(Serialize, Hash)]
struct Group {
    title: String,
    rows: Vec<RouteRow>,
}

#[derive(Serialize, Hash)]
struct RouteRow {
    route: String,
    summary: String,
    handler: String,
    chain: String,
    declared: String,
    guards: String,
    writes: String,
    /// Without those that it writes.
    reads: String,
    requested_by: String,
}

pub fn draft(page: &Page) -> Drafted {
    let system = &page.graph.system;
    let all = &system.routes;
    let mut by_feature: BTreeMap<(bool, Option<FeatureId>), Vec<RouteId>> = BTreeMap::new();
    for route in system.route_ids().take(MAX_ROUTES) {
        let feature = page.analysis.feature_of_part(page.graph, Part::Route(route));
        by_feature.entry((feature.is_none(), feature)).or_default().push(route);
    }
    let shared = shared_guards(all);
    let requests = system.requests_by_route();
    let group = |((_, feature), mut routes): ((bool, Option<FeatureId>), Vec<RouteId>)| {
        routes.order_by(|&route| system[route].kind != RouteKind::Page);
        let rows = routes.into_iter().map(|route| row(page, &system[route], shared, &requests[route.index()]));
        let title = feature.map_or_else(|| page.text("guides.other_routes").into(), |id| features::heading(page, id));
        Group { title, rows: rows.collect() }
    };
    let frameworks: BTreeSet<&str> = all.iter().map(|route| route.framework.as_str()).collect();
    let view = View {
        total: all.len(),
        frameworks: page.list(frameworks.into_iter().map(markdown::text), usize::MAX),
        has_unmounted: all.iter().any(|route| !route.is_mounted),
        has_unknown: all.iter().any(|route| route.path.contains('…')),
        unread: unread(page, PartKind::Routes),
        guards: guards(page, shared),
        listed_in: recipes::of_routes(page),
        legend: legend(page),
        groups: by_feature.into_iter().map(group).collect(),
        left_out: all.len().saturating_sub(MAX_ROUTES),
    };
    page.note("routes.md", Front::new("guide"), &view)
}

/// The guards with which every route but a screen begins.
fn shared_guards(routes: &[Route]) -> &[Guard] {
    let mut lists = routes.iter().filter(|route| route.kind != RouteKind::Page).map(|route| route.guards.as_slice());
    let first = lists.next().filter(|_| routes.len() > 1).unwrap_or_default();
    lists.fold(first, |shared, own| &shared[..shared.iter().zip(own).take_while(|(a, b)| a.name == b.name).count()])
}

fn legend(page: &Page) -> Table {
    let (graph, system) = (page.graph, &page.graph.system);
    Table::new(&system.distinct_guards(), OPEN_IN_LEGEND, MAX_IN_LEGEND, |uses| {
        let (route, guard) = uses[0];
        let name = match guard.symbol {
            Some(symbol) if guard.head().ends_with(graph.name(symbol)) => page.link(symbol),
            Some(symbol) => page.link_as(symbol, guard.head()),
            None => markdown::code(guard.head()),
        };
        let mut about = vec![page.prose(&page.describer.guard(&system[route], guard))];
        if uses.len() > 1 && uses.iter().all(|(_, other)| other.at == guard.at) {
            about.push(page.say("guides.guard_set_at", &[("place", &page.place(guard.at))]));
        }
        about.retain(|sentence| !sentence.is_empty());
        Row::new(name, uses.len().to_string(), about.join(page.text("guides.sentence_gap")))
    })
}

pub fn guards(page: &Page, guards: &[Guard]) -> String {
    page.list(guards.iter().map(|it| guard(page, it)), MAX_GUARDS)
}

/// A link to its code, or its place where that is all that tells of it.
fn guard(page: &Page, guard: &Guard) -> String {
    let alternative = guard.name.strip_prefix(Guard::OR);
    let name = alternative.unwrap_or(&guard.name);
    let mut shown = match (guard.symbol, name.strip_prefix(Guard::IF)) {
        (Some(symbol), _) => page.link_as(symbol, name),
        (None, Some(condition)) => page.say("guides.guard_refuses", &[("condition", &markdown::code(condition))]),
        (None, None) => markdown::code(name),
    };
    if guard.symbol.is_none() && (guard.head().is_empty() || page.graph.file_at(&guard.at.path).is_none()) {
        shown = page.say("guides.at", &[("what", &shown), ("where", &page.place(guard.at))]);
    }
    if alternative.is_some() { page.say("guides.guard_or", &[("guard", &shown)]) } else { shown }
}

fn row(page: &Page, route: &Route, shared: &[Guard], requests: &[Tie]) -> RouteRow {
    let chain = route.flow(page.graph, page.analysis).map(|flow| match () {
        () if route.handler == Handler::Symbol(flow.start) => flows::onward(page, &flow),
        () if flow.steps.is_empty() => page.link(flow.start),
        () => flows::line(page, &flow),
    });
    let is_screen = route.kind == RouteKind::Page;
    let label = match is_screen {
        true => page.say("guides.screen", &[("path", &markdown::code(&route.path))]),
        false => markdown::code(&route.label()),
    };
    let tables =
        |tables: &mut dyn Iterator<Item = &TableId>| part_links(page, tables.copied().map(Part::Table), MAX_TABLES);
    RouteRow {
        route: label + if route.is_mounted { "" } else { " †" },
        summary: markdown::text(&route_summary(page.graph, route)),
        handler: match &route.handler {
            &Handler::Symbol(handler) => page.link(handler),
            Handler::Inline(_) => page.text("guides.inline").to_owned(),
            Handler::Written(text) => markdown::code(text),
        },
        chain: chain.filter(|_| !is_screen).unwrap_or_default(),
        declared: page.location(&page.graph[route.file].path, route.line),
        guards: match route.guards.get(if is_screen { 0 } else { shared.len() }..).unwrap_or_default() {
            [] if route.guards.is_empty() && !is_screen => page.text("guides.no_guard").to_owned(),
            own => guards(page, own),
        },
        writes: tables(&mut route.writes.iter()),
        reads: tables(&mut route.reads.iter().filter(|table| !route.writes.contains(table))),
        requested_by: code_links(page, requests.iter().copied(), MAX_CALLERS),
    }
}
