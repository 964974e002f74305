//! Calls that put one router below another.

use super::handlers;
use super::reader::{Call, Reader};
use super::routers::{Key, Link};
use super::rules::{self, Does};
use super::url::UNKNOWN;
use super::values::{self, At, Param, Value};
use crate::index::facts::{Expr, ExprId};

/// `app.use("/api", router)`, or `app.register(plugin)`, whose first parameter is the router.
pub fn mount(reader: &mut Reader, call: Call) {
    let Call { at, facts, rule, router, .. } = call;
    let mut prefixes = written_prefixes(reader, call);
    let replaces = rule.replaces && !prefixes.is_empty();
    if prefixes.is_empty() {
        prefixes.push(String::new());
    }
    let is_plugin = rule.does == Does::Plugin;
    for argument in facts.arguments(at.expr).iter().flat_map(|&argument| values::items(facts, argument)) {
        let argument = at.with(if let Expr::Named { value, .. } = facts[argument] { value } else { argument });
        let child = if is_plugin {
            let function = handlers::function_scope(reader.graph, argument);
            function.map(|(file, scope)| Key::Param(Param { file, scope, position: 0 }))
        } else {
            reader.routers.key_of(argument)
        };
        let Some(child) = child.filter(|&child| child != router) else { continue };
        for prefix in &prefixes {
            let link = Link { parent: router, prefix: prefix.clone(), replaces, derives: is_plugin };
            reader.routers.get(child).links.push(link);
        }
    }
}

fn written_prefixes(reader: &Reader, call: Call) -> Vec<String> {
    let Some(argument) = call.argument(&call.rule.path) else { return Vec::new() };
    let prefixes = values::texts(reader.graph, argument);
    // In first place may as well be a middleware, so only text counts there.
    let is_first = call.facts.arguments(call.at.expr).first() == Some(&argument.expr);
    if prefixes.is_empty() && !is_first { vec![UNKNOWN.into()] } else { prefixes }
}

/// Mounts the module, list or router in a call such as `include(...)`. False if it holds none.
pub fn include(reader: &mut Reader, parent: Key, wrapper: At, prefix: &str) -> bool {
    let facts = reader.graph.facts(wrapper.file);
    let mut arguments: Vec<ExprId> = rules::positional(facts, wrapper.expr).collect();
    // `include((patterns, "name"))`
    if let Some(&first) = arguments.first()
        && let Expr::Tuple(parts) = facts[first]
        && let Some(&patterns) = facts.items(parts).first()
    {
        arguments = vec![patterns];
    }
    let children: Vec<Key> =
        arguments.into_iter().flat_map(|argument| included(reader, wrapper.with(argument))).collect();
    for &child in &children {
        reader.routers.get(child).links.push(Link { parent, prefix: prefix.into(), replaces: false, derives: false });
    }
    !children.is_empty()
}

fn included(reader: &mut Reader, argument: At) -> Vec<Key> {
    let graph = reader.graph;
    match values::follow(graph, argument) {
        Value::Symbol(module) if graph[module].def.is_none() => vec![Key::File(graph[module].file)],
        Value::Expr(list) if matches!(graph.facts(list.file)[list.expr], Expr::List(_)) => {
            let items = values::items(graph.facts(list.file), list.expr);
            items.into_iter().map(|item| Key::Made(list.with(item))).collect()
        }
        _ => Vec::from_iter(match values::text(graph, argument) {
            Some(dotted) => reader.module_named(argument.file, &dotted).map(Key::File),
            None => reader.routers.key_of(argument).filter(|&router| reader.routers.get(router).is_real),
        }),
    }
}
