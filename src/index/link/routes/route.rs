//! One route, and the code that a request to it runs.

use super::rules;
use crate::graph::{FileId, SymbolId};
use crate::index::CodeGraph;

#[derive(Clone, Debug)]
pub struct Route {
    pub framework: &'static str,
    /// In upper case; `ANY` if the declaration does not restrict it.
    pub method: String,
    /// With the prefixes of all that it is mounted under.
    pub path: String,
    /// False if nothing was found to mount its router, so that the real path may be longer.
    pub is_mounted: bool,
    pub handler: Handler,
    /// Where it is declared.
    pub file: FileId,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Handler {
    /// A function, or a class that serves the route.
    Symbol(SymbolId),
    /// A function without a name, with the project's functions that it calls.
    Inline(Vec<SymbolId>),
    /// Outside the project or not found: as it is written, which may be nothing.
    Written(String),
}

impl Route {
    /// `GET /cart`
    pub fn label(&self) -> String {
        format!("{} {}", self.method, self.path)
    }

    /// The project's functions that a request runs first.
    pub fn starts(&self, graph: &CodeGraph) -> Vec<SymbolId> {
        match &self.handler {
            &Handler::Symbol(class) if graph[class].kind.is_type() => {
                let methods = graph.children(class).filter(|&member| graph[member].kind.is_callable());
                methods.filter(|&method| rules::is_entry_method(&graph[method].name)).collect()
            }
            &Handler::Symbol(function) => vec![function],
            Handler::Inline(calls) => calls.clone(),
            Handler::Written(_) => Vec::new(),
        }
    }
}
