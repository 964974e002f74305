//! Types, fields and properties.

use super::expressions::lower_expecting;
use super::functions;
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{
    Bound, DefFlags, DefId, Expr, ExprId, Name, Param, Reach, ScopeKind, Space, SymbolKind, Visibility,
};
use crate::index::lang::members;

fn attributes<'t>(node: Node<'t>) -> impl Iterator<Item = Node<'t>> {
    node.picks("@attribute_list").flat_map(|list| list.picks("@attribute"))
}

pub fn has_modifier(node: Node, word: &str) -> bool {
    node.picks("@modifier").any(|modifier| modifier.text() == word)
}

pub fn definition<'t>(x: &Extractor, node: Node<'t>, name: impl Into<Name>, kind: SymbolKind) -> Definition<'t> {
    let mut definition = Definition {
        visibility: match x.scope_kind() {
            ScopeKind::Module => Visibility::Internal,
            _ if members::is_in_interface(x) => Visibility::Public,
            _ => Visibility::Private,
        },
        signature_start: node.tokens().find(|token| !token.is("attribute_list")).unwrap_or(node).start(),
        ..Definition::new(node, name, kind)
    };
    if attributes(node).filter_map(|it| it.field("name")).any(|name| members::marks_test(name.text())) {
        definition.flags |= DefFlags::TEST;
    }
    // `void IDisposable.Dispose()` can only be reached through its interface.
    if node.has("explicit_interface_specifier") {
        (definition.visibility, definition.reach) = (Visibility::Public, Reach::Inside);
        definition.flags |= DefFlags::OVERRIDE;
    }
    definition.modified_by(node.picks("@modifier").map(Node::text))
}

pub fn define(x: &mut Extractor, definition: Definition) -> DefId {
    let node = definition.node;
    let def = members::define_annotated(x, definition);
    x.decorate(def, |x| x.lower_all(attributes(node)).to_vec());
    def
}

pub fn attribute(x: &mut Extractor, node: Node) -> ExprId {
    let callee = x.lower_type(node.field("name"));
    if let Expr::Name { name, .. } = x.facts[callee]
        && !name.ends_with("Attribute")
    {
        x.absorb(callee);
        x.name_in(Space::Type, format!("{name}Attribute").as_str().into(), node.line());
    }
    let Some(arguments) = node.child("attribute_argument_list") else { return callee };
    let args = x.lower_list(arguments.children());
    x.add(Expr::Call { callee, args })
}

pub fn class(x: &mut Extractor, node: Node) {
    let Some(name) = node.field("name") else { return };
    let kind = match node.kind() {
        "interface_declaration" => SymbolKind::Interface,
        "enum_declaration" => SymbolKind::Enum,
        _ if node.has("struct") => SymbolKind::Struct,
        _ => SymbolKind::Class,
    };
    let mut class = definition(x, node, name.name(), kind);
    class.variant = members::variant(functions::type_parameter_names(node).map(Node::text));
    class.flags.set(DefFlags::PARTIAL, has_modifier(node, "partial"));
    let def = define(x, class);
    x.within(def, ScopeKind::Type, |x| {
        functions::type_parameters(x, node, |_| true);
        let bases = node.child("base_list").filter(|_| kind != SymbolKind::Enum).into_iter().flat_map(Node::children);
        let written = bases.clone().filter(|base| !base.is("argument_list"));
        let supertypes = x.lower_types(written.map(|base| base.field("type").unwrap_or(base)));
        x.set_supertypes(def, &supertypes);
        primary_constructor(x, node);
        if let Some(arguments) =
            bases.clone().find_map(|it| it.child("argument_list").or(it.is("argument_list").then_some(it)))
        {
            let (base, args) = (x.add(Expr::Super(x.place.scope)), x.lower_all(arguments.children()));
            x.call(base, &args, arguments.line());
        }
        x.lower(node.field("body"));
    });
}

/// Its parameters are a record's properties, and in a class are seen by every member.
fn primary_constructor(x: &mut Extractor, class: Node) {
    let Some(list) = class.child("parameter_list") else { return };
    let mut params = Vec::new();
    for parameter in list.picks("@parameter") {
        let Some(name) = parameter.field("name") else { continue };
        let declared = x.lower_type(parameter.field("type"));
        params.push(Param { name: name.name(), declared, optional: parameter.has("="), variadic: false });
        if class.is("record_declaration") {
            let field = definition(x, parameter, name.name(), SymbolKind::Field);
            let field = define(x, Definition { visibility: Visibility::Public, ..field });
            x.facts[field].declared = declared;
        } else {
            x.bind(name.name(), Bound::Local { declared, value: ExprId::UNKNOWN }, Reach::Both);
        }
    }
    members::implicit_constructor(x, &params);
}

pub fn enum_member(x: &mut Extractor, node: Node) {
    let Some(name) = node.field("name") else { return };
    let def = define(x, definition(x, node, name.name(), SymbolKind::Constant));
    members::enum_constant(x, def, node, None, None);
    x.facts[def].value = x.lower(node.field("value"));
}

/// The value after the `=` of a declarator or parameter.
pub fn initializer(node: Node) -> Option<Node> {
    node.child("=")?.following().next()
}

pub fn fields(x: &mut Extractor, node: Node) {
    let Some(declaration) = node.child("variable_declaration") else { return };
    let declared = x.lower_type(declaration.field("type"));
    let is_constant = has_modifier(node, "const") || has_modifier(node, "static") && has_modifier(node, "readonly");
    for declarator in declaration.picks("@variable_declarator") {
        let Some(name) = declarator.field("name") else { continue };
        let kind = if is_constant { SymbolKind::Constant } else { SymbolKind::Field };
        let def = define(x, definition(x, node, name.name(), kind));
        (x.facts[def].declared, x.facts[def].value) = (declared, lower_expecting(x, initializer(declarator), declared));
    }
}

/// A property with no code is a field.
pub fn property(x: &mut Extractor, node: Node) {
    let Some(name) = node.field("name") else { return };
    let mut accessors = node.field("accessors").into_iter().flat_map(Node::children);
    let arrow = node.child("arrow_expression_clause");
    if arrow.is_none() && accessors.all(|accessor| accessor.field("body").is_none()) {
        let def = define(x, definition(x, node, name.name(), SymbolKind::Field));
        let declared = x.lower_type(node.field("type"));
        (x.facts[def].declared, x.facts[def].value) = (declared, lower_expecting(x, node.field("value"), declared));
        return;
    }
    let mut property = definition(x, node, name.name(), SymbolKind::Function);
    property.body = arrow.or(node.field("accessors"));
    property.flags |= DefFlags::PROPERTY;
    let def = define(x, property);
    x.function(Some(def), ScopeKind::Function, |x| functions::result_and_body(x, node));
}
