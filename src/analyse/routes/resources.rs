//! Calls that declare all the usual actions of a resource at once.

use super::handlers::{self, Given};
use super::reader::{Call, Reader};
use super::rules::{self, for_resource, symbol_text};
use super::url::join;
use super::values;

pub fn declare(reader: &mut Reader, call: Call) {
    let graph = reader.graph;
    let Some(name) = call.argument(&call.rule.path).and_then(|name| values::text(graph, name)) else { return };
    let Some(controller) = call.argument(&call.rule.handler) else { return };
    let Some(class) = handlers::class_name(graph, controller) else { return };

    let listed_as = |key| {
        let list = rules::named(call.facts, call.at.expr, key).next()?;
        Some(values::texts(graph, call.at.with(list)))
    };
    let only = listed_as("only");
    let except = listed_as("except");
    for (action, pattern) in &call.rule.actions {
        let is_in = |names: &Vec<String>| names.iter().any(|name| symbol_text(name) == action);
        if !only.as_ref().is_none_or(is_in) || except.as_ref().is_some_and(is_in) {
            continue;
        }
        let Some((methods, pattern)) = pattern.split_once(' ') else { return };
        for method in methods.split(',') {
            let handler = match method {
                rules::ANY => handlers::given(graph, controller, call.at),
                _ => Some(Given::Action(class.clone(), action.clone())),
            };
            let Some(handler) = handler else { return };
            reader.declare(call, method.into(), join("", &for_resource(pattern, &name)), handler);
        }
    }
}

/// `resource(...).only([...])` or `.except([...])`, perhaps with other calls between.
pub fn filter(reader: &mut Reader, Call { at, facts, .. }: Call) {
    let Some(resource) = reader.declared.last().map(|last| last.at) else { return };
    let mut chain = std::iter::successors(Some(at.expr), |&call| values::receiver(facts, call));
    if !chain.any(|call| at.with(call) == resource) {
        return;
    }
    let arguments = facts.arguments(at.expr).iter();
    let names: Vec<String> = arguments.flat_map(|&argument| values::texts(reader.graph, at.with(argument))).collect();
    let keeps_named = facts.last_name(at.expr).is_some_and(|name| name == "only");

    let first = reader.declared.iter().rposition(|route| route.at != resource).map_or(0, |before| before + 1);
    let mut actions = reader.declared.split_off(first);
    actions.retain(|route| matches!(&route.handler, Given::Action(_, action) if names.contains(action) == keeps_named));
    reader.declared.extend(actions);
}
