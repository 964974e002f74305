//! What all commands share: finding the project, and printing.

use crate::base::error::{Error, Result};
use crate::base::project::Project;
use crate::base::text::without_controls;
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, clap::Args)]
pub struct Context {
    /// The project's folder [default: the nearest one upward with .obs-code, .git or a manifest]
    #[arg(short = 'C', global = true, value_name = "DIR", display_order = 900)]
    folder: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long, global = true, display_order = 901)]
    pub json: bool,
}

impl Context {
    pub fn project(&self) -> Result<Project> {
        self.project_at(None)
    }

    /// For commands that take a `[PATH]`.
    pub fn project_at(&self, path: Option<&Path>) -> Result<Project> {
        self.named_project(path).unwrap_or_else(|| Project::around(Path::new(".")))
    }

    /// The project at `path` or at `-C`, if either was given.
    pub fn named_project(&self, path: Option<&Path>) -> Option<Result<Project>> {
        path.or(self.folder.as_deref()).map(Project::at)
    }

    /// Prints a command's result: `value` under `--json`, else the text.
    pub fn print(&self, value: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        if self.json { print_json(value) } else { print_text(&text()) }
    }
}

/// Prints one line of JSON.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    write_stdout(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

/// Prints text, ending it with one line break.
pub fn print_text(text: &str) -> Result<()> {
    write_stdout(|out| writeln!(out, "{}", without_controls(text.trim_end_matches('\n'))))
}

/// A closed pipe ends the command quietly and with success.
pub fn write_stdout(write: impl FnOnce(&mut BufWriter<io::StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe => quiet_exit(0),
        _ => Error::new(format!("cannot write the output: {cause}")),
    })
}

/// Prints a line to stderr, where progress and warnings go.
pub fn note(message: impl Display) {
    // With stderr closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", without_controls(&message.to_string()));
}

/// Ends a command with this exit code and no further message, as after a failed check.
pub fn quiet_exit(exit_code: u8) -> Error {
    Error { exit_code, ..Error::new("") }
}
