//! Plans the vault's pages and links, and renders them from templates. It does no I/O.
//!
//! A kind of page is one module with a line in [`KINDS`], and a template and its fixed text, which
//! `templates.rs` lists. `agents.rs` is the smallest example.

mod agents;
mod architecture;
mod budget;
mod canvas;
mod connections;
mod context;
mod documents;
mod features;
mod flows;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod grid;
pub mod guides;
pub mod markdown;
mod mermaid;
mod names;
mod obsidian;
mod page;
mod plan;
mod recipes;
pub mod source_link;
mod symbols;
pub mod system;
mod table;
mod templates;
mod terms;

pub use context::Wiki;
pub use features::title as feature_title;
pub use follow::sketch;
pub use mermaid::label as mermaid_label;
pub use plan::{PagePlan, Topic};
pub use symbols::readme::own_words;
pub use templates::Templates;

pub mod follow;

use crate::analyse::Analysis;
use crate::base::config::WikiConfig;
use crate::base::locale::Locale;
use crate::graph::FileId;
use crate::index::CodeGraph;
use crate::write::describe::Describer;

/// Every kind of page besides those of the [`PagePlan`], in the order in which the home page lists them.
#[rustfmt::skip]
const KINDS: &[context::Kind] = &[
    guides::plan,
    documents::plan,
    system::plan,
    architecture::plan,
    connections::plan,
    features::plan,
    terms::plan,
    agents::plan,
    obsidian::plan,
];

/// Everything that generated text may depend on.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub graph: &'a CodeGraph,
    pub analysis: &'a Analysis,
    pub plan: &'a PagePlan,
    pub describer: &'a Describer<'a>,
    pub config: &'a WikiConfig,
    pub project_name: &'a str,
    pub locale: Locale,
    /// Source files left out of the index, each with its reason.
    pub skipped: &'a [(String, String)],
    pub unread_languages: &'a [crate::index::discover::UnreadLanguage],
    /// Put before every link target when the vault is a folder inside a larger one; ends with `/`.
    pub link_prefix: &'a str,
    /// The project root, absolute. Only links to an editor use it.
    pub root: &'a str,
    /// The way from the vault's folder up to the project root (`../..`), if the vault lies inside it.
    pub root_from_vault: Option<&'a str>,
    /// Where the repository's site shows a file: a URL with `{path}` and `{line}`.
    pub origin: Option<&'a str>,
    pub sources: &'a dyn SourceTexts,
    /// Covers the settings, the list of files, and the text of those that are not in the graph.
    pub surroundings: u64,
}

/// The graph's files as they were parsed, without secrets.
pub trait SourceTexts: Sync {
    /// Changes with the text, and takes no reading.
    fn version(&self, file: FileId) -> u64;
    /// `None` if the file has changed since, or is not fit to be quoted.
    fn text(&self, file: FileId) -> Option<&str>;
}
