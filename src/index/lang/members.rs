//! What the class-based languages share: modifier words, overload labels and members that no source spells out.

use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{Bound, DefFlags, DefId, Expr, ExprId, Name, Param, Reach, ScopeKind, SymbolKind};
use crate::index::facts::{LiteralKind, ScopeId, Space, Visibility, special};

impl<'t> Definition<'t> {
    /// Takes visibility and flags from modifier keywords.
    pub(super) fn modified_by(mut self, words: impl IntoIterator<Item = &'t str>) -> Self {
        for word in words {
            match word {
                "public" => self.visibility = Visibility::Public,
                "protected" => self.visibility = Visibility::Protected,
                "internal" => self.visibility = Visibility::Internal,
                "private" | "file" => self.visibility = Visibility::Private,
                "static" | "const" => self.flags |= DefFlags::STATIC,
                "async" | "suspend" => self.flags |= DefFlags::ASYNC,
                "abstract" => self.flags |= DefFlags::ABSTRACT,
                "override" => self.flags |= DefFlags::OVERRIDE,
                _ => {}
            }
        }
        self
    }
}

/// Defines something whose node begins with annotations: its line is that of its signature.
pub fn define_annotated(x: &mut Extractor, definition: Definition) -> DefId {
    let Definition { node, signature_start, .. } = definition;
    let above = node.source(node.start()..signature_start).matches('\n').count() as u32;
    let def = x.define(definition);
    x.facts[def].line += above;
    def
}

/// Whether an annotation of this name marks a test in the common frameworks.
pub fn marks_test(annotation: &str) -> bool {
    matches!(annotation, "Test" | "ParameterizedTest" | "Fact" | "Theory" | "TestCase" | "TestMethod")
}

/// Parameter types as an id shows them: without type arguments, packages or spaces.
pub fn variant<'t>(types: impl IntoIterator<Item = &'t str>) -> Name {
    let bare = |written: &str| {
        let outside = match (written.find('<'), written.rfind('>')) {
            _ if written.contains("->") => return "Function".to_owned(),
            (Some(open), Some(close)) if open < close => [&written[..open], &written[close + 1..]].concat(),
            _ => written.to_owned(),
        };
        outside.rsplit('.').next().unwrap_or("").split_whitespace().collect()
    };
    types.into_iter().map(bare).collect::<Vec<String>>().join(",").as_str().into()
}

/// The innermost type being defined.
pub fn enclosing_type(x: &Extractor) -> Option<DefId> {
    x.facts[x.member_scope()?].def
}

pub fn is_in_interface(x: &Extractor) -> bool {
    enclosing_type(x).is_some_and(|def| x.facts[def].kind.is_contract())
}

/// The type being defined, as a written type.
pub fn own_type(x: &mut Extractor) -> ExprId {
    let Some(def) = enclosing_type(x) else { return ExprId::UNKNOWN };
    x.nested(|x| {
        x.place.scope = x.facts[def].scope;
        x.quiet_name(Space::Type, x.facts[def].name)
    })
}

/// The receiver of the enclosing type or function that is called `label`.
pub fn labelled_this(x: &mut Extractor, label: &str) -> ExprId {
    let is_labelled = |&scope: &ScopeId| x.facts[scope].def.is_some_and(|def| x.facts[def].name == label);
    let scopes = x.facts.scope_chain(x.place.scope).filter(is_labelled);
    let scope = scopes.min_by_key(|&scope| x.facts[scope].kind != ScopeKind::Type).unwrap_or(x.place.scope);
    x.add(Expr::This(scope))
}

/// A method that the compiler writes. Calling it counts as a use of `field`, if there is one.
pub fn implicit_method(x: &mut Extractor, name: &str, field: Option<DefId>, params: &[ExprId], result: ExprId) {
    let method = x.function(None, ScopeKind::Function, |x| {
        x.facts[x.place.scope].def = field;
        sign(x, params, result);
    });
    x.alias(name, method, Reach::Both);
}

/// The constructor that a type's header declares. Calling it counts as calling the type.
pub fn implicit_constructor(x: &mut Extractor, params: &[Param]) {
    let constructor = x.function(None, ScopeKind::Function, |x| {
        params.iter().for_each(|&param| x.parameter(param, ExprId::UNKNOWN));
    });
    x.alias(special::NEW, constructor, Reach::Both);
}

/// One constructor's call to another: of its own type, or else of the superclass.
pub fn constructor_call<'t>(x: &mut Extractor, is_own: bool, arguments: impl Iterator<Item = Node<'t>>, line: u32) {
    let here = x.place.scope;
    let callee = x.add(if is_own { Expr::SelfType(here) } else { Expr::Super(here) });
    let args = x.lower_all(arguments);
    x.call(callee, &args, line);
}

/// Makes `def` an instance of the enum being defined, which may have arguments and members of its own.
pub fn enum_constant(x: &mut Extractor, def: DefId, node: Node, arguments: Option<Node>, body: Option<Node>) {
    let own = own_type(x);
    let constant = &mut x.facts[def];
    (constant.declared, constant.visibility) = (own, Visibility::Public);
    constant.flags |= DefFlags::STATIC;
    if let Some(arguments) = arguments {
        let args = x.lower_all(arguments.children());
        x.facts[def].value = x.construct(own, &args, node.line());
    }
    if let Some(base) = x.facts.last_name(own).filter(|_| body.is_some()) {
        x.nested(|x| {
            x.place.prefix = x.facts[def].qualified;
            anonymous_class(x, node, body, &base, &[own])
        });
    }
}

/// What the Java virtual machine gives the enum being defined.
pub fn enum_methods(x: &mut Extractor) {
    let (own, text) = (own_type(x), builtin(x, "String", &[]));
    let declared = builtin(x, "Array", &[own]);
    implicit_method(x, "values", None, &[], declared);
    implicit_method(x, "valueOf", None, &[text], own);
    list_of_cases(x, "entries", "Array");
}

/// The field in which a compiler lists the values of the enum being defined, unless that has its own.
pub fn list_of_cases(x: &mut Extractor, field: &str, list_type: &str) {
    if x.binding_in(x.place.scope, field.into()).is_none() {
        let own = own_type(x);
        let declared = builtin(x, list_type, &[own]);
        x.bind(field.into(), Bound::Local { declared, value: ExprId::UNKNOWN }, Reach::Outside);
    }
}

/// Lets lambdas take the signature of the present interface's only abstract method, if it has just one.
pub fn make_functional(x: &mut Extractor, interface: DefId) {
    let scope = x.place.scope;
    let members = x.facts.defs.iter().zip(0..).skip(interface.index());
    let mut required = members.filter(|(def, _)| def.scope == scope && def.flags.contains(DefFlags::ABSTRACT));
    if let (Some((_, only)), None) = (required.next(), required.next()) {
        x.bind(special::CALL.into(), Bound::Def(DefId::at(only)), Reach::Outside);
    }
}

/// Defines a class that has no name in the source and gives an instance of it. Its methods are symbols,
/// since they override others; it is called after the type that it is made from.
pub fn anonymous_class(x: &mut Extractor, node: Node, body: Option<Node>, base: &str, supertypes: &[ExprId]) -> ExprId {
    let name = Name::from(format!("anonymous {}", variant([base])).trim_end());
    x.block(|x| {
        let definition = Definition {
            body,
            doc: Some(String::new()),
            visibility: Visibility::Private,
            flags: DefFlags::LOCAL,
            ..Definition::new(node, name, SymbolKind::Class)
        };
        let def = x.define(definition);
        x.set_supertypes(def, supertypes);
        x.within(def, ScopeKind::Type, |x| {
            x.place.flags |= DefFlags::LOCAL;
            x.lower(body)
        });
        let to = x.name_in(Space::Type, name, node.line());
        x.add(Expr::Cast { value: ExprId::UNKNOWN, to })
    })
}

/// A library type with type arguments.
pub fn builtin(x: &mut Extractor, name: &str, args: &[ExprId]) -> ExprId {
    let base = x.add(Expr::Builtin(name.into()));
    if args.is_empty() { base } else { x.generic(base, args) }
}

/// Some value of the library type `name`.
pub fn builtin_value(x: &mut Extractor, name: &str, args: &[ExprId]) -> ExprId {
    let to = builtin(x, name, args);
    x.add(Expr::Cast { value: ExprId::UNKNOWN, to })
}

/// A function named as a value, as in `Type::method`: a call that may come later.
pub fn method_reference(x: &mut Extractor, method: ExprId, line: u32) -> ExprId {
    x.absorb(method);
    x.function(None, ScopeKind::Closure, |x| {
        x.parameter(Param { variadic: true, ..Param::default() }, ExprId::UNKNOWN);
        let value = x.add(Expr::Function(x.place.scope));
        let forwarded = x.add(Expr::Named { name: special::FORWARDED.into(), value });
        let result = x.call(method, &[forwarded], line);
        if let Some(callable) = x.callable() {
            callable.returned.push(result);
            callable.expected = ExprId::UNKNOWN;
        }
    })
}

/// The type of functions with these parameter types and this result.
pub fn function_type(x: &mut Extractor, params: &[ExprId], result: ExprId) -> ExprId {
    x.function(None, ScopeKind::Closure, |x| sign(x, params, result))
}

fn sign(x: &mut Extractor, params: &[ExprId], result: ExprId) {
    params.iter().for_each(|&declared| x.parameter(Param { declared, ..Param::default() }, ExprId::UNKNOWN));
    x.returns(result);
}

pub fn character(x: &mut Extractor, node: Node) -> ExprId {
    let (value, to) = (x.literal(LiteralKind::Text, node.unquoted()), builtin(x, "char", &[]));
    x.add(Expr::Cast { value, to })
}
