//! Local declarations and assignments.

use super::{annotations, calls, functions, tables};
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{
    Binding, Bound, DefFlags, DefId, Expr, ExprId, Name, Reach, ScopeId, Space, SymbolKind, Visibility,
};

/// Each target with its value, if it has one of its own; then any values left over.
fn pairs(node: Node<'_>) -> (Vec<(Node<'_>, Option<Node<'_>>)>, impl Iterator<Item = Node<'_>>) {
    let mut values = node.child("expression_list").into_iter().flat_map(Node::children);
    let targets = node.child("variable_list").into_iter().flat_map(|list| list.fields("name"));
    (targets.map(|target| (target, values.next())).collect(), values)
}

fn is_top_level(x: &Extractor) -> bool {
    !x.place.flags.contains(DefFlags::LOCAL)
}

pub fn declaration(x: &mut Extractor, node: Node) {
    let (pairs, extra) = pairs(node.child("assignment_statement").unwrap_or(node));
    let (mut locals, mut previous) = (Vec::new(), ExprId::UNKNOWN);
    for (target, value) in pairs {
        let name = target.name();
        match value {
            Some(function) if function.is("function_definition") => functions::assign(x, node, target, function, true),
            Some(value) if is_top_level(x) && names_another(target, value) => shorthand(x, name, value),
            Some(value) if x.place.scope == ScopeId::ROOT && !calls::is_protected(value) => {
                let definition = Definition::new(node, name, SymbolKind::Variable);
                define(x, Definition { visibility: Visibility::Private, reach: Reach::Inside, ..definition }, value);
            }
            Some(value) => {
                previous = x.nested(|x| {
                    if value.is("table_constructor") {
                        x.place.prefix = x.qualify(&name);
                    }
                    x.lower(value)
                });
                locals.push((name, if calls::is_protected(value) { ExprId::UNKNOWN } else { previous }));
                previous = if calls::is_protected(value) { previous } else { ExprId::UNKNOWN };
            }
            None => locals.push((name, std::mem::take(&mut previous))),
        }
    }
    x.lower_each(extra);
    for (name, value) in locals {
        if matches!(x.facts[value], Expr::This(_) | Expr::Module(_)) {
            x.alias(name, value, Reach::Inside);
        } else {
            x.local(name, ExprId::UNKNOWN, value);
        }
    }
}

/// `local insert = table.insert`, `local json = require "json"`. A capitalised one may be about to gain methods.
fn names_another(target: Node, value: Node) -> bool {
    match value.kind() {
        "identifier" => true,
        "dot_index_expression" => {
            let root = std::iter::successors(Some(value), |it| it.field("table")).last().unwrap_or(value);
            calls::is_require(root) || root.is("identifier") && !target.text().starts_with(char::is_uppercase)
        }
        // `local unpack = unpack or table.unpack`.
        "binary_expression" => {
            value.has("or")
                && value.children().any(|it| it.text() == target.text())
                && value.children().all(|it| names_another(target, it))
        }
        _ => calls::is_require(value),
    }
}

fn shorthand(x: &mut Extractor, name: Name, value: Node) {
    let value = value.children().find(|it| value.has("or") && it.text() != name).unwrap_or(value);
    if value.text() != name {
        let target = x.lower_callee(value);
        x.alias(name, target, Reach::Inside);
    }
}

fn define<'t>(x: &mut Extractor, mut definition: Definition<'t>, value: Node<'t>) {
    let name = definition.name;
    if !name.chars().any(char::is_lowercase) && name.len() > 2 || definition.node.text().contains("<const>") {
        definition.kind = SymbolKind::Constant;
    }
    // `Shop = Shop or {}`.
    let value = value.field("right").filter(|it| value.has("or") && it.is("table_constructor")).unwrap_or(value);
    definition.body = Some(value).filter(|it| it.is("table_constructor") && it.end_line() > it.line() + 3);
    let def = x.define(definition);
    let lowered = x.nested(|x| {
        (x.place.parent, x.place.prefix) = (Some(def), x.facts[def].qualified);
        x.lower(value)
    });
    (x.facts[def].value, x.facts[def].sites.end) = (lowered, x.facts.sites.len() as u32);
    if let Expr::Table { members: Some(scope), .. } = x.facts[lowered] {
        (x.facts[scope].def, x.facts[def].body) = (Some(def), Some(scope));
    }
    calls::note_base(x, def, value);
    annotate(x, def);
}

/// A class that a comment names is known by that name in every file.
fn annotate(x: &mut Extractor, def: DefId) {
    let doc = x.facts[def].doc.clone();
    let Some(name) = annotations::word_after(&doc, &["@class"]).and_then(|it| it.split(':').next()) else { return };
    tables::make_class(x, def);
    x.bind_in(ScopeId::ROOT, name.into(), Bound::Def(def), Reach::Outside);
}

pub fn assignment(x: &mut Extractor, node: Node) {
    let (pairs, extra) = pairs(node);
    for (target, value) in pairs {
        if value.is_none_or(|value| !declares(x, node, target, value)) {
            let value = x.lower(value);
            x.assign(target, ExprId::UNKNOWN, value);
        }
    }
    x.lower_each(extra);
}

/// Lowers an assignment if it brings a function, a global or a table's member into being.
fn declares(x: &mut Extractor, node: Node, target: Node, value: Node) -> bool {
    let is_function = value.is("function_definition");
    if target.is("identifier") {
        let is_new_global = is_top_level(x) && x.find_binding(target.name()).is_none() && target.text() != "_";
        let awaits_value =
            |it: Binding| matches!(it.bound, Bound::Local { value: ExprId::UNKNOWN, .. }) && it.scope == ScopeId::ROOT;
        if is_function {
            functions::assign(x, node, target, value, false);
        } else if x.place.scope == ScopeId::ROOT
            && names_another(target, value)
            && x.find_binding(target.name()).is_some_and(awaits_value)
        {
            shorthand(x, target.name(), value);
            return true;
        } else if is_new_global {
            x.nested(|x| define(x, Definition::new(node, target.name(), SymbolKind::Variable), value));
            if x.place.scope != ScopeId::ROOT {
                let global = x.quiet_name(Space::Value, target.name());
                x.bind_in(ScopeId::ROOT, target.name(), Bound::Alias(global), Reach::Both);
            }
        }
        return is_function || is_new_global;
    }
    let member = target.field("table").zip(target.field("field")).filter(|_| target.is("dot_index_expression"));
    let Some((owner, name)) = member else { return false };
    let table = tables::defined(x, owner);
    if name.text() == "__index" && value.text() == owner.text() {
        table.into_iter().for_each(|class| tables::make_class(x, class));
        return true;
    }
    if !is_top_level(x) || !is_function && table.is_none() {
        return false;
    }
    match value.kind() {
        _ if is_function => functions::assign(x, node, target, value, false),
        "identifier" | "dot_index_expression" => {
            let value = x.lower(value);
            tables::within(x, owner, |x| tables::bind_member(x, name.name(), value));
        }
        _ => tables::within(x, owner, |x| define(x, tables::member(node, name.name(), SymbolKind::Variable), value)),
    }
    true
}
