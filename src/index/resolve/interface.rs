//! A digest of all that the evaluator can reach in a file on behalf of another.
//!
//! That is every definition, and of a body only what a result, a field or a variable outside it takes its type from.
//! Lines, comments and all other statements do not count. Items count by their order among those reached, so it does
//! not matter how many others lie between them.

use crate::index::facts::{
    Binding, BindingId, Bound, Callable, Def, Expr, ExprId, Extension, FileFacts, Glob, List, Param, Reach, Scope,
    ScopeId,
};
use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use xxhash_rust::xxh3::Xxh3Default;

/// `infers_results`: whether a reader may take a named function's result from its body.
pub fn digest(facts: &FileFacts, infers_results: bool) -> u64 {
    let mut walk = Walk {
        facts,
        infers_results,
        hasher: Xxh3Default::new(),
        mentioned: Vec::new(),
        pending: Vec::new(),
        is_reached: [facts.exprs.len(), facts.scopes.len(), facts.bindings.len()].map(|count| vec![false; count]),
    };
    walk.roots();
    while let Some(item) = walk.pending.pop() {
        walk.mentioned.push(item);
        match item {
            Item(Table::Exprs, at) => walk.visit_expr(ExprId::at(at)),
            Item(Table::Scopes, at) => walk.visit_scope(&facts.scopes[at]),
            Item(Table::Bindings, at) => walk.visit_binding(&facts.bindings[at]),
        }
    }
    walk.finish()
}

#[derive(Clone, Copy)]
enum Table {
    Exprs,
    Scopes,
    Bindings,
}

/// A position in one of the tables whose numbers an edit to a body moves.
#[derive(Clone, Copy)]
struct Item(Table, usize);

struct Walk<'f> {
    facts: &'f FileFacts,
    infers_results: bool,
    /// Takes all but items, whose order is known only at the end.
    hasher: Xxh3Default,
    mentioned: Vec<Item>,
    pending: Vec<Item>,
    /// By table.
    is_reached: [Vec<bool>; 3],
}

// Each item is taken apart in full, so that a new field does not compile until it is counted or left out here.
impl Walk<'_> {
    fn roots(&mut self) {
        let FileFacts { language, is_template, modules, defs, scopes, bindings, globs, extensions, .. } = self.facts;
        self.plain((language, is_template, modules, defs.len(), globs.len(), extensions.len()));
        // All of them, since resolutions hold their positions.
        defs.iter().for_each(|def| self.visit_def(def));
        for &Glob { scope, from, reach, hidden } in globs {
            self.plain(discriminant(&reach));
            self.scope(scope);
            self.expr(from);
            self.list(hidden);
        }
        for &Extension { scope, target, supertypes, line: _ } in extensions {
            self.scope(scope);
            self.expr(target);
            self.list(supertypes);
        }
        let is_open = |(at, scope): &(usize, &Scope)| *at == ScopeId::ROOT.index() || scope.namespace.is_some();
        scopes.iter().enumerate().filter(is_open).for_each(|(at, _)| self.reach(Item(Table::Scopes, at)));
        // The others are found only by a name that is reached.
        let is_member = |(_, binding): &(usize, &Binding)| {
            binding.reach != Reach::Inside || matches!(binding.bound, Bound::TypeParam { .. })
        };
        bindings.iter().enumerate().filter(is_member).for_each(|(at, _)| self.reach(Item(Table::Bindings, at)));
    }

    fn visit_def(&mut self, def: &Def) {
        let &Def {
            name,
            qualified,
            kind,
            visibility,
            flags,
            parent,
            scope,
            body,
            supertypes,
            declared,
            value,
            line: _,
            end_line: _,
            signature: _,
            doc: _,
            decorators: _,
            sites: _,
            variant: _,
            text_hash: _,
        } = def;
        self.plain((name, qualified, kind, visibility, flags, parent));
        self.scope(scope);
        self.optional_scope(body);
        self.list(supertypes);
        self.exprs(&[declared, value]);
    }

    fn visit_scope(&mut self, Scope { kind, parent, def, namespace, callable }: &Scope) {
        self.plain((discriminant(kind), def, namespace, callable.is_some()));
        self.optional_scope(*parent);
        let Some(Callable { params, returns, returned, expected, defaults: _, quoted: _ }) = callable.as_deref() else {
            return;
        };
        self.plain(params.len());
        for &Param { name, declared, optional, variadic } in params {
            self.plain((name, optional, variadic));
            self.expr(declared);
        }
        self.exprs(&[*returns, *expected]);
        if self.infers_results || def.is_none() {
            self.exprs(returned);
        }
    }

    fn visit_binding(&mut self, &Binding { name, scope, bound, reach, earlier, branch_end }: &Binding) {
        self.plain((name, discriminant(&bound), discriminant(&reach), earlier.is_some(), branch_end.is_some()));
        self.scope(scope);
        earlier.into_iter().for_each(|earlier| self.binding(earlier));
        self.mentioned.extend(branch_end.map(|end| Item(Table::Exprs, end.index())));
        match bound {
            Bound::Def(def) => self.plain(def),
            Bound::Param(position) => self.plain(position),
            Bound::Alias(value) | Bound::Assigned(value) => self.expr(value),
            Bound::Local { declared, value } => self.exprs(&[declared, value]),
            Bound::TypeParam { index, bounds } => {
                self.plain(index);
                self.list(bounds);
            }
        }
    }

    fn visit_expr(&mut self, id: ExprId) {
        let facts = self.facts;
        self.plain(discriminant(&facts[id]));
        match facts[id] {
            Expr::Unknown => self.plain(id == ExprId::UNKNOWN),
            Expr::Name { name, scope, before, space } => {
                self.plain((name, space));
                self.scope(scope);
                self.mentioned.push(Item(Table::Bindings, before.index()));
                for scope in facts.scope_chain(scope) {
                    // It leads to the earlier ones.
                    let latest = facts.bindings_of(scope, name).next();
                    self.plain(latest.is_some());
                    latest.into_iter().for_each(|latest| self.binding(latest));
                }
            }
            Expr::Member { of, name, space } => self.with(of, (name, space)),
            Expr::Named { name, value } => self.with(value, name),
            Expr::Part { of, index } | Expr::Argument { call: of, index } => self.with(of, index),
            Expr::This(scope)
            | Expr::Super(scope)
            | Expr::SelfType(scope)
            | Expr::Scope(scope)
            | Expr::Function(scope) => self.scope(scope),
            Expr::Call { callee: head, args }
            | Expr::New { class: head, args }
            | Expr::Generic { base: head, args } => {
                self.expr(head);
                self.list(args);
            }
            Expr::Cast { value: first, to: second }
            | Expr::Index { of: first, key: second }
            | Expr::Pair { key: first, value: second } => self.exprs(&[first, second]),
            Expr::Binary { op, left, right } => {
                self.plain(discriminant(&op));
                self.exprs(&[left, right]);
            }
            Expr::Element(of) | Expr::Unwrap(of) | Expr::Not(of) | Expr::TypeOf(of) => self.expr(of),
            Expr::List(items) | Expr::Tuple(items) | Expr::Either(items) => self.list(items),
            Expr::Table { entries, members } => {
                self.list(entries);
                self.optional_scope(members);
            }
            Expr::Module(index) => self.plain(index),
            Expr::Namespace(name) | Expr::Builtin(name) => self.plain(name),
            Expr::Literal { kind, .. } => self.plain((discriminant(&kind), facts.literal(id))),
        }
    }

    fn plain(&mut self, value: impl Hash) {
        value.hash(&mut self.hasher);
    }

    fn with(&mut self, expr: ExprId, value: impl Hash) {
        self.plain(value);
        self.expr(expr);
    }

    fn expr(&mut self, id: ExprId) {
        self.reach(Item(Table::Exprs, id.index()));
    }

    fn exprs(&mut self, ids: &[ExprId]) {
        self.plain(ids.len());
        ids.iter().for_each(|&id| self.expr(id));
    }

    fn list(&mut self, list: List) {
        self.exprs(self.facts.items(list));
    }

    fn scope(&mut self, id: ScopeId) {
        self.reach(Item(Table::Scopes, id.index()));
    }

    fn optional_scope(&mut self, id: Option<ScopeId>) {
        self.plain(id.is_some());
        id.into_iter().for_each(|id| self.scope(id));
    }

    fn binding(&mut self, id: BindingId) {
        self.reach(Item(Table::Bindings, id.index()));
    }

    fn reach(&mut self, item @ Item(table, at): Item) {
        self.mentioned.push(item);
        if self.is_reached[table as usize].get_mut(at).is_some_and(|is_reached| !std::mem::replace(is_reached, true)) {
            self.pending.push(item);
        }
    }

    /// An item counts as how many reached ones come before it, which keeps every comparison that the evaluator makes.
    fn finish(mut self) -> u64 {
        let ranks = self.is_reached.map(|is_reached| {
            let counts = is_reached.into_iter().scan(0_u32, |count, is_reached| {
                *count += u32::from(is_reached);
                Some(*count)
            });
            std::iter::once(0).chain(counts).collect::<Vec<_>>()
        });
        let rank = |&Item(table, at): &Item| {
            let ranks = &ranks[table as usize];
            ranks[at.min(ranks.len() - 1)]
        };
        self.mentioned.iter().map(rank).collect::<Vec<_>>().hash(&mut self.hasher);
        self.hasher.finish()
    }
}
