//! A running `obs watch`, and the comparison with a clean build.

use crate::support::{Project, VAULT, files_under};
use serde_json::Value;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Watcher {
    pub child: Child,
    stdout: Receiver<String>,
    stderr: Receiver<String>,
}

impl Watcher {
    /// Returns once the first build is done and changes are being watched.
    pub fn start(project: &Project, flags: &[&str]) -> Self {
        let mut command = project.command(&[&["watch", "--json"], flags].concat());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (stdout, stderr) = (lines(child.stdout.take().unwrap()), lines(child.stderr.take().unwrap()));
        let watcher = Self { child, stdout, stderr };
        watcher.wait_for_message("Watching");
        watcher.next_report();
        watcher
    }

    #[track_caller]
    pub fn next_report(&self) -> Value {
        let line = self.stdout.recv_timeout(PATIENCE);
        serde_json::from_str(
            &line.unwrap_or_else(|_| panic!("no rebuild: {:?}", self.stderr.try_iter().collect::<Vec<_>>())),
        )
        .unwrap()
    }

    /// Waits until rebuilds have covered these source files, and tells how many files they parsed.
    #[track_caller]
    pub fn wait_for(&self, paths: &[impl AsRef<str>]) -> u64 {
        let (mut awaited, mut parsed): (Vec<&str>, u64) = (paths.iter().map(AsRef::as_ref).collect(), 0);
        while !awaited.is_empty() {
            let report = self.next_report();
            awaited.retain(|path| !report["changed"].as_array().unwrap().contains(&(*path).into()));
            parsed += report["parsed"].as_u64().unwrap();
        }
        parsed
    }

    #[track_caller]
    pub fn wait_for_message(&self, part: &str) {
        let mut seen = Vec::new();
        while let Ok(line) = self.stderr.recv_timeout(PATIENCE) {
            if line.contains(part) {
                return;
            }
            seen.push(line);
        }
        panic!("no {part:?} in {seen:?}");
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn lines(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|it| sender.send(it)));
    receiver
}

impl Project {
    /// Saves as editors do, by renaming a temporary file, so that no half-written text is ever seen.
    pub fn save(&self, path: &str, text: &str) -> &Self {
        self.write("../saving", text).rename("../saving", path)
    }

    /// A first build of the same source and settings, in another place.
    pub fn clean_build(&self) -> Self {
        let clean = Self::empty();
        for (path, bytes) in files_under(&self.root) {
            if !path.starts_with(VAULT) && !path.starts_with(".obs-code/index.db") {
                clean.write(&path, bytes);
            }
        }
        clean.build();
        clean
    }

    /// The graph and all that goes with it, byte for byte as the last build stored them.
    pub fn stored_graph(&self) -> Vec<(String, Vec<u8>)> {
        let database = rusqlite::Connection::open(self.path(".obs-code/index.db")).unwrap();
        let mut statement = database.prepare("SELECT name, data FROM parts ORDER BY name, position").unwrap();
        let parts: Vec<_> = statement.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect();
        assert!(!parts.is_empty(), "no graph was stored");
        parts
    }

    #[track_caller]
    pub fn assert_same_as(&self, clean: &Self, context: &str) {
        if self.stored_graph() != clean.stored_graph() {
            // An export reads the stored graph, and shows the difference.
            assert_eq!(self.ok(&["export", "--sites"]), clean.ok(&["export", "--sites"]), "{context}");
            panic!("the stored graphs differ, {context}");
        }
        let (pages, expected) = (self.pages(), clean.pages());
        assert_eq!(pages.keys().collect::<Vec<_>>(), expected.keys().collect::<Vec<_>>(), "{context}");
        for (path, text) in pages {
            assert_eq!(text, expected[&path], "{path}, {context}");
        }
    }
}
