//! Our entry in a JSON file, with or without comments.
//!
//! The text is spliced at the parser's positions, so that no other byte moves and an uninstall restores the file.
//! jsonc-parser's own editing cannot promise that: an insertion drops blank lines and breaks up an object that is on
//! one line, and a removal takes the comment beside it.

use super::edit::{Piece, line_break, line_end, line_start};
use super::entry::{Entry, NAME, name_is_taken};
use crate::base::error::{Error, Result};
use jsonc_parser::ast::{self, Object};
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions};
use serde::Serialize;
use serde_json::{Value, json};
use std::ops::Range;

const USUAL_INDENT: &str = "  ";

pub struct JsonEntry {
    /// The keys that lead to the servers.
    pub keys: &'static [&'static str],
    pub entry: Entry,
}

struct Parsed<'t> {
    /// The innermost object on the way to the servers that exists.
    object: Object<'t>,
    /// How many keys lead to it.
    depth: usize,
    /// The position of every comma between values.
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
        let existing = match object.get(NAME) {
            Some(ours) if depth == self.keys.len() => {
                Some(jsonc_parser::parse_to_serde_value(ours.value.text(text), &options).map_err(not_json)?)
            }
            _ => None,
        };
        let commas = parsed.tokens.iter().flatten().filter(|token| token.token == Token::Comma);
        let commas = commas.map(|comma| comma.range.start).collect();
        Ok(Some(Parsed { object, depth, commas, existing }))
    }
}

impl Parsed<'_> {
    fn comma_in(&self, range: Range<usize>) -> Option<usize> {
        self.commas.iter().copied().find(|comma| range.contains(comma))
    }
}

impl Piece for JsonEntry {
    fn add(&self, text: &str) -> Result<String> {
        let Some(Parsed { object, depth, existing, .. }) = self.parse(text)? else {
            return self.add(&super::edit::appended(text, "{}\n"));
        };
        let Some(existing) = existing else {
            let mut missing_keys = self.keys[depth..].iter().chain([&NAME]);
            let outermost = missing_keys.next().unwrap_or(&NAME);
            let value = missing_keys.rev().fold(self.entry.value().clone(), |value, &key| json!({key: value}));
            return Ok(insert(text, &object, outermost, &value));
        };
        let ours = object.get_object(NAME).filter(|_| self.entry.is_ours(&existing)).ok_or_else(name_is_taken)?;
        let Some((key, value)) = self.entry.updates(&existing).next() else { return Ok(text.into()) };
        let updated = match ours.get(key) {
            Some(old) => format!("{}{value}{}", &text[..old.value.start()], &text[old.value.end()..]),
            None => insert(text, ours, key, value),
        };
        // Positions have moved, so the next key needs another parse.
        self.add(&updated)
    }

    fn remove(&self, text: &str) -> Result<String> {
        let mut rest = text.to_owned();
        let Some(parsed) = self.parse(text)? else { return Ok(rest) };
        let is_ours = parsed.existing.as_ref().is_some_and(|existing| self.entry.is_ours(existing));
        let members = &parsed.object.properties;
        let index = members.iter().position(|member| member.name.as_str() == NAME);
        let Some(index) = index.filter(|_| is_ours) else { return Ok(rest) };
        let ours = members[index].start()..members[index].end();
        let next_start = members.get(index + 1).map_or(parsed.object.end(), Ranged::start);

        // The later cut comes first, so that it moves no position of the earlier.
        if let Some(comma) = parsed.comma_in(ours.end..next_start) {
            rest.remove(comma);
            cut(&mut rest, ours);
        } else {
            let comma = members[..index].last().and_then(|previous| parsed.comma_in(previous.end()..ours.start));
            cut(&mut rest, ours);
            if let Some(comma) = comma {
                rest.remove(comma);
            }
        }
        Ok(rest)
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

/// Takes out a member, with its lines if nothing else is on them.
fn cut(text: &mut String, member: Range<usize>) {
    let lines = line_start(text, member.start)..line_end(text, member.end);
    let is_alone = text[lines.start..member.start].trim().is_empty() && text[member.end..lines.end].trim().is_empty();
    text.replace_range(if is_alone { lines } else { member }, "");
}

/// Makes `key` the first member of `object`, laid out like its neighbours.
fn insert(text: &str, object: &Object, key: &str, value: &Value) -> String {
    let after_brace = object.start() + 1;
    let first_member = object.properties.first();
    let newline = line_break(text);
    let step = indent_step(text);
    let outer_indent = indent_at(text, after_brace);
    let indent = match first_member {
        Some(member) => indent_at(text, member.start()).to_owned(),
        None => format!("{outer_indent}{step}"),
    };
    let comma = if first_member.is_some() { "," } else { "" };
    let spread_value = pretty(value, step).replace('\n', &format!("{newline}{indent}"));
    let lines = format!("{indent}\"{key}\": {spread_value}{comma}{newline}");

    let next_line = line_end(text, after_brace);
    let rest_of_line = text[after_brace..next_line].trim();
    let mut new = text.to_owned();
    if rest_of_line.is_empty() || rest_of_line.starts_with("//") {
        new.insert_str(next_line, &lines);
    } else if first_member.is_none() {
        new.insert_str(after_brace, &format!("{newline}{lines}{outer_indent}"));
    } else {
        new.insert_str(after_brace, &format!("\"{key}\":{value},"));
    }
    new
}

/// That of the line around a position.
fn indent_at(text: &str, position: usize) -> &str {
    let line = &text[line_start(text, position)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// What the file indents one level by.
fn indent_step(text: &str) -> &str {
    let keyed_lines = text.lines().filter(|line| line.trim_start().starts_with('"'));
    keyed_lines.map(|line| indent_at(line, 0)).find(|indent| !indent.is_empty()).unwrap_or(USUAL_INDENT)
}

fn pretty(value: &Value, indent_step: &str) -> String {
    let mut bytes = Vec::new();
    let formatter = serde_json::ser::PrettyFormatter::with_indent(indent_step.as_bytes());
    // Writing a value to memory cannot fail.
    let _ = value.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, formatter));
    String::from_utf8_lossy(&bytes).into_owned()
}
