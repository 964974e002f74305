//! `module.exports` and `exports`.

use super::definitions::{bare, name_from_path, statement};
use super::{functions, objects, variables};
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{DefFlags, ExprId, Name, Reach, ScopeId, SymbolKind, special};

/// Whether a node names what the module exports.
pub fn is_exports(x: &Extractor, node: Node) -> bool {
    match node.text() {
        "module.exports" => true,
        "exports" => x.find_binding("exports".into()).is_none_or(|it| it.scope == ScopeId::ROOT || !is_local(x)),
        _ => false,
    }
}

fn is_local(x: &Extractor) -> bool {
    x.place.flags.contains(DefFlags::LOCAL)
}

/// Lowers an assignment if it is an export.
pub fn export(x: &mut Extractor, node: Node, left: Node, right: Node) -> Option<ExprId> {
    if left.text() == "exports" && is_exports(x, left) {
        return Some(x.lower(right));
    }
    if is_exports(x, left) {
        return Some(export_value(x, node, special::EXPORTS, right));
    }
    left.field("object").filter(|&owner| is_exports(x, owner) && !is_local(x))?;
    let name = left.field("property")?.text();
    // Compilers announce their exports with `exports.a = exports.b = void 0`.
    if right.text().ends_with("void 0") {
        return Some(ExprId::UNKNOWN);
    }
    let names_another = matches!(bare(right).kind(), "identifier" | "member_expression" | "assignment_expression");
    if name == special::DEFAULT || names_another || right.text().starts_with("require(") {
        return Some(export_value(x, node, name, right));
    }
    let value = define(x, node, name.into(), right);
    if x.place.scope != ScopeId::ROOT {
        bind_export(x, name, value);
    }
    Some(value)
}

fn define(x: &mut Extractor, node: Node, name: Name, value: Node) -> ExprId {
    let definition = Definition::new(node, name, SymbolKind::Constant);
    variables::define(x, Definition { outer: statement(node), reach: Reach::Outside, ..definition }, Some(value)).1
}

/// Exports the value of an expression under `key`. A function or class becomes a symbol.
pub fn export_value(x: &mut Extractor, node: Node, key: &str, value: Node) -> ExprId {
    let defined = functions::principal(value, false).or(Some(bare(value)).filter(|it| it.is("class")));
    let lowered = match defined {
        Some(defined) => {
            let name = defined.field("name").map_or_else(|| name_from_path(x), Node::name);
            // In a block of its own, since the name is no export.
            x.block(|x| define(x, node, name, value))
        }
        None => x.lower(value),
    };
    bind_export(x, key, lowered);
    lowered
}

pub fn bind_export(x: &mut Extractor, key: &str, value: ExprId) {
    x.nested(|x| {
        x.place.scope = ScopeId::ROOT;
        objects::property(x, key.into(), value);
    });
}
