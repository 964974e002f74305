//! A source file, and how its calls ended.

use super::{Name, SymbolId, numbered};
use serde::{Deserialize, Serialize};

/// A word from a small fixed set.
type Label = &'static str;

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct File {
    #[serde(with = "numbered")]
    pub path: Name,
    /// In lower case and fit for a tag or a code fence: `python`, `cpp`, `csharp`.
    #[serde(with = "numbered::label")]
    pub language: Label,
    /// Languages that can call each other share a family; it names their library facts.
    #[serde(with = "numbered::label")]
    pub family: Label,
    pub role: FileRole,
    /// Only for the role `Source`.
    pub supporting: Option<Supporting>,
    /// Markup with code in it, which other code renders.
    pub is_template: bool,
    /// The file's own symbol.
    pub symbol: SymbolId,
    pub lines: u32,
    /// Comments and doc strings, counted by block.
    pub comments: u32,
    pub chinese_comments: u32,
    /// The first line of each region that the grammar could not parse.
    pub parse_errors: Vec<u32>,
    pub calls: CallCounts,
    /// The modules that it imports from outside the project, as written, with the first line.
    pub external_imports: Vec<(Name, u32)>,
    /// Test code that tests import, and that is not run itself.
    pub is_fixture: bool,
}

impl File {
    /// Whether it is the project's own and more than support: what a newcomer should be shown first.
    pub fn is_core(&self) -> bool {
        self.role == FileRole::Source && self.supporting.is_none()
    }
}

/// The project's own code that tells little of what the project does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Supporting {
    Migration,
    Translation,
    /// Buttons, dialogs and the like.
    UiKit,
    Icon,
    Preview,
}

/// Whose code a source file is.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum FileRole {
    /// The project's own.
    #[default]
    Source,
    Test,
    Generated,
    Vendored,
}

impl FileRole {
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

/// How many call sites ended in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct CallCounts {
    pub resolved: u32,
    pub guessed: u32,
    pub external: u32,
    /// Ambiguous ones too.
    pub unknown: u32,
}

impl CallCounts {
    pub fn total(self) -> u32 {
        self.resolved + self.guessed + self.external + self.unknown
    }
}

impl std::iter::Sum for CallCounts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |sum, more| Self {
            resolved: sum.resolved + more.resolved,
            guessed: sum.guessed + more.guessed,
            external: sum.external + more.external,
            unknown: sum.unknown + more.unknown,
        })
    }
}

/// The first call of some name in a symbol that leads to no symbol of the project.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct LooseCall {
    pub from: SymbolId,
    /// The dotted path of an external callee, else the name as written.
    #[serde(with = "numbered")]
    pub name: Name,
    pub line: u32,
    pub is_external: bool,
    /// It is called on something, and so may be any method of that name.
    pub has_receiver: bool,
}
