//! Expressions that need more than a role. A pointer stands for what it points to.

use super::{is_cpp, namespaces};
use crate::index::extract::{Extractor, Node, Role};
use crate::index::facts::{Context, Expr, ExprId, LiteralKind, Space};

/// Members of smart pointers and optionals: after `->` these names mean the content's.
const WRAPPER_MEMBERS: &[&str] = &["get", "reset", "release", "swap", "lock", "value", "emplace", "has_value"];

pub fn field(x: &mut Extractor, node: Node) -> ExprId {
    let mut of = x.lower(node.field("argument"));
    let parts = node.field("field").filter(|_| !node.has(".*")).map(namespaces::parts).unwrap_or_default();
    let Some(&last) = parts.last() else { return ExprId::UNKNOWN };
    if is_cpp(x) && node.has("->") && WRAPPER_MEMBERS.contains(&last.name.text()) && !x.is_receiver(of) {
        of = x.add(Expr::Unwrap(of));
    }
    // `this->Base::run()`.
    if let [_, .., _] = parts[..] {
        let to = namespaces::follow(x, None, &parts[..parts.len() - 1], Space::Type, false);
        of = x.add(Expr::Cast { value: of, to });
    }
    namespaces::follow(x, Some(of), &[last], Space::Value, node.field_name() == "function")
}

pub fn call(x: &mut Extractor, node: Node) -> ExprId {
    let (Some(callee), Some(list)) = (node.field("function"), node.field("arguments")) else {
        return x.lower_children(node);
    };
    let last = namespaces::parts(callee).pop();
    let written = last.and_then(|part| part.arguments?.first());
    match last.map_or("", |part| part.name.text()) {
        _ if callee.is("primitive_type") => cast_to(x, list, callee),
        "static_cast" | "dynamic_cast" | "const_cast" | "reinterpret_cast" if written.is_some() => {
            written.map_or(ExprId::UNKNOWN, |to| cast_to(x, list, to))
        }
        "make_unique" | "make_shared" if written.is_some() => {
            let class = x.lower_type(written);
            let value = construction(x, class, list);
            let pointer = x.add(Expr::Builtin("std.unique_ptr".into()));
            let to = x.generic(pointer, &[class]);
            x.add(Expr::Cast { value, to })
        }
        _ => x.nested(|x| {
            x.place.context -= Context::TYPE;
            let (target, args) = (x.lower_callee(callee), x.lower_all(list.children()));
            x.call(target, &args, callee.end_line())
        }),
    }
}

fn cast_to(x: &mut Extractor, list: Node, to: Node) -> ExprId {
    let (value, to) = (x.lower_children(list), x.lower_type(to));
    x.add(Expr::Cast { value, to })
}

/// `Type(arguments)` or `Type{values}`. In C, only a function that names fields is said to build something.
pub fn construction(x: &mut Extractor, class: ExprId, list: Node) -> ExprId {
    let runs = x.function_scope().is_some();
    let is_built = if list.has("initializer_pair") { runs } else { is_cpp(x) };
    if !is_built {
        return x.lower_as(list, &Role::List);
    }
    x.absorb(class);
    let args = x.lower_all(list.children());
    x.construct(class, &args, list.line())
}

pub fn compound_literal(x: &mut Extractor, node: Node) -> ExprId {
    let (to, Some(list)) = (x.lower_type(node.field("type")), node.field("value")) else { return ExprId::UNKNOWN };
    let value = if matches!(x.facts[to], Expr::Builtin(_)) { x.lower(list) } else { construction(x, to, list) };
    x.add(Expr::Cast { value, to })
}

pub fn new(x: &mut Extractor, node: Node) -> ExprId {
    x.lower(node.field("placement"));
    x.lower(node.field("declarator"));
    let class = x.lower_type(node.field("type"));
    let rest = node.field("type").and_then(|written| node.whole_source().get(written.end()..)).unwrap_or("");
    match node.field("arguments") {
        // `new T*[3]` makes pointers, and no `T`.
        _ if rest.trim_start().starts_with('*') => x.add(Expr::Cast { value: ExprId::UNKNOWN, to: class }),
        Some(list) => construction(x, class, list),
        None => x.construct(class, &[], node.line()),
    }
}

/// `.field = value` or `[index] = value`.
pub fn designated(x: &mut Extractor, node: Node) -> ExprId {
    let designator = node.fields("designator").last();
    match designator.filter(|it| it.kind().starts_with("field_")) {
        Some(field) => {
            let value = x.lower(node.field("value"));
            x.add(Expr::Named { name: field.first().unwrap_or(field).name(), value })
        }
        None => {
            let (key, value) = (x.lower(designator.and_then(Node::first)), x.lower(node.field("value")));
            x.add(Expr::Pair { key, value })
        }
    }
}

pub fn pointer(x: &mut Extractor, node: Node) -> ExprId {
    let operand = x.lower(node.last());
    let may_wrap = is_cpp(x) && node.has("*") && !x.is_receiver(operand) && node.field_name() != "left";
    if may_wrap { x.add(Expr::Unwrap(operand)) } else { operand }
}

pub fn type_of(x: &mut Extractor, node: Node) -> ExprId {
    // What is written there never runs.
    let sites = x.facts.sites.len();
    let of = x.nested(|x| {
        x.place.context -= Context::TYPE;
        x.lower(node.first())
    });
    x.facts.sites.truncate(sites);
    x.add(Expr::TypeOf(of))
}

pub fn concatenation(x: &mut Extractor, node: Node) -> ExprId {
    let macros = node.children().filter(|part| !part.text().ends_with('"'));
    let kind = if macros.map(|name| x.name(name.name(), name.line())).count() > 0 {
        LiteralKind::Template
    } else {
        LiteralKind::Text
    };
    x.literal(kind, &node.children().take(8).map(Node::unquoted).collect::<String>())
}

pub fn raw_string(x: &mut Extractor, node: Node) -> ExprId {
    x.literal(LiteralKind::Text, node.child("raw_string_content").map_or("", Node::text))
}
