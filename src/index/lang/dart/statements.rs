//! Local variables, patterns and control flow.

use super::expressions::operand;
use crate::index::extract::{Extractor, Node, Role};
use crate::index::facts::{Context, Expr, ExprId};

pub fn locals(x: &mut Extractor, node: Node) {
    let declared = x.lower_type(node.child("type"));
    for item in std::iter::once(node).chain(node.children().filter(|item| item.is("initialized_identifier"))) {
        let value = operand(x, item.field("value"));
        item.field("name").into_iter().for_each(|name| x.local(name.name(), declared, value));
    }
}

pub fn destructuring(x: &mut Extractor, node: Node) {
    let value = x.lower(node.last());
    x.declare_pattern(node.first(), value);
}

fn is_pattern(node: &Node) -> bool {
    node.kind().ends_with("_pattern")
}

pub fn pattern(x: &mut Extractor, node: Node, value: ExprId) -> bool {
    match node.kind() {
        "variable_pattern" => {
            let declared = x.lower_type(node.child("type"));
            node.field("name").into_iter().for_each(|name| x.local(name.name(), declared, value));
        }
        "object_pattern" => {
            let to = x.lower_type(node.first());
            let object = x.add(Expr::Cast { value, to });
            for part in node.children().filter(is_pattern) {
                let label = part.previous().filter(|label| label.is("identifier") || label.is("label"));
                let name = label.or(part.field("name")).map_or("", |name| name.text().trim_end_matches(':'));
                let field = x.quiet_member(object, name);
                x.declare_pattern(part, field);
            }
        }
        "record_pattern" | "list_pattern" => node.children().filter(is_pattern).zip(0..).for_each(|(part, index)| {
            let part_value = x.add(Expr::Part { of: value, index });
            x.declare_pattern(part, part_value);
        }),
        _ if is_pattern(&node) => node.children().filter(is_pattern).for_each(|part| x.declare_pattern(part, value)),
        _ => return false,
    }
    true
}

pub fn conditional(x: &mut Extractor, node: Node) -> ExprId {
    if !node.has("case") {
        return x
            .lower_as(node, &Role::Choice { condition: "condition", then: "consequence", otherwise: "alternative" });
    }
    x.block(|x| {
        let value = x.lower(node.field("condition"));
        x.declare_pattern(node.children().find(is_pattern), value);
        let then = |x: &mut Extractor| x.lower_each(node.picks("guard|consequence"));
        x.branch(ExprId::UNKNOWN, None, then, |x| x.lower(node.field("alternative")))[0]
    })
}

pub fn each(x: &mut Extractor, node: Node) -> ExprId {
    let Some(of) = node.field("value") else { return x.lower_as(node, &Role::Loop) };
    let of = x.lower(of);
    x.aside(Context::LOOP, |x| {
        let (value, to) = (x.add(Expr::Element(of)), x.lower_type(node.child("type")));
        let element = x.add(Expr::Cast { value, to });
        x.declare_pattern(node.field("name").or(node.children().find(is_pattern)), element);
        x.lower(node.field("body"))
    })
}

pub fn switch(x: &mut Extractor, node: Node) -> ExprId {
    let subject = x.lower(node.field("condition"));
    let (mut constants, mut values) = (Vec::new(), Vec::new());
    x.switch(subject, |x| {
        for arm in node.child("switch_block").unwrap_or(node).children().filter(|arm| arm.kind().starts_with("switch_"))
        {
            let patterns = arm.children().filter(is_pattern);
            let named = x.lower_all(patterns.clone().filter(|pattern| pattern.is("constant_pattern")));
            constants.extend(named.into_iter().filter_map(ExprId::known));
            // An empty case shares the body of the next.
            if arm.children().all(|child| is_pattern(&child)) {
                continue;
            }
            values.push(x.case(&std::mem::take(&mut constants), |x| {
                patterns.for_each(|pattern| x.declare_pattern(pattern, subject));
                x.lower_each(arm.children().filter(|child| !is_pattern(child)))
            }));
        }
        Default::default()
    });
    if node.is("switch_expression") { x.either(&values) } else { ExprId::UNKNOWN }
}

/// The type, the clause and the block of each handler are siblings.
pub fn attempt(x: &mut Extractor, node: Node) {
    let is_handled = node.children().filter(|child| child.is("block")).count() > 1;
    x.aside(if is_handled { Context::TRY } else { Context::empty() }, |x| x.lower(node.field("body")));
    let (mut to, mut name) = (ExprId::UNKNOWN, None);
    for child in node.children().skip(1) {
        match child.kind() {
            "type" => to = x.lower_type(child),
            "catch_clause" => name = child.field("exception"),
            "block" => x.aside(Context::HANDLER, |x| {
                let error = x.add(Expr::Cast { value: ExprId::UNKNOWN, to: std::mem::take(&mut to) });
                x.declare_pattern(name.take(), error);
                x.lower(child);
            }),
            _ => _ = x.lower(child),
        }
    }
}
