//! The test commands for a change to some files: those of each package that it touches or reaches.
//!
//! `plan` names them and the test gate runs them.

use super::Catalog;
use crate::analyse::{CodeFile, Command, Package, Packages, Place, Purpose};
use crate::base::config::ChangeConfig;
use crate::base::error::Result;
use crate::base::paths;
use crate::graph::{Confidence, DefFlags, FileId, FileRole, Graph, Name, SymbolId, Touched};
use crate::index::{Inventory, discover, lang};
use serde::Serialize;
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

pub const CONFIG: &str = ".obs-code/config.toml";
/// Beside other files, these need no tests of their own.
const PROSE: [&str; 4] = ["md", "markdown", "rst", "adoc"];
/// Prose there is about the project. Elsewhere code may read it.
const MANUAL_FOLDERS: [&str; 4] = ["", "doc", "docs", ".github"];

/// A file that a change touches.
pub struct ChangedFile<'c> {
    pub path: &'c str,
    /// What it will hold, where that is known and is text.
    pub new_text: Option<String>,
}

/// One command, and what it stands for.
#[derive(Clone, Debug, Serialize)]
pub struct Suite {
    /// A line for the shell.
    pub command: String,
    /// Where it runs, from the project's root.
    pub folder: String,
    /// The folder of the package whose tests it runs.
    pub package: String,
    /// The file that names or implies it.
    pub source: String,
    /// It answers for an edited file, so a test has to run. Otherwise its package only uses one.
    pub touched: bool,
    /// Its exit code is enough if it gives no count: the user chose it, or it runs a test file by name.
    #[serde(skip)]
    pub needs_no_count: bool,
    #[serde(skip)]
    pub found: Command,
}

impl Suite {
    /// "`npm run test` in web"
    pub fn title(&self) -> String {
        let place = if self.folder.is_empty() { String::new() } else { format!(" in {}", self.folder) };
        format!("`{}`{place}", self.command)
    }

    fn new(found: Command, package: &str, needs_no_count: bool) -> Self {
        Self {
            command: found.command.clone(),
            folder: found.folder.into(),
            package: package.into(),
            source: found.at.path.to_string(),
            touched: false,
            needs_no_count,
            found,
        }
    }

    fn configured(line: &str, folder: &str) -> Self {
        let at = Place { path: CONFIG.into(), line: 1 };
        Self::new(Command::declared(Purpose::Test, line.into(), Name::from(folder).as_str(), at), folder, true)
    }
}

#[derive(Debug, Default)]
pub struct Suites {
    /// Those of the touched packages first.
    pub suites: Vec<Suite>,
    /// The changed files whose package has no tests, or no known way to run them.
    pub untested: Vec<String>,
    /// The folders of the touched packages.
    pub touched_packages: BTreeSet<&'static str>,
}

impl Suites {
    fn add(&mut self, suite: Suite) {
        if !self.suites.iter().any(|known| known.command == suite.command && known.folder == suite.folder) {
            self.suites.push(suite);
        }
    }
}

pub fn for_change(catalog: &Catalog, changed: &[ChangedFile]) -> Result<Suites> {
    let inventory = inventory_after(catalog.inventory(), changed);
    let packages = Packages::new(&inventory, code_after(catalog, &inventory, changed)?);
    let chooser =
        Chooser { catalog, config: &catalog.config().change, packages: &packages, own_suites: RefCell::default() };
    let mut chosen = Suites::default();

    let is_prose = |path: &&str| PROSE.contains(&paths::extension(path));
    let (mut prose, mut others): (Vec<&str>, Vec<&str>) = changed.iter().map(|file| file.path).partition(is_prose);
    if others.is_empty() {
        std::mem::swap(&mut prose, &mut others);
    }
    for path in others {
        chooser.add_touched(path, &mut chosen);
    }

    let is_manual = |path: &str| MANUAL_FOLDERS.contains(&path.split_once('/').map_or("", |(top, _)| top));
    let mut reached = reached_files(catalog, changed);
    reached.extend(prose.into_iter().filter(|path| !is_manual(path)).map(String::from));
    chooser.add_reached(&reached, &mut chosen);
    Ok(chosen)
}

/// Files that stand for all with code or tests that surely depend on the changed ones, at any distance.
fn reached_files(graph: &Graph, changed: &[ChangedFile]) -> Vec<String> {
    let files = changed.iter().filter_map(|file| graph.file_at(file.path));
    let symbols: Vec<SymbolId> = files.flat_map(|file| graph.whole_file(file)).collect();
    let touched = Touched::only(&symbols);
    let code = graph.dependents(touched).into_iter().filter(|reached| !reached.is_guess);
    let tests = graph.tests_reaching(touched).into_iter().filter(|(_, way)| !way.is_guess);
    let files: BTreeSet<_> =
        code.map(|reached| graph[reached.symbol].file).chain(tests.map(|(file, _)| file)).collect();
    // The files of one folder and family belong to the same packages.
    let mut seen = BTreeSet::new();
    let is_first_of_kind = |&file: &FileId| seen.insert((paths::folder(graph.path(file)), graph[file].family));
    let (manifests, code): (Vec<FileId>, Vec<FileId>) =
        files.into_iter().partition(|&file| discover::is_manifest(graph.path(file)));
    code.into_iter().filter(is_first_of_kind).chain(manifests).map(|file| graph.path(file).into()).collect()
}

/// A change may bring a package into being.
fn inventory_after<'i>(before: &'i Inventory, changed: &[ChangedFile]) -> Cow<'i, Inventory> {
    let mut inventory = Cow::Borrowed(before);
    for file in changed {
        let Some(text) = &file.new_text else { continue };
        if let Err(position) = inventory.paths.binary_search_by(|path| path.as_str().cmp(file.path)) {
            inventory.to_mut().paths.insert(position, file.path.into());
        }
        if discover::is_manifest(file.path) {
            inventory.to_mut().manifests.insert(file.path.into(), text.clone());
        }
    }
    inventory
}

/// A change may bring a package its first tests.
fn code_after(catalog: &Catalog, inventory: &Inventory, changed: &[ChangedFile]) -> Result<Vec<CodeFile>> {
    let mut code = CodeFile::all_in(catalog);
    if changed.iter().all(|file| file.new_text.is_none()) {
        return Ok(code);
    }
    let roles = discover::Roles::new(&catalog.config().index, inventory, &[])?;
    for file in changed {
        let Some(text) = &file.new_text else { continue };
        let Ok(facts) = lang::extract(file.path, text) else { continue };
        let Some(rules) = lang::rules(&facts.language) else { continue };
        let role = roles.of(file.path, discover::Marks::of(file.path, text));
        let is_new = catalog.file_at(file.path).is_none();
        let defines_tests = facts.defs.iter().any(|def| def.flags.contains(DefFlags::TEST));
        if is_new || defines_tests {
            code.push(CodeFile {
                path: Name::from(file.path).as_str(),
                family: rules.family,
                is_product: role == FileRole::Source,
                holds_tests: role == FileRole::Test || defines_tests,
                test_imports: facts.imports.iter().map(|import| (import.text, import.line)).collect(),
            });
        }
    }
    Ok(code)
}

struct Chooser<'c> {
    catalog: &'c Catalog,
    config: &'c ChangeConfig,
    packages: &'c Packages<'c>,
    /// By folder and family. Finding one looks through all of a package's files.
    own_suites: RefCell<BTreeMap<(&'static str, &'static str), Option<Suite>>>,
}

impl<'c> Chooser<'c> {
    fn add_touched(&self, path: &str, chosen: &mut Suites) {
        let owners = self.owners(path);
        let suites = self.configured(path).map_or_else(|| self.answering_for(path, &owners), |suite| vec![suite]);
        if suites.is_empty() {
            chosen.untested.push(path.into());
        }
        for suite in suites {
            chosen.add(Suite { touched: true, ..suite });
        }
        chosen.touched_packages.extend(owners.iter().map(|owner| owner.folder));
    }

    fn add_reached(&self, paths: &[String], chosen: &mut Suites) {
        let mut seen = BTreeSet::new();
        for path in paths {
            if let Some(suite) = self.configured(path) {
                chosen.add(suite);
                continue;
            }
            for owner in self.owners(path) {
                if seen.insert((owner.folder, owner.family()))
                    && let Some(suite) = self.own_suite(owner)
                {
                    chosen.add(suite);
                }
            }
        }
    }

    /// The command of the innermost folder that the config names, else that of the whole project.
    fn configured(&self, path: &str) -> Option<Suite> {
        let of_folder = |folder: &str| Some(Suite::configured(self.config.test_commands.get(folder)?, folder));
        let of_project = || Some(Suite::configured(self.config.test_command.as_ref()?, ""));
        paths::ancestors(path).find_map(of_folder).or_else(of_project)
    }

    /// The packages that a file is a part of.
    fn owners(&self, path: &str) -> Vec<&'c Package> {
        let packages = self.packages;
        if let Some(family) = packages.described_family(path) {
            return self.at_or_below(paths::folder(path), |package| package.family() == family);
        }
        if let Some(family) = self.family_of(path) {
            return packages.around(path, family).take(1).collect();
        }
        let has_package = |folder: &&str| packages.all().any(|package| package.folder == *folder);
        self.at_or_below(paths::ancestors(path).find(has_package).unwrap_or_default(), |_| true)
    }

    fn family_of(&self, path: &str) -> Option<&'static str> {
        let graph = self.catalog;
        let indexed = graph.file_at(path).map(|file| graph[file].family);
        indexed.or_else(|| lang::detect(path, "").map(|language| language.rules.family))
    }

    /// The packages in a folder. Where these hold no code, it is the top of a workspace, whose files hold for all members.
    fn at_or_below(&self, folder: &str, is_meant: impl Fn(&Package) -> bool) -> Vec<&'c Package> {
        let inside =
            self.packages.all().filter(|package| paths::is_within(package.folder, folder) && is_meant(package));
        let (here, below): (Vec<&Package>, Vec<&Package>) = inside.partition(|package| package.folder == folder);
        let holds_code = here.iter().any(|package| package.has_product);
        if holds_code { here } else { [here, below].concat() }
    }

    fn answering_for(&self, path: &str, owners: &[&'c Package]) -> Vec<Suite> {
        let suites: Vec<Suite> = owners.iter().flat_map(|owner| self.suites_of(owner)).collect();
        let is_test_data = |owner: &&Package| !owner.has_product && !owner.tests.is_empty();
        if !suites.is_empty() || owners.is_empty() || !owners.iter().all(is_test_data) {
            return suites;
        }
        // A sample project or a script in another language, which the tests around it use.
        for folder in paths::ancestors(path) {
            let here = self.packages.all().filter(|package| package.folder == folder && !package.tests.is_empty());
            let suites: Vec<Suite> = here.filter_map(|package| self.own_suite(package)).collect();
            if !suites.is_empty() {
                return suites;
            }
        }
        Vec::new()
    }

    /// Its own tests, or else those that were written for it and are kept outside it.
    fn suites_of(&self, package: &Package) -> Vec<Suite> {
        if let Some(suite) = self.own_suite(package) {
            return vec![suite];
        }
        let testers = self.packages.all().filter(|other| !other.is(package) && self.is_tester(other, package));
        testers.filter_map(|tester| self.own_suite(tester)).collect()
    }

    fn own_suite(&self, package: &Package) -> Option<Suite> {
        let mut known = self.own_suites.borrow_mut();
        known.entry((package.folder, package.family())).or_insert_with(|| self.find_own_suite(package)).clone()
    }

    fn find_own_suite(&self, package: &Package) -> Option<Suite> {
        let found = self.packages.test_command(package)?;
        let is_test = |word: &str| {
            let path = paths::join(package.folder, word.trim_matches(['"', '\'']));
            package.tests.iter().any(|test| Some(test.path) == path.as_deref())
        };
        let runs_a_test_by_name = found.runs.split(' ').any(is_test);
        Some(Suite::new(found, package.folder, runs_a_test_by_name))
    }

    /// The tests of a neighbour that happens to use the package are that neighbour's. Those of a project of tests,
    /// or of the workspace around it, are the package's if they use its code themselves.
    fn is_tester(&self, other: &Package, package: &Package) -> bool {
        if self.packages.refers_to(other, package) {
            return true;
        }
        if other.has_product && !paths::is_within(package.folder, other.folder) {
            return false;
        }
        let graph = self.catalog;
        let is_in_package = |symbol: SymbolId| {
            let owner = self.packages.around(&graph.file_of(symbol).path, other.family()).next();
            owner.is_some_and(|owner| owner.is(package))
        };
        let tests = other.tests.iter().filter_map(|test| graph.file_at(test.path));
        let symbols = tests.flat_map(|file| graph.whole_file(file)).filter(|&symbol| graph.is_test(symbol));
        let mut edges = symbols.flat_map(|symbol| graph.edges_from(symbol));
        edges.any(|edge| edge.confidence != Confidence::Guess && is_in_package(edge.to))
    }
}
