//! Named definitions: the things that become symbols.

use super::{DefId, ExprId, List, Name, ScopeId};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Def {
    #[serde(with = "super::numbered")]
    pub name: Name,
    /// Dotted from the file's top level, without package or namespace: `Cart.total`.
    #[serde(with = "super::numbered")]
    pub qualified: Name,
    pub kind: SymbolKind,
    pub visibility: Visibility,
    pub flags: DefFlags,
    pub line: u32,
    pub end_line: u32,
    /// The declaration on one line, without its body.
    pub signature: Box<str>,
    /// The doc comment with its own markup, but without comment markers.
    pub doc: Box<str>,
    /// The definition whose text contains this one.
    pub parent: Option<DefId>,
    /// Where the name is bound.
    pub scope: ScopeId,
    /// A type's members, or a function's parameters and locals.
    pub body: Option<ScopeId>,
    pub supertypes: List,
    /// Decorators, annotations and attributes: each a name or a call.
    pub decorators: List,
    /// The written type of a variable or field, or what a type alias stands for.
    pub declared: ExprId,
    /// The first value given to a variable, constant or field.
    pub value: ExprId,
    /// The sites in its text, those of nested definitions included.
    pub sites: Range<u32>,
    /// Tells same-named definitions apart in ids: a trait or parameter types. May be empty.
    #[serde(with = "super::numbered")]
    pub variant: Name,
    /// Hash of its text without its own name, to recognise it after a rename or move.
    pub text_hash: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SymbolKind {
    Function,
    Method,
    Constructor,
    Class,
    Struct,
    Interface,
    Trait,
    Enum,
    /// An alias, or a named type with no body of its own.
    Type,
    /// Also an enum's variant.
    Constant,
    Variable,
    Field,
    Module,
    Macro,
    File,
}

impl SymbolKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Function => "function",
            Self::Method => "method",
            Self::Constructor => "constructor",
            Self::Class => "class",
            Self::Struct => "struct",
            Self::Interface => "interface",
            Self::Trait => "trait",
            Self::Enum => "enum",
            Self::Type => "type",
            Self::Constant => "constant",
            Self::Variable => "variable",
            Self::Field => "field",
            Self::Module => "module",
            Self::Macro => "macro",
            Self::File => "file",
        }
    }

    pub fn is_callable(self) -> bool {
        matches!(self, Self::Function | Self::Method | Self::Constructor)
    }

    pub fn is_type(self) -> bool {
        matches!(self, Self::Class | Self::Struct | Self::Interface | Self::Trait | Self::Enum | Self::Type)
    }

    /// A type that only states what others must provide.
    pub fn is_contract(self) -> bool {
        matches!(self, Self::Interface | Self::Trait)
    }

    pub fn is_value(self) -> bool {
        matches!(self, Self::Constant | Self::Variable | Self::Field)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Visibility {
    #[default]
    Public,
    Protected,
    /// Visible in its package, crate or module only.
    Internal,
    Private,
}

impl Visibility {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Protected => "protected",
            Self::Internal => "internal",
            Self::Private => "private",
        }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct DefFlags: u16 {
        const STATIC = 1;
        const ASYNC = 1 << 1;
        /// Subtypes must provide it.
        const ABSTRACT = 1 << 2;
        /// A prototype or overload signature, joined to its definition when there is one.
        const DECLARATION = 1 << 3;
        /// One of several parts of the same type.
        const PARTIAL = 1 << 4;
        /// A function that is read like a field.
        const PROPERTY = 1 << 5;
        /// Defined inside a function.
        const LOCAL = 1 << 6;
        /// A test, or inside a test module, whatever the file's role.
        const TEST = 1 << 7;
        /// Exists only on some platform or in some configuration.
        const CONDITIONAL = 1 << 8;
        /// Marked as overriding, perhaps a library's method.
        const OVERRIDE = 1 << 9;
        const GENERATOR = 1 << 10;
        /// Marked as open to overriding, where methods are not by default.
        const VIRTUAL = 1 << 11;
    }
}
