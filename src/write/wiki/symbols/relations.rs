//! A symbol's neighbours in the graph, ranked, and the ways to show them.

use crate::base::order::Order;
use crate::graph::{Edge, EdgeKind, SymbolId};
use crate::index::CodeGraph;
use crate::write::describe::Prose;
use crate::write::wiki::page::Page;
use crate::write::wiki::table::{Row, Table};
use crate::write::wiki::{markdown, source_link};
use serde::Serialize;
use std::cmp::Reverse;

const OPEN_ROWS: usize = 10;
const MAX_ROWS: usize = 40;
const MAX_CALLEES: usize = 400;

/// The other end of one or more edges.
#[derive(Clone, Copy)]
pub struct Neighbour<'g> {
    pub symbol: SymbolId,
    /// The first of the surest edges.
    pub edge: &'g Edge,
}

impl Neighbour<'_> {
    pub fn is_guess(&self) -> bool {
        !self.edge.is_sure()
    }
}

/// One for each symbol, in order of symbol.
pub fn distinct<'g>(ends: impl Iterator<Item = (SymbolId, &'g Edge)>) -> Vec<Neighbour<'g>> {
    let mut all: Vec<Neighbour> = ends.map(|(symbol, edge)| Neighbour { symbol, edge }).collect();
    all.order_by(|it| (it.symbol, it.is_guess(), it.edge.kind, it.edge.line));
    all.dedup_by_key(|it| it.symbol);
    all
}

/// What has a wanted kind of edge to `symbol`, itself aside.
pub fn sources(graph: &CodeGraph, symbol: SymbolId, is_wanted: impl Fn(EdgeKind) -> bool) -> Vec<Neighbour<'_>> {
    distinct(graph.edges_to(symbol).filter(|it| is_wanted(it.kind) && it.from != symbol).map(|it| (it.from, it)))
}

/// What `symbol` has a wanted kind of edge to, itself aside, in source order.
pub fn targets(graph: &CodeGraph, symbol: SymbolId, is_wanted: impl Fn(EdgeKind) -> bool) -> Vec<Neighbour<'_>> {
    let edges = graph.edges_from(symbol).iter().filter(|it| is_wanted(it.kind) && it.to != symbol);
    let mut targets = distinct(edges.map(|it| (it.to, it)));
    targets.order_by(|it| (it.is_guess(), it.edge.line));
    targets
}

/// What a function calls: first what reaches the system or the outside world, and last the accessors.
pub fn callees<'g>(page: &Page<'g>, function: SymbolId) -> Vec<Neighbour<'g>> {
    let mut callees = targets(page.graph, function, EdgeKind::is_call);
    callees.order_by(|it| (it.is_guess(), Reverse(page.describer.importance_of_call(it.symbol))));
    callees
}

pub fn is_inheritance(edge: &&Edge) -> bool {
    edge.kind.is_subtyping() && edge.is_sure()
}

/// Whether `base` is among the nearest ancestors of a type.
pub fn inherits(graph: &CodeGraph, class: SymbolId, base: SymbolId) -> bool {
    const MAX_ANCESTORS: usize = 32;
    let mut found = smallvec::SmallVec::<[SymbolId; 8]>::from_elem(class, 1);
    let mut next = 0;
    while let Some(&from) = found.get(next).filter(|_| next < MAX_ANCESTORS) {
        next += 1;
        found.extend(graph.edges_from(from).iter().filter(is_inheritance).map(|edge| edge.to));
    }
    found[1..].contains(&base)
}

/// Sure before guessed, the project's own before the rest, then the more important.
pub fn rank(page: &Page, neighbours: &mut [Neighbour]) {
    neighbours.order_by(|it| (it.is_guess(), Reverse(page.analysis.importance(it.symbol))));
}

/// Ranks those that are not tests, and returns the test files apart.
pub fn split_tests<'g>(page: &Page<'g>, all: Vec<Neighbour<'g>>) -> (Vec<Neighbour<'g>>, Vec<Neighbour<'g>>) {
    let graph = page.graph;
    let (tests, mut others): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| graph.is_test(it.symbol));
    rank(page, &mut others);
    // A test beside the code that it tests is known by its own name, not by its file's.
    let shown = |test: SymbolId| Some(graph.file_of(test).symbol).filter(|&file| graph.is_test(file)).unwrap_or(test);
    (others, distinct(tests.iter().map(|it| (shown(it.symbol), it.edge))))
}

/// A link, marked if the edge is a guess.
pub fn link(page: &Page, neighbour: &Neighbour) -> String {
    let graph = page.graph;
    let symbol = neighbour.symbol;
    let is_member_here = graph.owner(symbol).is_some_and(|owner| page.plan.own_page(owner) == Some(page.path));
    let link = page.link_as(symbol, if is_member_here { &graph[symbol].name } else { page.name_of(symbol) });
    if neighbour.is_guess() { link + page.text("symbol.guess") } else { link }
}

pub fn location(page: &Page, neighbour: &Neighbour) -> String {
    page.location(&page.graph[neighbour.edge.file].path, neighbour.edge.line)
}

/// Links on one line.
pub fn links(page: &Page, neighbours: &[Neighbour], limit: usize) -> String {
    let graph = page.graph;
    let shown = &neighbours[..neighbours.len().min(limit + 1)];
    let told_apart = |it: &Neighbour| {
        let is_namesake = |other: &Neighbour| {
            graph[other.symbol].file != graph[it.symbol].file && page.name_of(other.symbol) == page.name_of(it.symbol)
        };
        let place = || format!(" ({})", markdown::code(&graph.file_of(it.symbol).path));
        link(page, it) + &shown.iter().any(is_namesake).then(place).unwrap_or_default()
    };
    page.list(neighbours.iter().map(told_apart), limit)
}

/// Links on one line, each with the place of its edge.
pub fn located_links(page: &Page, neighbours: &[Neighbour], limit: usize) -> String {
    let located = |it: &Neighbour| match page.graph[it.symbol].def {
        None if !it.is_guess() => {
            let line = source_link::line(page, &page.graph[it.edge.file].path, it.edge.line);
            if line.is_empty() { page.link(it.symbol) } else { format!("{}:{line}", page.link(it.symbol)) }
        }
        _ => format!("{} {}", link(page, it), location(page, it)),
    };
    page.list(neighbours.iter().map(located), limit)
}

/// Each neighbour, the place of its edge, and what it is for.
pub fn table(page: &Page, neighbours: &[Neighbour]) -> Table {
    table_of(page, neighbours, MAX_ROWS)
}

/// As [`table`], for what one body or class calls, which is few enough to be opened in full.
pub fn callee_table(page: &Page, callees: &[Neighbour]) -> Table {
    table_of(page, callees, MAX_CALLEES)
}

fn table_of(page: &Page, neighbours: &[Neighbour], limit: usize) -> Table {
    Table::new(neighbours, OPEN_ROWS, limit, |it| Row::new(link(page, it), location(page, it), purpose(page, it)))
}

fn purpose(page: &Page, neighbour: &Neighbour) -> String {
    let graph = page.graph;
    let symbol = neighbour.symbol;
    if graph[symbol].def.is_none() {
        return page.text("symbol.top_level").to_owned();
    }
    // An undocumented closure is best explained by the function that it serves.
    let outer = graph[symbol].parent.filter(|&it| graph[it].kind.is_callable() && graph[it].is_documented);
    match outer.filter(|_| !graph[symbol].is_documented) {
        Some(outer) => page
            .say("symbol.inside", &[("parent", &markdown::code(&graph[outer].name)), ("about", &page.summary(outer))]),
        None if neighbour.edge.to == symbol => page.summary(symbol),
        None => page.prose(&page.describer.summary_beside(symbol, neighbour.edge.to)),
    }
}

/// Whether a description links to every one of the neighbours already.
pub fn names_all(prose: &Prose, neighbours: &[Neighbour]) -> bool {
    neighbours.iter().all(|it| prose.targets().any(|to| to == it.symbol))
}

/// A labelled line, such as "Extends: A, B".
#[derive(Serialize, Hash)]
pub struct Relation {
    label: String,
    links: String,
}

/// Lines that have something to say.
#[derive(Default, Serialize, Hash)]
pub struct Relations(Vec<Relation>);

impl Relations {
    /// `label` is the key of a fixed text.
    pub fn add(&mut self, page: &Page, label: &str, links: String) {
        if !links.is_empty() {
            self.0.push(Relation { label: page.text(label).to_owned(), links });
        }
    }

    /// Supertypes and subtypes of a type, or what a method overrides and what overrides it.
    /// Those below it are left out if `told` names them all.
    pub fn add_inheritance(&mut self, page: &Page, symbol: SymbolId, limit: usize, told: &Prose) {
        let graph = page.graph;
        let is_promise = |method| graph.owner(method).is_some_and(|owner| graph[owner].kind.is_contract());
        let above = targets(graph, symbol, EdgeKind::is_override);
        let kinds: &[_] = match graph[symbol].kind.is_type() {
            true => &[
                (EdgeKind::Extends, "symbol.extends", "symbol.extended_by"),
                (EdgeKind::Implements, "symbol.implements", "symbol.implemented_by"),
            ],
            false => &[(
                EdgeKind::Overrides,
                if above.iter().all(|it| is_promise(it.symbol)) { "symbol.implements" } else { "symbol.overrides" },
                if is_promise(symbol) { "symbol.implemented_by" } else { "symbol.overridden_by" },
            )],
        };
        for &(kind, up, _) in kinds {
            self.add(page, up, links(page, &targets(graph, symbol, |other| other == kind), limit));
        }
        for &(kind, _, down) in kinds {
            let (below, _) = split_tests(page, sources(graph, symbol, |other| other == kind));
            if !names_all(told, &below) {
                self.add(page, down, links(page, &below, limit));
            }
        }
    }
}
