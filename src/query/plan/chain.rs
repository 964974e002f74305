//! The system's parts that lie before and behind some code: from a screen, through a route, to a table.

use crate::base::order::Order;
use crate::base::paths;
use crate::graph::system::{Part, Place, Role, RouteId, Table, TableId};
use crate::graph::{EdgeKind, SymbolId, Touched, Within};
use crate::index::discover::is_migration;
use crate::query::Catalog;
use crate::query::retrieve::{Label, Wanted};
use crate::write::describe::{shown_label, shown_path};
use rustc_hash::FxHashSet;
use serde::Serialize;

/// So many calls away, a part is still about the code.
const MAX_DEPTH: u32 = 3;
const MAX_SYMBOLS: usize = 300;
/// Code that more routes or screens lead to is shared, and belongs to none of them.
const MOST_WAYS_IN: usize = 6;
const SHOWN_OF_A_KIND: usize = 3;
/// A request with one of these may need a migration.
const SCHEMA_WORDS: [&str; 8] = ["column", "field", "table", "migration", "schema", "字段", "迁移", "表结构"];
/// The share of a table's name that such a request must have.
const NAMED: f32 = 0.45;

/// In the order in which a request meets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum LinkKind {
    Screen,
    Request,
    Route,
    Worker,
    Template,
    Model,
    Table,
    /// The latest one, as the pattern for the next.
    Migration,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Link {
    pub kind: LinkKind,
    pub name: String,
    #[serde(flatten)]
    pub at: Place,
}

struct Chain<'c> {
    catalog: &'c Catalog,
    links: Vec<Link>,
}

/// The nearest few of each kind, and how many there are in all. `parts` are those that the request names.
pub fn around(catalog: &Catalog, request: &str, code: &[SymbolId], parts: &[Part]) -> (Vec<Link>, usize) {
    let mut chain = Chain { catalog, links: Vec::new() };
    let changes_schema = SCHEMA_WORDS.iter().any(|word| request.to_lowercase().contains(word));
    parts.iter().for_each(|&part| chain.add_part(part));
    if changes_schema {
        chain.add_table_meant(request);
    }
    for &symbol in code {
        let whole = catalog.with_members(&[symbol]);
        chain.add_ways_in(&whole);
        chain.add_what_runs(whole);
    }
    if changes_schema {
        chain.add_migration();
    }
    let (mut links, mut shown) = (chain.links, Vec::<Link>::new());
    let total = links.len();
    links.order_by(|link| link.kind);
    for link in links {
        if shown.iter().filter(|other| other.kind == link.kind).count() < SHOWN_OF_A_KIND {
            shown.push(link);
        }
    }
    (shown, total)
}

impl Chain<'_> {
    /// Whether it is new.
    fn add(&mut self, kind: LinkKind, name: impl Into<String>, at: Place) -> bool {
        let link = Link { kind, name: name.into(), at };
        let is_new = !self.links.contains(&link);
        self.links.extend(is_new.then_some(link));
        is_new
    }

    fn add_part(&mut self, part: Part) {
        let system = &self.catalog.system;
        match part {
            Part::Route(route) => self.add_route(route),
            Part::Table(table) | Part::Column(table, _) => self.add_table(table),
            Part::Worker(worker) if system[worker].is_registered => {
                self.add(LinkKind::Worker, &system[worker].name, system[worker].at);
            }
            _ => {}
        }
    }

    fn add_route(&mut self, id: RouteId) {
        let (catalog, route) = (self.catalog, &self.catalog.system[id]);
        let at = catalog.place_of_part(Part::Route(id));
        if route.is_page() {
            self.add(LinkKind::Screen, shown_path(route, &route.path), at);
        } else if self.add(LinkKind::Route, shown_label(route), at) {
            let requests = catalog.system.requests.iter().filter(|it| it.route == id && it.by.confidence.is_sure());
            for by in requests.map(|request| request.by).filter(|by| catalog.is_own(by.symbol)) {
                self.add(LinkKind::Request, catalog.name(by.symbol), by.place(catalog));
                let mut screens = self.ways_to(&[by.symbol]);
                screens.retain(|&part| matches!(part, Part::Route(route) if catalog.system[route].is_page()));
                screens.into_iter().for_each(|screen| self.add_part(screen));
            }
        }
    }

    fn add_table(&mut self, id: TableId) {
        let (catalog, table) = (self.catalog, &self.catalog.system[id]);
        self.add(LinkKind::Table, &table.name, table.at);
        if let Some(&model) = table.models.first().filter(|&&model| catalog.place_of(model).path != table.at.path) {
            self.add(LinkKind::Model, catalog.name(model), catalog.place_of(model));
        }
    }

    /// One whose name the request has as plain words.
    fn add_table_meant(&mut self, request: &str) {
        let system = &self.catalog.system;
        let label =
            |table: &Table| Label { name: table.name.clone(), comment: table.comment.clone(), ..Label::default() };
        let fits = Wanted::read(self.catalog, request).among(&Vec::from_iter(system.tables.iter().map(label)));
        let best = fits.first().filter(|fit| fit.precision >= NAMED);
        best.and_then(|fit| system.table_ids().nth(fit.label)).into_iter().for_each(|table| self.add_table(table));
    }

    /// The nearest routes, screens and workers that run it.
    fn ways_to(&self, code: &[SymbolId]) -> Vec<Part> {
        let catalog = self.catalog;
        let users = catalog.walk(Touched::only(code), Within::ProductCode).take(MAX_SYMBOLS);
        let users = users.take_while(|user| !user.is_guess && user.depth <= MAX_DEPTH);
        let all = code.iter().map(|&symbol| (symbol, 0)).chain(users.map(|user| (user.symbol, user.depth)));
        let (mut parts, mut nearest) = (Vec::new(), None);
        for (symbol, depth) in all {
            if nearest.is_some_and(|nearest| depth > nearest) {
                break;
            }
            for tie in catalog.ties_of(symbol).iter().filter(|tie| tie.role == Role::Handles) {
                nearest = Some(depth);
                parts.extend(Some(tie.part).filter(|part| !parts.contains(part)));
            }
        }
        if parts.len() > MOST_WAYS_IN { Vec::new() } else { parts }
    }

    fn add_ways_in(&mut self, code: &[SymbolId]) {
        self.ways_to(code).into_iter().for_each(|part| self.add_part(part));
    }

    /// The routes that it asks, the templates that it shows, and the nearest tables.
    fn add_what_runs(&mut self, mut level: Vec<SymbolId>) {
        let catalog = self.catalog;
        let mut seen: FxHashSet<SymbolId> = level.iter().copied().collect();
        for depth in 0..=MAX_DEPTH {
            let ties = level.iter().flat_map(|&symbol| catalog.ties_of(symbol));
            let mut ties: Vec<_> = ties.filter(|tie| tie.by.confidence.is_sure()).collect();
            ties.order_by(|tie| !matches!(tie.role, Role::Accesses(action) if action.is_write()));
            let is_reached = |role| matches!(role, Role::Requests | Role::Fires | Role::Accesses(_) | Role::StandsFor);
            ties.retain(|tie| is_reached(tie.role) && !matches!(tie.part, Part::Setting(_)));
            ties.iter().for_each(|tie| self.add_part(tie.part));
            let edges = || level.iter().flat_map(|&symbol| catalog.edges_from(symbol)).filter(|edge| edge.is_sure());
            for edge in edges().filter(|edge| edge.kind == EdgeKind::Renders && depth == 0) {
                self.add(
                    LinkKind::Template,
                    paths::file_name(&catalog.file_of(edge.to).path),
                    catalog.place_of(edge.to),
                );
            }
            if ties.iter().any(|tie| matches!(tie.part, Part::Table(_))) {
                return;
            }
            let called = edges().filter(|edge| matches!(edge.kind, EdgeKind::Calls | EdgeKind::Requests));
            let called = called.flat_map(|edge| [edge.to].into_iter().chain(catalog.overriders(edge.to)));
            level =
                called.filter(|&symbol| !catalog.is_test(symbol) && seen.insert(symbol)).take(MAX_SYMBOLS).collect();
        }
    }

    /// The last by name among those that lie nearest to the first table's model.
    fn add_migration(&mut self) {
        let kinds = [LinkKind::Model, LinkKind::Table];
        let Some(near) = kinds.iter().find_map(|&kind| self.links.iter().find(|link| link.kind == kind)) else {
            return;
        };
        let near = near.at.path;
        let shared = |path: &str| path.split('/').zip(near.split('/')).take_while(|(one, other)| one == other).count();
        let all = self.catalog.inventory().paths.iter().filter(|path| is_migration(path));
        if let Some(&path) = all.max_by_key(|path| (shared(path).min(near.matches('/').count()), path.as_str())) {
            self.add(LinkKind::Migration, "the latest", Place { path, line: 1 });
        }
    }
}
