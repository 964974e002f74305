//! Functions, methods, constructors, accessors and closures.

use super::{definitions, expressions};
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Bound, DefFlags, Expr, ExprId, Name, Param, Reach, ScopeKind, Space, SymbolKind, special};
use crate::index::lang::members::enclosing_type;

/// Any declaration with a signature; one without is a field.
pub fn member(x: &mut Extractor, node: Node) {
    let holder = node.child("method_signature").unwrap_or(node);
    let Some(signature) = holder.children().find(|child| child.kind().ends_with("_signature")) else {
        return definitions::variables(x, node);
    };
    let body = node.child("function_body");
    // A method with no result type is parsed like a constructor.
    let class = enclosing_type(x).map(|class| x.facts[class].name);
    let is_constructor = signature.kind().contains("constructor") && signature.field("name").map(Node::name) == class;
    let name = match (signature.fields("name").last(), signature.is("operator_signature")) {
        (Some(name), _) => name.name(),
        (None, true) => format!("operator{}", signature.field("operator").map_or("", Node::text)).as_str().into(),
        (None, false) => return,
    };
    let mut flags = DefFlags::empty();
    flags.set(DefFlags::PROPERTY, matches!(signature.kind(), "getter_signature" | "setter_signature"));
    flags.set(DefFlags::ASYNC, body.is_some_and(|body| body.text().starts_with("async")));
    flags.set(DefFlags::ABSTRACT, body.is_none() && !is_constructor && !node.has("external"));
    let is_unnamed = is_constructor && signature.fields("name").count() == 1;
    let def = definitions::define(
        x,
        node,
        name,
        if is_unnamed { SymbolKind::Constructor } else { SymbolKind::Function },
        flags,
    );
    // A named constructor is reached by its name alone, so it becomes one only after it is bound.
    if is_constructor {
        x.facts[def].kind = SymbolKind::Constructor;
    }
    if signature.is("setter_signature") {
        x.facts[def].variant = "set".into();
    }
    if let Some(special) = [("call", special::CALL), ("operator[]", special::INDEX)].iter().find(|(it, _)| name == *it)
    {
        x.bind(special.1.into(), Bound::Def(def), Reach::Outside);
    }
    let kind = if x.scope_kind().holds_members() { ScopeKind::Function } else { ScopeKind::Closure };
    x.function(Some(def), kind, |x| {
        definitions::type_parameters(x, signature);
        parameters(x, signature);
        let declared = x.lower_type(signature.field("return_type"));
        x.returns(declared);
        x.lower_each(holder.picks("@initializers|@redirection"));
        x.lower_type(signature.field("target"));
        function_body(x, body);
    });
}

fn parameters(x: &mut Extractor, signature: Node) {
    for item in signature.child("formal_parameter_list").into_iter().flat_map(Node::children) {
        let optional = item.is("optional_formal_parameters");
        let group = item.children().filter(|_| optional).chain((!optional).then_some(item));
        for node in group {
            if node.is("formal_parameter") { parameter(x, node, optional) } else { _ = x.lower(node) }
        }
    }
}

/// `this.name` and `super.name` have the type of the field, and the first also sets it.
fn parameter(x: &mut Extractor, node: Node, optional: bool) {
    let forwarded = node.pick("@field_formal_parameter|@super_formal_parameter");
    let Some(name) = forwarded.unwrap_or(node).field("name").or(node.child("identifier")).map(Node::name) else {
        return;
    };
    let mut declared = x.lower_type(node.child("type").filter(|_| !node.has("formal_parameter_list")));
    if let Some(forwarded) = forwarded {
        let field = own_field(x, name);
        declared = x.add(Expr::TypeOf(field));
        if forwarded.is("field_formal_parameter") {
            x.write(field, ExprId::UNKNOWN, node.line());
        }
    }
    x.parameter(Param { name, declared, optional, variadic: false }, ExprId::UNKNOWN);
}

fn own_field(x: &mut Extractor, name: Name) -> ExprId {
    let this = x.add(Expr::This(x.place.scope));
    x.quiet_member(this, name)
}

pub fn field_initializer(x: &mut Extractor, node: Node) {
    let value = x.lower(node.field("value"));
    let field = own_field(x, node.field("name").map(Node::name).unwrap_or_default());
    x.write(field, value, node.line());
}

/// `super(..)`, `this(..)` or a named form of them in a constructor's head.
pub fn delegation(x: &mut Extractor, node: Node) {
    let Some(arguments) = node.child("arguments") else {
        x.lower_children(node);
        return;
    };
    let class = std::iter::successors(node.parent(), |it| it.parent()).find(|it| it.is("class_declaration"));
    let target = match class.and_then(|class| class.field("superclass")?.field("type")).filter(|_| node.has("super")) {
        Some(base) => x.lower_type(base),
        None if node.has("super") => return,
        None => x.add(Expr::SelfType(x.place.scope)),
    };
    let callee = node
        .child("identifier")
        .map_or(target, |name| x.add(Expr::Member { of: target, name: name.name(), space: Space::Call }));
    let args = x.lower_all(arguments.children());
    x.call(callee, &args, node.line());
}

fn function_body(x: &mut Extractor, body: Option<Node>) {
    let Some(body) = body else { return };
    let result = expressions::operand(x, body.tokens().last());
    if body.has("=>") {
        x.quote_result(body.last());
        x.give(result, body.line());
    }
}

pub fn closure(x: &mut Extractor, node: Node) -> ExprId {
    x.function(None, ScopeKind::Closure, |x| {
        parameters(x, node);
        function_body(x, node.field("body"));
    })
}

pub fn function_type(x: &mut Extractor, node: Node) -> ExprId {
    x.function(None, ScopeKind::Closure, |x| {
        for parameter in node.child("parameter_type_list").into_iter().flat_map(Node::children) {
            let declared = x.lower_type(parameter.descendants().find(|it| it.is("type")));
            x.parameter(Param { name: "_".into(), declared, ..Param::default() }, ExprId::UNKNOWN);
        }
        let declared = x.lower_type(node.child("type"));
        x.returns(declared);
    })
}
