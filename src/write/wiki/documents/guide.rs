//! `guides/documents.md`: the project's own documents, the code that each names, and what may be out of date.

use super::ties::Tied;
use super::{GUIDE, link_document};
use crate::base::order::Order;
use crate::base::paths;
use crate::write::wiki::context::{Planned, Shelf, Wiki};
use crate::write::wiki::markdown;
use crate::write::wiki::page::{Drafted, Front, Page};
use crate::write::wiki::table::{Row, Table};
use serde::Serialize;

const MAX_NAMED: usize = 12;
const MAX_MISSING: usize = 8;

#[derive(Serialize, Hash)]
struct View {
    stale: Table,
    groups: Vec<Group>,
    left_out: usize,
    total: usize,
}

/// Those under one top folder.
#[derive(Serialize, Hash)]
struct Group {
    title: String,
    entries: Vec<Entry>,
}

#[derive(Serialize, Hash)]
struct Entry {
    heading: String,
    about: String,
    /// A link to the whole text, if there can be one.
    whole: String,
    named: String,
    missing: String,
}

pub fn plan(wiki: &Wiki) -> Vec<Planned> {
    // The home page has quoted a lone README already.
    let has_news = |document: &Tied| {
        !crate::index::formats::prose::is_readme(document.path)
            || document.path.contains('/')
            || !document.named.is_empty()
            || !document.missing.is_empty()
    };
    if !wiki.documents().all.iter().any(has_news) {
        return Vec::new();
    }
    vec![Planned::new(GUIDE, draft).listed(Shelf::Guide, wiki.text("documents.title"), wiki.text("documents.blurb"))]
}

fn draft(page: &Page) -> Drafted {
    let all = &page.documents().all;
    let top_folder = |document: &Tied| document.path.split_once('/').map_or("", |(top, _)| top);
    let mut listed: Vec<&Tied> = all.iter().filter(|document| document.is_listed).collect();
    listed.order_by(|document| {
        (top_folder(document).starts_with('.'), top_folder(document), paths::folder(document.path))
    });
    let groups = listed.chunk_by(|a, b| top_folder(a) == top_folder(b)).map(|documents| Group {
        title: match top_folder(documents[0]) {
            "" => page.text("documents.at_the_top").to_owned(),
            folder => markdown::code(&format!("{folder}/")),
        },
        entries: documents.iter().map(|document| entry(page, document)).collect(),
    });
    let stale: Vec<&Tied> = all.iter().filter(|document| !document.missing.is_empty()).collect();
    let view = View {
        stale: Table::new(&stale, 8, 100, |document| {
            Row::new(page.location(document.path, document.missing[0].line), String::new(), missing(page, document))
        }),
        groups: groups.collect(),
        left_out: all.len() - listed.len(),
        total: all.len(),
    };
    page.note("documents.md", Front::new("guide"), &view)
}

fn entry(page: &Page, document: &Tied) -> Entry {
    let title = markdown::text(&document.prose.title);
    let opening = markdown::text(&document.prose.opening);
    let folder = paths::folder(document.path);
    let is_shown = !folder.is_empty() && !document.prose.text.is_empty() && page.plan.listing_folder(folder) == folder;
    let shown = link_document(page, document.path, &format!("{folder}/")).filter(|_| is_shown);
    Entry {
        heading: markdown::code(document.path),
        about: if title.is_empty() || opening.is_empty() {
            title + &opening
        } else {
            [&title, page.text("common.colon"), &opening].concat()
        },
        whole: shown.or_else(|| crate::write::wiki::source_link::outside(page, document.path)).unwrap_or_default(),
        named: page.list(document.named.iter().map(|&symbol| page.link(symbol)), MAX_NAMED),
        missing: missing(page, document),
    }
}

pub fn missing(page: &Page, document: &Tied) -> String {
    page.list(document.missing.iter().map(|mention| markdown::code(&mention.text)), MAX_MISSING)
}
