//! The files of a project, as plain data for the stages that do no I/O.

use super::frameworks::OwnFramework;
use crate::base::paths;
use crate::graph::Name;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

/// Paths are relative to the project root, with `/`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inventory {
    /// Every file that is not ignored, source or not, sorted.
    pub paths: Vec<Name>,
    /// The text of the files that describe the project: package manifests, build and CI files,
    /// the top README. Never a file that holds secrets.
    pub manifests: BTreeMap<Name, String>,
    /// The project's own rules for frameworks.
    pub frameworks: Vec<OwnFramework>,
}

/// By the text of its paths, which is the same in every process.
impl Hash for Inventory {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.paths.iter().for_each(|path| path.as_str().hash(hasher));
        self.manifests.iter().for_each(|(path, text)| (path.as_str(), text).hash(hasher));
        self.frameworks.iter().for_each(|own| (&own.file_name, &own.text).hash(hasher));
    }
}

impl Inventory {
    /// The files in a folder, at any depth. The root is `""`.
    pub fn files_under(&self, folder: &str) -> impl Iterator<Item = &'static str> + use<'_> {
        self.paths[paths::run_within(&self.paths, folder, |path| path)].iter().map(|path| path.as_str())
    }

    /// Those in the folder itself. It skips each subfolder at once.
    pub fn files_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'static str> + use<'a> {
        let mut rest = &self.paths[paths::run_within(&self.paths, folder, |path| path)];
        std::iter::from_fn(move || {
            loop {
                let path = rest.first()?.as_str();
                match paths::ancestors(path).take_while(|&around| around != folder).last() {
                    Some(subfolder) => rest = &rest[paths::run_within(rest, subfolder, |path| path).end..],
                    None => return rest.split_off_first().map(|path| path.as_str()),
                }
            }
        })
    }

    /// The path and text of each manifest with this file name.
    pub fn manifests_named<'a>(&'a self, file_name: &'a str) -> impl Iterator<Item = (&'static str, &'a str)> {
        let named = self.manifests.iter().filter(move |(path, _)| paths::file_name(path) == file_name);
        named.map(|(path, text)| (path.as_str(), text.as_str()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_has_its_own_files_and_not_those_of_its_namesakes() {
        let paths = ["a-b/x", "a.txt", "a/b.txt", "a/b/c/x", "a/b/x", "a/b0", "a/z", "ab/x", "z"];
        let inventory = Inventory { paths: paths.map(Name::from).into(), ..Inventory::default() };
        assert_eq!(Vec::from_iter(inventory.files_in("")), ["a.txt", "z"]);
        assert_eq!(Vec::from_iter(inventory.files_in("a")), ["a/b.txt", "a/b0", "a/z"]);
        assert_eq!(Vec::from_iter(inventory.files_under("a/b")), ["a/b/c/x", "a/b/x"]);
        assert_eq!(Vec::from_iter(inventory.files_under("")), paths);
        assert_eq!(inventory.files_in("b").count(), 0);
    }
}
