//! An FTS5 index of the words in names, and of Chinese doc comments.
//!
//! Names are split into the stems of their words. Chinese is indexed by character and asked for by phrase, so a word
//! is found however its neighbours would have been cut.

use super::Catalog;
use crate::base::text::{has_chinese, is_chinese, split_identifier};
use crate::graph::SymbolId;
use crate::query::lexicon::stem;
use rusqlite::Connection;

pub enum Hit {
    /// A position among the catalog's names.
    Name(usize),
    Doc(SymbolId),
}

/// Writes the index into an empty database. The row of a name is its position; those of docs are negative.
pub fn write(catalog: &Catalog, connection: &Connection) -> rusqlite::Result<()> {
    let transaction = connection.unchecked_transaction()?;
    transaction.execute_batch(
        "CREATE VIRTUAL TABLE words USING fts5(text, content = '', columnsize = 0, tokenize = 'unicode61')",
    )?;
    let mut insert = connection.prepare("INSERT INTO words (rowid, text) VALUES (?, ?)")?;
    // FTS5 is fastest with rows in ascending order.
    for symbol in catalog.symbol_ids().rev().filter(|&symbol| has_chinese(catalog.doc(symbol))) {
        insert.execute((-1 - i64::from(symbol.0), tokens(catalog.doc(symbol))))?;
    }
    for (row, (name, _)) in (0i64..).zip(catalog.names()) {
        insert.execute((row, tokens(name)))?;
    }
    transaction.commit()
}

/// What holds any of the `phrases`, or a word that starts with `prefix`.
pub fn search(connection: &Connection, phrases: &[String], prefix: Option<&str>) -> rusqlite::Result<Vec<Hit>> {
    // Tokens are letters and digits alone, so nothing in them can be an operator.
    let quoted = |text: &str| format!("\"{}\"", tokens(text));
    let mut parts: Vec<String> = phrases.iter().map(|phrase| quoted(phrase)).collect();
    parts.extend(prefix.map(|prefix| quoted(prefix) + "*"));
    let mut statement = connection.prepare_cached("SELECT rowid FROM words WHERE words MATCH ?")?;
    let hit = |row: i64| usize::try_from(row).map_or(Hit::Doc(SymbolId((-1 - row) as u32)), Hit::Name);
    statement.query_map([parts.join(" OR ")], |row| row.get(0).map(hit))?.collect()
}

fn tokens(text: &str) -> String {
    let mut tokens = String::with_capacity(2 * text.len());
    for word in split_identifier(text) {
        for c in stem(word).chars() {
            tokens.push(c);
            tokens.extend(is_chinese(c).then_some(' '));
        }
        tokens.push(' ');
    }
    tokens
}
