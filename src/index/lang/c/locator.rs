//! Finds the file of an `#include`.
//!
//! A build's include folders are mostly computed, so any folder from which the written path leads to a
//! file may be one. Those that CMake lists or that are named like one come first, then the nearest.

use crate::base::paths;
use crate::graph::FileId;
use crate::index::resolve::{Located, Locator, Project};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

struct Headers<'p> {
    project: &'p Project<'p>,
    /// For each tail of a path (`c.h`, `b/c.h`, `a/b/c.h`), the files that end so.
    by_tail: FxHashMap<&'static str, Vec<FileId>>,
    listed: FxHashSet<String>,
}

pub fn new<'p>(project: &'p Project<'p>) -> Box<dyn Locator + 'p> {
    let mut by_tail = FxHashMap::<_, Vec<_>>::default();
    for (id, unit) in project.files_of("c") {
        let path = unit.path.as_str();
        for tail in path.match_indices('/').map(|(at, _)| &path[at + 1..]).chain([path]) {
            by_tail.entry(tail).or_default().push(id);
        }
    }
    let scripts = project.inventory.manifests_named("CMakeLists.txt");
    let listed = scripts.flat_map(|(path, text)| listed_folders(paths::folder(path), text)).collect();
    Box::new(Headers { project, by_tail, listed })
}

/// The arguments of `include_directories` and `target_include_directories`, as folders.
fn listed_folders<'a>(folder: &'a str, script: &'a str) -> impl Iterator<Item = String> + 'a {
    let calls = script.split("include_directories").skip(1).filter_map(|rest| rest.split_once(')'));
    calls.flat_map(|(arguments, _)| arguments.split(['(', '"', ' ', '\t', '\n', ':', '>'])).filter_map(move |word| {
        match word.split_once('}') {
            Some((variable, rest)) => {
                let base = if variable.contains("CURRENT") { folder } else { "" };
                paths::join(base, rest.trim_start_matches('/')).filter(|_| variable.ends_with("_DIR"))
            }
            None => paths::join(folder, word).filter(|_| !word.is_empty()),
        }
    })
}

impl Locator for Headers<'_> {
    fn locate(&self, from: FileId, specifier: &str) -> Located {
        let (written, own) = (specifier.trim_start_matches('<'), self.project.path(from));
        let is_quoted = written.len() == specifier.len();
        let beside = is_quoted.then(|| paths::join(paths::folder(own), written)).flatten();
        if let Some(file) = beside.and_then(|path| self.project.file(&path)) {
            return Located::File(file);
        }
        let tail = written.trim_start_matches("../").trim_start_matches("./");
        let rank = |&file: &FileId| {
            let path = self.project.path(file);
            let root = path[..path.len() - tail.len()].trim_end_matches('/');
            let is_named = matches!(paths::file_name(root), "include" | "includes" | "inc");
            let is_folder = is_named || root.is_empty() || self.listed.contains(root);
            let serves_it = paths::is_within(own, if is_named { paths::folder(root) } else { root });
            // `<time.h>` and `<sys/time.h>` are the system's, whatever lies deep in the project.
            let is_plausible = is_quoted || is_folder || tail.contains('/') && !tail.starts_with("sys/");
            let depth = root.matches('/').count();
            let rank = (serves_it && is_folder, paths::shared_depth(own, path), is_folder, Reverse(depth));
            (is_plausible && file != from).then_some((rank, file))
        };
        let mut found: Vec<_> = self.by_tail.get(tail).into_iter().flatten().filter_map(rank).collect();
        found.sort_unstable();
        match found[..] {
            // Only the build knows which.
            [.., (second, _), (best, _)] if second == best => Located::Missing,
            [.., (_, file)] => Located::File(file),
            [] if tail != written => Located::Missing,
            [] => Located::External(written.into()),
        }
    }
}
