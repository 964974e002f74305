//! Cuts a query into terms, each with the words that may stand for it in a name.

use crate::query::Catalog;
use crate::text::{has_chinese, split_identifier};

/// One bit of a mask stands for each.
pub const MOST_TERMS: usize = 16;
const LONGEST_CHINESE_WORD: usize = 10;
/// Shorter words match only whole.
const SHORTEST_PREFIX: usize = 3;
/// Characters and words of a question that no name translates.
const PARTICLES: &str = "的了吗呢在是和与或把被个哪里儿怎么样如何什";
const QUESTION_WORDS: [&str; 10] = ["在", "是", "哪里", "在哪", "在哪里", "怎么", "如何", "什么", "的", "和"];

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
            segment(catalog, word)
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

/// The longest known word first. What lies between known words is a term too, with no translation.
fn segment(catalog: &Catalog, run: &str) -> Vec<Term> {
    let chars: Vec<char> = run.chars().take(MOST_TERMS * LONGEST_CHINESE_WORD).collect();
    let (mut words, mut at): (Vec<(String, Vec<String>)>, _) = (Vec::new(), 0);
    while at < chars.len() {
        let known = (1..=LONGEST_CHINESE_WORD.min(chars.len() - at)).rev().find_map(|length| {
            let word: String = chars[at..at + length].iter().collect();
            let english = catalog.english_for(&word);
            (!english.is_empty()).then_some((length, word, english))
        });
        let (length, word, english) = known.unwrap_or_else(|| (1, chars[at].into(), Vec::new()));
        at += length;
        match words.last_mut() {
            Some((last, none)) if none.is_empty() && english.is_empty() => last.push_str(&word),
            _ => words.push((word, english)),
        }
    }
    let is_filler = |word: &str| QUESTION_WORDS.contains(&word) || word.chars().all(|c| PARTICLES.contains(c));
    if !words.iter().all(|(word, _)| is_filler(word)) {
        words.retain(|(word, _)| !is_filler(word));
    }
    let term = |(word, english)| Term { phrases: [vec![word], english].concat(), is_prefix: false };
    words.into_iter().map(term).collect()
}
