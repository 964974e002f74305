//! Reads every text file, and sorts each match by what the graph and the syntax say of its place.

use super::wanted::{Context, Wanted};
use super::{Kind, Mention, Sought, Unsearched};
use crate::base::order::Order;
use crate::base::text::{is_among, one_line, shorten};
use crate::base::{paths, secrets};
use crate::graph::system::Place;
use crate::graph::{FileId, FileRole, Name, SymbolId};
use crate::index::discover::{Marks, Reason, Roles};
use crate::index::lang;
use crate::index::shown::shown;
use crate::index::spots::{Spot, spots};
use crate::query::Catalog;
use aho_corasick::AhoCorasick;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// So much source is parsed to tell strings and comments from code. In the files after it, all counts as code.
const PARSED_BYTES: usize = 1 << 20;
const TEXT_WIDTH: usize = 110;
/// How much of a line is kept on each side of a name.
const MARGIN_BYTES: usize = 120;
const LEAD_BYTES: usize = 60;
/// Known to be binary without a look.
const BINARY_ENDINGS: &str = "png jpg jpeg gif webp avif ico woff woff2 ttf otf eot pdf zip gz jar dll so mp3 mp4";
const PROSE_ENDINGS: &[&str] = &["md", "markdown", "mdx", "rst", "adoc", "txt", "po", "pot", "xlf"];
const TEMPLATE_ENDINGS: &[&str] = &["html", "htm", "jsp", "haml", "slim", "hbs", "ejs", "tmpl", "tpl", "ftl", "astro"];

struct Search<'a> {
    catalog: &'a Catalog,
    listed: &'a FxHashSet<FileId>,
    /// In the order of the searcher's patterns.
    wanted: Vec<Vec<Wanted>>,
    searcher: AhoCorasick,
    subjects: FxHashSet<SymbolId>,
    declarations: FxHashSet<SymbolId>,
    /// The subjects, their members and their declarations.
    related: FxHashSet<SymbolId>,
    /// Where the parts are declared.
    declared: FxHashSet<Place>,
    /// By file, the lines that the graph ties to the subject.
    tied: FxHashMap<FileId, Vec<u32>>,
}

/// A file with matches that no listed tie explains.
struct Matches {
    path: Name,
    file: Option<FileId>,
    text: String,
    words: Vec<Word>,
}

struct Word {
    range: Range<usize>,
    line: u32,
    /// A position in [`Search::wanted`].
    name: usize,
    /// What it is written in, in a source file.
    holder: Option<SymbolId>,
}

pub fn all_files(catalog: &Catalog, sought: Sought, listed: &FxHashSet<FileId>) -> (Vec<Mention>, Vec<Unsearched>) {
    let Some(search) = Search::new(catalog, sought, listed) else { return Default::default() };
    let others = catalog.inventory().paths.par_iter().filter(|path| !sought.paths.contains(path));
    let read: Vec<_> = others.filter_map(|&path| search.matches_in(path).transpose()).collect();
    let (mut files, mut unsearched) = (Vec::new(), Vec::new());
    for outcome in read {
        match outcome {
            Ok(matches) => files.push(matches),
            Err(file) => unsearched.push(file),
        }
    }
    files.order_by(|matches| matches.file.map(|file| catalog[file].role));
    let mut spent = 0;
    let is_in_budget = |matches: &&Matches| {
        spent += if matches.file.is_some() { matches.text.len() } else { 0 };
        spent <= PARSED_BYTES
    };
    let parsed = files.iter().take_while(is_in_budget).count().max(1);
    let roles = Roles::new(&catalog.config().index, catalog.inventory(), &[]).ok();
    let is_product = |matches: &Matches| match matches.file {
        Some(file) => catalog[file].is_core(),
        None => {
            roles.as_ref().is_none_or(|roles| roles.of(&matches.path, Marks::empty()) == FileRole::Source)
                && !is_history_or_wording(&matches.path)
        }
    };
    let mention =
        |(position, matches): (usize, &Matches)| search.best_of(matches, position < parsed, is_product(matches));
    (files.par_iter().enumerate().filter_map(mention).collect(), unsearched)
}

/// A migration, a lock file or a translation keeps a name whatever becomes of the code.
fn is_history_or_wording(path: &str) -> bool {
    let is_telling =
        |word: &str| matches!(word, "migration" | "migrations" | "lock" | "locale" | "locales" | "i18n" | "lang");
    path.to_lowercase().split(['/', '.', '-', '_']).any(is_telling)
}

impl<'a> Search<'a> {
    /// `None` if there is no name to look for.
    fn new(catalog: &'a Catalog, sought: Sought, listed: &'a FxHashSet<FileId>) -> Option<Self> {
        let bases: Vec<SymbolId> =
            sought.symbols.iter().flat_map(|&symbol| catalog.all_dispatching_to(symbol)).collect();
        let siblings = bases.iter().flat_map(|&base| catalog.overriders(base));
        let declarations: FxHashSet<SymbolId> = bases.iter().copied().chain(siblings).collect();
        let mut related: FxHashSet<SymbolId> = catalog.with_members(sought.symbols).into_iter().chain(bases).collect();
        let mut tied: FxHashMap<FileId, Vec<u32>> = FxHashMap::default();
        for edge in related.iter().flat_map(|&symbol| catalog.edges_to(symbol)) {
            tied.entry(edge.file).or_default().push(edge.line);
        }
        for tie in catalog.ties_to(sought.parts) {
            tied.entry(tie.by.file).or_default().push(tie.by.line);
        }
        related.extend(&declarations);
        related.extend(sought.symbols.iter().flat_map(|&symbol| catalog.overriders(symbol)));
        let wanted = Some(Wanted::all(catalog, sought, &related)).filter(|wanted| !wanted.is_empty())?;
        Some(Self {
            searcher: AhoCorasick::new(wanted.iter().map(|alike| &alike[0].name)).ok()?,
            subjects: sought.symbols.iter().copied().collect(),
            declared: sought.parts.iter().map(|&part| catalog.place_of_part(part)).collect(),
            catalog,
            listed,
            wanted,
            declarations,
            related,
            tied,
        })
    }

    fn whole_words<'t>(&'t self, text: &'t str) -> impl Iterator<Item = aho_corasick::Match> + 't {
        self.searcher.find_overlapping_iter(text).filter(|found| is_whole(text, found.range()))
    }

    fn matches_in(&self, path: Name) -> Result<Option<Matches>, Unsearched> {
        let catalog = self.catalog;
        if is_among(paths::extension(&path), BINARY_ENDINGS) {
            return Ok(None);
        }
        let is_secret = catalog.holds_only_secrets(&path);
        if is_secret && !(secrets::may_hold_settings(&path) && self.wanted.iter().flatten().any(Wanted::is_setting)) {
            return Ok(None);
        }
        if is_secret && !secrets::is_example(&path) {
            return Err(Unsearched { path, reason: "it holds secrets".into() });
        }
        let text = match catalog.text_with_secrets(&path) {
            Ok(text) if self.whole_words(&text).next().is_none() => return Ok(None),
            Ok(text) if is_secret => shown(&path, without_values(&text)),
            Ok(text) => shown(&path, text),
            Err(Reason::Binary) => return Ok(None),
            Err(Reason::TooLarge { .. }) => return Err(Unsearched { path, reason: "too large".into() }),
            Err(reason) => return Err(Unsearched { path, reason: reason.to_string() }),
        };
        let file = catalog.file_at(&path);
        let breaks: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        let word = |found: aho_corasick::Match| {
            let line = breaks.partition_point(|&at| at < found.start()) as u32 + 1;
            let holder = file.map(|file| catalog.symbol_at_line(file, line));
            Word { range: found.range(), line, name: found.pattern().as_usize(), holder }
        };
        let mut words: Vec<Word> = self.whole_words(&text).map(word).collect();
        words.retain(|word| !self.declared.contains(&Place { path, line: word.line }));
        if let Some(file) = file {
            self.drop_explained(file, &mut words);
        }
        Ok((!words.is_empty()).then_some(Matches { path, file, text, words }))
    }

    /// Those in the subject itself, and in the code that the answer lists as tied to it.
    fn drop_explained(&self, file: FileId, words: &mut Vec<Word>) {
        let catalog = self.catalog;
        let (mut lines, mut holders) = (FxHashSet::default(), FxHashSet::default());
        if self.listed.contains(&file) {
            let imports = catalog.edges_from(catalog[file].symbol).iter().filter(|edge| edge.kind.is_import());
            lines.extend(imports.map(|edge| edge.line));
            let uses = self.tied.get(&file).into_iter().flatten().filter(|&&line| lines.insert(line));
            holders.extend(uses.map(|&line| catalog.symbol_at_line(file, line)));
        }
        let is_explained = |word: &Word, holder: SymbolId| {
            lines.contains(&word.line)
                || holders.contains(&holder)
                || catalog.lineage(holder).any(|around| self.subjects.contains(&around) && catalog[around].file == file)
        };
        words.retain(|word| {
            self.wanted[word.name][0].is_gone || !word.holder.is_some_and(|holder| is_explained(word, holder))
        });
    }

    fn best_of(&self, matches: &Matches, is_parsed: bool, is_product: bool) -> Option<Mention> {
        let Matches { path, text, words, .. } = matches;
        let ranges = words.iter().map(|word| word.range.clone());
        let spots = if is_parsed && matches.file.is_some() { spots(path, text, ranges) } else { None };
        let namesakes = matches.file.map(|file| self.namesakes_in(file)).unwrap_or_default();
        let mut held: FxHashMap<String, bool> = FxHashMap::default();
        let mut holds = |hint: &str| {
            let is_held = || text.match_indices(hint).any(|(at, _)| is_whole(text, at..at + hint.len()));
            *held.entry(hint.into()).or_insert_with(is_held)
        };
        let mut graded = Vec::new();
        for (position, word) in words.iter().enumerate() {
            let alike = &self.wanted[word.name];
            let (before, after) = around(text, &word.range);
            let kind = self.kind_of(matches, word, spots.as_ref().map(|spots| spots[position]), &namesakes);
            let is_listed =
                matches.file.is_some_and(|file| self.listed.contains(&file) && self.tied.contains_key(&file));
            if kind == Kind::Import && is_listed && !alike[0].is_gone {
                continue;
            }
            let context = Context { path: *path, kind, before, after };
            graded.push((word, kind, alike.iter().any(|wanted| wanted.is_likely(&context, &mut holds))));
        }
        let is_worth_reading = |word: &Word, kind: Kind| {
            kind != Kind::Namesake && (self.wanted.len() == 1 || self.wanted[word.name][0].is_rare())
        };
        let &(word, kind, likely) = graded.iter().min_by_key(|&&(word, kind, likely)| {
            (!(likely && self.wanted[word.name][0].is_gone), !likely, !is_worth_reading(word, kind), kind)
        })?;
        let mut lines: Vec<u32> = graded.iter().map(|(word, ..)| word.line).collect();
        lines.dedup();
        let wanted = &self.wanted[word.name][0];
        Some(Mention {
            path: *path,
            line: word.line,
            name: wanted.name.clone(),
            kind,
            likely,
            gone: wanted.is_gone && kind != Kind::Namesake,
            text: excerpt(text, &word.range),
            lines,
            is_product,
            is_worth_reading: likely || is_worth_reading(word, kind),
        })
    }

    fn kind_of(&self, matches: &Matches, word: &Word, spot: Option<Spot>, namesakes: &Namesakes) -> Kind {
        let (Some(file), Some(holder)) = (matches.file, word.holder) else {
            return match paths::extension(&matches.path) {
                ending if PROSE_ENDINGS.contains(&ending) => Kind::Document,
                ending if TEMPLATE_ENDINGS.contains(&ending) => Kind::Template,
                _ if lang::is_source(&matches.path)
                    || Reason::unsupported(paths::extension(&matches.path)).is_some() =>
                {
                    Kind::Code
                }
                _ => Kind::Config,
            };
        };
        let name = self.wanted[word.name][0].name.as_str();
        let is_selected = matches.text[..word.range.start].ends_with(['.', '>']);
        let is_anothers = namesakes.used.contains(&(name, holder))
            || !is_selected && !self.tied.contains_key(&file) && namesakes.known.contains(name);
        let is_definition = self.catalog.name(holder) == name;
        match spot {
            Some(Spot::Comment) => Kind::Comment,
            Some(Spot::String) => Kind::String,
            _ if is_definition && self.declarations.contains(&holder) => Kind::Declaration,
            _ if is_anothers || is_definition && !self.related.contains(&holder) => Kind::Namesake,
            Some(Spot::Import) => Kind::Import,
            _ if spot == Some(Spot::Markup) || self.catalog[file].is_template => Kind::Template,
            _ => Kind::Code,
        }
    }

    fn namesakes_in(&self, file: FileId) -> Namesakes {
        let catalog = self.catalog;
        let is_wanted = |name: &str| self.wanted.binary_search_by(|alike| alike[0].name.as_str().cmp(name)).is_ok();
        let is_namesake = |symbol: SymbolId| is_wanted(catalog.name(symbol)) && !self.related.contains(&symbol);
        let mut found = Namesakes::default();
        for symbol in catalog.whole_file(file) {
            if is_namesake(symbol) {
                found.known.insert(catalog.name(symbol));
            }
            for edge in catalog.edges_from(symbol).iter().filter(|edge| edge.is_sure() && is_namesake(edge.to)) {
                found.known.insert(catalog.name(edge.to));
                found.used.insert((catalog.name(edge.to), catalog.symbol_at_line(file, edge.line)));
            }
            for call in catalog.loose_calls_from(symbol).filter(|call| call.is_external) {
                let name = call.name.as_str().rsplit('.').next().filter(|name| is_wanted(name));
                found.used.extend(name.map(|name| (name, catalog.symbol_at_line(file, call.line))));
            }
        }
        found
    }
}

/// The wanted names that mean something else in one file.
#[derive(Default)]
struct Namesakes {
    /// It defines or uses such a thing.
    known: FxHashSet<&'static str>,
    /// With the symbol that uses it.
    used: FxHashSet<(&'static str, SymbolId)>,
}

/// Chinese has no spaces, so only ASCII goes on with a word. A URL's path also goes on after a slash, and `.env`
/// is not in `process.env`.
fn is_whole(text: &str, word: Range<usize>) -> bool {
    let bytes = text.as_bytes();
    let is_word = |at: usize| bytes.get(at).is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let goes_on = bytes[word.start] == b'/' && matches!(bytes.get(word.end), Some(b'/' | b'-'));
    let is_joined = |at: usize| at > 0 && is_word(at - 1) && is_word(at);
    let is_member = bytes[word.start] == b'.' && word.start > 0 && is_word(word.start - 1);
    !is_member && !is_joined(word.start) && !is_joined(word.end) && !goes_on
}

/// Of an example such as `.env.example`, only the names are ever read.
fn without_values(text: &str) -> String {
    text.lines().flat_map(|line| [line.split_once(['=', ':']).map_or("", |(name, _)| name), "\n"]).collect()
}

/// What stands before and after a word on its line.
fn around<'t>(text: &'t str, word: &Range<usize>) -> (&'t str, &'t str) {
    let before = &text[text.ceil_char_boundary(word.start.saturating_sub(MARGIN_BYTES))..word.start];
    let after = &text[word.end..text.floor_char_boundary(word.end + MARGIN_BYTES)];
    (before.rsplit('\n').next().unwrap_or(""), after.split('\n').next().unwrap_or(""))
}

fn excerpt(text: &str, word: &Range<usize>) -> String {
    let (before, after) = around(text, word);
    let before = before.trim_start();
    let lead = &before[before.ceil_char_boundary(before.len().saturating_sub(LEAD_BYTES))..];
    let cut = if lead.len() < before.len() { "…" } else { "" };
    shorten(&one_line(&[cut, lead, &text[word.clone()], after].concat()), TEXT_WIDTH)
}
