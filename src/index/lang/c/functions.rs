//! Functions, methods, prototypes and lambdas.

use super::declarations::declared_type;
use super::declarators::{self, Declarator, has_word, templates, type_parameters};
use super::namespaces::{self, Part};
use super::tokens::Tokens;
use super::{is_cpp, macros, records};
use crate::base::text::one_line;
use crate::index::extract::{Definition, Extractor, Node, Place};
use crate::index::facts::{
    Bound, DefFlags, DefId, Expr, ExprId, Name, Param, Reach, ScopeKind, Space, SymbolKind, special,
};

pub fn definition(x: &mut Extractor, node: Node) {
    if macros::headed_function(x, node) {
        return;
    }
    let declarator = Declarator::of(node.field("declarator"));
    // The grammar also reads a macro before a block, or a statement that it misread, as a function.
    let is_nested = x.function_scope().is_some() && !x.scope_kind().holds_members();
    let starts_line = node.source(node.start().saturating_sub(1)..node.start()) == "\n";
    if is_nested && starts_line && declarator.function.is_some() {
        // The parser missed the end of the function before it.
        let scope = x.facts.scope_chain(x.place.scope).find(|&scope| x.facts[scope].namespace.is_some());
        x.nested(|x| {
            x.place = Place { scope: scope.unwrap_or_default(), ..Place::default() };
            function(x, node, declarator);
        });
    } else if declarator.function.is_some() && !(is_nested && node.field("type").is_none()) {
        function(x, node, declarator);
    } else {
        x.lower(node.field("body"));
    }
}

/// A friend that is defined in its class belongs to the namespace around it.
pub fn friend(x: &mut Extractor, node: Node) {
    let Some(function) = node.child("function_definition") else { return };
    let Some(namespace) = x.facts.scope_chain(x.place.scope).find_map(|scope| x.facts[scope].namespace) else { return };
    x.nested(|x| {
        x.open(ScopeKind::Module);
        x.join_namespace(&namespace);
        x.lower(function);
    });
}

pub fn function(x: &mut Extractor, node: Node, declarator: Declarator) {
    let (Some(name), Some(head)) = (declarator.name, declarator.function) else { return };
    let parts = namespaces::parts(name);
    let Some((last, owners)) = parts.split_last().filter(|_| !node.has("delete_method_clause")) else { return };
    let mut lists: Vec<Node> = templates(node).filter_map(|it| it.field("parameters")).collect();
    let of_class = if owners.iter().any(|owner| owner.arguments.is_some()) { lists.pop() } else { None };
    namespaces::inside(x, owners, of_class, |x| {
        let Some(def) = define(x, node, *last, head) else { return };
        x.function(Some(def), ScopeKind::Function, |x| {
            type_parameters(x, lists.first().copied());
            let written = node.field("type").or(last.name.field("type")).filter(|&it| !records::has_body(it));
            signature(x, head, written);
            x.lower_each(node.children().filter(|&it| is_body(it)));
        });
    });
}

fn is_body(node: Node) -> bool {
    matches!(node.kind(), "field_initializer_list" | "compound_statement" | "try_statement")
}

fn name_of(name: Node) -> Name {
    match name.kind() {
        "operator_cast" => one_line(name.text().split('(').next().unwrap_or("")).as_str().into(),
        "operator_name" if !name.text().contains(['n', 'd', '"']) => name.text().replace(' ', "").as_str().into(),
        _ => name.name(),
    }
}

fn define(x: &mut Extractor, node: Node, part: Part, head: Node) -> Option<DefId> {
    let (name, is_member) = (name_of(part.name), x.scope_kind().holds_members());
    let is_constructor = is_member && x.place.prefix.rsplit('.').next() == Some(&name);
    let needs_type = !is_constructor && !name.starts_with('~') && !part.name.is("operator_cast");
    let body = node.children().find(|&it| is_body(it));
    // With no type and no body it is a use of a macro.
    if name.is_empty() || needs_type && node.field("type").is_none() && body.is_none() {
        return None;
    }
    let kind = if is_constructor { SymbolKind::Constructor } else { SymbolKind::Function };
    let mut definition = Definition { body, ..declarators::definition(x, node, name, kind) };
    let is_pure = node.has("pure_virtual_clause") || node.field("default_value").is_some();
    definition.flags.set(DefFlags::ABSTRACT, is_pure);
    definition.flags.set(DefFlags::DECLARATION, !is_pure && !node.is("function_definition"));
    definition.flags.set(DefFlags::OVERRIDE, head.has("virtual_specifier"));
    definition.flags.set(DefFlags::VIRTUAL, has_word(node, "virtual"));
    if is_cpp(x) {
        definition.variant = parameter_types(head);
        // It is found among the overloads of all files, which it must not hide.
        if x.scope_kind() == ScopeKind::Module {
            definition.reach = Reach::Outside;
        }
    }
    let def = x.define(definition);
    let role = match name.as_str() {
        "operator()" => Some(special::CALL),
        "operator[]" => Some(special::INDEX),
        "operator->" => Some(special::DEREF),
        _ => None,
    };
    role.into_iter().for_each(|role| x.bind(role.into(), Bound::Def(def), Reach::Outside));
    attributes(x, def, node);
    Some(def)
}

/// `[[nodiscard]]`, `[[deprecated("why")]]`.
pub fn attributes(x: &mut Extractor, def: DefId, node: Node) {
    let lists = node.children().filter(|it| it.is("attribute_declaration"));
    let lower = |x: &mut Extractor, attribute: Node| {
        let callee = x.quiet_name(Space::Value, attribute.field("name")?.name());
        let Some(arguments) = attribute.child("argument_list") else { return Some(callee) };
        let args = x.lower_list(arguments.children());
        Some(x.add(Expr::Call { callee, args }))
    };
    if node.has("attribute_declaration") {
        x.decorate(def, |x| lists.flat_map(Node::children).filter_map(|it| lower(x, it)).collect());
    }
}

fn parameters<'t>(head: Node<'t>) -> impl Iterator<Item = Node<'t>> {
    let list = head.field("parameters").into_iter().flat_map(Node::tokens);
    list.filter(|it| it.text() != "void" && !it.is("ERROR"))
}

/// Without names, defaults and qualifiers, so that a prototype and its definition agree.
fn parameter_types(head: Node) -> Name {
    let written = |parameter: Node| {
        let name = Declarator::of(parameter.field("declarator")).name.map(Node::start);
        let tokens: Vec<_> = Tokens::of_file(parameter.text()).take_while(|token| token.text != "=").collect();
        let is_by_value = tokens.iter().all(|token| !matches!(token.text, "*" | "&"));
        let mut text = String::new();
        for (at, token) in tokens.iter().enumerate() {
            let is_qualifier = token.text == "::" || tokens.get(at + 1).is_some_and(|next| next.text == "::");
            let is_name = Some(parameter.start() + token.start) == name;
            if !(is_qualifier || is_name || is_by_value && token.text == "const") {
                let needs_space = token.is_word() && text.ends_with(|c: char| c.is_alphanumeric() || c == '_');
                text.extend([if needs_space { " " } else { "" }, token.text]);
            }
        }
        text
    };
    let types = parameters(head).map(written).chain(has_word(head, "const").then(|| "const".into()));
    types.collect::<Vec<_>>().join(", ").as_str().into()
}

fn signature(x: &mut Extractor, head: Node, written: Option<Node>) {
    for parameter in parameters(head) {
        let declarator = Declarator::of(parameter.field("declarator"));
        let declared = x.lower_type(parameter.field("type"));
        let default = x.lower(parameter.field("default_value"));
        let param = Param {
            // An old-style list holds bare names.
            name: declarator
                .name
                .or(parameter.is("identifier").then_some(parameter))
                .map(Node::name)
                .unwrap_or_default(),
            declared: declared_type(declarator, declared),
            optional: parameter.is("optional_parameter_declaration"),
            variadic: parameter.is("...") || parameter.kind().starts_with("variadic"),
        };
        x.parameter(param, default);
    }
    let declared = x.lower_type(head.child("trailing_return_type").and_then(Node::first).or(written));
    x.returns(declared);
}

pub fn lambda(x: &mut Extractor, node: Node) -> ExprId {
    x.function(None, ScopeKind::Closure, |x| {
        let captures = node.field("captures").into_iter().flat_map(Node::children);
        for (name, value) in captures.filter_map(|capture| Some((capture.field("left")?, capture.field("right")))) {
            let value = x.lower(value);
            x.local(name.name(), ExprId::UNKNOWN, value);
        }
        type_parameters(x, node.field("template_parameters"));
        node.field("declarator").into_iter().for_each(|head| signature(x, head, None));
        x.lower(node.field("body"));
    })
}

/// `: Base(a), size_(b)`. Only spelling tells a base class from a field that another file declares.
pub fn member_initializer(x: &mut Extractor, node: Node) {
    let (Some(target), Some(list)) = (node.first(), node.children().nth(1)) else { return };
    let (name, line) = (target.name(), target.line());
    let args = x.lower_all(list.children());
    let is_known_field = x.member_scope().and_then(|scope| x.binding_in(scope, name)).is_some();
    let is_class = name.starts_with(char::is_uppercase) && !name.ends_with('_') && !is_known_field;
    let is_class = is_class || !target.is("field_identifier") || is_own_or_base(x, name);
    if is_class || may_be_unseen_base(x, node, name) {
        let class = namespaces::follow(x, None, &namespaces::parts(target), Space::Type, true);
        x.construct(class, &args, line);
    }
    if !is_class {
        let this = x.add(Expr::This(x.place.scope));
        let field = x.member(this, name, line);
        x.write(field, if let [only] = args[..] { only } else { ExprId::UNKNOWN }, line);
    }
}

/// Whether `name` is that of the class being defined here, or of one of its bases.
fn is_own_or_base(x: &Extractor, name: Name) -> bool {
    let class = x.member_scope().and_then(|scope| x.facts[scope].def);
    let bases = class.map_or(&[][..], |class| x.facts.items(x.facts[class].supertypes));
    x.place.owner.is_some_and(|constructor| x.facts[constructor].name == name)
        || bases.iter().any(|&base| x.facts.last_name(base) == Some(name))
}

/// Away from a class that is named in small letters, the first initialiser may be either. The resolver tells.
fn may_be_unseen_base(x: &Extractor, initializer: Node, name: Name) -> bool {
    x.member_scope().is_some_and(|scope| x.facts[scope].kind == ScopeKind::Extension)
        && x.place.owner.is_some_and(|constructor| x.facts[constructor].name.starts_with(char::is_lowercase))
        && initializer.parent().and_then(Node::first) == Some(initializer)
        && !(name.ends_with('_') || name.starts_with('_') || name.starts_with("m_"))
}
