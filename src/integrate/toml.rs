//! Our entry in a TOML file. The text is spliced at the parser's positions, since printing a document again would
//! change its line breaks.

use super::edit::{Piece, appended, line_end, line_start, with_gap};
use super::entry::{Entry, NAME, name_is_taken};
use crate::base::error::{Error, Result};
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
        let span =
            document.get(self.key).and_then(|it| it.get(NAME)?.get(key)?.span()).ok_or_else(|| self.unusual())?;
        self.add(&format!("{}{}{}", &text[..span.start], literal(value), &text[span.end..]))
    }

    fn remove(&self, text: &str) -> Result<String> {
        let (document, existing) = self.parse(text)?;
        if !existing.is_some_and(|it| self.entry.is_ours(&it)) {
            return Ok(text.into());
        }
        let table = document.get(self.key).and_then(|it| it.get(NAME)?.as_table()).filter(|it| !it.is_dotted());
        let mut spans = sections(table.ok_or_else(|| self.unusual())?);
        spans.sort_by_key(|span| std::cmp::Reverse(span.start));
        let mut rest = text.to_owned();
        for span in spans {
            rest.replace_range(with_gap(&rest, line_start(&rest, span.start))..line_end(&rest, span.end), "");
        }
        let is_gone = self.parse(&rest).is_ok_and(|(_, existing)| existing.is_none());
        if is_gone { Ok(rest) } else { Err(self.unusual()) }
    }
}

/// From each heading to its last value, for a table and those within it.
fn sections(table: &Table) -> Vec<Range<usize>> {
    let end = table.get_values().iter().filter_map(|(_, value)| value.span()).map(|span| span.end).max();
    let own = table.span().filter(|_| !table.is_dotted() && !table.is_implicit());
    let inner = table.iter().filter_map(|(_, item)| item.as_table()).flat_map(sections);
    own.map(|span| span.start..end.unwrap_or(span.end)).into_iter().chain(inner).collect()
}

fn literal(value: &Value) -> toml_edit::Value {
    match value {
        Value::Array(items) => items.iter().map(literal).collect(),
        text => text.as_str().unwrap_or_default().into(),
    }
}
