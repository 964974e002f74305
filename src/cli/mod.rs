//! The command line: parses a request, calls the stages and presents the result.

use std::process::ExitCode;

/// Runs the `obs` command with this process's arguments.
pub fn run() -> ExitCode {
    ExitCode::SUCCESS
}
