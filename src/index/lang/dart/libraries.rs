//! `import`, `export` and `part`, and the packages that `pubspec.yaml` files name.

use crate::base::paths;
use crate::graph::FileId;
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{LiteralKind, Name, Reach};
use crate::index::resolve::{Located, Locator, Project};
use rustc_hash::FxHashMap;

/// The specifier of the library that a file is a part of, and what those of its parts start with.
const PART_OF: &str = "part of";
const PART: &str = "part ";

pub fn directive(x: &mut Extractor, node: Node) {
    let uri = node.descendants().find(|it| it.is("string_literal")).map_or("", Node::unquoted);
    let has_parts = || std::iter::successors(node.parent(), |it| it.parent()).any(|it| it.has("part_directive"));
    let (specifier, reach) = match node.kind() {
        "part_of_directive" => (PART_OF.to_owned(), Reach::Inside),
        "part_directive" => (format!("{PART}{uri}"), Reach::Both),
        "library_export" => (uri.to_owned(), Reach::Outside),
        // A library's parts see what it imports.
        _ => (uri.to_owned(), if has_parts() { Reach::Both } else { Reach::Inside }),
    };
    let module = x.module(&specifier);
    x.import(module, uri, node.line()).deferred |= specifier == PART_OF;
    let lists = |word| node.children().filter(move |combinator| combinator.has(word));
    let hidden: Vec<Name> = lists("hide").flat_map(Node::children).map(Node::name).collect();
    match (node.field("alias"), lists("show").next()) {
        (Some(prefix), _) => x.alias(prefix.name(), module, reach),
        (None, Some(shown)) => {
            for name in shown.children().map(Node::name).filter(|name| !hidden.contains(name)) {
                let member = x.quiet_member(module, name);
                x.alias(name, member, reach);
            }
        }
        (None, None) => {
            let hidden: Vec<_> = hidden.iter().map(|name| x.literal(LiteralKind::Text, name)).collect();
            x.glob_without(module, reach, &hidden);
        }
    }
}

struct Packages<'p> {
    project: &'p Project<'p>,
    folders: FxHashMap<&'p str, &'static str>,
    /// The library of each part.
    libraries: FxHashMap<FileId, FileId>,
}

pub fn locator<'p>(project: &'p Project<'p>) -> Box<dyn Locator + 'p> {
    let name = |text: &'p str| text.lines().find_map(|line| line.strip_prefix("name:")?.split_whitespace().next());
    let manifests = project.inventory.manifests_named("pubspec.yaml");
    let folders =
        manifests.filter_map(|(path, text)| Some((name(text)?.trim_matches(['"', '\'']), paths::folder(path))));
    let mut packages = Packages { project, folders: folders.collect(), libraries: FxHashMap::default() };
    for (file, unit) in project.files_of("dart") {
        let facts = unit.facts.load();
        for part in facts.modules.iter().filter(|specifier| **specifier != PART_OF && specifier.starts_with(PART)) {
            if let Located::File(part) = packages.locate(file, part) {
                packages.libraries.insert(part, file);
            }
        }
    }
    Box::new(packages)
}

impl Locator for Packages<'_> {
    fn locate(&self, from: FileId, specifier: &str) -> Located {
        let uri = specifier.trim_start_matches(PART);
        let package = uri.strip_prefix("package:").and_then(|rest| rest.split_once('/'));
        let path = match package.map(|(name, path)| (name, self.folders.get(name), path)) {
            _ if specifier == PART_OF => {
                return self.libraries.get(&from).map_or(Located::Missing, |&it| Located::File(it));
            }
            Some((_, Some(folder), path)) => paths::join(folder, &format!("lib/{path}")),
            Some((name, None, _)) => return Located::External(name.into()),
            None if uri.starts_with("dart:") => return Located::External(uri.into()),
            None => paths::join(paths::folder(self.project.path(from)), uri),
        };
        path.and_then(|path| self.project.file(&path)).map_or(Located::Missing, Located::File)
    }
}
