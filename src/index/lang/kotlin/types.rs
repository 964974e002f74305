//! Written types and type parameters.

use super::classes::{define, definition};
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{ExprId, ScopeKind, SymbolKind, special};
use crate::index::lang::members;

/// The type written among a node's children.
pub fn written(node: Node) -> Option<Node> {
    node.pick("@user_type|@nullable_type|@function_type|@parenthesized_type|@not_nullable_type")
}

/// `a.b.C<T>`.
pub fn named(x: &mut Extractor, node: Node) -> ExprId {
    let first = x.lower(node.first());
    node.children().skip(1).fold(first, |of, part| match part.kind() {
        "type_arguments" => {
            let args = x.lower_types(part.children());
            x.generic(of, &args)
        }
        _ => x.member(of, part.name(), part.line()),
    })
}

pub fn function(x: &mut Extractor, node: Node) -> ExprId {
    let mut params = Vec::new();
    if let Some(receiver) = node.field("receiver") {
        let receiver = x.lower_type(receiver);
        params.push(members::builtin(x, special::RECEIVER, &[receiver]));
    }
    let listed = node.child("function_type_parameters").into_iter().flat_map(Node::children);
    for param in listed.filter(|param| !param.is("type_modifiers")) {
        params.push(x.lower_type(if param.is("parameter") { written(param) } else { Some(param) }));
    }
    let result = x.lower_type(node.last());
    members::function_type(x, &params, result)
}

/// Declares those of a definition's type parameters that are `wanted`.
pub fn parameters(x: &mut Extractor, node: Node, wanted: impl Fn(&str) -> bool) {
    let declarations = node.picks("@type_parameters|@type_constraints").flat_map(Node::children);
    let named = declarations.filter_map(|it| Some((it.child("type_identifier")?.name(), written(it))));
    let named: Vec<_> = named.filter(|(name, _)| wanted(name)).collect();
    named.iter().for_each(|&(name, _)| x.type_parameter(name, &[]));
    for (name, bound) in named {
        let bounds = x.lower_types(bound);
        x.type_parameter(name, &bounds);
    }
}

pub fn alias(x: &mut Extractor, node: Node) {
    let Some(name) = node.child("type_identifier") else { return };
    let def = define(x, definition(x, node, name.text(), SymbolKind::Type));
    x.facts[def].declared = x.within(def, ScopeKind::Block, |x| {
        parameters(x, node, |_| true);
        x.lower_type(written(node))
    });
}
