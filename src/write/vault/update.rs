//! Works out the new text of one wanted file from its draft and what is on disk. It changes nothing.

use super::disk::{self, Care, Expected, Slot};
use super::document::{self, Document, Generated, Reading};
use super::moves::Traveller;
use super::notes::{self, Guest};
use super::state::{Known, Stamp};
use super::{Content, Entry, Manifest, Pages, hash};
use crate::base::error::Result;
use crate::base::locale::Locale;
use std::hash::BuildHasher;
use std::path::Path;

/// What a write knows throughout.
pub(super) struct Context<'a> {
    pub vault: &'a Path,
    pub pages: &'a dyn Pages,
    pub manifest: Option<&'a Manifest>,
    pub locale: Locale,
    pub today: &'a str,
}

#[derive(Default)]
pub(super) struct PageUpdate {
    pub listing: Listing,
    pub put: Option<Put>,
    /// For the cache. If there is a `put`, the stamp is still to be set.
    pub known: Option<Known>,
}

/// How the manifest shows a file.
#[derive(Default)]
pub(super) enum Listing {
    Page,
    Data(String),
    Seed,
    Blocked(String),
    #[default]
    Nothing,
}

pub(super) struct Put {
    pub expected: Expected,
    pub text: String,
    pub care: Care,
    /// A person's text that the new text lacks; it is saved first.
    pub rescue: String,
    pub restores_marker: bool,
}

impl Put {
    pub fn new(expected: Expected, text: String, care: Care) -> Self {
        Self { expected, text, care, rescue: String::new(), restores_marker: false }
    }
}

impl Context<'_> {
    pub fn change(&self, index: usize, known: Option<Known>, arrivals: &[&Traveller]) -> Result<PageUpdate> {
        let entry = &self.pages.entries()[index];
        let subject_hash = rustc_hash::FxBuildHasher.hash_one(&entry.subject);
        let known = known.filter(|known| known.subject_hash == subject_hash && arrivals.is_empty());
        let Some(draft) = self.pages.draft(index, known.map(|known| known.view_hash))? else {
            return Ok(PageUpdate { listing: Listing::Page, put: None, known });
        };
        let slot = disk::read(self.vault, &entry.path);
        let blocked =
            |reason: &str| PageUpdate { listing: Listing::Blocked(reason.to_owned()), ..PageUpdate::default() };
        let (bytes, stamp) = match (&slot, &draft.content) {
            (Slot::File(..) | Slot::Blocked(_), Content::Seed(_)) => return Ok(PageUpdate::default()),
            (Slot::Blocked(reason), _) => return Ok(blocked(reason)),
            (Slot::File(bytes, stamp), _) => (&bytes[..], *stamp),
            (Slot::Free, _) => (&[][..], Stamp::default()),
        };
        let (properties, body) = match draft.content {
            Content::Note { properties, body } => (properties, body),
            Content::Data(text) => return Ok(self.data_change(entry, text, bytes, slot.expected())),
            Content::Seed(text) => {
                return Ok(PageUpdate {
                    listing: Listing::Seed,
                    put: Some(Put::new(None, text, Care::Whole)),
                    known: None,
                });
            }
        };
        let mut document = match document::read(&entry.path, bytes) {
            Reading::Ours(document) => document,
            Reading::Wreck => Document::default(),
            Reading::Foreign(reason) => return Ok(blocked(reason)),
        };
        let restores_marker = !document.had_marker && !document.tail.trim().is_empty();
        let generated =
            Generated { path: &entry.path, properties: &properties, body: &body, subject: entry.subject.as_ref() };
        let rescue = document.regenerate(&generated, self.today);
        arrivals.iter().for_each(|traveller| self.receive(&mut document, traveller));
        let is_personal = (!bytes.is_empty() || !arrivals.is_empty()) && document.is_personal();
        let (text, care) = (document.to_text(), if is_personal { Care::Durable } else { Care::Page });
        let put =
            (text.as_bytes() != bytes).then(|| Put { expected: slot.expected(), text, care, rescue, restores_marker });
        Ok(PageUpdate {
            listing: Listing::Page,
            put,
            known: Some(Known { view_hash: draft.view_hash, subject_hash, stamp, is_personal }),
        })
    }

    fn receive(&self, document: &mut Document, traveller: &Traveller) {
        match traveller.to.as_ref().filter(|to| to.is_guest).and_then(|to| to.subject.clone()) {
            Some(subject) => {
                let guest = Guest { from: traveller.from.clone(), subject, belongings: traveller.belongings.clone() };
                document.set_notes(notes::with_guest(&document.notes(), &guest, self.locale));
            }
            None => document.adopt(&traveller.belongings),
        }
    }

    /// Obsidian rewrites a canvas when a card is dragged. That stands until our own version changes.
    fn data_change(&self, entry: &Entry, text: String, bytes: &[u8], expected: Expected) -> PageUpdate {
        let old = String::from_utf8_lossy(bytes);
        let (old_hash, new_hash) = (hash::of_text(&old), hash::of_text(&text));
        let written = self.manifest.and_then(|manifest| manifest.data.get(&entry.path));
        let is_empty = old.trim_matches(['\0', '\n']).is_empty();
        let put = match written {
            _ if expected.is_some() && old_hash == new_hash => None,
            _ if is_empty || written == Some(&old_hash) => Some(Put::new(expected, text, Care::Whole)),
            Some(written) if *written == new_hash => None,
            Some(_) => Some(Put { rescue: old.into_owned(), ..Put::new(expected, text, Care::Whole) }),
            None => {
                let reason = "the manifest does not list it; delete it to get the generated file";
                return PageUpdate { listing: Listing::Blocked(reason.into()), ..PageUpdate::default() };
            }
        };
        PageUpdate { listing: Listing::Data(new_hash), put, known: None }
    }
}
