//! Runs git so that nothing that a repository's own config names is run or fetched.
//!
//! That holds for the commands that only read git's own data, such as `ls-files`, `ls-tree`, `cat-file` and
//! `rev-parse`. Any that looks at the working tree, `diff` and `status` included, may run a filter.

use super::error::{Error, Result};
use super::text::{one_line, printable, shorten};
use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

const LONGEST_REASON: usize = 500;

/// One run of git, not started yet.
pub struct Git<'i> {
    command: Command,
    input: &'i [u8],
}

impl<'i> Git<'i> {
    pub fn at(folder: &Path) -> Self {
        let mut command = Command::new("git");
        command.args(["-c", "core.fsmonitor="]).current_dir(folder);
        command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "").env("GIT_OPTIONAL_LOCKS", "0");
        forget_outer_repository(&mut command);
        Self { command, input: &[] }
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(args);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn input(self, input: &'i [u8]) -> Self {
        Self { input, ..self }
    }

    /// What git prints. If it fails, the error has git's own reason.
    pub fn bytes(self) -> Result<Vec<u8>> {
        let output = self.output().map_err(|cause| Error::new(format!("cannot run git: {cause}")))?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let said = printable(&one_line(&String::from_utf8_lossy(&output.stderr)));
        let reason = if said.is_empty() { output.status.to_string() } else { shorten(&said, LONGEST_REASON) };
        Err(Error::new(format!("git failed: {reason}")))
    }

    /// The same as text, without its last line break.
    pub fn text(self) -> Result<String> {
        let bytes = self.bytes()?;
        Ok(String::from_utf8_lossy(bytes.strip_suffix(b"\n").unwrap_or(&bytes)).into_owned())
    }

    fn output(mut self) -> io::Result<Output> {
        if self.input.is_empty() {
            return self.command.stdin(Stdio::null()).output();
        }
        let mut child = self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let stdin = child.stdin.take();
        let input = self.input;
        std::thread::scope(|scope| {
            // If git stops reading, its exit code says why.
            std::thread::Builder::new().spawn_scoped(scope, move || stdin.map(|mut stdin| stdin.write_all(input)))?;
            child.wait_with_output()
        })
    }
}

/// A git hook that runs obs has these set for its own repository.
pub fn forget_outer_repository(command: &mut Command) {
    for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        command.env_remove(name);
    }
}
