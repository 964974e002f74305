//! The members of modules and namespaces.

use super::Evaluator;
use super::bindings::Candidates;
use crate::graph::FileId;
use crate::index::facts::{Glob, Name, Reach, ScopeId, Space, special};
use crate::index::resolve::links::{Holder, Read};
use crate::index::resolve::rules::Located;
use crate::index::resolve::value::{BindingRef, Meaning, ScopeRef, Value};
use rustc_hash::FxHashSet;

/// A search that has gone through this many globs in a row is lost in a web of cycles, and goes no deeper.
const MAX_CHAIN: u32 = 48;

/// The search for a name through globs, which may import each other.
#[derive(Default)]
pub(super) struct GlobSearch {
    seen: FxHashSet<(ScopeRef, Name)>,
    chain: u32,
    is_lost: bool,
}

impl Evaluator<'_> {
    pub(super) fn located(&mut self, located: Located) -> Value {
        match located {
            Located::File(file) => Value::Module(ScopeRef(file, ScopeId::ROOT)),
            Located::Namespace(name) => Value::Namespace(name),
            Located::Folder(path) => Value::Folder(path),
            Located::External(path) => Value::library(path),
            Located::Missing => Value::Unknown,
        }
    }

    /// The bindings of `name` in `scope` that can be reached from outside it.
    pub(super) fn members_in(&mut self, ScopeRef(file, scope): ScopeRef, name: Name) -> Candidates {
        let facts = self.facts(file);
        facts
            .bindings_of(scope, name)
            .filter(|&id| facts[id].reach != Reach::Inside)
            .map(|id| BindingRef(file, id))
            .collect()
    }

    /// A member of a module or object: its own, one attached from elsewhere, or one that a glob brings.
    pub(super) fn scope_member(&mut self, scope: ScopeRef, name: Name, space: Space) -> Option<Meaning> {
        let mut candidates = self.members_in(scope, name);
        if candidates.is_empty() {
            for attachment in self.attachments_with(Holder::Scope(scope), name) {
                candidates.extend(self.members_in(attachment.scope, name));
            }
        }
        self.choose(&candidates, space, false).or_else(|| self.through_globs(scope, name, space, Reach::Outside))
    }

    pub(super) fn module_member(&mut self, module: ScopeRef, name: Name, space: Space) -> Option<Meaning> {
        let own = self.scope_member(module, name, space);
        // `from . import sub` in a package's own file binds the name to itself.
        if own.as_ref().is_some_and(|own| own.value.is_known() || own.is_variable) || module.1 != ScopeId::ROOT {
            return own;
        }
        if let Some(child) = self.locator.child(Located::File(module.0), &name) {
            return Some(self.located(child).into());
        }
        let Some(whole) = self.exported(module) else { return own };
        if name == special::DEFAULT {
            return Some(whole);
        }
        self.member(&whole.value, name, space).map(|member| Meaning { inferred: false, ..member })
    }

    /// The library all of whose names a module exports.
    pub(super) fn library_passed_on(&mut self, ScopeRef(file, scope): ScopeRef) -> Option<Name> {
        let mut globs =
            self.facts(file).globs.iter().filter(|glob| glob.scope == scope && glob.reach == Reach::Outside);
        globs.find_map(|glob| if let Value::Library(path, _) = self.value(file, glob.from) { Some(path) } else { None })
    }

    /// What a module exports as a whole, if it does.
    pub(super) fn exported(&mut self, module: ScopeRef) -> Option<Meaning> {
        let candidates = self.members_in(module, special::EXPORTS.into());
        self.choose(&candidates, Space::Value, false).filter(|whole| whole.value != Value::Module(module))
    }

    /// A name brought into `scope` by one of its globs, as seen from `side`.
    pub(super) fn through_globs(&mut self, scope: ScopeRef, name: Name, space: Space, side: Reach) -> Option<Meaning> {
        let facts = self.facts(scope.0);
        let is_hidden =
            |glob: &Glob| facts.items(glob.hidden).iter().any(|&hidden| facts.literal(hidden) == Some(&name));
        let mut globs = (facts.globs.iter().rev())
            .filter(|glob| glob.scope == scope.1 && [side, Reach::Both, Reach::Package].contains(&glob.reach))
            .filter(|glob| !is_hidden(glob))
            .peekable();
        if globs.peek().is_none() || name == special::DEFAULT {
            return None;
        }
        let is_outermost = self.glob_search.seen.is_empty();
        if !self.glob_search.seen.insert((scope, name)) {
            return None;
        }
        self.glob_search.chain += 1;
        self.glob_search.is_lost |= self.glob_search.chain > MAX_CHAIN;
        let found = globs.find_map(|glob| {
            if self.glob_search.is_lost && !is_outermost {
                return None;
            }
            let from = self.value(scope.0, glob.from);
            self.step(|this| from.options().iter().find_map(|from| this.globbed_member(from, name, space)))
        });
        self.glob_search.chain -= 1;
        // Searched modules stay listed until the end, so that a web of globs is walked once.
        if is_outermost {
            self.glob_search.seen.clear();
            self.glob_search.is_lost = false;
        }
        found
    }

    pub(super) fn globbed_member(&mut self, from: &Value, name: Name, space: Space) -> Option<Meaning> {
        match from {
            Value::Namespace(namespace) if self.policy().globs_skip_namespaces => {
                self.shared_name(*namespace, name, space)
            }
            _ => self.project_member(from, name, space),
        }
    }

    pub(super) fn namespace(&self, name: Name) -> Option<Value> {
        self.links.namespaces.contains(&(self.rules.family, name)).then_some(Value::Namespace(name))
    }

    /// A name that some file adds to a namespace.
    pub(super) fn shared_name(&mut self, namespace: Name, name: Name, space: Space) -> Option<Meaning> {
        self.note(Read::Shared(name));
        let candidates = self.links.shared_as(self.rules.family, namespace, name)?;
        let reachable = self.policy().includes_text.then(|| self.within_reach(candidates, space));
        let candidates = reachable.as_deref().unwrap_or(candidates);
        let found = self.choose(candidates, space, self.policy().functions_apart_from_variables)?;
        self.namespace_uses.extend(found.def.map(|def| (namespace, def.0)));
        Some(found)
    }

    /// A member of the global namespace, or of one that is opened for all of the project in which `file` lies.
    pub(super) fn global_name(&mut self, file: FileId, name: Name, space: Space) -> Option<Meaning> {
        if let Some(found) = self.namespace_member(Name::default(), name, space) {
            return Some(found);
        }
        self.opened_for_all(file, name, space)
    }

    /// An export that a framework imports into `file` by itself.
    pub(super) fn implicit_import(&mut self, file: FileId, name: Name, space: Space) -> Option<Meaning> {
        let locator = self.locator;
        locator.implicit_imports(file).iter().filter(|&&module| module != file).find_map(|&module| {
            let root = ScopeRef(module, ScopeId::ROOT);
            let is_named_so = name == crate::base::paths::stem(self.project.path(module));
            let named = self.scope_member(root, name, space);
            named.or_else(|| is_named_so.then(|| self.scope_member(root, special::DEFAULT.into(), space))?)
        })
    }

    /// A shared name, or a namespace inside this one.
    pub(super) fn namespace_member(&mut self, namespace: Name, name: Name, space: Space) -> Option<Meaning> {
        self.shared_name(namespace, name, space).or_else(|| {
            let inner = if namespace.is_empty() { name } else { Name::from_existing(&format!("{namespace}.{name}"))? };
            self.namespace(inner).filter(|_| space != Space::Call).map(Meaning::from)
        })
    }
}
