//! What a route's author says of it, and how its path is told.

use super::doc;
use crate::graph::system::{Part, Route, System};
use crate::index::CodeGraph;

/// Its stated summary, else the first sentence of its handler's doc comment. May be empty.
pub fn route_summary(graph: &CodeGraph, route: &Route) -> String {
    // A class's comment is not about any one of its routes.
    let is_about_route = |&handler: &_| route.is_page() || route.starts == [handler];
    match route.handler.symbol().filter(is_about_route) {
        Some(handler) if route.summary.is_empty() => doc::summary(graph.doc(handler)).plain(),
        _ => route.summary.clone(),
    }
}

/// The real path of a route that nothing was found to mount may begin with more.
pub fn shown_path(route: &Route, path: &str) -> String {
    if route.is_mounted || path.starts_with('…') { path.to_owned() } else { format!("…{path}") }
}

/// `GET /cart`, or `GET …/cart`.
pub fn shown_label(route: &Route) -> String {
    format!("{} {}", route.method, shown_path(route, &route.path))
}

/// A part's name, with the doubt about a route's path in it.
pub fn shown_part(system: &System, part: Part) -> String {
    if let Part::Route(route) = part { shown_label(&system[route]) } else { system.name_of(part) }
}

/// The whole segments with which all the paths begin, unless that is only a prefix that could not be told.
pub fn shared_folder<'r>(mut routes: impl Iterator<Item = &'r Route>) -> &'r str {
    let mut shared = routes.next().map_or("", |route| route.path.trim_end_matches('/'));
    for route in routes {
        while !route
            .path
            .strip_prefix(shared)
            .is_some_and(|rest| shared.is_empty() || rest.is_empty() || rest.starts_with('/'))
        {
            shared = shared.rsplit_once('/').map_or("", |(folder, _)| folder);
        }
    }
    if shared == "…" { "" } else { shared }
}
