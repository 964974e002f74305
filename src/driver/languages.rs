//! How much of a project each language makes up, and how its calls ended.

use crate::base::order::Order;
use crate::graph::{CallCounts, File, Graph};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Debug, Serialize)]
pub struct LanguageSummary {
    pub language: &'static str,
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

impl LanguageSummary {
    /// Largest first.
    pub fn all(graph: &Graph) -> Vec<Self> {
        let mut by_language: BTreeMap<&'static str, Vec<&File>> = BTreeMap::new();
        for file in &graph.files {
            by_language.entry(file.language).or_default().push(file);
        }
        let mut all: Vec<Self> = by_language.into_iter().map(|(language, files)| Self::of(language, &files)).collect();
        all.order_by(|summary| Reverse(summary.lines));
        all
    }

    fn of(language: &'static str, files: &[&File]) -> Self {
        let calls: CallCounts = files.iter().map(|file| file.calls).sum();
        let share = |count: u32| (f64::from(count) * 1000.0 / f64::from(calls.total().max(1))).round() / 1000.0;
        let broken = files.iter().filter(|file| !file.parse_errors.is_empty());
        Self {
            language,
            files: files.len() as u32,
            lines: files.iter().map(|file| file.lines).sum(),
            call_sites: calls.total(),
            resolved: share(calls.resolved),
            guessed: share(calls.guessed),
            external: share(calls.external),
            unknown: share(calls.unknown),
            files_with_parse_errors: broken.map(|file| file.path.to_string()).collect(),
        }
    }
}
