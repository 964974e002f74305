//! What surrounds a page's body: breadcrumbs, outline, properties and backlinks. Also the pages that no vault holds.

use super::code::{Code, source_url};
use super::links::Links;
use super::markdown::Rendered;
use super::pages::{self, HOME, Page, Pages, TAGS, tag_url};
use super::templates::Templates;
use super::{Files, html, source, syntax, tree};
use crate::base::error::Result;
use crate::base::order::Order;
use crate::base::{paths, phrases};
use crate::write::vault::markdown::Link;
use rayon::prelude::*;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// Shown elsewhere, the same on every page, or of use only to a program.
const UNSHOWN: [&str; 6] = ["tags", "title", "description", "project", "cssclasses", "publish"];

#[derive(Default, Serialize)]
struct View<'a> {
    root: String,
    url: &'a str,
    /// The page that the tree marks, if not this one.
    here: &'a str,
    /// The address to go on to at once.
    redirect: String,
    title: &'a str,
    has_title: bool,
    kind: &'a str,
    description: String,
    content: &'a str,
    crumbs: Vec<Entry<'a>>,
    outline: Vec<Section<'a>>,
    tags: &'a [String],
    properties: &'a [Property],
    backlinks: Vec<Entry<'a>>,
}

#[derive(Default, Serialize)]
struct Entry<'a> {
    title: &'a str,
    href: String,
    kind: &'a str,
    detail: String,
}

#[derive(Serialize)]
struct Section<'a> {
    title: &'a str,
    href: String,
    level: usize,
}

#[derive(Serialize)]
struct Property {
    name: String,
    value: String,
}

/// A page's frontmatter as HTML.
#[derive(Default)]
pub struct Details {
    tags: Vec<String>,
    properties: Vec<Property>,
}

pub fn details(page: &Page, links: &mut Links, templates: &Templates) -> Details {
    // What a person wrote stays in their words.
    let own = |group: &str, word: &str| templates.word(group, word).filter(|_| page.kind != "note").map(str::to_owned);
    let tags = page.values("tags");
    let tags = tags.iter().flat_map(|tags| tags.split([',', ' '])).filter(|tag| !tag.is_empty());
    let tags = tags.map(|tag| links.tag(tag, &templates.tag_name(tag))).collect();
    let mut value = |text: &String| match text.strip_prefix("[[").and_then(|text| text.strip_suffix("]]")) {
        Some(link) => links.wikilink(&Link::parse(link), page, &syntax::wikilink_label(text)),
        None => {
            let (open, close) = if text.contains("://") { Links::outward(text) } else { Default::default() };
            open + &html::breakable(text) + close
        }
    };
    let mut properties = Vec::new();
    for (name, values) in &page.properties {
        let (name, values) = (pages::texts(name).concat(), pages::texts(values));
        if !name.starts_with("obs_") && !UNSHOWN.contains(&name.as_str()) && values != ["obs-code"] {
            let values: Vec<String> =
                values.into_iter().map(|text| value(&own(&name, &text).unwrap_or(text))).collect();
            properties.push(Property { name: own("property", &name).unwrap_or(name), value: values.join(", ") });
        }
    }
    Details { tags, properties }
}

/// For each page, the pages that link to it.
pub fn backlinks(pages: &Pages, bodies: &[Rendered]) -> Vec<Vec<usize>> {
    let mut backlinks = vec![Vec::new(); bodies.len()];
    for (from, body) in bodies.iter().enumerate().filter(|(from, _)| pages.all[*from].is_listed()) {
        body.links.targets.keys().filter(|&&to| to != from).for_each(|&to| backlinks[to].push(from));
    }
    backlinks
}

pub struct Frame<'a> {
    pub pages: &'a Pages,
    pub templates: &'a Templates,
    pub backlinks: &'a [Vec<usize>],
}

impl<'a> Frame<'a> {
    pub fn pages(&self, bodies: &[Rendered]) -> Result<Files> {
        let file = |(index, body): (usize, &Rendered)| Ok((self.pages.all[index].url.clone(), self.page(index, body)?));
        let mut files: Files = bodies.par_iter().enumerate().map(file).collect::<Result<_>>()?;
        if !files.contains_key(HOME) {
            let entries = (0..self.pages.all.len()).map(|index| self.entry(index, HOME)).collect();
            files.extend([self.list(HOME, self.templates.say("home"), entries)?]);
        }
        Ok(files)
    }

    pub fn page(&self, index: usize, body: &Rendered) -> Result<Vec<u8>> {
        let page = &self.pages.all[index];
        let sections = page.headings.iter().skip(page.own_title().iter().len()).filter(|it| it.level <= 3);
        let mut backlinks: Vec<Entry> = self.backlinks[index].iter().map(|&from| self.entry(from, &page.url)).collect();
        // What people wrote about a page is the best news here.
        backlinks.order_by(|entry| entry.kind != "note");
        let redirect = page.moved_to().and_then(|path| self.pages.at(&path));
        self.render(View {
            url: &page.url,
            redirect: redirect.map(|to| html::href(&page.url, &to.url, None)).unwrap_or_default(),
            title: &page.title,
            has_title: page.own_title().is_some(),
            kind: &page.kind,
            description: page.value("description").unwrap_or_default(),
            content: &body.html,
            crumbs: self.crumbs(&page.path, &page.url),
            outline: sections.map(|heading| section(&heading.text, &heading.id, heading.level)).collect(),
            tags: &body.details.tags,
            properties: &body.details.properties,
            backlinks,
            ..View::default()
        })
    }

    /// `None` if obs does not show the file.
    pub fn source(&self, code: &dyn Code, path: &str) -> Option<Result<Vec<u8>>> {
        let listing = source::render(code, self.pages, self.templates, path)?;
        let (url, page) = (&source_url(path), listing.page.map(|page| &self.pages.all[page]));
        let outline =
            listing.outline.iter().map(|(name, id, is_member)| section(name, id, 2 + usize::from(*is_member)));
        Some(self.render(View {
            url,
            here: page.map_or("", |page| &page.url),
            title: paths::file_name(path),
            has_title: true,
            kind: "source",
            content: &listing.html,
            crumbs: page.map(|page| self.crumbs(&page.path, url)).unwrap_or_default(),
            outline: outline.collect(),
            ..View::default()
        }))
    }

    pub fn missing(&self, url: &str) -> Result<Vec<u8>> {
        let name = paths::file_name(url).trim_end_matches(".html");
        let text = html::escape(self.templates.say("missing_text"));
        let label = html::escape(&phrases::fill(self.templates.say("search_for"), &[("name", &name)]));
        let name = html::escape(name);
        let content = &format!("<p>{text}</p><button type=\"button\" class=\"look\" value=\"{name}\">{label}</button>");
        self.render(View { url, title: self.templates.say("missing"), kind: "missing", content, ..View::default() })
    }

    /// A nested tag also counts for the tags above it.
    pub fn tag_pages(&self, bodies: &[Rendered]) -> Result<Files> {
        let mut tagged: BTreeMap<&str, BTreeSet<usize>> = BTreeMap::new();
        for (index, body) in bodies.iter().enumerate() {
            for tag in body.links.tags.iter().flat_map(|tag| paths::ancestors(tag).chain([tag.as_str()])) {
                tagged.entry(tag).or_default().insert(index);
            }
        }
        tagged.remove("");
        let of_tag = |(tag, pages): (&&str, &BTreeSet<usize>)| {
            let (url, title) = (tag_url(tag), format!("#{}", self.templates.tag_name(tag)));
            self.list(&url, &title, pages.iter().map(|&index| self.entry(index, &url)).collect())
        };
        let mut files: Files = tagged.par_iter().map(of_tag).collect::<Result<_>>()?;
        let names: Vec<String> = tagged.keys().map(|tag| self.templates.tag_name(tag)).collect();
        let entries = tagged.iter().zip(&names).map(|((tag, pages), title)| Entry {
            title,
            href: html::href(TAGS, &tag_url(tag), None),
            kind: "tag",
            detail: pages.len().to_string(),
        });
        files.extend([self.list(TAGS, self.templates.say("tags"), entries.collect())?]);
        Ok(files)
    }

    fn entry(&self, index: usize, from: &str) -> Entry<'a> {
        let page = &self.pages.all[index];
        Entry { title: &page.title, href: html::href(from, &page.url, None), kind: &page.kind, detail: page.place() }
    }

    /// Those of the page at `path`, as seen from `url`. A source folder with no page is joined to the next.
    fn crumbs(&self, path: &'a str, url: &str) -> Vec<Entry<'a>> {
        let mut folders: Vec<&str> = paths::ancestors(path).filter(|folder| !folder.is_empty()).collect();
        let mut crumbs = Vec::new();
        let mut start = 0;
        while let Some(folder) = folders.pop() {
            let page = self.pages.at(&format!("{folder}.md"));
            let is_source = folder.starts_with("symbols/");
            if page.is_none() && is_source && !folders.is_empty() {
                continue;
            }
            let title = match page {
                _ if is_source => &folder[start..],
                Some(page) => &page.title,
                None => tree::folder_name(folder, self.templates),
            };
            let href = page.map(|page| html::href(url, &page.url, None)).unwrap_or_default();
            crumbs.push(Entry { title, href, ..Entry::default() });
            start = folder.len() + 1;
        }
        crumbs
    }

    fn list(&self, url: &str, title: &str, entries: Vec<Entry>) -> Result<(String, Vec<u8>)> {
        let content = &self.templates.render("list.html", &BTreeMap::from([("entries", entries)]))?;
        Ok((url.to_owned(), self.render(View { url, title, kind: "tag", content, ..View::default() })?))
    }

    fn render(&self, view: View) -> Result<Vec<u8>> {
        Ok(self.templates.render("page.html", &View { root: html::root(view.url), ..view })?.into_bytes())
    }
}

fn section<'a>(title: &'a str, id: &str, level: usize) -> Section<'a> {
    Section { title, href: format!("#{}", html::encode(id)), level }
}
