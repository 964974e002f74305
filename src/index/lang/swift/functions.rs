//! Functions, initialisers, subscripts, computed properties and closures.

use super::definitions::{define, name_of};
use super::expressions::expect_type;
use super::types;
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{Bound, DefFlags, ExprId, Name, Param, Reach, ScopeKind, SymbolKind, special};
use crate::index::lang::members::builtin;

fn is_requirement(node: Node) -> bool {
    node.parent().is_some_and(|parent| parent.is("protocol_body"))
}

fn scope_kind(x: &Extractor) -> ScopeKind {
    if x.scope_kind().holds_members() { ScopeKind::Function } else { ScopeKind::Closure }
}

/// What callers write before the argument; `_` for nothing.
fn label(function: Node, parameter: Node) -> Name {
    let is_operator =
        function.is("function_declaration") && function.field("name").is_some_and(|it| !it.is("simple_identifier"));
    let own = parameter.field("name").filter(|_| !is_operator && !function.is("subscript_declaration"));
    parameter.field("external_name").or(own).map_or("_".into(), name_of)
}

pub fn function(x: &mut Extractor, node: Node) {
    let (name, kind) = match node.kind() {
        "init_declaration" => ("init".into(), SymbolKind::Constructor),
        "deinit_declaration" => ("deinit".into(), SymbolKind::Function),
        "subscript_declaration" => ("subscript".into(), SymbolKind::Function),
        "macro_declaration" => (node.child("simple_identifier").map(name_of).unwrap_or_default(), SymbolKind::Macro),
        _ => (node.field("name").map(name_of).unwrap_or_default(), SymbolKind::Function),
    };
    if name.is_empty() {
        return;
    }
    let parameters = node.children().filter(|it| it.is("parameter"));
    let labels: String = parameters.clone().map(|parameter| format!("{}:", label(node, parameter))).collect();
    let body = node.field("body").or(node.child("computed_property"));
    let flags = if is_requirement(node) { DefFlags::ABSTRACT } else { DefFlags::empty() };
    let def =
        define(x, Definition { body, flags, variant: labels.as_str().into(), ..Definition::new(node, name, kind) });
    let role = match name.as_str() {
        "subscript" => Some(special::INDEX),
        "callAsFunction" => Some(special::CALL),
        "next" if labels.is_empty() => Some(special::ELEMENT),
        _ => None,
    };
    role.into_iter().for_each(|role| x.bind(role.into(), Bound::Def(def), Reach::Outside));
    x.function(Some(def), scope_kind(x), |x| {
        types::parameters(x, node);
        parameters.for_each(|it| parameter(x, it, label(node, it)));
        let declared = x.lower_type(types::result(node));
        x.returns(declared);
        match body {
            Some(body) if body.is("computed_property") => accessors(x, body, declared),
            _ => statements(x, body, declared != ExprId::UNKNOWN),
        }
    });
}

fn parameter(x: &mut Extractor, node: Node, label: Name) {
    let mut named = node.fields("name");
    let (name, written) = (named.next().map(name_of).unwrap_or_default(), named.next());
    let (declared, variadic) = (x.lower_type(written), node.has("..."));
    let given = node.following().next().filter(|next| next.field_name() == "default_value");
    let default = x.lower(given);
    expect_type(x, default, declared);
    let declared = if variadic { builtin(x, "Array", &[declared]) } else { declared };
    x.parameter(Param { name, declared, optional: given.is_some(), variadic }, default);
    if let Some(param) = x.callable().and_then(|callable| callable.params.last_mut()) {
        param.name = label;
    }
}

/// A body of one expression returns it.
fn statements(x: &mut Extractor, body: Option<Node>, has_result: bool) {
    let list = body.and_then(|body| body.child("statements"));
    body.into_iter().flat_map(Node::children).filter(|it| it.is("ERROR")).for_each(|error| _ = x.lower(error));
    let value = x.lower(list);
    if let Some(only) = list.filter(|list| has_result && value != ExprId::UNKNOWN && list.children().count() == 1) {
        let declared = x.callable().map(|callable| callable.returns).unwrap_or_default();
        expect_type(x, value, declared);
        x.quote_result(only.first());
        x.give(value, only.line());
    }
}

pub fn computed_property(x: &mut Extractor, node: Node, name: Name, written: Option<Node>, body: Node) {
    let flags = DefFlags::PROPERTY | if is_requirement(node) { DefFlags::ABSTRACT } else { DefFlags::empty() };
    let def = define(x, Definition { body: Some(body), flags, ..Definition::new(node, name, SymbolKind::Function) });
    x.function(Some(def), scope_kind(x), |x| {
        let declared = x.lower_type(written);
        x.returns(declared);
        accessors(x, body, declared);
    });
}

/// A getter's statements, or blocks such as `get`, `set` and `didSet` for a value of the type `declared`.
pub fn accessors(x: &mut Extractor, node: Node, declared: ExprId) {
    statements(x, Some(node), true);
    for accessor in node.children().filter(|it| it.has("statements") && !it.is("ERROR")) {
        x.aside(Default::default(), |x| {
            let given = if accessor.is("didset_clause") { "oldValue" } else { "newValue" };
            x.local(accessor.child("simple_identifier").map_or(given.into(), name_of), declared, ExprId::UNKNOWN);
            statements(x, Some(accessor), accessor.is("computed_getter"));
        });
    }
}

pub fn closure(x: &mut Extractor, node: Node) -> ExprId {
    x.function(None, ScopeKind::Closure, |x| {
        let captures = node.field("captures").into_iter().flat_map(Node::children);
        for (name, value) in captures.filter_map(|capture| Some((capture.field("name")?, capture.field("value")?))) {
            let value = x.lower(value);
            x.local(name_of(name), ExprId::UNKNOWN, value);
        }
        match node.field("type") {
            Some(head) => {
                let list = head.child("lambda_function_type_parameters");
                list.into_iter().flat_map(Node::children).for_each(|it| parameter(x, it, "_".into()));
                let declared = x.lower_type(types::result(head));
                x.returns(declared);
            }
            None => {
                const NUMBERED: [&str; 4] = ["$0", "$1", "$2", "$3"];
                let count = NUMBERED.iter().rposition(|name| node.text().contains(name)).map_or(0, |last| last + 1);
                for &name in &NUMBERED[..count] {
                    x.parameter(Param { name: name.into(), ..Param::default() }, ExprId::UNKNOWN);
                }
            }
        }
        statements(x, Some(node), true);
    })
}
