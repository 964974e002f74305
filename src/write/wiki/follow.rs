//! Recognises a symbol after it was moved or renamed, so that a person's notes can follow it.
//!
//! Each page stores a sketch of its subject, since the old graph may be gone. A wrong match is worse
//! than none: notes with no match are kept under `notes/`.

use crate::base::paths::{self, Tails};
use crate::graph::{FileId, SymbolId, SymbolKind};
use crate::index::CodeGraph;
use crate::index::facts::Site;
use crate::write::vault;
use crate::write::vault::{Subject, Successor};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use xxhash_rust::xxh3::xxh3_64;

/// How many of a symbol's features a sketch keeps: those with the lowest hashes, a fair sample.
const SAMPLE: usize = 10;
/// Every page is sketched in every build, so a huge class is judged by its beginning.
const SITES_READ: usize = 200;
/// What more symbols than this have in common singles out none of them.
const COMMON: usize = 100;
const TEXT_DIGITS: usize = 6;
const FEATURE_DIGITS: usize = 3;

/// The parts of a successor's strength.
const UNMOVED: u32 = 10_000;
const SAME_TEXT: u32 = 5_000;
const SIMILAR_TEXT: u32 = 1_000;
const SAME_NAME: u32 = 300;
const SAME_OWNER: u32 = 200;
const SAME_PLACE: u32 = 100;
/// For each folder, up to [`FOLDERS_COUNTED`], that is still around the file.
const SAME_FOLDER: u32 = 10;
const FOLDERS_COUNTED: usize = 9;
/// Likenesses that are closer than this are a tie.
const PERCENT_STEP: u32 = 25;

/// For `Entry::subject` of the page of a file, class or hub.
pub fn subject(graph: &CodeGraph, symbol: SymbolId) -> Subject {
    let sketch = Sketch::of(graph, symbol);
    let features = sketch.features.iter().map(|&feature| vault::digits(feature, FEATURE_DIGITS));
    Subject {
        path: graph.file_of(symbol).path.to_string(),
        qualified_name: qualified_name(graph, symbol).to_owned(),
        sketch: [sketch.sort.to_string(), vault::digits(sketch.text, TEXT_DIGITS)]
            .into_iter()
            .chain(features)
            .collect(),
    }
}

/// The sketch of the symbol that has this subject's path and name.
pub fn sketch(graph: &CodeGraph, named: &Subject) -> Option<String> {
    let mut symbols = graph.symbols_in(graph.file_at(&named.path)?);
    let symbol = symbols.find(|&symbol| qualified_name(graph, symbol) == named.qualified_name)?;
    Some(subject(graph, symbol).sketch)
}

/// For `Pages::successors`. `entry_showing` gives the entry of a symbol's own page or, if it has
/// none, of the page where it is a heading or row.
pub fn successors(
    graph: &CodeGraph,
    lost: &[Subject],
    entry_showing: impl Fn(SymbolId) -> Option<usize>,
) -> Vec<Vec<Successor>> {
    let search = Search {
        graph,
        index: OnceCell::new(),
        files_by_feature: OnceCell::new(),
        sketches: graph.symbol_ids().map(|_| OnceCell::new()).collect(),
    };
    let successors = |lost: &Subject| {
        let old = Sketch::parse(&lost.sketch).unwrap_or_default();
        let successor = |(symbol, strength)| {
            let likeness = old.likeness(search.sketch(symbol));
            Some(Successor { entry: entry_showing(symbol)?, subject: subject(graph, symbol), strength, likeness })
        };
        search.candidates(lost, &old).into_iter().filter_map(successor).collect()
    };
    lost.iter().map(successors).collect()
}

/// How surely `file` is the one that had this path and sketch; `None` if they are too unlike.
pub fn file_likeness(graph: &CodeGraph, path: &str, sketch: &str, file: FileId) -> Option<u32> {
    let lost = Subject { path: path.to_owned(), ..Subject::default() };
    let symbol = graph[file].symbol;
    strength(graph, &lost, &Sketch::parse(sketch)?, symbol, &Sketch::of(graph, symbol))
}

fn qualified_name(graph: &CodeGraph, symbol: SymbolId) -> &'static str {
    if graph[symbol].kind == SymbolKind::File { "" } else { graph[symbol].qualified_name.as_str() }
}

/// A symbol is only ever succeeded by one of the same sort.
fn sort_of(kind: SymbolKind) -> char {
    match kind {
        SymbolKind::File => 'f',
        _ if kind.is_type() => 't',
        _ if kind.is_callable() => 'c',
        _ => 'v',
    }
}

#[derive(Default)]
struct Sketch {
    sort: char,
    text: u64,
    /// Sorted.
    features: Vec<u64>,
}

impl Sketch {
    fn of(graph: &CodeGraph, symbol: SymbolId) -> Self {
        let graph = &*graph.view();
        let (facts, own_name) = (graph.facts(graph[symbol].file), graph[symbol].name);
        let hash = |text: &str| xxh3_64(text.as_bytes());
        let mut features = Vec::new();
        let doc = graph.doc(symbol);
        features.extend(doc.lines().next().map(hash));
        let mentioned = |sites: &[Site]| -> Vec<u64> {
            let mention = |site: &Site| match facts.last_name(site.expr) {
                Some(name) => (name != own_name).then(|| hash(&name)),
                None => facts.literal(site.expr).map(hash),
            };
            sites.iter().take(SITES_READ).filter_map(mention).collect()
        };
        match graph.def(symbol) {
            Some(def) => {
                let parameters = def.signature.split_once('(').map_or("", |(_, rest)| rest).split([',', ')']);
                features.extend(parameters.map(str::trim).filter(|text| text.len() > 1 && *text != "self").map(hash));
                let members = graph.children(symbol).map(|member| graph[member].name);
                features.extend(members.filter(|&name| name != own_name).map(|name| hash(&name)));
                features.extend(
                    facts
                        .sites
                        .get(def.sites.start as usize..def.sites.end as usize)
                        .map(mentioned)
                        .unwrap_or_default(),
                );
            }
            None if facts.defs.is_empty() => {
                features.extend(facts.modules.iter().map(|module| hash(module)).chain(mentioned(&facts.sites)));
            }
            None => features.extend(facts.defs.iter().flat_map(|def| [hash(&def.name), def.text_hash])),
        }
        let of_file = || features.iter().fold(u64::from(facts.lines), |sum, next| sum.rotate_left(7) ^ next);
        let text = graph.def(symbol).map_or_else(of_file, |def| def.text_hash);
        // Some definitions have no text of their own to hash.
        features.retain(|&feature| feature != 0);
        features.iter_mut().for_each(|feature| *feature %= vault::digits_limit(FEATURE_DIGITS));
        features.sort_unstable();
        features.dedup();
        features.truncate(SAMPLE);
        Self { sort: sort_of(graph[symbol].kind), text: text % vault::digits_limit(TEXT_DIGITS), features }
    }

    fn parse(text: &str) -> Option<Self> {
        let number = |digits: &[u8]| u64::from_str_radix(str::from_utf8(digits).ok()?, 36).ok();
        let (&sort, rest) = text.as_bytes().split_first()?;
        let (text, features) = rest.split_at_checked(TEXT_DIGITS)?;
        let features = features.chunks(FEATURE_DIGITS).map(number).collect::<Option<_>>()?;
        Some(Self { sort: char::from(sort), text: number(text)?, features })
    }

    /// In percent.
    fn likeness(&self, other: &Self) -> u32 {
        if self.text == other.text { 100 } else { self.overlap(other).1 }
    }

    /// How many sampled features both have, and what percentage of either's that is.
    fn overlap(&self, other: &Self) -> (usize, u32) {
        let sampled_up_to = |sketch: &Self| sketch.features.get(SAMPLE - 1).copied().unwrap_or(u64::MAX);
        let limit = sampled_up_to(self).min(sampled_up_to(other));
        let shared = self.features.iter().filter(|feature| other.features.contains(feature)).count();
        let seen = self.features.iter().chain(&other.features).filter(|&&feature| feature <= limit).count();
        (shared, (100 * shared / (seen - shared).max(1)) as u32)
    }
}

struct Search<'a> {
    graph: &'a CodeGraph,
    index: OnceCell<Index>,
    files_by_feature: OnceCell<FxHashMap<u64, Vec<SymbolId>>>,
    sketches: Vec<OnceCell<Sketch>>,
}

#[derive(Default)]
struct Index {
    by_text: FxHashMap<u64, Vec<SymbolId>>,
    by_name: FxHashMap<&'static str, Vec<SymbolId>>,
    files: Tails<'static, FileId>,
}

impl Search<'_> {
    fn sketch(&self, symbol: SymbolId) -> &Sketch {
        self.sketches[symbol.index()].get_or_init(|| Sketch::of(self.graph, symbol))
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index::default();
            for file in self.graph.file_ids() {
                let graph = &*self.graph.view();
                for (symbol, def) in graph.symbols_in(file).filter_map(|symbol| Some((symbol, graph.def(symbol)?))) {
                    index.by_text.entry(def.text_hash % vault::digits_limit(TEXT_DIGITS)).or_default().push(symbol);
                    index.by_name.entry(def.name.as_str()).or_default().push(symbol);
                }
                index.files.insert(self.graph[file].path.as_str(), file);
            }
            index
        })
    }

    fn files_by_feature(&self) -> &FxHashMap<u64, Vec<SymbolId>> {
        self.files_by_feature.get_or_init(|| {
            let mut index: FxHashMap<u64, Vec<SymbolId>> = FxHashMap::default();
            for file in &self.graph.files {
                for &feature in &self.sketch(file.symbol).features {
                    index.entry(feature).or_default().push(file.symbol);
                }
            }
            index
        })
    }

    /// Each with its strength.
    fn candidates(&self, lost: &Subject, old: &Sketch) -> Vec<(SymbolId, u32)> {
        let graph = self.graph;
        let all_in = |file: FileId| graph.symbols_in(file).chain([graph[file].symbol]);
        let is_namesake = |symbol: &SymbolId| qualified_name(graph, *symbol) == lost.qualified_name;
        let mut pool: Vec<SymbolId> = graph.file_at(&lost.path).into_iter().flat_map(all_in).collect();
        if pool.iter().any(is_namesake) {
            // Overloads share a name, so the likeliest of them is wanted even here.
            let strength = |new: &Sketch| UNMOVED + old.likeness(new) + u32::from(new.text == old.text);
            return pool
                .into_iter()
                .filter(is_namesake)
                .map(|symbol| (symbol, strength(self.sketch(symbol))))
                .collect();
        }
        let index = self.index();
        let groups: Vec<&Vec<SymbolId>> = if lost.qualified_name.is_empty() {
            old.features.iter().filter_map(|feature| self.files_by_feature().get(feature)).collect()
        } else {
            index.by_text.get(&old.text).into_iter().chain(index.by_name.get(short_name(lost))).collect()
        };
        pool.extend(groups.into_iter().filter(|group| group.len() <= COMMON).flatten());
        // Among very many look-alikes, only the end of the path tells which is meant.
        let nearest = index.files.nearest(&lost.path);
        if nearest.len() <= COMMON {
            pool.extend(nearest.iter().copied().flat_map(all_in).filter(is_namesake));
        }
        pool.sort_unstable_by_key(|symbol| symbol.index());
        pool.dedup();
        pool.retain(|&symbol| sort_of(graph[symbol].kind) == old.sort);
        pool.into_iter()
            .filter_map(|symbol| Some((symbol, strength(graph, lost, old, symbol, self.sketch(symbol))?)))
            .collect()
    }
}

/// The less is left of the old name and place, the more must be left of the text.
fn strength(graph: &CodeGraph, lost: &Subject, old: &Sketch, symbol: SymbolId, new: &Sketch) -> Option<u32> {
    let (path, is_file) = (graph.file_of(symbol).path, lost.qualified_name.is_empty());
    let same_name = graph[symbol].name == short_name(lost);
    let same_owner = owner(qualified_name(graph, symbol)) == owner(&lost.qualified_name);
    let same_place = if is_file { paths::folder(&path) == paths::folder(&lost.path) } else { path == *lost.path };
    let (shared, percent) = old.overlap(new);
    let same_folders = paths::shared_tail(paths::folder(&path), paths::folder(&lost.path)).min(FOLDERS_COUNTED);
    let context = SAME_NAME * u32::from(same_name)
        + SAME_OWNER * u32::from(same_owner)
        + SAME_PLACE * u32::from(same_place)
        + SAME_FOLDER * same_folders as u32;
    if new.text == old.text {
        // A body such as `pass` is the same text in unrelated functions.
        let is_telling = shared >= 2 || (same_name || same_place) && (shared >= 1 || same_owner && !is_file);
        return is_telling.then_some(SAME_TEXT + context);
    }
    let is_clear = match (same_name, same_owner) {
        (true, true) => shared >= 2 && percent >= 40,
        (true, false) => shared >= 3 && percent >= 60,
        (false, true) => (same_place || is_file) && shared >= 3 && percent >= 60,
        (false, false) => false,
    };
    is_clear.then_some(SIMILAR_TEXT + context + percent / PERCENT_STEP)
}

fn short_name(subject: &Subject) -> &str {
    match subject.qualified_name.as_str() {
        "" => paths::file_name(&subject.path),
        name => name.rsplit_once('.').map_or(name, |(_, short)| short),
    }
}

fn owner(qualified_name: &str) -> &str {
    qualified_name.rsplit_once('.').map_or("", |(owner, _)| owner)
}
