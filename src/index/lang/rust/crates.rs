//! Finds modules and crates. A specifier is `crate`, `super`, `mod a/b`, `path x.rs` or a bare name.

use crate::base::paths;
use crate::graph::FileId;
use crate::index::resolve::{Located, Locator, Project};
use rustc_hash::FxHashMap;

struct Crates<'p> {
    project: &'p Project<'p>,
    /// The file that declares each module file.
    parents: FxHashMap<FileId, FileId>,
    /// The root of each library, by the name that code uses.
    libraries: FxHashMap<String, FileId>,
}

pub fn locator<'p>(project: &'p Project<'p>) -> Box<dyn Locator + 'p> {
    let libraries =
        project.inventory.manifests_named("Cargo.toml").filter_map(|(path, text)| library(project, path, text));
    let mut crates = Crates { project, parents: FxHashMap::default(), libraries: libraries.collect() };
    for (file, unit) in project.files_of("rust") {
        for specifier in &unit.facts.load().modules {
            if let Some(child) = crates.declared(file, specifier).filter(|&child| child != file) {
                crates.parents.entry(child).or_insert(file);
            }
        }
    }
    Box::new(crates)
}

fn library(project: &Project, manifest_path: &str, text: &str) -> Option<(String, FileId)> {
    let manifest: toml::Table = text.parse().ok()?;
    let setting = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();
    let root = paths::join(paths::folder(manifest_path), setting("lib", "path").unwrap_or("src/lib.rs"))?;
    Some((setting("lib", "name").or(setting("package", "name"))?.replace('-', "_"), project.file(&root)?))
}

impl Crates<'_> {
    fn file(&self, folder: &str, relative: &str) -> Option<FileId> {
        self.project.file(&paths::join(folder, relative)?)
    }

    /// The file of a `mod` declaration.
    fn declared(&self, from: FileId, specifier: &str) -> Option<FileId> {
        let (folder, stem) = (paths::folder(self.project.path(from)), paths::stem(self.project.path(from)));
        match specifier.split_once(' ')? {
            ("path", path) => self.file(folder, path),
            (_, name) => {
                // The modules of a crate's root lie beside it, whatever it is called.
                let below = (!matches!(stem, "mod" | "lib" | "main")).then(|| format!("{stem}/{name}"));
                let mut places = below.iter().map(String::as_str).chain([name]);
                places.find_map(|it| {
                    self.file(folder, &format!("{it}.rs")).or_else(|| self.file(folder, &format!("{it}/mod.rs")))
                })
            }
        }
    }

    /// Falls back on the folders, for a module declared by a macro or not yet declared.
    fn parent(&self, file: FileId) -> Option<FileId> {
        self.parents.get(&file).copied().or_else(|| {
            let path = self.project.path(file);
            let folder = paths::ancestors(path).nth(usize::from(paths::stem(path) == "mod"))?;
            let is_root = matches!(paths::stem(path), "lib" | "main") || paths::file_name(folder) == "bin";
            let beside = ["mod.rs", "lib.rs", "main.rs"].iter().find_map(|name| self.file(folder, name));
            beside.or_else(|| self.project.file(&format!("{folder}.rs"))).filter(|&parent| !is_root && parent != file)
        })
    }
}

impl Locator for Crates<'_> {
    fn locate(&self, from: FileId, specifier: &str) -> Located {
        // Bounded, since `#[path]` can make modules declare each other.
        const MAX_NESTING: usize = 64;
        let file = match specifier {
            "crate" => std::iter::successors(Some(from), |&file| self.parent(file)).take(MAX_NESTING).last(),
            "super" => self.parent(from),
            _ if specifier.contains(' ') => self.declared(from, specifier),
            name => {
                let own =
                    self.declared(from, &format!("mod {name}")).filter(|child| self.parents.get(child) == Some(&from));
                return own.map(Located::File).or(self.global(from, name)).unwrap_or(Located::External(name.into()));
            }
        };
        file.map_or(Located::Missing, Located::File)
    }

    fn global(&self, _: FileId, name: &str) -> Option<Located> {
        self.libraries.get(name).map(|&root| Located::File(root))
    }
}
