//! The text of a snapshot's files, for the pages that show code. It has no secrets.

use super::Snapshot;
use super::sources::{extractor, version};
use crate::base::{files, paths, secrets};
use crate::graph::{FileId, Name, SymbolId};
use crate::index::discover::RawFile;
use crate::index::shown::shown;
use crate::index::{CodeGraph, lang};
use crate::write::site::Code;
use crate::write::wiki::SourceTexts;
use std::sync::OnceLock;

/// Reads a file when it is first asked for.
pub struct Texts<'s> {
    snapshot: &'s Snapshot,
    read: Vec<OnceLock<Option<String>>>,
}

impl<'s> Texts<'s> {
    pub fn of(snapshot: &'s Snapshot) -> Self {
        Self { snapshot, read: snapshot.graph.file_ids().map(|_| OnceLock::new()).collect() }
    }
}

impl SourceTexts for Texts<'_> {
    fn version(&self, file: FileId) -> u64 {
        version(&self.snapshot.hashes[file.index()], extractor(&self.snapshot.config.index))
    }

    fn text(&self, file: FileId) -> Option<&str> {
        let Snapshot { graph, hashes, config, .. } = self.snapshot;
        let read = || {
            // A notebook's lines are JSON.
            let path = Some(graph.path(file)).filter(|path| !lang::is_notebook(path))?;
            let raw = raw_file(self.snapshot, path).filter(|raw| raw.hash() == hashes[file.index()])?;
            raw.into_source(path, config.index.encoding).ok().map(|(text, _)| text)
        };
        self.read[file.index()].get_or_init(read).as_deref()
    }
}

impl Code for Snapshot {
    fn graph(&self) -> &CodeGraph {
        &self.graph
    }

    fn place(&self, symbol: SymbolId) -> (&str, &str) {
        let annotations = self.annotations();
        let annotation = &annotations.symbols[symbol.index()];
        (&annotations.pages[annotation.page as usize], annotation.heading.as_str())
    }

    fn shows(&self, path: &str) -> bool {
        self.graph.file_at(path).is_some() || self.manifest(path).is_some() || self.is_open_document(path)
    }

    fn text(&self, path: &str) -> Option<String> {
        let encoding = self.config.index.encoding;
        if self.graph.file_at(path).is_some() {
            return raw_file(self, path)?.into_source(path, encoding).ok().map(|(text, _)| text);
        }
        if self.is_open_document(path) {
            return Some(shown(path, raw_file(self, path)?.into_text(encoding).ok()?));
        }
        self.manifest(path).cloned()
    }
}

impl Snapshot {
    fn manifest(&self, path: &str) -> Option<&String> {
        self.graph.inventory.manifests.get(&Name::from_existing(path)?).filter(|_| may_show_values(path))
    }

    fn is_open_document(&self, path: &str) -> bool {
        let documents = &self.graph.documents;
        let found = documents.binary_search_by(|document| document.path.as_str().cmp(path));
        found.is_ok_and(|at| may_show_values(path) && documents[at].content().is_some())
    }
}

/// Of a file such as `.env.example`, obs keeps the names and never a value.
fn may_show_values(path: &str) -> bool {
    let is_example = paths::file_name(path).split(['-', '_']).any(secrets::is_example);
    secrets::secret_file(path).is_none() && !is_example
}

/// Never through a symlink, which may have taken a folder's place since the build.
fn raw_file(snapshot: &Snapshot, path: &str) -> Option<RawFile> {
    RawFile::read(&files::inside(&snapshot.project.root, path).ok()?, snapshot.config.index.max_file_bytes).ok()
}
