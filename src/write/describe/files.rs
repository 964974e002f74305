//! Sentences on a file or a folder: what it is built around, and what loading it does.

use super::behaviour::Fact;
use super::body::{Callee, When};
use super::{Describer, Prose, doc};
use crate::analyse::speaks_for_folder;
use crate::base::paths;
use crate::graph::{EdgeKind, FileId, SymbolId};
use crate::index::facts::{DefFlags, SymbolKind, Visibility};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

/// Files this near in importance count as equal, so that a small edit seldom changes which are named.
const FILE_RANK_STEP: u32 = 16;

impl Describer<'_> {
    /// The functions and types at a file's top level, those to meet first leading.
    fn definitions(&self, file: FileId) -> Vec<SymbolId> {
        let graph = self.graph;
        let is_top = |it: SymbolId| {
            let parent = graph[it].parent.map(|parent| &graph[parent]);
            parent.is_some_and(|it| matches!(it.kind, SymbolKind::File | SymbolKind::Module) || it.file != file)
                || self.holder(it).is_some()
        };
        let is_listed = |&it: &SymbolId| {
            (graph[it].kind.is_type() || graph[it].kind.is_callable())
                && is_top(it)
                && graph.is_test(it) == graph.is_test(graph[file].symbol)
                && !graph[it].flags.contains(DefFlags::LOCAL)
        };
        let mut found: Vec<SymbolId> = graph.symbols_in(file).filter(is_listed).collect();
        found.sort_by_cached_key(|&it| Reverse(self.prominence(it)));
        found
    }

    /// The top-level object that a function is a member of, as `app` is for `app.use = function () {}`.
    pub(super) fn holder(&self, function: SymbolId) -> Option<SymbolId> {
        let graph = self.graph;
        let is_top = |it: SymbolId| graph[it].parent.is_some_and(|parent| graph[parent].kind == SymbolKind::File);
        let parent = graph[function].parent.filter(|&it| graph[it].kind.is_value() && is_top(it));
        parent.filter(|_| graph[function].kind == SymbolKind::Method)
    }

    /// Coarse, so that a small edit seldom changes which symbols are named.
    fn prominence(&self, symbol: SymbolId) -> (bool, bool, u32) {
        let (graph, it) = (self.graph, &self.graph[symbol]);
        let letters = |name: &str| name.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
        let is_namesake = letters(&it.name) == letters(paths::stem(&graph.file_of(symbol).path));
        let size = (it.end_line.saturating_sub(it.line) + 1).ilog2();
        (is_namesake, it.visibility == Visibility::Public, (self.analysis.importance(symbol) + 1).ilog2() + size)
    }

    /// For a file with no comment of its own, the definition whose summary stands for it: its only one, or the
    /// one that it is named after.
    pub(super) fn speaker(&self, file: SymbolId) -> Option<SymbolId> {
        let graph = self.graph;
        if graph[file].kind != SymbolKind::File || graph.is_test(file) || !doc::summary(graph.doc(file)).is_empty() {
            return None;
        }
        let definitions = self.definitions(graph[file].file);
        let centre = definitions.first().copied().filter(|&first| definitions.len() == 1 || self.prominence(first).0);
        centre.filter(|&it| !self.is_program(file) && !self.summary(it).is_empty())
    }

    /// In reading order.
    pub(super) fn file_facts(&self, symbol: SymbolId, limit: usize) -> Vec<Fact> {
        let (graph, book, file) = (self.graph, self.book, self.graph[symbol].file);
        let definitions = self.definitions(file);
        let mut facts = Vec::from_iter(self.is_program(symbol).then(|| self.fact(9, book.say("role.script", []))));
        let names = |symbols: &[SymbolId]| self.names(symbols, symbol, limit);
        let values: Vec<SymbolId> = graph.children(symbol).filter(|&it| graph[it].kind.is_value()).collect();
        let imports = self.related(symbol, EdgeKind::is_import);
        if graph.is_test(symbol) {
            facts.extend(self.tested_by(file, limit));
        } else if !definitions.is_empty() {
            // The summary of a file's only definition has named it already.
            let is_said = definitions.len() == 1 && self.speaker(symbol).is_some();
            facts.extend((!is_said).then(|| self.fact(8, book.say("file.defines", [names(&definitions)]))));
            facts.extend(self.most_used(symbol, &definitions));
        } else if values.iter().any(|&it| !graph[it].name.starts_with("__")) {
            facts.push(self.fact(7, book.say("file.sets", [names(&values)])));
        } else if !imports.is_empty() && graph.edges_from(symbol).iter().all(|edge| !edge.kind.is_call()) {
            facts.push(self.fact(7, book.say("file.gathers", [names(&imports)])));
        }
        if graph.is_test(symbol) {
            return facts;
        }
        let mut narrator = self.narrator(symbol, limit);
        narrator.body.calls.retain(|it| it.when == When::Always && matches!(it.target, Callee::Symbol(_)));
        if !narrator.body.calls.is_empty() {
            let calls = narrator.sequence(&narrator.body.calls.iter().collect::<Vec<_>>(), false);
            facts.push(self.fact(4, book.say("file.on_load", [calls])));
        }
        let functions: Vec<SymbolId> = graph.symbols_in(file).filter(|&it| graph[it].kind.is_callable()).collect();
        facts.extend(self.gathered_effects(symbol, &functions));
        facts
    }

    /// The definition through which other files mostly use a file that has several.
    fn most_used(&self, file: SymbolId, definitions: &[SymbolId]) -> Option<Fact> {
        let graph = self.graph;
        let uses = |&it: &SymbolId| {
            let edges = graph.children(it).chain([it]).flat_map(|part| graph.edges_to(part));
            (edges.filter(|edge| edge.file != graph[file].file && graph.is_own(edge.from)).count(), it)
        };
        let counts: Vec<(usize, SymbolId)> = definitions.iter().map(uses).collect();
        let &(most, favourite) = counts.iter().max()?;
        let is_clear =
            definitions.len() >= 3 && most >= 4 && 5 * most >= 3 * counts.iter().map(|it| it.0).sum::<usize>();
        is_clear.then(|| self.fact(5, self.book.say("file.used_for", [self.mention(favourite, file)])))
    }

    /// What a test file calls most, of the project's own code.
    fn tested_by(&self, file: FileId, limit: usize) -> Option<Fact> {
        let graph = self.graph;
        let edges = graph.symbols_in(file).chain([graph[file].symbol]).flat_map(|it| graph.edges_from(it));
        let called = edges.filter(|edge| edge.is_sure_call() && graph.is_own(edge.to)).map(|edge| edge.to);
        let subjects = super::types::tally(called.map(|it| graph.owner(it).unwrap_or(it)));
        let names = self.book.cut_list(&subjects, limit, |it| self.mention(it.0, graph[file].symbol));
        (!subjects.is_empty()).then(|| self.fact(8, self.book.say("file.tests", [names])))
    }

    /// The author's words on a folder, from its index file or its Go package comment.
    pub(super) fn folder_doc(&self, path: &str) -> Prose {
        let graph = self.graph;
        let speaks = |&file: &FileId| {
            let own_path = graph[file].path.as_str();
            paths::folder(own_path) == path
                && (speaks_for_folder(own_path) || graph.facts(file).doc.starts_with("Package "))
        };
        let namesake = graph.file_at(&format!("{path}.rs"));
        let docs = self.files_in(path).filter(speaks).chain(namesake).map(|it| doc::summary(&graph.facts(it).doc));
        docs.into_iter().find(|summary| !summary.is_empty()).unwrap_or_default()
    }

    fn files_in(&self, folder: &str) -> impl Iterator<Item = FileId> + use<> {
        let (files, prefix) = (&self.graph.files, if folder.is_empty() { String::new() } else { format!("{folder}/") });
        let first = files.partition_point(|file| file.path.as_str() < prefix.as_str());
        let count = files[first..].partition_point(|file| file.path.starts_with(&prefix));
        (first..first + count).map(|index| FileId(index as u32))
    }

    pub(super) fn folder_fact(&self, path: &str) -> Option<Fact> {
        let (graph, book) = (self.graph, self.book);
        let mut files: Vec<FileId> = self.files_in(path).filter(|&file| graph.is_own(graph[file].symbol)).collect();
        if files.is_empty() {
            let mut symbols = self.files_in(path).map(|file| graph[file].symbol).peekable();
            let is_tests = symbols.peek().is_some() && symbols.all(|it| graph.is_test(it));
            return is_tests.then(|| self.fact(1, book.say("folder.tests", [])));
        }
        files.sort_by_key(|&file| Reverse(self.analysis.importance(graph[file].symbol) / FILE_RANK_STEP));
        let per_file = if files.len() == 1 { 3 } else { 1 };
        let leaders = files.iter().take(12).flat_map(|&file| self.definitions(file).into_iter().take(per_file));
        let mut leaders = super::types::tally(leaders.map(|it| graph.owner(it).or(self.holder(it)).unwrap_or(it)));
        let mut seen = FxHashSet::default();
        leaders.retain(|it| seen.insert(graph[it.0].name));
        let names = book.list(leaders.iter().take(3).map(|it| Prose::link(it.0, graph[it.0].name.as_str())));
        (!names.is_empty()).then(|| self.fact(5, book.say("folder.around", [names])))
    }
}
