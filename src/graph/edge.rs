//! Edges, and what each kind means. Code that walks the graph asks for the meaning, so that a new kind
//! takes part by answering here.

use super::{FileId, SymbolId};
use serde::{Deserialize, Serialize};

/// A call has an edge for each site. Other kinds have one for each pair, at its first line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edge {
    pub kind: EdgeKind,
    pub from: SymbolId,
    pub to: SymbolId,
    /// Where it is written: the file of `from`, unless that is a type extended elsewhere.
    pub file: FileId,
    pub line: u32,
    pub confidence: Confidence,
    /// For an import: not loaded with the file, so it closes no cycle at run time.
    pub deferred: bool,
}

impl Edge {
    pub fn is_sure(&self) -> bool {
        self.confidence.is_sure()
    }

    pub fn is_sure_call(&self) -> bool {
        self.kind.is_call() && self.is_sure()
    }
}

/// Every edge leads from what depends to what it depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum EdgeKind {
    Calls,
    /// From file to file.
    Imports,
    /// From a type to its base type, mixin or embedded type.
    Extends,
    /// From a type to an interface or trait.
    Implements,
    /// From a method to the nearest one that it replaces or implements.
    Overrides,
    /// A use that is no call: a function passed as a value, a type, constant or field named.
    References,
    /// From code that asks for a route to what the route runs first.
    Requests,
    /// From code that publishes, enqueues or schedules to what a worker runs first.
    Triggers,
    /// From a route's handler to the project's code that runs before it.
    GuardedBy,
    /// From code to the template that it shows.
    Renders,
    /// From a worker to the type of its message, of which the sender may hold a copy of its own.
    Receives,
}

impl EdgeKind {
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    /// Whether a change to the target alters what the source does, and so spreads on to the source's users.
    /// If not, the source only has to keep in step with it.
    pub fn passes_change_on(self) -> bool {
        match self {
            Self::Calls | Self::References | Self::Extends | Self::Implements => true,
            Self::Requests | Self::Triggers | Self::GuardedBy | Self::Renders | Self::Receives => true,
            Self::Imports | Self::Overrides => false,
        }
    }

    /// The source runs the target.
    pub fn is_call(self) -> bool {
        self == Self::Calls
    }

    /// The source calls the target, or sets it going through a part of the system.
    pub fn runs_target(self) -> bool {
        matches!(self, Self::Calls | Self::Requests | Self::Triggers | Self::Renders)
    }

    /// A framework makes the tie, and neither side's code names the other.
    pub fn is_through_system(self) -> bool {
        matches!(self, Self::Requests | Self::Triggers | Self::GuardedBy | Self::Renders | Self::Receives)
    }

    /// The source names the target without running it.
    pub fn is_reference(self) -> bool {
        self == Self::References
    }

    /// Written in the source's code, rather than in its declaration.
    pub fn is_use(self) -> bool {
        self.is_call() || self.is_reference()
    }

    /// It joins two files rather than anything in them.
    pub fn is_import(self) -> bool {
        self == Self::Imports
    }

    /// The source is a kind of the target.
    pub fn is_subtyping(self) -> bool {
        matches!(self, Self::Extends | Self::Implements)
    }

    /// The source is a kind of the target, and takes over its code.
    pub fn inherits_code(self) -> bool {
        self == Self::Extends
    }

    /// A call of the target may run the source instead.
    pub fn is_override(self) -> bool {
        self == Self::Overrides
    }

    /// The source stands below the target in a hierarchy of types or methods.
    pub fn is_inheritance(self) -> bool {
        self.is_subtyping() || self.is_override()
    }
}

/// Ordered from most to least certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Confidence {
    /// By scope or import.
    Exact,
    /// By the receiver's type.
    Inferred,
    /// By name only.
    Guess,
}

impl Confidence {
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    pub fn is_sure(self) -> bool {
        self != Self::Guess
    }
}
