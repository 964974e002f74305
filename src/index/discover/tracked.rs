//! The files that git tracks, to which its ignore patterns do not apply.

use crate::base::git::Git;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub struct Tracked {
    folder: PathBuf,
    /// From `folder`, sorted. Git is asked only once a pattern has matched something.
    paths: OnceLock<Vec<String>>,
}

impl Tracked {
    /// `folder` is the top of a checkout, or lies inside one.
    pub fn under(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), paths: OnceLock::new() }
    }

    /// Whether git tracks this file, or anything in this folder.
    pub fn holds(&self, path: &Path) -> bool {
        let Some(path) = crate::base::project::relative(&self.folder, path) else { return false };
        let (paths, inside) = (self.paths.get_or_init(|| ask_git(&self.folder)), format!("{path}/"));
        paths.binary_search(&path).is_ok()
            || paths.get(paths.partition_point(|it| *it < inside)).is_some_and(|it| it.starts_with(&inside))
    }
}

/// Nothing if git is not installed or refuses.
fn ask_git(folder: &Path) -> Vec<String> {
    let listed = Git::at(folder).args(["ls-files", "-z", "--cached"]).text().unwrap_or_default();
    let mut paths: Vec<String> = listed.split_terminator('\0').map(String::from).collect();
    paths.sort();
    paths
}
