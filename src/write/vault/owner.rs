//! Keeps one project from writing over another's vault.
//!
//! A checkout may be moved, renamed or cloned, and two projects may have one name. So the test is
//! whether the files that the vault describes are found in this project.

use super::document::Document;
use super::{Options, Pages, Subject};
use crate::base::error::{Error, Result};
use crate::base::paths;
use std::path::Path;

/// How many of the vault's pages are looked at.
const SAMPLE: usize = 200;

/// How much of a vault must be found again.
struct Bar {
    /// The least likeness of a file, in percent.
    likeness: u32,
    /// The least part of the files, in percent.
    files: usize,
}

const SAME_NAME: Bar = Bar { likeness: 20, files: 25 };
const OTHER_NAME: Bar = Bar { likeness: 40, files: 51 };

/// `files` are those in the vault's folder.
pub(super) fn refuse_foreign<'a>(
    vault: &Path,
    files: impl Iterator<Item = &'a String>,
    pages: &dyn Pages,
    options: &Options,
) -> Result<()> {
    let described = described_files(vault, files);
    if described.is_empty() {
        return Ok(());
    }
    let owner = super::remembered(vault)?.project.unwrap_or_default();
    let bar = if owner == options.folder_name { SAME_NAME } else { OTHER_NAME };
    let successors = pages.successors(&described);
    let found = successors.iter().filter(|candidates| candidates.iter().any(|new| new.likeness >= bar.likeness));
    if 100 * found.count() >= bar.files * described.len() {
        return Ok(());
    }
    Err(Error::new(format!("{} is the vault of another project, {owner:?}", vault.display())).help(format!(
        "give --out a folder of its own; if this is that project, set name = {owner:?} under [wiki] in \
         .obs-code/config.toml"
    )))
}

fn described_files<'a>(vault: &Path, files: impl Iterator<Item = &'a String>) -> Vec<Subject> {
    let is_file_page = |path: &&String| path.ends_with(".md") && paths::is_within(path, "symbols");
    let mut pages: Vec<&String> = files.filter(is_file_page).collect();
    pages.sort_unstable_by_key(|path| xxhash_rust::xxh3::xxh3_64(path.as_bytes()));
    let documents = pages.into_iter().filter_map(|path| Document::load(vault, path));
    let subjects = documents.filter(|page| page.redirect_target().is_none()).filter_map(|page| page.subject());
    subjects.filter(|subject| subject.qualified_name.is_empty()).take(SAMPLE).collect()
}
