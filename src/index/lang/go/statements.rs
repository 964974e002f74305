//! Statements and expressions that need more than a role.

use crate::index::extract::{Extractor, Node, Role};
use crate::index::facts::{Bound, Context, Expr, ExprId, Space};

/// One value for each of `count` names: those listed, or the parts of a single one.
pub fn values_for(x: &mut Extractor, right: Option<Node>, count: usize) -> Vec<ExprId> {
    let mut values = match right {
        Some(list) if list.is("expression_list") => x.lower_all(list.children()).to_vec(),
        only => x.lower_all(only).to_vec(),
    };
    // In `v, ok := m[k]` and its like, the first name takes the value itself.
    if let [of] = values[..]
        && count > 1
        && matches!(x.facts[of], Expr::Call { .. })
    {
        return (0..count as u32).map(|index| x.add(Expr::Part { of, index })).collect();
    }
    values.resize(count, ExprId::UNKNOWN);
    values
}

pub fn assignment(x: &mut Extractor, node: Node) {
    let targets = node.field("left").into_iter().flat_map(Node::children);
    let values = values_for(x, node.field("right"), targets.clone().count());
    for (target, value) in targets.zip(values).filter(|(target, _)| target.text() != "_") {
        match () {
            _ if node.has(":=") => x.declare_pattern(target, value),
            _ if node.has("=") => x.assign(target, ExprId::UNKNOWN, value),
            _ => x.update(target),
        }
    }
}

pub fn range(x: &mut Extractor, node: Node) {
    let ranged = x.lower(node.field("right"));
    let parts = [x.quiet_call(ranged, "(key)"), x.add(Expr::Element(ranged))];
    for (target, part) in node.field("left").into_iter().flat_map(Node::children).zip(parts) {
        x.declare_pattern(target, part);
    }
}

pub fn conditional(x: &mut Extractor, node: Node) {
    x.block(|x| {
        x.lower(node.field("initializer"));
        let test = node.field("condition");
        let condition = x.lower(test);
        let is_on_error = test
            .and_then(|test| test.text().strip_suffix(" != nil"))
            .is_some_and(|tested| tested.ends_with("err") || tested.ends_with("Err"));
        let context = if is_on_error { Context::HANDLER } else { Context::empty() };
        let then = |x: &mut Extractor| x.in_context(context, |x| x.lower(node.field("consequence")));
        x.branch(condition, test, then, |x| x.lower(node.field("alternative")));
    });
}

pub fn switch(x: &mut Extractor, node: Node) {
    x.aside(Context::empty(), |x| {
        x.lower(node.field("initializer"));
        x.place.subject = x.lower(node.field("value"));
        for arm in node.children().filter(|arm| arm.kind().ends_with("_case")) {
            let mut constants = x.lower_all(arm.field("value").into_iter().flat_map(Node::children));
            // With no subject, an arm is a condition.
            let condition =
                constants.first().copied().filter(|_| node.field("value").is_none() && constants.len() == 1);
            constants.retain(|_| node.field("value").is_some());
            x.case(&constants, |x| {
                condition.into_iter().for_each(|condition| _ = x.assume(condition, true));
                x.lower(arm.child("statement_list"))
            });
        }
    });
}

pub fn type_switch(x: &mut Extractor, node: Node) {
    x.aside(Context::empty(), |x| {
        x.lower(node.field("initializer"));
        let value = x.lower(node.field("value"));
        for arm in node.children().filter(|arm| arm.kind().ends_with("_case")) {
            x.case(&[], |x| {
                let narrowed = match x.lower_types(arm.fields("type"))[..] {
                    [to] => x.add(Expr::Cast { value, to }),
                    _ => value,
                };
                x.declare_pattern(node.field("alias").and_then(Node::first), narrowed);
                x.lower(arm.child("statement_list"))
            });
        }
    });
}

/// Returning an error that is made here or has a name of its own is Go's way to raise.
pub fn returned(x: &mut Extractor, node: Node) {
    let values = x.lower_all(node.first().into_iter().flat_map(Node::children));
    let last = values.last().copied().unwrap_or_default();
    let is_made =
        |x: &Extractor, callee| matches!(x.facts.dotted(callee).as_deref(), Some("errors.New" | "fmt.Errorf"));
    let name = x.facts.last_name(last).unwrap_or_default();
    let error = match x.facts[last] {
        Expr::Call { callee, args } if is_made(x, callee) => {
            let class = x.quiet_name(Space::Type, "error".into());
            Some(x.add(Expr::New { class, args }))
        }
        Expr::New { .. } => name.ends_with("Error").then_some(last),
        Expr::Name { .. } | Expr::Member { .. } => {
            let rest = name.strip_prefix("Err").or(name.strip_prefix("err"));
            let is_local = x.facts.sites.last().is_none_or(|site| site.expr != last);
            (rest.is_some_and(|rest| rest.starts_with(char::is_uppercase)) && !is_local).then_some(last)
        }
        _ => None,
    };
    match error {
        Some(error) => x.raise(error, node.line()),
        None => {
            x.quote_result(node.first());
            x.return_value(values.first().copied().unwrap_or_default(), node.line());
        }
    }
}

pub fn call(x: &mut Extractor, node: Node) -> ExprId {
    let arguments = node.field("arguments").into_iter().flat_map(Node::children);
    match node.field("function").map_or("", Node::text) {
        "new" | "make" => {
            let to = x.lower_type(arguments.clone().next());
            x.lower_each(arguments.skip(1));
            x.add(Expr::Cast { value: ExprId::UNKNOWN, to })
        }
        _ if let Some(callee) = indexed(x, node.field("function"), node.field("type_arguments")) => {
            let arguments = x.lower_all(arguments);
            x.call(callee, &arguments, node.line())
        }
        callee => {
            let call = x.lower_as(node, &Role::Call { callee: "function", arguments: "arguments" });
            if callee == "panic" {
                x.raise(call, node.line());
            }
            call
        }
    }
}

pub fn conversion(x: &mut Extractor, node: Node) -> ExprId {
    let generic = node.field("type").filter(|it| it.is("generic_type"));
    match generic.and_then(|it| indexed(x, it.field("type"), it.field("type_arguments"))) {
        Some(callee) => {
            let arguments = x.lower_all(node.field("operand"));
            x.call(callee, &arguments, node.line())
        }
        None => x.lower_as(node, &Role::Cast { value: "operand", to: "type" }),
    }
}

/// The grammar takes `handlers[i](x)` for the use of a generic, but a variable is no type argument.
fn indexed(x: &mut Extractor, of: Option<Node>, key: Option<Node>) -> Option<ExprId> {
    let (of, key) = (of?, key?.first()?);
    let bound = x.find_binding(key.text().split('.').next()?.into())?.bound;
    let is_receiver = matches!(bound, Bound::Alias(to) if matches!(x.facts[to], Expr::This(_)));
    if !is_receiver && !matches!(bound, Bound::Local { .. } | Bound::Assigned(_) | Bound::Param(_)) {
        return None;
    }
    let mut value = |node: Node| {
        let mut names = node.text().split('.').map(str::trim);
        let first = x.name(names.next().unwrap_or_default().into(), node.line());
        names.fold(first, |of, name| x.member(of, name.into(), node.line()))
    };
    let is_path = |node: Node| node.text().chars().all(|c| c.is_alphanumeric() || "._".contains(c));
    let (of, key) = (is_path(of) && is_path(key)).then(|| (value(of), value(key)))?;
    Some(x.add(Expr::Index { of, key }))
}

pub fn composite(x: &mut Extractor, node: Node) -> ExprId {
    let written = node.field("type");
    let class = x.lower_type(written);
    node.field("body").map_or(ExprId::UNKNOWN, |body| literal_value(x, body, written, class))
}

/// `written` is the literal's type, which those nested in a slice or map may leave out.
fn literal_value(x: &mut Extractor, body: Node, written: Option<Node>, class: ExprId) -> ExprId {
    let inner = written.and_then(|written| written.field("element").or(written.field("value")));
    let inner_class = match x.facts[class] {
        Expr::Generic { args, .. } if inner.is_some() => x.facts.items(args).last().copied().unwrap_or_default(),
        _ => ExprId::UNKNOWN,
    };
    let element = |x: &mut Extractor, node: Option<Node>| match node.and_then(Node::first) {
        Some(nested) if nested.is("literal_value") => literal_value(x, nested, inner, inner_class),
        value => x.lower(value),
    };
    let mut items = Vec::new();
    for item in body.children() {
        let key = item.field("key");
        let expr = match key.and_then(Node::first) {
            None => {
                items.push(element(x, Some(item)));
                continue;
            }
            Some(name) if name.is("identifier") && inner.is_none() => {
                Expr::Named { name: name.name(), value: element(x, item.field("value")) }
            }
            Some(_) => Expr::Pair { key: element(x, key), value: element(x, item.field("value")) },
        };
        items.push(x.add(expr));
    }
    // The rows of a table leave their type out; the table's own mention of it is enough.
    let is_row = body.field_name() != "body";
    if matches!(x.facts[class], Expr::Name { .. } | Expr::Member { .. } | Expr::Generic { .. })
        && inner.is_none()
        && !is_row
    {
        return x.construct(class, &items, body.line());
    }
    let entries = x.list(&items);
    let is_map = written.is_some_and(|written| written.is("map_type"));
    let value = x.add(if is_map { Expr::Table { entries, members: None } } else { Expr::List(entries) });
    x.add(Expr::Cast { value, to: class })
}

pub fn slice(x: &mut Extractor, node: Node) -> ExprId {
    x.lower_all(node.children()).first().copied().unwrap_or_default()
}

pub fn unary(x: &mut Extractor, node: Node) -> ExprId {
    let operand = x.lower_as(node, &Role::Unary);
    if node.has("<-") { x.add(Expr::Element(operand)) } else { operand }
}
