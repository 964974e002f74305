//! Finds the file that `require` loads.
//!
//! `package.path` is set at run time, so the usual roots are tried: what a rockspec lists, the folders
//! around the requiring file with their `lua`, `src` and `lib`, and then such folders anywhere.

use crate::base::paths;
use crate::graph::FileId;
use crate::index::resolve::{Located, Locator, Project};
use rustc_hash::FxHashMap;

const SOURCE_FOLDERS: [&str; 3] = ["lua", "src", "lib"];
const STANDARD: [&str; 9] = ["coroutine", "debug", "io", "math", "os", "package", "string", "table", "utf8"];

struct Modules<'p> {
    project: &'p Project<'p>,
    /// By the name, with `/` for `.`, that a rockspec or a source folder gives.
    named: FxHashMap<String, FileId>,
}

pub fn new<'p>(project: &'p Project<'p>) -> Box<dyn Locator + 'p> {
    let mut named = FxHashMap::default();
    for (path, text) in project.inventory.manifests.iter().filter(|(path, _)| path.ends_with(".rockspec")) {
        for (name, file) in text.split([',', '\n', '{']).filter_map(|entry| entry.split_once('=')) {
            let bare = |text: &'p str| text.trim_matches(|c: char| c.is_whitespace() || "[]\"'}".contains(c));
            let found = paths::ancestors(path).find_map(|folder| project.file(&paths::join(folder, bare(file))?));
            named.extend(found.map(|file| (bare(name).replace('.', "/"), file)));
        }
    }
    for (id, unit) in project.files_of("lua") {
        let module = unit.path.trim_end_matches(".lua").trim_end_matches("/init");
        for root in paths::ancestors(module).filter(|it| SOURCE_FOLDERS.contains(&paths::file_name(it))) {
            named.entry(module[root.len() + 1..].into()).or_insert(id);
        }
    }
    Box::new(Modules { project, named })
}

impl Modules<'_> {
    fn find(&self, folder: &str, name: &str) -> Option<FileId> {
        let path = paths::join(folder, name)?;
        [".lua", "/init.lua"].iter().find_map(|ending| self.project.file(&[&path, *ending].concat()))
    }
}

impl Locator for Modules<'_> {
    fn locate(&self, from: FileId, specifier: &str) -> Located {
        let (path, name) = (self.project.path(from), specifier.replace('.', "/"));
        if specifier.starts_with('.') {
            let mut folders = [path.trim_end_matches(".lua"), paths::folder(path)].into_iter();
            return folders.find_map(|folder| self.find(folder, &name)).map_or(Located::Missing, Located::File);
        }
        let around = paths::ancestors(path).flat_map(|folder| {
            let roots = [""].into_iter().chain(SOURCE_FOLDERS).filter_map(move |root| paths::join(folder, root));
            roots.filter_map(|root| self.find(&root, &name))
        });
        // The outermost root is the likeliest: a sibling may only happen to have a library's name.
        let found = around.filter(|&file| file != from).last().or(self.named.get(&name).copied());
        let found = found.filter(|&file| file != from && !STANDARD.contains(&specifier));
        found.map_or(Located::External(specifier.into()), Located::File)
    }
}
