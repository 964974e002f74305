//! A cell for each symbol, where few symbols ever use theirs.

use super::{Graph, SymbolId};
use std::sync::OnceLock;

const RUN: usize = 16;

/// The cells of a run of symbols are made when one of them is first asked for.
#[derive(Debug)]
pub struct BySymbol<T>(Vec<OnceLock<Box<[T; RUN]>>>);

impl<T: Default> BySymbol<T> {
    pub fn new(graph: &Graph) -> Self {
        Self(std::iter::repeat_with(OnceLock::new).take(graph.symbols.len().div_ceil(RUN)).collect())
    }

    pub fn of(&self, symbol: SymbolId) -> &T {
        &self.0[symbol.index() / RUN].get_or_init(Box::default)[symbol.index() % RUN]
    }
}
