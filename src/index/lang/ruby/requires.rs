//! `require` and its kin. They give `imports` edges only: what a file defines is global anyway.

use crate::base::paths;
use crate::graph::FileId;
use crate::index::extract::{Extractor, Node};
use crate::index::resolve::{Located, Locator, Project};
use rustc_hash::FxHashMap;

pub fn require(x: &mut Extractor, call: Node, method: &str) {
    let Some(path) = call.field("arguments").and_then(|list| list.child("string")).map(Node::unquoted) else { return };
    let module = x.module(&if method == "require_relative" { format!("./{path}") } else { path.to_owned() });
    x.import(module, path, call.line()).deferred |= method == "autoload";
}

struct LoadPath<'p> {
    project: &'p Project<'p>,
    /// Each file by its path below a `lib` folder.
    in_lib: FxHashMap<&'static str, FileId>,
}

pub fn locator<'p>(project: &'p Project<'p>) -> Box<dyn Locator + 'p> {
    let below_lib = |path: &'static str| path.rsplit_once("/lib/").map(|(_, rest)| rest).or(path.strip_prefix("lib/"));
    let in_lib = project.files_of("ruby").filter_map(|(file, unit)| Some((below_lib(unit.path.as_str())?, file)));
    Box::new(LoadPath { project, in_lib: in_lib.collect() })
}

impl Locator for LoadPath<'_> {
    fn locate(&self, from: FileId, specifier: &str) -> Located {
        let path = format!("{}.rb", specifier.trim_end_matches(".rb"));
        let mut folders = paths::ancestors(self.project.path(from));
        let below = |folder| self.project.file(&paths::join(folder, &path)?).filter(|&file| file != from);
        if specifier.starts_with('.') {
            return folders.next().and_then(below).map_or(Located::Missing, Located::File);
        }
        // The requiring file's own folder is rarely on the load path, unless it holds tests.
        let is_on_path =
            |folder: &&str| specifier.contains('/') || matches!(paths::file_name(folder), "" | "spec" | "test");
        let file = self.in_lib.get(path.as_str()).copied().or_else(|| folders.filter(is_on_path).find_map(below));
        file.map_or_else(|| Located::External(specifier.into()), Located::File)
    }
}
