//! The word lists of `dictionaries/secrets.yaml`, which says what each is for.

use crate::base::embed::Data;
use crate::base::embedded;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use std::collections::BTreeMap;

pub static VOCABULARY: &Data<Vocabulary> = embedded!("dictionaries/secrets.yaml" as Vocabulary);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vocabulary {
    pub passwords: Words,
    pub password_endings: Words,
    pub tokens: Words,
    pub keys: Words,
    pub secret_kinds: Words,
    pub lookup_kinds: Words,
    pub variants: Words,
    pub attributes: Words,
    pub topics: Words,
    pub getters: Words,
    pub keywords: Words,
    pub sentence_words: Words,
    pub technical_terms: Words,
    pub file_extensions: Words,
    pub label_files: Words,
    pub wrappers: Words,
    pub fallbacks: Words,
    pub lookups: Words,
    pub key_prefixes: Words,
    pub webhooks: Words,
    pub calls: BTreeMap<String, usize>,
    pub options: BTreeMap<String, Words>,
}

/// Written with spaces between them.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Words(FxHashSet<String>);

impl From<String> for Words {
    fn from(text: String) -> Self {
        Self(text.split_whitespace().map(String::from).collect())
    }
}

impl Words {
    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}
