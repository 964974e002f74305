//! The state of every module now: what the source shows, joined with what tools and agents reported.

use super::coverage::{self, Coverage};
use super::records::{Activity, Checks, Note, Review, TypeError, Verdict};
use super::runs::Runs;
use super::scopes::Edits;
use super::{Modules, owner};
use crate::base::error::Result;
use crate::base::order::Order;
use crate::graph::{FileId, FileRole};
use crate::store::State;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

pub struct Board {
    pub modules: Arc<Modules>,
    statuses: Vec<Status>,
    /// Over the scopes of all running agents; `None` if there is none.
    pub edits: Option<Edits>,
    pub checks: Vec<Checks>,
    /// Each with whether it failed in a run of its own.
    pub failing_tests: Vec<(FileId, bool)>,
    /// The latest first.
    pub activity: Vec<(String, Activity)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum TestState {
    Untested,
    /// It has tests, and no run was reported since it last changed.
    NotRun,
    Passing,
    Failing,
    /// Only types, constants or imports; a supporting file; or not the project's own code.
    #[default]
    NothingToTest,
}

impl TestState {
    pub const ALL: [Self; 5] = [Self::Untested, Self::NotRun, Self::Passing, Self::Failing, Self::NothingToTest];

    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

#[derive(Default, Serialize)]
pub struct Status {
    pub test: TestState,
    pub coverage: Option<Coverage>,
    pub errors: BTreeSet<TypeError>,
    pub review: Option<Review>,
    /// Whether the file has changed since its review began.
    pub is_stale: bool,
    pub note: Option<String>,
}

impl Status {
    /// The worst of its review.
    pub fn verdict(&self) -> Option<Verdict> {
        self.review.as_ref()?.verdicts.iter().map(|it| it.verdict).max()
    }
}

impl std::ops::Index<FileId> for Board {
    type Output = Status;

    fn index(&self, file: FileId) -> &Status {
        &self.statuses[file.index()]
    }
}

impl Board {
    pub fn new(modules: Arc<Modules>, state: &State) -> Result<Self> {
        let (graph, covered) = (modules.graph(), coverage::of(&modules));
        let status = |file: FileId| {
            let coverage = covered.get(&file).copied();
            let test = match coverage.map_or(!modules[file].tests.is_empty(), |it| it.covered > 0) {
                _ if graph[file].role != FileRole::Source => TestState::NothingToTest,
                true => TestState::NotRun,
                false if modules[file].has_code && graph[file].is_core() => TestState::Untested,
                false => TestState::NothingToTest,
            };
            Status { test, coverage, ..Status::default() }
        };
        let mut statuses: Vec<Status> = graph.file_ids().map(status).collect();
        let runs = Runs::read(&modules, state)?;
        for (file, test) in runs.states {
            statuses[file.index()].test = test;
        }
        for (path, review) in state.module_records::<Review>()? {
            if let Some(file) = graph.file_at(&path) {
                statuses[file.index()].is_stale = modules.fingerprint(file) != review.fingerprint;
                statuses[file.index()].review = Some(review);
            }
        }
        for (path, note) in state.module_records::<Note>()? {
            if let Some(file) = graph.file_at(&path) {
                statuses[file.index()].note = Some(note.text);
            }
        }
        let checks: Vec<Checks> = owner::living(state)?;
        for error in checks.iter().flat_map(|it| &it.results).flat_map(|it| &it.errors) {
            if let Some(file) = graph.file_at(&error.path) {
                statuses[file.index()].errors.insert(error.clone());
            }
        }
        let edits = Edits::of_all(&modules, state)?;
        Ok(Self { modules, statuses, edits, checks, failing_tests: runs.failing_tests, activity: state.events()? })
    }

    /// What is wrong with a module, each with its points.
    pub fn findings(&self, file: FileId) -> impl Iterator<Item = (&'static str, u32)> + use<> {
        let (module, status) = (&self.modules[file], &self[file]);
        let all = [
            (status.test == TestState::Failing, "failing", 3),
            (module.is_central, "central", 3),
            (status.test == TestState::Untested, "untested", 2),
            (!status.errors.is_empty(), "type_errors", 2),
            (status.verdict() == Some(Verdict::Error) && !status.is_stale, "review_error", 2),
            (module.cycle.is_some(), "cycle", 1),
        ];
        all.into_iter().filter(|&(applies, ..)| applies).map(|(_, name, points)| (name, points))
    }

    pub fn score(&self, file: FileId) -> u32 {
        self.findings(file).map(|(_, points)| points).sum()
    }

    /// The modules that score, the highest first and ties by id.
    pub fn ranking(&self) -> Vec<FileId> {
        let mut files: Vec<FileId> = self.modules.own.iter().copied().filter(|&file| self.score(file) > 0).collect();
        files.order_by(|&file| Reverse(self.score(file)));
        files
    }

    pub fn in_state(&self, test: TestState) -> impl Iterator<Item = FileId> + '_ {
        self.modules.own.iter().copied().filter(move |&file| self[file].test == test)
    }

    /// Whether any checker has given a result.
    pub fn is_checked(&self) -> bool {
        self.checks.iter().flat_map(|it| &it.results).any(|it| it.failure.is_none())
    }

    pub fn error_count(&self) -> usize {
        self.statuses.iter().map(|it| it.errors.len()).sum()
    }

    pub fn cycle_count(&self) -> usize {
        self.modules.snapshot.analysis.cycles(self.modules.graph()).len()
    }
}
