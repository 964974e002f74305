//! Opens scopes and binds names in them.

use super::Extractor;
use crate::index::facts::{
    Binding, BindingId, Bound, Expr, ExprId, Extension, Glob, Name, Reach, Scope, ScopeId, ScopeKind, Space, special,
};

impl Extractor<'_> {
    pub(super) fn new_scope(&mut self, kind: ScopeKind) -> ScopeId {
        let id = ScopeId::at(self.facts.scopes.len());
        let parent = (id != ScopeId::ROOT).then_some(self.place.scope);
        let callable = kind.is_function().then(Box::default);
        self.facts.scopes.push(Scope { kind, parent, def: None, namespace: None, callable });
        id
    }

    /// Moves into a new scope, until the enclosing [`Self::nested`] or [`Self::block`] ends.
    pub fn open(&mut self, kind: ScopeKind) -> ScopeId {
        self.place.scope = self.new_scope(kind);
        self.place.scope
    }

    /// Runs `inside` in a block scope. What it learns from early exits still holds afterwards.
    pub fn block<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.place.scope;
        if !self.grammar.assignment_declares {
            self.open(ScopeKind::Block);
        }
        let result = inside(self);
        self.place.scope = outer;
        result
    }

    /// Runs `inside` as members of `target`, which also gains `supertypes`. `label` is the target as
    /// qualified names should spell it. `head` runs first, in the new scope: it declares type parameters
    /// and gives the target and the supertypes.
    pub fn extension<T>(
        &mut self,
        label: &str,
        line: u32,
        head: impl FnOnce(&mut Self) -> (ExprId, Vec<ExprId>),
        inside: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.nested(|x| {
            let scope = x.open(ScopeKind::Extension);
            let index = x.facts.extensions.len();
            let supertypes = Default::default();
            x.facts.extensions.push(Extension { scope, target: ExprId::UNKNOWN, supertypes, line });
            let (target, supertypes) = head(x);
            x.facts.extensions[index] = Extension { scope, target, supertypes: x.list(&supertypes), line };
            x.place.prefix = x.qualify(label);
            inside(x)
        })
    }

    /// Makes the present scope part of a package or namespace, by its full dotted name.
    pub fn join_namespace(&mut self, name: &str) {
        self.facts[self.place.scope].namespace = Some(name.into());
    }

    /// Binds a name in the namespace [`special::SHARED`].
    pub fn share(&mut self, name: Name, bound: Bound) {
        let scope = self.new_scope(ScopeKind::Block);
        self.facts[scope].namespace = Some(special::SHARED.into());
        self.bind_in(scope, name, bound, Reach::Outside);
    }

    /// What some file shares under `name`, with no site.
    pub fn shared(&mut self, name: Name, space: Space) -> ExprId {
        let of = self.add(Expr::Namespace(special::SHARED.into()));
        self.add(Expr::Member { of, name, space })
    }

    /// The full name of the nearest namespace; empty for the global one.
    pub fn namespace(&self) -> Name {
        self.facts.scope_chain(self.place.scope).find_map(|scope| self.facts[scope].namespace).unwrap_or_default()
    }

    pub fn scope_kind(&self) -> ScopeKind {
        self.facts[self.declaring_scope()].kind
    }

    /// The scope of the nearest function or closure.
    pub fn function_scope(&self) -> Option<ScopeId> {
        self.facts.scope_chain(self.place.scope).find(|&scope| self.facts[scope].kind.is_function())
    }

    /// The nearest scope that holds members.
    pub fn member_scope(&self) -> Option<ScopeId> {
        self.facts.scope_chain(self.place.scope).find(|&scope| self.facts[scope].kind.holds_members())
    }

    /// Where a new name goes.
    pub(super) fn declaring_scope(&self) -> ScopeId {
        let mut scopes = self.facts.scope_chain(self.place.scope);
        let declares =
            |&scope: &ScopeId| !self.grammar.assignment_declares || self.facts[scope].kind != ScopeKind::Block;
        scopes.find(declares).unwrap_or(ScopeId::ROOT)
    }

    pub fn bind(&mut self, name: Name, bound: Bound, reach: Reach) {
        self.bind_in(self.declaring_scope(), name, bound, reach);
    }

    pub fn bind_in(&mut self, scope: ScopeId, name: Name, bound: Bound, reach: Reach) {
        let earlier = self.latest.insert((scope, name), BindingId::at(self.facts.bindings.len()));
        self.facts.bindings.push(Binding { name, scope, bound, reach, earlier, branch_end: None });
    }

    /// Makes `name` another name for `target`.
    pub fn alias(&mut self, name: impl Into<Name>, target: ExprId, reach: Reach) {
        self.bind(name.into(), Bound::Alias(target), reach);
    }

    pub fn glob(&mut self, from: ExprId, reach: Reach) {
        self.glob_without(from, reach, &[]);
    }

    pub fn glob_without(&mut self, from: ExprId, reach: Reach, hidden: &[ExprId]) {
        let hidden = self.list(hidden);
        self.facts.globs.push(Glob { scope: self.declaring_scope(), from, reach, hidden });
    }

    /// Declares the next type parameter of the present scope, or gives more bounds to a known one.
    pub fn type_parameter(&mut self, name: Name, bounds: &[ExprId]) {
        let (scope, listed) = (self.place.scope, Name::from(special::TYPE_PARAMETER));
        let position = |binding: Option<Binding>| match binding?.bound {
            Bound::TypeParam { index, bounds } => Some((index, bounds)),
            _ => None,
        };
        let next = position(self.binding_in(scope, listed)).map_or(0, |(last, _)| last.saturating_add(1));
        if let Some((index, earlier)) = position(self.binding_in(scope, name)) {
            let all = [self.facts.items(earlier), bounds].concat();
            let (bound, id) = (Bound::TypeParam { index, bounds: self.list(&all) }, self.latest[&(scope, name)]);
            self.facts[id].bound = bound;
            self.facts[BindingId::at(id.index() + 1)].bound = bound;
        } else {
            let bound = Bound::TypeParam { index: next, bounds: self.list(bounds) };
            self.bind_in(scope, name, bound, Reach::Inside);
            self.bind_in(scope, listed, bound, Reach::Inside);
        }
    }

    /// What `name` is declared as directly in `scope`, so far.
    pub fn binding_in(&self, scope: ScopeId, name: Name) -> Option<Binding> {
        let ids = std::iter::successors(self.latest.get(&(scope, name)).copied(), |&id| self.facts[id].earlier);
        // Bounded, so that a name assigned thousands of times stays cheap.
        let mut bindings = ids.map(|id| self.facts[id]).take(64).peekable();
        let latest = bindings.peek().copied();
        bindings.find(|binding| !matches!(binding.bound, Bound::Assigned(_))).or(latest)
    }

    /// What `name` is declared as here, so far, leaving members aside.
    pub fn find_binding(&self, name: Name) -> Option<Binding> {
        let scopes = self.facts.scope_chain(self.place.scope);
        scopes.filter(|&scope| !self.facts[scope].kind.holds_members()).find_map(|scope| self.binding_in(scope, name))
    }
}
