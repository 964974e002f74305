//! One page being drafted: its links, and the step from its view to its text.
//!
//! A view holds lines of Markdown that are already escaped. Templates only lay them out, and pass
//! what goes in a table through the `cell` filter.

use super::context::{Planned, Wiki};
use super::markdown::{self, push_code, push_text, push_wikilink};
use super::source_link;
use crate::base::error::Result;
use crate::base::paths;
use crate::graph::system::{Part, PartTie, Role};
use crate::graph::{FileId, SymbolId, SymbolKind};
use crate::write::describe::{Prose, Span};
use crate::write::vault::{Basis, Content, Draft, Property};
use serde::Serialize;
use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use xxhash_rust::xxh3::Xxh3;

pub type Drafted = Result<Draft>;

/// A page's frontmatter, beyond what every page has.
#[derive(Hash)]
pub struct Front {
    kind: &'static str,
    tags: Vec<String>,
    properties: Vec<(&'static str, Property)>,
}

impl Front {
    /// `kind` is `file`, `class`, `hub`, `feature`, `folder`, `table`, `guide` or `overview`.
    pub fn new(kind: &'static str) -> Self {
        Self { kind, tags: vec!["obs-code".into(), kind.into()], properties: Vec::new() }
    }

    /// Adds a property of plain text.
    pub fn text(mut self, key: &'static str, plain: &str) -> Self {
        self.properties.push((key, Property::Text(markdown::property(plain))));
        self
    }

    pub fn number(mut self, key: &'static str, number: usize) -> Self {
        self.properties.push((key, Property::Number(number as i64)));
        self
    }

    /// Adds the tag of a feature's page.
    pub fn feature(mut self, page: Option<&Planned>) -> Self {
        self.tags.extend(page.and_then(|page| page.feature.as_ref()).map(|(tag, _)| tag.clone()));
        self
    }
}

pub struct Page<'s> {
    wiki: &'s Wiki<'s>,
    /// Relative to the vault.
    pub path: &'s str,
    /// The source file of a symbol page.
    own_file: Option<&'s str>,
    known_view: Option<u64>,
}

impl<'s> Deref for Page<'s> {
    type Target = Wiki<'s>;
    fn deref(&self) -> &Wiki<'s> {
        self.wiki
    }
}

impl<'s> Page<'s> {
    pub fn new(wiki: &'s Wiki<'s>, path: &'s str, known_view: Option<u64>) -> Self {
        Self { wiki, path, own_file: None, known_view }
    }

    /// The page of a source file, or of a symbol in it.
    pub fn of_file(self, own_file: Option<&'s str>) -> Self {
        Self { own_file, ..self }
    }

    /// A symbol page gives the lines of its own file only, so that an edit does not change the pages of others.
    pub fn gives_lines_of(&self, path: &str) -> bool {
        self.own_file.is_none_or(|own| own == path)
    }

    /// Renders a Markdown page, unless nothing that it shows has changed.
    pub fn note(&self, template: &str, front: Front, view: &(impl Serialize + Hash)) -> Drafted {
        let mut hasher = Xxh3::new();
        (self.templates.fingerprint, self.locale, self.project_name, template, &front, view).hash(&mut hasher);
        self.draft(hasher, || {
            let mut properties = vec![
                ("tags", Property::List(front.tags)),
                ("source", Property::Text("obs-code".into())),
                ("project", Property::Text(markdown::property(self.project_name))),
                ("kind", Property::Text(front.kind.into())),
            ];
            properties.extend(front.properties);
            let body = self.templates.render(template, self.locale, self.project_name, view)?;
            Ok(Content::Note { properties, body })
        })
    }

    /// A file that is not a note. `content` is [`Content::Data`] or [`Content::Seed`].
    pub fn file(&self, content: fn(String) -> Content, text: String) -> Drafted {
        let mut hasher = Xxh3::new();
        text.hash(&mut hasher);
        self.draft(hasher, || Ok(content(text)))
    }

    fn draft(&self, view: Xxh3, content: impl FnOnce() -> Result<Content>) -> Drafted {
        let view_hash = view.finish();
        let content = (self.known_view != Some(view_hash)).then(content).transpose()?;
        Ok(Draft { basis: Basis::of_view(view_hash), content, was_examined: true })
    }

    /// A symbol's qualified name, or a file's name.
    pub fn name_of(&self, symbol: SymbolId) -> &'static str {
        let symbol = &self.graph[symbol];
        if symbol.kind == SymbolKind::File { symbol.name.as_str() } else { symbol.qualified_name.as_str() }
    }

    /// With its file, where it has no name but the method that it handles: `POST (orders/route.ts)`.
    fn told_apart<'l>(&self, symbol: SymbolId, label: &'l str) -> Cow<'l, str> {
        let is_its_method = |tie: &PartTie| matches!(tie.part, Part::Route(route) if tie.role == Role::Handles && self.graph.system[route].method == label);
        let path = self.graph.file_of(symbol).path.as_str();
        let is_vague = !label.contains(char::is_lowercase)
            && self.own_file != Some(path)
            && self.graph.ties_of(symbol).iter().any(is_its_method);
        if is_vague { format!("{label} ({})", paths::tail(path)).into() } else { label.into() }
    }

    /// A link to where a symbol is shown, labelled with its qualified name or a file's path.
    pub fn link(&self, symbol: SymbolId) -> String {
        self.link_as(symbol, &self.graph[symbol].qualified_name)
    }

    pub fn link_as(&self, symbol: SymbolId, label: &str) -> String {
        let mut link = String::new();
        self.push_link(&mut link, symbol, label);
        link
    }

    fn push_link(&self, out: &mut String, symbol: SymbolId, label: &str) {
        let (place, label) = (self.plan.place(symbol), &*self.told_apart(symbol, label));
        match (place.path == self.path, place.heading) {
            (true, None) => push_code(out, label),
            (true, Some(heading)) => push_wikilink(out, &[], Some(&heading), label),
            (false, heading) => push_wikilink(out, &[self.link_prefix, place.path], heading.as_deref(), label),
        }
    }

    /// What a link to a symbol has between its brackets; `None` if that is the top of this page.
    pub fn target_of(&self, symbol: SymbolId) -> Option<String> {
        let place = self.plan.place(symbol);
        let page = self.target_at(place.path);
        match place.heading {
            Some(heading) => Some(format!("{}#{}", page.unwrap_or_default(), markdown::anchor(&heading))),
            None => page,
        }
    }

    /// The same for a file of the vault.
    pub fn target_at(&self, path: &str) -> Option<String> {
        (path != self.path).then(|| [self.link_prefix, path].concat())
    }

    /// A link to a file of the vault, by its path with the extension.
    pub fn link_path(&self, path: &str, label: &str) -> String {
        if path == self.path {
            return markdown::text(label);
        }
        let mut link = String::new();
        push_wikilink(&mut link, &[self.link_prefix, path], None, label);
        link
    }

    /// A link to an overview, guide, feature or view by its title, if this vault has it.
    pub fn link_planned(&self, path: &str) -> Option<String> {
        self.planned(path).map(|page| self.link_path(path, &page.title))
    }

    /// A link to the page of a source folder, or of the nearest one around it that has a page.
    pub fn link_folder(&self, folder: &str, label: &str) -> String {
        self.link_path(&self.plan.folder(folder).path, label)
    }

    /// A link to the page of a file's feature.
    pub fn link_feature(&self, file: FileId) -> Option<String> {
        self.feature_page(file).map(|feature| self.link_path(&feature.path, &feature.title))
    }

    /// `path:line` of any file of the project, as a link if an editor or a URL is known.
    pub fn location(&self, path: &str, line: u32) -> String {
        source_link::location(self, path, line)
    }

    pub fn location_of(&self, symbol: SymbolId) -> String {
        self.location(&self.graph.file_of(symbol).path, self.graph[symbol].line)
    }

    pub fn line_of(&self, symbol: SymbolId) -> String {
        source_link::line(self, &self.graph.file_of(symbol).path, self.graph[symbol].line)
    }

    /// Sentences as one line of Markdown.
    pub fn prose(&self, prose: &Prose) -> String {
        let mut line = String::new();
        for span in &prose.0 {
            match span {
                Span::Text(text) => push_text(&mut line, text),
                Span::Code(code) => push_code(&mut line, code),
                Span::Link { to, label } => self.push_link(&mut line, *to, label),
                Span::Part { part: Part::Route(_) | Part::Worker(_), label } => push_code(&mut line, label),
                Span::Part { part, .. } => line.push_str(&self.link_part(*part)),
            }
        }
        line.truncate(line.trim_end().len());
        line
    }

    /// As [`Self::summary`], for a handler that is shown beside its trigger.
    pub fn summary_of_work(&self, handler: SymbolId) -> String {
        self.prose(&self.describer.summary_of_work(handler))
    }

    /// One short sentence on what a symbol or file is for; may be empty.
    pub fn summary(&self, symbol: SymbolId) -> String {
        self.prose(&self.describer.summary(symbol))
    }
}
