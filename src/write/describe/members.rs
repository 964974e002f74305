//! Orders and groups a type's methods for reading.

use super::Describer;
use crate::base::text::split_identifier;
use crate::graph::SymbolId;
use crate::index::facts::{DefFlags, SymbolKind, Visibility};
use std::cmp::Reverse;

/// Methods that are read together, most important first.
#[derive(Clone, Debug)]
pub struct MethodGroup {
    /// A heading in the vault's language.
    pub title: String,
    pub methods: Vec<SymbolId>,
}

const KINDS: [&str; 4] = ["construction", "operations", "accessors", "internals"];

impl Describer<'_> {
    /// Every method and constructor of a type, once. No group is empty.
    pub fn method_groups(&self, owner: SymbolId) -> Vec<MethodGroup> {
        let methods = self.graph.children(owner).filter(|&child| self.graph[child].kind.is_callable());
        let methods: Vec<_> = methods.map(|method| (self.group_of(owner, method), method)).collect();
        let group = |kind: &'static str| {
            let mut methods: Vec<_> = methods.iter().filter(|it| it.0 == kind).map(|it| it.1).collect();
            match kind {
                "construction" => methods.sort_by_key(|&method| self.graph[method].kind != SymbolKind::Constructor),
                "operations" => methods.sort_by_cached_key(|&method| Reverse(self.weight(method))),
                _ => {}
            }
            let title = self.book.text(&format!("group.{kind}")).to_owned();
            (!methods.is_empty()).then_some(MethodGroup { title, methods })
        };
        KINDS.into_iter().filter_map(group).collect()
    }

    /// How much a symbol matters to a reader. Coarse, so that one more caller seldom reorders a page.
    pub(super) fn weight(&self, symbol: SymbolId) -> u32 {
        let lines = self.graph[symbol].end_line.saturating_sub(self.graph[symbol].line) + 1;
        let calls = self.graph.edges_from(symbol).iter().filter(|edge| edge.is_sure_call()).count();
        2 * (self.analysis.fan_in(symbol) + 1).ilog2() + (calls + 1).ilog2().min(3) + lines.ilog2().min(6) / 2
    }

    pub(super) fn group_of(&self, owner: SymbolId, method: SymbolId) -> &'static str {
        let (graph, symbol) = (self.graph, &self.graph[method]);
        let first = split_identifier(&symbol.name).first().map(|word| word.to_lowercase()).unwrap_or_default();
        let is_static = symbol.flags.contains(DefFlags::STATIC);
        let makes = ["new", "from", "create", "of", "default", "with", "build", "make"].contains(&first.as_str());
        if symbol.kind == SymbolKind::Constructor || is_static && makes {
            return "construction";
        }
        let is_special = symbol.name.starts_with("__") && symbol.name.ends_with("__");
        let is_hidden = symbol.visibility > graph[owner].visibility.max(Visibility::Public)
            || symbol.visibility == Visibility::Private
            || symbol.name.starts_with('_');
        if is_special && symbol.name != "__call__" || is_hidden && !is_special {
            return "internals";
        }
        let edges = graph.edges_from(method);
        let is_simple = !symbol.flags.contains(DefFlags::ABSTRACT)
            && !graph[owner].kind.is_contract()
            && edges.iter().all(|edge| !edge.kind.is_call());
        let is_accessor = symbol.flags.contains(DefFlags::PROPERTY) || is_simple && self.only_accesses(method);
        if is_accessor { "accessors" } else { "operations" }
    }

    /// Whether the body only hands out or stores one field.
    fn only_accesses(&self, method: SymbolId) -> bool {
        use crate::index::StepKind::{Call, Raise, Read, Return, Write};
        let (mut fields, mut calls) = (Vec::new(), 0);
        for step in self.graph.steps(method) {
            match step.kind {
                Read { field } | Write { field, .. } if !fields.contains(&field) => fields.push(field),
                Read { .. } | Write { .. } | Return => {}
                Call(_) => calls += 1,
                Raise { .. } => return false,
            }
        }
        fields.len() == 1 && calls == 0
    }
}
