//! Where the suspects' names are written, in any spelling that a convention could map to them.

use super::corpus::{Place, keep_first};
use super::modules::{is_lone, module_name};
use crate::base::paths;
use crate::graph::{DefId, FileId, Name, SymbolId};
use crate::index::facts::Def;
use crate::index::{CodeGraph, lang};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::RangeInclusive;

/// Written for people, so no convention reads a name in another spelling from it.
const PROSE: [&str; 4] = ["md", "markdown", "rst", "adoc"];
/// The most words of `a-b-c` that are taken for one name.
const MOST_JOINED: usize = 8;
/// A doc comment's lines that may hold only its markers.
const MARKER_LINES: usize = 2;

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The word by which a name is found in text: `empty` for `empty?`. `None` for an operator or the like.
pub fn token_of(name: &str) -> Option<&str> {
    let token = name.trim_end_matches(['?', '!', '=']).trim_start_matches(['#', '$']);
    (token.chars().all(is_in_name) && token.chars().any(char::is_alphanumeric)).then_some(token)
}

/// What `priceTag`, `PriceTag`, `price_tag` and `price-tag` share. Leading underscores still tell names apart.
pub fn fold(written: &str, key: &mut String) {
    let words = written.trim_start_matches('_');
    key.clear();
    key.push_str(&written[..written.len() - words.len()]);
    key.extend(words.chars().filter(|c| !matches!(c, '_' | '-')).flat_map(char::to_lowercase));
}

pub struct Wanted {
    /// By their folded names.
    suspects: FxHashMap<String, Vec<SymbolId>>,
    /// The suspects' files that nothing imports, by their names without extension.
    lone_files: FxHashMap<&'static str, Vec<FileId>>,
    /// The names of the project's symbols.
    symbol_names: FxHashSet<&'static str>,
}

impl Wanted {
    pub fn new(graph: &CodeGraph, suspects: &[SymbolId]) -> Self {
        let mut by_key: FxHashMap<String, Vec<SymbolId>> = FxHashMap::default();
        for &suspect in suspects {
            let token = token_of(graph.name(suspect)).unwrap_or_default();
            let rules = lang::rules(graph.file_of(suspect).language).filter(|_| graph[suspect].kind.is_value());
            let accessor_prefixes = rules.map_or(&[][..], |rules| rules.policy.accessor_prefixes);
            for prefix in std::iter::once(&"").chain(accessor_prefixes) {
                let mut key = String::new();
                fold(&[prefix, token].concat(), &mut key);
                by_key.entry(key).or_default().push(suspect);
            }
        }
        let mut files: Vec<FileId> = suspects.iter().map(|&suspect| graph[suspect].file).collect();
        files.dedup();
        let mut lone_files: FxHashMap<&str, Vec<FileId>> = FxHashMap::default();
        for file in files.into_iter().filter(|&file| is_lone(graph, file)) {
            lone_files.entry(module_name(graph.path(file))).or_default().push(file);
        }
        let symbol_names = graph.symbol_ids().map(|symbol| graph.name(symbol)).collect();
        Self { suspects: by_key, lone_files, symbol_names }
    }

    fn hits<'t>(&self, text: &'t str) -> Hits<'_, 't> {
        let mut hits = Hits::default();
        let mut key = String::new();
        for (text, line) in text.lines().zip(1..) {
            let chains = text.split(|c| !is_in_name(c) && c != '-');
            for written in chains.flat_map(runs_of_words).chain(glued_words(text)) {
                fold(written, &mut key);
                if let Some((key, _)) = self.suspects.get_key_value(&key) {
                    hits.names.entry(key).or_default().push(Hit { written, line });
                }
                if self.lone_files.contains_key(written) {
                    hits.files.entry(written).or_insert(line);
                }
            }
        }
        hits
    }
}

/// `a`, `a-b` and `b` for `a-b`.
fn runs_of_words(chain: &str) -> impl Iterator<Item = &str> {
    let starts = std::iter::once(0).chain(chain.match_indices('-').map(|(at, _)| at + 1));
    let runs = starts.flat_map(move |start| {
        let rest = &chain[start..];
        let ends = rest.match_indices('-').map(|(at, _)| at).chain([rest.len()]);
        ends.take(MOST_JOINED).map(move |end| &rest[..end])
    });
    runs.filter(|run| !run.is_empty() && !run.starts_with('-') && !run.ends_with('-'))
}

/// Names that are written up against other text: after the escape `\n`, amid Chinese, or as the end of `_Cart__total`.
fn glued_words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (at, _) in line.match_indices('\\').filter(|&(at, _)| line[at + 1..].starts_with(['n', 'r', 't'])) {
        words.extend(line[at + 2..].split(|c| !is_in_name(c)).next());
    }
    if !line.is_ascii() {
        let mixed = line.split(|c| !is_in_name(c)).filter(|word| !word.is_ascii());
        words.extend(mixed.flat_map(|word| word.split(|c: char| !c.is_ascii())).filter(|word| !word.is_empty()));
    }
    if line.contains("__") {
        let ends = line.split(|c| !is_in_name(c)).filter_map(|word| Some(word.split_at(word.rfind("__")?)));
        words.extend(ends.filter(|(start, _)| !start.is_empty()).map(|(_, end)| end));
    }
    words
}

#[derive(Default)]
struct Hits<'w, 't> {
    /// Each spelling of a wanted name, by its folded form.
    names: FxHashMap<&'w str, Vec<Hit<'t>>>,
    /// The first line with each name of a file.
    files: FxHashMap<&'t str, u32>,
}

struct Hit<'t> {
    written: &'t str,
    line: u32,
}

#[derive(Clone, Copy)]
pub struct Mention {
    pub place: Place,
    pub spelling: Spelling,
}

/// The most telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spelling {
    Same,
    Other,
    FileName,
}

#[derive(Default)]
pub struct Mentions {
    /// The most telling place outside each suspect's own definition.
    symbols: FxHashMap<SymbolId, Mention>,
    files: FxHashMap<FileId, Place>,
}

impl Mentions {
    pub fn of(&self, suspect: SymbolId) -> Option<Mention> {
        self.symbols.get(&suspect).copied()
    }

    /// Where another file names one that nothing imports.
    pub fn of_file(&self, file: FileId) -> Option<Place> {
        self.files.get(&file).copied()
    }

    pub fn in_file(graph: &CodeGraph, wanted: &Wanted, path: Name, text: &str) -> Self {
        let mut found = Self::default();
        let is_prose = PROSE.contains(&paths::extension(&path));
        let lines: Vec<&str> = text.lines().collect();
        let Hits { names, files } = wanted.hits(text);
        for (name, line) in files.into_iter().filter(|_| !is_prose) {
            for &file in wanted.lone_files[name].iter().filter(|&&file| graph[file].path != path) {
                found.files.insert(file, Place { path, line });
            }
        }
        for (key, hits) in names {
            for &suspect in &wanted.suspects[key] {
                let token = token_of(graph.name(suspect)).unwrap_or_default();
                let own = if graph.file_of(suspect).path == path { Own::of(graph, suspect, &lines) } else { Own::NONE };
                let outside = || hits.iter().filter(|hit| !own.holds(hit.line));
                let same = outside().find(|hit| hit.written == token).or_else(|| own.beside(&hits, token));
                let may_mean_it = |hit: &&Hit| !is_prose && !names_another(graph, wanted, suspect, path, hit.written);
                let other = || outside().find(may_mean_it).map(|hit| (hit, Spelling::Other));
                if let Some((hit, spelling)) = same.map(|hit| (hit, Spelling::Same)).or_else(other) {
                    found.note(suspect, Mention { place: Place { path, line: hit.line }, spelling });
                }
            }
        }
        // A view, a mapping or a resource may belong to the symbol whose name it bears.
        let is_code = graph.file_at(&path).map_or_else(|| lang::is_source(&path), |file| !graph.is_only_markup(file));
        if !is_prose && !is_code {
            let bare_name = paths::file_name(&path).split('.').next().unwrap_or_default();
            let mut key = String::new();
            fold(bare_name, &mut key);
            for &suspect in wanted.suspects.get(&key).into_iter().flatten() {
                found.note(suspect, Mention { place: Place { path, line: 1 }, spelling: Spelling::FileName });
            }
        }
        found
    }

    fn note(&mut self, suspect: SymbolId, mention: Mention) {
        let known = self.symbols.entry(suspect).or_insert(mention);
        if mention.spelling < known.spelling {
            *known = mention;
        }
    }

    pub fn merged(mut self, later: Self) -> Self {
        for (suspect, mention) in later.symbols {
            self.note(suspect, mention);
        }
        keep_first(&mut self.files, later.files);
        self
    }
}

/// Whether code spells the name of something else, in the language of a suspect that only its exact name can reach.
fn names_another(graph: &CodeGraph, wanted: &Wanted, suspect: SymbolId, path: Name, written: &str) -> bool {
    let Some(file) = graph.file_at(&path).filter(|&file| !graph[file].is_template) else { return false };
    !graph.is_public(suspect)
        && graph[file].family == graph.file_of(suspect).family
        && wanted.symbol_names.contains(written)
        && !graph.facts(file).literals.contains(written)
}

/// The definitions in a symbol's own file that stand for it: itself, its prototypes and its overload signatures.
pub fn definitions_of(graph: &CodeGraph, id: SymbolId) -> impl Iterator<Item = &Def> {
    let file = graph[id].file;
    let defs = graph.facts(file).defs.iter().zip((0..).map(DefId::at));
    defs.filter(move |&(_, def)| graph.symbol_of(file, def) == id).map(|(def, _)| def)
}

/// The lines of a symbol's definitions.
struct Own(Vec<OwnLines>);

struct OwnLines {
    code: RangeInclusive<u32>,
    /// Where its doc comment starts.
    first: u32,
}

impl Own {
    const NONE: Self = Self(Vec::new());

    fn of(graph: &CodeGraph, id: SymbolId, lines: &[&str]) -> Self {
        let own_lines = |def: &Def| {
            let is_doc = |line: &&&str| {
                !line.trim_start().starts_with(is_in_name) && def.doc.contains(line.trim_matches(|c| !is_in_name(c)))
            };
            let above = lines.get(..(def.line as usize).saturating_sub(1)).unwrap_or_default();
            let doc_lines = above.iter().rev().take(def.doc.lines().count() + MARKER_LINES).take_while(is_doc).count();
            OwnLines { code: def.line..=def.end_line, first: def.line - doc_lines as u32 }
        };
        Self(definitions_of(graph, id).map(own_lines).collect())
    }

    fn holds(&self, line: u32) -> bool {
        self.0.iter().any(|own| (own.first..=*own.code.end()).contains(&line))
    }

    /// A use that shares the first or the last line of a definition.
    fn beside<'h, 't>(&self, hits: &'h [Hit<'t>], token: &str) -> Option<&'h Hit<'t>> {
        let on_line = |line: u32| {
            hits.iter().filter(move |hit| hit.line == line && (hit.written == token || hit.written.contains('-')))
        };
        self.0.iter().find_map(|own| {
            let (first, last) = (*own.code.start(), *own.code.end());
            on_line(first).nth(1).or_else(|| on_line(last).nth(1))
        })
    }
}
