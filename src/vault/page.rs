//! What the vault writer is given.

use crate::error::Result;
use crate::facts::SymbolKind;

/// The files that a build wants in the vault. Drafting is lazy and safe to run in parallel.
pub trait Pages: Sync {
    fn entries(&self) -> &[Entry];

    /// The content of the entry at `index`, or `None` if its view still hashes to `known_view`.
    fn draft(&self, index: usize, known_view: Option<u64>) -> Result<Option<Draft>>;

    /// The index of the entry that now shows `subject`, which has lost its own page.
    fn successor(&self, subject: &Subject) -> Option<usize>;
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// Relative to the vault, with `/` and the extension.
    pub path: String,
    pub subject: Option<Subject>,
}

/// The source that a page describes, so that notes can follow it.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub path: String,
    /// Empty for a file.
    pub qualified_name: String,
    pub kind: SymbolKind,
}

#[derive(Clone, Debug)]
pub struct Draft {
    /// Covers everything that the content depends on, templates included.
    pub view_hash: u64,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// A Markdown page. The writer adds `created`, `obs_hash` and the notes marker.
    Note { properties: Vec<(&'static str, Property)>, body: String },
    /// A generated file with no frontmatter, such as a canvas or a base.
    Data(String),
    /// Written only if absent, and never changed or removed.
    Seed(String),
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Property {
    Text(String),
    Number(i64),
    List(Vec<String>),
}
