//! `project.md`: what the project is, where to start, and a way to every page.

use super::folder::{self, Contents, grouped, rounded};
use super::header::files_by_role;
use super::readme;
use crate::analyse::{Feature, Standing};
use crate::base::order::Order;
use crate::graph::File;
use crate::write::wiki::context::Shelf;
use crate::write::wiki::features;
use crate::write::wiki::page::{Drafted, Front, Page};
use crate::write::wiki::plan::PlannedPage;
use crate::write::wiki::system;
use crate::write::wiki::table::{Row, Table};
use crate::write::wiki::{guides, markdown};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const KEY_FILES: usize = 8;
const NAMED_AREAS: usize = 5;
/// The key symbols are looked for in this many of the most important files.
const FILES_TO_SEARCH: usize = 60;

#[derive(Serialize, Hash)]
struct View {
    facts: Vec<String>,
    /// The project's own tagline, with where it is from.
    readme: String,
    /// Its kind, its languages and where it starts.
    summary: String,
    about: String,
    service_diagram: String,
    system: Vec<Listed>,
    overviews: Vec<Listed>,
    guides: Vec<Listed>,
    views: Vec<Listed>,
    /// The chapters, and on one line the features that lie under or beside them.
    features: Table,
    other_features: String,
    key_files: Table,
    key_symbols: Table,
    contents: Contents,
    languages: Vec<Language>,
    /// The sizes of the code outside the core, and of that in languages that are not read.
    other_code: Vec<String>,
    skipped: Table,
    /// Roughly how many pages the budget left out; empty if none.
    left_out: String,
    max_pages: String,
}

#[derive(Serialize, Hash)]
struct Listed {
    link: String,
    about: String,
}

#[derive(Serialize, Hash)]
struct Language {
    name: String,
    files: String,
    lines: String,
}

pub fn draft(page: &Page, planned: &PlannedPage) -> Drafted {
    let graph = page.graph;
    let core = || graph.files.iter().filter(|file| file.is_core());
    let listed = |shelf: Shelf| -> Vec<Listed> {
        page.shelf(shelf)
            .map(|it| Listed { link: page.link_path(&it.path, &it.title), about: it.blurb.to_string() })
            .collect()
    };
    let (chapters, others): (Vec<&Feature>, Vec<&Feature>) =
        page.analysis.features().iter().partition(|feature| feature.standing == Standing::Chapter);
    let languages = languages(page, core());
    let mut facts: Vec<String> = Vec::new();
    if !languages.is_empty() {
        facts.push(page.list(languages.iter().map(|it| it.name.clone()), 4));
        facts.push(folder::size(page, core()));
    }
    let other_code = files_by_role(page)
        .into_iter()
        .map(|(role, files)| page.say("home.other_code", &[("role", &role), ("size", &folder::size(page, files))]));

    let ranked = page.analysis.ranked_files();
    let mut centres = page.analysis.centres_of_areas(graph);
    centres.truncate(KEY_FILES);
    let (about, key_symbols, key_files) = if centres.is_empty() {
        let key_files = if ranked.len() > 3 { &ranked[..KEY_FILES.min(ranked.len() / 2)] } else { &[] };
        let key_symbols = folder::key_symbols(page, &ranked[..ranked.len().min(FILES_TO_SEARCH)], KEY_FILES);
        (page.prose(&page.describer.folder("")), key_symbols, key_files)
    } else {
        let areas: Vec<String> =
            page.analysis.main_areas().take(NAMED_AREAS).map(|area| features::heading(page, area.id)).collect();
        (page.say("home.areas", &[("areas", &page.all_of(&areas))]), folder::symbol_table(page, &centres), &[][..])
    };
    let view = View {
        facts,
        readme: readme::tagline(page),
        summary: guides::summary(page),
        about,
        service_diagram: system::service_diagram(page),
        system: listed(Shelf::System),
        overviews: listed(Shelf::Overview),
        guides: listed(Shelf::Guide),
        views: listed(Shelf::View),
        features: features::table(page, &chapters),
        other_features: page.list(others.iter().map(|feature| features::link(page, feature.id)), usize::MAX),
        key_files: Table::new(key_files, KEY_FILES, KEY_FILES, |&file| {
            Row::new(page.link(graph[file].symbol), String::new(), page.summary(graph[file].symbol))
        }),
        key_symbols,
        contents: folder::contents(page, planned, ""),
        languages,
        other_code: other_code.chain(unread(page)).collect(),
        skipped: Table::new(page.skipped, 5, 50, |(path, reason)| {
            Row::new(markdown::code(path), String::new(), markdown::text(reason))
        }),
        left_out: if *page.plan.left_out > 0 { rounded(*page.plan.left_out) } else { String::new() },
        max_pages: grouped(page.config.max_pages),
    };
    page.note("project.md", Front::new("overview"), &view)
}

fn unread(page: &Page) -> Option<String> {
    let counts = page
        .unread_languages
        .iter()
        .map(|unread| format!("{} ({})", markdown::text(&unread.language), grouped(unread.files)));
    let languages = page.list(counts, page.unread_languages.len());
    (!page.unread_languages.is_empty()).then(|| page.say("home.unread", &[("languages", &languages)]))
}

/// The largest first.
fn languages<'f>(page: &Page, files: impl Iterator<Item = &'f File>) -> Vec<Language> {
    let mut sizes: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for file in files {
        let (files, lines) = sizes.entry(page.language_name(file.language)).or_default();
        (*files, *lines) = (*files + 1, *lines + file.lines as usize);
    }
    let mut sizes: Vec<_> = sizes.into_iter().collect();
    sizes.order_by(|&(_, (_, lines))| Reverse(lines));
    let language =
        |(name, (files, lines))| Language { name: markdown::text(name), files: grouped(files), lines: rounded(lines) };
    sizes.into_iter().map(language).collect()
}
