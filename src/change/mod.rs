//! Edits behind the project's tests, and the audit that proposes some. It prints nothing.
//!
//! Edits are first made in memory, as a draft. Only `gate` writes to the project, and only it starts a `test_run`.

mod draft;
mod edit;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod gate;
mod hidden;
mod monitor;
mod patch;
mod preview;
mod report;
mod repository;
mod source_text;
mod syntax;
mod target;
mod test_run;
pub mod upkeep;

pub use edit::Edit;
pub use gate::{Gate, GateOptions};
pub use monitor::Monitor;
pub use report::Applied;
