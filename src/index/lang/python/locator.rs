//! Finds the file of a dotted module name.
//!
//! Any folder that is not itself a package may be on `sys.path`: the project root, `src`, the folder
//! of a script. Those around the importing file are tried first, nearest first; then any other that
//! holds a real package of that name.

use crate::base::order::Order;
use crate::base::paths;
use crate::graph::FileId;
use crate::index::resolve::{Located, Locator, Project};
use rustc_hash::{FxHashMap, FxHashSet};

struct Modules<'p> {
    project: &'p Project<'p>,
    /// Each module's path without its extension; a package's is its folder.
    files: FxHashMap<&'static str, FileId>,
    packages: FxHashSet<&'static str>,
    /// Every folder with Python files at any depth.
    folders: FxHashSet<&'static str>,
    /// For each top-level package, and each module directly in a `src` or `lib`, the folders that hold one.
    roots: FxHashMap<&'static str, Vec<&'static str>>,
}

pub fn new<'p>(project: &'p Project<'p>) -> Box<dyn Locator + 'p> {
    let (mut files, mut packages, mut folders) = (FxHashMap::default(), FxHashSet::default(), FxHashSet::default());
    // A notebook, or a script with no ending, cannot be imported.
    let modules =
        || project.files_of("python").filter(|(_, unit)| !matches!(paths::extension(&unit.path), "" | "ipynb"));
    for (id, unit) in modules() {
        let path = module_path(unit.path.as_str());
        // A `.py` file sorts before its `.pyi`.
        files.entry(path).or_insert(id);
        if paths::stem(&unit.path) == "__init__" {
            packages.insert(path);
        }
        paths::ancestors(unit.path.as_str()).all(|folder| folders.insert(folder));
    }
    let mut roots = FxHashMap::<_, Vec<_>>::default();
    for (_, unit) in modules() {
        let path = module_path(unit.path.as_str());
        let is_top = packages.contains(path) || matches!(paths::file_name(paths::folder(path)), "src" | "lib");
        if is_top && !paths::ancestors(path).any(|folder| !folder.is_empty() && packages.contains(folder)) {
            roots.entry(paths::file_name(path)).or_default().push(paths::folder(path));
        }
    }
    Box::new(Modules { project, files, packages, folders, roots })
}

fn module_path(path: &str) -> &str {
    if paths::stem(path) == "__init__" { paths::folder(path) } else { path.rsplit_once('.').map_or(path, |(it, _)| it) }
}

impl Modules<'_> {
    fn find(&self, folder: &str, dotted: &str) -> Option<Located> {
        let path = paths::join(folder, &dotted.replace('.', "/"))?;
        let file = self.files.get(path.as_str()).map(|&file| Located::File(file));
        file.or_else(|| self.folders.get(path.as_str()).map(|&folder| Located::Folder(folder.into())))
    }

    fn absolute(&self, from: &str, dotted: &str) -> Located {
        let top = dotted.split('.').next().unwrap_or(dotted);
        let around = paths::ancestors(from).filter(|folder| folder.is_empty() || !self.packages.contains(folder));
        let mut others = self.roots.get(top).cloned().unwrap_or_default();
        others.order_by(|root| std::cmp::Reverse(paths::shared_depth(from, &format!("{root}/"))));
        let is_other_file =
            |located: &Located| *located != self.project.file(from).map_or(Located::Missing, Located::File);
        // A file beats a bare folder, which may only happen to have a library's name.
        let found = around.chain(others).filter_map(|root| self.find(root, dotted));
        let mut found = found.filter(|located| {
            dotted.contains('.') || self.packages.contains(module_path(from)) || is_other_file(located)
        });
        let first = found.next();
        match first {
            Some(Located::Folder(_)) => found.find(|it| matches!(it, Located::File(_))).or(first),
            _ => first,
        }
        .or_else(|| self.within_root_package(dotted))
        .unwrap_or_else(|| Located::External(dotted.into()))
    }

    /// When the project root is itself a package, its modules name it by a folder name that we must not
    /// depend on; a path that exists below it is evidence enough.
    fn within_root_package(&self, dotted: &str) -> Option<Located> {
        let (top, rest) = dotted.split_once('.').filter(|_| self.packages.contains(""))?;
        let names_it = |(_, unit): (FileId, &crate::index::resolve::Unit)| {
            unit.path == "__init__.py"
                && unit.facts.load().modules.iter().any(|it| it.strip_prefix(top).is_some_and(|it| it.starts_with('.')))
        };
        self.project.file("__init__.py").filter(|&id| names_it((id, &self.project.units[id.index()])))?;
        self.find("", rest)
    }
}

impl Locator for Modules<'_> {
    fn locate(&self, from: FileId, specifier: &str) -> Located {
        let (from, dotted) = (self.project.path(from), specifier.trim_start_matches('.'));
        match specifier.len() - dotted.len() {
            0 => self.absolute(from, dotted),
            dots => {
                paths::ancestors(from).nth(dots - 1).and_then(|it| self.find(it, dotted)).unwrap_or(Located::Missing)
            }
        }
    }

    fn providers(&self, from: FileId) -> Vec<FileId> {
        let conftest = |folder| self.project.file(&paths::join(folder, "conftest.py")?);
        paths::ancestors(self.project.path(from)).filter_map(conftest).filter(|&file| file != from).collect()
    }

    fn child(&self, parent: Located, name: &str) -> Option<Located> {
        match parent {
            Located::File(file) => self.find(self.packages.get(module_path(self.project.path(file)))?, name),
            Located::Folder(folder) => self.find(&folder, name),
            _ => None,
        }
    }
}
