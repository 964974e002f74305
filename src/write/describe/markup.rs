//! Turns the inline markup of Javadoc, JSDoc, reST, Markdown and XML doc comments into text and code.

use super::{Prose, Span};
use crate::base::doc_tag::DocTag;

const HTML_TAGS: &[&str] = &[
    "p",
    "a",
    "b",
    "i",
    "u",
    "em",
    "strong",
    "br",
    "span",
    "div",
    "para",
    "summary",
    "inheritdoc",
    "sup",
    "sub",
    "li",
    "ul",
    "value",
    "small",
    "cite",
    "ol",
    "param",
    "typeparam",
    "returns",
    "remarks",
    "exception",
    "example",
    "list",
    "item",
    "description",
];

const ENTITIES: &[(&str, &str)] = &[
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&amp;", "&"),
    ("&quot;", "\""),
    ("&nbsp;", " "),
    ("&#64;", "@"),
    ("&mdash;", "—"),
];

/// What some markup stands for, and the text after it.
type Read<'t> = Option<(Vec<Span>, &'t str)>;

pub fn clean_inline(text: &str) -> Prose {
    let mut spans = Vec::new();
    let mut rest = text;
    let mut previous = ' ';
    while let Some(first) = rest.chars().next() {
        let starts_word = !previous.is_ascii_alphanumeric();
        let read = match first {
            '`' => backticks(rest),
            '{' => inline_tag(rest),
            ':' if starts_word => role(rest),
            '[' | '!' if starts_word => bracketed(rest),
            '<' => element(rest),
            '*' | '_' if starts_word => emphasis(rest),
            '&' => ENTITIES.iter().find_map(|(entity, plain)| Some((vec![words(plain)], rest.strip_prefix(entity)?))),
            _ => None,
        };
        let (read, after) = read.unwrap_or_else(|| {
            let next = rest.char_indices().skip(1).find(|(_, c)| "`{:[!<*_&".contains(*c));
            let (plain, after) = rest.split_at(next.map_or(rest.len(), |(at, _)| at));
            (vec![words(plain)], after)
        });
        previous = rest[..rest.len() - after.len()].chars().next_back().unwrap_or(' ');
        rest = after;
        for span in read {
            match (spans.last_mut(), span) {
                (Some(Span::Text(last)), Span::Text(text)) => last.push_str(&text),
                (_, Span::Text(text) | Span::Code(text)) if text.is_empty() => {}
                (_, span) => spans.push(span),
            }
        }
    }
    for (i, span) in spans.iter_mut().enumerate() {
        if let Span::Text(text) = span {
            *text = if i == 0 { text.trim_start() } else { text.as_str() }.replace('\t', " ").replace("  ", " ");
        }
    }
    Prose(spans)
}

fn words(text: &str) -> Span {
    Span::Text(text.into())
}

fn code(text: &str) -> Span {
    Span::Code(text.trim().into())
}

/// Code, or a reST link: `` `label <address>`_ ``.
fn backticks(text: &str) -> Read<'_> {
    let fence = if text.starts_with("``") { "``" } else { "`" };
    let (inside, rest) = text[fence.len()..].split_once(fence)?;
    if fence == "`" && rest.starts_with('_') {
        return Some((vec![words(inside.split(" <").next().unwrap_or(inside))], rest.trim_start_matches('_')));
    }
    Some((vec![code(inside)], rest))
}

fn inline_tag(text: &str) -> Read<'_> {
    let (tag, rest) = DocTag::read(text)?;
    Some((vec![if tag.is_code { code(&tag.text) } else { words(&tag.text) }], rest))
}

/// `` :class:`~a.B` ``, `` :ref:`label <target>` ``.
fn role(text: &str) -> Read<'_> {
    let (name, rest) = text[1..].split_once(":`")?;
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b':') {
        return None;
    }
    let (inside, rest) = rest.split_once('`')?;
    let label = inside.split_once('<').map_or(inside, |(label, _)| label.trim_end());
    let label = if label.starts_with('~') { label.rsplit('.').next().unwrap_or(label) } else { label };
    let label = label.trim_start_matches(['~', '.', '!', '/']);
    let span = match name {
        "pep" | "rfc" => words(&format!("{} {label}", name.to_uppercase())),
        "ref" | "doc" | "term" => words(label),
        _ => code(label),
    };
    Some((vec![span], rest))
}

/// `[label](address)`, `[label][name]`, `` [`Code`] ``, `[pkg.Name]`, or an image.
fn bracketed(text: &str) -> Read<'_> {
    let (label, rest) = text.strip_prefix("![").or_else(|| text.strip_prefix('['))?.split_once(']')?;
    let after_target = match rest.chars().next() {
        Some('(') => rest.split_once(')').map(|(_, rest)| rest.strip_prefix(')').unwrap_or(rest)),
        Some('[') => rest.split_once(']').map(|(_, rest)| rest),
        _ => None,
    };
    let is_path = label.starts_with(|c: char| c.is_ascii_alphabetic())
        && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._:/".contains(&byte));
    match after_target {
        _ if label.contains('[') => None,
        Some(rest) if text.starts_with('!') => Some((Vec::new(), rest)),
        Some(rest) => Some((clean_inline(label).0, rest)),
        None if label.starts_with('`') || is_path => Some((vec![code(label.trim_matches('`'))], rest)),
        None => None,
    }
}

/// `<code>x</code>`, `<see cref="X"/>`, or an HTML tag to drop. `List<T>` is none of these.
fn element(text: &str) -> Read<'_> {
    let (tag, rest) = text[1..].split_once('>')?;
    let name = tag.trim_start_matches('/').split([' ', '/']).next()?;
    match name {
        "code" | "c" | "tt" if !tag.starts_with('/') => {
            let (inside, rest) = rest.split_once(&format!("</{name}>"))?;
            let inside = ENTITIES.iter().fold(inside.to_owned(), |text, (entity, plain)| text.replace(entity, plain));
            Some((vec![code(&inside)], rest))
        }
        "see" | "seealso" | "paramref" | "typeparamref" if tag.ends_with('/') => {
            let target = tag.split(['"', '\'']).nth(1)?;
            let is_prefixed = target.get(1..2) == Some(":");
            let path = target.split('(').next().unwrap_or(target);
            Some((vec![code(if is_prefixed { path.rsplit(['.', ':']).next()? } else { target })], rest))
        }
        "br" | "p" | "li" => Some((vec![words(" ")], rest)),
        _ if name == "see" || HTML_TAGS.contains(&name) => Some((Vec::new(), rest)),
        _ if tag.starts_with("http") => Some((vec![words(tag)], rest)),
        _ => None,
    }
}

/// `**bold**`, `*slanted*` and `_slanted_`, but not `*args` or `__init__`.
fn emphasis(text: &str) -> Read<'_> {
    let mark = ["**", "*", "_"].into_iter().find(|mark| text.starts_with(mark))?;
    let (inside, rest) = text[mark.len()..].split_once(mark)?;
    let is_tight = inside.starts_with(char::is_alphanumeric) && !inside.ends_with([' ', ',']);
    let is_whole = !rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '*');
    (is_tight && is_whole && inside.len() <= 80).then(|| (clean_inline(inside).0, rest))
}
