//! How pages name the system's parts and the code that is tied to them.

use super::SETTINGS;
use crate::base::order::Order;
use crate::graph::system::{Part, PartKind, Place, TableId, Tie};
use crate::write::describe::shown_part;
use crate::write::wiki::markdown;
use crate::write::wiki::page::Page;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

impl Page<'_> {
    /// A link to a table's page, or its name if it has none.
    pub fn link_table(&self, table: TableId) -> String {
        let name = &self.graph.system[table].name;
        match &self.table_pages[table.index()] {
            Some(path) if path != self.path => self.link_path(path, name),
            _ => markdown::code(name),
        }
    }

    /// A link where the part has a page worth opening for it, and else its name as code.
    pub fn link_part(&self, part: Part) -> String {
        let name = shown_part(&self.graph.system, part);
        match part {
            Part::Table(table) => self.link_table(table),
            Part::Setting(_) if self.path != SETTINGS => self.link_path(SETTINGS, &name),
            Part::Service(_) | Part::Outside(_) => markdown::text(&name),
            _ => markdown::code(&name),
        }
    }

    /// The page that tells most of a part: for a service that of its folder, and else the one that lists it.
    pub fn page_of_part(&self, part: Part) -> Option<&str> {
        let system = &self.graph.system;
        let folder = if let Part::Service(at) = part { system.services[at].folder.as_deref() } else { None };
        match (part.table(), folder.and_then(|folder| self.plan.folder_page_within(folder))) {
            (Some(table), _) => self.table_pages[table.index()].as_deref(),
            (_, Some(path)) => Some(path),
            _ => self.planned(&super::page_of(system, part)).map(|page| page.path.as_str()),
        }
    }

    pub fn place(&self, at: Place) -> String {
        self.location(&at.path, at.line)
    }

    /// Marks what is no more than a guess.
    pub fn unless_sure(&self, text: String, is_sure: bool) -> String {
        if is_sure { text } else { text + self.text("symbol.guess") }
    }
}

/// The code outside tests that holds some ties, each symbol once: the sure and the important first.
pub fn ranked(page: &Page, ties: impl IntoIterator<Item = Tie>) -> Vec<Tie> {
    let mut ties: Vec<Tie> = ties.into_iter().filter(|tie| !page.graph.is_test(tie.symbol)).collect();
    ties.order_by(|tie| {
        (!tie.confidence.is_sure(), !page.graph.is_own(tie.symbol), Reverse(page.analysis.importance(tie.symbol)))
    });
    let mut seen = FxHashSet::default();
    ties.retain(|tie| seen.insert(tie.symbol));
    ties
}

pub fn code_link(page: &Page, tie: Tie) -> String {
    page.unless_sure(page.link_as(tie.symbol, page.name_of(tie.symbol)), tie.confidence.is_sure())
}

/// Links on one line to the code that holds some ties.
pub fn code_links(page: &Page, ties: impl IntoIterator<Item = Tie>, limit: usize) -> String {
    page.list(ranked(page, ties).into_iter().map(|tie| code_link(page, tie)), limit)
}

pub fn part_links(page: &Page, parts: impl IntoIterator<Item = Part>, limit: usize) -> String {
    let parts: Vec<Part> = parts.into_iter().collect();
    page.list(parts.into_iter().map(|part| page.link_part(part)), limit)
}

/// A sentence that names the frameworks whose parts of one kind obs cannot read; empty if there are none.
pub fn unread(page: &Page, kind: PartKind) -> String {
    let unread = page.graph.system.unread.iter().filter(|unread| unread.parts == kind);
    let names: Vec<String> = unread.map(|unread| markdown::text(&unread.framework)).collect();
    if names.is_empty() {
        return String::new();
    }
    let kind: &str = kind.into();
    page.say(&format!("system.unread_{kind}"), &[("frameworks", &page.list(names.into_iter(), usize::MAX))])
}
