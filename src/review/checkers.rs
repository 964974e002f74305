//! Runs the type checkers that the user turned on. A repository can neither name one nor supply the program.

use super::owner;
use super::records::{Check, Checks, TypeError};
use crate::build::Snapshot;
use crate::error::{Error, Result};
use crate::store::State;
use crate::text::{one_line, shorten};
use regex::Regex;
use serde::Deserialize;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock, mpsc};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Checker {
    Tsc,
    Cargo,
    Pyright,
    Mypy,
    GoVet,
}

#[derive(Default, Deserialize)]
struct Settings {
    #[serde(default)]
    dashboard: DashboardSettings,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct DashboardSettings {
    checkers: Vec<Checker>,
}

/// Checks each snapshot that is sent, or the last of those that came during a check.
pub fn start(mut checkers: Vec<Checker>) -> Result<Option<mpsc::Sender<Arc<Snapshot>>>> {
    if checkers.is_empty() {
        checkers = crate::model::user_settings::<Settings>()?.dashboard.checkers;
    }
    if checkers.is_empty() {
        return Ok(None);
    }
    let (sender, snapshots) = mpsc::channel::<Arc<Snapshot>>();
    let work = move || {
        let mut checks = Checks { is_running: true, results: Vec::new() };
        while let Ok(first) = snapshots.recv() {
            let snapshot = snapshots.try_iter().last().unwrap_or(first);
            // Whoever reads the results meets the same fault in state.db, and tells of it.
            let save = |checks: &Checks| drop(State::open(&snapshot.project).and_then(|it| owner::keep(&it, checks)));
            save(&Checks { is_running: true, ..checks });
            checks = Checks { is_running: false, results: checkers.iter().filter_map(|it| it.run(&snapshot)).collect() };
            save(&checks);
        }
    };
    let thread = std::thread::Builder::new().spawn(work);
    thread.map(|_| Some(sender)).map_err(|cause| Error::new(format!("cannot start a thread: {cause}")))
}

impl Checker {
    /// The language family that it checks, its program and the arguments.
    fn command(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Tsc => ("javascript typescript", "tsc", &["--noEmit", "--pretty", "false"]),
            Self::Cargo => ("rust", "cargo", &["check", "--workspace", "--message-format=short", "--color=never"]),
            Self::Pyright => ("python", "pyright", &[]),
            Self::Mypy => ("python", "mypy", &["--no-pretty", "--no-color-output", "."]),
            Self::GoVet => ("go", "go", &["vet", "./..."]),
        }
    }

    /// `None` if the project has nothing in its language.
    fn run(self, snapshot: &Snapshot) -> Option<Check> {
        let (languages, program, arguments) = self.command();
        snapshot.graph.files.iter().find(|file| languages.split(' ').any(|it| it == file.language))?;
        let output = on_path(program).ok_or_else(|| "it is not on the PATH".to_owned()).and_then(|program| {
            let mut command = Command::new(program);
            command.args(arguments).current_dir(&snapshot.project.root).stdin(Stdio::null());
            command.output().map_err(|cause| cause.to_string())
        });
        let (errors, failure) = match output {
            Ok(output) => {
                let text = String::from_utf8_lossy(&[output.stdout, output.stderr].join(&b'\n')).into_owned();
                let errors: Vec<TypeError> = text.lines().filter_map(|line| self.error(snapshot, line)).collect();
                let has_failed = errors.is_empty() && !output.status.success();
                (errors, has_failed.then(|| format!("{}: {}", output.status, shorten(&one_line(&text), 300))))
            }
            Err(cause) => (Vec::new(), Some(cause)),
        };
        Some(Check { checker: program.into(), errors, failure })
    }

    fn error(self, snapshot: &Snapshot, line: &str) -> Option<TypeError> {
        // `a.ts(3,7): error ...`, `a.rs:3:7: error...`, `a.py:3: error: ...`, `  /a.py:3:7 - error: ...`
        static PLACE: LazyLock<Option<Regex>> =
            LazyLock::new(|| Regex::new(r"^\s*(?:vet: )?(.+?)[:(](\d+)(?:[:,]\d+)?\)?(?::| -) (.+)$").ok());
        let (_, [path, number, message]) = PLACE.as_ref()?.captures(line)?.extract();
        let message = if self == Self::GoVet { message } else { message.strip_prefix("error")? };
        let path = snapshot.project.relative(path.as_ref()).unwrap_or_else(|| path.replace('\\', "/"));
        let file = snapshot.graph.file_at(path.trim_start_matches("./"))?;
        let message = shorten(message.trim_start_matches([':', ' ']), 500);
        Some(TypeError { path: snapshot.graph[file].path.to_string(), line: number.parse().ok()?, message })
    }
}

/// A relative entry of the PATH would find the repository's own program.
fn on_path(program: &str) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };
    let folders = std::env::var_os("PATH")?;
    let folders = std::env::split_paths(&folders).filter(|folder| folder.is_absolute());
    folders.flat_map(|it| endings.iter().map(move |end| it.join(format!("{program}{end}")))).find(|it| it.is_file())
}
