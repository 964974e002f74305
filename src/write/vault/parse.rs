//! Takes the text of a page of ours apart, also after a slip of the hand has damaged its frame.

use super::document::{Document, MARKER};
use super::properties::Properties;
use super::{frontmatter, hash, markdown};
use std::ops::Range;

const HASH_KEY: &str = "obs_hash:";
const RULE: &str = "---";

struct Parts<'t> {
    /// What a person typed above the frontmatter or on its rules.
    preamble: String,
    yaml: &'t str,
    rest: &'t str,
}

/// `None` if it has no `obs_hash`.
pub(super) fn document(text: &str) -> Option<Document> {
    let Parts { mut preamble, yaml, rest } = parts(text)?;
    let mut properties = Properties::parse(yaml);
    preamble.push_str(&properties.repair());
    let hash = properties.text("obs_hash")?;
    let Division { body, tail, had_marker } = divide(rest, &hash);
    let is_edited = hash::of_text(body) != hash;
    // A comment that was opened above the marker must still hide the notes once the body is written again.
    let starts_in_comment = is_edited && !tail.trim().is_empty() && markdown::ends_in_comment(body);
    Some(Document {
        preamble: preamble.replace("\r\n", "\n"),
        word_marks: properties.items("obs_words"),
        properties,
        body: body.replace("\r\n", "\n"),
        tail: if starts_in_comment { format!("\n%%{tail}") } else { tail },
        had_marker,
        is_edited,
        has_bom: text.starts_with('\u{feff}'),
        is_crlf: yaml.ends_with("\r\n"),
        ..Document::default()
    })
}

/// Whether it is empty or cut short in its frontmatter, as a crash leaves a page.
pub(super) fn is_wreck(text: &str) -> bool {
    const START: &str = "---\ntags:\n  - \"obs-code\"\n";
    let is_cut = text.starts_with(START) && !text.contains("\n\n") && !text.contains(MARKER);
    text.trim().is_empty() || START.starts_with(text) || is_cut && frontmatter::split(text).is_none()
}

/// The first marker at the start of a line.
pub(super) fn find_marker(text: &str) -> Option<usize> {
    text.match_indices(MARKER).map(|(at, _)| at).find(|&at| at == 0 || text[..at].ends_with('\n'))
}

fn parts(text: &str) -> Option<Parts<'_>> {
    match frontmatter::split(text) {
        Some((yaml, rest)) if yaml.contains("obs_hash") && find_marker(yaml).is_none() => {
            Some(Parts { preamble: String::new(), yaml, rest })
        }
        _ => damaged_parts(text.trim_start_matches('\u{feff}')),
    }
}

/// Finds the frontmatter from our own properties outwards.
fn damaged_parts(text: &str) -> Option<Parts<'_>> {
    let generated = &text[..find_marker(text)?];
    let mut lines: Vec<Range<usize>> = Vec::new();
    for line in generated.split_inclusive('\n') {
        let start = lines.last().map_or(0, |previous| previous.end);
        lines.push(start..start + line.len());
    }
    let line = |range: &Range<usize>| text[range.clone()].trim_end();
    let is_rule = |range: &&Range<usize>| {
        let line = line(range);
        line.starts_with(RULE) || line.ends_with(RULE) && !line.contains(": ") && !line.contains('|')
    };
    let (above, below) = lines.split_at(lines.iter().position(|range| line(range).starts_with(HASH_KEY))?);
    let last_own = below.iter().take_while(|range| line(range).starts_with("obs_")).last()?;
    // Only with its marks can a page be told from a person's quotation of one.
    below.iter().find(|range| line(range).starts_with("obs_marks:"))?;
    let opening = above.iter().rfind(is_rule).cloned().unwrap_or(0..0);
    let closing = below.iter().find(is_rule).cloned().unwrap_or(last_own.end..last_own.end);
    let mut preamble = text[..opening.start].to_owned();
    for typed in [&opening, &closing].map(|rule| line(rule).trim_matches('-')) {
        if !typed.is_empty() {
            preamble.extend([typed, "\n"]);
        }
    }
    Some(Parts { preamble, yaml: &text[opening.end..closing.start], rest: &text[closing.end..] })
}

struct Division<'t> {
    body: &'t str,
    tail: String,
    had_marker: bool,
}

/// Divides what follows the frontmatter into the generated body, which had this hash, and the notes.
fn divide<'t>(rest: &'t str, hash: &str) -> Division<'t> {
    let marker = find_marker(rest);
    let at_marker =
        |at: usize| Division { body: &rest[..at], tail: rest[at + MARKER.len()..].into(), had_marker: true };
    // Where the hash says that the body ends is surer than a marker, which may be a person's own text.
    let proven_end = match marker {
        Some(at) if hash::of_text(&rest[..at]) == hash => Some(at),
        _ => hash::matching_prefix(rest, hash),
    };
    match (proven_end, marker) {
        (_, Some(at)) if !ends_in_fence(&rest[proven_end.unwrap_or(at).min(at)..at]) => at_marker(at),
        (Some(end), _) => Division { body: &rest[..end], tail: after_lost_marker(&rest[end..]), had_marker: false },
        (None, _) => Division { body: rest, tail: "\n".into(), had_marker: false },
    }
}

fn ends_in_fence(text: &str) -> bool {
    text.lines().filter(|line| line.starts_with("```")).count() % 2 == 1
}

fn after_lost_marker(text: &str) -> String {
    let text = text.trim_start_matches(['\r', '\n']);
    let is_cut_marker = MARKER.starts_with(text.trim_end());
    if is_cut_marker { "\n".into() } else { format!("\n{text}") }
}
