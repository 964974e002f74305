//! How far a change spreads, as a page tells it. The answer stops at a fixed size, so that answering for every
//! symbol stays linear.

use crate::graph::{Graph, SymbolId, Touched, Within};
use rustc_hash::FxHashSet;

/// A spread is followed until it holds more functions than this.
const MOST_FUNCTIONS: usize = 200;
/// Classes, values and files on the way are bounded too.
const MOST_VISITS: usize = 4 * MOST_FUNCTIONS;

/// The project's own code that surely depends on a symbol, at any distance.
#[derive(Debug, Default)]
pub struct Spread {
    /// Nearest first; without the symbol and its members.
    pub functions: Vec<SymbolId>,
    /// Those of the functions, and those that use it at their top level or in a type.
    pub files: usize,
    /// There may be more than were followed.
    pub is_cut: bool,
}

impl Spread {
    pub fn of(graph: &Graph, symbol: SymbolId) -> Self {
        let changed = graph.with_members(&[symbol]);
        let walk = graph.walk(Touched::only(&changed), Within::ProductCode);
        let mut spread = Self::default();
        let mut files = FxHashSet::default();
        for (visits, reached) in walk.take_while(|reached| !reached.is_guess).enumerate() {
            if spread.functions.len() > MOST_FUNCTIONS || visits > MOST_VISITS {
                spread.is_cut = true;
                break;
            }
            if !graph.is_own(reached.symbol) {
                continue;
            }
            files.insert(graph[reached.symbol].file);
            if graph[reached.symbol].kind.is_callable() {
                spread.functions.push(reached.symbol);
            }
        }
        Self { files: files.len(), ..spread }
    }
}
