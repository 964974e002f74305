//! What later stages need to know of a language, so that none of them tests for its name.

/// Start from [`Traits::BASE`].
#[derive(Clone, Copy)]
pub struct Traits {
    pub errors: Errors,
    /// An error is met by testing a value, not in a handler of its own.
    pub tests_for_errors: bool,
    /// The name of the method that makes a type an error, and how its signature ends.
    pub error_method: Option<(&'static str, &'static str)>,
    /// A function gets a copy of an argument that is not marked as a pointer, reference or slice.
    pub copies_arguments: bool,
    /// A type embeds another instead of extending it.
    pub embeds_types: bool,
    /// A function whose signature has no result gives none.
    pub declares_results: bool,
    /// A constructor calls that of a base class by the class's name.
    pub names_base_constructors: bool,
    /// `Type(x)` makes an instance, with no `new`.
    pub constructs_by_call: bool,
    /// Many calls only allocate, free or lock.
    pub manages_memory_by_hand: bool,
    /// An import whose names are used only as types does not run.
    pub erases_type_imports: bool,
    /// Its frameworks have methods named like the socket functions, which are called with no receiver.
    pub shadows_socket_functions: bool,
    /// A decorator replaces its function, and so runs on any call. An annotation waits for a framework to read it.
    pub decorators_wrap: bool,
    /// Statements outside any function can be a program.
    pub runs_top_level: bool,
    /// A file named as a "spec" is a test, not a specification.
    pub has_specs: bool,
    /// What stands between a type and its static member.
    pub path_separator: &'static str,
    /// An address with this scheme is a stream of the runtime, and no file.
    pub stream_scheme: Option<&'static str>,
    /// The stems of files that stand for their folder.
    pub index_stems: &'static [&'static str],
    /// Another file whose comment is about its folder.
    pub folder_comment_file: Option<&'static str>,
    /// The extensions of files that draw a user interface.
    pub screen_extensions: &'static [&'static str],
    /// How to run a program, given its path in its package and whether a manifest lies above it.
    pub start: fn(&str, bool) -> Option<Start>,
    pub snippets: Snippets,
}

/// How a function reports that it failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Errors {
    Thrown,
    Raised,
    /// As one more result.
    Returned,
    /// As one variant of the type that it returns.
    Wrapped {
        result: &'static str,
        variant: &'static str,
    },
}

/// A command line.
pub struct Start {
    pub command: &'static str,
    /// It still has to be quoted.
    pub argument: Option<String>,
}

/// How to parse a piece of code that is no whole file: a signature to highlight, or a pattern to search for.
#[derive(Clone, Copy)]
pub struct Snippets {
    /// Besides its name and extensions, the labels of code fences that its grammar should read.
    pub fence_labels: &'static [&'static str],
    /// What must come before any code.
    pub opening_tag: &'static str,
    /// What completes a signature.
    pub empty_body: &'static str,
    /// Where a pattern may stand, with `@` in its place.
    pub surroundings: &'static [&'static str],
    pub other_spelling: Option<Spelling>,
    /// Without a `;` after its last statement, a block is taken for a list of values.
    pub blocks_look_like_lists: bool,
    /// Only the scripts within a file are code.
    pub is_markup: bool,
}

/// How a name is written in the places that take no plain one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// `$name`. Such a language has variables like `$_GET` too.
    Dollar,
    Capitals,
}

impl Traits {
    pub const BASE: Self = Self {
        errors: Errors::Thrown,
        tests_for_errors: false,
        error_method: None,
        copies_arguments: false,
        embeds_types: false,
        declares_results: false,
        names_base_constructors: false,
        constructs_by_call: false,
        manages_memory_by_hand: false,
        erases_type_imports: false,
        shadows_socket_functions: false,
        decorators_wrap: false,
        runs_top_level: true,
        has_specs: false,
        path_separator: ".",
        stream_scheme: None,
        index_stems: &[],
        folder_comment_file: None,
        screen_extensions: &[],
        start: |_, _| None,
        snippets: Snippets::BASE,
    };
}

impl Snippets {
    pub const BASE: Self = Self {
        fence_labels: &[],
        opening_tag: "",
        empty_body: " {}",
        surroundings: &["@\n"],
        other_spelling: None,
        blocks_look_like_lists: false,
        is_markup: false,
    };

    /// For a language in which nearly all code lies in a class, and statements end in `;`.
    pub const IN_CLASSES: Self = Self {
        surroundings: &[
            "@\n",
            "@;\n",
            "class C { @ }",
            "class C { @; }",
            "class C { void f() { @ } }",
            "class C { void f() { @; } }",
            "class C { int v = @; }",
        ],
        ..Self::BASE
    };
}
