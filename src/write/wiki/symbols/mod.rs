//! The pages of the plan: home, folders, files, classes and hubs.

mod class;
mod diagrams;
mod entry;
mod excerpt;
mod file;
mod folder;
pub mod header;
mod home;
mod hub;
mod imports;
mod parts;
pub mod readme;
mod relations;

use super::page::{Drafted, Page};
use super::plan::{PlannedPage, Topic};

/// "If you change it", for a page that has it. It follows a change through much of the project.
pub fn if_changed(page: &Page, planned: &PlannedPage) -> Vec<String> {
    match planned.topic {
        Topic::Symbol(symbol) if page.graph[symbol].def.is_some() => {
            header::paragraphs(page, page.describer.if_changed(symbol))
        }
        _ => Vec::new(),
    }
}

pub fn draft(page: &Page, planned: &PlannedPage, if_changed: Vec<String>) -> Drafted {
    match planned.topic {
        Topic::Folder("") => home::draft(page, planned),
        Topic::Folder(path) => folder::draft(page, planned, path),
        Topic::Symbol(symbol) if page.graph[symbol].def.is_none() => file::draft(page, symbol),
        Topic::Symbol(symbol) if page.graph[symbol].kind.is_type() => class::draft(page, symbol, if_changed),
        Topic::Symbol(symbol) => hub::draft(page, symbol, if_changed),
    }
}
