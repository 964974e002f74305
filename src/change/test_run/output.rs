//! A run's output, which may be endless: its last lines, and what its summaries count.

use super::count::Tally;
use regex::Regex;
use std::collections::VecDeque;
use std::io::{self, PipeReader, Read};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

const KEPT_BYTES: usize = 5000;
const KEPT_LINES: usize = 60;
/// A daemon that got away may hold the output open for ever.
const LAST_OUTPUT: Duration = Duration::from_secs(2);
const CHUNK_BYTES: usize = 1 << 14;
/// More than a pipe holds; anything beyond comes from a daemon.
const LAST_CHUNKS: usize = 8;

static ESCAPES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\x1b\[[0-9;?]*[A-Za-z]").expect("the pattern is valid"));

#[derive(Default)]
pub struct Output {
    pub tally: Tally,
    last_lines: VecDeque<String>,
    is_cut: bool,
    /// The line that has not ended yet.
    open_line: Vec<u8>,
}

impl Output {
    fn take(&mut self, chunk: &[u8]) {
        for piece in chunk.split_inclusive(|&byte| byte == b'\n') {
            self.open_line.extend_from_slice(piece);
            // A runner that redraws one line ends it with its summary.
            let excess = self.open_line.len().saturating_sub(KEPT_BYTES);
            self.open_line.drain(..excess);
            self.is_cut |= excess > 0;
            if piece.ends_with(b"\n") {
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        let bytes = std::mem::take(&mut self.open_line);
        let text = String::from_utf8_lossy(&bytes);
        let plain = ESCAPES.replace_all(&text, "");
        let last_drawn = plain.trim_end().rsplit('\r').next().unwrap_or_default();
        self.tally.read(last_drawn);
        self.last_lines.push_back(last_drawn.replace(|c: char| c.is_control() && c != '\t', ""));
        if self.last_lines.len() > KEPT_LINES {
            self.last_lines.pop_front();
            self.is_cut = true;
        }
    }

    /// Without colours and secrets, and starting with `…` if there was more.
    pub fn end(&self) -> String {
        let text = Vec::from_iter(self.last_lines.iter().map(String::as_str)).join("\n");
        let text = crate::index::shown::shown("", text);
        let start = text.ceil_char_boundary(text.len().saturating_sub(KEPT_BYTES));
        let mark = if self.is_cut || start > 0 { "…" } else { "" };
        format!("{mark}{}", text[start..].trim_end())
    }
}

/// Reads on a thread of its own, so that the tests never wait for their output to be taken.
pub struct Listener {
    output: Arc<Mutex<Output>>,
    /// Gets a message for each chunk that was read, and is closed at the end of the stream.
    activity: mpsc::Receiver<()>,
}

impl Listener {
    pub fn to(mut reader: PipeReader) -> io::Result<Self> {
        let output = Arc::<Mutex<Output>>::default();
        let (is_reading, activity) = mpsc::sync_channel(1);
        let shared = output.clone();
        std::thread::Builder::new().spawn(move || {
            let mut chunk = [0; CHUNK_BYTES];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                locked(&shared).take(&chunk[..length]);
                let _ = is_reading.try_send(());
            }
        })?;
        Ok(Self { output, activity })
    }

    /// For when the tests have ended. What is left in the pipe is still read.
    pub fn finish(self) -> Output {
        for _ in 0..LAST_CHUNKS {
            if self.activity.recv_timeout(LAST_OUTPUT).is_err() {
                break;
            }
        }
        let mut output = std::mem::take(&mut *locked(&self.output));
        if !output.open_line.is_empty() {
            output.end_line();
        }
        output
    }
}

fn locked(output: &Mutex<Output>) -> MutexGuard<'_, Output> {
    output.lock().unwrap_or_else(PoisonError::into_inner)
}
