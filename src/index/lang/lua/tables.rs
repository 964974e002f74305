//! Tables: as values, as modules and as classes.
//!
//! Nothing declares a class. A table becomes one when it is given a method or made its own `__index`.

use super::functions;
use crate::index::extract::{Definition, Extractor, Node, visibility_by_name};
use crate::index::facts::{
    Bound, DefFlags, DefId, Expr, ExprId, List, LiteralKind, Name, Reach, ScopeId, ScopeKind, SymbolKind,
};

/// The name of a field written `name = ...` or `["name"] = ...`.
pub fn field_name(field: Node) -> Option<Name> {
    let key = field.field("name")?;
    match key.kind() {
        "string" => Some(super::calls::content(key).into()),
        "identifier" if key.start() == field.start() => Some(key.name()),
        _ => None,
    }
}

/// The value of the named field, if `table` is a constructor that has one.
pub fn field_value<'t>(table: Node<'t>, name: &str) -> Option<Node<'t>> {
    table.children().find(|&it| it.is("field") && field_name(it).is_some_and(|it| it == name))?.field("value")
}

pub fn constructor(x: &mut Extractor, node: Node) -> ExprId {
    if node.first().is_some() && node.children().all(|field| field.field("name").is_none()) {
        let items = x.lower_list(node.children().filter_map(|field| field.field("value")));
        return x.add(Expr::List(items));
    }
    // Functions in a table that is handed to a call or listed are callbacks, not symbols.
    let mut around = std::iter::successors(node.parent(), |it| it.parent());
    let holder = around.find(|it| !it.is("table_constructor") && field_name(*it).filter(|_| it.is("field")).is_none());
    let has_members = holder.is_some_and(|it| it.is("expression_list"));
    let (scope, entries) = x.nested(|x| {
        let scope = x.open(ScopeKind::Object);
        (scope, node.children().map(|field| entry(x, field, has_members)).collect::<Vec<_>>())
    });
    let entries = x.list(&entries);
    x.add(Expr::Table { entries, members: Some(scope) })
}

fn entry(x: &mut Extractor, field: Node, has_members: bool) -> ExprId {
    let (Some(name), Some(value)) = (field_name(field), field.field("value")) else {
        let (key, value) = (x.lower(field.field("name")), x.lower(field.field("value")));
        return x.add(Expr::Pair { key, value });
    };
    let value = if value.is("function_definition") && has_members {
        functions::define(x, member(field, name, SymbolKind::Function), value, false)
    } else {
        let lowered = x.nested(|x| {
            if value.is("table_constructor") && has_members {
                x.place.prefix = x.qualify(&name);
            }
            x.lower(value)
        });
        bind_member(x, name, lowered);
        lowered
    };
    let key = x.literal(LiteralKind::Text, &name);
    x.add(Expr::Pair { key, value })
}

pub fn member(node: Node<'_>, name: Name, kind: SymbolKind) -> Definition<'_> {
    let visibility = if name.starts_with("__") { Default::default() } else { visibility_by_name(&name) };
    Definition { visibility, ..Definition::new(node, name, kind) }
}

/// A member that is no symbol. If its value has a name, it stands for what that names.
pub fn bind_member(x: &mut Extractor, name: Name, value: ExprId) {
    let bound = match x.facts[value] {
        Expr::Name { .. } | Expr::Member { .. } | Expr::Function(_) | Expr::Module(_) => Bound::Alias(value),
        _ => Bound::Local { declared: ExprId::UNKNOWN, value },
    };
    x.bind(name, bound, Reach::Outside);
}

/// The table or class that a name or a chain of names stands for, if this file defines it.
pub fn defined(x: &Extractor, node: Node) -> Option<DefId> {
    let binding = match node.kind() {
        "identifier" => x.find_binding(node.name()),
        "dot_index_expression" => {
            x.binding_in(x.facts[defined(x, node.field("table")?)?].body?, node.field("field")?.name())
        }
        _ => None,
    };
    match binding?.bound {
        Bound::Def(def) if !x.facts[def].kind.is_callable() => Some(def),
        _ => None,
    }
}

/// The scope of a table's members. One that a call made keeps whatever members the call gave it.
fn body(x: &mut Extractor, def: DefId) -> ScopeId {
    if let Some(body) = x.facts[def].body {
        return body;
    }
    let (made, around) = (x.facts[def].value, x.facts[def].scope);
    let scope = x.nested(|x| {
        x.place.scope = around;
        let scope = x.open(ScopeKind::Object);
        x.glob(made, Reach::Outside);
        scope
    });
    x.facts[scope].def = Some(def);
    x.facts[def].body = Some(scope);
    x.facts[def].value = x.add(Expr::Table { entries: List::default(), members: Some(scope) });
    scope
}

pub fn make_class(x: &mut Extractor, def: DefId) {
    let scope = body(x, def);
    x.facts[scope].kind = ScopeKind::Type;
    x.facts[def].kind = SymbolKind::Class;
}

/// Runs `inside` as members of the table `owner`.
pub fn within<T>(x: &mut Extractor, owner: Node, inside: impl FnOnce(&mut Extractor) -> T) -> T {
    let def = defined(x, owner);
    let scope = def.map(|def| body(x, def));
    let outside = |scope| x.facts.scope_chain(scope).find(|&it| !x.facts[it].kind.holds_members());
    // Its own scope serves only if that sees the same names as this place.
    if let (Some(def), Some(scope)) = (def, scope.filter(|&scope| outside(scope) == Some(x.place.scope))) {
        return x.nested(|x| {
            (x.place.scope, x.place.parent, x.place.prefix) = (scope, Some(def), x.facts[def].qualified);
            let result = inside(x);
            x.facts[def].sites.end = x.facts.sites.len() as u32;
            result
        });
    }
    let target = x.lower_callee(owner);
    x.extension(&crate::base::text::one_line(owner.text()), owner.line(), |_| (target, Vec::new()), inside)
}

/// Once the file is read: says which functions are methods, and which of those make an instance.
pub fn settle_kinds(x: &mut Extractor) {
    for id in (0..x.facts.defs.len()).map(DefId::at) {
        let scope = x.facts[id].scope;
        let (name, kind) = (x.facts[id].name, x.facts[id].kind);
        match (kind, x.facts[scope].kind) {
            (SymbolKind::Method, ScopeKind::Type)
                if name == "new"
                    || matches!(name.as_str(), "init" | "_init" | "initialize")
                        && !x.facts[id].flags.contains(DefFlags::STATIC) =>
            {
                x.facts[id].kind = SymbolKind::Constructor;
                x.bind_in(scope, crate::index::facts::special::NEW.into(), Bound::Def(id), Reach::Outside);
            }
            (SymbolKind::Method, ScopeKind::Object | ScopeKind::Extension)
                if x.facts[id].flags.contains(DefFlags::STATIC) =>
            {
                let parent = x.facts[id].parent.filter(|&parent| !x.facts[parent].kind.is_value());
                let def = &mut x.facts[id];
                (def.kind, def.parent) = (SymbolKind::Function, parent);
                def.flags -= DefFlags::STATIC;
            }
            (SymbolKind::Field, ScopeKind::Object) => x.facts[id].kind = SymbolKind::Variable,
            (SymbolKind::Constant | SymbolKind::Variable, _) => x.facts[id].supertypes = List::default(),
            _ => {}
        }
    }
}
