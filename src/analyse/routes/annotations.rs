//! Routes that are declared by annotations on functions, with prefixes from their classes.

use super::handlers::Given;
use super::mounts::join;
use super::routers::{Declared, Key, Routers};
use super::rules::{ANY, Does, Rule};
use super::values::{self, At};
use super::{Handler, UNKNOWN};
use crate::graph::{FileId, SymbolId};

/// How many base classes are searched for a prefix.
const MAX_BASES: usize = 6;

pub fn find(routers: &mut Routers, files: &[FileId]) -> Vec<Declared> {
    let (graph, mut declared) = (routers.graph, Vec::new());
    for &file in files.iter().filter(|_| !routers.framework.annotations.is_empty()).collect::<Vec<_>>() {
        if routers.is_used_in(file) {
            let functions = graph.symbols_in(file).filter(|&it| graph[it].kind.is_callable() && graph.is_own(it));
            functions.for_each(|function| of_function(routers, function, &mut declared));
        }
    }
    declared
}

/// The annotations of a symbol that have a rule to do this.
fn annotations(routers: &Routers, symbol: SymbolId, does: Does) -> Vec<(At, &'static str, &'static Rule)> {
    let (graph, file) = (routers.graph, routers.graph[symbol].file);
    let (facts, rules) = (graph.facts(file), &routers.framework.annotations);
    let written = graph.def(symbol).map_or(&[][..], |def| facts.items(def.decorators));
    let found = written.iter().filter_map(|&it| {
        let name = facts.last_name(it)?.as_str().trim_end_matches("Attribute");
        Some((At(file, it), name, rules.iter().find(|rule| rule.does == does && rule.names.has(name))?))
    });
    found.collect()
}

/// `None` if the annotation gives no path.
fn paths(routers: &Routers, at: At, rule: &Rule) -> Option<Vec<String>> {
    let facts = routers.graph.facts(at.0);
    let argument = rule.path.argument(facts, at.1)?;
    let paths = values::texts(routers.graph, At(at.0, argument));
    let has_none =
        matches!(facts[argument], crate::index::facts::Expr::Table { .. }) || values::items(facts, argument).is_empty();
    if paths.is_empty() { (!has_none).then(|| vec![UNKNOWN.into()]) } else { Some(paths) }
}

/// The prefixes that a class gives, or else its nearest base that gives any.
fn class_prefixes(routers: &Routers, class: SymbolId) -> Option<Vec<String>> {
    let edges = |it: &SymbolId| routers.graph.edges_from(*it).iter();
    let bases = std::iter::successors(Some(class), |it| Some(edges(it).find(|edge| edge.kind.inherits_code())?.to));
    bases.take(MAX_BASES).find_map(|class| {
        let found = annotations(routers, class, Does::Prefix).into_iter().filter_map(|it| paths(routers, it.0, it.2));
        Some(found.flatten().collect::<Vec<_>>()).filter(|all| !all.is_empty())
    })
}

fn of_function(routers: &mut Routers, function: SymbolId, declared: &mut Vec<Declared>) {
    let (graph, class) = (routers.graph, routers.graph.owner(function));
    let found = annotations(routers, function, Does::Route);
    if found.is_empty() || class.is_some_and(|class| !annotations(routers, class, Does::Skip).is_empty()) {
        return;
    }
    let facts = graph.facts(graph[function].file);
    let mut found: Vec<_> = found
        .into_iter()
        .map(|(at, name, rule)| (at, rule, rule.methods_of(facts, at.1, name), paths(routers, at, rule)))
        .collect();
    // `[HttpGet]` takes its path from a `[Route]` beside it.
    if found.iter().any(|it| it.3.is_none() && it.2 != [ANY]) {
        let shared: Vec<String> = found.extract_if(.., |it| it.2 == [ANY]).filter_map(|it| it.3).flatten().collect();
        found.iter_mut().filter(|it| it.3.is_none() && !shared.is_empty()).for_each(|it| it.3 = Some(shared.clone()));
    }
    let prefixes = class.and_then(|class| class_prefixes(routers, class));
    // A function outside any class must be mounted by its name.
    let router = if class.is_some() { Key::Top } else { Key::Symbol(function) };
    routers.get(router).is_real = true;
    let controller = class.map_or("", |class| graph[class].name.as_str().trim_end_matches("Controller"));
    for (at, rule, methods, paths) in found {
        // With no path anywhere, ASP.NET routes by a convention that is set up elsewhere.
        let is_by_convention = prefixes.is_none() && paths.is_none() && rule.absolute.iter().next().is_some();
        let unstated = if is_by_convention { format!("{UNKNOWN}/[controller]/[action]") } else { String::new() };
        for path in paths.unwrap_or_else(|| vec![unstated]) {
            let full: Vec<String> = match (rule.absolute.iter().find_map(|start| path.strip_prefix(start)), &prefixes) {
                (Some(rest), _) => vec![join("/", rest)],
                (None, Some(prefixes)) => prefixes.iter().map(|prefix| join(prefix, &path)).collect(),
                (None, None) => vec![path],
            };
            for (path, method) in full.iter().flat_map(|path| methods.iter().map(move |method| (path, method.clone())))
            {
                let action = graph[function].name.trim_end_matches("Async");
                let path = path.replace("[controller]", controller).replace("[action]", action);
                let handler = Given::Found(Handler::Symbol(function));
                declared.push(Declared { router, method, path, handler, at, line: graph[function].line });
            }
        }
    }
}
