//! What a build tells while it runs, and when it is done.

use crate::base::locale::Locale;
use crate::graph::{Name, Totals};
use crate::index::discover::Skipped;
use crate::write::vault;
use serde::Serialize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// Another process is writing this project.
    Waiting,
    /// A stage begins, with this many steps if they can be counted.
    Stage(&'static str, Option<usize>),
    Step,
}

pub(super) type OnProgress = dyn Fn(Progress) + Send + Sync;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Extent {
    /// Every file was parsed.
    Full,
    #[default]
    Incremental,
}

#[derive(Debug, Default, Serialize)]
pub struct Report {
    #[serde(rename = "mode")]
    pub extent: Extent,
    /// Why it was full or incremental.
    pub reason: String,
    #[serde(flatten)]
    pub totals: Totals,
    /// How many files were parsed.
    pub parsed: usize,
    /// In how many files the calls were resolved. Nothing had changed that the others depend on.
    pub resolved: usize,
    /// How many files' facts the build loaded on demand, past `index.max_held_bytes`.
    pub shelved: usize,
    /// The source files added, changed or removed since the last build; empty for a full one.
    pub changed: Vec<Name>,
    /// The source files that could not be indexed.
    pub skipped: Vec<Skipped>,
    pub vaults: Vec<VaultReport>,
    pub warnings: Vec<String>,
    /// Whether there was nothing to do.
    #[serde(skip)]
    pub is_idle: bool,
    #[serde(skip)]
    pub timings: Timings,
}

#[derive(Debug, Serialize)]
pub struct VaultReport {
    pub path: PathBuf,
    pub language: Locale,
    #[serde(flatten)]
    pub result: vault::Report,
}

/// The wall time of each stage, in order.
#[derive(Debug)]
pub struct Timings {
    pub stages: Vec<(&'static str, Duration)>,
    last: Instant,
}

impl Default for Timings {
    fn default() -> Self {
        Self { stages: Vec::new(), last: Instant::now() }
    }
}

impl Timings {
    /// Counts the time since the last stage ended towards `stage`.
    pub(super) fn end(&mut self, stage: &'static str) {
        let now = Instant::now();
        self.stages.push((stage, now - std::mem::replace(&mut self.last, now)));
    }

    pub fn total(&self) -> Duration {
        self.stages.iter().map(|(_, time)| *time).sum()
    }
}
