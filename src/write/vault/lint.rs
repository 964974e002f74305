//! Checks a vault as Obsidian will read it: links, headings, frontmatter, and a way to every page.

use super::browse::{self, Note};
use super::links::{Resolver, heading_key};
use super::markdown::{self, Link, Outline};
use super::{Manifest, disk, frontmatter, place};
use crate::base::error::Result;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_yaml::Value;
use std::path::Path;

const HOME: &str = "project.md";
const REQUIRED: [&str; 6] = ["tags", "created", "source", "project", "kind", "obs_hash"];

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
}

struct Page {
    path: String,
    links: Vec<(Link, usize)>,
    anchors: FxHashSet<String>,
    /// People's pages and redirects need no way from the home page.
    must_be_reachable: bool,
    frontmatter_faults: Vec<String>,
}

fn anchors(outline: &Outline) -> FxHashSet<String> {
    outline.headings.iter().map(|heading| heading_key(heading)).chain(outline.block_ids.iter().cloned()).collect()
}

pub fn lint(vault: &Path) -> Result<Lint> {
    let listed: FxHashSet<String> = Manifest::read(vault)?.into_iter().flat_map(|manifest| manifest.pages).collect();
    let pages = browse::each_page(vault, |note| {
        let (outline, is_generated) =
            (markdown::outline(&note.text), note.is_generated() || listed.contains(&note.path));
        Some(Page {
            anchors: anchors(&outline),
            links: outline.links,
            must_be_reachable: is_generated && note.properties().text("obs_to").is_none(),
            frontmatter_faults: frontmatter_faults(&note, is_generated),
            path: note.path,
        })
    })?;
    let (root, prefix) = place::enclosing(vault);
    let files = disk::list(&root, "", |_| true);
    let resolver = Resolver::new(&files);
    let page_at: FxHashMap<&str, usize> = pages.iter().map(|page| page.path.as_str()).zip(0..).collect();
    let problem = |path: &str, line, kind, message| Problem { path: path.to_owned(), line, kind, message };

    let check = |page: &Page| {
        let faults = page.frontmatter_faults.iter();
        let mut problems: Vec<_> =
            faults.map(|fault| problem(&page.path, 1, ProblemKind::BadFrontmatter, fault.clone())).collect();
        let (from, mut targets) = (format!("{prefix}{}", page.path), Vec::new());
        for (Link { target, anchor }, line) in &page.links {
            let Some(file) = resolver.resolve(target, &from) else {
                // A link to a source file leaves the vault, and is fine if the file is there.
                if !vault.join(crate::base::paths::folder(&page.path)).join(target).exists() {
                    problems.push(problem(
                        &page.path,
                        *line,
                        ProblemKind::DanglingLink,
                        format!("dangling link to `{target}`"),
                    ));
                }
                continue;
            };
            let Some(&index) = files[file].strip_prefix(&prefix).and_then(|path| page_at.get(path)) else { continue };
            targets.push(index);
            let key = |anchor: &String| if anchor.starts_with('^') { anchor.clone() } else { heading_key(anchor) };
            if let Some(anchor) = anchor.as_ref().filter(|anchor| !pages[index].anchors.contains(&key(anchor))) {
                let message = format!("link to `{anchor}`, which is no heading or block of {}", pages[index].path);
                problems.push(problem(&page.path, *line, ProblemKind::MissingHeading, message));
            }
        }
        (problems, targets)
    };
    let (problems, targets): (Vec<Vec<Problem>>, Vec<Vec<usize>>) = pages.par_iter().map(check).unzip();
    let mut problems = problems.concat();

    let mut is_reached = vec![false; pages.len()];
    let mut open: Vec<usize> = page_at.get(HOME).copied().into_iter().collect();
    let has_home = open.iter().any(|&home| pages[home].must_be_reachable);
    while let Some(index) = open.pop() {
        if !std::mem::replace(&mut is_reached[index], true) {
            open.extend(&targets[index]);
        }
    }
    let unreached =
        pages.iter().zip(is_reached).filter(|(page, is_reached)| has_home && page.must_be_reachable && !is_reached);
    problems.extend(unreached.map(|(page, _)| {
        problem(&page.path, 1, ProblemKind::OrphanPage, format!("orphan page: no links lead here from {HOME}"))
    }));
    let mut unread = browse::page_paths(vault)?;
    unread.retain(|path| !page_at.contains_key(path.as_str()));
    let reasons = unread.iter().filter_map(|path| Some((path, browse::Note::load(vault, path).err()?.message)));
    problems.extend(reasons.map(|(path, reason)| problem(path, 1, ProblemKind::UnreadablePage, reason)));
    let missing = listed.iter().filter(|path| !page_at.contains_key(path.as_str()) && !unread.contains(path));
    problems.extend(
        missing.map(|path| problem(path, 1, ProblemKind::MissingPage, "listed in the manifest, but missing".into())),
    );
    problems.sort();
    Ok(Lint { pages: pages.len(), links: pages.iter().map(|page| page.links.len()).sum(), problems })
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
