//! The guards of a handler that only passes the request on, as one does that picks a view by the request's method.

use super::body::Body;
use super::controllers;
use super::reading::Reading;
use crate::graph::SymbolId;
use crate::graph::system::Guard;

/// Those that all its delegates have. Then, if each has another, these as alternatives.
pub fn guards(reading: &Reading, handler: SymbolId) -> Vec<Guard> {
    let graph = reading.graph;
    if !graph.traits(handler).decorators_wrap {
        return Vec::new();
    }
    let of_delegate = |delegate: SymbolId| -> Vec<Guard> {
        let steps = controllers::of_decorators(reading, &[delegate]).into_iter();
        // Only the framework heeds one that removes other guards, and it looks at the handler.
        steps.filter(|step| !step.rule.skips && step.rule.lifts.is_empty()).map(|step| step.guard).collect()
    };
    let lists: Vec<Vec<Guard>> = Body::of(graph, handler).delegates().into_iter().map(of_delegate).collect();
    let is_shared = |guard: &&Guard| lists.iter().all(|list| list.iter().any(|other| other.name == guard.name));
    let mut guards: Vec<Guard> = lists.iter().take(1).flatten().filter(is_shared).cloned().collect();
    let others: Option<Vec<&Guard>> = lists.iter().map(|list| list.iter().find(|guard| !is_shared(guard))).collect();
    let others = others.unwrap_or_default();
    for (position, &other) in others.iter().enumerate() {
        if others[..position].iter().all(|earlier| earlier.name != other.name) {
            let prefix = if position == 0 { "" } else { Guard::OR };
            guards.push(Guard { name: format!("{prefix}{}", other.name), ..other.clone() });
        }
    }
    guards
}
