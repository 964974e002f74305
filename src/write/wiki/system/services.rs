//! `system/services.md`: what runs, and what it talks to.

use super::essentials::outside_addresses;
use super::links::code_links;
use super::{DATA, settings, stores};
use crate::analyse::{Effect, FeatureId};
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::{is_among, split_identifier};
use crate::graph::SymbolId;
use crate::graph::system::{Outside, OutsideKind, Part, Role, RouteKind, Service};
use crate::index::facts::SiteId;
use crate::index::stack::{Holds, is_deployed};
use crate::write::wiki::grid::Grid;
use crate::write::wiki::mermaid::{Arrow, Flowchart, Shape};
use crate::write::wiki::page::{Drafted, Front, Page};
use crate::write::wiki::{features, markdown};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

const MAX_NODES: usize = 24;
/// With more, those to monitoring, which every service has, are left to the table.
const FEW_ARROWS: usize = 16;
const MAX_ROWS: usize = 200;
const MAX_NAMES: usize = 12;
const MAX_LEADS: usize = 24;
/// Words in the names of the calls by which a server waits for its own clients.
const LISTENING: &str = "listen listener serve server accept bind";
const MAX_USERS: usize = 3;
const MAX_FEATURES: usize = 4;
/// What more features call is common property, and its callers say nothing of the system that it uses.
const MOST_CALLING_FEATURES: usize = 8;

#[derive(Serialize, Hash)]
struct View {
    diagram: String,
    services: Grid,
    outside: Grid,
    /// These two lead to the systems that have no name in the source.
    addresses: Grid,
    senders: Grid,
}

pub fn draft(page: &Page) -> Drafted {
    let system = &page.graph.system;
    let service_head = ["system.service", "system.code", "system.holds", "system.uses", "system.shown_by"];
    let outside_head = ["common.name", "common.kind", "system.used_for", "system.used_by", "system.shown_by"];
    let sender_head = ["system.code", "common.purpose", "system.used_for"];
    let ways = Ways::new(page);
    let view = View {
        diagram: diagram(page),
        services: Grid::new(page, service_head, &system.services, MAX_ROWS, |service| {
            service_row(page, service, &ways)
        }),
        outside: Grid::new(page, outside_head, &system.outside, MAX_ROWS, |outside| outside_row(page, outside)),
        addresses: settings::grid(page, &outside_addresses(&system.settings), MAX_LEADS),
        senders: Grid::new(page, sender_head, &other_senders(page), MAX_LEADS, |&sender| {
            let triggers = page.analysis.served(page.graph).triggers(&[sender]);
            [page.link(sender), page.summary(sender), trigger_links(page, triggers.into_iter())]
        }),
    };
    page.note("services.md", Front::new("overview"), &view)
}

/// Empty if nothing is known to use anything.
pub fn diagram(page: &Page) -> String {
    let system = &page.graph.system;
    let mut chart = Flowchart::new(page, "LR", MAX_NODES);
    let mut node = |part: Part| {
        let shape = match part {
            Part::Outside(position) if stores::holds_data(system.outside[position].kind) => Shape::Store,
            Part::Outside(_) => Shape::Round,
            _ => Shape::Box,
        };
        let name = system.name_of(part);
        chart.node(&name, &name, shape, page.page_of_part(part))
    };
    let mut arrows: Vec<(Part, Part)> = Vec::new();
    for (position, service) in system.services.iter().enumerate() {
        let used = service.uses.iter().filter_map(|name| system.deployed_named(name));
        arrows.extend(used.map(|used| (Part::Service(position), used)));
    }
    // The project's own services and its stores keep their place when there is no room for all.
    arrows.order_by(|&(_, used)| if let Part::Outside(at) = used { Some(system.outside[at].kind) } else { None });
    let is_monitor = |part| matches!(part, Part::Outside(at) if system.outside[at].kind == OutsideKind::Monitoring);
    let all = arrows.len();
    arrows.retain(|&(_, used)| all <= FEW_ARROWS || !is_monitor(used));
    let ways = Ways::new(page);
    let label = |user: Part, used: Part| ways.between(page, &system.name_of(user), &system.name_of(used));
    let arrows: Vec<_> = arrows.into_iter().map(|(user, used)| (node(user), node(used), label(user, used))).collect();
    for (user, used, label) in arrows {
        chart.edge(user, used, Arrow::Solid, &label);
    }
    chart.finish()
}

/// How the code of one service reaches another: for the names of both, the keys of words.
struct Ways<'g>(BTreeMap<(&'g str, &'g str), BTreeSet<&'static str>>);

impl<'g> Ways<'g> {
    fn new(page: &Page<'g>) -> Self {
        let graph = page.graph;
        let system = &graph.system;
        let service = |path: &str| system.service_of(path).map(|service| service.name.as_str());
        let requests = system.requests.iter().map(|it| (it.by, graph.path(system[it.route].file), "system.by_request"));
        let messages = (system.workers.iter().filter(|worker| worker.is_registered))
            .flat_map(|worker| worker.fired_by.iter().map(|&by| (by, worker.at.path.as_str(), "system.by_message")));
        let mut ways: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (by, target, way) in requests.chain(messages).filter(|(by, ..)| !graph.is_test(by.symbol)) {
            if let Some(ends) = service(graph.path(by.file)).zip(service(target)) {
                ways.entry(ends).or_default().insert(way);
            }
        }
        Self(ways)
    }

    /// Empty if only the deployment shows it.
    fn between(&self, page: &Page, user: &str, used: &str) -> String {
        let ways = self.0.iter().filter(|&(&ends, _)| ends == (user, used)).flat_map(|(_, ways)| ways);
        ways.map(|way| page.text(way)).collect::<Vec<_>>().join(page.text("common.comma"))
    }
}

fn service_row(page: &Page, service: &Service, ways: &Ways) -> [String; 5] {
    let system = &page.graph.system;
    let code = match service.folder.as_deref() {
        None => String::new(),
        Some("") => page.text("system.whole_project").to_owned(),
        Some(folder) => {
            let label = format!("{}/", paths::tail(folder));
            let path = page.plan.folder_page_within(folder);
            path.map_or_else(|| page.link_folder(folder, &label), |path| page.link_path(path, &label))
        }
    };
    let is_inside = |path: &str| system.service_of(path).is_some_and(|around| around.name == service.name);
    let routes = system.routes.iter().filter(|route| is_inside(page.graph.path(route.file)));
    let (screens, routes): (Vec<_>, Vec<_>) = routes.partition(|route| route.kind == RouteKind::Page);
    let workers = system.workers.iter().filter(|worker| is_inside(&worker.at.path)).count();
    let mut counts =
        vec![("system.n_screens", screens.len()), ("system.n_routes", routes.len()), ("system.n_workers", workers)];
    counts.retain(|&(_, count)| count > 0);
    let used = |name: &String| match ways.between(page, &service.name, name) {
        way if way.is_empty() => markdown::text(name),
        way => markdown::text(name) + &page.say("flows.notes", &[("notes", &way)]),
    };
    [
        markdown::text(&service.name),
        code,
        page.list(counts.into_iter().map(|(key, count)| page.say(key, &[("n", &count)])), usize::MAX),
        page.list(service.uses.iter().map(used), MAX_NAMES),
        page.place(service.at),
    ]
}

fn outside_row(page: &Page, outside: &Outside) -> [String; 5] {
    let kind: &str = outside.kind.into();
    [
        markdown::text(&outside.name),
        page.text(&format!("system.outside_{kind}")).to_owned(),
        used_for(page, outside),
        code_links(page, outside.used_by.iter().copied(), MAX_USERS),
        page.place(outside.at),
    ]
}

/// The features of the code that uses it and of that code's callers, then the routes and workers that lead there.
/// The one database with tables is used for those.
fn used_for(page: &Page, outside: &Outside) -> String {
    let graph = page.graph;
    let mut with_tables = graph.system.outside.iter().filter(|other| stores::holds(other) == Holds::Tables);
    if with_tables.next() == Some(outside) && with_tables.next().is_none() && !graph.system.tables.is_empty() {
        return page.link_planned(DATA).unwrap_or_default();
    }
    let feature_of = |symbol: SymbolId| {
        page.analysis.feature_of(graph[symbol].file).filter(|_| graph.is_core(symbol)).map(|feature| feature.id)
    };
    let mut votes: BTreeMap<FeatureId, usize> = BTreeMap::new();
    let mut triggers = BTreeSet::new();
    for tie in &outside.used_by {
        // An import speaks for its whole file.
        let users = graph.with_members(&[tie.symbol]);
        let called = users.iter().flat_map(|&user| graph.overridden(user).chain([user]));
        let calls =
            called.flat_map(|it| graph.edges_to(it)).filter(|edge| edge.is_sure_call() && edge.file != tie.file);
        let mut features: BTreeSet<FeatureId> = calls.filter_map(|edge| feature_of(edge.from)).collect();
        // Of a file that imports several clients, it is not known which one a caller comes for.
        let is_other = |part| matches!(part, Part::Outside(at) if graph.system.outside[at].name != outside.name);
        let is_shared = graph.ties_of(tie.symbol).iter().any(|other| is_other(other.part));
        if features.len() > MOST_CALLING_FEATURES || is_shared && !graph[tie.symbol].kind.is_callable() {
            features.clear();
        }
        features.into_iter().chain(feature_of(tie.symbol)).for_each(|feature| *votes.entry(feature).or_default() += 1);
        if graph[tie.symbol].kind.is_callable() {
            triggers.extend(page.analysis.served(graph).triggers(&[tie.symbol]));
        }
    }
    let mut features: Vec<(FeatureId, usize)> = votes.into_iter().collect();
    features.order_by(|&(_, votes)| Reverse(votes));
    let features = page.list(features.into_iter().map(|(feature, _)| features::link(page, feature)), MAX_FEATURES);
    let mut lists = vec![features, trigger_links(page, triggers.into_iter())];
    lists.retain(|list| !list.is_empty());
    lists.join(page.text("flows.between_notes"))
}

fn trigger_links(page: &Page, triggers: impl ExactSizeIterator<Item = Part>) -> String {
    let link = |part: Part| match part {
        Part::Worker(worker) => markdown::code(&page.graph.system[worker].name),
        _ => page.link_part(part),
    };
    page.list(triggers.map(link), MAX_USERS)
}

/// The server's functions that use the network, but for no system or route that is known. The most important first.
fn other_senders(page: &Page) -> Vec<SymbolId> {
    let graph = page.graph;
    let served = graph.system.routes.iter().filter(|route| route.kind != RouteKind::Page);
    let families: BTreeSet<&str> = served.map(|route| graph[route.file].family).collect();
    let requests = |symbol: SymbolId| graph.ties_of(symbol).iter().any(|tie| tie.role == Role::Requests);
    let is_known = |symbol: SymbolId| {
        graph.lineage(symbol).flat_map(|it| graph.ties_of(it)).any(|tie| matches!(tie.part, Part::Outside(_)))
            || requests(symbol)
            || graph.edges_to(symbol).any(|edge| edge.kind.is_call() && requests(edge.from))
    };
    let is_sender = |&symbol: &SymbolId| {
        let file = graph.file_of(symbol);
        let listens = |site: SiteId| {
            let facts = graph.facts(graph[symbol].file);
            let name = facts.last_name(facts[site].expr).unwrap_or_default();
            split_identifier(&name).iter().any(|word| is_among(word, LISTENING))
        };
        page.analysis.effects(graph).direct(symbol).iter().any(|it| it.effect == Effect::Network && !listens(it.site))
            && graph[symbol].kind.is_callable()
            && file.is_core()
            && families.contains(file.family)
            && is_deployed(&file.path)
            && !is_known(symbol)
    };
    let mut senders: Vec<SymbolId> = graph.symbol_ids().filter(is_sender).collect();
    senders.order_by(|&sender| Reverse(page.analysis.importance(sender)));
    senders
}
