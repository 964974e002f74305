//! Rewrites the uses of macros that the grammar cannot read. They are known by their shape and place,
//! never by name. Every byte keeps its position, so names and signatures still show the source.

use super::directives::{self, overwrite};
use super::tokens::{Kind, Token, is_capitals, partners};
use super::words::{is_attribute, is_keyword, is_macro, is_primitive, is_record, is_specifier};
use std::borrow::Cow;
use std::ops::Range;

/// Deeper code is left as it is.
const MAX_DEPTH: usize = 200;

pub fn prepare(text: &str) -> Cow<'_, str> {
    let mut out = text.as_bytes().to_vec();
    let tokens = directives::simplify(text, &mut out);
    let mut rewriter = Rewriter { text, partners: partners(&tokens), tokens, out, depth: 0 };
    (0..rewriter.tokens.len()).for_each(|at| rewriter.token(at));
    rewriter.items(0..rewriter.tokens.len(), Level::File);
    String::from_utf8(rewriter.out).map_or(Cow::Borrowed(text), Cow::Owned)
}

/// What a pair of braces holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Level<'s> {
    File,
    /// Of the type with this name.
    Members(&'s str),
    Statements,
    Enumerators,
    Values,
}

pub struct Rewriter<'s> {
    text: &'s str,
    tokens: Vec<Token<'s>>,
    partners: Vec<usize>,
    out: Vec<u8>,
    depth: usize,
}

impl<'s> Rewriter<'s> {
    /// The text of a token; empty past the end.
    pub fn at(&self, at: usize) -> &'s str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(Token::is_word)
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.is_word(at) && !is_keyword(self.at(at))
    }

    /// The position after a token, or after the brackets that it opens.
    pub fn after(&self, at: usize) -> usize {
        self.partners.get(at).map_or(at, |&partner| partner) + 1
    }

    /// The position after a word and any arguments.
    pub fn after_call(&self, at: usize) -> usize {
        if self.at(at + 1) == "(" { self.after(at + 1) } else { at + 1 }
    }

    /// The parts of a range between its commas.
    pub fn split(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let (mut parts, mut start, mut at) = (Vec::new(), range.start, range.start);
        while at < range.end {
            if self.at(at) == "," {
                parts.push(start..at);
                start = at + 1;
            }
            at = self.after(at);
        }
        parts.push(start..range.end);
        parts
    }

    /// Overwrites tokens; `with` goes where the first was.
    pub fn replace(&mut self, range: Range<usize>, with: &str) {
        for (index, token) in self.tokens.iter().take(range.end).skip(range.start).enumerate() {
            overwrite(&mut self.out, token.range(), if index == 0 { with } else { "" });
        }
    }

    pub fn is_kept(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| self.out[token.start] == token.text.as_bytes()[0])
    }

    /// The text between a token and the one before it.
    fn gap_before(&self, at: usize) -> &'s str {
        match (self.tokens.get(at.wrapping_sub(1)), self.tokens.get(at)) {
            (Some(before), Some(token)) => &self.text[before.end()..token.start],
            _ => "\n",
        }
    }

    /// Rewrites what needs no more context than the tokens beside it.
    fn token(&mut self, at: usize) {
        let (before, text, next) = (self.at(at.wrapping_sub(1)), self.at(at), self.at(at + 1));
        match (before, text, next) {
            (_, "->", "*") => self.replace(at..at + 1, " ."),
            // A default for a pointer with no name.
            (_, "*", "=") if !self.gap_before(at + 1).is_empty() && before != "operator" => {
                self.replace(at..at + 1, "")
            }
            ("(" | ",", "throw", _) | ("new", "const", _) => self.replace(at..at + 1, ""),
            // A macro that goes on a string becomes one.
            _ if before.starts_with('"')
                && self.at(at.wrapping_sub(2)) != "extern"
                && self.is_name(at)
                && text.len() > 1
                && next != "("
                && !self.gap_before(at).is_empty()
                && is_macro(text) =>
            {
                self.replace(at..at + 1, &format!("\"{}\"", " ".repeat(text.len() - 2)));
            }
            _ => {}
        }
    }

    fn items(&mut self, range: Range<usize>, level: Level<'s>) {
        if self.depth == MAX_DEPTH {
            return;
        }
        self.depth += 1;
        match level {
            Level::Enumerators => self.split(range).into_iter().for_each(|part| self.enumerator(part)),
            Level::Values => self.expression(range),
            _ => {
                let (mut at, mut follows_type) = (range.start, false);
                while at < range.end {
                    (at, follows_type) = self.item(at..range.end, level, follows_type);
                }
            }
        }
        self.depth -= 1;
    }

    /// Reads up to a `;` or past a pair of braces. Gives the next position, and whether the braces were a type's.
    fn item(&mut self, range: Range<usize>, level: Level<'s>, follows_type: bool) -> (usize, bool) {
        let start = match level {
            _ if follows_type => range.start,
            Level::Statements => self.statement_start(range.clone()),
            _ => self.declaration_start(range.clone(), level),
        };
        let mut end = start;
        while end < range.end && !matches!(self.at(end), ";" | "{") {
            end = self.after(end);
        }
        let end = end.min(range.end);
        let inside = self.head(start..end, level, follows_type);
        if self.at(end) != "{" {
            return (end + 1, false);
        }
        self.items(end + 1..self.after(end) - 1, inside);
        (self.after(end), matches!(inside, Level::Members(_) | Level::Enumerators))
    }

    /// Passes the labels and macros in front of a declaration.
    fn declaration_start(&mut self, range: Range<usize>, level: Level<'s>) -> usize {
        let (mut at, mut attribute) = (range.start, None);
        while at < range.end && self.is_word(at) {
            let (word, next) = (self.at(at), self.after_call(at));
            if matches!(word, "public" | "protected" | "private") {
                let colon = if self.is_word(at + 1) { at + 2 } else { at + 1 };
                self.replace(at + 1..colon, "");
                (at, attribute) = (colon + 1, None);
            } else if self.at(at + 1) == ":" && self.is_name(at) && self.gap_before(at + 2).contains('\n') {
                self.replace(at..at + 2, "");
                (at, attribute) = (at + 2, None);
            } else if is_macro(word) && level != Level::Members(word) && self.stands_apart(at, level) {
                self.replace(at..next, "");
                let gap = self.gap_before(next);
                let is_attached = gap.trim().is_empty() && gap.matches('\n').count() <= 1;
                (at, attribute) = (next, attribute.or(Some(at)).filter(|_| is_attached));
            } else {
                break;
            }
        }
        if let Some(attribute) = attribute.filter(|_| self.takes_qualifier(at)) {
            self.mark_start(attribute);
        }
        at
    }

    /// Whether the macro at the start of an item is neither the item's type nor its name.
    fn stands_apart(&self, at: usize, level: Level) -> bool {
        let next = self.after_call(at);
        let has_arguments = next > at + 1;
        match self.at(next) {
            "" | "}" | "~" => true,
            // A plain use may name functions.
            ";" => has_arguments && (level != Level::File || !self.is_plain_list(at + 2..next - 1)),
            _ if !self.is_word(next) => has_arguments && self.at(next) == "::",
            "const" | "volatile" => has_arguments || self.is_typed(next + 1),
            word if is_keyword(word) || level == Level::Members(word) => true,
            word if is_macro(word) && self.at(next + 1) == "(" && self.gap_before(next).contains('\n') => true,
            word if self.at(next + 1) == "::" && [word, "~"].contains(&self.at(next + 2)) => true,
            _ => self.has_type_and_name(next),
        }
    }

    fn is_plain_list(&self, range: Range<usize>) -> bool {
        let is_value = |at: usize| self.is_name(at) || self.tokens.get(at).is_some_and(|it| it.kind == Kind::Literal);
        range.is_empty() || self.split(range).into_iter().all(|part| part.len() == 1 && is_value(part.start))
    }

    /// Whether `const` may stand before what starts here.
    fn takes_qualifier(&self, at: usize) -> bool {
        match self.at(at) {
            "extern" => self.is_word(at + 1),
            word if is_record(word) => matches!(self.at(at + 2), "*" | "&"),
            word => word != "typedef" && (is_specifier(word) || is_primitive(word)) || self.has_type_and_name(at),
        }
    }

    /// Keeps a declaration starting at a macro that was dropped, so that it still touches its doc comment.
    pub fn mark_start(&mut self, at: usize) {
        if self.at(at).len() >= "const".len() {
            self.replace(at..at + 1, "const");
        }
    }

    /// Passes the labels, conditions and macros in front of a statement.
    fn statement_start(&mut self, range: Range<usize>) -> usize {
        let mut at = range.start;
        while at < range.end && self.is_word(at) {
            let (word, next) = (self.at(at), self.after_call(at));
            let goes_on = self.is_word(next) || matches!(self.at(next), "{" | "}");
            let is_loop = is_loop_macro(word) && next > at + 3;
            at = match word {
                "else" | "do" => at + 1,
                "if" | "while" | "for" | "switch" => {
                    self.expression(at + 1..next);
                    next
                }
                "case" => (at..range.end).take(16).find(|&it| self.at(it) == ":").map_or(at + 1, |colon| colon + 1),
                _ if self.at(at + 1) == ":" => at + 2,
                _ if is_keyword(word) || is_attribute(word) || !goes_on => break,
                _ if is_loop => {
                    self.expression(at..next);
                    self.replace(at..at + 1, "while");
                    next
                }
                // On the same line it is a type or an attribute.
                _ if self.at(next) != "{" && !self.gap_before(next).contains('\n') => break,
                _ if next > at + 1 => {
                    self.expression(at..next);
                    self.end_statement_before(next);
                    next
                }
                _ if is_macro(word) => {
                    self.replace(at..next, "");
                    next
                }
                _ => break,
            };
        }
        at
    }

    fn end_statement_before(&mut self, at: usize) {
        let Some(token) = self.tokens.get(at) else { return };
        if let Some(space @ (b' ' | b'\t')) = self.out.get_mut(token.start.wrapping_sub(1)) {
            *space = b';';
        }
    }

    fn enumerator(&mut self, part: Range<usize>) {
        let mut at = part.start;
        // A macro that writes constants, or one that marks a constant.
        while at < part.end && self.is_word(at) {
            let next = self.after_call(at);
            if next > at + 1 || at > part.start && self.is_word(at - 1) {
                self.replace(at..next, "");
                if next == part.end && at == part.start && self.at(next) == "," {
                    self.replace(next..next + 1, "");
                }
            }
            at = next;
        }
    }

    /// Macros take types and operators as arguments, and casts carry attributes.
    pub fn expression(&mut self, range: Range<usize>) {
        let mut at = range.start;
        while at < range.end.min(self.tokens.len()) {
            let before = self.at(at.wrapping_sub(1));
            match self.at(at) {
                "typename" if matches!(before, "(" | ",") && self.is_word(at + 1) => self.replace(at..at + 1, ""),
                "{" if !self.is_kept(at) => at = self.after(at) - 1,
                "{" => {
                    let is_block = matches!(before, ")" | "]" | "(" | "mutable") && self.at(at + 1) != ".";
                    self.items(at + 1..self.after(at) - 1, if is_block { Level::Statements } else { Level::Values });
                    at = self.after(at) - 1;
                }
                "(" if self.is_name(at.wrapping_sub(1)) && self.at(self.after(at)) != ">" => {
                    for argument in self.split(at + 1..self.after(at) - 1) {
                        let is_list = self.at(argument.start) == "{" && self.after(argument.start) == argument.end;
                        let is_data = is_list && is_macro(before) && self.at(argument.end - 2) != ";";
                        if is_data || self.is_no_value(argument.clone()) {
                            self.replace(argument, "0");
                        }
                    }
                }
                word if word.starts_with("__") && !is_capitals(word) && self.is_name(at) => {
                    let follows_type = is_primitive(before) || self.is_name(at.wrapping_sub(1));
                    if follows_type && self.at(at + 1) == "*" || before == "(" && self.is_word(at + 1) {
                        self.replace(at..at + 1, "");
                    }
                }
                _ => {}
            }
            at += 1;
        }
    }

    /// Whether an argument is a type or an operator.
    fn is_no_value(&self, argument: Range<usize>) -> bool {
        let Some(tokens @ [first, ..]) = self.tokens.get(argument) else { return false };
        let is_type = is_primitive(first.text)
            || is_record(first.text)
            || is_specifier(first.text)
            || tokens.last().is_some_and(|last| last.text == "*");
        is_type && tokens.iter().all(|it| it.is_word() || it.text == "*")
            || tokens.iter().all(|it| it.kind == Kind::Sign && !matches!(it.text, "{" | "[" | "(" | "."))
    }
}

/// A macro that heads a loop is rewritten as `while`, and needs room for that word.
fn is_loop_macro(word: &str) -> bool {
    let has = |part: &str| word.as_bytes().windows(part.len()).any(|it| it.eq_ignore_ascii_case(part.as_bytes()));
    word.len() >= "while".len() && ["foreach", "_each", "for_", "loop"].into_iter().any(has)
}
