//! Turns a user's pattern into ast-grep patterns for one grammar.
//!
//! Most grammars take an expression only inside a function, and a method only inside a class. So the pattern
//! is parsed in several surroundings, and each clean parse gives one reading of it.

use crate::index::extract::parse_within_budget;
use crate::index::lang::{Snippets, Spelling};
use ast_grep_core::matcher::PatternBuilder;
use ast_grep_core::meta_var::MetaVariable;
use ast_grep_core::tree_sitter::{LanguageExt, StrDoc};
use ast_grep_core::{AstGrep, Pattern, PatternError};
use regex::{Captures, Regex};
use std::sync::LazyLock;
use tree_sitter::Node;

/// `$NAME` and `$$$NAME` are spelt with these, which every grammar reads as a name.
const ONE: &str = "obsone_";
const MANY: &str = "obsmany_";
/// Each variable up to this many is tried in both spellings; the later ones follow the last.
const MAX_RESPELT: usize = 6;

static VARIABLE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"\$\$\$([A-Z_][A-Z0-9_]*\b)?|\$([A-Z_][A-Z0-9_]*)\b").ok());

pub type Document = AstGrep<StrDoc<Syntax>>;

#[derive(Clone)]
pub struct Syntax(pub tree_sitter::Language);

impl Syntax {
    /// `None` if the parser gave up.
    pub fn parse(&self, src: String) -> Option<Document> {
        let tree = parse_within_budget(&self.0, &src).ok()?;
        Some(AstGrep::doc(StrDoc { src, lang: self.clone(), tree }))
    }
}

impl ast_grep_core::Language for Syntax {
    fn kind_to_id(&self, kind: &str) -> u16 {
        self.0.id_for_node_kind(kind, true)
    }

    fn field_to_id(&self, field: &str) -> Option<u16> {
        self.0.field_id_for_name(field).map(|id| id.get())
    }

    fn extract_meta_var(&self, source: &str) -> Option<MetaVariable> {
        variable(source)
    }

    fn build_pattern(&self, builder: &PatternBuilder) -> Result<Pattern, PatternError> {
        builder.build(|source| StrDoc::try_new(source, self.clone()))
    }
}

impl LanguageExt for Syntax {
    fn get_ts_language(&self) -> tree_sitter::Language {
        self.0.clone()
    }
}

fn variable(text: &str) -> Option<MetaVariable> {
    let text = text.trim().trim_start_matches('$');
    let text = text.strip_suffix(';').filter(|it| it.starts_with(MANY)).unwrap_or(text);
    let after = |prefix: &str| {
        let name = text.get(prefix.len()..).filter(|_| text[..prefix.len()].eq_ignore_ascii_case(prefix))?;
        name.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_')).then_some(name)
    };
    match (after(ONE), after(MANY)) {
        (Some(name), _) if name.starts_with('_') => Some(MetaVariable::Dropped(true)),
        (Some(name), _) => Some(MetaVariable::Capture(name.into(), true)),
        (_, Some(name)) if name.is_empty() || name.starts_with('_') => Some(MetaVariable::Multiple),
        (_, name) => name.map(|name| MetaVariable::MultiCapture(name.into())),
    }
}

/// The pattern with its variables as names. Those whose bit is set in `respelt` become a PHP variable or a
/// Ruby constant, since some places take nothing else.
fn spell(pattern: &str, snippets: &Snippets, respelt: usize) -> String {
    let Some(regex) = VARIABLE.as_ref() else { return pattern.into() };
    let mut position = 0;
    let name = |found: &Captures| {
        let name = found.get(1).or(found.get(2)).map_or("", |name| name.as_str());
        let is_superglobal = name == "GLOBALS" || (name.starts_with('_') && name.len() > 3);
        if snippets.other_spelling == Some(Spelling::Dollar) && found.get(2).is_some() && is_superglobal {
            return found[0].to_owned();
        }
        let prefix = if found.get(2).is_some() { ONE } else { MANY };
        let ends_block = found.get(0).is_some_and(|it| pattern[it.end()..].trim_start().starts_with('}'));
        if snippets.blocks_look_like_lists && prefix == MANY && ends_block {
            return format!("{prefix}{name};");
        }
        position = (position + 1).min(MAX_RESPELT);
        match (respelt >> (position - 1) & 1, snippets.other_spelling) {
            (0, _) => format!("{prefix}{name}"),
            (_, Some(Spelling::Dollar)) => format!("${prefix}{name}"),
            _ => format!("{}{name}", prefix.to_uppercase()),
        }
    };
    regex.replace_all(pattern, name).into_owned()
}

/// Empty if the pattern is not one piece of code in this language.
pub fn readings(pattern: &str, snippets: &Snippets, syntax: &Syntax) -> Vec<Pattern> {
    let spellings = if snippets.other_spelling.is_some() { 1 << MAX_RESPELT } else { 1 };
    let mut texts: Vec<String> = Vec::new();
    for text in (0..spellings).map(|respelt| spell(pattern, snippets, respelt)) {
        if !texts.contains(&text) {
            texts.push(text);
        }
    }
    let read = |text: &String| snippets.surroundings.iter().filter_map(|it| reading(text, it, syntax)).collect();
    texts.iter().map(read).find(|found: &Vec<Pattern>| !found.is_empty()).unwrap_or_default()
}

fn reading(pattern: &str, surrounding: &str, syntax: &Syntax) -> Option<Pattern> {
    let (before, after) = surrounding.split_once('@')?;
    let source = format!("{before}{pattern}{after}");
    let (start, end) = (before.len(), before.len() + pattern.len());
    let document = syntax.parse(source.clone())?;
    let root = document.root().get_inner_node();
    let node = root.named_descendant_for_byte_range(start, end)?;
    let is_whole = node.start_byte() == start && matches!(source.get(end..node.end_byte())?.trim(), "" | ";");
    let is_list = matches!(variable(pattern), Some(MetaVariable::Multiple | MetaVariable::MultiCapture(_)));
    (is_whole && node != root && !is_list && is_clean(root, &source)).then(|| Pattern::from(document.adopt(node)))
}

/// A variable may stand where the grammar takes no name, and a statement may lack its `;`.
fn is_clean(node: Node, source: &str) -> bool {
    if !node.has_error() || source.get(node.byte_range()).and_then(variable).is_some() {
        return true;
    }
    let is_fault = node.is_error() || (node.is_missing() && node.kind() != ";");
    !is_fault && node.children(&mut node.walk()).all(|child| is_clean(child, source))
}
