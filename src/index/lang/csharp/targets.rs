//! Gives each `new()` the type of the place that it is written in.

use crate::index::extract::Extractor;
use crate::index::facts::{Expr, ExprId, Operator};

/// Whether a `new()` with no type yet is, or lies in, `value`.
fn awaits_type(x: &Extractor, value: ExprId) -> bool {
    match x.facts[value] {
        Expr::New { class, .. } => class == ExprId::UNKNOWN,
        Expr::Named { value, .. } | Expr::Binary { op: Operator::Or, right: value, .. } => awaits_type(x, value),
        Expr::Either(items) | Expr::List(items) => x.facts.items(items).iter().any(|&item| awaits_type(x, item)),
        _ => false,
    }
}

/// `value` will be used as the type `declared`.
pub fn give(x: &mut Extractor, value: ExprId, declared: ExprId) {
    if declared == ExprId::UNKNOWN || !awaits_type(x, value) {
        return;
    }
    match x.facts[value] {
        Expr::New { args, .. } => x.facts[value] = Expr::New { class: declared, args },
        Expr::Named { value, .. } | Expr::Binary { right: value, .. } => give(x, value, declared),
        Expr::Either(options) => {
            x.facts.items(options).to_vec().into_iter().for_each(|option| give(x, option, declared))
        }
        Expr::List(items) => x.facts.items(items).to_vec().into_iter().for_each(|item| give_element(x, item, declared)),
        _ => {}
    }
}

/// `item` will be put in a collection of the type `declared`.
pub fn give_element(x: &mut Extractor, item: ExprId, declared: ExprId) {
    if declared != ExprId::UNKNOWN && awaits_type(x, item) {
        let collection = x.add(Expr::Cast { value: ExprId::UNKNOWN, to: declared });
        give_like(x, item, Expr::Element(collection));
    }
}

pub fn give_arguments(x: &mut Extractor, call: ExprId) {
    for index in 0..x.facts.arguments(call).len() {
        let argument = x.facts.arguments(call)[index];
        if awaits_type(x, argument) {
            give_like(x, argument, Expr::Argument { call, index: index as u32 });
        }
    }
}

/// `value` will be returned, perhaps through a task.
pub fn give_result(x: &mut Extractor, value: ExprId) {
    let declared = x.callable().map(|callable| callable.returns).unwrap_or_default();
    give(x, value, awaited(x, declared));
}

/// `T` for `Task<T>`.
fn awaited(x: &Extractor, declared: ExprId) -> ExprId {
    let is_task = x.facts.last_name(declared).is_some_and(|name| name == "Task" || name == "ValueTask");
    match x.facts[declared] {
        Expr::Generic { args, .. } if is_task => x.facts.items(args).first().copied().unwrap_or(declared),
        _ => declared,
    }
}

fn give_like(x: &mut Extractor, value: ExprId, model: Expr) {
    let model = x.add(model);
    let declared = x.add(Expr::TypeOf(model));
    give(x, value, declared);
}
