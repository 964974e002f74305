//! `analyze`: a project on one screen.

use super::{Answer, Codebase, Lines, SymbolRef};
use crate::analyse::{EntryKind, ProjectKind};
use crate::base::order::Order;
use crate::base::text::{count, first_of, shorten};
use crate::graph::{CallCounts, SymbolId};
use crate::graph::{DefFlags, SymbolKind, Totals};
use crate::index::CodeGraph;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const LISTED: usize = 6;
const SUMMARY_WIDTH: usize = 70;
const FEATURES_SHOWN: usize = 8;

#[derive(Debug, Serialize)]
pub struct Overview {
    pub project: String,
    pub kind: ProjectKind,
    #[serde(flatten)]
    pub totals: Totals,
    pub test_files: usize,
    pub skipped_files: usize,
    /// This and the next count the project's own code.
    pub languages: Vec<Language>,
    pub kinds: BTreeMap<SymbolKind, usize>,
    /// How the call sites of the project's own files ended.
    pub calls: CallCounts,
    pub routes: usize,
    pub import_cycles: usize,
    /// The most important types, and the most called functions.
    pub core_types: Listed,
    pub core_functions: Listed,
    pub entry_points: Listed,
    /// From the outside in.
    pub layers: Vec<Layer>,
}

#[derive(Debug, Serialize)]
pub struct Language {
    pub language: &'static str,
    pub files: usize,
    pub lines: usize,
}

#[derive(Debug, Serialize)]
pub struct Listed {
    pub total: usize,
    pub first: Vec<Entry>,
}

#[derive(Debug, Serialize)]
pub struct Entry {
    #[serde(flatten)]
    pub symbol: SymbolRef,
    pub summary: String,
    pub callers: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<EntryKind>,
}

#[derive(Debug, Serialize)]
pub struct Layer {
    pub name: &'static str,
    pub files: usize,
    pub features: Vec<String>,
}

pub fn analyze(codebase: &Codebase) -> Overview {
    let (graph, analysis) = (codebase.graph(), codebase.analysis());
    let profile = analysis.profile(graph);
    let is_counted =
        |&it: &SymbolId| graph.is_own(it) && graph[it].def.is_some() && !graph[it].flags.contains(DefFlags::LOCAL);
    let mut kinds = BTreeMap::new();
    graph.symbol_ids().filter(is_counted).for_each(|it| *kinds.entry(graph[it].kind).or_default() += 1);
    let mut types: Vec<SymbolId> =
        graph.symbol_ids().filter(is_counted).filter(|&it| graph[it].kind.is_type()).collect();
    types.order_by(|&it| Reverse(analysis.importance(it)));
    let layers = analysis.structure(graph).layers.iter().map(|layer| Layer {
        name: layer.kind.as_str(),
        files: layer.files.len(),
        features: layer.features.iter().map(|&it| analysis.feature(it).name.clone()).collect(),
    });
    Overview {
        project: codebase.snapshot().project_name.clone(),
        kind: profile.kind,
        totals: graph.totals(),
        test_files: profile.test_files,
        skipped_files: codebase.snapshot().skipped.len(),
        languages: profile
            .languages
            .iter()
            .map(|it| Language { language: it.name, files: it.files, lines: it.lines })
            .collect(),
        kinds,
        calls: calls(graph),
        routes: graph.system.routes.len(),
        import_cycles: analysis.cycles(graph).len(),
        core_types: listed(codebase, types.iter().map(|&it| (it, None))),
        core_functions: listed(codebase, analysis.hubs().iter().map(|&it| (it, None))),
        entry_points: listed(codebase, analysis.entry_points().iter().map(|it| (it.symbol, Some(it.kind)))),
        layers: layers.collect(),
    }
}

fn listed(codebase: &Codebase, symbols: impl ExactSizeIterator<Item = (SymbolId, Option<EntryKind>)>) -> Listed {
    let entry = |(symbol, entry)| Entry {
        symbol: codebase.catalog().reference(symbol),
        summary: codebase.describer().summary(symbol).plain(),
        callers: codebase.analysis().fan_in(symbol),
        entry,
    };
    Listed { total: symbols.len(), first: symbols.take(LISTED).map(entry).collect() }
}

fn calls(graph: &CodeGraph) -> CallCounts {
    graph.files.iter().filter(|file| graph.is_own(file.symbol)).map(|file| file.calls).sum()
}

impl Answer for Overview {
    fn write(&self, out: &mut Lines) {
        self.write_numbers(out);
        let titled = [
            ("Core types", &self.core_types),
            ("Most called", &self.core_functions),
            ("Entry points", &self.entry_points),
        ];
        for (title, Listed { total, first }) in titled.into_iter().filter(|(_, listed)| listed.total > 0) {
            out.heading(format_args!("{title} ({} of {total})", first.len()));
            for Entry { symbol, summary, callers, entry } in first {
                let mark = match entry {
                    Some(kind) => format!("  ({kind})"),
                    None if symbol.kind.is_callable() => format!("  ({})", count(callers, "caller")),
                    None => String::new(),
                };
                out.item(format_args!("{symbol}{mark}  {}", shorten(summary, SUMMARY_WIDTH)));
            }
        }
        if !self.layers.is_empty() {
            out.heading("Layers, from the outside in");
        }
        for Layer { name, files, features } in &self.layers {
            let features = first_of(features, FEATURES_SHOWN);
            out.item(format_args!("{name} ({}): {features}", count(files, "file")));
        }
    }
}

impl Overview {
    fn write_numbers(&self, out: &mut Lines) {
        let Totals { files, symbols, edges } = self.totals;
        let skipped = if self.skipped_files == 0 { String::new() } else { format!(", {} skipped", self.skipped_files) };
        out.line(format_args!("{} ({})", self.project, self.kind));
        let [files, symbols, edges] =
            [(files, "file"), (symbols, "symbol"), (edges, "edge")].map(|(n, noun)| count(n, noun));
        out.item(format_args!("Index      {files} ({} of tests{skipped}), {symbols}, {edges}", self.test_files));
        let languages = self.languages.iter().map(|it| format!("{} ({})", it.language, count(it.lines, "line")));
        out.item(format_args!("Own code   {}", languages.collect::<Vec<_>>().join(", ")));
        let of = |wanted: fn(SymbolKind) -> bool| {
            self.kinds.iter().filter(|&(&kind, _)| wanted(kind)).map(|(_, number)| number).sum::<usize>()
        };
        let shape = [
            (of(SymbolKind::is_type), "type"),
            (of(SymbolKind::is_callable), "function"),
            (self.routes, "route"),
            (self.import_cycles, "import cycle"),
        ];
        out.item(format_args!("Holds      {}", shape.map(|(number, noun)| count(number, noun)).join(", ")));
        let CallCounts { resolved, guessed, external, unknown } = self.calls;
        out.item(format_args!(
            "Calls      {resolved} resolved, {guessed} guessed, {external} external, {unknown} unknown"
        ));
    }
}
