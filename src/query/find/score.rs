//! How well each symbol's name fits a query.

use super::masks::{Mask, Masks};
use super::names::{Spelling, fold};
use super::terms::{Term, terms};
use crate::base::text::{is_chinese, split_identifier};
use crate::graph::{DefFlags, SymbolId, SymbolKind};
use crate::query::Catalog;
use serde::Serialize;

/// Longer queries are no name, and are matched by their words alone.
const LONGEST_NAME: usize = 200;
/// Shorter text is inside too many names to mean anything.
const SHORTEST_SUBSTRING: usize = 4;

const SAME_SPELLING: f32 = 0.96;
const SAME_LETTERS: f32 = 0.92;
const OPERATOR: f32 = 0.8;
const PREFIX: Band = Band { least: 0.55, width: 0.22 };
const ALL_WORDS: Band = Band { least: 0.48, width: 0.28 };
const ALL_WORDS_IN_DOC: Band = Band { least: 0.4, width: 0.25 };
const ALL_WORDS_WITH_OWNERS: Band = Band { least: 0.36, width: 0.24 };
const SUBSTRING: Band = Band { least: 0.25, width: 0.2 };
/// Added where the doc comment has all the words too.
const CONFIRMED_BY_DOC: f32 = 0.03;
/// The most that the name adds to a match in the doc comment, and to one of only some words.
const NAME_BESIDE_DOC: f32 = 0.1;
const NAME_BESIDE_SOME_WORDS: f32 = 0.08;
const SOME_WORDS: f32 = 0.3;
const MISSPELT: f32 = 0.66;
const EACH_SLIP: f32 = 0.06;
/// What is left of a match by words after one of them was corrected.
const CORRECTED_SHARE: f32 = 0.7;
/// The usual length of a Chinese word.
const CHARACTERS_PER_TERM: f32 = 2.0;

/// What is left of the score of a local, a value or a constructor, and of code that is not the project's own.
const MINOR_SHARE: f32 = 0.94;
const OTHERS_EXACT_SHARE: f32 = 0.88;
const OTHERS_SHARE: f32 = 0.6;
/// The most that importance adds, and the importance that adds half of that.
const IMPORTANCE: f32 = 0.04;
const MIDDLING_IMPORTANCE: f32 = 60.0;

/// The scores of one way to match. The more of a text the query makes up, the higher within them.
struct Band {
    least: f32,
    width: f32,
}

impl Band {
    fn at(&self, share: f32) -> f32 {
        self.least + self.width * share
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Match {
    /// Letter case and separators aside.
    Exact,
    Prefix,
    /// It has every word, or its translation; its class or file may supply some.
    Words,
    Substring,
    /// Its Chinese doc comment has the words.
    Doc,
    Misspelt,
    SomeWords,
}

#[derive(Clone, Copy, Debug)]
pub struct Ranked {
    pub symbol: SymbolId,
    pub score: f32,
    pub how: Match,
}

#[derive(Clone, Copy)]
struct Fit {
    score: f32,
    how: Match,
}

fn fit(score: f32, how: Match) -> Option<Fit> {
    Some(Fit { score, how })
}

/// The first, if they are as good.
fn better(first: Option<Fit>, second: Option<Fit>) -> Option<Fit> {
    if second.map(|fit| fit.score) > first.map(|fit| fit.score) { second } else { first }
}

/// Best first. Misspellings and partial matches come only when nothing else does.
pub fn ranked(catalog: &Catalog, query: &str) -> Vec<Ranked> {
    let query = query.trim().trim_matches('`');
    let key = fold(query);
    let names = catalog.names();
    let mut terms = terms(catalog, query);
    let mut masks = Masks::new(catalog, &terms);

    let by_spelling: Vec<Option<Fit>> = names.all.iter().map(|name| spelt_so(name, query, &key)).collect();
    let is_qualified = query.contains(['.', ':', '/', '#']);
    let named = if is_qualified { catalog.definitions(query) } else { Vec::new() };
    let mut found = collect(catalog, |symbol| {
        if named.contains(&symbol) {
            return fit(SAME_SPELLING, Match::Exact);
        }
        better(by_spelling[names.position(symbol)], all_words(catalog, &masks, symbol))
    });
    if found.is_empty() {
        let near: Vec<Option<Fit>> = names.all.iter().map(|name| misspelt(name, &key)).collect();
        if correct(catalog, &mut terms, &masks) {
            masks = Masks::new(catalog, &terms);
        }
        found = collect(catalog, |symbol| {
            let by_words = all_words(catalog, &masks, symbol);
            let corrected = by_words.and_then(|words| fit(words.score * CORRECTED_SHARE, Match::Misspelt));
            better(near[names.position(symbol)], corrected)
        });
    }
    if found.is_empty() {
        found = collect(catalog, |symbol| some_words(catalog, &masks, symbol));
    }
    found.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.symbol.cmp(&b.symbol)));
    found
}

/// Among names that fit alike, the project's own and its more important come first.
fn collect(catalog: &Catalog, fit_of: impl Fn(SymbolId) -> Option<Fit>) -> Vec<Ranked> {
    let rank = |symbol: SymbolId| {
        let Fit { score, how } = fit_of(symbol)?;
        let importance = catalog.importance(symbol) as f32;
        let bonus = IMPORTANCE * (importance / (importance + MIDDLING_IMPORTANCE));
        Some(Ranked { symbol, score: score * standing(catalog, symbol, how) + bonus, how })
    };
    catalog.symbol_ids().filter_map(rank).collect()
}

fn standing(catalog: &Catalog, symbol: SymbolId, how: Match) -> f32 {
    if !catalog.is_own(symbol) {
        return if how == Match::Exact { OTHERS_EXACT_SHARE } else { OTHERS_SHARE };
    }
    let kind = catalog[symbol].kind;
    let is_minor =
        catalog[symbol].flags.contains(DefFlags::LOCAL) || kind.is_value() || kind == SymbolKind::Constructor;
    if is_minor { MINOR_SHARE } else { 1.0 }
}

/// Whether a name is the query, starts with it, or holds it. `key` is the folded query.
fn spelt_so(name: &Spelling, query: &str, key: &str) -> Option<Fit> {
    if name.text == query {
        return fit(SAME_SPELLING, Match::Exact);
    }
    // Operators have no letters.
    if key.is_empty() {
        return fit(OPERATOR, Match::Substring).filter(|_| name.text.ends_with(query));
    }
    let share = key.len() as f32 / name.folded.len().max(1) as f32;
    if name.folded == key {
        fit(SAME_LETTERS, Match::Exact)
    } else if name.folded.starts_with(key) {
        fit(PREFIX.at(share), Match::Prefix)
    } else if key.len() >= SHORTEST_SUBSTRING && name.folded.contains(key) {
        fit(SUBSTRING.at(share), Match::Substring)
    } else {
        None
    }
}

fn misspelt(name: &Spelling, key: &str) -> Option<Fit> {
    fit(MISSPELT - EACH_SLIP * slips(key, &name.folded)? as f32, Match::Misspelt)
}

/// How many slips of the hand lie between a typed word and another, if they are few for its length.
fn slips(typed: &str, word: &str) -> Option<usize> {
    let allowed = match typed.len() {
        0..=2 | LONGEST_NAME.. => return None,
        3..=6 => 1,
        _ => 2,
    };
    let letters = |text: &str| text.bytes().fold(0u32, |set, byte| set | 1 << (byte % 32));
    let is_near = typed.len().abs_diff(word.len()) <= allowed
        && (letters(typed) ^ letters(word)).count_ones() as usize <= 2 * allowed;
    is_near.then(|| strsim::osa_distance(typed, word)).filter(|&slips| slips <= allowed)
}

/// Gives each term that no name has the nearest words that some name has. False if there are none.
fn correct(catalog: &Catalog, terms: &mut [Term], masks: &Masks) -> bool {
    let vocabulary = std::cell::LazyCell::new(|| catalog.names().vocabulary());
    let mut is_corrected = false;
    for (term, &holders) in terms.iter_mut().zip(&masks.holders) {
        if holders > 0 || !term.is_prefix {
            continue;
        }
        let near: Vec<(usize, &String)> =
            vocabulary.iter().filter_map(|word| Some((slips(&term.phrases[0], word)?, word))).collect();
        let Some(fewest) = near.iter().map(|&(slips, _)| slips).min() else { continue };
        term.phrases.extend(near.into_iter().filter(|&(slips, _)| slips == fewest).map(|(_, word)| word.clone()));
        is_corrected = true;
    }
    is_corrected
}

fn all_words(catalog: &Catalog, masks: &Masks, symbol: SymbolId) -> Option<Fit> {
    let in_name = masks.of_name(symbol);
    let in_doc = masks.of_doc(symbol);
    if in_name | in_doc == 0 {
        return None;
    }
    let share = share_of_name(catalog, symbol, in_name);
    if in_name == masks.all {
        let confirmed = if in_doc == masks.all { CONFIRMED_BY_DOC } else { 0.0 };
        fit(ALL_WORDS.at(share) + confirmed, Match::Words)
    } else if in_doc == masks.all {
        let characters = catalog.doc(symbol).chars().filter(|&c| is_chinese(c)).count().max(1);
        let covered = (CHARACTERS_PER_TERM * in_doc.count_ones() as f32 / characters as f32).min(1.0);
        fit(ALL_WORDS_IN_DOC.at(covered) + NAME_BESIDE_DOC * share, Match::Doc)
    } else if in_doc | masks.of_lineage(symbol) == masks.all {
        fit(ALL_WORDS_WITH_OWNERS.at(share), Match::Words)
    } else {
        None
    }
}

fn some_words(catalog: &Catalog, masks: &Masks, symbol: SymbolId) -> Option<Fit> {
    let found = masks.of_name(symbol) | masks.of_doc(symbol);
    if found == 0 {
        return None;
    }
    let of_query = SOME_WORDS * masks.weight(found) / masks.weight(masks.all);
    fit(of_query + NAME_BESIDE_SOME_WORDS * share_of_name(catalog, symbol, found), Match::SomeWords)
}

/// How much of a name the terms in `mask` make up.
fn share_of_name(catalog: &Catalog, symbol: SymbolId, mask: Mask) -> f32 {
    let words = split_identifier(catalog.name(symbol)).len().max(1);
    (mask.count_ones() as f32 / words as f32).min(1.0)
}
