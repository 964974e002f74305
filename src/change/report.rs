//! What became of a change.

use super::gate::{TestCommand, TestRun};
use crate::base::text::{count, first_of};
use crate::query::impact::Consequences;
use crate::query::{Answer, Lines, SymbolRef};
use serde::Serialize;

/// How many names a line of the text gives; the JSON has all.
const SHOWN: usize = 10;

#[derive(Debug, Default, Serialize)]
pub struct Applied {
    pub outcome: Outcome,
    pub files: Vec<FileRecord>,
    /// In UTF-8 with `\n` line ends, whatever the files use.
    pub diff: String,
    /// The indexed symbols that the edits touch, and their joint impact.
    pub symbols: Vec<SymbolRef>,
    pub impact: Option<Consequences>,
    pub test_command: Option<TestCommand>,
    pub tests: Option<TestRun>,
    pub branch: Option<String>,
    pub commit: Option<String>,
    /// The checkout's uncommitted files, which neither the tests nor the branch have.
    pub uncommitted: Vec<String>,
    /// In a dry run: why applying it would be refused.
    pub would_refuse: Option<String>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    #[default]
    Previewed,
    /// On a new branch.
    Committed,
    /// In the working folder.
    Applied,
    TestsFailed,
    TimedOut,
    Interrupted,
}

#[derive(Debug, Serialize)]
pub struct FileRecord {
    pub path: String,
    pub status: FileStatus,
    pub added: usize,
    pub removed: usize,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FileStatus {
    Created,
    Modified,
    Deleted,
}

impl Applied {
    fn verdict(&self) -> String {
        let branch = self.branch.as_deref().unwrap_or_default();
        match self.outcome {
            Outcome::Previewed => "Dry run: the edits are valid, and nothing was changed.".into(),
            Outcome::Committed => {
                format!("The tests passed. Committed on a new branch; to take it: git merge {branch}")
            }
            Outcome::Applied => "The tests passed. The change is in the working folder, not committed.".into(),
            Outcome::TestsFailed => "The tests failed, so the change was not kept.".into(),
            Outcome::TimedOut => "The tests ran out of time and were stopped, so the change was not kept.".into(),
            Outcome::Interrupted => "The tests were interrupted, so the change was not kept.".into(),
        }
    }
}

impl Answer for Applied {
    fn write(&self, out: &mut Lines) {
        out.line(self.verdict());
        if let Some(TestCommand { command, folder, source, timeout_seconds }) = &self.test_command {
            let place = if folder.is_empty() { String::new() } else { format!(" in {folder}") };
            let code = self.tests.as_ref().and_then(|run| run.exit_code).map(|code| format!("; exit code {code}"));
            out.line(format_args!(
                "Tests: `{command}`{place} (from {source}; limit {timeout_seconds} s{})",
                code.unwrap_or_default()
            ));
        }
        for (line, position) in self.would_refuse.iter().flat_map(|why| why.lines()).zip(0..) {
            out.line(format_args!("{}{line}", if position == 0 { "Applying it would be refused: " } else { "" }));
        }
        if !self.uncommitted.is_empty() {
            out.line(format_args!("Uncommitted, so left out of the tests: {}", first_of(&self.uncommitted, SHOWN)));
        }
        self.warnings.iter().for_each(|warning| out.line(format_args!("Warning: {warning}")));
        if let Some(run) = self.tests.as_ref().filter(|run| self.failed() && !run.output.is_empty()) {
            out.heading("End of the output");
            run.output.lines().for_each(|line| out.item(line));
        }
        let file = |it: &FileRecord| format!("{}  +{} -{}", it.path, it.added, it.removed);
        out.heading(count(self.files.len(), "file"));
        self.files.iter().for_each(|it| out.item(file(it)));
        if self.outcome != Outcome::Previewed {
            return;
        }
        out.line("");
        self.diff.lines().for_each(|line| out.line(line));
        match &self.impact {
            Some(impact) => {
                out.section("Touches", self.symbols.len(), self.symbols.iter().take(SHOWN));
                impact.write(out);
            }
            None => out.heading("No indexed code is touched, so the graph shows nothing of the impact."),
        }
    }
}
