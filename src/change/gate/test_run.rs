//! The project's test command, run under a time limit. Nothing that it starts outlives it, or obs.

use crate::base::error::{Error, Result};
use crate::change::report::Outcome;
use crate::query::Codebase;
use regex::Regex;
use serde::Serialize;
use std::io::{self, PipeReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

const CONFIG: &str = ".obs-code/config.toml";
const KEPT_BYTES: usize = 5000;
const KEPT_LINES: usize = 60;
const POLL: Duration = Duration::from_millis(15);
/// A daemon that left the process group may hold the output open for ever.
const LAST_OUTPUT: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Serialize)]
pub struct TestCommand {
    pub command: String,
    /// Where it runs, from the project's root.
    pub folder: String,
    /// The file that names or implies it.
    pub source: String,
    pub timeout_seconds: u64,
}

#[derive(Debug, Serialize)]
pub struct TestRun {
    /// `None` if they were stopped.
    pub exit_code: Option<i32>,
    pub seconds: f64,
    /// The end of stdout and stderr together.
    pub output: String,
}

impl TestCommand {
    pub fn of(codebase: &Codebase, timeout: Option<u64>) -> Result<Self> {
        let config = &codebase.snapshot().config.change;
        let configured = config.test_command.as_deref().map(|command| (command, "", CONFIG));
        let found = || {
            let found = codebase.analysis().profile(codebase.graph()).test_command()?;
            Some((found.command.as_str(), found.folder, found.at.path.as_str()))
        };
        let (command, folder, source) = configured.or_else(found).ok_or_else(|| {
            Error::new("no tests were found, so nothing could vouch for the change")
                .help(format!("set test_command under [change] in {CONFIG}"))
        })?;
        let timeout_seconds = timeout.unwrap_or(config.timeout_seconds);
        Ok(Self { command: command.into(), folder: folder.into(), source: source.into(), timeout_seconds })
    }

    /// Runs it on the project at `root`. The outcome is `None` if the tests pass.
    pub fn run(&self, root: &Path, is_copy: bool, stop: &AtomicBool) -> Result<(TestRun, Option<Outcome>)> {
        let (folder, started) = (root.join(&self.folder), Instant::now());
        let failed = |cause: io::Error| Error::io("run the tests in", &folder, &cause);
        let (reader, writer) = io::pipe().map_err(failed)?;
        let mut shell = shell(&self.command);
        shell.current_dir(&folder).stdout(writer.try_clone().map_err(failed)?).stderr(writer);
        set_environment(&mut shell, is_copy.then_some(&folder));
        let tail = Tail::of(reader).map_err(failed)?;
        let mut child = shell.spawn().map_err(failed)?;
        drop(shell);
        let (exit_code, failure) = loop {
            match child.try_wait() {
                Ok(Some(status)) => break (status.code(), (!status.success()).then_some(Outcome::TestsFailed)),
                Ok(None) if started.elapsed().as_secs() >= self.timeout_seconds => {
                    break (None, Some(Outcome::TimedOut));
                }
                Ok(None) if !stop.load(Ordering::Relaxed) => std::thread::sleep(POLL),
                _ => break (None, Some(Outcome::Interrupted)),
            }
        };
        end_all(&mut child, exit_code.is_some());
        let seconds = (started.elapsed().as_secs_f64() * 10.0).round() / 10.0;
        Ok((TestRun { exit_code, seconds, output: tail.finish() }, failure))
    }
}

fn set_environment(shell: &mut Command, copy: Option<&Path>) {
    // Many runners wait for input unless `CI` is set. Python's cache can outlive an edit that is undone at once.
    shell.env("CI", "true").env("NO_COLOR", "1").env("PYTHONDONTWRITEBYTECODE", "1");
    for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        shell.env_remove(name);
    }
    // A Python package installed in editable mode would otherwise be imported, unchanged, from the checkout.
    if let Some(copy) = copy {
        let source = Some(copy.join("src")).filter(|it| it.is_dir() && !it.join("__init__.py").exists());
        let inherited = std::env::var_os("PYTHONPATH");
        let folders =
            source.into_iter().chain([copy.to_owned()]).chain(inherited.iter().flat_map(std::env::split_paths));
        shell.envs(std::env::join_paths(folders).map(|paths| ("PYTHONPATH", paths)));
    }
}

/// The tests get a process group of their own, with a guard in it that waits on a pipe from obs. However obs
/// dies, the pipe closes and the guard kills the group. While it lives, no other group can get the same number.
#[cfg(unix)]
fn shell(command: &str) -> Command {
    const GUARDED: &str = "exec 3<&0 </dev/null
        (trap '' HUP INT TERM; read -r line <&3; kill -s KILL 0) >/dev/null 2>&1 &
        exec sh -c \"$1\" 3<&-";
    let mut shell = Command::new("sh");
    std::os::unix::process::CommandExt::process_group(&mut shell, 0);
    shell.args(["-c", GUARDED, "sh", command]).stdin(Stdio::piped());
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/D /S /C \"{command}\""));
    shell.stdin(Stdio::null());
    shell
}

fn end_all(child: &mut Child, has_exited: bool) {
    let (id, mut kill) = (child.id().to_string(), Command::new(if cfg!(windows) { "taskkill" } else { "sh" }));
    if cfg!(windows) {
        kill.args(["/T", "/F", "/PID", &id]);
    } else {
        kill.args(["-c", "kill -s KILL -- \"-$1\"", "sh", &id]);
    }
    // Each of these fails only if there is nothing left to end.
    if !(cfg!(windows) && has_exited) {
        let _ = kill.stdin(Stdio::null()).output();
    }
    let _ = child.kill();
    let _ = child.wait();
}

/// The end of a stream that may be endless.
struct Tail {
    bytes: Arc<Mutex<Vec<u8>>>,
    ended: mpsc::Receiver<()>,
}

impl Tail {
    fn of(mut reader: PipeReader) -> io::Result<Self> {
        let (bytes, (is_open, ended)) = (Arc::<Mutex<Vec<u8>>>::default(), mpsc::channel());
        let kept = bytes.clone();
        std::thread::Builder::new().spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend_from_slice(&chunk[..length]);
                let excess = kept.len().saturating_sub(KEPT_BYTES);
                kept.drain(..excess);
            }
            drop(is_open);
        })?;
        Ok(Self { bytes, ended })
    }

    fn finish(self) -> String {
        let _ = self.ended.recv_timeout(LAST_OUTPUT);
        let bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        let mut text = String::from_utf8_lossy(&bytes).into_owned();
        if let Ok(colours) = Regex::new(r"\x1b\[[0-9;?]*[A-Za-z]") {
            text = colours.replace_all(&text, "").into_owned();
        }
        let lines: Vec<&str> = text.trim_end().lines().collect();
        let is_cut = bytes.len() == KEPT_BYTES || lines.len() > KEPT_LINES;
        format!("{}{}", if is_cut { "…" } else { "" }, lines[lines.len().saturating_sub(KEPT_LINES)..].join("\n"))
    }
}
