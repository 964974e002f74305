//! Lists by symbol, packed into one vector.

use super::SymbolId;
use std::ops::Range;

/// Positions grouped by a symbol, each group in its original order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Groups {
    starts: Vec<u32>,
    positions: Vec<u32>,
}

impl Groups {
    /// Puts each position into the group of its key.
    pub fn new(symbols: usize, keys: impl Iterator<Item = Option<SymbolId>> + Clone) -> Self {
        Self::of_items(symbols, keys.zip(0..).filter_map(|(key, position)| Some((key?, position))))
    }

    pub fn of_items(symbols: usize, items: impl Iterator<Item = (SymbolId, u32)> + Clone) -> Self {
        let starts = starts(symbols, items.clone().map(|(key, _)| key));
        let mut next = starts.clone();
        let mut positions = vec![0; starts[symbols] as usize];
        for (key, position) in items {
            positions[next[key.index()] as usize] = position;
            next[key.index()] += 1;
        }
        Self { starts, positions }
    }

    /// Empty groups count too.
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of(&self, symbol: SymbolId) -> &[u32] {
        &self.positions[span(&self.starts, symbol)]
    }
}

/// Where each symbol's group would start if the keys were sorted, and then where the last one ends.
pub fn starts(symbols: usize, keys: impl Iterator<Item = SymbolId>) -> Vec<u32> {
    let mut starts = vec![0; symbols + 1];
    for key in keys {
        starts[key.index() + 1] += 1;
    }
    for symbol in 0..symbols {
        starts[symbol + 1] += starts[symbol];
    }
    starts
}

pub fn span(starts: &[u32], symbol: SymbolId) -> Range<usize> {
    starts[symbol.index()] as usize..starts[symbol.index() + 1] as usize
}
