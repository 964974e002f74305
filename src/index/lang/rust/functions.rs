//! Functions, closures and function types.

use super::{items, types};
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Bound, DefFlags, ExprId, Param, Reach, ScopeKind, SymbolKind, special};

pub fn function(x: &mut Extractor, node: Node) {
    let parameters = node.field("parameters").into_iter().flat_map(Node::children);
    let is_receiver = |it: &Node| it.is("self_parameter") || it.field("pattern").is_some_and(|it| it.is("self"));
    let is_async = node.child("function_modifiers").is_some_and(|modifiers| modifiers.has("async"));
    let is_member = x.scope_kind().holds_members();
    let mut flags = DefFlags::empty();
    flags.set(DefFlags::ASYNC, is_async);
    flags.set(DefFlags::STATIC, is_member && !parameters.clone().any(|it| is_receiver(&it)));
    flags.set(DefFlags::ABSTRACT, is_member && node.field("body").is_none());
    let Some(def) = items::define(x, node, SymbolKind::Function, flags) else { return };
    let special = match (x.facts[def].variant.split('<').next(), x.facts[def].name.as_str()) {
        (Some("Deref"), "deref") => Some(special::DEREF),
        (Some("Index"), "index") => Some(special::INDEX),
        _ => None,
    };
    special.into_iter().for_each(|special| x.bind(special.into(), Bound::Def(def), Reach::Outside));
    x.function(Some(def), ScopeKind::Function, |x| {
        types::parameters(x, node);
        parameters.filter(|it| it.is("parameter") && !is_receiver(it)).for_each(|it| parameter(x, it));
        let declared = x.lower_type(node.field("return_type"));
        let declared = if is_async { types::builtin(x, "Future", declared) } else { declared };
        x.returns(declared);
        if let Some(body) = node.field("body") {
            let result = x.lower(body);
            if node.field("return_type").is_some() && result != ExprId::UNKNOWN {
                x.quote_result(body.last());
                x.give(result, body.last().unwrap_or(body).line());
            }
        }
    });
}

fn parameter(x: &mut Extractor, node: Node) {
    let declared = x.lower_type(node.field("type"));
    let (param, pattern) = (Param { declared, ..Param::default() }, node.field("pattern").unwrap_or(node));
    if pattern.is("identifier") {
        x.parameter(Param { name: pattern.name(), ..param }, ExprId::UNKNOWN);
    } else {
        x.parameter_pattern(pattern, param, ExprId::UNKNOWN);
    }
}

pub fn closure(x: &mut Extractor, node: Node) -> ExprId {
    x.function(None, ScopeKind::Closure, |x| {
        let parameters = node.field("parameters").into_iter().flat_map(Node::tokens);
        parameters.filter(|it| it.is_named() || it.is("_")).for_each(|it| parameter(x, it));
        let declared = x.lower_type(node.field("return_type"));
        x.returns(declared);
        let result = x.lower(node.field("body"));
        x.give(result, node.end_line());
    })
}

/// `fn(A) -> B` or `Fn(A) -> B`.
pub fn function_type(x: &mut Extractor, node: Node) -> ExprId {
    x.function(None, ScopeKind::Closure, |x| {
        for written in node.field("parameters").into_iter().flat_map(Node::children) {
            let declared = x.lower_type(written.field("type").filter(|_| written.is("parameter")).unwrap_or(written));
            x.parameter(Param { name: "_".into(), declared, ..Param::default() }, ExprId::UNKNOWN);
        }
        let declared = x.lower_type(node.field("return_type"));
        x.returns(declared);
    })
}
