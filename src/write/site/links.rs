//! Writes the links of one page and remembers where they lead. What is not in the site gets no link.

use super::diagram::{Node, Role};
use super::html::{self, escape};
use super::pages::{Attachment, LinkTarget, Page, Pages, tag_url};
use super::syntax;
use crate::base::paths;
use crate::write::vault::markdown::Link;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "webp", "avif", "bmp"];
/// A browser runs no script in these, as it would in HTML or SVG.
const DOCUMENTS: [&str; 9] = ["pdf", "txt", "csv", "mp3", "ogg", "wav", "mp4", "webm", "zip"];
const OBSIDIAN_VIEWS: [&str; 2] = ["canvas", "base"];

/// A page, and the id of an element in it.
type Place<'v> = (usize, Option<&'v str>);
/// The tags around a link's label.
type Wrapping = (String, &'static str);

pub struct Links<'v> {
    pages: &'v Pages,
    page: &'v Page,
    pub targets: BTreeSet<usize>,
    /// Each as [`syntax::tag_key`] gives it.
    pub tags: BTreeSet<String>,
    /// The attachments to publish, by their place in the site.
    pub attachments: BTreeMap<&'v str, &'v Path>,
    labelled: Vec<(String, Place<'v>)>,
}

impl<'v> Links<'v> {
    pub fn new(pages: &'v Pages, page: &'v Page) -> Self {
        let (targets, tags, attachments, labelled) = Default::default();
        Self { pages, page, targets, tags, attachments, labelled }
    }

    pub fn outward(address: &str) -> Wrapping {
        if !html::is_safe_address(address) {
            return Wrapping::default();
        }
        (format!("<a class=\"external\" href=\"{}\" rel=\"noreferrer\">", escape(address)), "</a>")
    }

    /// `source` is the page that the link is written in, which may be an embedded one.
    pub fn inward(&mut self, link: &Link, source: &Page, label: &str) -> Option<Wrapping> {
        let href = match self.pages.resolve(link, source)? {
            LinkTarget::Page(index, id) => {
                self.targets.insert(index);
                self.labelled.push((label.to_owned(), (index, id)));
                self.href((index, id))
            }
            LinkTarget::Attachment(file) => self.publish(file, &PICTURES).or_else(|| self.publish(file, &DOCUMENTS))?,
        };
        Some((format!("<a href=\"{href}\">"), "</a>"))
    }

    pub fn wikilink(&mut self, link: &Link, source: &Page, label: &str) -> String {
        let is_view = OBSIDIAN_VIEWS.contains(&paths::extension(&link.target));
        let missing = || (format!("<span class=\"missing{}\">", if is_view { " view" } else { "" }), "</span>");
        let (open, close) = self.inward(link, source, label).unwrap_or_else(missing);
        open + &html::breakable(label) + close
    }

    pub fn tag(&mut self, name: &str) -> String {
        let key = syntax::tag_key(name);
        if key.is_empty() {
            return escape(name);
        }
        let href = html::href(&self.page.url, &tag_url(&key), None);
        self.tags.insert(key);
        format!("<a class=\"tag\" href=\"{href}\">#{}</a>", escape(name.trim_start_matches('#')))
    }

    /// `label` describes the picture, or gives its width as in `![[map.png|300]]`.
    pub fn picture(&mut self, file: &'v Attachment, label: &str) -> Option<String> {
        let source = match paths::extension(&file.url) {
            "svg" => html::svg_source(
                &crate::base::files::read_at_most(&file.file, crate::write::vault::MAX_PAGE_BYTES).ok()?,
            ),
            _ => self.publish(file, &PICTURES)?,
        };
        let (alt, size) = label.rsplit_once('|').unwrap_or((paths::stem(&file.url), label));
        Some(match size.split('x').next().and_then(|width| width.parse::<u32>().ok()) {
            Some(width) => format!("<img src=\"{source}\" alt=\"{}\" width=\"{width}\">", escape(alt)),
            None => format!("<img src=\"{source}\" alt=\"{}\">", escape(label)),
        })
    }

    fn publish(&mut self, file: &'v Attachment, extensions: &[&str]) -> Option<String> {
        extensions.contains(&paths::extension(&file.url).to_ascii_lowercase().as_str()).then(|| {
            self.attachments.insert(&file.url, &file.file);
            html::href(&self.page.url, &file.url, None)
        })
    }

    fn href(&self, (index, id): Place) -> String {
        html::href(&self.page.url, &self.pages.all[index].url, id)
    }

    /// Where a diagram's node leads. A diagram holds only names, so the page's own links are asked
    /// first, and a name that could mean two things gets no link.
    pub fn for_node(&self, node: &Node) -> Option<String> {
        let name = node.name.as_str();
        let whole_page = |name: &str| {
            let path_end = format!("/{name}.md");
            self.among(|label, (index, id)| {
                id.is_none() && (label == name || self.pages.all[index].path.ends_with(&path_end))
            })
        };
        let places = match node.role {
            Role::Link => match self.pages.resolve(&Link::parse(name), self.page)? {
                LinkTarget::Page(index, id) => vec![(index, id)],
                LinkTarget::Attachment(_) => return None,
            },
            Role::Participant => whole_page(name),
            // "new Cart". A bare name in such a node is a library's function.
            Role::Aside => {
                let (_, made) = name.split_once(' ').filter(|_| !name.starts_with('+'))?;
                Some(whole_page(made))
                    .filter(|it| !it.is_empty())
                    .unwrap_or_else(|| self.among(|label, _| label == made))
            }
            Role::Symbol => self.of_symbol(name),
        };
        let &[(index, id)] = places.as_slice() else { return None };
        (id.is_some() || self.pages.all[index].path != self.page.path).then(|| self.href((index, id)))
    }

    fn of_symbol(&self, name: &str) -> Vec<Place<'v>> {
        if name == self.page.title && paths::is_within(&self.page.path, "symbols") {
            return Vec::new();
        }
        if let Some(heading) = self.page.heading(name).filter(|heading| heading.is_code)
            && let Ok(index) = self.pages.all.binary_search_by(|page| page.path.cmp(&self.page.path))
        {
            return vec![(index, Some(heading.id.as_str()))];
        }
        let member = format!(".{name}");
        let mut linked = self.among(|label, _| label == name || label.ends_with(&member));
        // A feature is often named after its main class, and these pages draw only code.
        if self.page.kind == "feature" || paths::is_within(&self.page.path, "symbols") {
            linked.retain(|&(index, _)| self.pages.all[index].kind != "feature");
        }
        // A link to a constructor bears the name of its class.
        if let Some(&(class, None)) = linked.first() {
            linked.retain(|&(index, id)| index != class || id.is_none());
        }
        if !linked.is_empty() {
            return linked;
        }
        let in_owner = || {
            let (owner, member) = name.rsplit_once('.')?;
            let index = self.pages.of_symbol(owner)?;
            Some((index, Some(self.pages.all[index].heading(member)?.id.as_str())))
        };
        let class = self.pages.of_symbol(name).filter(|&index| self.pages.all[index].kind == "class");
        class.map(|index| (index, None)).or_else(in_owner).into_iter().collect()
    }

    /// The different places that this page's fitting links lead to.
    fn among(&self, fits: impl Fn(&str, Place) -> bool) -> Vec<Place<'v>> {
        let fitting = self.labelled.iter().filter(|(label, place)| fits(label, *place));
        fitting.map(|(_, place)| *place).collect::<BTreeSet<_>>().into_iter().collect()
    }
}
