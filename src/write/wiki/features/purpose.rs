//! What a feature is for: in the authors' words, by what its routes do, or by what it is built around.

use super::{operations, parts, with_summary};
use crate::analyse::{Feature, Origin, speaks_for_folder};
use crate::base::paths;
use crate::base::text::key_words;
use crate::graph::{FileId, SymbolId};
use crate::write::describe::{Prose, Span};
use crate::write::wiki::context::Wiki;
use crate::write::wiki::page::Page;
use std::collections::BTreeMap;

/// So many files stand for a feature of odds and ends.
const NAMED_FILES: usize = 5;
/// A folder that is named after an area speaks for it if it holds one in so many of its files.
const FOLDER_SHARE: usize = 3;

/// For a list of features.
pub fn line(page: &Page, feature: &Feature) -> String {
    if let Some(words) = words(page, feature) {
        return page.prose(&words);
    }
    // Tables and paths name what it is about; counts alone do not.
    let census = parts::census(page, feature);
    if census.contains(['`', '[']) {
        return page.say("feature.has", &[("parts", &census)]);
    }
    let facts: Vec<String> =
        [page.prose(&names(page, feature)), census].into_iter().filter(|it| !it.is_empty()).collect();
    facts.join(page.text("feature.between_counts"))
}

/// In a sentence, or else by the names of its main code.
pub fn blurb(wiki: &Wiki, feature: &Feature) -> Prose {
    words(wiki, feature).unwrap_or_else(|| names(wiki, feature))
}

/// For the top of its page.
pub fn paragraphs(page: &Page, feature: &Feature, blurb: &Prose) -> Vec<String> {
    let mainstays = page.analysis.mainstays_of(page.graph, feature);
    let mut lines = Vec::new();
    if matches!(blurb.0.first(), Some(Span::Text(_) | Span::Code(_))) {
        lines.push(page.prose(blurb));
    }
    let census = parts::census(page, feature);
    if !census.is_empty() {
        lines.push(page.say("feature.consists_of", &[("parts", &census)]));
    }
    if !mainstays.is_empty() {
        lines.push(page.text("feature.built_around").to_owned());
        let items = mainstays.iter().map(|&it| format!("- {}", with_summary(page, page.link(it), it)));
        lines.push(items.collect::<Vec<_>>().join("\n"));
    }
    let origin = match feature.origin {
        Origin::Pinned => "feature.pinned",
        Origin::SharedName => "feature.shared_name",
        Origin::Rest => "feature.rest",
        Origin::Area(_) | Origin::Folder | Origin::File(_) => return lines,
    };
    lines.push(page.text(origin).to_owned());
    lines
}

/// The summary of a symbol or file that has a doc comment.
pub fn author_words(wiki: &Wiki, symbol: SymbolId) -> Option<Prose> {
    wiki.graph[symbol].is_documented.then(|| wiki.describer.summary(symbol)).filter(|words| !words.is_empty())
}

fn words(wiki: &Wiki, feature: &Feature) -> Option<Prose> {
    let of_routes = || operations::sentence(wiki, feature).map(|sentence| Prose(vec![Span::Text(sentence)]));
    on_package(wiki, feature).or_else(of_routes).or_else(|| on_main_type(wiki, feature))
}

/// The comment on its main file or its package, or the opening of its README.
fn on_package(wiki: &Wiki, feature: &Feature) -> Option<Prose> {
    let graph = wiki.graph;
    let folder = match feature.origin {
        Origin::File(file) => return author_words(wiki, graph[file].symbol),
        Origin::Folder => namesake_folder(wiki, feature, 2).unwrap_or(&feature.folder),
        Origin::Area(_) => namesake_folder(wiki, feature, FOLDER_SHARE)?,
        Origin::Pinned | Origin::SharedName | Origin::Rest => return None,
    };
    let is_head = |&&file: &&FileId| paths::folder(graph.path(file)) == folder && speaks_for_folder(graph.path(file));
    let comment = feature.files.iter().filter(is_head).find_map(|&file| author_words(wiki, graph[file].symbol));
    // One that starts in lower case is a remark on the line below it.
    let comment = comment.filter(|words| !words.plain().starts_with(|first: char| first.is_ascii_lowercase()));
    comment.or_else(|| Some(wiki.describer.readme_summary(folder)).filter(|words| !words.is_empty()))
}

/// The outermost folder that has the feature's name and over one in `share` of its files.
fn namesake_folder<'f>(wiki: &Wiki, feature: &Feature, share: usize) -> Option<&'f str> {
    let mut counts: BTreeMap<&'static str, usize> = BTreeMap::new();
    for folder in feature.files.iter().flat_map(|&file| paths::ancestors(wiki.graph.path(file))) {
        *counts.entry(folder).or_default() += 1;
    }
    let name = key_words(&feature.name).concat();
    let is_namesake = |folder: &str| {
        let own = key_words(paths::file_name(folder)).concat();
        !own.is_empty() && (name.ends_with(&own) || own.starts_with(&name)) && paths::is_within(folder, &feature.folder)
    };
    counts
        .into_iter()
        .find(|&(folder, count)| count * share > feature.files.len() && is_namesake(folder))
        .map(|it| it.0)
}

/// One type speaks for a feature of many files only if it bears the feature's name; for an area, only that name.
fn on_main_type(wiki: &Wiki, feature: &Feature) -> Option<Prose> {
    let speaks = |&it: &SymbolId| match feature.origin {
        _ if feature.files.len() <= 2 => true,
        Origin::Rest => false,
        Origin::Area(_) => key_words(&wiki.graph[it].name) == key_words(&feature.name),
        _ => feature.is_named_by(&wiki.graph[it].name),
    };
    let main = wiki.analysis.mainstays_of(wiki.graph, feature).into_iter().find(speaks)?;
    let Prose(words) = author_words(wiki, main)?;
    Some(Prose([link(wiki, main), Span::Text(wiki.text("common.colon").into())].into_iter().chain(words).collect()))
}

fn names(wiki: &Wiki, feature: &Feature) -> Prose {
    let named = if feature.origin == Origin::Rest && feature.files.len() > 1 {
        let files = wiki.analysis.ranked(wiki.graph, &feature.files);
        files.into_iter().take(NAMED_FILES).map(|it| wiki.graph[it].symbol).collect()
    } else {
        wiki.analysis.mainstays_of(wiki.graph, feature)
    };
    let comma = Span::Text(wiki.text("common.comma").into());
    Prose(named.into_iter().flat_map(|it| [comma.clone(), link(wiki, it)]).skip(1).collect())
}

fn link(wiki: &Wiki, to: SymbolId) -> Span {
    let symbol = &wiki.graph[to];
    let label = if symbol.def.is_some() { symbol.name.as_str() } else { paths::tail(&symbol.qualified_name) };
    Span::Link { to, label: label.to_owned() }
}
