//! Threads with room for recursion: syntax trees and call chains are walked recursively.

use crate::base::error::{Error, Result};
use std::fmt::Display;
use std::thread::{Builder, JoinHandle};

/// The stack that a thread needs to run a build or answer a question.
pub const STACK_BYTES: usize = 64 << 20;

/// Starts `work` on a thread with a deep stack.
pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<JoinHandle<T>> {
    Builder::new().stack_size(STACK_BYTES).spawn(work).map_err(cannot_start)
}

/// Gives the threads of parallel iterators deep stacks. Call it once, before any is used.
pub fn start_pool() -> Result<()> {
    rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global().map_err(cannot_start)
}

fn cannot_start(cause: impl Display) -> Error {
    Error::new(format!("cannot start a thread: {cause}"))
}
