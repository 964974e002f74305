//! The values within an expression that is given to a secret's name.

use super::cursor::{Cursor, is_in_word, is_quote};
use super::names::{Name, Suspicion, is_number, is_password, words};
use super::values::{looks_made_up, secret_part};
use super::vocabulary::VOCABULARY;
use super::{Form, Scan, Secret, has_any};
use std::ops::Range;

/// How far an expression is followed.
const LONGEST_EXPRESSION: usize = 400;
const FALLBACK_OPERATORS: &[&str] = &["||", "??", "?:"];

impl<'t> Scan<'t> {
    /// Hides the value if it is a secret, and says whether it was.
    pub(super) fn judge(&mut self, value: Range<usize>, name: &Name, suspicion: Suspicion) -> bool {
        let suspicion = if self.holds_labels { suspicion.min(Suspicion::Medium) } else { suspicion };
        let text = &self.text[value.clone()];
        let mut start = value.start;
        let mut is_secret = false;
        // Each line of a block by itself, so that the line breaks stay.
        let is_block = text.trim().contains('\n');
        for line in text.split_inclusive('\n') {
            let bare = if text.contains('\n') { line.trim() } else { line };
            let offset = start + line.find(bare).unwrap_or(0);
            if let Some(part) = secret_part(bare, name, if is_block { suspicion.lowered() } else { suspicion }) {
                self.hide(offset + part.start..offset + part.end);
                is_secret = true;
            }
            start += line.len();
        }
        is_secret
    }

    /// Follows an expression to its end. A literal that is its value, or the fallback of a lookup, is judged in full.
    pub(super) fn expression(&mut self, mut cursor: Cursor<'t>, name: &Name, full: Suspicion) {
        let start = cursor.at;
        let is_collection = cursor.rest().starts_with(['[', '{']);
        let other = if is_collection { full.min(Suspicion::Medium) } else { full.lowered() };
        let mut next = full;
        let mut depth = 0;
        let mut has_lookup = false;
        let mut is_in_fallback = false;
        // Whether the expression cannot end here, as after an operator.
        let mut is_open = true;
        while let Some(c) = cursor.peek().filter(|_| cursor.at < start + LONGEST_EXPRESSION) {
            let is_first = cursor.at == start;
            if c.is_whitespace() {
                let breaks_line = cursor.take(char::is_whitespace).contains('\n');
                let goes_on = self.form == Form::Code && (is_open || cursor.rest().starts_with(['|', '?', '.', '+']));
                if breaks_line && depth == 0 && !goes_on {
                    return;
                }
                continue;
            }
            is_open = false;
            if let Some(literal) = cursor.literal() {
                let is_map_key = depth > 0 && cursor.peek() == Some(':');
                if is_map_key || !self.judge(literal, name, next) {
                    next = next.min(other);
                }
                // In a script, what follows a value is the next word of the command.
                if is_first && self.form != Form::Code {
                    return;
                }
            } else if cursor.eat_any(FALLBACK_OPERATORS).is_some() {
                (next, is_in_fallback, is_open) = (full, true, true);
            } else if is_in_word(c) {
                let written = cursor.take(is_in_word);
                let word = written.to_ascii_lowercase();
                if VOCABULARY.fallbacks.has(&word) {
                    (next, is_in_fallback) = (full, true);
                } else if !VOCABULARY.wrappers.has(&word) && word != "_" {
                    // The first argument of a lookup says what is wanted.
                    let is_lookup = has_any(&VOCABULARY.lookups, &words(written));
                    has_lookup |= is_lookup;
                    next = if is_lookup || cursor.peek() == Some('[') { Suspicion::Weak } else { other };
                    cursor.eat("'");
                }
            } else if !cursor.eat("[]") {
                let is_arrow = cursor.eat_any(&["=>", "->"]);
                match c {
                    _ if is_arrow == Some("=>") && depth == 0 => return,
                    _ if is_arrow.is_some() => continue,
                    '(' => depth += 1,
                    '[' | '{' if is_first => (depth, next) = (depth + 1, other),
                    '[' => depth += 1,
                    '{' if (has_lookup || is_in_fallback) && !cursor.before().ends_with('(') => {
                        (depth, next) = (depth + 1, full)
                    }
                    '{' if depth > 0 && !cursor.before().trim_end().ends_with([')', '>']) => depth += 1,
                    ')' | ']' | '}' if depth > 0 => depth -= 1,
                    ',' if depth == 1 && has_lookup => next = full,
                    ',' if depth > 0 => next = other,
                    '{' | ')' | ']' | '}' | ',' | ';' | '#' => return,
                    '/' if cursor.rest().starts_with("//") => return,
                    '+' | '\\' => is_open = true,
                    _ if is_quote(c) => return,
                    _ => {}
                }
                cursor.step();
            }
        }
    }

    /// A value without quotes. It `is_tight` in `NAME=value`, where no sentence and little code has the same look.
    pub(super) fn bare_value(&mut self, cursor: Cursor<'t>, name: &Name, full: Suspicion, is_tight: bool) {
        let mut after = cursor;
        let ends_value = |c: char| !c.is_ascii_graphic() || is_quote(c) || ";&,\\<|".contains(c);
        let run = after.take(|c| !ends_value(c));
        let run = run.strip_suffix("*/").unwrap_or(run);
        let value = match run.starts_with("${") {
            true => run,
            false => run.trim_end_matches(['.', ')', ']', '}', ':', '*', '/', '>']),
        };
        if value.is_empty()
            || is_code(value)
            || cursor.text[cursor.at + value.len()..].starts_with('<') && !after.eat("</")
        {
            return;
        }
        let is_last = after.rest_of_line().trim_matches([' ', '*', '/', '"', '`', '\'']).is_empty()
            || !after.rest().starts_with(|c: char| c.is_ascii());
        let is_variable =
            name.words.is_empty() || !cursor.line_so_far().trim_end_matches('=').ends_with(char::is_lowercase);
        let is_word = !looks_made_up(value) && !is_number(value);
        let may_be_identifier = is_word
            && (value.contains('_') || words(value).iter().any(|word| is_password(word) || name.words.contains(word)));
        let may_be_type = is_word && self.form == Form::Code && value.starts_with(char::is_uppercase);
        let is_sure = match is_tight {
            true => is_variable || !may_be_identifier,
            false => !is_word || is_last && !may_be_identifier && !may_be_type,
        };
        let suspicion = if is_sure { full } else { full.min(Suspicion::Medium) };
        if !self.judge(cursor.at..cursor.at + value.len(), name, suspicion) {
            return;
        }
        let is_outside_strings = || cursor.line_so_far().matches(['"', '\'']).count().is_multiple_of(2);
        if self.form == Form::Data
            && is_outside_strings()
            && let Some(Secret { needs_quotes, .. }) = self.found.last_mut()
        {
            *needs_quotes = true;
        }
    }

    /// The value of a line of settings, or the block of lines that it opens.
    pub(super) fn line_value(&mut self, mut cursor: Cursor<'t>, name: &Name, indent: usize) {
        // A YAML anchor.
        if cursor.eat("&") {
            cursor.take(|c| !c.is_whitespace());
            cursor.skip_spaces();
        }
        let line = cursor.rest_of_line();
        let value = line.split(" #").next().unwrap_or(line).trim_end();
        if matches!(value, "|" | "|-" | "|+" | ">" | ">-") {
            let mut start = cursor.at + line.len() + 1;
            for line in self.text.get(start..).unwrap_or_default().split_inclusive('\n') {
                let depth = line.len() - line.trim_start().len();
                if depth <= indent || line.trim_start().starts_with("-----") {
                    break;
                }
                self.judge(start + depth..(start + line.trim_end().len()).max(start + depth), name, name.suspicion);
                start += line.len();
            }
        } else if value.starts_with(|c| is_quote(c) || c == '[' || c == '{') {
            self.expression(cursor, name, name.suspicion);
        } else if !value.starts_with(['*', '#']) {
            self.judge(cursor.at..cursor.at + value.len(), name, name.suspicion);
        }
    }
}

/// A call, an index, a member or an operator.
fn is_code(value: &str) -> bool {
    let after_name = value.trim_start_matches(|c| is_in_word(c) || ".:$?!*@".contains(c));
    let is_member = after_name.is_empty()
        && value.contains(['.', ':'])
        && !value.contains('@')
        && !value.ends_with(|c: char| c.is_ascii_digit() || c == '!');
    !value.starts_with("${")
        && (is_member
            || after_name.starts_with(['(', '[', '{', '=']) && !after_name.chars().all(|c| c == '=')
            || after_name.starts_with("->"))
}
