//! Writes the difference into the site's folder. `.obs-generated` lists our files with their hashes,
//! and a file that has other content is somebody else's: it is neither replaced nor deleted.

use super::Files;
use crate::base::error::{Error, Result};
use crate::base::text::count;
use crate::base::{files, paths, project};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

/// Its name also keeps the folder out of the index.
const RECORD: &str = ".obs-generated";
const VERSION: u32 = 1;
const RUN_BY_BROWSERS: &[&str] = &["htm", "html", "js", "mjs", "svg", "xht", "xhtml", "xml"];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    version: u32,
    /// While a file is being replaced it has two hashes, so that a crash leaves it ours either way.
    #[serde(default)]
    files: BTreeMap<String, Vec<String>>,
}

impl Record {
    /// An empty file is what a power cut leaves of one of ours.
    fn lists(&self, path: &str, content: &[u8]) -> bool {
        self.files.get(path).is_some_and(|hashes| content.is_empty() || hashes.contains(&hash(content)))
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Written {
    pub written: Vec<String>,
    pub removed: Vec<String>,
    /// Every file of the site that holds what obs generated.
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

/// What becomes of the pages and scripts in the site's folder that obs did not write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strangers {
    LeaveAlone,
    /// For a folder that a repository may have brought.
    SetAside,
}

pub fn is_site(folder: &Path) -> bool {
    folder.join(RECORD).is_file()
}

/// A checkout on Windows may have changed the line ends.
fn is_same(found: &[u8], wanted: &[u8]) -> bool {
    let is_kept = |byte: &&u8| **byte != b'\r';
    found == wanted || found.iter().filter(is_kept).eq(wanted.iter().filter(is_kept))
}

/// Tells a file that was edited from one that was not. It can be forged, so it never proves that a file is right.
fn hash(bytes: &[u8]) -> String {
    let plain = || xxh3_64(&bytes.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<_>>());
    format!("{:016x}", if memchr::memchr(b'\r', bytes).is_some() { plain() } else { xxh3_64(bytes) })
}

fn read_record(out: &Path) -> Result<Record> {
    let path = files::inside(out, RECORD)?;
    let bytes = files::read_record(&path)?.unwrap_or_default();
    let record: Record = serde_json::from_slice(&bytes).unwrap_or_default();
    if record.version > VERSION {
        let message = format!("{} has format version {}, newer than this obs knows", path.display(), record.version);
        return Err(Error::new(message).help("upgrade obs; the site was not changed"));
    }
    Ok(record)
}

/// Moves to a folder beside the site whatever would outlast [`write`] as a page, a script or in place of a wanted
/// file. Gives a warning if there was any.
pub(super) fn set_aside_strangers(out: &Path, wanted: &Files) -> Result<Option<String>> {
    let record = read_record(out)?;
    let walk =
        ignore::WalkBuilder::new(out).standard_filters(false).filter_entry(|it| it.file_name() != ".git").build();
    let mut strangers = Vec::new();
    for entry in walk.flatten().filter(|entry| entry.file_type().is_some_and(|kind| !kind.is_dir())) {
        let Some(path) = project::relative(out, entry.path()) else { continue };
        let can_run = RUN_BY_BROWSERS.contains(&paths::extension(&path).to_ascii_lowercase().as_str());
        let is_accounted_for = |bytes: Vec<u8>| {
            record.lists(&path, &bytes) || wanted.get(&path).is_some_and(|wanted| is_same(&bytes, wanted))
        };
        if entry.path_is_symlink()
            || (can_run || wanted.contains_key(&path)) && !fs::read(entry.path()).is_ok_and(is_accounted_for)
        {
            strangers.push(path);
        }
    }
    let Some(beside) = out.parent().filter(|_| !strangers.is_empty()) else { return Ok(None) };
    let failed = |cause| Error::io("move files out of", out, &cause);
    let aside = tempfile::Builder::new().prefix("site-kept-").tempdir_in(beside).map_err(failed)?.keep();
    for path in &strangers {
        let place = aside.join(path);
        files::make_way_to(&aside, &place).and_then(|()| fs::rename(out.join(path), place)).map_err(failed)?;
        files::remove_empty_folders(out, path);
    }
    let moved = count(strangers.len(), "file");
    Ok(Some(format!("moved {moved} that obs did not write here out of the site, to {}", aside.display())))
}

pub(super) fn write(out: &Path, wanted: &Files, warnings: &mut Vec<String>) -> Result<Written> {
    let record_path = files::inside(out, RECORD)?;
    let old = read_record(out)?;
    let hashes = wanted.par_iter().map(|(path, bytes)| (path.clone(), vec![hash(bytes)]));
    let mut new = Record { version: VERSION, files: hashes.collect() };
    let look = |path: &str| match files::inside(out, path).and_then(|file| files::read_if_present(&file)) {
        Err(error) => Found::Foreign(error.message),
        Ok(None) => Found::Nothing,
        Ok(Some(bytes)) if wanted.get(path).is_some_and(|wanted| is_same(&bytes, wanted)) => Found::Wanted,
        Ok(Some(bytes)) if old.lists(path, &bytes) => Found::Ours,
        Ok(Some(_)) => {
            Found::Foreign("obs did not write it, or it was edited; delete it to get the generated one".into())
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
                result.all.remove(path);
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
        files::replace(&record_path, json(&meanwhile))?;
    }
    // One that was killed may have left temporary files.
    files::remove_temporaries(out);
    result.written.par_iter().try_for_each(|path| put(out, path, &wanted[path]))?;
    let json = json(&new);
    if meanwhile != new {
        files::replace(&record_path, &json)?;
    }
    Ok(Written { digest: xxh3_64(json.as_bytes()), ..result })
}

/// In one step, but with no wait for the disk: all of it can be made again.
fn put(out: &Path, path: &str, bytes: &[u8]) -> Result<()> {
    let file = out.join(path);
    let staged = out.join(format!("{}{:016x}", files::TEMPORARY_PREFIX, xxh3_64(path.as_bytes())));
    let attempt = || {
        files::make_way_to(out, &file)?;
        fs::File::create_new(&staged)?.write_all(bytes)?;
        fs::rename(&staged, &file)
    };
    attempt().inspect_err(|_| drop(fs::remove_file(&staged))).map_err(|cause| Error::io("write", &file, &cause))
}
