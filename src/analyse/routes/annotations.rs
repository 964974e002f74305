//! Routes that are declared by annotations on functions, with prefixes from their classes.

use super::handlers::Given;
use super::route::Handler;
use super::routers::{Declared, Key, Routers};
use super::rules::{ANY, Does, Rule};
use super::url::{UNKNOWN, join};
use super::values::{self, At};
use crate::graph::{FileId, SymbolId};
use crate::index::facts::Expr;

/// How many base classes are searched for a prefix.
const MAX_BASES: usize = 6;

/// An annotation that a rule names.
struct Annotation {
    at: At,
    name: &'static str,
    rule: &'static Rule,
}

/// What one annotation of a function declares.
struct Mapping {
    at: At,
    rule: &'static Rule,
    methods: Vec<String>,
    paths: Option<Vec<String>>,
}

impl Mapping {
    fn names_method(&self) -> bool {
        self.methods != [ANY]
    }

    /// Its paths below each of its class's prefixes.
    fn full_paths(&self, prefixes: Option<&[String]>) -> Vec<String> {
        // With no path anywhere, ASP.NET routes by a convention that is set up elsewhere.
        let is_by_convention = prefixes.is_none() && self.rule.absolute.iter().next().is_some();
        let unstated = [if is_by_convention { format!("{UNKNOWN}/[controller]/[action]") } else { String::new() }];
        let mut full = Vec::new();
        for path in self.paths.as_deref().unwrap_or(&unstated) {
            if let Some(absolute) = self.rule.absolute.iter().find_map(|start| path.strip_prefix(start)) {
                full.push(join("/", absolute));
            } else if let Some(prefixes) = prefixes {
                full.extend(prefixes.iter().map(|prefix| join(prefix, path)));
            } else {
                full.push(path.clone());
            }
        }
        full
    }
}

pub fn find(routers: &mut Routers, files: &[FileId]) -> Vec<Declared> {
    let graph = routers.graph;
    let mut declared = Vec::new();
    for &file in files {
        if routers.framework.annotations.is_empty() || !routers.is_used_in(file) {
            continue;
        }
        for symbol in graph.symbols_in(file) {
            if graph[symbol].kind.is_callable() && graph.is_own(symbol) {
                declare(routers, symbol, &mut declared);
            }
        }
    }
    declared
}

fn declare(routers: &mut Routers, function: SymbolId, declared: &mut Vec<Declared>) {
    let graph = routers.graph;
    let class = graph.owner(function);
    let mappings = mappings(routers, function);
    if mappings.is_empty() || class.is_some_and(|class| !annotations(routers, class, Does::Skip).is_empty()) {
        return;
    }
    let prefixes = class.and_then(|class| class_prefixes(routers, class));
    // A function outside any class must be mounted by its name.
    let router = if class.is_some() { Key::Top } else { Key::Symbol(function) };
    routers.get(router).is_real = true;

    let controller = class.map_or("", |class| graph[class].name.as_str().trim_end_matches("Controller"));
    let action = graph[function].name.trim_end_matches("Async");
    for mapping in mappings {
        for path in mapping.full_paths(prefixes.as_deref()) {
            let path = path.replace("[controller]", controller).replace("[action]", action);
            declared.extend(mapping.methods.iter().map(|method| Declared {
                router,
                method: method.clone(),
                path: path.clone(),
                handler: Given::Found(Handler::Symbol(function)),
                at: mapping.at,
                line: graph[function].line,
            }));
        }
    }
}

fn mappings(routers: &Routers, function: SymbolId) -> Vec<Mapping> {
    let facts = routers.graph.facts(routers.graph[function].file);
    let read = |Annotation { at, name, rule }| Mapping {
        at,
        rule,
        methods: rule.methods_of(facts, at.expr, name),
        paths: paths(routers, at, rule),
    };
    let mut mappings: Vec<Mapping> = annotations(routers, function, Does::Route).into_iter().map(read).collect();
    // `[HttpGet]` takes its path from a `[Route]` beside it.
    let borrows_path = mappings.iter().any(|mapping| mapping.paths.is_none() && mapping.names_method());
    if borrows_path {
        let lenders = mappings.extract_if(.., |mapping| !mapping.names_method());
        let shared: Vec<String> = lenders.filter_map(|mapping| mapping.paths).flatten().collect();
        for mapping in &mut mappings {
            if mapping.paths.is_none() && !shared.is_empty() {
                mapping.paths = Some(shared.clone());
            }
        }
    }
    mappings
}

/// The annotations of a symbol that have a rule to do this.
fn annotations(routers: &Routers, symbol: SymbolId, does: Does) -> Vec<Annotation> {
    let graph = routers.graph;
    let file = graph[symbol].file;
    let facts = graph.facts(file);
    let written = graph.def(symbol).map_or(&[][..], |def| facts.items(def.decorators));
    let found = written.iter().filter_map(|&annotation| {
        let name = facts.last_name(annotation)?.as_str().trim_end_matches("Attribute");
        let rule = routers.framework.annotations.iter().find(|rule| rule.does == does && rule.names.has(name))?;
        Some(Annotation { at: At::new(file, annotation), name, rule })
    });
    found.collect()
}

/// `None` if the annotation gives no path.
fn paths(routers: &Routers, annotation: At, rule: &Rule) -> Option<Vec<String>> {
    let facts = routers.graph.facts(annotation.file);
    let argument = rule.path.argument(facts, annotation.expr)?;
    let paths = values::texts(routers.graph, annotation.with(argument));
    if !paths.is_empty() {
        return Some(paths);
    }
    let has_none = matches!(facts[argument], Expr::Table { .. }) || values::items(facts, argument).is_empty();
    (!has_none).then(|| vec![UNKNOWN.into()])
}

/// The prefixes that a class gives, or else its nearest base that gives any.
fn class_prefixes(routers: &Routers, class: SymbolId) -> Option<Vec<String>> {
    let base_of = |&class: &SymbolId| {
        routers.graph.edges_from(class).iter().find(|edge| edge.kind.inherits_code()).map(|edge| edge.to)
    };
    let own_prefixes = |class| -> Vec<String> {
        let annotations = annotations(routers, class, Does::Prefix).into_iter();
        annotations.filter_map(|annotation| paths(routers, annotation.at, annotation.rule)).flatten().collect()
    };
    std::iter::successors(Some(class), base_of).take(MAX_BASES).map(own_prefixes).find(|prefixes| !prefixes.is_empty())
}
