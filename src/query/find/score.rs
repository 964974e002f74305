//! How well each symbol's name fits a query.

use super::terms::{Term, terms};
use crate::base::error::Result;
use crate::base::text::{has_chinese, is_chinese, split_identifier};
use crate::graph::SymbolId;
use crate::index::facts::{DefFlags, SymbolKind};
use crate::query::Catalog;
use crate::query::catalog::{Hit, fold};
use rustc_hash::FxHashMap;
use serde::Serialize;

/// Longer queries are no name, and are matched by their words alone.
const LONGEST_NAME: usize = 200;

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

type Fit = Option<(f32, Match)>;

/// Best first. Misspellings and partial matches come only when nothing else does.
pub fn ranked(catalog: &Catalog, query: &str) -> Result<Vec<Ranked>> {
    let query = query.trim().trim_matches('`');
    let (key, mut terms) = (fold(query), terms(catalog, query));
    let mut masks = Masks::new(catalog, &terms)?;
    let by_spelling = spelt_so(catalog, query, &key);
    let named = if query.contains(['.', ':', '/', '#']) { catalog.definitions(query) } else { Vec::new() };
    let mut found = collect(catalog, |symbol| {
        let exact = named.contains(&symbol).then_some((0.96, Match::Exact));
        exact.or_else(|| better(by_spelling[catalog[symbol].name as usize], masks.all_words(catalog, symbol)))
    });
    if found.is_empty() {
        let near: Vec<Fit> = catalog.names().map(misspelling_of(&key)).collect();
        let is_corrected = correct(catalog, &mut terms, &masks);
        if is_corrected {
            masks = Masks::new(catalog, &terms)?;
        }
        found = collect(catalog, |symbol| {
            let by_words = masks.all_words(catalog, symbol).map(|(score, _)| (score * 0.7, Match::Misspelt));
            better(near[catalog[symbol].name as usize], by_words)
        });
    }
    if found.is_empty() {
        found = collect(catalog, |symbol| masks.some_words(catalog, symbol));
    }
    found.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.symbol.cmp(&b.symbol)));
    Ok(found)
}

fn better(a: Fit, b: Fit) -> Fit {
    if b.map(|it| it.0) > a.map(|it| it.0) { b } else { a }
}

/// Among names that fit alike, the project's own and its more important come first.
fn collect(catalog: &Catalog, fit: impl Fn(SymbolId) -> Fit) -> Vec<Ranked> {
    let rank = |symbol: SymbolId| {
        let ((score, how), row) = (fit(symbol)?, &catalog[symbol]);
        let is_minor =
            row.flags.contains(DefFlags::LOCAL) || row.kind.is_value() || row.kind == SymbolKind::Constructor;
        let standing = match (catalog.is_own(symbol), how) {
            (true, _) if is_minor => 0.94,
            (true, _) => 1.0,
            (false, Match::Exact) => 0.88,
            (false, _) => 0.6,
        };
        let importance = row.importance as f32 / (row.importance as f32 + 60.0);
        Some(Ranked { symbol, score: score * standing + 0.04 * importance, how })
    };
    catalog.symbol_ids().filter_map(rank).collect()
}

/// For each name: whether it is the query, starts with it, or holds it.
fn spelt_so(catalog: &Catalog, query: &str, key: &str) -> Vec<Fit> {
    let finder = memchr::memmem::Finder::new(key);
    let fit = |(name, folded): (&str, &str)| {
        if name == query {
            return Some((0.96, Match::Exact));
        }
        let share = key.len() as f32 / folded.len().max(1) as f32;
        match () {
            // Operators have no letters.
            () if key.is_empty() => name.ends_with(query).then_some((0.8, Match::Substring)),
            () if folded.len() < key.len() => None,
            () if folded == key => Some((0.92, Match::Exact)),
            () if folded.starts_with(key) => Some((0.55 + 0.22 * share, Match::Prefix)),
            () if key.len() >= 4 && finder.find(folded.as_bytes()).is_some() => {
                Some((0.25 + 0.2 * share, Match::Substring))
            }
            () => None,
        }
    };
    catalog.names().map(fit).collect()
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

fn misspelling_of(key: &str) -> impl Fn((&str, &str)) -> Fit {
    move |(_, folded)| slips(key, folded).map(|slips| (0.66 - 0.06 * slips as f32, Match::Misspelt))
}

/// Gives each term that no name has the nearest words that some name has. False if there are none.
fn correct(catalog: &Catalog, terms: &mut [Term], masks: &Masks) -> bool {
    let mut is_corrected = false;
    for (term, _) in terms.iter_mut().zip(&masks.counts).filter(|(term, count)| **count == 0 && term.is_prefix) {
        let near: Vec<(usize, &str)> =
            catalog.vocabulary().filter_map(|word| Some((slips(&term.phrases[0], word)?, word))).collect();
        let fewest = near.iter().map(|it| it.0).min();
        term.phrases.extend(near.iter().filter(|it| Some(it.0) == fewest).map(|it| it.1.to_owned()));
        is_corrected |= fewest.is_some();
    }
    is_corrected
}

/// Which of the query's terms each name and Chinese doc comment has, a bit for each.
struct Masks {
    names: Vec<u16>,
    docs: FxHashMap<SymbolId, u16>,
    /// How many names have each term.
    counts: Vec<usize>,
    all: u16,
}

impl Masks {
    fn new(catalog: &Catalog, terms: &[Term]) -> Result<Self> {
        let mut masks =
            Self { names: vec![0; catalog.names().len()], docs: FxHashMap::default(), counts: vec![], all: 0 };
        let is_chinese_query = terms.iter().any(|term| has_chinese(&term.phrases[0]));
        for (position, term) in terms.iter().enumerate() {
            let (bit, prefix) = (1 << position, term.phrases.first().filter(|_| term.is_prefix));
            let hits = catalog.search_words(&term.phrases, prefix.map(String::as_str))?;
            masks.all |= bit;
            masks.counts.push(hits.len());
            for hit in hits {
                match hit {
                    Hit::Name(name) => masks.names.get_mut(name).into_iter().for_each(|mask| *mask |= bit),
                    Hit::Doc(symbol) if is_chinese_query => *masks.docs.entry(symbol).or_default() |= bit,
                    Hit::Doc(_) => {}
                }
            }
        }
        Ok(masks)
    }

    fn of_name(&self, catalog: &Catalog, symbol: SymbolId) -> u16 {
        self.names[catalog[symbol].name as usize]
    }

    fn of_doc(&self, symbol: SymbolId) -> u16 {
        if self.docs.is_empty() { 0 } else { self.docs.get(&symbol).copied().unwrap_or(0) }
    }

    fn all_words(&self, catalog: &Catalog, symbol: SymbolId) -> Fit {
        let (own, doc) = (self.of_name(catalog, symbol), self.of_doc(symbol));
        if own | doc == 0 {
            return None;
        }
        let around = || catalog.lineage(symbol).fold(0, |mask, it| mask | self.of_name(catalog, it));
        let share = || share_of_name(catalog, symbol, own);
        let confirmed = if doc == self.all { 0.03 } else { 0.0 };
        match () {
            () if own == self.all => Some((0.48 + 0.28 * share() + confirmed, Match::Words)),
            () if doc == self.all => {
                let length = catalog.doc(symbol).chars().filter(|&c| is_chinese(c)).count().max(1);
                let covered = (2.0 * doc.count_ones() as f32 / length as f32).min(1.0);
                Some((0.4 + 0.25 * covered + 0.1 * share(), Match::Doc))
            }
            () if own | doc | around() == self.all => Some((0.36 + 0.24 * share(), Match::Words)),
            () => None,
        }
    }

    /// Rare words count for more than common ones.
    fn some_words(&self, catalog: &Catalog, symbol: SymbolId) -> Fit {
        let own = Some(self.of_name(catalog, symbol) | self.of_doc(symbol)).filter(|&own| own != 0)?;
        let weight = |mask: u16| -> f32 {
            let counts = self.counts.iter().enumerate().filter(|(position, _)| mask >> position & 1 == 1);
            counts.map(|(_, &count)| 1.0 / (2.0 + count as f32).log2()).sum()
        };
        Some((0.3 * weight(own) / weight(self.all) + 0.08 * share_of_name(catalog, symbol, own), Match::SomeWords))
    }
}

/// How much of a name the terms in `mask` make up.
fn share_of_name(catalog: &Catalog, symbol: SymbolId, mask: u16) -> f32 {
    (mask.count_ones() as f32 / split_identifier(catalog.name(symbol)).len().max(1) as f32).min(1.0)
}
