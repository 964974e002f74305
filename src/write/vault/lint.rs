//! Checks a vault as Obsidian will read it: links, headings, frontmatter, and a way to every page.

use super::browse::{self, Note};
use super::disk::Slot;
use super::document::{self, Reading};
use super::links::{Resolver, heading_key};
use super::markdown::{self, Link, Outline};
use super::{Manifest, bytes, conflict, copies, data, disk, frontmatter, manifest, place, share};
use crate::base::error::Result;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_yaml::Value;
use std::path::Path;

const HOME: &str = "project.md";
const REQUIRED: [&str; 6] = ["tags", "created", "source", "project", "kind", "obs_hash"];
const GENERATED_CONFLICT: &str = "merge conflict in generated text; `obs wiki build` settles it";
const SYNC_CONFLICT: &str = "copy from a sync conflict: move what you want to keep to the original, and delete it";

#[derive(Clone, Debug, Serialize)]
pub struct Lint {
    pub pages: usize,
    pub links: usize,
    /// In order of page and line.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    pub path: String,
    pub line: usize,
    pub kind: ProblemKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ProblemKind {
    DanglingLink,
    MissingHeading,
    OrphanPage,
    BadFrontmatter,
    MissingPage,
    UnreadablePage,
    MergeConflict,
    SyncConflict,
}

struct Page {
    path: String,
    links: Vec<(Link, usize)>,
    anchors: FxHashSet<String>,
    /// People's pages and redirects need no way from the home page.
    must_be_reachable: bool,
    /// Those that show in the page alone.
    problems: Vec<Problem>,
}

fn anchors(outline: &Outline) -> FxHashSet<String> {
    outline.headings.iter().map(|heading| heading_key(heading)).chain(outline.block_ids.iter().cloned()).collect()
}

pub fn lint(vault: &Path) -> Result<Lint> {
    let listed: FxHashSet<String> = Manifest::read(vault)?.into_iter().flat_map(|manifest| manifest.pages).collect();
    let pages = browse::each_page(vault, |note| Some(Page::of(&note, listed.contains(&note.path))))?;
    let (root, prefix) = place::enclosing(vault);
    let files = disk::list(&root, "", |_| true);
    let linter = Linter {
        vault,
        pages: &pages,
        page_at: pages.iter().map(|page| page.path.as_str()).zip(0..).collect(),
        resolver: Resolver::new(&files),
        files: &files,
        prefix: &prefix,
    };
    let (problems, targets): (Vec<_>, Vec<_>) = pages.par_iter().map(|page| linter.follow_links(page)).unzip();
    let mut problems = problems.concat();
    problems.extend(pages.iter().flat_map(|page| page.problems.clone()));
    problems.extend(linter.unreached(&targets));
    problems.extend(linter.absent(&listed)?);
    problems.extend(leftovers_of_syncing(vault)?);
    problems.sort();
    Ok(Lint { pages: pages.len(), links: pages.iter().map(|page| page.links.len()).sum(), problems })
}

impl Problem {
    fn new(path: &str, line: usize, kind: ProblemKind, message: impl Into<String>) -> Self {
        Self { path: path.to_owned(), line, kind, message: message.into() }
    }
}

impl Page {
    fn of(note: &Note, is_listed: bool) -> Self {
        let outline = markdown::outline(&note.text);
        let is_generated = note.is_generated() || is_listed;
        let problems = match merge_conflict(note) {
            Some(conflict) => vec![conflict],
            None => {
                let faults = frontmatter_faults(note, is_generated).into_iter();
                faults.map(|fault| Problem::new(&note.path, 1, ProblemKind::BadFrontmatter, fault)).collect()
            }
        };
        Self {
            path: note.path.clone(),
            anchors: anchors(&outline),
            links: outline.links,
            must_be_reachable: is_generated && note.properties().text("obs_to").is_none(),
            problems,
        }
    }
}

fn merge_conflict(note: &Note) -> Option<Problem> {
    if note.document.as_ref().is_some_and(|document| document.is_merged) {
        let line = conflict::first_line(&note.text).unwrap_or(1);
        return Some(Problem::new(&note.path, line, ProblemKind::MergeConflict, GENERATED_CONFLICT));
    }
    let line = conflict::first_line(&note.text)?;
    Some(Problem::new(&note.path, line, ProblemKind::MergeConflict, "merge conflict in your own text"))
}

struct Linter<'a> {
    vault: &'a Path,
    pages: &'a [Page],
    page_at: FxHashMap<&'a str, usize>,
    /// All files of the folder that Obsidian opens, and the way from there to the vault.
    files: &'a [String],
    prefix: &'a str,
    resolver: Resolver,
}

impl Linter<'_> {
    /// The links that lead nowhere, and the pages that the others lead to.
    fn follow_links(&self, page: &Page) -> (Vec<Problem>, Vec<usize>) {
        let from = format!("{}{}", self.prefix, page.path);
        let mut problems = Vec::new();
        let mut targets = Vec::new();
        for (Link { target, anchor }, line) in &page.links {
            let Some(file) = self.resolver.resolve(target, &from) else {
                // A link to a source file leaves the vault, and is fine if the file is there.
                if !self.vault.join(crate::base::paths::folder(&page.path)).join(target).exists() {
                    let message = format!("dangling link to `{target}`");
                    problems.push(Problem::new(&page.path, *line, ProblemKind::DanglingLink, message));
                }
                continue;
            };
            let path = self.files[file].strip_prefix(self.prefix);
            let Some(&index) = path.and_then(|path| self.page_at.get(path)) else { continue };
            targets.push(index);
            let key = |anchor: &String| if anchor.starts_with('^') { anchor.clone() } else { heading_key(anchor) };
            if let Some(anchor) = anchor.as_ref().filter(|anchor| !self.pages[index].anchors.contains(&key(anchor))) {
                let message = format!("link to `{anchor}`, which is no heading or block of {}", self.pages[index].path);
                problems.push(Problem::new(&page.path, *line, ProblemKind::MissingHeading, message));
            }
        }
        (problems, targets)
    }

    /// `targets` has, for each page, those that it links to.
    fn unreached(&self, targets: &[Vec<usize>]) -> Vec<Problem> {
        let Some(&home) = self.page_at.get(HOME).filter(|&&home| self.pages[home].must_be_reachable) else {
            return Vec::new();
        };
        let mut is_reached = vec![false; self.pages.len()];
        let mut open = vec![home];
        while let Some(index) = open.pop() {
            if !std::mem::replace(&mut is_reached[index], true) {
                open.extend(&targets[index]);
            }
        }
        let message = format!("orphan page: no links lead here from {HOME}");
        let pages = self.pages.iter().zip(is_reached);
        let unreached = pages.filter(|(page, is_reached)| page.must_be_reachable && !is_reached);
        unreached.map(|(page, _)| Problem::new(&page.path, 1, ProblemKind::OrphanPage, &message)).collect()
    }

    /// The pages that cannot be read, and the `listed` ones that are gone.
    fn absent(&self, listed: &FxHashSet<String>) -> Result<Vec<Problem>> {
        let mut unread = browse::page_paths(self.vault)?;
        unread.retain(|path| !self.page_at.contains_key(path.as_str()));
        let mut problems = Vec::new();
        for path in &unread {
            if let Err(error) = Note::load(self.vault, path) {
                problems.push(Problem::new(path, 1, ProblemKind::UnreadablePage, error.message));
            }
        }
        // The manifest may be from before a pull, which took a page away together with all links to it.
        let links = self.pages.iter().flat_map(|page| &page.links);
        let linked: FxHashSet<&str> = links.filter_map(|(link, _)| link.target.strip_prefix(self.prefix)).collect();
        for path in listed.iter().filter(|path| linked.contains(path.as_str()) || *path == HOME) {
            if !self.page_at.contains_key(path.as_str()) && !unread.contains(path) {
                problems.push(Problem::new(path, 1, ProblemKind::MissingPage, "listed in the manifest, but missing"));
            }
        }
        Ok(problems)
    }
}

/// The copies that a sync program made of files that were changed in two places, and conflicts in canvases and bases.
fn leftovers_of_syncing(vault: &Path) -> Result<Vec<Problem>> {
    let found = manifest::find(vault)?;
    let share = share::Share::of(vault, &found);
    let is_ours = |path: &str| {
        share.takes(vault, path) || found.manifest.as_ref().is_some_and(|manifest| manifest.data.contains_key(path))
    };
    let problem = |path: &String| {
        let is_suspect = copies::has_conflict_name(path) || data::is_data(path) || path.contains([' ', '-']);
        let Slot::File(bytes, _) = is_suspect.then(|| disk::read(vault, path))? else { return None };
        let is_copy = match document::read(path, &bytes) {
            Reading::Ours(_) => false,
            Reading::Misplaced(page) => copies::has_conflict_name(path) || copies::is_double(path, &page),
            _ => copies::has_conflict_name(path) && is_ours(path),
        };
        if is_copy {
            return Some(Problem::new(path, 1, ProblemKind::SyncConflict, SYNC_CONFLICT));
        }
        let line = conflict::first_line(&bytes::to_text(&bytes)).filter(|_| data::is_data(path) && is_ours(path))?;
        Some(Problem::new(path, line, ProblemKind::MergeConflict, "merge conflict"))
    };
    Ok(share.surroundings(vault).par_iter().filter_map(problem).collect())
}

fn frontmatter_faults(note: &Note, is_generated: bool) -> Vec<String> {
    let Some((yaml, _)) = frontmatter::split(&note.text) else {
        return is_generated.then(|| "frontmatter is missing or not closed".into()).into_iter().collect();
    };
    let properties = match crate::base::yaml::parse::<Value>(yaml) {
        Ok(properties) if properties.is_mapping() || properties.is_null() => properties,
        Ok(_) => return vec!["frontmatter is not a list of `key: value`".into()],
        Err(cause) => return vec![format!("frontmatter is not YAML: {cause}")],
    };
    let missing = REQUIRED.iter().filter(|key| is_generated && properties.get(**key).is_none());
    let mut faults: Vec<String> = missing.map(|key| format!("frontmatter lacks `{key}`")).collect();
    for key in ["tags", "aliases", "cssclasses"] {
        if properties.get(key).is_some_and(|value| !value.is_sequence() && !value.is_null()) {
            faults.push(format!("frontmatter has `{key}` that is not a list"));
        }
    }
    let is_tag = |tag: &str| {
        let is_allowed = |c: char| c.is_alphanumeric() || "_-/".contains(c) || !c.is_ascii() && !c.is_whitespace();
        tag.chars().all(is_allowed) && !tag.chars().all(|c| c.is_ascii_digit())
    };
    let tags = note.properties().items("tags").into_iter().filter(|tag| !is_tag(tag.trim_start_matches('#')));
    faults.extend(tags.map(|tag| format!("frontmatter has the invalid tag `{tag}`")));
    faults
}
