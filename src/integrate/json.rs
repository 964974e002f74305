//! Our entry in a JSON file, with or without comments. The parser gives positions, and the text is spliced at them,
//! so that no other byte moves.

use super::edit::{Piece, line_break, line_end, line_start};
use super::entry::{Entry, NAME, name_is_taken};
use crate::base::error::{Error, Result};
use jsonc_parser::ast::{self, Object};
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions};
use serde::Serialize;
use serde_json::{Value, json};

pub struct JsonEntry {
    /// The keys that lead to the servers.
    pub keys: &'static [&'static str],
    pub entry: Entry,
}

struct Parsed<'t> {
    /// The innermost object on the way to the servers that exists, and how many keys lead to it.
    object: Object<'t>,
    depth: usize,
    commas: Vec<usize>,
    /// The entry under our name.
    existing: Option<Value>,
}

fn invalid(fault: impl std::fmt::Display) -> Error {
    Error::new(fault.to_string()).help("mend the file, then run this again")
}

impl JsonEntry {
    /// `None` for a file with no value yet.
    fn parse<'t>(&self, text: &'t str) -> Result<Option<Parsed<'t>>> {
        let options = ParseOptions {
            allow_loose_object_property_names: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            ..ParseOptions::default()
        };
        let not_json = |cause| invalid(format_args!("it is not valid JSON: {cause}"));
        let collect = CollectOptions { tokens: true, ..CollectOptions::default() };
        let parsed = jsonc_parser::parse_to_ast(text, &collect, &options).map_err(not_json)?;
        let mut object = match parsed.value {
            None => return Ok(None),
            Some(ast::Value::Object(object)) => object,
            Some(_) => return Err(invalid("it does not hold a JSON object")),
        };
        let mut depth = 0;
        for &key in self.keys.iter().chain([&NAME]) {
            if object.properties.iter().filter(|it| it.name.as_str() == key).count() > 1 {
                return Err(invalid(format_args!("it has the key `{key}` twice")));
            }
            if depth == self.keys.len() || object.get(key).is_none() {
                break;
            }
            object = object.take_object(key).ok_or_else(|| invalid(format_args!("its `{key}` is not an object")))?;
            depth += 1;
        }
        let ours = object.get(NAME).filter(|_| depth == self.keys.len());
        let existing = ours.map(|it| jsonc_parser::parse_to_serde_value(it.value.text(text), &options));
        let commas = parsed.tokens.iter().flatten().filter(|it| it.token == Token::Comma).map(|it| it.range.start);
        Ok(Some(Parsed { depth, commas: commas.collect(), existing: existing.transpose().map_err(not_json)?, object }))
    }
}

impl Piece for JsonEntry {
    fn add(&self, text: &str) -> Result<String> {
        let Some(Parsed { object, depth, existing, .. }) = self.parse(text)? else {
            return self.add(&super::edit::appended(text, "{}\n"));
        };
        let Some(existing) = existing else {
            let mut keys = self.keys[depth..].iter().chain([&NAME]);
            let first = keys.next().unwrap_or(&NAME);
            let value = keys.rev().fold(self.entry.value().clone(), |value, &key| json!({key: value}));
            return Ok(insert(text, &object, first, &value));
        };
        let ours = object.get_object(NAME).filter(|_| self.entry.is_ours(&existing)).ok_or_else(name_is_taken)?;
        let Some((key, value)) = self.entry.updates(&existing).next() else { return Ok(text.into()) };
        self.add(&match ours.get(key).map(|it| it.value.range()) {
            Some(range) => format!("{}{value}{}", &text[..range.start], &text[range.end..]),
            None => insert(text, ours, key, value),
        })
    }

    fn remove(&self, text: &str) -> Result<String> {
        let parsed = self.parse(text)?.filter(|it| it.existing.as_ref().is_some_and(|it| self.entry.is_ours(it)));
        let Some(Parsed { object, commas, .. }) = parsed else { return Ok(text.into()) };
        let members = &object.properties;
        let Some(index) = members.iter().position(|it| it.name.as_str() == NAME) else { return Ok(text.into()) };
        let (mut start, mut end) = (members[index].range.start, members[index].range.end);
        let comma_in = |from: usize, to: usize| commas.iter().copied().find(|at| (from..to).contains(at));
        let after = comma_in(end, members.get(index + 1).map_or(object.range.end, |next| next.range.start));
        let before = index.checked_sub(1).and_then(|previous| comma_in(members[previous].range.end, start));
        let mut text = text.to_owned();
        after.into_iter().for_each(|comma| text.replace_range(comma..=comma, ""));
        let (first, last) = (line_start(&text, start), line_end(&text, end));
        if text[first..start].trim().is_empty() && text[end..last].trim().is_empty() {
            (start, end) = (first, last);
        }
        text.replace_range(start..end, "");
        before.filter(|_| after.is_none()).into_iter().for_each(|comma| text.replace_range(comma..=comma, ""));
        Ok(text)
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

/// Makes `key` the first member of `object`, laid out like its neighbours.
fn insert(text: &str, object: &Object, key: &str, value: &Value) -> String {
    let (inside, newline) = (object.range.start + 1, line_break(text));
    let indent_of = |line: &'_ str| line[..line.len() - line.trim_start_matches([' ', '\t']).len()].to_owned();
    let mut keyed_lines = text.lines().filter(|line| line.trim_start().starts_with('"'));
    let unit = keyed_lines.find_map(|line| Some(indent_of(line)).filter(|it| !it.is_empty())).unwrap_or("  ".into());
    let outer = indent_of(&text[line_start(text, inside)..]);
    let first = object.properties.first().map(|it| it.range.start);
    let (comma, rest_of_line) = (if first.is_some() { "," } else { "" }, text[inside..line_end(text, inside)].trim());
    let lines = |indent: &str| {
        let mut bytes = Vec::new();
        let formatter = serde_json::ser::PrettyFormatter::with_indent(unit.as_bytes());
        // Writing a value to memory cannot fail.
        let _ = value.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, formatter));
        let value = String::from_utf8_lossy(&bytes).replace('\n', &format!("{newline}{indent}"));
        format!("{indent}\"{key}\": {value}{comma}{newline}")
    };
    let (at, member) = if rest_of_line.is_empty() || rest_of_line.starts_with("//") {
        let indent = first.map_or(format!("{outer}{unit}"), |first| indent_of(&text[line_start(text, first)..]));
        (line_end(text, inside), lines(&indent))
    } else if first.is_none() {
        (inside, format!("{newline}{}{outer}", lines(&format!("{outer}{unit}"))))
    } else {
        (inside, format!("\"{key}\":{value},"))
    };
    format!("{}{member}{}", &text[..at], &text[at..])
}
