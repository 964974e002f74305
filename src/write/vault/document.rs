//! One page of ours as text: frontmatter, generated body, the marker, and a person's notes.

use super::disk::{self, Slot};
use super::notes::{self, Belongings};
use super::properties::{Properties, Wanted};
use super::words::{self, OldNames, Ours};
use super::{Property, Subject, bytes, conflict, hash, markdown, merge, parse, privacy};
use crate::base::secrets;
use std::borrow::Cow;
use std::path::Path;

pub const MARKER: &str = "<!-- obs:notes -->";
/// Looks the same, but is not the marker: it holds a zero-width space.
const HARMLESS_MARKER: &str = "<!-- obs:\u{200b}notes -->";
/// Why a file that is [`Reading::Foreign`] is left alone.
pub(super) const FOREIGN: &str = "obs did not write it; rename it to get the generated page";

/// What the bytes at a path in the vault are.
pub(super) enum Reading {
    Ours(Document),
    /// A page that we wrote for another path.
    Misplaced(Document),
    /// Empty or cut short in its frontmatter, as a crash leaves a page.
    Wreck,
    Foreign,
}

#[derive(Clone, Debug)]
pub(super) struct Document {
    /// What a person typed above the frontmatter, or into its frame.
    pub preamble: String,
    pub properties: Properties,
    /// With `\n` line ends.
    pub body: String,
    /// All that follows the marker, exactly as it was written.
    pub tail: String,
    pub had_marker: bool,
    /// The body no longer has the hash that we gave it.
    pub is_edited: bool,
    /// The file holds a conflict, and this is made of both its sides.
    pub is_merged: bool,
    /// The [`words::marks`] of each version that the body is made of.
    pub word_marks: Vec<String>,
    /// The symbols that only one side of a conflict defines.
    pub one_sided_names: Vec<String>,
    pub has_bom: bool,
    pub is_crlf: bool,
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
        Self {
            preamble: String::new(),
            properties: Properties::default(),
            body: String::new(),
            tail: "\n".to_owned(),
            had_marker: true,
            is_edited: false,
            is_merged: false,
            word_marks: Vec::new(),
            one_sided_names: Vec::new(),
            has_bom: false,
            is_crlf: false,
        }
    }
}

/// For a reader, to whom a conflict in the notes is text like any other.
pub(super) fn read(path: &str, bytes: &[u8]) -> Reading {
    read_with(path, bytes, &|| None)
}

/// For a build, which asks git what the notes in a conflict were before.
pub(super) fn read_in(vault: &Path, path: &str, bytes: &[u8]) -> Reading {
    read_with(path, bytes, &|| conflict::ancestor(vault, path))
}

fn read_with(path: &str, bytes: &[u8], ancestor: &dyn Fn() -> Option<Vec<u8>>) -> Reading {
    let text = bytes::to_text(bytes);
    let text = text.trim_end_matches('\0');
    match merge::document(path, text, ancestor) {
        Some(document) if document.properties.belong_at(path) => Reading::Ours(document),
        // With text above it, it is a page that a person quotes.
        Some(document) if document.preamble.is_empty() => Reading::Misplaced(document),
        None if parse::is_wreck(text) => Reading::Wreck,
        _ => Reading::Foreign,
    }
}

/// The text with nothing in it that could be taken for the marker.
fn without_marker(text: &str) -> Cow<'_, str> {
    replaced(text, MARKER, HARMLESS_MARKER)
}

/// Few pages have anything to replace, and this search is much the faster.
fn replaced<'t>(text: &'t str, old: &str, new: &str) -> Cow<'t, str> {
    if memchr::memmem::find(text.as_bytes(), old.as_bytes()).is_some() {
        text.replace(old, new).into()
    } else {
        text.into()
    }
}

impl Document {
    /// `None` unless a page of ours lies there.
    pub fn load(vault: &Path, path: &str) -> Option<Self> {
        let Slot::File(bytes, _) = disk::read(vault, path) else { return None };
        if let Reading::Ours(document) = read(path, &bytes) { Some(document) } else { None }
    }

    pub fn to_text(&self) -> String {
        let bom = if self.has_bom { "\u{feff}" } else { "" };
        let generated = [bom, &self.preamble, "---\n", &self.properties.to_yaml(), "---\n", &self.body, MARKER];
        // Growing it would double the room that every page of a build takes.
        [self.with_own_line_ends(generated.concat()).as_str(), &self.tail].concat()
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
        Subject::of_properties(|key| self.properties.text(key))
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
            .filter(|name| !self.one_sided_names.contains(name))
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

    /// Replaces the generated part, unless it has only been laid out differently. Returns what a person
    /// had written into it, if anything.
    pub fn regenerate(&mut self, new: &Generated, today: &str, old_names: &OldNames) -> String {
        let body = [&*without_marker(replaced(new.body, "\r\n", "\n").trim_end()), "\n\n"].concat();
        let wanted = Wanted {
            path: new.path,
            properties: new.properties,
            sketch: new.subject.map_or("", |subject| &subject.sketch),
            hash: hash::of_text(&body),
            word_marks: words::marks(&body),
            today,
        };
        let is_only_tidied = self.had_marker
            && !self.is_merged
            && self.body != body
            && self.properties.text("obs_hash").as_ref() == Some(&wanted.hash)
            && markdown::look_alike(&self.body, &body);
        let rescued = self.properties.update(&wanted) + &self.edits(&body, old_names);
        if rescued.lines().any(privacy::is_refusal) {
            self.properties.make_private();
        }
        self.preamble.clear();
        if !is_only_tidied {
            self.body = body;
        }
        rescued
    }

    /// The words of a person's above the marker. `new_body` is what is generated now, if anything.
    pub fn edits(&self, new_body: &str, old_names: &OldNames) -> String {
        let is_only_cut = !self.had_marker && new_body.starts_with(self.body.trim_end_matches(bytes::is_stand_in));
        if !self.is_edited || is_only_cut {
            return self.preamble.clone();
        }
        // A secret that an earlier build wrote is no edit to keep.
        let body = secrets::hide_as_in(&self.body, new_body);
        self.preamble.clone() + &Ours::new(&self.word_marks, new_body).additions(&body, old_names)
    }

    /// Also for a page from before there were marks, as long as its hash vouches for it.
    pub fn all_word_marks(&self) -> Vec<String> {
        if self.is_edited { self.word_marks.clone() } else { vec![words::marks(&self.body)] }
    }
}
