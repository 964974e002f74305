//! Reading and writing files safely: within a limit, whole or not at all, and never outside a root.

use crate::base::error::{Error, Result};
use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};

/// How the temporary files of [`write_atomic`] begin.
pub const TEMPORARY_PREFIX: &str = ".obs-tmp-";
const MAX_RECORD_BYTES: u64 = 64 << 20;

/// As [`replace`], but missing folders are made.
pub fn write_atomic(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(folder_of(path)).map_err(|cause| Error::io("write", path, &cause))?;
    replace(path, bytes)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes the folders between `base` and `path`, but neither of the two: if `base` was deleted, it stays so.
pub fn make_way_to(base: &Path, path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), |folder| make_folder_below(base, folder))
}

/// As [`make_way_to`], and `folder` too.
pub fn make_folder_below(base: &Path, folder: &Path) -> io::Result<()> {
    if folder == base || folder.is_dir() {
        return Ok(());
    }
    make_way_to(base, folder)?;
    match fs::create_dir(folder) {
        // Another thread may have made it.
        Err(_) if folder.is_dir() => Ok(()),
        made => made,
    }
}

/// Replaces the file at `path` in one step and flushes it to disk. An existing file's permissions are kept.
/// A symlink at `path` is replaced, not followed.
pub fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let folder = folder_of(path);
    let write = || -> io::Result<()> {
        let mut file =
            tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| fs::File::create_new(path))?;
        if let Some(old) = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file_mut().write_all(bytes.as_ref())?;
        file.as_file().sync_data()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| Error::io("write", path, &cause))
}

/// Removes what a killed [`write_atomic`] left in `folder`. Call it only as the folder's one writer.
pub fn remove_temporaries(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// All of a stream, unless it has more than `limit` bytes, which is a whole number of MiB.
pub fn take_at_most(stream: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, limit).map(|()| bytes)
}

/// As [`take_at_most`], but a file that is known to be too large is not read at all.
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    check_size(file.metadata()?.len(), limit)?;
    take_at_most(file, limit)
}

pub fn check_size(bytes: u64, limit: u64) -> io::Result<()> {
    let refusal = || io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than {} MiB", limit >> 20));
    if bytes > limit { Err(refusal()) } else { Ok(()) }
}

/// The file's bytes, or `None` if there is no such file.
pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    if_present(path, fs::read(path))
}

/// As [`read_if_present`], for a manifest or another program's settings, which are parsed whole.
pub fn read_record(path: &Path) -> Result<Option<Vec<u8>>> {
    if_present(path, read_at_most(path, MAX_RECORD_BYTES))
}

fn if_present(path: &Path, read: io::Result<Vec<u8>>) -> Result<Option<Vec<u8>>> {
    match read {
        Ok(bytes) => Ok(Some(bytes)),
        Err(cause) if is_absent(&cause) => Ok(None),
        Err(cause) => Err(Error::io("read", path, &cause)),
    }
}

pub fn is_absent(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Whether `relative` is plain names joined by `/`: no root, drive, `.`, `..` or backslash.
pub fn is_plain_relative(relative: &str) -> bool {
    let is_name = |part: &str| matches!(Path::new(part).components().next(), Some(Component::Normal(_)));
    !relative.contains(['\\', '\0']) && relative.split('/').all(is_name)
}

/// `root` joined with `relative`, provided that it stays inside `root` and that no part of it below
/// `root` is a symlink. The file need not exist.
pub fn inside(root: &Path, relative: &str) -> Result<PathBuf> {
    if !is_plain_relative(relative) {
        return Err(Error::new(format!("`{relative}` is not a path inside {}", root.display()))
            .help("give a relative path, with `/` between its parts and no `..`"));
    }
    let (mut path, mut exists) = (root.to_path_buf(), true);
    for part in relative.split('/') {
        path.push(part);
        match exists.then(|| fs::symlink_metadata(&path)) {
            Some(Ok(found)) if found.is_symlink() => {
                return Err(Error::new(format!("{} is a symlink, which obs does not follow", path.display()))
                    .help("put a real file or folder in its place"));
            }
            Some(Err(_)) => exists = false,
            _ => {}
        }
    }
    Ok(path)
}

/// Removes the folders around `relative` that are now empty, up to but not including `root`.
pub fn remove_empty_folders(root: &Path, relative: &str) {
    let mut folders = crate::base::paths::ancestors(relative).filter(|folder| !folder.is_empty());
    folders.all(|folder| fs::remove_dir(root.join(folder)).is_ok());
}
