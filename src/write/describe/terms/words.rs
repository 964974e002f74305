//! Cuts an identifier into the words and phrases that the dictionary knows.

use super::{Dictionary, Form, Part, Term};
use crate::base::text::split_identifier;

const LONGEST_PHRASE: usize = 5;

/// One word of an identifier, or of what its abbreviation stands for.
pub(super) struct Piece {
    pub english: String,
    written: String,
    /// A phrase that the project or the dictionary lists as it is written, such as `table num`.
    is_whole: bool,
}

/// A word or phrase of an identifier.
#[derive(Clone, Debug)]
pub struct Word<'d> {
    /// As the dictionary lists it; in lower case if it is unknown.
    pub english: String,
    pub written: String,
    pub term: Option<&'d Term>,
    pub form: Form,
}

impl Word<'_> {
    /// The commonest part of speech of the word in its form.
    pub fn part(&self) -> Option<Part> {
        let listed = self.term?.meanings.first()?.0;
        Some(match self.form {
            Form::Listed | Form::Plural => listed,
            Form::Past | Form::Possible => Part::Adjective,
            Form::Ongoing | Form::Doer | Form::Abstract => Part::Noun,
            Form::Manner => Part::Adverb,
        })
    }

    pub fn can_be(&self, part: Part) -> bool {
        let is_plain = matches!(self.form, Form::Listed | Form::Plural);
        self.part() == Some(part) || is_plain && self.term.is_some_and(|term| term.as_part(part).is_some())
    }

    /// The Chinese for the first of `wanted` that the word can be, or else its commonest; as written if unknown.
    pub fn chinese(&self, wanted: &[Part]) -> String {
        let Some((term, commonest)) = self.term.and_then(|term| Some((term, term.meanings.first()?.1))) else {
            return self.written.clone();
        };
        let verb = term.as_part(Part::Verb);
        match (self.form, verb) {
            (Form::Past, Some(verb)) => format!("已{verb}"),
            (Form::Doer, Some(verb)) => format!("{verb}器"),
            (Form::Possible, Some(verb)) => format!("可{verb}"),
            (Form::Ongoing | Form::Abstract, Some(verb)) => verb.to_owned(),
            _ => wanted.iter().find_map(|&part| term.as_part(part)).unwrap_or(commonest).to_owned(),
        }
    }
}

impl Dictionary {
    /// The longest phrases first; what is unknown stays as written.
    pub fn words(&self, identifier: &str) -> Vec<Word<'_>> {
        let pieces = self.expand_keeping(identifier, true);
        let mut words = Vec::new();
        let mut rest = pieces.as_slice();
        while let Some(first) = rest.first() {
            let phrase = |length: usize| {
                let english: Vec<&str> = rest[..length].iter().map(|piece| piece.english.as_str()).collect();
                let found = self.lookup(&english.join(" ")).filter(|(_, term, _)| !term.meanings.is_empty())?;
                Some((length, found))
            };
            let longest = if first.is_whole { 1 } else { rest.len().min(LONGEST_PHRASE) };
            let (length, word) = match (1..=longest).rev().find_map(phrase) {
                Some((length, (english, term, form))) => {
                    let written = rest[..length].iter().map(|piece| piece.written.as_str()).collect();
                    (length, Word { english: english.into(), written, term: Some(term), form })
                }
                None => {
                    let english = first.english.clone();
                    let written = first.written.clone();
                    (1, Word { english, written, term: None, form: Form::Listed })
                }
            };
            words.push(word);
            rest = &rest[length..];
        }
        words
    }

    pub(super) fn expand(&self, identifier: &str) -> Vec<Piece> {
        self.expand_keeping(identifier, false)
    }

    fn expand_keeping(&self, identifier: &str, keep_phrases: bool) -> Vec<Piece> {
        let written = split_identifier(identifier);
        let lower: Vec<String> = written.iter().map(|word| word.to_lowercase()).collect();
        let mut pieces = Vec::new();
        let mut at = 0;
        while at < written.len() {
            let is_listed = |length: &usize| {
                self.term(&lower[at..at + length].join(" ")).is_some_and(|(_, term)| !term.meanings.is_empty())
            };
            let longest = if keep_phrases { (written.len() - at).min(LONGEST_PHRASE) } else { 0 };
            if let Some(length) = (2..=longest).rev().find(is_listed) {
                let english = lower[at..at + length].join(" ");
                let written = written[at..at + length].concat();
                pieces.push(Piece { english, written, is_whole: true });
                at += length;
            } else if let Some((length, joined)) =
                with_digits(&written[at..]).or_else(|| self.with_initial(&written[at..]))
            {
                let english = NUMERONYMS.iter().find(|it| it.0.eq_ignore_ascii_case(&joined)).map(|it| it.1.into());
                let english = english.unwrap_or_else(|| joined.to_lowercase());
                pieces.push(Piece { english, written: joined, is_whole: true });
                at += length;
            } else {
                self.expand_word(&lower[at], written[at], &mut pieces);
                at += 1;
            }
        }
        pieces
    }

    /// A word whose capitals split off its first letter: `OAuth`, `ETag`.
    fn with_initial(&self, parts: &[&str]) -> Option<(usize, String)> {
        let joined =
            parts.get(..2).filter(|pair| pair[0].len() == 1 && pair[1].starts_with(char::is_uppercase))?.concat();
        self.term(&joined.to_lowercase()).filter(|(_, term)| !term.meanings.is_empty()).map(|_| (2, joined))
    }

    fn expand_word(&self, english: &str, written: &str, pieces: &mut Vec<Piece>) {
        let mut push = |english: &str, written: &str| {
            pieces.push(Piece { english: english.into(), written: written.into(), is_whole: false });
        };
        match self.lookup(english) {
            Some((_, Term { short_for: Some(full), meanings, .. }, _)) if meanings.is_empty() => {
                full.split(' ')
                    .for_each(|word| push(&word.to_lowercase(), if full.contains(' ') { word } else { written }));
            }
            Some(_) => push(english, written),
            None => match self.halves(english) {
                Some(halves) => halves.into_iter().for_each(|half| self.expand_word(half, half, pieces)),
                None => push(english, written),
            },
        }
    }

    /// Two words run together: `cookiejar`, `reopen`. Short halves match by accident, so they are not tried.
    fn halves<'w>(&self, word: &'w str) -> Option<[&'w str; 2]> {
        const PREFIXES: &[&str] = &["re", "un", "pre", "sub", "non", "get", "set", "is", "has", "add", "to"];
        if !word.is_ascii() || word.len() > 24 {
            return None;
        }
        let fits = |&(first, second): &(&str, &str)| {
            let is_first =
                PREFIXES.contains(&first) || first.len() >= 4 && first != "with" && self.term(first).is_some();
            // `unknown` words in `un` are mostly negated states, which "undo" would mistranslate.
            let fits_prefix = |form: Form| first != "un" || form == Form::Listed;
            is_first && second.len() >= 4 && self.lookup(second).is_some_and(|(.., form)| fits_prefix(form))
        };
        (2..word.len()).rev().map(|at| word.split_at(at)).find(fits).map(|(first, second)| [first, second])
    }
}

const NUMERONYMS: &[(&str, &str)] =
    &[("i18n", "internationalization"), ("l10n", "localization"), ("a11y", "accessibility"), ("k8s", "kubernetes")];

/// Joins a word to its digits (`base64`, `i18n`), and says how many parts it took. `json2xml` is not one word.
fn with_digits(parts: &[&str]) -> Option<(usize, String)> {
    let is_number = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
    match parts {
        [first, digits, last, ..] if is_number(digits) && first.len() == 1 && last.len() == 1 => {
            Some((3, parts[..3].concat()))
        }
        [first, "2", _, ..] if !["oauth", "http", "jinja", "h", "v", "ec"].contains(&&*first.to_lowercase()) => None,
        [first, digits, ..] if is_number(digits) && !is_number(first) && first.len() <= 5 => {
            let is_small_word = ["or", "and", "to", "is", "get", "set"].contains(&&*first.to_lowercase());
            (!is_small_word).then(|| (2, parts[..2].concat()))
        }
        _ => None,
    }
}
