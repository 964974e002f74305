//! What Python refuses and its grammar lets through: wrong indentation, and a `try` that nothing follows.

use crate::index::extract::parse_within_budget;
use tree_sitter::Node;

const CLAUSES: [&str; 4] = ["elif_clause", "else_clause", "except_clause", "finally_clause"];

/// The lines of such faults.
pub fn faults(text: &str) -> Vec<u32> {
    let Ok(tree) = parse_within_budget(&tree_sitter_python::LANGUAGE.into(), text) else { return Vec::new() };
    let mut lines = Vec::new();
    let mut pending = vec![tree.root_node()];
    while let Some(node) = pending.pop() {
        let parts: Vec<Node> = node.named_children(&mut node.walk()).filter(|part| !part.is_extra()).collect();
        if let Some(fault) = fault_in(node, &parts, text) {
            lines.push(fault.start_position().row as u32 + 1);
        }
        pending.extend(parts.into_iter().filter(|part| !part.is_error()));
    }
    lines
}

fn fault_in<'t>(node: Node<'t>, parts: &[Node<'t>], text: &str) -> Option<Node<'t>> {
    let is_clause = |part: &Node| CLAUSES.contains(&part.kind());
    let strays_from = |expected: &str, part: &Node| indentation(*part, text).is_some_and(|found| found != expected);
    match node.kind() {
        "module" => parts.iter().copied().find(|statement| strays_from("", statement)),
        "block" if parts.is_empty() => Some(node),
        "block" => {
            let expected = indentation(parts[0], text)?;
            parts.iter().copied().find(|statement| strays_from(expected, statement))
        }
        "try_statement" if !parts.iter().any(is_clause) => Some(node),
        _ => parts
            .iter()
            .copied()
            .filter(is_clause)
            .find(|clause| indentation(node, text).is_some_and(|expected| strays_from(expected, clause))),
    }
}

/// `None` unless the node starts its line.
fn indentation<'s>(node: Node, text: &'s str) -> Option<&'s str> {
    let before = text.get(node.start_byte() - node.start_position().column..node.start_byte())?;
    if before.trim().is_empty() { before.rsplit('\x0c').next() } else { None }
}
