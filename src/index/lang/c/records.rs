//! Structs, classes, unions, enums and the names given to types.

use super::declarators::{Declarator, define_unnamed, definition, templates, type_parameters};
use super::{functions, is_cpp, namespaces};
use crate::base::text::one_line;
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{
    Bound, Context, DefFlags, DefId, Expr, ExprId, List, Name, Reach, ScopeId, ScopeKind, Space, SymbolKind, Visibility,
};

const MAX_DECLARATION_DISTANCE: usize = 4000;

pub fn has_body(specifier: Node) -> bool {
    specifier.field("body").is_some()
}

fn kind_of(specifier: Node) -> Option<SymbolKind> {
    match specifier.kind() {
        "class_specifier" => Some(SymbolKind::Class),
        "enum_specifier" => Some(SymbolKind::Enum),
        "struct_specifier" | "union_specifier" => Some(SymbolKind::Struct),
        _ => None,
    }
}

/// Defines the type if it has a body, and stands for it.
pub fn specifier(x: &mut Extractor, node: Node) -> ExprId {
    let is_in_declaration = node.field_name() == "type";
    let statement = node.parent().filter(|_| is_in_declaration).unwrap_or(node);
    if !has_body(node) {
        // A forward declaration uses nothing.
        return if is_in_declaration { x.lower_type(node.field("name")) } else { ExprId::UNKNOWN };
    }
    let Some(name) = node.field("name") else { return anonymous(x, node, statement) };
    let parts = namespaces::parts(name);
    let Some((last, owners)) = parts.split_last() else { return ExprId::UNKNOWN };
    namespaces::inside(x, owners, None, |x| record(x, node, statement, last.name.name(), last.arguments));
    x.quiet_name(Space::Type, last.name.name())
}

/// `arguments`: those that it specialises a template for.
fn record(x: &mut Extractor, node: Node, statement: Node, name: Name, arguments: Option<Node>) -> Option<DefId> {
    let whole = if statement.is("type_definition") { statement } else { node };
    let outer = definition(x, statement, name, kind_of(node)?);
    let definition = Definition { node: whole, body: node.field("body"), flags: DefFlags::empty(), ..outer };
    // The first specialisation speaks for a template that is only declared above it.
    let is_only_form = || {
        let above = node.source(0..node.start());
        let near = &above[above.floor_char_boundary(above.len().saturating_sub(MAX_DECLARATION_DISTANCE))..];
        near.contains(&format!(" {name};")) && x.binding_in(x.place.scope, name).is_none()
    };
    let def = match arguments.filter(|_| !is_only_form()) {
        Some(arguments) => {
            let variant = one_line(arguments.text().trim_start_matches('<').strip_suffix('>').unwrap_or(""));
            define_unnamed(x, Definition { variant: variant.as_str().into(), ..definition })
        }
        None => x.define(definition),
    };
    // C has one place for the tags of all nested types.
    if !is_cpp(x) && x.scope_kind().holds_members() {
        x.bind_in(ScopeId::ROOT, name, Bound::Def(def), Reach::Both);
    }
    functions::attributes(x, def, node);
    let around = x.place.scope;
    x.within(def, ScopeKind::Type, |x| {
        type_parameters(x, templates(statement).next().and_then(|it| it.field("parameters")));
        let bases = node.child("base_class_clause").into_iter().flat_map(Node::children);
        let supertypes = x.lower_types(bases.filter(|it| !it.is("access_specifier")));
        x.set_supertypes(def, &supertypes);
        let is_scoped = node.has("class") || node.has("struct");
        members(x, node, (!is_scoped).then_some(around));
    });
    Some(def)
}

/// `around`: the scope that also sees the constants of an enum.
fn members(x: &mut Extractor, node: Node, around: Option<ScopeId>) {
    let mut access = if node.is("class_specifier") { Visibility::Private } else { Visibility::Public };
    for member in node.field("body").into_iter().flat_map(Node::children) {
        let (first, scope) = (x.facts.defs.len(), x.place.scope);
        match (member.kind(), member.text()) {
            ("access_specifier", "public") => access = Visibility::Public,
            ("access_specifier", "protected") => access = Visibility::Protected,
            ("access_specifier", _) => access = Visibility::Private,
            ("enumerator", _) => enumerator(x, member, around),
            _ => _ = x.lower(member),
        }
        x.facts.defs[first..].iter_mut().filter(|def| def.scope == scope).for_each(|def| {
            def.visibility = def.visibility.max(access);
        });
    }
}

fn enumerator(x: &mut Extractor, node: Node, around: Option<ScopeId>) {
    let Some(name) = node.field("name").map(Node::name).filter(|name| !name.is_empty()) else { return };
    let value = x.lower(node.field("value"));
    let is_in_enum = x.place.parent.is_some_and(|parent| x.facts[parent].kind == SymbolKind::Enum);
    let declared = if is_in_enum { x.add(Expr::SelfType(x.place.scope)) } else { ExprId::UNKNOWN };
    let visibility = definition(x, node, name, SymbolKind::Enum).visibility;
    let def =
        x.define_value(Definition { visibility, ..Definition::new(node, name, SymbolKind::Constant) }, declared, value);
    around.into_iter().for_each(|scope| x.bind_in(scope, name, Bound::Def(def), Reach::Both));
}

/// Its members belong to the variable that it declares, or else to the scope around it.
fn anonymous(x: &mut Extractor, node: Node, statement: Node) -> ExprId {
    let variable = Declarator::of(statement.field("declarator")).name.filter(|_| !node.is("enum_specifier"));
    x.nested(|x| {
        x.place.context -= Context::TYPE;
        let scope = variable.map(|variable| {
            x.place.prefix = x.qualify(variable.text());
            x.open(ScopeKind::Object)
        });
        members(x, node, None);
        scope.map_or(ExprId::UNKNOWN, |scope| x.add(Expr::Table { entries: List::default(), members: Some(scope) }))
    })
}

pub fn typedef(x: &mut Extractor, node: Node) {
    let Some(written) = node.field("type") else { return };
    let mut declarators: Vec<Declarator> = node.fields("declarator").map(Declarator::of).collect();
    let tag = written.field("name").filter(|_| kind_of(written).is_some()).map(Node::name);
    let own = declarators.first().filter(|it| !it.is_indirect && it.function.is_none()).and_then(|it| it.name);
    let declared = match (own.map(Node::name), kind_of(written)) {
        // The type goes by the name that code uses for it.
        (Some(name), Some(_)) if has_body(written) => {
            let def = record(x, written, node, name, None);
            if let (Some(def), Some(tag)) = (def, tag.filter(|&tag| tag != name)) {
                x.bind(tag, Bound::Def(def), Reach::Both);
            }
            declarators.remove(0);
            x.quiet_name(Space::Type, name)
        }
        (Some(name), Some(kind)) if tag == Some(name) => {
            x.define(Definition { flags: DefFlags::DECLARATION, ..definition(x, node, name, kind) });
            declarators.remove(0);
            x.quiet_name(Space::Type, name)
        }
        _ if declarators.iter().any(|it| it.function.or(it.pointee).is_some()) => ExprId::UNKNOWN,
        _ => x.lower_type(written),
    };
    for name in declarators.iter().filter_map(|declarator| declarator.name) {
        let def = x.define(definition(x, node, name.name(), SymbolKind::Type));
        x.facts[def].declared = declared;
    }
}

/// `using Name = Type;`
pub fn alias(x: &mut Extractor, node: Node) {
    let Some(name) = node.field("name") else { return };
    let def = x.define(definition(x, node, name.name(), SymbolKind::Type));
    x.facts[def].declared = x.within(def, ScopeKind::Block, |x| {
        type_parameters(x, templates(node).next().and_then(|it| it.field("parameters")));
        x.lower_type(node.field("type"))
    });
}
