//! Entity diagrams: tables, joined by the columns that point from one to another.

use crate::base::order::Order;
use crate::graph::system::{Part, System, TableId};
use crate::write::wiki::mermaid;
use crate::write::wiki::page::Page;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::fmt::Write;

/// More cannot be read.
const MAX_RELATIONS: usize = 20;
const MAX_LABEL_CHARS: usize = 60;

/// The columns of one table that point to another.
pub struct Relation<'g> {
    pub from: TableId,
    pub to: TableId,
    pub columns: Vec<&'g str>,
    pub is_guess: bool,
}

/// In order of the table pointed to.
pub fn relations_from(system: &System, from: TableId) -> Vec<Relation<'_>> {
    let mut relations: Vec<Relation> = Vec::new();
    for column in &system[from].columns {
        let Some(to) = column.references.as_ref().and_then(|name| system.table_named(name)) else { continue };
        match relations.iter_mut().find(|known| known.to == to && known.is_guess == column.is_guess) {
            Some(known) => known.columns.push(&column.name),
            None => relations.push(Relation { from, to, columns: vec![&column.name], is_guess: column.is_guess }),
        }
    }
    relations.order_by(|relation| relation.to);
    relations
}

/// These tables and what they point to; empty if none points anywhere.
pub fn diagram(page: &Page, tables: &[TableId]) -> String {
    let inside: FxHashSet<TableId> = tables.iter().copied().collect();
    let mut relations: Vec<Relation> =
        tables.iter().flat_map(|&table| relations_from(&page.graph.system, table)).collect();
    relations.order_by(|relation| (!inside.contains(&relation.to), relation.is_guess));
    draw(page, &relations)
}

/// The first relations, and below them what a dotted line means and how many are not drawn.
pub fn draw(page: &Page, relations: &[Relation]) -> String {
    if relations.is_empty() {
        return String::new();
    }
    let drawn = &relations[..relations.len().min(MAX_RELATIONS)];
    let name = |table: TableId| quoted(&page.graph.system[table].name);
    let mut source = String::from("erDiagram\n  direction LR\n");
    for Relation { from, to, columns, is_guess } in drawn {
        // Whether a column is unique or required is not known, so both ends allow the most.
        let line = if *is_guess { "}o..o|" } else { "}o--o|" };
        let label = if columns.len() > 1 { format!("{}…", columns[0]) } else { columns[0].to_owned() };
        let _ = writeln!(source, "  {} {line} {} : {}", name(*from), name(*to), quoted(&label));
    }
    let tables: BTreeSet<TableId> = drawn.iter().flat_map(|relation| [relation.from, relation.to]).collect();
    let target = |table: TableId| page.page_of_part(Part::Table(table)).and_then(|path| page.target_at(path));
    source.push_str(&mermaid::node_pages(tables.into_iter().map(|table| (name(table), target(table)))));
    let mut notes = Vec::new();
    if drawn.iter().any(|relation| relation.is_guess) {
        notes.push(page.text("system.dotted").to_owned());
    }
    if relations.len() > drawn.len() {
        notes.push(page.say("system.relations_left_out", &[("n", &(relations.len() - drawn.len()))]));
    }
    format!("{}\n\n{}", mermaid::fence(&source), notes.join(page.text("guides.sentence_gap"))).trim_end().into()
}

/// An entity has no id apart from its name, so what Mermaid could misread gives way to `_`.
fn quoted(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || c == '…';
    let plain: String = name.chars().take(MAX_LABEL_CHARS).map(|c| if is_plain(c) { c } else { '_' }).collect();
    format!("\"{}\"", if plain.is_empty() { "_" } else { &plain })
}
