//! Named definitions: the things that become symbols.

use super::{DefFlags, DefId, ExprId, List, Name, ScopeId, SymbolKind, Visibility};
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
