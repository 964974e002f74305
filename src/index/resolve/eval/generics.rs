//! Works out type parameters from the values that fill them.

use super::Evaluator;
use crate::index::facts::ScopeKind;
use crate::index::resolve::library::last_parts;
use crate::index::resolve::value::{ScopeRef, Substitution, Value};

impl Value {
    pub(super) fn mentions_type_parameter(&self) -> bool {
        match self.plain() {
            Self::Generic(_) | Self::Functions(_) => true,
            Self::Signature(params, result) => params.iter().chain([&**result]).any(Self::mentions_type_parameter),
            Self::Type(_, values)
            | Self::Instance(_, values)
            | Self::Library(_, values)
            | Self::LibraryInstance(_, values)
            | Self::Tuple(values)
            | Self::Either(values) => values.iter().any(Self::mentions_type_parameter),
            _ => false,
        }
    }
}

impl Evaluator<'_> {
    /// What the type parameters of the body or extension `scope` are for `instance`.
    pub(super) fn type_arguments(&mut self, scope: ScopeRef, instance: &Value) -> Substitution {
        let mut found = Substitution::default();
        match instance {
            Value::Instance(_, args) | Value::LibraryInstance(_, args) if args.is_empty() => {}
            _ if self.scope(scope).kind == ScopeKind::Extension => {
                let general = self.extended(scope);
                self.unify(&general, instance, &mut found);
            }
            Value::Instance(_, args) => found = Substitution::of_arguments(scope, args),
            _ => {}
        }
        found
    }

    /// Adds to `found` what the type parameters in `general` must be for it to describe `actual`.
    pub(super) fn unify(&mut self, general: &Value, actual: &Value, found: &mut Substitution) {
        if !actual.is_known() || !general.mentions_type_parameter() {
            return;
        }
        self.step(|this| match (general.plain(), actual.plain()) {
            (Value::Generic(param), actual) if found.get(*param).is_none() => {
                found.types.push((*param, actual.clone()));
                // `F: Fn() -> R` tells `R` as well.
                for bound in this.bounds(*param) {
                    this.unify(&bound, actual, found);
                }
            }
            (Value::Either(options), _) => {
                let (bare, shaped): (Vec<_>, Vec<_>) = options.iter().partition(|it| matches!(it, Value::Generic(_)));
                shaped.into_iter().chain(bare).for_each(|option| this.unify(option, actual, found));
            }
            (_, Value::Either(options)) => options.iter().for_each(|option| this.unify(general, option, found)),
            (Value::Tuple(parts), Value::Tuple(actual)) => this.unify_all(parts, actual, found),
            (
                Value::Functions(_) | Value::Signature(..),
                Value::Functions(_) | Value::Signature(..) | Value::Type(..),
            )
            | (Value::Instance(..) | Value::LibraryInstance(..), Value::Functions(_)) => {
                let Some((_, general)) = this.signature(general) else { return };
                if general.mentions_type_parameter() {
                    let actual = this.apply(actual, None);
                    this.unify(&general, &actual, found);
                }
            }
            (Value::Instance(def, args), actual @ Value::Instance(..)) => {
                let ancestors = this.ancestors(actual);
                let same = std::iter::once(actual).chain(ancestors.iter()).find_map(|it| match it {
                    Value::Instance(other, args) if other == def => Some(args),
                    _ => None,
                });
                this.unify_all(args, same.map_or(&[], |args| args), found);
            }
            (Value::LibraryInstance(path, args), Value::LibraryInstance(other, actual_args))
                if last_parts(path, 1) == last_parts(other, 1) =>
            {
                this.unify_all(args, actual_args, found);
            }
            (general @ Value::LibraryInstance(..), actual) => {
                let (general, actual) = (this.element(general), this.element(actual));
                this.unify(&general, &actual, found);
            }
            (Value::Library(_, args), Value::Type(..)) => {
                let instance = this.instance_of(actual);
                this.unify(&args.at(0), &instance, found);
            }
            _ => {}
        });
    }

    fn unify_all(&mut self, general: &[Value], actual: &[Value], found: &mut Substitution) {
        general.iter().zip(actual).for_each(|(general, actual)| self.unify(general, actual, found));
    }
}
