//! What runs before the handler of a remote call.

use super::Kit;
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::system::{Guard, Place};
use crate::graph::{FileId, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{Expr, ExprId, FileFacts};
use crate::index::link::Context;
use crate::index::link::values::{self, At, Value};

/// The decorators of its class, then its own.
pub fn on_handler(graph: &CodeGraph, kit: Kit, handler: SymbolId) -> Vec<Guard> {
    let mut guards = Vec::new();
    for symbol in graph.owner(handler).into_iter().chain([handler]) {
        let file = graph[symbol].file;
        let facts = graph.facts(file);
        let decorators = graph.def(symbol).into_iter().flat_map(|def| facts.items(def.decorators));
        for &decorator in decorators {
            let Some(name) = facts.last_name(decorator).filter(|name| kit.rules.guards.decorators.has(name)) else {
                continue;
            };
            let arguments = facts.arguments(decorator);
            let shown: Vec<String> = arguments.iter().filter_map(|&argument| spelled(facts, argument)).collect();
            let name = if shown.is_empty() { name.to_string() } else { format!("{name}({})", shown.join(", ")) };
            let code = arguments.first().and_then(|&argument| code(graph, At::new(file, argument)));
            guards.push(Guard { name, at: graph.place_of(symbol), symbol: code });
        }
    }
    guards
}

/// The interceptors that are listed in the folder in which a server is put to work.
pub fn beside(context: &Context, kit: Kit, registered_in: FileId) -> Vec<Guard> {
    let graph = context.graph;
    let folder = paths::folder(graph.path(registered_in));
    let mut lists: Vec<_> = kit.rules.guards.calls.iter().flat_map(|name| context.lookup.calls(name)).collect();
    lists.retain(|list| paths::folder(graph.path(list.file)) == folder && context.applies(kit.framework, list.file));
    // Lists in several files are those of several servers.
    if lists.iter().any(|list| list.file != lists[0].file) {
        lists.retain(|list| list.file == registered_in);
    }
    lists.order_by(|list| list.site.expr);
    let mut guards = Vec::new();
    for list in lists {
        let at = Place { path: graph[list.file].path, line: list.site.line };
        let arguments = graph.facts(list.file).arguments(list.site.expr);
        guards.extend(arguments.iter().filter_map(|&argument| named(graph, list.at().with(argument), at)));
    }
    guards
}

/// A guard that is given by its name, or by the call that makes it.
pub fn named(graph: &CodeGraph, given: At, at: Place) -> Option<Guard> {
    let name = graph.facts(given.file).last_name(given.expr)?;
    Some(Guard { name: name.to_string(), at, symbol: code(graph, given) })
}

fn code(graph: &CodeGraph, given: At) -> Option<SymbolId> {
    let followed = || if let Value::Symbol(symbol) = values::follow(graph, given) { Some(symbol) } else { None };
    let symbol = values::called(graph, given).or_else(|| graph.symbol_at(given.file, given.expr)).or_else(followed);
    symbol.filter(|&symbol| graph.is_own(symbol))
}

fn spelled(facts: &FileFacts, argument: ExprId) -> Option<String> {
    match facts[argument] {
        Expr::Named { name, value } => Some(format!("{name} = {}", spelled(facts, value)?)),
        _ => facts.literal(argument).map(|text| format!("\"{text}\"")).or_else(|| facts.dotted(argument)),
    }
}
