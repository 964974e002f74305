//! Statements that need more than a role.

use super::declarations;
use super::declarators::Declarator;
use super::tokens::{is_capitals, split_word};
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Context, Expr, ExprId};

/// Outside a function it can only be the parser's way past an error, and must not hide what it holds.
pub fn block(x: &mut Extractor, node: Node) {
    if x.function_scope().is_some() {
        x.block(|x| x.lower_children(node));
    } else {
        x.lower_children(node);
    }
}

pub fn conditional(x: &mut Extractor, node: Node) {
    let test = node.field("condition");
    let context = if test.is_some_and(tests_for_error) { Context::HANDLER } else { Context::empty() };
    x.block(|x| {
        let condition = x.lower(test);
        let then = |x: &mut Extractor| x.in_context(context, |x| x.lower(node.field("consequence")));
        x.branch(condition, test, then, |x| x.lower(node.field("alternative")));
    });
}

/// `if (err)`, `if ((error = run()) < 0)`, `if (rc < 0)`.
fn tests_for_error(test: Node) -> bool {
    let text = test.text().trim_start_matches(['(', ' ']);
    let is_negative = text.ends_with("< 0)") && !text.contains("&&");
    match split_word(text) {
        ("err" | "error", rest) => is_negative || matches!(rest, ")" | " != 0)"),
        ("rc" | "ret", _) => is_negative,
        _ => false,
    }
}

pub fn switch(x: &mut Extractor, node: Node) {
    let subject = x.lower(node.field("condition"));
    x.switch(subject, |x| {
        let (mut constants, mut is_default) = (Vec::new(), false);
        for arm in node.field("body").into_iter().flat_map(Node::children) {
            if !arm.is("case_statement") {
                x.lower(arm);
                continue;
            }
            is_default |= arm.field("value").is_none();
            constants.extend(x.lower_all(arm.field("value")));
            // Labels with nothing between them share one body.
            let body = arm.children().filter(|child| child.field_name() != "value");
            if body.clone().next().is_some() {
                x.case(if is_default { &[] } else { &constants }, |x| x.lower_each(body));
                (constants, is_default) = (Vec::new(), false);
            }
        }
        Default::default()
    });
}

/// Also a macro that heads a loop, which `prepare` has disguised as `while`.
pub fn while_loop(x: &mut Extractor, node: Node) {
    let (word, _) = split_word(node.text());
    if word == "while" {
        return x.aside(Context::LOOP, |x| _ = x.lower_children(node));
    }
    let mut args = Vec::new();
    let mut rest = node.field("condition").and_then(Node::last);
    while let Some(argument) = rest {
        let is_list = argument.is("comma_expression");
        args.push(x.lower(if is_list { argument.field("left") } else { rest }));
        rest = argument.field("right").filter(|_| is_list);
    }
    let callee = x.name(word.into(), node.line());
    x.call(callee, &args, node.line());
    x.aside(Context::LOOP, |x| x.lower(node.field("body")));
}

pub fn range_loop(x: &mut Extractor, node: Node) {
    x.block(|x| {
        x.lower(node.field("initializer"));
        let (of, declared) = (x.lower(node.field("right")), x.lower_type(node.field("type")));
        x.aside(Context::LOOP, |x| {
            let element = x.add(Expr::Element(of));
            declarations::bind(x, Declarator::of(node.field("declarator")), declared, element);
            x.lower(node.field("body"));
        });
    });
}

pub fn handler(x: &mut Extractor, node: Node) {
    x.aside(Context::HANDLER, |x| {
        if let Some(caught) = node.field("parameters").and_then(Node::first) {
            let declared = x.lower_type(caught.field("type"));
            declarations::bind(x, Declarator::of(caught.field("declarator")), declared, ExprId::UNKNOWN);
        }
        x.lower(node.field("body"));
    });
}

/// Returning an error code is how C raises.
pub fn returned(x: &mut Extractor, node: Node) {
    let code = node.first().and_then(|value| match value.kind() {
        "unary_expression" => {
            value.last().filter(|it| value.has("-") && is_capitals(it.text()) && it.text().starts_with('E'))
        }
        _ => Some(value).filter(|it| is_error_code(it.text())),
    });
    match code.filter(|code| code.is("identifier")) {
        Some(code) => {
            let error = x.lower(code);
            x.raise(error, node.line());
        }
        None => {
            let value = x.lower_children(node);
            x.quote_result(node.first());
            x.return_value(value, node.line());
        }
    }
}

/// `ERR_FULL`, `LIB_ERROR_IO`; never `NO_ERROR` or `ERROR_SUCCESS`.
fn is_error_code(name: &str) -> bool {
    let has = |words: &[&str]| name.split('_').any(|part| words.contains(&part));
    name.len() < 80 && has(&["ERR", "ERROR"]) && !has(&["NO", "NONE", "OK", "SUCCESS", "NOERROR"])
}

/// A `goto` may come from anywhere, so nothing is known to hold after a label.
pub fn labelled(x: &mut Extractor, node: Node) {
    x.place.guard = None;
    x.lower_children(node);
}
