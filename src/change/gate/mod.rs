//! The test gate: a draft is kept only if it parses and the tests of its packages pass on it.

mod in_place;
mod journal;
mod worktree;

use super::draft::Draft;
use super::edit::Edit;
use super::monitor::Monitor;
use super::report::Applied;
use super::repository::Repository;
use super::test_run::Tests;
use super::{preview, syntax};
use crate::base::error::{Error, Result};
use crate::base::project::Project;
use crate::base::text::first_of;
use crate::query::Codebase;
use crate::query::suites::{self, CONFIG, ChangedFile, Suites};
use journal::{Journal, Turn};
use std::sync::Arc;
use std::time::Duration;

const SHOWN: usize = 5;
const FILES_IN_MESSAGE: usize = 3;
const BUSY: &str = "another change is being tested in this checkout";

/// How a change is tried. It has no place for a test command, which comes only from the project.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct GateOptions {
    /// Run the project's tests on the change, and keep it if they pass
    #[arg(long)]
    pub apply: bool,
    /// With --apply: edit and test the working folder itself, which must be clean
    #[arg(long)]
    pub in_place: bool,
    /// The commit's message
    #[arg(short, long)]
    pub message: Option<String>,
    /// How long the tests may take [default: change.timeout_seconds, else 600]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..))]
    pub timeout: Option<u64>,
}

pub struct Gate {
    pub options: GateOptions,
    /// What was done about a gate that had been killed.
    pub recovered: Vec<String>,
    monitor: Arc<Monitor>,
    /// A dry run can do without one.
    repository: Result<Repository>,
    /// `None` in a dry run, and while another gate runs.
    turn: Option<Turn>,
}

/// What a draft is tried with, once nothing speaks against it.
struct Ready<'r> {
    repository: &'r Repository,
    /// The files that a worktree would lack.
    uncommitted: Vec<String>,
    /// `None` in place.
    entries: Option<Vec<worktree::Entry<'r>>>,
}

impl Gate {
    /// Undoes what a killed gate left behind, so it comes before the index is read.
    pub fn open(project: &Project, options: GateOptions, monitor: Arc<Monitor>) -> Result<Self> {
        let repository = Repository::at(&project.root);
        let mut recovered = Vec::new();
        let mut turn = None;
        if let Ok(repository) = &repository
            && (options.apply || journal::exists(repository))
        {
            turn = Turn::take(repository)?;
            match &turn {
                Some(turn) => recovered = recover(repository, turn)?,
                None if options.apply => {}
                None => recovered.push(BUSY.into()),
            }
        }
        let turn = turn.filter(|_| options.apply);
        Ok(Self { options, recovered, monitor, repository, turn })
    }

    /// Makes the edits in order, each on the result of those before.
    /// A refusal is an error, and changes nothing. Failed tests are an answer.
    pub fn apply(self, codebase: &Codebase, edits: &[Edit]) -> Result<Applied> {
        let config = &codebase.snapshot().config;
        let draft =
            Draft::new(&codebase.snapshot().project, config.index.encoding, self.repository.as_ref().ok(), edits)?;
        let suites = suites_for(codebase, &draft)?;
        let faults = syntax::new_faults(&draft);
        let seconds = self.options.timeout.unwrap_or(config.change.timeout_seconds);

        let mut applied = preview::of(codebase, &draft)?;
        applied.plan_tests(&suites.suites, seconds);
        applied.warnings.extend(faults.iter().cloned());
        applied.warnings.extend(preview::altered_tests(codebase, &draft, &suites.suites));

        let ready = self.check(&draft, &faults, &suites);
        if !self.options.apply {
            match ready {
                Ok(ready) => applied.uncommitted = ready.uncommitted,
                Err(error) => applied.would_refuse = Some(error.to_string()),
            }
            return Ok(applied);
        }
        let Ready { repository, uncommitted, entries } = ready?;
        let turn = self.turn.as_ref().ok_or_else(|| Error::new(BUSY).help("try again when it has ended"))?;
        if self.monitor.is_stopped() {
            return Err(Error::new("the change was cancelled before its tests began"));
        }
        applied.uncommitted = uncommitted;
        let tests = Tests {
            suites: &suites.suites,
            edited_packages: &suites.touched_packages,
            limit: Duration::from_secs(seconds),
            monitor: &self.monitor,
        };
        match entries {
            Some(entries) => {
                let commit = worktree::Commit { entries, message: self.message(&draft) };
                worktree::run(repository, turn, &commit, &tests, &mut applied)?;
            }
            None => in_place::run(repository, turn, &draft, &tests, &mut applied)?,
        }
        Ok(applied)
    }

    fn check<'r>(&'r self, draft: &'r Draft, faults: &[String], suites: &Suites) -> Result<Ready<'r>> {
        if !faults.is_empty() {
            return Err(Error::new(first_of(faults, SHOWN))
                .help("correct the edit; if it uses syntax that obs does not know yet, make it by hand"));
        }
        let repository = self.repository.as_ref().map_err(Clone::clone)?;
        if !suites.untested.is_empty() {
            let files = first_of(&suites.untested, SHOWN);
            return Err(Error::new(format!(
                "no tests were found for the package of {files}, so nothing could vouch for the change"
            ))
            .help(format!("add a test to that package, or name a command under [change] in {CONFIG}")));
        }
        let uncommitted = repository.uncommitted()?;
        if !self.options.in_place {
            return Ok(Ready { repository, uncommitted, entries: Some(worktree::entries(repository, draft)?) });
        }
        if !uncommitted.is_empty() {
            let files = first_of(&uncommitted, SHOWN);
            return Err(Error::new(format!("the working folder has uncommitted changes: {files}"))
                .help("commit or stash them, or apply in a worktree"));
        }
        Ok(Ready { repository, uncommitted, entries: None })
    }

    fn message(&self, draft: &Draft) -> String {
        let given = self.options.message.clone().filter(|message| !message.trim().is_empty());
        given.unwrap_or_else(|| {
            format!("Change {}", first_of(&Vec::from_iter(draft.files.keys().cloned()), FILES_IN_MESSAGE))
        })
    }
}

fn suites_for(codebase: &Codebase, draft: &Draft) -> Result<Suites> {
    let mut changed = Vec::new();
    for (path, file) in &draft.files {
        changed
            .push(ChangedFile { path, new_text: file.after.as_ref().and_then(|content| content.text(draft.encoding)) });
    }
    suites::for_change(codebase.catalog(), &changed)
}

/// Says what it undid.
fn recover(repository: &Repository, turn: &Turn) -> Result<Vec<String>> {
    let notes = match turn.unfinished()? {
        None => return Ok(Vec::new()),
        Some(Journal::InPlace(edited)) => in_place::recover(repository, &edited)?,
        Some(Journal::Worktree(folder)) => {
            let leftover = worktree::remove(repository, &folder);
            vec![leftover.unwrap_or("removed the worktree of an interrupted change".into())]
        }
    };
    turn.end()?;
    Ok(notes)
}
