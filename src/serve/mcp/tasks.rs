//! The builds that a client asked for. Each runs on a thread of its own, and outlasts the call that began it.

use crate::base::error::{Error, Result};
use crate::base::threads;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// What a task says of its work; `None` while it runs.
type Outcome = Option<Result<String>>;

#[derive(Default)]
pub struct Tasks(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// A task's id is its place here, from 1.
    outcomes: Mutex<Vec<Outcome>>,
    ended: Condvar,
}

impl Shared {
    fn outcomes(&self) -> MutexGuard<'_, Vec<Outcome>> {
        self.outcomes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tasks {
    /// Gives the task's id.
    pub fn start(&self, work: impl FnOnce() -> Result<String> + Send + 'static) -> Result<usize> {
        let mut outcomes = self.0.outcomes();
        let index = outcomes.len();
        let shared = self.0.clone();
        threads::spawn(move || {
            let fault = |_| Err(Error::new("the build stopped on a fault in obs").help("please report it"));
            let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(fault);
            shared.outcomes()[index] = Some(outcome);
            shared.ended.notify_all();
        })?;
        outcomes.push(None);
        Ok(outcomes.len())
    }

    /// The id of the latest; `None` before the first.
    pub fn latest(&self) -> Option<usize> {
        Some(self.0.outcomes().len()).filter(|&count| count > 0)
    }

    /// Waits at most `patience` for a task to end.
    pub fn outcome(&self, id: usize, patience: Duration) -> Result<Outcome> {
        let outcomes = self.0.outcomes();
        if !(1..=outcomes.len()).contains(&id) {
            return Err(Error::usage("there is no such task").help("give the taskId that obs_index returned"));
        }
        let waited = self.0.ended.wait_timeout_while(outcomes, patience, |outcomes| outcomes[id - 1].is_none());
        let (outcomes, _) = waited.unwrap_or_else(PoisonError::into_inner);
        Ok(outcomes[id - 1].clone())
    }
}
