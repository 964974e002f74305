//! The state of every module now: what the source shows, joined with what tools and agents reported.

use super::coverage::{self, Coverage};
use super::records::{Activity, Checks, Note, Review, Scope, TestRun, TypeError, Verdict};
use super::{Modules, fingerprints, owner};
use crate::base::error::Result;
use crate::base::paths;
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
    /// Only types, constants or imports; or not the project's own code.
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

#[derive(Default, Serialize)]
pub struct Edits {
    pub scope: BTreeSet<String>,
    /// The source files that really differ from when the scope was declared.
    pub changed: BTreeSet<String>,
    pub out_of_scope: BTreeSet<String>,
    /// Empty until the agent reports.
    pub unreported: BTreeSet<String>,
}

impl Edits {
    pub(super) fn new(modules: &Modules, scopes: &[Scope]) -> Self {
        let (now, mut edits) = (fingerprints(&modules.snapshot), Self::default());
        let reported: BTreeSet<&String> = scopes.iter().flat_map(|it| it.reported.iter().flatten()).collect();
        for scope in scopes {
            let all = now.keys().copied().chain(scope.baseline.keys().map(String::as_str));
            let changed: Vec<String> =
                all.filter(|&it| now.get(it) != scope.baseline.get(it)).map(Into::into).collect();
            let untold = changed.iter().filter(|it| scope.reported.is_some() && !reported.contains(it));
            edits.unreported.extend(untold.cloned());
            edits.changed.extend(changed);
            edits.scope.extend(scope.paths.iter().cloned());
        }
        let is_outside = |path: &&String| !edits.scope.iter().any(|allowed| paths::is_within(path, allowed));
        edits.out_of_scope = edits.changed.iter().chain(reported).filter(is_outside).cloned().collect();
        edits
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
                false if modules[file].has_code => TestState::Untested,
                false => TestState::NothingToTest,
            };
            Status { test, coverage, ..Status::default() }
        };
        let mut statuses: Vec<Status> = graph.file_ids().map(status).collect();
        for (path, run) in state.module_records::<TestRun>()? {
            if let Some(file) = graph.file_at(&path).filter(|&file| modules.fingerprint(file) == run.fingerprint) {
                statuses[file.index()].test = if run.failed { TestState::Failing } else { TestState::Passing };
            }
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
        let scopes: Vec<Scope> = owner::living(state)?;
        let edits = (!scopes.is_empty()).then(|| Edits::new(&modules, &scopes));
        Ok(Self { modules, statuses, edits, checks, activity: state.events()? })
    }

    /// What is wrong with a module, each with its points.
    pub fn findings(&self, file: FileId) -> impl Iterator<Item = (&'static str, u32)> + use<> {
        let (module, status) = (&self.modules[file], &self[file]);
        let all = [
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
        files.sort_by_key(|&file| Reverse(self.score(file)));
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
