//! What a method's name alone suggests, when its receiver's type is unknown.

use super::Unit;
use crate::graph::{Confidence, FileRole, Symbol, SymbolId, address};
use crate::index::Outcome;
use crate::index::facts::{DefFlags, Name, SymbolKind};
use rustc_hash::FxHashMap;

/// For each family and [`address`] of a name: the only method so named, or `None` if there are several.
pub struct Guesses(FxHashMap<(&'static str, usize), Option<SymbolId>>);

impl Guesses {
    pub fn new(units: &[Unit], symbols: &[Symbol]) -> Self {
        let mut methods = FxHashMap::default();
        for (symbol, id) in symbols.iter().zip((0..).map(SymbolId)).filter(|(it, _)| it.kind == SymbolKind::Method) {
            let unit = &units[symbol.file.index()];
            let is_hidden = unit.role == FileRole::Test || symbol.flags.intersects(DefFlags::TEST | DefFlags::LOCAL);
            if !is_hidden {
                methods
                    .entry((unit.rules.family, address(symbol.name)))
                    .and_modify(|only| *only = None)
                    .or_insert(Some(id));
            }
        }
        Self(methods)
    }

    pub fn outcome(&self, unit: &Unit, name: Name) -> Outcome {
        match self.0.get(&(unit.rules.family, address(name))) {
            None => Outcome::Unknown,
            Some(&Some(only)) if !unit.rules.library().has_method_named(name) => {
                Outcome::Resolved(only, Confidence::Guess)
            }
            Some(_) => Outcome::Ambiguous,
        }
    }
}
