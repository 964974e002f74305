//! The HTTP routes that the project serves, found by the rules in `dictionaries/routes`.
//!
//! A route counts only if it is declared on something that provably comes from its framework.

mod annotations;
mod calls;
mod folders;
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

pub use route::{Handler, Route};

use crate::graph::{FileId, SymbolId};
use crate::index::CodeGraph;
use routers::Routers;
use rustc_hash::FxHashMap;

#[derive(Debug, Default)]
pub struct Routes {
    /// By path, then by method.
    pub list: Vec<Route>,
    by_symbol: FxHashMap<SymbolId, Vec<usize>>,
    /// With whether any of its routes is mounted.
    handlers: FxHashMap<SymbolId, bool>,
}

impl Routes {
    pub(super) fn new(graph: &CodeGraph) -> Self {
        let mut list = find_all(graph);
        list.sort_by_cached_key(|route| {
            (route.path.clone(), rules::method_order(&route.method), route.file, route.line)
        });
        list.dedup_by(|a, b| (&a.path, &a.method, a.file, a.line) == (&b.path, &b.method, b.file, b.line));
        let mut routes = Self { list, ..Self::default() };
        for (position, route) in routes.list.iter().enumerate() {
            let mut symbols = route.starts(graph);
            if let Handler::Symbol(handler) = route.handler {
                for &start in &symbols {
                    *routes.handlers.entry(start).or_default() |= route.is_mounted;
                }
                if graph[handler].kind.is_type() {
                    symbols.push(handler);
                }
            }
            for symbol in symbols {
                routes.by_symbol.entry(symbol).or_default().push(position);
            }
        }
        routes
    }

    /// Whether a framework calls the function for some route.
    pub fn is_handler(&self, symbol: SymbolId) -> bool {
        self.handlers.contains_key(&symbol)
    }

    /// Whether it handles only routes that the project offers and does not serve itself.
    pub fn is_dormant(&self, symbol: SymbolId) -> bool {
        self.handlers.get(&symbol) == Some(&false)
    }

    /// The routes that these symbols handle, or whose inline handlers call them; each once, in order.
    pub fn served_by(&self, symbols: impl IntoIterator<Item = SymbolId>) -> Vec<&Route> {
        let found = symbols.into_iter().filter_map(|symbol| self.by_symbol.get(&symbol));
        let mut positions: Vec<usize> = found.flatten().copied().collect();
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().map(|at| &self.list[at]).collect()
    }
}

fn find_all(graph: &CodeGraph) -> Vec<Route> {
    let mut routes = Vec::new();
    for frameworks in rules::FAMILIES {
        let family = frameworks.stem();
        let is_member = |&file: &FileId| graph[file].family == family && graph.is_own(graph[file].symbol);
        let files: Vec<FileId> = graph.file_ids().filter(is_member).collect();
        // The rules of a family with no files stay unparsed.
        if files.is_empty() {
            continue;
        }
        for framework in frameworks.iter() {
            let Some(mut routers) = Routers::new(graph, framework, &files) else { continue };
            let mut declared = calls::find(&mut routers, &files);
            declared.extend(annotations::find(&mut routers, &files));
            routes.extend(mounts::complete(routers, declared, &files));
            routes.extend(folders::find(graph, framework, &files));
        }
    }
    routes
}
