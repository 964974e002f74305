//! `impact`: what a change to some symbols and files reaches, and what could not be seen.

mod risk;
mod text;
mod unseen;

pub use risk::Risk;
pub use unseen::Unseen;

use super::spread::{Reached, Via, spread};
use super::{Catalog, Note, Paging, SymbolRef, Window};
use crate::base::error::{Error, Result};
use crate::graph::{FileId, SymbolId};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

pub const DEFAULT_DEPTH: u32 = 3;
const DEFAULT_LIMIT: usize = 40;

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Symbols, files and folders that change together.
    pub targets: Vec<String>,
    pub depth: Option<u32>,
    pub paging: Paging,
}

#[derive(Debug, Serialize)]
pub struct Impact {
    pub targets: Vec<SymbolRef>,
    #[serde(flatten)]
    pub consequences: Consequences,
}

#[derive(Debug, Serialize)]
pub struct Consequences {
    pub risk: Risk,
    pub reasons: Vec<String>,
    pub depth: u32,
    /// Outside tests and within `depth`, nearest first.
    pub dependents: Vec<Dependent>,
    #[serde(flatten)]
    pub window: Window,
    /// How many dependents there are at each depth, from 1.
    pub by_depth: Vec<usize>,
    /// How many more lie beyond `depth`.
    pub beyond: usize,
    /// The files and features of the sure dependents within `depth`.
    pub files: Vec<String>,
    pub features: Vec<FeatureHit>,
    /// Routes and tests are followed to any depth; nearest first.
    pub routes: Vec<RouteHit>,
    pub tests: Vec<TestHit>,
    pub unseen: Vec<Unseen>,
    pub notes: Vec<Note>,
}

#[derive(Debug, Serialize)]
pub struct Dependent {
    #[serde(flatten)]
    pub symbol: SymbolRef,
    pub depth: u32,
    pub via: Via,
    /// The qualified name of what it depends on, and where that is written.
    pub on: String,
    pub at_path: String,
    pub at_line: u32,
    pub guess: bool,
}

#[derive(Debug, Serialize)]
pub struct FeatureHit {
    pub name: String,
    pub dependents: usize,
}

#[derive(Debug, Serialize)]
pub struct RouteHit {
    pub method: String,
    pub route: String,
    pub path: String,
    pub line: u32,
    /// 0 if its handler is what changes.
    pub depth: u32,
    pub guess: bool,
}

#[derive(Debug, Serialize)]
pub struct TestHit {
    pub path: String,
    /// The line of the nearest use; with depth 0, of the test that changes.
    pub line: u32,
    pub depth: u32,
    pub guess: bool,
}

pub fn impact(catalog: &Catalog, request: &Request) -> Result<Impact> {
    if request.targets.is_empty() {
        return Err(Error::usage("no symbol was named").help("give one or more symbols, files or folders"));
    }
    let chosen = request.targets.iter().map(|text| catalog.choose_all(text)).collect::<Result<Vec<_>>>()?;
    let mut seen = FxHashSet::default();
    let targets: Vec<SymbolId> = chosen.into_iter().flatten().filter(|&it| seen.insert(it)).collect();
    let change = Touched { symbols: &catalog.with_members(&targets), broken: &[] };
    let consequences = consequences(catalog, change, request.depth, request.paging)?;
    Ok(Impact { targets: targets.iter().map(|&it| catalog.reference(it)).collect(), consequences })
}

#[derive(Clone, Copy)]
pub struct Touched<'a> {
    /// Exactly these change; [`Catalog::with_members`] adds the members of types and files.
    pub symbols: &'a [SymbolId],
    /// These used something that is gone: direct dependents that the graph no longer shows.
    pub broken: &'a [SymbolId],
}

pub fn consequences(catalog: &Catalog, change: Touched, depth: Option<u32>, paging: Paging) -> Result<Consequences> {
    let depth = checked_depth(depth)?;
    let starts = change.symbols.iter().map(|&it| (it, 0)).chain(change.broken.iter().map(|&it| (it, 1)));
    let (starts, reached): (Vec<_>, _) = (starts.collect(), spread(catalog, change.symbols, change.broken));
    let broken = change.broken.iter().filter(|&&it| !catalog.is_test(it));
    let (mut near, far): (Vec<&Reached>, Vec<&Reached>) =
        reached.iter().filter(|it| !catalog.is_test(it.symbol)).partition(|it| it.depth <= depth);
    near.sort_by_cached_key(|it| (it.depth, it.is_guess, !catalog.is_own(it.symbol), it.via == Via::Import, it.symbol));
    let sure = near.iter().filter(|it| !it.is_guess);
    let mut files: Vec<FileId> =
        sure.clone().map(|it| &it.symbol).chain(broken.clone()).map(|&it| catalog[it].file).collect();
    files.sort_unstable();
    let (features, direct) = (features(catalog, &files), sure.filter(|it| it.depth == 1).count() + broken.count());
    let all = files.len();
    files.dedup();
    let (shown, window) = paging.cut(&near, DEFAULT_LIMIT);
    let owners = change.symbols.iter().filter_map(|&it| catalog[it].parent);
    let mut by_depth = vec![0; near.last().map_or(0, |it| it.depth as usize)];
    near.iter().for_each(|it| by_depth[it.depth as usize - 1] += 1);
    let mut found = Consequences {
        risk: Risk::Unknown,
        reasons: Vec::new(),
        depth,
        dependents: shown.iter().map(|it| dependent(catalog, it)).collect(),
        window,
        by_depth,
        beyond: far.len(),
        files: files.iter().map(|&file| catalog.path(file).into()).collect(),
        features,
        routes: routes(catalog, &starts, &reached),
        tests: tests(catalog, &starts, &reached),
        unseen: unseen::of(catalog, change.symbols),
        notes: catalog.notes(change.symbols.iter().copied().chain(owners)),
    };
    (found.risk, found.reasons) = risk::judge(&found, direct, all);
    Ok(found)
}

pub(super) fn checked_depth(depth: Option<u32>) -> Result<u32> {
    match depth.unwrap_or(DEFAULT_DEPTH) {
        0 => Err(Error::usage("the depth must be at least 1")),
        depth => Ok(depth),
    }
}

fn dependent(catalog: &Catalog, reached: &Reached) -> Dependent {
    Dependent {
        symbol: catalog.reference(reached.symbol),
        depth: reached.depth,
        via: reached.via,
        on: catalog.qualified_name(reached.edge.to).into(),
        at_path: catalog.path(reached.edge.file).into(),
        at_line: reached.edge.line,
        guess: reached.is_guess,
    }
}

/// `files` has the file of each dependent.
fn features(catalog: &Catalog, files: &[FileId]) -> Vec<FeatureHit> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    files.iter().filter_map(|&file| catalog.feature(file)).for_each(|name| *counts.entry(name).or_default() += 1);
    let mut hits: Vec<_> =
        counts.into_iter().map(|(name, count)| FeatureHit { name: name.into(), dependents: count }).collect();
    hits.sort_by_key(|hit| Reverse(hit.dependents));
    hits
}

/// Each of `starts` has its depth.
fn routes(catalog: &Catalog, starts: &[(SymbolId, u32)], reached: &[Reached]) -> Vec<RouteHit> {
    if catalog.routes().is_empty() {
        return Vec::new();
    }
    let handlers: FxHashSet<&SymbolId> = catalog.routes().iter().flat_map(|route| &route.starts).collect();
    let runs = reached
        .iter()
        .filter(|it| it.via != Via::Override && handlers.contains(&it.symbol))
        .map(|it| (it.symbol, (it.is_guess, it.depth)));
    let ways: FxHashMap<SymbolId, (bool, u32)> =
        runs.chain(starts.iter().map(|&(it, depth)| (it, (false, depth)))).collect();
    let hits = catalog.routes().iter().filter_map(|it| {
        let &(guess, depth) = it.starts.iter().filter_map(|start| ways.get(start)).min()?;
        let (method, route) = (it.method.clone(), it.route.clone());
        Some(RouteHit { method, route, path: catalog.path(it.file).into(), line: it.line, depth, guess })
    });
    let mut hits: Vec<RouteHit> = hits.collect();
    hits.sort_by_key(|hit| (hit.guess, hit.depth));
    hits
}

fn tests(catalog: &Catalog, starts: &[(SymbolId, u32)], reached: &[Reached]) -> Vec<TestHit> {
    let own = starts.iter().map(|&(it, depth)| (it, (false, depth, catalog[it].line)));
    let ways = own.chain(reached.iter().map(|it| (it.symbol, (it.is_guess, it.depth, it.edge.line))));
    let mut nearest: FxHashMap<FileId, ((bool, u32, u32), usize)> = FxHashMap::default();
    for (symbol, way) in ways.filter(|&(it, _)| catalog.is_test(it) && !catalog.file_of(it).is_fixture) {
        let (best, uses) = nearest.entry(catalog[symbol].file).or_insert((way, 0));
        (*best, *uses) = (way.min(*best), *uses + 1);
    }
    let mut files: Vec<_> = nearest.into_iter().collect();
    files.sort_unstable_by_key(|&(file, ((guess, depth, _), uses))| (guess, depth, Reverse(uses), file));
    let hit = |(file, ((guess, depth, line), _))| TestHit { path: catalog.path(file).into(), line, depth, guess };
    files.into_iter().map(hit).collect()
}
