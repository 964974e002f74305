//! Brings the vault in line with the pages that a build wants.
//!
//! The order makes a crash harmless at any point. Everything is drafted before anything is written;
//! the manifest lists a page before it exists; a person's text reaches its new place on disk before
//! it leaves the old one, and taking it in twice adds it once.

use super::disk::{self, Care, Slot};
use super::moves::{Renames, Router, Traveller};
use super::session::Session;
use super::state::Stamp;
use super::survey::{Survey, survey};
use super::update::{Context, Listing, PageUpdate};
use super::{Content, Manifest, Notice, Pages, Report, State, manifest, place};
use crate::base::error::{Error, Result};
use crate::base::locale::Locale;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::path::Path;

/// How often to start over for files that a person saved meanwhile.
const ROUNDS: usize = 8;
/// How many removed pages are watched for being saved again.
const REMEMBERED_REMOVALS: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Options<'a> {
    pub project: &'a str,
    pub language: Locale,
    /// What was scanned, for the manifest. It must not depend on where the project lies.
    pub scope: serde_json::Value,
    /// Reports what would change, and changes nothing.
    pub check_only: bool,
    /// Source files whose pages are written before the others are drafted. Leave it empty when
    /// templates have changed: an error in another page then leaves the whole vault as it was.
    pub first: &'a [String],
}

/// The caller holds the project's write lock, unless it only checks.
pub fn write(vault: &Path, pages: &dyn Pages, options: &Options, previous: &State) -> Result<Report> {
    let now = now()?;
    let mut session = Session::new(vault, options);
    round(&mut session, pages, previous, &now)?;
    for _ in 1..ROUNDS {
        if std::mem::take(&mut session.busy).is_empty() {
            break;
        }
        let previous = std::mem::take(&mut session.report.state);
        round(&mut session, pages, &previous, &now)?;
    }
    Ok(session.finish())
}

/// In RFC 3339, to the second.
fn now() -> Result<String> {
    let Some(fixed) = std::env::var("SOURCE_DATE_EPOCH").ok().filter(|text| !text.is_empty()) else {
        return Ok(format!("{:.0}", jiff::Timestamp::now()));
    };
    let time = fixed
        .trim()
        .parse()
        .ok()
        .filter(|&seconds| seconds >= 0)
        .and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
    let error =
        || Error::new(format!("SOURCE_DATE_EPOCH is `{fixed}`")).help("set it to the seconds since 1970, or unset it");
    time.map(|time| time.to_string()).ok_or_else(error)
}

fn round(session: &mut Session, pages: &dyn Pages, previous: &State, now: &str) -> Result<()> {
    let (vault, options, entries) = (session.vault, session.options, pages.entries());
    let found = manifest::find(vault)?;
    session.report.notices.extend(found.damaged_text.as_ref().map(|_| Notice::DamagedManifest));
    let old = found.manifest.as_ref();
    let context =
        Context { vault, pages, manifest: old, locale: options.language, today: now.split('T').next().unwrap_or(now) };
    let wanted: FxHashMap<&str, usize> = entries.iter().map(|entry| entry.path.as_str()).zip(0..).collect();
    let is_manifest_as_left = old.is_some() && previous.manifest == Stamp::at(&vault.join(found.name));
    let Survey { known, stale, wrecks, guests, recased } =
        survey(vault, entries, &wanted, old, previous, is_manifest_as_left);

    let mut travellers: Vec<Traveller> = stale.iter().map(Traveller::of_page).collect();
    travellers.extend(stale.iter().flat_map(|stale| Traveller::guests_of(&stale.path, &stale.document)).chain(guests));
    let mut renames = Renames::read(vault);
    Router { vault, pages, wanted: &wanted, stale: &stale }.route(&mut travellers, &mut renames)?;
    let mut arrivals: Vec<Vec<&Traveller>> = vec![Vec::new(); entries.len()];
    for traveller in travellers.iter().filter(|traveller| !traveller.belongings.is_empty()) {
        if let Some(to) = traveller.to.as_ref().filter(|to| entries[to.entry].path != traveller.source) {
            arrivals[to.entry].push(traveller);
        }
    }

    let draft = |indices: Vec<usize>| -> Result<Vec<(usize, PageUpdate)>> {
        let change = |index: usize| (index, context.change(index, known[index], &arrivals[index]));
        // The slow pages, overviews, come last in the plan. Begun first, they leave no core alone at the end.
        let mut changes: Vec<(usize, Result<PageUpdate>)> =
            indices.into_iter().rev().par_bridge().map(change).collect();
        // In order again, so that an error does not depend on which thread was faster.
        changes.sort_unstable_by_key(|(index, _)| *index);
        changes.into_iter().map(|(index, change)| Ok((index, change?))).collect()
    };
    let is_early = |&index: &usize| {
        let is_saved = entries[index].subject.as_ref().is_some_and(|subject| options.first.contains(&subject.path));
        is_saved && known[index].is_some() && arrivals[index].is_empty() && renames.0.is_empty()
    };
    let (early, late): (Vec<usize>, Vec<usize>) = (0..entries.len()).partition(is_early);
    let mut changes = draft(early)?;
    session.apply(&context, &mut changes)?;
    changes.extend(draft(late)?);
    if changes.iter().any(|(_, change)| matches!(change.listing, Listing::Seed)) && !may_seed(&context, options)? {
        changes.retain(|(_, change)| !matches!(change.listing, Listing::Seed));
    }

    let mut new = Manifest::new(options.project, options.language, options.scope.clone());
    for (index, change) in &changes {
        let page = entries[*index].path.clone();
        match &change.listing {
            Listing::Page => new.pages.push(page),
            Listing::Data(hash) => drop(new.data.insert(page, hash.clone())),
            Listing::Blocked(reason) => session.report.notices.push(Notice::LeftAlone { page, reason: reason.clone() }),
            Listing::Seed | Listing::Nothing => {}
        }
    }
    new.pages.sort_unstable();
    session.report.pages = new.pages.len();

    session.prepare(&renames, &recased)?;
    let mut on_disk = old.cloned();
    if let Some(interim) = interim_manifest(old, &new, now) {
        session.replace(found.name, &interim.to_json(), Care::Whole)?;
        session.report.manifest_changed = true;
        on_disk = Some(interim);
    }
    session.apply(&context, &mut changes)?;
    let known = changes.iter().filter_map(|(index, change)| Some((entries[*index].path.clone(), change.known?)));
    session.report.state.pages = known.collect();
    new.redirects = session.retire(&context, &stale, &travellers)?;
    for (path, expected) in &wrecks {
        session.remove(path, *expected)?;
    }
    for (path, hash) in old.iter().flat_map(|old| &old.data).filter(|(path, _)| !wanted.contains_key(path.as_str())) {
        session.retire_data(path, hash)?;
    }

    let is_unchanged = session.report.written.is_empty() && session.report.removed.is_empty();
    new.indexed_at = on_disk.as_ref().map_or(now, |old| &old.indexed_at).to_owned();
    if !is_unchanged || on_disk.as_ref() != Some(&new) {
        session.report.manifest_changed |= on_disk.as_ref() != Some(&new);
        new.indexed_at = now.to_owned();
        if on_disk.as_ref() != Some(&new) {
            session.replace(found.name, &new.to_json(), Care::Whole)?;
        }
    }
    session.conclude();
    let removed = session.report.removed.iter().chain(&previous.removed).take(REMEMBERED_REMOVALS);
    session.report.state.removed = removed.cloned().collect();
    session.report.state.manifest =
        Stamp::at(&vault.join(found.name)).filter(|_| session.busy.is_empty() && !options.check_only);
    Ok(())
}

/// The manifest to write before any new file: it lists both what is there and what is about to be.
fn interim_manifest(old: Option<&Manifest>, new: &Manifest, now: &str) -> Option<Manifest> {
    let mut interim = Manifest { indexed_at: now.to_owned(), ..new.clone() };
    let Some(old) = old else { return Some(interim) };
    if old.pages == new.pages && new.data.keys().all(|path| old.data.contains_key(path)) {
        return None;
    }
    interim.pages = old.pages.iter().chain(&new.pages).collect::<BTreeSet<_>>().into_iter().cloned().collect();
    interim.data.extend(old.data.clone());
    interim.redirects = old.redirects.clone();
    Some(interim)
}

/// Settings are for a vault that is all ours, and are no part of being up to date.
fn may_seed(context: &Context, options: &Options) -> Result<bool> {
    if options.check_only || !place::enclosing(context.vault).1.is_empty() {
        return Ok(false);
    }
    for path in disk::list(context.vault, ".obsidian", |_| true) {
        let index = context.pages.entries().iter().position(|entry| entry.path == path);
        let draft = index.map(|index| context.pages.draft(index, None)).transpose()?.flatten();
        match (draft.map(|draft| draft.content), disk::read(context.vault, &path)) {
            (Some(Content::Seed(text)), Slot::File(bytes, _)) if text.as_bytes() == bytes => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}
