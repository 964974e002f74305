//! What a feature has of the system: its screens, routes, workers, tables and settings, and its kinds of thing.

use crate::analyse::Feature;
use crate::base::order::Order;
use crate::graph::system::{Handler, Part, Route, RouteKind, Setting, Worker};
use crate::write::describe::{shared_folder, shown_label, shown_path};
use crate::write::wiki::grid::Grid;
use crate::write::wiki::page::Page;
use crate::write::wiki::system::{self, part_links};
use crate::write::wiki::{guides, markdown};
use serde::Serialize;

const MAX_ROWS: usize = 25;
const MAX_WRITES: usize = 3;
/// So few routes or screens are named rather than counted.
const NAMED_ROUTES: usize = 2;

#[derive(Serialize, Hash)]
pub struct Parts {
    screens: Grid,
    routes: Grid,
    /// A link to the page with the routes' guards and callers.
    all_routes: String,
    workers: Grid,
    entity_diagram: String,
    tables: Grid,
    settings: Grid,
}

impl Parts {
    pub fn of(page: &Page, feature: &Feature) -> Self {
        let all = &page.graph.system;
        let mut routes: Vec<&Route> = Vec::new();
        let mut workers: Vec<&Worker> = Vec::new();
        let tables = page.analysis.tables_of_feature(page.graph, feature);
        let mut settings: Vec<&Setting> = Vec::new();
        for &part in page.analysis.parts_of_feature(page.graph, feature.id) {
            match part {
                Part::Route(route) => routes.push(&all[route]),
                Part::Worker(worker) => workers.push(&all[worker]),
                Part::Setting(position) => settings.push(&all.settings[position]),
                _ => {}
            }
        }
        let (screens, mut routes): (Vec<&Route>, Vec<&Route>) =
            routes.iter().partition(|route| route.kind == RouteKind::Page);
        // Where not all fit, those that change something stay.
        if routes.len() > MAX_ROWS {
            routes.order_by(|route| route.writes.is_empty());
        }
        let screen_row = |route: &&Route| [name(route), handler(page, route), markdown::text(&route.summary)];
        let route_row = |route: &&Route| {
            let mut writes = route.writes.clone();
            writes.order_by(|written| tables.iter().position(|own| own == written).unwrap_or(usize::MAX));
            let writes = part_links(page, writes.into_iter().map(Part::Table), MAX_WRITES);
            [name(route), markdown::text(&route.summary), handler(page, route), writes]
        };
        Self {
            screens: Grid::new(
                page,
                ["feature.screen", "system.code", "common.purpose"],
                &screens,
                MAX_ROWS,
                screen_row,
            ),
            routes: Grid::new(
                page,
                ["guides.route", "common.purpose", "guides.handler", "system.writes"],
                &routes,
                MAX_ROWS,
                route_row,
            ),
            all_routes: page.link_planned(guides::ROUTES).unwrap_or_default(),
            workers: system::workers_grid(page, &workers, MAX_ROWS),
            entity_diagram: system::entity_diagram(page, &tables),
            tables: system::tables_grid(page, &tables, MAX_ROWS),
            settings: system::settings_grid(page, &settings, MAX_ROWS),
        }
    }

    /// Whether the page shows the ways in already.
    pub fn has_ways_in(&self) -> bool {
        self.screens.total + self.routes.total > 0
    }
}

fn handler(page: &Page, route: &Route) -> String {
    match route.handler {
        Handler::Symbol(handler) => page.link_as(handler, page.name_of(handler)),
        _ => page.location(page.graph.path(route.file), route.line),
    }
}

/// "3 screens, 12 routes under `/orders` and the tables a, b"; empty if it has none of these.
pub fn census(page: &Page, feature: &Feature) -> String {
    const NAMED_TABLES: usize = 3;
    let all = &page.graph.system;
    let parts = page.analysis.parts_of_feature(page.graph, feature.id);
    let routes = parts.iter().filter_map(|&part| if let Part::Route(route) = part { Some(&all[route]) } else { None });
    let (screens, routes): (Vec<&Route>, Vec<&Route>) = routes.partition(|route| route.is_page());
    let workers = parts.iter().filter(|part| matches!(part, Part::Worker(_))).count();
    let workers = (workers > 0).then(|| page.say("system.n_workers", &[("n", &workers)]));
    let told = [told_routes(page, &screens, "screens"), told_routes(page, &routes, "routes"), workers];
    let mut items: Vec<String> = told.into_iter().flatten().collect();
    let tables = page.analysis.tables_of_feature(page.graph, feature);
    if !tables.is_empty() {
        let names = part_links(page, tables.iter().copied().map(Part::Table), NAMED_TABLES);
        items.push(page.say("feature.with_tables", &[("n", &tables.len()), ("tables", &names)]));
    }
    page.all_of(&items)
}

/// A screen is named by its path alone.
fn name(route: &Route) -> String {
    markdown::code(&if route.is_page() { shown_path(route, &route.path) } else { shown_label(route) })
}

/// `kind` is `screens` or `routes`.
fn told_routes(page: &Page, routes: &[&Route], kind: &str) -> Option<String> {
    let first = routes.first()?;
    if routes.len() <= NAMED_ROUTES {
        let names = page.list(routes.iter().copied().map(name), NAMED_ROUTES);
        return Some(page.say(&format!("feature.with_{kind}"), &[("n", &routes.len()), ("names", &names)]));
    }
    let counted = page.say(&format!("system.n_{kind}"), &[("n", &routes.len())]);
    let folder = shared_folder(routes.iter().copied());
    let under = markdown::code(&shown_path(first, folder));
    Some(if folder.is_empty() {
        counted
    } else {
        page.say("feature.under", &[("counted", &counted), ("path", &under)])
    })
}
