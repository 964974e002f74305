//! Functions and methods.

use super::{annotations, tables};
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{
    Bound, DefFlags, DefId, Expr, ExprId, Param, Reach, ScopeId, ScopeKind, SymbolKind, Visibility,
};

pub fn declaration(x: &mut Extractor, node: Node) {
    match node.field("name") {
        Some(target) => assign(x, node, target, node, node.has("local")),
        None => _ = x.lower_children(node),
    }
}

fn takes_self(function: Node) -> bool {
    function.field("parameters").and_then(Node::first).is_some_and(|first| first.text() == "self")
}

/// Defines `function` under the name or member `target`.
pub fn assign(x: &mut Extractor, statement: Node, target: Node, function: Node, is_local: bool) {
    let is_in_globals = target.field("table").is_some_and(|it| it.text() == "_G");
    let target = target.field("field").filter(|_| is_in_globals).unwrap_or(target);
    if let (Some(owner), Some(name)) = (target.field("table"), target.pick("field|method")) {
        let has_colon = target.is("method_index_expression");
        if let Some(class) = tables::defined(x, owner).filter(|_| has_colon || takes_self(function)) {
            tables::make_class(x, class);
        }
        let definition = tables::member(statement, name.name(), SymbolKind::Function);
        tables::within(x, owner, |x| define(x, definition, function, has_colon));
        return;
    }
    let definition = Definition::new(statement, target.name(), SymbolKind::Function);
    let earlier = x.find_binding(target.name()).filter(|_| !is_local);
    let is_global = !is_local && earlier.is_none_or(|it| it.reach == Reach::Both);
    let (visibility, reach) =
        if is_global { (Visibility::Public, Reach::Both) } else { (Visibility::Private, Reach::Inside) };
    let home = earlier.map_or(if is_global { ScopeId::ROOT } else { x.place.scope }, |it| it.scope);
    let lowered = define(x, Definition { visibility, reach, ..definition }, function, false);
    if let (Expr::Function(body), true) = (x.facts[lowered], home != x.place.scope)
        && let Some(def) = x.facts[body].def
    {
        x.facts[def].flags |= DefFlags::CONDITIONAL;
        x.bind_in(home, target.name(), Bound::Def(def), reach);
    }
}

pub fn define<'t>(x: &mut Extractor, mut definition: Definition<'t>, function: Node<'t>, has_colon: bool) -> ExprId {
    let head_end = function.field("parameters").map_or(function.end(), Node::end);
    definition.body = function.tokens().find(|it| it.start() >= head_end);
    let is_member = x.scope_kind().holds_members();
    definition.flags.set(DefFlags::STATIC, is_member && !has_colon && !takes_self(function));
    let def = x.define(definition);
    lower(x, function, Some(def), has_colon)
}

pub fn lower(x: &mut Extractor, node: Node, def: Option<DefId>, has_colon: bool) -> ExprId {
    let is_member = def.is_some() && x.scope_kind().holds_members();
    x.function(def, if is_member { ScopeKind::Function } else { ScopeKind::Closure }, |x| {
        let doc = def.map(|def| x.facts[def].doc.clone()).unwrap_or_default();
        let names_receiver = is_member && takes_self(node);
        if has_colon || names_receiver {
            let receiver = x.add(Expr::This(x.place.scope));
            x.alias("self", receiver, Reach::Inside);
        }
        for parameter in node.field("parameters").into_iter().flat_map(Node::children).skip(names_receiver.into()) {
            let (name, variadic) = (parameter.name(), parameter.is("vararg_expression"));
            let declared = annotations::written(x, &doc, &["@param", &name]);
            x.parameter(Param { name, declared, variadic, optional: false }, ExprId::UNKNOWN);
        }
        node.field("body").into_iter().for_each(|body| _ = x.lower_children(body));
        // A comment may name a type loosely, so what the body returns still counts.
        let documented = annotations::written(x, &doc, &["@return"]).known();
        let result = documented.map(|to| x.add(Expr::Cast { value: ExprId::UNKNOWN, to }));
        x.callable().into_iter().for_each(|callable| callable.returned.extend(result));
    })
}
