//! The HTTP routes and the screens that the project serves, found by the rules in `dictionaries/frameworks`.
//!
//! A route counts only if it is declared on something that provably comes from its framework.

mod annotations;
mod autoload;
mod calls;
mod folders;
mod globals;
mod groups;
mod guards;
mod handlers;
mod labels;
mod mounts;
mod nesting;
mod packages;
mod reader;
mod resources;
mod rounds;
mod route;
mod routers;
mod rules;
mod screens;
mod single;
mod syntax;
mod url;
mod viewsets;

pub use guards::{Body as Checks, is_about_access, is_entry, is_question};
pub use route::Declaration;
pub use rules::Routing;

use super::Context;
use crate::base::order::Order;
use crate::graph::SymbolId;
use crate::graph::system::Route;
use guards::Guards;
use packages::Packages;
use routers::Routers;
use rustc_hash::FxHashMap;

pub fn find(context: &Context) -> Vec<Route> {
    let graph = context.graph;
    let mut routes = Vec::new();
    for framework in context.frameworks {
        let Some(routing) = &framework.routes else { continue };
        let name = routing.name.as_ref().unwrap_or(&framework.name);
        let files = context.files(framework);
        let mut packages = Packages::new(graph);
        let mut routers = Routers::new(graph, routing, &files);
        let mut declared = Vec::new();
        if let Some(routers) = &mut routers {
            declared = calls::find(routers, &files);
            packages.apps = routers.files_with(rules::Does::App);
            declared.extend(annotations::find(routers, &packages, &files));
        }
        let mut guards = Guards::new(context, routing, &files, &packages);
        if let Some(routers) = routers {
            routes.extend(mounts::complete(name, routers, declared, &files, &mut guards));
        }
        routes.extend(folders::find(name, graph, routing, &files, &mut guards));
        routes.extend(screens::find(context, name, routing, &files, &mut guards));
    }
    drop_superseded(&mut routes);
    routes
}

/// A declaration that nothing mounts is a leftover where another serves the same handler at that path.
fn drop_superseded(routes: &mut Vec<Route>) {
    let mut served: FxHashMap<SymbolId, Vec<(String, String)>> = FxHashMap::default();
    for route in routes.iter().filter(|route| route.is_mounted) {
        if let Some(handler) = route.handler.symbol() {
            served.entry(handler).or_default().push((route.method.clone(), route.path.clone()));
        }
    }
    routes.retain(|route| {
        let mut others = route.handler.symbol().and_then(|handler| served.get(&handler)).into_iter().flatten();
        route.is_mounted || !others.any(|(method, path)| *method == route.method && path.ends_with(&route.path))
    });
}

/// By path, then by method, and each once.
pub fn sort(routes: &mut Vec<Route>) {
    routes.order_by(|route| (route.path.clone(), rules::method_order(&route.method), route.file, route.line));
    routes.dedup_by(|a, b| (&a.path, &a.method, a.file, a.line) == (&b.path, &b.method, b.file, b.line));
}
