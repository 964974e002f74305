//! All that one build knows of a project, kept for any number of questions.

use super::Catalog;
use super::retrieve::Library;
use crate::analyse::Analysis;
use crate::base::error::Result;
use crate::base::project::Project;
use crate::driver::{Options, Session, Snapshot};
use crate::index::CodeGraph;
use crate::write::describe::Describer;
use std::sync::Arc;

self_cell::self_cell!(
    struct Described {
        owner: Arc<Snapshot>,
        #[covariant]
        dependent: Describer,
    }
);

/// It never changes and can be shared between threads. A server makes a new one for each snapshot whose
/// digest differs, and knows from its watcher whether the one that it holds is stale.
pub struct Codebase {
    described: Described,
    catalog: Catalog,
    library: Library,
}

impl Codebase {
    /// The project as it is now: a missing or stale index is brought up to date first.
    pub fn open(project: Project) -> Result<Self> {
        Session::new(project, Options::default()).load().map(Self::new)
    }

    pub fn new(snapshot: Arc<Snapshot>) -> Self {
        let described = Described::new(snapshot, |snapshot| snapshot.describer(snapshot.locale));
        Self {
            catalog: Catalog::new(described.borrow_owner(), described.borrow_dependent()),
            described,
            library: Library::default(),
        }
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        self.described.borrow_owner()
    }

    pub fn graph(&self) -> &CodeGraph {
        &self.snapshot().graph
    }

    pub fn analysis(&self) -> &Analysis {
        &self.snapshot().analysis
    }

    /// In the language of the main vault. It keeps its summaries and learned terms between questions.
    pub fn describer(&self) -> &Describer<'_> {
        self.described.borrow_dependent()
    }

    /// Chooses symbols and points to them. Its ids are those of [`Codebase::graph`].
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub(super) fn library(&self) -> &Library {
        &self.library
    }

    pub(super) fn into_catalog(self) -> Catalog {
        // Only a command that is about to end asks for this, and its end frees the snapshot much faster.
        std::mem::forget(self.described);
        self.catalog
    }
}
