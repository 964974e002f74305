//! Supertypes, extensions and overriding.

use super::Evaluator;
use crate::base::order::Order;
use crate::index::facts::{DefFlags, ScopeKind, Space, SymbolKind, Visibility};
use crate::index::resolve::links::{Attachment, Holder};
use crate::index::resolve::value::{DefRef, Function, ScopeRef, Substitution, Value};
use std::rc::Rc;

const MAX_ANCESTORS: usize = 64;

impl Evaluator<'_> {
    /// What the extension `scope` adds its members to.
    pub fn extension_holders(&mut self, scope: ScopeRef) -> Vec<(Holder, Attachment)> {
        let (targets, is_blanket) = match self.extended(scope) {
            Value::Generic(param) => (self.bounds(param), true),
            target => (target.options().to_vec(), false),
        };
        let is_any = |target: &Value| matches!(target, Value::LibraryInstance(path, _) if self.library().is_any(path));
        if targets.iter().all(is_any) {
            return Vec::from_iter(self.universal_holder().map(|holder| (holder, Attachment { scope, is_blanket })));
        }
        let holders = targets.iter().filter_map(|target| self.holder(target));
        holders.map(|holder| (holder, Attachment { scope, is_blanket })).collect()
    }

    /// An instance of the type, or the very object, that the extension `scope` is for.
    pub fn extended(&mut self, scope: ScopeRef) -> Value {
        let Some(extension) = self.facts(scope.0).extension(scope.1) else { return Value::Unknown };
        let mut target = self.instance(scope.0, extension.target);
        if self.policy().imports_vary_by_build && matches!(target, Value::Either(_)) {
            // Where another build makes the name an alias, that build lacks the extension.
            let written = self.facts(scope.0).last_name(extension.target);
            let is_named =
                |option: &&Value| matches!(option, Value::Instance(def, _) if Some(self.def(*def).name) == written);
            target = Value::either(target.options().iter().filter(is_named).cloned()).known().unwrap_or(target);
        }
        target.known().unwrap_or_else(|| match self.value(scope.0, extension.target) {
            Value::Module(module) => self.exported(module).map_or(Value::Module(module), |whole| whole.value),
            target => target,
        })
    }

    /// The supertypes written on a type's body or on an extension, in terms of its type parameters.
    pub fn written_supertypes(&mut self, scope: ScopeRef) -> Vec<Value> {
        let facts = self.facts(scope.0);
        let written = match (facts.extension(scope.1), facts[scope.1].def) {
            (Some(extension), _) => extension.supertypes,
            (None, Some(def)) => facts[def].supertypes,
            (None, None) => return Vec::new(),
        };
        // Names in the list are first sought among the type's members, which must not ask for the list again.
        if let Some(def) = self.def_of(scope).filter(|_| written.len > 0 && self.policy().implicit_receiver) {
            self.ancestors(&Value::Instance(self.links.main_part(def), Default::default()));
        }
        let supertypes = self.instances(scope.0, written);
        supertypes.iter().flat_map(Value::options).filter(|it| it.is_known()).map(|it| it.plain().clone()).collect()
    }

    /// The supertypes of an instance at any distance, in the order in which members are looked up.
    pub fn ancestors(&mut self, instance: &Value) -> Rc<[Value]> {
        let Value::Instance(def, args) = instance else { return self.linearise(instance) };
        let Some(body) = self.body(*def) else { return self.linearise(instance) };
        let general = match self.ancestors.get(def) {
            Some(known) => known.clone(),
            None => {
                self.ancestors.insert(*def, Rc::default());
                let own = self.own_instance(body);
                let ancestors = self.step(|this| this.linearise(&own));
                self.ancestors.insert(*def, ancestors.clone());
                ancestors
            }
        };
        if args.is_empty() {
            return general;
        }
        let substitution = Rc::new(Substitution::of_arguments(body, args));
        general.iter().map(|ancestor| substitution.apply(ancestor).bounded()).collect()
    }

    /// Depth first, keeping the last sighting of each, so that a shared base follows all its subtypes.
    fn linearise(&mut self, instance: &Value) -> Rc<[Value]> {
        let Some(holder) = self.holder(instance) else { return Rc::default() };
        let body = if let Holder::Type(def) = holder { self.body(def) } else { None };
        let mut ancestors = Vec::<(Option<Holder>, Value)>::new();
        for scope in body.into_iter().chain(self.attachments(holder).iter().map(|attachment| attachment.scope)) {
            let supertypes = self.written_supertypes(scope);
            if supertypes.is_empty() || instance.is_library() && !self.applies(scope, instance) {
                continue;
            }
            let substitution = Rc::new(self.type_arguments(scope, instance));
            for supertype in supertypes.iter().map(|supertype| substitution.apply(supertype)) {
                // What extends a library's type is found through that type, not searched from here.
                let further = if supertype.is_library() { Rc::default() } else { self.ancestors(&supertype) };
                for ancestor in std::iter::once(&supertype).chain(further.iter()) {
                    let key = self.holder(ancestor);
                    ancestors.retain(|(known, _)| key.is_none() || *known != key);
                    if key != Some(holder) && ancestors.len() < MAX_ANCESTORS {
                        ancestors.push((key, ancestor.clone()));
                    }
                }
            }
        }
        if let Value::LibraryInstance(path, args) = instance {
            let accepting = self.library().type_at(path).into_iter().flat_map(|known| &known.fits);
            ancestors.extend(accepting.map(|&path| (None, Value::LibraryInstance(path, args.clone()))));
        }
        ancestors.into_iter().map(|(_, ancestor)| ancestor).collect()
    }

    fn has_virtual(&mut self, functions: &[Function]) -> bool {
        functions.iter().any(|function| {
            self.def_of(function.scope).is_some_and(|def| {
                self.def(def).flags.intersects(DefFlags::VIRTUAL | DefFlags::OVERRIDE)
                    || !self.step(|this| this.overridden(def)).is_empty()
            })
        })
    }

    /// The nearest method that `method` replaces or implements, in each of its owner's supertypes.
    pub fn overridden(&mut self, method: DefRef) -> Vec<DefRef> {
        let (def, policy) = (self.def(method), self.policy());
        let scope = ScopeRef(method.0, def.scope);
        let is_hidden =
            def.visibility == Visibility::Private && !policy.explicit_virtuals || def.flags.contains(DefFlags::STATIC);
        let is_virtual =
            def.kind == SymbolKind::Method && !(policy.overloads && is_hidden) && !policy.implicit_interfaces;
        let Some(body) = self.body(method).filter(|_| is_virtual) else { return Vec::new() };
        let mut supertypes = self.written_supertypes(scope);
        if self.scope(scope).kind == ScopeKind::Extension
            && !policy.extensions_implement_alone
            && let Value::Instance(owner, _) = self.extended(scope)
            && let Some(owner) = self.body(owner)
        {
            supertypes.extend(self.written_supertypes(owner));
        }
        if let Some(owner) = self.def_of(scope).filter(|&it| self.def(it).flags.contains(DefFlags::PARTIAL)) {
            let main = self.links.main_part(owner);
            let parts = self.attachments(Holder::Type(main)).iter().map(|attachment| attachment.scope);
            for part in parts.chain(self.body(main)).filter(|&part| part != scope) {
                supertypes.extend(self.written_supertypes(part));
            }
        }
        // An extension may add a supertype whose methods are written elsewhere, or give an interface defaults.
        if policy.argument_labels
            && let owner = self.receiver(scope).plain().clone()
            && let Some(holder) = self.holder(&owner)
        {
            for attachment in self.attachments(holder) {
                supertypes.extend(self.written_supertypes(attachment.scope));
            }
            let is_contract = matches!(owner, Value::Instance(it, _) if self.def(it).kind.is_contract());
            supertypes.extend((is_contract && !def.flags.contains(DefFlags::ABSTRACT)).then_some(owner));
        }
        let mut overridden = Vec::new();
        for supertype in &supertypes {
            let Some(found) = self.inherited(supertype, 0, supertype, def.name, Space::Call, false) else { continue };
            let base = match &found.value {
                Value::Functions(functions) if policy.explicit_virtuals && !self.has_virtual(functions) => None,
                Value::Functions(functions) if !found.is_variable => {
                    let mut others = functions.to_vec();
                    others.retain(|function| function.scope != body);
                    others.order_by(|function| self.is_default_implementation(function.scope));
                    self.base_among(body, &others).and_then(|it| self.def_of(it))
                }
                _ => found.def.filter(|&base| self.def(base).kind == SymbolKind::Method),
            };
            overridden.extend(base.filter(|base| *base != method && !overridden.contains(base)));
        }
        overridden
    }
}
