//! Modules, classes and functions.

use super::fixtures;
use crate::index::extract::{Definition, Extractor, Node, visibility_by_name};
use crate::index::facts::{Bound, DefFlags, DefId, Expr, ExprId, Param, Reach, ScopeKind, Space, SymbolKind, special};

/// Bound in a generator to the first value that it yields.
pub const YIELDED: &str = "(yielded)";

pub fn module(x: &mut Extractor, node: Node) {
    x.facts.doc = doc_string(x, Some(node)).unwrap_or_default().into();
    statements(x, Some(node));
}

fn leading_string<'t>(statement: Option<Node<'t>>) -> Option<Node<'t>> {
    statement.filter(|it| it.is("expression_statement"))?.first().filter(|it| it.is("string"))
}

fn doc_string(x: &mut Extractor, body: Option<Node>) -> Option<String> {
    leading_string(body?.first()).map(|string| x.doc_string(string))
}

/// A string under an assignment documents it.
fn statements(x: &mut Extractor, body: Option<Node>) {
    let mut defined: Option<DefId> = None;
    for statement in body.into_iter().flat_map(Node::children) {
        let (count, string) = (x.facts.defs.len(), leading_string(Some(statement)));
        match (string, defined) {
            (Some(string), Some(def)) => x.facts[def].doc = x.doc_string(string).into(),
            (Some(_), None) => {}
            (None, _) => _ = x.lower(statement),
        }
        let is_one_value = x.facts.defs.len() == count + 1 && x.facts.defs[count].kind.is_value();
        defined = is_one_value.then_some(DefId::at(count));
    }
}

pub fn decorators<'t>(node: Node<'t>) -> impl Iterator<Item = Node<'t>> {
    let siblings =
        node.parent().filter(|parent| parent.is("decorated_definition")).into_iter().flat_map(Node::children);
    siblings.filter(|sibling| sibling.is("decorator")).filter_map(Node::first)
}

/// `setter` for `@name.setter`, `cache` for `@functools.cache()`.
pub fn last_name(node: Node<'_>) -> &str {
    let named = node.field("function").or(node.field("value").filter(|_| node.is("subscript"))).unwrap_or(node);
    named.field("attribute").unwrap_or(named).text()
}

fn define(x: &mut Extractor, node: Node, kind: SymbolKind, flags: DefFlags) -> Option<DefId> {
    let name = node.field("name")?.name();
    let def = Definition {
        outer: node.parent().filter(|parent| parent.is("decorated_definition")).unwrap_or(node),
        doc: doc_string(x, node.field("body")),
        visibility: visibility_by_name(&name),
        flags,
        ..Definition::new(node, name, kind)
    };
    let def = x.define(def);
    x.decorate(def, |x| decorators(node).map(|decorator| x.lower_decorator(decorator)).collect());
    Some(def)
}

pub fn class(x: &mut Extractor, node: Node) {
    let bases = node.field("superclasses").into_iter().flat_map(Node::children);
    let has_base = |names: &[&str]| bases.clone().any(|base| names.contains(&last_name(base)));
    let kind = match () {
        _ if has_base(&["Protocol"]) => SymbolKind::Interface,
        _ if has_base(&["Enum", "IntEnum", "StrEnum", "Flag", "IntFlag"]) => SymbolKind::Enum,
        _ => SymbolKind::Class,
    };
    let Some(def) = define(x, node, kind, DefFlags::empty()) else { return };
    if x.scope_kind() == ScopeKind::Module && bases.clone().next().is_some() {
        // Models name each other by strings.
        x.share(x.facts[def].name, Bound::Def(def));
    }
    x.within(def, ScopeKind::Type, |x| {
        type_parameters(x, node);
        let arguments = bases.clone().filter(|base| base.is("subscript")).flat_map(|base| base.fields("subscript"));
        arguments.for_each(|argument| adopt_type_variable(x, argument));
        let (options, bases): (Vec<Node>, Vec<Node>) = bases.partition(|base| base.is("keyword_argument"));
        let bases = bases.into_iter().filter(|&base| !matches!(last_name(base), "object" | "Generic" | "Protocol"));
        let supertypes = x.lower_types(bases);
        x.set_supertypes(def, &supertypes);
        x.lower_each(options);
        let first = x.facts.defs.len();
        statements(x, node.field("body"));
        let scope = x.place.scope;
        for member in x.facts.defs[first..].iter_mut().filter(|member| member.scope == scope && member.kind.is_value())
        {
            member.flags.set(DefFlags::STATIC, member.value != ExprId::UNKNOWN && member.declared == ExprId::UNKNOWN);
        }
    });
}

/// `class Box(Generic[T])` makes the module's type variable `T` a parameter of the class.
fn adopt_type_variable(x: &mut Extractor, argument: Node) {
    if let Some(Bound::TypeParam { bounds, .. }) = x.find_binding(argument.name()).map(|binding| binding.bound) {
        let bounds = x.facts.items(bounds).to_vec();
        x.type_parameter(argument.name(), &bounds);
    }
}

fn type_parameters(x: &mut Extractor, node: Node) {
    for parameter in node.field("type_parameters").into_iter().flat_map(Node::children).filter_map(Node::first) {
        let is_bounded = parameter.is("constrained_type");
        let bounds = x.lower_types(parameter.last().filter(|_| is_bounded));
        x.type_parameter(parameter.first().filter(|_| is_bounded).unwrap_or(parameter).name(), &bounds);
    }
}

pub fn function(x: &mut Extractor, node: Node) {
    let mut flags = if node.has("async") { DefFlags::ASYNC } else { DefFlags::empty() };
    let (mut on_class, mut has_receiver) = (false, x.scope_kind() == ScopeKind::Type);
    for decorator in decorators(node) {
        match last_name(decorator) {
            "staticmethod" => (flags, has_receiver) = (flags | DefFlags::STATIC, false),
            "classmethod" => (flags, on_class) = (flags | DefFlags::STATIC, true),
            "abstractmethod" => flags |= DefFlags::ABSTRACT,
            "overload" => flags |= DefFlags::DECLARATION,
            "override" => flags |= DefFlags::OVERRIDE,
            name if name.ends_with("property") || matches!(name, "setter" | "deleter") => flags |= DefFlags::PROPERTY,
            _ => {}
        }
    }
    let name = node.field("name").map_or("", Node::text);
    on_class |= matches!(name, "__new__" | "__init_subclass__" | "__class_getitem__");
    let is_under_test = node
        .parent()
        .and_then(Node::parent)
        .is_some_and(|it| matches!(it.kind(), "if_statement" | "else_clause" | "elif_clause" | "except_clause"));
    flags.set(DefFlags::CONDITIONAL, is_under_test);
    let kind = if has_receiver && name == "__init__" { SymbolKind::Constructor } else { SymbolKind::Function };
    let Some(def) = define(x, node, kind, flags) else { return };
    let special = match name {
        "__call__" => Some(special::CALL),
        "__getitem__" => Some(special::INDEX),
        "__next__" | "__anext__" => Some(special::ELEMENT),
        _ => None,
    };
    special.into_iter().for_each(|special| x.bind(special.into(), Bound::Def(def), Reach::Outside));
    fixtures::offer(x, node, def);
    let scope_kind = if x.scope_kind() == ScopeKind::Type { ScopeKind::Function } else { ScopeKind::Closure };
    x.function(Some(def), scope_kind, |x| {
        type_parameters(x, node);
        let mut params = node.field("parameters").into_iter().flat_map(Node::children).peekable();
        if let Some(receiver) = params.next_if(|first| has_receiver && !first.text().starts_with('*')) {
            let here = x.place.scope;
            let this = x.add(if on_class { Expr::SelfType(here) } else { Expr::This(here) });
            x.alias(receiver.first().unwrap_or(receiver).name(), this, Reach::Inside);
        }
        params.for_each(|param| parameter(x, param));
        fixtures::inject(x, node);
        let declared = x.lower_type(node.field("return_type"));
        x.returns(declared);
        statements(x, node.field("body"));
        if decorators(node).any(|decorator| last_name(decorator).ends_with("contextmanager")) {
            let is_stub = !x.facts[def].flags.contains(DefFlags::GENERATOR);
            let generator = declared.known().filter(|_| is_stub).unwrap_or_else(|| {
                let content = handed_over(x, def, declared);
                let content = x.add(Expr::TypeOf(content));
                container(x, "Iterator", content)
            });
            let manager = container(x, "ContextManager", generator);
            x.returns(manager);
        }
        fixtures::provide(x, node, |x| handed_over(x, def, declared));
    });
}

/// What the function being lowered yields, or else returns.
fn handed_over(x: &mut Extractor, def: DefId, declared: ExprId) -> ExprId {
    let written = x.add(Expr::Cast { value: ExprId::UNKNOWN, to: declared });
    match (x.facts[def].flags.contains(DefFlags::GENERATOR), declared.known()) {
        // The written type is often that of what it yields, or tells less than that does.
        (true, Some(_)) => {
            let options = [x.add(Expr::Element(written)), x.quiet_name(Space::Value, YIELDED.into())];
            x.either(&options)
        }
        (true, None) => x.quiet_name(Space::Value, YIELDED.into()),
        (false, Some(_)) => written,
        (false, None) => {
            let returned = x.callable().map(|callable| callable.returned.clone()).unwrap_or_default();
            x.either(&returned)
        }
    }
}

fn container(x: &mut Extractor, name: &str, content: ExprId) -> ExprId {
    let base = x.add(Expr::Builtin(name.into()));
    x.generic(base, &[content])
}

fn parameter(x: &mut Extractor, node: Node) {
    let target = node.field("name").or(node.first().filter(|_| node.is("typed_parameter"))).unwrap_or(node);
    let Some(name) = target.descendants().find(|name| name.is("identifier")) else { return };
    let (declared, default) = (x.lower_type(node.field("type")), x.lower(node.field("value")));
    let declared = match target.kind() {
        "list_splat_pattern" => container(x, "list", declared),
        "dictionary_splat_pattern" => container(x, "dict", ExprId::UNKNOWN),
        _ => declared,
    };
    let (optional, variadic) = (node.field("value").is_some(), target.text().starts_with('*'));
    x.parameter(Param { name: name.name(), declared, optional, variadic }, default);
}

pub fn lambda(x: &mut Extractor, node: Node) -> ExprId {
    x.function(None, ScopeKind::Closure, |x| {
        node.field("parameters").into_iter().flat_map(Node::children).for_each(|param| parameter(x, param));
        let result = x.lower(node.field("body"));
        x.give(result, node.line());
    })
}

pub fn type_alias(x: &mut Extractor, node: Node) {
    let Some(name) = node.descendants().find(|name| name.is("identifier")) else { return };
    let def = x.define(Definition::new(node, name.name(), SymbolKind::Type));
    x.facts[def].declared = x.lower_type(node.field("right"));
}
