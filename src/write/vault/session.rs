//! Carries out the steps of one write and records them. When only checking, it only records.

use super::disk::{self, Care, Expected, Writer};
use super::moves::Renames;
use super::state::{self, Known, Stamp, Stamps};
use super::update::{Context, Listing, PageUpdate, Put};
use super::{Notice, Options, Report, State};
use crate::base::error::Result;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::path::Path;

pub(super) struct Session<'a> {
    pub vault: &'a Path,
    pub options: &'a Options<'a>,
    pub report: Report,
    /// The files that a person saved between our reading and our writing.
    pub busy: FxHashSet<String>,
    /// What the survey saw, with our own changes since.
    pub stamps: Stamps,
    /// `None` when only checking.
    writer: Option<Writer<'a>>,
}

impl<'a> Session<'a> {
    pub fn new(vault: &'a Path, options: &'a Options<'a>) -> Self {
        let writer = (!options.check_only).then(|| Writer::new(vault));
        Self {
            vault,
            options,
            report: Report::default(),
            busy: FxHashSet::default(),
            stamps: Stamps::default(),
            writer,
        }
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
            report.notices.retain(Notice::is_standing);
            report.state = State::default();
        } else if !report.notices.iter().any(Notice::is_standing) {
            report.state.disk_stamp = state::digest(&self.stamps);
        }
        report
    }

    pub fn prepare(&mut self, renames: &Renames, recased: &[(String, String)]) -> Result<()> {
        let Some(writer) = &self.writer else { return Ok(()) };
        writer.sweep()?;
        for (old, new) in recased {
            let _ = std::fs::rename(self.vault.join(old), self.vault.join(new));
        }
        if renames.is_empty() { Ok(()) } else { self.replace(disk::JOURNAL, &renames.to_json()) }
    }

    pub fn conclude(&mut self) {
        if self.writer.is_some() && self.busy.is_empty() {
            let _ = std::fs::remove_file(self.vault.join(disk::JOURNAL));
            self.stamps.remove(disk::JOURNAL);
        }
    }

    /// Writes a file that no person edits.
    pub fn replace(&mut self, path: &str, text: &str) -> Result<()> {
        let put = Put::new(disk::read(self.vault, path).expected(), text.to_owned(), Care::Whole);
        if let Some(stamp) = self.store(path, &put)? {
            self.stamps.insert(path.to_owned(), stamp);
        }
        Ok(())
    }

    /// `None` if the file was saved meanwhile.
    fn store(&self, path: &str, put: &Put) -> Result<Option<Stamp>> {
        match &self.writer {
            Some(writer) => writer.put(path, put.expected, &put.text, put.care),
            None => Ok(Some(Stamp::default())),
        }
    }

    fn record(&mut self, path: &str, stamp: Option<Stamp>) {
        if let Some(stamp) = stamp {
            self.report.written.push(path.to_owned());
            self.stamps.insert(path.to_owned(), stamp);
        } else {
            self.busy.insert(path.to_owned());
        }
    }

    /// Whether it was written.
    pub fn put(&mut self, path: &str, put: &Put) -> Result<bool> {
        let stamp = self.store(path, put)?;
        self.record(path, stamp);
        Ok(stamp.is_some())
    }

    pub fn remove(&mut self, path: &str, expected: Expected) -> Result<()> {
        if self.writer.as_ref().map_or(Ok(true), |writer| writer.remove(path, expected))? {
            self.report.removed.push(path.to_owned());
            self.stamps.remove(path);
        } else {
            self.busy.insert(path.to_owned());
        }
        Ok(())
    }

    /// Whether the edits are safe, so that the file at `from` may be replaced.
    pub fn rescue(&mut self, context: &Context, from: &str, edits: &str) -> Result<bool> {
        if edits.trim().is_empty() {
            return Ok(true);
        }
        let (to, put) = context.rescue(from, edits)?;
        let is_safe = put.map_or(Ok(true), |put| self.put(&to, &put))?;
        if is_safe {
            self.report.notices.push(Notice::Rescued { from: from.to_owned(), to });
        }
        Ok(is_safe)
    }

    /// Writes the updates that are still to be written.
    pub fn apply(&mut self, context: &Context, updates: &mut [PageUpdate]) -> Result<()> {
        let mut ready = Vec::new();
        for update in updates {
            let Some(put) = update.put.take() else { continue };
            let path = context.path(update.entry);
            if self.rescue(context, path, &put.rescue)? {
                ready.push((update, put));
            } else {
                self.busy.insert(path.to_owned());
                update.known = None;
            }
        }
        let stamps = ready.par_iter().map(|(update, put)| self.store(context.path(update.entry), put));
        let stamps: Vec<Option<Stamp>> = stamps.collect::<Result<_>>()?;
        for ((update, put), stamp) in ready.into_iter().zip(stamps) {
            if matches!(update.listing, Listing::Seed) {
                continue;
            }
            let path = context.path(update.entry);
            update.known = update.known.take().zip(stamp).map(|(known, stamp)| Known { stamp, ..known });
            self.record(path, stamp);
            if stamp.is_some() && put.restores_marker {
                self.report.notices.push(Notice::MarkerRestored { page: path.to_owned() });
            }
        }
        Ok(())
    }
}
