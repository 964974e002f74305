//! `system/`: what the application consists of. A page exists only if it has something to say.

mod background;
mod data;
mod entities;
mod essentials;
mod links;
mod services;
mod settings;
mod stores;
mod table;

pub use background::grid as workers_grid;
pub use data::grid as tables_grid;
pub use entities::diagram as entity_diagram;
pub use links::{code_links, part_links, unread};
pub use services::diagram as service_diagram;
pub use settings::grid as settings_grid;

use super::context::{Planned, Shelf, Wiki};
use super::page::{Drafted, Page};
use super::{guides, names};
use crate::base::config::WikiConfig;
use crate::base::order::Order;
use crate::graph::system::{Part, PartKind, System, TableId};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

pub const SERVICES: &str = "system/services.md";
pub const DATA: &str = "system/data.md";
pub const BACKGROUND: &str = "system/background.md";
pub const SETTINGS: &str = "system/settings.md";

/// Tables may take one page in so many of the budget.
const BUDGET_SHARE: usize = 4;

pub(super) fn plan(wiki: &Wiki) -> Vec<Planned> {
    let system = &wiki.graph.system;
    let is_unread = |kind: PartKind| system.unread.iter().any(|unread| unread.parts == kind);
    let mut pages = Vec::new();
    let mut add = |path: &str, key: &str, count: usize, draft: fn(&Page) -> Drafted| {
        let title = wiki.text(&format!("system.{key}")).to_owned();
        let blurb = match count {
            0 if path == BACKGROUND && !is_unread(PartKind::Workers) => wiki.text("system.none_found").to_owned(),
            0 => String::new(),
            _ => wiki.say(&format!("system.{key}_blurb"), &[("n", &count)]),
        };
        pages.push(Planned::new(path, draft).listed(Shelf::System, title, blurb));
    };
    if system.services.len() > 1 || !system.outside.is_empty() {
        add(SERVICES, "services", system.services.len() + system.outside.len(), services::draft);
    }
    if !system.tables.is_empty() || is_unread(PartKind::Tables) {
        add(DATA, "data", system.tables.len(), data::draft);
    }
    // Of an application, it is worth knowing that nothing runs in the background.
    let is_application = !system.routes.is_empty() && !system.tables.is_empty();
    if !system.workers.is_empty() || is_unread(PartKind::Workers) || is_application {
        add(BACKGROUND, "background", system.workers.len(), background::draft);
    }
    if !system.settings.is_empty() {
        add(SETTINGS, "settings", system.settings.len(), settings::draft);
    }
    for (id, path) in system.table_ids().zip(wiki.table_pages.iter()) {
        pages.extend(path.clone().map(|path| Planned::new(path, move |page| table::draft(page, id))));
    }
    pages
}

/// The page that shows a part, if the vault has room for it.
pub fn page_of(system: &System, part: Part) -> String {
    match part {
        Part::Route(_) => guides::ROUTES.into(),
        Part::Table(table) | Part::Column(table, _) => table_paths(system).swap_remove(table.index()),
        Part::Worker(_) => BACKGROUND.into(),
        Part::Setting(_) => SETTINGS.into(),
        Part::Service(_) | Part::Outside(_) => SERVICES.into(),
    }
}

pub(super) fn table_page_count(system: &System, config: &WikiConfig) -> usize {
    tables_with_pages(system).count().min(config.max_pages / BUDGET_SHARE)
}

/// Where most tables have code or a comment, one with neither is a library's, and is only listed.
fn tables_with_pages(system: &System) -> impl Iterator<Item = TableId> {
    let is_own = |&id: &TableId| {
        let table = &system[id];
        !table.models.is_empty() || !table.accesses.is_empty() || !table.comment.is_empty()
    };
    let are_most_own = 2 * system.table_ids().filter(is_own).count() > system.tables.len();
    system.table_ids().filter(move |id| !are_most_own || is_own(id))
}

/// For each table, its page. Past the budget, those that the least code uses have none.
pub(super) fn table_pages(system: &System, config: &WikiConfig) -> Vec<Option<String>> {
    let mut paths = table_paths(system);
    let mut pages = vec![None; paths.len()];
    let mut ranked: Vec<TableId> = tables_with_pages(system).collect();
    // By order of magnitude, so that one more query seldom swaps two pages.
    ranked.order_by(|&table| Reverse(system[table].accesses.len().checked_ilog2()));
    for table in ranked.into_iter().take(table_page_count(system, config)) {
        pages[table.index()] = Some(std::mem::take(&mut paths[table.index()]));
    }
    pages
}

fn table_paths(system: &System) -> Vec<String> {
    let mut taken = FxHashSet::default();
    let mut path = |table: &str| {
        let name = names::file_name(table);
        let name = if taken.insert(names::clash_key(&name)) { name } else { names::with_hash(&name, table) };
        format!("system/data/{name}.md")
    };
    system.tables.iter().map(|table| path(&table.name)).collect()
}
