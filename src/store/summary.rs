//! Counts over the stored graph.

use super::{Store, StoreResult};
use crate::graph::Graph;
use serde::Serialize;

/// Symbols include each file's own; edges leave out containment.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Totals {
    pub files: u32,
    pub symbols: u32,
    pub edges: u32,
}

impl Totals {
    pub fn of(graph: &Graph) -> Self {
        Self { files: graph.files.len() as u32, symbols: graph.symbols.len() as u32, edges: graph.edges.len() as u32 }
    }
}

#[derive(Debug, Serialize)]
pub struct LanguageSummary {
    pub language: String,
    pub files: u32,
    pub lines: u32,
    pub call_sites: u32,
    /// This and the next three are shares of `call_sites`.
    pub resolved: f64,
    pub guessed: f64,
    pub external: f64,
    pub unknown: f64,
    pub files_with_parse_errors: Vec<String>,
}

impl Store {
    pub fn totals(&self) -> StoreResult<Totals> {
        let query = "SELECT count(*), coalesce(sum(symbols), 0), coalesce(sum(edges), 0) FROM files";
        let totals = |row: &rusqlite::Row| Ok(Totals { files: row.get(0)?, symbols: row.get(1)?, edges: row.get(2)? });
        Ok(self.connection.query_row(query, [], totals)?)
    }

    /// Largest first.
    pub fn languages(&self) -> StoreResult<Vec<LanguageSummary>> {
        let mut statement = self.connection.prepare(
            "SELECT language, count(*), sum(lines),
                    sum(calls_resolved), sum(calls_guessed), sum(calls_external), sum(calls_unknown)
             FROM files GROUP BY language ORDER BY sum(lines) DESC, language",
        )?;
        let mut broken =
            self.connection.prepare("SELECT path FROM files WHERE language = ? AND parse_errors > 0 ORDER BY path")?;
        let rows = statement.query_map([], |row| {
            let (language, calls): (String, [u32; 4]) =
                (row.get(0)?, [row.get(3)?, row.get(4)?, row.get(5)?, row.get(6)?]);
            let call_sites: u32 = calls.iter().sum();
            let share = |count: u32| (f64::from(count) * 1000.0 / f64::from(call_sites.max(1))).round() / 1000.0;
            let [resolved, guessed, external, unknown] = calls.map(share);
            let files_with_parse_errors = broken.query_map([&language], |row| row.get(0))?.collect::<Result<_, _>>()?;
            let (files, lines) = (row.get(1)?, row.get(2)?);
            Ok(LanguageSummary {
                language,
                files,
                lines,
                call_sites,
                resolved,
                guessed,
                external,
                unknown,
                files_with_parse_errors,
            })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// The distinct names of functions, methods and classes outside tests.
    pub fn declared_names(&self) -> StoreResult<Vec<String>> {
        let mut statement = self.connection.prepare(
            "SELECT DISTINCT name FROM symbols
             WHERE NOT is_test AND kind IN ('function', 'method', 'class')",
        )?;
        let names = statement.query_map([], |row| row.get(0))?;
        Ok(names.collect::<Result<_, _>>()?)
    }
}
