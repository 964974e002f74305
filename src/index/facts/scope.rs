//! Scopes and the names bound in them.

use super::{BindingId, DefId, ExprId, List, Name, ScopeId, SiteId};
use serde::{Deserialize, Serialize};

/// Member names that no source can spell, for what languages express through syntax.
pub mod special {
    /// A type's constructors.
    pub const NEW: &str = "(new)";
    /// What runs when an instance is called.
    pub const CALL: &str = "(call)";
    /// The method of a library's type that says what calling an instance gives for its arguments.
    pub const APPLY: &str = "(apply)";
    /// The function whose result is `x[key]`.
    pub const INDEX: &str = "(index)";
    /// The function whose result a loop over `x` yields.
    pub const ELEMENT: &str = "(element)";
    /// The function whose result is `await x`, `x?` or `x!`.
    pub const UNWRAP: &str = "(unwrap)";
    /// The function whose result receives the members that a type lacks.
    pub const DEREF: &str = "(deref)";
    /// Any member that a library's type does not list. As a type: any base class that is not listed.
    pub const OTHER: &str = "(other)";
    /// What `x.name` gives where `x.name()` gives a value of this library type.
    pub const PROPERTY: &str = "(property)";
    /// The namespace of what a framework lets any file reach with no import, such as a model that a string names.
    pub const SHARED: &str = "(shared)";
    /// Bound in the scope of a function that tests the type of its argument, to a value of that type.
    pub const TESTED: &str = "(tested)";
    /// Starts the name of a value that a framework passes in, by calling the function of that name.
    pub const INJECTED: &str = "(injected)";
    /// Bound in the scope of such a function, to the value that it provides.
    pub const PROVIDED: &str = "(provided)";
    /// Bound to each such function that runs unasked, and used as a name by the code that it runs for.
    pub const UNASKED: &str = "(unasked)";
    /// The value that a module exports as a whole.
    pub const EXPORTS: &str = "(exports)";
    /// Each type parameter is bound under this name too, so that they can be listed.
    pub const TYPE_PARAMETER: &str = "(type parameter)";
    /// As the first parameter type of a function type: its argument is the receiver of the closure.
    pub const RECEIVER: &str = "(receiver)";
    /// As the name of a call's only argument, which is a closure: the call gets that closure's arguments.
    pub const FORWARDED: &str = "(forwarded)";
    /// Bound in the global namespace to each namespace or type whose members all files see.
    pub const GLOBAL_GLOB: &str = "(global glob)";
    /// The call that a template's form stands for. Its arguments are two literals: the URL, with `…` for each part
    /// that is not plain, and the method in upper case.
    pub const FORM: &str = "(form)";
    /// As the namespace of a scope: the one to which the file's first module specifier leads.
    pub const LOCATED_NAMESPACE: &str = "(located namespace)";
    /// A module's default export.
    pub const DEFAULT: &str = "default";
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scope {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    /// The definition whose body this is.
    pub def: Option<DefId>,
    /// The package or namespace, spanning files, to which this scope adds its shared names.
    pub namespace: Option<Name>,
    pub callable: Option<Box<Callable>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScopeKind {
    /// A file, an inline module or a namespace block.
    Module,
    /// The members of a type.
    Type,
    /// Members added to a type or object from outside; see [`Extension`].
    Extension,
    /// The members of an object or table literal.
    Object,
    /// A function with a receiver of its own, or none.
    Function,
    /// A function that keeps the receiver of the code around it.
    Closure,
    Block,
}

impl ScopeKind {
    pub fn holds_members(self) -> bool {
        matches!(self, Self::Type | Self::Extension | Self::Object)
    }

    pub fn is_function(self) -> bool {
        matches!(self, Self::Function | Self::Closure)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Callable {
    /// Without the receiver.
    pub params: Vec<Param>,
    /// The values of parameters whose argument is left out, by position.
    pub defaults: Vec<(u32, ExprId)>,
    /// The written result type.
    pub returns: ExprId,
    /// The values that the body returns.
    pub returned: Vec<ExprId>,
    /// Its first short results as written, by their sites.
    pub quoted: Vec<(SiteId, Box<str>)>,
    /// For a function value: what its context expects, from which its parameters take their types.
    pub expected: ExprId,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Param {
    #[serde(with = "super::numbered")]
    pub name: Name,
    pub declared: ExprId,
    pub optional: bool,
    pub variadic: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Binding {
    #[serde(with = "super::numbered")]
    pub name: Name,
    pub scope: ScopeId,
    pub bound: Bound,
    pub reach: Reach,
    /// The previous binding of the same name in the same scope.
    pub earlier: Option<BindingId>,
    /// For an assignment in a branch: the first expression after that branch, from which on it may not have run.
    pub branch_end: Option<ExprId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Bound {
    Def(DefId),
    /// Another name for something: an import, a re-export, a receiver.
    Alias(ExprId),
    /// A local variable.
    Local {
        declared: ExprId,
        value: ExprId,
    },
    /// A later assignment to the variable or field bound before it.
    Assigned(ExprId),
    /// The parameter at this position of the function whose scope holds the binding.
    Param(u32),
    /// The type parameter at `index` of the type, extension or function whose scope holds the binding.
    TypeParam {
        index: u16,
        bounds: List,
    },
}

/// From where a binding can be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    /// Only by name, inside its scope.
    Inside,
    /// Only as a member or through an import.
    Outside,
    Both,
    /// As `Both`, but only for its own package, so it is no export.
    Package,
}

/// Brings every member of a module, namespace or type into a scope.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Glob {
    pub scope: ScopeId,
    pub from: ExprId,
    pub reach: Reach,
    /// The names that it leaves out, as literals.
    pub hidden: List,
}

/// Members declared away from their owner: a Rust `impl`, a Go method, `Foo.prototype.bar = ...`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Extension {
    pub scope: ScopeId,
    /// The type or object that gains the members.
    pub target: ExprId,
    /// The interfaces or mixins that it gains.
    pub supertypes: List,
    pub line: u32,
}

/// A dependency on another module, for `imports` edges. Names are bound separately.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Import {
    /// The module, or the item taken from it.
    pub target: ExprId,
    /// The module as written.
    #[serde(with = "super::numbered")]
    pub text: Name,
    pub line: u32,
    /// Not loaded with the file: inside a function, or for types only.
    pub deferred: bool,
}
