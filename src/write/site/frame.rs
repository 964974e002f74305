//! What surrounds a page's body: breadcrumbs, outline, properties and backlinks. Also the pages of tags.

use super::links::Links;
use super::markdown::Rendered;
use super::pages::{self, HOME, Page, Pages, TAGS, tag_url};
use super::templates::Templates;
use super::{Files, html, syntax, tree};
use crate::base::error::Result;
use crate::base::paths;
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
pub struct Details {
    tags: Vec<String>,
    properties: Vec<Property>,
}

pub fn details(page: &Page, links: &mut Links) -> Details {
    let tags = page.values("tags");
    let tags = tags.iter().flat_map(|tags| tags.split([',', ' '])).filter(|tag| !tag.is_empty());
    let tags = tags.map(|tag| links.tag(tag)).collect();
    let mut value = |text: &String| match text.strip_prefix("[[").and_then(|text| text.strip_suffix("]]")) {
        Some(link) => links.wikilink(&Link::parse(link), page, &syntax::wikilink_label(text)),
        None => {
            let (open, close) = if text.contains("://") { Links::outward(text) } else { Default::default() };
            open + &html::escape(text) + close
        }
    };
    let mut properties = Vec::new();
    for (name, values) in &page.properties {
        let (name, values) = (pages::texts(name).concat(), pages::texts(values));
        if !name.starts_with("obs_") && !UNSHOWN.contains(&name.as_str()) && values != ["obs-code"] {
            properties.push(Property { name, value: values.iter().map(&mut value).collect::<Vec<_>>().join(", ") });
        }
    }
    Details { tags, properties }
}

pub struct Frame<'a> {
    pages: &'a Pages,
    templates: &'a Templates,
    /// For each page, the pages that link to it.
    pub backlinks: Vec<Vec<usize>>,
}

impl<'a> Frame<'a> {
    pub fn new(pages: &'a Pages, templates: &'a Templates, bodies: &[Rendered]) -> Self {
        let mut backlinks = vec![Vec::new(); bodies.len()];
        for (from, body) in bodies.iter().enumerate().filter(|(from, _)| pages.all[*from].is_listed()) {
            body.links.targets.iter().filter(|&&to| to != from).for_each(|&to| backlinks[to].push(from));
        }
        Self { pages, templates, backlinks }
    }

    pub fn pages(&self, bodies: &[Rendered], details: &[Details]) -> Result<Files> {
        let pages = self.pages.all.par_iter().zip(bodies).zip(details).zip(&self.backlinks);
        let files = pages.map(|(((page, body), details), backlinks)| {
            let sections = page.headings.iter().skip(page.own_title().iter().len()).filter(|it| it.level <= 3);
            let outline = sections.map(|it| Section {
                title: &it.text,
                href: format!("#{}", html::encode(&it.id)),
                level: it.level,
            });
            let mut backlinks: Vec<Entry> = backlinks.iter().map(|&from| self.entry(from, &page.url)).collect();
            // What people wrote about a page is the best news here.
            backlinks.sort_by_key(|entry| entry.kind != "note");
            self.page(View {
                url: &page.url,
                title: &page.title,
                has_title: page.own_title().is_some(),
                kind: &page.kind,
                description: page.value("description").unwrap_or_default(),
                content: &body.html,
                crumbs: self.crumbs(page),
                outline: outline.collect(),
                tags: &details.tags,
                properties: &details.properties,
                backlinks,
                ..View::default()
            })
        });
        let mut files: Files = files.collect::<Result<_>>()?;
        if !files.contains_key(HOME) {
            let entries = (0..self.pages.all.len()).map(|index| self.entry(index, HOME)).collect();
            files.extend([self.list(HOME, self.templates.say("home"), entries)?]);
        }
        Ok(files)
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
            let url = tag_url(tag);
            self.list(&url, &format!("#{tag}"), pages.iter().map(|&index| self.entry(index, &url)).collect())
        };
        let mut files: Files = tagged.par_iter().map(of_tag).collect::<Result<_>>()?;
        let entries = tagged.iter().map(|(title, pages)| Entry {
            title,
            href: html::href(TAGS, &tag_url(title), None),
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

    fn crumbs(&self, page: &'a Page) -> Vec<Entry<'a>> {
        let crumb = |folder: &'a str| {
            let href = self.pages.at(&format!("{folder}.md")).map(|it| html::href(&page.url, &it.url, None));
            Entry {
                title: tree::folder_name(folder, self.templates),
                href: href.unwrap_or_default(),
                ..Entry::default()
            }
        };
        let mut crumbs: Vec<Entry> = paths::ancestors(&page.path).filter(|it| !it.is_empty()).map(crumb).collect();
        crumbs.reverse();
        crumbs
    }

    fn list(&self, url: &str, title: &str, entries: Vec<Entry>) -> Result<(String, Vec<u8>)> {
        let content = &self.templates.render("list.html", &BTreeMap::from([("entries", entries)]))?;
        self.page(View { url, title, kind: "tag", content, ..View::default() })
    }

    fn page(&self, view: View) -> Result<(String, Vec<u8>)> {
        let url = view.url.to_owned();
        Ok((url, self.templates.render("page.html", &View { root: html::root(view.url), ..view })?.into_bytes()))
    }
}
