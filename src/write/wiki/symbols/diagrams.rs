//! The small diagrams of symbol pages. Each is drawn only where a list could not show the same.

use super::relations::{Neighbour, inherits, is_inheritance};
use crate::base::order::Order;
use crate::graph::{Edge, SymbolId};
use crate::write::wiki::mermaid::{Arrow, Flowchart, Shape};
use crate::write::wiki::page::Page;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

const MAX_PER_SIDE: usize = 5;
const MAX_NODES: usize = 12;

/// Callers, the hub and its callees. With no callee it would only repeat the table of callers.
pub fn around_hub(page: &Page, hub: SymbolId, callers: &[Neighbour], callees: &[Neighbour]) -> String {
    let sure = |all: &[Neighbour]| all.iter().filter(|it| !it.is_guess()).map(|it| it.symbol).collect::<Vec<_>>();
    let callers = sure(callers);
    let callees = sure(callees);
    if callees.is_empty() {
        return String::new();
    }
    let mut chart = Flowchart::new(page, "LR", usize::MAX);
    let centre = chart.symbol(hub, Shape::Focus);
    for (side, is_caller) in [(callers, true), (callees, false)] {
        let shown = if side.len() == MAX_PER_SIDE + 1 { side.len() } else { side.len().min(MAX_PER_SIDE) };
        let mut nodes: Vec<_> = side[..shown].iter().map(|&it| (chart.symbol(it, Shape::Box), Arrow::Solid)).collect();
        nodes.push((chart.more(side.len() - shown), Arrow::Dotted));
        for (node, arrow) in nodes {
            let (from, to) = if is_caller { (node, centre) } else { (centre, node) };
            chart.edge(from, to, arrow, "");
        }
    }
    chart.finish()
}

/// A type's ancestors and descendants, if they go beyond those next to it.
pub fn hierarchy(page: &Page, class: SymbolId) -> String {
    let graph = page.graph;
    let above = |of: SymbolId| graph.edges_from(of).iter().filter(is_inheritance);
    let below = |of: SymbolId| graph.edges_to(of).filter(is_inheritance).filter(|edge| graph.is_own(edge.from));
    let mut chart = Flowchart::new(page, "BT", usize::MAX);
    let mut seen = vec![class];
    let mut is_deep = false;
    chart.symbol(class, Shape::Focus);
    for is_up in [true, false] {
        let mut queue = vec![class];
        let mut next = 0;
        while let Some(&from) = queue.get(next) {
            next += 1;
            let mut edges: Vec<&Edge> = if is_up { above(from).collect() } else { below(from).collect() };
            let end = |edge: &Edge| if is_up { edge.to } else { edge.from };
            edges.order_by(|edge| Reverse(page.analysis.importance(end(edge))));
            let room = MAX_NODES.saturating_sub(seen.len()).min(if from == class { MAX_PER_SIDE } else { 3 });
            let shown = edges.len().min(room);
            for &edge in &edges[..shown] {
                if !seen.contains(&end(edge)) {
                    seen.push(end(edge));
                    queue.push(end(edge));
                }
                is_deep |= from != class;
                let sub = chart.symbol(edge.from, Shape::Box);
                let base = chart.symbol(edge.to, Shape::Box);
                chart.edge(sub, base, if edge.kind.inherits_code() { Arrow::Solid } else { Arrow::Dotted }, "");
            }
            let more = chart.more(edges.len() - shown);
            let node = chart.symbol(from, Shape::Box);
            let (sub, base) = if is_up { (node, more) } else { (more, node) };
            chart.edge(sub, base, Arrow::Dotted, "");
        }
    }
    if is_deep { chart.finish() } else { String::new() }
}

/// The calls among sibling symbols, from the one that sets most in motion. Only a chain of three or
/// more is worth a picture, and a class that calls its own base is no news.
pub fn calls_among(page: &Page, siblings: &[SymbolId]) -> String {
    if siblings.len() < 4 {
        return String::new();
    }
    let graph = page.graph;
    let is_sibling: FxHashSet<SymbolId> = siblings.iter().copied().collect();
    let sibling_of =
        |it: SymbolId| [Some(it), graph.owner(it)].into_iter().flatten().find(|it| is_sibling.contains(it));
    let callees_of = |from: SymbolId| {
        let edges = [from].into_iter().chain(graph.children(from)).flat_map(|part| graph.edges_from(part));
        let mut seen = FxHashSet::from_iter([from]);
        let callees = edges.filter(|edge| edge.is_sure_call()).filter_map(|edge| sibling_of(edge.to));
        (
            from,
            callees
                .filter(|&to| seen.insert(to) && !(graph[to].kind.is_type() && inherits(graph, from, to)))
                .collect::<Vec<_>>(),
        )
    };
    let callees: FxHashMap<SymbolId, Vec<SymbolId>> = siblings.iter().copied().map(callees_of).collect();
    // Breadth first, and bounded so that a file of many functions stays cheap.
    let reach = |root: SymbolId| {
        let mut found = vec![root];
        let mut next = 0;
        while let Some(from) = found.get(next).filter(|_| found.len() < 4 * MAX_NODES) {
            next += 1;
            for &to in callees[from].iter().take(4 * MAX_NODES) {
                if !found.contains(&to) {
                    found.push(to);
                }
            }
        }
        found
    };
    let starts_chain = |root: &SymbolId| callees[root].iter().any(|it| callees[it].iter().any(|end| end != root));
    let widest = siblings.iter().copied().filter(starts_chain).map(reach).min_by_key(|found| Reverse(found.len()));
    let Some(found) = widest.filter(|found| found.len() >= 4) else { return String::new() };

    let mut chart = Flowchart::new(page, "LR", usize::MAX);
    let shown = &found[..found.len().min(MAX_NODES)];
    let node = |&it: &SymbolId| {
        let shape = if it == found[0] { Shape::Focus } else { Shape::Box };
        chart.symbol_as(&it.0.to_string(), it, &graph[it].name, shape)
    };
    let nodes: Vec<_> = shown.iter().map(node).collect();
    let mut left_out = FxHashSet::default();
    for (&from, symbol) in nodes.iter().zip(shown) {
        for callee in &callees[symbol] {
            match shown.iter().position(|it| it == callee) {
                Some(to) => chart.edge(from, nodes[to], Arrow::Solid, ""),
                None => drop(left_out.insert(callee)),
            }
        }
    }
    let more = chart.more(left_out.len());
    for (&from, _) in nodes.iter().zip(shown).filter(|(_, it)| callees[it].iter().any(|to| left_out.contains(to))) {
        chart.edge(from, more, Arrow::Dotted, "");
    }
    chart.finish()
}
