//! A file's text as the rest of obs gets it: without secrets and control characters, and with the same lines.

use super::extract::{expect_again, parse_within_budget};
use super::lang::{self, Language};
use crate::base::order::Order;
use crate::base::secrets::{self, Secret};
use crate::base::{paths, text};
use std::borrow::Cow;

/// Parts of the names that grammars give to strings, comments and other text that is not code.
const TEXT_KINDS: &[&str] = &[
    "string",
    "comment",
    "heredoc",
    "nowdoc",
    "text",
    "template_chars",
    "preproc_arg",
    "char_literal",
    "regex",
    "shebang",
    "hash_bang",
    "uninterpreted",
    "ERROR",
];
const NUMBER_KINDS: &[&str] = &["number", "integer", "int_literal"];
/// A shorter number is an error code or a flag.
const SHORTEST_NUMBER: usize = 6;

pub fn shown(path: &str, text: String) -> String {
    let text = changed(text::without_controls(&text)).unwrap_or(text);
    changed(without_secrets(path, &text)).unwrap_or(text)
}

/// Source code parses as it did before.
pub fn without_secrets<'t>(path: &str, text: &'t str) -> Cow<'t, str> {
    secrets::masked(text, &secrets_in(path, text))
}

pub fn secrets_in(path: &str, text: &str) -> Vec<Secret> {
    if lang::is_notebook(path)
        && let Ok(notebook) = lang::Notebook::read(text)
    {
        return secrets_in_notebook(&notebook, text);
    }
    if let Some(dialect) = lang::Dialect::of(path, text) {
        return secrets_in_template(dialect, path, text);
    }
    let Some(language) = lang::detect(path, text) else { return secrets::in_text(path, text) };
    let mut found = secrets::candidates_in_code(path, text);
    if !found.is_empty() {
        keep_those_in_text(language, text, &mut found);
    }
    found
}

/// The markup is searched as what it makes, and code in the host language as such code.
fn secrets_in_template(dialect: &lang::Dialect, path: &str, text: &str) -> Vec<Secret> {
    let mut in_text = secrets::in_text(dialect.product(path), text);
    in_text.retain(|secret| !dialect.is_name(text, secret.range.clone()));
    let Some(script) = dialect.script(path, text) else { return in_text };
    let code = script.code_in_file();
    let mut found = Vec::new();
    for Secret { range, .. } in in_text {
        let mut start = range.start;
        let later = &code[code.partition_point(|code| code.end <= range.start)..];
        for code in later.iter().take_while(|code| code.start < range.end) {
            found.push(Secret { range: start..code.start, needs_quotes: false });
            start = start.max(code.end);
        }
        found.push(Secret { range: start..range.end, needs_quotes: false });
    }
    for secret in secrets_in(&format!("{}/code.{}", paths::folder(path), dialect.host.extensions[0]), &script.code) {
        let ends = script.place_of(secret.range.start).zip(script.place_of(secret.range.end - 1));
        found.extend(ends.map(|(first, last)| Secret { range: first..last + 1, ..secret }));
    }
    found.retain(|secret| !secret.range.is_empty());
    found.order_by(|secret| secret.range.start);
    found
}

/// What a cell printed could be anything, so all of it is hidden.
fn secrets_in_notebook(notebook: &lang::Notebook, text: &str) -> Vec<Secret> {
    let (code, prose) = (&notebook.code, &notebook.prose);
    let in_code = secrets_in("cells.py", &code.text).into_iter().flat_map(|secret| code.places_of(secret.range));
    let in_prose = secrets::in_text("", &prose.text).into_iter().flat_map(|secret| prose.places_of(secret.range));
    let in_metadata = notebook.metadata.iter().flat_map(|part| {
        let found = secrets::in_text("metadata.json", &text[part.clone()]).into_iter();
        // A mask in place of a number would leave no JSON.
        let ranges = found.map(|secret| part.start + secret.range.start..part.start + secret.range.end);
        ranges.filter(|range| text[range.clone()].parse::<f64>().is_err())
    });
    let ranges = in_code.chain(in_prose).chain(in_metadata).chain(notebook.outputs.iter().cloned());
    let mut found: Vec<Secret> =
        ranges.filter(|range| !range.is_empty()).map(|range| Secret { range, needs_quotes: false }).collect();
    found.order_by(|secret| secret.range.start);
    found
}

fn changed(text: Cow<str>) -> Option<String> {
    match text {
        Cow::Owned(text) => Some(text),
        Cow::Borrowed(_) => None,
    }
}

/// `password=hunter2` gives a secret in a comment, and a variable in a call. Where the parser cannot tell, all stay.
fn keep_those_in_text(language: &Language, text: &str, found: &mut Vec<Secret>) {
    let prepared = (language.grammar.prepare)(text);
    let parsed = if prepared.len() == text.len() { &prepared } else { text };
    let Ok(tree) = parse_within_budget(&(language.grammar.parser)(), parsed) else { return };
    found.retain_mut(|secret| {
        let range = secret.range.clone();
        // The parser is not shown a component's markup or a branch that the preprocessor drops.
        if parsed.as_bytes()[range.clone()].iter().all(u8::is_ascii_whitespace) {
            return true;
        }
        let Some(node) = tree.root_node().named_descendant_for_byte_range(range.start, range.end) else { return true };
        // In `R"(text)"` the brackets are part of the quotes.
        if let Some(content) = node.named_children(&mut node.walk()).find(|child| child.kind() == "raw_string_content")
        {
            secret.range = content.byte_range();
        }
        let is_one_of = |kinds: &[&str]| kinds.iter().any(|kind| node.kind().contains(kind));
        secret.needs_quotes = is_one_of(NUMBER_KINDS) && node.byte_range() == range && range.len() >= SHORTEST_NUMBER;
        // A string that the grammar did not know for one still has its quotes.
        let is_quoted = text[..range.start].ends_with(['"', '\'']) && text[range.end..].starts_with(['"', '\'']);
        is_one_of(TEXT_KINDS)
            || secret.needs_quotes
            || is_quoted && (node.has_error() || node.parent().is_some_and(|parent| parent.is_error()))
    });
    expect_again(tree, parsed, &secrets::replacements(found));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each file's path and text. Made-up secrets stand between `«` and `»`, and all else must stay as it is.
    fn samples() -> impl Iterator<Item = (&'static str, &'static str)> {
        include_str!("../../tests/secrets/samples.txt").split("//- ").filter_map(|file| file.split_once('\n'))
    }

    fn real(marked: &str) -> String {
        marked.replace(['«', '»'], "")
    }

    #[test]
    fn values_are_hidden_and_nothing_else() {
        let mut wrong = Vec::new();
        for (path, marked) in samples() {
            let expected: Vec<&str> = marked.split(['«', '»']).step_by(2).collect();
            let text = shown(path, real(marked));
            assert_eq!(text.lines().count(), marked.lines().count(), "{path}");
            for (line, expected) in text.lines().zip(expected.join("•••").lines()) {
                // A number gives way to a string.
                if line != expected && line.replace("\"•••\"", "•••") != expected {
                    wrong.push(format!("{path}: {line}\n  not: {expected}"));
                }
            }
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }

    #[test]
    fn code_parses_to_the_same_definitions_and_calls() {
        for (path, marked) in samples().filter(|(path, _)| lang::is_source(path)) {
            let outline = |text: &str| {
                let facts = lang::extract(path, text).unwrap();
                let definitions: Vec<_> = facts.defs.iter().map(|def| (def.qualified, def.line)).collect();
                (definitions, facts.sites.len(), facts.parse_errors)
            };
            let masked = shown(path, real(marked));
            // The first goes on from the tree in which the secrets were found.
            let facts = [(); 2].map(|()| format!("{:?}", lang::extract(path, &masked).unwrap()));
            assert_eq!(facts[0], facts[1], "{path}");
            assert_eq!(outline(&masked), outline(&real(marked)), "{path}");
        }
    }
}
