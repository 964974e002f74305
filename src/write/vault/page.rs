//! What the vault writer is given.

use crate::base::error::Result;
use crate::graph::reads::Reads;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The files that a build wants in the vault. Drafting is lazy and safe to run in parallel.
pub trait Pages: Sync {
    fn entries(&self) -> &[Entry];

    /// The entry at `index`. `known` is the basis of what is on disk.
    fn draft(&self, index: usize, known: Option<&Basis>) -> Result<Draft>;

    /// Works out early what the overviews share, so that those drafted side by side need not wait for each other.
    fn prepare_overviews(&self) {}

    /// What each of `lost`, which have lost their pages, may have become: see `wiki::follow::successors`.
    fn successors(&self, lost: &[Subject]) -> Vec<Vec<Successor>>;

    /// The entry that takes over from a page without a subject which linked to these, if no other is much like it.
    fn heir(&self, _path: &str, _linked: &[String]) -> Option<usize> {
        None
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// Relative to the vault, with `/` and the extension.
    pub path: String,
    pub subject: Option<Subject>,
}

/// The source that a page describes, so that notes can follow it. Made by `wiki::follow::subject`.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Subject {
    pub path: String,
    /// Empty for a file.
    pub qualified_name: String,
    /// Recognises it under another name or path. Letters and digits only; the vault just stores it.
    pub sketch: String,
}

impl Subject {
    /// That of a page, given the text of its properties.
    pub fn of_properties(text: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let sketch = text("obs_marks")?.split_once('.')?.1.to_owned();
        Some(Self { path: text("path")?, qualified_name: text("symbol").unwrap_or_default(), sketch })
    }

    pub fn is_named_as(&self, other: &Self) -> bool {
        self.path == other.path && self.qualified_name == other.qualified_name
    }
}

#[derive(Clone, Debug)]
pub struct Successor {
    /// The index of the entry that shows it: its own page, or the one where it is a heading or row.
    pub entry: usize,
    pub subject: Subject,
    /// Higher is surer. One that is not named as the lost subject counts only if it is new.
    pub strength: u32,
    /// How much of the lost subject it still has, in percent.
    pub likeness: u32,
}

#[derive(Clone, Debug)]
pub struct Draft {
    pub basis: Basis,
    /// `None` if it is the known one.
    pub content: Option<Content>,
    /// False if nothing had changed that its view is worked out from.
    pub was_examined: bool,
}

/// What a page's content was made from. The vault only keeps it for the next build.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    /// Covers everything that the content depends on, templates included.
    pub view_hash: u64,
    /// `None` if the view may depend on anything.
    pub view: Option<Arc<Grounds>>,
    /// A part of the view that reads much and seldom changes. The rest depends only on the hash of its result.
    pub far_part: Option<(Arc<Grounds>, u64)>,
}

impl Basis {
    pub fn of_view(view_hash: u64) -> Self {
        Self { view_hash, view: None, far_part: None }
    }
}

/// What something was worked out from, and the digest of that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grounds {
    pub reads: Reads,
    pub digest: u64,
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
