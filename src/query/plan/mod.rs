//! `plan`: the files to read or change for a request, the notes on them, and the tests to run.

mod chain;
mod code;
mod siblings;
mod text;

use super::choose::quoted;
use super::impact::{self, TestHit};
use super::retrieve::{self, Document, Embeddings, FileHit, Hit, Kind, Mode, Ranking, rounded};
use super::suites::{self, ChangedFile, Suite};
use super::{Answer, Catalog, Note, Paging, PartRef, Quote, Window};
use crate::analyse::Command;
use crate::base::error::Result;
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::shorten;
use crate::graph::system::{Action, PartTie, Role};
use crate::graph::{Symbol, SymbolId, SymbolKind, Touched};
use crate::write::describe::shown_part;
use chain::Link;
use serde::Serialize;
use siblings::Siblings;

const DEFAULT_LIMIT: usize = 10;
const SYMBOLS_PER_FILE: usize = 3;
/// The tests are those that reach so many of the first files.
const LIKELY_FILES: usize = 3;
/// So many files come first because they are tied to a part that the request names.
const TIED_FILES: usize = 3;
const TOP_LEVEL: &str = "(top level)";
/// Of a longer definition, only the passage that matches is given.
const LONGEST_RANGE: u32 = 80;
/// Left for a title that is longer than the usual one.
const SPARE_BYTES: usize = 300;
const REASON_WIDTH: usize = 110;
const SHOWN_TESTS: usize = 8;
/// Tests up to this depth count as equally near.
const NEAR_DEPTH: u32 = 2;
/// A test that ranks lower than this says nothing of the request.
const RANKED_TESTS: usize = 200;
/// A passage is listed if it has this share of the score of its file's best.
const LISTED_SHARE: f32 = 0.75;
/// A note matches if it has this share of the request.
const NOTE_COVERAGE: f32 = 0.3;
/// Besides the notes on what is listed, so many that match the request.
const MATCHING_NOTES: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub request: String,
    /// Only in this folder.
    pub path_prefix: Option<String>,
    pub paging: Paging,
    pub embeddings: Embeddings,
    /// Adds source, until the text of the whole answer has about so many bytes.
    pub code_within: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct ReadingPlan {
    pub request: String,
    pub mode: Mode,
    /// The routes, tables and other parts that the request names. Their code comes first among the files.
    pub parts: Vec<PartRef>,
    pub files: Vec<PlannedFile>,
    #[serde(flatten)]
    pub window: Window,
    /// For a request to add another of what the project has many of.
    pub siblings: Vec<Siblings>,
    /// Of `chain_total` screens, routes, tables and the like that lie before and behind the first files.
    pub chain: Vec<Link>,
    pub chain_total: usize,
    pub code: Vec<Quote>,
    /// The nearest of `tests_total`.
    pub tests: Vec<TestHit>,
    pub tests_total: usize,
    /// What the test gate would run for a change to the first files.
    pub suites: Vec<Suite>,
    /// Those of the first files for which it would find no tests.
    pub untested: Vec<String>,
    /// The first of `suites`.
    pub test_command: Option<Command>,
    pub notes: Vec<Note>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct PlannedFile {
    pub path: String,
    pub absolute_path: String,
    pub score: f64,
    /// What ties it to the request, or the line that matches best.
    pub why: String,
    pub page: Option<String>,
    /// The best first.
    pub symbols: Vec<Range>,
}

#[derive(Debug, Serialize)]
pub struct Range {
    /// Qualified; `(top level)` for lines outside any definition.
    pub name: String,
    pub line: u32,
    pub end_line: u32,
    #[serde(skip)]
    symbol: Option<SymbolId>,
}

pub fn plan(catalog: &Catalog, request: &Request) -> Result<ReadingPlan> {
    let folder = catalog.folder(request.path_prefix.as_deref())?;
    let is_wanted = |document: &Document| match document.kind {
        Kind::Code | Kind::Config => paths::is_within(&document.path, &folder),
        Kind::Note => true,
        Kind::Doc => false,
    };
    let ranking = std::thread::scope(|scope| {
        scope.spawn(|| catalog.prepare_to_walk());
        retrieve::rank(catalog, &request.request, &request.embeddings, is_wanted)
    })?;
    let ranked: Vec<&FileHit> =
        ranking.files.iter().filter(|file| ranking.documents[file.document].kind != Kind::Note).collect();
    let parts = catalog.parts_in(&request.request);
    let mut tied = catalog.ties_to(&parts);
    tied.retain(|tie| catalog.is_own(tie.by.symbol) && paths::is_within(catalog.path(tie.by.file), &folder));
    let candidates = candidates(tied, &ranking, &ranked);
    let (shown, window) = request.paging.cut(&candidates, DEFAULT_LIMIT);
    let planned = |candidate: &Candidate| match *candidate {
        Candidate::Tied(tie) => planned_for_part(catalog, tie),
        Candidate::Ranked(file) => planned(catalog, &ranking, file),
    };
    let files: Vec<PlannedFile> = shown.iter().map(planned).collect();

    let mut likely = symbols_of(&files[..files.len().min(LIKELY_FILES)]);
    likely.retain(|&symbol| catalog[symbol].kind != SymbolKind::File);
    let mut tests = impact::tests(catalog, Touched::only(&catalog.with_members(&likely)));
    // Among tests that are about as near, those that speak of the request come first.
    let rank_of =
        |path: &str| ranked.iter().take(RANKED_TESTS).position(|file| ranking.documents[file.document].path == path);
    tests.order_by(|test| (test.guess, test.depth > NEAR_DEPTH, rank_of(&test.path).unwrap_or(usize::MAX)));
    let tests_total = tests.len();
    tests.truncate(SHOWN_TESTS);

    let first_files = files.iter().take(LIKELY_FILES).map(|file| ChangedFile { path: &file.path, new_text: None });
    let chosen = suites::for_change(catalog, &Vec::from_iter(first_files))?;

    let mut subjects = symbols_of(&files);
    let indexed = files.iter().filter_map(|file| catalog.file_at(&file.path));
    subjects.extend(indexed.map(|file| catalog[file].symbol));
    let best = files.iter().take(LIKELY_FILES).filter_map(|file| file.symbols.first()?.symbol);
    let best: Vec<SymbolId> = best.filter(|&symbol| catalog.is_own(symbol)).collect();
    let (chain, chain_total) = chain::around(catalog, &request.request, &best, &parts);
    let mut plan = ReadingPlan {
        request: quoted(&request.request),
        mode: ranking.mode,
        parts: parts.iter().map(|&part| catalog.part_reference(part)).collect(),
        window,
        siblings: siblings::siblings(catalog, &ranking, &request.request),
        chain,
        chain_total,
        code: Vec::new(),
        tests,
        tests_total,
        test_command: chosen.suites.first().map(|suite| suite.found.clone()),
        suites: chosen.suites,
        untested: chosen.untested,
        notes: notes(catalog, &ranking, &subjects),
        warnings: ranking.warnings.clone(),
        files,
    };
    if let Some(bytes) = request.code_within {
        plan.code = code::quotes(catalog, &plan.files, bytes.saturating_sub(plan.text().len() + SPARE_BYTES));
    }
    Ok(plan)
}

enum Candidate<'r> {
    Tied(PartTie),
    Ranked(&'r FileHit),
}

/// The first files that are tied to a part, then those that words alone find.
fn candidates<'r>(mut tied: Vec<PartTie>, ranking: &Ranking, ranked: &[&'r FileHit]) -> Vec<Candidate<'r>> {
    let rank_of =
        |tie: &PartTie| ranked.iter().position(|file| ranking.documents[file.document].file == Some(tie.by.file));
    tied.retain(|tie| tie.by.confidence.is_sure() && tie.role != Role::Guards);
    tied.order_by(|tie| {
        let is_user = !matches!(tie.role, Role::Handles | Role::StandsFor);
        (is_user, tie.role == Role::Accesses(Action::Read), rank_of(tie).unwrap_or(usize::MAX))
    });
    let mut files = Vec::new();
    tied.retain(|tie| {
        let is_kept = files.len() < TIED_FILES && !files.contains(&Some(tie.by.file));
        files.extend(is_kept.then_some(Some(tie.by.file)));
        is_kept
    });
    let others = ranked.iter().filter(|file| !files.contains(&ranking.documents[file.document].file));
    tied.into_iter().map(Candidate::Tied).chain(others.map(|&file| Candidate::Ranked(file))).collect()
}

fn planned_for_part(catalog: &Catalog, PartTie { role, part, by }: PartTie) -> PlannedFile {
    let path = catalog.path(by.file);
    let symbol = &catalog[by.symbol];
    let range = match symbol.kind {
        SymbolKind::File => Range { name: TOP_LEVEL.into(), line: by.line, end_line: by.line, symbol: Some(by.symbol) },
        _ => {
            let line =
                if is_long(symbol) { symbol.line.max(by.line.saturating_sub(LONGEST_RANGE / 4)) } else { symbol.line };
            let end_line = symbol.end_line.min(line + LONGEST_RANGE);
            Range { name: symbol.qualified_name.to_string(), line, end_line, symbol: Some(by.symbol) }
        }
    };
    PlannedFile {
        path: path.into(),
        absolute_path: catalog.project().root.join(path).to_string_lossy().into_owned(),
        score: 1.0,
        why: format!("{} {}", impact::verb(role.via()), shown_part(&catalog.system, part)),
        page: catalog.reference(catalog[by.file].symbol).page,
        symbols: vec![range],
    }
}

fn is_long(symbol: &Symbol) -> bool {
    symbol.end_line.saturating_sub(symbol.line) > LONGEST_RANGE
}

fn symbols_of(files: &[PlannedFile]) -> Vec<SymbolId> {
    files.iter().flat_map(|file| &file.symbols).filter_map(|range| range.symbol).collect()
}

fn planned(catalog: &Catalog, ranking: &Ranking, file: &FileHit) -> PlannedFile {
    let document = &ranking.documents[file.document];
    let hits: Vec<&Hit> =
        ranking.hits.iter().filter(|it| it.document == file.document).take(2 * SYMBOLS_PER_FILE).collect();
    let mut symbols: Vec<Range> = Vec::new();
    for hit in hits.iter().filter(|it| it.score >= LISTED_SHARE * hits[0].score) {
        let (symbol, passage) = (ranking.symbol(hit), ranking.passage(hit));
        let range = match symbol.filter(|&it| catalog[it].kind != SymbolKind::File) {
            Some(it) if is_long(&catalog[it]) => {
                Range { name: passage.title.clone(), line: passage.line, end_line: passage.end_line, symbol }
            }
            Some(it) => {
                Range { name: passage.title.clone(), line: catalog[it].line, end_line: catalog[it].end_line, symbol }
            }
            // Behind a definition, such lines are mostly its imports.
            None if !symbols.is_empty() => continue,
            None => Range { name: TOP_LEVEL.into(), line: passage.line, end_line: passage.end_line, symbol },
        };
        if symbols.len() < SYMBOLS_PER_FILE && symbols.iter().all(|it| (it.line, &it.name) != (range.line, &range.name))
        {
            symbols.push(range);
        }
    }
    PlannedFile {
        path: document.path.to_string(),
        absolute_path: catalog.project().root.join(document.path.as_str()).to_string_lossy().into_owned(),
        score: rounded(file.score),
        why: hits.first().map_or_else(|| "its path matches".into(), |hit| reason(ranking, hit)),
        page: document.file.and_then(|file| catalog.reference(catalog[file].symbol).page),
        symbols,
    }
}

/// The line that matches best says more than a list of the words that it has.
fn reason(ranking: &Ranking, hit: &Hit) -> String {
    if ranking.words(hit).is_empty() {
        return ranking.why(hit);
    }
    let excerpt = ranking.excerpt(hit);
    format!("{}: {}", excerpt.line, shorten(&excerpt.text, REASON_WIDTH))
}

/// The notes on these symbols and on what contains them, then the few that match the question well.
pub(super) fn notes(catalog: &Catalog, ranking: &Ranking, symbols: &[SymbolId]) -> Vec<Note> {
    let mut notes = catalog.notes(symbols.iter().flat_map(|&it| catalog.lineage(it)));
    let matching = ranking
        .hits
        .iter()
        .filter(|it| ranking.document(it).kind == Kind::Note && ranking.coverage(it) >= NOTE_COVERAGE);
    for hit in matching.take(MATCHING_NOTES) {
        let Some(note) = &ranking.document(hit).note else { continue };
        let about = match (&note.path, &note.symbol) {
            (Some(path), Some(symbol)) => format!("{path}::{symbol}"),
            (path, _) => path.as_ref().unwrap_or(&note.page).clone(),
        };
        if notes.iter().all(|it| it.about != about) {
            notes.push(Note { about, page: note.page.clone(), text: ranking.lines(hit).join("\n") });
        }
    }
    notes
}
