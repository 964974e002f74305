//! A file's source as a page: coloured, with an anchor on each line, and its names linked.

mod names;

use super::code::{self, Code, definition_id, line_id, source_url};
use super::highlight;
use super::html::{self, escape};
use super::pages::Pages;
use super::templates::Templates;
use crate::base::order::Order;
use crate::base::{paths, phrases};
use crate::graph::{DefFlags, Edge, SymbolId, SymbolKind};
use names::{Meaning, Names, is_in_name};
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt::Write;
use std::ops::Range;

const MAX_USES: usize = 40;

pub struct Listing<'v> {
    pub html: String,
    /// The page that is about the file, or that lists it.
    pub page: Option<usize>,
    /// Its types and functions, each with the id of its definition and whether it is a member.
    pub outline: Vec<(&'v str, String, bool)>,
}

struct Writer<'v> {
    code: &'v dyn Code,
    pages: &'v Pages,
    templates: &'v Templates,
    url: String,
    names: Names<'v>,
    /// Where each definition's name stands, which may be below its decorators.
    name_lines: FxHashMap<SymbolId, u32>,
}

/// `None` if obs does not show the file.
pub fn render<'v>(code: &'v dyn Code, pages: &'v Pages, templates: &'v Templates, path: &str) -> Option<Listing<'v>> {
    let (graph, text) = (code.graph(), code.text(path)?);
    let file = graph.file_at(path);
    let names = Names::new(graph, file);
    let mut writer = Writer { code, pages, templates, url: source_url(path), names, name_lines: FxHashMap::default() };
    let lines = writer.lines(&text, &highlight::tokens(paths::extension(path), &text));

    let mut defined: FxHashMap<u32, Vec<SymbolId>> = FxHashMap::default();
    for symbol in file.into_iter().flat_map(|file| graph.symbols_in(file)) {
        let line = writer.name_lines.get(&symbol).copied().unwrap_or(graph[symbol].line);
        defined.entry(line.clamp(1, lines.len().max(1) as u32)).or_default().push(symbol);
    }
    let page = file.and_then(|file| code::shown(code, pages, graph[file].symbol)).map(|shown| shown.page);
    let mut html = writer.heading(path, lines.len(), page) + "<div class=\"source\">";
    let mut outline = Vec::new();
    let mut taken = FxHashSet::default();
    for (number, line) in (1..).zip(&lines) {
        let id = line_id(number);
        let _ = write!(html, "<div id=\"{id}\"><a class=\"line\" href=\"#{id}\" tabindex=\"-1\">{number}</a>");
        let symbols = defined.remove(&number).unwrap_or_default();
        for &symbol in &symbols {
            let (id, definition) = (definition_id(graph.qualified_name(symbol)), &graph[symbol]);
            if !taken.insert(id.clone()) {
                continue;
            }
            let _ = write!(html, "<a id=\"{}\"></a>", escape(&id));
            if (definition.kind.is_type() || definition.kind.is_callable())
                && !definition.flags.contains(DefFlags::LOCAL)
            {
                outline.push((graph.name(symbol), id, graph.owner(symbol).is_some()));
            }
        }
        html.extend(["<code>", line, "</code>"]);
        html.extend(symbols.into_iter().map(|symbol| writer.uses(symbol)));
        html.push_str("</div>\n");
    }
    Some(Listing { html: html + "</div>", page, outline })
}

impl Writer<'_> {
    fn heading(&self, path: &str, lines: usize, page: Option<usize>) -> String {
        let mut facts = format!("<code>{}</code> · {}", html::breakable(path), self.count("lines", lines));
        if let Some(page) = page.map(|page| &self.pages.all[page]) {
            let (href, label) = (html::href(&self.url, &page.url, None), escape(self.templates.say("about_file")));
            let _ = write!(facts, " · <a href=\"{href}\">{label}</a>");
        }
        format!("<h1>{}</h1><blockquote><p>{facts}</p></blockquote>", escape(paths::file_name(path)))
    }

    fn count(&self, key: &str, number: usize) -> String {
        escape(&phrases::fill(self.templates.say(key), &[("n", &number)]))
    }

    /// The HTML of each line. A token may span several.
    fn lines(&mut self, text: &str, tokens: &[(Range<usize>, &'static str)]) -> Vec<String> {
        let mut lines = Vec::new();
        let (mut start, mut next_token) = (0, 0);
        for (number, whole) in (1..).zip(text.split_inclusive('\n')) {
            let line = whole.trim_end_matches(['\n', '\r']);
            let (mut html, mut done) = (String::new(), 0);
            while done < line.len() {
                while tokens.get(next_token).is_some_and(|(range, _)| range.end <= start + done) {
                    next_token += 1;
                }
                let (end, class) = match tokens.get(next_token) {
                    Some((range, class)) if range.start <= start + done => (range.end - start, *class),
                    Some((range, _)) => (range.start - start, ""),
                    None => (line.len(), ""),
                };
                let part = done..end.min(line.len());
                done = part.end;
                let inner = match class {
                    "" | "type" | "function" => self.linked(number, line, part),
                    _ => escape(&line[part]),
                };
                html.push_str(&highlight::span(class, &inner));
            }
            lines.push(html);
            start += whole.len();
        }
        lines
    }

    fn linked(&mut self, number: u32, line: &str, part: Range<usize>) -> String {
        let (mut html, mut at) = (String::new(), part.start);
        while at < part.end {
            let rest = &line[at..part.end];
            let is_name = rest.starts_with(is_in_name);
            let piece = &rest[..rest.find(|c| is_in_name(c) != is_name).unwrap_or(rest.len())];
            let href = match is_name.then(|| self.names.meaning(number, &line[..at], piece)).flatten() {
                Some(Meaning::Use(symbol)) => Some(self.page_href(symbol).unwrap_or_else(|| self.source_href(symbol))),
                Some(Meaning::Definition(symbol)) => {
                    self.name_lines.insert(symbol, number);
                    self.page_href(symbol)
                }
                None => None,
            };
            match href {
                Some(href) => html.extend(["<a href=\"", &href, "\">", &escape(piece), "</a>"]),
                None => html.push_str(&escape(piece)),
            }
            at += piece.len();
        }
        html
    }

    /// `None` unless it has a page or a heading of its own.
    fn page_href(&self, symbol: SymbolId) -> Option<String> {
        let shown = code::shown(self.code, self.pages, symbol).filter(|shown| shown.is_own)?;
        Some(html::href(&self.url, &self.pages.all[shown.page].url, shown.id))
    }

    fn source_href(&self, symbol: SymbolId) -> String {
        let graph = self.code.graph();
        let id = graph[symbol].def.map(|_| definition_id(graph.qualified_name(symbol)));
        html::href(&self.url, &source_url(&graph.file_of(symbol).path), id.as_deref())
    }

    /// A folded list of the lines that call or use a definition; empty if there are none.
    fn uses(&self, symbol: SymbolId) -> String {
        let graph = self.code.graph();
        let kind = graph[symbol].kind;
        if matches!(kind, SymbolKind::Field | SymbolKind::Module) {
            return String::new();
        }
        // A call of what it overrides may run it.
        let targets = [symbol].into_iter().chain(graph.overridden(symbol));
        let is_use = |edge: &&Edge| edge.kind.is_use() || edge.kind.runs_target() || edge.kind.is_subtyping();
        let mut edges: Vec<&Edge> = targets.flat_map(|target| graph.edges_to(target)).filter(is_use).collect();
        edges.order_by(|edge| (!edge.is_sure(), graph.is_test(edge.from), graph.path(edge.file), edge.line));
        edges.dedup_by_key(|edge| (edge.file, edge.line));
        if edges.is_empty() {
            return String::new();
        }
        let are_calls = kind.is_callable() && edges.iter().all(|edge| edge.kind.runs_target());
        let title = self.count(if are_calls { "calls" } else { "uses" }, edges.len());
        let mut html = format!("<details class=\"uses\"><summary>{title}</summary><ul>");
        for edge in edges.iter().take(MAX_USES) {
            let path = graph.path(edge.file);
            let href = html::href(&self.url, &source_url(path), Some(&line_id(edge.line)));
            let user = escape(graph.qualified_name(edge.from));
            let guess = if edge.is_sure() { String::new() } else { escape(self.templates.say("guess")) };
            let place = escape(paths::file_name(path));
            let _ = write!(html, "<li><a href=\"{href}\">{user} <small>{place}:{}{guess}</small></a></li>", edge.line);
        }
        if edges.len() > MAX_USES {
            let _ = write!(html, "<li>{}</li>", self.count("more", edges.len() - MAX_USES));
        }
        html + "</ul></details>"
    }
}
