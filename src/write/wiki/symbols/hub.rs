//! The page of a function that much of the project calls.

use super::header::{Header, front, header};
use super::relations::{self, Relations, located_links, sources, split_tests};
use super::{diagrams, entry};
use crate::graph::{EdgeKind, SymbolId};
use crate::write::describe::Prose;
use crate::write::wiki::page::{Drafted, Page};
use crate::write::wiki::table::Table;
use serde::Serialize;

#[derive(Serialize, Hash)]
struct View<'p> {
    header: Header<'p>,
    inheritance: Relations,
    diagram: String,
    callers: Table,
    /// Uses that are not in `callers`: as a value, and from tests.
    other_uses: Relations,
    callees: Table,
    has_guesses: bool,
}

pub fn draft(page: &Page, hub: SymbolId, if_changed: Vec<String>) -> Drafted {
    let (callers, tests) = split_tests(page, sources(page.graph, hub, EdgeKind::is_call));
    let callees = relations::callees(page, hub);
    let mut inheritance = Relations::default();
    let mut other_uses = Relations::default();
    inheritance.add_inheritance(page, hub, 12, &Prose::default());
    other_uses.add(page, "symbol.referenced_by", located_links(page, &entry::referrers(page, hub, &callers), 8));
    other_uses.add(page, "symbol.tests", located_links(page, &tests, 6));
    let view = View {
        header: header(page, hub, if_changed),
        inheritance,
        diagram: diagrams::around_hub(page, hub, &callers, &callees),
        callers: relations::table(page, &callers),
        other_uses,
        callees: relations::callee_table(page, &callees),
        has_guesses: callers.iter().chain(&callees).any(|it| it.is_guess()),
    };
    page.note("hub.md", front(page, "hub", hub).number("callers", page.analysis.fan_in(hub)), &view)
}
