//! Takes the preprocessor out of the parser's way. All branches of a conditional are kept, one after
//! the other, wherever they still read as code that way.

use super::tokens::{Kind, Token, Tokens, directive, is_capitals, split_word};
use std::ops::Range;

/// Overwrites a range with `with` and then spaces. Line ends stay.
pub fn overwrite(out: &mut [u8], range: Range<usize>, with: &str) {
    let mut filler = with.bytes();
    for byte in out.get_mut(range).into_iter().flatten().filter(|byte| **byte != b'\n') {
        *byte = filler.next().unwrap_or(b' ');
    }
}

/// An open `#if`.
struct Group {
    /// How many tokens of code, and how many open brackets, came before it.
    start: usize,
    depth: isize,
    /// The branch being read is never compiled.
    is_dead: bool,
}

/// Gives the tokens of the code that is kept, and leaves in `out` only the directives that the parser can read.
pub fn simplify<'s>(text: &'s str, out: &mut [u8]) -> Vec<Token<'s>> {
    let (mut code, mut groups, mut depth) = (Vec::<Token>::with_capacity(text.len() / 6), Vec::<Group>::new(), 0);
    // Where the text being dropped starts, and how many groups were open there.
    let mut dropping: Option<(usize, usize)> = None;
    // The open braces and brackets, each with whether statements or declarations stand in it.
    let mut lists = Vec::<bool>::new();
    for token in Tokens::of_file(text) {
        if token.kind != Kind::Directive {
            if dropping.is_none() {
                match token.text {
                    "{" | "(" | "[" => {
                        lists.push(token.text == "{" && !opens_list(&code));
                        depth += 1;
                    }
                    "}" | ")" | "]" => {
                        lists.pop();
                        depth -= 1;
                    }
                    _ => {}
                }
                code.push(token);
            }
            continue;
        }
        let (name, rest) = directive(token.text);
        let is_never = matches!(rest, "0" | "false") || rest == "__OBJC__" && name == "ifdef";
        match name {
            "if" | "ifdef" | "ifndef" => {
                groups.push(Group { start: code.len(), depth, is_dead: is_never });
                dropping = dropping.or(is_never.then_some((token.start, groups.len())));
            }
            "else" | "elif" | "elifdef" | "elifndef" | "endif" => {
                let level = groups.len();
                let Some(group) = groups.last_mut() else {
                    overwrite(out, token.range(), "");
                    continue;
                };
                if let Some((start, _)) = dropping.take_if(|it| it.1 == level && (group.is_dead || name == "endif")) {
                    overwrite(out, start..token.start, "");
                }
                if name == "endif" {
                    groups.pop();
                } else if dropping.is_none() {
                    group.is_dead = is_never;
                    let can_go_on = depth == group.depth && is_whole(&code[group.start..]);
                    dropping = (is_never || !can_go_on).then_some((token.start, level));
                }
            }
            "define" | "include" | "import" if lists.last() != Some(&false) && is_between_items(code.last()) => {
                match name {
                    "define" => simplify_definition(token, out),
                    "import" => overwrite_import(token, out),
                    _ => {}
                }
                continue;
            }
            _ => {}
        }
        // With a comment at its end, which would pass for the doc comment of what follows.
        let line = text[token.end()..].split('\n').next().unwrap_or("");
        let is_closed = !line.contains("/*") || line.contains("*/");
        overwrite(out, token.start..token.end() + if is_closed { line.len() } else { 0 }, "");
    }
    dropping.into_iter().for_each(|(start, _)| overwrite(out, start..text.len(), ""));
    code
}

/// Whether a brace after `code` starts an initialiser or the constants of an enum.
fn opens_list(code: &[Token]) -> bool {
    let mut words = code.iter().rev().take(3).take_while(|token| token.is_word());
    code.last().is_some_and(|last| matches!(last.text, "=" | ",")) || words.any(|word| word.text == "enum")
}

/// A closing bracket or a name in capitals is taken for a macro that stands alone.
fn is_between_items(last: Option<&Token>) -> bool {
    last.is_none_or(|last| matches!(last.text, ";" | "{" | "}" | ":" | ")") || is_capitals(last.text))
}

/// Whether another branch can follow this one.
fn is_whole(branch: &[Token]) -> bool {
    let (Some(first), Some(last)) = (branch.first(), branch.last()) else { return true };
    matches!(last.text, ";" | "}" | "," | ":" | "&" | "|") && first.text != ":"
        || last.text == ")" && first.text == "if"
}

/// `#import "a.h"` has no room to be spelt `#include "a.h"`, but the space can go.
fn overwrite_import(token: Token, out: &mut [u8]) {
    let path = token.end() - directive(token.text).1.len();
    let fits = path - token.start >= "#include".len();
    overwrite(out, token.start..if fits { path } else { token.end() }, if fits { "#include" } else { "" });
}

/// Leaves `#define NAME 0 0`, over as many lines as the definition has.
fn simplify_definition(token: Token, out: &mut [u8]) {
    let (name, body) = split_word(directive(token.text).1);
    if name.is_empty() || !token.text.ends_with(body) {
        return overwrite(out, token.range(), "");
    }
    let start = token.end() - body.len();
    overwrite(out, start..token.end(), "");
    let mut at = start;
    for line in body.split('\n') {
        let (first, end) = (at.max(start + 1), at + line.len());
        if first >= end {
            return;
        }
        out[first] = b'0';
        out[end - 1] = if end < token.end() { b'\\' } else { b'0' };
        at = end + 1;
    }
}

/// The ranges of lines that are compiled only in some configurations, in order. An include guard is none.
pub fn conditional_lines(text: &str) -> Vec<Range<u32>> {
    let lines = text.lines().zip(1..).filter(|(line, _)| line.trim_start().starts_with('#'));
    let mut lines = lines.map(|(line, number)| (directive(line), number)).peekable();
    let (mut ranges, mut open, mut counted, mut start) = (Vec::new(), Vec::<bool>::new(), 0, 0);
    while let Some(((name, rest), line)) = lines.next() {
        match name {
            "if" | "ifdef" | "ifndef" => {
                let is_guard = lines.peek().is_some_and(|&((next, defined), _)| {
                    let (guard, value) = split_word(defined);
                    let is_negated = name == "ifndef" || rest.starts_with('!');
                    next == "define" && is_negated && rest.contains(guard) && is_guard_value(value)
                });
                let counts = !is_guard && !rest.contains("__cplusplus");
                start = if counted == 0 { line } else { start };
                counted += usize::from(counts);
                open.push(counts);
            }
            "endif" if open.pop() == Some(true) => {
                counted -= 1;
                ranges.extend((counted == 0).then_some(start..line));
            }
            _ => {}
        }
    }
    ranges
}

pub fn is_guard_value(value: &str) -> bool {
    Tokens::of_directive(value).all(|token| token.text == "1")
}
