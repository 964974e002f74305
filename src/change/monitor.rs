//! How whoever asked for a change stops it, and sees how far it is, from another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Debug, Default)]
pub struct Monitor {
    is_stopped: AtomicBool,
    /// Stops every change of a server at once.
    all_stopped: Arc<AtomicBool>,
    doing: Mutex<Option<String>>,
}

impl Monitor {
    /// One that is also stopped when `all_stopped` is set.
    pub fn under(all_stopped: Arc<AtomicBool>) -> Self {
        Self { all_stopped, ..Self::default() }
    }

    /// Ends the tests and undoes the change.
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// A sentence on the tests that are running; `None` before they start.
    pub fn doing(&self) -> Option<String> {
        self.doing.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed) || self.all_stopped.load(Ordering::Relaxed)
    }

    pub(super) fn begin(&self, doing: String) {
        *self.doing.lock().unwrap_or_else(PoisonError::into_inner) = Some(doing);
    }
}
