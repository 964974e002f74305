//! Writes the difference into the site's folder. `.obs-generated` lists our files with their hashes,
//! and a file that has other content is somebody else's: it is neither replaced nor deleted.

use super::Files;
use crate::base::error::{Error, Result};
use crate::base::files;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

/// Its name also keeps the folder out of the index.
const RECORD: &str = ".obs-generated";
const VERSION: u32 = 1;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    version: u32,
    /// While a file is being replaced it has two hashes, so that a crash leaves it ours either way.
    #[serde(default)]
    files: BTreeMap<String, Vec<String>>,
}

#[derive(Debug, Default, Serialize)]
pub struct Written {
    pub written: Vec<String>,
    pub removed: Vec<String>,
    /// Every file of the site.
    #[serde(skip)]
    pub all: BTreeSet<String>,
    /// Changes with any of them.
    #[serde(skip)]
    pub digest: u64,
}

enum Found {
    Nothing,
    Wanted,
    Ours,
    /// With the reason to leave it alone.
    Foreign(String),
}

pub fn is_site(folder: &Path) -> bool {
    folder.join(RECORD).is_file()
}

/// A checkout on Windows may have changed the line ends.
fn hash(bytes: &[u8]) -> String {
    let plain = || xxh3_64(&bytes.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<_>>());
    format!("{:016x}", if memchr::memchr(b'\r', bytes).is_some() { plain() } else { xxh3_64(bytes) })
}

pub(super) fn write(out: &Path, wanted: &Files, warnings: &mut Vec<String>) -> Result<Written> {
    let record_path = files::inside(out, RECORD)?;
    let old = files::read_if_present(&record_path)?.and_then(|bytes| serde_json::from_slice::<Record>(&bytes).ok());
    let old = old.unwrap_or_default();
    if old.version > VERSION {
        let message =
            format!("{} has format version {}, newer than this obs knows", record_path.display(), old.version);
        return Err(Error::new(message).help("upgrade obs; the site was not changed"));
    }
    let hashes = wanted.par_iter().map(|(path, bytes)| (path.clone(), vec![hash(bytes)]));
    let mut new = Record { version: VERSION, files: hashes.collect() };
    let look = |path: &str| match files::inside(out, path).and_then(|file| files::read_if_present(&file)) {
        Err(error) => Found::Foreign(error.message),
        Ok(None) => Found::Nothing,
        Ok(Some(bytes)) => {
            let hash = hash(&bytes);
            let is_in = |record: &Record| record.files.get(path).is_some_and(|known| known.contains(&hash));
            match () {
                () if is_in(&new) => Found::Wanted,
                () if is_in(&old) || (bytes.is_empty() && old.files.contains_key(path)) => Found::Ours,
                () => {
                    Found::Foreign("obs did not write it, or it was edited; delete it to get the generated one".into())
                }
            }
        }
    };

    let mut result = Written { all: wanted.keys().cloned().collect(), ..Written::default() };
    // First, since a new file may take the place of an old folder or differ from an old file only in case.
    for path in old.files.keys().filter(|path| !wanted.contains_key(*path) && matches!(look(path), Found::Ours)) {
        fs::remove_file(out.join(path)).map_err(|cause| Error::io("remove", &out.join(path), &cause))?;
        files::remove_empty_folders(out, path);
        result.removed.push(path.clone());
    }
    let found: Vec<(&String, Found)> = wanted.par_iter().map(|(path, _)| (path, look(path))).collect();
    let mut meanwhile = new.clone();
    for (path, found) in found {
        match found {
            Found::Wanted => {}
            Found::Foreign(reason) => {
                warnings.push(format!("{path} in the site was left alone: {reason}"));
                for record in [&mut new, &mut meanwhile] {
                    record.files.remove(path);
                }
            }
            Found::Nothing | Found::Ours => {
                meanwhile
                    .files
                    .entry(path.clone())
                    .or_default()
                    .extend(old.files.get(path).into_iter().flatten().cloned());
                result.written.push(path.clone());
            }
        }
    }
    let json = |record: &Record| serde_json::to_string_pretty(record).unwrap_or_default() + "\n";
    if meanwhile != old {
        files::write_atomic(&record_path, json(&meanwhile))?;
    }
    // One that was killed may have left temporary files.
    files::remove_temporaries(out);
    result.written.par_iter().try_for_each(|path| put(out, path, &wanted[path]))?;
    let json = json(&new);
    if meanwhile != new {
        files::write_atomic(&record_path, &json)?;
    }
    Ok(Written { digest: xxh3_64(json.as_bytes()), ..result })
}

/// In one step, but with no wait for the disk: all of it can be made again.
fn put(out: &Path, path: &str, bytes: &[u8]) -> Result<()> {
    let file = out.join(path);
    let staged = out.join(format!("{}{:016x}", files::TEMPORARY_PREFIX, xxh3_64(path.as_bytes())));
    let attempt = || {
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&staged, bytes)?;
        fs::rename(&staged, &file)
    };
    attempt().inspect_err(|_| drop(fs::remove_file(&staged))).map_err(|cause| Error::io("write", &file, &cause))
}
