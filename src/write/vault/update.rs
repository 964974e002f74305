//! Works out the new text of one wanted file from its draft and what is on disk. It changes nothing.

use super::data::{self, Condition};
use super::disk::{self, Care, Expected, Slot};
use super::document::{self, Document, Generated, Reading};
use super::moves::Traveller;
use super::notes::{self, Guest};
use super::share::Share;
use super::state::{Known, Stamp};
use super::words::OldNames;
use super::{Content, Draft, Manifest, Pages, bytes, conflict, hash};
use crate::base::error::Result;
use crate::base::locale::Locale;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::BuildHasher;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// What a write knows throughout.
pub(super) struct Context<'a> {
    pub vault: &'a Path,
    pub pages: &'a dyn Pages,
    /// The index of each entry, by its path.
    pub wanted: FxHashMap<&'a str, usize>,
    /// As the last build left it.
    pub manifest: Option<&'a Manifest>,
    pub is_first_build: bool,
    pub share: Share,
    /// Known once the vault has been surveyed.
    pub old_names: OldNames,
    pub unmerged: OnceLock<FxHashSet<String>>,
    pub locale: Locale,
    pub today: &'a str,
    /// For [`Report::examined`](super::Report::examined).
    pub examined: AtomicUsize,
}

pub(super) struct PageUpdate {
    pub entry: usize,
    pub listing: Listing,
    pub put: Option<Put>,
    /// For the cache. If there is a `put`, the stamp is still to be set.
    pub known: Option<Known>,
}

/// How the manifest shows a file.
pub(super) enum Listing {
    Page,
    Data(String),
    Seed,
    Blocked(String),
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

impl PageUpdate {
    fn new(entry: usize, listing: Listing, put: Option<Put>) -> Self {
        Self { entry, listing, put, known: None }
    }

    fn blocked(entry: usize, reason: &str) -> Self {
        Self::new(entry, Listing::Blocked(reason.to_owned()), None)
    }
}

impl<'a> Context<'a> {
    pub fn path(&self, entry: usize) -> &'a str {
        &self.pages.entries()[entry].path
    }

    /// Whether the last build had a page or a redirect at this path.
    pub fn was_listed(&self, path: &str) -> bool {
        self.manifest.is_some_and(|manifest| manifest.lists(path))
    }

    /// The files that git has not merged. It is asked only when that matters.
    pub fn unmerged(&self) -> &FxHashSet<String> {
        self.unmerged.get_or_init(|| conflict::unmerged(self.vault))
    }

    pub fn update(&self, entry: usize, known: Option<&Known>, arrivals: &[&Traveller]) -> Result<PageUpdate> {
        let (path, subject) = (self.path(entry), self.pages.entries()[entry].subject.as_ref());
        let subject_hash = rustc_hash::FxBuildHasher.hash_one(subject);
        let known = known.filter(|known| known.subject_hash == subject_hash && arrivals.is_empty());
        let Draft { basis, content, was_examined } = self.pages.draft(entry, known.map(|known| &known.basis))?;
        self.examined.fetch_add(usize::from(was_examined), Ordering::Relaxed);
        let Some(content) = content else {
            let known = known.map(|&Known { stamp, is_personal, has_conflict, .. }| Known {
                basis,
                subject_hash,
                stamp,
                is_personal,
                has_conflict,
            });
            return Ok(PageUpdate { entry, listing: Listing::Page, put: None, known });
        };
        let slot = disk::read(self.vault, path);
        let (old, stamp) = match (&slot, &content) {
            (Slot::File(..) | Slot::Blocked(_), Content::Seed(_)) => {
                return Ok(PageUpdate::new(entry, Listing::Nothing, None));
            }
            (Slot::Blocked(reason), _) => return Ok(PageUpdate::blocked(entry, reason)),
            (Slot::File(bytes, stamp), _) => (&bytes[..], *stamp),
            (Slot::Free, _) => (&[][..], Stamp::default()),
        };
        let (properties, body) = match content {
            Content::Note { properties, body } => (properties, body),
            Content::Data(text) => return Ok(self.update_data(entry, text, old, slot.expected())),
            Content::Seed(text) => {
                return Ok(PageUpdate::new(entry, Listing::Seed, Some(Put::new(None, text, Care::Whole))));
            }
        };
        let mut document = match document::read_in(self.vault, path, old) {
            Reading::Ours(document) | Reading::Misplaced(document) => document,
            Reading::Wreck => Document::default(),
            Reading::Foreign => return Ok(PageUpdate::blocked(entry, document::FOREIGN)),
        };
        let restores_marker = !document.had_marker && !document.tail.trim().is_empty();
        let rescue = document.regenerate(
            &Generated { path, properties: &properties, body: &body, subject },
            self.today,
            &self.old_names,
        );
        for traveller in arrivals {
            self.receive(&mut document, traveller);
        }
        let is_personal = (!old.is_empty() || !arrivals.is_empty()) && document.is_personal();
        let care = if is_personal { Care::Durable } else { Care::Page };
        let has_conflict = conflict::first_line(&document.tail).is_some();
        let text = document.to_text();
        let is_changed = *bytes::from_text(&text) != *old;
        Ok(PageUpdate {
            entry,
            listing: Listing::Page,
            put: is_changed.then(|| Put { expected: slot.expected(), text, care, rescue, restores_marker }),
            known: Some(Known { basis, subject_hash, stamp, is_personal, has_conflict }),
        })
    }

    fn receive(&self, document: &mut Document, traveller: &Traveller) {
        let belongings = traveller.luggage();
        match traveller.to.as_ref().filter(|to| to.is_guest).and_then(|to| to.subject.clone()) {
            Some(subject) => {
                let guest = Guest { from: traveller.from.clone(), subject, belongings };
                document.set_notes(notes::with_guest(&document.notes(), &guest, self.locale, notes::join));
            }
            None => document.adopt(&belongings),
        }
    }

    /// Obsidian rewrites a canvas when a card is dragged. That stands until our own version changes.
    fn update_data(&self, entry: usize, text: String, old: &[u8], expected: Expected) -> PageUpdate {
        let path = self.path(entry);
        let old = bytes::to_text(old);
        let version = hash::of_text(&text);
        let sealed = data::sealed(path, &text);
        if data::is_same(path, &old, &sealed) {
            return PageUpdate::new(entry, Listing::Data(version), None);
        }
        let put = match self.condition(path, &old, &text) {
            Condition::Untouched => Some(Put::new(expected, sealed, Care::Whole)),
            Condition::Changed(changed) if changed == version => None,
            Condition::Changed(_) => Some(Put { rescue: old.into_owned(), ..Put::new(expected, sealed, Care::Whole) }),
            // Obsidian drops the seal of a base that it saves, and a fresh clone has no manifest to go by.
            Condition::Unknown if self.manifest.is_none() && self.share == Share::All && !self.is_first_build => None,
            Condition::Unknown => return PageUpdate::blocked(entry, document::FOREIGN),
        };
        PageUpdate::new(entry, Listing::Data(version), put)
    }

    /// Of a canvas or base. `new` is empty if none is wanted there.
    pub fn condition(&self, path: &str, text: &str, new: &str) -> Condition {
        let written = self.manifest.and_then(|manifest| manifest.data.get(path));
        data::condition(path, text, written, new, &self.old_names)
    }
}
