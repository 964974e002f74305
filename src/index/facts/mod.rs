//! What one source file says, as plain data shared by all languages.
//!
//! `extract` writes these facts and later stages read them. They depend on the file's path and
//! text alone, so they are built in parallel and cached.

mod def;
mod expr;
mod scope;
mod shelf;
mod site;
mod table;
mod text;

pub use crate::graph::{DefFlags, DefId, Name, SymbolKind, Visibility};
pub use def::Def;
pub use expr::{Expr, List, LiteralKind, Operator, Space};
pub use scope::{Binding, Bound, Callable, Extension, Glob, Import, Param, Reach, Scope, ScopeKind, special};
pub use shelf::{Shelf, Shelved};
pub use site::{Context, Guard, Site, SiteKind};
pub use table::{Facts, FactsTable, LazyFacts};
pub use text::{Addition, Blank, Interpolated};

use crate::graph::{Position, address, indexed_by, numbered, position_type};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::hash::BuildHasher;
use std::sync::OnceLock;

/// Gives back a vector's spare room. `shrink_to_fit` would not: the allocator keeps a block that is half full.
pub fn fit<T>(items: &mut Vec<T>) {
    if items.capacity() > items.len() {
        let mut exact = Vec::with_capacity(items.len());
        exact.append(items);
        *items = exact;
    }
}

/// Of more bindings of one name in one scope, a use sees only some.
const MANY_BINDINGS: usize = 256;

position_type!(ScopeId);
position_type!(BindingId);
position_type!(ExprId);
position_type!(SiteId);
position_type!(GuardId);

indexed_by!(DefId, FileFacts, defs: Def);
indexed_by!(ScopeId, FileFacts, scopes: Scope);
indexed_by!(BindingId, FileFacts, bindings: Binding);
indexed_by!(ExprId, FileFacts, exprs: Expr);
indexed_by!(SiteId, FileFacts, sites: Site);
indexed_by!(GuardId, FileFacts, guards: Guard);

impl ScopeId {
    /// The file's top level.
    pub const ROOT: Self = Self::at(0);
}

impl ExprId {
    /// Stands for "absent" as well as "not understood".
    pub const UNKNOWN: Self = Self::at(0);
    /// After every expression of a file.
    pub const END: Self = Self::at(Position::MAX);

    pub fn known(self) -> Option<Self> {
        (self != Self::UNKNOWN).then_some(self)
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct FileFacts {
    // These three come first, as they are read from the encoded facts alone: see `Head`.
    /// The name of the language that read it.
    pub language: Name,
    /// The comment that documents the file, without comment markers. May be a licence header.
    pub doc: Box<str>,
    /// The text of every literal, end to end.
    pub literals: String,

    /// It is markup with code in it.
    pub is_template: bool,
    pub lines: u32,
    pub defs: Vec<Def>,
    pub scopes: Vec<Scope>,
    /// In source order.
    pub bindings: Vec<Binding>,
    pub globs: Vec<Glob>,
    pub extensions: Vec<Extension>,
    pub imports: Vec<Import>,
    /// The specifier of each [`Expr::Module`].
    pub modules: Vec<Name>,
    pub exprs: Vec<Expr>,
    /// The items of every [`List`].
    pub list_items: Vec<ExprId>,
    /// These three are in order of expression.
    pub interpolated: Vec<Interpolated>,
    pub additions: Vec<Addition>,
    /// The line of each pair outside functions, in languages whose config files return a table.
    pub pair_lines: Vec<(ExprId, u32)>,
    /// In order of evaluation: a call follows its arguments.
    pub sites: Vec<Site>,
    pub guards: Vec<Guard>,
    pub comments: Comments,
    /// The first line of each region that the grammar could not parse.
    pub parse_errors: Vec<u32>,
    /// What a file that is not code says.
    pub content: Option<Box<super::formats::Content>>,
    #[serde(skip)]
    latest_bindings: OnceLock<HashTable<BindingId>>,
    /// In source order. Made only if some name is bound more than [`MANY_BINDINGS`] times.
    #[serde(skip)]
    all_bindings: OnceLock<FxHashMap<(ScopeId, Name), Vec<BindingId>>>,
}

/// What is kept of comments, to choose the vault's language and to learn terms.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Comments {
    /// Comments and doc strings, counted by block.
    pub total: u32,
    /// Those that contain Chinese, without comment markers.
    pub chinese: Vec<Comment>,
    /// Those on a line of code that may read a setting, each under that line.
    pub on_settings: Vec<Comment>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Comment {
    pub line: u32,
    pub text: Box<str>,
    /// The line of code that the comment ends or stands above; empty for a doc string.
    pub code: Box<str>,
}

impl FileFacts {
    /// Reuses the memory of `buffer`.
    pub fn encode(&self, mut buffer: Vec<u8>) -> Option<Vec<u8>> {
        buffer.clear();
        numbered::afresh(|| postcard::to_extend(self, buffer).ok())
    }

    pub fn decode(encoded: &[u8]) -> Option<Self> {
        numbered::afresh(|| postcard::from_bytes(encoded).ok())
    }

    pub fn items(&self, list: List) -> &[ExprId] {
        &self.list_items[list.start as usize..][..list.len as usize]
    }

    /// Puts in place of every line number the one that it has in the file.
    pub fn renumber(&mut self, in_file: impl Fn(u32) -> u32) {
        let lines = (self.defs.iter_mut().flat_map(|def| [&mut def.line, &mut def.end_line]))
            .chain(self.sites.iter_mut().map(|site| &mut site.line))
            .chain(self.interpolated.iter_mut().map(|text| &mut text.line))
            .chain(self.pair_lines.iter_mut().map(|(_, line)| line))
            .chain(self.imports.iter_mut().map(|import| &mut import.line))
            .chain(self.extensions.iter_mut().map(|extension| &mut extension.line))
            .chain(self.comments.chinese.iter_mut().map(|comment| &mut comment.line))
            .chain(self.comments.on_settings.iter_mut().map(|comment| &mut comment.line))
            .chain(&mut self.parse_errors);
        lines.for_each(|line| *line = in_file(*line));
    }

    /// The text of a literal: a string's content, a number's digits, `true`.
    pub fn literal(&self, expr: ExprId) -> Option<&str> {
        match self[expr] {
            Expr::Literal { start, len, .. } => self.literals.get(start as usize..(start + len) as usize),
            _ => None,
        }
    }

    pub fn all_literals(&self) -> impl Iterator<Item = &str> {
        (0..self.exprs.len()).filter_map(|expr| self.literal(ExprId::at(expr)))
    }

    /// The interpolations of a literal, where the language's lowering shows them.
    pub fn blanks(&self, literal: ExprId) -> Option<&[Blank]> {
        let position = self.interpolated.binary_search_by_key(&literal, |text| text.expr).ok()?;
        Some(&self.interpolated[position].blanks)
    }

    /// The last name in an expression: `c` for `a.b.c`, `a.c()` and `new c<T>()`.
    pub fn last_name(&self, mut expr: ExprId) -> Option<Name> {
        loop {
            expr = match self[expr] {
                Expr::Name { name, .. } | Expr::Member { name, .. } => return Some(name),
                Expr::Call { callee: inner, .. }
                | Expr::New { class: inner, .. }
                | Expr::Generic { base: inner, .. }
                | Expr::Unwrap(inner) => inner,
                _ => return None,
            }
        }
    }

    /// A chain of names as `a.b.c`, with `this` for the receiver; `None` for anything else.
    pub fn dotted(&self, expr: ExprId) -> Option<String> {
        match self[expr] {
            Expr::Name { name, .. } => Some(name.to_string()),
            Expr::This(_) => Some("this".into()),
            // `.paid`, whose type the context gives.
            Expr::TypeOf(_) => Some(String::new()),
            Expr::Member { of, name, .. } => Some(format!("{}.{name}", self.dotted(of)?)),
            Expr::Generic { base, .. } => self.dotted(base),
            _ => None,
        }
    }

    /// The arguments of a call or construction; none for any other expression.
    pub fn arguments(&self, expr: ExprId) -> &[ExprId] {
        match self[expr] {
            Expr::Call { args, .. } | Expr::New { args, .. } => self.items(args),
            _ => &[],
        }
    }

    /// What `name` is bound to directly in `scope`, latest first.
    pub fn bindings_of(&self, scope: ScopeId, name: Name) -> impl Iterator<Item = BindingId> + '_ {
        let key = |id: &BindingId| (self[*id].scope, self[*id].name);
        let hash = |(scope, name): (ScopeId, Name)| FxBuildHasher.hash_one((scope, address(name)));
        let latest = self.latest_bindings.get_or_init(|| {
            let mut latest = HashTable::with_capacity(self.bindings.len());
            for id in (0..self.bindings.len()).map(BindingId::at) {
                latest.entry(hash(key(&id)), |other| key(other) == key(&id), |other| hash(key(other))).insert(id);
            }
            latest
        });
        let last = latest.find(hash((scope, name)), |id| key(id) == (scope, name));
        std::iter::successors(last.copied(), |&id| self[id].earlier)
    }

    /// As [`Self::bindings_of`]. Of very many, only the last, those just below `before` and the first.
    pub fn bindings_near(&self, scope: ScopeId, name: Name, before: BindingId) -> SmallVec<[BindingId; 4]> {
        const KEPT: usize = MANY_BINDINGS / 4;
        let mut few = SmallVec::new();
        self.bindings_of(scope, name).take(MANY_BINDINGS + 1).for_each(|id| few.push(id));
        if few.len() <= MANY_BINDINGS {
            return few;
        }
        let by_name = self.all_bindings.get_or_init(|| {
            let mut by_name = FxHashMap::<_, Vec<_>>::default();
            for (binding, id) in self.bindings.iter().zip((0..).map(BindingId::at)) {
                by_name.entry((binding.scope, binding.name)).or_default().push(id);
            }
            by_name
        });
        let (first, others) = by_name[&(scope, name)].split_at(1);
        let (earlier, later) = others.split_at(others.partition_point(|&id| id < before));
        [later, earlier, first].into_iter().flat_map(|ids| ids.iter().rev().take(KEPT)).copied().collect()
    }

    /// `scope` and the scopes around it, innermost first.
    pub fn scope_chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> + '_ {
        std::iter::successors(Some(scope), |&id| self[id].parent)
    }

    /// The binding in this file that a [`Expr::Name`] refers to, by scope and position alone.
    pub fn local_binding(&self, expr: ExprId) -> Option<&Binding> {
        let Expr::Name { name, scope, before, .. } = self[expr] else { return None };
        let mut scopes = self.scope_chain(scope);
        let id = scopes.find_map(|scope| {
            let mut near = self.bindings_near(scope, name, before);
            near.retain(|id| self[*id].reach != Reach::Outside || self[scope].kind != ScopeKind::Object);
            let is_hoisted = |&&id: &&BindingId| !matches!(self[id].bound, Bound::Local { .. } | Bound::Assigned(_));
            near.iter().find(|&&id| id < before).or_else(|| near.iter().find(is_hoisted)).copied()
        })?;
        Some(&self[id])
    }

    /// Whether an expression is the name of a parameter.
    pub fn is_parameter(&self, expr: ExprId) -> bool {
        let bindings = std::iter::successors(self.local_binding(expr), |later| Some(&self[later.earlier?]));
        let declaration = bindings.take(MANY_BINDINGS).find(|it| !matches!(it.bound, Bound::Assigned(_)));
        declaration.is_some_and(|binding| matches!(binding.bound, Bound::Param(_)))
    }

    /// `this`, or a name for it such as Python's `self` or a Go receiver.
    pub fn is_receiver(&self, expr: ExprId) -> bool {
        let is_this = |expr: ExprId| matches!(self[expr], Expr::This(_));
        is_this(expr) || self.local_binding(expr).is_some_and(|it| matches!(it.bound, Bound::Alias(to) if is_this(to)))
    }

    /// The sites that belong to `owner` itself (`None`: the top level), in order.
    pub fn sites_of(&self, owner: Option<DefId>) -> impl Iterator<Item = (SiteId, &Site)> {
        let range = owner.map_or(0..self.sites.len() as u32, |def| self[def].sites.clone());
        range.map(|i| SiteId::at(i as usize)).map(|id| (id, &self[id])).filter(move |(_, site)| site.owner == owner)
    }

    /// The conditions that hold at a site, innermost first.
    pub fn guards_at(&self, site: &Site) -> impl Iterator<Item = &Guard> {
        std::iter::successors(site.guard.map(|id| &self[id]), |guard| guard.outer.map(|id| &self[id]))
    }

    /// The bindings of a scope's type parameters.
    pub fn type_parameters(&self, scope: ScopeId) -> impl Iterator<Item = &Binding> {
        self.bindings_of(scope, special::TYPE_PARAMETER.into()).map(|id| &self[id])
    }

    /// The extension whose members `scope` holds.
    pub fn extension(&self, scope: ScopeId) -> Option<&Extension> {
        self.extensions.binary_search_by_key(&scope, |extension| extension.scope).ok().map(|i| &self.extensions[i])
    }

    /// The parameters and result of a function, method or constructor.
    pub fn callable(&self, def: DefId) -> Option<&Callable> {
        self[self[def].body?].callable.as_deref()
    }
}
