//! Written types. An optional stands for its content.

use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Context, Expr, ExprId, Name, Param, Reach, ScopeKind, Space};
use crate::index::lang::members::builtin;

pub fn named(x: &mut Extractor, node: Node) -> ExprId {
    x.in_context(Context::TYPE, |x| {
        node.children().fold(ExprId::UNKNOWN, |of, part| match (of.known(), part.text()) {
            _ if part.is("type_arguments") => {
                if node.field_name() == "constructed_type" {
                    x.absorb(of);
                }
                let args = x.lower_types(part.children().filter(|it| !it.is("type_modifiers")));
                x.generic(of, &args)
            }
            (None, "Self") => x.add(Expr::SelfType(x.place.scope)),
            (None, _) => x.name(part.name(), part.line()),
            (Some(of), "Type") => builtin(x, "Metatype", &[of]),
            (Some(of), _) => x.member(of, part.name(), part.line()),
        })
    })
}

pub fn tuple(x: &mut Extractor, node: Node) -> ExprId {
    match x.lower_types(node.children())[..] {
        [only] => only,
        ref parts => {
            let parts = x.list(parts);
            x.add(Expr::Tuple(parts))
        }
    }
}

pub fn function(x: &mut Extractor, node: Node) -> ExprId {
    x.function(None, ScopeKind::Closure, |x| {
        for item in node.field("params").into_iter().flat_map(Node::children) {
            let declared = x.lower_type(item);
            x.parameter(Param { declared, ..Param::default() }, ExprId::UNKNOWN);
        }
        let result = x.lower_type(node.last());
        x.returns(result);
    })
}

/// The type after a declaration's `->`.
pub fn result<'t>(node: Node<'t>) -> Option<Node<'t>> {
    node.child("->")?.following().find(|it| !matches!(it.kind(), "type_modifiers" | "attribute"))
}

/// Declares a node's type parameters with their bounds, those of a `where` clause included.
pub fn parameters(x: &mut Extractor, node: Node) {
    for parameter in node.child("type_parameters").into_iter().flat_map(Node::children) {
        let Some(name) = parameter.descendants().find(|it| it.is("type_identifier")) else { continue };
        let bounds = x.lower_types(parameter.field("name"));
        x.type_parameter(name.name(), &bounds);
    }
    let constraints = node.child("type_constraints").into_iter().flat_map(Node::children).filter_map(Node::first);
    for constraint in constraints {
        let Some(name) = constraint.field("constrained_type").map(Node::name) else { continue };
        let bound = x.lower_type(constraint.last());
        if x.binding_in(x.place.scope, name).is_some() {
            x.type_parameter(name, &[bound]);
        } else if name == "Self" {
            // The receiver has these members too.
            x.glob(bound, Reach::Inside);
        } else if x.facts.last_name(bound) != Some(name) {
            x.alias(name, bound, Reach::Inside);
        }
    }
}

/// The hidden member that gives the values which an enum's case carries.
pub fn payload(x: &mut Extractor, of: ExprId, case: &str) -> ExprId {
    x.add(Expr::Member { of, name: payload_name(case), space: Space::Value })
}

pub fn payload_name(case: &str) -> Name {
    format!("(.{case})").as_str().into()
}
