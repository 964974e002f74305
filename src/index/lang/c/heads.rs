//! Finds the macros inside the head of a declaration: it has room for one type and one name, so any
//! further word is an annotation.

use super::prepare::{Level, Rewriter};
use super::tokens::is_capitals;
use super::words::{is_attribute, is_keyword, is_macro, is_primitive, is_record, is_specifier};
use crate::base::order::Order;
use smallvec::SmallVec;
use std::ops::Range;

/// No real head has more words, and no list of template arguments more tokens.
const MAX_NAMES: usize = 12;
const MAX_TEMPLATE_TOKENS: usize = 400;

/// The words of a head, up to its parameters or its value.
#[derive(Default)]
struct Words<'s> {
    /// Each with its qualifiers and template arguments.
    names: SmallVec<[Range<usize>; 4]>,
    has_type: bool,
    /// `struct`, `class`, `union` or `enum`.
    record: &'s str,
    /// How many names stand before the first `*` or `&`.
    before_pointer: Option<usize>,
    end: usize,
}

impl<'s> Rewriter<'s> {
    /// Rewrites all that precedes a `;` or `{`, and tells what such a brace would open.
    pub fn head(&mut self, range: Range<usize>, level: Level<'s>, follows_type: bool) -> Level<'s> {
        let (mut start, end) = (range.start, range.end);
        while self.at(start) == "template" && self.at(start + 1) == "<" {
            start = self.after_angles(start + 1).unwrap_or(end);
        }
        let has_body = self.at(end) == "{";
        if self.at(start) == "namespace" || self.at(start + 1) == "namespace" {
            let extra = (start + 2..end).find(|&at| self.is_name(at - 1) && self.is_name(at));
            self.replace(extra.unwrap_or(end)..end, "");
            return Level::File;
        }
        if self.at(start) == "extern" && start + 2 == end {
            return Level::File;
        }
        let is_call = self.is_name(start) && self.after_call(start) == end && end > start + 1;
        if is_call && has_body && level == Level::File && self.at(start).len() > 2 && is_capitals(self.at(start)) {
            // A function that a macro heads: its first letter becomes the type, and the rest the name.
            self.replace(start..start + 1, &format!("T {}", "f".repeat(self.at(start).len() - 2)));
            self.replace(start + 2..end - 1, "");
            return Level::Statements;
        }
        let words = self.words(start..end, level, follows_type);
        let next = self.at(words.end);
        if !words.record.is_empty() && has_body && matches!(next, "{" | ":" | "final") {
            let name = words.names.iter().rfind(|it| !is_macro(self.at(it.start))).or(words.names.last());
            let others = words.names.iter().filter(|&it| Some(it) != name);
            others.for_each(|other| self.drop_if_macro(other.clone()));
            let name = name.map_or("", |name| self.at(name.end - 1));
            return if words.record == "enum" { Level::Enumerators } else { Level::Members(name) };
        }
        let is_last_constructor = words.names.last().is_some_and(|it| level == Level::Members(self.at(it.start)));
        let is_constructor = next == "(" && is_last_constructor && words.before_pointer.is_none();
        // Parameters or a size follow the `(*name)` of a declarator, but not the argument in `Lock lock(&mutex)`.
        let is_pointer = next == "("
            && matches!(self.at(words.end + 1), "*" | "&")
            && matches!(self.at(self.after(words.end)), "(" | "[");
        let has_name = !is_pointer && !matches!(next, "operator" | "~");
        self.drop_extra_names(Words { has_type: words.has_type || is_constructor, ..words }, has_name);
        self.tail(range, start, level)
    }

    /// Rewrites the parameters of a head, what follows them, and its value.
    fn tail(&mut self, range: Range<usize>, mut at: usize, level: Level<'s>) -> Level<'s> {
        let mut follows_parameters = false;
        while at < range.end {
            let word = self.at(at);
            match word {
                "operator" => at = (at + 2..range.end).find(|&it| self.at(it) == "(").unwrap_or(range.end) - 1,
                "<" if level != Level::Statements => at = self.after_angles(at).map_or(at, |after| after - 1),
                "=" | ":" | "->" | "requires" if level != Level::Statements => break,
                "(" if level != Level::Statements && self.is_kept(at) => {
                    self.parameters(at);
                    follows_parameters = true;
                }
                "," => follows_parameters = false,
                _ if follows_parameters && is_macro(word) && self.is_trailer(at, range.end) => {
                    self.replace(at..self.after_call(at), "");
                }
                _ => {}
            }
            at = self.after(at);
        }
        self.expression(if level == Level::Statements { range.clone() } else { at..range.end });
        if self.at(range.end.wrapping_sub(1)) == "=" { Level::Values } else { Level::Statements }
    }

    /// The types of old-style parameters follow the list too, but a name follows them.
    fn is_trailer(&self, at: usize, end: usize) -> bool {
        let next = self.after_call(at);
        next >= end || self.at(next) != "*" && (!self.is_name(next) || is_macro(self.at(next)))
    }

    fn parameters(&mut self, open: usize) {
        // `(CALLBACK *name)`.
        if is_macro(self.at(open + 1)) && self.at(open + 2) == "*" && self.at(self.after(open)) == "(" {
            return self.replace(open + 1..open + 2, "");
        }
        for parameter in self.split(open + 1..self.after(open) - 1) {
            // The grammar knows no braces as a default.
            if let Some(sign) = parameter.clone().find(|&at| self.at(at) == "=").filter(|&at| self.at(at + 1) == "{") {
                self.replace(sign + 1..parameter.end, "0");
            }
            let words = self.words(parameter, Level::Values, false);
            self.drop_extra_names(words, true);
        }
    }

    /// The position after the template arguments that open at `at`.
    fn after_angles(&self, mut at: usize) -> Option<usize> {
        let mut depth = 0;
        for _ in 0..MAX_TEMPLATE_TOKENS {
            match self.at(at) {
                "<" => depth += 1,
                ">" if depth == 1 => return Some(at + 1),
                ">" => depth -= 1,
                "" | ";" | "{" | "}" | ")" => return None,
                _ => {}
            }
            at = self.after(at);
        }
        None
    }

    /// The position after a name with its qualifiers and template arguments.
    fn after_name(&self, mut at: usize) -> usize {
        loop {
            at += 1;
            if self.at(at) == "<" {
                at = self.after_angles(at).unwrap_or(at);
            }
            if self.at(at) != "::" {
                return at;
            }
            at += 1;
            if self.at(at) == "~" {
                at += 1;
            } else if !self.is_name(at) {
                return at;
            }
        }
    }

    pub fn has_type_and_name(&self, at: usize) -> bool {
        let mut next = self.after_name(at);
        let is_pointer = matches!(self.at(next), "*" | "&");
        while matches!(self.at(next), "*" | "&" | "const") {
            next += 1;
        }
        let is_annotation = !is_pointer && is_macro(self.at(next)) && !self.is_word(next + 1);
        self.is_name(at) && self.is_word(next) && !is_annotation
    }

    /// Also rewrites the macros with arguments among the words.
    fn words(&mut self, range: Range<usize>, level: Level, has_type: bool) -> Words<'s> {
        let (mut words, mut at) = (Words { has_type, ..Words::default() }, range.start);
        while at < range.end && words.names.len() < MAX_NAMES {
            let (word, next) = (self.at(at), self.after_call(at));
            match word {
                "*" | "&" => _ = words.before_pointer.get_or_insert(words.names.len()),
                "::" => {}
                "[" if self.at(at + 1) == "[" => at = self.after(at) - 1,
                _ if is_primitive(word) => words.has_type = true,
                _ if is_record(word) && words.record.is_empty() => words.record = word,
                _ if is_specifier(word) || is_record(word) => {}
                _ if !self.is_word(at) || is_keyword(word) => break,
                _ if next > at + 1 && is_macro(word) && level != Level::Members(word) => {
                    let has_type = words.has_type || !words.names.is_empty();
                    let is_complete = words.names.len() + usize::from(words.has_type) > 1
                        && words.names.last().is_some_and(|last| !is_macro(self.at(last.start)))
                        && self.at(next) != "{"
                        && !self.is_typed(at + 2);
                    let precedes_name = self.is_name(next) && (!is_macro(self.at(next)) || !has_type)
                        || is_primitive(self.at(next))
                        || is_record(self.at(next))
                        || self.at(next) == "*" && level != Level::Statements
                        || self.at(next) == "(" && self.at(next + 1) == "*";
                    let follows_body = words.has_type && at == range.start;
                    if is_attribute(word) || is_complete && level != Level::Statements || follows_body {
                        self.replace(at..next, "");
                    } else if !precedes_name {
                        words.names.push(at..at + 1);
                        at += 1;
                        break;
                    } else if has_type || !words.record.is_empty() || self.is_typed(next) {
                        self.replace(at..next, "");
                    } else {
                        self.unwrap_type(at..next);
                        words.has_type = true;
                    }
                    at = next - 1;
                }
                _ => {
                    words.names.push(at..self.after_name(at));
                    at = self.after_name(at) - 1;
                }
            }
            at += 1;
        }
        Words { end: at, ..words }
    }

    pub fn is_typed(&self, at: usize) -> bool {
        is_keyword(self.at(at)) || self.has_type_and_name(at)
    }

    /// `EXPORT(int)` becomes `int`; a macro of any other arguments becomes a type's name.
    fn unwrap_type(&mut self, call: Range<usize>) {
        let inner = call.start + 2..call.end - 1;
        if !inner.is_empty() && inner.clone().all(|at| self.is_word(at) || matches!(self.at(at), "*" | "::")) {
            self.replace(call.start..inner.start, "");
            self.replace(inner.end..call.end, "");
            self.mark_start(call.start);
        } else {
            self.replace(call.start + 1..call.end, "");
        }
    }

    fn drop_if_macro(&mut self, name: Range<usize>) {
        if is_macro(self.at(name.start)) {
            self.replace(name, "");
        }
    }

    fn drop_extra_names(&mut self, words: Words, has_name: bool) {
        let types = usize::from(!words.has_type);
        // `class API Name;` declares no variable.
        let names = usize::from(has_name && (words.record != "class" || words.before_pointer.is_some()));
        match words.before_pointer.map(|count| words.names.split_at(count)) {
            Some((before, after)) if words.has_type || !before.is_empty() => {
                self.keep(before, types, false);
                // Names that are not side by side are multiplied.
                if after.windows(2).all(|pair| pair[0].end == pair[1].start) {
                    self.keep(after, 1, true);
                }
            }
            Some(_) => {}
            None => self.keep(&words.names, types + names, has_name),
        }
    }

    /// Drops all but `count` of the names: macros first, then from the left.
    fn keep(&mut self, names: &[Range<usize>], count: usize, ends_in_name: bool) {
        let Some(extra) = names.len().checked_sub(count).filter(|&extra| extra > 0) else { return };
        let likelihood = |name: &Range<usize>| {
            let (word, is_last) = (self.at(name.start), ends_in_name && Some(name) == names.last());
            match word {
                _ if name.len() > 1 || is_last && self.at(name.end) == "(" => 4,
                _ if !is_macro(word) => 3,
                _ if is_last => 2,
                _ => u8::from(!word.contains('_')),
            }
        };
        let mut sorted = names.to_vec();
        sorted.order_by(likelihood);
        sorted.into_iter().take(extra).for_each(|name| self.replace(name, ""));
    }
}
