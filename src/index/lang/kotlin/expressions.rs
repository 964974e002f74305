//! Expressions that need more than a role.

use crate::index::extract::{Extractor, Node, Role};
use crate::index::facts::{Expr, ExprId, Operator, Space};
use crate::index::lang::members;

pub fn this(x: &mut Extractor, node: Node) -> ExprId {
    let Some(label) = node.first() else { return x.add(Expr::This(x.place.scope)) };
    members::labelled_this(x, label.text())
}

/// `super`, or `super<Base>`.
pub fn superclass(x: &mut Extractor, node: Node) -> ExprId {
    match node.child("user_type") {
        Some(base) => x.lower_type(base),
        None => x.add(Expr::Super(x.place.scope)),
    }
}

/// A value and the members and items taken from it.
pub fn chain(x: &mut Extractor, node: Node) -> ExprId {
    let first = x.lower(node.first());
    node.children().skip(1).fold(first, |of, suffix| match suffix.child("simple_identifier") {
        _ if suffix.is("indexing_suffix") => {
            let key = x.lower_children(suffix);
            x.add(Expr::Index { of, key })
        }
        name if suffix.has("::") => reference(x, Some(of), name),
        Some(name) => x.member(of, name.text().trim_matches('`').into(), name.line()),
        None => x.lower_children(suffix),
    })
}

pub fn callable_reference(x: &mut Extractor, node: Node) -> ExprId {
    let of = node.child("type_identifier").map(|of| match of.text() {
        "this" => x.add(Expr::This(x.place.scope)),
        _ => x.name(of.name(), of.line()),
    });
    reference(x, of, node.child("simple_identifier"))
}

/// `of::name`, or with no name `of::class`.
fn reference(x: &mut Extractor, of: Option<ExprId>, name: Option<Node>) -> ExprId {
    let Some(name) = name.filter(|name| name.text() != "class") else {
        return members::builtin_value(x, "KClass", &[of.unwrap_or_default()]);
    };
    let method = match of {
        Some(of) => x.member(of, name.name(), name.line()),
        None => x.quiet_name(Space::Call, name.name()),
    };
    members::method_reference(x, method, name.line())
}

pub fn arguments<'t>(node: Node<'t>) -> impl Iterator<Item = Node<'t>> {
    node.child("value_arguments").into_iter().flat_map(Node::children)
}

pub fn argument(x: &mut Extractor, node: Node) -> ExprId {
    if node.has("=") { x.lower_as(node, &Role::Named { name: "0", value: "-1" }) } else { x.lower(node.last()) }
}

pub fn call(x: &mut Extractor, node: Node) -> ExprId {
    let (Some(mut function), Some(mut suffix)) = (node.first(), node.last()) else { return ExprId::UNKNOWN };
    let trailing = suffix.child("annotated_lambda");
    // The grammar may read `f(a) { }` as two calls.
    if function.is("call_expression")
        && !suffix.has("value_arguments")
        && let Some(inner) = function.last().filter(|inner| !inner.has("annotated_lambda"))
    {
        (function, suffix) = (function.first().unwrap_or(function), inner);
    }
    let mut callee = x.lower_callee(function);
    let type_args = x.lower_types(suffix.child("type_arguments").into_iter().flat_map(Node::children));
    if !type_args.is_empty() {
        callee = x.generic(callee, &type_args);
    }
    let (call, args) = x.call_if_present(suffix, "?.", |x| {
        let args = x.lower_all(arguments(suffix).chain(trailing));
        (x.call(callee, &args, function.end_line()), args)
    });
    if let (Expr::Member { of, name, .. }, &[lambda]) = (x.facts[callee], &args[..])
        && name == "forEach"
    {
        expect_element(x, lambda, of);
    }
    if type_args.is_empty() || x.facts.last_name(callee).is_none_or(|name| name != "filterIsInstance") {
        return call;
    }
    let to = members::builtin(x, "List", &type_args);
    x.add(Expr::Cast { value: call, to })
}

/// Unlike Java's, Kotlin's `forEach` gives a lambda with one parameter the entries of a map.
fn expect_element(x: &mut Extractor, lambda: ExprId, of: ExprId) {
    let Expr::Function(scope) = x.facts[lambda] else { return };
    let Some(callable) = x.facts[scope].callable.as_ref().filter(|it| it.params.len() == 1) else { return };
    let (declared, element) = (callable.expected, x.add(Expr::Element(of)));
    let element = x.add(Expr::TypeOf(element));
    let over_elements = members::function_type(x, &[element], ExprId::UNKNOWN);
    let expected = x.either(&[over_elements, declared]);
    x.expect(lambda, expected);
}

pub fn infix(x: &mut Extractor, node: Node) -> ExprId {
    let Some(name) = node.pick("1") else { return x.lower_children(node) };
    let of = x.lower(node.first());
    let callee = x.member(of, name.name(), name.line());
    x.absorb(callee);
    let argument = x.lower(node.last());
    x.call(callee, &[argument], name.line())
}

pub fn unary(x: &mut Extractor, node: Node) -> ExprId {
    if node.has("++") || node.has("--") {
        x.update(node.last());
        return ExprId::UNKNOWN;
    }
    let value = x.lower(node.last());
    if node.has("!") { x.add(Expr::Not(value)) } else { value }
}

/// `is` and `in`.
pub fn check(x: &mut Extractor, node: Node) -> ExprId {
    let left = x.lower(node.first());
    let (op, right) =
        if node.has("is") { (Operator::Is, x.lower_type(node.last())) } else { (Operator::In, x.lower(node.last())) };
    let test = x.add(Expr::Binary { op, left, right });
    if node.has("!") { x.add(Expr::Not(test)) } else { test }
}
