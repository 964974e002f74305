//! What a Razor file has from its place in a project: its namespace, and the imports of the folders around it.

use crate::base::paths;
use crate::graph::{FileId, Name};
use crate::index::facts::special;
use crate::index::resolve::{Located, Locator, Project};
use rustc_hash::FxHashMap;

const COMPONENT_IMPORTS: &str = "_Imports.razor";
const VIEW_IMPORTS: &str = "_ViewImports.cshtml";
const VIEWS_NAMESPACE: &str = "AspNetCoreGeneratedDocument";

pub fn is_razor_imports(path: &str) -> bool {
    matches!(paths::file_name(path), COMPONENT_IMPORTS | VIEW_IMPORTS)
}

struct RazorFiles<'p> {
    project: &'p Project<'p>,
    /// By the folder of each project file.
    root_namespaces: FxHashMap<&'static str, &'p str>,
    /// For each Razor file, nearest first.
    imports: FxHashMap<FileId, Vec<FileId>>,
}

pub fn locator<'p>(project: &'p Project<'p>) -> Box<dyn Locator + 'p> {
    let mut root_namespaces = FxHashMap::default();
    for (path, text) in project.inventory.manifests.iter().filter(|(path, _)| path.ends_with(".csproj")) {
        let written = text.split_once("<RootNamespace>").and_then(|(_, rest)| rest.split('<').next());
        let written = written.filter(|namespace| !namespace.contains('$'));
        root_namespaces.insert(paths::folder(path.as_str()), written.unwrap_or(paths::stem(path.as_str())).trim());
    }
    let mut imports = FxHashMap::default();
    for (file, unit) in project.files_of("csharp").filter(|(_, unit)| unit.facts.load().is_template) {
        let name = if unit.path.ends_with(".razor") { COMPONENT_IMPORTS } else { VIEW_IMPORTS };
        let mut found = Vec::new();
        for folder in paths::ancestors(&unit.path) {
            found.extend(paths::join(folder, name).and_then(|path| project.file(&path)));
            if root_namespaces.contains_key(folder) {
                break;
            }
        }
        imports.insert(file, found);
    }
    Box::new(RazorFiles { project, root_namespaces, imports })
}

impl RazorFiles<'_> {
    /// That of its code-behind, which must agree with it.
    fn namespace_behind(&self, path: &str) -> Option<Name> {
        let behind = self.project.file(&format!("{path}.cs"))?;
        self.project.facts[behind].scopes.iter().rev().find_map(|scope| scope.namespace)
    }

    /// The nearest one that is set, followed by the folders below the place that sets it.
    fn namespace_by_folders(&self, file: FileId) -> Name {
        let path = self.project.path(file);
        let imported = self.implicit_imports(file).iter().find_map(|&imports| {
            let namespace = self.project.facts[imports].modules.first()?;
            Some((paths::folder(self.project.path(imports)), namespace.as_str()))
        });
        let of_project =
            || paths::ancestors(path).find_map(|folder| Some((folder, *self.root_namespaces.get(folder)?)));
        // Unless it is given one, a view is in no namespace of the project.
        if imported.is_none() && !path.ends_with(".razor") {
            return VIEWS_NAMESPACE.into();
        }
        let (top, root) = imported.or_else(of_project).unwrap_or_default();
        let parts = std::iter::once(root).chain(paths::folder(path)[top.len()..].split('/'));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".").replace(['-', ' '], "_").into()
    }
}

impl Locator for RazorFiles<'_> {
    fn locate(&self, from: FileId, specifier: &str) -> Located {
        if specifier != special::LOCATED_NAMESPACE {
            return Located::External(specifier.into());
        }
        let behind = self.namespace_behind(self.project.path(from));
        Located::Namespace(behind.unwrap_or_else(|| self.namespace_by_folders(from)))
    }

    fn implicit_imports(&self, from: FileId) -> &[FileId] {
        self.imports.get(&from).map_or(&[], Vec::as_slice)
    }
}
