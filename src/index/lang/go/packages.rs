//! Packages: a folder's files share a namespace, which import paths reach through `go.mod`.

use crate::base::order::Order;
use crate::base::paths;
use crate::graph::FileId;
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{DefFlags, Name, Reach, ScopeId};
use crate::index::resolve::{Located, Locator, Project};
use rustc_hash::FxHashMap;

const PLATFORMS: &[&str] = &[
    "aix",
    "android",
    "darwin",
    "dragonfly",
    "freebsd",
    "illumos",
    "ios",
    "js",
    "linux",
    "netbsd",
    "openbsd",
    "plan9",
    "solaris",
    "wasip1",
    "windows",
    "386",
    "amd64",
    "arm",
    "arm64",
    "loong64",
    "mips",
    "mips64",
    "mips64le",
    "mipsle",
    "ppc64",
    "ppc64le",
    "riscv64",
    "s390x",
    "wasm",
];

pub fn package(x: &mut Extractor, node: Node) {
    let name = node.first().map_or("", Node::text);
    x.join_namespace(&format!("{}:{name}", paths::folder(x.path)));
    let header = node.source(0..node.start());
    let suffix = paths::stem(x.path).trim_end_matches("_test").rsplit_once('_').map_or("", |(_, suffix)| suffix);
    let is_constrained = header.contains("//go:build") || header.contains("// +build") || PLATFORMS.contains(&suffix);
    x.place.flags.set(DefFlags::CONDITIONAL, is_constrained);
}

pub fn import(x: &mut Extractor, node: Node) {
    let Some(path) = node.field("path").map(Node::unquoted) else { return };
    let module = x.module(path);
    x.import(module, path, node.line());
    match node.field("name").map_or_else(|| usual_name(path), Node::text) {
        "_" => {}
        "." => x.glob(module, Reach::Inside),
        name => x.alias(name, module, Reach::Inside),
    }
}

/// The name that a package conventionally has, given its import path.
fn usual_name(path: &str) -> &str {
    let is_version = |part: &str| part.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    let last = path.rsplit('/').find(|part| !is_version(part)).unwrap_or(path);
    last.trim_start_matches("go-").trim_end_matches("-go").split('.').next().unwrap_or(last)
}

struct Packages<'p> {
    project: &'p Project<'p>,
    /// Each module's path and folder, longest path first.
    modules: Vec<(&'p str, &'static str)>,
    /// The namespace that importing each folder gives.
    by_folder: FxHashMap<&'static str, Name>,
    /// Packages whose name is not the usual one for their folder.
    oddly_named: FxHashMap<&'static str, Vec<Name>>,
}

pub fn locator<'p>(project: &'p Project<'p>) -> Box<dyn Locator + 'p> {
    let module_path =
        |text: &'p str| text.lines().find_map(|line| line.strip_prefix("module")?.split_whitespace().next());
    let manifests = project.inventory.manifests_named("go.mod");
    let mut modules: Vec<_> = manifests
        .filter_map(|(path, text)| Some((module_path(text)?.trim_matches('"'), paths::folder(path))))
        .collect();
    modules.order_by(|(path, _)| std::cmp::Reverse(path.len()));
    let mut by_folder = FxHashMap::<_, Name>::default();
    for (_, unit) in project.files_of("go") {
        let Some(namespace) = unit.facts.load()[ScopeId::ROOT].namespace else { continue };
        let known = by_folder.entry(paths::folder(unit.path.as_str())).or_insert(namespace);
        // External tests and `go run` scripts share the folder with the package.
        let rank = |namespace: Name| (namespace.ends_with("_test"), namespace.ends_with(":main"), namespace);
        *known = std::cmp::min_by_key(*known, namespace, |&namespace| rank(namespace));
    }
    let mut oddly_named = FxHashMap::<_, Vec<Name>>::default();
    for (folder, namespace) in &by_folder {
        let name = &namespace.as_str()[folder.len() + 1..];
        if name != usual_name(folder) {
            oddly_named.entry(name).or_default().push(*namespace);
        }
    }
    Box::new(Packages { project, modules, by_folder, oddly_named })
}

impl Packages<'_> {
    fn in_folder(&self, folder: &str, rest: &str) -> Option<Name> {
        self.by_folder.get(paths::join(folder, rest)?.as_str()).copied()
    }

    fn find(&self, from: &str, path: &str) -> Option<Name> {
        let in_module = self.modules.iter().find_map(|&(module, folder)| match module {
            // The standard library's packages go by their folders alone.
            "std" => self.in_folder(folder, path),
            _ => self.in_folder(folder, path.strip_prefix(module).filter(|_| paths::is_within(path, module))?),
        });
        let vendored = || paths::ancestors(from).find_map(|folder| self.in_folder(folder, &format!("vendor/{path}")));
        // With no `go.mod`, the project's folders are the ends of hosted import paths.
        let by_ending = || {
            let is_hosted = self.modules.is_empty() && path.split('/').next().is_some_and(|host| host.contains('.'));
            path.match_indices('/')
                .filter(|_| is_hosted)
                .skip(2)
                .find_map(|(at, _)| self.in_folder("", &path[at + 1..]))
        };
        in_module.or_else(vendored).or_else(by_ending)
    }
}

impl Locator for Packages<'_> {
    fn locate(&self, from: FileId, path: &str) -> Located {
        self.find(self.project.path(from), path).map_or_else(|| Located::External(path.into()), Located::Namespace)
    }

    /// This reads package names, which is safe: when one changes, so does the set of namespaces.
    fn global(&self, from: FileId, name: &str) -> Option<Located> {
        let candidates = self.oddly_named.get(name)?;
        let facts = self.project.units[from.index()].facts.load();
        let imported = facts.modules.iter().map(|path| self.locate(from, path));
        imported.into_iter().find(|located| matches!(located, Located::Namespace(it) if candidates.contains(it)))
    }
}
