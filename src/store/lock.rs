//! One writer at a time for a project's index and vault.

use crate::base::error::{Error, Result};
use crate::base::project::Project;
use std::fs::{self, File, TryLockError};

const GITIGNORE: &str = "\
# Written by obs. The wiki, config, templates and dictionary are meant to be committed.
/*.db
/*.db-*
/diagrams.cache
/lock
/outputs.json
/site/
/site-kept-*/
/wiki/.obsidian/workspace*.json
";

/// Held by the operating system, so that it ends with its process however that dies.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Calls `on_wait` if another process must finish first.
    pub fn acquire(project: &Project, on_wait: impl FnOnce()) -> Result<Self> {
        if let Some(lock) = Self::try_acquire(project)? {
            return Ok(lock);
        }
        on_wait();
        let file = open(project)?;
        file.lock().map_err(|cause| Error::io("lock", &project.obs_path("lock"), &cause))?;
        Self::held(project, file)
    }

    /// `None` if another process is writing.
    pub fn try_acquire(project: &Project) -> Result<Option<Self>> {
        let file = open(project)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // On a file system without locks, SQLite's own and atomic writes must do.
            Ok(()) | Err(TryLockError::Error(_)) => Self::held(project, file).map(Some),
        }
    }

    /// Tells the file that is locked from a later one of its name; `None` if there is none.
    pub fn file_seal(project: &Project) -> Option<String> {
        crate::base::seal::of(&project.obs_path("lock"), b"")
    }

    fn held(project: &Project, file: File) -> Result<Self> {
        let gitignore = project.obs_path(".gitignore");
        // An empty one is what a crash leaves between creating and writing it.
        if fs::symlink_metadata(&gitignore).map_or(true, |metadata| metadata.is_file() && metadata.len() == 0) {
            fs::write(&gitignore, GITIGNORE).map_err(|cause| Error::io("write", &gitignore, &cause))?;
        }
        Ok(Self { _file: file })
    }
}

fn open(project: &Project) -> Result<File> {
    let (folder, path) = (project.obs_folder(), project.obs_path("lock"));
    if let Some(link) = [&folder, &path].into_iter().find(|path| path.is_symlink()) {
        return Err(Error::new(format!("{} is a symbolic link, and obs does not write through links", link.display()))
            .help("remove the link; `obs wiki build --out DIR` puts the vault elsewhere"));
    }
    project.make_obs_folder()?;
    let file = File::options().create(true).write(true).truncate(false).open(&path);
    file.map_err(|cause| Error::io("write", &path, &cause))
}
