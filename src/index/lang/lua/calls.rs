//! Calls, and the built-in functions that load modules, raise errors and set metatables.

use super::tables;
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Bound, Context, DefId, Expr, ExprId, Name, Space};

pub fn content(string: Node<'_>) -> &str {
    string.field("content").map_or("", Node::text)
}

/// The callee of a call as written, without `_G.`.
pub fn callee_text(node: Node<'_>) -> &str {
    node.field("name").filter(|_| node.is("function_call")).map_or("", |it| it.text().trim_start_matches("_G."))
}

pub fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    call.field("arguments").into_iter().flat_map(Node::children).collect()
}

pub fn is_require(node: Node) -> bool {
    callee_text(node) == "require"
}

/// Such a call is lowered to its second result, since the first only says whether it worked.
pub fn is_protected(node: Node) -> bool {
    matches!(callee_text(node), "pcall" | "xpcall")
}

pub fn call(x: &mut Extractor, node: Node) -> ExprId {
    let (callee, arguments) = (node.field("name"), arguments(node));
    match (callee_text(node), &arguments[..]) {
        ("require", &[name]) => return require(x, name),
        ("pcall", &[function, name]) if function.text().ends_with("require") => return require(x, name),
        ("pcall" | "xpcall", &[function, ref rest @ ..]) => return protected(x, node, function, rest),
        ("setmetatable", &[table, metatable]) => return set_metatable(x, node, table, metatable),
        ("error", _) => {
            let raised = x.lower_all(arguments);
            x.raise(raised.first().copied().unwrap_or_default(), node.line());
            return ExprId::UNKNOWN;
        }
        _ => {}
    }
    let (target, args) = (x.lower_callee(callee), x.lower_all(arguments));
    x.call(target, &args, callee.map_or(node.line(), Node::end_line))
}

fn require(x: &mut Extractor, name: Node) -> ExprId {
    // `require(... .. ".util")` names a module by this one's own name.
    let specifier = match name.field("right").filter(|it| name.has("..") && it.is("string")) {
        Some(rest) => format!(".{}", content(rest).trim_start_matches(['.', '/'])),
        None if name.is("string") => content(name).into(),
        None => {
            x.lower(name);
            return ExprId::UNKNOWN;
        }
    };
    let module = x.module(&specifier);
    x.import(module, &specifier, name.line());
    module
}

fn protected(x: &mut Extractor, node: Node, function: Node, rest: &[Node]) -> ExprId {
    let (handler, rest) = rest.split_at(rest.len().min((callee_text(node) == "xpcall").into()));
    x.in_context(Context::HANDLER, |x| x.lower_each(handler.iter().copied()));
    x.in_context(Context::TRY, |x| {
        let (target, args) = (x.lower_callee(function), x.lower_all(rest.iter().copied()));
        if function.is("function_definition") { ExprId::UNKNOWN } else { x.call(target, &args, node.line()) }
    })
}

/// Gives the table, as an instance of the class that the metatable leads to.
fn set_metatable(x: &mut Extractor, node: Node, table: Node, metatable: Node) -> ExprId {
    let (plain, lowered) = (x.lower(table), x.lower(metatable));
    let is_statement = node.parent().is_some_and(|it| matches!(it.kind(), "chunk" | "block"));
    if let Some(class) = tables::defined(x, table) {
        base_in(x, metatable).into_iter().for_each(|base| x.set_supertypes(class, &[base]));
        return plain;
    }
    let instance = if is_own_class(x, tables::field_value(metatable, "__index").unwrap_or(metatable)) {
        for (field, entry) in table.children().zip(entries(x, plain)) {
            if let (Some(name), Some(key)) = (tables::field_name(field), field.field("name")) {
                x.assign_field(key, name, ExprId::UNKNOWN, entry);
            }
        }
        x.add(Expr::This(x.place.scope))
    } else {
        let index = x.add(Expr::Member { of: lowered, name: "__index".into(), space: Space::Type });
        let value = x.add(Expr::Cast { value: plain, to: lowered });
        x.add(Expr::Cast { value, to: index })
    };
    if let Some(binding) = x.find_binding(table.name()).filter(|_| is_statement && table.is("identifier")) {
        x.bind_in(binding.scope, binding.name, Bound::Assigned(instance), binding.reach);
    }
    instance
}

fn entries(x: &Extractor, table: ExprId) -> Vec<ExprId> {
    let Expr::Table { entries, .. } = x.facts[table] else { return Vec::new() };
    let value = |&entry: &ExprId| if let Expr::Pair { value, .. } = x.facts[entry] { value } else { entry };
    x.facts.items(entries).iter().map(value).collect()
}

/// Whether a metatable leads to the class whose function is being lowered.
fn is_own_class(x: &Extractor, metatable: Node) -> bool {
    let Some(scope) = x.member_scope() else { return false };
    if metatable.text() == "self" {
        return true;
    }
    let (Some(own), Some(named)) = (x.facts[scope].def, tables::defined(x, metatable)) else { return false };
    let index = x.facts[named].body.and_then(|body| x.binding_in(body, "__index".into()));
    own == named && x.function_scope().is_some()
        || index
            .is_some_and(|it| matches!(it.bound, Bound::Alias(to) if x.facts.last_name(to) == Some(x.facts[own].name)))
}

/// A name or chain of names as an expression, with no site.
fn quiet(x: &mut Extractor, node: Node) -> Option<ExprId> {
    match node.kind() {
        "identifier" => Some(x.quiet_name(Space::Value, node.name())),
        "dot_index_expression" => {
            let (of, name): (_, Name) = (quiet(x, node.field("table")?)?, node.field("field")?.name());
            Some(x.quiet_member(of, name))
        }
        _ if is_require(node) => Some(x.module(content(*arguments(node).first()?))),
        _ => None,
    }
}

fn base_in(x: &mut Extractor, metatable: Node) -> Option<ExprId> {
    quiet(x, tables::field_value(metatable, "__index").unwrap_or(metatable))
}

/// Notes what a table would inherit from, should it turn out to be a class: `setmetatable({}, Base)`,
/// `Base:extend()`, `class("Name", Base)`.
pub fn note_base(x: &mut Extractor, def: DefId, value: Node) {
    let (callee, arguments) = (callee_text(value), arguments(value));
    let last_word = callee.rsplit(['.', ':']).next().unwrap_or(callee).to_ascii_lowercase();
    let base = match last_word.as_str() {
        "setmetatable" => arguments.get(1).and_then(|&metatable| base_in(x, metatable)),
        "class" => arguments.iter().find_map(|&argument| quiet(x, argument)),
        "new" | "extend" | "extends" | "subclass" | "derive" | "inherit" => {
            value.field("name").and_then(|it| it.field("table")).and_then(|owner| quiet(x, owner))
        }
        _ => None,
    };
    base.into_iter().for_each(|base| x.set_supertypes(def, &[base]));
    if matches!(last_word.as_str(), "class" | "subclass") {
        tables::make_class(x, def);
    }
}
