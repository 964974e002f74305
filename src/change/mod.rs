//! Edits behind the project's tests, and the audit that proposes some. It prints nothing.
//!
//! Edits are first made in memory, as a draft. Only `gate` writes to the project or runs its code.

mod draft;
mod edit;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod gate;
mod patch;
mod preview;
mod report;
mod source_text;
mod target;
pub mod upkeep;

pub use edit::Edit;
pub use gate::recover;
pub use report::Applied;

use crate::base::error::Result;
use crate::query::Codebase;
use draft::Draft;
use gate::{Repository, TestCommand};
use report::Outcome;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Made in order, each on the result of those before.
    pub edits: Vec<Edit>,
    pub gate: Gate,
}

/// How a change is tried. It has no place for a test command, which comes only from the project.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Gate {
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
    /// Setting it ends the tests and undoes the change.
    #[arg(skip)]
    pub stop: Arc<AtomicBool>,
}

/// A refusal is an error, and changes nothing. Failed tests are an answer.
pub fn apply(codebase: &Codebase, Request { edits, gate }: &Request) -> Result<Applied> {
    let project = &codebase.snapshot().project;
    let mut warnings = recover(project)?;
    let repository = Repository::around(project);
    let draft = Draft::new(project, codebase.snapshot().config.index.encoding, repository.as_ref().ok(), edits)?;
    let command = TestCommand::of(codebase, gate.timeout);
    warnings.extend(preview::warnings(codebase, &draft, command.as_ref().ok()));
    let mut applied =
        Applied { warnings, test_command: command.as_ref().ok().cloned(), ..preview::of(codebase, &draft)? };
    let ready = repository.as_ref().map_err(Clone::clone).and_then(|repository| Ok((repository, command?)));
    if gate.apply {
        let (repository, command) = ready?;
        gate::run(repository, &draft, &command, gate, &mut applied)?;
    } else {
        match ready.and_then(|(repository, _)| gate::check(repository, &draft, gate.in_place)) {
            Ok(uncommitted) => applied.uncommitted = uncommitted,
            Err(error) => applied.would_refuse = Some(error.to_string()),
        }
    }
    Ok(applied)
}

impl Applied {
    /// Whether the change was tried and undone.
    pub fn failed(&self) -> bool {
        !matches!(self.outcome, Outcome::Previewed | Outcome::Committed | Outcome::Applied)
    }
}
