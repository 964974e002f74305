//! The lines that tie a symbol to the system: the routes that it handles, the tables that it writes, and so on.

use super::relations::{Relations, links, located_links, names_all, sources, split_tests, targets};
use crate::base::order::Order;
use crate::graph::system::{Action, Part, Role};
use crate::graph::{EdgeKind, SymbolId};
use crate::write::describe::Prose;
use crate::write::wiki::page::Page;
use rustc_hash::FxHashSet;

const MAX_PARTS: usize = 6;
const MAX_USERS: usize = 4;

impl Relations {
    /// A line is left out if the description that is `told` names all that it would.
    pub fn add_parts(&mut self, page: &Page, symbol: SymbolId, told: &Prose) {
        let graph = page.graph;
        let named: FxHashSet<String> = told.parts().map(|part| graph.system.name_of(part)).collect();
        let mut with_news = FxHashSet::default();
        let mut lines: Vec<(&str, Vec<String>)> = Vec::new();
        let mut seen = FxHashSet::default();
        let mut ties = graph.ties_of(symbol).to_vec();
        ties.order_by(|tie| (tie.role == Role::Accesses(Action::Read), tie.role, tie.by.confidence));
        for tie in ties {
            let Some(label) = label(tie.role, tie.part) else { continue };
            if !seen.insert((label, graph.system.name_of(tie.part))) {
                continue;
            }
            if !named.contains(&graph.system.name_of(tie.part)) {
                with_news.insert(label);
            }
            let link = page.unless_sure(page.link_part(tie.part), tie.by.confidence.is_sure());
            match lines.iter_mut().find(|(known, _)| *known == label) {
                Some((_, links)) => links.push(link),
                None => lines.push((label, vec![link])),
            }
        }
        for (label, links) in lines.into_iter().filter(|(label, _)| with_news.contains(label)) {
            self.add(page, label, page.list(links.into_iter(), MAX_PARTS));
        }
        let views = targets(graph, symbol, |kind| kind == EdgeKind::Renders);
        if !names_all(told, &views) {
            self.add(page, "system.renders", links(page, &views, MAX_PARTS));
        }
        let users = [
            (EdgeKind::Requests, "system.requested_by"),
            (EdgeKind::Triggers, "system.fired_by"),
            (EdgeKind::Renders, "system.rendered_by"),
        ];
        for (wanted, label) in users {
            let (users, _) = split_tests(page, sources(graph, symbol, |kind| kind == wanted));
            self.add(page, label, located_links(page, &users, MAX_USERS));
        }
    }
}

/// What it checks, which may be empty; `None` unless it is a guard.
pub fn rule(page: &Page, symbol: SymbolId) -> Option<String> {
    let is_guard = page.graph.ties_of(symbol).iter().any(|tie| tie.role == Role::Guards);
    is_guard.then(|| page.prose(&page.describer.rule(symbol)))
}

/// The key of the fixed text; `None` for a tie that is not worth a line.
fn label(role: Role, part: Part) -> Option<&'static str> {
    Some(match (role, part) {
        (Role::Handles, _) => "system.handles",
        (Role::Guards, _) => "system.guards_routes",
        (Role::StandsFor, Part::Table(_)) => "system.table",
        (Role::Requests, _) => "system.requests",
        (Role::Fires, _) => "system.fires",
        (Role::Accesses(_), Part::Setting(_)) => "system.settings",
        (Role::Accesses(Action::Read), _) => "system.reads",
        (Role::Accesses(_), _) => "system.writes",
        (Role::Uses, Part::Outside(_)) => "system.talks_to",
        (Role::StandsFor | Role::Uses, _) => return None,
    })
}
