//! Steps through text that may be in any language. Every step looks a bounded way ahead, so a search stays linear.

use std::ops::Range;

/// The longest word, value or run of spaces that is read.
const REACH: usize = 4096;

#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    pub text: &'t str,
    pub at: usize,
}

pub fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`')
}

impl<'t> Cursor<'t> {
    pub fn rest(self) -> &'t str {
        &self.text[self.at..self.text.floor_char_boundary(self.at + REACH)]
    }

    pub fn before(self) -> &'t str {
        &self.text[self.text.ceil_char_boundary(self.at.saturating_sub(REACH))..self.at]
    }

    pub fn rest_of_line(self) -> &'t str {
        self.rest().split('\n').next().unwrap_or_default()
    }

    pub fn line_so_far(self) -> &'t str {
        self.before().rsplit('\n').next().unwrap_or_default()
    }

    pub fn peek(self) -> Option<char> {
        self.text[self.at..].chars().next()
    }

    pub fn step(&mut self) {
        self.at += self.peek().map_or(0, char::len_utf8);
    }

    pub fn eat(&mut self, start: &str) -> bool {
        let is_there = self.text[self.at..].starts_with(start);
        if is_there {
            self.at += start.len();
        }
        is_there
    }

    /// Passes the first of them that stands here.
    pub fn eat_any(&mut self, starts: &[&'static str]) -> Option<&'static str> {
        starts.iter().copied().find(|start| self.eat(start))
    }

    pub fn take(&mut self, belongs: impl Fn(char) -> bool) -> &'t str {
        let rest = self.rest();
        let length = rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Whether there were any.
    pub fn skip_spaces(&mut self) -> bool {
        !self.take(|c| c == ' ' || c == '\t').is_empty()
    }

    pub fn skip_white_space(&mut self) {
        self.take(char::is_whitespace);
    }

    /// Passes a string literal, and gives the place of what lies between its quotes.
    pub fn literal(&mut self) -> Option<Range<usize>> {
        let mut inside = *self;
        inside.eat_any(&["@", "$", "r#", "br#"]);
        // `\"` opens a string within a string, as in a package script.
        let quote = inside.eat_any(&["\"\"\"", "'''", "\\\"", "\"", "'", "`", "[[", "“"])?;
        let closer = match quote {
            "[[" => "]]",
            "“" => "”",
            _ => quote,
        };
        let spans_lines = matches!(quote, "\"\"\"" | "'''");
        let start = inside.at;
        while inside.at < start + REACH {
            let end = inside.at;
            if inside.eat(closer) {
                *self = inside;
                return Some(start..end);
            }
            if inside.peek()? == '\n' && !spans_lines {
                return None;
            }
            inside.eat("\\");
            inside.step();
        }
        None
    }
}
