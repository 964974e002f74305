//! The page of a source file: what it defines, what it needs and what needs it.

use super::diagrams;
use super::entry::{self, Group};
use super::header::{Header, front, header};
use super::imports::{Imports, imports};
use super::relations::{self, links, targets};
use crate::base::order::Order;
use crate::graph::{DefFlags, EdgeKind, SymbolId, SymbolKind, Visibility};
use crate::write::wiki::markdown;
use crate::write::wiki::page::{Drafted, Page};
use crate::write::wiki::table::{Row, Table};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Fewer functions than this read better as one list, in the author's order.
const MIN_TO_GROUP: usize = 6;

#[derive(Serialize, Hash)]
struct View<'p> {
    header: Header<'p>,
    /// How its classes and functions call each other.
    diagram: String,
    classes: Table,
    /// Whether none of `classes` is a struct, an interface or the like.
    only_classes: bool,
    /// Methods written here for a type from another file.
    extensions: Table,
    groups: Vec<Group>,
    values: Table,
    /// What its top level calls.
    on_load: Table,
    /// Tests or generated definitions, which get rows only.
    minor: Table,
    is_generated: bool,
    /// Links to pages of this file's symbols that nothing above lists.
    other_pages: String,
    imports: Imports,
}

pub fn draft(page: &Page, id: SymbolId) -> Drafted {
    let graph = page.graph;
    let file = page.graph[id].file;
    let [mut values, mut functions, mut types, mut minor] = [const { Vec::new() }; 4];
    for member in page.plan.members(id) {
        match graph[member].kind {
            kind if !graph.is_own(member) => minor.extend((!kind.is_value()).then_some(member)),
            kind if kind.is_value() => values.push(member),
            kind if !kind.is_type() => functions.push(member),
            _ if page.plan.own_page(member).is_none() => types.push(member),
            _ => {}
        }
    }
    let [mut classes, mut extensions, mut other_pages] = [const { Vec::new() }; 3];
    for symbol in graph.symbols_in(file).filter(|&it| graph.is_own(it)) {
        let has_page = page.plan.own_page(symbol).is_some();
        let owner = graph.owner(symbol);
        if has_page && graph[symbol].kind.is_type() {
            classes.push(symbol);
        } else if graph[symbol].kind.is_callable() && owner.is_some_and(|owner| graph[owner].file != file) {
            extensions.push(symbol);
        } else if has_page
            && functions.binary_search(&symbol).is_err()
            && owner.is_none_or(|it| page.plan.own_page(it).is_none())
        {
            other_pages.push(symbol);
        }
    }

    minor.order_by(|&it| !graph[it].name.to_ascii_lowercase().contains("test"));
    let is_own = graph.is_own(id);
    let on_load = if is_own { targets(graph, id, EdgeKind::is_call) } else { Vec::new() };
    let view = View {
        header: header(page, id, Vec::new()),
        diagram: diagrams::calls_among(page, &[&classes[..], &functions].concat()),
        extensions: extension_table(page, extensions),
        only_classes: classes.iter().all(|&it| graph[it].kind == SymbolKind::Class),
        classes: entry::classes(page, classes),
        groups: groups(page, functions, &types),
        values: entry::values(page, values),
        on_load: relations::table(page, &on_load),
        minor: Table::new(&minor, if is_own { 5 } else { 15 }, 80, |&symbol| minor_row(page, symbol)),
        is_generated: !is_own && !graph.is_test(id),
        other_pages: entry::names(page, &other_pages, 0),
        imports: imports(page, file),
    };
    page.note("file.md", front(page, "file", id), &view)
}

fn groups(page: &Page, mut functions: Vec<SymbolId>, types: &[SymbolId]) -> Vec<Group> {
    let graph = page.graph;
    let mut internal = Vec::new();
    let mut objects: BTreeMap<SymbolId, Vec<SymbolId>> = BTreeMap::new();
    for &function in &functions {
        if let Some(object) = graph[function].parent.filter(|&it| graph[it].kind.is_value()) {
            objects.entry(object).or_default().push(function);
        }
    }
    objects.retain(|_, methods| methods.len() > 2);
    functions.retain(|&it| graph[it].parent.is_none_or(|parent| !objects.contains_key(&parent)));
    if functions.len() >= MIN_TO_GROUP {
        let is_public = |&it: &SymbolId| {
            graph[it].visibility == Visibility::Public && !graph[it].flags.contains(DefFlags::LOCAL)
                || graph
                    .edges_to(it)
                    .any(|edge| edge.is_sure_call() && edge.file != graph[it].file && graph.is_own(edge.from))
        };
        if functions.iter().any(is_public) {
            (functions, internal) = functions.into_iter().partition(is_public);
        }
        functions.order_by(|&it| Reverse(page.analysis.is_hub(it)));
    }
    let all = [("symbol.functions", &functions[..]), ("symbol.types", types), ("symbol.helpers", &internal)];
    let of_objects = objects.iter().filter_map(|(&object, methods)| {
        let title = page.say("symbol.methods_of", &[("object", &markdown::code(&graph[object].qualified_name))]);
        entry::group(page, &title, methods)
    });
    of_objects
        .chain(all.into_iter().filter_map(|(title, symbols)| entry::group(page, page.text(title), symbols)))
        .collect()
}

fn extension_table(page: &Page, mut methods: Vec<SymbolId>) -> Table {
    methods.order_by(|&it| page.plan.own_page(it).is_none());
    let with_page = methods.iter().filter(|&&it| page.plan.own_page(it).is_some()).count();
    Table::new(&methods, 15, with_page.max(80), |&method| {
        Row::new(page.link(method), page.line_of(method), page.summary(method))
    })
}

/// A test with the project code that it calls, or a class of tests with their names.
fn minor_row(page: &Page, symbol: SymbolId) -> Row {
    let graph = page.graph;
    let about = if graph[symbol].kind.is_type() {
        let methods: Vec<SymbolId> = graph.children(symbol).filter(|&it| graph[it].kind.is_callable()).collect();
        entry::names(page, &methods, 5)
    } else {
        let mut callees = targets(graph, symbol, EdgeKind::is_call);
        callees.retain(|it| !it.is_guess() && graph.is_own(it.symbol));
        links(page, &callees, 4)
    };
    Row::new(markdown::code(&graph[symbol].qualified_name), page.line_of(symbol), about)
}
