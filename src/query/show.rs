//! `show`: the source of a symbol or a part of the system, some lines of any file, or a file's outline.

use super::choose::quoted;
use super::{Answer, Catalog, Lines, Note, Paging, Quote, Source, Subject, SymbolRef, Window};
use crate::base::error::{Error, Result};
use crate::base::text::{count, shorten};
use crate::graph::system::{Handler, Part, Role};
use crate::graph::{DefFlags, Name, SymbolId, SymbolKind};
use crate::index::lang;
use serde::Serialize;
use std::ops::RangeInclusive;

/// Lines of source, or entries of an outline. A longer type is outlined.
const DEFAULT_LIMIT: usize = 200;
/// So many lines are shown on each side of one that lies in no symbol.
const AROUND: u32 = 10;
/// No declaration in a schema or a config file is followed further.
const LONGEST_BLOCK: u32 = 100;
const SIGNATURE_WIDTH: usize = 160;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub subject: String,
    /// The source even of a file or a long type.
    pub full: bool,
    pub paging: Paging,
}

#[derive(Debug, Default, Serialize)]
pub struct Shown {
    /// Overloads, or the code of a part; none for plain lines.
    pub symbols: Vec<SymbolRef>,
    /// Either this list or the next is empty. The window counts lines or entries.
    pub source: Vec<Quote>,
    pub outline: Vec<Entry>,
    #[serde(flatten)]
    pub window: Window,
    pub notes: Vec<Note>,
}

#[derive(Debug, Serialize)]
pub struct Entry {
    #[serde(flatten)]
    pub symbol: SymbolRef,
    /// 0 for what the subject holds directly.
    pub depth: usize,
    pub signature: String,
    /// The first line of its doc comment.
    pub doc: String,
}

/// What is to be shown of one file.
enum Piece {
    Symbol(SymbolId),
    Lines(Name, RangeInclusive<u32>),
    /// A declaration that is no symbol, by its first line.
    Block(Name, u32),
}

pub fn show(catalog: &Catalog, request: &Request) -> Result<Shown> {
    let pieces = pieces(catalog, request.subject.trim())?;
    let symbol_of = |piece: &Piece| if let &Piece::Symbol(symbol) = piece { Some(symbol) } else { None };
    let symbols: Vec<SymbolId> = pieces.iter().filter_map(symbol_of).collect();
    let mut shown = Shown {
        symbols: symbols.iter().map(|&symbol| catalog.reference(symbol)).collect(),
        notes: catalog.notes(symbols.iter().copied()),
        ..Shown::default()
    };
    match pieces[..] {
        [Piece::Symbol(whole)] if !request.full && is_outlined(catalog, whole) => {
            (shown.outline, shown.window) = outline(catalog, whole, request.paging)?;
        }
        _ => (shown.source, shown.window) = quotes(catalog, &pieces, request.paging)?,
    }
    Ok(shown)
}

fn pieces(catalog: &Catalog, text: &str) -> Result<Vec<Piece>> {
    if let Some(piece) = plain_lines(catalog, text)? {
        return Ok(vec![piece]);
    }
    match catalog.subject(text, Catalog::choose_overloads) {
        Ok(Subject::Code(mut symbols)) => {
            symbols.sort_unstable();
            Ok(symbols.into_iter().map(Piece::Symbol).collect())
        }
        Ok(Subject::Parts(parts)) => Ok(parts.into_iter().flat_map(|part| pieces_of(catalog, part)).collect()),
        Err(unknown) => Ok(vec![Piece::Lines(file_named(catalog, text).ok_or(unknown)?, 1..=u32::MAX)]),
    }
}

/// For `path:10-40`, and for `path:10` where no symbol holds that line.
fn plain_lines(catalog: &Catalog, text: &str) -> Result<Option<Piece>> {
    let Some((name, numbers)) = text.rsplit_once(':') else { return Ok(None) };
    let Some(path) = file_named(catalog, name) else { return Ok(None) };
    if let Ok(line) = numbers.parse::<u32>() {
        let is_in_symbol =
            catalog.file_at(&path).is_some_and(|file| catalog[catalog.symbol_at_line(file, line)].def.is_some());
        return Ok(
            (!is_in_symbol).then(|| Piece::Lines(path, line.saturating_sub(AROUND)..=line.saturating_add(AROUND)))
        );
    }
    match numbers.split_once('-').and_then(|(first, last)| first.parse().ok().zip(last.parse().ok())) {
        Some((first, last)) if first > last || last == 0 => {
            Err(Error::usage(format!("`{}` is no range of lines", quoted(numbers))).help("write it as `path:10-40`"))
        }
        range => Ok(range.map(|(first, last)| Piece::Lines(path, first..=last))),
    }
}

/// The file at a path, source or not, or else the only one whose path ends with it.
fn file_named(catalog: &Catalog, text: &str) -> Option<Name> {
    let path = catalog.project_path(text)?;
    if catalog.has_path(&path) {
        return Some(path.as_str().into());
    }
    let ending = format!("/{path}");
    let mut ending_so = catalog.inventory().paths.iter().filter(|known| known.ends_with(&ending));
    ending_so.next().filter(|_| ending_so.next().is_none()).copied()
}

/// The code that it runs, or else its declaration.
fn pieces_of(catalog: &Catalog, part: Part) -> Vec<Piece> {
    if let Some(Handler::Inline(inline)) = catalog.system.handler_of(part) {
        return vec![Piece::Lines(catalog[inline.file].path, inline.lines.clone())];
    }
    let at = catalog.place_of_part(part);
    let is_declared_there = |symbol| catalog.file_of(symbol).path == at.path;
    let mut code: Vec<SymbolId> = (catalog.ties_to(&[part]).iter())
        .filter(|tie| tie.role == Role::Handles || tie.role == Role::StandsFor && is_declared_there(tie.by.symbol))
        .map(|tie| tie.by.symbol)
        .collect();
    // A class that serves a route stands beside the methods that run.
    let all = code.clone();
    code.retain(|&outer| all.iter().all(|&inner| catalog[inner].parent != Some(outer)));
    if code.is_empty() && catalog.holds_only_secrets(&at.path) {
        let readers = catalog.ties_to(&[part]).into_iter().map(|tie| tie.by.place(catalog));
        let readers: Vec<Piece> = readers.map(|read| Piece::Lines(read.path, read.line..=read.line)).collect();
        if !readers.is_empty() {
            return readers;
        }
    }
    if code.is_empty() {
        return vec![Piece::Block(at.path, at.line)];
    }
    code.into_iter().map(Piece::Symbol).collect()
}

/// A line, what is indented below it, and the line that closes that.
fn block(source: &Source, first: u32) -> RangeInclusive<u32> {
    let indent = |number: u32| source.line(number).len() - source.line(number).trim_start().len();
    let is_inside = |&number: &u32| {
        let line = source.line(number).trim();
        line.is_empty() || indent(number) > indent(first) || number == first + 1 && matches!(line, "(" | "{")
    };
    let last =
        (first + 1..=source.line_count().min(first + LONGEST_BLOCK)).take_while(is_inside).last().unwrap_or(first);
    let next = source.line(last + 1).trim();
    if last > first && indent(last + 1) == indent(first) && (next.starts_with([')', '}', ']']) || next == "end") {
        return first..=last + 1;
    }
    first..=(first..=last).rfind(|&number| !source.line(number).trim().is_empty()).unwrap_or(first)
}

fn quotes(catalog: &Catalog, pieces: &[Piece], paging: Paging) -> Result<(Vec<Quote>, Window)> {
    let mut sources = Vec::new();
    let mut lines: Vec<(usize, u32)> = Vec::new();
    for (position, piece) in pieces.iter().enumerate() {
        let path = match *piece {
            Piece::Symbol(symbol) => catalog.file_of(symbol).path,
            Piece::Lines(path, _) | Piece::Block(path, _) => path,
        };
        let source = catalog.source(&path)?;
        let (first, last) = match piece {
            &Piece::Symbol(symbol) => source.lines_of(catalog, symbol),
            Piece::Lines(_, range) => range.clone(),
            &Piece::Block(_, line) => block(&source, line),
        }
        .into_inner();
        if first > source.line_count().max(1) {
            let length = count(source.line_count(), "line");
            return Err(Error::new(format!("{} has only {length}", quoted(&path))).help("name a line within it"));
        }
        lines.extend((first.max(1)..=last.min(source.line_count())).map(|line| (position, line)));
        sources.push(source);
    }
    let (shown, window) = paging.cut(&lines, DEFAULT_LIMIT);
    let quote = |run: &[(usize, u32)]| sources[run[0].0].quote(run[0].1..=run[run.len() - 1].1);
    Ok((shown.chunk_by(|a, b| a.0 == b.0).map(quote).collect(), window))
}

fn is_outlined(catalog: &Catalog, symbol: SymbolId) -> bool {
    let row = &catalog[symbol];
    let is_long = row.end_line.saturating_sub(row.line) as usize >= DEFAULT_LIMIT;
    let is_container =
        row.kind == SymbolKind::File && !catalog.is_only_markup(row.file) || is_long && !row.kind.is_callable();
    is_container && !members(catalog, symbol).is_empty()
}

/// What is written within a symbol, but not within a function.
fn members(catalog: &Catalog, whole: SymbolId) -> Vec<SymbolId> {
    let is_member = |&symbol: &SymbolId| {
        symbol != whole
            && catalog[whole].holds_line(catalog[symbol].line)
            && !catalog[symbol].flags.contains(DefFlags::LOCAL)
    };
    catalog.symbols_in(catalog[whole].file).filter(is_member).collect()
}

fn outline(catalog: &Catalog, whole: SymbolId, paging: Paging) -> Result<(Vec<Entry>, Window)> {
    let path = catalog.path(catalog[whole].file);
    // Parsing one file costs less than opening the stored facts.
    let defs = lang::extract(path, &catalog.source(path)?.text()).map(|facts| facts.defs).unwrap_or_default();
    let entry = |&symbol: &SymbolId| {
        let row = &catalog[symbol];
        let def = row.def.and_then(|def| defs.get(def.index())).filter(|def| def.name == row.name);
        let signature = def.map(|def| &*def.signature).filter(|signature| signature.contains(row.name.as_str()));
        let is_around = |&outer: &SymbolId| {
            outer != whole
                && catalog[outer].def.is_some()
                && catalog[outer].file == row.file
                && catalog[outer].holds_line(row.line)
        };
        Entry {
            symbol: catalog.reference(symbol),
            depth: catalog.lineage(symbol).skip(1).take_while(is_around).count(),
            signature: signature.map_or_else(|| format!("{} {}", row.kind.as_str(), row.name), String::from),
            doc: catalog.doc(symbol).into(),
        }
    };
    let members = members(catalog, whole);
    let (shown, window) = paging.cut(&members, DEFAULT_LIMIT);
    Ok((shown.iter().map(entry).collect(), window))
}

impl Answer for Shown {
    fn write(&self, out: &mut Lines) {
        for quote in &self.source {
            let is_quoted = |symbol: &&SymbolRef| {
                symbol.kind != SymbolKind::File
                    && symbol.path == *quote.path
                    && symbol.line <= quote.end_line
                    && symbol.end_line >= quote.line
            };
            let named = self.symbols.iter().find(is_quoted);
            let name = named.map(|symbol| format!("{} {}  ", symbol.kind.as_str(), symbol.qualified_name));
            let path = out.path(&quote.path);
            out.heading(format_args!("{}{path}:{}-{}", name.unwrap_or_default(), quote.line, quote.end_line));
            quote.write(out);
        }
        if let Some(whole) = self.symbols.first().filter(|_| !self.outline.is_empty()) {
            let length = count(whole.end_line + 1 - whole.line.max(1), "line");
            out.line(format_args!("Outline of {whole} ({length}). For source, name a symbol or `path:FIRST-LAST`."));
        }
        for Entry { symbol, depth, signature, doc } in &self.outline {
            let end = if symbol.end_line > symbol.line { format!("-{}", symbol.end_line) } else { String::new() };
            out.indented(
                depth + 1,
                format_args!("{}{end}  {}  {doc}", symbol.line, shorten(signature, SIGNATURE_WIDTH)),
            );
        }
        if self.window.total == 0 {
            out.line("The file is empty.");
        }
        out.window(&self.window);
        out.notes(&self.notes);
    }
}
