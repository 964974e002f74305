//! How a file is tied to others: by imports, and by names that need none or come through a re-export.

use crate::base::order::Order;
use crate::graph::{Edge, EdgeKind, FileId, Name, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{Bound, Expr, ExprId};
use crate::write::wiki::page::Page;
use crate::write::wiki::table::{Row, Table};
use crate::write::wiki::{markdown, source_link};
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::cmp::Reverse;

/// How many rows of a table are open, and how many there are at most.
const OPEN_ROWS: usize = 10;
const MAX_NEEDS: usize = 200;
const MAX_NEEDED_BY: usize = 30;
/// How many items each line shows.
const MAX_EXTERNAL: usize = 30;
const MAX_TESTS: usize = 6;
const MAX_IMPORTED_NAMES: usize = 6;
const MAX_USED_NAMES: usize = 4;
/// Files this near in importance count as equal, so that a small edit seldom reorders them.
const RANK_STEP: u32 = 20;

#[derive(Serialize, Hash)]
pub struct Imports {
    needs: Table,
    /// The modules from outside the project, on one line.
    external: String,
    needed_by: Table,
    /// The test files that need it, on one line.
    tests: String,
}

/// All the edges between this file and one other.
struct Tie<'g> {
    other: SymbolId,
    /// The import if there is one, else the first use.
    edge: &'g Edge,
    /// The top-level definitions that are used, the most used first.
    used: Vec<SymbolId>,
}

pub fn imports(page: &Page, file: FileId) -> Imports {
    let graph = page.graph;
    let needs = ties(page, graph.edges_leaving(file).map(|edge| (graph[edge.to].file, edge)));
    let incoming = graph.edges_entering(file).map(|edge| (edge.file, edge));
    let is_test = |file: FileId| graph.is_test(graph[file].symbol);
    let (from_tests, incoming): (Vec<_>, Vec<_>) = incoming.partition(|&(from, _)| is_test(from) && !is_test(file));
    let needed_by = ties(page, incoming.into_iter());

    let mut tests: Vec<FileId> = from_tests.iter().map(|&(test, _)| test).collect();
    tests.sort_unstable();
    let mut tests: Vec<&[FileId]> = tests.chunk_by(|a, b| a == b).collect();
    tests.order_by(|uses| Reverse(uses.len().ilog2()));

    let table = |ties: &[Tie], limit: usize| {
        Table::new(ties, OPEN_ROWS, limit, |&Tie { other, edge, ref used }| {
            let names = match used.is_empty() {
                true => page.list(imported_names(graph, edge).into_iter().map(markdown::code), MAX_IMPORTED_NAMES),
                false => {
                    page.list(used.iter().map(|&symbol| page.link_as(symbol, &graph[symbol].name)), MAX_USED_NAMES)
                }
            };
            Row::new(page.link(other), source_link::line(page, &graph[edge.file].path, edge.line), names)
        })
    };
    Imports {
        needs: table(&needs, MAX_NEEDS),
        external: page
            .list(graph[file].external_imports.iter().map(|(module, _)| markdown::code(module)), MAX_EXTERNAL),
        needed_by: table(&needed_by, MAX_NEEDED_BY),
        tests: page.list(tests.iter().map(|uses| page.link(graph[uses[0]].symbol)), MAX_TESTS),
    }
}

/// The closest ties first.
fn ties<'g>(page: &Page<'g>, edges: impl Iterator<Item = (FileId, &'g Edge)>) -> Vec<Tie<'g>> {
    let graph = page.graph;
    // A handler does not name its route's guards.
    let is_need = |edge: &Edge| !edge.kind.is_override() && edge.kind != EdgeKind::GuardedBy;
    let mut edges: Vec<_> = edges.filter(|(_, edge)| is_need(edge)).collect();
    edges.order_by(|&(other, edge)| (other, !edge.kind.is_import(), edge.line));
    let tie = |edges: &[(FileId, &'g Edge)]| {
        let uses = edges.iter().filter(|(_, edge)| !edge.kind.is_import());
        let mut used: Vec<SymbolId> = uses.map(|(_, edge)| outermost(graph, edge.to)).collect();
        used.retain(|&it| graph[it].def.is_some());
        used.sort_unstable_by_key(|&it| (graph[it].name, it));
        used.dedup_by_key(|it| graph[*it].name);
        used.order_by(|&it| Reverse(page.analysis.importance(it)));
        let (other, edge) = edges[0];
        Tie { other: graph[other].symbol, edge, used }
    };
    let mut ties: Vec<Tie> = edges.chunk_by(|(a, _), (b, _)| a == b).map(tie).collect();
    let weight = |tie: &Tie| {
        (graph.is_own(tie.other), tie.used.len().checked_ilog2(), page.analysis.importance(tie.other) / RANK_STEP)
    };
    ties.order_by(|tie| Reverse(weight(tie)));
    ties
}

/// A member's type, if that is in the same file.
fn outermost(graph: &CodeGraph, symbol: SymbolId) -> SymbolId {
    graph.owner(symbol).filter(|&owner| graph[owner].file == graph[symbol].file).unwrap_or(symbol)
}

/// The names that an import takes from a module, which tell of a re-export.
fn imported_names(graph: &CodeGraph, import: &Edge) -> Vec<&'static str> {
    let facts = graph.facts(import.file);
    let Some(first) = facts.imports.iter().find(|it| it.line == import.line) else { return Vec::new() };
    let targets = facts.imports.iter().filter(|it| it.text == first.text).map(|it| it.target);
    let module =
        |expr: ExprId| if let Expr::Module(at) = facts[expr] { Some(facts.modules[at as usize]) } else { None };
    let is_module = |expr: ExprId| module(expr).is_some() && module(expr) == module(first.target);
    let bound = facts.bindings.iter().filter_map(|binding| match binding.bound {
        Bound::Alias(to) => matches!(facts[to], Expr::Member { of, .. } if is_module(of)).then_some(to),
        _ => None,
    });
    let mut defined: FxHashSet<Name> = graph.children(import.to).map(|it| graph[it].name).collect();
    let taken = targets.chain(bound).filter_map(|it| facts.last_name(it));
    taken.filter(|name| defined.remove(name)).map(|name| name.as_str()).collect()
}
