//! The command that runs the tests of one package, and of no other where that can be said. It is found, never run.

use super::commands::{purpose_of, quoted, tasks_in};
use super::packages::{Package, Packages, inside};
use super::{Command, Place, Purpose, SHALLOW};
use crate::base::paths;
use crate::index::stack::manifests::Item;
use crate::index::stack::{Knowledge, ManagerRule, Names, RunnerRule};

/// What `npm init` writes in place of a test.
pub(super) const NO_TEST: &str = "no test specified";
/// The names of the scripts that test a package as a whole, the best first.
const TEST_SCRIPTS: [&str; 5] = ["test", "tests", "test:ci", "test:unit", "test:run"];
const TEST_TASK: &str = "test";

/// Whether a command waits for changes instead of ending.
pub(super) fn keeps_watching(command: &str) -> bool {
    let watches = |word: &str| word.contains("watch") && !word.ends_with("=false") && !word.starts_with("--no-");
    command.split(' ').any(watches)
}

impl Packages<'_> {
    /// What the project names comes before what its tools imply.
    pub fn test_command(&self, package: &Package) -> Option<Command> {
        let finder = Finder::new(self, package);
        let holds_other_tests = |other: &Package| {
            !other.is(package) && !other.tests.is_empty() && paths::is_within(other.folder, package.folder)
        };
        // A script or a task above other packages may well run only theirs.
        let is_alone = !self.all().any(holds_other_tests);
        let scripts = finder.scripts();
        let named = TEST_SCRIPTS.iter().find_map(|name| scripts.iter().find(|script| script.name == *name));
        let named = named.and_then(|script| finder.script(script));
        if package.tests.is_empty() {
            return named.or_else(|| finder.task()).filter(|_| is_alone);
        }
        named
            .or_else(|| finder.task().filter(|_| is_alone))
            .or_else(|| finder.built_in())
            .or_else(|| finder.implied())
            .or_else(|| finder.script(scripts.first()?))
            .or_else(|| finder.task())
    }

    /// The usual command of the test framework that a package uses.
    pub(super) fn implied_test_command(&self, package: &Package) -> Option<Command> {
        Finder::new(self, package).implied()
    }
}

struct Finder<'p> {
    packages: &'p Packages<'p>,
    package: &'p Package,
    /// With the file that shows it.
    manager: Option<(&'static ManagerRule, Place)>,
}

impl<'p> Finder<'p> {
    fn new(packages: &'p Packages<'p>, package: &'p Package) -> Self {
        let at_top = |folder: &'static str| {
            package.ecosystem.managers.iter().find_map(|manager| {
                let sign = packages.inventory.files_in(folder).find(|path| manager.top.fit(path))?;
                Some((manager, Place::new(sign, 1)))
            })
        };
        let own = || packages.manifests(package).find_map(|manifest| manifest.manager(packages.inventory));
        let mut folders = [package.folder].into_iter().chain(packages.above(package).map(|outer| outer.folder));
        Self { packages, package, manager: folders.find_map(at_top).or_else(own) }
    }

    fn command(&self, command: String, folder: &'static str, at: Place) -> Command {
        let family = Some(self.package.family());
        Command { purpose: Purpose::Test, command, folder, runs: String::new(), declared: false, at, family }
    }

    /// Those of its manifest that test and then end.
    fn scripts(&self) -> Vec<Item> {
        let all = self.packages.manifests(self.package).flat_map(|manifest| manifest.items(&manifest.rule.scripts));
        let tests = all.filter(|script| purpose_of(&script.name) == Purpose::Test && !script.value.contains(NO_TEST));
        tests.filter(|script| !keeps_watching(&script.name) && !keeps_watching(&script.value)).collect()
    }

    fn script(&self, script: &Item) -> Option<Command> {
        let (manager, _) = self.manager?;
        let line = format!("{}{}", manager.script, quoted(&script.name)?);
        Some(Command {
            runs: script.value.clone(),
            declared: true,
            ..self.command(line, self.package.folder, script.at)
        })
    }

    fn task(&self) -> Option<Command> {
        let tasks = tasks_in(self.packages.inventory, self.package.folder);
        let task = tasks.into_iter().find(|task| task.command.rsplit(' ').next() == Some(TEST_TASK))?;
        let lines = self.packages.inventory.manifests.get(&task.at.path)?.lines().skip(task.at.line as usize);
        let recipe: Vec<&str> = lines.take_while(|line| line.starts_with([' ', '\t'])).map(str::trim).collect();
        Some(Command { runs: recipe.join(" && "), ..task })
    }

    /// The package manager's own command.
    fn built_in(&self) -> Option<Command> {
        let (manager, sign) = self.manager?;
        let mut line = manager.test_package.as_ref().or(manager.commands.get(&Purpose::Test))?.clone();
        let folder = self.top_of_build().folder;
        if folder != self.package.folder {
            line = format!("{line} {}", manager.test_member.replace("{member}", &self.path_from(folder)?));
        }
        // A wrapper lies at the top of the build.
        let levels_up = inside(paths::folder(&sign.path), folder).split_terminator('/').count();
        if let Some(wrapper) = line.strip_prefix("./").filter(|_| levels_up > 0) {
            line = format!("{}{wrapper}", "../".repeat(levels_up));
        }
        Some(self.command(line, folder, sign))
    }

    /// The outermost package that builds this one as a module, or else itself.
    fn top_of_build(&self) -> &'p Package {
        let mut top = self.package;
        for outer in self.packages.above(self.package) {
            let mut modules = self.packages.manifests(outer).flat_map(|it| it.paths(&it.rule.modules));
            if modules.any(|module| module == top.folder) {
                top = outer;
            }
        }
        top
    }

    fn implied(&self) -> Option<Command> {
        let rules = || Knowledge::get().runners.iter().filter(|rule| rule.family == self.package.family());
        let declares_one = rules().any(|rule| self.declared(self.package, rule).is_some());
        let of_workspace = if declares_one { None } else { rules().find_map(|rule| self.run_from_above(rule)) };
        of_workspace.or_else(|| rules().find_map(|rule| self.run_here(rule)))
    }

    /// A workspace that has the runner also has its settings.
    fn run_from_above(&self, rule: &RunnerRule) -> Option<Command> {
        let line = rule.member.as_ref()?;
        let mut above = self.packages.above(self.package);
        let (folder, at) = above.find_map(|outer| Some((outer.folder, self.declared(outer, rule)?)))?;
        let line = line.replace("{member}", &self.path_from(folder)?);
        Some(self.command(self.through_manager(rule, &line), folder, at))
    }

    fn run_here(&self, rule: &RunnerRule) -> Option<Command> {
        let folder = self.package.folder;
        let at = self.declared(self.package, rule).or_else(|| self.imported(rule)).or_else(|| self.file(rule))?;
        let test_folder = self.test_folder();
        let is_marked = self.packages.inventory.files_in(test_folder).any(|path| rule.unless_tests_hold.fit(path));
        if rule.run.contains("{tests}") && (is_marked || test_folder == folder) {
            return None;
        }
        let mut line = rule.run.clone();
        for (name, path) in [("{path}", at.path.as_str()), ("{tests}", test_folder)] {
            if line.contains(name) {
                line = line.replace(name, &quoted(inside(folder, path))?);
            }
        }
        Some(self.command(self.through_manager(rule, &line), folder, at))
    }

    fn through_manager(&self, rule: &RunnerRule, line: &str) -> String {
        let exec = self.manager.filter(|_| !rule.bare).map_or("", |(manager, _)| &manager.exec);
        format!("{exec}{line}")
    }

    fn declared(&self, package: &Package, rule: &RunnerRule) -> Option<Place> {
        let names = self.package.ecosystem.packages_of(rule.tool.as_ref()?)?;
        let mut dependencies = self.packages.manifests(package).flat_map(|manifest| manifest.dependencies());
        dependencies.find(|(name, _)| is_one_of(name, names)).map(|(_, at)| at)
    }

    fn imported(&self, rule: &RunnerRule) -> Option<Place> {
        let names = self.package.ecosystem.packages_of(rule.tool.as_ref()?)?;
        self.package.tests.iter().find_map(|test| {
            let (_, line) = test.test_imports.iter().find(|(module, _)| is_one_of(module, names))?;
            Some(Place::new(test.path, *line))
        })
    }

    /// The outermost file of the package that shows the runner, or else a test with a name that it looks for.
    fn file(&self, rule: &RunnerRule) -> Option<Place> {
        let folder = self.package.folder;
        let is_own = |path: &&str| {
            let owner = self.packages.around(path, self.package.family()).next();
            owner.is_some_and(|owner| owner.is(self.package))
        };
        let is_near = |path: &str| {
            let depth = super::depth(path);
            depth <= SHALLOW && !super::is_auxiliary(path) && (depth < SHALLOW || super::is_ours(path))
        };
        let fitting = self.packages.inventory.files_under(folder).filter(|path| rule.file.fit(inside(folder, path)));
        let near = fitting.filter(|path| is_near(inside(folder, path))).filter(is_own);
        let test = || self.package.tests.iter().map(|test| test.path).find(|path| rule.tests.fit(path));
        near.min_by_key(|path| super::depth(path)).or_else(test).map(|path| Place::new(path, 1))
    }

    /// The innermost folder that holds all of its tests.
    fn test_folder(&self) -> &'static str {
        let tests = &self.package.tests;
        let holds_all = |folder: &&str| tests.iter().all(|test| paths::is_within(test.path, folder));
        tests.first().and_then(|test| paths::ancestors(test.path).find(holds_all)).unwrap_or(self.package.folder)
    }

    fn path_from(&self, folder: &str) -> Option<String> {
        quoted(inside(folder, self.package.folder))
    }
}

/// Whether a dependency or a module is one of these, or a part of one.
fn is_one_of(name: &str, known: &Names) -> bool {
    let name = name.to_lowercase();
    let is_whole = |rest: &str| rest.is_empty() || rest.starts_with(['.', '/', ':', '\\']);
    known.iter().any(|start| name.strip_prefix(start).is_some_and(is_whole))
}
