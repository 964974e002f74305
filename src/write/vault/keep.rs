//! The files that exist for a person's sake: rescued edits, orphaned notes and redirects.

use super::disk::{self, Care, Slot};
use super::document::{self, Document, Generated, Reading};
use super::links::Resolver;
use super::moves::{Stale, Traveller};
use super::privacy::UNPUBLISHED;
use super::update::{Context, Put};
use super::{Property, State, Subject, bytes, hash, markdown, notes, place, wording};
use crate::base::error::{Error, Result};
use crate::base::text::shorten;
use crate::base::{paths, secrets};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub(super) const RESCUED: &str = "notes/rescued";
pub(super) const ORPHANS: &str = "notes/orphaned";
/// In characters: short enough to take a suffix and stay a legal file name.
const LONGEST_STEM: usize = 50;

/// Whether a build put the file there to keep a person's text.
pub(super) fn is_kept(path: &str) -> bool {
    paths::is_within(path, RESCUED) || paths::is_within(path, ORPHANS)
}

fn short_stem(path: &str) -> String {
    shorten(paths::stem(path), LONGEST_STEM)
}

/// A page's body without the secrets that an earlier build may have quoted from the source, which it did as code.
pub(super) fn without_quoted_secrets(body: &str) -> String {
    use pulldown_cmark::{Event, Parser, Tag};
    let code = Parser::new(body)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))));
    let code: Vec<_> = code.map(|(_, range)| range).collect();
    let mut found = secrets::in_text("", body);
    found.retain(|secret| code.iter().any(|range| range.contains(&secret.range.start)));
    secrets::masked(body, &found).into_owned()
}

fn subject_properties(subject: Option<&Subject>) -> impl Iterator<Item = (&'static str, Property)> {
    let values = subject.into_iter().flat_map(|subject| [("path", &subject.path), ("symbol", &subject.qualified_name)]);
    values.filter(|(_, value)| !value.is_empty()).map(|(key, value)| (key, Property::Text(value.clone())))
}

impl Context<'_> {
    /// The first of some names under `notes/` that `accept` can use. Given the same text, a build
    /// that repeats a killed one finds the same name.
    fn find_name<T>(
        &self,
        stem: &str,
        extension: &str,
        accept: impl Fn(&str, &Slot) -> Option<T>,
    ) -> Result<(String, T)> {
        for number in 1..1000 {
            let path = if number == 1 { format!("{stem}.{extension}") } else { format!("{stem} {number}.{extension}") };
            if let Some(accepted) = accept(&path, &disk::read(self.vault, &path)) {
                return Ok((path, accepted));
            }
        }
        Err(Error::new(format!("cannot keep your text in {}", self.vault.join(paths::folder(stem)).display()))
            .help("make that a real folder, not a file or symlink; your text is still where you wrote it"))
    }

    /// Where text that was edited into a generated file goes; no `Put` if it is there already.
    pub fn rescue(&self, from: &str, edits: &str) -> Result<(String, Option<Put>)> {
        let text = match paths::extension(from) {
            // In a code block, the old generated links neither dangle nor hold redirects in place.
            "md" => {
                let (title, block) = (wording::rescue(self.locale, from), notes::fenced("markdown", edits));
                format!("---\n{UNPUBLISHED}---\n{title}\n\n{block}")
            }
            _ => edits.to_owned(),
        };
        let stem = format!("{RESCUED}/{} {}", short_stem(from), hash::short(from, 4));
        self.find_name(&stem, paths::extension(from), |_, slot| match slot {
            Slot::Free => Some(Some(Put::new(None, text.clone(), Care::Durable))),
            Slot::File(old, _) if *old == *bytes::from_text(&text) => Some(None),
            _ => None,
        })
    }

    /// A page for notes whose subject is gone. It remembers the subject, so that they can return.
    /// `twin` is one that holds some of the same notes, from a branch where the subject had another name.
    pub fn orphan(&self, traveller: &Traveller, twin: Option<&str>) -> Result<(String, Put)> {
        let subject = traveller.subject.as_ref();
        let symbol = subject.map(|subject| &subject.qualified_name).filter(|name| !name.is_empty());
        let name = symbol.map_or_else(|| short_stem(&traveller.from), |name| shorten(name, LONGEST_STEM));
        let name =
            twin.map_or(&*name, paths::stem).replace(|c: char| c.is_control() || "/\\:*?\"<>|#^[]".contains(c), "_");
        let is_theirs = |old: &Document| match (old.subject(), subject) {
            // Two branches may each have had the symbol in a file of their own.
            _ if notes::overlap(&old.belongings().text, &traveller.belongings.text) => true,
            (Some(old), Some(new)) => old.is_named_as(new),
            _ => old.properties.text("obs_from").as_ref() == Some(&traveller.from),
        };
        self.find_name(&format!("{ORPHANS}/{}", name.trim_start_matches('.')), "md", |path, slot| {
            let mut document = match slot {
                Slot::Free => Document::default(),
                Slot::File(bytes, _) => match document::read_in(self.vault, path, bytes) {
                    Reading::Ours(old) if old.is_orphan() && is_theirs(&old) => old,
                    _ => return None,
                },
                Slot::Blocked(_) => return None,
            };
            let edits = self.head_orphan(&mut document, path, traveller);
            document.adopt(&traveller.luggage());
            edits.is_empty().then(|| Put::new(slot.expected(), document.to_text(), Care::Durable))
        })
    }

    /// What replaces orphaned notes that two branches have changed; `None` if it is that way already.
    pub fn merged_orphan(&self, stale: &Stale, traveller: &Traveller) -> Option<Put> {
        let mut document = stale.document.clone();
        let rescue = self.head_orphan(&mut document, &stale.path, traveller);
        let text = document.to_text();
        let is_changed = stale.expected != Some(xxhash_rust::xxh3::xxh3_64(&bytes::from_text(&text)));
        is_changed.then(|| Put { rescue, ..Put::new(stale.expected, text, Care::Durable) })
    }

    /// Writes the generated part of a page of orphaned notes, and returns a person's edits to the old one.
    fn head_orphan(&self, document: &mut Document, path: &str, traveller: &Traveller) -> String {
        let subject = traveller.subject.as_ref();
        let mut properties = vec![
            ("tags", Property::List(vec!["obs-code/orphaned".into()])),
            ("obs_from", Property::Text(traveller.from.clone())),
        ];
        properties.extend(subject_properties(subject));
        let body = wording::orphan(self.locale, &traveller.from, subject);
        document.regenerate(
            &Generated { path, properties: &properties, body: &body, subject },
            self.today,
            &self.old_names,
        )
    }

    /// What replaces a stale page that a person links to; `None` if it says just that already.
    pub fn redirect(&self, stale: &Stale, to: &str, subject: Option<&Subject>, project: &str) -> Option<Put> {
        let text = |text: &str| Property::Text(text.to_owned());
        let tags = Property::List(vec!["obs-code".into(), "redirect".into()]);
        let own = [
            ("tags", tags),
            ("source", text("obs-code")),
            ("project", text(project)),
            ("kind", text("redirect")),
            ("obs_to", text(to)),
        ];
        let properties: Vec<_> = own.into_iter().chain(subject_properties(subject)).collect();
        let link = format!("[[{}{to}|{}]]", place::link_prefix(self.vault), paths::stem(to));
        let body = wording::redirect(self.locale, &stale.path, &link);
        let old = &stale.document;
        let is_bare_redirect = old.redirect_target().is_some()
            && !old.is_personal()
            && !old.is_merged
            && old.edits("", &self.old_names).is_empty();
        let mut document = if is_bare_redirect { old.clone() } else { Document::default() };
        document.regenerate(
            &Generated { path: &stale.path, properties: &properties, body: &body, subject },
            self.today,
            &self.old_names,
        );
        let text = document.to_text();
        (!is_bare_redirect || text != old.to_text()).then(|| Put::new(stale.expected, text, Care::Page))
    }

    /// The files of our folder that a person's own text links to, from anywhere in Obsidian's vault.
    pub fn linked_by_people(&self, state: &State) -> FxHashSet<String> {
        let (root, prefix) = place::enclosing(self.vault);
        let files = disk::list(&root, "", |_| true);
        let links_in = |file: &String| -> Option<Vec<String>> {
            let ours = file.strip_prefix(&prefix);
            let is_generated =
                ours.is_some_and(|path| self.manifest.is_some_and(|manifest| manifest.data.contains_key(path)));
            let is_untouched = ours.and_then(|path| state.pages.get(path)).is_some_and(|known| !known.is_personal);
            if is_generated || is_untouched || !matches!(paths::extension(file), "md" | "canvas") {
                return None;
            }
            let bytes = crate::base::files::read_at_most(&root.join(file), disk::MAX_PAGE_BYTES).ok()?;
            let text = match ours.map(|path| document::read(path, &bytes)) {
                Some(Reading::Ours(page)) => format!("---\n{}---\n{}", page.properties.personal(), page.tail),
                _ if file.ends_with(".canvas") => canvas_as_markdown(&bytes)?,
                _ => String::from_utf8_lossy(&bytes).into_owned(),
            };
            Some(
                markdown::outline(&text)
                    .links
                    .into_iter()
                    .map(|(link, _)| link.target)
                    .filter(|target| !target.is_empty())
                    .collect(),
            )
        };
        let links: Vec<_> = files
            .par_iter()
            .filter_map(|file| Some((file, links_in(file).filter(|links| !links.is_empty())?)))
            .collect();
        let resolver = (!links.is_empty()).then(|| Resolver::new(&files));
        // A link by bare name needs no redirect while a wanted page has that name.
        let wanted: FxHashSet<&str> = self.pages.entries().iter().map(|entry| entry.path.as_str()).collect();
        let target_of = |target: &str, from: &str| {
            let fitting = resolver.as_ref()?.candidates(target, from);
            let mut ours = fitting.iter().map(|&index| files[index].strip_prefix(&prefix));
            let best = ours.next()??;
            (ours.flatten().filter(|path| wanted.contains(path)).count() != 1).then(|| best.to_owned())
        };
        links.iter().flat_map(|(from, targets)| targets.iter().filter_map(|target| target_of(target, from))).collect()
    }
}

/// The text cards of a canvas, and a link for each of its file cards.
fn canvas_as_markdown(bytes: &[u8]) -> Option<String> {
    let canvas: serde_json::Value = serde_json::from_slice(bytes).ok()?;
    let card = |node: &serde_json::Value| match node["file"].as_str() {
        Some(file) => format!("[[{file}]]\n\n"),
        None => format!("{}\n\n", node["text"].as_str().unwrap_or("")),
    };
    Some(canvas["nodes"].as_array()?.iter().map(card).collect())
}
