//! The end of a write: notes leave where they were, now that they have arrived, and unwanted files go.

use super::disk::{self, Care, Slot};
use super::document::{self, Document, Reading};
use super::keep::ORPHANS;
use super::moves::{Stale, Traveller};
use super::notes::{self, Guest};
use super::session::Session;
use super::survey::Survey;
use super::update::{Context, Put};
use super::{Notice, conflict, keep};
use crate::base::error::Result;
use crate::base::paths;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// `travellers` starts with those of the stale pages, in order. Returns the redirects that stay.
pub(super) fn unwanted(
    session: &mut Session,
    context: &Context,
    survey: &Survey,
    travellers: &[Traveller],
) -> Result<Vec<String>> {
    let mut retirement = Retirement { session, context, linked: None, orphans: FxHashMap::default() };
    let redirects = retirement.pages(&survey.stale, travellers)?;
    for (path, expected) in &survey.litter {
        retirement.session.remove(path, *expected)?;
    }
    Ok(redirects)
}

struct Retirement<'r, 's> {
    session: &'r mut Session<'s>,
    context: &'r Context<'r>,
    /// The files that people link to, once that has been asked.
    linked: Option<FxHashSet<String>>,
    /// By the sketch of their subject.
    orphans: FxHashMap<String, Vec<Orphan>>,
}

struct Orphan {
    page: String,
    notes: String,
}

impl Retirement<'_, '_> {
    fn pages(&mut self, stale: &[Stale], travellers: &[Traveller]) -> Result<Vec<String>> {
        for traveller in travellers.iter().filter(|traveller| traveller.is_orphaned && traveller.to.is_none()) {
            self.remember_orphan(&traveller.source, traveller);
        }
        let mut places = Vec::new();
        let mut unfinished = FxHashSet::default();
        let mut leaving: BTreeMap<&str, Vec<&Traveller>> = BTreeMap::new();
        for traveller in travellers {
            let place = self.place(traveller)?;
            match &place {
                None if !traveller.belongings.is_empty() => _ = unfinished.insert(traveller.source.as_str()),
                Some(place) if traveller.is_guest && (*place != traveller.source || !self.is_up_to_date(traveller)) => {
                    leaving.entry(&traveller.source).or_default().push(traveller);
                }
                _ => {}
            }
            places.push(place);
        }

        let mut redirects = Vec::new();
        for ((stale, traveller), place) in stale.iter().zip(travellers).zip(places) {
            if traveller.is_orphaned && traveller.to.is_none() {
                self.keep_orphan(stale, traveller)?;
                continue;
            }
            leaving.remove(stale.path.as_str());
            if unfinished.contains(stale.path.as_str()) || !self.rescue(stale)? {
                self.session.busy.insert(stale.path.clone());
            } else if self.redirect(stale, traveller, place)? {
                redirects.push(stale.path.clone());
            } else {
                self.session.remove(&stale.path, stale.expected)?;
            }
        }
        for (host, guests) in leaving {
            self.see_off(host, &guests)?;
        }
        Ok(redirects)
    }

    fn rescue(&mut self, stale: &Stale) -> Result<bool> {
        let edits = stale.document.edits("", &self.context.old_names);
        self.session.rescue(self.context, &stale.path, &keep::without_quoted_secrets(&edits))
    }

    fn remember_orphan(&mut self, page: &str, traveller: &Traveller) {
        if let Some(subject) = &traveller.subject {
            let orphan = Orphan { page: page.to_owned(), notes: traveller.belongings.text.clone() };
            self.orphans.entry(subject.sketch.clone()).or_default().push(orphan);
        }
    }

    /// The page of orphaned notes that has some of the traveller's, on a subject just like it.
    fn twin(&self, traveller: &Traveller) -> Option<&str> {
        let mut alike = self.orphans.get(&traveller.subject.as_ref()?.sketch)?.iter();
        alike.find(|orphan| notes::overlap(&orphan.notes, &traveller.belongings.text)).map(|orphan| &*orphan.page)
    }

    /// Orphaned notes that stay where they are need work only after a merge.
    fn keep_orphan(&mut self, stale: &Stale, traveller: &Traveller) -> Result<()> {
        self.name_conflict(&stale.path, &stale.document.tail);
        if stale.document.is_merged
            && let Some(put) = self.context.merged_orphan(stale, traveller)
            && self.session.rescue(self.context, &stale.path, &put.rescue)?
        {
            self.session.put(&stale.path, &put)?;
        }
        Ok(())
    }

    fn name_conflict(&mut self, page: &str, notes: &str) {
        if conflict::first_line(notes).is_some() {
            self.session.report.notices.push(Notice::Conflict { page: page.to_owned() });
        }
    }

    /// Puts a redirect in place of a page that a person links to. Whether one is there now.
    fn redirect(&mut self, stale: &Stale, traveller: &Traveller, place: Option<String>) -> Result<bool> {
        let context = self.context;
        let is_orphan = |path: &String| {
            paths::is_within(path, ORPHANS) && matches!(disk::read(context.vault, path), Slot::File(..))
        };
        let Some(to) = place.or_else(|| stale.document.redirect_target().filter(is_orphan)) else { return Ok(false) };
        let linked = self.linked.get_or_insert_with(|| context.linked_by_people(&self.session.report.state));
        if !linked.contains(&stale.path) {
            return Ok(false);
        }
        let subject = traveller.to.as_ref().map_or(traveller.subject.as_ref(), |to| to.subject.as_ref());
        if let Some(put) = context.redirect(stale, &to, subject, self.session.options.project) {
            self.session.put(&stale.path, &put)?;
        }
        Ok(true)
    }

    /// Whether a guest's block still names its subject. An old sketch alone does not fail a check.
    fn is_up_to_date(&self, guest: &Traveller) -> bool {
        let new = guest.to.as_ref().filter(|to| to.is_guest).and_then(|to| to.subject.as_ref());
        let (Some(new), Some(old)) = (new, &guest.subject) else { return false };
        new == old || self.session.options.check_only && new.is_named_as(old)
    }

    /// The page that now stands for a traveller and holds its notes, if there is one.
    fn place(&mut self, traveller: &Traveller) -> Result<Option<String>> {
        let from = traveller.source.clone();
        let has_notes = !traveller.belongings.is_empty();
        if let Some(to) = &traveller.to {
            let to = self.context.path(to.entry).to_owned();
            // The cache has a page only once it is on disk as we want it.
            if has_notes && !self.session.report.state.pages.contains_key(&to) {
                return Ok(None);
            }
            if has_notes && from != to {
                self.session.report.notices.push(Notice::Moved { from, to: to.clone() });
            }
            return Ok(Some(to));
        }
        if traveller.is_orphaned {
            return Ok((!traveller.is_guest).then_some(from));
        }
        if !has_notes {
            return Ok(None);
        }
        let (to, put) = self.context.orphan(traveller, self.twin(traveller))?;
        if !self.session.put(&to, &put)? {
            return Ok(None);
        }
        self.remember_orphan(&to, traveller);
        self.name_conflict(&to, &traveller.belongings.text);
        self.session.report.notices.push(Notice::Orphaned { from, to: to.clone() });
        Ok(Some(to))
    }

    /// Takes guests off a page that stays, or updates those that stay on it under a new name or sketch.
    fn see_off(&mut self, host: &str, guests: &[&Traveller]) -> Result<()> {
        let slot = disk::read(self.context.vault, host);
        let Slot::File(bytes, _) = &slot else { return Ok(()) };
        let Reading::Ours(mut document) = document::read(host, bytes) else { return Ok(()) };
        for guest in guests {
            self.see_off_one(&mut document, host, guest);
        }
        self.session.report.state.pages.remove(host);
        self.session.put(host, &Put::new(slot.expected(), document.to_text(), Care::Durable))?;
        Ok(())
    }

    fn see_off_one(&self, document: &mut Document, host: &str, traveller: &Traveller) {
        let notes = document.notes();
        let is_traveller = |guest: &Guest| {
            Some(&guest.subject) == traveller.subject.as_ref() && guest.belongings == traveller.belongings
        };
        let Some((range, guest)) = notes::guests(&notes).into_iter().find(|(_, guest)| is_traveller(guest)) else {
            return;
        };
        let staying = traveller.to.as_ref().filter(|to| self.context.path(to.entry) == host);
        if let Some(subject) = staying.filter(|to| to.is_guest).and_then(|to| to.subject.clone()) {
            let renamed = Guest { subject, ..guest };
            let rest = notes::cut(&notes, range.clone());
            let locale = self.context.locale;
            // After a merge, the symbol may be here already under its new name.
            if notes::guests(&rest).iter().any(|(_, other)| other.subject.is_named_as(&renamed.subject)) {
                document.set_notes(notes::with_guest(&rest, &renamed, locale, notes::join));
            } else {
                document.set_notes([&notes[..range.start], &renamed.to_text(locale), &notes[range.end..]].concat());
            }
            return;
        }
        document.set_notes(notes::cut(&notes, range));
        if staying.is_some() {
            document.adopt(&traveller.luggage());
        }
    }
}
