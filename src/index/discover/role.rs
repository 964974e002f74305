//! Whose code a file is, from the config, `.gitattributes`, its text and the files around it.

use super::ignores::Patterns;
use super::{Marks, supporting};
use crate::base::config::IndexConfig;
use crate::base::error::Result;
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{FileRole, Supporting};
use crate::index::Inventory;
use rustc_hash::{FxHashMap, FxHashSet};

/// Folders that hold nothing but other people's code.
#[rustfmt::skip]
const VENDOR_FOLDERS: &[&str] = &[
    "3rdparty", "_vendor", "bower_components", "lua_modules", "node_modules", "site-packages", "third-party",
    "third_party", "thirdparty", "vendored",
];

/// Folders that may as well be the project's own: a shop has vendors too.
const MAYBE_VENDOR_FOLDERS: &[&str] = &["Carthage", "Pods", "deps", "extern", "external", "vendor", "vendors"];

const RAILS_VENDOR_FOLDERS: &[&str] = &["vendor/assets/", "vendor/javascript/"];

/// Folders in which a package with a licence of its own, and no manifest, was copied from elsewhere.
const LIBRARY_FOLDERS: &[&str] = &["lib", "libraries", "libs", "modules", "plugins", "static"];

/// Folders that hold nothing but tests and their data.
#[rustfmt::skip]
const TEST_FOLDERS: &[&str] = &[
    "__fixtures__", "__mocks__", "__tests__", "androidTest", "commonTest", "integrationTest", "integration_test",
    "jvmTest", "testFixtures", "test_driver", "testdata", "tests", "Tests",
];

/// Folders that may as well be a library for testing, or specifications.
const MAYBE_TEST_FOLDERS: &[&str] = &["Test", "cypress", "e2e", "spec", "specs", "test", "testsuite"];

/// What test runners load before the tests.
#[rustfmt::skip]
const TEST_SET_UP_STEMS: &[&str] = &[
    "jest-setup", "jest.setup", "jestSetup", "setup-jest", "setup-tests", "setup-vitest", "setupJest", "setupTests",
    "setupVitest", "test-setup", "test.setup", "testSetup", "vitest-setup", "vitest.setup",
];

#[rustfmt::skip]
const GENERATED_ENDINGS: &[&str] = &[
    ".Designer.cs", ".designer.cs", ".freezed.dart", ".g.cs", ".g.dart", ".pb.cc", ".pb.dart", ".pb.go", ".pb.h",
    ".gen.go", ".gen.ts", ".generated.cs", ".generated.swift", ".generated.ts", ".gr.dart", ".pb.swift", "_pb.d.ts",
    "_pb.js", "_pb.rb", "_pb.ts", "_pb2.py", "_pb2.pyi", "_pb2_grpc.py",
];

pub struct Roles {
    /// The first that matches decides.
    chosen: Vec<(Patterns, FileRole)>,
    vendor_folders: FxHashSet<&'static str>,
    test_folders: FxHashSet<&'static str>,
    /// Those that a generator wrote along with a file that shows it.
    generated_files: FxHashSet<String>,
}

impl Roles {
    /// `marked` are the files that have any marks.
    pub fn new(config: &IndexConfig, inventory: &Inventory, marked: &[(&'static str, Marks)]) -> Result<Self> {
        let with = |mark: Marks| marked.iter().filter(move |(_, marks)| marks.contains(mark)).map(|&(path, _)| path);
        let mut chosen = vec![
            (Patterns::new("index.source", &config.source)?, FileRole::Source),
            (Patterns::new("index.tests", &config.tests)?, FileRole::Test),
            (Patterns::new("index.generated", &config.generated)?, FileRole::Generated),
            (Patterns::new("index.vendored", &config.vendored)?, FileRole::Vendored),
        ];
        for (attribute, role) in
            [("linguist-vendored", FileRole::Vendored), ("linguist-generated", FileRole::Generated)]
        {
            chosen.push((Patterns::lenient(attribute_patterns(inventory, attribute)), role));
        }
        let files = || inventory.paths.iter().map(|path| path.as_str());
        let around =
            |path, names: &'static [&str]| paths::ancestors(path).filter(|it| names.contains(&paths::file_name(it)));
        let vendor_evidence = files().filter(|path| shows_a_copied_package(paths::file_name(path)));
        let vendor_evidence = vendor_evidence.chain(with(Marks::RELEASE));
        let mut vendor_folders: FxHashSet<_> =
            vendor_evidence.flat_map(|path| around(path, MAYBE_VENDOR_FOLDERS)).collect();
        vendor_folders.extend(copied_folders(inventory));
        vendor_folders.extend(shelves_of_copies(inventory));
        let test_evidence = with(Marks::TEST).chain(files().filter(|path| is_test_by_convention(path)));
        let mut test_folders: FxHashSet<_> = test_evidence.flat_map(|path| around(path, MAYBE_TEST_FOLDERS)).collect();
        let packages =
            inventory.manifests.keys().filter(|path| !path.ends_with(".gitattributes")).map(|path| paths::folder(path));
        for package in packages.chain([""]) {
            let conventional = ["test", "src/test"].into_iter().filter_map(|name| paths::join(package, name));
            test_folders.extend(conventional.map(|folder| crate::index::facts::Name::from(&folder).as_str()));
        }
        let generated_files = with(Marks::GENERATED).flat_map(generated_along_with).collect();
        Ok(Self { chosen, vendor_folders, test_folders, generated_files })
    }

    /// What each of the project's own files is that only supports it. `index.source` overrules the evidence.
    pub fn supporting(
        &self,
        own: &[(&'static str, Marks)],
        inventory: &Inventory,
    ) -> FxHashMap<&'static str, Supporting> {
        let mut found = supporting::find(own, &inventory.paths);
        found.retain(|path, _| !self.chosen.iter().any(|(patterns, _)| patterns.covers(path)));
        found
    }

    pub fn of(&self, path: &str, marks: Marks) -> FileRole {
        let is_under = |shown: &FxHashSet<&str>, is_named: fn(&str) -> bool| {
            paths::ancestors(path).any(|folder| is_named(paths::file_name(folder)) || shown.contains(folder))
        };
        if let Some((_, role)) = self.chosen.iter().find(|(patterns, _)| patterns.covers(path)) {
            *role
        } else if is_under(&self.vendor_folders, |name| VENDOR_FOLDERS.contains(&name))
            || marks.contains(Marks::RELEASE)
            || RAILS_VENDOR_FOLDERS.iter().any(|folder| path.starts_with(folder))
        {
            FileRole::Vendored
        } else if marks.contains(Marks::TEST)
            || is_test_by_convention(path)
            || is_under(&self.test_folders, is_test_folder)
        {
            FileRole::Test
        } else if marks.contains(Marks::GENERATED)
            || GENERATED_ENDINGS.iter().any(|end| path.ends_with(end))
            || self.generated_files.contains(path)
        {
            FileRole::Generated
        } else {
            FileRole::Source
        }
    }
}

/// Also .NET's `Shop.Tests` and Xcode's `ShopTests`.
fn is_test_folder(name: &str) -> bool {
    TEST_FOLDERS.contains(&name)
        || [".Test", "Tests", "-tests", "_tests"].iter().any(|end| name.ends_with(end))
        || ["tests-", "tests_"].iter().any(|start| name.starts_with(start))
}

/// Names that a language's tools themselves treat as tests.
fn is_test_by_convention(path: &str) -> bool {
    let name = paths::file_name(path);
    let second_extension = paths::extension(paths::stem(name));
    name == "conftest.py"
        || TEST_SET_UP_STEMS.contains(&paths::stem(name))
        || ["_test.go", "_test.dart", "_spec.rb"].iter().any(|end| name.ends_with(end))
        || matches!(second_extension, "test" | "spec" | "test-d" | "e2e" | "e2e-spec" | "cy")
            && crate::index::lang::is_source(name)
}

/// MyBatis Generator writes no header, and only its `OrderExample` shows where `Order` came from.
fn generated_along_with(path: &str) -> Vec<String> {
    let Some(model) = path.strip_suffix("Example.java") else { return Vec::new() };
    ["", "Key", "WithBLOBs"].map(|ending| format!("{model}{ending}.java")).into()
}

/// The folders that hold somebody else's licence, and are no package of the project's.
fn copied_folders(inventory: &Inventory) -> impl Iterator<Item = &'static str> {
    let packages: FxHashSet<&str> = inventory.manifests.keys().map(|path| paths::folder(path)).collect();
    let is_copied = move |path: &&str| {
        let folder = paths::folder(path);
        let name = paths::file_name(path);
        let is_among_libraries = LIBRARY_FOLDERS.contains(&paths::file_name(paths::folder(folder)));
        (is_among_libraries && is_licence(name) || is_licence_of_origin(name))
            && !folder.is_empty()
            && !packages.contains(folder)
    };
    inventory.paths.iter().map(|path| path.as_str()).filter(is_copied).map(paths::folder)
}

/// The folders in which two thirds of the subfolders are copies: by a licence, and by having a dependency's name.
fn shelves_of_copies(inventory: &Inventory) -> Vec<&'static str> {
    let licensed: FxHashSet<&str> = copied_folders(inventory).collect();
    let is_shelf = |shelf: &&str| {
        let inside = inventory.paths.iter().filter(|path| paths::is_within(path, shelf));
        let subfolders: FxHashSet<&str> =
            inside.filter_map(|path| paths::ancestors(path.as_str()).find(|it| paths::folder(it) == *shelf)).collect();
        let is_dependency =
            |name: &str| inventory.manifests.values().any(|text| text.contains(&format!("\"{name}\":")));
        let copies =
            subfolders.iter().filter(|it| licensed.contains(*it) || is_dependency(paths::file_name(it))).count();
        let has_own_files =
            inventory.paths.iter().any(|it| paths::folder(it) == *shelf && crate::index::lang::is_source(it));
        copies > 1 && 3 * copies >= 2 * subfolders.len() && !has_own_files
    };
    let shelves: FxHashSet<&str> = licensed.iter().map(|folder| paths::folder(folder)).collect();
    shelves.into_iter().filter(|shelf| LIBRARY_FOLDERS.contains(&paths::file_name(shelf))).filter(is_shelf).collect()
}

fn is_licence(name: &str) -> bool {
    ["license", "licence", "copying"].iter().any(|start| starts_with(name, start))
        && !crate::index::lang::is_source(name)
}

/// `ORIGINAL-LICENSE`, `LICENSE.upstream`.
fn is_licence_of_origin(name: &str) -> bool {
    if !["licen", "original", "upstream"].iter().any(|start| starts_with(name, start)) {
        return false;
    }
    let lower = name.to_lowercase();
    lower.contains("licen")
        && (lower.contains("original") || lower.contains("upstream"))
        && !crate::index::lang::is_source(name)
}

fn starts_with(name: &str, start: &str) -> bool {
    name.get(..start.len()).is_some_and(|opening| opening.eq_ignore_ascii_case(start))
}

fn shows_a_copied_package(name: &str) -> bool {
    is_licence(name)
        || matches!(name, "modules.txt" | "autoload_real.php" | ".cargo-checksum.json" | "Manifest.lock")
        || name.ends_with(".min.js")
}

/// Authors mark their own front end to keep it out of GitHub's count of languages. What is never published is no copy.
fn is_unpublished_package(inventory: &Inventory, folder: &str, pattern: &str) -> bool {
    let manifest = paths::join(folder, &format!("{}/package.json", pattern.trim_matches(['/', '*'])));
    let text = manifest.and_then(|path| inventory.manifests.get(&crate::graph::Name::from(&path)));
    text.is_some_and(|text| text.contains(r#""private": true"#))
}

/// The patterns that set a GitHub Linguist attribute, and as negations those that unset it, from the root.
fn attribute_patterns(inventory: &Inventory, attribute: &str) -> Vec<String> {
    let mut patterns = Vec::new();
    let mut files: Vec<_> = inventory.manifests_named(".gitattributes").collect();
    files.order_by(|(path, _)| path.len());
    for (path, text) in files {
        for mut words in text.lines().filter(|line| !line.starts_with('#')).map(str::split_whitespace) {
            let Some(pattern) = words.next() else { continue };
            let Some(setting) = words.find(|word| word.contains(attribute)) else { continue };
            if attribute == "linguist-vendored" && is_unpublished_package(inventory, paths::folder(path), pattern) {
                continue;
            }
            let negation = if setting.starts_with(['-', '!']) || setting.ends_with("=false") { "!" } else { "" };
            let anywhere = if pattern.contains('/') { "" } else { "**/" };
            patterns.push(format!("{negation}{}/{anywhere}{}", paths::folder(path), pattern.trim_start_matches('/')));
        }
    }
    patterns
}
