//! Statements and patterns that need more than a role.

use super::definitions::initializer;
use super::expressions::lower_expecting;
use super::targets;
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Context, DefFlags, Expr, ExprId, Operator};

pub fn locals(x: &mut Extractor, node: Node) {
    let declared = x.lower_type(node.field("type"));
    for declarator in node.picks("@variable_declarator") {
        let value = lower_expecting(x, initializer(declarator), declared);
        declare_names(x, declarator, declared, value);
    }
}

/// Declares the name that a declarator or pattern ends with, or the names in `(a, b)`.
pub fn declare_names(x: &mut Extractor, node: Node, declared: ExprId, value: ExprId) {
    if let Some(parts) = node.child("parenthesized_variable_designation") {
        declare_parts(x, parts, value);
    } else if let Some(name) = node.field("name") {
        x.local(name.name(), declared, value);
    }
}

fn declare_parts(x: &mut Extractor, parts: Node, of: ExprId) {
    for (part, index) in parts.children().zip(0..) {
        let value = x.add(Expr::Part { of, index });
        if part.is("identifier") { x.local(part.name(), ExprId::UNKNOWN, value) } else { declare_parts(x, part, value) }
    }
}

pub fn declaration(x: &mut Extractor, node: Node) {
    declare_or_assign(x, node, ExprId::UNKNOWN);
}

pub fn declare_or_assign(x: &mut Extractor, target: Node, value: ExprId) {
    match target.kind() {
        "declaration_expression" => {
            let declared = x.lower_type(target.field("type"));
            declare_names(x, target, declared, value);
        }
        "tuple_expression" => {
            for (part, index) in target.children().filter_map(Node::last).zip(0..) {
                let value = x.add(Expr::Part { of: value, index });
                declare_or_assign(x, part, value);
            }
        }
        _ if target.text() == "_" => {}
        _ => x.assign(target, ExprId::UNKNOWN, value),
    }
}

pub fn assignment(x: &mut Extractor, node: Node) -> ExprId {
    let (Some(left), Some(right)) = (node.field("left"), node.field("right")) else { return x.lower_children(node) };
    let operator = node.field("operator").map_or("=", Node::text);
    if matches!(right.kind(), "implicit_object_creation_expression" | "lambda_expression") {
        // These take their type from the target.
        let target = x.lower(left);
        x.absorb(target);
        let declared = x.add(Expr::TypeOf(target));
        let value = lower_expecting(x, Some(right), declared);
        x.write(target, if operator.contains(['+', '-']) { ExprId::UNKNOWN } else { value }, left.line());
        return value;
    }
    let value = x.lower(right);
    if matches!(operator, "=" | "??=") {
        declare_or_assign(x, left, value)
    } else {
        x.update(left)
    }
    value
}

/// What the condition declares lives on after the `if`.
pub fn conditional(x: &mut Extractor, node: Node) {
    let test = node.field("condition");
    let condition = x.lower(test);
    x.branch(condition, test, |x| x.lower(node.field("consequence")), |x| x.lower(node.field("alternative")));
}

pub fn each(x: &mut Extractor, node: Node) {
    let (declared, of) = (x.lower_type(node.field("type")), x.lower(node.field("right")));
    x.aside(Context::LOOP, |x| {
        let element = x.add(Expr::Element(of));
        match node.field("left") {
            Some(name) if name.is("identifier") => x.local(name.name(), declared, element),
            Some(pattern) => declare_or_assign(x, pattern, element),
            None => {}
        }
        x.lower(node.field("body"));
    });
}

pub fn handler(x: &mut Extractor, node: Node) {
    x.aside(Context::HANDLER, |x| {
        if let Some(caught) = node.child("catch_declaration") {
            let declared = x.lower_type(caught.field("type"));
            declare_names(x, caught, declared, ExprId::UNKNOWN);
        }
        x.lower_each(node.picks("@catch_filter_clause|body"));
    });
}

pub fn returned(x: &mut Extractor, node: Node) {
    let value = x.lower_children(node);
    targets::give_result(x, value);
    x.quote_result(node.first().filter(|_| node.children().count() == 1));
    x.return_value(value, node.line());
}

pub fn yielded(x: &mut Extractor, node: Node) {
    let item = x.lower_children(node);
    let declared = x.callable().map(|callable| callable.returns).unwrap_or_default();
    targets::give_element(x, item, declared);
    if let Some(def) = x.function_scope().and_then(|scope| x.facts[scope].def) {
        x.facts[def].flags |= DefFlags::GENERATOR;
    }
}

pub fn switch(x: &mut Extractor, node: Node) {
    let (subject, mut constants) = (x.lower(node.field("value")), Vec::new());
    x.switch(subject, |x| {
        for section in node.field("body").into_iter().flat_map(Node::children) {
            let mut parts = section.children().peekable();
            match parts.next_if(|_| section.has("case")) {
                Some(label) => _ = pattern(x, label, subject, &mut constants),
                None => constants.clear(),
            }
            // Labels with no statements share those of the next section.
            if parts.peek().is_some() {
                x.case(&std::mem::take(&mut constants), |x| x.lower_each(parts));
            }
        }
        Default::default()
    });
}

pub fn switch_expression(x: &mut Extractor, node: Node) -> ExprId {
    let (subject, mut values) = (x.lower(node.first()), Vec::new());
    x.switch(subject, |x| {
        for arm in node.picks("@switch_expression_arm") {
            let mut constants = Vec::new();
            arm.first().into_iter().for_each(|label| _ = pattern(x, label, subject, &mut constants));
            values.push(x.case(&constants, |x| x.lower_each(arm.children().skip(1))));
        }
        Default::default()
    });
    x.either(&values)
}

/// `value is pattern`.
pub fn test(x: &mut Extractor, node: Node) -> ExprId {
    let left = x.lower(node.first());
    match node.last() {
        Some(written) if node.is("is_expression") && !written.is("qualified_name") => {
            let right = x.lower_type(written);
            x.add(Expr::Binary { op: Operator::Is, left, right })
        }
        Some(written) => pattern(x, written, left, &mut Vec::new()),
        None => ExprId::UNKNOWN,
    }
}

/// Declares a pattern's names, adds the constants that it matches, and gives it as a condition.
fn pattern(x: &mut Extractor, node: Node, subject: ExprId, constants: &mut Vec<ExprId>) -> ExprId {
    let inner = |x: &mut Extractor, node: Option<Node>, constants: &mut Vec<ExprId>| {
        node.map_or(ExprId::UNKNOWN, |node| pattern(x, node, subject, constants))
    };
    let condition = match node.kind() {
        "discard" => return ExprId::UNKNOWN,
        "parenthesized_pattern" | "constant_pattern" => return inner(x, node.first(), constants),
        "negated_pattern" => Expr::Not(inner(x, node.first(), &mut Vec::new())),
        "or_pattern" | "and_pattern" => {
            let op = if node.is("or_pattern") { Operator::Or } else { Operator::And };
            Expr::Binary { op, left: inner(x, node.first(), constants), right: inner(x, node.last(), constants) }
        }
        "relational_pattern" => Expr::Binary { op: Operator::Compare, left: subject, right: x.lower(node.first()) },
        "type_pattern" if node.first().is_some_and(|it| it.is("qualified_name")) => {
            return inner(x, node.first(), constants);
        }
        kind if kind.ends_with("_pattern") => {
            let right = x.lower_type(node.field("type"));
            let value = x.add(Expr::Cast { value: subject, to: right });
            node.picks("@property_pattern_clause|@positional_pattern_clause").for_each(|it| subpatterns(x, it, value));
            declare_names(x, node, right, subject);
            Expr::Binary { op: Operator::Is, left: subject, right }
        }
        _ => {
            let right = x.lower(node);
            constants.push(right);
            Expr::Binary { op: Operator::Equal, left: subject, right }
        }
    };
    x.add(condition)
}

fn subpatterns(x: &mut Extractor, clause: Node, of: ExprId) {
    for (subpattern, index) in clause.children().zip(0..) {
        let part = match subpattern.first().filter(|first| first.is("identifier")) {
            Some(name) => x.member(of, name.name(), name.line()),
            None => x.add(Expr::Part { of, index }),
        };
        subpattern.last().into_iter().for_each(|inner| _ = pattern(x, inner, part, &mut Vec::new()));
    }
}
