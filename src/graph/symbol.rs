//! A symbol: a file, or something that is defined in one.

use super::{DefId, FileId, Name, SymbolId, numbered};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Symbol {
    /// A file's name, for a file.
    #[serde(with = "numbered")]
    pub name: Name,
    /// A file's path, for a file.
    #[serde(with = "numbered")]
    pub qualified_name: Name,
    pub kind: SymbolKind,
    pub visibility: Visibility,
    pub flags: DefFlags,
    /// It has a decorator, annotation or attribute.
    pub is_decorated: bool,
    /// It has a doc comment, be it at `documented_at`.
    pub is_documented: bool,
    pub file: FileId,
    /// `None` for a file.
    pub def: Option<DefId>,
    /// What contains it, or the type it extends from another file. `None` only for a file.
    pub parent: Option<SymbolId>,
    pub line: u32,
    pub end_line: u32,
    /// Empty unless the qualified name repeats in the file.
    #[serde(with = "numbered")]
    pub id_suffix: Name,
    /// The prototype or other part that carries its doc comment, when it has none itself.
    pub documented_at: Option<(FileId, DefId)>,
}

impl Symbol {
    pub fn holds_line(&self, line: u32) -> bool {
        (self.line..=self.end_line).contains(&line)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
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
        self.into()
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

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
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
        self.into()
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
