//! The registry of languages. Each lives in a folder of its own and knows no other.

mod annotated;
mod braces;
mod c;
mod csharp;
mod dart;
mod go;
mod java;
mod javascript;
mod jvm;
mod kotlin;
mod liveness;
mod lua;
mod members;
mod notebook;
mod packages;
mod php;
mod python;
mod ruby;
mod rust;
mod scripts;
mod swift;
mod templates;
mod traits;

pub use notebook::{Notebook, is_notebook};
pub use scripts::{ending_by_first_line, may_be_script};
pub use templates::{Dialect, Script, may_be_template};
pub use traits::{Errors, Snippets, Spelling, Traits};

pub use liveness::{Liveness, Pattern, UnusedImport};

use crate::base::text::without_controls;
use crate::index::extract::{self, Grammar, Refusal};
use crate::index::facts::FileFacts;
use crate::index::resolve::Rules;
use std::ops::RangeInclusive;

/// Where several read an extension, the first that claims the text wins.
pub(super) static LANGUAGES: &[&Language] = &[
    // Python
    &python::PYTHON,
    // JavaScript and TypeScript
    &javascript::FLOW,
    &javascript::JAVASCRIPT,
    &javascript::TYPESCRIPT,
    &javascript::TSX,
    &javascript::VUE_WITH_JSX,
    &javascript::VUE,
    &javascript::SVELTE,
    // Go
    &go::GO,
    // Rust
    &rust::RUST,
    // The JVM and .NET
    &java::JAVA,
    &kotlin::KOTLIN,
    &csharp::CSHARP,
    // C, C++ and Swift
    &c::CPP,
    &c::C,
    &swift::SWIFT,
    // PHP, Ruby, Dart and Lua
    &php::PHP,
    &ruby::RUBY,
    &dart::DART,
    &lua::LUA,
];

pub struct Language {
    /// In lower case, and fit for a tag or a code fence.
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Whether a file with one of the extensions is its own, given the path and the text.
    pub claims: fn(&str, &str) -> bool,
    pub grammar: &'static Grammar,
    pub rules: &'static Rules,
    pub liveness: &'static Liveness,
    pub traits: Traits,
}

impl Language {
    pub const fn new(
        name: &'static str,
        extensions: &'static [&'static str],
        grammar: &'static Grammar,
        rules: &'static Rules,
        liveness: &'static Liveness,
        traits: Traits,
    ) -> Self {
        Self { name, extensions, claims: |_, _| true, grammar, rules, liveness, traits }
    }
}

fn by_extension(path: &str) -> impl Iterator<Item = &'static Language> {
    with_extension(scripts::ending(path))
}

fn with_extension(extension: &str) -> impl Iterator<Item = &'static Language> {
    // Files from Windows may be named in capitals.
    let fits = move |known: &&str| {
        *known == extension || known.bytes().eq(extension.bytes().map(|it| it.to_ascii_lowercase()))
    };
    LANGUAGES.iter().copied().filter(move |language| language.extensions.iter().any(fits))
}

/// Whether a path alone shows that some language reads the file. See also [`may_be_script`] and [`may_be_template`].
pub fn is_source(path: &str) -> bool {
    reads_extension(scripts::ending(path)) || is_notebook(path) || Dialect::by_ending(path).is_some()
}

pub fn reads_extension(extension: &str) -> bool {
    with_extension(extension).next().is_some()
}

/// The traits of the language with this name.
pub fn traits(name: &str) -> &'static Traits {
    let of_template = || Dialect::named(name).map_or(&Traits::BASE, |_| &templates::TRAITS);
    LANGUAGES.iter().find(|language| language.name == name).map_or_else(of_template, |language| &language.traits)
}

/// The traits that a file has by its extension alone.
pub fn traits_at(path: &str) -> &'static Traits {
    by_extension(path).next().map_or(&Traits::BASE, |language| &language.traits)
}

/// The language that reads a code fence with this label, which is a name or an extension.
pub fn of_fence(label: &str, code: &str) -> Option<&'static Language> {
    let named = LANGUAGES
        .iter()
        .find(|language| language.name == label || language.traits.snippets.fence_labels.contains(&label));
    detect(&format!("code.{}", named.map_or(label, |language| language.extensions[0])), code)
}

/// The language that the whole text is written in, so none for a notebook or a template.
pub fn detect(path: &str, text: &str) -> Option<&'static Language> {
    let extension = match scripts::ending(path) {
        _ if Dialect::by_ending(path).is_some() => return None,
        "" if !path.is_empty() => ending_by_first_line(text)?,
        extension => extension,
    };
    with_extension(extension).find(|language| (language.claims)(path, text))
}

/// `text` is UTF-8 with `\n` line ends and no BOM. Needs a thread with a stack of 64 MB.
pub fn extract(path: &str, text: &str) -> Result<FileFacts, Refusal> {
    if is_notebook(path) {
        return extract_notebook(path, text);
    }
    if let Some(dialect) = Dialect::of(path, text) {
        return dialect.extract(path, text);
    }
    extract_as(detect(path, text).ok_or(Refusal::Unsupported)?, path, text)
}

fn extract_as(language: &Language, path: &str, text: &str) -> Result<FileFacts, Refusal> {
    let mut facts = extract::extract(language.grammar, path, text)?;
    facts.language = language.name.into();
    annotated::add_to_docs(&mut facts);
    Ok(facts)
}

fn extract_notebook(path: &str, text: &str) -> Result<FileFacts, Refusal> {
    let notebook = Notebook::read(text)?;
    if !notebook.is_python {
        return Err(Refusal::Unsupported);
    }
    // An escape may have hidden a control character.
    let mut facts = extract_as(&python::PYTHON, path, &without_controls(&notebook.code.text))?;
    let lines = notebook.code.lines_in(text);
    facts.renumber(|line| lines.get(line.saturating_sub(1) as usize).or(lines.last()).copied().unwrap_or(1));
    facts.lines = text.lines().count() as u32;
    Ok(facts)
}

/// The lines on which a text has syntax errors, in order. The same holds as for [`extract`].
pub fn syntax_errors(path: &str, text: &str) -> Result<Vec<u32>, Refusal> {
    if let Some(dialect) = Dialect::of(path, text) {
        return Ok(dialect.extract(path, text)?.parse_errors);
    }
    let grammar = detect(path, text).ok_or(Refusal::Unsupported)?.grammar;
    let mut lines = extract::extract(grammar, path, text)?.parse_errors;
    lines.extend((grammar.unseen_faults)(text));
    lines.sort_unstable();
    lines.dedup();
    Ok(lines)
}

/// The language of a file's code, which for a template is its host.
fn host_of(name: &str) -> Option<&'static Language> {
    let own = LANGUAGES.iter().copied().find(|language| language.name == name);
    own.or_else(|| Some(Dialect::named(name)?.host))
}

/// The rules for resolving a file's facts.
pub fn rules(language: &str) -> Option<&'static Rules> {
    host_of(language).map(|language| language.rules)
}

/// How the code of a file can be used without being named.
pub fn liveness(facts: &FileFacts) -> &'static Liveness {
    static PLAIN: Liveness = Liveness::base();
    host_of(&facts.language).map_or(&PLAIN, |language| language.liveness)
}

/// See [`extract::extent`].
pub fn extent(path: &str, text: &str, own: RangeInclusive<u32>) -> Option<RangeInclusive<u32>> {
    let Language { grammar, liveness, .. } = detect(path, text)?;
    extract::extent(grammar, text, own, liveness.attribute_kinds, liveness.binding_comments)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A table that related grammars share needs each kind in only one of them.
    #[test]
    fn roles_name_real_node_kinds() {
        for language in LANGUAGES {
            let related = LANGUAGES.iter().filter(|other| other.rules.family == language.rules.family);
            let parsers: Vec<_> = related.map(|other| (other.grammar.parser)()).collect();
            for (kind, role) in language.grammar.roles.iter().copied().flatten() {
                let may_be_keyword = matches!(role, extract::Role::This | extract::Role::Super);
                let is_real = parsers.iter().any(|parser| {
                    [true, !may_be_keyword].iter().any(|&named| parser.id_for_node_kind(kind, named) != 0)
                });
                assert!(is_real, "{} has no node kind {kind}", language.name);
            }
        }
    }
}
