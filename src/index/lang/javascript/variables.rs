//! `const`, `let` and `var`, and the patterns that they declare.

use super::definitions::{bare, declared, is_top_level, key_name, statement};
use super::{classes, functions, jsdoc, types};
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{Bound, DefFlags, DefId, Expr, ExprId, Name, Reach, ScopeKind, Space, SymbolKind};

pub fn declarator(x: &mut Extractor, node: Node) {
    let (Some(target), value) = (node.field("name"), node.field("value")) else { return };
    let is_constant = node.parent().is_some_and(|it| it.text().starts_with("const"));
    let kind = if is_constant { SymbolKind::Constant } else { SymbolKind::Variable };
    if !target.is("identifier") {
        return destructure(x, node, target, kind);
    }
    let name = target.name();
    let is_exported = statement(node).is("export_statement");
    if value.is_some_and(|it| is_import(it) || is_shorthand(x, name, it)) && !is_exported {
        let module = x.lower(value);
        return x.alias(name, module, Reach::Inside);
    }
    let is_callable = node.field("type").is_some_and(types::is_callable);
    let is_definition = |value| bare(value).is("class") || functions::principal(value, is_callable).is_some();
    if is_top_level(x) || value.is_some_and(is_definition) {
        define(x, declared(x, node, name, kind), value);
        return;
    }
    let written = x.lower_type(node.field("type")).known().unwrap_or_else(|| jsdoc::above(x, statement(node)));
    let value = x.nested(|x| {
        if value.is_some_and(|it| bare(it).is("object")) {
            x.place.prefix = x.qualify(&name);
        }
        x.lower(value)
    });
    if matches!(x.facts[value], Expr::This(_)) && written == ExprId::UNKNOWN {
        return x.alias(name, value, Reach::Inside);
    }
    x.expect_type(value, written);
    // A `var` belongs to the whole function.
    let is_hoisted = node.parent().is_some_and(|it| it.is("variable_declaration"));
    let scope = x.facts.scope_chain(x.place.scope).find(|&it| !is_hoisted || x.facts[it].kind != ScopeKind::Block);
    x.bind_in(scope.unwrap_or_default(), name, Bound::Local { declared: written, value }, Reach::Inside);
}

/// `require("m")`, or a member of it.
fn is_import(value: Node) -> bool {
    let value = bare(value);
    match value.kind() {
        "member_expression" => value.field("object").is_some_and(is_import),
        _ => value.field("function").is_some_and(|callee| callee.text() == "require"),
    }
}

/// `const join = path.join`, where `path` is imported.
fn is_shorthand(x: &Extractor, name: Name, value: Node) -> bool {
    let module = value.field("object").filter(|it| it.is("identifier") && is_top_level(x));
    value.field("property").is_some_and(|it| it.text() == name)
        && module.and_then(|it| x.find_binding(it.name())).is_some_and(|it| matches!(it.bound, Bound::Alias(_)))
}

/// Defines a name as the function, class or other value that it is given. Gives that value too.
pub fn define<'t>(x: &mut Extractor, definition: Definition<'t>, value: Option<Node<'t>>) -> (DefId, ExprId) {
    let annotation = definition.node.field("type");
    if let Some(class) = value.map(bare).filter(|it| it.is("class")) {
        let def = classes::define(x, definition, class);
        return (def, classes::reference(x, def));
    }
    let is_callable = annotation.is_some_and(types::is_callable);
    if let Some((value, function)) = value.and_then(|it| Some((it, functions::principal(it, is_callable)?))) {
        let written = x.lower_type(annotation);
        let (def, lowered) =
            functions::define(x, Definition { kind: SymbolKind::Function, ..definition }, value, function);
        if bare(value) == function {
            x.expect_type(lowered, written);
        }
        return (def, lowered);
    }
    let holds_code = value.is_some_and(|it| it.descendants().any(|it| it.is("statement_block") || it.is("=>")));
    let body = value.map(bare).filter(|it| holds_code && it.is("object"));
    let def = x.define(Definition { body, ..definition });
    let (written, lowered) = x.nested(|x| {
        (x.place.parent, x.place.prefix) = (Some(def), x.facts[def].qualified);
        // What its callbacks do, and what it stands for, is its own business and not the file's.
        let names_another = value.is_some_and(|it| matches!(bare(it).kind(), "identifier" | "member_expression"));
        if (holds_code || is_callable || names_another) && !x.place.flags.contains(DefFlags::LOCAL) {
            x.place.owner = Some(def);
        }
        let doc = jsdoc::tags_of(x, Some(def));
        (x.lower_type(annotation).known().unwrap_or_else(|| jsdoc::variable(x, &doc)), x.lower(value))
    });
    x.expect_type(lowered, written);
    if let Expr::Table { members: Some(scope), .. } = x.facts[lowered] {
        x.facts[scope].def = Some(def);
    }
    let sites = x.facts.sites.len() as u32;
    let made = &mut x.facts[def];
    (made.declared, made.value, made.sites.end) = (written, lowered, sites);
    (def, lowered)
}

fn destructure(x: &mut Extractor, node: Node, target: Node, kind: SymbolKind) {
    let (to, value) = (x.lower_type(node.field("type")), x.lower(node.field("value")));
    let value = if to == ExprId::UNKNOWN { value } else { x.add(Expr::Cast { value, to }) };
    let is_exported = statement(node).is("export_statement");
    // Taking names out of a module is an import by other means.
    let is_import = node.field("value").is_some_and(is_import) || is_top_level(x) && x.facts.dotted(value).is_some();
    each_name(x, target, value, &mut |x, name, part| match () {
        _ if is_exported || is_top_level(x) && !is_import => {
            _ = x.define_value(declared(x, node, name, kind), ExprId::UNKNOWN, part)
        }
        _ if is_import => x.alias(name, part, Reach::Inside),
        _ => x.local(name, ExprId::UNKNOWN, part),
    });
}

pub fn pattern(x: &mut Extractor, node: Node, value: ExprId) -> bool {
    let is_pattern = matches!(node.kind(), "object_pattern" | "array_pattern");
    if is_pattern {
        each_name(x, node, value, &mut |x, name, part| x.local(name, ExprId::UNKNOWN, part));
    }
    is_pattern
}

/// Calls `found` with each name in a pattern and its part of `value`.
pub fn each_name(x: &mut Extractor, node: Node, value: ExprId, found: &mut dyn FnMut(&mut Extractor, Name, ExprId)) {
    match node.kind() {
        "identifier" | "shorthand_property_identifier_pattern" => found(x, node.name(), value),
        "object_pattern" => {
            for item in node.children() {
                let key = item.pick("key|left").unwrap_or(item);
                let member = Expr::Member { of: value, name: key_name(key), space: Space::Value };
                let part = if item.is("rest_pattern") { value } else { x.add(member) };
                each_name(x, item.field("value").unwrap_or(item), part, found);
            }
        }
        "array_pattern" => {
            let (mut index, mut end) = (0, node.start());
            for item in node.children() {
                // Commas are counted, since positions may be left out.
                index += node.source(end..item.start()).matches(',').count() as u32;
                end = item.end();
                let part = if item.is("rest_pattern") { value } else { x.add(Expr::Part { of: value, index }) };
                each_name(x, item, part, found);
            }
        }
        "assignment_pattern" | "object_assignment_pattern" | "rest_pattern" => {
            x.lower(node.field("right"));
            node.first().into_iter().for_each(|inner| each_name(x, inner, value, found));
        }
        "member_expression" | "subscript_expression" => x.assign(node, ExprId::UNKNOWN, value),
        _ => {}
    }
}
