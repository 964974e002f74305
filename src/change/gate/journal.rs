//! What a gate is about to do, written down first, so that the next one can undo it after a crash.
//!
//! It lies in git's own folder, where no test sees it. It is sealed, since a repository can hold a folder that git
//! takes for its own.

use super::{Repository, in_place, worktree};
use crate::base::error::{Error, Result};
use crate::base::project::Project;
use crate::base::seal;
use crate::change::draft::FileChange;
use serde::{Deserialize, Serialize};
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

const FOLDER: &str = "obs-code";
const JOURNAL: &str = "journal";
/// The journal's first byte.
const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
pub enum Journal {
    /// The temporary folder that holds it.
    Worktree(PathBuf),
    InPlace(Edited),
}

/// Paths are from the checkout's top.
#[derive(Clone, Serialize, Deserialize)]
pub struct Edited {
    pub head: String,
    pub files: Vec<(String, FileChange)>,
    /// Those that the edits bring into being, innermost first.
    pub new_folders: Vec<String>,
}

/// The right to run a gate in a checkout. It ends with its process.
pub struct Turn<'r> {
    pub repository: &'r Repository,
    pub folder: PathBuf,
    _lock: File,
}

/// Undoes what a gate that was killed left behind, and says what that was.
pub fn recover(project: &Project) -> Result<Vec<String>> {
    let has_journal = |it: &Repository| it.git_folder.join(FOLDER).join(JOURNAL).exists();
    let Some(repository) = Repository::around(project).ok().filter(has_journal) else { return Ok(Vec::new()) };
    match Turn::take(&repository)? {
        Some(turn) => turn.recover(),
        None => Ok(vec!["another change is being tested in this checkout".into()]),
    }
}

impl<'r> Turn<'r> {
    /// `None` while another gate runs.
    pub fn take(repository: &'r Repository) -> Result<Option<Self>> {
        let folder = repository.git_folder.join(FOLDER);
        let failed = |cause| Error::io("lock", &folder, &cause);
        let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock"))).map_err(failed)?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { repository, folder, _lock: lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(failed(cause)),
        }
    }

    pub fn begin(&self, journal: &Journal) -> Result<()> {
        let bytes = postcard::to_extend(journal, vec![VERSION]);
        let bytes = bytes.map_err(|cause| Error::new(format!("cannot record the change: {cause}")))?;
        seal::write(&self.folder.join(JOURNAL), &bytes)
    }

    pub fn end(&self) -> Result<()> {
        let path = self.folder.join(JOURNAL);
        fs::remove_file(&path).map_err(|cause| Error::io("remove", &path, &cause))
    }

    pub fn recover(&self) -> Result<Vec<String>> {
        let path = self.folder.join(JOURNAL);
        if !path.exists() {
            return Ok(Vec::new());
        }
        let bytes = seal::read(&path).unwrap_or_default();
        let journal =
            bytes.strip_prefix(&[VERSION]).and_then(|rest| postcard::from_bytes(rest).ok()).ok_or_else(|| {
                Error::new(format!("{} is damaged, or from another checkout or version of obs", path.display()))
                    .help("check `git status` and delete the file")
            })?;
        let notes = match journal {
            Journal::Worktree(folder) => {
                vec![
                    worktree::remove(self.repository, &folder)
                        .unwrap_or("removed the worktree of an interrupted change".into()),
                ]
            }
            Journal::InPlace(edited) => in_place::recover(self.repository, &edited)?,
        };
        self.end().map(|()| notes)
    }
}
