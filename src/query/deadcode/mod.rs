//! `deadcode`: functions, types and constants that nothing was found to use, graded by certainty.

mod corpus;
mod evaluation;
mod exempt;
mod grade;
mod hierarchy;
mod mentions;
mod modules;
mod signs;

pub use mentions::definitions_of;

use super::{Answer, Codebase, Lines, Paging, SymbolRef, Window};
use crate::analyse::{EntryKind, ProjectKind};
use crate::base::error::Result;
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::count;
use crate::graph::SymbolId;
use corpus::Corpus;
use exempt::{Exemption, Judge, Usage};
use grade::{Grade, Grader};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const DEFAULT_LIMIT: usize = 50;
/// A program is a library too if it documents this many public functions that it never calls.
const LEAST_API: usize = 10;
/// They must also be one in so many of all its functions.
const FUNCTIONS_PER_API: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Certainty {
    /// It is not public, no file names it, and removing it cannot change what the code does
    Certain,
    /// The same, but it is public or something unseen could reach it
    Likely,
    /// No use was resolved, but something in the project may use it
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
    let graph = codebase.graph();
    let folder = codebase.catalog().folder(request.folder.as_deref())?;
    let spares_api = !request.public && has_users_elsewhere(codebase);
    let judge = Judge::new(codebase);
    let is_asked = |&symbol: &SymbolId| paths::is_within(&graph.file_of(symbol).path, &folder);
    let is_unused = |&symbol: &SymbolId| judge.is_examined(symbol) && judge.usage(symbol) != Usage::Used;

    let mut exempt = BTreeMap::new();
    let mut suspects = Vec::new();
    for symbol in graph.symbol_ids().filter(is_asked).filter(is_unused) {
        let is_api = spares_api && grade::is_public(graph, symbol);
        match judge.exemption(symbol).or(is_api.then_some(Exemption::PublicApi)) {
            Some(exemption) => *exempt.entry(exemption).or_default() += 1,
            None => suspects.push(symbol),
        }
    }

    let grader = Grader::new(&judge, Corpus::search(codebase.snapshot(), &suspects)?);
    let mut graded: Vec<(SymbolId, Grade)> =
        suspects.par_iter().map(|&symbol| (symbol, grader.grade(symbol))).collect();
    graded.retain(|(_, grade)| grade.certainty <= request.certainty);
    graded.order_by(|(_, grade)| grade.certainty);
    let mut by_certainty = BTreeMap::new();
    for (_, grade) in &graded {
        *by_certainty.entry(grade.certainty).or_default() += 1;
    }
    let (shown, window) = request.paging.cut(&graded, DEFAULT_LIMIT);
    let results = shown.iter().map(|(symbol, grade)| Unused {
        symbol: codebase.catalog().reference(*symbol),
        certainty: grade.certainty,
        why: grade.why.clone(),
    });
    Ok(DeadCode { results: results.collect(), window, by_certainty, exempt })
}

fn has_users_elsewhere(codebase: &Codebase) -> bool {
    let graph = codebase.graph();
    let analysis = codebase.analysis();
    let api = analysis.entry_points().iter().filter(|entry| entry.kind == EntryKind::Api);
    let documented = api.filter(|entry| graph[entry.symbol].is_documented).count();
    let functions = graph.symbol_ids().filter(|&id| graph[id].kind.is_callable() && graph.is_own(id)).count();
    analysis.profile(graph).kind == ProjectKind::Library || documented >= LEAST_API.max(functions / FUNCTIONS_PER_API)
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
