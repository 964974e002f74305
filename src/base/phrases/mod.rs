//! Fixed text in each human language. Pages, the site, the dashboard, descriptions and answers share one format:
//!
//! ```yaml
//! files_in: { en: "{n} {n|file|files} in {folder}", zh: "{n} 个文件，位于 {folder}" }
//! ```
//!
//! `{folder}` is a blank to fill, and `{n|file|files}` picks a form by a number. Nothing here escapes a value.

#[cfg(test)]
mod tests;

use super::locale::Locale;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt::Display;

/// A file of phrases, by key.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Phrases(FxHashMap<String, Phrase>);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Phrase {
    en: Option<String>,
    zh: Option<String>,
}

impl Phrases {
    /// These phrases with a user's file on top, which need hold only the keys and languages that it changes.
    pub fn overridden(&self, custom: Option<&str>) -> serde_yaml::Result<Self> {
        let mut phrases = self.clone();
        let Some(custom) = custom else { return Ok(phrases) };
        let changes: Option<Self> = super::yaml::parse(custom)?;
        for (key, change) in changes.unwrap_or_default().0 {
            let phrase = phrases.0.entry(key).or_default();
            phrase.en = change.en.or(phrase.en.take());
            phrase.zh = change.zh.or(phrase.zh.take());
        }
        Ok(phrases)
    }

    pub fn wording(&self, locale: Locale) -> Wording<'_> {
        Wording { phrases: self, locale }
    }
}

impl Phrase {
    /// English stands in for a language that is not given.
    fn text(&self, locale: Locale) -> &str {
        let own = match locale {
            Locale::En => &self.en,
            Locale::Zh => &self.zh,
        };
        own.as_deref().or(self.en.as_deref()).unwrap_or_default()
    }
}

/// The values for a phrase's blanks, by name.
pub type Values<'a> = [(&'a str, &'a dyn Display)];

/// A file of phrases in one language.
#[derive(Clone, Copy, Debug)]
pub struct Wording<'a> {
    phrases: &'a Phrases,
    locale: Locale,
}

impl<'a> Wording<'a> {
    pub fn get(self, key: &str) -> Option<&'a str> {
        self.phrases.0.get(key).map(|phrase| phrase.text(self.locale))
    }

    /// A phrase that must exist, as it is written.
    pub fn text(self, key: &str) -> &'a str {
        let text = self.get(key);
        debug_assert!(text.is_some(), "there is no phrase `{key}`");
        text.unwrap_or_default()
    }

    /// A phrase with its blanks filled.
    pub fn say(self, key: &str, values: &Values) -> String {
        fill(self.text(key), values)
    }

    /// Every phrase by its key, for a template or a script.
    pub fn all(self) -> BTreeMap<&'a str, &'a str> {
        self.phrases.0.iter().map(|(key, phrase)| (key.as_str(), phrase.text(self.locale))).collect()
    }
}

/// A part of a phrase.
pub enum Piece<'a> {
    Text(&'a str),
    Blank(Blank<'a>),
}

pub struct Blank<'a> {
    pub name: &'a str,
    /// The singular and the plural, if the blank picks between them.
    forms: Option<(&'a str, &'a str)>,
    /// With its braces.
    written: &'a str,
}

impl<'a> Blank<'a> {
    fn read(written: &'a str) -> Self {
        let mut parts = written[1..written.len() - 1].split('|');
        let name = parts.next().unwrap_or_default();
        Self { name, forms: parts.next().zip(parts.next()), written }
    }

    /// The form to write, if this blank picks one.
    pub fn form(&self, is_one: bool) -> Option<&'a str> {
        self.forms.map(|(singular, plural)| if is_one { singular } else { plural })
    }
}

pub fn pieces(phrase: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = phrase;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let next_blank = rest.find('{').and_then(|open| Some(open..open + rest[open..].find('}')? + 1));
        let (piece, length) = match next_blank {
            Some(blank) if blank.start == 0 => (Piece::Blank(Blank::read(&rest[..blank.end])), blank.end),
            Some(blank) => (Piece::Text(&rest[..blank.start]), blank.start),
            None => (Piece::Text(rest), rest.len()),
        };
        rest = &rest[length..];
        Some(piece)
    })
}

pub fn fill(phrase: &str, values: &Values) -> String {
    fill_with(phrase, |blank| values.iter().find(|(name, _)| *name == blank).map(|(_, value)| value.to_string()))
}

/// A blank with no value stays as written.
pub fn fill_with(phrase: &str, value_of: impl Fn(&str) -> Option<String>) -> String {
    let mut filled = String::with_capacity(phrase.len());
    for piece in pieces(phrase) {
        match piece {
            Piece::Text(text) => filled.push_str(text),
            Piece::Blank(blank) => match value_of(blank.name) {
                Some(value) => filled.push_str(blank.form(value == "1").unwrap_or(&value)),
                None => filled.push_str(blank.written),
            },
        }
    }
    filled
}
