//! `system/data.md`: the tables, area by area.

use super::links::{code_link, part_links, ranked, unread};
use super::{entities, stores};
use crate::analyse::FeatureId;
use crate::base::order::Order;
use crate::base::text::{is_among, split_identifier};
use crate::graph::SymbolId;
use crate::graph::system::{Access, Action, Column, Part, PartKind, Table, TableId, Tie};
use crate::write::wiki::grid::Grid;
use crate::write::wiki::page::{Drafted, Front, Page};
use crate::write::wiki::{features, markdown};
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MAX_ROWS: usize = 300;
const MAX_WRITERS: usize = 2;
/// So many stand for a table that has no comment.
const MAX_COLUMNS: usize = 5;
const MAX_FAULTS: usize = 10;
const CENTRAL_TABLES: usize = 5;
/// No more than these are taken in at a glance, and none is singled out.
const FEW_TABLES: usize = 8;
const MAX_NEIGHBOURS: usize = 4;
/// In characters. A longer comment on a table is more than a name for it.
const LONGEST_TITLE: usize = 24;
const MAX_TARGETS: usize = 8;
/// The first words of columns that nearly every table has.
const BOOKKEEPING: &str = "created updated deleted";

#[derive(Serialize, Hash)]
struct View {
    total: usize,
    unread: String,
    /// Where a schema does not parse.
    faults: String,
    central: Vec<String>,
    /// Which service or database has which tables, and what else holds data.
    stores: Vec<String>,
    polymorphic: Grid,
    areas: Vec<Area>,
}

#[derive(Serialize, Hash)]
struct Area {
    /// Empty if it is the only one.
    title: String,
    feature: String,
    diagram: String,
    tables: Grid,
}

pub fn draft(page: &Page) -> Drafted {
    let system = &page.graph.system;
    let mut by_feature: BTreeMap<(bool, Option<FeatureId>), Vec<TableId>> = BTreeMap::new();
    for table in system.table_ids() {
        let feature = page.analysis.feature_of_part(page.graph, Part::Table(table));
        by_feature.entry((feature.is_none(), feature)).or_default().push(table);
    }
    let is_only = by_feature.len() == 1;
    let area = |((_, feature), tables): ((bool, Option<FeatureId>), Vec<TableId>)| Area {
        title: match feature {
            _ if is_only => String::new(),
            Some(feature) => features::heading(page, feature),
            None => page.text("system.other_tables").to_owned(),
        },
        feature: feature.filter(|_| !is_only).map(|feature| features::link(page, feature)).unwrap_or_default(),
        diagram: entities::diagram(page, &tables),
        tables: grid(page, &tables, MAX_ROWS),
    };
    let view = View {
        total: system.tables.len(),
        unread: unread(page, PartKind::Tables),
        faults: page.list(system.faults.iter().map(|&fault| page.place(fault)), MAX_FAULTS),
        central: central(page),
        stores: stores::lines(page),
        polymorphic: polymorphic(page),
        areas: by_feature.into_iter().map(area).collect(),
    };
    page.note("data.md", Front::new("overview"), &view)
}

/// The tables that most others point to and most code uses, each with its weightiest neighbours.
fn central(page: &Page) -> Vec<String> {
    let system = &page.graph.system;
    if system.tables.len() <= FEW_TABLES {
        return Vec::new();
    }
    let users = |table: TableId| page.analysis.table_users(page.graph, table);
    let weight = |table: TableId| {
        let users = users(table);
        let ties = 2 * (users.tables.len() + users.polymorphic.len()) + entities::relations_from(system, table).len();
        let routes = 2 * users.writing_routes.len() + users.reading_routes.len();
        let code = own_accesses(page, &system[table]).len();
        // Much code on a table counts for less than many relations do.
        ties * (1 + routes).isqrt() * code.isqrt()
    };
    let weights: Vec<usize> = system.table_ids().map(weight).collect();
    let links = |mut tables: Vec<(TableId, bool)>| {
        tables.order_by(|&(table, is_sure)| (Reverse(weights[table.index()]), table, !is_sure));
        tables.dedup_by_key(|&mut (table, _)| table);
        page.list(
            tables.into_iter().map(|(table, is_sure)| page.unless_sure(page.link_table(table), is_sure)),
            MAX_NEIGHBOURS,
        )
    };
    let line = |id: TableId| {
        let targets = entities::relations_from(system, id).into_iter().filter(|relation| relation.to != id);
        let incoming = users(id).tables.iter().flat_map(|&other| entities::relations_from(system, other));
        let incoming =
            incoming.filter(|relation| relation.to == id).map(|relation| (relation.from, !relation.is_guess));
        let neighbours = [
            ("system.it_points_to", links(targets.map(|relation| (relation.to, !relation.is_guess)).collect())),
            (
                "system.pointed_to_by",
                links(incoming.chain(users(id).polymorphic.iter().map(|&other| (other, true))).collect()),
            ),
        ];
        let told = neighbours.iter().filter(|(_, tables)| !tables.is_empty());
        let sentences: Vec<String> = told.map(|(key, tables)| page.say(key, &[("tables", tables)])).collect();
        let name = match markdown::text(&system[id].comment) {
            comment if comment.is_empty() || comment.chars().count() > LONGEST_TITLE => page.link_table(id),
            comment => page.say("guides.at", &[("what", &page.link_table(id)), ("where", &comment)]),
        };
        if sentences.is_empty() {
            return name;
        }
        [name, sentences.join(page.text("guides.sentence_gap"))].join(page.text("common.colon"))
    };
    let mut tables: Vec<TableId> = system.table_ids().filter(|table| weights[table.index()] > 0).collect();
    tables.order_by(|table| Reverse(weights[table.index()]));
    tables.into_iter().take(CENTRAL_TABLES).map(line).collect()
}

/// A row for each set of targets.
fn polymorphic(page: &Page) -> Grid {
    let system = &page.graph.system;
    let mut by_targets: BTreeMap<Reverse<&[String]>, Vec<String>> = BTreeMap::new();
    for id in system.table_ids() {
        for column in &system[id].columns {
            if let Some(targets) = &column.polymorphic {
                let name = format!("{} {}", page.link_table(id), markdown::code(&column.name));
                by_targets.entry(Reverse(targets)).or_default().push(name);
            }
        }
    }
    let rows: Vec<_> = by_targets.into_iter().collect();
    Grid::new(page, ["system.columns", "system.points_to"], &rows, MAX_ROWS, |(Reverse(targets), columns)| {
        [page.list(columns.iter().cloned(), MAX_ROWS), any_of(page, targets)]
    })
}

/// What a polymorphic column points to.
pub fn any_of(page: &Page, targets: &[String]) -> String {
    let tables = targets.iter().filter_map(|name| page.graph.system.table_named(name)).map(Part::Table);
    let key = if targets.is_empty() { "system.any_table" } else { "system.any_of" };
    page.say(key, &[("tables", &part_links(page, tables, MAX_TARGETS))])
}

/// What generated code does to a table is done by the project's code that calls it, or not at all.
pub fn own_accesses(page: &Page, table: &Table) -> Vec<Access> {
    let graph = page.graph;
    let mut own = Vec::new();
    for &Access { by, action } in &table.accesses {
        let mut seen = FxHashSet::default();
        let mut pending = vec![by];
        while let Some(by) = pending.pop() {
            if graph.is_own(by.symbol) {
                own.push(Access { by, action });
            } else if !graph.is_test(by.symbol) && seen.insert(by.symbol) {
                let called = graph.overridden(by.symbol).chain([by.symbol]);
                pending
                    .extend(called.flat_map(|it| graph.edges_to(it)).filter(|edge| edge.is_sure_call()).map(Tie::of));
            }
        }
    }
    own.sort_unstable();
    own
}

pub fn grid(page: &Page, tables: &[TableId], limit: usize) -> Grid {
    let head = ["system.table", "system.table_holds", "system.model", "system.written_by"];
    Grid::new(page, head, tables, limit, |&id| {
        let table = &page.graph.system[id];
        let columns = || page.list(telling_columns(table).into_iter().map(|it| markdown::code(&it.name)), MAX_COLUMNS);
        [
            page.link_table(id),
            Some(purpose(page, id)).filter(|purpose| !purpose.is_empty()).unwrap_or_else(columns),
            table.models.first().map(|&model| page.link(model)).unwrap_or_default(),
            writers(page, table),
        ]
    })
}

/// A key tells nothing, unless it joins two tables.
fn telling_columns(table: &Table) -> Vec<&Column> {
    let is_joined = table.columns.iter().filter(|column| column.is_key).count() > 1;
    let mut columns: Vec<&Column> = table.columns.iter().filter(|column| is_joined || !column.is_key).collect();
    columns.order_by(|column| split_identifier(&column.name).first().is_some_and(|word| is_among(word, BOOKKEEPING)));
    columns
}

/// What makes its rows says more of a table than what removes them.
fn writers(page: &Page, table: &Table) -> String {
    let accesses = own_accesses(page, table);
    let writes = || accesses.iter().filter(|access| access.action.is_write());
    let keeping: FxHashSet<SymbolId> =
        writes().filter(|access| access.action != Action::Delete).map(|access| access.by.symbol).collect();
    let mut writers = ranked(page, writes().map(|access| access.by));
    writers.order_by(|tie| (!page.graph.is_core(tie.symbol), !keeping.contains(&tie.symbol)));
    page.list(writers.into_iter().map(|tie| code_link(page, tie)), MAX_WRITERS)
}

/// The author's words on a table, or else on its model.
pub fn purpose(page: &Page, id: TableId) -> String {
    let graph = page.graph;
    let table = &graph.system[id];
    // `Class Book.` and a list of tags are no words on it.
    let has_words = |model: SymbolId| {
        let prose = graph.doc(model).lines().take_while(|line| !line.trim_start().starts_with('@'));
        let mut words = prose.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric()));
        words.any(|word| !word.is_empty() && word != graph.name(model) && !is_among(word, "class model"))
    };
    match table.models.iter().find(|&&model| graph.is_own(model) && has_words(model)) {
        Some(&model) if table.comment.is_empty() => page.summary(model),
        _ => markdown::text(&table.comment),
    }
}
