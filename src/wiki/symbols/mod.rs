//! The pages of the plan: home, folders, files, classes and hubs.

use super::page::{Drafted, Front, Page};
use super::plan::{PlannedPage, Topic};
use super::site::Shelf;
use super::templates::{Source, embed};
use serde::Serialize;

pub const SOURCES: &[Source] = embed!["file.md"];

#[derive(Serialize, Hash)]
struct View {
    title: String,
    headings: Vec<String>,
    links: Vec<String>,
}

pub fn draft(page: &Page, planned: &PlannedPage) -> Drafted {
    let graph = page.graph;
    let headings = planned.entries.iter().filter_map(|&it| page.plan.heading(it)).collect();
    let mut links: Vec<String> = planned.subfolders.iter().map(|it| page.link_folder(it, it)).collect();
    links.extend(planned.files.iter().map(|&it| page.link(graph[it].symbol)));
    let (kind, title) = match planned.topic {
        Topic::Folder("") => {
            let shelves = [Shelf::Overview, Shelf::Guide, Shelf::Feature, Shelf::View];
            links.extend(shelves.iter().flat_map(|&it| page.shelf(it)).map(|it| page.link_path(&it.path, &it.title)));
            ("overview", page.project_name)
        }
        Topic::Folder(path) => ("folder", path),
        Topic::Symbol(symbol) if graph[symbol].def.is_none() => {
            links.extend(graph.symbols_in(graph[symbol].file).map(|it| page.link(it)));
            ("file", page.name_of(symbol))
        }
        Topic::Symbol(symbol) => (if graph[symbol].kind.is_type() { "class" } else { "hub" }, page.name_of(symbol)),
    };
    page.note("file.md", Front::new(kind), &View { title: super::markdown::text(title), headings, links })
}
