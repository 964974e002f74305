//! The features that one feature uses and is used by, and through what.

use super::{at_least, link};
use crate::analyse::{Dependency, Feature, FeatureId};
use crate::base::order::Order;
use crate::graph::{Edge, SymbolId};
use crate::write::wiki::page::Page;
use crate::write::wiki::table::{Row, Table};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MAX_NEIGHBOURS: usize = 8;

/// What it uses, and what uses it.
pub fn tables(page: &Page, feature: &Feature) -> (Table, Table) {
    let graph = page.graph;
    let symbols = feature.files.iter().flat_map(|&file| graph.symbols_in(file).chain([graph[file].symbol]));
    let outgoing = symbols.clone().flat_map(|it| graph.edges_from(it)).map(|edge| (edge.to, edge));
    let incoming = symbols.flat_map(|it| graph.edges_to(it)).map(|edge| (edge.from, edge));
    (
        table(page, feature, outgoing, |it| (it.from == feature.id).then_some(it.to)),
        table(page, feature, incoming, |it| (it.to == feature.id).then_some(it.from)),
    )
}

/// `edges` gives each edge with its far end.
fn table<'g>(
    page: &Page,
    feature: &Feature,
    edges: impl Iterator<Item = (SymbolId, &'g Edge)>,
    neighbour: impl Fn(&Dependency) -> Option<FeatureId>,
) -> Table {
    let graph = page.graph;
    let mut used = BTreeMap::<FeatureId, BTreeMap<SymbolId, usize>>::new();
    for (far, edge) in edges.filter(|(_, it)| !it.kind.is_import() && it.is_sure()) {
        if let Some(other) =
            page.analysis.feature_of(graph[far].file).filter(|it| it.id != feature.id && graph.is_own(far))
        {
            *used.entry(other.id).or_default().entry(graph.owner(edge.to).unwrap_or(edge.to)).or_default() += 1;
        }
    }
    let dependencies = page.analysis.dependencies_of(graph, feature.id);
    let mut neighbours: Vec<(FeatureId, &Dependency)> =
        dependencies.filter_map(|it| Some((neighbour(it)?, it))).collect();
    // A feature that only re-exports another is no neighbour of it.
    neighbours.retain(|(id, _)| used.contains_key(id));
    neighbours.order_by(|&(id, dependency)| (Reverse(dependency.strength.checked_ilog2()), id));
    Table::new(&neighbours, MAX_NEIGHBOURS, MAX_NEIGHBOURS, |&(id, dependency)| {
        let mut through: Vec<(&SymbolId, &usize)> = used[&id].iter().collect();
        through.order_by(|&(_, count)| Reverse(count.ilog2()));
        let through = page.list(through.iter().take(3).map(|&(&it, _)| page.link(it)), 3);
        let calls = if dependency.calls == 0 { String::new() } else { at_least(dependency.calls as usize) };
        Row::new(link(page, id), calls, through)
    })
}
