//! Routes that a file declares by where it lies.

use super::route::{Handler, Route};
use super::routers::packages_using;
use super::rules::{self, FolderRule, Framework};
use super::url::join;
use super::values::{self, Value};
use crate::base::paths;
use crate::graph::{FileId, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{Reach, ScopeId, special};

pub fn find(graph: &CodeGraph, framework: &'static Framework, files: &[FileId]) -> Vec<Route> {
    let packages = packages_using(graph, framework);
    let mut routes = Vec::new();
    for &file in files {
        let Some(relative) = within_package(&graph[file].path, &packages) else { continue };
        let Some((rule, path)) = framework.folders.iter().find_map(|rule| Some((rule, path_of(rule, relative)?)))
        else {
            continue;
        };
        let bindings = graph.facts(file).bindings.iter();
        for export in bindings.filter(|binding| binding.scope == ScopeId::ROOT && binding.reach != Reach::Inside) {
            let name = export.name;
            let method = match &rule.method {
                Some(method) => (name == special::DEFAULT || name == special::EXPORTS).then_some(method.as_str()),
                None => rules::method_named(&name).filter(|&method| name == method),
            };
            let Some(method) = method else { continue };
            let symbol = exported_symbol(graph, file, &name);
            routes.push(Route {
                framework: &framework.name,
                method: method.into(),
                path: path.clone(),
                is_mounted: true,
                handler: symbol.map_or_else(|| Handler::Written(name.to_string()), Handler::Symbol),
                file,
                line: symbol.filter(|&symbol| graph[symbol].file == file).map_or(1, |symbol| graph[symbol].line),
            });
        }
    }
    routes
}

/// A path from the innermost of the packages that it lies in.
fn within_package<'p>(path: &'p str, packages: &[&str]) -> Option<&'p str> {
    let around = packages.iter().filter(|folder| paths::is_within(path, folder));
    around.map(|folder| path[folder.len()..].trim_start_matches('/')).min_by_key(|rest| rest.len())
}

fn exported_symbol(graph: &CodeGraph, file: FileId, name: &str) -> Option<SymbolId> {
    let value = match values::export(graph, file, name)? {
        Value::Expr(at) => values::follow(graph, at),
        other => other,
    };
    if let Value::Symbol(symbol) = value { Some(symbol) } else { None }
}

/// Folders named `(group)` or `@slot` add nothing to the path, and names that start with `_` are no routes.
fn path_of(rule: &FolderRule, relative: &str) -> Option<String> {
    let rest = rule.under.iter().find_map(|folder| relative.strip_prefix(folder)?.strip_prefix('/'))?;
    let last = match (paths::stem(rest), &rule.stem) {
        (stem, Some(wanted)) if stem != wanted => return None,
        ("index", _) | (_, Some(_)) => "",
        (stem, None) => stem,
    };
    let parts = paths::folder(rest).split('/').chain([last]).filter(|part| !part.starts_with(['(', '@']));
    let is_private = rest.split('/').any(|part| part.starts_with('_'));
    let start = if rule.prefix.is_empty() { "/" } else { &rule.prefix };
    (!is_private).then(|| parts.fold(start.to_owned(), |path, part| join(&path, part)))
}
