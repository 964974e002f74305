//! The authors' words on pages: READMEs, whole doc comments, and `guides/documents.md`.

pub mod comments;
mod guide;
pub mod quoted;
pub mod sections;
mod ties;

pub use guide::plan;
pub use ties::Documents;

use super::page::Page;
use super::{markdown, source_link};
use crate::base::paths;

const GUIDE: &str = "guides/documents.md";

/// Blocks of Markdown in a callout, which sets them apart from what obs says.
fn callout(title: &str, is_folded: bool, blocks: &[String]) -> String {
    let mut text = format!("> [!quote]{} {title}", if is_folded { "-" } else { "" });
    // A list that does not count from 1 cannot follow the title directly.
    let number = blocks.first().and_then(|first| first.split_once(". ")?.0.parse::<u64>().ok());
    if number.is_some_and(|number| number != 1) {
        text.push_str("\n>");
    }
    for line in blocks.join("\n\n").lines() {
        text.extend(["\n> ", line]);
    }
    text
}

/// A link to the page that shows a document, or else to its entry in the guide.
fn link_document(page: &Page, path: &str, label: &str) -> Option<String> {
    let document = page.documents().at(path)?;
    let folder = paths::folder(path);
    let shows_it = !folder.is_empty() && page.plan.listing_folder(folder) == folder;
    if shows_it && page.graph.readme(folder).is_some_and(|(readme, _)| readme == path) {
        return Some(page.link_folder(folder, label));
    }
    page.planned(GUIDE)?;
    let mut link = String::new();
    markdown::push_wikilink(&mut link, &[page.link_prefix, GUIDE], document.is_listed.then_some(path), label);
    Some(link)
}

/// Where a link in the document at `from` leads in the vault. `None` if it leads nowhere.
fn follow(page: &Page, from: &str, address: &str, label: &str) -> Option<String> {
    let written = address.split(['#', '?']).next().filter(|written| !written.is_empty())?;
    let written = percent_encoding::percent_decode_str(written).decode_utf8().ok()?;
    let path = match written.strip_prefix('/') {
        Some(from_root) => paths::join("", from_root)?,
        None => paths::join(paths::folder(from), &written)?,
    };
    if let Some(file) = page.graph.file_at(&path) {
        return Some(page.link_as(page.graph[file].symbol, label));
    }
    if page.plan.listing_folder(&path) == path {
        return Some(page.link_folder(&path, label));
    }
    link_document(page, &path, label).or_else(|| {
        let exists = page.graph.inventory.paths.binary_search_by(|known| known.as_str().cmp(&path)).is_ok();
        // Obsidian would take a relative link to Markdown for one to a note.
        let place = if path.ends_with(".md") { markdown::code(&path) } else { source_link::source(page, &path, None) };
        let is_named = paths::file_name(label) == paths::file_name(&path);
        let cited = || page.say("guides.at", &[("what", &markdown::text(label)), ("where", &place)]);
        exists.then(|| if is_named { place.clone() } else { cited() })
    })
}
