//! What opens every file, class and hub page: properties, title, whereabouts and description.

use super::excerpt::Excerpt;
use super::folder::grouped;
use super::relations::Relations;
use crate::base::paths;
use crate::base::text::shorten;
use crate::graph::{File, FileRole, Supporting, SymbolId};
use crate::write::describe::Prose;
use crate::write::wiki::documents::{comments, sections};
use crate::write::wiki::page::{Front, Page};
use crate::write::wiki::{markdown, source_link};
use serde::Serialize;
use std::collections::BTreeMap;

const MAX_SIGNATURE_CHARS: usize = 600;

#[derive(Serialize, Hash)]
pub struct Header<'p> {
    title: String,
    /// The source link, what it is, and the pages above it.
    facts: Vec<String>,
    /// A fenced block; empty for a file.
    signature: String,
    /// Only a hub has it.
    source: Option<Excerpt<'p>>,
    plain_words: Vec<String>,
    /// Its routes, tables and other ties to the system.
    parts: Relations,
    if_changed: Vec<String>,
}

pub fn paragraphs(page: &Page, all: Vec<Prose>) -> Vec<String> {
    all.iter().map(|it| page.prose(it)).filter(|it| !it.is_empty()).collect()
}

pub fn header<'p>(page: &'p Page, id: SymbolId, if_changed: Vec<String>) -> Header<'p> {
    let graph = page.graph;
    let symbol = &page.graph[id];
    let file = page.graph.file_of(id);
    let is_file = symbol.def.is_none();
    let mut facts = vec![source_link::source(page, &file.path, (!is_file).then_some((symbol.line, symbol.end_line)))];
    if is_file {
        let language = page.language_name(file.language);
        facts.push(page.say("symbol.size", &[("language", &language), ("n", &grouped(file.lines as usize))]));
        facts.extend(role_name(page, file).map(str::to_owned));
        facts.push(page.say("symbol.in", &[("parent", &link_up(page, paths::folder(&file.path)))]));
    } else {
        let kind = page.kind_name(id);
        let file = page.link_as(file.symbol, paths::file_name(&file.path));
        match graph.owner(id) {
            Some(owner) if symbol.kind.is_callable() => {
                facts.push(page.say("symbol.member_of", &[("kind", &kind), ("parent", &page.link(owner))]));
                facts.push(page.say("symbol.in", &[("parent", &file)]));
            }
            _ => facts.push(page.say("symbol.defined_in", &[("kind", &kind), ("parent", &file)])),
        }
    }
    facts.extend(page.link_feature(symbol.file).map(|it| page.say("symbol.part_of", &[("feature", &it)])));

    let documents = sections::naming(page, id);
    if !documents.is_empty() {
        facts.push(page.say("documents.named_in", &[("documents", &documents)]));
    }
    let mut plain_words = comments::whole(page, id);
    let rest =
        if plain_words.is_empty() { page.describer.plain_words(id) } else { vec![page.describer.beyond_doc(id)] };
    let told = Prose(rest.iter().flat_map(|paragraph| paragraph.0.iter().cloned()).collect());
    plain_words.extend(paragraphs(page, rest));
    plain_words.extend(super::parts::rule(page, id).filter(|rule| !rule.is_empty()));
    let signature = shorten(graph.signature(id), MAX_SIGNATURE_CHARS);
    let mut parts = Relations::default();
    parts.add_parts(page, id, &told);
    Header {
        parts,
        title: markdown::text(page.name_of(id)),
        facts,
        signature: if signature.is_empty() { signature } else { markdown::fence(file.language, &signature) },
        source: symbol.kind.is_callable().then_some(Excerpt { page, symbol: id }),
        plain_words,
        if_changed,
    }
}

pub fn front(page: &Page, kind: &'static str, id: SymbolId) -> Front {
    let symbol = &page.graph[id];
    let file = page.graph.file_of(id);
    let mut front = Front::new(kind).feature(page.feature_page(symbol.file)).text("path", &file.path);
    let mut lines = file.lines;
    if symbol.def.is_some() {
        front = front.text("symbol", &symbol.qualified_name);
        lines = symbol.end_line.saturating_sub(symbol.line) + 1;
    }
    // A file of constants or re-exports has nothing to test.
    let has_code =
        symbol.def.is_some() || page.graph.symbols_in(symbol.file).any(|it| page.graph[it].kind.is_callable());
    if page.graph.has_tests() && page.graph.is_own(id) && has_code {
        front = front.text("tested", if page.graph.is_tested(id) { "yes" } else { "no" });
    }
    front
        .text("description", &page.describer.summary(id).plain())
        .text("language", file.language)
        .number("lines", lines as usize)
}

/// Nothing for the project's core.
pub fn role_name<'p>(page: &'p Page, file: &File) -> Option<&'p str> {
    let key = match (file.role, file.supporting) {
        (FileRole::Source, None) => return None,
        (FileRole::Source, Some(Supporting::Migration)) => "kinds.migrations",
        (FileRole::Source, Some(Supporting::Translation)) => "kinds.translations",
        (FileRole::Source, Some(Supporting::UiKit)) => "kinds.ui_kit",
        (FileRole::Source, Some(Supporting::Icon)) => "kinds.icons",
        (FileRole::Source, Some(Supporting::Preview)) => "kinds.previews",
        (FileRole::Test, _) => "kinds.test_code",
        (FileRole::Generated, _) => "kinds.generated_code",
        (FileRole::Vendored, _) => "kinds.vendored_code",
    };
    Some(page.text(key))
}

/// The files outside the core, under the name of each role.
pub fn files_by_role<'p>(page: &'p Page) -> Vec<(&'p str, Vec<&'p File>)> {
    let mut groups: BTreeMap<_, Vec<&File>> = BTreeMap::new();
    for file in page.graph.files.iter().filter(|file| !file.is_core()) {
        groups.entry((file.supporting, file.role)).or_default().push(file);
    }
    groups.into_values().filter_map(|files| Some((role_name(page, files[0])?, files))).collect()
}

/// A link to the page that lists what is in `folder`, named after that page.
pub fn link_up(page: &Page, folder: &str) -> String {
    match page.plan.listing_folder(folder) {
        "" => page.link_folder("", page.project_name),
        listing => page.link_folder(listing, &format!("{listing}/")),
    }
}
