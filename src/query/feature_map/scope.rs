//! Recognises the sub-project of a monorepo that a question names.

use crate::analyse::is_auxiliary;
use crate::base::paths;
use crate::index::CodeGraph;
use std::collections::BTreeSet;

/// A file of one of these names, or with this ending, makes its folder a project.
const MANIFESTS: [&str; 11] = [
    "package.json",
    "Cargo.toml",
    "go.mod",
    "pyproject.toml",
    "setup.py",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "composer.json",
    "pubspec.yaml",
    ".csproj",
];
/// Each folder in one of these is a project too.
const WORKSPACES: [&str; 4] = ["packages", "apps", "services", "crates"];

/// Its folder, and the question without its name. `None` unless just one is named, and something else is asked.
pub fn named_in(graph: &CodeGraph, question: &str) -> Option<(String, String)> {
    let manifests = graph.inventory.manifests.keys().filter(|path| MANIFESTS.iter().any(|name| path.ends_with(name)));
    let members = graph
        .files
        .iter()
        .filter_map(|file| paths::ancestors(file.path.as_str()).find(|it| WORKSPACES.contains(&paths::folder(it))));
    let folders: BTreeSet<&str> = manifests.map(|path| paths::folder(path)).chain(members).collect();
    let lower = question.to_ascii_lowercase();
    let mention = |name: &str| {
        let is_edge = |c: Option<char>| c.is_none_or(|c| !c.is_ascii_alphanumeric() && !"_-".contains(c));
        let name = name.to_ascii_lowercase();
        let mut places = lower.match_indices(&name).map(|(at, _)| at..at + name.len());
        places.find(|it| is_edge(lower[..it.start].chars().next_back()) && is_edge(lower[it.end..].chars().next()))
    };
    let holds_code =
        |folder: &str| graph.files.iter().any(|it| paths::is_within(&it.path, folder) && graph.is_own(it.symbol));
    let candidates = folders.into_iter().filter(|it| !it.is_empty() && !is_auxiliary(&format!("{it}/")));
    let named =
        candidates.filter_map(|folder| Some((folder, mention(folder).or_else(|| mention(paths::file_name(folder)))?)));
    let [(folder, place)] = <[_; 1]>::try_from(Vec::from_iter(named.filter(|&(folder, _)| holds_code(folder)))).ok()?;
    let rest = format!("{} {}", &question[..place.start], &question[place.end..]);
    Some((folder.to_owned(), rest))
}
