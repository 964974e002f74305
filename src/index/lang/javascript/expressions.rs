//! Expressions and statements that need more than a role.

use super::definitions::{ancestors, bare, is_transparent};
use super::{commonjs, types};
use crate::index::extract::{Extractor, Node, Role};
use crate::index::facts::{Context, DefFlags, Expr, ExprId, ScopeId, ScopeKind, Space};

pub fn this(x: &mut Extractor, _: Node) -> ExprId {
    let here = x.place.scope;
    let binds_receiver = |&it: &ScopeId| matches!(x.facts[it].kind, ScopeKind::Function | ScopeKind::Type);
    let Some(scope) = x.facts.scope_chain(here).find(binds_receiver) else { return x.add(Expr::This(here)) };
    let def = x.facts[scope].def.map(|def| &x.facts[def]);
    if def.is_some_and(|def| def.flags.contains(DefFlags::STATIC)) {
        return x.add(Expr::SelfType(here));
    }
    let is_in_class = x.facts[scope].parent.is_some_and(|parent| x.facts[parent].kind == ScopeKind::Type);
    match x.binding_in(scope, "this".into()) {
        Some(_) if !is_in_class => x.quiet_name(Space::Value, "this".into()),
        _ => x.add(Expr::This(here)),
    }
}

pub fn member(x: &mut Extractor, node: Node) -> ExprId {
    if commonjs::is_exports(x, node) {
        return x.add(Expr::Scope(ScopeId::ROOT));
    }
    let of = x.lower(node.field("object"));
    match node.field("property") {
        // A prototype has the members of an instance.
        Some(name) if name.text() == "prototype" => types::instance(x, of),
        Some(name) => x.member(of, name.name(), name.line()),
        None => ExprId::UNKNOWN,
    }
}

pub fn spread(x: &mut Extractor, node: Node) -> ExprId {
    let items = x.lower(node.first());
    x.add(Expr::Element(items))
}

pub fn unary(x: &mut Extractor, node: Node) -> ExprId {
    x.lower_as(node, if node.has("delete") { &Role::Update } else { &Role::Unary })
}

/// `if (err)` is how a callback handles a failure.
pub fn conditional(x: &mut Extractor, node: Node) {
    let test = node.field("condition");
    let is_failure = test.is_some_and(|it| matches!(bare(it).text(), "err" | "error"));
    let context = if is_failure { Context::HANDLER } else { Context::empty() };
    let condition = x.lower(test);
    let then = |x: &mut Extractor| x.in_context(context, |x| x.lower(node.field("consequence")));
    x.branch(condition, test, then, |x| x.lower(node.field("alternative")));
}

/// Arms with no body share that of the next.
pub fn case(x: &mut Extractor, node: Node) -> ExprId {
    let is_empty = |arm: &Node| arm.is("switch_case") && arm.field("body").is_none();
    if is_empty(&node) && node.following().next().is_some_and(|next| next.is("switch_case")) {
        return ExprId::UNKNOWN;
    }
    let shared = std::iter::successors(node.previous(), |it| it.previous()).take_while(is_empty);
    let mut values: Vec<Node> = std::iter::once(node).chain(shared).filter_map(|arm| arm.field("value")).collect();
    values.reverse();
    let constants = x.lower_all(values);
    x.case(&constants, |x| x.lower_each(node.fields("body")))
}

pub fn each(x: &mut Extractor, node: Node) {
    let of = x.lower(node.field("right"));
    x.aside(Context::LOOP, |x| {
        let item = if node.has("of") { x.add(Expr::Element(of)) } else { types::builtin_instance(x, "String", &[]) };
        x.declare_pattern(node.field("left"), item);
        x.lower(node.field("body"));
    });
}

/// A short array that a function returns holds several results, each to be taken by its position.
pub fn array(x: &mut Extractor, node: Node) -> ExprId {
    let holder = ancestors(node).find(|it| !is_transparent(*it)).map_or("", Node::kind);
    let is_tuple = matches!(holder, "return_statement" | "arrow_function")
        && (2..=8).contains(&node.children().count())
        && !node.has("spread_element");
    x.lower_as(node, if is_tuple { &Role::Tuple } else { &Role::List })
}
