//! State machines: a field that moves between constants, or a table of the moves allowed.
//!
//! Every arrow stands for one assignment or one entry of a table. Where no guard tells the state
//! that it starts from, that state is unknown.

mod guards;
mod tables;
mod writes;

use super::conventions::key_words;
use crate::base::order::Order;
use crate::graph::{FileId, Name, SymbolId, SymbolKind};
use crate::index::CodeGraph;
use crate::index::facts::{Expr, ExprId, LiteralKind};
use std::collections::{BTreeMap, BTreeSet};
use writes::Assignment;

#[derive(Clone, Debug, Hash)]
pub struct StateMachine {
    /// The field or the table; the type of the states, where the field's owner is unknown.
    pub holder: SymbolId,
    /// As `Order.status`.
    pub name: String,
    /// In order of first appearance.
    pub states: Vec<Name>,
    pub transitions: Vec<Transition>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Transition {
    pub from: Source,
    pub to: Name,
    /// The function that makes it, or the field or table that declares it.
    pub by: SymbolId,
    /// What a table calls it.
    pub event: Option<Name>,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    /// A new object has this state.
    Start,
    State(Name),
    /// No guard says which, though one may rule some out.
    Unknown {
        except: Vec<Name>,
    },
}

/// A constant that a field may hold.
#[derive(Clone, Copy)]
struct State {
    name: Name,
    /// The enum, class or file that defines it; `None` for a string.
    set: Option<SymbolId>,
}

/// Those of the project's own code, in order of holder.
pub fn find(graph: &CodeGraph) -> Vec<StateMachine> {
    let (mut assignments, mut machines) = (Vec::<Assignment>::new(), Vec::new());
    for file in graph.file_ids().filter(|&file| graph[file].is_core()) {
        let graph = &*graph.view();
        assignments.extend(writes::in_file(graph, file));
        machines.extend(tables::in_file(graph, file));
    }

    let mut fields: BTreeMap<(Name, SymbolId), BTreeSet<SymbolId>> = BTreeMap::new();
    for assignment in &assignments {
        if let (Some(field), Some(set)) = (assignment.field, assignment.to.set) {
            fields.entry((assignment.key, set)).or_default().insert(field);
        }
    }
    let mut by_holder: BTreeMap<(SymbolId, Name), Vec<&Assignment>> = BTreeMap::new();
    for assignment in &assignments {
        // On an object of unknown type, it belongs to the one field of that name that takes such constants.
        let by_set = || match fields.get(&(assignment.key, assignment.to.set?)) {
            Some(fields) => fields.first().copied().filter(|_| fields.len() == 1),
            None => assignment.to.set.filter(|&set| graph[set].kind.is_type()),
        };
        if let Some(holder) = assignment.field.or_else(by_set) {
            by_holder.entry((holder, assignment.key)).or_default().push(assignment);
        }
    }
    machines.extend(by_holder.into_iter().filter_map(|((holder, key), group)| of_field(graph, holder, key, &group)));
    machines.order_by(|machine| machine.holder);
    machines
}

fn of_field(graph: &CodeGraph, holder: SymbolId, key: Name, assignments: &[&Assignment]) -> Option<StateMachine> {
    let transitions = assignments.iter().flat_map(|&&Assignment { ref from, to, by, line, .. }| {
        from.iter().map(move |from| Transition { from: from.clone(), to: to.name, by, event: None, line })
    });
    let machine = StateMachine::new(graph, holder, transitions.collect());
    let targets: BTreeSet<Name> = machine.transitions.iter().map(|transition| transition.to).collect();
    let guarded = machine.transitions.iter().filter(|it| matches!(it.from, Source::State(_))).count();
    let moves = machine.transitions.iter().any(|transition| transition.from != Source::Start);
    // A setting such as a colour also takes constants: it needs the name of a state, or guards like one.
    let is_state = names_a_state(&key) || guarded > 1 && assignments.iter().all(|it| it.to.set.is_some());
    (is_state && moves && targets.len() + guarded.min(1) > 1 && machine.states.len() > 1).then_some(machine)
}

impl StateMachine {
    fn new(graph: &CodeGraph, holder: SymbolId, mut transitions: Vec<Transition>) -> Self {
        transitions.order_by(|transition| transition.from != Source::Start);
        let mut seen = BTreeSet::new();
        transitions.retain(|it| seen.insert((it.from.clone(), it.to, it.by, it.event)));
        let mut seen = BTreeSet::new();
        let ends = transitions.iter().flat_map(|it| match it.from {
            Source::State(from) => [from, it.to],
            _ => [it.to; 2],
        });
        let states = ends.filter(|&state| seen.insert(state)).collect();
        Self { holder, name: graph[holder].qualified_name.to_string(), states, transitions }
    }
}

fn names_a_state(name: &str) -> bool {
    let is_one = |word: &String| matches!(word.as_str(), "state" | "status" | "phase" | "stage" | "lifecycle" | "状态");
    key_words(name).last().is_some_and(is_one)
}

/// The constant that an expression stands for: `Status.PAID`, `"paid"`, `State::Failed(reason)`.
fn state_at(graph: &CodeGraph, file: FileId, expr: ExprId) -> Option<State> {
    let facts = graph.facts(file);
    match facts[expr] {
        Expr::Literal { kind: LiteralKind::Text, .. } => {
            let is_word = |text: &&str| (1..=40).contains(&text.len()) && !text.contains(char::is_whitespace);
            facts.literal(expr).filter(is_word).map(|text| State { name: text.into(), set: None })
        }
        Expr::Call { callee: inner, .. } | Expr::New { class: inner, .. } => state_at(graph, file, inner)
            .filter(|state| state.set.is_some_and(|set| graph[set].kind == SymbolKind::Enum)),
        Expr::Cast { value, .. } => state_at(graph, file, value),
        Expr::Name { .. } | Expr::Member { .. } => {
            let Some(symbol) = graph.symbol_at(file, expr).map(|symbol| &graph[symbol]) else {
                let Expr::Member { of, name, .. } = facts[expr] else { return None };
                if name == "value" {
                    return state_at(graph, file, of).filter(|state| state.set.is_some());
                }
                // A variant with fields.
                let set = graph.symbol_at(file, of).filter(|&set| graph[set].kind == SymbolKind::Enum)?;
                let is_variant = graph.children(set).any(|it| graph[it].name == name && graph[it].kind.is_value());
                return is_variant.then_some(State { name, set: Some(set) });
            };
            let is_shouted = symbol.name.contains(char::is_uppercase) && !symbol.name.contains(char::is_lowercase);
            let in_enum = symbol.parent.is_some_and(|parent| graph[parent].kind == SymbolKind::Enum);
            let is_constant = symbol.kind == SymbolKind::Constant
                || symbol.kind.is_value() && is_shouted
                || in_enum && !symbol.kind.is_callable() && symbol.name.starts_with(char::is_uppercase);
            is_constant.then_some(State { name: symbol.name, set: symbol.parent })
        }
        _ => None,
    }
}
