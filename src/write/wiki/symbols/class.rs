//! The page of a class, struct, interface or trait, with its methods inline.

use super::diagrams;
use super::entry::{self, Group};
use super::header::{Header, front, header};
use super::relations::{self, Neighbour, Relations, distinct, inherits, located_links, split_tests};
use crate::graph::{Edge, SymbolId, SymbolKind};
use crate::index::CodeGraph;
use crate::write::describe::Prose;
use crate::write::wiki::page::{Drafted, Page};
use crate::write::wiki::table::Table;
use serde::Serialize;

/// Fewer methods than this read better as one list.
const MIN_TO_GROUP: usize = 6;

#[derive(Serialize, Hash)]
struct View<'p> {
    header: Header<'p>,
    inheritance: Relations,
    hierarchy: String,
    /// How its methods call each other.
    diagram: String,
    is_enum: bool,
    fields: Table,
    classes: Table,
    groups: Vec<Group>,
    users: Table,
    other_uses: Relations,
    uses: Table,
    has_guesses: bool,
}

pub fn draft(page: &Page, class: SymbolId, if_changed: Vec<String>) -> Drafted {
    let graph = page.graph;
    let mut fields = Vec::new();
    let mut methods = Vec::new();
    let mut classes = Vec::new();
    let mut types = Vec::new();
    for member in page.plan.members(class) {
        match graph[member].kind {
            kind if kind.is_value() => fields.push(member),
            kind if kind.is_callable() => methods.push(member),
            _ if page.plan.own_page(member).is_some() => classes.push(member),
            _ => types.push(member),
        }
    }
    let mut by_role: Vec<(String, Vec<SymbolId>)> =
        page.describer.method_groups(class).into_iter().map(|group| (group.title, group.methods)).collect();
    if by_role.len() == 1 || methods.len() < MIN_TO_GROUP {
        by_role = vec![(page.text("symbol.methods").to_owned(), by_role.into_iter().flat_map(|it| it.1).collect())];
    }
    by_role.push((page.text("symbol.types").to_owned(), types));

    let parts = || [class].into_iter().chain(methods.iter().copied());
    let (users, tests) = split_tests(page, users(graph, class, parts().chain(fields.iter().copied())));
    let uses = uses(page, class, parts());
    let mut inheritance = Relations::default();
    let mut other_uses = Relations::default();
    inheritance.add_inheritance(page, class, 20, &Prose::default());
    other_uses.add(page, "symbol.tests", located_links(page, &tests, 6));
    let view = View {
        header: header(page, class, if_changed),
        inheritance,
        hierarchy: diagrams::hierarchy(page, class),
        diagram: diagrams::calls_among(page, &methods),
        is_enum: graph[class].kind == SymbolKind::Enum,
        fields: entry::values(page, fields),
        classes: entry::classes(page, classes),
        groups: by_role.iter().filter_map(|(title, symbols)| entry::group(page, title, symbols)).collect(),
        users: relations::table(page, &users),
        other_uses,
        uses: relations::callee_table(page, &uses),
        has_guesses: users.iter().chain(&uses).any(|it| it.is_guess()),
    };
    page.note("class.md", front(page, "class", class), &view)
}

fn is_inside(graph: &CodeGraph, symbol: SymbolId, class: SymbolId) -> bool {
    std::iter::successors(Some(symbol), |&it| graph[it].parent).any(|it| it == class)
}

/// What calls or names the class or its members from outside it. Subtypes are shown as such.
fn users(graph: &CodeGraph, class: SymbolId, parts: impl Iterator<Item = SymbolId>) -> Vec<Neighbour<'_>> {
    let is_use = |edge: &&Edge| edge.kind.is_use();
    let mut users = distinct(parts.flat_map(|part| graph.edges_to(part)).filter(is_use).map(|edge| (edge.from, edge)));
    users.retain(|user| {
        let unit = graph.owner(user.symbol).unwrap_or(user.symbol);
        // An `impl` block names the type without using it.
        let is_mention = user.symbol == graph.file_of(class).symbol && user.edge.kind.is_reference();
        let is_subtype = || graph[unit].kind.is_type() && inherits(graph, unit, class);
        !(is_mention || is_inside(graph, user.symbol, class) || is_subtype())
    });
    users
}

/// The other types and the functions that the class calls, its ancestors aside.
fn uses<'g>(page: &Page<'g>, class: SymbolId, parts: impl Iterator<Item = SymbolId>) -> Vec<Neighbour<'g>> {
    let graph = page.graph;
    let calls = parts.flat_map(|part| graph.edges_from(part)).filter(|edge| edge.kind.is_call());
    let outward = calls.filter(|edge| !is_inside(graph, edge.to, class));
    let mut uses = distinct(outward.map(|edge| (graph.owner(edge.to).unwrap_or(edge.to), edge)));
    uses.retain(|it| !inherits(graph, class, it.symbol));
    relations::rank(page, &mut uses);
    uses
}
