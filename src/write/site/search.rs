//! The search index: a list of pages, and the words of all pages in shards, of which a query loads
//! only those it needs. `templates/site/search.js` reads it, and must cut words and choose shards alike.

use super::markdown::Rendered;
use super::pages::{Page, Pages};
use super::{Files, data_script};
use crate::base::text::{has_chinese, is_chinese, shorten, split_identifier};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

const PAGES_PER_SHARD: usize = 32;
const MAX_SHARDS: usize = 256;
const MAX_WORD_BYTES: usize = 64;
const MAX_DESCRIPTION_CHARS: usize = 140;
/// A word weighs 1 in the body, 2 in a heading, tag or description, and 3 in a title or alias.
const WEIGHTS: usize = 4;

#[derive(Default, Serialize)]
struct Shard<'v> {
    /// For each page with the word: its distance from the last such page, times [`WEIGHTS`], plus the weight.
    words: BTreeMap<&'v str, Vec<usize>>,
    /// The symbols that are only headings and have a word in this shard: name, page and id.
    symbols: Vec<(&'v str, usize, &'v str)>,
}

pub fn scripts(pages: &Pages, bodies: &[Rendered], backlinks: &[Vec<usize>]) -> Files {
    let listed: Vec<usize> = (0..pages.all.len()).filter(|&index| pages.all[index].is_listed()).collect();
    let count = (listed.len() / PAGES_PER_SHARD).next_power_of_two().min(MAX_SHARDS);
    let weighed: Vec<_> = listed.par_iter().map(|&index| weigh(&pages.all[index], &bodies[index].text)).collect();

    let mut postings: FxHashMap<&str, (usize, Vec<usize>)> = FxHashMap::default();
    let mut shards: Vec<Shard> = (0..count).map(|_| Shard::default()).collect();
    for (number, (&index, words)) in listed.iter().zip(&weighed).enumerate() {
        for (word, weight) in words {
            let (last, list) = postings.entry(word).or_default();
            list.push((number - std::mem::replace(last, number)) * WEIGHTS + weight);
        }
        let page = &pages.all[index];
        let stem = page.path.strip_suffix(".md").unwrap_or_default();
        let has_page =
            |name: &str| ['.', '/'].iter().any(|joint| pages.at(&format!("{stem}{joint}{name}.md")).is_some());
        for heading in page.headings.iter().filter(|it| it.is_code && it.level > 1 && !has_page(&it.text)) {
            let mut places = BTreeSet::new();
            each_word(&heading.text, |word| _ = places.insert(shard_of(&word, count)));
            places.into_iter().for_each(|place| shards[place].symbols.push((&heading.text, number, &heading.id)));
        }
    }
    for (word, (_, list)) in postings {
        shards[shard_of(word, count)].words.insert(word, list);
    }

    let row = |&index: &usize| {
        let page = &pages.all[index];
        let description = shorten(&page.value("description").unwrap_or_default(), MAX_DESCRIPTION_CHARS);
        // Rounded, so that a new link seldom changes the file.
        let fame = (backlinks[index].len() + 1).ilog2();
        (&page.title, &page.url, &page.kind, page.place(), description, fame)
    };
    let list = data_script("search/pages", &(count, listed.iter().map(row).collect::<Vec<_>>()));
    let shards = shards.par_iter().enumerate().map(|(number, shard)| data_script(&format!("search/{number}"), shard));
    shards.chain([list]).collect()
}

fn weigh(page: &Page, body: &str) -> FxHashMap<String, usize> {
    let mut weights = FxHashMap::default();
    let mut add = |text: &str, weight: usize| each_word(text, |word| _ = weights.insert(word, weight));
    add(body, 1);
    page.properties.values().flat_map(super::pages::texts).filter(|_| page.kind == "note").for_each(|it| add(&it, 1));
    page.headings.iter().for_each(|heading| add(&heading.text, 2));
    ["description", "tags"].iter().flat_map(|key| page.values(key)).for_each(|text| add(&text, 2));
    page.values("aliases").iter().chain([&page.title]).for_each(|text| add(text, 3));
    weights
}

/// A name gives its words and itself without separators. Chinese gives each character with the next.
fn each_word(text: &str, mut found: impl FnMut(String)) {
    let names: FxHashSet<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let is_word = |word: &str| word.len() <= MAX_WORD_BYTES && word.chars().nth(1).is_some();
    for name in names {
        let parts = split_identifier(name);
        if parts.len() > 1 && !has_chinese(name) && is_word(name) {
            found(parts.concat().to_lowercase());
        }
        for part in parts {
            if has_chinese(part) {
                part.char_indices().for_each(|(at, _)| found(part[at..].chars().take(2).collect()));
            } else if is_word(part) {
                found(part.to_lowercase());
            }
        }
    }
}

/// All words that start like a query of two letters, or of one Chinese character, share a shard.
fn shard_of(word: &str, count: usize) -> usize {
    let start = word.chars().take(if word.starts_with(is_chinese) { 1 } else { 2 });
    start.fold(0, |hash, c| hash * 31 + c as usize) % count
}
