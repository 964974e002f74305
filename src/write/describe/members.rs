//! Orders and groups a type's methods for reading.

use super::Describer;
use crate::base::order::Order;
use crate::base::text::split_identifier;
use crate::graph::{DefFlags, SymbolId, SymbolKind, Visibility};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The weight that a symbol gains each time its callers double.
const CALLER_POINTS: u32 = 2;
/// The most that it gains by its own calls, and again by its length.
const MOST_BODY_POINTS: u32 = 3;

/// Methods that are read together, most important first.
#[derive(Clone, Debug)]
pub struct MethodGroup {
    /// A heading in the vault's language.
    pub title: String,
    pub methods: Vec<SymbolId>,
}

/// In the order in which a page shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Group {
    Construction,
    Operations,
    Accessors,
    Internals,
}

impl Describer<'_> {
    /// Every method and constructor of a type, once. No group is empty.
    pub fn method_groups(&self, owner: SymbolId) -> Vec<MethodGroup> {
        let mut by_group: BTreeMap<Group, Vec<SymbolId>> = BTreeMap::new();
        for method in self.graph.children(owner).filter(|&child| self.graph[child].kind.is_callable()) {
            by_group.entry(self.group_of(owner, method)).or_default().push(method);
        }
        let groups = by_group.into_iter().map(|(group, mut methods)| {
            match group {
                Group::Construction => methods.order_by(|&method| self.graph[method].kind != SymbolKind::Constructor),
                Group::Operations => methods.order_by(|&method| Reverse(self.weight(method))),
                Group::Accessors | Group::Internals => {}
            }
            MethodGroup { title: self.book.text(&format!("group.{group}")).to_owned(), methods }
        });
        groups.collect()
    }

    /// How much a symbol matters to a reader. Coarse, so that one more caller seldom reorders a page.
    pub(super) fn weight(&self, symbol: SymbolId) -> u32 {
        let lines = self.graph[symbol].end_line.saturating_sub(self.graph[symbol].line) + 1;
        let calls = self.graph.edges_from(symbol).iter().filter(|edge| edge.is_sure_call()).count();
        let for_callers = CALLER_POINTS * (self.analysis.fan_in(symbol) + 1).ilog2();
        let for_calls = (calls + 1).ilog2().min(MOST_BODY_POINTS);
        let for_length = (lines.ilog2() / 2).min(MOST_BODY_POINTS);
        for_callers + for_calls + for_length
    }

    pub(super) fn group_of(&self, owner: SymbolId, method: SymbolId) -> Group {
        let graph = self.graph;
        let symbol = &graph[method];
        let first = split_identifier(&symbol.name).first().map(|word| word.to_lowercase()).unwrap_or_default();
        let is_static = symbol.flags.contains(DefFlags::STATIC);
        let makes = ["new", "from", "create", "of", "default", "with", "build", "make"].contains(&first.as_str());
        if symbol.kind == SymbolKind::Constructor || is_static && makes {
            return Group::Construction;
        }
        let is_special = symbol.name.starts_with("__") && symbol.name.ends_with("__");
        let is_hidden = symbol.visibility > graph[owner].visibility.max(Visibility::Public)
            || symbol.visibility == Visibility::Private
            || symbol.name.starts_with('_');
        if is_special && symbol.name != "__call__" || is_hidden && !is_special {
            return Group::Internals;
        }
        let edges = graph.edges_from(method);
        let is_simple = !symbol.flags.contains(DefFlags::ABSTRACT)
            && !graph[owner].kind.is_contract()
            && edges.iter().all(|edge| !edge.kind.is_call());
        let is_accessor = symbol.flags.contains(DefFlags::PROPERTY) || is_simple && self.only_accesses(method);
        if is_accessor { Group::Accessors } else { Group::Operations }
    }

    /// Whether the body only hands out or stores one field.
    fn only_accesses(&self, method: SymbolId) -> bool {
        use crate::index::StepKind::{Call, Raise, Read, Return, Write};
        let mut fields = Vec::new();
        for step in self.graph.steps(method) {
            match step.kind {
                Read { field } | Write { field, .. } if !fields.contains(&field) => fields.push(field),
                Read { .. } | Write { .. } | Return => {}
                Call(_) | Raise { .. } => return false,
            }
        }
        fields.len() == 1
    }
}
