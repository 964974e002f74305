//! What the evaluator knows about an expression.

use crate::base::order::Order;
use crate::graph::FileId;
use crate::index::facts::{BindingId, DefId, Name, ScopeId};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct DefRef(pub FileId, pub DefId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeRef(pub FileId, pub ScopeId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BindingRef(pub FileId, pub BindingId);

/// The type parameter at a position in a scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeParam(pub ScopeRef, pub u32);

/// A short list that is cheap to copy, and allocates nothing when empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(Option<Rc<[Value]>>);

impl std::ops::Deref for Values {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl FromIterator<Value> for Values {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut values = values.into_iter().peekable();
        Self(values.peek().is_some().then(|| values.collect()))
    }
}

impl Values {
    pub fn at(&self, index: usize) -> Value {
        self.get(index).cloned().unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Unknown,
    /// Null, or no value at all.
    Nothing,
    /// Whatever a caller passes in. It occurs only as the last of several alternatives.
    Given,
    /// A file or a module written in one.
    Module(ScopeRef),
    Namespace(Name),
    Folder(Name),
    /// A type of the project itself, with any type arguments.
    Type(DefRef, Values),
    Instance(DefRef, Values),
    /// `this`: an instance that stands for whatever the method is called on.
    Receiver(Rc<Value>),
    /// An instance, seen as its supertypes.
    Super(Rc<Value>),
    /// A library's type as the base of the project's instance that comes second.
    Base(Rc<(Value, Value)>),
    /// An instance of a type parameter.
    Generic(TypeParam),
    Object(ScopeRef),
    /// A function, or the overloads of one name.
    Functions(Rc<[Function]>),
    /// A function of which only the parameter types and the result are known.
    Signature(Values, Rc<Value>),
    /// Something outside the project, by its dotted path: a module, type or function.
    Library(Name, Values),
    LibraryInstance(Name, Values),
    LibraryMethod(Rc<Value>, Name),
    Tuple(Values),
    /// One of several.
    Either(Values),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub scope: ScopeRef,
    /// To apply, in order, to its parameter types and result.
    pub substitutions: Vec<Rc<Substitution>>,
}

/// Concrete values for the receiver and for type parameters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Substitution {
    pub receiver: Option<Value>,
    pub types: Vec<(TypeParam, Value)>,
}

/// More alternatives than this say nothing useful.
const MAX_OPTIONS: usize = 6;

impl Value {
    pub fn function(scope: ScopeRef) -> Self {
        Self::Functions(Rc::new([Function { scope, substitutions: Vec::new() }]))
    }

    pub fn library(path: Name) -> Self {
        Self::Library(path, Values::default())
    }

    pub fn is_known(&self) -> bool {
        !matches!(self, Self::Unknown | Self::Nothing)
    }

    pub fn is_library(&self) -> bool {
        matches!(self, Self::Library(..) | Self::LibraryInstance(..) | Self::LibraryMethod(..))
    }

    /// Itself, if known.
    pub fn known(self) -> Option<Self> {
        self.is_known().then_some(self)
    }

    /// Without the mark that it is `this`.
    pub fn plain(&self) -> &Self {
        match self {
            Self::Receiver(inner) => inner.plain(),
            Self::Base(parts) => &parts.0,
            _ => self,
        }
    }

    /// Whether it comes from a library's function, and nothing else is known of it.
    pub fn is_library_result(&self) -> bool {
        matches!(self, Self::LibraryInstance(path, _) if path.ends_with("()"))
    }

    /// Whether it is, or has as a type argument, one of the project's types.
    pub fn holds_own_type(&self) -> bool {
        match self.plain() {
            Self::Instance(..) | Self::Type(..) | Self::Object(_) | Self::Generic(_) => true,
            Self::LibraryInstance(_, values) | Self::Tuple(values) | Self::Either(values) => {
                values.iter().any(Self::holds_own_type)
            }
            _ => false,
        }
    }

    /// Its alternatives, or itself.
    pub fn options(&self) -> &[Self] {
        if let Self::Either(options) = self { options } else { std::slice::from_ref(self) }
    }

    /// Any of the known ones among `values`.
    pub fn either(values: impl IntoIterator<Item = Self>) -> Self {
        let (mut options, mut all_nothing) = (Vec::<Self>::new(), None);
        for value in values {
            all_nothing = Some(all_nothing.unwrap_or(true) && value == Self::Nothing);
            for option in value.options().iter().filter(|option| option.is_known()) {
                if !options.contains(option) {
                    options.push(option.clone());
                }
            }
        }
        if options.len() > MAX_OPTIONS {
            options.retain(|option| !option.is_library());
        }
        options.order_by(|option| *option == Self::Given);
        match options.len() {
            1 if options[0] == Self::Given => Self::Unknown,
            0 if all_nothing == Some(true) => Self::Nothing,
            1 => options.swap_remove(0),
            2..=MAX_OPTIONS => Self::Either(options.into_iter().collect()),
            _ => Self::Unknown,
        }
    }

    /// Whether it has at most `budget` parts. Self-referring generics would grow without end.
    fn fits(&self, budget: &mut usize) -> bool {
        *budget = budget.saturating_sub(1);
        *budget > 0
            && match self {
                Self::Receiver(inner) | Self::Super(inner) | Self::LibraryMethod(inner, _) => inner.fits(budget),
                Self::Base(parts) => parts.0.fits(budget) && parts.1.fits(budget),
                Self::Functions(functions) => functions.iter().flat_map(|it| &it.substitutions).all(|it| {
                    it.receiver.iter().chain(it.types.iter().map(|(_, value)| value)).all(|value| value.fits(budget))
                }),
                Self::Signature(params, result) => params.iter().chain([&**result]).all(|value| value.fits(budget)),
                Self::Type(_, values)
                | Self::Instance(_, values)
                | Self::Library(_, values)
                | Self::LibraryInstance(_, values)
                | Self::Tuple(values)
                | Self::Either(values) => values.iter().all(|value| value.fits(budget)),
                _ => true,
            }
    }

    /// Itself, or unknown if it has grown too large to be worth following.
    pub fn bounded(self) -> Self {
        if self.fits(&mut 400) { self } else { Self::Unknown }
    }
}

impl Substitution {
    /// The type parameters of `scope`, in order.
    pub fn of_arguments(scope: ScopeRef, args: &[Value]) -> Self {
        let types = (0..).zip(args).filter(|(_, arg)| arg.is_known());
        Self { receiver: None, types: types.map(|(i, arg)| (TypeParam(scope, i), arg.clone())).collect() }
    }

    pub fn get(&self, param: TypeParam) -> Option<&Value> {
        self.types.iter().find(|(known, _)| *known == param).map(|(_, value)| value)
    }

    pub fn apply(self: &Rc<Self>, value: &Value) -> Value {
        let all = |values: &Values| values.iter().map(|value| self.apply(value)).collect();
        match value {
            _ if self.receiver.is_none() && self.types.is_empty() => value.clone(),
            Value::Generic(param) => self.get(*param).unwrap_or(value).clone(),
            Value::Receiver(inner) => match (&self.receiver, &**inner) {
                // Reached through the type alone, which may lack the type arguments.
                (Some(Value::Instance(def, args)), Value::Instance(own, _)) if def == own && args.is_empty() => {
                    self.apply(inner)
                }
                (Some(receiver), _) => receiver.clone(),
                (None, _) => Value::Receiver(Rc::new(self.apply(inner))),
            },
            Value::Type(def, args) => Value::Type(*def, all(args)),
            Value::Instance(def, args) => Value::Instance(*def, all(args)),
            Value::Library(path, args) => Value::Library(*path, all(args)),
            Value::LibraryInstance(path, args) => Value::LibraryInstance(*path, all(args)),
            Value::Tuple(parts) => Value::Tuple(all(parts)),
            Value::Either(options) => Value::either(options.iter().map(|option| self.apply(option))),
            Value::Signature(params, result) => Value::Signature(all(params), Rc::new(self.apply(result))),
            Value::Functions(functions) => Value::Functions(functions.iter().map(|it| it.with(self)).collect()),
            _ => value.clone(),
        }
    }
}

impl Function {
    pub fn with(&self, substitution: &Rc<Substitution>) -> Self {
        let substitutions = self.substitutions.iter().chain([substitution]).cloned().collect();
        Self { scope: self.scope, substitutions }
    }

    pub fn specialise(&self, value: Value) -> Value {
        self.substitutions.iter().fold(value, |value, substitution| substitution.apply(&value).bounded())
    }
}

/// What a name or member stands for.
#[derive(Clone, Debug, Default)]
pub struct Meaning {
    pub value: Value,
    /// The definition that it names, imports and aliases followed.
    pub def: Option<DefRef>,
    /// Whether it was found through a value's type rather than by scope alone.
    pub inferred: bool,
    /// Whether it is a variable, parameter or field.
    pub is_variable: bool,
}

impl From<Value> for Meaning {
    fn from(value: Value) -> Self {
        Self { value, ..Self::default() }
    }
}
