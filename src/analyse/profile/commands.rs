//! The commands that set up, build, run and test the project. They are found, never run.

use super::packages::{CodeFile, Packages};
use super::runners::NO_TEST;
use super::{Command, Place, Purpose, Survey, Tool};
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::split_identifier;
use crate::index::Inventory;
use crate::index::stack::manifests::Manifest;
use crate::index::stack::{Knowledge, ManagerRule};

const MAX_PROGRAMS: usize = 5;
const MAX_TASKS: usize = 200;

/// An outermost manifest with its package manager.
pub struct Managed<'m> {
    pub manifest: &'m Manifest<'m>,
    pub manager: &'static ManagerRule,
    pub sign: Place,
}

/// By purpose; within one, those for the whole project and its main language first.
pub fn find(survey: &Survey, packages: &[Managed], stack: &[Tool]) -> Vec<Command> {
    let mut commands = tasks_in(&survey.graph.inventory, "");
    for &Managed { manifest, manager, sign } in packages {
        let (family, folder) = (Some(manifest.ecosystem.family.as_str()), manifest.folder());
        let declared = |purpose, command: String, runs: String, at| Command {
            purpose,
            command,
            folder,
            runs,
            declared: true,
            at,
            family,
        };
        for script in manifest.items(&manifest.rule.scripts).into_iter().filter(|it| !it.value.contains(NO_TEST)) {
            let command = quoted(&script.name).map(|name| format!("{}{name}", manager.script));
            commands.extend(command.map(|it| declared(purpose_of(&script.name), it, script.value, script.at)));
        }
        for program in manifest.items(&manifest.rule.programs) {
            let command = quoted(paths::file_name(&program.name)).map(|name| format!("{}{name}", manager.exec));
            commands.extend(command.map(|it| declared(Purpose::Run, it, program.value, program.at)));
        }
        let usual =
            manager.commands.iter().map(|(&purpose, command)| declared(purpose, command.clone(), String::new(), sign));
        commands.extend(usual.map(|it| Command { declared: false, ..it }));
    }
    implied(survey, packages, stack, &mut commands);
    implied_tests(survey, &mut commands);
    programs(survey, packages, &mut commands);
    // A runner that finds no tests succeeds, which would prove nothing.
    commands.retain(|it| it.declared || it.purpose != Purpose::Test || survey.has_tests(it.family, it.folder));
    commands.order_by(|it| {
        let is_plain = it.command.rsplit(' ').next() == Some("test") || !it.declared;
        let is_main = it.family.is_none_or(|family| Some(family) == survey.main_family);
        (it.purpose, !is_main, !it.folder.is_empty(), !is_plain, !it.declared)
    });
    commands
}

/// A word of a shell command. Names from a repository may hold anything.
pub fn quoted(word: &str) -> Option<String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:".contains(c);
    match () {
        () if word.is_empty() || word.starts_with('-') || word.contains(char::is_control) => None,
        () if word.chars().all(is_plain) => Some(word.into()),
        () => shlex::try_quote(word).ok().map(String::from),
    }
}

pub fn purpose_of(name: &str) -> Purpose {
    let first = name.split([':', '-', '_']).next().unwrap_or(name);
    let word = split_identifier(first).first().copied().unwrap_or(first);
    let mut known = Knowledge::get().purposes.iter();
    known.find(|(_, words)| words.iter().any(|it| it == first || it == word)).map_or(Purpose::Other, |it| *it.0)
}

/// The targets of the Makefile or justfile in a folder.
pub fn tasks_in(inventory: &Inventory, folder: &'static str) -> Vec<Command> {
    let mut commands: Vec<Command> = Vec::new();
    for (path, text) in inventory.manifests.iter().filter(|(path, _)| paths::folder(path) == folder) {
        let Some(rule) = Knowledge::get().task_files.iter().find(|rule| rule.name.fit(path)) else { continue };
        for (name, line) in rule.pattern.find(text).into_iter().take(MAX_TASKS) {
            // `make install` puts the product on the system; it does not set up a checkout.
            let purpose = if name == "install" { Purpose::Other } else { purpose_of(name) };
            let command = format!("{}{name}", rule.run);
            if commands.iter().all(|known| known.command != command) {
                commands.push(Command::declared(purpose, command, folder, Place::new(path, line)));
            }
        }
    }
    commands
}

/// For each family that has tests and no command for them yet, that of its outermost package with a known runner.
fn implied_tests(survey: &Survey, commands: &mut Vec<Command>) {
    let packages = std::cell::LazyCell::new(|| Packages::new(&survey.graph.inventory, CodeFile::all_in(survey.graph)));
    for ecosystem in &Knowledge::get().ecosystems {
        let family = Some(ecosystem.family.as_str());
        let has_one = commands.iter().any(|known| known.purpose == Purpose::Test && known.family == family);
        if has_one || !survey.has_tests(family, "") {
            continue;
        }
        let tested = packages.all().filter(|package| Some(package.family()) == family && !package.tests.is_empty());
        let mut ours: Vec<_> = tested.filter(|package| super::is_ours(&format!("{}/", package.folder))).collect();
        ours.order_by(|package| package.folder.split_terminator('/').count());
        commands.extend(ours.into_iter().find_map(|package| packages.implied_test_command(package)));
    }
}

fn package_around<'p>(packages: &'p [Managed], family: Option<&str>, path: &str) -> Option<&'p Managed<'p>> {
    let mut all = packages.iter().filter(|it| Some(it.manifest.ecosystem.family.as_str()) == family);
    all.find(|it| paths::is_within(path, it.manifest.folder()))
}

fn implied(survey: &Survey, packages: &[Managed], stack: &[Tool], commands: &mut Vec<Command>) {
    for rule in &Knowledge::get().commands {
        let (family, purpose) = (rule.family.as_deref(), rule.purpose);
        let tool = stack.iter().find(|it| Some(it.name) == rule.tool.as_deref() && Some(it.family) == family);
        let file = || survey.shallow_paths.iter().find(|path| rule.file.fit(path)).map(|path| Place::new(path, 1));
        let Some(at) = tool.map(|it| it.at).or_else(file) else { continue };
        let package = package_around(packages, family, &at.path);
        let (folder, exec) = package.map_or(("", ""), |it| (it.manifest.folder(), it.manager.exec.as_str()));
        let Some(path) = quoted(at.path[folder.len()..].trim_start_matches('/')) else { continue };
        let command = format!("{exec}{}", rule.run.replace("{path}", &path));
        commands.push(Command { purpose, command, folder, runs: String::new(), declared: false, at, family });
    }
}

/// How to start each program, in the languages where its place says so.
fn programs(survey: &Survey, packages: &[Managed], commands: &mut Vec<Command>) {
    for &program in survey.programs.iter().take(MAX_PROGRAMS) {
        let (file, at) = (survey.graph.file_of(program), survey.graph.place_of(program));
        let package = package_around(packages, Some(file.family), &file.path);
        let (folder, exec) = package.map_or(("", ""), |it| (it.manifest.folder(), it.manager.exec.as_str()));
        let path = file.path[folder.len()..].trim_start_matches('/');
        let Some(start) = (survey.graph.traits(program).start)(path, package.is_some()) else { continue };
        let command = match &start.argument {
            Some(argument) => quoted(argument).map(|argument| format!("{exec}{} {argument}", start.command)),
            None => Some(format!("{exec}{}", start.command)),
        };
        let Some(command) = command.filter(|it| commands.iter().all(|known| known.command != *it)) else { continue };
        let family = Some(file.family);
        commands.push(Command {
            purpose: Purpose::Run,
            command,
            folder,
            runs: String::new(),
            declared: false,
            at,
            family,
        });
    }
}
