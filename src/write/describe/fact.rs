//! Sentences with their worth, and the choice of those that tell most.

use super::Prose;
use crate::base::order::Order;
use crate::graph::SymbolId;
use std::cmp::Reverse;

/// How much a sentence tells, from most to least.
pub mod worth {
    /// The route, trigger or table that it is there for.
    pub const PURPOSE: u8 = 11;
    /// What it writes, sends, requests or shows.
    pub const DEED: u8 = 10;
    /// All that there is to say: that it always fails, or its only result.
    pub const WHOLE: u8 = 9;
    /// What it is mainly there for: the calls that it always makes, or the members that it requires.
    pub const MAIN: u8 = 8;
    /// What it holds or changes, and why it fails.
    pub const MAJOR: u8 = 7;
    /// What it does in a branch or through others.
    pub const NOTABLE: u8 = 6;
    /// Its ties to other code, and what it does on an error.
    pub const FAIR: u8 = 5;
    pub const MINOR: u8 = 4;
    pub const SLIGHT: u8 = 3;
    /// Said where there is room, such as the fields that it reads.
    pub const FAINT: u8 = 2;
    pub const LEAST: u8 = 1;
}

/// One sentence. Short descriptions keep those that tell most.
pub struct Fact {
    pub worth: u8,
    pub sentence: Prose,
    /// It tells of a major effect, which a summary puts before all else.
    pub is_effect: bool,
}

impl Fact {
    pub fn on_effect(self) -> Self {
        Self { is_effect: true, ..self }
    }
}

pub fn joined(sentences: impl IntoIterator<Item = Prose>) -> Prose {
    let mut prose = Prose::default();
    for sentence in sentences {
        prose.add_sentence(sentence);
    }
    prose
}

/// Whether any of the facts links to a symbol.
pub fn names(facts: &[Fact], symbol: SymbolId) -> bool {
    facts.iter().any(|fact| fact.sentence.targets().any(|target| target == symbol))
}

/// Whether the facts give a meaning in the application, beside which the mechanics matter little.
pub fn has_meaning(facts: &[Fact]) -> bool {
    facts.iter().any(|fact| fact.worth >= worth::DEED)
}

/// Its purpose and its main deed. Without those, the sentence that tells most and that on an effect, of which a
/// function's own says enough.
pub fn gist(mut facts: Vec<Fact>) -> Prose {
    if has_meaning(&facts) {
        facts.retain(|fact| fact.worth >= worth::DEED);
        return best(facts, 2);
    }
    let (effects, mut others): (Vec<Fact>, Vec<Fact>) = facts.into_iter().partition(|fact| fact.is_effect);
    let Some(effect) = effects.into_iter().next() else { return best(others, 1) };
    others.retain(|fact| fact.worth > effect.worth);
    joined([best(others, 1), effect.sentence])
}

/// The `count` sentences that tell most, still in reading order.
pub fn best(facts: Vec<Fact>, count: usize) -> Prose {
    let mut ranked: Vec<(usize, Fact)> = facts.into_iter().enumerate().collect();
    ranked.order_by(|(_, fact)| Reverse(fact.worth));
    ranked.truncate(count);
    ranked.order_by(|&(position, _)| position);
    joined(ranked.into_iter().map(|(_, fact)| fact.sentence))
}
