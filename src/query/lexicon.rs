//! The words of a question: English stems, Chinese word boundaries, and the words that say nothing.

use crate::base::embed::Data;
use crate::base::embedded;
use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashSet;
use serde::Deserialize;
use std::sync::LazyLock;

const LONGEST_CHINESE_WORD: usize = 10;

/// Words separated by spaces.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lists {
    filler: String,
    faint: String,
}

static LISTS: &Data<Lists> = embedded!("dictionaries/filler-words.yaml" as Lists);
static FILLER: LazyLock<FxHashSet<&str>> = LazyLock::new(|| LISTS.filler.split_whitespace().collect());
static FAINT_STEMS: LazyLock<FxHashSet<String>> = LazyLock::new(|| LISTS.faint.split_whitespace().map(stem).collect());

/// What the forms of a word share, in lower case: `entiti` for `Entity` and `entities`.
pub fn stem(word: &str) -> String {
    let word = word.to_lowercase();
    if word.is_ascii() { Stemmer::create(Algorithm::English).stem(&word).into_owned() } else { word }
}

/// `word` is in lower case.
pub fn is_filler(word: &str) -> bool {
    FILLER.contains(word)
}

pub fn is_faint(word: &str) -> bool {
    FAINT_STEMS.contains(&stem(word))
}

/// Cuts a run of Chinese into the fewest and longest known words. What lies between them stays in one piece.
pub fn segment(run: &str, is_known: impl Fn(&str) -> bool) -> Vec<&str> {
    let bounds: Vec<usize> = run.char_indices().map(|(at, _)| at).chain([run.len()]).collect();
    // For each position: the worth of the best cut up to it, where its last word starts, and whether that is known.
    let mut best = vec![(0, 0, false); bounds.len()];
    for end in 1..bounds.len() {
        best[end] = (best[end - 1].0, end - 1, false);
        for start in end.saturating_sub(LONGEST_CHINESE_WORD)..end {
            let (word, length) = (&run[bounds[start]..bounds[end]], end - start);
            let worth = best[start].0 + length * length;
            if worth > best[end].0 && (is_filler(word) || is_faint(word) || is_known(word)) {
                best[end] = (worth, start, true);
            }
        }
    }
    let (mut words, mut end) = (Vec::new(), bounds.len() - 1);
    while end > 0 {
        let (_, mut start, is_word) = best[end];
        while !is_word && start > 0 && !best[start].2 {
            start -= 1;
        }
        words.push(&run[bounds[start]..bounds[end]]);
        end = start;
    }
    words.reverse();
    words
}
