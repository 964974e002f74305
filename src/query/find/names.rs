//! The distinct names of the graph's symbols, cut into tokens that a query's words are matched against.
//!
//! A token is the stem of a word, or one Chinese character. Chinese is asked for by phrase, so a word is found however
//! its neighbours would have been cut.

use crate::base::text::{has_chinese, split_identifier};
use crate::graph::{Graph, Name, SymbolId};
use crate::query::lexicon::stem;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub struct Names {
    pub all: Vec<Spelling>,
    /// For each symbol, a position in `all`.
    of_symbols: Vec<u32>,
}

pub struct Spelling {
    pub text: &'static str,
    /// As [`fold`] gives it.
    pub folded: String,
}

/// A name's letters and digits in lower case, which `to_cents` and `toCents` share.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        let mut folded = name.to_ascii_lowercase();
        folded.retain(|c| c.is_ascii_alphanumeric());
        return folded;
    }
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Names {
    pub fn of(graph: &Graph) -> Self {
        let mut all = Vec::with_capacity(graph.symbols.len());
        let mut positions: FxHashMap<Name, u32> =
            FxHashMap::with_capacity_and_hasher(graph.symbols.len(), FxBuildHasher);
        let mut position_of = |name: Name| {
            *positions.entry(name).or_insert_with(|| {
                all.push(Spelling { text: name.as_str(), folded: fold(&name) });
                all.len() as u32 - 1
            })
        };
        let of_symbols = graph.symbols.iter().map(|symbol| position_of(symbol.name)).collect();
        Self { all, of_symbols }
    }

    pub fn position(&self, symbol: SymbolId) -> usize {
        self.of_symbols[symbol.index()] as usize
    }

    /// Each distinct word of the names, in lower case.
    pub fn vocabulary(&self) -> BTreeSet<String> {
        self.all.iter().flat_map(|name| split_identifier(name.text)).map(str::to_lowercase).collect()
    }
}

/// Some words that must follow each other.
pub struct Phrase {
    tokens: Vec<String>,
    /// Whether the last may be the start of a longer word.
    is_prefix: bool,
    /// What the folded form of any ASCII text that has the phrase holds.
    clue: String,
}

/// A stem is the start of its word, but for at most two of these letters at its end.
const REWRITTEN_LETTERS: [char; 4] = ['e', 'i', 'l', 'y'];

impl Phrase {
    pub fn new(text: &str, is_prefix: bool) -> Self {
        let tokens = tokens(text);
        let longest = tokens.iter().map(String::as_str).max_by_key(|token| token.len()).unwrap_or_default();
        let shorter = longest.strip_suffix(REWRITTEN_LETTERS).unwrap_or(longest);
        let clue = shorter.strip_suffix(REWRITTEN_LETTERS).unwrap_or(shorter).to_owned();
        Self { clue, tokens, is_prefix }
    }

    /// The same as [`Phrase::is_in`], but most names are ruled out without being cut.
    pub fn is_in_name(&self, name: &Spelling) -> bool {
        (name.folded.contains(&self.clue) || !name.folded.is_ascii()) && self.is_in(&tokens(name.text))
    }

    pub fn is_in(&self, tokens: &[String]) -> bool {
        let Some((last, before)) = self.tokens.split_last() else { return false };
        let ends_well = |token: &String| if self.is_prefix { token.starts_with(last) } else { token == last };
        tokens.windows(self.tokens.len()).any(|run| run.starts_with(before) && ends_well(&run[before.len()]))
    }
}

/// In lower case and without accents.
pub fn tokens(text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    for word in split_identifier(text) {
        if has_chinese(word) {
            tokens.extend(word.chars().map(String::from));
        } else if word.is_ascii() {
            tokens.push(stem(word));
        } else {
            tokens.push(stem(word).nfd().filter(|&c| !is_combining_mark(c)).collect());
        }
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has(name: &'static str, phrase: &str, is_prefix: bool) -> bool {
        Phrase::new(phrase, is_prefix).is_in_name(&Spelling { text: name, folded: fold(name) })
    }

    #[test]
    fn words_match_by_stem_whatever_stemming_rewrites() {
        for (name, word) in [
            ("isDying", "die"),
            ("copy_all", "copies"),
            ("hopingFor", "hope"),
            ("visibility", "visible"),
            ("caféMenu", "cafe"),
        ] {
            assert!(has(name, word, false), "{name} has {word}");
        }
    }

    #[test]
    fn a_phrase_needs_its_words_in_a_row() {
        assert!(has("addLineItem", "line item", false));
        assert!(!has("lineOfItem", "line item", false));
        assert!(has("计算总价", "总价", false));
        assert!(has("parseHeader", "head", true));
        assert!(!has("parseHeader", "ead", true));
    }
}
