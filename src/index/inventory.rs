//! The files of a project, as plain data for the stages that do no I/O.

use super::frameworks::OwnFramework;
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
    /// The path and text of each manifest with this file name.
    pub fn manifests_named<'a>(&'a self, file_name: &'a str) -> impl Iterator<Item = (&'static str, &'a str)> {
        let named = self.manifests.iter().filter(move |(path, _)| crate::base::paths::file_name(path) == file_name);
        named.map(|(path, text)| (path.as_str(), text.as_str()))
    }
}
