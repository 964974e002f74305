//! Patterns: the names that they bind and the constants that they match.

use super::definitions::name_of;
use super::expressions::{expect_like, implicit_member};
use super::types;
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Expr, ExprId};

/// Matches `subject` and gives the constant that it must equal, if any. `binds`: it follows `let` or `var`.
pub fn pattern(x: &mut Extractor, node: Node, subject: ExprId, binds: bool) -> ExprId {
    parts(x, &node.tokens().collect::<Vec<_>>(), subject, binds)
}

/// The same for the parts of a pattern, which in a condition have no node around them.
pub fn parts(x: &mut Extractor, nodes: &[Node], subject: ExprId, binds: bool) -> ExprId {
    match nodes {
        [] => ExprId::UNKNOWN,
        [first, rest @ ..] if first.is("value_binding_pattern") => parts(x, rest, subject, true),
        [first, rest @ ..] if first.is("case") || first.is("try_operator") => parts(x, rest, subject, binds),
        [rest @ .., last] if matches!(last.text(), "?" | "await") => parts(x, rest, subject, binds),
        [rest @ .., word, written] if matches!(word.kind(), "as" | "is") => cast(x, rest, subject, *written, binds),
        [rest @ .., written] if written.is("type_annotation") => cast(x, rest, subject, *written, binds),
        [only] if only.is("pattern") => pattern(x, *only, subject, binds),
        [only] if only.is("wildcard_pattern") => ExprId::UNKNOWN,
        [first, ..] => match nodes.iter().find(|it| it.is("simple_identifier") && follows_dot(**it)) {
            Some(name) => case(x, nodes, *name, subject, binds),
            None if nodes.len() > 1 => unpack(x, nodes, subject, binds),
            None if first.is("simple_identifier") && (binds || first.field_name() == "bound_identifier") => {
                x.local(name_of(*first), ExprId::UNKNOWN, subject);
                ExprId::UNKNOWN
            }
            None => {
                let constant = x.lower(*first);
                expect_like(x, constant, subject);
                constant
            }
        },
    }
}

fn follows_dot(node: Node) -> bool {
    node.source(node.start().saturating_sub(1)..node.start()) == "."
}

fn cast(x: &mut Extractor, nodes: &[Node], value: ExprId, written: Node, binds: bool) -> ExprId {
    let to = x.lower_type(written);
    let subject = x.add(Expr::Cast { value, to });
    parts(x, nodes, subject, binds)
}

fn case(x: &mut Extractor, nodes: &[Node], name: Node, subject: ExprId, binds: bool) -> ExprId {
    let constant = match nodes.iter().find(|it| it.is("user_type")) {
        Some(&owner) => {
            let owner = x.lower_type(owner);
            x.member(owner, name_of(name), name.line())
        }
        None => implicit_member(x, name),
    };
    expect_like(x, constant, subject);
    let payload = types::payload(x, subject, name.text());
    unpack(x, nodes, payload, binds);
    constant
}

fn unpack(x: &mut Extractor, nodes: &[Node], of: ExprId, binds: bool) -> ExprId {
    for (&inner, index) in nodes.iter().filter(|it| it.is("pattern")).zip(0..) {
        let part = x.add(Expr::Part { of, index });
        pattern(x, inner, part, binds);
    }
    ExprId::UNKNOWN
}
