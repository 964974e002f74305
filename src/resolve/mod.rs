//! All facts to edges, each with its confidence.

use crate::facts::{FileFacts, Name};
use crate::graph::Graph;
use crate::layout::{FileRole, Layout};
use std::sync::Arc;

/// One source file, as the resolver takes it.
#[derive(Clone, Debug)]
pub struct Unit {
    pub path: Name,
    pub role: FileRole,
    pub facts: Arc<FileFacts>,
}

/// Remembers the last resolution, so that the next redoes only the files whose inputs changed.
#[derive(Default)]
pub struct Resolver {}

impl Resolver {
    /// `units` are sorted by path. A file counts as unchanged if its facts are the same `Arc`.
    pub fn resolve(&mut self, layout: Arc<Layout>, _units: &[Unit]) -> Graph {
        Graph::new(layout, Vec::new(), Vec::new(), Vec::new())
    }
}
