//! Tries a draft in the working folder, and puts the folder back if the tests fail.
//!
//! Nobody can tell what the tests wrote from what a person saved meanwhile, so neither is ever deleted.

use super::journal::{Edited, Journal, Turn};
use crate::base::error::{Error, Result};
use crate::base::order::Order;
use crate::base::text::first_of;
use crate::base::{files, paths};
use crate::change::draft::{Content, Draft, FileChange};
use crate::change::report::{Applied, Outcome};
use crate::change::repository::Repository;
use crate::change::test_run::{Root, Tests};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const SHOWN: usize = 5;
const HEAD_MOVED: &str = "another commit has been checked out or made since the edits, so nothing was restored";

pub fn run(repository: &Repository, turn: &Turn, draft: &Draft, tests: &Tests, applied: &mut Applied) -> Result<()> {
    let edited = Edited::of(repository, draft)?;
    turn.begin(&Journal::InPlace(edited.clone()))?;
    let written = edited.files.iter().try_for_each(|(path, file)| put(repository, path, &file.after));
    let trial = written.and_then(|()| tests.run(Root::Checkout(&draft.project.root)));
    if trial.as_ref().is_ok_and(|trial| trial.failure.is_none()) {
        let mut others = repository.uncommitted().unwrap_or_default();
        others.retain(|path| edited.file(path).is_none_or(|file| !holds(repository, path, &file.after)));
        note(&mut applied.warnings, "these also changed while the tests ran", &others);
    } else {
        // If this fails the journal stays, and the next run tries again.
        let notes = restore(repository, turn, &edited).map_err(|error| error.help("then run `obs apply --recover`"))?;
        applied.warnings.extend(notes);
    }
    turn.end()?;
    applied.record(trial?, Outcome::Applied);
    Ok(())
}

impl Edited {
    fn of(repository: &Repository, draft: &Draft) -> Result<Self> {
        let files = Vec::from_iter(draft.files.iter().map(|(path, file)| (repository.path(path), file.clone())));
        if let Some((path, _)) = files.iter().find(|(path, file)| !holds(repository, path, &file.before)) {
            return Err(Error::new(format!("{path} changed while the edits were checked")).help("try again"));
        }
        let folders = files.iter().flat_map(|(path, _)| paths::ancestors(path));
        let missing: BTreeSet<&str> = folders.filter(|folder| !repository.top.join(folder).exists()).collect();
        let new_folders = missing.into_iter().rev().map(String::from).collect();
        Ok(Self { head: repository.head.clone(), files, new_folders })
    }

    fn file(&self, wanted: &str) -> Option<&FileChange> {
        self.files.iter().find(|(path, _)| path == wanted).map(|(_, file)| file)
    }

    fn remove_new_folders(&self, repository: &Repository) {
        for folder in &self.new_folders {
            // One that holds something else stays.
            let _ = fs::remove_dir(repository.top.join(folder));
        }
    }
}

fn note(notes: &mut Vec<String>, what: &str, paths: &[String]) {
    if !paths.is_empty() {
        notes.push(format!("{what}: {}", first_of(paths, SHOWN)));
    }
}

fn holds(repository: &Repository, path: &str, expected: &Option<Content>) -> bool {
    let Ok(found) = files::inside(&repository.top, path).and_then(|path| Content::read(&path)) else { return false };
    found.as_ref().map(|content| &content.bytes) == expected.as_ref().map(|content| &content.bytes)
}

/// Whether a file is as it was before the edit, or as the edit left it.
fn is_undisturbed(repository: &Repository, path: &str, file: &FileChange) -> bool {
    holds(repository, path, &file.after) || holds(repository, path, &file.before)
}

fn put(repository: &Repository, path: &str, content: &Option<Content>) -> Result<()> {
    let path = files::inside(&repository.top, path)?;
    if let Some(content) = content {
        return content.write(&path);
    }
    match fs::remove_file(&path) {
        Err(cause) if !files::is_absent(&cause) => Err(Error::io("delete", &path, &cause)),
        _ => Ok(()),
    }
}

/// Straight after the tests. The folder was clean before, so all that differs is put back.
fn restore(repository: &Repository, turn: &Turn, edited: &Edited) -> Result<Vec<String>> {
    if repository.head_has_moved_from(&edited.head) {
        return Ok(vec![HEAD_MOVED.into()]);
    }
    let mut aside = Aside { top: &repository.top, turn, folder: None, paths: Vec::new() };
    for (path, file) in &edited.files {
        if !is_undisturbed(repository, path, file) {
            aside.take(path)?;
        }
        put(repository, path, &file.before)?;
    }
    restore_others(repository, edited, &mut aside)?;
    edited.remove_new_folders(repository);

    let mut notes = Vec::new();
    if let Some(folder) = &aside.folder {
        let what = format!("what else changed while the tests ran was moved to {}", folder.display());
        note(&mut notes, &what, &aside.paths);
    }
    note(&mut notes, "these could not be put back", &repository.uncommitted()?);
    Ok(notes)
}

fn restore_others(repository: &Repository, edited: &Edited, aside: &mut Aside) -> Result<()> {
    let holds_rules = |path: &String| paths::file_name(path) == ".gitignore";
    let mut others = repository.uncommitted()?;
    // With its rules back, git may ignore what a changed `.gitignore` exposed.
    others.order_by(|path| !holds_rules(path));
    let rules_changed = others.first().is_some_and(holds_rules);
    for path in others.iter().filter(|path| edited.file(path).is_none()) {
        let is_beyond_git = repository.top.join(path).is_dir() || repository.filter_of(path)?.is_some();
        if is_beyond_git || (rules_changed && repository.ignores(path)) {
            continue;
        }
        aside.take(path)?;
        // It fails for a file that git does not track, which is to stay away.
        if repository.git(&["checkout-index", "--", path]).is_err() {
            files::remove_empty_folders(&repository.top, path);
        }
    }
    Ok(())
}

/// After a crash a person may have worked on, so only a file that still holds exactly the edit is put back.
pub fn recover(repository: &Repository, edited: &Edited) -> Result<Vec<String>> {
    if repository.head_has_moved_from(&edited.head) {
        return Ok(vec![format!("an earlier change was interrupted, but {HEAD_MOVED}")]);
    }
    let mut restored = Vec::new();
    let mut kept = Vec::new();
    for (path, file) in &edited.files {
        if let Ok(absolute) = files::inside(&repository.top, path)
            && let Some(folder) = absolute.parent()
        {
            files::remove_temporaries(folder);
        }
        if is_undisturbed(repository, path, file) {
            put(repository, path, &file.before)?;
            restored.push(path.clone());
        } else {
            kept.push(path.clone());
        }
    }
    edited.remove_new_folders(repository);
    let mut notes = Vec::new();
    note(&mut notes, "undid an interrupted change", &restored);
    note(&mut notes, "edited since an interrupted change, and left as they are", &kept);
    Ok(notes)
}

/// Keeps files that are in the way, in a folder beside the journal.
struct Aside<'a> {
    top: &'a Path,
    turn: &'a Turn,
    folder: Option<PathBuf>,
    paths: Vec<String>,
}

impl Aside<'_> {
    fn take(&mut self, path: &str) -> Result<()> {
        let from = self.top.join(path);
        let is_direct = paths::folder(path).is_empty() || files::inside(self.top, paths::folder(path)).is_ok();
        if !is_direct || fs::symlink_metadata(&from).is_err() {
            return Ok(());
        }
        let failed = |cause| Error::io("move aside", &from, &cause);
        let folder = match self.folder.take() {
            Some(folder) => folder,
            None => tempfile::Builder::new().prefix("kept-").tempdir_in(&self.turn.folder).map_err(failed)?.keep(),
        };
        move_file(&from, &self.folder.insert(folder).join(path)).map_err(failed)?;
        self.paths.push(path.into());
        Ok(())
    }
}

/// git's folder may be on another disk.
fn move_file(from: &Path, to: &Path) -> std::io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::rename(from, to).or_else(|_| fs::copy(from, to).and_then(|_| fs::remove_file(from)))
}
