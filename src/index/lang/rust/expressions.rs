//! Expressions that need more than a role.

use crate::index::extract::{Extractor, Node, Role};
use crate::index::facts::{Expr, ExprId, ScopeKind, SiteKind};

/// Making an `Err` from anything but a variable is Rust's way to raise.
pub fn call(x: &mut Extractor, node: Node) -> ExprId {
    let call = x.lower_as(node, &Role::Call { callee: "function", arguments: "arguments" });
    let callee = node.field("function").map_or("", Node::text);
    if matches!(callee, "Some" | "Ok" | "Err" | "Self") {
        // These wrap a value: they run nothing and name no other type.
        x.facts.sites.pop();
    }
    if let ("Err", &[error]) = (callee, x.facts.arguments(call)) {
        error_type(x, error).into_iter().for_each(|error| x.site(SiteKind::Raise, error, node.line()));
    }
    call
}

/// `Self { .. }` does not make a type its own caller.
pub fn structure(x: &mut Extractor, node: Node) -> ExprId {
    let instance = x.lower_as(node, &Role::New { class: "name", arguments: "body" });
    if node.field("name").is_some_and(|name| name.text() == "Self") {
        x.facts.sites.pop();
    }
    instance
}

/// The type or variant in `Error::new(..)`, `Error::Closed.into()` and their like.
fn error_type(x: &Extractor, expr: ExprId) -> Option<ExprId> {
    match x.facts[expr] {
        Expr::Name { name, .. } | Expr::Member { name, .. } if name.starts_with(char::is_uppercase) => Some(expr),
        Expr::Member { of: inner, .. } | Expr::Call { callee: inner, .. } | Expr::New { class: inner, .. } => {
            error_type(x, inner)
        }
        _ => None,
    }
}

/// Only an expression with no `;` is the value of its block.
pub fn statement(x: &mut Extractor, node: Node) -> ExprId {
    let value = x.lower_children(node);
    if node.text().ends_with(';') { ExprId::UNKNOWN } else { value }
}

pub fn leave(x: &mut Extractor, node: Node) {
    x.lower_children(node);
    x.exit();
}

/// A range gives a slice, which holds what the whole does.
pub fn index(x: &mut Extractor, node: Node) -> ExprId {
    let (of, key) = (x.lower(node.first()), x.lower(node.last()));
    if node.has("range_expression") { of } else { x.add(Expr::Index { of, key }) }
}

/// Like a closure, it has a `return` of its own and runs later.
pub fn async_block(x: &mut Extractor, node: Node) -> ExprId {
    let body = x.function(None, ScopeKind::Closure, |x| {
        let result = x.lower(node.first());
        x.give(result, node.end_line());
    });
    let (callee, args) = (x.add(Expr::Builtin("(async)".into())), x.list(&[body]));
    x.add(Expr::Call { callee, args })
}
