//! What code does, step by step.

use super::{DefId, ExprId, GuardId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Site {
    pub kind: SiteKind,
    pub expr: ExprId,
    pub line: u32,
    /// The nearest named function or type around it; `None` at the top level.
    pub owner: Option<DefId>,
    pub context: Context,
    pub guard: Option<GuardId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SiteKind {
    /// `expr` is a call or a construction.
    Call,
    /// `expr` is a name or chain of members that is read, passed on or used as a type.
    Use,
    /// `expr` is assigned to. The value is unknown for an update such as `+=`.
    Write {
        value: ExprId,
    },
    /// `expr` is thrown, or returned as an error.
    Raise,
    Return,
}

bitflags::bitflags! {
    /// Where a site lies within its owner.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Context: u8 {
        const BRANCH = 1;
        const LOOP = 1 << 1;
        /// In a `catch`, or in a branch taken on an error.
        const HANDLER = 1 << 2;
        /// In `finally` or `defer`.
        const CLEANUP = 1 << 3;
        /// In an anonymous function, which may run later or never.
        const CLOSURE = 1 << 4;
        /// In a decorator or annotation of the owner.
        const DECORATOR = 1 << 5;
        /// In a written type.
        const TYPE = 1 << 6;
        /// In a `try` block that has a handler.
        const TRY = 1 << 7;
    }
}

/// A condition known to be true or false at a site: a branch, a match arm, or an earlier exit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guard {
    /// A match arm is `subject In [patterns]`.
    pub condition: ExprId,
    pub holds: bool,
    /// The condition as written, when it is short. Empty for one that holds after an earlier exit.
    pub text: Box<str>,
    pub outer: Option<GuardId>,
}
