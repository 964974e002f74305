//! Statements that need more than a role.

use super::expressions::{pattern, with_dimensions};
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Context, Expr, ExprId};

/// A written type; `var` says nothing.
pub fn declared_type(x: &mut Extractor, written: Option<Node>) -> ExprId {
    x.lower_type(written.filter(|written| written.text() != "var"))
}

fn declare(x: &mut Extractor, declarator: Node, declared: ExprId, value: ExprId) {
    let declared = with_dimensions(x, declared, declarator.field("dimensions"));
    if let Some(name) = declarator.field("name") {
        x.local(name.name(), declared, value);
    }
}

pub fn locals(x: &mut Extractor, node: Node) {
    let declared = declared_type(x, node.field("type"));
    for declarator in node.fields("declarator") {
        let value = x.lower(declarator.field("value"));
        declare(x, declarator, declared, value);
    }
}

pub fn resource(x: &mut Extractor, node: Node) {
    let (declared, value) = (declared_type(x, node.field("type")), x.lower(node.last()));
    declare(x, node, declared, value);
}

pub fn each(x: &mut Extractor, node: Node) {
    let (declared, of) = (declared_type(x, node.field("type")), x.lower(node.field("value")));
    x.aside(Context::LOOP, |x| {
        let element = x.add(Expr::Element(of));
        declare(x, node, declared, element);
        x.lower(node.field("body"));
    });
}

pub fn handler(x: &mut Extractor, node: Node) {
    x.aside(Context::HANDLER, |x| {
        if let Some(caught) = node.child("catch_formal_parameter") {
            let declared = x.lower_type(caught.child("catch_type"));
            declare(x, caught, declared, ExprId::UNKNOWN);
        }
        x.lower(node.field("body"));
    });
}

pub fn switch(x: &mut Extractor, node: Node) -> ExprId {
    let subject = x.lower(node.field("condition"));
    let (mut values, mut constants) = (Vec::new(), Vec::new());
    x.switch(subject, |x| {
        for arm in node.field("body").into_iter().flat_map(Node::children) {
            let (labels, body): (Vec<Node>, Vec<Node>) = arm.children().partition(|it| it.is("switch_label"));
            for label in labels.iter().flat_map(|label| label.children()) {
                constants.extend(case_label(x, label, subject).known());
            }
            // Labels with no statements share those of the next arm.
            if !body.is_empty() {
                if labels.iter().any(|label| label.has("default")) {
                    constants.clear();
                }
                values.push(x.case(&std::mem::take(&mut constants), |x| x.lower_each(body)));
            }
        }
        Default::default()
    });
    x.either(&values)
}

fn case_label(x: &mut Extractor, label: Node, subject: ExprId) -> ExprId {
    match label.kind() {
        "pattern" => pattern(x, label, subject),
        // An enum's constant is named without its type.
        "identifier" if !is_constant_in_sight(x, label) => {
            let class = x.add(Expr::TypeOf(subject));
            return x.member(class, label.name(), label.line());
        }
        _ => return x.lower(label),
    }
    ExprId::UNKNOWN
}

fn is_constant_in_sight(x: &Extractor, name: Node) -> bool {
    x.facts.scope_chain(x.place.scope).any(|scope| x.binding_in(scope, name.name()).is_some())
}
