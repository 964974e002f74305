//! One page of ours as text: frontmatter, generated body, the marker, and a person's notes.

use super::disk::{self, Slot};
use super::notes::{self, Belongings};
use super::properties::{Properties, Wanted};
use super::{Property, Subject, bytes, frontmatter, hash, markdown, privacy};
use std::borrow::Cow;
use std::path::Path;

pub const MARKER: &str = "<!-- obs:notes -->";
/// Looks the same, but is not the marker: it holds a zero-width space.
const HARMLESS_MARKER: &str = "<!-- obs:\u{200b}notes -->";
/// Why a file that is [`Reading::Foreign`] is left alone.
pub(super) const FOREIGN: &str = "obs did not write it; rename it to get the generated page";

/// What the bytes at one of our paths are.
pub(super) enum Reading {
    Ours(Document),
    /// Empty or cut short in its frontmatter, as a crash leaves a page.
    Wreck,
    Foreign,
}

#[derive(Clone, Debug)]
pub(super) struct Document {
    pub properties: Properties,
    /// With `\n` line ends.
    pub body: String,
    /// All that follows the marker, exactly as it was written.
    pub tail: String,
    pub had_marker: bool,
    /// The body no longer has the hash that we gave it.
    pub is_edited: bool,
    has_bom: bool,
    is_crlf: bool,
}

/// What we generate for a page.
pub(super) struct Generated<'a> {
    pub path: &'a str,
    pub properties: &'a [(&'static str, Property)],
    pub body: &'a str,
    pub subject: Option<&'a Subject>,
}

impl Default for Document {
    fn default() -> Self {
        let (properties, body, tail) = (Properties::default(), String::new(), "\n".to_owned());
        Self { properties, body, tail, had_marker: true, is_edited: false, has_bom: false, is_crlf: false }
    }
}

pub(super) fn read(path: &str, bytes: &[u8]) -> Reading {
    let text = bytes::to_text(bytes);
    let text = text.trim_end_matches('\0');
    let Some((yaml, rest)) = frontmatter::split(text) else {
        const START: &str = "---\ntags:\n  - \"obs-code\"\n";
        let is_cut =
            START.starts_with(text) || text.starts_with(START) && !text.contains("\n\n") && !text.contains(MARKER);
        return if is_cut || text.trim().is_empty() { Reading::Wreck } else { Reading::Foreign };
    };
    let properties = Properties::parse(yaml);
    let Some(hash) = properties.text("obs_hash").filter(|_| properties.belong_at(path)) else {
        return Reading::Foreign;
    };
    let marker = rest.match_indices(MARKER).map(|(at, _)| at).find(|&at| at == 0 || rest[..at].ends_with('\n'));
    // Where the hash says that the body ends is surer than a marker, which may be a person's own text.
    let proven = match marker {
        Some(at) if hash::of_text(&rest[..at]) == hash => Some(at),
        _ => hash::matching_prefix(rest, &hash),
    };
    let (body, tail, had_marker): (&str, String, bool) = match (proven, marker) {
        (Some(end), Some(at)) if end <= at && rest[end..at].trim().is_empty() => {
            (&rest[..at], rest[at + MARKER.len()..].into(), true)
        }
        (_, Some(at)) if !is_fenced(&rest[proven.unwrap_or(at).min(at)..at]) => {
            (&rest[..at], rest[at + MARKER.len()..].into(), true)
        }
        (Some(end), _) => (&rest[..end], after_lost_marker(&rest[end..]), false),
        (None, _) => (rest, "\n".into(), false),
    };
    let is_edited = hash::of_text(body) != hash;
    // A comment that was opened above the marker must still hide the notes once the body is written again.
    let starts_in_comment = is_edited && !tail.trim().is_empty() && markdown::ends_in_comment(body);
    Reading::Ours(Document {
        is_edited,
        tail: if starts_in_comment { format!("\n%%{tail}") } else { tail },
        body: body.replace("\r\n", "\n"),
        has_bom: text.starts_with('\u{feff}'),
        is_crlf: yaml.ends_with("\r\n"),
        properties,
        had_marker,
    })
}

/// Whether the text ends inside a code fence.
fn is_fenced(text: &str) -> bool {
    text.lines().filter(|line| line.starts_with("```")).count() % 2 == 1
}

fn after_lost_marker(text: &str) -> String {
    let text = text.trim_start_matches(['\r', '\n']);
    let is_cut_marker = MARKER.starts_with(text.trim_end());
    if is_cut_marker { "\n".into() } else { format!("\n{text}") }
}

/// The text with nothing in it that could be taken for the marker.
pub(super) fn without_marker(text: &str) -> String {
    text.replace(MARKER, HARMLESS_MARKER)
}

impl Document {
    /// `None` unless a page of ours lies there.
    pub fn load(vault: &Path, path: &str) -> Option<Self> {
        let Slot::File(bytes, _) = disk::read(vault, path) else { return None };
        if let Reading::Ours(document) = read(path, &bytes) { Some(document) } else { None }
    }

    pub fn to_text(&self) -> String {
        let bom = if self.has_bom { "\u{feff}" } else { "" };
        let generated = [bom, "---\n", &self.properties.to_yaml(), "---\n", &self.body, MARKER].concat();
        self.with_own_line_ends(generated) + &self.tail
    }

    fn with_own_line_ends(&self, text: String) -> String {
        if self.is_crlf { text.replace('\n', "\r\n") } else { text }
    }

    /// The notes with `\n` line ends.
    pub fn notes(&self) -> String {
        self.tail.replace("\r\n", "\n")
    }

    /// Takes notes with `\n` line ends. Unchanged notes keep their bytes.
    pub fn set_notes(&mut self, notes: String) {
        if notes != self.notes() {
            self.tail = self.with_own_line_ends(notes);
        }
    }

    pub fn subject(&self) -> Option<Subject> {
        let (path, sketch) = (self.properties.text("path")?, self.properties.sketch()?);
        Some(Subject { path, qualified_name: self.properties.text("symbol").unwrap_or_default(), sketch })
    }

    /// The qualified names of the page's own subject and of the symbols that are headings on it.
    /// A file's page also defines those that start a table row without linking to another file.
    pub fn defined_names(&self) -> Vec<String> {
        let Subject { path, qualified_name: own, .. } = self.subject().unwrap_or_default();
        let cells =
            self.body.lines().filter(|_| own.is_empty()).filter_map(|line| line.strip_prefix("| ")?.split(" |").next());
        let rows = cells.filter_map(|cell| match cell.split_once("\\|") {
            Some((target, label)) => (target.contains(&path) || target.starts_with("[[#")).then_some(label),
            None => cell.strip_prefix('`'),
        });
        let rows = rows.map(|label| label.replace(['\\', '`', ']'], ""));
        let labels: Vec<String> = markdown::outline(&self.body).headings.into_iter().skip(1).chain(rows).collect();
        let names = labels.iter().map(|label| label.split(['(', ' ']).next().unwrap_or(""));
        let is_whole = |name: &str| own.is_empty() || name.starts_with(&format!("{own}."));
        names
            .map(|name| if is_whole(name) { name.to_owned() } else { format!("{own}.{name}") })
            .chain([own.clone()])
            .collect()
    }

    pub fn is_orphan(&self) -> bool {
        self.properties.text("obs_from").is_some()
    }

    /// The page that this one stands in for, if it is a redirect.
    pub fn redirect_target(&self) -> Option<String> {
        self.properties.text("obs_to")
    }

    pub fn is_personal(&self) -> bool {
        !self.tail.trim().is_empty() || !self.properties.personal().is_empty()
    }

    /// What a person wrote about this page's own subject.
    pub fn belongings(&self) -> Belongings {
        Belongings { text: notes::without_guests(&self.notes()), properties: self.properties.personal() }
    }

    pub fn adopt(&mut self, belongings: &Belongings) {
        let properties = self.properties.adopt(&belongings.properties);
        if belongings.is_private() {
            self.properties.make_private();
        }
        let text = Belongings { properties, text: belongings.text.clone() }.to_text();
        self.set_notes(notes::join(&self.notes(), &text));
    }

    /// Replaces the generated part. Returns what a person had written into it, if anything.
    pub fn regenerate(&mut self, new: &Generated, today: &str) -> String {
        let text =
            if new.body.contains('\r') { Cow::Owned(new.body.replace("\r\n", "\n")) } else { Cow::Borrowed(new.body) };
        let body = without_marker(text.trim_end()) + "\n\n";
        let sketch = new.subject.map_or("", |subject| &subject.sketch);
        let wanted = Wanted { path: new.path, properties: new.properties, sketch, hash: hash::of_text(&body), today };
        let displaced = self.properties.update(&wanted);
        if displaced.lines().any(privacy::is_refusal) {
            self.properties.make_private();
        }
        if self.is_edited {
            // A secret that an earlier build wrote is no edit to keep.
            self.body = crate::base::secrets::hide_as_in(&self.body, &body);
        }
        let edits = if self.is_edited { self.lines_not_in(&body) } else { String::new() };
        (self.body, self.is_edited) = (body, false);
        displaced + &edits
    }

    /// The old body is gone, so this may include generated lines that have changed since.
    fn lines_not_in(&self, new_body: &str) -> String {
        if !self.had_marker {
            // The notes are in there somewhere, and are kept in one piece.
            let pairs = self.body.split_inclusive('\n').zip(new_body.split_inclusive('\n'));
            let same: usize = pairs.take_while(|(old, new)| old == new).map(|(old, _)| old.len()).sum();
            let is_only_cut = new_body.starts_with(self.body.trim_end_matches(bytes::is_stand_in));
            return if is_only_cut { String::new() } else { self.body[same..].to_owned() };
        }
        let patch = diffy::DiffOptions::new().set_context_len(1).create_patch(new_body, &self.body);
        let mut places = Vec::new();
        for hunk in patch.hunks() {
            let lines = hunk.lines().iter().filter_map(|line| match line {
                diffy::Line::Insert(text) | diffy::Line::Context(text) => Some(*text),
                diffy::Line::Delete(_) => None,
            });
            if hunk.lines().iter().any(|line| matches!(line, diffy::Line::Insert(text) if !text.trim().is_empty())) {
                places.push(lines.collect::<String>());
            }
        }
        places.join("…\n")
    }
}
