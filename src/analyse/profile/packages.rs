//! The project as packages, each with the code and the tests that lie in it and in no package further in.

use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{FileRole, Graph, Name};
use crate::index::Inventory;
use crate::index::stack::manifests::Manifest;
use crate::index::stack::{Ecosystem, Knowledge};
use std::collections::BTreeMap;

/// A source file, as far as its package is concerned.
#[derive(Clone)]
pub struct CodeFile {
    pub path: &'static str,
    pub family: &'static str,
    pub is_product: bool,
    pub holds_tests: bool,
    /// The modules from outside the project that its tests import, each with its line.
    pub test_imports: Vec<(Name, u32)>,
}

impl CodeFile {
    pub fn all_in(graph: &Graph) -> Vec<Self> {
        let files = graph.file_ids().filter(|&file| graph[file].role != FileRole::Vendored);
        let described = files.map(|id| {
            let file = &graph[id];
            let holds_tests = super::holds_tests(graph, id);
            Self {
                path: file.path.as_str(),
                family: file.family,
                is_product: file.role == FileRole::Source,
                holds_tests,
                test_imports: if holds_tests { file.external_imports.clone() } else { Vec::new() },
            }
        });
        described.collect()
    }
}

/// The code of one family of languages under a manifest's folder. What lies under none makes a package at the root.
pub struct Package {
    pub folder: &'static str,
    pub ecosystem: &'static Ecosystem,
    pub tests: Vec<CodeFile>,
    /// Whether it holds more than tests, scripts and the settings of tools.
    pub has_product: bool,
    manifests: Vec<&'static str>,
}

impl Package {
    fn new(folder: &'static str, ecosystem: &'static Ecosystem) -> Self {
        Self { folder, ecosystem, tests: Vec::new(), has_product: false, manifests: Vec::new() }
    }

    pub fn family(&self) -> &'static str {
        &self.ecosystem.family
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

pub struct Packages<'i> {
    pub(super) inventory: &'i Inventory,
    /// By folder and family.
    all: BTreeMap<(&'static str, &'static str), Package>,
}

impl<'i> Packages<'i> {
    pub fn new(inventory: &'i Inventory, files: Vec<CodeFile>) -> Self {
        let mut packages = Self { inventory, all: BTreeMap::new() };
        let mut manifests: Vec<&'static str> = inventory.manifests.keys().map(|path| path.as_str()).collect();
        manifests.order_by(|path| super::depth(path));
        manifests.into_iter().for_each(|path| packages.add_manifest(path));
        files.into_iter().for_each(|file| packages.add_file(file));
        packages
    }

    fn add_manifest(&mut self, path: &'static str) {
        let Some((ecosystem, rule)) = Knowledge::get().manifest_rule(path) else { return };
        let folder = paths::folder(path);
        let is_nested = || rule.outermost && self.around(folder, &ecosystem.family).next().is_some();
        let is_disowned =
            || rule.not_at.fit(path) || self.inventory.files_in(folder).any(|beside| rule.not_beside.fit(beside));
        if !folder.is_empty() && (is_nested() || is_disowned()) {
            return;
        }
        let package = self.all.entry((folder, &ecosystem.family)).or_insert_with(|| Package::new(folder, ecosystem));
        package.manifests.push(path);
    }

    fn add_file(&mut self, file: CodeFile) {
        let Some(ecosystem) = Knowledge::get().ecosystems.iter().find(|it| it.family == file.family) else { return };
        // A build script is no code of a package.
        if self.inventory.manifests.contains_key(&Name::from(file.path)) {
            return;
        }
        let folder = self.around(file.path, file.family).next().map_or("", |package| package.folder);
        let package = self.all.entry((folder, file.family)).or_insert_with(|| Package::new(folder, ecosystem));
        let is_setting = paths::stem(file.path).ends_with(".config") || paths::file_name(file.path).starts_with('.');
        package.has_product |= file.is_product && !is_setting && !super::is_auxiliary(inside(folder, file.path));
        if file.holds_tests {
            package.tests.push(file);
        }
    }

    /// By folder.
    pub fn all(&self) -> impl Iterator<Item = &Package> {
        self.all.values()
    }

    /// The packages of a family that hold a file or a folder, the innermost first.
    pub fn around<'p>(&'p self, path: &str, family: &str) -> impl Iterator<Item = &'p Package> + use<'p, 'i> {
        let family = Name::from(family).as_str();
        let folders = paths::ancestors(Name::from(path).as_str());
        folders.filter_map(move |folder| self.all.get(&(folder, family)))
    }

    /// The other packages of its family that hold it, the innermost first.
    pub(super) fn above<'p>(&'p self, package: &'p Package) -> impl Iterator<Item = &'p Package> {
        self.around(package.folder, package.family()).filter(|outer| !outer.is(package))
    }

    /// The family of the packages that a file describes, if it is a manifest or a lock file.
    pub fn described_family(&self, path: &str) -> Option<&'static str> {
        let describes = |ecosystem: &&Ecosystem| {
            let is_lock = ecosystem.managers.iter().any(|manager| manager.top.fit(path));
            let package = self.around(path, &ecosystem.family).next();
            let package = package.filter(|package| package.folder == paths::folder(path));
            package.is_some_and(|package| is_lock || package.manifests.contains(&path))
        };
        Knowledge::get().ecosystems.iter().find(describes).map(|ecosystem| ecosystem.family.as_str())
    }

    /// Whether `user` is a project of tests whose manifest refers to `package`.
    pub fn refers_to(&self, user: &Package, package: &Package) -> bool {
        if user.tests.is_empty() || user.family() != package.family() {
            return false;
        }
        let mut referred = self.manifests(user).flat_map(|manifest| manifest.paths(&manifest.rule.references));
        referred.any(|path| package.manifests.contains(&path.as_str()))
    }

    pub(super) fn manifests<'p>(&'p self, package: &'p Package) -> impl Iterator<Item = Manifest<'i>> + use<'p, 'i> {
        let inventory = self.inventory;
        package.manifests.iter().filter_map(|&path| Manifest::parse(path, inventory.manifests.get(&Name::from(path))?))
    }
}

/// A path from a folder that holds it.
pub(super) fn inside<'p>(folder: &str, path: &'p str) -> &'p str {
    path.strip_prefix(folder).unwrap_or_default().trim_start_matches('/')
}
