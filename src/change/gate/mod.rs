//! The test gate: a draft is kept only if the project's tests pass on it.

mod in_place;
mod journal;
mod repository;
mod test_run;
mod worktree;

pub use journal::recover;
pub use repository::Repository;
pub use test_run::{TestCommand, TestRun};

use super::Gate;
use super::draft::Draft;
use super::report::Applied;
use crate::base::error::{Error, Result};
use crate::base::text::first_of;
use journal::Turn;

/// Refuses a draft that cannot be tried now, and gives the uncommitted files that a worktree would lack.
pub fn check(repository: &Repository, draft: &Draft, in_place: bool) -> Result<Vec<String>> {
    let uncommitted = repository.uncommitted()?;
    if !in_place {
        worktree::entries(repository, draft)?;
    } else if !uncommitted.is_empty() {
        return Err(Error::new(format!("the working folder has uncommitted changes: {}", first_of(&uncommitted, 5)))
            .help("commit or stash them, or apply in a worktree"));
    }
    Ok(uncommitted)
}

pub fn run(
    repository: &Repository,
    draft: &Draft,
    command: &TestCommand,
    gate: &Gate,
    applied: &mut Applied,
) -> Result<()> {
    applied.uncommitted = check(repository, draft, gate.in_place)?;
    let turn = Turn::take(repository)?.ok_or_else(|| {
        Error::new("another change is being tested in this checkout").help("try again when it has ended")
    })?;
    applied.warnings.extend(turn.recover()?);
    if gate.in_place {
        in_place::run(&turn, draft, command, gate, applied)
    } else {
        worktree::run(&turn, draft, command, gate, applied)
    }
}
