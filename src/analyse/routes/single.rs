//! A call that declares a route by its path and its handler.

use super::handlers::{self, Given};
use super::nesting;
use super::reader::{Call, Reader};
use super::route::Handler;
use super::routers::{Key, Link};
use super::rules::{self, Does, symbol_text};
use super::url::UNKNOWN;
use super::values::{self, At, Value};
use crate::index::CodeGraph;
use crate::index::facts::{Context, Expr};

/// The arguments of a call that hold a route's parts.
struct Arguments {
    path: Option<At>,
    handler: Option<At>,
}

pub fn declare(reader: &mut Reader, mut call: Call) {
    let Call { at, facts, rule, .. } = call;
    let Some(name) = facts.last_name(at.expr) else { return };
    let is_endpoint = reader.routers.get(call.router).is_endpoint;
    let arguments = arguments(call);
    let mut paths = match arguments.path {
        _ if is_endpoint => vec![String::new()],
        Some(path) => values::texts(reader.graph, path),
        None => Vec::from_iter(rule.fixed.clone()),
    };
    paths.retain(|path| path != UNKNOWN);
    let mut methods = rule.methods_of(facts, at.expr, &name);
    for path in &mut paths {
        // `"GET /cart"`
        if let Some((word, rest)) = path.split_once(' ')
            && let Some(method) = rules::method_named(word)
        {
            methods = vec![method.into()];
            *path = rest.trim().into();
        }
        *path = path.trim_start_matches('^').trim_end_matches('$').into();
    }
    if reader.routers.framework.root.is_some() {
        call.router = listed(reader, call);
    }

    let argument = arguments.handler.filter(|&handler| is_endpoint || Some(handler) != arguments.path);
    if let Some(wrapper) = argument
        && facts.last_name(wrapper.expr).is_some_and(|name| rule.wraps.has(&name))
        && nesting::include(reader, call.router, wrapper, paths.first().map_or(UNKNOWN, String::as_str))
    {
        return;
    }
    let handled = match argument {
        Some(chain) if rule.verbs && !rule.handler.has("decorated") => verbs(reader.graph, chain),
        _ => {
            let Some(handler) = handler(reader, &mut call, argument, &mut paths) else { return };
            methods.into_iter().map(|method| (method, handler.clone())).collect()
        }
    };
    for path in paths {
        for (method, handler) in &handled {
            reader.declare(call, method.clone(), path.clone(), handler.clone());
        }
    }
}

fn arguments(call: Call) -> Arguments {
    let Call { at, facts, rule, .. } = call;
    let path = call.argument(&rule.path);
    // `get "/cart" => "carts#show"`
    if path.is_none()
        && rule.handler.has("named")
        && let Some(Expr::Pair { key, value }) = rules::entries(facts, at.expr).next().map(|entry| facts[entry])
    {
        return Arguments { path: Some(at.with(key)), handler: Some(at.with(value)) };
    }
    Arguments { path, handler: call.argument(&rule.handler) }
}

/// Where routes are items of lists, each belongs to its file unless its list is mounted.
fn listed(reader: &mut Reader, call: Call) -> Key {
    let item = reader.routers.get(Key::Made(call.at));
    item.is_real = true;
    item.fallback = call.site.owner.is_none().then_some(call.router);
    Key::Made(call.at)
}

fn handler(reader: &mut Reader, call: &mut Call, argument: Option<At>, paths: &mut [String]) -> Option<Given> {
    if call.rule.handler.has("decorated") {
        let function = call.site.owner.filter(|_| call.site.context.contains(Context::DECORATOR))?;
        Some(Given::Found(Handler::Symbol(reader.graph.symbol_of(call.at.file, function))))
    } else if call.rule.handler.has("named") {
        named_action(reader, call, argument, paths.first_mut()?)
    } else {
        handlers::given(reader.graph, argument?, call.at)
    }
}

/// The handler of a route that may name it by its path alone, as in `get :preview, on: :member`.
fn named_action(reader: &mut Reader, call: &mut Call, argument: Option<At>, path: &mut String) -> Option<Given> {
    if path.starts_with(':') && !path.contains('/') {
        *path = symbol_text(path).into();
    }
    if let Some(prefix) = prefix_by_place(reader, *call) {
        let link = Link::derived(call.router, prefix);
        call.router = Key::Made(call.at);
        reader.routers.get(call.router).links.push(link);
    }
    let action = match argument {
        Some(argument) => match call.facts.literal(argument.expr) {
            Some(action) if !action.contains('#') => symbol_text(action),
            _ => return handlers::given(reader.graph, argument, call.at),
        },
        None => path,
    };
    if let Some(class) = enclosing_controller(reader, *call) {
        return Some(Given::Action(class, action.into()));
    }
    Some(match action.trim_matches('/').rsplit_once('/') {
        Some((class, action)) => Given::Action(class.into(), action.into()),
        None => Given::Found(Handler::Written(String::new())),
    })
}

/// `on: :member` stands for the group of that name around the call.
fn prefix_by_place(reader: &Reader, call: Call) -> Option<String> {
    let place = rules::named(call.facts, call.at.expr, "on").find_map(|place| call.facts.literal(place))?;
    let group = reader.routers.framework.calls.iter().find(|rule| rule.names.has(symbol_text(place)))?;
    Some(group.fixed.clone().unwrap_or_default())
}

/// The controller of the nearest resource in whose block a call lies.
fn enclosing_controller(reader: &Reader, call: Call) -> Option<String> {
    let mut groups = std::iter::successors(Some(call.at), |inner| reader.routers.enclosing.get(inner).copied());
    let as_resource = |group| Some((group, reader.routers.rule_of(group).filter(|rule| rule.does == Does::Resource)?));
    let (resource, rule) = groups.find_map(as_resource)?;
    handlers::class_name(reader.graph, resource.with(rule.handler.argument(call.facts, resource.expr)?))
}

/// The methods and handlers of a chain such as `get(list).post(create)` or `web::get().to(list)`.
fn verbs(graph: &CodeGraph, chain: At) -> Vec<(String, Given)> {
    let Value::Expr(last) = values::follow(graph, chain) else { return Vec::new() };
    let facts = graph.facts(last.file);
    let mut found = Vec::new();
    // The handler of a `to`, whose method comes earlier in the chain.
    let mut waiting = None;
    for call in std::iter::successors(Some(last.expr), |&call| values::receiver(facts, call)) {
        let Some(name) = facts.last_name(call) else { break };
        let argument = facts.arguments(call).last();
        let handler = argument.and_then(|&argument| handlers::given(graph, last.with(argument), last.with(call)));
        if let Some(method) = rules::method_in(&name).or((name == "any").then_some(rules::ANY)) {
            if let Some(handler) = handler.or(waiting.take()) {
                found.push((method.into(), handler));
            }
        } else if name == "to" {
            waiting = handler;
        }
    }
    if let Some(handler) = waiting {
        found.push((rules::ANY.into(), handler));
    }
    found
}
