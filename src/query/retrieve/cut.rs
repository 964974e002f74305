//! Cuts a file into passages: code at its definitions, documents at their headings, the rest at blank lines.

use crate::base::order::Order;
use crate::base::text::shorten;
use crate::graph::{DefFlags, FileId, SymbolId, SymbolKind};
use crate::query::Catalog;
use crate::query::source::is_preamble;
use std::ops::Range;

const MOST_LINES: usize = 60;
const CONTEXT_WIDTH: usize = 120;

/// Its lines count from 0.
#[derive(Clone, Default)]
pub struct Piece {
    pub lines: Range<usize>,
    /// The qualified name of its symbol, or its heading.
    pub title: String,
    /// The first line of that symbol, from 1; else 0.
    pub symbol_line: u32,
    /// What stands around it: its class with the start of the class's doc, or the headings above.
    pub context: String,
    /// It is part of a function with a body, or of a template, and not only of a declaration.
    pub does_work: bool,
    /// What it belongs to, then what is declared in it.
    pub names: Vec<&'static str>,
}

pub fn code(graph: &Catalog, file: FileId, lines: &[&str]) -> Vec<Piece> {
    let mut owners: Vec<Option<SymbolId>> = vec![None; lines.len()];
    let mut symbols: Vec<SymbolId> = graph.symbols_in(file).filter(|&it| has_passage(graph, it)).collect();
    symbols.order_by(|&it| std::cmp::Reverse(length(graph, it)));
    for symbol in symbols {
        let end = (graph[symbol].end_line as usize).min(lines.len());
        let mut start = (graph[symbol].line as usize).saturating_sub(1).min(end);
        while start > 0 && start < end && owners[start - 1] == owners[start] && is_preamble(lines[start - 1]) {
            start -= 1;
        }
        owners[start..end].fill(Some(symbol));
    }
    let (mut pieces, mut start) = (Vec::new(), 0);
    for run in owners.chunk_by(|a, b| a == b) {
        let mut piece = Piece { lines: start..start + run.len(), ..Piece::default() };
        start = piece.lines.end;
        let has_body = |symbol: SymbolId| graph[symbol].kind.is_callable() && length(graph, symbol) > 2;
        piece.does_work = graph[file].is_template || run[0].is_some_and(has_body);
        if let Some(symbol) = run[0] {
            (piece.title, piece.symbol_line) = (graph[symbol].qualified_name.to_string(), graph[symbol].line);
            if let Some(owner) = graph[symbol].parent.filter(|&it| graph[it].kind != SymbolKind::File) {
                let doc = graph.doc(owner);
                piece.context = shorten(&format!("{} {doc}", graph[owner].qualified_name), CONTEXT_WIDTH);
            }
        }
        pieces.extend(split(piece, lines));
    }
    for symbol in graph.symbols_in(file).map(|it| &graph[it]) {
        let line = (symbol.line as usize).saturating_sub(1);
        let at = pieces.partition_point(|piece| piece.lines.end <= line);
        pieces.get_mut(at).into_iter().for_each(|piece| piece.names.push(symbol.name.as_str()));
    }
    pieces
}

fn length(graph: &Catalog, symbol: SymbolId) -> usize {
    graph[symbol].end_line.saturating_sub(graph[symbol].line) as usize + 1
}

/// Fields, and the local functions of a short one, stay in the passage around them.
fn has_passage(graph: &Catalog, symbol: SymbolId) -> bool {
    let it = &graph[symbol];
    let Some(parent) = it.parent else { return false };
    match () {
        () if it.kind.is_value() => graph[parent].kind == SymbolKind::File,
        () if it.flags.contains(DefFlags::LOCAL) => length(graph, parent) > MOST_LINES && length(graph, symbol) > 2,
        () => true,
    }
}

/// Markdown's headings, and the underlined ones that reStructuredText has too.
pub fn document(lines: &[&str]) -> Vec<Piece> {
    let (mut sections, mut trail, mut is_fenced) = (vec![Piece::default()], Vec::<(usize, &str)>::new(), false);
    for (at, line) in lines.iter().enumerate() {
        is_fenced ^= line.trim_start().starts_with("```");
        if let Some((level, title)) = heading(line, lines.get(at + 1).copied()).filter(|_| !is_fenced) {
            trail.retain(|&(above, _)| above < level);
            let context = shorten(&Vec::from_iter(trail.iter().map(|&(_, title)| title)).join(" > "), CONTEXT_WIDTH);
            sections.push(Piece { lines: at..at, title: shorten(title, CONTEXT_WIDTH), context, ..Piece::default() });
            trail.push((level, title));
        }
        sections.last_mut().into_iter().for_each(|section| section.lines.end = at + 1);
    }
    sections.into_iter().flat_map(|section| split(section, lines)).collect()
}

fn heading<'l>(line: &'l str, next: Option<&str>) -> Option<(usize, &'l str)> {
    let title = line.trim_start_matches('#');
    if title.len() < line.len() {
        return title.starts_with(' ').then(|| (line.len() - title.len(), title.trim()));
    }
    let is_underline = |mark: char| next.is_some_and(|it| it.len() >= 3 && it.trim_end().trim_matches(mark).is_empty());
    let level = "=-~^".chars().position(is_underline).filter(|_| next.is_some_and(|it| !it.trim().is_empty()))?;
    (!line.starts_with(' ') && line.contains(char::is_alphanumeric)).then(|| (level + 1, line.trim()))
}

pub fn plain(lines: &[&str]) -> Vec<Piece> {
    split(Piece { lines: 0..lines.len(), ..Piece::default() }, lines)
}

/// Parts of at most [`MOST_LINES`], cut at a blank line where there is one. Lines without words go from the ends.
fn split(piece: Piece, lines: &[&str]) -> Vec<Piece> {
    let (mut parts, Range { mut start, end }) = (Vec::new(), piece.lines.clone());
    let has_words = |at: &usize| lines[*at].contains(char::is_alphanumeric);
    while let Some(first) = (start..end).find(has_words) {
        let limit = first + MOST_LINES;
        let blank = || (first + MOST_LINES / 2..limit).rfind(|&at| lines[at].trim().is_empty());
        start = if end <= limit { end } else { blank().unwrap_or(limit) };
        let last = (first..start).rfind(|&at| !lines[at].trim().is_empty()).unwrap_or(first);
        parts.push(Piece { lines: first..last + 1, ..piece.clone() });
    }
    parts
}
