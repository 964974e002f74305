//! `#include`, `#define`, and functions that a macro heads.

use super::declarators::{define_unnamed, definition as definition_at};
use super::directives::is_guard_value;
use super::tokens::{Kind, Token, Tokens, directive, partners, split_word};
use super::words::{is_attribute, is_keyword, is_record};
use crate::base::text::{one_line, shorten};
use crate::index::extract::{Definition, Extractor, Node, Place, strip_comment_markers};
use crate::index::facts::{
    DefFlags, DefId, ExprId, LiteralKind, Name, Param, ScopeKind, Space, SymbolKind, Visibility,
};

const MAX_SIGNATURE_CHARS: usize = 120;

pub fn include(x: &mut Extractor, node: Node) {
    let Some(written) = node.field("path").map(Node::text).filter(|it| it.starts_with(['"', '<'])) else { return };
    // The locator tells the two forms apart by the `<`.
    let specifier = written.trim_matches(['"', '>']);
    let module = x.module(specifier);
    x.import(module, specifier.trim_start_matches('<'), node.line());
}

/// Whether the line above `#define NAME` tests for that name.
fn is_include_guard(node: Node, name: &str) -> bool {
    let above = node.source(0..node.start()).trim_end().rsplit('\n').next().unwrap_or("");
    matches!(directive(above), ("ifndef" | "if", test) if test.contains(name))
}

pub fn definition(x: &mut Extractor, node: Node) {
    let Some(name) = node.field("name") else { return };
    let rest = node.source(name.end()..node.end());
    if is_guard_value(rest) && is_include_guard(node, name.text()) {
        return;
    }
    let tokens: Vec<Token> = Tokens::of_directive(rest).collect();
    let has_parameters = rest.starts_with('(');
    let split = tokens.iter().position(|token| has_parameters && token.text == ")").map_or(0, |close| close + 1);
    let (head, body) = tokens.split_at(split);
    // A macro belongs to no function, type or namespace.
    x.nested(|x| {
        x.place = Place::default();
        let end = tokens.last().map_or(0, Token::end);
        let doc = Some(x.doc_above(node)).filter(|doc| !doc.is_empty());
        let doc = doc.or_else(|| Some(strip_comment_markers(rest[end..].trim()).trim().into()));
        let def = x.define(Definition { doc, ..definition_at(x, node, name.name(), SymbolKind::Macro) });
        let shown = &rest[..head.last().map_or(end, Token::end)];
        let signature = one_line(&format!("#define {}{}", name.text(), shown.replace("\\\n", " ")));
        x.facts[def].signature = shorten(&signature, MAX_SIGNATURE_CHARS).into();
        let body = Body { text: rest, tokens: body, line: name.line() };
        if has_parameters {
            x.function(Some(def), ScopeKind::Function, |x| {
                parameters(x, head);
                body.lower(x, def);
            });
        } else {
            x.facts[def].value = body.lower(x, def);
            x.facts[def].sites.end = x.facts.sites.len() as u32;
        }
    });
}

fn parameters(x: &mut Extractor, head: &[Token]) {
    let inner = head.get(1..head.len().saturating_sub(1)).unwrap_or_default();
    for tokens in inner.split(|token| token.text == ",") {
        let Some(first) = tokens.first() else { continue };
        let name = if first.is_word() { first.text } else { "__VA_ARGS__" };
        x.parameter(Param { name: name.into(), variadic: tokens.len() > 1, ..Param::default() }, ExprId::UNKNOWN);
    }
}

/// What a macro stands for. It need not be whole code, so only its names and calls are read.
struct Body<'a> {
    text: &'a str,
    tokens: &'a [Token<'a>],
    line: u32,
}

impl Body<'_> {
    /// Gives the name or literal that it consists of, if it does.
    fn lower(&self, x: &mut Extractor, def: DefId) -> ExprId {
        x.place.owner = Some(def);
        let (partners, mut line, mut counted) = (partners(self.tokens), self.line, 0);
        let text = |at: usize| self.tokens.get(at).map_or("", |token| token.text);
        let mut last = ExprId::UNKNOWN;
        let mut at = 0;
        while let Some(token) = self.tokens.get(at) {
            let before = text(at.wrapping_sub(1));
            at += 1;
            let is_own = !matches!(before, "." | "->" | "#" | "##") && text(at) != "##";
            if !token.is_word() || !is_own || is_keyword(token.text) || is_attribute(token.text) {
                continue;
            }
            line += self.text[counted..token.start].matches('\n').count() as u32;
            counted = token.start;
            let name = Name::from(token.text);
            // A name after a type is being declared.
            let is_declared = at > 1 && self.tokens[at - 2].is_word() && !matches!(before, "return" | "else" | "new");
            if is_declared && !is_record(before)
                || x.binding_in(x.place.scope, name).is_some() && x.function_scope().is_some()
            {
                continue;
            }
            let space = if is_record(before) || text(at) == "::" { Space::Type } else { Space::Value };
            last = x.name_in(space, name, line);
            while text(at) == "::" && self.tokens.get(at + 1).is_some_and(Token::is_word) {
                last = x.member(last, text(at + 1).into(), line);
                at += 2;
                x.want(last, if text(at) == "::" { Space::Type } else { Space::Value });
            }
            if text(at) == "(" && text(at + 1) != "*" {
                let inner = std::iter::successors(Some(at + 1), |&it| partners.get(it).map(|end| end + 1));
                let commas = inner.take_while(|&it| it < partners[at]).filter(|&it| text(it) == ",").count();
                x.call(last, &vec![ExprId::UNKNOWN; commas + usize::from(text(at + 1) != ")")], line);
            }
        }
        match self.tokens {
            [only] if only.text.starts_with('"') => x.literal(LiteralKind::Text, only.text.trim_matches('"')),
            [only] if only.kind == Kind::Literal => x.literal(LiteralKind::Number, only.text),
            [_] => last,
            _ => ExprId::UNKNOWN,
        }
    }
}

/// `TEST(Suite, Name) { ... }`, which `prepare` has disguised as a function with a type of one letter.
pub fn headed_function(x: &mut Extractor, node: Node) -> bool {
    let (word, rest) = split_word(node.text());
    let is_disguised = node.field("type").is_some_and(|it| it.text().len() == 1) && word.len() > 2;
    let Some(body) = node.field("body").filter(|_| is_disguised) else { return false };
    let tokens = Tokens::of_file(&rest[..body.start() - node.start() - word.len()]);
    let arguments: Vec<Token> = tokens.filter(|token| token.kind != Kind::Sign).take(3).collect();
    let is_test = ["TEST", "SCENARIO", "BENCHMARK"].iter().any(|mark| word.contains(mark));
    let (suite, name) = match arguments[..] {
        [suite, name, ..] if is_test && suite.is_word() => (Some(suite.text), name.text),
        [name, ..] => (None, name.text),
        [] => (None, word),
    };
    let define = |x: &mut Extractor| {
        let flags = if is_test { DefFlags::TEST } else { DefFlags::empty() };
        let plain = Definition::new(node, name.trim_matches('"'), SymbolKind::Function);
        let def = define_unnamed(x, Definition { flags, visibility: Visibility::Public, ..plain });
        // The macro registers it somewhere, as a decorator would.
        x.decorate(def, |x| vec![x.name(word.into(), node.line())]);
        x.function(Some(def), ScopeKind::Function, |x| _ = x.lower(body));
    };
    match suite {
        // Longer names than the plain one mark tests that run in a fixture class.
        Some(fixture) if word != "TEST" => {
            x.extension(fixture, node.line(), |x| (x.quiet_name(Space::Type, fixture.into()), Vec::new()), define);
        }
        _ => x.nested(|x| {
            x.place.prefix = suite.unwrap_or("").into();
            define(x);
        }),
    }
    true
}
