//! `deadcode`: functions, types and constants that nothing was found to use, graded by certainty.

mod exempt;
mod mentions;

use super::{Answer, Codebase, Lines, Paging, SymbolRef, Window};
use crate::analyse::{EntryKind, ProjectKind};
use crate::base::error::Result;
use crate::base::paths;
use crate::base::text::count;
use crate::graph::SymbolId;
use crate::index::facts::{SymbolKind, Visibility};
use exempt::{Exemption, Judge, Usage};
use mentions::Mentions;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const DEFAULT_LIMIT: usize = 50;
/// A program is a library too if it documents this many public functions that it never calls, and they are at
/// least one in so many of all its functions.
const LIBRARY_API: (usize, usize) = (10, 40);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Certainty {
    /// It is not public, and its name is written nowhere else
    Certain,
    /// Its name is written nowhere else, but something unseen could reach it
    Likely,
    /// No use was resolved, but its name is written elsewhere, or only tests use it
    #[default]
    Possible,
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The least that is listed.
    pub certainty: Certainty,
    /// Also list a library's public symbols, which other projects may use.
    pub public: bool,
    pub folder: Option<String>,
    pub paging: Paging,
}

#[derive(Debug, Serialize)]
pub struct DeadCode {
    /// The most certain first.
    pub results: Vec<Unused>,
    #[serde(flatten)]
    pub window: Window,
    pub by_certainty: BTreeMap<Certainty, usize>,
    /// How many have no use in the project but are not called dead, and why.
    pub exempt: BTreeMap<Exemption, usize>,
}

#[derive(Debug, Serialize)]
pub struct Unused {
    #[serde(flatten)]
    pub symbol: SymbolRef,
    pub certainty: Certainty,
    pub why: String,
}

pub fn deadcode(codebase: &Codebase, request: &Request) -> Result<DeadCode> {
    let (graph, folder) = (codebase.graph(), codebase.catalog().folder(request.folder.as_deref())?);
    let is_library = has_users_elsewhere(codebase);
    let (judge, mut exempt, mut suspects) = (Judge::new(codebase), BTreeMap::new(), Vec::new());
    for symbol in
        graph.symbol_ids().filter(|&it| judge.is_examined(it) && paths::is_within(&graph.file_of(it).path, &folder))
    {
        let usage = judge.usage(symbol);
        if usage == Usage::Used {
            continue;
        }
        let is_api = is_library && !request.public && is_public(codebase, symbol);
        match judge.exemption(symbol).or(is_api.then_some(Exemption::PublicApi)) {
            Some(exemption) => *exempt.entry(exemption).or_default() += 1,
            None => suspects.push((symbol, usage)),
        }
    }
    let mentions = Mentions::new(codebase.snapshot(), suspects.iter().map(|it| it.0));
    let graded =
        suspects.into_iter().map(|(symbol, usage)| (grade(codebase, &judge, &mentions, symbol, usage), symbol));
    let mut graded: Vec<_> = graded.filter(|((certainty, _), _)| *certainty <= request.certainty).collect();
    graded.sort_by_key(|&((certainty, _), symbol)| (certainty, symbol));
    let mut by_certainty = BTreeMap::new();
    graded.iter().for_each(|((certainty, _), _)| *by_certainty.entry(*certainty).or_default() += 1);
    let (shown, window) = request.paging.cut(&graded, DEFAULT_LIMIT);
    let results = shown.iter().map(|((certainty, why), symbol)| Unused {
        symbol: codebase.catalog().reference(*symbol),
        certainty: *certainty,
        why: why.clone(),
    });
    Ok(DeadCode { results: results.collect(), window, by_certainty, exempt })
}

fn has_users_elsewhere(codebase: &Codebase) -> bool {
    let (graph, analysis, (fewest, one_in)) = (codebase.graph(), codebase.analysis(), LIBRARY_API);
    let api = analysis.entry_points().iter().filter(|it| it.kind == EntryKind::Api && !graph.doc(it.symbol).is_empty());
    let functions = graph.symbol_ids().filter(|&it| graph[it].kind.is_callable() && graph.is_own(it)).count();
    analysis.profile(graph).kind == ProjectKind::Library || api.count() >= fewest.max(functions / one_in)
}

/// A public method of a hidden type counts, since its objects may be handed out.
fn is_public(codebase: &Codebase, id: SymbolId) -> bool {
    let symbol = &codebase.graph()[id];
    codebase.catalog().is_public(id) || symbol.kind == SymbolKind::Method && symbol.visibility == Visibility::Public
}

fn grade(
    codebase: &Codebase,
    judge: &Judge,
    mentions: &Mentions,
    symbol: SymbolId,
    usage: Usage,
) -> (Certainty, String) {
    let graph = codebase.graph();
    if usage == Usage::OnlyByTests {
        return (Certainty::Possible, "only tests use it".into());
    }
    if let Some((path, line)) = mentions.elsewhere(graph, symbol) {
        return (Certainty::Possible, format!("its name is also written at {path}:{line}"));
    }
    if let Some((start, path, line)) = mentions.start_of_name(graph, symbol) {
        return (Certainty::Possible, format!("its name may be built from `{start}` at {path}:{line}"));
    }
    if graph[symbol].kind.is_type() && mentions.is_ambient(graph, symbol) {
        return (Certainty::Possible, "it may add to a type that is declared elsewhere".into());
    }
    if judge.has_unseen_base(symbol) {
        return (Certainty::Possible, "a base type from outside the project may use it".into());
    }
    match () {
        () if is_public(codebase, symbol) => (Certainty::Likely, "it is public".into()),
        () if mentions.builds_names(graph, symbol) => {
            (Certainty::Likely, "code near it looks names up at run time".into())
        }
        () if !graph.file_of(symbol).parse_errors.is_empty() => {
            (Certainty::Likely, "its file parsed only in part".into())
        }
        () if mentions.has_gaps => (Certainty::Likely, "some source files could not be read".into()),
        () => (Certainty::Certain, "it is not public, and its name is written nowhere else".into()),
    }
}

impl Answer for DeadCode {
    fn write(&self, out: &mut Lines) {
        if self.window.total == 0 {
            out.line("No unused code found.");
        }
        for group in self.results.chunk_by(|a, b| a.certainty == b.certainty) {
            let certainty = group[0].certainty;
            let meaning = match certainty {
                Certainty::Certain => "Certain: not public, and named nowhere else",
                Certainty::Likely => "Likely: named nowhere else",
                Certainty::Possible => "Possible: check before you delete",
            };
            out.heading(format_args!("{meaning} ({})", self.by_certainty[&certainty]));
            for Unused { symbol, why, .. } in group {
                let why = if certainty == Certainty::Certain { "" } else { why };
                let lines = count(symbol.end_line.saturating_sub(symbol.line) + 1, "line");
                out.item(format_args!("{} {symbol}  ({lines})  {why}", symbol.kind.as_str()));
            }
        }
        out.window(&self.window);
        if !self.exempt.is_empty() {
            let counts: Vec<String> =
                self.exempt.iter().map(|(why, number)| format!("{} {number}", why.label())).collect();
            out.heading(format_args!("Unused here, but not called dead: {}.", counts.join(", ")));
        }
    }
}
