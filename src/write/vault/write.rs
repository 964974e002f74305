//! Brings the vault in line with the pages that a build wants.
//!
//! The order makes a crash harmless at any point. Everything is drafted before anything is written;
//! the manifest lists a page before it exists; a person's text reaches its new place on disk before
//! it leaves the old one, and taking it in twice adds it once.

use super::disk::{self, Slot};
use super::moves::Moves;
use super::session::Session;
use super::share::{self, Share};
use super::survey::Survey;
use super::update::{Context, Listing, PageUpdate};
use super::words::OldNames;
use super::{Content, Manifest, Notice, Pages, Report, State, identity, manifest, owner, place, retire};
use crate::base::error::{Error, Result};
use crate::base::locale::Locale;
use rayon::prelude::*;
use std::path::Path;
use std::sync::OnceLock;

/// How often to start over for files that a person saved meanwhile.
const ROUNDS: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Options<'a> {
    pub project: &'a str,
    /// The name of the project's folder.
    pub folder_name: &'a str,
    pub language: Locale,
    /// Where the repository's site shows a file; empty if there is none.
    pub origin: &'a str,
    /// What was scanned, for the manifest. It must not depend on where the project lies.
    pub scope: serde_json::Value,
    /// The vault lies below the project's root.
    pub is_in_project: bool,
    /// The vault is known to be this project's, whatever it describes now.
    pub is_own: bool,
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
        if session.busy.is_empty() {
            break;
        }
        session.busy.clear();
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
    let seconds = fixed.trim().parse().ok().filter(|&seconds| seconds >= 0);
    match seconds.and_then(|seconds| jiff::Timestamp::from_second(seconds).ok()) {
        Some(time) => Ok(time.to_string()),
        None => {
            Err(Error::new(format!("SOURCE_DATE_EPOCH is `{fixed}`"))
                .help("set it to the seconds since 1970, or unset it"))
        }
    }
}

fn round(session: &mut Session, pages: &dyn Pages, previous: &State, now: &str) -> Result<()> {
    let (vault, options) = (session.vault, session.options);
    let found = manifest::find(vault)?;
    if found.is_damaged() {
        session.report.notices.push(Notice::DamagedManifest);
    }
    let mut context = Context {
        vault,
        pages,
        wanted: pages.entries().iter().map(|entry| entry.path.as_str()).zip(0..).collect(),
        manifest: found.manifest.as_ref(),
        is_first_build: found.is_first_build(vault),
        old_names: OldNames::default(),
        unmerged: OnceLock::new(),
        share: Share::settle(vault, &found, options.is_in_project),
        locale: options.language,
        today: now.split_once('T').map_or(now, |(day, _)| day),
        examined: 0.into(),
    };

    let mut survey = Survey::take(&context, previous);
    let is_as_we_left_it = survey.known.iter().any(Option::is_some);
    if !options.is_own && !is_as_we_left_it {
        owner::refuse_foreign(vault, survey.stamps.keys(), pages, options)?;
    }
    context.old_names = survey.old_names();
    session.stamps = std::mem::take(&mut survey.stamps);
    let moves = Moves::find(&context, &survey.stale, std::mem::take(&mut survey.guests))?;
    let mut updates = draft(session, &context, &survey, &moves)?;
    session.report.examined += std::mem::take(context.examined.get_mut());
    let mut manifest = list(session, &context, &updates);

    session.prepare(&moves.renames, &survey.recased)?;
    let is_identity_new = identity::save(session, &manifest, found.name, context.share)?;
    let interim = manifest.interim(context.manifest, now);
    if let Some(interim) = &interim {
        session.replace(found.name, &interim.to_json())?;
        session.report.manifest_changed = true;
    }
    session.apply(&context, &mut updates)?;
    let known = |update: &PageUpdate| Some((context.path(update.entry).to_owned(), update.known.clone()?));
    session.report.state.pages = updates.iter().filter_map(known).collect();
    manifest.redirects = retire::unwanted(session, &context, &survey, &moves.travellers)?;
    let in_conflict = updates.iter().filter(|update| update.known.as_ref().is_some_and(|known| known.has_conflict));
    let in_conflict = in_conflict.map(|update| context.path(update.entry).to_owned()).chain(survey.conflicts);
    session.report.notices.extend(in_conflict.map(|page| Notice::Conflict { page }));
    session.report.state.bystanders = survey.bystanders;

    save_manifest(session, found.name, manifest, interim.as_ref().or(context.manifest), now)?;
    // The manifest is each checkout's own, so a clone is up to date without it.
    session.report.manifest_changed = is_identity_new || session.report.manifest_changed && !options.check_only;
    session.conclude();
    Ok(())
}

/// The update of every wanted file. Those of the files in [`Options::first`] are already applied.
fn draft(session: &mut Session, context: &Context, survey: &Survey, moves: &Moves) -> Result<Vec<PageUpdate>> {
    let entries = context.pages.entries();
    let arrivals = moves.arrivals(entries);
    let draft_all = |entries: Vec<usize>| -> Result<Vec<PageUpdate>> {
        let draft = |entry: usize| (entry, context.update(entry, survey.known[entry].as_ref(), &arrivals[entry]));
        // The slow pages, overviews, come last in the plan. Begun first, they leave no core alone at the end.
        let mut drafted: Vec<_> = entries.into_iter().rev().par_bridge().map(draft).collect();
        // In order again, so that an error does not depend on which thread was faster.
        drafted.sort_unstable_by_key(|(entry, _)| *entry);
        drafted.into_iter().map(|(_, update)| update).collect()
    };
    let first = session.options.first;
    let is_early = |&entry: &usize| {
        let was_saved = entries[entry].subject.as_ref().is_some_and(|subject| first.contains(&subject.path));
        was_saved && survey.known[entry].is_some() && arrivals[entry].is_empty() && moves.renames.is_empty()
    };
    let (early, late) = (0..entries.len()).partition(is_early);
    let mut updates = draft_all(early)?;
    session.apply(context, &mut updates)?;
    let ((), late) = rayon::join(|| context.pages.prepare_overviews(), || draft_all(late));
    updates.extend(late?);

    let is_seed = |update: &PageUpdate| matches!(update.listing, Listing::Seed);
    if updates.iter().any(is_seed) && !may_seed(context, session.options)? {
        updates.retain(|update| !is_seed(update));
    }
    Ok(updates)
}

/// Settings are for a vault that is all ours, and are no part of being up to date.
fn may_seed(context: &Context, options: &Options) -> Result<bool> {
    let (_, way_from_outer_vault) = place::enclosing(context.vault);
    if options.check_only || !way_from_outer_vault.is_empty() {
        return Ok(false);
    }
    for path in disk::list(context.vault, ".obsidian", |_| true) {
        let Some(&entry) = context.wanted.get(path.as_str()) else { return Ok(false) };
        let content = context.pages.draft(entry, None)?.content;
        match (content, disk::read(context.vault, &path)) {
            (Some(Content::Seed(text)), Slot::File(bytes, _)) if text.as_bytes() == bytes => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}

/// The manifest of the updated vault, still without its time and redirects. Reports what is blocked.
fn list(session: &mut Session, context: &Context, updates: &[PageUpdate]) -> Manifest {
    let options = session.options;
    let mut manifest = Manifest::new(options.project, options.language, options.scope.clone());
    manifest.origin = Some(options.origin.to_owned());
    if !share::is_default(context.vault) {
        manifest.share = Some(context.share);
    }
    for update in updates {
        let page = context.path(update.entry).to_owned();
        match &update.listing {
            Listing::Page => manifest.pages.push(page),
            Listing::Data(hash) => _ = manifest.data.insert(page, hash.clone()),
            Listing::Blocked(reason) => session.report.notices.push(Notice::LeftAlone { page, reason: reason.clone() }),
            Listing::Seed | Listing::Nothing => {}
        }
    }
    manifest.pages.sort_unstable();
    session.report.pages = manifest.pages.len();
    manifest
}

/// Its time moves on only if something else has changed.
fn save_manifest(
    session: &mut Session,
    name: &str,
    mut manifest: Manifest,
    on_disk: Option<&Manifest>,
    now: &str,
) -> Result<()> {
    manifest.indexed_at = on_disk.map_or(now, |old| &old.indexed_at).to_owned();
    session.report.manifest_changed |= on_disk != Some(&manifest);
    if session.report.is_current() {
        return Ok(());
    }
    manifest.indexed_at = now.to_owned();
    if on_disk == Some(&manifest) { Ok(()) } else { session.replace(name, &manifest.to_json()) }
}
