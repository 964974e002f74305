//! Patterns, and the statements that match them.

use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Context, Expr, ExprId, Operator};

/// Declares the names in a pattern, each with the part of `value` that it matches.
pub fn declare(x: &mut Extractor, pattern: Node, value: ExprId) -> bool {
    let parts = pattern.tokens().filter(|it| (it.is_named() || it.is("_")) && it.field_name() != "type");
    match pattern.kind() {
        "identifier" if !is_constant(pattern) => x.local(pattern.name(), ExprId::UNKNOWN, value),
        "ref_pattern" | "mut_pattern" | "reference_pattern" | "captured_pattern" | "or_pattern" => {
            parts.for_each(|part| x.declare_pattern(part, value));
        }
        "tuple_pattern" => parts.zip(0..).for_each(|(part, index)| {
            let value = x.add(Expr::Part { of: value, index });
            x.declare_pattern(part, value);
        }),
        "slice_pattern" => {
            let element = x.add(Expr::Element(value));
            parts.for_each(|part| x.declare_pattern(part, element));
        }
        "tuple_struct_pattern" | "struct_pattern" => {
            let constructor = x.lower(pattern.field("type"));
            for (part, index) in parts.zip(0..) {
                let name = part.field("name").filter(|_| part.is("field_pattern"));
                let field = field(x, value, constructor, name, index);
                match (name, part.field("pattern")) {
                    (Some(name), None) => x.local(name.name(), ExprId::UNKNOWN, field),
                    (_, inner) => x.declare_pattern(inner.unwrap_or(part), field),
                }
            }
        }
        "scoped_identifier" | "identifier" => _ = x.lower(pattern),
        _ => {}
    }
    true
}

/// By convention, a name in a pattern that starts with a capital is matched, not bound.
fn is_constant(name: Node) -> bool {
    name.text().starts_with(char::is_uppercase)
}

/// A field, by name or else by position, of the struct or variant `constructor` that `value` matched.
fn field(x: &mut Extractor, value: ExprId, constructor: ExprId, name: Option<Node>, index: u32) -> ExprId {
    let variant = x.facts.last_name(constructor).unwrap_or_default();
    match variant.as_str() {
        "Some" | "Ok" | "Ready" => return x.add(Expr::Unwrap(value)),
        "Err" => return x.quiet_call(value, "(error)"),
        _ => {}
    }
    let whole = x.add(Expr::Cast { value, to: constructor });
    let of_struct = x.quiet_member(whole, name.map_or(index.to_string().as_str().into(), Node::name));
    let named: Vec<ExprId> =
        name.map(|name| x.add(Expr::Named { name: name.name(), value: ExprId::UNKNOWN })).into_iter().collect();
    let args = x.list(&named);
    // Through the value, the enum's type arguments are known too.
    let callees = [x.quiet_member(value, variant), constructor];
    let callee = x.either(&callees);
    let call = x.add(Expr::Call { callee, args });
    let of_variant = x.add(Expr::Argument { call, index: if name.is_some() { 0 } else { index } });
    x.either(&[of_struct, of_variant])
}

/// The variants and literals that a pattern asks for at its top; none if it may match anything.
fn constants(x: &mut Extractor, pattern: Option<Node>) -> Vec<ExprId> {
    let Some(pattern) = pattern else { return Vec::new() };
    let named = match pattern.kind() {
        "or_pattern" => return pattern.children().flat_map(|option| constants(x, Some(option))).collect(),
        "reference_pattern" | "captured_pattern" => return constants(x, pattern.last()),
        "tuple_struct_pattern" | "struct_pattern" => pattern.field("type"),
        "identifier" => Some(pattern).filter(|&name| is_constant(name)),
        kind => Some(pattern).filter(|_| kind == "scoped_identifier" || kind.ends_with("_literal")),
    };
    x.lower_all(named).to_vec()
}

fn error_context(pattern: Option<Node>) -> Context {
    if pattern.is_some_and(|pattern| pattern.text().starts_with("Err(")) { Context::HANDLER } else { Context::empty() }
}

/// The condition that `value` matches `pattern`.
pub fn matches(x: &mut Extractor, value: ExprId, pattern: Option<Node>) -> ExprId {
    let constants = constants(x, pattern);
    if constants.is_empty() {
        return ExprId::UNKNOWN;
    }
    let constants = x.list(&constants);
    let right = x.add(Expr::List(constants));
    x.add(Expr::Binary { op: Operator::In, left: value, right })
}

pub fn let_declaration(x: &mut Extractor, node: Node) {
    let (declared, value) = (x.lower_type(node.field("type")), x.lower(node.field("value")));
    let pattern = node.field("pattern");
    if let Some(otherwise) = node.field("alternative") {
        let condition = matches(x, value, pattern);
        x.branch(condition, None, |_| ExprId::UNKNOWN, |x| x.lower(otherwise));
    }
    // `Vec<_>` says less than the value does.
    let is_partial =
        node.field("type").is_some_and(|written| written.text().contains("<_")) && value != ExprId::UNKNOWN;
    match pattern {
        _ if is_partial => x.declare_pattern(pattern, value),
        Some(name) if name.is("identifier") => x.local(name.name(), declared, value),
        _ => {
            let typed = x.add(Expr::Cast { value, to: declared });
            x.declare_pattern(pattern, typed);
        }
    }
}

pub fn let_condition(x: &mut Extractor, node: Node) -> ExprId {
    let value = x.lower(node.field("value"));
    let condition = matches(x, value, node.field("pattern"));
    x.declare_pattern(node.field("pattern"), value);
    condition
}

/// What `if let` declares is not seen by `else`.
pub fn conditional(x: &mut Extractor, node: Node) -> ExprId {
    let (test, outer) = (node.field("condition"), x.place.scope);
    let sides = x.block(|x| {
        let condition = x.lower(test);
        let context = error_context(test.and_then(|test| test.field("pattern")));
        let then = |x: &mut Extractor| x.in_context(context, |x| x.lower(node.field("consequence")));
        x.branch(condition, test, then, |x| {
            x.place.scope = outer;
            x.lower(node.field("alternative"))
        })
    });
    x.either(&sides)
}

pub fn arm(x: &mut Extractor, node: Node) -> ExprId {
    let head = node.field("pattern");
    let pattern = head.and_then(Node::first).filter(|pattern| pattern.field_name() != "condition");
    let (constants, subject) = (constants(x, pattern), x.place.subject);
    x.case(&constants, |x| {
        x.declare_pattern(pattern, subject);
        x.lower(head.and_then(|head| head.field("condition")));
        x.in_context(error_context(pattern), |x| x.lower(node.field("value")))
    })
}
