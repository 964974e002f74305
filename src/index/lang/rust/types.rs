//! Written types, type parameters and their bounds.

use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Bound, Expr, ExprId};

/// `base<args>` or `base::<args>`, without lifetimes.
pub fn generic(x: &mut Extractor, node: Node) -> ExprId {
    let base = x.lower(node.first());
    // The call that follows has a site of its own.
    if node.is("generic_function") {
        x.absorb(base);
    }
    let arguments = node.field("type_arguments").into_iter().flat_map(Node::children);
    let args = x.lower_types(arguments.filter(|argument| !argument.is("lifetime")));
    x.generic(base, &args)
}

/// `<Type as Trait>`.
pub fn qualified(x: &mut Extractor, node: Node) -> ExprId {
    x.lower_type(node.field("alias"));
    x.lower_type(node.field("type"))
}

pub fn builtin(x: &mut Extractor, name: &str, content: ExprId) -> ExprId {
    let base = x.add(Expr::Builtin(name.into()));
    x.generic(base, &[content])
}

pub fn bounds(x: &mut Extractor, node: Node) -> Vec<ExprId> {
    let bounds = x.lower_types(node.field("bounds").into_iter().flat_map(Node::children));
    bounds.into_iter().filter_map(ExprId::known).collect()
}

/// Declares an item's type parameters, with the bounds of its `where` clause.
pub fn parameters(x: &mut Extractor, item: Node) {
    for parameter in item.field("type_parameters").into_iter().flat_map(Node::children) {
        if let Some(name) = parameter.field("name").filter(|name| !name.is("lifetime")) {
            let bounds = bounds(x, parameter);
            x.type_parameter(name.name(), &bounds);
        }
    }
    for predicate in item.child("where_clause").into_iter().flat_map(Node::children) {
        let (bounds, name) = (bounds(x, predicate), predicate.field("left").map(Node::name).unwrap_or_default());
        let is_own = x.binding_in(x.place.scope, name).is_some_and(|it| matches!(it.bound, Bound::TypeParam { .. }));
        if is_own {
            x.type_parameter(name, &bounds);
        }
    }
}
