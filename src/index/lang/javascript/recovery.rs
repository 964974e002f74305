//! Saves what can be saved of a file with syntax errors.
//!
//! One unclosed bracket can make the parser swallow all that follows. Declarations start in the first
//! column, so such a stretch is cut there and each piece is parsed by itself.

use super::definitions::declared;
use super::{functions, gaps, modules};
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{Reach, ScopeKind, SymbolKind, Visibility};

const OPENERS: &[&str] = &[
    "export ",
    "import ",
    "function ",
    "async function",
    "class ",
    "abstract class ",
    "interface ",
    "type ",
    "enum ",
    "const ",
    "let ",
    "var ",
    "declare ",
    "namespace ",
];

/// The offset and line at which each top-level declaration starts, its comment and decorators included.
fn declaration_starts(text: &str) -> Vec<(usize, u32)> {
    let (mut starts, mut at, mut preamble) = (Vec::new(), 0, None);
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        if OPENERS.iter().any(|opener| line.starts_with(opener)) {
            starts.push(preamble.take().unwrap_or((at, number)));
        } else if line.starts_with(['/', '@']) {
            preamble.get_or_insert((at, number));
        } else if !line.starts_with(" *") {
            preamble = None;
        }
        at += line.len();
    }
    starts
}

pub fn top_level(x: &mut Extractor, program: Node) {
    if x.facts.parse_errors.is_empty() {
        x.lower_children(program);
        return;
    }
    let text = program.whole_source();
    let starts = declaration_starts(text);
    let starts_before = |at: usize| starts.partition_point(|&(start, _)| start <= at);
    let nodes: Vec<Node> = program.tokens().collect();
    for stretch in nodes.chunk_by(|a, b| starts_before(a.end().saturating_sub(1)) == starts_before(b.start())) {
        let (first, last) = (stretch[0], stretch[stretch.len() - 1]);
        let (from, to) = (starts_before(first.start()), starts_before(last.end().saturating_sub(1)));
        let errors = &x.facts.parse_errors;
        let next_error = errors.get(errors.partition_point(|&line| line < first.line()));
        let is_broken = program.is("ERROR") || from < to && next_error.is_some_and(|&line| line <= last.end_line());
        if !is_broken {
            x.lower_each(stretch.iter().copied().filter(|it| it.is_named()));
            continue;
        }
        let head = from.checked_sub(1).map_or((first.start(), first.line()), |it| starts[it]);
        let inner = starts.get(from..to).unwrap_or_default();
        let ends = inner.iter().map(|&(start, _)| start).chain([last.end()]);
        for ((start, line), end) in std::iter::once(head).chain(inner.iter().copied()).zip(ends) {
            let piece = gaps::bridge(text.get(start..end).unwrap_or_default(), x.path.ends_with('x'));
            x.fragment(
                &piece,
                line,
                |x, root| if root.is("ERROR") { salvage(x, root) } else { _ = x.lower_children(root) },
            );
        }
    }
}

pub fn error(x: &mut Extractor, node: Node) {
    if node.parent().is_none() { modules::program(x, node) } else { salvage(x, node) }
}

/// A function or class that is being typed keeps its name, so that its callers keep their edges.
fn salvage(x: &mut Extractor, node: Node) {
    let mut tokens = node.tokens().skip_while(|it| matches!(it.kind(), "export" | "default" | "async" | "abstract"));
    let (keyword, name) =
        (tokens.next().map_or("", Node::kind), tokens.next().filter(|it| it.kind().ends_with("identifier")));
    let (Some(name), "function" | "class") = (name, keyword) else {
        x.lower_children(node);
        return;
    };
    let kind = if keyword == "class" { SymbolKind::Class } else { SymbolKind::Function };
    let mut definition = Definition { body: name.following().next(), ..declared(x, node, name.name(), kind) };
    if node.has("export") {
        (definition.visibility, definition.reach) = (Visibility::Public, Reach::Both);
    }
    let def = x.define(definition);
    x.within(def, if keyword == "class" { ScopeKind::Type } else { ScopeKind::Function }, |x| {
        for part in name.following() {
            match part.field("name").filter(|_| part.is("method_definition")) {
                Some(name) => {
                    let method = super::definitions::member(part, name.name(), SymbolKind::Method);
                    functions::define(x, method, part, part);
                }
                None => _ = x.lower(part),
            }
        }
    });
}
