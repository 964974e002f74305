//! Which of a query's terms each name and Chinese doc comment has, a bit for each term.

use super::names::{Phrase, Spelling, tokens};
use super::terms::Term;
use crate::base::text::has_chinese;
use crate::graph::SymbolId;
use crate::query::Catalog;
use rustc_hash::FxHashMap;

pub type Mask = u16;

pub struct Masks<'c> {
    catalog: &'c Catalog,
    /// By position among the catalog's names.
    names: Vec<Mask>,
    docs: FxHashMap<SymbolId, Mask>,
    /// For each term, how many names and doc comments have it.
    pub holders: Vec<usize>,
    /// Every term's bit.
    pub all: Mask,
}

impl<'c> Masks<'c> {
    pub fn new(catalog: &'c Catalog, terms: &[Term]) -> Self {
        let names = &catalog.names().all;
        let mut masks =
            Self { catalog, names: vec![0; names.len()], docs: FxHashMap::default(), holders: Vec::new(), all: 0 };
        // Only a Chinese query looks at comments.
        let is_chinese = terms.iter().any(|term| has_chinese(&term.phrases[0]));
        let documented = catalog.symbol_ids().filter(|&symbol| is_chinese && has_chinese(catalog.doc(symbol)));
        let docs: Vec<(SymbolId, Vec<String>)> =
            documented.map(|symbol| (symbol, tokens(catalog.doc(symbol)))).collect();
        for (position, term) in terms.iter().enumerate() {
            let bit = 1 << position;
            let phrase = |(at, text): (usize, &String)| Phrase::new(text, at == 0 && term.is_prefix);
            let phrases: Vec<Phrase> = term.phrases.iter().enumerate().map(phrase).collect();
            let has_term = |name: &Spelling| phrases.iter().any(|phrase| phrase.is_in_name(name));
            let mut holders = 0;
            for (_, mask) in names.iter().zip(&mut masks.names).filter(|(name, _)| has_term(name)) {
                *mask |= bit;
                holders += 1;
            }
            for (symbol, _) in docs.iter().filter(|(_, doc)| phrases.iter().any(|phrase| phrase.is_in(doc))) {
                *masks.docs.entry(*symbol).or_default() |= bit;
                holders += 1;
            }
            masks.holders.push(holders);
            masks.all |= bit;
        }
        masks
    }

    pub fn of_name(&self, symbol: SymbolId) -> Mask {
        self.names[self.catalog.names().position(symbol)]
    }

    /// Those of its own name and of all that contains it.
    pub fn of_lineage(&self, symbol: SymbolId) -> Mask {
        self.catalog.lineage(symbol).fold(0, |mask, around| mask | self.of_name(around))
    }

    pub fn of_doc(&self, symbol: SymbolId) -> Mask {
        if self.docs.is_empty() { 0 } else { self.docs.get(&symbol).copied().unwrap_or(0) }
    }

    /// What some terms are worth together. Rare words count for more than common ones.
    pub fn weight(&self, mask: Mask) -> f32 {
        let chosen = self.holders.iter().enumerate().filter(|(position, _)| mask >> position & 1 == 1);
        chosen.map(|(_, &holders)| 1.0 / (2.0 + holders as f32).log2()).sum()
    }
}
