//! What a call is said to call, if it is worth saying at all.

use super::parts::Callee;
use crate::analyse::Library;
use crate::graph::{FileId, SymbolKind};
use crate::index::facts::{Expr, ExprId, FileFacts, Operator, Site};
use crate::index::{Call, CodeGraph, Outcome};
use crate::write::describe::code;

/// In bytes. A callee that is written longer is not named.
const LONGEST_CALLEE: usize = 48;

pub fn of(facts: &FileFacts, library: &Library, site: &Site, call: Call) -> Option<Callee> {
    if let Some(symbol) = call.outcome.sure_target() {
        return Some(Callee::Symbol(symbol));
    }
    let only_computes = match call.outcome {
        Outcome::External(path) => library.is_plain(path),
        _ => call.name.is_some_and(|name| library.is_plain(name)),
    };
    let callee = code::callee(facts, site.expr);
    if only_computes || is_bookkeeping(facts, library, callee, call) {
        return None;
    }
    let text = code::written(facts, callee)?;
    (text.len() <= LONGEST_CALLEE && !text.contains(['(', '['])).then_some(Callee::Written(text))
}

/// Whether it only looks into, or fills, a collection that the function has at hand.
fn is_bookkeeping(facts: &FileFacts, library: &Library, callee: ExprId, call: Call) -> bool {
    let Some(method) = call.name else { return false };
    let root = code::root(facts, callee);
    let is_on_local = code::is_local_variable(facts, root);
    let is_on_parameter = code::is_parameter(facts, root);
    if method.eq_ignore_ascii_case("get") && (is_on_local || is_on_parameter) {
        return true;
    }
    let is_at_hand = is_on_local || is_on_parameter && matches!(call.outcome, Outcome::External(_));
    is_at_hand && library.is_mutator(&method)
}

/// Whether a method is called on a field that holds one of several types: a union, or `given or Default()`.
pub fn is_on_either(graph: &CodeGraph, file: FileId, call: ExprId) -> bool {
    let calling = graph.facts(file);
    let Expr::Member { of, .. } = calling[code::callee(calling, call)] else { return false };
    let Some(field) = graph.symbol_at(file, of).filter(|&field| graph[field].kind == SymbolKind::Field) else {
        return false;
    };
    let Some(def) = graph.def(field) else { return false };

    let facts = graph.facts(graph[field].file);
    if def.declared != ExprId::UNKNOWN {
        let Expr::Either(types) = facts[def.declared] else { return false };
        let names = facts.items(types).iter().filter_map(|&option| facts.last_name(option));
        return names.filter(|&name| code::is_capitalised(name) && name != "None").count() > 1;
    }
    let is_untyped =
        |expr: ExprId| code::parameter(facts, expr).is_some_and(|parameter| parameter.declared == ExprId::UNKNOWN);
    match facts[def.value] {
        Expr::Either(options) => facts.items(options).iter().copied().any(is_untyped),
        Expr::Binary { op: Operator::Or, left, .. } => is_untyped(left),
        _ => false,
    }
}
