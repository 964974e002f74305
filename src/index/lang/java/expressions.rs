//! Expressions and types that need more than a role.

use super::statements::declared_type;
use crate::index::extract::{Extractor, Node, Role};
use crate::index::facts::{Expr, ExprId, Operator, Space};
use crate::index::lang::members;

fn arguments<'t>(node: Node<'t>) -> impl Iterator<Item = Node<'t>> {
    node.field("arguments").into_iter().flat_map(Node::children)
}

pub fn annotation(x: &mut Extractor, node: Node) -> ExprId {
    let callee = x.lower_type(node.field("name"));
    if node.field("arguments").is_none() {
        return callee;
    }
    let args = x.lower_list(arguments(node));
    x.add(Expr::Call { callee, args })
}

pub fn field_access(x: &mut Extractor, node: Node) -> ExprId {
    match (node.field("object"), node.field("field")) {
        (Some(outer), Some(field)) if field.is("this") => members::labelled_this(x, &members::variant([outer.text()])),
        _ => x.lower_as(node, &Role::Member { of: "object", name: "field" }),
    }
}

pub fn call(x: &mut Extractor, node: Node) -> ExprId {
    let Some(name) = node.field("name") else { return x.lower_children(node) };
    let callee = match node.field("object") {
        // `Outer.super.run()` or `Interface.super.run()`.
        Some(object) if node.children().skip(1).any(|child| child.is("super")) => {
            let outer = members::labelled_this(x, object.text());
            let of = match x.facts[outer] {
                Expr::This(scope) if scope != x.place.scope => x.add(Expr::Super(scope)),
                _ => x.lower(object),
            };
            x.member(of, name.name(), name.line())
        }
        Some(object) => {
            let of = x.lower(object);
            x.member(of, name.name(), name.line())
        }
        None => x.quiet_name(Space::Call, name.name()),
    };
    x.absorb(callee);
    let args = x.lower_all(arguments(node));
    x.call(callee, &args, name.line())
}

pub fn constructor_call(x: &mut Extractor, node: Node) {
    x.lower(node.field("object"));
    let is_own = node.field("constructor").is_some_and(|it| it.is("this"));
    members::constructor_call(x, is_own, arguments(node), node.line());
}

pub fn creation(x: &mut Extractor, node: Node) -> ExprId {
    let Some(written) = node.field("type") else { return x.lower_children(node) };
    let class = match node.tokens().next().filter(|first| first.is_named()) {
        // `outer.new Inner()`.
        Some(outer) => {
            let of = x.lower(outer);
            x.add(Expr::Member { of, name: members::variant([written.text()]), space: Space::Type })
        }
        None => x.lower_type(written),
    };
    x.absorb(class);
    let args = x.lower_all(arguments(node));
    let made = x.construct(class, &args, written.line());
    node.child("class_body")
        .map_or(made, |body| members::anonymous_class(x, node, Some(body), written.text(), &[class]))
}

pub fn method_reference(x: &mut Extractor, node: Node) -> ExprId {
    let of = x.lower(node.first());
    let method = match node.last().filter(|_| !node.has("new")) {
        Some(name) => x.member(of, name.name(), name.line()),
        None => of,
    };
    members::method_reference(x, method, node.line())
}

pub fn class_literal(x: &mut Extractor, node: Node) -> ExprId {
    let class = x.lower_type(node.first());
    members::builtin_value(x, "Class", &[class])
}

/// An array of `element` for each `[]`.
pub fn with_dimensions(x: &mut Extractor, element: ExprId, dimensions: Option<Node>) -> ExprId {
    let pairs = dimensions.map_or("", Node::text).matches('[');
    pairs.fold(element, |element, _| members::builtin(x, "Array", &[element]))
}

pub fn array_type(x: &mut Extractor, node: Node) -> ExprId {
    let element = x.lower_type(node.field("element"));
    with_dimensions(x, element, node.field("dimensions"))
}

pub fn array_creation(x: &mut Extractor, node: Node) -> ExprId {
    let mut to = x.lower_type(node.field("type"));
    for dimensions in node.fields("dimensions") {
        x.lower(dimensions);
        to = match dimensions.kind() {
            "dimensions_expr" => members::builtin(x, "Array", &[to]),
            _ => with_dimensions(x, to, Some(dimensions)),
        };
    }
    let value = x.lower(node.field("value"));
    x.add(Expr::Cast { value, to })
}

pub fn instance_test(x: &mut Extractor, node: Node) -> ExprId {
    let (left, right) = (x.lower(node.field("left")), x.lower_type(node.field("right")));
    if let Some(name) = node.field("name") {
        declare_tested(x, name, right, left);
    }
    node.field("pattern").into_iter().for_each(|record| pattern(x, record, left));
    x.add(Expr::Binary { op: Operator::Is, left, right })
}

/// After `if (!(a instanceof B b)) return;` the name lives on, so it goes to the block around the `if`.
fn declare_tested(x: &mut Extractor, name: Node, declared: ExprId, value: ExprId) {
    let around = std::iter::successors(name.parent(), |it| it.parent()).take(4);
    let is_negated = around.clone().any(|it| it.is("unary_expression"));
    x.nested(|x| {
        let parent = x.facts[x.place.scope].parent.filter(|_| x.scope_kind() == crate::index::facts::ScopeKind::Block);
        x.place.scope = parent.filter(|&it| is_negated && !x.facts[it].kind.holds_members()).unwrap_or(x.place.scope);
        x.local(name.name(), declared, value);
    });
}

/// Declares the names in a type or record pattern.
pub fn pattern(x: &mut Extractor, node: Node, value: ExprId) {
    match (node.kind(), node.last()) {
        ("type_pattern" | "record_pattern_component", Some(name)) if name.is("identifier") => {
            let declared = declared_type(x, node.first());
            x.local(name.name(), declared, value);
        }
        ("record_pattern", Some(body)) => {
            x.lower_type(node.first());
            pattern(x, body, ExprId::UNKNOWN);
        }
        _ => node.children().for_each(|child| pattern(x, child, value)),
    }
}
