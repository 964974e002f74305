//! Declarations of variables and fields; they may declare functions too.

use super::declarators::{Declarator, definition, has_word};
use super::{expressions, functions, is_cpp, records};
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{Context, DefFlags, Expr, ExprId, ScopeKind, Space, SymbolKind};

/// Stands for the last variable, as in `if (auto it = find())`.
pub fn declaration(x: &mut Extractor, node: Node) -> ExprId {
    let is_local = x.function_scope().is_some() && !x.scope_kind().holds_members();
    let (mut written, mut last) = (None, ExprId::UNKNOWN);
    let mut declared = |x: &mut Extractor| *written.get_or_insert_with(|| x.lower_type(node.field("type")));
    if node.field("type").is_some_and(records::has_body) {
        declared(x);
    }
    for child in node.fields("declarator") {
        let declarator = Declarator::of(child);
        let Some(name) = declarator.name else { continue };
        if declarator.function.is_some() && !is_local {
            functions::function(x, node, declarator);
            continue;
        }
        let own = child.following().next().filter(|next| matches!(next.field_name(), "value" | "default_value"));
        let declarator = Declarator { value: declarator.value.or(own), ..declarator };
        let declared = declared(x);
        if is_local {
            local(x, node, declarator, declared);
            last = x.quiet_name(Space::Value, name.name());
        } else {
            variable(x, node, declarator, declared);
        }
    }
    last
}

/// Whether declaring it runs a constructor.
fn is_object(x: &Extractor, declarator: Declarator, declared: ExprId) -> bool {
    let is_class = matches!(x.facts[declared], Expr::Name { .. } | Expr::Member { .. } | Expr::Generic { .. });
    is_class && !declarator.is_indirect
}

fn initial_value(x: &mut Extractor, declarator: Declarator, declared: ExprId) -> ExprId {
    match declarator.value {
        Some(list) if matches!(list.kind(), "argument_list" | "initializer_list") => {
            if is_object(x, declarator, declared) {
                return expressions::construction(x, declared, list);
            }
            if list.is("argument_list") { x.lower_children(list) } else { x.lower(list) }
        }
        value => x.lower(value),
    }
}

fn local(x: &mut Extractor, node: Node, declarator: Declarator, declared: ExprId) {
    let Some(name) = declarator.name.filter(|_| !has_word(node, "extern")) else { return };
    let is_object = is_cpp(x) && is_object(x, declarator, declared);
    let value = match declarator.function.and_then(|function| function.field("parameters")) {
        Some(list) if is_cpp(x) && is_argument_list(list) => {
            let args = reread_arguments(x, list);
            if is_object { x.construct(declared, &args, name.line()) } else { ExprId::UNKNOWN }
        }
        // A prototype says nothing that the project's own declaration does not.
        Some(_) => return,
        None if is_object && declarator.value.is_none() => x.construct(declared, &[], name.line()),
        None => initial_value(x, declarator, declared),
    };
    bind(x, declarator, declared, value);
}

/// Declares a local variable, or each name of a structured binding.
pub fn bind(x: &mut Extractor, declarator: Declarator, declared: ExprId, value: ExprId) {
    let Some(name) = declarator.name else { return };
    if !name.is("structured_binding_declarator") {
        return x.local(name.name(), declared_type(declarator, declared), value);
    }
    for (part, index) in name.children().zip(0..) {
        let value = x.add(Expr::Part { of: value, index });
        x.local(part.name(), ExprId::UNKNOWN, value);
    }
}

/// The type written before a pointer to a function is only that of its result.
pub fn declared_type(declarator: Declarator, declared: ExprId) -> ExprId {
    if declarator.pointee.or(declarator.function).is_some() { ExprId::UNKNOWN } else { declared }
}

/// The grammar reads `Lock guard(mutex);` as a prototype.
fn is_argument_list(list: Node) -> bool {
    let is_parameter = |it: Node| {
        it.field("type").is_some_and(|written| matches!(written.kind(), "primitive_type" | "sized_type_specifier"))
            || it.has("type_qualifier")
            || it.field("declarator").is_some_and(|declarator| declarator.is("identifier"))
    };
    list.first().is_some() && !list.children().any(is_parameter)
}

fn reread_arguments(x: &mut Extractor, list: Node) -> Vec<ExprId> {
    if list.children().all(|it| it.children().map(Node::kind).eq(["type_identifier"])) {
        return list.children().map(|it| x.name(it.name(), it.line())).collect();
    }
    let lower = |x: &mut Extractor, root: Node| {
        let arguments = root.descendants().find(|it| it.is("argument_list"));
        x.lower_all(arguments.into_iter().flat_map(Node::children)).to_vec()
    };
    x.fragment(&format!("int _ = _{};", list.text()), list.line(), lower).unwrap_or_default()
}

fn variable(x: &mut Extractor, node: Node, declarator: Declarator, declared: ExprId) {
    let value = x.nested(|x| {
        x.place.context -= Context::TYPE;
        initial_value(x, declarator, declared)
    });
    // The value of a static member is given away from its declaration.
    let Some(name) = declarator.name.filter(|name| name.first().is_none() && !name.text().is_empty()) else { return };
    let follows_body = node.field("type").is_some_and(records::has_body);
    if follows_body && name.text().starts_with("__") {
        return;
    }
    let is_field = x.scope_kind() != ScopeKind::Module && !has_word(node, "static");
    let is_fixed = has_word(node, "constexpr") || has_word(node, "const") && declarator.value.is_some();
    let kind = if is_fixed && !is_field { SymbolKind::Constant } else { SymbolKind::Variable };
    let mut definition = definition(x, node, name.name(), kind);
    definition.flags.set(DefFlags::DECLARATION, has_word(node, "extern") && declarator.value.is_none());
    let body = declarator.value.filter(|value| value.is("initializer_list") && value.line() != value.end_line());
    x.define_value(Definition { body, ..definition }, declared_type(declarator, declared), value);
}
