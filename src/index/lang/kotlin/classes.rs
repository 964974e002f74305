//! Files, classes and objects.

use super::expressions::arguments;
use super::types;
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{Bound, DefFlags, DefId, Expr, ExprId, Param, Reach, ScopeKind, SymbolKind, Visibility};
use crate::index::lang::{members, packages};

const BODY: &str = "@class_body|@enum_class_body";

/// Also a region that could not be parsed, which may be the whole file.
pub fn file(x: &mut Extractor, node: Node) {
    if node.parent().is_some() {
        x.lower_children(node);
        return;
    }
    let package = node.child("package_header").and_then(Node::last).map_or("", Node::text).replace('`', "");
    x.join_namespace(&package);
    x.lower_children(node);
    // Java sees a file's functions as members of a class named after it.
    let (facade, package) = (format!("{}Kt", crate::base::paths::stem(x.path)), x.add(Expr::Namespace(x.namespace())));
    x.alias(facade.as_str(), package, Reach::Outside);
}

pub fn import(x: &mut Extractor, node: Node) {
    let Some(path) = node.first().map(Node::text) else { return };
    if node.has("wildcard_import") {
        packages::import_all(x, path, node.line());
    } else {
        packages::import_item(x, path, node.child("import_alias").and_then(Node::first).map(Node::text), node.line());
    }
}

fn modifiers<'t>(node: Node<'t>) -> impl Iterator<Item = Node<'t>> + Clone {
    node.child("modifiers").into_iter().flat_map(Node::children)
}

pub fn has_modifier(node: Node, word: &str) -> bool {
    modifiers(node).any(|modifier| modifier.text() == word)
}

fn annotations<'t>(node: Node<'t>) -> impl Iterator<Item = Node<'t>> {
    let all = modifiers(node).filter(|modifier| modifier.is("annotation"));
    all.flat_map(|annotation| annotation.picks("@user_type|@constructor_invocation"))
}

pub fn definition<'t>(x: &Extractor, node: Node<'t>, name: &str, kind: SymbolKind) -> Definition<'t> {
    let words = modifiers(node).filter(|modifier| !modifier.is("annotation"));
    let head = words.clone().next().or_else(|| node.tokens().find(|token| !token.is("modifiers")));
    let mut definition = Definition {
        signature_start: head.unwrap_or(node).start(),
        body: node.pick("@class_body|@enum_class_body|@function_body|@statements|@getter|@setter"),
        ..Definition::new(node, name.trim_matches('`'), kind)
    }
    .modified_by(words.map(Node::text));
    if annotations(node).any(|it| members::marks_test(it.first().unwrap_or(it).text())) {
        definition.flags |= DefFlags::TEST;
    }
    if definition.visibility == Visibility::Private && x.scope_kind() == ScopeKind::Module {
        definition.reach = Reach::Inside;
    }
    definition
}

pub fn define(x: &mut Extractor, definition: Definition) -> DefId {
    let node = definition.node;
    let def = members::define_annotated(x, definition);
    x.decorate(def, |x| annotations(node).map(|it| annotation(x, it)).collect());
    def
}

fn annotation(x: &mut Extractor, node: Node) -> ExprId {
    let callee = x.lower_type(node.child("user_type").unwrap_or(node));
    if !node.is("constructor_invocation") {
        return callee;
    }
    let args = x.lower_list(arguments(node));
    x.add(Expr::Call { callee, args })
}

pub fn class(x: &mut Extractor, node: Node) {
    let Some(name) = node.child("type_identifier") else { return };
    let kind = match () {
        _ if node.has("interface") || has_modifier(node, "annotation") => SymbolKind::Interface,
        _ if node.has("enum") => SymbolKind::Enum,
        _ => SymbolKind::Class,
    };
    let def = define(x, definition(x, node, name.text(), kind));
    x.within(def, ScopeKind::Type, |x| {
        types::parameters(x, node, |_| true);
        primary_constructor(x, node);
        let supertypes = supertypes(x, node);
        x.set_supertypes(def, &supertypes);
        x.lower(node.pick(BODY));
        match kind {
            SymbolKind::Interface => members::make_functional(x, def),
            SymbolKind::Enum => members::enum_methods(x),
            _ if node.is("object_declaration") => name_own_type(x, "INSTANCE"),
            _ => {}
        }
    });
}

fn name_own_type(x: &mut Extractor, name: &str) {
    let own = members::own_type(x);
    x.alias(name, own, Reach::Outside);
}

/// The superclass, whose constructor is called here, comes first.
fn supertypes(x: &mut Extractor, node: Node) -> Vec<ExprId> {
    let mut supertypes = Vec::new();
    for specifier in node.picks("@delegation_specifier").filter_map(Node::first) {
        let is_wrapped = matches!(specifier.kind(), "constructor_invocation" | "explicit_delegation");
        let supertype = x.lower_type(specifier.first().filter(|_| is_wrapped).unwrap_or(specifier));
        if specifier.is("constructor_invocation") {
            x.absorb(supertype);
            let args = x.lower_all(arguments(specifier));
            x.construct(supertype, &args, specifier.line());
            supertypes.insert(0, supertype);
        } else {
            x.lower(specifier.last().filter(|_| is_wrapped));
            supertypes.push(supertype);
        }
    }
    supertypes
}

fn primary_constructor(x: &mut Extractor, class: Node) {
    let Some(list) = class.child("primary_constructor") else { return };
    let mut params = Vec::new();
    for parameter in list.picks("@class_parameter") {
        let Some(name) = parameter.child("simple_identifier") else { continue };
        let (written, variadic) = (x.lower_type(types::written(parameter)), has_modifier(parameter, "vararg"));
        let declared = if variadic { members::builtin(x, "Array", &[written]) } else { written };
        let value = x.lower(parameter.last().filter(|_| parameter.has("=")));
        params.push(Param { name: name.name(), declared, optional: parameter.has("="), variadic });
        if !parameter.has("binding_pattern_kind") {
            x.bind(name.name(), Bound::Local { declared, value }, Reach::Both);
            continue;
        }
        let field = define(x, definition(x, parameter, name.text(), SymbolKind::Field));
        (x.facts[field].declared, x.facts[field].value) = (declared, value);
        if has_modifier(class, "data") {
            members::implicit_method(x, &format!("component{}", params.len()), Some(field), &[], declared);
        }
    }
    members::implicit_constructor(x, &params);
    if has_modifier(class, "data") {
        let own = x.add(Expr::SelfType(x.place.scope));
        members::implicit_method(x, "copy", None, &[], own);
    }
}

/// Its members become static members of the class.
pub fn companion(x: &mut Extractor, node: Node) {
    name_own_type(x, node.child("type_identifier").map_or("Companion", Node::text));
    supertypes(x, node);
    let (first, scope) = (x.facts.defs.len(), x.place.scope);
    x.lower(node.pick(BODY));
    x.facts.defs[first..].iter_mut().filter(|def| def.scope == scope).for_each(|def| def.flags |= DefFlags::STATIC);
}

pub fn enum_entry(x: &mut Extractor, node: Node) {
    let Some(name) = node.child("simple_identifier") else { return };
    let def = define(x, definition(x, node, name.text(), SymbolKind::Constant));
    members::enum_constant(x, def, node, node.child("value_arguments"), node.pick(BODY));
}

pub fn object_literal(x: &mut Extractor, node: Node) -> ExprId {
    let supertypes = supertypes(x, node);
    let base = supertypes.first().and_then(|&first| x.facts.last_name(first)).map_or("object", |name| name.as_str());
    members::anonymous_class(x, node, node.pick(BODY), base, &supertypes)
}
