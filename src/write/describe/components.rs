//! Sentences on a piece of user interface: what it shows, and what shows it.

use super::body::{Body, Callee};
use super::fact::{Fact, worth};
use super::tally::commonest_first;
use super::{Describer, Prose, code};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{Edge, EdgeKind, SymbolId, SymbolKind};
use crate::index::facts::Expr;

const SHOWN_PARENTS: usize = 2;

impl Describer<'_> {
    /// A function that markup can name, a class with a template, or a file that is one component.
    pub(super) fn is_component(&self, symbol: SymbolId) -> bool {
        let graph = self.graph;
        if graph[symbol].kind.is_type() {
            return graph.edges_from(symbol).iter().any(|edge| edge.kind == EdgeKind::Renders);
        }
        let name = graph[symbol].name;
        let is_named_as_tag = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        let is_whole_file = graph[symbol].kind == SymbolKind::File && graph.traits(symbol).snippets.is_markup;
        (is_whole_file || graph[symbol].kind == SymbolKind::Function && is_named_as_tag)
            && graph.traits(symbol).screen_extensions.contains(&paths::extension(&graph.file_of(symbol).path))
    }

    /// Whether it is a component, or has the markup of one whatever it is called.
    pub(super) fn has_markup(&self, function: SymbolId) -> bool {
        self.is_component(function) || self.graph.edges_from(function).iter().any(|edge| self.shows(edge))
    }

    /// Markup calls a function. A component that is a file is imported by those that show it.
    fn shows(&self, edge: &Edge) -> bool {
        let names_file = self.graph[edge.to].kind == SymbolKind::File && self.is_component(edge.from);
        let is_tag = match self.graph[edge.to].kind.is_type() {
            true => {
                self.graph[edge.file].is_template
                    && self.graph[edge.from].kind == SymbolKind::File
                    && edge.file != self.graph[edge.to].file
                    && !edge.kind.is_inheritance()
            }
            false => edge.kind.is_call() || edge.kind == EdgeKind::Renders,
        };
        (is_tag || names_file) && edge.is_sure() && edge.from != edge.to && self.is_component(edge.to)
    }

    /// The project's own components in it. Buttons and the like are named only if there are no others.
    pub(super) fn shown(&self, component: SymbolId, limit: usize) -> Option<Fact> {
        let graph = self.graph;
        let inside = match graph[component].kind {
            SymbolKind::File => vec![component],
            kind if kind.is_type() => self.views(component),
            _ => graph.with_members(&[component]),
        };
        let edges = inside.iter().flat_map(|&inner| graph.edges_from(inner)).filter(|edge| self.shows(edge));
        let mut shown = commonest_first(edges.map(|edge| edge.to));
        shown.retain(|other| !inside.contains(other) && *other != component);
        let has_own = shown.iter().any(|&other| graph.is_core(other));
        shown.retain(|&other| graph.is_core(other) == has_own);
        // What is shown in few places says most about this one.
        shown.order_by(|&other| graph.edges_to(other).len().checked_ilog2());
        let mut names: Vec<Prose> = shown.into_iter().map(|other| self.tag(other)).collect();
        if !has_own && graph[component].kind.is_callable() {
            names.extend(self.library_tags(component));
        }
        let worth = if has_own { worth::DEED } else { worth::MAIN };
        (!names.is_empty()).then(|| self.state(worth, "ui.shows", [self.book.cut_list(&names, limit, Prose::clone)]))
    }

    fn library_tags(&self, component: SymbolId) -> Vec<Prose> {
        let body = Body::new(self.graph, component);
        let facts = body.facts;
        let tags = body.calls.iter().filter_map(|called| {
            let Callee::Written(name) = &called.target else { return None };
            let call = called.site.expr;
            let has_properties = matches!(facts.arguments(call), &[only] if matches!(facts[only], Expr::Table { .. }));
            let is_tag =
                matches!(facts[call], Expr::Call { .. }) && facts.last_name(call).is_some_and(code::is_capitalised);
            (has_properties && is_tag).then(|| Prose::code(name))
        });
        tags.collect()
    }

    pub(super) fn shown_by(&self, component: SymbolId) -> Option<Fact> {
        let graph = self.graph;
        let edges = graph.edges_to(component).filter(|edge| self.shows(edge) && graph.is_core(edge.from));
        let around = |edge: &Edge| {
            let renderers =
                graph.edges_to(edge.from).filter(|other| other.kind == EdgeKind::Renders).map(|other| other.from);
            graph.lineage(edge.from).chain(renderers).find(|&outer| self.is_component(outer))
        };
        let mut parents = commonest_first(edges.filter_map(around));
        parents.retain(|&parent| parent != component);
        let names = match parents.len() {
            0 => return None,
            count if count > 2 * SHOWN_PARENTS + 1 => self.about("components", count, false),
            _ => self.book.cut_list(&parents, SHOWN_PARENTS, |&parent| self.tag(parent)),
        };
        Some(self.state(worth::MAJOR, "ui.shown_by", [names]))
    }

    fn tag(&self, component: SymbolId) -> Prose {
        let name = self.graph.name(component);
        let is_index = self.graph[component].kind == SymbolKind::File && paths::stem(name) == "index";
        let path = self.graph.file_of(component).path.as_str();
        Prose::link(component, if is_index { paths::tail(path) } else { name })
    }
}
