//! Reads and changes files in the vault while a person may be saving them.
//! Every change names the content that it expects, and does nothing if it finds other content.

use super::bytes;
use super::state::Stamp;
use crate::base::error::{Error, Result};
use crate::base::files;
use rayon::prelude::*;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use xxhash_rust::xxh3::xxh3_64;

/// A larger file in the vault is left alone.
pub const MAX_PAGE_BYTES: u64 = 16 << 20;
/// All temporary files lie here, so that cleaning up after a crash needs no search.
pub(super) const STAGING: &str = ".obs-staging";
/// Outlives a crash: see `moves::Renames`.
pub(super) const JOURNAL: &str = ".obs-staging/renames.json";
/// How long an editor may take between emptying a file and filling it.
const SAVE_TIME: Duration = Duration::from_millis(100);

pub(super) enum Slot {
    Free,
    File(Vec<u8>, Stamp),
    /// Neither readable nor ours to replace, for this reason.
    Blocked(String),
}

/// The content that a change expects: its hash, or `None` for no file.
pub(super) type Expected = Option<u64>;

impl Slot {
    pub fn expected(&self) -> Expected {
        match self {
            Self::File(bytes, _) => Some(xxh3_64(bytes)),
            _ => None,
        }
    }
}

pub(super) fn read(vault: &Path, relative: &str) -> Slot {
    let Ok(path) = files::inside(vault, relative) else {
        return Slot::Blocked("it is reached through a symlink, which obs does not follow".into());
    };
    let attempt = || -> io::Result<Slot> {
        let mut metadata = fs::symlink_metadata(&path)?;
        let age = metadata.modified().ok().and_then(|time| time.elapsed().ok());
        if let Some(wait) = age.filter(|_| metadata.len() == 0).and_then(|age| SAVE_TIME.checked_sub(age)) {
            std::thread::sleep(wait);
            metadata = fs::symlink_metadata(&path)?;
        }
        if !metadata.is_file() {
            return Ok(Slot::Blocked("it is not a plain file".into()));
        }
        files::check_size(metadata.len(), MAX_PAGE_BYTES)?;
        Ok(Slot::File(fs::read(&path)?, Stamp::of(&metadata)))
    };
    attempt().unwrap_or_else(|cause| match cause.kind() {
        ErrorKind::NotFound => Slot::Free,
        ErrorKind::NotADirectory => Slot::Blocked("a file lies where its folder should be".into()),
        ErrorKind::FileTooLarge => Slot::Blocked(cause.to_string()),
        _ => Slot::Blocked(format!("it cannot be read: {cause}")),
    })
}

/// The files under `folder`, without what Obsidian hides and without following symlinks. Unsorted.
pub(super) fn list(root: &Path, folder: &str, descend: impl Fn(&str) -> bool + Sync) -> Vec<String> {
    let is_safe = folder.is_empty() || files::inside(root, folder).is_ok();
    if is_safe { list_below(root, folder, &descend) } else { Vec::new() }
}

fn list_below(root: &Path, folder: &str, descend: &(dyn Fn(&str) -> bool + Sync)) -> Vec<String> {
    let (mut found, mut folders) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(root.join(folder)).into_iter().flatten().flatten() {
        let (Ok(name), Ok(kind)) = (entry.file_name().into_string(), entry.file_type()) else { continue };
        let is_hidden = name.starts_with('.');
        let path = if folder.is_empty() { name } else { format!("{folder}/{name}") };
        if !is_hidden && kind.is_file() {
            found.push(path);
        } else if !is_hidden && kind.is_dir() && descend(&path) {
            folders.push(path);
        }
    }
    found.par_extend(folders.par_iter().flat_map_iter(|folder| list_below(root, folder, descend)));
    found
}

/// How much a file's content matters.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Care {
    /// The next build makes it again, even if a crash leaves it cut short.
    Page,
    /// It must appear whole or not at all.
    Whole,
    /// A person's text, which must also survive a power cut.
    Durable,
}

pub(super) struct Writer<'a> {
    vault: &'a Path,
    staged: AtomicUsize,
}

impl<'a> Writer<'a> {
    pub fn new(vault: &'a Path) -> Self {
        Self { vault, staged: AtomicUsize::new(0) }
    }

    /// Removes the temporary files of a writer that was killed.
    pub fn sweep(&self) -> Result<()> {
        let staging = files::inside(self.vault, STAGING)?;
        for entry in fs::read_dir(&staging).into_iter().flatten().flatten() {
            if entry.path() != self.vault.join(JOURNAL) {
                let _ = fs::remove_file(entry.path());
            }
        }
        let _ = fs::remove_dir(staging);
        Ok(())
    }

    /// The new file's stamp, or `None` if the content was not the expected one.
    pub fn put(&self, relative: &str, expected: Expected, text: &str, care: Care) -> Result<Option<Stamp>> {
        let path = files::inside(self.vault, relative)?;
        let bytes = &*bytes::from_text(text);
        let attempt = || -> io::Result<Option<Stamp>> {
            if expected.is_none() && care == Care::Page {
                return create(self.vault, &path, bytes, care).map(Some);
            }
            let staged = self.staging_path()?;
            let stamp = create(self.vault, &staged, bytes, care)?;
            let is_done = match expected {
                Some(expected) => replace(&staged, &path, expected, xxh3_64(bytes)),
                None => move_new(self.vault, &staged, &path).map(|()| true),
            };
            let _ = fs::remove_file(&staged);
            if let Some(folder) = path.parent().filter(|_| care == Care::Durable) {
                // Not every system can flush a folder.
                let _ = File::open(folder).and_then(|folder| folder.sync_all());
            }
            Ok(is_done?.then_some(stamp))
        };
        match attempt() {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists && path.exists() => Ok(None),
            outcome => outcome.map_err(|cause| Error::io("write", &path, &cause)),
        }
    }

    /// Whether the file is gone, as opposed to changed.
    pub fn remove(&self, relative: &str, expected: Expected) -> Result<bool> {
        let path = files::inside(self.vault, relative)?;
        let attempt = || -> io::Result<bool> {
            if content(&path)? != expected {
                return Ok(!path.exists());
            }
            let staged = self.staging_path()?;
            files::make_way_to(self.vault, &staged)?;
            fs::rename(&path, &staged)?;
            let is_same = content(&staged)? == expected;
            // If the way back is taken, that is an even later save.
            if is_same
                || move_new(self.vault, &staged, &path).is_err_and(|cause| cause.kind() == ErrorKind::AlreadyExists)
            {
                fs::remove_file(&staged)?;
            }
            Ok(is_same)
        };
        let is_gone = attempt().map_err(|cause| Error::io("remove", &path, &cause))?;
        files::remove_empty_folders(self.vault, relative);
        Ok(is_gone)
    }

    fn staging_path(&self) -> io::Result<PathBuf> {
        let name = format!("{STAGING}/{}-{}", std::process::id(), self.staged.fetch_add(1, Ordering::Relaxed));
        files::inside(self.vault, &name).map_err(|error| io::Error::other(error.message))
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_dir(self.vault.join(STAGING));
    }
}

fn content(path: &Path) -> io::Result<Expected> {
    match fs::read(path) {
        Err(cause) if files::is_absent(&cause) => Ok(None),
        read => Ok(Some(xxh3_64(&read?))),
    }
}

fn create(vault: &Path, path: &Path, bytes: &[u8], care: Care) -> io::Result<Stamp> {
    let mut file = File::create_new(path).or_else(|cause| match cause.kind() {
        ErrorKind::NotFound => files::make_way_to(vault, path).and_then(|()| File::create_new(path)),
        _ => Err(cause),
    })?;
    let mut fill = || {
        file.write_all(bytes)?;
        if care == Care::Durable {
            file.sync_data()?;
        }
        Ok(Stamp::of(&file.metadata()?))
    };
    fill().inspect_err(|_| drop(fs::remove_file(path)))
}

/// A rename that fails if `to` exists.
fn move_new(vault: &Path, from: &Path, to: &Path) -> io::Result<()> {
    files::make_way_to(vault, to)?;
    match fs::hard_link(from, to) {
        Ok(()) => fs::remove_file(from),
        Err(_) if fs::symlink_metadata(to).is_ok() => Err(ErrorKind::AlreadyExists.into()),
        Err(_) => fs::rename(from, to),
    }
}

/// Swaps the two files and then looks at the one swapped out, so that even a save in the last
/// microsecond is seen and put back.
fn replace(staged: &Path, path: &Path, expected: u64, ours: u64) -> io::Result<bool> {
    if content(path)? != Some(expected) {
        return Ok(false);
    }
    fs::set_permissions(staged, fs::metadata(path)?.permissions())?;
    if exchange(staged, path).is_err() {
        return fs::rename(staged, path).map(|()| true);
    }
    if content(staged)? == Some(expected) {
        return Ok(true);
    }
    exchange(staged, path)?;
    if content(staged)? != Some(ours) {
        // Saved once more in between, and the latest save counts.
        exchange(staged, path)?;
    }
    Ok(false)
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
