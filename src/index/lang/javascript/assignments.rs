//! Assignments, and the members and supertypes that they give to objects, classes and prototypes.

use super::definitions::{self, bare, def_named, statement};
use super::{commonjs, functions, objects, variables};
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{Bound, DefFlags, Expr, ExprId, Name, ScopeKind, Space, SymbolKind};

pub fn assignment(x: &mut Extractor, node: Node) -> ExprId {
    let (Some(left), Some(right)) = (node.field("left"), node.field("right")) else { return x.lower_children(node) };
    if node.has("using") {
        let value = x.lower(right);
        x.declare_pattern(left, value);
        return value;
    }
    if let Some(value) = commonjs::export(x, node, left, right) {
        return value;
    }
    if matches!(left.kind(), "object_pattern" | "array_pattern") {
        let value = x.lower(right);
        variables::each_name(x, left, value, &mut |x, name, part| {
            if let Some(binding) = x.find_binding(name) {
                x.bind_in(binding.scope, name, Bound::Assigned(part), binding.reach);
            }
        });
        return value;
    }
    // `Client.prototype[verb] = function () {}` has no name, but it has a receiver.
    if let Some(owner) = left.field("object").filter(|it| left.is("subscript_expression") && root_name(*it).is_some())
        && right.is("function_expression")
    {
        x.lower(left.field("index"));
        return extend(x, owner, |x| x.lower(right));
    }
    let member = left.field("object").zip(left.field("property"));
    let defined = member.and_then(|(owner, name)| match name.text() {
        _ if owner.is("this") => own_method(x, node, name.name(), right),
        _ if !may_gain_members(x, owner) => None,
        "prototype" => replace_prototype(x, owner, bare(right)),
        "constructor" => None,
        _ => add_member(x, node, owner, name.name(), right),
    });
    defined.unwrap_or_else(|| x.lower_assignment(Some(left), Some(right)))
}

/// `X` in `X.prototype`.
pub fn prototype_owner(node: Node<'_>) -> Option<Node<'_>> {
    node.field("object").filter(|_| node.field("property").is_some_and(|name| name.text() == "prototype"))
}

/// `a` in `a.b.c`; `None` for anything but a chain of names.
fn root_name(node: Node<'_>) -> Option<Node<'_>> {
    let chain = std::iter::successors(Some(node), |it| it.field("object").filter(|_| it.is("member_expression")));
    chain.last().filter(|root| root.is("identifier"))
}

/// Inside a function, only what this file made is being built; anything else is being patched.
pub fn may_gain_members(x: &Extractor, owner: Node) -> bool {
    let Some(root) = root_name(owner) else { return false };
    if !x.place.flags.contains(DefFlags::LOCAL) {
        return true;
    }
    match x.find_binding(root.name()).map(|binding| binding.bound) {
        Some(Bound::Def(def)) => {
            x.facts[def].flags.contains(DefFlags::LOCAL) || root != owner && x.facts[def].kind.is_type()
        }
        Some(Bound::Local { value, declared: ExprId::UNKNOWN }) => {
            root == owner && matches!(x.facts[value], Expr::Table { .. })
        }
        _ => false,
    }
}

/// Runs `inside` as members of the object `owner`, or of the class whose prototype it is.
pub fn extend<T>(x: &mut Extractor, owner: Node, inside: impl FnOnce(&mut Extractor) -> T) -> T {
    let named = prototype_owner(owner).unwrap_or(owner);
    let target = x.lower(named);
    x.absorb(target);
    // `const proto = X.prototype` is a way to say `X`.
    let class = def_named(x, named.name()).and_then(|def| match x.facts[x.facts[def].value] {
        Expr::Cast { value: ExprId::UNKNOWN, to } => x.facts.dotted(to),
        _ => None,
    });
    let label = class.or_else(|| x.facts.dotted(target)).unwrap_or_else(|| named.text().into());
    x.extension(&label, owner.line(), |_| (target, Vec::new()), inside)
}

fn method<'t>(node: Node<'t>, name: Name) -> Definition<'t> {
    Definition { outer: statement(node), ..definitions::member(node, name, SymbolKind::Method) }
}

fn add_member(x: &mut Extractor, node: Node, owner: Node, name: Name, right: Node) -> Option<ExprId> {
    if let Some(function) = functions::principal(right, false) {
        let is_class = def_named(x, owner.name()).is_some_and(|def| x.facts[def].kind == SymbolKind::Class);
        let flags = if is_class { DefFlags::STATIC } else { DefFlags::empty() };
        let definition = Definition { flags, ..method(node, name) };
        return Some(extend(x, owner, |x| functions::define(x, definition, right, function).1));
    }
    let may_hold_code = matches!(
        bare(right).kind(),
        "identifier" | "member_expression" | "assignment_expression" | "object" | "call_expression" | "new_expression"
    );
    let is_own = def_named(x, prototype_owner(owner).unwrap_or(owner).name()).is_some();
    if !may_hold_code || !is_own {
        return None;
    }
    let value = x.nested(|x| {
        if bare(right).is("object") {
            x.place.prefix = x.qualify(&format!("{}.{name}", prototype_owner(owner).unwrap_or(owner).text()));
        }
        x.lower(right)
    });
    let target = x.lower(node.field("left"));
    x.write(target, value, node.line());
    extend(x, owner, |x| objects::property(x, name, value));
    Some(value)
}

/// `this.name = function () {}` in a constructor.
fn own_method(x: &mut Extractor, node: Node, name: Name, right: Node) -> Option<ExprId> {
    let function = Some(bare(right)).filter(|it| functions::is_function(*it))?;
    x.facts[x.place.scope].def.filter(|&def| x.facts[def].kind == SymbolKind::Constructor)?;
    // In TypeScript the class declares it, as a field.
    let class = x.member_scope().filter(|_| super::jsdoc::is_untyped(x))?;
    if x.binding_in(class, name).is_some() {
        return None;
    }
    let definition =
        Definition { body: function.field("body"), flags: functions::flags(function), ..method(node, name) };
    let def = definitions::in_class(x, |x| x.define(definition))?;
    Some(functions::lower_as(x, function, Some(def), ScopeKind::Closure))
}

/// `X.prototype = { ... }`, `= Object.create(Base.prototype)` or `= new Base()`.
fn replace_prototype(x: &mut Extractor, class: Node, value: Node) -> Option<ExprId> {
    if value.is("object") {
        extend(x, class, |x| objects::members(x, value));
        return Some(ExprId::UNKNOWN);
    }
    let is_created = value.field("function").is_some_and(|callee| callee.text() == "Object.create");
    let created_from = value.field("arguments").filter(|_| is_created).and_then(Node::first).and_then(prototype_owner);
    inherit(x, class, created_from.or(value.field("constructor"))?);
    None
}

pub fn inherit(x: &mut Extractor, class: Node, base: Node) {
    let quiet = |x: &mut Extractor, node: Node| {
        let mut names = node.text().split('.').map(Name::from);
        let first = x.quiet_name(Space::Value, names.next().unwrap_or_default());
        names.fold(first, |of, name| x.quiet_member(of, name))
    };
    let (target, base) = (quiet(x, class), quiet(x, base));
    match def_named(x, class.name()).filter(|&def| x.facts[def].kind == SymbolKind::Class) {
        Some(def) => x.set_supertypes(def, &[base]),
        None => x.extension(class.text(), class.line(), |_| (target, vec![base]), |_| ()),
    }
}
