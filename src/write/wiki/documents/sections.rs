//! What the pages of folders, features and symbols show of the project's documents, as Markdown.

use super::ties::Tied;
use super::{GUIDE, callout, comments, follow, guide, link_document, quoted};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{FileId, SymbolId};
use crate::index::formats::prose::Prose;
use crate::write::wiki::markdown;
use crate::write::wiki::page::Page;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// How much of a README is open before the rest is folded.
const OPEN_ON_FOLDER: usize = 4000;
const OPEN_ON_FEATURE: usize = 2500;
const MAX_READMES: usize = 4;
const MAX_TYPES: usize = 4;
const MAX_ON_SYMBOL: usize = 3;
const MAX_ON_FEATURE: usize = 10;

/// A folder's README; empty if it has none.
pub fn of_folder(page: &Page, folder: &str) -> String {
    page.graph.readme(folder).map(|(path, prose)| readme(page, path, prose, OPEN_ON_FOLDER)).unwrap_or_default()
}

/// The READMEs of a feature's folders, the comments on its `types`, and the documents that name its code.
pub fn of_feature(page: &Page, files: &[FileId], types: &[SymbolId]) -> Vec<String> {
    let mut blocks = Vec::new();
    let readmes = readmes_of(page, files);
    for (rank, &(path, prose)) in readmes.iter().take(MAX_READMES).enumerate() {
        blocks.push(readme(page, path, prose, if rank == 0 { OPEN_ON_FEATURE } else { 0 }));
    }
    let commented = types.iter().take(2 * MAX_TYPES).filter_map(|&symbol| {
        let comment = comments::whole(page, symbol);
        let title = page.say("documents.comment_on", &[("name", &page.link(symbol))]);
        (!comment.is_empty()).then(|| callout(&title, comment.concat().len() > OPEN_ON_FEATURE, &comment))
    });
    blocks.extend(commented.take(MAX_TYPES));

    let mut counts: BTreeMap<&str, usize> = readmes.iter().skip(MAX_READMES).map(|&(path, _)| (path, 1)).collect();
    let symbols = files.iter().flat_map(|&file| page.graph.symbols_in(file).chain([page.graph[file].symbol]));
    for document in symbols.flat_map(|symbol| page.documents().naming(symbol)) {
        *counts.entry(document.path).or_default() += 1;
    }
    counts.retain(|path, _| readmes.iter().take(MAX_READMES).all(|(shown, _)| shown != path));
    let mut others: Vec<&Tied> = counts.keys().filter_map(|path| page.documents().at(path)).collect();
    others.order_by(|document| Reverse(counts[document.path].ilog2()));
    if !others.is_empty() {
        blocks.push(page.say("documents.see_also", &[("documents", &links(page, &others, MAX_ON_FEATURE))]));
    }
    blocks.retain(|block| !block.is_empty());
    blocks
}

/// Links to the documents that name a symbol or file; empty if none does.
pub fn naming(page: &Page, symbol: SymbolId) -> String {
    let documents: Vec<&Tied> = page.documents().naming(symbol).collect();
    links(page, &documents, MAX_ON_SYMBOL)
}

fn links(page: &Page, documents: &[&Tied], limit: usize) -> String {
    let link = |document: &&Tied| link_document(page, document.path, document.path).unwrap_or_default();
    page.list(documents.iter().map(link), limit)
}

/// Those of the folders whose code is mostly among `files`, the one that covers most first.
fn readmes_of<'p>(page: &Page<'p>, files: &[FileId]) -> Vec<(&'static str, &'p Prose)> {
    let graph = page.graph;
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for folder in files.iter().flat_map(|&file| paths::ancestors(graph[file].path.as_str())) {
        *counts.entry(folder).or_default() += 1;
    }
    let is_covered = |folder: &str| 2 * counts[folder] > graph.core_files_within(folder).count();
    let folders = counts.keys().filter(|folder| !folder.is_empty());
    let mut readmes: Vec<_> =
        folders.filter_map(|folder| graph.readme(folder).filter(|_| is_covered(folder))).collect();
    readmes.order_by(|(path, _)| Reverse(counts[paths::folder(path)].ilog2()));
    readmes
}

fn readme(page: &Page, path: &'static str, prose: &Prose, open_bytes: usize) -> String {
    let mut blocks = quoted::blocks(&prose.text, &|address, label| follow(page, path, address, label));
    if blocks.is_empty() {
        return String::new();
    }
    let source = markdown::code(path);
    if prose.is_cut {
        blocks.push(page.say("documents.cut", &[("path", &source)]));
    }
    // A short rest is not worth a fold, and a heading stays with what follows it.
    let mut size = 0;
    let fits = |block: &&String| {
        size += block.len();
        size <= open_bytes
    };
    let is_short = 2 * blocks.iter().map(String::len).sum::<usize>() <= 3 * open_bytes;
    let mut open = if is_short { blocks.len() } else { blocks.iter().take_while(fits).count() };
    while open > 0 && open < blocks.len() && blocks[open - 1].ends_with(['*', ':', '：']) {
        open -= 1;
    }
    let (opening, rest) = blocks.split_at(open);
    let mut parts = Vec::new();
    if !opening.is_empty() {
        parts.push(callout(&page.say("documents.from", &[("path", &source)]), false, opening));
    }
    if !rest.is_empty() {
        let key = if opening.is_empty() { "documents.from" } else { "documents.rest_of" };
        parts.push(callout(&page.say(key, &[("path", &source)]), true, rest));
    }
    if let Some(document) = page.documents().at(path).filter(|document| !document.missing.is_empty()) {
        let guide = page.link_planned(GUIDE).unwrap_or_default();
        parts.push(page.say(
            "documents.is_stale",
            &[("path", &source), ("names", &guide::missing(page, document)), ("guide", &guide)],
        ));
    }
    parts.join("\n\n")
}
