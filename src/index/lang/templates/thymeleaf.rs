//! Thymeleaf: `th:` attributes and `[[ ]]`, with Spring's expressions inside `${ }` and `*{ }`.

use super::expression::Reader;
use super::html::{self, Attribute, Open, Tag, TagKind};
use super::is_among_templates;
use super::outline::{Outline, Source, enclosed, past_brackets, past_spaces, word_at};
use crate::base::order::Order;
use crate::index::extract::Extractor;
use crate::index::facts::{Expr, ExprId, LiteralKind, ScopeId, ScopeKind, Space};
use std::ops::Range;

/// The attributes that name another template.
const FRAGMENTS: &[&str] = &["insert", "replace", "include", "decorate", "decorator"];
/// These declare what the element's other attributes use, in this order.
const FIRST: &[&str] = &["each", "object", "with"];

pub fn claims(path: &str, text: &str) -> bool {
    let is_attribute = |prefix: &str| {
        text.match_indices(prefix).any(|(at, _)| {
            let name = word_at(text, at + prefix.len());
            text[..at].ends_with(char::is_whitespace) && text[at + prefix.len() + name.len()..].starts_with('=')
        })
    };
    is_among_templates(path) && (text.contains("xmlns:th=") || ["th:", "data-th-"].into_iter().any(is_attribute))
}

pub fn lower(x: &mut Extractor, source: &Source) -> Outline {
    let mut template = Template { x, source, outline: Outline::default(), selection: None };
    let mut elements: Open<Outside> = Open(Vec::new());
    let mut at = 0;
    for tag in html::tags(source.text, 0..source.text.len()) {
        template.inlined(at.min(tag.whole.start)..tag.whole.start);
        at = tag.whole.end;
        let outside = Outside { scope: template.x.place.scope, selection: template.selection };
        template.attributes(&tag);
        let restored = match tag.kind {
            TagKind::Start => {
                elements.0.push((tag.name, outside));
                None
            }
            TagKind::End => elements.close(tag.name),
            TagKind::Empty | TagKind::Comment => Some(outside),
        };
        if let Some(Outside { scope, selection }) = restored {
            template.x.place.scope = scope;
            template.selection = selection;
        }
    }
    template.inlined(at..source.text.len());
    template.outline
}

#[derive(Clone, Copy)]
struct Outside {
    scope: ScopeId,
    selection: Option<ExprId>,
}

struct Template<'r, 'p> {
    x: &'r mut Extractor<'p>,
    source: &'r Source<'r>,
    outline: Outline,
    /// The nearest `th:object`.
    selection: Option<ExprId>,
}

fn own_name<'t>(attribute: &Attribute<'t>) -> Option<&'t str> {
    ["th:", "data-th-", "layout:", "data-layout-"].iter().find_map(|prefix| attribute.name.strip_prefix(prefix))
}

impl Template<'_, '_> {
    fn attributes(&mut self, tag: &Tag) {
        let mut own: Vec<_> = tag.attributes.iter().filter_map(|it| Some((own_name(it)?, it.value.clone()))).collect();
        own.order_by(|(name, _)| FIRST.iter().position(|first| first == name).unwrap_or(FIRST.len()));
        for (name, value) in own {
            match name {
                "each" => self.each(value),
                "with" => self.assignments(value),
                "object" => self.selection = Some(self.expressions(value)),
                _ => {
                    self.expressions(value.clone());
                    if FRAGMENTS.contains(&name) {
                        self.fragment(name, value);
                    }
                }
            }
        }
    }

    /// `pet, status : ${owner.pets}`
    fn each(&mut self, value: Range<usize>) {
        let name = word_at(self.source.text, past_spaces(self.source.text, value.start));
        let list = self.expressions(value);
        let element = self.x.add(Expr::Element(list));
        self.x.open(ScopeKind::Block);
        self.x.local(name.into(), ExprId::UNKNOWN, element);
    }

    /// `first=${pets[0]}, count=${pets.size()}`
    fn assignments(&mut self, value: Range<usize>) {
        let text = &self.source.text[..value.end];
        self.x.open(ScopeKind::Block);
        let mut start = value.start;
        while start < value.end {
            let mut end = start;
            while let Some(next) = self.outline.next(text, end, b",({").filter(|&next| text.as_bytes()[next] != b',') {
                end = past_brackets(text, next).unwrap_or(value.end);
            }
            end = self.outline.next(text, end, b",").unwrap_or(value.end);
            let assigned = self.expressions(start..end);
            self.x.local(word_at(text, past_spaces(text, start)).into(), ExprId::UNKNOWN, assigned);
            start = end + 1;
        }
    }

    /// `~{fragments/layout :: page}`, also without the braces.
    fn fragment(&mut self, attribute: &str, value: Range<usize>) {
        let written = &self.source.text[value.clone()];
        let named: Vec<&str> =
            if written.contains("~{") { written.split("~{").skip(1).collect() } else { vec![written] };
        for fragment in named {
            let template = fragment.split([':', '}', '(']).next().unwrap_or(fragment).trim().trim_matches('\'');
            if !template.is_empty() && template != "this" && !template.contains('$') {
                let callee = self.x.quiet_name(Space::Call, format!("th:{attribute}").into());
                let template = self.x.literal(LiteralKind::Text, template);
                self.x.call(callee, &[template], self.source.line(value.start));
            }
        }
    }

    /// `[[${name}]]` and `[(${name})]` in text.
    fn inlined(&mut self, part: Range<usize>) {
        let text = &self.source.text[..part.end];
        let mut at = part.start;
        while let Some(start) = self.outline.next(text, at, b"[") {
            at = start + 1;
            let marks = [("[[", "]]"), ("[(", ")]")].into_iter().find(|(open, _)| text[start..].starts_with(open));
            if let Some((open, close)) = marks {
                let Some(inlined) = enclosed(text, start, open, close) else { return };
                self.expressions(inlined.inside);
                at = inlined.end;
            }
        }
    }

    /// Lowers each `${ }` and `*{ }` in a value, and gives the last.
    fn expressions(&mut self, value: Range<usize>) -> ExprId {
        let text = &self.source.text[..value.end];
        let mut last = ExprId::UNKNOWN;
        let mut at = value.start;
        while let Some(start) = self.outline.next(text, at, b"$*") {
            at = start + 1;
            if !text[at..].starts_with('{') {
                continue;
            }
            let Some(end) = past_brackets(text, at) else {
                self.outline.faults.push(start);
                break;
            };
            // Doubled braces ask for the value to be formatted.
            let braces = if text[at..].starts_with("{{") { 2 } else { 1 };
            let mut reader = Reader::new(self.x, self.source, at + braces..end - 1);
            reader.selection = self.selection.filter(|_| text[start..].starts_with('*'));
            last = reader.all();
            at = end;
        }
        last
    }
}
