//! What a gate is about to do, written down first, so that the next one can undo it after a crash.
//!
//! It lies in git's own folder, where no test sees it. It is sealed, since a repository can hold a folder that git
//! takes for its own.

use crate::base::error::{Error, Result};
use crate::base::seal;
use crate::change::draft::FileChange;
use crate::change::repository::Repository;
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

/// Whether a gate is running in the checkout, or was killed there.
pub fn exists(repository: &Repository) -> bool {
    repository.git_folder.join(FOLDER).join(JOURNAL).exists()
}

/// The right to run a gate in a checkout. It ends with its process.
pub struct Turn {
    pub folder: PathBuf,
    _lock: File,
}

impl Turn {
    /// `None` while another gate runs.
    pub fn take(repository: &Repository) -> Result<Option<Self>> {
        let folder = repository.git_folder.join(FOLDER);
        let failed = |cause| Error::io("lock", &folder, &cause);
        fs::create_dir_all(&folder).map_err(failed)?;
        let lock = File::create(folder.join("lock")).map_err(failed)?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { folder, _lock: lock })),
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

    /// What an earlier gate began and never ended.
    pub fn unfinished(&self) -> Result<Option<Journal>> {
        let path = self.folder.join(JOURNAL);
        if !path.exists() {
            return Ok(None);
        }
        let bytes = seal::read(&path).unwrap_or_default();
        let journal = bytes.strip_prefix(&[VERSION]).and_then(|rest| postcard::from_bytes(rest).ok());
        journal.map(Some).ok_or_else(|| {
            Error::new(format!("{} is damaged, or from another checkout or version of obs", path.display()))
                .help("check `git status` and delete the file")
        })
    }
}
