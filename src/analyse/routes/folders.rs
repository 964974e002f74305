//! Routes that a file declares by where it lies.

use super::mounts::join;
use super::routers::packages_using;
use super::rules::{self, FolderRule, Framework};
use super::values::{self, Value};
use super::{Handler, Route};
use crate::base::paths;
use crate::graph::FileId;
use crate::index::CodeGraph;
use crate::index::facts::{Reach, ScopeId, special};

pub fn find(graph: &CodeGraph, framework: &'static Framework, files: &[FileId]) -> Vec<Route> {
    let (packages, mut routes) = (packages_using(graph, framework), Vec::new());
    for &file in files {
        let source = graph[file].path.as_str();
        let inside = packages.iter().filter(|folder| paths::is_within(source, folder));
        let Some(relative) =
            inside.map(|folder| source[folder.len()..].trim_start_matches('/')).min_by_key(|it| it.len())
        else {
            continue;
        };
        let Some((rule, path)) = framework.folders.iter().find_map(|rule| Some((rule, path_of(rule, relative)?)))
        else {
            continue;
        };
        let facts = graph.facts(file);
        let exports = facts.bindings.iter().filter(|it| it.scope == ScopeId::ROOT && it.reach != Reach::Inside);
        for name in exports.map(|it| it.name) {
            let method = match &rule.method {
                Some(method) => (name == special::DEFAULT || name == special::EXPORTS).then_some(method.as_str()),
                None => rules::method_named(&name).filter(|&it| name == it),
            };
            let Some(method) = method else { continue };
            let value = values::export(graph, file, &name)
                .map(|it| if let Value::Expr(at) = it { values::follow(graph, at) } else { it });
            let symbol = value.and_then(|it| if let Value::Symbol(symbol) = it { Some(symbol) } else { None });
            routes.push(Route {
                framework: &framework.name,
                method: method.into(),
                path: path.clone(),
                is_mounted: true,
                handler: symbol.map_or_else(|| Handler::Written(name.to_string()), Handler::Symbol),
                file,
                line: symbol.filter(|&it| graph[it].file == file).map_or(1, |it| graph[it].line),
            });
        }
    }
    routes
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
