//! What the text of source files shows of code that is reached without its name.

use super::corpus::{Place, keep_first};
use super::mentions::{definitions_of, is_in_name};
use crate::base::text::{one_line, shorten, split_identifier};
use crate::graph::{FileId, Name, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::Def;
use crate::index::lang::{self, Liveness, Pattern};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A word that text is added to: `"on" + kind`, `get${name}`, `"to_#{format}"`, `init_##name`.
static NAME_START: Pattern = Pattern::new(r#"\b\w+(["']\s*(\+|\.\.?\s*[$\w]|<<)|[$#]?\{|%s|\\\(|\s*##)"#);
/// A word that is added to text.
static NAME_END: Pattern = Pattern::new(r#"(\}|%s|##\s*|[+.]\s*["'])\w+"#);
/// `visit_` is no whole name, wherever it stands.
static OPEN_ENDED: Pattern = Pattern::new(r"\b\w+_\b");
/// A lookup that holds this builds its names around some text of its own.
static QUOTED_WORD: Pattern = Pattern::new(r#"["'`][^"'`]*\w\w"#);
/// A shorter piece says nothing of the names that are built from it.
const SHORTEST_PIECE: usize = 2;
/// How far attributes and comments are followed above a definition, and its head below its first line.
const HEAD_LINES: usize = 40;
const MAX_MARK_CHARS: usize = 30;

#[derive(Clone, Copy)]
pub struct Lookup {
    pub place: Place,
    /// Nothing shows which names it asks for.
    pub is_open: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Lookups {
    pub of_members: Option<Lookup>,
    pub of_globals: Option<Lookup>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Start,
    End,
}

#[derive(PartialEq, Eq, Hash)]
struct Piece {
    family: &'static str,
    side: Side,
    text: String,
}

/// Code that is reached by a piece of its name.
pub struct Built {
    pub piece: &'static str,
    pub place: Place,
}

#[derive(Default)]
pub struct Signs {
    lookups: FxHashMap<FileId, Lookups>,
    pieces: FxHashMap<Piece, Place>,
    /// The suspects whose names code or a macro of their own file may build.
    built_at_home: FxHashMap<SymbolId, Built>,
    /// The words that hand a suspect to other code.
    marks: FxHashMap<SymbolId, String>,
    /// By family.
    file_loading: FxHashMap<&'static str, Place>,
    subtype_search: FxHashMap<&'static str, Place>,
}

impl Signs {
    /// `suspects` are those of the whole project, in the graph's order.
    pub fn in_file(graph: &CodeGraph, file: FileId, text: &str, suspects: &[SymbolId]) -> Self {
        let liveness = lang::liveness(graph.facts(file));
        let source = Source::new(graph, file, text);
        let mut signs = Self::default();
        let lookups = Lookups {
            of_members: source.lookup(&liveness.member_lookup),
            of_globals: source.lookup(&liveness.global_lookup),
        };
        signs.add_pieces(&source, &OPEN_ENDED, Side::Start);
        if lookups.of_members.is_some() || lookups.of_globals.is_some() {
            signs.add_pieces(&source, &NAME_START, Side::Start);
            signs.add_pieces(&source, &NAME_END, Side::End);
            signs.lookups.insert(file, lookups);
        }
        if let Some(found) = liveness.file_loading.find(text) {
            signs.file_loading.insert(source.family, source.place(found.start));
        }
        if let Some(found) = liveness.subtype_search.find(text) {
            signs.subtype_search.insert(source.family, source.place(found.start));
        }
        let from_here = &suspects[suspects.partition_point(|&suspect| graph[suspect].file < file)..];
        let own = &from_here[..from_here.partition_point(|&suspect| graph[suspect].file == file)];
        if !own.is_empty() {
            signs.examine(graph, &source, liveness, own);
        }
        signs
    }

    fn add_pieces(&mut self, source: &Source, pattern: &Pattern, side: Side) {
        for found in pattern.find_all(source.text) {
            let mut words = source.text[found.clone()].trim_start_matches("%s").split(|c| !is_in_name(c));
            let word = if side == Side::Start { words.next() } else { words.next_back() };
            if let Some(word) = word.filter(|word| word.trim_matches('_').len() >= SHORTEST_PIECE) {
                let piece = Piece { family: source.family, side, text: word.into() };
                self.pieces.entry(piece).or_insert_with(|| source.place(found.start));
            }
        }
    }

    fn examine(&mut self, graph: &CodeGraph, source: &Source, liveness: &Liveness, suspects: &[SymbolId]) {
        let lines: Vec<&str> = source.text.lines().collect();
        let macro_arguments = source.macro_arguments(&liveness.macro_call);
        for &suspect in suspects {
            let pasted = pieces_of(graph.name(suspect))
                .find_map(|(_, piece)| Some(Built { piece, place: *macro_arguments.get(piece)? }));
            if let Some(built) = pasted.or_else(|| self.built_anywhere(graph, suspect)) {
                self.built_at_home.insert(suspect, built);
            }
            if let Some(mark) = definitions_of(graph, suspect).find_map(|def| mark_on(def, &lines, liveness)) {
                self.marks.insert(suspect, mark);
            }
        }
    }

    pub fn merged(mut self, later: Self) -> Self {
        self.lookups.extend(later.lookups);
        self.built_at_home.extend(later.built_at_home);
        self.marks.extend(later.marks);
        keep_first(&mut self.pieces, later.pieces);
        keep_first(&mut self.file_loading, later.file_loading);
        keep_first(&mut self.subtype_search, later.subtype_search);
        self
    }

    pub fn lookups(&self, file: FileId) -> Lookups {
        self.lookups.get(&file).copied().unwrap_or_default()
    }

    pub fn built_at_home(&self, suspect: SymbolId) -> Option<&Built> {
        self.built_at_home.get(&suspect)
    }

    pub fn built_anywhere(&self, graph: &CodeGraph, suspect: SymbolId) -> Option<Built> {
        let family = graph.file_of(suspect).family;
        pieces_of(graph.name(suspect)).find_map(|(side, piece)| {
            Some(Built { piece, place: *self.pieces.get(&Piece { family, side, text: piece.into() })? })
        })
    }

    pub fn mark(&self, suspect: SymbolId) -> Option<&str> {
        self.marks.get(&suspect).map(String::as_str)
    }

    pub fn file_loading(&self, family: &str) -> Option<Place> {
        self.file_loading.get(family).copied()
    }

    pub fn subtype_search(&self, family: &str) -> Option<Place> {
        self.subtype_search.get(family).copied()
    }
}

/// Each start and end of a name that stops before or between its words, with and without their underscores.
fn pieces_of(name: &'static str) -> impl Iterator<Item = (Side, &'static str)> {
    let offset = move |word: &str| word.as_ptr().addr() - name.as_ptr().addr();
    let words = split_identifier(name);
    let gaps = words.windows(2).flat_map(|pair| [offset(pair[1]), offset(pair[0]) + pair[0].len()]);
    let after_underscores = words.first().map(|word| offset(word)).filter(|&start| start > 0);
    let cuts: Vec<usize> = after_underscores.into_iter().chain(gaps).collect();
    cuts.into_iter().rev().flat_map(move |cut| [(Side::Start, &name[..cut]), (Side::End, &name[cut..])])
}

struct Source<'t> {
    text: &'t str,
    path: Name,
    family: &'static str,
    line_ends: Vec<usize>,
}

impl<'t> Source<'t> {
    fn new(graph: &CodeGraph, file: FileId, text: &'t str) -> Self {
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        Self { text, path: graph[file].path, family: graph[file].family, line_ends }
    }

    fn place(&self, at: usize) -> Place {
        Place { path: self.path, line: self.line_ends.partition_point(|&end| end < at) as u32 + 1 }
    }

    /// An open one, if there is any.
    fn lookup(&self, pattern: &Pattern) -> Option<Lookup> {
        let lookup = |found: Range<usize>| {
            let line_end = self.line_ends.get(self.line_ends.partition_point(|&end| end < found.end));
            let rest = &self.text[found.start..line_end.copied().unwrap_or(self.text.len())];
            Lookup { place: self.place(found.start), is_open: QUOTED_WORD.find(rest).is_none() }
        };
        pattern.find_all(self.text).map(lookup).min_by_key(|lookup| !lookup.is_open)
    }

    fn macro_arguments(&self, macro_call: &Pattern) -> FxHashMap<&'t str, Place> {
        let mut arguments = FxHashMap::default();
        for found in macro_call.find_all(self.text) {
            let (_, inside) = self.text[found.clone()].split_once(['(', '{', '[']).unwrap_or_default();
            for word in inside.split(|c| !is_in_name(c)).filter(|word| word.len() >= SHORTEST_PIECE) {
                arguments.entry(word).or_insert_with(|| self.place(found.start));
            }
        }
        arguments
    }
}

/// The words on or around a definition that hand it to other code.
fn mark_on(def: &Def, lines: &[&str], liveness: &Liveness) -> Option<String> {
    let first = (def.line as usize).checked_sub(1)?;
    let own = lines.get(first..def.end_line as usize)?;
    let indent = |line: &str| line.len() - line.trim_start().len();
    let own_indent = indent(own.first()?);
    let opens_block = |line: &&str| indent(line) < own_indent && line.contains(is_in_name);
    let enclosure = lines[..first].iter().rposition(opens_block).map(|at| head(lines, at, 1));
    // The head ends with the line on which the body opens.
    let head_lines = own.iter().take(HEAD_LINES).position(|line| line.contains('{') || line.ends_with([':', ';']));
    let find = |pattern: &Pattern, text: String| pattern.find(&text).map(|found| text[found].to_owned());
    let mark = find(&liveness.outside_mark, head(lines, first, head_lines.unwrap_or(0) + 1))
        .or_else(|| find(&liveness.enclosure_mark, enclosure?))
        .or_else(|| find(&liveness.lending_mark, own.join("\n")).filter(|_| def.kind.is_type()))?;
    Some(shorten(one_line(&mark).trim_matches(['(', ']', '*', ' ']), MAX_MARK_CHARS))
}

/// `count` lines from `first`, with the attributes and comments straight above them.
fn head(lines: &[&str], first: usize, count: usize) -> String {
    let is_attached = |line: &&&str| {
        let line = line.trim();
        let is_comment = line.starts_with(['/', '*', '#']);
        is_comment || !line.is_empty() && !line.ends_with([';', '{', '}', ':'])
    };
    let attached = lines[..first].iter().rev().take(HEAD_LINES).take_while(is_attached).count();
    lines[first - attached..first + count].join("\n")
}
