//! `search`: passages of code, documents, config and notes, by what they mean.

pub use super::retrieve::{Embeddings, Kind, Mode};

use super::choose::quoted;
use super::retrieve::{self, Document, rounded};
use super::{Answer, Catalog, Lines, Paging, SymbolRef, Window};
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::graph::{FileRole, SymbolKind};
use serde::Serialize;

const DEFAULT_LIMIT: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub query: String,
    /// `code`, `test`, `doc`, `config`, `note` or kinds of symbol; all if empty.
    pub types: Vec<String>,
    pub language: Option<String>,
    /// Only in this folder or file.
    pub folder: Option<String>,
    /// The least score, from 0 to 1.
    pub threshold: f32,
    pub paging: Paging,
    pub embeddings: Embeddings,
}

#[derive(Debug, Serialize)]
pub struct Found {
    pub query: String,
    pub mode: Mode,
    pub results: Vec<Hit>,
    #[serde(flatten)]
    pub window: Window,
    pub warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Hit {
    #[serde(rename = "type")]
    pub kind: Kind,
    pub path: String,
    pub line: u32,
    pub end_line: u32,
    /// The qualified name of its symbol, or its heading.
    pub title: String,
    pub language: &'static str,
    pub is_test: bool,
    pub score: f64,
    pub why: String,
    /// The line that matches best.
    pub excerpt: String,
    pub excerpt_line: u32,
    pub symbol: Option<SymbolRef>,
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Test,
    Document(Kind),
    Symbol(SymbolKind),
}

impl Type {
    fn parse(name: &str) -> Result<Self> {
        let value = serde_json::Value::from(name.to_lowercase());
        let test = (value == "test").then_some(Self::Test);
        let document = || serde_json::from_value(value.clone()).ok().map(Self::Document);
        test.or_else(document).or_else(|| serde_json::from_value(value.clone()).ok().map(Self::Symbol)).ok_or_else(
            || {
                Error::usage(format!("`{}` is not a type of result", quoted(name)))
                    .help("use code, test, doc, config, note, or a kind of symbol such as function, method or class")
            },
        )
    }
}

pub fn search(catalog: &Catalog, request: &Request) -> Result<Found> {
    if !(0.0..=1.0).contains(&request.threshold) {
        return Err(Error::usage("the threshold must lie between 0 and 1"));
    }
    let types: Vec<Type> = request.types.iter().map(|name| Type::parse(name)).collect::<Result<_>>()?;
    let folder = request.folder.as_deref().unwrap_or_default();
    let folder =
        catalog.project_path(folder).filter(|it| catalog.project().root.join(it).exists()).ok_or_else(|| {
            Error::new(format!("`{}` is not in the project", quoted(folder)))
                .help("give a path from the project's root")
        })?;
    let is_wanted = |it: &Document| {
        paths::is_within(&it.path, &folder)
            && request.language.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(it.language(catalog)))
    };
    let ranking = retrieve::rank(catalog, &request.query, &request.embeddings, is_wanted)?;
    if let Some(language) = request.language.as_ref().filter(|_| ranking.documents.is_empty()) {
        return Err(Error::new(format!("no {} file is indexed there", quoted(language)))
            .help("`obs status` lists the project's languages"));
    }
    let is_test =
        |hit| ranking.document(hit).role == FileRole::Test || ranking.symbol(hit).is_some_and(|it| catalog.is_test(it));
    let is_of = |hit, wanted: Type| match wanted {
        Type::Test => is_test(hit),
        Type::Document(kind) => ranking.document(hit).kind == kind && !is_test(hit),
        Type::Symbol(kind) => ranking.symbol(hit).is_some_and(|it| catalog[it].kind == kind),
    };
    let hits = ranking.hits.iter().take_while(|hit| hit.score >= request.threshold);
    let hits: Vec<_> = hits.filter(|hit| types.is_empty() || types.iter().any(|&it| is_of(*hit, it))).collect();
    let (shown, window) = request.paging.cut(&hits, DEFAULT_LIMIT);
    let results = shown.iter().map(|&hit| {
        let (document, passage, excerpt) = (ranking.document(hit), ranking.passage(hit), ranking.excerpt(hit));
        Hit {
            kind: document.kind,
            path: document.path.to_string(),
            line: passage.line,
            end_line: passage.end_line,
            title: match document.note.as_ref().filter(|_| passage.title.is_empty()) {
                Some(note) => note.symbol.as_ref().or(note.path.as_ref()).unwrap_or(&note.page).clone(),
                None => passage.title.clone(),
            },
            language: document.language(catalog),
            is_test: is_test(hit),
            score: rounded(hit.score),
            why: ranking.why(hit),
            excerpt: excerpt.text,
            excerpt_line: excerpt.line,
            symbol: ranking.symbol(hit).map(|it| catalog.reference(it)),
        }
    });
    let (query, warnings) = (quoted(&request.query), ranking.warnings.clone());
    Ok(Found { query, mode: ranking.mode, results: results.collect(), window, warnings })
}

impl Answer for Found {
    fn write(&self, out: &mut Lines) {
        if self.window.total == 0 {
            out.line(format_args!("Nothing matches `{}`. Try other words, or fewer filters.", self.query));
        }
        for hit in &self.results {
            let Hit { path, line, end_line, title, score, why, .. } = hit;
            let mark = match hit.kind {
                Kind::Code if hit.is_test => " (test)",
                Kind::Note => " (note)",
                _ => "",
            };
            out.line(format_args!("{score:.2} {path}:{line}-{end_line}{mark}  {title}"));
            out.item(format_args!("{}: {}", hit.excerpt_line, hit.excerpt));
            out.item(why);
        }
        out.window(&self.window);
        if let Some(link) = self.results.first().and_then(|it| it.symbol.as_ref()?.link()) {
            out.line(format_args!("Page of the first: [[{link}]]"));
        }
        retrieve::write_warnings(&self.warnings, out);
    }
}
