//! Conditions, loops, handlers, exits and assignments.

use super::definitions::name_of;
use super::expressions::{expect_like, expect_type};
use super::patterns;
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Context, Expr, ExprId, LiteralKind, Operator, Space};

/// Lowers the list after `if`, `guard` or `while`. Gives all of it as one condition, and its node if it has one.
fn conditions<'t>(x: &mut Extractor, node: Node<'t>) -> (ExprId, Option<Node<'t>>) {
    let all: Vec<Node> = node.tokens().skip(1).take_while(|it| !matches!(it.kind(), "statements" | "else")).collect();
    let (mut rest, mut whole) = (&all[..], ExprId::UNKNOWN);
    while let [first, after @ ..] = rest {
        let pattern_len = match (first.kind(), after) {
            ("case", _) => rest.iter().position(|it| it.is("=")).unwrap_or(rest.len()),
            ("value_binding_pattern", [_, written, ..]) if written.is("type_annotation") => 3,
            ("value_binding_pattern", [_, ..]) if !after[0].is("pattern") => 2,
            ("value_binding_pattern", _) => rest.iter().position(|it| it.is("=")).unwrap_or(rest.len()),
            _ => 0,
        };
        let (pattern, after) = rest.split_at(pattern_len);
        let (right, used) = match (pattern, after) {
            ([], _) => (x.lower(*first), 1),
            (_, [sign, value, ..]) if sign.is("=") => {
                let value = x.lower(*value);
                (matched(x, pattern, value), 2)
            }
            // `if let name` unwraps what already has that name.
            ([.., name], _) => {
                let value = x.name_in(Space::Value, name_of(*name), name.line());
                (matched(x, &[], value), 0)
            }
        };
        rest = &after[used..];
        whole = whole.known().map_or(right, |left| x.add(Expr::Binary { op: Operator::And, left, right }));
    }
    (whole, all.first().copied().filter(|_| all.len() == 1))
}

/// The condition that a value matches a pattern.
fn matched(x: &mut Extractor, pattern: &[Node], left: ExprId) -> ExprId {
    let (op, right) = match patterns::parts(x, pattern, left, false).known() {
        Some(constant) => (Operator::Equal, constant),
        None => (Operator::NotEqual, x.literal(LiteralKind::Null, "nil")),
    };
    x.add(Expr::Binary { op, left, right })
}

pub fn conditional(x: &mut Extractor, node: Node) -> ExprId {
    let then = node.children().take_while(|it| !it.is("else")).find(|it| it.is("statements"));
    let otherwise = node.child("else").into_iter().flat_map(Node::following);
    let sides = x.block(|x| {
        let (condition, written) = conditions(x, node);
        x.branch(condition, written, |x| x.lower(then), |x| x.lower_each(otherwise))
    });
    x.either(&sides)
}

pub fn guard(x: &mut Extractor, node: Node) {
    let (condition, written) = conditions(x, node);
    let otherwise = |x: &mut Extractor| {
        x.lower(node.child("statements"));
        x.exit();
        ExprId::UNKNOWN
    };
    x.branch(condition, written, |_| ExprId::UNKNOWN, otherwise);
}

pub fn case(x: &mut Extractor, node: Node) -> ExprId {
    x.block(|x| {
        let (subject, is_pattern) = (x.place.subject, |it: &Node| it.is("switch_pattern"));
        let arms = node.children().filter(is_pattern);
        let constants: Vec<_> = arms.filter_map(|arm| patterns::pattern(x, arm, subject, false).known()).collect();
        x.case(&constants, |x| x.lower_each(node.children().filter(|it| !is_pattern(it))))
    })
}

pub fn for_loop(x: &mut Extractor, node: Node) {
    let Some(collection) = node.field("collection") else { return };
    let of = x.lower(collection);
    x.aside(Context::LOOP, |x| {
        let element = x.add(Expr::Element(of));
        let pattern: Vec<Node> = node.pick("item").into_iter().chain(node.child("type_annotation")).collect();
        patterns::parts(x, &pattern, element, true);
        x.lower_each(collection.following());
    });
}

pub fn while_loop(x: &mut Extractor, node: Node) {
    x.aside(Context::LOOP, |x| {
        conditions(x, node);
        x.lower(node.child("statements"));
    });
}

pub fn handler(x: &mut Extractor, node: Node) {
    x.aside(Context::HANDLER, |x| {
        match node.field("error") {
            Some(caught) => _ = patterns::pattern(x, caught, ExprId::UNKNOWN, false),
            None => x.local("error".into(), ExprId::UNKNOWN, ExprId::UNKNOWN),
        }
        x.lower_each(node.children().filter(|it| it.field_name() != "error"));
    });
}

pub fn transfer(x: &mut Extractor, node: Node) {
    if node.has("throw_keyword") {
        let error = x.lower(node.last());
        x.raise(error, node.line());
    } else if node.has("return") {
        let (value, declared) = (x.lower(node.field("result")), x.callable().map(|it| it.returns));
        expect_type(x, value, declared.unwrap_or_default());
        x.quote_result(node.field("result"));
        x.return_value(value, node.line());
    } else if node.has("yield") {
        x.lower_children(node);
    } else {
        x.exit();
    }
}

pub fn assignment(x: &mut Extractor, node: Node) {
    let value = x.lower(node.field("result"));
    let Some(written) = node.field("target").filter(|target| target.text() != "_") else { return };
    if !node.has("=") {
        return x.update(written);
    }
    let target = x.lower(written);
    expect_like(x, value, target);
    x.expect(value, target);
    x.write(target, value, written.line());
}
