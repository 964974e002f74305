//! Types, `impl` blocks, constants, and the attributes of any item.

use super::types;
use crate::base::text::one_line;
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{
    Bound, DefFlags, DefId, Expr, ExprId, LiteralKind, Param, Reach, ScopeKind, Space, SymbolKind, Visibility,
};

/// The `#[...]` items above an item, nearest first.
fn attribute_items(item: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    std::iter::successors(item.previous(), |node| node.previous()).take_while(|node| node.is("attribute_item"))
}

pub fn attributes(item: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    attribute_items(item).filter_map(Node::first)
}

/// What an item's attributes say about where it exists.
pub fn attribute_flags(item: Node) -> DefFlags {
    let flags = attributes(item).map(|attribute| match (attribute.first().map_or("", Node::text), attribute.text()) {
        ("cfg", text) if text.starts_with("cfg(test") || text.starts_with("cfg(all(test") => DefFlags::TEST,
        ("cfg", _) => DefFlags::CONDITIONAL,
        (name, _) if matches!(name.rsplit("::").next(), Some("test" | "bench" | "rstest")) => DefFlags::TEST,
        _ => DefFlags::empty(),
    });
    flags.collect()
}

/// Records an item with its attributes. The members of a trait, of its `impl`s and of an enum are public.
pub fn define(x: &mut Extractor, node: Node, kind: SymbolKind, flags: DefFlags) -> Option<DefId> {
    let owner = node.parent().and_then(Node::parent);
    let implemented = x.facts.extension(x.place.scope).and_then(|it| x.facts.items(it.supertypes).first().copied());
    let is_open = x.place.parent.is_some_and(|it| matches!(x.facts[it].kind, SymbolKind::Trait | SymbolKind::Enum));
    let visibility = match node.child("visibility_modifier").map(Node::text) {
        Some("pub") => Visibility::Public,
        Some(_) => Visibility::Internal,
        None if implemented.is_some() || is_open => Visibility::Public,
        None => Visibility::Private,
    };
    let written_trait = owner.and_then(|owner| owner.field("trait")).map(|it| one_line(it.text()));
    let variant = written_trait
        .as_deref()
        .map(|it| &it[it.split('<').next().and_then(|path| path.rfind("::")).map_or(0, |at| at + 2)..]);
    // A doc comment may stand above the attributes or below them.
    let docs = std::iter::once(node).chain(attribute_items(node)).map(|above| x.doc_above(above));
    let doc = docs.filter(|doc| !doc.is_empty()).last();
    let def = x.define(Definition {
        doc,
        visibility,
        flags: flags
            | attribute_flags(node)
            | if implemented.is_some() { DefFlags::OVERRIDE } else { DefFlags::empty() },
        variant: variant.unwrap_or_default().into(),
        body: node.field("body").filter(|body| !body.is("ordered_field_declaration_list")),
        ..Definition::new(node, node.field("name")?.text().trim_start_matches("r#"), kind)
    });
    let in_order: Vec<Node> = attributes(node).collect();
    x.decorate(def, |x| in_order.into_iter().rev().map(|it| attribute(x, it)).collect());
    Some(def)
}

/// An attribute as a call with its literal and named arguments. Nothing is called, so it has no site.
fn attribute(x: &mut Extractor, node: Node) -> ExprId {
    let mut path = node.first().map_or("", Node::text).split("::");
    let first = x.quiet_name(Space::Value, path.next().unwrap_or("").into());
    let callee = path.fold(first, |of, name| x.quiet_member(of, name));
    let tokens = node.field("arguments").into_iter().flat_map(Node::children).chain(node.field("value"));
    let mut args = Vec::new();
    for token in tokens {
        let key = token.previous().filter(|sign| sign.is("=")).and_then(Node::previous);
        let value = match token.kind() {
            "string_literal" => x.literal(LiteralKind::Text, token.unquoted()),
            "identifier" if !token.source(token.end()..node.end()).trim_start().starts_with('=') => {
                x.quiet_name(Space::Type, token.name())
            }
            _ => continue,
        };
        args.push(key.map_or(value, |key| x.add(Expr::Named { name: key.name(), value })));
    }
    let args = x.list(&args);
    x.add(Expr::Call { callee, args })
}

pub fn structure(x: &mut Extractor, node: Node) {
    let Some(def) = define(x, node, SymbolKind::Struct, DefFlags::empty()) else { return };
    x.within(def, ScopeKind::Type, |x| {
        types::parameters(x, node);
        let Some(body) = node.field("body") else { return };
        for (position, written) in body.fields("type").enumerate() {
            let declared = x.lower_type(written);
            x.bind(
                position.to_string().as_str().into(),
                Bound::Local { declared, value: ExprId::UNKNOWN },
                Reach::Both,
            );
        }
        for field in body.children().filter(|field| field.is("field_declaration")) {
            let declared = x.lower_type(field.field("type"));
            define(x, field, SymbolKind::Field, DefFlags::empty())
                .into_iter()
                .for_each(|def| x.facts[def].declared = declared);
        }
    });
}

pub fn enumeration(x: &mut Extractor, node: Node) {
    let Some(def) = define(x, node, SymbolKind::Enum, DefFlags::empty()) else { return };
    x.within(def, ScopeKind::Type, |x| {
        types::parameters(x, node);
        let variants = node.field("body").into_iter().flat_map(Node::children);
        variants.filter(|it| it.is("enum_variant")).for_each(|it| variant(x, it));
    });
}

/// A variant with fields is a function that makes the enum; patterns read its parameters.
fn variant(x: &mut Extractor, node: Node) {
    let Some(def) = define(x, node, SymbolKind::Constant, DefFlags::STATIC) else { return };
    let enumeration = x.add(Expr::SelfType(x.place.scope));
    let Some(body) = node.field("body") else {
        x.facts[def].declared = enumeration;
        return;
    };
    x.facts[def].value = x.function(None, ScopeKind::Closure, |x| {
        for field in body.children().filter(|it| it.field_name() == "type" || it.is("field_declaration")) {
            let name = field.field("name").filter(|_| field.is("field_declaration"));
            let declared = x.lower_type(if name.is_some() { field.field("type") } else { Some(field) });
            x.parameter(
                Param { name: name.map_or("_".into(), Node::name), declared, ..Param::default() },
                ExprId::UNKNOWN,
            );
        }
        x.returns(enumeration);
    });
}

pub fn trait_item(x: &mut Extractor, node: Node) {
    let Some(def) = define(x, node, SymbolKind::Trait, DefFlags::empty()) else { return };
    x.within(def, ScopeKind::Type, |x| {
        types::parameters(x, node);
        let supertypes = types::bounds(x, node);
        x.set_supertypes(def, &supertypes);
        x.lower(node.field("body"));
    });
}

pub fn implementation(x: &mut Extractor, node: Node) {
    let (Some(target), body) = (node.field("type"), node.field("body")) else { return };
    let mut named = target;
    while let Some(inner) = named.pick("type|trait|name") {
        named = inner;
    }
    let head = |x: &mut Extractor| {
        x.place.flags |= attribute_flags(node);
        types::parameters(x, node);
        let supertypes = node.field("trait").filter(|_| !node.has("!")).map(|written| implemented(x, written, body));
        (x.lower_type(target), supertypes.into_iter().collect())
    };
    x.extension(&one_line(named.text()), node.line(), head, |x| x.lower(body));
}

/// `impl Iterator for X { type Item = T; }` makes `X` an `Iterator<T>`, as library facts know it.
fn implemented(x: &mut Extractor, written: Node, body: Option<Node>) -> ExprId {
    let supertype = x.lower_type(written);
    let is_content =
        |item: &Node| item.is("type_item") && matches!(item.field("name").map(Node::text), Some("Item" | "Output"));
    match body.and_then(|body| body.children().find(is_content)) {
        Some(item) if !written.is("generic_type") => {
            let content = x.lower_type(item.field("type"));
            x.generic(supertype, &[content])
        }
        _ => supertype,
    }
}

/// A trait's associated type stands for its bounds.
pub fn alias(x: &mut Extractor, node: Node) {
    let Some(def) = define(x, node, SymbolKind::Type, DefFlags::empty()) else { return };
    x.facts[def].declared = x.within(def, ScopeKind::Block, |x| {
        types::parameters(x, node);
        let mut options = types::bounds(x, node);
        options.push(x.lower_type(node.field("type")));
        let options = x.list(&options);
        x.add(Expr::Either(options))
    });
}

pub fn value(x: &mut Extractor, node: Node) {
    let (declared, value) = (x.lower_type(node.field("type")), x.lower(node.field("value")));
    let kind = if node.is("const_item") { SymbolKind::Constant } else { SymbolKind::Variable };
    if let Some(def) = define(x, node, kind, DefFlags::empty()) {
        (x.facts[def].declared, x.facts[def].value) = (declared, value);
    }
}
