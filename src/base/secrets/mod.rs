//! What counts as a secret, and how it is hidden. It knows the look of text, and no language's grammar.
//!
//! A value is secret by its own shape, or because it is given to a name that says so. Only the value is hidden: never
//! the name, and never a line break.

mod bindings;
mod cursor;
mod expressions;
mod files;
mod names;
mod shapes;
#[cfg(test)]
mod tests;
mod values;
mod vocabulary;

pub use files::{is_example, may_hold_settings, secret_file};
pub use names::{is_key_prefix, names_secret};

use crate::base::order::Order;
use crate::base::paths;
use std::borrow::Cow;
use std::ops::Range;
use vocabulary::{VOCABULARY, Words};

/// Stands for a value. Unlike `***`, it means nothing to YAML, Markdown, a shell or a block comment.
pub const MASK: &str = "•••";
const QUOTED_MASK: &str = "\"•••\"";

/// A value to hide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secret {
    pub range: Range<usize>,
    /// Whether the mask must be a string of its own for the text to parse, as in place of a number.
    pub needs_quotes: bool,
}

/// How a text writes its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Code,
    /// A value needs no quotes, and runs to the end of its line.
    Settings,
    /// JSON and TOML, where only a number goes without quotes.
    Data,
    /// Documents, scripts and all else.
    Prose,
}

/// One search of one text.
struct Scan<'t> {
    text: &'t str,
    form: Form,
    /// In a file of translations, `password` is followed by a word for it.
    holds_labels: bool,
    found: Vec<Secret>,
}

impl Scan<'_> {
    fn hide(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.found.push(Secret { range, needs_quotes: false });
        }
    }

    fn is_hidden(&self, at: usize) -> bool {
        self.found.last().is_some_and(|last| last.range.contains(&at))
    }
}

/// The text of a file that is not source code, with its secrets hidden. Text from no file has the path `""`.
pub fn hide<'t>(path: &str, text: &'t str) -> Cow<'t, str> {
    masked(text, &in_text(path, text))
}

/// The secrets of a file that is not source code.
pub fn in_text(path: &str, text: &str) -> Vec<Secret> {
    let form = match paths::extension(path) {
        "yaml" | "yml" | "properties" | "ini" | "cfg" | "conf" => Form::Settings,
        "json" | "jsonc" | "toml" => Form::Data,
        _ => Form::Prose,
    };
    find(path, text, form)
}

/// What would be secret in source code if it lay in a string or a comment, which only a parser can tell.
pub fn candidates_in_code(path: &str, text: &str) -> Vec<Secret> {
    find(path, text, Form::Code)
}

/// In the order of their starts. They may overlap.
fn find(path: &str, text: &str, form: Form) -> Vec<Secret> {
    let mut path_words = path.split(|c: char| !c.is_ascii_alphanumeric());
    let holds_labels = path_words.any(|word| VOCABULARY.label_files.has(word));
    let mut scan = Scan { text, form, holds_labels, found: Vec::new() };
    scan.find_shapes();
    scan.find_bindings();
    scan.found.order_by(|secret| secret.range.start);
    scan.found
}

/// The text with the mask in place of each secret. They are in the order of their starts.
pub fn masked<'t>(text: &'t str, secrets: &[Secret]) -> Cow<'t, str> {
    if secrets.is_empty() {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    let mut copied = 0;
    for (range, mask) in replacements(secrets) {
        shown.extend([&text[copied..range.start], mask]);
        copied = range.end;
    }
    shown.push_str(&text[copied..]);
    Cow::Owned(shown)
}

/// What [`masked`] takes out and puts in. Secrets that overlap share one mask.
pub fn replacements(secrets: &[Secret]) -> Vec<(Range<usize>, &'static str)> {
    let mut all: Vec<(Range<usize>, &str)> = Vec::new();
    for Secret { range, needs_quotes } in secrets {
        match all.last_mut() {
            Some((last, _)) if range.start < last.end => last.end = last.end.max(range.end),
            _ => all.push((range.clone(), if *needs_quotes { QUOTED_MASK } else { MASK })),
        }
    }
    all
}

/// `old` as it would have been written now: where `new` has the same line with a mask in it, so does the result.
pub fn hide_as_in(old: &str, new: &str) -> String {
    let models: Vec<&str> = new.lines().filter(|line| line.contains(MASK)).collect();
    let mut result = String::with_capacity(old.len());
    for line in old.split_inclusive('\n') {
        let starts_alike =
            |model: &&&str| model.split(MASK).next().is_some_and(|lead| !lead.is_empty() && line.starts_with(lead));
        let mut alike = models.iter().filter(starts_alike).peekable();
        if alike.peek().is_none() {
            result.push_str(line);
        } else if let Some((model, rest)) = alike.find_map(|model| Some((*model, after_match(model, line)?))) {
            result.extend([model, rest]);
        } else {
            result.push_str(&hide("", line));
        }
    }
    result
}

/// What follows in `line` once all of `model` is found there, with anything in place of each mask.
fn after_match<'l>(model: &str, line: &'l str) -> Option<&'l str> {
    model
        .split(MASK)
        .try_fold(line, |rest, piece| rest.split_once(piece).filter(|_| !piece.is_empty()).map(|(_, after)| after))
}

fn has_any(list: &Words, words: &[impl AsRef<str>]) -> bool {
    words.iter().any(|word| list.has(word.as_ref()))
}
