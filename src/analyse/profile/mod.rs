//! What kind of project this is, what it is made with and how to work on it.
//!
//! It knows only the names of files, the text of manifests and the graph, so no secret is opened.

mod commands;
mod exports;
mod kind;
mod packages;
mod roles;
mod runners;
mod stack;

use crate::base::order::Order;
pub use crate::graph::system::Place;
use crate::index::stack::manifests::Description;
pub use crate::index::stack::{FileCategory, Purpose};
pub use packages::{CodeFile, Package, Packages};
pub use roles::{RoleStop, Why};

use super::conventions::is_auxiliary;
use super::{Analysis, EntryKind};
use crate::base::paths;
use crate::base::secrets::secret_file;
use crate::graph::{FileId, FileRole, Graph, Name, SymbolId};
use crate::index::CodeGraph;
use crate::index::stack::manifests::Manifest;
use crate::index::stack::{Category, Knowledge, is_ours, manifests};
use commands::Managed;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Files that describe a whole project lie no deeper than this.
const SHALLOW: usize = 2;

#[derive(Debug, Serialize)]
pub struct Profile {
    pub kind: ProjectKind,
    /// What shows its kind.
    pub evidence: Option<Place>,
    /// What the manifest at its root says that it is.
    #[serde(skip)]
    pub description: Option<Description>,
    /// Of its own code, the largest first.
    pub languages: Vec<Language>,
    pub requires: Vec<Requirement>,
    pub package_managers: Vec<Manager>,
    /// By category; without test frameworks.
    pub stack: Vec<Tool>,
    pub test_frameworks: Vec<Tool>,
    pub test_files: usize,
    pub commands: Vec<Command>,
    /// By category, the outermost first; without secrets.
    pub files: Vec<NotableFile>,
    pub secrets: Vec<NotableFile>,
    pub gaps: Vec<Gap>,
    /// Those of the product, without examples and scripts.
    #[serde(skip)]
    pub programs: Vec<SymbolId>,
    /// Of a library: the public types and functions that matter most, first.
    #[serde(skip)]
    pub offers: Vec<SymbolId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ProjectKind {
    Library,
    Service,
    Command,
    App,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
pub enum Gap {
    #[serde(rename = "no_readme")]
    #[strum(serialize = "no_readme")]
    Readme,
    #[serde(rename = "no_manifest")]
    #[strum(serialize = "no_manifest")]
    Manifest,
    #[serde(rename = "no_tests")]
    #[strum(serialize = "no_tests")]
    Tests,
    #[serde(rename = "no_test_command")]
    #[strum(serialize = "no_test_command")]
    TestCommand,
    #[serde(rename = "no_ci")]
    #[strum(serialize = "no_ci")]
    Ci,
    #[serde(rename = "no_licence")]
    #[strum(serialize = "no_licence")]
    Licence,
}

#[derive(Debug, Serialize)]
pub struct Language {
    pub name: &'static str,
    pub files: usize,
    pub lines: usize,
    #[serde(skip)]
    family: &'static str,
}

#[derive(Debug, Serialize)]
pub struct Requirement {
    pub name: &'static str,
    pub version: String,
    #[serde(flatten)]
    pub at: Place,
}

#[derive(Debug, Serialize)]
pub struct Manager {
    pub name: &'static str,
    #[serde(flatten)]
    pub at: Place,
}

#[derive(Debug, Serialize)]
pub struct Tool {
    pub name: &'static str,
    pub category: Category,
    #[serde(flatten)]
    pub at: Place,
    #[serde(skip)]
    family: &'static str,
    #[serde(skip)]
    imports: Vec<Import>,
}

#[derive(Clone, Copy, Debug)]
struct Import {
    file: FileId,
    line: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Command {
    pub purpose: Purpose,
    /// A line for a POSIX shell.
    pub command: String,
    /// Where to run it, from the project's root.
    pub folder: &'static str,
    /// What a script or program stands for.
    pub runs: String,
    /// The project names it; otherwise it is the usual command for a tool that the project uses.
    pub declared: bool,
    #[serde(flatten)]
    pub at: Place,
    #[serde(skip)]
    family: Option<&'static str>,
}

impl Command {
    /// One that is named at `at`, for no language in particular.
    pub fn declared(purpose: Purpose, command: String, folder: &'static str, at: Place) -> Self {
        Self { purpose, command, folder, runs: String::new(), declared: true, at, family: None }
    }
}

#[derive(Debug, Serialize)]
pub struct NotableFile {
    pub path: Name,
    pub category: FileCategory,
    pub kind: &'static str,
}

/// What several parts of the profile need.
struct Survey<'g> {
    graph: &'g CodeGraph,
    main_family: Option<&'static str>,
    face: Option<FileId>,
    test_files: &'g [FileId],
    /// The outermost first.
    shallow_paths: Vec<&'static str>,
    programs: Vec<SymbolId>,
}

impl Survey<'_> {
    fn has_tests(&self, family: Option<&str>, folder: &str) -> bool {
        let mut files = self.test_files.iter().map(|&file| &self.graph[file]);
        files.any(|file| family.is_none_or(|it| it == file.family) && paths::is_within(&file.path, folder))
    }
}

impl Profile {
    pub(super) fn new(graph: &CodeGraph, analysis: &Analysis) -> Self {
        let (inventory, languages) = (&graph.inventory, languages(graph));
        let test_files: Vec<FileId> = graph.file_ids().filter(|&file| holds_tests(graph, file)).collect();
        let mut shallow_paths: Vec<&str> = inventory.paths.iter().map(|it| it.as_str()).collect();
        shallow_paths
            .retain(|path| depth(path) <= SHALLOW && !is_auxiliary(path) && (depth(path) < SHALLOW || is_ours(path)));
        shallow_paths.order_by(|path| depth(path));
        let programs = analysis.entry_points().iter().filter(|it| it.kind == EntryKind::Program).map(|it| it.symbol);
        let mut programs: Vec<SymbolId> = programs.filter(|&it| is_ours(&graph.file_of(it).path)).collect();
        let main_family = languages.first().map(|it| it.family);
        programs.order_by(|&program| {
            let file = graph.file_of(program);
            (Some(file.family) != main_family, !kind::is_main_file(file), paths::stem(&file.path).ends_with("test"))
        });
        let survey =
            Survey { graph, main_family, face: exports::face(graph), test_files: &test_files, shallow_paths, programs };
        let manifests = manifests::read(inventory, is_ours);
        let mut packages: Vec<Managed> = Vec::new();
        for manifest in &manifests {
            let holds_it = |it: &Managed| {
                std::ptr::eq(it.manifest.ecosystem, manifest.ecosystem)
                    && paths::is_within(manifest.path, it.manifest.folder())
            };
            if !packages.iter().any(holds_it) {
                packages.extend(manifest.manager(inventory).map(|(manager, sign)| Managed { manifest, manager, sign }));
            }
        }
        packages.order_by(|it| Some(it.manifest.ecosystem.family.as_str()) != survey.main_family);
        let tools = stack::find(graph, &manifests);
        let commands = commands::find(&survey, &packages, &tools);
        let (test_frameworks, stack): (Vec<Tool>, _) = tools.into_iter().partition(|it| it.category == Category::Test);
        let mut files = notable_files(graph);
        let secrets = secret_files(graph, &files);
        let (kind, evidence) = kind::decide(&survey, analysis, &stack);
        let is_library = kind == ProjectKind::Library;
        let offers = if is_library { exports::offered(graph, analysis, survey.face) } else { Vec::new() };
        let evidence = evidence.or(offers.first().map(|&it| graph.place_of(it)));
        // A library's `config.py` is a part of what it offers, not its own settings.
        files.retain(|it| !is_library || it.kind != "settings" || graph.file_at(&it.path).is_none());
        let requires = packages.iter().flat_map(|it| it.manifest.requirements());
        let mut package_managers: Vec<Manager> =
            packages.iter().map(|it| Manager { name: &it.manager.name, at: it.sign }).collect();
        package_managers.dedup_by_key(|it| it.name);
        let mut requires: Vec<_> = requires.map(|(name, version, at)| Requirement { name, version, at }).collect();
        requires.dedup_by(|a, b| (a.name, &a.version) == (b.name, &b.version));

        let at_root = |starts: &[&str]| {
            let mut names = survey.shallow_paths.iter().take_while(|path| depth(path) == 0);
            names.any(|name| starts.iter().any(|start| name.to_lowercase().starts_with(start)))
        };
        let gaps = [
            (Gap::Readme, !at_root(&["readme"])),
            (Gap::Manifest, manifests.is_empty() && commands.iter().all(|it| !it.declared)),
            (Gap::Tests, test_files.is_empty()),
            (Gap::TestCommand, !test_files.is_empty() && commands.iter().all(|it| it.purpose != Purpose::Test)),
            (Gap::Ci, files.iter().all(|it| it.category != FileCategory::Ci)),
            (Gap::Licence, !at_root(&["licen", "copying", "unlicen"])),
        ];
        Self {
            kind,
            evidence,
            description: manifests.iter().filter(|manifest| depth(manifest.path) == 0).find_map(Manifest::description),
            languages,
            requires,
            package_managers,
            stack,
            test_frameworks,
            test_files: test_files.len(),
            commands,
            files,
            secrets,
            gaps: gaps.into_iter().filter_map(|(gap, applies)| applies.then_some(gap)).collect(),
            programs: survey.programs,
            offers,
        }
    }

    /// The program that is named as a product's main one is.
    pub fn main_program(&self, graph: &Graph) -> Option<SymbolId> {
        self.programs.first().copied().filter(|&program| kind::is_main_file(graph.file_of(program)))
    }

    /// The command that best tests the whole project.
    pub fn test_command(&self) -> Option<&Command> {
        let ends = |test: &&Command| !runners::keeps_watching(&test.command) && !runners::keeps_watching(&test.runs);
        self.commands.iter().filter(|command| command.purpose == Purpose::Test).find(ends)
    }
}

/// A file that the product imports is a tool for testing, whatever its name.
fn holds_tests(graph: &Graph, file: FileId) -> bool {
    let symbol = graph[file].symbol;
    match graph[file].role {
        FileRole::Test => !graph.edges_to(symbol).any(|edge| graph.is_own(edge.from)),
        _ => graph.symbols_in(file).any(|it| graph.is_test(it)),
    }
}

fn depth(path: &str) -> usize {
    path.bytes().filter(|&it| it == b'/').count()
}

fn languages(graph: &CodeGraph) -> Vec<Language> {
    let mut all: BTreeMap<&str, Language> = BTreeMap::new();
    for file in graph.files.iter().filter(|file| file.is_core()) {
        let it = all.entry(file.language).or_insert(Language {
            name: file.language,
            family: file.family,
            files: 0,
            lines: 0,
        });
        (it.files, it.lines) = (it.files + 1, it.lines + file.lines as usize);
    }
    let mut all: Vec<Language> = all.into_values().collect();
    all.order_by(|it| Reverse(it.lines));
    all
}

/// `.env.example` has a secret's name, and is there to be read.
fn is_template(path: &str) -> bool {
    paths::file_name(path).starts_with(".env.")
}

fn secret_files(graph: &CodeGraph, others: &[NotableFile]) -> Vec<NotableFile> {
    let named = graph
        .inventory
        .paths
        .iter()
        .filter_map(|&path| Some(NotableFile { path, category: FileCategory::Secret, kind: secret_file(&path)? }));
    let mut files: Vec<NotableFile> = named
        .filter(|file| graph.file_at(&file.path).is_none() && others.iter().all(|other| other.path != file.path))
        .collect();
    files.order_by(|file| depth(&file.path));
    files
}

fn notable_files(graph: &CodeGraph) -> Vec<NotableFile> {
    let found = Knowledge::get().classify(&graph.inventory.paths).into_iter();
    let found = found.filter(|(path, _)| is_ours(path) && (secret_file(path).is_none() || is_template(path)));
    // A hidden folder's settings are a tool's, and a hidden file among migrations only keeps their folder.
    let found = found.filter(|(path, rule)| match rule.category {
        FileCategory::Config => !paths::folder(path).starts_with('.'),
        FileCategory::Schema => !paths::file_name(path).starts_with('.'),
        _ => true,
    });
    // Deep in the code, `config.py` is a module like any other.
    let found = found.filter(|(path, rule)| {
        rule.category != FileCategory::Config || depth(path) <= SHALLOW || graph.file_at(path).is_none()
    });
    let mut files: Vec<_> =
        found.map(|(path, rule)| NotableFile { path, category: rule.category, kind: &rule.what }).collect();
    // The first migration stands for its folder.
    files
        .dedup_by(|a, b| a.kind == "migration" && a.kind == b.kind && paths::folder(&a.path) == paths::folder(&b.path));
    files.order_by(|it| (it.category, depth(&it.path)));
    files
}
