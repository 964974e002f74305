//! An answer has two forms: JSON, and compact text that serves a terminal and an agent alike.

use super::{Note, Window};
use crate::base::text::{one_line, printable, shorten};
use serde::Serialize;
use std::fmt::Display;

/// How many characters of a note the text shows; the JSON and the page have all of it.
const NOTE_WIDTH: usize = 600;

pub trait Answer: Serialize {
    /// Names no command-line flag, since an MCP client reads the same text.
    fn write(&self, out: &mut Lines);

    fn text(&self) -> String {
        let mut out = Lines::default();
        self.write(&mut out);
        out.text
    }
}

/// Text built line by line. Control characters from source files never reach the reader.
#[derive(Default)]
pub struct Lines {
    text: String,
}

impl Lines {
    pub fn into_text(self) -> String {
        self.text
    }

    pub fn line(&mut self, line: impl Display) {
        self.indented(0, line);
    }

    /// A line under a heading.
    pub fn item(&mut self, line: impl Display) {
        self.indented(1, line);
    }

    pub fn indented(&mut self, level: usize, line: impl Display) {
        self.text.extend(std::iter::repeat_n("  ", level));
        self.text.push_str(printable(&line.to_string().replace('\t', " ")).trim_end());
        self.text.push('\n');
    }

    /// A line after a blank one.
    pub fn heading(&mut self, title: impl Display) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.line(title);
    }

    /// A heading with the total, the items, and how many were left out; nothing if there are none.
    pub fn section(&mut self, title: &str, total: usize, items: impl IntoIterator<Item = impl Display>) {
        if total == 0 {
            return;
        }
        self.heading(format_args!("{title} ({total})"));
        let shown = items.into_iter().map(|item| self.item(item)).count();
        if shown < total {
            self.item(format_args!("and {} more", total - shown));
        }
    }

    /// Says which part of a list was shown, unless all of it was.
    pub fn window(&mut self, window: &Window) {
        let &Window { total, offset, next_offset } = window;
        match next_offset {
            Some(next) => self.line(format_args!("Showing {}-{next} of {total}; more from offset {next}.", offset + 1)),
            None if offset == 0 => {}
            None if offset >= total => self.line(format_args!("Nothing at offset {offset}: there are {total} in all.")),
            None => self.line(format_args!("Showing {}-{total} of {total}.", offset + 1)),
        }
    }

    pub fn notes(&mut self, notes: &[Note]) {
        let line = |it: &Note| format!("{}: {}  ({})", it.about, shorten(&one_line(&it.text), NOTE_WIDTH), it.page);
        self.section("Notes", notes.len(), notes.iter().map(line));
    }
}
