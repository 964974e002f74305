//! Calls, members and operators.
//!
//! The grammar reads `a + b.c()` as `(a + b.c)()`, and `try f() { }` as `(try f()) { }`. So suffixes are
//! gathered first, and then handed to the last operand of whatever they were put on.

use super::definitions::name_of;
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Context, Expr, ExprId, Operator, Space, special};
use crate::index::lang::members::builtin;

pub fn name(x: &mut Extractor, node: Node) -> ExprId {
    match node.text() {
        "Self" => x.add(Expr::SelfType(x.place.scope)),
        _ => x.name(name_of(node), node.line()),
    }
}

/// `.name`, a member of the type that its context will supply.
pub fn implicit_member(x: &mut Extractor, name: Node) -> ExprId {
    let open = x.add(Expr::Unknown);
    let class = x.add(Expr::TypeOf(open));
    member(x, class, name)
}

/// Supplies the context of the implicit members in `value`: an expression of the wanted type.
fn supply(x: &mut Extractor, mut value: ExprId, context: Expr) {
    loop {
        value = match x.facts[value] {
            Expr::Unknown if value != ExprId::UNKNOWN => return x.facts[value] = context,
            Expr::Call { callee: inner, .. }
            | Expr::New { class: inner, .. }
            | Expr::Member { of: inner, .. }
            | Expr::Named { value: inner, .. }
            | Expr::Binary { op: Operator::Or, right: inner, .. }
            | Expr::TypeOf(inner) => inner,
            Expr::Either(options) => {
                return x.facts.items(options).to_vec().into_iter().for_each(|option| supply(x, option, context));
            }
            Expr::List(items) if items.len > 0 => {
                let list = x.add(context);
                return x.facts.items(items).to_vec().into_iter().for_each(|item| supply(x, item, Expr::Element(list)));
            }
            _ => return,
        }
    }
}

pub fn expect_type(x: &mut Extractor, value: ExprId, to: ExprId) {
    supply(x, value, Expr::Cast { value: ExprId::UNKNOWN, to });
}

pub fn expect_like(x: &mut Extractor, value: ExprId, model: ExprId) {
    supply(x, value, Expr::Cast { value: model, to: ExprId::UNKNOWN });
}

pub fn chain(x: &mut Extractor, node: Node) -> ExprId {
    with_suffixes(x, node, Vec::new())
}

/// `suffixes` are those of the expressions around `node`, outermost first.
fn with_suffixes<'t>(x: &mut Extractor, mut node: Node<'t>, mut suffixes: Vec<Node<'t>>) -> ExprId {
    while matches!(node.kind(), "call_expression" | "navigation_expression" | "postfix_expression")
        || matches!(node.kind(), "constructor_expression" | "macro_invocation")
    {
        let Some(first) = node.first() else { return ExprId::UNKNOWN };
        suffixes.extend(node.last().filter(|last| last.kind().ends_with("_suffix")));
        node = first;
    }
    let (Some(first), Some(last)) = (node.first(), node.last()) else { return primary(x, node, suffixes) };
    match node.kind() {
        "try_expression" | "await_expression" => with_suffixes(x, last, suffixes),
        "prefix_expression" if !node.text().starts_with('.') => {
            let operand = with_suffixes(x, last, suffixes);
            match (node.text().as_bytes().first(), x.facts[operand]) {
                (Some(b'!'), _) => x.add(Expr::Not(operand)),
                (Some(b'&'), _) => operand,
                (Some(b'-'), Expr::Literal { kind, .. }) => x.literal(kind, node.text()),
                _ => x.add(Expr::Binary { op: Operator::Other, left: ExprId::UNKNOWN, right: operand }),
            }
        }
        "prefix_expression" => {
            // The member's own suffixes may be inside the node too.
            let mut name = last;
            while let Some(inner) = name.first().filter(|_| !name.is("simple_identifier")) {
                suffixes.extend(name.last().filter(|last| last.kind().ends_with("_suffix")));
                name = inner;
            }
            let base = implicit_member(x, name);
            apply(x, base, name.line(), suffixes)
        }
        "ternary_expression" => {
            let condition = x.lower(first);
            let then = |x: &mut Extractor| x.lower(node.field("if_true"));
            let sides = x.branch(condition, Some(first), then, |x| with_suffixes(x, last, suffixes));
            x.either(&sides)
        }
        _ if first != last && is_binary(node) => binary(x, first, last, suffixes),
        _ => primary(x, node, suffixes),
    }
}

fn is_binary(node: Node) -> bool {
    node.field("lhs").or(node.field("if_nil")).or(node.field("end")).is_some()
}

fn binary<'t>(x: &mut Extractor, first: Node<'t>, last: Node<'t>, suffixes: Vec<Node<'t>>) -> ExprId {
    let op = match first.source(first.end()..last.start()).trim() {
        "==" | "===" => Operator::Equal,
        "!=" | "!==" => Operator::NotEqual,
        "&&" => Operator::And,
        "||" | "??" => Operator::Or,
        "+" => Operator::Add,
        "<" | ">" | "<=" | ">=" => Operator::Compare,
        _ => Operator::Other,
    };
    let left = x.lower(first);
    let context = if matches!(op, Operator::And | Operator::Or) { Context::BRANCH } else { Context::empty() };
    let right = x.in_context(context, |x| with_suffixes(x, last, suffixes));
    expect_like(x, right, left);
    x.add(Expr::Binary { op, left, right })
}

fn primary(x: &mut Extractor, node: Node, suffixes: Vec<Node>) -> ExprId {
    if let ("defer", [block]) = (node.text(), &suffixes[..]) {
        x.aside(Context::CLEANUP, |x| x.lower(block.first().and_then(|it| it.child("statements"))));
        return ExprId::UNKNOWN;
    }
    // `!(a)` is read as a call of the operator.
    if let ("!" | "-" | "~", [.., list]) = (node.text(), &suffixes[..]) {
        let operand = arguments(x, *list).pop().unwrap_or_default();
        let operand = apply(x, operand, node.line(), suffixes[..suffixes.len() - 1].to_vec());
        return if node.text() == "!" { x.add(Expr::Not(operand)) } else { ExprId::UNKNOWN };
    }
    let base = match node.kind() {
        // `[Item]()` makes an empty array.
        "array_literal" | "dictionary_literal" if suffixes.last().is_some_and(|it| it.text() == "()") => {
            let args = x.lower_types(node.children());
            builtin(x, if args.len() == 1 { "Array" } else { "Dictionary" }, &args)
        }
        // What is left of an operator that the grammar could not complete.
        _ if is_binary(node)
            || matches!(
                node.kind(),
                "try_expression" | "await_expression" | "prefix_expression" | "ternary_expression"
            ) =>
        {
            x.lower_children(node)
        }
        _ => x.lower(node),
    };
    apply(x, base, node.end_line(), suffixes)
}

fn member(x: &mut Extractor, of: ExprId, name: Node) -> ExprId {
    match name.text() {
        "self" => of,
        // `Type.init(...)` is `Type(...)`.
        "init" if !matches!(x.facts[of], Expr::This(_) | Expr::Super(_)) => of,
        "init" => x.member(of, special::NEW.into(), name.line()),
        _ => x.member(of, name_of(name), name.line()),
    }
}

fn apply(x: &mut Extractor, mut of: ExprId, mut line: u32, mut suffixes: Vec<Node>) -> ExprId {
    while let Some(suffix) = suffixes.pop() {
        if suffix.is("navigation_suffix") {
            of = suffix.last().map_or(ExprId::UNKNOWN, |name| member(x, of, name));
            line = suffix.end_line();
            continue;
        }
        let is_index = suffix.text().starts_with('[');
        if !is_index {
            x.absorb(of);
        }
        let trailing = suffixes.pop_if(|next| !is_index && next.text().starts_with('{'));
        let args: Vec<ExprId> = [suffix].into_iter().chain(trailing).flat_map(|it| arguments(x, it)).collect();
        if is_index {
            of = x.add(Expr::Index { of, key: args.first().copied().unwrap_or_default() });
            continue;
        }
        of = x.call_if_present(suffix, "?.", |x| x.call(of, &args, line));
        for (&argument, index) in args.iter().zip(0..) {
            supply(x, argument, Expr::Argument { call: of, index });
        }
    }
    of
}

fn arguments(x: &mut Extractor, suffix: Node) -> Vec<ExprId> {
    let listed = suffix.child("value_arguments").into_iter().flat_map(Node::children);
    let listed = listed.map(|argument| (argument.field("name"), argument.field("value")));
    let closures = suffix.children().filter(|it| it.is("lambda_literal"));
    let closures = closures.map(|it| (it.previous().filter(|label| label.is("simple_identifier")), Some(it)));
    listed.chain(closures).map(|(label, value)| labelled(x, label, value)).collect()
}

fn labelled(x: &mut Extractor, label: Option<Node>, value: Option<Node>) -> ExprId {
    let value = x.lower(value);
    label.map_or(value, |label| x.add(Expr::Named { name: name_of(label), value }))
}

/// `@Name` or `@Name(arguments)`. Only its literal arguments are read, since the others may be any tokens.
pub fn attribute(x: &mut Extractor, node: Node) -> ExprId {
    let Some(name) = node.first() else { return ExprId::UNKNOWN };
    let callee = x.name_in(Space::Type, name.name(), name.line());
    let args = x.lower_list(name.following().filter(|it| it.kind().ends_with("_literal")));
    if name.end() == node.end() { callee } else { x.add(Expr::Call { callee, args }) }
}

pub fn check(x: &mut Extractor, node: Node) -> ExprId {
    let (left, right) = (x.lower(node.first()), x.lower_type(node.last()));
    x.add(Expr::Binary { op: Operator::Is, left, right })
}

pub fn tuple(x: &mut Extractor, node: Node) -> ExprId {
    match x.lower_all(node.fields("value"))[..] {
        [only] => only,
        ref parts => {
            let parts = x.list(parts);
            x.add(Expr::Tuple(parts))
        }
    }
}

pub fn dictionary(x: &mut Extractor, node: Node) -> ExprId {
    let pair = |(key, value): (Node, Node)| {
        let (key, value) = (x.lower(key), x.lower(value));
        x.add(Expr::Pair { key, value })
    };
    let pairs: Vec<ExprId> = node.fields("key").zip(node.fields("value")).map(pair).collect();
    let entries = x.list(&pairs);
    x.add(Expr::Table { entries, members: None })
}
