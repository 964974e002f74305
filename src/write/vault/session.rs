//! Carries out the steps of one write and records them. When only checking, it only records.

use super::disk::{self, Care, Expected, Slot, Writer};
use super::document::{self, Reading};
use super::moves::{Renames, Stale, Traveller};
use super::notes::{self, Guest};
use super::state::Stamp;
use super::survey::ORPHANS;
use super::update::{Context, Listing, PageUpdate, Put};
use super::{Notice, Options, Report, hash};
use crate::base::error::Result;
use crate::base::paths;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;

pub(super) struct Session<'a> {
    pub vault: &'a Path,
    pub options: &'a Options<'a>,
    pub report: Report,
    /// The files that a person saved between our reading and our writing.
    pub busy: FxHashSet<String>,
    /// `None` when only checking.
    writer: Option<Writer<'a>>,
}

impl<'a> Session<'a> {
    pub fn new(vault: &'a Path, options: &'a Options<'a>) -> Self {
        let writer = (!options.check_only).then(|| Writer::new(vault));
        Self { vault, options, report: Report::default(), busy: FxHashSet::default(), writer }
    }

    pub fn finish(self) -> Report {
        let mut report = self.report;
        let reason = "it is being saved all the time; the next build will try again";
        report.notices.extend(self.busy.into_iter().map(|page| Notice::LeftAlone { page, reason: reason.into() }));
        report.notices.sort();
        report.notices.dedup();
        for paths in [&mut report.written, &mut report.removed] {
            paths.sort_unstable();
            paths.dedup();
        }
        if self.options.check_only {
            // Nothing has happened to anyone's notes yet, and the cache would describe unwritten pages.
            report.notices.retain(|notice| matches!(notice, Notice::LeftAlone { .. }));
            report.state = Default::default();
        }
        report
    }

    pub fn prepare(&self, renames: &Renames, recased: &[(String, String)]) -> Result<()> {
        let Some(writer) = &self.writer else { return Ok(()) };
        writer.sweep()?;
        for (old, new) in recased {
            let _ = std::fs::rename(self.vault.join(old), self.vault.join(new));
        }
        if renames.0.is_empty() {
            return Ok(());
        }
        self.replace(disk::JOURNAL, &serde_json::to_string(renames).unwrap_or_default(), Care::Whole)
    }

    pub fn conclude(&self) {
        if self.writer.is_some() && self.busy.is_empty() {
            let _ = std::fs::remove_file(self.vault.join(disk::JOURNAL));
        }
    }

    /// Writes a file that no person edits.
    pub fn replace(&self, path: &str, text: &str, care: Care) -> Result<()> {
        let Some(writer) = &self.writer else { return Ok(()) };
        writer.put(path, disk::read(self.vault, path).expected(), text, care).map(drop)
    }

    fn store(&self, path: &str, put: &Put) -> Result<Option<Stamp>> {
        self.writer
            .as_ref()
            .map_or(Ok(Some(Stamp::default())), |writer| writer.put(path, put.expected, &put.text, put.care))
    }

    fn record(&mut self, path: &str, stamp: Option<Stamp>) -> bool {
        match stamp {
            Some(_) => self.report.written.push(path.to_owned()),
            None => drop(self.busy.insert(path.to_owned())),
        }
        stamp.is_some()
    }

    fn put(&mut self, path: &str, put: &Put) -> Result<bool> {
        let stamp = self.store(path, put)?;
        Ok(self.record(path, stamp))
    }

    pub fn remove(&mut self, path: &str, expected: Expected) -> Result<()> {
        match self.writer.as_ref().map_or(Ok(true), |writer| writer.remove(path, expected))? {
            true => self.report.removed.push(path.to_owned()),
            false => drop(self.busy.insert(path.to_owned())),
        }
        Ok(())
    }

    /// Whether the edits are safe, so that the file at `from` may be replaced.
    fn rescue(&mut self, context: &Context, from: &str, edits: &str) -> Result<bool> {
        if edits.trim().is_empty() {
            return Ok(true);
        }
        let (to, put) = context.rescue(from, edits)?;
        let is_safe = put.map_or(Ok(true), |put| self.put(&to, &put))?;
        self.report.notices.extend(is_safe.then(|| Notice::Rescued { from: from.to_owned(), to }));
        Ok(is_safe)
    }

    /// Writes the changes that are still to be written.
    pub fn apply(&mut self, context: &Context, changes: &mut [(usize, PageUpdate)]) -> Result<()> {
        let path_of = |index: usize| &context.pages.entries()[index].path;
        let mut puts = Vec::new();
        for (index, change) in changes {
            let Some(put) = change.put.take() else { continue };
            if self.rescue(context, path_of(*index), &put.rescue)? {
                puts.push((path_of(*index), change, put));
            } else {
                self.busy.insert(path_of(*index).clone());
                change.known = None;
            }
        }
        let stamps: Vec<_> = puts.par_iter().map(|(path, _, put)| self.store(path, put)).collect::<Result<_>>()?;
        for ((path, change, put), stamp) in puts.into_iter().zip(stamps) {
            change.known = change.known.zip(stamp).map(|(known, stamp)| super::state::Known { stamp, ..known });
            if !matches!(change.listing, Listing::Seed) && self.record(path, stamp) && put.restores_marker {
                self.report.notices.push(Notice::MarkerRestored { page: path.clone() });
            }
        }
        Ok(())
    }

    /// Takes notes away from where they were, now that they have arrived, and removes the stale
    /// pages. `travellers` starts with those of `stale`, in order. Returns the redirects.
    pub fn retire(&mut self, context: &Context, stale: &[Stale], travellers: &[Traveller]) -> Result<Vec<String>> {
        let mut places = Vec::new();
        let mut unfinished = FxHashSet::default();
        for traveller in travellers {
            let place = self.place(context, traveller)?;
            if !traveller.belongings.is_empty() && place.is_none() {
                unfinished.insert(traveller.source.as_str());
            }
            places.push(place);
        }
        let mut leaving: FxHashMap<&str, Vec<&Traveller>> = FxHashMap::default();
        let guests = travellers.iter().zip(&places).filter(|(traveller, _)| traveller.is_guest);
        let is_leaving = |(traveller, place): &(&Traveller, &Option<String>)| {
            place.as_ref().is_some_and(|place| *place != traveller.source || !self.is_up_to_date(traveller))
        };
        for (traveller, _) in guests.filter(is_leaving) {
            leaving.entry(&traveller.source).or_default().push(traveller);
        }

        let (mut redirects, mut linked) = (Vec::new(), None);
        for ((stale, traveller), place) in stale.iter().zip(travellers).zip(places) {
            if traveller.is_orphaned && traveller.to.is_none() {
                continue;
            }
            leaving.remove(stale.path.as_str());
            let edits = if stale.document.is_edited { stale.document.body.as_str() } else { "" };
            if unfinished.contains(stale.path.as_str()) || !self.rescue(context, &stale.path, edits)? {
                self.busy.insert(stale.path.clone());
                continue;
            }
            let earlier = || stale.document.redirect_target().filter(|to| self.is_orphan(to));
            let to = place.or_else(earlier).filter(|_| {
                linked.get_or_insert_with(|| context.linked_by_people(&self.report.state)).contains(&stale.path)
            });
            let Some(to) = to else {
                self.remove(&stale.path, stale.expected)?;
                continue;
            };
            let subject = traveller.to.as_ref().map_or(traveller.subject.as_ref(), |to| to.subject.as_ref());
            if let Some(put) = context.redirect(stale, &to, subject, self.options.project) {
                self.put(&stale.path, &put)?;
            }
            redirects.push(stale.path.clone());
        }
        leaving.into_iter().try_for_each(|(host, guests)| self.see_off(context, host, &guests))?;
        Ok(redirects)
    }

    /// Whether a guest's block still names its subject. An old sketch alone does not fail a check.
    fn is_up_to_date(&self, guest: &Traveller) -> bool {
        let new = guest.to.as_ref().filter(|to| to.is_guest).and_then(|to| to.subject.as_ref());
        new.zip(guest.subject.as_ref())
            .is_some_and(|(new, old)| new == old || self.options.check_only && new.is_named_as(old))
    }

    fn is_orphan(&self, path: &str) -> bool {
        paths::is_within(path, ORPHANS) && matches!(disk::read(self.vault, path), Slot::File(..))
    }

    /// The page that now stands for a traveller and holds its notes, if there is one.
    fn place(&mut self, context: &Context, traveller: &Traveller) -> Result<Option<String>> {
        let (from, has_notes) = (traveller.source.clone(), !traveller.belongings.is_empty());
        if let Some(to) = &traveller.to {
            let to = context.pages.entries()[to.entry].path.clone();
            // The cache has a page only once it is on disk as we want it.
            if has_notes && !self.report.state.pages.contains_key(&to) {
                return Ok(None);
            }
            self.report.notices.extend((has_notes && from != to).then(|| Notice::Moved { from, to: to.clone() }));
            return Ok(Some(to));
        }
        if traveller.is_orphaned {
            return Ok((!traveller.is_guest).then_some(from));
        }
        if !has_notes {
            return Ok(None);
        }
        let (to, put) = context.orphan(traveller)?;
        let is_safe = self.put(&to, &put)?;
        self.report.notices.extend(is_safe.then(|| Notice::Orphaned { from, to: to.clone() }));
        Ok(is_safe.then_some(to))
    }

    /// Takes guests off a page that stays, or updates those that stay on it under a new name or sketch.
    fn see_off(&mut self, context: &Context, host: &str, guests: &[&Traveller]) -> Result<()> {
        let slot = disk::read(self.vault, host);
        let Slot::File(bytes, _) = &slot else { return Ok(()) };
        let Reading::Ours(mut document) = document::read(host, bytes) else { return Ok(()) };
        for traveller in guests {
            let notes = document.notes();
            let is_it = |guest: &Guest| {
                Some(&guest.subject) == traveller.subject.as_ref() && guest.belongings == traveller.belongings
            };
            let Some((range, guest)) = notes::guests(&notes).into_iter().find(|(_, guest)| is_it(guest)) else {
                continue;
            };
            let staying = traveller.to.as_ref().filter(|to| context.pages.entries()[to.entry].path == host);
            match staying.and_then(|to| Some((to.is_guest, to.subject.clone()?))) {
                Some((true, subject)) => {
                    let block = Guest { subject, ..guest }.to_text(context.locale);
                    document.set_notes([&notes[..range.start], &block, &notes[range.end..]].concat());
                }
                own => {
                    document.set_notes(notes::cut(&notes, range));
                    own.iter().for_each(|_| document.adopt(&guest.belongings));
                }
            }
        }
        self.report.state.pages.remove(host);
        self.put(host, &Put::new(slot.expected(), document.to_text(), Care::Durable)).map(drop)
    }

    /// Removes a generated canvas or base that is no longer wanted. One that was changed is a person's now.
    pub fn retire_data(&mut self, path: &str, written: &str) -> Result<()> {
        let slot = disk::read(self.vault, path);
        match &slot {
            Slot::File(bytes, _)
                if !path.starts_with(['.']) && hash::of_text(&String::from_utf8_lossy(bytes)) == written =>
            {
                self.remove(path, slot.expected())
            }
            _ => Ok(()),
        }
    }
}
