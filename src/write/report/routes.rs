//! Routes as plain records, for `obs routes` and the report.

use crate::analyse::{Analysis, Handler};
use crate::graph::{Name, SymbolId};
use crate::index::CodeGraph;
use rayon::prelude::*;
use serde::Serialize;

#[derive(Serialize)]
pub struct RouteRecord {
    pub method: String,
    /// The full path of the request.
    pub route: String,
    pub mounted: bool,
    pub framework: &'static str,
    /// The file that declares it.
    pub path: Name,
    pub line: u32,
    pub handler: HandlerRecord,
    pub chain: Vec<Located>,
}

#[derive(Serialize)]
pub struct HandlerRecord {
    /// Empty for a function without a name.
    pub name: String,
    pub inline: bool,
    /// Absent unless it is a named function or class of the project.
    pub path: Option<Name>,
    pub line: Option<u32>,
}

#[derive(Serialize)]
pub struct Located {
    pub name: Name,
    pub path: Name,
    pub line: u32,
}

impl Located {
    pub fn of(graph: &CodeGraph, symbol: SymbolId) -> Self {
        Self { name: graph[symbol].qualified_name, path: graph.file_of(symbol).path, line: graph[symbol].line }
    }
}

impl RouteRecord {
    pub fn all(graph: &CodeGraph, analysis: &Analysis) -> Vec<Self> {
        let records = analysis.routes().list.par_iter().map(|route| {
            let (name, place) = match &route.handler {
                &Handler::Symbol(it) => (graph[it].qualified_name.to_string(), Some(Located::of(graph, it))),
                Handler::Inline(_) => (String::new(), None),
                Handler::Written(text) => (text.clone(), None),
            };
            let (inline, (path, line)) =
                (matches!(route.handler, Handler::Inline(_)), place.map(|it| (it.path, it.line)).unzip());
            Self {
                method: route.method.clone(),
                route: route.path.clone(),
                mounted: route.is_mounted,
                framework: route.framework,
                path: graph[route.file].path,
                line: route.line,
                handler: HandlerRecord { name, inline, path, line },
                chain: route.chain(graph, analysis).into_iter().map(|it| Located::of(graph, it)).collect(),
            }
        });
        records.collect()
    }
}
