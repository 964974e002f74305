//! Symbols shown on their parent's page: under a heading, or as a row.

use super::excerpt::Excerpt;
use super::parts::rule;
use super::relations::{self, Neighbour, Relations, links, located_links, sources, split_tests};
use crate::base::order::Order;
use crate::base::text::shorten;
use crate::graph::system::Role;
use crate::graph::{EdgeKind, SymbolId, SymbolKind};
use crate::index::CodeGraph;
use crate::write::wiki::documents::{comments, sections};
use crate::write::wiki::markdown;
use crate::write::wiki::page::Page;
use crate::write::wiki::table::{Row, Table};
use serde::Serialize;
use std::cmp::Reverse;

const MAX_SIGNATURE_CHARS: usize = 240;
const MAX_CALLERS: usize = 4;
const MAX_LINKS: usize = 8;
const MAX_MEMBERS: usize = 24;
const MAX_COMMENTED: usize = 60;
/// Of symbols that have no heading because their page is too long.
const MAX_NAMES: usize = 400;

#[derive(Serialize, Hash)]
pub struct Entry {
    heading: String,
    signature: String,
    location: String,
    /// A link to its own page, if it is a hub.
    page: String,
    about: String,
    relations: Relations,
    /// The callees for which `relations` has no room, on one line.
    more_calls: String,
}

#[derive(Serialize, Hash)]
pub struct Group {
    title: String,
    entries: Vec<Entry>,
    /// Those with no room for an entry, on one line.
    others: String,
}

/// `None` if there are no symbols.
pub fn group(page: &Page, title: &str, symbols: &[SymbolId]) -> Option<Group> {
    let mut entries = Vec::new();
    let mut others = Vec::new();
    for &symbol in symbols {
        match page.plan.heading(symbol) {
            Some(heading) => entries.push(entry(page, symbol, heading)),
            None => others.push(symbol),
        }
    }
    (!symbols.is_empty()).then(|| Group { title: title.to_owned(), entries, others: names(page, &others, MAX_NAMES) })
}

/// Bare names on one line. Those with a page come first and are never cut, as this may be the only way to it.
pub fn names(page: &Page, symbols: &[SymbolId], limit: usize) -> String {
    let (mut sorted, rest): (Vec<_>, Vec<_>) = symbols.iter().partition(|&&it| page.plan.own_page(it).is_some());
    let limit = limit.max(sorted.len());
    sorted.extend(rest);
    let name = |&symbol: &SymbolId| match page.plan.own_page(symbol) {
        Some(_) => page.link_as(symbol, &page.graph[symbol].name),
        None => markdown::code(&page.graph[symbol].name),
    };
    page.list(sorted.iter().map(name), limit)
}

fn entry(page: &Page, symbol: SymbolId, heading: String) -> Entry {
    let graph = page.graph;
    let mut entry = Entry {
        heading,
        signature: markdown::code(&shorten(graph.signature(symbol), MAX_SIGNATURE_CHARS)),
        location: page.location_of(symbol),
        page: String::new(),
        about: String::new(),
        relations: Relations::default(),
        more_calls: String::new(),
    };
    if page.plan.own_page(symbol).is_some() {
        entry.page = page.link(symbol);
        entry.about = page.summary(symbol);
        return entry;
    }
    let prose = page.describer.entry(symbol);
    let lines = &mut entry.relations;
    let mut about = vec![page.prose(&prose), comments::folded(page, symbol, &prose.plain())];

    if let Some(rule) = rule(page, symbol) {
        about.push(rule);
        about.extend(graph[symbol].kind.is_callable().then(|| Excerpt { page, symbol }.callout()).flatten());
    }

    lines.add_parts(page, symbol, &prose);
    lines.add_inheritance(page, symbol, MAX_LINKS, &prose);
    let (values, inside): (Vec<_>, Vec<_>) = graph.children(symbol).partition(|&it| graph[it].kind.is_value());
    let tests = if graph[symbol].kind.is_type() {
        let (commented, bare) = split_commented(page, values);
        about.push(commented);
        let declarations = bare.iter().map(|&it| markdown::code(&shorten(declaration(graph, it), 48)));
        lines.add(page, "symbol.members", page.list(declarations, MAX_MEMBERS));
        lines.add(page, "symbol.defines", names(page, &inside, MAX_MEMBERS));
        let uses = graph.edges_to(symbol).filter(|it| it.kind.is_use());
        let (users, tests) = split_tests(
            page,
            relations::distinct(
                uses.filter(|it| {
                    it.from != symbol && !(graph[it.from].kind.is_type() && relations::inherits(graph, it.from, symbol))
                })
                .map(|it| (it.from, it)),
            ),
        );
        lines.add(page, "symbol.used_by", located_links(page, &users, MAX_CALLERS));
        tests
    } else {
        let (callers, mut tests) = split_tests(page, sources(graph, symbol, EdgeKind::is_call));
        tests.extend(split_tests(page, sources(graph, symbol, |kind| kind == EdgeKind::Requests)).1);
        let tests = relations::distinct(tests.iter().map(|test| (test.symbol, test.edge)));
        lines.add(page, "symbol.called_by", located_links(page, &callers, MAX_CALLERS));
        lines.add(page, "symbol.referenced_by", located_links(page, &referrers(page, symbol, &callers), MAX_CALLERS));
        let callees = relations::callees(page, symbol);
        if !relations::names_all(&prose, &callees) {
            lines.add(page, "symbol.calls", links(page, &callees, MAX_LINKS));
            if callees.len() > MAX_LINKS + 1 {
                entry.more_calls = links(page, &callees[MAX_LINKS..], MAX_NAMES);
            }
        }
        lines.add(page, "symbol.defines", names(page, &inside, MAX_LINKS));
        tests
    };
    lines.add(page, "symbol.tests", links(page, &tests, MAX_CALLERS));
    lines.add(page, "documents.documents", sections::naming(page, symbol));
    about.retain(|block| !block.is_empty());
    entry.about = about.join("\n\n");
    entry
}

/// A table of the members that have a comment, and the other members.
fn split_commented(page: &Page, members: Vec<SymbolId>) -> (String, Vec<SymbolId>) {
    let mut rows = Vec::new();
    let mut bare = Vec::new();
    for member in members {
        let about = comment_on_value(page, member);
        if about.is_empty() || rows.len() == MAX_COMMENTED {
            bare.push(member);
        } else {
            let declaration = markdown::code(&shorten(declaration(page.graph, member), 80));
            rows.push(format!("| {} | {} |", markdown::cell(&declaration), markdown::cell(&about)));
        }
    }
    if !rows.is_empty() {
        rows.insert(0, format!("| {} | {} |\n|---|---|", page.text("symbol.declaration"), page.text("symbol.notes")));
    }
    (rows.join("\n"), bare)
}

/// A value has no page, so its row gives the whole opening of its comment, or else its column's.
fn comment_on_value(page: &Page, value: SymbolId) -> String {
    if page.graph[value].is_documented {
        return page.prose(&page.describer.entry(value));
    }
    let columns = page.graph.ties_of(value).iter().filter(|tie| tie.role == Role::StandsFor);
    columns.map(|tie| markdown::text(page.graph.system.comment_on(tie.part))).next().unwrap_or_default()
}

/// What names a function without calling it, outside tests.
pub fn referrers<'g>(page: &Page<'g>, function: SymbolId, callers: &[Neighbour]) -> Vec<Neighbour<'g>> {
    let (mut referrers, _) = split_tests(page, sources(page.graph, function, EdgeKind::is_reference));
    if !referrers.is_empty() {
        let callers: rustc_hash::FxHashSet<SymbolId> = callers.iter().map(|it| it.symbol).collect();
        referrers.retain(|it| !callers.contains(&it.symbol));
    }
    referrers
}

/// A value's name, with its type and first value where those say something.
fn declaration(graph: &CodeGraph, value: SymbolId) -> &str {
    let name = graph[value].name.as_str();
    let written = graph.signature(value).trim_start_matches("self.");
    let repeats = written.split_once(" = ").is_some_and(|(left, right)| left == right);
    if repeats || !written.contains(name) { name } else { written }
}

/// Constants, variables or fields. In a long list, the documented and the public come first.
pub fn values(page: &Page, mut symbols: Vec<SymbolId>) -> Table {
    const OPEN_ROWS: usize = 10;
    let graph = page.graph;
    symbols.retain(|&it| !(graph[it].name.starts_with("__") && graph[it].name.ends_with("__")));
    if symbols.len() > OPEN_ROWS {
        symbols.order_by(|&it| (graph[it].visibility, !graph[it].is_documented));
    }
    Table::new(&symbols, OPEN_ROWS, 60, |&symbol| {
        let mut about = comment_on_value(page, symbol);
        if about.is_empty() {
            let (mut users, _) = split_tests(page, sources(graph, symbol, EdgeKind::is_reference));
            users.retain(|it| {
                Some(it.symbol) != graph[symbol].parent && graph[it.symbol].kind != SymbolKind::Constructor
            });
            if !users.is_empty() {
                about = page.say("symbol.value_used_by", &[("users", &links(page, &users, 3))]);
            }
        }
        Row::new(markdown::code(&shorten(declaration(graph, symbol), 80)), page.line_of(symbol), about)
    })
}

/// Types with a page of their own, the most important first, each with its main methods.
pub fn classes(page: &Page, mut symbols: Vec<SymbolId>) -> Table {
    let graph = page.graph;
    symbols.order_by(|&it| Reverse(page.analysis.importance(it)));
    let is_mixed = symbols.windows(2).any(|pair| graph[pair[0]].kind != graph[pair[1]].kind);
    Table::new(&symbols, 15, usize::MAX, |&symbol| {
        let mut name = page.link(symbol);
        if is_mixed {
            name = page.say("symbol.with_kind", &[("name", &name), ("kind", &page.kind_name(symbol))]);
        }
        let is_main = |&it: &SymbolId| {
            graph[it].kind == SymbolKind::Method
                && graph[it].visibility <= graph[symbol].visibility
                && !graph[it].name.starts_with('_')
        };
        let mut methods: Vec<SymbolId> = graph.children(symbol).filter(is_main).collect();
        methods.order_by(|&it| Reverse(page.analysis.importance(it)));
        Row::new(name, page.summary(symbol), page.list(methods.iter().map(|&it| page.link_as(it, &graph[it].name)), 4))
    })
}
