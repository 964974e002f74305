//! Declarations of locals, and control flow.

use super::types;
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Context, Expr, ExprId};

/// Declares one variable, or those in `(a, b)`.
pub fn declare(x: &mut Extractor, variable: Node, value: ExprId) {
    if let Some(name) = variable.child("simple_identifier") {
        let declared = x.lower_type(types::written(variable));
        return x.local(name.name(), declared, value);
    }
    for (part, index) in variable.children().zip(0..) {
        let options = [x.quiet_call(value, &format!("component{}", index + 1)), x.add(Expr::Part { of: value, index })];
        let value = x.either(&options);
        declare(x, part, value);
    }
}

pub fn assignment(x: &mut Extractor, node: Node) {
    let lone_name = node.first().filter(|target| target.children().count() == 1).and_then(Node::first);
    x.lower_assignment(lone_name.or(node.first()), node.last());
}

/// With no block around it, so that the type which `if (a !is B) return` proves lives on.
pub fn conditional(x: &mut Extractor, node: Node) -> ExprId {
    let test = node.field("condition");
    let condition = x.lower(test);
    let sides =
        x.branch(condition, test, |x| x.lower(node.field("consequence")), |x| x.lower(node.field("alternative")));
    x.either(&sides)
}

pub fn each(x: &mut Extractor, node: Node) {
    let Some(variable) = node.pick("@variable_declaration|@multi_variable_declaration") else { return };
    let of = x.lower(variable.following().next());
    x.aside(Context::LOOP, |x| {
        let element = x.add(Expr::Element(of));
        declare(x, variable, element);
        x.lower(node.child("control_structure_body"));
    });
}

pub fn when(x: &mut Extractor, node: Node) -> ExprId {
    let (head, entries) = (node.child("when_subject"), node.picks("@when_entry"));
    let subject = x.lower(head.and_then(Node::last));
    x.switch(subject, |x| {
        let variable = head.and_then(|head| head.child("variable_declaration"));
        variable.into_iter().for_each(|variable| declare(x, variable, subject));
        let name = variable.and_then(Node::first).or(head.and_then(Node::last)).filter(|it| it.is("simple_identifier"));
        entries.map(|entry| if head.is_some() { arm(x, entry, name) } else { test_arm(x, entry) }).collect()
    })
}

/// `name` is the subject, if it is a variable that a type test can narrow.
fn arm(x: &mut Extractor, entry: Node, name: Option<Node>) -> ExprId {
    let (mut constants, mut tested) = (Vec::new(), Vec::new());
    for condition in entry.picks("@when_condition") {
        match condition.child("type_test") {
            Some(test) if !test.has("!") => tested.push(x.lower_type(test.last())),
            _ => constants.extend(x.lower(condition).known()),
        }
    }
    x.case(&constants, |x| {
        if let (Some(name), &[declared]) = (name.filter(|it| x.find_binding(it.name()).is_some()), &tested[..]) {
            x.local(name.name(), declared, x.place.subject);
        }
        x.lower_each(entry.picks("@guard_condition|@control_structure_body"))
    })
}

/// An arm of a `when` that has no subject.
fn test_arm(x: &mut Extractor, entry: Node) -> ExprId {
    let (condition, body) = (x.lower_each(entry.picks("@when_condition")), entry.child("control_structure_body"));
    x.branch(condition, entry.child("when_condition"), |x| x.lower(body), |_| ExprId::UNKNOWN)[0]
}

pub fn jump(x: &mut Extractor, node: Node) {
    let value = x.lower_children(node);
    match node.tokens().next().map_or("", Node::text) {
        "throw" => x.raise(value, node.line()),
        "return" | "return@" => {
            x.quote_result(node.last().filter(|_| value != ExprId::UNKNOWN));
            x.return_value(value, node.line());
        }
        _ => x.exit(),
    }
}
