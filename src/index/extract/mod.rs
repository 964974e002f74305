//! One file's syntax tree to plain facts. It knows no other file and no language: a [`Grammar`]
//! gives each node kind a [`Role`], and lowers its own forms through the [`Extractor`]'s methods.

mod assignments;
mod comments;
mod definitions;
mod expressions;
mod extent;
mod flow;
mod grammar;
mod interpolation;
mod lower;
mod narrowing;
mod newer_syntax;
mod parser;
mod scopes;
mod tree;

pub use assignments::visibility_by_name;
pub use comments::strip_comment_markers;
pub use definitions::Definition;
pub use expressions::MAX_LITERAL_BYTES;
pub use extent::extent;
pub use grammar::{Grammar, Role};
pub use newer_syntax::StandIn;
pub use parser::{expect_again, parse_within_budget};
pub use tree::Node;

use crate::index::facts::{
    BindingId, Context, DefFlags, DefId, Expr, ExprId, FileFacts, GuardId, Name, ScopeId, ScopeKind, fit,
};
use rustc_hash::FxHashMap;
use tree::Tree;

/// The deepest syntax tree that is read.
pub const MAX_DEPTH: usize = 2000;
/// The largest. Its facts then have positions to spare.
pub const MAX_NODES: usize = 8_000_000;

/// Why a file has no facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Unsupported,
    /// The format around its code cannot be read.
    Malformed,
    /// Nested more than [`MAX_DEPTH`] levels.
    TooDeep,
    /// More than [`MAX_NODES`].
    TooManyNodes,
    /// The parser did far more work than a file of this size needs.
    TooComplex,
}

/// `text` is UTF-8 with `\n` line ends and no BOM. Needs a thread with a stack of 64 MB.
pub fn extract(grammar: &'static Grammar, path: &str, text: &str) -> Result<FileFacts, Refusal> {
    extract_and(grammar, path, text, |_| {})
}

/// The facts that `lower` records for a text that no grammar parses.
pub fn without_tree(grammar: &'static Grammar, path: &str, lower: impl FnOnce(&mut Extractor)) -> FileFacts {
    let mut extractor = Extractor::new(grammar, path);
    lower(&mut extractor);
    extractor.finish()
}

/// As [`extract`]. `amend` runs last, at the file's top level.
pub fn extract_and(
    grammar: &'static Grammar,
    path: &str,
    text: &str,
    amend: impl FnOnce(&mut Extractor),
) -> Result<FileFacts, Refusal> {
    let prepared = (grammar.prepare)(text);
    let shown = if prepared.len() == text.len() { text } else { &prepared };
    let tree = Tree::parse_file(grammar, &prepared, shown)?;
    let mut extractor = Extractor::new(grammar, path);
    extractor.facts.lines = (memchr::memchr_iter(b'\n', text.as_bytes()).count()
        + usize::from(!text.is_empty() && !text.ends_with('\n'))) as u32;
    extractor.facts.parse_errors = tree.error_lines();
    extractor.lower(tree.root());
    extractor.read_comments(&tree);
    extractor.define_assigned_fields();
    if prepared.len() != text.len() {
        // What closes a half-typed file lies past its end.
        let last = extractor.facts.lines.max(1);
        extractor.facts.renumber(|line| line.min(last));
    }
    extractor.place = Place::default();
    amend(&mut extractor);
    Ok(extractor.finish())
}

/// Collects the facts of one file.
pub struct Extractor<'p> {
    pub facts: FileFacts,
    pub path: &'p str,
    /// Where the walk is.
    pub place: Place,
    grammar: &'static Grammar,
    latest: FxHashMap<(ScopeId, Name), BindingId>,
    assigned_fields: Vec<assignments::AssignedField>,
    narrowed_members: Vec<narrowing::NarrowedMember>,
    /// Whether the last statement left its block for good.
    exited: bool,
    /// Where the first comment that documents a definition starts.
    first_doc: Option<usize>,
    fragment_depth: usize,
}

/// What the code around a node says about it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub scope: ScopeId,
    /// The definition that new definitions lie in.
    pub parent: Option<DefId>,
    /// The definition that new sites belong to.
    pub owner: Option<DefId>,
    /// What qualified names start with.
    pub prefix: Name,
    /// Flags that new definitions take on.
    pub flags: DefFlags,
    pub context: Context,
    pub guard: Option<GuardId>,
    /// The latest of the narrowed members that hold here.
    pub narrowed: Option<usize>,
    /// What the nearest `switch` or `match` examines.
    pub subject: ExprId,
}

impl<'p> Extractor<'p> {
    fn new(grammar: &'static Grammar, path: &'p str) -> Self {
        let mut extractor = Self {
            facts: FileFacts::default(),
            path,
            place: Place::default(),
            grammar,
            latest: FxHashMap::default(),
            assigned_fields: Vec::new(),
            narrowed_members: Vec::new(),
            exited: false,
            first_doc: None,
            fragment_depth: 0,
        };
        extractor.facts.exprs.push(Expr::Unknown);
        extractor.new_scope(ScopeKind::Module);
        extractor
    }

    /// Runs `inside`, then returns to the present place.
    pub fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let place = self.place;
        let result = inside(self);
        self.place = place;
        result
    }

    /// Parses `text`, which starts on `line`, by itself: for code that the grammar left as tokens or
    /// could not parse in its surroundings. `inside` gets the root.
    pub fn fragment<T>(&mut self, text: &str, line: u32, inside: impl FnOnce(&mut Self, Node) -> T) -> Option<T> {
        // Each level parses its text again and may use a full depth of stack.
        const MAX_FRAGMENT_DEPTH: usize = 6;
        if self.fragment_depth == MAX_FRAGMENT_DEPTH {
            return None;
        }
        let tree = Tree::parse(self.grammar, text, text, line).ok()?;
        let first_doc = self.first_doc;
        self.fragment_depth += 1;
        let result = inside(self, tree.root());
        self.fragment_depth -= 1;
        self.first_doc = first_doc;
        Some(result)
    }

    fn finish(self) -> FileFacts {
        let mut facts = self.facts;
        fit(&mut facts.defs);
        fit(&mut facts.scopes);
        fit(&mut facts.bindings);
        fit(&mut facts.exprs);
        fit(&mut facts.list_items);
        fit(&mut facts.sites);
        fit(&mut facts.guards);
        for callable in facts.scopes.iter_mut().filter_map(|scope| scope.callable.as_mut()) {
            fit(&mut callable.params);
            fit(&mut callable.quoted);
        }
        facts.literals = facts.literals.as_str().into();
        facts
    }
}
