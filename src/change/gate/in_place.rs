//! Tries a draft in the working folder, and puts the folder back if the tests fail.
//!
//! Nobody can tell what the tests wrote from what a person saved meanwhile, so neither is ever deleted.

use super::Repository;
use super::journal::{Edited, Journal, Turn};
use super::test_run::TestCommand;
use crate::base::error::{Error, Result};
use crate::base::text::first_of;
use crate::base::{files, paths};
use crate::change::Gate;
use crate::change::draft::{Content, Draft, FileChange};
use crate::change::report::{Applied, Outcome};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const SHOWN: usize = 5;
const HEAD_MOVED: &str = "another commit has been checked out or made since the edits, so nothing was restored";

pub fn run(turn: &Turn, draft: &Draft, command: &TestCommand, gate: &Gate, applied: &mut Applied) -> Result<()> {
    let repository = turn.repository;
    let files = Vec::from_iter(draft.files.iter().map(|(path, file)| (repository.path(path), file.clone())));
    if let Some((path, _)) = files.iter().find(|(path, file)| !holds(repository, path, &file.before)) {
        return Err(Error::new(format!("{path} changed while the edits were checked")).help("try again"));
    }
    let folders = files.iter().flat_map(|(path, _)| paths::ancestors(path));
    let new_folders: BTreeSet<&str> = folders.filter(|folder| !repository.top.join(folder).exists()).collect();
    let new_folders = new_folders.into_iter().rev().map(String::from).collect();
    let edited = Edited { head: repository.head.clone(), files, new_folders };
    turn.begin(&Journal::InPlace(edited.clone()))?;
    let written = edited.files.iter().try_for_each(|(path, file)| put(repository, path, &file.after));
    let tried = written.and_then(|()| command.run(&draft.project.root, false, &gate.stop));
    if matches!(tried, Ok((_, None))) {
        let mut others = repository.uncommitted().unwrap_or_default();
        others.retain(|path| edited.file(path).is_none_or(|file| !holds(repository, path, &file.after)));
        let changed = format!("these also changed while the tests ran: {}", first_of(&others, SHOWN));
        applied.warnings.extend((!others.is_empty()).then_some(changed));
    } else {
        // If this fails the journal stays, and the next run tries again.
        applied.warnings.extend(restore(turn, &edited).map_err(|error| error.help("then run `obs apply --recover`"))?);
    }
    turn.end()?;
    let (tests, failure) = tried?;
    (applied.tests, applied.outcome) = (Some(tests), failure.unwrap_or(Outcome::Applied));
    Ok(())
}

impl Edited {
    fn file(&self, path: &str) -> Option<&FileChange> {
        self.files.iter().find(|(it, _)| it == path).map(|(_, file)| file)
    }

    fn remove_new_folders(&self, repository: &Repository) {
        // One that holds something else stays.
        self.new_folders.iter().for_each(|folder| drop(fs::remove_dir(repository.top.join(folder))));
    }
}

fn holds(repository: &Repository, path: &str, content: &Option<Content>) -> bool {
    let found = files::inside(&repository.top, path).and_then(|path| Content::read(&path));
    found.is_ok_and(|found| found.as_ref().map(|it| &it.bytes) == content.as_ref().map(|it| &it.bytes))
}

fn put(repository: &Repository, path: &str, content: &Option<Content>) -> Result<()> {
    let path = files::inside(&repository.top, path)?;
    match content.as_ref().ok_or_else(|| fs::remove_file(&path)) {
        Ok(content) => content.write(&path),
        Err(Err(cause)) if !files::is_absent(&cause) => Err(Error::io("delete", &path, &cause)),
        Err(_) => Ok(()),
    }
}

/// Straight after the tests. The folder was clean before, so all that differs is put back.
fn restore(turn: &Turn, edited: &Edited) -> Result<Vec<String>> {
    let (repository, mut aside) = (turn.repository, Aside { turn, folder: None, paths: Vec::new() });
    if repository.head_has_moved_from(&edited.head) {
        return Ok(vec![HEAD_MOVED.into()]);
    }
    for (path, file) in &edited.files {
        if !holds(repository, path, &file.after) && !holds(repository, path, &file.before) {
            aside.take(path)?;
        }
        put(repository, path, &file.before)?;
    }
    let mut others = repository.uncommitted()?;
    // With its rules back, git may ignore what a changed `.gitignore` exposed.
    others.sort_by_key(|path| paths::file_name(path) != ".gitignore");
    let rules_changed = others.first().is_some_and(|path| paths::file_name(path) == ".gitignore");
    for path in others.iter().filter(|path| edited.file(path).is_none()) {
        let is_ignored = || repository.git(&["check-ignore", "-q", "--", &format!("./{path}")]).is_ok();
        if repository.top.join(path).is_dir()
            || repository.filter_of(path)?.is_some()
            || (rules_changed && is_ignored())
        {
            continue;
        }
        aside.take(path)?;
        // It fails for a file that git does not track, which is to stay away.
        if repository.git(&["checkout-index", "--", path]).is_err() {
            files::remove_empty_folders(&repository.top, path);
        }
    }
    edited.remove_new_folders(repository);
    let (moved, left) = (first_of(&aside.paths, SHOWN), repository.uncommitted()?);
    let moved =
        aside.folder.map(|it| format!("what else changed while the tests ran was moved to {}: {moved}", it.display()));
    let left = (!left.is_empty()).then(|| format!("these could not be put back: {}", first_of(&left, SHOWN)));
    Ok(moved.into_iter().chain(left).collect())
}

/// After a crash a person may have worked on, so only a file that still holds exactly the edit is put back.
pub fn recover(repository: &Repository, edited: &Edited) -> Result<Vec<String>> {
    if repository.head_has_moved_from(&edited.head) {
        return Ok(vec![format!("an earlier change was interrupted, but {HEAD_MOVED}")]);
    }
    let (mut restored, mut kept) = (Vec::new(), Vec::new());
    for (path, file) in &edited.files {
        if let Ok(absolute) = files::inside(&repository.top, path) {
            absolute.parent().into_iter().for_each(files::remove_temporaries);
        }
        if holds(repository, path, &file.after) || holds(repository, path, &file.before) {
            put(repository, path, &file.before)?;
            restored.push(path.clone());
        } else {
            kept.push(path.clone());
        }
    }
    edited.remove_new_folders(repository);
    let note =
        |what: &str, paths: &[String]| (!paths.is_empty()).then(|| format!("{what}: {}", first_of(paths, SHOWN)));
    let restored = note("undid an interrupted change", &restored);
    Ok(restored.into_iter().chain(note("edited since an interrupted change, and left as they are", &kept)).collect())
}

/// Keeps files that are in the way, in a folder beside the journal.
struct Aside<'t> {
    turn: &'t Turn<'t>,
    folder: Option<PathBuf>,
    paths: Vec<String>,
}

impl Aside<'_> {
    fn take(&mut self, path: &str) -> Result<()> {
        let from = self.turn.repository.top.join(path);
        let is_direct =
            paths::folder(path).is_empty() || files::inside(&self.turn.repository.top, paths::folder(path)).is_ok();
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
