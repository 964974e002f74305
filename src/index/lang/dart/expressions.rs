//! Expressions and types that need more than a role.

use crate::index::extract::{Extractor, Node, Role};
use crate::index::facts::{Context, Expr, ExprId, Operator};
use crate::index::lang::members::builtin;

/// Also for `this` and `super`, which the grammar leaves as bare keywords.
pub fn operand(x: &mut Extractor, node: Option<Node>) -> ExprId {
    match node.map(Node::kind) {
        Some("this") => x.add(Expr::This(x.place.scope)),
        Some("super") => x.add(Expr::Super(x.place.scope)),
        _ => x.lower(node),
    }
}

/// A member, an item or a plain name.
pub fn access(x: &mut Extractor, node: Node) -> ExprId {
    let of = operand(x, node.tokens().next());
    select(x, of, node)
}

fn select(x: &mut Extractor, of: ExprId, node: Node) -> ExprId {
    match (node.field("property"), node.field("index")) {
        (Some(name), _) => x.member(of, name.name(), name.line()),
        (None, Some(key)) => {
            let key = x.lower(key);
            x.add(Expr::Index { of, key })
        }
        (None, None) => of,
    }
}

pub fn assignment(x: &mut Extractor, node: Node) -> ExprId {
    let left = node.field("left");
    let name = left.filter(|left| left.field("object").is_none()).and_then(Node::first);
    x.lower_assignment(name.or(left), node.field("right"))
}

pub fn unary(x: &mut Extractor, node: Node) -> ExprId {
    x.lower_as(node, if node.has("increment_operator") { &Role::Only("-1") } else { &Role::Unary })
}

/// `a && b && c` is one flat node.
pub fn chain(x: &mut Extractor, node: Node) -> ExprId {
    let mut operands = node.children().filter(|it| !it.kind().ends_with("_operator"));
    let (Some(first), Some(second)) = (operands.next(), operands.next()) else { return x.lower_children(node) };
    let start = x.lower_binary(first, second);
    let Expr::Binary { op, .. } = x.facts[start] else { return start };
    // Bounded, since later stages walk conditions recursively.
    let joined = operands.by_ref().take(32).fold(start, |left, next| {
        let right = x.lower(next);
        x.add(Expr::Binary { op, left, right })
    });
    x.lower_each(operands);
    joined
}

pub fn type_test(x: &mut Extractor, node: Node) -> ExprId {
    let test = node.child("type_test");
    let (left, right) = (operand(x, node.tokens().next()), x.lower_type(test.and_then(Node::last)));
    let is = x.add(Expr::Binary { op: Operator::Is, left, right });
    if test.and_then(Node::first).is_some_and(|operator| operator.text().ends_with('!')) {
        x.add(Expr::Not(is))
    } else {
        is
    }
}

/// Names that stand side by side, as in `prefix.Type<Argument>` or the constant `State.open`.
pub fn dotted(x: &mut Extractor, node: Node) -> ExprId {
    if node.text() == "_" {
        return ExprId::UNKNOWN;
    }
    let mut parts = node.children().filter(|part| !part.is("arguments"));
    let first = x.lower(parts.next());
    parts.take(8).fold(first, |of, part| match part.kind() {
        "type_arguments" => {
            let args = x.lower_types(part.children());
            x.generic(of, &args)
        }
        _ => x.member(of, part.name(), part.line()),
    })
}

pub fn call(x: &mut Extractor, node: Node) -> ExprId {
    let (function, list) = (node.field("function"), node.field("arguments"));
    let callee = x.lower_callee(function);
    x.call_if_present(list.unwrap_or(node), "?.", |x| {
        let args = x.lower_all(list.into_iter().flat_map(Node::children));
        x.call(callee, &args, function.map_or(node.line(), Node::end_line))
    })
}

pub fn instantiation(x: &mut Extractor, node: Node) -> ExprId {
    let base = x.lower_callee(node.field("function"));
    let args = x.lower_types(node.field("type_arguments").into_iter().flat_map(Node::children));
    x.generic(base, &args)
}

/// With `new` or `const`, or with type arguments before a constructor's name.
pub fn creation(x: &mut Extractor, node: Node) -> ExprId {
    let class = match node.field("type").filter(|written| written.is("type")) {
        Some(written) => {
            let class = x.lower(written);
            node.field("constructor").map_or(class, |name| x.member(class, name.name(), name.line()))
        }
        None => dotted(x, node),
    };
    x.absorb(class);
    let args = x.lower_all(node.field("arguments").into_iter().flat_map(Node::children));
    x.call(class, &args, node.line())
}

pub fn cascade(x: &mut Extractor, node: Node) -> ExprId {
    let target = operand(x, node.tokens().next());
    for section in node.children().filter(|section| section.is("cascade_section")) {
        let selected = section.first().map_or(target, |first| cascaded(x, target, first));
        if let Some(value) = section.pick("1") {
            x.absorb(selected);
            let value = x.lower(value);
            x.write(selected, value, section.line());
        }
    }
    target
}

fn cascaded(x: &mut Extractor, target: ExprId, node: Node) -> ExprId {
    if let Some(name) = node.child("identifier").filter(|_| node.is("cascade_selector")) {
        return x.member(target, name.name(), name.line());
    }
    let of = node.pick("object|function|value").map_or(target, |inner| cascaded(x, target, inner));
    let selected = select(x, of, node);
    let Some(arguments) = node.field("arguments") else { return selected };
    x.absorb(selected);
    let args = x.lower_all(arguments.children());
    x.call(selected, &args, arguments.line())
}

pub fn named_argument(x: &mut Extractor, node: Node) -> ExprId {
    let name = node.child("label").and_then(Node::first).map(Node::name).unwrap_or_default();
    let value = operand(x, node.tokens().last());
    x.add(Expr::Named { name, value })
}

pub fn collection(x: &mut Extractor, node: Node) -> ExprId {
    let entries = x.lower_list(node.children().filter(|item| !item.is("type_arguments")));
    let value =
        x.add(if node.has("map_element") { Expr::Table { entries, members: None } } else { Expr::List(entries) });
    let Some(written) = node.child("type_arguments") else { return value };
    let args = x.in_context(Context::TYPE, |x| x.lower_all(written.children()));
    let to = builtin(x, if args.len() == 2 { "Map" } else { "List" }, &args);
    x.add(Expr::Cast { value, to })
}
