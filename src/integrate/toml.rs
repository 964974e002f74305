//! Our entry in a TOML file.
//!
//! The text is spliced at the parser's positions, so that an uninstall restores the file. toml_edit's own editing
//! cannot promise that: it prints CRLF as LF, ends the last line, and moves dotted keys together.

use super::edit::{Piece, appended, line_end, line_start, with_gap};
use super::entry::{Entry, NAME, name_is_taken};
use crate::base::error::{Error, Result};
use crate::base::order::Order;
use serde_json::Value;
use std::ops::Range;
use toml_edit::{Document, Table};

pub struct TomlEntry {
    /// The table of servers.
    pub key: &'static str,
    pub entry: Entry,
}

impl TomlEntry {
    /// The document, and the entry under our name.
    fn parse<'t>(&self, text: &'t str) -> Result<(Document<&'t str>, Option<Value>)> {
        // The parser's own message would quote the line, which may hold a secret.
        let invalid = |message: &str, span: Option<Range<usize>>| {
            let line = text.bytes().take(span.map_or(0, |it| it.start)).filter(|&byte| byte == b'\n').count() + 1;
            Error::new(format!("it is not valid TOML: {message} on line {line}"))
                .help("mend the file, then run this again")
        };
        let document = Document::parse(text).map_err(|cause| invalid(cause.message(), cause.span()))?;
        let values: Value = ::toml::from_str(text).map_err(|cause| invalid(cause.message(), cause.span()))?;
        Ok((document, values[self.key].get(NAME).cloned()))
    }

    fn unusual(&self) -> Error {
        Error::new(format!("its `{}` are not written as tables", self.key))
            .help(format!("give each server a heading such as [{}.{NAME}], then run this again", self.key))
    }
}

impl Piece for TomlEntry {
    fn add(&self, text: &str) -> Result<String> {
        let (document, existing) = self.parse(text)?;
        let Some(existing) = existing else {
            let keys = self.entry.updates(&Value::Null).map(|(key, value)| format!("{key} = {}\n", literal(value)));
            let new = appended(text, &format!("[{}.{NAME}]\n{}", self.key, keys.collect::<String>()));
            return if self.parse(&new).is_ok() { Ok(new) } else { Err(self.unusual()) };
        };
        if !self.entry.is_ours(&existing) {
            return Err(name_is_taken());
        }
        let Some((key, value)) = self.entry.updates(&existing).next() else { return Ok(text.into()) };
        let span = document.get(self.key).and_then(|servers| servers.get(NAME)?.get(key)?.span());
        let span = span.ok_or_else(|| self.unusual())?;
        self.add(&format!("{}{}{}", &text[..span.start], literal(value), &text[span.end..]))
    }

    fn remove(&self, text: &str) -> Result<String> {
        let (document, existing) = self.parse(text)?;
        if !existing.is_some_and(|existing| self.entry.is_ours(&existing)) {
            return Ok(text.into());
        }
        let table = document.get(self.key).and_then(|servers| servers.get(NAME)?.as_table());
        let table = table.filter(|table| !table.is_dotted()).ok_or_else(|| self.unusual())?;
        let mut spans = sections(table);
        spans.order_by(|span| std::cmp::Reverse(span.start));
        let mut rest = text.to_owned();
        for span in spans {
            let start = with_gap(&rest, line_start(&rest, span.start));
            rest.replace_range(start..line_end(&rest, span.end), "");
        }
        let is_gone = self.parse(&rest).is_ok_and(|(_, existing)| existing.is_none());
        if is_gone { Ok(rest) } else { Err(self.unusual()) }
    }
}

/// From each heading to its last value, for a table and those within it.
fn sections(table: &Table) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    if let Some(heading) = table.span().filter(|_| !table.is_dotted() && !table.is_implicit()) {
        let values = table.get_values();
        let last_value_end = values.iter().filter_map(|(_, value)| value.span()).map(|span| span.end).max();
        spans.push(heading.start..last_value_end.unwrap_or(heading.end));
    }
    for inner in table.iter().filter_map(|(_, item)| item.as_table()) {
        spans.extend(sections(inner));
    }
    spans
}

fn literal(value: &Value) -> toml_edit::Value {
    match value {
        Value::Array(items) => items.iter().map(literal).collect(),
        text => text.as_str().unwrap_or_default().into(),
    }
}
