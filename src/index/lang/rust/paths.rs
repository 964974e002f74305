//! Modules, `use` declarations and paths. The specifiers made here are read in `crates`.

use super::items;
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{DefFlags, Expr, ExprId, Reach, ScopeId, ScopeKind, Space, SymbolKind};

pub fn file(x: &mut Extractor, node: Node) {
    let parent = x.module("super");
    x.alias("super", parent, Reach::Outside);
    if node.children().any(|it| it.is("inner_attribute_item") && it.text().starts_with("#![cfg(test")) {
        x.place.flags |= DefFlags::TEST;
    }
    x.lower_children(node);
}

fn module_scope(x: &Extractor) -> ScopeId {
    x.facts.scope_chain(x.place.scope).find(|&scope| x.facts[scope].kind == ScopeKind::Module).unwrap_or_default()
}

pub fn module(x: &mut Extractor, node: Node) {
    let Some(name) = node.field("name").map(|name| name.text().trim_start_matches("r#")) else { return };
    let Some(body) = node.field("body") else { return module_file(x, node, name) };
    let Some(def) = items::define(x, node, SymbolKind::Module, DefFlags::empty()) else { return };
    let parent = x.add(Expr::Scope(module_scope(x)));
    x.within(def, ScopeKind::Module, |x| {
        x.alias("super", parent, Reach::Outside);
        x.lower(body);
    });
}

/// `mod name;`
fn module_file(x: &mut Extractor, node: Node, name: &str) {
    let is_path = |attribute: &Node| attribute.first().is_some_and(|name| name.text() == "path");
    let specifier = match items::attributes(node).find(is_path).and_then(|attribute| attribute.field("value")) {
        Some(path) => format!("path {}", path.unquoted()),
        None => format!("mod {}", x.qualify(name).replace('.', "/")),
    };
    let module = x.module(&specifier);
    // Holding a module is no use of it, so it closes no cycle.
    x.import(module, name, node.line()).deferred = true;
    x.alias(name, module, reach(node));
}

fn reach(item: Node) -> Reach {
    if item.child("visibility_modifier").is_some_and(|it| it.text() == "pub") { Reach::Both } else { Reach::Package }
}

pub fn extern_crate(x: &mut Extractor, node: Node) {
    if let (Some(name), Some(alias)) = (node.field("name"), node.field("alias")) {
        let module = x.module(if name.text() == "self" { "crate" } else { name.text() });
        x.alias(alias.name(), module, Reach::Both);
    }
}

pub fn use_declaration(x: &mut Extractor, node: Node) {
    let (flags, globs) = (x.place.flags, x.facts.globs.len());
    x.place.flags |= items::attribute_flags(node);
    node.field("argument").into_iter().for_each(|tree| use_tree(x, tree, &[], reach(node)));
    // Later globs are searched first, and stand-ins for tests must not hide the real thing.
    if x.place.flags.contains(DefFlags::TEST) {
        let added = x.facts.globs.len() - globs;
        x.facts.globs.rotate_right(added);
    }
    x.place.flags = flags;
}

fn use_tree(x: &mut Extractor, tree: Node, prefix: &[&str], reach: Reach) {
    let written = match tree.kind() {
        "use_list" => None,
        "scoped_use_list" | "use_as_clause" => tree.field("path"),
        "use_wildcard" => tree.first(),
        _ => Some(tree),
    };
    let mut path = prefix.to_vec();
    let segments = written.map_or("", Node::text).split("::").map(|it| it.trim().trim_start_matches("r#"));
    path.extend(segments.filter(|&segment| !segment.is_empty() && (segment != "self" || prefix.is_empty())));
    if let Some(list) = tree.field("list").or(Some(tree).filter(|tree| tree.is("use_list"))) {
        return list.children().for_each(|item| use_tree(x, item, &path, reach));
    }
    let (Some(&first), Some(&last)) = (path.first(), path.last()) else { return };
    let name = tree.field("alias").map_or(last, Node::text);
    // In `use log::log`, the first `log` is not the one being bound.
    let names_itself = name == first && x.find_binding(first.into()).is_none() && !tree.is("use_wildcard");
    let root = if names_itself { x.module(first) } else { path_start(x, first) };
    let target =
        path[1..].iter().fold(root, |of, &name| x.add(Expr::Member { of, name: name.into(), space: Space::Type }));
    if tree.is("use_wildcard") {
        x.glob(target, reach);
    } else if name != "_" && (path.len() > 1 || name != first) {
        x.alias(name, target, reach);
    }
    let is_in_test = x.place.flags.contains(DefFlags::TEST);
    x.import(target, first, tree.line()).deferred |= is_in_test;
}

/// The first segment of a path, with no site.
fn path_start(x: &mut Extractor, name: &str) -> ExprId {
    match name {
        "crate" => x.module("crate"),
        "self" => x.add(Expr::Scope(module_scope(x))),
        "Self" => x.add(Expr::SelfType(x.place.scope)),
        "super" => {
            let of = x.add(Expr::Scope(module_scope(x)));
            x.add(Expr::Member { of, name: "super".into(), space: Space::Type })
        }
        _ => x.quiet_name(Space::Type, name.into()),
    }
}

pub fn name(x: &mut Extractor, node: Node) -> ExprId {
    match node.text().trim_start_matches("r#") {
        "Self" => path_start(x, "Self"),
        "None" => x.literal(crate::index::facts::LiteralKind::Null, "None"),
        "_" => ExprId::UNKNOWN,
        name if node.is("type_identifier") => x.name_in(Space::Type, name.into(), node.line()),
        name => x.name(name.into(), node.line()),
    }
}

pub fn scoped(x: &mut Extractor, node: Node) -> ExprId {
    let Some(last) = node.field("name") else { return ExprId::UNKNOWN };
    let of = match node.field("path") {
        None => return name(x, last),
        Some(path) if matches!(path.kind(), "crate" | "self" | "super") => path_start(x, path.kind()),
        Some(path) if path.is("identifier") && path.text() != "Self" => {
            x.name_in(Space::Type, path.name(), path.line())
        }
        Some(path) => x.lower(path),
    };
    x.want(of, Space::Type);
    x.member(of, last.text().trim_start_matches("r#").into(), last.line())
}
