//! TypeScript's written types, interfaces and aliases.

use super::definitions::{self, declared, key_name};
use super::{functions, gaps};
use crate::base::order::Order;
use crate::index::extract::{Definition, Extractor, Node, Role};
use crate::index::facts::{
    Bound, Context, DefFlags, DefId, Expr, ExprId, List, LiteralKind, Operator, Reach, ScopeKind, Space, SymbolKind,
    special,
};

pub const ROLES: &[(&str, Role)] = &[
    ("interface_declaration", Role::Statement(interface)),
    ("type_alias_declaration", Role::Statement(alias)),
    ("as_expression", Role::Custom(|x, node| cast(x, node.first(), node.children().nth(1)))),
    ("type_assertion", Role::Custom(|x, node| cast(x, node.last(), node.first().and_then(Node::first)))),
    ("satisfies_expression", Role::Custom(satisfies)),
    ("non_null_expression", Role::Through),
    ("instantiation_expression", Role::Generic { base: "0", arguments: "type_arguments" }),
    ("type_annotation", Role::Type),
    ("opting_type_annotation", Role::Type),
    ("omitting_type_annotation", Role::Type),
    ("adding_type_annotation", Role::Type),
    ("type_identifier", Role::TypeName),
    ("nested_type_identifier", Role::Custom(qualified)),
    ("predefined_type", Role::Custom(|x, node| predefined(x, node.text()).unwrap_or_default())),
    ("generic_type", Role::Custom(generic)),
    ("array_type", Role::Container("Array", &["0"])),
    ("tuple_type", Role::Tuple),
    ("required_parameter", Role::Only("type")),
    ("optional_parameter", Role::Only("type")),
    ("union_type", Role::Custom(alternatives)),
    ("intersection_type", Role::Custom(alternatives)),
    ("conditional_type", Role::Custom(conditional)),
    ("infer_type", Role::Statement(placeholder)),
    ("mapped_type_clause", Role::Statement(placeholder)),
    ("lookup_type", Role::Custom(lookup)),
    ("type_query", Role::Custom(query)),
    ("type_predicate", Role::Statement(predicate)),
    ("asserts", Role::Only("@type_predicate")),
    ("this_type", Role::This),
    ("function_type", Role::Custom(functions::anonymous)),
    ("constructor_type", Role::Custom(functions::anonymous)),
    ("object_type", Role::Custom(object)),
    ("index_signature", Role::Statement(index_signature)),
    ("parenthesized_type", Role::Through),
    ("readonly_type", Role::Through),
    ("optional_type", Role::Through),
    ("flow_maybe_type", Role::Through),
    ("literal_type", Role::Through),
    ("constraint", Role::Through),
];

/// A type that a keyword names. One that says nothing of a value is unknown.
pub fn predefined(x: &mut Extractor, word: &str) -> Option<ExprId> {
    let name = match word {
        "string" => "String",
        "number" | "bigint" => "Number",
        "boolean" => "Boolean",
        "void" | "never" | "null" | "undefined" => return Some(x.literal(LiteralKind::Null, word)),
        "any" | "unknown" | "object" | "symbol" | "function" => return Some(ExprId::UNKNOWN),
        _ => return None,
    };
    Some(x.add(Expr::Builtin(name.into())))
}

pub fn instance(x: &mut Extractor, of: ExprId) -> ExprId {
    x.add(Expr::Cast { value: ExprId::UNKNOWN, to: of })
}

pub fn builtin_instance(x: &mut Extractor, name: &str, args: &[ExprId]) -> ExprId {
    let base = x.add(Expr::Builtin(name.into()));
    let class = x.generic(base, args);
    instance(x, class)
}

/// `base`, with the type arguments of `node` if it has any.
pub fn with_arguments(x: &mut Extractor, base: ExprId, node: Node) -> ExprId {
    let Some(arguments) = node.field("type_arguments") else { return base };
    let args = x.lower_types(arguments.children());
    x.generic(base, &args)
}

/// Declares the type parameters of a function or type.
pub fn parameters(x: &mut Extractor, node: Node) {
    for parameter in node.field("type_parameters").into_iter().flat_map(Node::children) {
        let Some(name) = parameter.field("name") else { continue };
        let bounds = x.lower_types(parameter.field("constraint"));
        x.lower_type(parameter.field("value"));
        x.type_parameter(name.name(), &bounds);
    }
}

fn cast(x: &mut Extractor, value: Option<Node>, to: Option<Node>) -> ExprId {
    let (value, to) = (x.lower(value), x.lower_type(to));
    x.expect_type(value, to);
    if to == ExprId::UNKNOWN { value } else { x.add(Expr::Cast { value, to }) }
}

fn satisfies(x: &mut Extractor, node: Node) -> ExprId {
    let (value, to) = (x.lower(node.first()), x.lower_type(node.children().nth(1)));
    x.expect_type(value, to);
    value
}

/// `value is Shape`, as a function's result.
fn predicate(x: &mut Extractor, node: Node) {
    let declared = x.lower(node.field("type"));
    x.bind(special::TESTED.into(), Bound::Local { declared, value: ExprId::UNKNOWN }, Reach::Outside);
}

/// A function that only returns `value instanceof Shape` is such a predicate, though it does not say so.
pub fn infer_predicate(x: &mut Extractor) {
    let Some(&[only]) = x.callable().map(|callable| &callable.returned[..]) else { return };
    if let Expr::Binary { op: Operator::Is, left, right: declared } = x.facts[only]
        && x.facts.last_name(left) == x.callable().and_then(|callable| Some(callable.params.first()?.name))
    {
        x.bind(special::TESTED.into(), Bound::Local { declared, value: ExprId::UNKNOWN }, Reach::Outside);
    }
}

/// `module.Type`. A namespace may share its name with a type.
fn qualified(x: &mut Extractor, node: Node) -> ExprId {
    let module = name_or_import(x, node.field("module"));
    x.want(module, Space::Value);
    node.field("name").map_or(ExprId::UNKNOWN, |name| x.member(module, name.name(), name.line()))
}

fn name_or_import(x: &mut Extractor, node: Option<Node>) -> ExprId {
    let Some(name) = node.filter(|node| node.is("identifier")) else { return x.lower(node) };
    let Some(specifier) = gaps::imported(name.text()) else { return x.lower(name) };
    let module = x.module(specifier);
    x.import(module, specifier, name.line());
    module
}

fn generic(x: &mut Extractor, node: Node) -> ExprId {
    let base = x.lower(node.field("name"));
    let args = x.lower_types(node.field("type_arguments").into_iter().flat_map(Node::children));
    match (node.field("name").map(Node::text), &args[..]) {
        (Some("ReturnType"), &[function]) => {
            let callee = instance(x, function);
            let result = x.add(Expr::Call { callee, args: List::default() });
            x.add(Expr::TypeOf(result))
        }
        _ => x.generic(base, &args),
    }
}

/// The members of a union or intersection, which the grammar nests to the left.
fn operands(node: Node<'_>) -> Vec<Node<'_>> {
    let nested = std::iter::successors(Some(node), |it| it.first().filter(|first| first.is(node.kind())));
    let mut operands: Vec<Node> = nested.flat_map(|it| it.children().filter(|it| !it.is(node.kind()))).collect();
    operands.order_by(|it| it.start());
    operands
}

fn alternatives(x: &mut Extractor, node: Node) -> ExprId {
    let options = x.lower_types(operands(node));
    x.either(&options)
}

fn conditional(x: &mut Extractor, node: Node) -> ExprId {
    x.block(|x| {
        x.lower_each(node.picks("left|right"));
        let outcomes = x.lower_all(node.picks("consequence|alternative"));
        x.either(&outcomes)
    })
}

/// A name for a type that only the compiler can work out: `infer T`, `K in keyof T`.
fn placeholder(x: &mut Extractor, node: Node) {
    let mut scopes = x.facts.scope_chain(x.place.scope);
    let scope = scopes.find(|&it| x.facts[it].kind == ScopeKind::Block).unwrap_or(x.place.scope);
    drop(scopes);
    if let Some(name) = node.first() {
        x.bind_in(scope, name.name(), Bound::Alias(ExprId::UNKNOWN), Reach::Inside);
    }
    x.lower_each(node.children().skip(1));
}

/// `T["name"]` and `T[number]`.
fn lookup(x: &mut Extractor, node: Node) -> ExprId {
    let (of, key) = (x.lower(node.first()), x.lower(node.last()));
    let of = instance(x, of);
    let item = match x.facts[key] {
        Expr::Literal { kind: LiteralKind::Text, .. } => {
            let name = x.facts.literal(key).unwrap_or_default().into();
            Expr::Member { of, name, space: Space::Value }
        }
        _ => Expr::Index { of, key },
    };
    let item = x.add(item);
    x.add(Expr::TypeOf(item))
}

fn query(x: &mut Extractor, node: Node) -> ExprId {
    let value = name_or_import(x, node.first());
    let mut link = value;
    loop {
        x.want(link, Space::Value);
        let Expr::Member { of, .. } = x.facts[link] else { return x.add(Expr::TypeOf(value)) };
        link = of;
    }
}

fn object(x: &mut Extractor, node: Node) -> ExprId {
    let scope = x.nested(|x| {
        x.open(ScopeKind::Block);
        let scope = x.open(ScopeKind::Object);
        members(x, node);
        scope
    });
    x.add(Expr::Table { entries: List::default(), members: Some(scope) })
}

/// Whether a written type is plainly that of a function.
pub fn is_callable(annotation: Node) -> bool {
    let written = annotation.first().unwrap_or(annotation);
    written.is("function_type") || written.is("object_type") && written.has("call_signature")
}

/// The members of a named type are symbols. Of a nameless one's, only the methods are, where they have
/// a name to go under.
fn members(x: &mut Extractor, body: Node) {
    let is_named = x.scope_kind() == ScopeKind::Type;
    for node in body.children() {
        let name = node.field("name").map(key_name).unwrap_or_default();
        match node.kind() {
            "property_signature" => {
                let declared = x.nested(|x| {
                    if node.field("type").is_some_and(|it| it.text().contains('{')) {
                        x.place.prefix = x.qualify(&name);
                    }
                    x.lower_type(node.field("type"))
                });
                if is_named {
                    x.define_value(definitions::member(node, name, SymbolKind::Field), declared, ExprId::UNKNOWN);
                } else {
                    x.bind(name, Bound::Local { declared, value: ExprId::UNKNOWN }, Reach::Outside);
                }
            }
            "method_signature" if x.place.parent.is_some() => {
                let mut definition = definitions::member(node, name, SymbolKind::Method);
                // Overloads are one method, which the last stands for.
                let next = node.following().next().and_then(|next| next.field("name"));
                let is_overload = next.is_some_and(|next| key_name(next) == name);
                definition.flags |= DefFlags::ABSTRACT;
                definition.flags.set(DefFlags::DECLARATION, is_overload);
                functions::define(x, definition, node, node);
            }
            "method_signature" | "call_signature" | "construct_signature" => {
                let function = x.in_context(Context::TYPE, |x| functions::anonymous(x, node));
                x.alias(if name.is_empty() { special::CALL.into() } else { name }, function, Reach::Outside);
            }
            _ => _ = x.lower_type(node),
        }
    }
}

fn index_signature(x: &mut Extractor, node: Node) {
    x.lower_type(node.child("mapped_type_clause"));
    let function = x.function(None, ScopeKind::Closure, |x| {
        let item = x.lower_type(node.field("type"));
        x.returns(item);
    });
    x.alias(special::INDEX, function, Reach::Outside);
}

fn interface(x: &mut Extractor, node: Node) {
    let Some(name) = node.field("name").map(Node::name) else { return };
    let earlier = match x.binding_in(x.place.scope, name).map(|it| it.bound) {
        Some(Bound::Def(def)) if matches!(x.facts[def].kind, SymbolKind::Interface | SymbolKind::Class) => Some(def),
        _ => None,
    };
    let def = x.define(declared(x, node, name, SymbolKind::Interface));
    for part in earlier.into_iter().flat_map(|earlier| [earlier, def]) {
        x.facts[part].flags |= DefFlags::PARTIAL;
    }
    let supertypes = node.child("extends_type_clause").into_iter().flat_map(Node::children);
    contract(x, def, node, supertypes, node.field("body"));
}

fn contract<'t>(
    x: &mut Extractor,
    def: DefId,
    node: Node,
    supertypes: impl IntoIterator<Item = Node<'t>>,
    bodies: impl IntoIterator<Item = Node<'t>>,
) {
    x.within(def, ScopeKind::Type, |x| {
        parameters(x, node);
        let supertypes = x.lower_types(supertypes);
        x.set_supertypes(def, &supertypes);
        bodies.into_iter().for_each(|body| members(x, body));
    });
}

/// An alias that lists members, perhaps beside those of other types, is an interface in all but name.
fn alias(x: &mut Extractor, node: Node) {
    let (Some(name), Some(value)) = (node.field("name"), node.field("value")) else { return };
    let parts = if value.is("intersection_type") { operands(value) } else { vec![value] };
    let lists_members =
        |it: &Node| it.is("object_type") && (it.has("property_signature") || it.has("method_signature"));
    let (bodies, others): (Vec<Node>, Vec<Node>) = parts.into_iter().partition(lists_members);
    let definition = declared(x, node, name.name(), SymbolKind::Type);
    let is_named = |it: &Node| matches!(it.kind(), "type_identifier" | "generic_type" | "nested_type_identifier");
    if !bodies.is_empty() && others.iter().all(is_named) {
        let def = x.define(Definition { kind: SymbolKind::Interface, body: bodies.first().copied(), ..definition });
        return contract(x, def, node, others, bodies);
    }
    let def = x.define(definition);
    x.facts[def].declared = x.within(def, ScopeKind::Block, |x| {
        parameters(x, node);
        x.lower_type(value)
    });
}
