//! `impact`: what a change to some symbols, files and parts of the system reaches, and what could not be seen.

mod parts;
mod risk;
mod text;
mod unseen;

pub use parts::{RouteHit, WorkerHit};
pub use risk::Risk;
pub use text::verb;
pub use unseen::Unseen;

use super::mentions::{self, Mentions, Sought};
use super::{Catalog, Note, Paging, PartRef, Subject, SymbolRef, Window};
use crate::base::error::{Error, Result};
use crate::base::order::Order;
use crate::graph::system::{Part, PartTie, Role};
use crate::graph::{FileId, Reached, SymbolId, TestWay, Touched, Via};
use crate::write::describe::shown_part;
use parts::Ways;
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

pub const DEFAULT_DEPTH: u32 = 3;
const DEFAULT_LIMIT: usize = 40;

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Symbols, files, folders and parts that change together.
    pub targets: Vec<String>,
    pub depth: Option<u32>,
    pub paging: Paging,
}

#[derive(Debug, Serialize)]
pub struct Impact {
    /// For a part: the code that stands for it, such as a table's model.
    pub targets: Vec<SymbolRef>,
    pub parts: Vec<PartRef>,
    /// The parts that have the name of a target, and were not meant.
    #[serde(skip)]
    namesakes: Vec<PartRef>,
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
    /// Their services, where the project has several.
    pub services: Vec<String>,
    /// Routes, workers and tests are followed to any depth; nearest first.
    pub routes: Vec<RouteHit>,
    pub workers: Vec<WorkerHit>,
    pub tests: Vec<TestHit>,
    #[serde(flatten)]
    pub named: Mentions,
    pub unseen: Vec<Unseen>,
    pub notes: Vec<Note>,
}

#[derive(Debug, Serialize)]
pub struct Dependent {
    #[serde(flatten)]
    pub symbol: SymbolRef,
    pub depth: u32,
    pub via: Via,
    /// The name of what it depends on, and where that is written.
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
pub struct TestHit {
    pub path: String,
    /// The test that has the nearest use, unless that is at the file's top level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The line of the nearest use; with depth 0, of the test that changes.
    pub line: u32,
    pub depth: u32,
    pub guess: bool,
}

pub fn impact(catalog: &Catalog, request: &Request) -> Result<Impact> {
    if request.targets.is_empty() {
        return Err(Error::usage("no symbol was named").help("give one or more symbols, files or folders"));
    }
    let (mut targets, mut parts, mut namesakes) = (Vec::new(), Vec::new(), Vec::new());
    for text in &request.targets {
        match catalog.subject(text, Catalog::choose_all)? {
            Subject::Code(symbols) => {
                // Queries name a model's field by its column.
                let ties = symbols.iter().flat_map(|&symbol| catalog.ties_of(symbol));
                let columns = ties.filter(|tie| tie.role == Role::StandsFor && matches!(tie.part, Part::Column(..)));
                parts.extend(columns.map(|tie| tie.part));
                targets.extend(symbols);
                namesakes.extend(catalog.parts_named(text).first().map(|&part| catalog.part_reference(part)));
            }
            Subject::Parts(named) => parts.extend(named),
        }
    }
    let (stand_ins, ties): (Vec<PartTie>, Vec<PartTie>) = (catalog.ties_to(&parts).into_iter())
        .filter(|tie| tie.role != Role::Guards)
        .partition(|tie| tie.role == Role::StandsFor);
    targets.extend(stand_ins.iter().map(|tie| tie.by.symbol));
    let mut seen = FxHashSet::default();
    targets.retain(|&target| seen.insert(target));

    let symbols = catalog.with_members(&targets);
    let mut seen: FxHashSet<SymbolId> = symbols.iter().copied().collect();
    let sure = ties.iter().filter(|tie| tie.by.confidence.is_sure()).map(|tie| tie.by.symbol);
    let broken: Vec<SymbolId> = sure.filter(|&symbol| seen.insert(symbol)).collect();
    let named = mentions::with_top_level(catalog, &targets);
    let change = Change {
        touched: Touched { symbols: &symbols, broken: &broken },
        parts: &parts,
        ties: &ties,
        sought: Sought { symbols: &named, parts: &parts, ..Sought::default() },
    };
    Ok(Impact {
        targets: targets.iter().map(|&target| catalog.reference(target)).collect(),
        parts: parts.iter().map(|&part| catalog.part_reference(part)).collect(),
        namesakes,
        consequences: consequences(catalog, change, request.depth, request.paging)?,
    })
}

#[derive(Clone, Copy)]
pub struct Change<'a> {
    /// Its `broken` has the code that is surely tied to `parts`.
    pub touched: Touched<'a>,
    pub parts: &'a [Part],
    pub ties: &'a [PartTie],
    pub sought: Sought<'a>,
}

impl<'a> From<Touched<'a>> for Change<'a> {
    fn from(touched: Touched<'a>) -> Self {
        Self { touched, parts: &[], ties: &[], sought: Sought { symbols: touched.symbols, ..Sought::default() } }
    }
}

/// One dependent, before its record is made.
#[derive(Clone, Copy)]
struct Hit {
    symbol: SymbolId,
    depth: u32,
    via: Via,
    on: On,
    file: FileId,
    line: u32,
    is_guess: bool,
}

#[derive(Clone, Copy)]
enum On {
    Symbol(SymbolId),
    Part(Part),
}

pub fn consequences(catalog: &Catalog, change: Change, depth: Option<u32>, paging: Paging) -> Result<Consequences> {
    let depth = checked_depth(depth)?;
    let touched = change.touched;
    let reached = catalog.dependents(touched);
    let (mut near, far): (Vec<Hit>, Vec<Hit>) = hits(catalog, change, &reached).partition(|hit| hit.depth <= depth);
    near.order_by(|&Hit { symbol, depth, via, is_guess, .. }| {
        (
            depth,
            is_guess,
            !catalog.is_own(symbol),
            !matches!(via, Via::Handler | Via::Write),
            via == Via::Import,
            symbol,
        )
    });
    let mut by_depth = vec![0; near.last().map_or(0, |deepest| deepest.depth as usize)];
    for hit in &near {
        by_depth[hit.depth as usize - 1] += 1;
    }

    let sure = near.iter().filter(|hit| !hit.is_guess);
    // Those that are tied to a part are among the hits.
    let tied: FxHashSet<SymbolId> = change.ties.iter().map(|tie| tie.by.symbol).collect();
    let unlisted = touched.broken.iter().copied().filter(|symbol| !tied.contains(symbol) && !catalog.is_test(*symbol));
    let direct = sure.clone().filter(|hit| hit.depth == 1).count() + unlisted.clone().count();
    let mut files: Vec<FileId> =
        sure.map(|hit| hit.symbol).chain(unlisted).map(|symbol| catalog[symbol].file).collect();
    let nearby = files.len();
    let features = features(catalog, &files);
    files.sort_unstable();
    files.dedup();

    let (shown, window) = paging.cut(&near, DEFAULT_LIMIT);
    let ways = Ways::new(catalog, touched, &reached, change.parts, change.ties);
    let owners = touched.symbols.iter().filter_map(|&symbol| catalog[symbol].parent);
    let tests = tests(catalog, touched);
    let listed = (near.iter().map(|hit| hit.file))
        .chain(touched.symbols.iter().map(|&symbol| catalog[symbol].file))
        .chain(tests.iter().filter_map(|test| catalog.file_at(&test.path)));
    let named = mentions::find(catalog, change.sought, &listed.collect(), paging.limit);
    let found = Consequences {
        risk: Risk::Unknown,
        reasons: Vec::new(),
        depth,
        dependents: shown.iter().map(|hit| dependent(catalog, hit)).collect(),
        window,
        by_depth,
        beyond: far.len(),
        files: files.iter().map(|&file| catalog.path(file).into()).collect(),
        features,
        services: ways.services(&files),
        routes: ways.routes(),
        workers: ways.workers(),
        tests,
        named,
        unseen: unseen::of(catalog, touched.symbols),
        notes: catalog.notes(touched.symbols.iter().copied().chain(owners)),
    };
    let (risk, reasons) = risk::judge(&found, direct, nearby);
    Ok(Consequences { risk, reasons, ..found })
}

/// Each dependent outside tests once: what is surely tied to a part, what is reached, and what may be tied.
fn hits<'a>(catalog: &'a Catalog, change: Change<'a>, reached: &'a [Reached]) -> impl Iterator<Item = Hit> + 'a {
    let tied = |&PartTie { role, part, by }: &PartTie| Hit {
        symbol: by.symbol,
        depth: 1,
        via: role.via(),
        on: On::Part(part),
        file: by.file,
        line: by.line,
        is_guess: !by.confidence.is_sure(),
    };
    let mut ties: Vec<Hit> = change.ties.iter().map(tied).filter(|hit| !catalog.is_test(hit.symbol)).collect();
    // A function that both reads and writes is listed for its write.
    ties.order_by(|hit| hit.via == Via::Read);
    let (guessed, sure): (Vec<Hit>, Vec<Hit>) = ties.into_iter().partition(|hit| hit.is_guess);
    let reached = reached.iter().map(|&Reached { symbol, depth, via, edge, is_guess }| Hit {
        symbol,
        depth,
        via,
        on: On::Symbol(edge.to),
        file: edge.file,
        line: edge.line,
        is_guess,
    });
    let mut seen = FxHashSet::default();
    sure.into_iter().chain(reached).chain(guessed).filter(move |hit| seen.insert(hit.symbol))
}

pub(super) fn checked_depth(depth: Option<u32>) -> Result<u32> {
    match depth.unwrap_or(DEFAULT_DEPTH) {
        0 => Err(Error::usage("the depth must be at least 1")),
        depth => Ok(depth),
    }
}

fn dependent(catalog: &Catalog, hit: &Hit) -> Dependent {
    Dependent {
        symbol: catalog.reference(hit.symbol),
        depth: hit.depth,
        via: hit.via,
        on: match hit.on {
            On::Symbol(symbol) => catalog.qualified_name(symbol).into(),
            On::Part(part) => shown_part(&catalog.system, part),
        },
        at_path: catalog.path(hit.file).into(),
        at_line: hit.line,
        guess: hit.is_guess,
    }
}

/// `files` has the file of each dependent.
fn features(catalog: &Catalog, files: &[FileId]) -> Vec<FeatureHit> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    files.iter().filter_map(|&file| catalog.feature(file)).for_each(|name| *counts.entry(name).or_default() += 1);
    let mut hits: Vec<_> =
        counts.into_iter().map(|(name, count)| FeatureHit { name: name.into(), dependents: count }).collect();
    hits.order_by(|hit| Reverse(hit.dependents));
    hits
}

pub(super) fn tests(catalog: &Catalog, touched: Touched) -> Vec<TestHit> {
    let hit = |(file, TestWay { is_guess, depth, line, symbol })| TestHit {
        path: catalog.path(file).into(),
        name: catalog[symbol].def.map(|_| catalog[symbol].name.to_string()),
        line,
        depth,
        guess: is_guess,
    };
    catalog.tests_reaching(touched).into_iter().map(hit).collect()
}
