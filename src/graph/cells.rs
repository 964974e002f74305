//! A cell for each of many things, of which few ever use theirs.

use super::{Graph, SymbolId};
use std::sync::OnceLock;

/// A run of cells is made when one of them is first asked for.
#[derive(Debug, Default)]
pub struct Cells<T, const RUN: usize>(Box<[OnceLock<Box<[T; RUN]>>]>);

impl<T: Default, const RUN: usize> Cells<T, RUN> {
    pub fn with_count(count: usize) -> Self {
        Self(std::iter::repeat_with(OnceLock::new).take(count.div_ceil(RUN)).collect())
    }

    pub fn at(&self, position: usize) -> &T {
        &self.0[position / RUN].get_or_init(|| Box::new(std::array::from_fn(|_| T::default())))[position % RUN]
    }
}

pub type BySymbol<T> = Cells<T, 16>;

impl<T: Default> BySymbol<T> {
    pub fn new(graph: &Graph) -> Self {
        Self::with_count(graph.symbols.len())
    }

    pub fn of(&self, symbol: SymbolId) -> &T {
        self.at(symbol.index())
    }
}
