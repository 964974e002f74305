//! Generated canvases and bases. Having no frontmatter, each carries an `obs_hash` of its own kind: a
//! hash of its text, one of its shape, which reformatting leaves as it is, and the marks of its words.

use super::words::{self, OldNames, Ours};
use super::{conflict, hash};
use crate::base::order::Order;
use crate::base::paths;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

const KEY: &str = "obs_hash";
/// The keys of a canvas whose values a person writes.
const WORDED: [&str; 4] = ["text", "label", "file", "url"];

/// What a generated file on disk has become.
#[derive(PartialEq)]
pub(super) enum Condition {
    /// It holds nothing of a person's, though it may be reformatted or in conflict.
    Untouched,
    /// A person changed the version whose text had this hash.
    Changed(String),
    /// Nothing shows that it was ever ours.
    Unknown,
}

struct Seal<'t> {
    text_hash: &'t str,
    shape: &'t str,
    marks: &'t str,
}

fn is_canvas(path: &str) -> bool {
    paths::extension(path) == "canvas"
}

pub(super) fn is_data(path: &str) -> bool {
    is_canvas(path) || paths::extension(path) == "base"
}

/// Generated text with its `obs_hash`.
pub(super) fn sealed(path: &str, text: &str) -> String {
    let shape = shape(path, text, &OldNames::default()).unwrap_or_default();
    let seal = format!("{}.{shape}.{}", hash::of_text(text), words::marks(&worded_lines(path, text)));
    match text.strip_prefix("{\n") {
        Some(rest) => format!("{{\n  \"{KEY}\": \"{seal}\",\n{rest}"),
        None if is_canvas(path) => text.to_owned(),
        None => format!("# {KEY}: {seal}\n{text}"),
    }
}

pub(super) fn is_sealed(text: &str) -> bool {
    !seals(text).is_empty()
}

/// There are two after a conflict.
fn seals(text: &str) -> Vec<Seal<'_>> {
    let seal = |(at, _)| {
        let value = text[at + KEY.len()..].trim_start_matches(['"', ':', ' ']);
        let mut parts = value.split(|character: char| !character.is_ascii_alphanumeric());
        Some(Seal { text_hash: parts.next()?, shape: parts.next()?, marks: parts.next()? })
    };
    text.match_indices(KEY).filter_map(seal).collect()
}

/// Whether a file says just what `sealed` does, in whatever layout.
pub(super) fn is_same(path: &str, text: &str, sealed: &str) -> bool {
    let text_hashes = |text| seals(text).iter().map(|seal| seal.text_hash).collect::<Vec<_>>();
    hash::of_text(text) == hash::of_text(sealed)
        || text_hashes(text) == text_hashes(sealed)
            && parse(path, text).is_some_and(|content| Some(content) == parse(path, sealed))
}

/// `written` is the hash of the text that the last build wanted there, and `new` what this one wants.
pub(super) fn condition(
    path: &str,
    text: &str,
    written: Option<&String>,
    new: &str,
    old_names: &OldNames,
) -> Condition {
    let seals = seals(text);
    if text.trim_matches(['\0', '\n']).is_empty() || written == Some(&hash::of_text(text)) {
        return Condition::Untouched;
    }
    if !conflict::hunks(text).is_empty() {
        let marks: Vec<String> = seals.iter().map(|seal| seal.marks.to_owned()).collect();
        let additions = Ours::new(&marks, &worded_lines(path, new)).additions(&worded_lines(path, text), old_names);
        return if additions.is_empty() { Condition::Untouched } else { Condition::Changed(String::new()) };
    }
    let new_shape = shape(path, new, &OldNames::default());
    let shapes = [&OldNames::default(), old_names].map(|names| shape(path, text, names));
    let is_ours = |shape: &String| Some(shape) == new_shape.as_ref() || seals.iter().any(|seal| seal.shape == shape);
    if shapes.iter().flatten().any(is_ours) {
        return Condition::Untouched;
    }
    match seals.first().map(|seal| seal.text_hash).or(written.map(String::as_str)) {
        Some(version) => Condition::Changed(version.to_owned()),
        None => Condition::Unknown,
    }
}

/// Without the seal, and with a canvas's cards in a fixed order.
fn parse(path: &str, text: &str) -> Option<Value> {
    let mut content: Value =
        if is_canvas(path) { serde_json::from_str(text).ok()? } else { crate::base::yaml::parse(text).ok()? };
    let fields = content.as_object_mut()?;
    fields.remove(KEY);
    for list in fields.values_mut().filter_map(Value::as_array_mut) {
        list.order_by(|item| item["id"].to_string());
    }
    Some(content)
}

/// A hash that holds for this path only, so that a person's copy is not taken for ours.
fn shape(path: &str, text: &str, old_names: &OldNames) -> Option<String> {
    Some(format!("{:016x}", hash_value(path, &parse(path, text)?, old_names)))
}

fn hash_value(place: &str, value: &Value, old_names: &OldNames) -> u64 {
    let within = |name: &dyn std::fmt::Display, value| hash_value(&format!("{place}/{name}"), value, old_names);
    let leaf = |text: &str| xxh3_64(format!("{place}={text}").as_bytes());
    match value {
        Value::Object(fields) => fields.iter().map(|(key, value)| within(key, value)).fold(0, u64::wrapping_add),
        Value::Array(items) => items.iter().zip(0..).map(|(item, at)| within(&at, item)).fold(0, u64::wrapping_add),
        Value::String(text) if place.ends_with("/text") => leaf(&words::of_line(text, old_names)),
        other => leaf(&other.to_string()),
    }
}

/// One line for each piece of text in a file that need not parse.
fn worded_lines(path: &str, text: &str) -> String {
    if !is_canvas(path) {
        let lines = text.split_inclusive('\n');
        return lines.filter(|line| !conflict::is_marker(line) && !line.contains(KEY)).collect();
    }
    let mut lines = String::new();
    for (at, _) in text.match_indices("\":") {
        if WORDED.iter().any(|key| text[..at].ends_with(key))
            && let Some(Ok(value)) = serde_json::Deserializer::from_str(&text[at + 2..]).into_iter::<String>().next()
        {
            lines.extend([&value.replace('\n', " "), "\n"]);
        }
    }
    lines
}
