//! Leaves one entry for each field that a body reads, each target that it calls and each place that it changes.

use super::parts::{Body, Called, Callee, Mutation, When, position};
use crate::base::order::Order;
use crate::index::CodeGraph;
use crate::index::facts::{Context, ExprId, Site};
use crate::write::describe::code;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;

pub fn repeats(graph: &CodeGraph, body: &mut Body) {
    let mut seen = FxHashSet::default();
    body.reads.retain(|&field| !field.starts_with("__") && !code::is_logging(field) && seen.insert(field));

    // Overloads and variants for other platforms would read as one call said twice.
    let mut namesakes = FxHashMap::default();
    let calls = grouped(std::mem::take(&mut body.calls), |called| match called.symbol() {
        Some(callee) => Callee::Symbol(*namesakes.entry((graph[callee].name, graph[callee].parent)).or_insert(callee)),
        None => called.target.clone(),
    });
    body.calls = calls.iter().filter_map(|repeats| one_call(body, repeats)).collect();
    body.calls.order_by(|called| position(called.site));

    let changes = grouped(std::mem::take(&mut body.changes), |change| change.place);
    body.changes = changes.iter().filter_map(|repeats| one_change(body, repeats)).collect();
}

/// The items that share a key, in the order in which the keys first come.
fn grouped<T, K: Eq + Hash>(items: Vec<T>, mut key: impl FnMut(&T) -> K) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    let mut positions = FxHashMap::default();
    for item in items {
        let at = *positions.entry(key(&item)).or_insert(groups.len());
        match groups.get_mut(at) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

fn one_call<'g>(body: &Body, repeats: &[Called<'g>]) -> Option<Called<'g>> {
    let surest = repeats.iter().min_by_key(|called| called.when)?;
    let mut merged = Called { times: repeats.len(), ..surest.clone() };
    if merged.when == When::Branch {
        let in_branches = in_branches(repeats.iter().map(|called| called.site));
        if body.covers_every_side(&in_branches) {
            let is_repeated = in_branches.iter().any(|site| site.context.contains(Context::LOOP));
            merged.when = if is_repeated { When::Loop } else { When::Always };
        }
    }
    Some(merged)
}

fn one_change<'g>(body: &Body, repeats: &[Mutation<'g>]) -> Option<Mutation<'g>> {
    let mut merged = *repeats.iter().min_by_key(|change| change.when)?;
    if repeats.len() > 1 {
        merged.value = ExprId::UNKNOWN;
    }
    if merged.when == When::Branch && body.covers_every_side(&in_branches(repeats.iter().map(|change| change.site))) {
        merged.when = When::Always;
    }
    Some(merged)
}

fn in_branches<'g>(sites: impl Iterator<Item = &'g Site>) -> Vec<&'g Site> {
    sites.filter(|site| When::of(site) == When::Branch).collect()
}
