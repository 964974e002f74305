//! Sets of files that repeat for one thing after another: each resource's controller, service and model.

use super::conventions::{is_auxiliary, is_generic, is_index_file, key_words, tier_of_word};
use super::families::{LISTED_TENTHS, registries};
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::{is_among, singular, split_identifier};
use crate::graph::{FileId, FileRole, Graph, Name};
use crate::index::CodeGraph;
use crate::index::facts::FileFacts;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

const MOST_SETS: usize = 3;
const MOST_REGISTRIES: usize = 5;
const MOST_SPELLING_OUT: usize = 12;
/// A set has so many pieces and so many things; with only two pieces, the second number of things.
const LEAST_PIECES: usize = 3;
const LEAST_THINGS: usize = 3;
const LEAST_THINGS_OF_PAIR: usize = 6;
/// A name in more places than these is a custom rather than a thing.
const MOST_PLACES: usize = 24;
const LONGEST_NAME: usize = 40;
/// What the config files of code generators are called.
const GENERATORS: &str = "generatorConfig sqlc gqlgen codegen openapitools";
/// Words that stand before or after the name of a thing, besides those of layers.
const PREFIXES: &str = "get use i";
const SUFFIXES: &str = "impl helper";
/// What is done to a thing, and folders that any program has, are no things.
const NO_THINGS: &str = "add create delete edit list new show update config initialize component";

#[derive(Debug, Hash)]
pub struct FileSet {
    /// Their names, that of the example first.
    pub things: Vec<&'static str>,
    /// The pieces of a small one.
    pub example: Vec<Piece>,
    /// The files of all the things; of a folder, its first.
    pub files: Vec<FileId>,
    /// Other files that declare the routes which the example handles.
    pub routed_in: Vec<FileId>,
    /// Other files that name nearly all the pieces of one kind, or hold nearly all the things' names as text.
    pub registries: Vec<FileId>,
    /// The files that a generator wrote for the example.
    pub generated: Vec<FileId>,
    /// The path of that generator's config.
    pub generator: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Piece {
    File(FileId),
    Folder(&'static str),
}

/// A folder, and what the names of one kind of piece there have besides that of the thing.
type Slot = (&'static str, String);
/// By thing.
type Filled = BTreeMap<String, Found>;

#[derive(Clone, Copy)]
struct Found {
    piece: Piece,
    /// Of a folder, its first.
    file: FileId,
    /// The thing's name as it is written there.
    name: &'static str,
}

/// Those with the most pieces in all come first.
pub fn find(graph: &CodeGraph) -> Vec<FileSet> {
    let mut slots = slots(graph);
    let mut sets = Vec::new();
    while sets.len() < MOST_SETS
        && let Some((chosen, things)) = largest(&slots)
    {
        let taken: Vec<Filled> = chosen.into_iter().filter_map(|slot| slots.remove(&slot)).collect();
        let mut things = Vec::from_iter(things);
        // One that also has the pieces which only some have is a fuller example. Sizes count by order of magnitude, so
        // that an edit seldom changes it.
        things.order_by(|thing| {
            let lines: u32 = taken.iter().map(|filled| graph[filled[thing].file].lines).sum();
            (slots.values().all(|filled| !filled.contains_key(thing)), lines.checked_ilog2())
        });
        sets.push(set_of(graph, &taken, &things));
    }
    sets
}

fn slots(graph: &Graph) -> BTreeMap<Slot, Filled> {
    let mut slots: BTreeMap<Slot, Filled> = BTreeMap::new();
    let mut seen = BTreeSet::new();
    for file in graph.file_ids().filter(|&file| graph[file].is_core() && !is_auxiliary(graph.path(file))) {
        let path = graph[file].path.as_str();
        let own = (!is_index_file(path)).then_some((path, paths::stem(path), Piece::File(file)));
        let folders = paths::ancestors(path).take_while(|folder| !folder.is_empty() && seen.insert(*folder));
        for (path, name, piece) in folders.map(|it| (it, paths::file_name(it), Piece::Folder(it))).chain(own) {
            let is_folder = piece != Piece::File(file);
            let Some((name, around)) = thing_in(name).filter(|_| !is_folder || tier_of_word(name).is_none()) else {
                continue;
            };
            // A header and its source are one piece.
            let slot = (paths::folder(path), if is_folder { format!("{around}/") } else { around });
            slots.entry(slot).or_default().entry(key_words(name).join(" ")).or_insert(Found { piece, file, name });
        }
    }
    slots.retain(|_, filled| filled.len() >= LEAST_THINGS);
    slots
}

/// `OrderItem` and `*ServiceImpl` for `OrderItemServiceImpl`.
fn thing_in(name: &'static str) -> Option<(&'static str, String)> {
    let words = split_identifier(name.split('.').next()?);
    let start = usize::from(words.len() > 1 && is_among(words[0], PREFIXES));
    let is_own = |word: &&str| tier_of_word(word).is_none() && !is_among(word, SUFFIXES);
    // `PageController` is that of pages.
    let last = *words.get(words.iter().rposition(is_own).unwrap_or(start).max(start))?;
    let offset = |word: &str| word.as_ptr().addr() - name.as_ptr().addr();
    let (from, to) = (offset(words[start]), offset(last) + last.len());
    let thing = &name[from..to];
    let is_thing =
        !is_generic(thing) && !is_among(&singular(thing), NO_THINGS) && name.starts_with(char::is_alphabetic);
    is_thing.then(|| (thing, format!("{}*{}", &name[..from], &name[to..])))
}

/// Starts from the two slots that share most things, and adds those that most of these things have too.
fn largest(slots: &BTreeMap<Slot, Filled>) -> Option<(Vec<Slot>, BTreeSet<String>)> {
    let all: Vec<(&Slot, &Filled)> = slots.iter().collect();
    let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (at, (_, filled)) in all.iter().enumerate() {
        filled.keys().for_each(|thing| places.entry(thing).or_default().push(at));
    }
    places.retain(|_, places| places.len() <= MOST_PLACES);
    let mut pairs: BTreeMap<(usize, usize), Vec<&str>> = BTreeMap::new();
    for (thing, places) in &places {
        for (position, &one) in places.iter().enumerate() {
            places[position + 1..].iter().for_each(|&other| pairs.entry((one, other)).or_default().push(thing));
        }
    }
    let grown = pairs.into_iter().filter(|(_, things)| things.len() >= LEAST_THINGS).map(|((one, other), things)| {
        let (mut chosen, mut things) = (vec![one, other], things);
        let least = LEAST_THINGS.max(things.len().div_ceil(2));
        loop {
            let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
            let further = things.iter().flat_map(|thing| &places[thing]).filter(|at| !chosen.contains(at));
            further.for_each(|&at| *counts.entry(at).or_default() += 1);
            match counts.into_iter().min_by_key(|&(_, count)| Reverse(count)) {
                Some((next, count)) if count >= least => {
                    things.retain(|thing| places[thing].contains(&next));
                    chosen.push(next);
                }
                _ => return (chosen, things),
            }
        }
    });
    let sets = grown.filter(|(chosen, things)| chosen.len() >= LEAST_PIECES || things.len() >= LEAST_THINGS_OF_PAIR);
    let (mut chosen, things) = sets.min_by_key(|(chosen, things)| Reverse(chosen.len() * things.len()))?;
    chosen.sort_unstable();
    Some((chosen.into_iter().map(|at| all[at].0.clone()).collect(), things.into_iter().map(String::from).collect()))
}

fn set_of(graph: &CodeGraph, slots: &[Filled], things: &[String]) -> FileSet {
    let pieces = |thing: &String| -> Vec<Found> { slots.iter().map(|filled| filled[thing]).collect() };
    let example: Vec<Piece> = pieces(&things[0]).iter().map(|found| found.piece).collect();
    let files: Vec<FileId> = things.iter().flat_map(pieces).map(|found| found.file).collect();

    let is_in_example = |file: FileId| example.contains(&Piece::File(file));
    let routes = graph.system.routes.iter();
    let handled = routes.filter(|route| route.handler.symbol().is_some_and(|it| is_in_example(graph[it].file)));
    let routed_in: BTreeSet<FileId> = handled.map(|route| route.file).filter(|&file| !is_in_example(file)).collect();
    let of_slot = |filled: &Filled| {
        let file = |thing| if let Piece::File(file) = filled[thing].piece { Some(file) } else { None };
        registries(graph, &things.iter().filter_map(file).collect::<Vec<_>>())
    };
    let others = |found: BTreeSet<FileId>, most: usize| {
        let others = Vec::from_iter(found.into_iter().filter(|it| !routed_in.contains(it) && !files.contains(it)));
        // What many files name is just much used.
        if others.len() <= most && things.len() > LEAST_THINGS { others } else { Vec::new() }
    };
    let naming = slots.iter().flat_map(|filled| others(of_slot(filled), MOST_REGISTRIES));
    let spelling = others(spelling_out(graph, things), MOST_SPELLING_OUT);
    let registries = Vec::from_iter(naming.chain(spelling).collect::<BTreeSet<FileId>>());
    let is_examples = |&file: &FileId| {
        let name = thing_in(paths::stem(graph[file].path.as_str()));
        name.is_some_and(|(name, _)| key_words(name).join(" ") == things[0])
    };
    let generated: Vec<FileId> =
        graph.file_ids().filter(|&file| graph[file].role == FileRole::Generated).filter(is_examples).collect();
    let things = things.iter().map(|thing| slots[0][thing].name).collect();
    let generator = generated.first().and_then(|&file| generator_of(graph, file));
    FileSet { things, example, files, routed_in: Vec::from_iter(routed_in), registries, generated, generator }
}

/// The config of a generator that lies in the same top folder as a file, or above it.
fn generator_of(graph: &CodeGraph, file: FileId) -> Option<Name> {
    let path = graph.path(file);
    let configs = graph.inventory.paths.iter().filter(|config| is_among(paths::stem(config), GENERATORS));
    let near = configs.filter(|config| paths::shared_depth(config, path) > 0 || !config.contains('/'));
    near.max_by_key(|config| paths::shared_depth(config, path)).copied()
}

/// The files in which nearly all the things are each a whole text, as in an enum of kinds or a menu.
fn spelling_out(graph: &CodeGraph, things: &[String]) -> BTreeSet<FileId> {
    let is_most = |found: usize| found * 10 >= things.len() * LISTED_TENTHS;
    let first_words: Vec<&str> = things.iter().filter_map(|thing| thing.split(' ').next()).collect();
    let spells_out = |&file: &FileId| {
        let facts = graph.unloaded_facts(file);
        let count_named = |facts: &FileFacts| {
            let short = facts.all_literals().filter(|text| text.len() <= LONGEST_NAME);
            let named = short.map(|text| key_words(text).join(" ")).filter(|name| things.contains(name));
            named.collect::<BTreeSet<_>>().len()
        };
        is_most(first_words.iter().filter(|word| facts.literals().contains(**word)).count())
            && is_most(count_named(&facts.load()))
    };
    graph
        .file_ids()
        .filter(|&file| graph[file].is_core() && !is_auxiliary(graph.path(file)))
        .filter(spells_out)
        .collect()
}
