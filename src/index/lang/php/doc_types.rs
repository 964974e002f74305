//! Types written in doc comments, which say what an `array` holds.

use super::names;
use crate::index::extract::Extractor;
use crate::index::facts::{Context, Expr, ExprId, LiteralKind};
use crate::index::lang::members::builtin;

/// The type after `tag`; for `@param`, of the variable `name`. Unknown if there is none.
pub fn tagged(x: &mut Extractor, doc: &str, tag: &str, name: Option<&str>, line: u32) -> ExprId {
    let text = doc.lines().find_map(|line| {
        let parts = split_outside_brackets(line.trim().strip_prefix(tag)?.trim_start(), ' ');
        let variable = parts.iter().skip(1).find(|part| !part.is_empty()).map(|it| it.trim_start_matches(['.', '&']));
        parts.first().copied().filter(|_| name.is_none() || variable == name)
    });
    text.filter(|text| text.len() <= 200)
        .map_or(ExprId::UNKNOWN, |text| x.in_context(Context::TYPE, |x| lower(x, text, line)))
}

fn split_outside_brackets(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from("<({".contains(c)) - i32::from(">)}".contains(c));
        c == separator && depth == 0
    };
    text.split(is_separator).collect()
}

fn lower(x: &mut Extractor, text: &str, line: u32) -> ExprId {
    let text = text.trim().trim_start_matches('?');
    let options = split_outside_brackets(text, '|');
    if options.len() > 1 {
        let options: Vec<ExprId> = options.into_iter().map(|option| lower(x, option, line)).collect();
        return x.either(&options);
    }
    if let Some(item) = text.strip_suffix("[]") {
        let item = lower(x, item.trim_matches(['(', ')']), line);
        return builtin(x, "array", &[item]);
    }
    if let Some((base, args)) = text.strip_suffix('>').and_then(|text| text.split_once('<')) {
        let item = split_outside_brackets(args, ',').last().map_or(ExprId::UNKNOWN, |item| lower(x, item, line));
        let base = lower(x, base, line);
        return x.generic(base, &[item]);
    }
    match text {
        "$this" => x.add(Expr::SelfType(x.place.scope)),
        "null" | "false" | "void" => x.literal(LiteralKind::Null, "null"),
        _ if text.is_empty() || !text.chars().all(|c| c.is_alphanumeric() || "_\\-".contains(c)) => ExprId::UNKNOWN,
        _ if text.starts_with(char::is_lowercase) && !matches!(text, "self" | "static") => builtin(x, text, &[]),
        _ => names::written(x, text, line),
    }
}
