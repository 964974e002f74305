//! Lists a project's files in parallel, with a reason for all that it leaves out.

use super::ignores::{GIT_IGNORE, Ignores, OBS_IGNORE, Patterns, Verdict, is_worktree};
use super::manifests::read_describing;
use super::{Reason, Skipped, Stamp, is_manifest, script_extension};
use crate::base::config::IndexConfig;
use crate::base::encoding::Encoding;
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::base::project::{OBS_FOLDER, Project};
use crate::index::Inventory;
use crate::index::facts::Name;
use crate::index::frameworks::OwnFramework;
use crate::index::{formats, lang};
use rayon::prelude::*;
use std::fs::{self, DirEntry};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file of this name marks a folder that holds nothing but obs's output, such as an HTML site.
pub(super) const GENERATED_MARKER: &str = ".obs-generated";

const VAULT_MANIFESTS: [&str; 3] = [".obs-vault.json", "manifest.json", "obs-manifest.json"];

/// A file that shows its folder to be no part of the project, and what the folder then is.
const FOREIGN: &[(&str, &str)] = &[
    ("pyvenv.cfg", "a Python virtual environment"),
    ("conda-meta", "a conda environment"),
    ("CACHEDIR.TAG", "a cache or build folder"),
];

/// What one walk found. Every list is sorted by path.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub inventory: Arc<Inventory>,
    /// Code, and the documents that `formats` reads.
    pub sources: Vec<Found>,
    pub skipped: Vec<Skipped>,
    /// The folders in which a change can matter.
    pub folders: Vec<Name>,
    /// Folders that obs writes pages into. Only source files and manifests in them count.
    pub vaults: Vec<Name>,
    /// Ignore files that lie in none of `folders`. They need not exist.
    pub outside_rules: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
pub struct Found {
    pub path: Name,
    pub stamp: Stamp,
    pub bytes: u64,
}

impl Listing {
    /// The sources that are no documents.
    pub fn code(&self) -> impl Iterator<Item = &Found> {
        self.sources.iter().filter(|source| !formats::is_document(&source.path))
    }

    pub fn has_code(&self) -> bool {
        self.code().next().is_some()
    }
}

/// Whether a file decides which others are found.
pub fn is_rule_file(path: &str) -> bool {
    let name = paths::file_name(path);
    matches!(name, GIT_IGNORE | OBS_IGNORE | GENERATED_MARKER) || FOREIGN.iter().any(|(evidence, _)| name == *evidence)
}

/// `outputs` are the project paths that obs writes to, which may not show it yet.
pub fn walk(project: &Project, config: &IndexConfig, outputs: &[String]) -> Result<Listing> {
    walk_by(project, config, outputs, &[GIT_IGNORE, OBS_IGNORE])
}

/// The inventory's paths and those that only obs was told to leave out, sorted: they are of the project all the same.
pub fn with_excluded(project: &Project, config: &IndexConfig, inventory: &Inventory) -> Result<Vec<Name>> {
    let mut all = inventory.paths.clone();
    let config = IndexConfig { exclude: Vec::new(), ..config.clone() };
    all.extend(&walk_by(project, &config, &[], &[GIT_IGNORE])?.inventory.paths);
    all.sort_unstable();
    all.dedup();
    Ok(all)
}

fn walk_by(project: &Project, config: &IndexConfig, outputs: &[String], ignore_files: &[&str]) -> Result<Listing> {
    let root = project.root.as_path();
    let walker = Walker {
        root,
        encoding: config.encoding,
        include: Patterns::new("index.include", &config.include)?,
        exclude: Patterns::new("index.exclude", &config.exclude)?,
        outputs,
        ignore_files,
    };
    let entries = entries_of(root).map_err(|cause| Error::io("read the folder", root, &cause))?;
    let mut outside_rules = Vec::new();
    let ignores = Ignores::above(root, &mut outside_rules);
    let mut found = walker.folder("", root, entries, Place { ignores, in_vault: false });
    outside_rules.append(&mut found.outside_rules);
    outside_rules.sort();
    outside_rules.dedup();
    found.paths.par_sort_unstable();
    found.sources.par_sort_unstable_by_key(|source| source.path);
    found.skipped.sort_by(|a, b| a.path.cmp(&b.path));
    found.folders.sort_unstable();
    found.vaults.sort_unstable();
    let manifests = found.manifests.into_iter().collect();
    let inventory = Arc::new(Inventory { paths: found.paths, manifests, frameworks: OwnFramework::all(project)? });
    let Findings { sources, skipped, folders, vaults, .. } = found;
    Ok(Listing { inventory, sources, skipped, folders, vaults, outside_rules })
}

struct Walker<'a> {
    root: &'a Path,
    encoding: Encoding,
    include: Patterns,
    exclude: Patterns,
    outputs: &'a [String],
    ignore_files: &'a [&'a str],
}

/// What a folder inherits from those around it.
#[derive(Clone)]
struct Place {
    ignores: Ignores,
    in_vault: bool,
}

#[derive(Default)]
struct Findings {
    paths: Vec<Name>,
    manifests: Vec<(Name, String)>,
    sources: Vec<Found>,
    skipped: Vec<Skipped>,
    folders: Vec<Name>,
    vaults: Vec<Name>,
    outside_rules: Vec<PathBuf>,
}

impl Findings {
    fn skipped_folder(path: &str, reason: Reason) -> Self {
        Self { skipped: vec![Skipped { path: format!("{path}/"), reason }], ..Self::default() }
    }

    fn merged(mut self, mut other: Self) -> Self {
        self.paths.append(&mut other.paths);
        self.manifests.append(&mut other.manifests);
        self.sources.append(&mut other.sources);
        self.skipped.append(&mut other.skipped);
        self.folders.append(&mut other.folders);
        self.vaults.append(&mut other.vaults);
        self.outside_rules.append(&mut other.outside_rules);
        self
    }
}

/// Each entry of a folder with its name, which is `Err` and approximate if it is not Unicode.
type Entries = Vec<(std::result::Result<String, String>, DirEntry)>;

fn entries_of(folder: &Path) -> std::io::Result<Entries> {
    let name = |entry: &DirEntry| entry.file_name().into_string().map_err(|name| name.to_string_lossy().into_owned());
    fs::read_dir(folder)?.map(|entry| entry.map(|entry| (name(&entry), entry))).collect()
}

fn holds(entries: &Entries, wanted: &str) -> bool {
    entries.iter().any(|(name, _)| name.as_deref() == Ok(wanted))
}

impl Walker<'_> {
    fn folder(&self, path: &str, absolute: &Path, entries: Entries, mut place: Place) -> Findings {
        let mut found = Findings::default();
        let is_top = path.is_empty() || holds(&entries, ".git");
        if is_top && !path.is_empty() {
            place.ignores = place.ignores.in_repository(absolute, &mut found.outside_rules);
        }
        for name in self.ignore_files.iter().filter(|name| holds(&entries, name)) {
            place.ignores = place.ignores.with_file(absolute, name);
        }
        if self.outputs.iter().any(|output| output == path)
            || VAULT_MANIFESTS.iter().any(|name| holds(&entries, name)) && is_vault(absolute)
        {
            place.in_vault = true;
            found.vaults.push(path.into());
        }
        let mut subfolders = Vec::new();
        for (name, entry) in &entries {
            let (Ok(text) | Err(text)) = name;
            let child = if path.is_empty() { text.clone() } else { format!("{path}/{text}") };
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            if matches!(text.as_str(), ".git" | ".hg" | ".svn" | ".jj" | OBS_FOLDER) {
                continue;
            }
            match self.verdict(&place, &child, &entry.path(), is_folder) {
                Verdict::Ignored(reason) if is_folder => found = found.merged(Findings::skipped_folder(&child, reason)),
                Verdict::Ignored(reason) if lang::is_source(&child) => {
                    found.skipped.push(Skipped { path: child, reason })
                }
                Verdict::Ignored(_) => {}
                _ if name.is_err() => found.skipped.push(Skipped { path: child, reason: Reason::NameNotUnicode }),
                verdict if is_folder => subfolders.push((child, entry.path(), verdict)),
                _ => {
                    if let Err(reason) = self.file(&child, entry, place.in_vault, &mut found) {
                        found.skipped.push(Skipped { path: child, reason });
                    }
                }
            }
        }
        // An open folder holds a descriptor until its last entry goes.
        drop(entries);
        let inside = subfolders
            .par_iter()
            .map(|(path, absolute, verdict)| self.subfolder(path, absolute, verdict, place.clone()));
        let mut found = found.merged(inside.reduce(Findings::default, Findings::merged));
        if is_top && place.ignores.has_git_refused() {
            let path = paths::join(path, ".git").unwrap_or_default();
            found = found.merged(Findings::skipped_folder(&path, Reason::UnsafeRepository));
        }
        if !place.in_vault || path.is_empty() || !found.paths.is_empty() {
            found.folders.push(path.into());
        }
        found
    }

    fn subfolder(&self, path: &str, absolute: &Path, verdict: &Verdict, mut place: Place) -> Findings {
        let entries = match entries_of(absolute) {
            Ok(entries) => entries,
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => return Findings::default(),
            Err(cause) => return Findings::skipped_folder(path, Reason::unreadable(&cause)),
        };
        if holds(&entries, GENERATED_MARKER) {
            return Findings::skipped_folder(path, Reason::OwnOutput);
        }
        place.ignores.inherited = if let Verdict::Tracked(reason) = verdict { Some(reason.clone()) } else { None };
        match foreign_reason(path, absolute, &entries).filter(|_| !matches!(verdict, Verdict::Wanted)) {
            Some(reason) => Findings::skipped_folder(path, reason),
            None => self.folder(path, absolute, entries, place),
        }
    }

    fn verdict(&self, place: &Place, path: &str, absolute: &Path, is_folder: bool) -> Verdict {
        match self.exclude.matching(path, is_folder) {
            Some(pattern) => {
                Verdict::Ignored(Reason::Ignored { source: "index.exclude".into(), pattern: pattern.into() })
            }
            None => place.ignores.verdict(self.root, absolute, is_folder),
        }
    }

    fn file(
        &self,
        path: &str,
        entry: &DirEntry,
        in_vault: bool,
        found: &mut Findings,
    ) -> std::result::Result<(), Reason> {
        let kind = entry.file_type().map_err(|cause| Reason::unreadable(&cause))?;
        let (is_source, is_manifest) = (lang::is_source(path), is_manifest(path));
        if in_vault && !is_source && !is_manifest || self.outputs.iter().any(|output| output == path) {
            return Ok(());
        }
        if !is_source && matches!(paths::extension(path), "md" | "json") && super::is_report_file(&entry.path()) {
            return Ok(());
        }
        if !kind.is_file() {
            return Err(if kind.is_symlink() { Reason::Symlink } else { Reason::NotAFile });
        }
        let name = Name::from(path);
        found.paths.push(name);
        if is_manifest || is_rule_file(path) {
            match read_describing(path, &entry.path(), self.encoding) {
                Ok(text) => found.manifests.extend(is_manifest.then_some((name, text))),
                Err(reason) if !is_source => return Err(reason),
                Err(_) => {}
            }
        }
        let is_document = formats::is_document(path);
        let has_script_beside = || entry.path().with_extension("ts").exists();
        if !is_source && !is_document && !lang::may_be_template(path, has_script_beside) {
            let of_script = if is_manifest { None } else { script_extension(path, &entry.path()) };
            if !of_script.is_some_and(lang::reads_extension) {
                return Reason::unsupported(of_script.unwrap_or(paths::extension(path))).map_or(Ok(()), Err);
            }
        }
        if !self.include.is_empty() && !self.include.covers(path) {
            return if is_document { Ok(()) } else { Err(Reason::NotIncluded) };
        }
        let (stamp, bytes) = entry.metadata().map_or((Stamp::UNSURE, 0), |it| (Stamp::of(&it), it.len()));
        found.sources.push(Found { path: name, stamp, bytes });
        Ok(())
    }
}

/// Why a folder that no rule ignores is still no part of the project. Its name alone never decides.
fn foreign_reason(path: &str, absolute: &Path, entries: &Entries) -> Option<Reason> {
    let foreign = |what: &str, evidence: &str| Some(Reason::Foreign { what: what.into(), evidence: evidence.into() });
    if let Some((evidence, what)) = FOREIGN.iter().find(|(evidence, _)| holds(entries, evidence)) {
        return foreign(what, evidence);
    }
    if holds(entries, "CMakeCache.txt") && !holds(entries, "CMakeLists.txt") {
        return foreign("a CMake build folder", "CMakeCache.txt");
    }
    let is_package = |entry: &DirEntry| entry.path().join("package.json").exists();
    if paths::file_name(path) == "node_modules"
        && (absolute.with_file_name("package.json").exists() || entries.iter().any(|(_, entry)| is_package(entry)))
    {
        return foreign("installed dependencies", "npm packages");
    }
    (holds(entries, ".git") && is_worktree(absolute)).then_some(Reason::Worktree)
}

/// Whether a folder holds a manifest that obs wrote.
pub fn is_vault(folder: &Path) -> bool {
    VAULT_MANIFESTS.iter().any(|name| {
        let (path, mut head) = (folder.join(name), Vec::new());
        let is_read = fs::symlink_metadata(&path).is_ok_and(|metadata| metadata.is_file())
            && fs::File::open(path).and_then(|file| file.take(256).read_to_end(&mut head)).is_ok();
        is_read && memchr::memmem::find(&head, br#""generator": "obs-code""#).is_some()
    })
}
