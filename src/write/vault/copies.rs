//! Generated pages under a name that is not theirs: renamed by a person, copied, or doubled by a sync program.

use super::document::Document;
use super::state::Stamps;
use super::update::Context;
use super::{identity, links, manifest, properties};
use crate::base::paths;
use rustc_hash::FxHashMap;
use std::path::Path;

/// What Syncthing, Dropbox, Nextcloud, Obsidian Sync, Google Drive and their like put into a name.
const CONFLICT_WORDS: [&str; 7] =
    ["sync-conflict", "conflicted copy", "(conflict", "[conflict", "_conflict-", "冲突副本", "-冲突"];

/// The pages that are not at their paths, by the mark of that path.
pub(super) struct Missing(FxHashMap<String, String>);

impl Missing {
    pub fn find(context: &Context, stamps: &Stamps) -> Self {
        let listed = context.manifest.iter().flat_map(|manifest| &manifest.pages).map(String::as_str);
        let missing = context.wanted.keys().copied().chain(listed).filter(|path| !stamps.contains_key(*path));
        Self(missing.map(|path| (properties::path_mark(path), path.to_owned())).collect())
    }

    /// Where the page at `path` lay before it was renamed. `None` for a copy, whose original is still there.
    pub fn original(&self, context: &Context, path: &str, page: &Document) -> Option<String> {
        if context.is_first_build || page.is_orphan() || is_in_other_vault(context.vault, path) {
            return None;
        }
        let original = self.0.get(&page.properties.path_mark()?);
        let is_beside_ours = paths::is_within(path, "symbols");
        match original.filter(|original| context.was_listed(original) || context.manifest.is_none() || is_beside_ours) {
            Some(original) => Some(original.clone()),
            // Git moves one side's new files into a folder that the other side has renamed.
            None => context.unmerged().contains(path).then(|| path.to_owned()),
        }
    }
}

fn is_in_other_vault(vault: &Path, path: &str) -> bool {
    let is_vault =
        |folder: &str| [identity::NAME, manifest::NAME].iter().any(|name| vault.join(folder).join(name).is_file());
    paths::ancestors(path).filter(|folder| !folder.is_empty()).any(is_vault)
}

pub(super) fn has_conflict_name(path: &str) -> bool {
    let name = links::fold(paths::file_name(path));
    CONFLICT_WORDS.iter().any(|word| name.contains(word))
}

/// Whether a copy of a page lies beside it under the number or the computer's name that iCloud, Google Drive
/// or OneDrive add. Obsidian's own copies begin at ` 1`.
pub(super) fn is_double(path: &str, page: &Document) -> bool {
    let stem = path.strip_suffix(".md").unwrap_or(path);
    let is_added = |suffix: &str| match suffix.split_at(1) {
        (" ", number) => number != "1" && number.trim_matches(['(', ')']).parse::<u32>().is_ok(),
        (_, computer) => !computer.is_empty() && !computer.contains(char::is_lowercase),
    };
    let mut splits = stem.match_indices([' ', '-']).map(|(at, _)| stem.split_at(at));
    splits.any(|(original, suffix)| is_added(suffix) && page.properties.belong_at(&format!("{original}.md")))
}
