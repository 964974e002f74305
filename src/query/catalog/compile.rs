//! Boils a snapshot down to the catalog's tables.

use super::fold;
use super::rows::{EdgeRow, FileRow, LooseCall, NameRow, RouteRow, Span, SymbolRow, Tables};
use crate::analyse::{Handler, Route, fixtures};
use crate::base::text::{shorten, split_identifier};
use crate::driver::Snapshot;
use crate::graph::Edge;
use crate::index::CodeGraph;
use crate::index::facts::Name;
use crate::write::describe::Describer;
use crate::write::wiki::PagePlan;
use rustc_hash::{FxHashMap, FxHashSet};

const DOC_WIDTH: usize = 100;

pub fn tables(snapshot: &Snapshot, describer: &Describer) -> Tables {
    let Snapshot { graph, analysis, .. } = snapshot;
    let mut compiler = Compiler::default();
    compiler.add_files(snapshot);
    compiler.add_symbols(snapshot);
    compiler.add_loose_calls(graph);
    let learned = describer.learned_terms().iter().map(|term| (term.chinese.clone(), term.written.clone()));
    Tables {
        edges: graph.edges.iter().map(edge_row).collect(),
        features: analysis.features().iter().map(|feature| feature.name.clone()).collect(),
        routes: analysis.routes().list.iter().map(|route| route_row(graph, route)).collect(),
        learned: learned.collect(),
        skipped: snapshot.skipped.len(),
        ..compiler.tables
    }
}

fn edge_row(&Edge { kind, from, to, file, line, confidence, .. }: &Edge) -> EdgeRow {
    EdgeRow { kind, from, to, file, line, confidence }
}

fn route_row(graph: &CodeGraph, route: &Route) -> RouteRow {
    let mut starts = route.starts(graph);
    if let Handler::Symbol(handler) = route.handler {
        starts.push(handler);
    }
    RouteRow { method: route.method.clone(), route: route.path.clone(), file: route.file, line: route.line, starts }
}

#[derive(Default)]
struct Compiler {
    tables: Tables,
    spans: FxHashMap<Name, Span>,
    names: FxHashMap<Name, u32>,
    words: FxHashSet<String>,
}

impl Compiler {
    fn append(&mut self, text: &str) -> Span {
        let start = if text.is_empty() { 0 } else { self.tables.text.len() as u32 };
        self.tables.text.push_str(text);
        Span { start, len: text.len() as u32 }
    }

    fn shared(&mut self, name: Name) -> Span {
        if let Some(&span) = self.spans.get(&name) {
            return span;
        }
        let span = self.append(&name);
        self.spans.insert(name, span);
        span
    }

    fn name(&mut self, name: Name) -> u32 {
        if let Some(&known) = self.names.get(&name) {
            return known;
        }
        for word in split_identifier(&name).into_iter().map(str::to_lowercase) {
            if !self.words.contains(&word) {
                let span = self.append(&word);
                self.tables.words.push(span);
                self.words.insert(word);
            }
        }
        let (row, position) = (NameRow { text: self.shared(name), key: self.append(&fold(&name)) }, self.names.len());
        self.tables.names.push(row);
        self.names.insert(name, position as u32);
        position as u32
    }

    fn add_files(&mut self, Snapshot { graph, analysis, .. }: &Snapshot) {
        for (id, is_fixture) in graph.file_ids().zip(fixtures(graph)) {
            let file = &graph[id];
            let row = FileRow {
                path: self.shared(file.path),
                language: self.shared(file.language.into()),
                family: self.shared(file.family.into()),
                symbol: file.symbol,
                role: file.role,
                feature: analysis.feature_of(id).map(|feature| feature.id.0),
                has_parse_errors: !file.parse_errors.is_empty(),
                is_fixture,
            };
            self.tables.files.push(row);
        }
    }

    fn add_symbols(&mut self, Snapshot { graph, analysis, config, .. }: &Snapshot) {
        let plan = PagePlan::new(graph, analysis, &config.wiki);
        self.tables.pages = plan.pages.iter().map(|page| self.append(&page.path)).collect();
        let (mut first_outgoing, mut first_incoming) = (0, 0);
        for id in graph.symbol_ids() {
            let (symbol, place) = (&graph[id], plan.place(id));
            let doc = graph.doc(id).lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
            let row = SymbolRow {
                name: self.name(symbol.name),
                qualified_name: self.shared(symbol.qualified_name),
                id_suffix: self.shared(symbol.id_suffix),
                doc: self.append(&shorten(doc, DOC_WIDTH)),
                kind: symbol.kind,
                visibility: symbol.visibility,
                flags: symbol.flags,
                file: symbol.file,
                parent: symbol.parent,
                line: symbol.line,
                end_line: symbol.end_line,
                page: place.page as u32,
                heading: self.shared(place.heading.as_deref().unwrap_or_default().into()),
                importance: analysis.importance(id),
                is_decorated: graph.def(id).is_some_and(|def| def.decorators.len > 0),
                first_outgoing,
                first_incoming,
            };
            self.tables.symbols.push(row);
            first_outgoing += graph.edges_from(id).len() as u32;
            first_incoming += graph.edges_to(id).len() as u32;
        }
        self.tables.incoming = (0..graph.edges.len() as u32).collect();
        self.tables.incoming.sort_by_cached_key(|&position| graph.edges[position as usize].to);
    }

    fn add_loose_calls(&mut self, graph: &CodeGraph) {
        for call in &graph.loose_calls {
            let name = self.shared(call.name);
            self.tables.loose_calls.push(LooseCall {
                from: call.from,
                name,
                line: call.line,
                is_external: call.is_external,
                has_receiver: call.has_receiver,
            });
        }
    }
}
