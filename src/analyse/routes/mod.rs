//! The HTTP routes that the project serves, found by the rules in `dictionaries/routes`.
//!
//! A route counts only if it is declared on something that provably comes from its framework.

mod annotations;
mod calls;
mod folders;
mod handlers;
mod mounts;
mod routers;
mod rules;
mod values;

use super::{Analysis, Flow, StepTarget, Tracer};
use crate::graph::{FileId, SymbolId};
use crate::index::CodeGraph;
use routers::{Declared, Routers};
use rustc_hash::FxHashMap;

/// Stands for a part of a path that is only known when the program runs.
const UNKNOWN: &str = "…";
/// How many steps are traced to say where a route leads.
const TRACED_STEPS: usize = 10;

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
                let methods = graph.children(class).filter(|&it| graph[it].kind.is_callable());
                methods.filter(|&it| rules::is_entry_method(&graph[it].name)).collect()
            }
            &Handler::Symbol(function) => vec![function],
            Handler::Inline(calls) => calls.clone(),
            Handler::Written(_) => Vec::new(),
        }
    }

    /// What the handler sets in motion; for a class or an inline function, the longest of its flows.
    pub fn flow(&self, graph: &CodeGraph, analysis: &Analysis) -> Option<Flow> {
        let starts = self.starts(graph).into_iter().take(4).rev();
        starts.map(|it| Tracer::new(graph, analysis).trace(it, TRACED_STEPS)).max_by_key(|flow| flow.steps.len())
    }

    /// The functions on the main path after the handler.
    pub fn chain(&self, graph: &CodeGraph, analysis: &Analysis) -> Vec<SymbolId> {
        let Some(flow) = self.flow(graph, analysis) else { return Vec::new() };
        let sure = flow.spine().into_iter().map(|at| &flow.steps[at]).take_while(|step| !step.is_guess);
        let called = sure.filter_map(|step| if let StepTarget::Symbol(it) = step.target { Some(it) } else { None });
        [flow.start].into_iter().filter(|&it| self.handler != Handler::Symbol(it)).chain(called).collect()
    }
}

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
        let mut routes = Self::default();
        for frameworks in rules::FAMILIES {
            let family = frameworks.stem();
            let is_member = |&file: &FileId| graph[file].family == family && graph.is_own(graph[file].symbol);
            let files: Vec<FileId> = graph.file_ids().filter(is_member).collect();
            if files.is_empty() {
                continue;
            }
            for framework in frameworks.iter() {
                let Some(mut routers) = Routers::new(graph, framework, &files) else { continue };
                let mut declared: Vec<Declared> = calls::find(&mut routers, &files);
                declared.extend(annotations::find(&mut routers, &files));
                routes.list.extend(routers.complete(declared, &files));
                routes.list.extend(folders::find(graph, framework, &files));
            }
        }
        let key = |it: &Route| (it.path.clone(), rules::method_order(&it.method), it.file, it.line);
        routes.list.sort_by_cached_key(key);
        routes.list.dedup_by(|a, b| (&a.path, &a.method, a.file, a.line) == (&b.path, &b.method, b.file, b.line));
        for (at, route) in routes.list.iter().enumerate() {
            let mut symbols = route.starts(graph);
            if let Handler::Symbol(handler) = route.handler {
                symbols.iter().for_each(|&it| *routes.handlers.entry(it).or_default() |= route.is_mounted);
                symbols.extend(Some(handler).filter(|&it| graph[it].kind.is_type()));
            }
            symbols.into_iter().for_each(|symbol| routes.by_symbol.entry(symbol).or_default().push(at));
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
