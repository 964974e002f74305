//! The facts of all files, of which some may have to be loaded first.

use super::shelf::Head;
use super::{FileFacts, Shelf, Shelved};
use crate::graph::{Cells, FileId, Name};
use std::sync::{Arc, LazyLock, OnceLock};

/// How many files share one run of cells. A clone makes only the runs that it needs.
const RUN: usize = 256;

/// One file's facts, which are loaded when they are first needed and then stay.
pub type LazyFacts = LazyLock<Arc<FileFacts>, Box<dyn FnOnce() -> Arc<FileFacts> + Send>>;

/// One file's facts, wherever they are.
#[derive(Clone, Debug)]
pub enum Facts {
    Held(Arc<FileFacts>),
    Lazy(Arc<LazyFacts>),
    Shelved(Arc<Shelved>),
}

impl Facts {
    /// Facts for which the shelf has no room stay in memory.
    pub fn shelved(self, shelf: &Arc<Shelf>) -> Self {
        self.load().encode(Vec::new()).and_then(|encoded| shelf.put(&encoded).ok()).unwrap_or(self)
    }

    pub fn load(&self) -> Arc<FileFacts> {
        match self {
            Self::Held(facts) => facts.clone(),
            Self::Lazy(facts) => Arc::clone(facts),
            Self::Shelved(shelved) => shelved.load(),
        }
    }

    pub fn into_lazy(self) -> LazyFacts {
        LazyFacts::new(Box::new(move || self.load()))
    }

    pub fn language(&self) -> Name {
        self.at_hand().map_or_else(|head| head.language, |facts| facts.language)
    }

    pub fn doc(&self) -> &str {
        self.at_hand().map_or_else(|head| &head.doc, |facts| &facts.doc)
    }

    pub fn literals(&self) -> &str {
        self.at_hand().map_or_else(|head| &*head.literals, |facts| &facts.literals)
    }

    fn at_hand(&self) -> Result<&FileFacts, &Head> {
        match self {
            Self::Held(facts) => Ok(facts),
            Self::Lazy(facts) => Ok(facts),
            Self::Shelved(shelved) => Err(&shelved.head),
        }
    }
}

impl From<FileFacts> for Facts {
    fn from(facts: FileFacts) -> Self {
        Self::Held(Arc::new(facts))
    }
}

/// By file. Shelved facts that are read through a table stay in memory as long as it does, so work that goes through
/// many files takes a clone for each.
#[derive(Debug, Default)]
pub struct FactsTable {
    all: Arc<[Facts]>,
    has_shelved: bool,
    loaded: Cells<OnceLock<Arc<FileFacts>>, RUN>,
}

impl FactsTable {
    fn new(all: Arc<[Facts]>, has_shelved: bool) -> Self {
        Self { loaded: Cells::with_count(all.len()), all, has_shelved }
    }

    pub fn has_shelved(&self) -> bool {
        self.has_shelved
    }

    pub fn unloaded(&self, file: FileId) -> &Facts {
        &self.all[file.index()]
    }

    #[cold]
    fn load(&self, position: usize, shelved: &Shelved) -> &FileFacts {
        self.loaded.at(position).get_or_init(|| shelved.load())
    }
}

/// The same facts, with none of the shelved ones loaded.
impl Clone for FactsTable {
    fn clone(&self) -> Self {
        Self::new(self.all.clone(), self.has_shelved)
    }
}

impl FromIterator<Facts> for FactsTable {
    fn from_iter<I: IntoIterator<Item = Facts>>(facts: I) -> Self {
        let all: Arc<[Facts]> = facts.into_iter().collect();
        let has_shelved = all.iter().any(|facts| matches!(facts, Facts::Shelved(_)));
        Self::new(all, has_shelved)
    }
}

impl std::ops::Index<FileId> for FactsTable {
    type Output = FileFacts;

    #[inline]
    fn index(&self, file: FileId) -> &FileFacts {
        match &self.all[file.index()] {
            Facts::Held(facts) => facts,
            Facts::Lazy(facts) => facts,
            Facts::Shelved(shelved) => self.load(file.index(), shelved),
        }
    }
}
