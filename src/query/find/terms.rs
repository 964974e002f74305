//! Cuts a query into terms, each with the words that may stand for it in a name.

use crate::base::text::{has_chinese, split_identifier};
use crate::query::Catalog;
use crate::query::lexicon::{is_filler, segment};

/// One bit of a mask stands for each.
pub const MOST_TERMS: usize = 16;
const MOST_CHINESE_CHARACTERS: usize = 160;
/// Shorter words match only whole.
const SHORTEST_PREFIX: usize = 3;

#[derive(Debug, PartialEq)]
pub struct Term {
    /// The word itself, then its translations.
    pub phrases: Vec<String>,
    /// Whether longer words that start with it count too.
    pub is_prefix: bool,
}

pub fn terms(catalog: &Catalog, query: &str) -> Vec<Term> {
    let mut terms = Vec::new();
    for word in split_identifier(query).into_iter().take(4 * MOST_TERMS) {
        let found = if has_chinese(word) {
            chinese_terms(catalog, word)
        } else {
            vec![Term { phrases: vec![word.to_lowercase()], is_prefix: word.len() >= SHORTEST_PREFIX }]
        };
        for term in found {
            if !terms.contains(&term) {
                terms.push(term);
            }
        }
    }
    terms.truncate(MOST_TERMS);
    terms
}

/// What lies between known words is a term too, with no translation.
fn chinese_terms(catalog: &Catalog, run: &str) -> Vec<Term> {
    let run: String = run.chars().take(MOST_CHINESE_CHARACTERS).collect();
    let mut words = segment(&run, |word| !catalog.english_for(word).is_empty());
    if !words.iter().all(|word| is_filler(word)) {
        words.retain(|word| !is_filler(word));
    }
    let term = |word: &str| Term { phrases: [vec![word.into()], catalog.english_for(word)].concat(), is_prefix: false };
    words.into_iter().map(term).collect()
}
