//! The notes that must leave their page, and where they go.

use super::disk::{self, Expected, Slot};
use super::document::Document;
use super::notes::{self, Belongings};
use super::privacy::UNPUBLISHED;
use super::route::Router;
use super::update::Context;
use super::{Entry, Subject, markdown};
use crate::base::error::Result;
use std::collections::BTreeMap;
use std::path::Path;

/// A page of ours that the build no longer wants: also a redirect, or orphaned notes.
pub(super) struct Stale {
    pub path: String,
    /// Its path before a person renamed it.
    pub original: Option<String>,
    pub expected: Expected,
    pub document: Document,
}

/// A subject that needs a place, with whatever a person wrote about it.
pub(super) struct Traveller {
    /// The file that holds it now.
    pub source: String,
    /// The page where it began.
    pub from: String,
    pub subject: Option<Subject>,
    pub belongings: Belongings,
    pub is_guest: bool,
    /// Its file is a page of orphaned notes.
    pub is_orphaned: bool,
    /// Its page is private, or a comment lies around it.
    is_hidden: bool,
    /// `None` if its subject is gone.
    pub to: Option<Destination>,
}

#[derive(Clone)]
pub(super) struct Destination {
    pub entry: usize,
    pub subject: Option<Subject>,
    /// The page is not the subject's own.
    pub is_guest: bool,
}

pub(super) struct Moves {
    /// One for each stale page, in order, and then the guests.
    pub travellers: Vec<Traveller>,
    pub renames: Renames,
}

impl Moves {
    /// `guests` are those on the pages that stay. It reads the vault and changes nothing.
    pub fn find(context: &Context, stale: &[Stale], guests: Vec<Traveller>) -> Result<Self> {
        let mut travellers: Vec<Traveller> = stale.iter().map(Traveller::of_page).collect();
        travellers.extend(stale.iter().flat_map(|stale| Traveller::guests_of(&stale.path, &stale.document)));
        travellers.extend(guests);
        let renames = Router::new(context, Renames::read(context.vault)).route(stale, &mut travellers)?;
        Ok(Self { travellers, renames })
    }

    /// For each entry, those that bring it notes from another page.
    pub fn arrivals(&self, entries: &[Entry]) -> Vec<Vec<&Traveller>> {
        let mut arrivals = vec![Vec::new(); entries.len()];
        for traveller in self.travellers.iter().filter(|traveller| !traveller.belongings.is_empty()) {
            if let Some(to) = traveller.to.as_ref().filter(|to| entries[to.entry].path != traveller.source) {
                arrivals[to.entry].push(traveller);
            }
        }
        arrivals
    }
}

impl Traveller {
    fn of_page(stale: &Stale) -> Self {
        let document = &stale.document;
        let belongings = document.belongings();
        Self {
            source: stale.path.clone(),
            from: document.properties.text("obs_from").or(stale.original.clone()).unwrap_or_else(|| stale.path.clone()),
            subject: document.subject(),
            is_guest: false,
            is_orphaned: document.is_orphan(),
            is_hidden: !belongings.is_empty() && document.properties.is_private(),
            belongings,
            to: None,
        }
    }

    pub fn guests_of(path: &str, document: &Document) -> Vec<Self> {
        let notes = document.notes();
        let comments = markdown::comments(&notes);
        let traveller = |(block, guest): (std::ops::Range<usize>, notes::Guest)| Self {
            source: path.to_owned(),
            from: guest.from,
            subject: Some(guest.subject),
            belongings: guest.belongings,
            is_guest: true,
            is_orphaned: document.is_orphan(),
            is_hidden: document.properties.is_private()
                || comments.iter().any(|comment| comment.contains(&block.start)),
            to: None,
        };
        notes::guests(&notes).into_iter().map(traveller).collect()
    }

    /// What it takes to another page: its belongings, as private as they were here.
    pub fn luggage(&self) -> Belongings {
        let mut belongings = self.belongings.clone();
        if self.is_hidden && !belongings.is_private() {
            belongings.properties.push_str(UNPUBLISHED);
        }
        belongings
    }
}

/// A subject's path and qualified name. A page with no subject stands as its own path.
pub(super) type Name = (String, String);

/// The renames that a build has recognised. The evidence for them is in the old pages, so they are
/// saved before any page is written, for a build that has to finish the work of a killed one.
#[derive(Clone, Default)]
pub(super) struct Renames(pub BTreeMap<Name, Name>);

impl Renames {
    fn read(vault: &Path) -> Self {
        let Slot::File(bytes, _) = disk::read(vault, disk::JOURNAL) else { return Self::default() };
        let pairs: Vec<(Name, Name)> = serde_json::from_slice(&bytes).unwrap_or_default();
        Self(pairs.into_iter().collect())
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&Vec::from_iter(&self.0)).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
