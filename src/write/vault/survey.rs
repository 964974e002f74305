//! Looks at the vault before a write: which pages are as we left them, and which are no longer wanted.

use super::disk::{self, Expected, Slot};
use super::document::{self, Reading};
use super::moves::{Stale, Traveller};
use super::state::{Known, Stamp};
use super::{Entry, Manifest, State, links, notes};
use crate::base::files;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::path::Path;

pub(super) const ORPHANS: &str = "notes/orphaned";
/// The folders that hold pages, apart from the top one.
const FOLDERS: [&str; 3] = ["symbols", "features", "guides"];

#[derive(Default)]
pub(super) struct Survey {
    /// For each entry, what the cache knows of it, provided that the file has not changed since.
    pub known: Vec<Option<Known>>,
    pub stale: Vec<Stale>,
    /// Unwanted pages that a crash left empty.
    pub wrecks: Vec<(String, Expected)>,
    /// The guests on wanted pages.
    pub guests: Vec<Traveller>,
    /// Pages whose name changed only in letter case, on a disk that ignores it: old and new path.
    pub recased: Vec<(String, String)>,
}

pub(super) fn survey(
    vault: &Path,
    entries: &[Entry],
    wanted: &FxHashMap<&str, usize>,
    manifest: Option<&Manifest>,
    state: &State,
    is_manifest_as_left: bool,
) -> Survey {
    let look = |entry: &Entry| {
        let stamp = Stamp::at(&vault.join(&entry.path));
        let known = state.pages.get(&entry.path).copied().filter(|known| Some(known.stamp) == stamp);
        let may_have_guests = stamp.is_some() && known.is_none_or(|known| known.is_personal);
        (known, if may_have_guests { guests(vault, &entry.path) } else { Vec::new() })
    };
    let (known, guests): (Vec<_>, Vec<_>) = entries.par_iter().map(look).unzip();
    let mut survey = Survey { known, guests: guests.into_iter().flatten().collect(), ..Survey::default() };

    let listed = manifest.iter().flat_map(|manifest| manifest.pages.iter().chain(&manifest.redirects));
    let listed: BTreeSet<&String> = listed.filter(|path| !wanted.contains_key(path.as_str())).collect();
    let mut others = disk::list(vault, ORPHANS, |_| false);
    if !is_manifest_as_left {
        others.extend(disk::list(vault, "", |folder| {
            FOLDERS.iter().any(|ours| crate::base::paths::is_within(folder, ours))
        }));
    }
    let unwanted: BTreeSet<&String> = listed.iter().copied().chain(&others).chain(&state.removed).collect();
    let unwanted =
        unwanted.into_par_iter().filter(|path| !wanted.contains_key(path.as_str()) && files::is_plain_relative(path));
    let found: Vec<_> = unwanted
        .filter(|path| path.ends_with(".md"))
        .filter_map(|path| {
            let slot = disk::read(vault, path);
            let Slot::File(bytes, _) = &slot else { return None };
            Some((path, slot.expected(), document::read(path, bytes)))
        })
        .collect();
    let mut folded = None;
    for (path, expected, reading) in found {
        let folded = folded.get_or_insert_with(|| {
            entries.iter().map(|entry| (links::fold(&entry.path), &entry.path)).collect::<FxHashMap<_, _>>()
        });
        if let Some(&new) = folded.get(&links::fold(path)).filter(|new| disk::read(vault, new).expected() == expected) {
            survey.recased.push((path.clone(), new.clone()));
            continue;
        }
        match reading {
            Reading::Ours(document) => survey.stale.push(Stale { path: path.clone(), expected, document }),
            Reading::Wreck if listed.contains(path) && !path.starts_with("notes/") => {
                survey.wrecks.push((path.clone(), expected))
            }
            _ => {}
        }
    }
    survey
}

fn guests(vault: &Path, path: &str) -> Vec<Traveller> {
    if let Slot::File(bytes, _) = disk::read(vault, path)
        && memchr::memmem::find(&bytes, notes::GUEST_START.as_bytes()).is_some()
        && let Reading::Ours(document) = document::read(path, &bytes)
    {
        return Traveller::guests_of(path, &document).collect();
    }
    Vec::new()
}
