//! One small picture of a change: the ways into the changed files, and the tables and settings that they use.

use super::system::PartChange;
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::system::{Part, Role, WorkerKind};
use crate::graph::{SymbolId, Touched, Within};
use crate::query::Catalog;
use crate::write::describe::shown_part;
use crate::write::wiki::mermaid_label;
use std::cmp::Reverse;
use std::collections::BTreeSet;

const MOST_FILES: usize = 5;
/// On each side of a file.
const MOST_NEIGHBOURS: usize = 3;

#[derive(Debug, Default)]
pub struct Diagram {
    nodes: Vec<Node>,
    /// Positions in `nodes`.
    arrows: BTreeSet<(usize, usize)>,
    /// Whether some file or neighbour had no room.
    pub is_cut: bool,
}

#[derive(Debug)]
struct Node {
    /// `None` for a file.
    part: Option<Part>,
    label: String,
    is_changed: bool,
}

impl Diagram {
    /// `touched` is in the graph's order.
    pub fn of(catalog: &Catalog, touched: &[SymbolId], changes: &[PartChange]) -> Self {
        let core: Vec<SymbolId> = touched.iter().copied().filter(|&symbol| catalog.is_core(symbol)).collect();
        let mut files: Vec<&[SymbolId]> = core.chunk_by(|&a, &b| catalog[a].file == catalog[b].file).collect();
        files.order_by(|symbols| Reverse((symbols.iter().any(|&it| !catalog.ties_of(it).is_empty()), symbols.len())));
        let mut diagram = Self { is_cut: files.len() > MOST_FILES, ..Self::default() };
        for &symbols in files.iter().take(MOST_FILES) {
            let reached =
                catalog.walk(Touched::only(symbols), Within::ProductCode).take_while(|reached| !reached.is_guess);
            let nearest_first = symbols.iter().copied().chain(reached.map(|reached| reached.symbol));
            let ways_in =
                nearest_first.flat_map(|symbol| catalog.ties_of(symbol)).filter(|tie| tie.role == Role::Handles);
            let own_ties = symbols.iter().flat_map(|&symbol| catalog.ties_of(symbol));
            let used =
                own_ties.filter(|tie| tie.by.confidence.is_sure()).filter_map(|tie| match (tie.role, tie.part) {
                    (_, Part::Worker(worker)) if catalog.system[worker].kind == WorkerKind::Callback => None,
                    (Role::StandsFor, Part::Column(table, _)) => Some(Part::Table(table)),
                    (Role::Accesses(_) | Role::Fires | Role::Requests, part)
                    | (Role::StandsFor, part @ Part::Table(_)) => Some(part),
                    _ => None,
                });
            let (ways_in, used) = (diagram.few(ways_in.map(|tie| tie.part)), diagram.few(used));
            if ways_in.is_empty() && used.is_empty() {
                diagram.is_cut = true;
                continue;
            }
            let file = diagram.nodes.len();
            let label = paths::tail(catalog.path(catalog[symbols[0]].file)).into();
            diagram.nodes.push(Node { part: None, label, is_changed: true });
            for (part, leads_in) in
                ways_in.into_iter().map(|part| (part, true)).chain(used.into_iter().map(|part| (part, false)))
            {
                let node = diagram.node(catalog, part, changes);
                diagram.arrows.insert(if leads_in { (node, file) } else { (file, node) });
            }
        }
        diagram
    }

    fn few(&mut self, parts: impl Iterator<Item = Part>) -> Vec<Part> {
        let mut seen = BTreeSet::new();
        let mut distinct = parts.filter(|&part| seen.insert(part));
        let few = distinct.by_ref().take(MOST_NEIGHBOURS).collect();
        self.is_cut |= distinct.next().is_some();
        few
    }

    fn node(&mut self, catalog: &Catalog, part: Part, changes: &[PartChange]) -> usize {
        self.nodes.iter().position(|node| node.part == Some(part)).unwrap_or_else(|| {
            let is_changed = changes.iter().any(|change| change.new == Some(part));
            self.nodes.push(Node { part: Some(part), label: shown_part(&catalog.system, part), is_changed });
            self.nodes.len() - 1
        })
    }

    /// `None` if no part of the system is near the change.
    pub fn mermaid(&self) -> Option<String> {
        let mut lines = vec!["flowchart LR".to_owned()];
        for (position, Node { part, label, is_changed }) in self.nodes.iter().enumerate() {
            let (open, close) = match part {
                None => ("[", "]"),
                Some(Part::Table(_)) => ("[(", ")]"),
                Some(Part::Setting(_)) => ("{{", "}}"),
                Some(_) => ("([", "])"),
            };
            let class = if *is_changed { ":::changed" } else { "" };
            lines.push(format!("  n{position}{open}\"{}\"{close}{class}", mermaid_label(label)));
        }
        lines.extend(self.arrows.iter().map(|(from, to)| format!("  n{from} --> n{to}")));
        lines.push("  classDef changed stroke:#d97706,stroke-width:3px".into());
        (!self.arrows.is_empty()).then(|| lines.join("\n"))
    }
}
