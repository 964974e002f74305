//! `guides/`: the pages that a newcomer reads first.

mod getting_started;
mod key_flows;
mod module_map;
mod onboarding;
mod routes;

pub use onboarding::summary;

pub use routes::guards;

use super::context::{Planned, Shelf, Wiki};
use super::page::{Drafted, Page};
use super::table::{Row, Table};
use crate::analyse::Place;
use crate::graph::SymbolId;
use crate::graph::system::PartKind;

pub const ONBOARDING: &str = "guides/onboarding.md";
pub const GETTING_STARTED: &str = "guides/getting-started.md";
pub const MODULE_MAP: &str = "guides/module-map.md";
pub const KEY_FLOWS: &str = "guides/key-flows.md";
pub const ROUTES: &str = "guides/routes.md";

pub(super) fn plan(wiki: &Wiki) -> Vec<Planned> {
    let guide = |path: &str, key: &str, draft: fn(&Page) -> Drafted| {
        let text = |suffix: &str| wiki.text(&format!("guides.{key}{suffix}")).to_owned();
        Planned::new(path, draft).listed(Shelf::Guide, text(""), text("_blurb"))
    };
    let mut guides = vec![
        guide(ONBOARDING, "onboarding", onboarding::draft),
        guide(GETTING_STARTED, "getting_started", getting_started::draft),
        guide(MODULE_MAP, "module_map", module_map::draft),
        guide(KEY_FLOWS, "key_flows", key_flows::draft),
    ];
    let system = &wiki.graph.system;
    if !system.routes.is_empty() || system.unread.iter().any(|unread| unread.parts == PartKind::Routes) {
        guides.push(guide(ROUTES, "routes", routes::draft));
    }
    guides
}

/// Fixed text whose key ends with the name of a variant.
fn word(page: &Page, group: &str, name: impl std::fmt::Display) -> String {
    page.text(&format!("guides.{group}{name}")).to_owned()
}

fn place(page: &Page, at: Place) -> String {
    page.location(&at.path, at.line)
}

/// A claim with its evidence.
fn cited(page: &Page, what: &str, at: Place) -> String {
    page.say("guides.at", &[("what", &what), ("where", &place(page, at))])
}

fn explained(page: &Page, what: String, about: &str) -> String {
    if about.is_empty() { what } else { [&what, page.text("common.colon"), about].concat() }
}

/// The first of some symbols, each with its place and what it is for.
fn symbol_table(page: &Page, symbols: &[SymbolId], limit: usize) -> Table {
    let row = |&it: &SymbolId| Row::new(page.link(it), page.location_of(it), page.summary(it));
    Table::new(&symbols[..symbols.len().min(limit)], limit, limit, row)
}
