//! Files, imports and modules.
//!
//! A folder in `Sources` or `Tests` is a module if the `Package.swift` beside those names it. All other
//! code is built by projects that we do not read, so it sees every file. A file cannot know which holds for
//! it: it adds its names to both namespaces, and the locator decides what it sees.

use crate::base::paths;
use crate::graph::FileId;
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Binding, DefFlags, Name, Reach, ScopeId, ScopeKind};
use crate::index::resolve::{Located, Locator, Project};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// The specifier of what a file sees without an import.
const UNIMPORTED: &str = "";

fn module_of(path: &str) -> Option<&str> {
    let is_holder = |folder: &str| matches!(paths::file_name(folder), "Sources" | "Tests" | "Plugins");
    let folder = paths::ancestors(path).find(|folder| is_holder(paths::folder(folder)))?;
    Some(paths::file_name(folder))
}

fn condition_word(line: &str) -> Option<&str> {
    let word = line.trim_start().strip_prefix('#')?.split(|c: char| !c.is_alphabetic()).next()?;
    matches!(word, "if" | "elseif" | "else" | "endif").then_some(word)
}

/// Forms that are newer than the grammar, each with a stand-in of its length.
const STAND_INS: &[(&str, &str)] = &[
    ("nonisolated(unsafe)", "weak               "),
    (": sending ", ":         "),
    ("-> sending ", "->         "),
    ("switch consume ", "switch         "),
    (" @_implicitSelfCapture", "                      "),
    ("[~", "[-"),
];

/// The grammar reads `#if` only between statements, and every branch is whole code without it.
pub fn prepare(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    for (written, stand_in) in STAND_INS {
        if text.contains(written) {
            text = text.replace(written, stand_in).into();
        }
    }
    if !text.contains("#if") {
        return text;
    }
    let blank = |line: &'_ str| " ".repeat(line.len());
    let lines = text.split('\n').map(|line| condition_word(line).map_or(Cow::Borrowed(line), |_| blank(line).into()));
    lines.collect::<Vec<_>>().join("\n").into()
}

pub fn file(x: &mut Extractor, node: Node) {
    if node.parent().is_some() {
        x.lower_children(node);
        return;
    }
    let module = module_of(x.path);
    x.join_namespace(module.unwrap_or(""));
    let unimported = x.module(UNIMPORTED);
    x.glob(unimported, Reach::Inside);
    x.lower_children(node);
    mark_conditional(x, node.source(0..node.end()));
    if module.is_some() {
        let is_shared = |binding: &&Binding| binding.scope == ScopeId::ROOT && binding.reach != Reach::Inside;
        let shared: Vec<Binding> = x.facts.bindings.iter().filter(is_shared).copied().collect();
        x.open(ScopeKind::Module);
        x.join_namespace("");
        shared.into_iter().for_each(|binding| x.bind(binding.name, binding.bound, Reach::Outside));
    }
}

fn mark_conditional(x: &mut Extractor, text: &str) {
    let depths = text.lines().scan(0, |depth, line| {
        *depth += condition_word(line).map_or(0, |word| i32::from(word == "if") - i32::from(word == "endif"));
        Some(*depth)
    });
    let depths: Vec<i32> = depths.collect();
    for def in &mut x.facts.defs {
        def.flags.set(
            DefFlags::CONDITIONAL,
            depths.get((def.line as usize).saturating_sub(1)).is_some_and(|&depth| depth > 0),
        );
    }
}

pub fn import(x: &mut Extractor, node: Node) {
    let Some(name) = node.child("identifier").and_then(Node::first).map(Node::text) else { return };
    let module = x.module(name);
    x.import(module, name, node.line());
    x.glob(module, Reach::Inside);
}

struct Modules<'p> {
    project: &'p Project<'p>,
    /// For each target that a package names, its namespace.
    targets: FxHashMap<&'p str, Name>,
}

pub fn locator<'p>(project: &'p Project<'p>) -> Box<dyn Locator + 'p> {
    let manifests = project.inventory.manifests_named("Package.swift");
    let calls = manifests.flat_map(|(_, text)| text.split("arget(").skip(1).chain(text.split(".macro(").skip(1)));
    let names = calls.filter_map(|call| call.trim_start().strip_prefix("name:")?.split('"').nth(1));
    // A target with a path of its own is among the files that belong to no module.
    let mut targets: FxHashMap<&str, Name> = names.map(|name| (name, Name::default())).collect();
    for module in project.files_of("swift").filter_map(|(_, unit)| module_of(unit.path.as_str())) {
        targets.entry(module).and_modify(|namespace| *namespace = module.into());
    }
    Box::new(Modules { project, targets })
}

impl Locator for Modules<'_> {
    fn locate(&self, from: FileId, specifier: &str) -> Located {
        if specifier != UNIMPORTED {
            return self.global(from, specifier).unwrap_or(Located::External(specifier.into()));
        }
        let is_target = module_of(self.project.path(from)).is_some_and(|module| self.targets.contains_key(module));
        if is_target { Located::Missing } else { Located::Namespace(Name::default()) }
    }

    fn global(&self, _: FileId, name: &str) -> Option<Located> {
        self.targets.get(name).map(|&namespace| Located::Namespace(namespace))
    }
}
