//! The types that JSDoc comments give to JavaScript.

use super::types;
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{DefId, Expr, ExprId, Reach, Space};

/// TypeScript ignores types in comments.
pub fn is_untyped(x: &Extractor) -> bool {
    !matches!(crate::base::paths::extension(x.path), "ts" | "tsx" | "mts" | "cts")
}

/// A definition's doc comment, if it may hold types.
pub fn tags_of(x: &Extractor, def: Option<DefId>) -> String {
    let doc = def.map(|def| &*x.facts[def].doc).filter(|doc| is_untyped(x) && doc.contains('{'));
    doc.unwrap_or_default().into()
}

/// For each `tag {type} name` in a comment: the type and the name.
fn tags<'d>(doc: &'d str, tag: &'static str) -> impl Iterator<Item = (&'d str, &'d str)> {
    doc.split(tag).skip(1).filter_map(|after| {
        let after = after.strip_prefix('s').unwrap_or(after).trim_start().strip_prefix('{')?;
        let mut depth = 1;
        let end = after.find(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        })?;
        let name = after[end + 1..].trim_start_matches([' ', '[']);
        Some((&after[..end], &name[..name.find(|c| !is_name_part(c) && c != '.').unwrap_or(name.len())]))
    })
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

fn lower(x: &mut Extractor, written: Option<(&str, &str)>) -> ExprId {
    const MAX_TYPE_BYTES: usize = 300;
    written.filter(|(it, _)| it.len() <= MAX_TYPE_BYTES).map_or(ExprId::UNKNOWN, |(mut it, _)| union(x, &mut it))
}

pub fn parameter(x: &mut Extractor, doc: &str, name: &str) -> ExprId {
    lower(x, tags(doc, "@param").find(|&(_, documented)| documented == name))
}

pub fn result(x: &mut Extractor, doc: &str) -> ExprId {
    lower(x, tags(doc, "@return").next())
}

pub fn variable(x: &mut Extractor, doc: &str) -> ExprId {
    lower(x, tags(doc, "@type").next())
}

/// The `@type` in the comment above a statement.
pub fn above(x: &mut Extractor, statement: Node) -> ExprId {
    if !statement.source(0..statement.start()).trim_end().ends_with("*/") || !is_untyped(x) {
        return ExprId::UNKNOWN;
    }
    let doc = x.doc_above(statement);
    variable(x, &doc)
}

/// `@typedef {Type} Name` and `@import { Name } from "module"`, wherever they stand.
pub fn type_definitions(x: &mut Extractor, program: Node) {
    if !is_untyped(x) {
        return;
    }
    let text = program.whole_source();
    for (written, name) in tags(text, "@typedef") {
        let target = lower(x, Some((written, name)));
        x.alias(name, target, Reach::Both);
    }
    for line in text.split("@import ").skip(1).filter_map(|after| after.lines().next()) {
        let Some((names, source)) = line.trim_start().strip_prefix('{').and_then(|it| it.split_once('}')) else {
            continue;
        };
        let Some(source) = source.split(['"', '\'']).nth(1) else { continue };
        let module = x.module(source);
        for item in names.split(',') {
            let (name, alias) = item.split_once(" as ").unwrap_or((item, item));
            let target = x.quiet_member(module, name.trim());
            x.alias(alias.trim(), target, Reach::Inside);
        }
    }
}

fn eat(rest: &mut &str, sign: &str) -> bool {
    rest.trim_start().strip_prefix(sign).map(|after| *rest = after).is_some()
}

fn word<'d>(rest: &mut &'d str) -> &'d str {
    let (word, after) = rest.split_at(rest.find(|c| !is_name_part(c)).unwrap_or(rest.len()));
    *rest = after;
    word
}

fn union(x: &mut Extractor, rest: &mut &str) -> ExprId {
    let mut options = vec![single(x, rest)];
    while eat(rest, "|") {
        options.push(single(x, rest));
    }
    x.either(&options)
}

fn single(x: &mut Extractor, rest: &mut &str) -> ExprId {
    let mut lists = usize::from(eat(rest, "..."));
    *rest = rest.trim_start_matches([' ', '?', '!']);
    let mut written = if eat(rest, "(") { (union(x, rest), eat(rest, ")")).0 } else { named(x, rest) };
    while eat(rest, "[]") {
        lists += 1;
    }
    for _ in 0..lists {
        let array = x.add(Expr::Builtin("Array".into()));
        written = x.generic(array, &[written]);
    }
    written
}

fn named(x: &mut Extractor, rest: &mut &str) -> ExprId {
    let mut written = match word(rest) {
        "" => return ExprId::UNKNOWN,
        "this" => x.add(Expr::This(x.place.scope)),
        "import" => {
            let Some((source, after)) = rest.split_once(')') else { return ExprId::UNKNOWN };
            *rest = after;
            x.module(source.trim_matches(['(', '"', '\'', ' ']))
        }
        name => types::predefined(x, name).unwrap_or_else(|| x.quiet_name(Space::Type, name.into())),
    };
    while eat(rest, ".") && !rest.starts_with('<') {
        written = x.add(Expr::Member { of: written, name: word(rest).into(), space: Space::Type });
    }
    if !eat(rest, "<") {
        return written;
    }
    let mut args = vec![union(x, rest)];
    while eat(rest, ",") {
        args.push(union(x, rest));
    }
    eat(rest, ">");
    x.generic(written, &args)
}
