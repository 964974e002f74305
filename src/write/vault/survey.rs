//! Looks at the vault before a write: which pages are as we left them, and which are no longer wanted.

use super::copies::Missing;
use super::data::Condition;
use super::disk::{self, Expected, Slot};
use super::document::{self, Reading};
use super::moves::{Stale, Traveller};
use super::share::{NOTES, Share};
use super::state::{self, Known, Stamp, Stamps};
use super::update::Context;
use super::words::OldNames;
use super::{Entry, State, bytes, conflict, data, links, notes};
use crate::base::{files, paths};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::Path;

#[derive(Default)]
pub(super) struct Survey {
    pub stamps: Stamps,
    /// For each entry, what the cache knows of it, provided that the file has not changed since.
    pub known: Vec<Option<Known>>,
    pub stale: Vec<Stale>,
    /// Unwanted files that hold nothing of a person's: canvases, bases, and pages that a crash left empty.
    pub litter: Vec<(String, Expected)>,
    /// The guests on wanted pages.
    pub guests: Vec<Traveller>,
    /// Pages whose name changed only in letter case, on a disk that ignores it: old and new path.
    pub recased: Vec<(String, String)>,
    /// People's own pages that hold a merge conflict.
    pub conflicts: Vec<String>,
    /// For [`State::bystanders`].
    pub bystanders: Stamps,
}

/// A Markdown file at a path that the build does not want.
struct Unwanted {
    path: String,
    stamp: Stamp,
    expected: Expected,
    reading: Reading,
    has_conflict: bool,
}

impl Survey {
    pub fn take(context: &Context, state: &State) -> Self {
        let mut survey = Self { stamps: state::stamps(context.vault, context.share), ..Self::default() };
        survey.look_at_wanted(context, state);
        let unwanted = survey.read_unwanted(context, state);
        survey.sort_out(context, unwanted);
        survey.find_unwanted_data(context);
        survey
    }

    pub fn old_names(&self) -> OldNames {
        let names = |stale: &Stale| {
            Some((paths::stem(&stale.path).to_owned(), paths::stem(stale.original.as_ref()?).to_owned()))
        };
        self.stale.iter().filter_map(names).collect()
    }

    fn look_at_wanted(&mut self, context: &Context, state: &State) {
        let look = |entry: &Entry| {
            // A disk that ignores letter case may have listed it under another spelling.
            let stamp = self.stamps.get(&entry.path).copied().or_else(|| Stamp::at(&context.vault.join(&entry.path)));
            let known = state.pages.get(&entry.path).filter(|known| Some(known.stamp) == stamp);
            let may_have_guests = stamp.is_some() && known.is_none_or(|known| known.is_personal);
            (known.cloned(), if may_have_guests { guests(context.vault, &entry.path) } else { Vec::new() })
        };
        let (known, guests): (Vec<_>, Vec<_>) = context.pages.entries().par_iter().map(look).unzip();
        self.known = known;
        self.guests = guests.into_iter().flatten().collect();
    }

    /// In order of path.
    fn read_unwanted(&mut self, context: &Context, state: &State) -> Vec<Unwanted> {
        let redirects = context.manifest.iter().flat_map(|manifest| &manifest.redirects);
        // A page that is gone may have been moved to any folder of a personal vault.
        let is_page_gone =
            || context.manifest.iter().flat_map(|it| &it.pages).any(|page| !self.stamps.contains_key(page));
        let elsewhere = if context.share != Share::All && is_page_gone() {
            Share::All.surroundings(context.vault)
        } else {
            Vec::new()
        };
        let mut paths = BTreeSet::new();
        for path in self.stamps.keys().chain(redirects).chain(&elsewhere) {
            if context.wanted.contains_key(path.as_str()) || !path.ends_with(".md") || !files::is_plain_relative(path) {
                continue;
            }
            match state.bystanders.get(path) {
                Some(stamp) if self.stamps.get(path) == Some(stamp) => _ = self.bystanders.insert(path.clone(), *stamp),
                _ => _ = paths.insert(path.clone()),
            }
        }
        paths.into_par_iter().filter_map(|path| Unwanted::read(context.vault, path)).collect()
    }

    fn sort_out(&mut self, context: &Context, unwanted: Vec<Unwanted>) {
        let by_folded_path: LazyCell<FxHashMap<String, &String>, _> = LazyCell::new(|| {
            context.pages.entries().iter().map(|entry| (links::fold(&entry.path), &entry.path)).collect()
        });
        let missing = LazyCell::new(|| Missing::find(context, &self.stamps));
        for Unwanted { path, stamp, expected, reading, has_conflict } in unwanted {
            let is_same_file = |wanted: &&&String| disk::read(context.vault, wanted).expected() == expected;
            if let Some(&wanted) = by_folded_path.get(&links::fold(&path)).filter(is_same_file) {
                self.recased.push((path, wanted.clone()));
                continue;
            }
            let original = match &reading {
                Reading::Misplaced(document) => missing.original(context, &path, document),
                _ => None,
            };
            match reading {
                Reading::Ours(document) => self.stale.push(Stale { path, original, expected, document }),
                Reading::Misplaced(document) if original.is_some() => {
                    self.stale.push(Stale { path, original, expected, document });
                }
                Reading::Wreck if context.was_listed(&path) && !paths::is_within(&path, NOTES) => {
                    self.litter.push((path, expected));
                }
                _ if has_conflict && context.share.takes(context.vault, &path) => self.conflicts.push(path),
                _ => _ = self.bystanders.insert(path, stamp),
            }
        }
    }

    /// A generated canvas or base that was changed is a person's now.
    fn find_unwanted_data(&mut self, context: &Context) {
        let is_unwanted = |path: &&String| data::is_data(path) && !context.wanted.contains_key(path.as_str());
        let is_in_our_place = |path: &&String| matches!(paths::folder(path), "" | "tables");
        for path in self.stamps.keys().filter(is_unwanted).filter(is_in_our_place) {
            let slot = disk::read(context.vault, path);
            let Slot::File(bytes, _) = &slot else { continue };
            let text = bytes::to_text(bytes);
            let was_ours = data::is_sealed(&text) || context.manifest.is_some_and(|it| it.data.contains_key(path));
            if was_ours && context.condition(path, &text, "") == Condition::Untouched {
                self.litter.push((path.clone(), slot.expected()));
            }
        }
    }
}

impl Unwanted {
    fn read(vault: &Path, path: String) -> Option<Self> {
        let slot = disk::read(vault, &path);
        let Slot::File(bytes, stamp) = &slot else { return None };
        Some(Self {
            reading: document::read_in(vault, &path, bytes),
            has_conflict: conflict::first_line(&bytes::to_text(bytes)).is_some(),
            stamp: *stamp,
            expected: slot.expected(),
            path,
        })
    }
}

fn guests(vault: &Path, path: &str) -> Vec<Traveller> {
    if let Slot::File(bytes, _) = disk::read(vault, path)
        && memchr::memmem::find(&bytes, notes::GUEST_START.as_bytes()).is_some()
        && let Reading::Ours(document) | Reading::Misplaced(document) = document::read_in(vault, path, &bytes)
    {
        return Traveller::guests_of(path, &document);
    }
    Vec::new()
}
