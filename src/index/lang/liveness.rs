//! How a language lets code be used without being named, and what it takes to remove a definition from it.

use crate::index::facts::{Def, Visibility};
use regex::bytes::{Regex, RegexBuilder};
use std::mem::ManuallyDrop;
use std::ops::Range;
use std::sync::OnceLock;

/// Start from [`Liveness::base`].
pub struct Liveness {
    /// Code that finds a member by a name that it computes.
    pub member_lookup: Pattern,
    /// Code that finds a top-level definition by a name that it computes.
    pub global_lookup: Pattern,
    /// Code that loads files whose names it computes or lists.
    pub file_loading: Pattern,
    /// Code that learns of a type's subtypes.
    pub subtype_search: Pattern,
    /// The call of a macro, which may paste its arguments into longer names.
    pub macro_call: Pattern,
    /// In or straight above the head of a definition: what hands it to code that does not name it.
    pub outside_mark: Pattern,
    /// The same, in or straight above the line that opens the block around a definition.
    pub enclosure_mark: Pattern,
    /// Anywhere in a type: what lets code use its members without naming the type.
    pub lending_mark: Pattern,
    /// Decorators that hand their definition to nothing, and the names that they may take as arguments.
    pub plain_decorators: &'static str,
    /// The most hidden method that a base type from a library can call.
    pub bases_reach: Visibility,
    /// Defining a type or module that exists adds to it.
    pub reopens_types: bool,
    /// A file runs only if something imports it or loads it.
    pub imports_files: bool,
    /// The first value of a top-level variable is computed even if nothing reads it.
    pub values_run: bool,
    /// What stands directly in a type's body runs even if nothing uses the type.
    pub type_bodies_run: bool,
    /// The defaults of a function's parameters are computed where it is defined.
    pub defaults_run: bool,
    /// Declaring a variable runs the constructor of its type.
    pub declarations_construct: bool,
    /// A constant with no value, or with this word in it, takes its value from its place among others.
    pub counter: Option<&'static str>,
    /// The kinds of node that belong to the definition after them.
    pub attribute_kinds: &'static [&'static str],
    /// How a comment starts that is an error unless a definition follows it.
    pub binding_comments: &'static [&'static str],
    /// A block is what is indented, and it may not be empty.
    pub indents_blocks: bool,
    /// Whether the compiler is silent about this unused definition, though it can be set to refuse others.
    pub escapes_warning: fn(&Def) -> bool,
    /// Set where an unused import can be an error: whether this one can go with no other effect.
    pub may_drop_import: Option<fn(&UnusedImport) -> bool>,
    /// An import can be in use though its name is never written, by lending methods.
    pub imports_lend_methods: bool,
}

impl Liveness {
    pub const fn base() -> Self {
        Self {
            member_lookup: Pattern::none(),
            global_lookup: Pattern::none(),
            file_loading: Pattern::none(),
            subtype_search: Pattern::none(),
            macro_call: Pattern::none(),
            outside_mark: Pattern::none(),
            enclosure_mark: Pattern::none(),
            lending_mark: Pattern::none(),
            plain_decorators: "",
            bases_reach: Visibility::Protected,
            reopens_types: false,
            imports_files: false,
            values_run: true,
            type_bodies_run: false,
            defaults_run: false,
            declarations_construct: false,
            counter: None,
            attribute_kinds: &[],
            binding_comments: &[],
            indents_blocks: false,
            escapes_warning: |_| false,
            may_drop_import: None,
            imports_lend_methods: false,
        }
    }
}

pub struct UnusedImport<'a> {
    /// The name that it binds.
    pub name: &'a str,
    /// As written.
    pub module: &'a str,
    /// Whether the file loads the same modules without it.
    pub loads_nothing: bool,
}

/// A regular expression over ASCII in which `^` and `$` are those of a line, compiled when first used.
pub struct Pattern {
    source: Option<&'static str>,
    /// Never dropped, so that a static can start from [`Liveness::base`].
    compiled: ManuallyDrop<OnceLock<Option<Regex>>>,
}

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self { source: Some(source), ..Self::none() }
    }

    const fn none() -> Self {
        Self { source: None, compiled: ManuallyDrop::new(OnceLock::new()) }
    }

    fn regex(&self) -> Option<&Regex> {
        let compile = |source| {
            let built = RegexBuilder::new(source).unicode(false).multi_line(true).build();
            built.unwrap_or_else(|cause| unreachable!("a test holds that every pattern compiles: {cause}"))
        };
        self.compiled.get_or_init(|| self.source.map(compile)).as_ref()
    }

    /// Where it matches, widened to whole characters.
    pub fn find_all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let matches = self.regex().into_iter().flat_map(|regex| regex.find_iter(text.as_bytes()));
        matches.map(|found| text.floor_char_boundary(found.start())..text.ceil_char_boundary(found.end()))
    }

    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        self.find_all(text).next()
    }
}

#[cfg(test)]
mod tests {
    use crate::index::lang::LANGUAGES;

    #[test]
    fn every_pattern_compiles_and_needs_some_text() {
        for language in LANGUAGES {
            let liveness = language.liveness;
            for pattern in [
                &liveness.member_lookup,
                &liveness.global_lookup,
                &liveness.file_loading,
                &liveness.subtype_search,
                &liveness.macro_call,
                &liveness.outside_mark,
                &liveness.enclosure_mark,
                &liveness.lending_mark,
            ] {
                assert_eq!(pattern.find("\n"), None, "{}: {:?}", language.name, pattern.source);
            }
        }
    }

    #[test]
    fn attribute_kinds_are_real() {
        for language in LANGUAGES {
            let related = LANGUAGES.iter().filter(|other| std::ptr::eq(other.liveness, language.liveness));
            let parsers: Vec<_> = related.map(|other| (other.grammar.parser)()).collect();
            for kind in language.liveness.attribute_kinds {
                let is_real = parsers.iter().any(|parser| parser.id_for_node_kind(kind, true) != 0);
                assert!(is_real, "{} has no node kind {kind}", language.name);
            }
        }
    }
}
