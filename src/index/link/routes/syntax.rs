//! Finds its way among the expressions around a route: lists, objects, chains of calls and closures.

use crate::graph::system::Place;
use crate::graph::{FileId, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{Expr, ExprId, FileFacts, Operator, Site};
use crate::index::link::slots;
use crate::index::link::values::{self, At};

/// Lists are opened to this depth.
const MAX_NESTING: usize = 6;

/// The items of a list, through names, spreads, sums and inner lists; else the expression itself.
pub fn listed(graph: &CodeGraph, list: At) -> Vec<At> {
    let mut items = Vec::new();
    add_items(graph, list, MAX_NESTING, &mut items);
    items
}

fn add_items(graph: &CodeGraph, written: At, depth: usize, items: &mut Vec<At>) {
    let Some(depth) = depth.checked_sub(1) else { return };
    let found = values::follow_expr(graph, written);
    let facts = graph.facts(found.file);
    let parts = match facts[found.expr] {
        Expr::List(list) | Expr::Tuple(list) | Expr::Either(list) => facts.items(list).to_vec(),
        Expr::Table { entries, members: None } if !has_keys(facts, facts.items(entries)) => {
            facts.items(entries).to_vec()
        }
        Expr::Element(spread) if found == written => vec![spread],
        Expr::Binary { op: Operator::And, right, .. } => vec![right],
        Expr::Binary { op: Operator::Add, left, right } if values::text(graph, found).is_none() => vec![left, right],
        Expr::Call { args, .. } if facts.last_name(found.expr).is_some_and(|name| name == "concat") => {
            values::receiver(facts, found.expr).into_iter().chain(facts.items(args).iter().copied()).collect()
        }
        _ => return items.push(written),
    };
    for part in parts {
        add_items(graph, found.with(part), depth, items);
    }
}

fn has_keys(facts: &FileFacts, entries: &[ExprId]) -> bool {
    entries.iter().any(|&entry| matches!(facts[entry], Expr::Pair { .. }))
}

pub fn field(graph: &CodeGraph, object: At, name: &str) -> Option<At> {
    let object = values::follow_expr(graph, object);
    Some(object.with(slots::field(graph.facts(object.file), object.expr, name)?))
}

/// The entries of an object whose keys are plain text.
pub fn pairs(graph: &CodeGraph, object: At) -> Vec<(&str, At)> {
    let object = values::follow_expr(graph, object);
    let facts = graph.facts(object.file);
    let Expr::Table { entries, .. } = facts[object.expr] else { return Vec::new() };
    let pair = |&entry: &ExprId| match facts[entry] {
        Expr::Pair { key, value } => Some((facts.literal(key)?, object.with(value))),
        _ => None,
    };
    facts.items(entries).iter().filter_map(pair).collect()
}

/// The value of each entry with this key, in any object of a file.
pub fn values_of_key(graph: &CodeGraph, file: FileId, wanted: &str) -> Vec<At> {
    let facts = graph.facts(file);
    let value = |expr: &Expr| match *expr {
        Expr::Pair { key, value } if facts.literal(key) == Some(wanted) => Some(At::new(file, value)),
        _ => None,
    };
    facts.exprs.iter().filter_map(value).collect()
}

pub fn name_of(graph: &CodeGraph, at: At) -> &'static str {
    graph.facts(at.file).last_name(at.expr).map_or("", |name| name.as_str())
}

pub fn arguments(graph: &CodeGraph, call: At) -> Vec<At> {
    slots::positional(graph.facts(call.file), call.expr).map(|argument| call.with(argument)).collect()
}

pub fn receiver(graph: &CodeGraph, call: At) -> Option<At> {
    Some(call.with(values::receiver(graph.facts(call.file), call.expr)?))
}

/// The calls that follow one in its chain: `b` and `c` for `a` in `a().b().c()`.
pub fn later_calls(graph: &CodeGraph, call: At) -> impl Iterator<Item = At> {
    std::iter::successors(next_call(graph, call), |&inner| next_call(graph, inner))
}

fn next_call(graph: &CodeGraph, call: At) -> Option<At> {
    let facts = graph.facts(call.file);
    // A member follows what it is taken from, before any other name is lowered.
    let following = facts.exprs[call.expr.known()?.index() + 1..].iter();
    let mut adjacent = following.take_while(|expr| !matches!(expr, Expr::Name { .. } | Expr::Literal { .. }));
    adjacent.find(|expr| matches!(expr, Expr::Member { of, .. } if *of == call.expr))?;
    let later = values::calls_between(graph, call.file, call.expr, ExprId::END).iter();
    let mut calls = later.map(|&(site, _)| facts[site].expr);
    calls.find(|&outer| values::receiver(facts, outer) == Some(call.expr)).map(|outer| call.with(outer))
}

/// The first expression in the body of a closure, which itself comes last.
pub fn closure_start(facts: &FileFacts, closure: ExprId) -> ExprId {
    let Expr::Function(body) = facts[closure] else { return closure };
    let mut start = closure;
    for earlier in (0..closure.index()).rev().map(ExprId::at) {
        let (Expr::Name { scope, .. } | Expr::This(scope)) = facts[earlier] else { continue };
        if !facts.scope_chain(scope).any(|around| around == body) {
            break;
        }
        start = earlier;
    }
    start
}

/// The sites in the body of a closure.
pub fn closure_sites(facts: &FileFacts, closure: ExprId) -> &[Site] {
    let start = closure_start(facts, closure);
    // A bare `return` has no expression, and so is out of order.
    let first_from = |expr: ExprId| {
        let position = |site: &Site| site.expr.known();
        let (mut low, mut high) = (0, facts.sites.len());
        while low < high {
            let middle = low.midpoint(high);
            let is_before = facts.sites[..=middle].iter().rev().find_map(position).is_none_or(|known| known < expr);
            (low, high) = if is_before { (middle + 1, high) } else { (low, middle) };
        }
        low
    };
    facts.sites.get(first_from(start)..first_from(closure)).unwrap_or_default()
}

pub fn place(graph: &CodeGraph, file: FileId, line: u32) -> Place {
    Place { path: graph[file].path, line }
}

pub fn place_of_call(graph: &CodeGraph, call: At) -> Place {
    place(graph, call.file, values::site_of(graph, call).map_or(1, |site| site.line))
}

pub fn decorators(graph: &CodeGraph, symbol: SymbolId) -> Vec<At> {
    let file = graph[symbol].file;
    let written = graph.def(symbol).map_or(&[][..], |def| graph.facts(file).items(def.decorators));
    written.iter().map(|&decorator| At::new(file, decorator)).collect()
}

/// C# lets `[Authorize]` stand for `AuthorizeAttribute`.
pub fn decorator_name(graph: &CodeGraph, decorator: At) -> &'static str {
    name_of(graph, decorator).trim_end_matches("Attribute")
}

pub fn value_of(graph: &CodeGraph, symbol: SymbolId) -> Option<At> {
    Some(At::new(graph[symbol].file, graph.def(symbol)?.value.known()?))
}

/// What a function returns.
pub fn results(graph: &CodeGraph, function: SymbolId) -> Vec<At> {
    let file = graph[function].file;
    let callable = graph[function].def.and_then(|def| graph.facts(file).callable(def));
    callable.into_iter().flat_map(|callable| &callable.returned).map(|&result| At::new(file, result)).collect()
}
