//! Counts what repeats.

use crate::base::order::Order;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::hash::Hash;

/// The distinct items with how often each occurs, commonest first and otherwise in order.
pub fn tally<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    let mut positions = FxHashMap::default();
    for item in items {
        let at = *positions.entry(item.clone()).or_insert(counts.len());
        match counts.get_mut(at) {
            Some((_, count)) => *count += 1,
            None => counts.push((item, 1)),
        }
    }
    counts.order_by(|&(_, count)| Reverse(count));
    counts
}

/// As [`tally`], without the counts.
pub fn commonest_first<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    tally(items).into_iter().map(|(item, _)| item).collect()
}
