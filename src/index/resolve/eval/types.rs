//! Written types, as the instances that they describe.

use super::Evaluator;
use super::library_calls::LibraryCall;
use crate::graph::FileId;
use crate::index::facts::{Bound, Expr, ExprId, List, LiteralKind, ScopeKind, Space};
use crate::index::resolve::value::{DefRef, Meaning, ScopeRef, Substitution, TypeParam, Value, Values};
use std::rc::Rc;

impl Value {
    /// The class of an instance.
    pub(super) fn class(&self) -> Self {
        match self.plain() {
            Self::Instance(def, args) => Self::Type(*def, args.clone()),
            Self::LibraryInstance(path, args) => Self::Library(*path, args.clone()),
            Self::Either(options) => Self::either(options.iter().map(Self::class)),
            other => other.clone(),
        }
    }
}

impl Evaluator<'_> {
    /// An instance of the type that `expr` writes.
    pub fn instance(&mut self, file: FileId, expr: ExprId) -> Value {
        let written = self.facts(file)[expr];
        if written == Expr::Unknown {
            return Value::Unknown;
        }
        self.step(|this| match written {
            Expr::Either(options) => Value::either(this.instances(file, options).to_vec()),
            Expr::Tuple(parts) | Expr::List(parts) => Value::Tuple(this.instances(file, parts)),
            Expr::SelfType(scope) | Expr::This(scope) => this.receiver(ScopeRef(file, scope)),
            Expr::TypeOf(of) => this.value(file, of),
            Expr::Literal { kind: LiteralKind::Null, .. } => Value::Nothing,
            Expr::Literal { .. } | Expr::Function(_) | Expr::Table { .. } => this.value(file, expr),
            _ => {
                let named = this.meaning_in(file, expr, Space::Type);
                let named = this.by_type_arity(named).value;
                this.instance_of(&named)
            }
        })
    }

    pub(super) fn instances(&mut self, file: FileId, list: List) -> Values {
        self.facts(file).items(list).iter().take(32).map(|&item| self.instance(file, item)).collect()
    }

    /// An instance of a type that is held as a value.
    pub(super) fn instance_of(&mut self, class: &Value) -> Value {
        match class {
            Value::Type(def, args) if self.is_alias(*def) => self.step(|this| this.defined_as(*def, args)),
            Value::Type(def, args) => Value::Instance(*def, args.clone()),
            Value::Library(path, args) => {
                let instance = Value::LibraryInstance(*path, args.clone());
                match self.library().type_at(path).and_then(|known| known.is.as_ref()) {
                    Some(shape) => self.shape(shape, &LibraryCall { receiver: &instance, call: None }),
                    None => instance,
                }
            }
            Value::Module(module) => {
                self.exported(*module).map_or(Value::Unknown, |whole| self.step(|this| this.instance_of(&whole.value)))
            }
            Value::Generic(_) | Value::Nothing => class.clone(),
            Value::Either(_) => self.map_options(class, Self::instance_of),
            _ => Value::Unknown,
        }
    }

    /// Of several types with one name, the one with as many parameters as it is given arguments.
    pub(super) fn by_type_arity(&mut self, meaning: Meaning) -> Meaning {
        let Value::Either(options) = &meaning.value else { return meaning };
        let mut fitting = options.iter().filter_map(|option| {
            let Value::Type(def, args) = option else { return None };
            let count = self.body(*def).map_or(0, |body| self.type_parameters(body).count());
            (count == args.len()).then_some((*def, option))
        });
        match (fitting.next(), fitting.next()) {
            (Some((def, only)), None) if self.policy().overloads && !meaning.is_variable => {
                Meaning { value: only.clone(), def: Some(def), ..meaning }
            }
            _ => meaning,
        }
    }

    /// The library's type that is meant where a type with no parameters is given arguments.
    pub(super) fn generic_namesake(&mut self, value: &Value) -> Option<Value> {
        let Value::Type(def, args) = value else { return None };
        let body = self.body(*def).filter(|_| self.policy().types_differ_by_arity && !args.is_empty())?;
        let is_plain = self.type_parameters(body).next().is_none();
        is_plain.then(|| Value::Library(self.def(*def).name, args.clone()))
    }

    /// An alias has no members of its own.
    fn is_alias(&mut self, def: DefRef) -> bool {
        self.def(def).declared != ExprId::UNKNOWN
            && self.body(def).is_none_or(|body| self.scope(body).kind != ScopeKind::Type)
    }

    fn defined_as(&mut self, def: DefRef, args: &[Value]) -> Value {
        let declared = self.def(def).declared;
        // Through the table of meanings, so that a type defined by itself ends at once.
        let general = match self.meanings.get(def.0, declared, Space::Call) {
            Some(known) => known.value.clone(),
            None => {
                let slot = self.meanings.begin(def.0, declared, Space::Call);
                let general = self.instance(def.0, declared).bounded();
                self.meanings.finish(slot, general.clone().into());
                general
            }
        };
        match self.body(def) {
            Some(body) => Rc::new(Substitution::of_arguments(body, args)).apply(&general).bounded(),
            None => general,
        }
    }

    /// What a named type with members of its own is defined as.
    pub(super) fn underlying(&mut self, instance: &Value) -> Option<Value> {
        let Value::Instance(def, args) = instance.plain() else { return None };
        self.def(*def).declared.known()?;
        self.defined_as(*def, args).known()
    }

    /// An instance of the type whose body is `scope`, with its own type parameters as arguments.
    pub fn own_instance(&mut self, scope: ScopeRef) -> Value {
        let Some(def) = self.def_of(scope) else { return Value::Object(scope) };
        let count = self.type_parameters(scope).count() as u32;
        Value::Instance(self.links.main_part(def), (0..count).map(|i| Value::Generic(TypeParam(scope, i))).collect())
    }

    /// The position and bounds of each type parameter of a scope.
    fn type_parameters(&mut self, ScopeRef(file, scope): ScopeRef) -> impl Iterator<Item = (u32, List)> + use<'_> {
        self.facts(file).type_parameters(scope).filter_map(|binding| match binding.bound {
            Bound::TypeParam { index, bounds } => Some((index.into(), bounds)),
            _ => None,
        })
    }

    /// Instances of the types that a type parameter must be.
    pub(super) fn bounds(&mut self, TypeParam(scope, wanted): TypeParam) -> Vec<Value> {
        let bounds = self.type_parameters(scope).find(|&(index, _)| index == wanted).map(|(_, bounds)| bounds);
        let mut all = Vec::new();
        for bound in self.instances(scope.0, bounds.unwrap_or_default()).iter().flat_map(Value::options) {
            match bound.plain() {
                Value::Generic(other) => all.extend(self.step(|this| this.bounds(*other))),
                bound if bound.is_known() => all.push(bound.clone()),
                _ => {}
            }
        }
        all
    }

    /// `value<args>`, for a type or a function.
    pub(super) fn with_type_arguments(&mut self, value: &Value, args: Values) -> Value {
        match value {
            Value::Type(def, _) => Value::Type(*def, args),
            Value::Library(path, _) => Value::Library(*path, args),
            Value::Functions(functions) => {
                let specialise = |it: &crate::index::resolve::value::Function| {
                    it.with(&Rc::new(Substitution::of_arguments(it.scope, &args)))
                };
                Value::Functions(functions.iter().map(specialise).collect())
            }
            Value::Either(_) => self.map_options(value, |this, option| this.with_type_arguments(option, args.clone())),
            _ => value.clone(),
        }
    }
}
