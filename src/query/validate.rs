//! `validate`: whether the index is whole, the graph sound, and both in step with the files and the vaults.
//! It changes nothing, so it sees the index as the last command left it.

use super::{Answer, Lines};
use crate::base::error::{Error, Result};
use crate::base::project::Project;
use crate::base::text::count;
use crate::driver::{self, Annotations, Changes, Mode, Options, Report, Session, Snapshot, Status};
use crate::graph::{Edge, Graph, SymbolId, SymbolKind};
use crate::index::discover::RawFile;
use crate::store::Store;
use crate::write::vault::lint::lint;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;

/// How many problems of one check are kept.
const KEPT: usize = 10;
/// No symbol is nested deeper.
const DEEPEST: usize = 10_000;

#[derive(Debug, Serialize)]
pub struct Validation {
    pub ok: bool,
    pub checks: Vec<Check>,
}

#[derive(Debug, Serialize)]
pub struct Check {
    /// `index`, `files`, `graph` or `vault`.
    pub name: &'static str,
    /// What was looked at.
    pub subject: String,
    pub ok: bool,
    /// The first few of `total`.
    pub problems: Vec<String>,
    pub total: usize,
    /// What to do about them.
    pub fix: Option<&'static str>,
}

impl Check {
    fn new(name: &'static str, subject: String, mut problems: Vec<String>, fix: &'static str) -> Self {
        let total = problems.len();
        problems.truncate(KEPT);
        Self { name, subject, ok: total == 0, problems, total, fix: (total > 0).then_some(fix) }
    }
}

pub fn validate(project: &Project) -> Result<Validation> {
    if !Store::exists(project) {
        return Err(Error::new(format!("no index in {}", project.root.display())).help("run `obs index` first"));
    }
    let status = Status::of(project, false)?;
    let options = Options { mode: Mode::Check, vaults: driver::vaults(project), ..Options::default() };
    let (snapshot, report) = Session::new(project.clone(), options).rebuild(&Changes::Anything)?;
    let stored = read_index(project, driver::extractor(&snapshot.config.index));
    // Where the index has no graph to give, the fresh one is what the next build will store.
    let current = stored.as_ref().ok().and_then(Option::as_ref).unwrap_or(&snapshot.graph);
    let mut checks = vec![index(&stored, &status, &snapshot, &report), files(&status, &snapshot), graph(current)];
    for vault in &report.vaults {
        let (result, lint) = (&vault.result, lint(&vault.path)?);
        let mut problems: Vec<String> =
            result.written.iter().map(|page| format!("{page} is missing or out of date")).collect();
        problems.extend(result.removed.iter().map(|page| format!("{page} describes code that is gone")));
        let fix = if problems.is_empty() { "`obs wiki lint` lists the places to correct" } else { "run `obs update`" };
        problems.extend(lint.problems.iter().map(|it| format!("{}:{}: {}", it.path, it.line, it.message)));
        let place = project.relative(&vault.path).unwrap_or_else(|| vault.path.display().to_string());
        let subject = format!("{} and {} in {place}", count(lint.pages, "page"), count(lint.links, "link"));
        checks.push(Check::new("vault", subject, problems, fix));
    }
    Ok(Validation { ok: checks.iter().all(|check| check.ok), checks })
}

/// The stored graph, if this obs saved one, or else what is wrong with the index.
type Reading = std::result::Result<Option<Graph>, Vec<String>>;

fn read_index(project: &Project, extractor: u64) -> Reading {
    let problem = |fault| vec![Error::from(fault).message];
    let Some(store) = Store::open(project).map_err(problem)? else { return Ok(None) };
    let faults = store.faults().map_err(problem)?;
    if !faults.is_empty() {
        return Err(faults);
    }
    Ok(store.graph::<Annotations>(extractor).map_err(problem)?.map(|stored| stored.graph))
}

fn index(stored: &Reading, status: &Status, fresh: &Snapshot, report: &Report) -> Check {
    let problems = match stored {
        Err(faults) => faults.clone(),
        Ok(_) if !report.warnings.is_empty() => vec!["the cached facts of some files are damaged".into()],
        Ok(Some(graph)) if !status.stale && *graph != **fresh.graph => {
            vec![format!("its graph of {} is not the one of {} that its files give", size(graph), size(&fresh.graph))]
        }
        Ok(_) => Vec::new(),
    };
    Check::new("index", ".obs-code/index.db".into(), problems, "run `obs update --force`")
}

/// Every file is read, where other commands trust its size and times.
fn files(status: &Status, snapshot: &Snapshot) -> Check {
    let changes =
        [("added", &status.changes.added), ("changed", &status.changes.modified), ("removed", &status.changes.removed)];
    let lines = changes.into_iter().flat_map(|(how, paths)| paths.iter().map(move |path| format!("{path} was {how}")));
    let mut problems: Vec<String> = lines.collect();
    problems
        .extend(status.reason.filter(|_| problems.is_empty()).map(|reason| format!("the index is stale: {reason}")));
    let unnoticed = snapshot.graph.files.par_iter().zip(&snapshot.hashes).filter(|(file, hash)| {
        let raw = RawFile::read(&snapshot.project.root.join(file.path.as_str()), snapshot.config.index.max_file_bytes);
        !raw.is_ok_and(|raw| raw.hash() == **hash)
    });
    let unnoticed: Vec<String> = unnoticed.map(|(file, _)| format!("{} is not what was indexed", file.path)).collect();
    let fix = if unnoticed.is_empty() { "run `obs update`" } else { "run `obs update --force`" };
    Check::new("files", count(snapshot.graph.files.len(), "source file"), [problems, unnoticed].concat(), fix)
}

fn graph(graph: &Graph) -> Check {
    let (mut problems, mut ids) = (Vec::new(), FxHashSet::default());
    for symbol in graph.symbol_ids() {
        let id = graph.stable_id(symbol);
        problems.extend(symbol_fault(graph, symbol).map(|fault| format!("{id} {fault}")));
        problems.extend(ids.replace(id).map(|id| format!("{id} is the id of two symbols")));
    }
    problems.extend(graph.edges.iter().filter_map(|edge| {
        let (fault, [from, to]) = (edge_fault(graph, edge)?, [edge.from, edge.to].map(|it| graph.stable_id(it)));
        Some(format!("{from} {} {to}: {fault}", edge.kind.as_str()))
    }));
    Check::new("graph", size(graph), problems, "this is a fault of obs; please report it")
}

fn size(graph: &Graph) -> String {
    format!("{} and {}", count(graph.symbols.len(), "symbol"), count(graph.edges.len(), "edge"))
}

fn symbol_fault(graph: &Graph, id: SymbolId) -> Option<&'static str> {
    let symbol = &graph[id];
    let outermost = std::iter::successors(Some(id), |&it| graph[it].parent).take(DEEPEST).last()?;
    match () {
        () if graph[outermost].kind != SymbolKind::File => Some("belongs to no file"),
        () if symbol.kind == SymbolKind::File => None,
        () if symbol.line == 0 || symbol.line > symbol.end_line => Some("has no lines"),
        () => (symbol.end_line > graph.file_of(id).lines).then_some("ends after its file"),
    }
}

fn edge_fault(graph: &Graph, edge: &Edge) -> Option<&'static str> {
    let joins_files = [edge.from, edge.to].iter().all(|&it| graph[it].kind == SymbolKind::File);
    match edge.kind {
        _ if !(1..=graph[edge.file].lines).contains(&edge.line) => Some("its line is not in its file"),
        kind if kind.is_import() && !joins_files => Some("it does not join two files"),
        kind if kind.is_inheritance() && edge.from == edge.to => Some("it leads to itself"),
        _ => None,
    }
}

impl Answer for Validation {
    fn write(&self, out: &mut Lines) {
        for Check { name, subject, ok, problems, total, fix } in &self.checks {
            out.line(format_args!("{:<6} {name:<5}  {subject}", if *ok { "ok" } else { "FAILED" }));
            problems.iter().for_each(|problem| out.item(problem));
            if *total > problems.len() {
                out.item(format_args!("and {} more", total - problems.len()));
            }
            fix.iter().for_each(|fix| out.item(format_args!("help: {fix}")));
        }
    }
}
