//! Proof that obs wrote a record or a cache in this very checkout, and that no repository brought it.
//!
//! A seal is a hash keyed with the inode and the time of birth of a file or folder. The file system chooses both when
//! it makes one, so a clone, a pull or a copy can neither foresee nor keep them, and no key has to be stored anywhere.

use crate::base::error::{Error, Result};
use crate::base::files;
use sha2::{Digest, Sha256};
use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};

const SEAL_BYTES: usize = 16;
const SEAL_DIGITS: usize = 2 * SEAL_BYTES;
/// Ends the name of the file that holds the seal of a database.
const SEAL_SUFFIX: &str = "-seal";
/// SQLite plays these into a database as it opens it.
const JOURNAL_SUFFIXES: [&str; 3] = ["-wal", "-shm", "-journal"];

/// The seal of `content` at `place`, a file or folder. `None` if that is missing or a symlink.
pub fn of(place: &Path, content: &[u8]) -> Option<String> {
    let metadata = fs::symlink_metadata(place).ok().filter(|metadata| !metadata.is_symlink())?;
    let birth = metadata.created().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    let hash = Sha256::new()
        .chain_update(birth.unwrap_or_default().as_nanos().to_le_bytes())
        .chain_update(position(place, &metadata))
        .chain_update(content)
        .finalize();
    Some(hash.iter().take(SEAL_BYTES).map(|byte| format!("{byte:02x}")).collect())
}

#[cfg(unix)]
fn position(_: &Path, metadata: &Metadata) -> Vec<u8> {
    std::os::unix::fs::MetadataExt::ino(metadata).to_le_bytes().to_vec()
}

#[cfg(not(unix))]
fn position(place: &Path, _: &Metadata) -> Vec<u8> {
    place.as_os_str().as_encoded_bytes().to_vec()
}

/// Writes a record with the seal of its content and folder in front. The folder must exist.
pub fn write(path: &Path, content: &[u8]) -> Result<()> {
    let seal = path.parent().and_then(|folder| of(folder, content)).unwrap_or_default();
    files::replace(path, [seal.as_bytes(), content].concat())
}

/// What [`write`] left at `path`; `None` for a file that is missing, was changed or came from elsewhere.
pub fn read(path: &Path) -> Option<Vec<u8>> {
    fs::symlink_metadata(path).ok().filter(Metadata::is_file)?;
    let bytes = files::read_record(path).ok()??;
    let (seal, content) = bytes.split_at_checked(SEAL_DIGITS)?;
    let is_sealed = of(path.parent()?, content)?.as_bytes() == seal;
    is_sealed.then(|| content.to_vec())
}

/// Makes an empty database in place of whatever was there. It changes in place, so the file itself is sealed.
pub fn create_database(path: &Path) -> Result<()> {
    for suffix in JOURNAL_SUFFIXES.into_iter().chain([""]) {
        let old = with_suffix(path, suffix);
        match fs::remove_file(&old) {
            Err(cause) if !files::is_absent(&cause) => return Err(Error::io("replace", &old, &cause)),
            _ => {}
        }
    }
    File::create_new(path).map_err(|cause| Error::io("write", path, &cause))?;
    let seal = of_database(path).unwrap_or_default();
    files::replace(&with_suffix(path, SEAL_SUFFIX), seal)
}

/// Whether [`create_database`] made the file that is at `path` now. Ask before SQLite sees it.
pub fn is_own_database(path: &Path) -> bool {
    let seal_file = with_suffix(path, SEAL_SUFFIX);
    let is_seal = |metadata: Metadata| metadata.is_file() && metadata.len() == SEAL_DIGITS as u64;
    fs::symlink_metadata(&seal_file).is_ok_and(is_seal)
        && fs::read_to_string(&seal_file).is_ok_and(|stored| Some(stored) == of_database(path))
}

/// It covers the folder too, which a repository could make a symlink to another project's.
fn of_database(path: &Path) -> Option<String> {
    let folder_seal = of(path.parent()?, b"")?;
    of(path, folder_seal.as_bytes())
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
