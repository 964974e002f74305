//! Sentences on a file or a folder: what it is built around, and what loading it does.

use super::body::When;
use super::fact::{Fact, has_meaning, worth};
use super::tally::commonest_first;
use super::{Describer, Prose, code, doc};
use crate::analyse::speaks_for_folder;
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::system::Role;
use crate::graph::{DefFlags, EdgeKind, FileId, SymbolId, SymbolKind, Visibility};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

/// Files this near in importance count as equal, so that a small edit seldom changes which are named.
const FILE_RANK_STEP: u32 = 16;
/// A folder is said to be built around so many names, which are taken from so many of its files.
const SHOWN_LEADERS: usize = 3;
const LEADING_FILES: usize = 12;
/// A file is "mostly used" for one definition if it has so many, and that one has so many uses and this share of all.
const LEAST_DEFINITIONS: usize = 3;
const LEAST_USES: usize = 4;
const LEAST_PERCENT: usize = 60;

/// About how many lines of a file go on imports and comments.
const PREAMBLE_LINES: u32 = 15;

/// Why a definition is met first in its file; the earlier fields count for more. Coarse, so that a small edit seldom
/// changes which symbols are named.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Prominence {
    is_named_as_file: bool,
    is_public: bool,
    weight: u32,
}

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
        found.order_by(|&it| Reverse(self.prominence(it)));
        found
    }

    /// The top-level object that a function is a member of, as `app` is for `app.use = function () {}`.
    pub(super) fn holder(&self, function: SymbolId) -> Option<SymbolId> {
        let graph = self.graph;
        let is_top = |it: SymbolId| graph[it].parent.is_some_and(|parent| graph[parent].kind == SymbolKind::File);
        let parent = graph[function].parent.filter(|&it| graph[it].kind.is_value() && is_top(it));
        parent.filter(|_| graph[function].kind == SymbolKind::Method)
    }

    fn prominence(&self, definition: SymbolId) -> Prominence {
        let symbol = &self.graph[definition];
        let lines = symbol.end_line.saturating_sub(symbol.line) + 1;
        Prominence {
            is_named_as_file: code::letters(&symbol.name) == code::letters(paths::stem(&self.graph[symbol.file].path)),
            is_public: symbol.visibility == Visibility::Public,
            weight: (self.analysis.importance(definition) + 1).ilog2() + lines.ilog2(),
        }
    }

    /// For a file with no comment of its own, the definition whose summary stands for it: its only one, or the
    /// one that it is named after.
    pub(super) fn speaker(&self, file: SymbolId) -> Option<SymbolId> {
        let graph = self.graph;
        if graph[file].kind != SymbolKind::File || graph.is_test(file) || !doc::summary(graph.doc(file)).is_empty() {
            return None;
        }
        // A component that is a whole file is more than any of its functions.
        if self.is_component(file) || graph.ties_of(file).iter().any(|tie| tie.role == Role::Handles) {
            return None;
        }
        let definitions = self.definitions(graph[file].file);
        // The one helper of a script or a component says nothing of the rest.
        let fills_it = |only: SymbolId| {
            let lines = graph[only].end_line.saturating_sub(graph[only].line) + 1;
            graph[only].kind.is_type() || graph.file_of(file).lines <= 2 * lines + PREAMBLE_LINES
        };
        let centre = definitions
            .first()
            .copied()
            .filter(|&first| definitions.len() == 1 && fills_it(first) || self.prominence(first).is_named_as_file);
        // A class that is declared elsewhere has only its members here.
        let centre =
            centre.map(|it| graph.owner(it).filter(|_| graph[it].kind == SymbolKind::Constructor).unwrap_or(it));
        centre.filter(|&it| !self.is_program(file) && !self.summary(it).is_empty())
    }

    /// In reading order.
    pub(super) fn file_facts(&self, symbol: SymbolId, limit: usize) -> Vec<Fact> {
        let graph = self.graph;
        let file = graph[symbol].file;
        let mut facts = Vec::new();
        if self.is_program(symbol) {
            facts.push(self.state(worth::WHOLE, "role.script", []));
        }
        if graph.is_test(symbol) {
            facts.extend(self.tested_by(file, limit));
            return facts;
        }
        let definitions = self.definitions(file);
        let speaker = self.speaker(symbol);
        match speaker {
            None => facts.extend(self.file_meaning(symbol, limit)),
            // The summary that opens the page has said the most, unless it is only the author's words.
            Some(speaker) if doc::summary(self.comment(self.documented(speaker))).is_empty() => {}
            Some(speaker) => {
                facts.extend(self.facts(speaker, limit).into_iter().filter(|fact| fact.worth >= worth::DEED))
            }
        }
        if graph.is_only_markup(file) {
            facts.extend(self.template_facts(symbol, limit));
            return facts;
        }
        let is_said = has_meaning(&facts) || self.is_component(symbol) && !facts.is_empty();
        if is_said || speaker.is_some() && definitions.len() == 1 {
            return facts;
        }
        if speaker.is_none() {
            facts.extend(self.file_contents(symbol, &definitions, limit));
        }
        facts.extend(self.most_used(symbol, &definitions));
        if !graph[file].is_template && !self.is_component(symbol) {
            facts.extend(self.on_load(symbol, limit));
        }
        let functions: Vec<SymbolId> =
            graph.symbols_in(file).filter(|&inner| graph[inner].kind.is_callable()).collect();
        facts.extend(self.gathered_effects(symbol, &functions));
        facts
    }

    fn file_meaning(&self, file: SymbolId, limit: usize) -> Vec<Fact> {
        let mut facts = self.purpose(file, limit);
        if self.is_component(file) {
            facts.extend(self.shown(file, limit));
        }
        facts.extend(self.gathered_deeds(file, limit));
        facts.extend(self.shown_by(file));
        facts
    }

    /// What renders a template, and what it calls.
    fn template_facts(&self, template: SymbolId, limit: usize) -> Vec<Fact> {
        let graph = self.graph;
        let renderings = graph.edges_to(template).filter(|edge| edge.kind == EdgeKind::Renders && edge.is_sure());
        let renderers = renderings.filter(|edge| edge.file != graph[template].file).map(|edge| edge.from);
        let calls = graph.edges_from(template).iter().filter(|edge| edge.is_sure_call());
        let tell = |worth, key, symbols: Vec<SymbolId>| {
            (!symbols.is_empty()).then(|| self.state(worth, key, [self.names(&symbols, template, limit)]))
        };
        let rendered = tell(worth::MAIN, "file.rendered_by", commonest_first(renderers));
        let calling = tell(worth::MINOR, "file.template_calls", commonest_first(calls.map(|edge| edge.to)));
        rendered.into_iter().chain(calling).collect()
    }

    /// What it defines, or else the values that it sets, or else what it only imports.
    fn file_contents(&self, file: SymbolId, definitions: &[SymbolId], limit: usize) -> Option<Fact> {
        let graph = self.graph;
        let tell = |worth, key, symbols: &[SymbolId]| self.state(worth, key, [self.names(symbols, file, limit)]);
        if !definitions.is_empty() {
            return Some(tell(worth::MAIN, "file.defines", definitions));
        }
        let values: Vec<SymbolId> = graph.children(file).filter(|&child| graph[child].kind.is_value()).collect();
        if values.iter().any(|&value| !graph[value].name.starts_with("__")) {
            return Some(tell(worth::MAJOR, "file.sets", &values));
        }
        let imports = self.related(file, EdgeKind::is_import);
        let only_imports = !imports.is_empty() && graph.edges_from(file).iter().all(|edge| !edge.kind.is_call());
        only_imports.then(|| tell(worth::MAJOR, "file.gathers", &imports))
    }

    /// The project's own code that loading a file always calls.
    fn on_load(&self, file: SymbolId, limit: usize) -> Option<Fact> {
        let narrator = self.narrator(file, limit);
        let all = narrator.body.calls.iter();
        let calls: Vec<_> = all.filter(|called| called.when == When::Always && called.symbol().is_some()).collect();
        (!calls.is_empty()).then(|| self.state(worth::MINOR, "file.on_load", [narrator.sequence(&calls, false)]))
    }

    /// The definition through which other files mostly use a file that has several.
    fn most_used(&self, file: SymbolId, definitions: &[SymbolId]) -> Option<Fact> {
        if definitions.len() < LEAST_DEFINITIONS {
            return None;
        }
        let graph = self.graph;
        let count_uses = |&definition: &SymbolId| {
            let edges = graph.children(definition).chain([definition]).flat_map(|part| graph.edges_to(part));
            edges.filter(|edge| edge.file != graph[file].file && graph.is_own(edge.from)).count()
        };
        let uses: Vec<usize> = definitions.iter().map(count_uses).collect();
        let (&most, &favourite) = uses.iter().zip(definitions).max()?;
        let is_clear = most >= LEAST_USES && 100 * most >= LEAST_PERCENT * uses.iter().sum::<usize>();
        is_clear.then(|| self.state(worth::FAIR, "file.used_for", [self.mention(favourite, file)]))
    }

    /// What a test file calls most, of the project's own code.
    fn tested_by(&self, file: FileId, limit: usize) -> Option<Fact> {
        let graph = self.graph;
        let edges = graph.symbols_in(file).chain([graph[file].symbol]).flat_map(|test| graph.edges_from(test));
        let called = edges.filter(|edge| edge.is_sure_call() && graph.is_own(edge.to)).map(|edge| edge.to);
        let subjects = commonest_first(called.map(|callee| graph.owner(callee).unwrap_or(callee)));
        let names = self.book.cut_list(&subjects, limit, |&subject| self.mention(subject, graph[file].symbol));
        (!subjects.is_empty()).then(|| self.state(worth::MAIN, "file.tests", [names]))
    }

    /// The author's words on a folder, from its index file, its Go package comment or its README.
    pub(super) fn folder_doc(&self, path: &str) -> Prose {
        let graph = self.graph;
        let speaks = |&file: &FileId| {
            let own_path = graph.path(file);
            paths::folder(own_path) == path
                && (speaks_for_folder(own_path) || graph.doc(graph[file].symbol).starts_with("Package "))
        };
        let namesake = graph.file_at(&format!("{path}.rs"));
        let docs =
            graph.files_within(path).filter(speaks).chain(namesake).map(|it| doc::summary(graph.doc(graph[it].symbol)));
        docs.into_iter().find(|summary| !summary.is_empty()).unwrap_or_else(|| self.readme_summary(path))
    }

    /// The first sentence of a folder's README. That of the root is the project's tagline.
    pub fn readme_summary(&self, folder: &str) -> Prose {
        let readme = self.graph.readme(folder).filter(|_| !folder.is_empty());
        readme.map(|(_, prose)| doc::summary(&prose.opening)).unwrap_or_default()
    }

    pub(super) fn folder_fact(&self, path: &str) -> Option<Fact> {
        let graph = self.graph;
        let mut files: Vec<FileId> = graph.core_files_within(path).collect();
        if files.is_empty() {
            let mut symbols = graph.files_within(path).map(|file| graph[file].symbol).peekable();
            let is_tests = symbols.peek().is_some() && symbols.all(|it| graph.is_test(it));
            return is_tests.then(|| self.state(worth::LEAST, "folder.tests", []));
        }
        files.order_by(|&file| Reverse(self.analysis.importance(graph[file].symbol) / FILE_RANK_STEP));
        let per_file = if files.len() == 1 { SHOWN_LEADERS } else { 1 };
        let first =
            files.iter().take(LEADING_FILES).flat_map(|&file| self.definitions(file).into_iter().take(per_file));
        let mut leaders = commonest_first(first.map(|part| graph.owner(part).or(self.holder(part)).unwrap_or(part)));
        let mut seen = FxHashSet::default();
        leaders.retain(|&leader| seen.insert(graph[leader].name));
        leaders.truncate(SHOWN_LEADERS);
        let names = self.book.list(leaders.into_iter().map(|leader| Prose::link(leader, graph[leader].name.as_str())));
        (!names.is_empty()).then(|| self.state(worth::FAIR, "folder.around", [names]))
    }
}
