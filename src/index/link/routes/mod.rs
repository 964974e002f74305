//! The HTTP routes that the project serves, found by the rules in `dictionaries/frameworks`.
//!
//! A route counts only if it is declared on something that provably comes from its framework.

mod annotations;
mod calls;
mod classes;
mod folders;
mod globals;
mod groups;
mod handlers;
mod mounts;
mod nesting;
mod reader;
mod resources;
mod route;
mod routers;
mod rules;
mod single;
mod url;
mod values;
mod viewsets;

pub use route::{Handler, Route};
pub use rules::Routing;

use crate::graph::FileId;
use crate::index::{CodeGraph, frameworks};
use routers::Routers;

/// By path, then by method.
pub fn find(graph: &CodeGraph) -> Vec<Route> {
    let mut routes = Vec::new();
    for framework in frameworks::routing(graph) {
        let Some(routing) = &framework.routes else { continue };
        let name = routing.name.as_ref().unwrap_or(&framework.name);
        let is_member = |&file: &FileId| framework.families.has(graph[file].family) && graph.is_own(graph[file].symbol);
        let files: Vec<FileId> = graph.file_ids().filter(is_member).collect();
        let Some(mut routers) = Routers::new(graph, routing, &files) else { continue };
        let mut declared = calls::find(&mut routers, &files);
        declared.extend(annotations::find(&mut routers, &files));
        routes.extend(mounts::complete(name, routers, declared, &files));
        routes.extend(folders::find(name, graph, routing, &files));
    }
    routes.sort_by_cached_key(|route| (route.path.clone(), rules::method_order(&route.method), route.file, route.line));
    routes.dedup_by(|a, b| (&a.path, &a.method, a.file, a.line) == (&b.path, &b.method, b.file, b.line));
    routes
}
