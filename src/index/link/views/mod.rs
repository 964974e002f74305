//! Which code renders which template, what it gives the template, and the pages that are routes of their own.

mod catalog;
mod givings;
mod offers;
mod origins;
mod pages;
mod rules;

pub use rules::Views;

use super::Context;
use crate::graph::system::Route;
use crate::graph::{Confidence, DefId, Edge, EdgeKind, FileId, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::SiteKind;
use crate::index::frameworks::Framework;
use crate::index::resolve::Scenes;
use catalog::Catalog;
use givings::Givings;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Found {
    pub scenes: Scenes,
    pub routes: Vec<Route>,
    edges: Vec<Edge>,
    /// The template of each class that another template can use as a tag.
    components: FxHashMap<SymbolId, FileId>,
}

/// One framework's rules, in one project.
#[derive(Clone, Copy)]
struct Finder<'c, 'g> {
    context: &'c Context<'g>,
    graph: &'g CodeGraph,
    framework: &'static Framework,
    views: &'static Views,
}

pub fn find(context: &Context) -> Found {
    let graph = context.graph;
    let mut found = Found::default();
    for &framework in context.frameworks {
        let Some(views) = &framework.views else { continue };
        let finder = Finder { context, graph, framework, views };
        let catalog = Catalog::new(graph, views);
        offers::add(finder, &catalog, &mut found.scenes);
        if !catalog.files.is_empty() {
            found.add_renderings(finder, &catalog);
            pages::add(finder, &catalog, &mut found);
        }
    }
    found
}

impl Found {
    fn add_renderings(&mut self, finder: Finder, catalog: &Catalog) {
        let graph = finder.graph;
        let mut givings = Givings::new(finder);
        for rule in &finder.views.renders {
            for origin in origins::find(finder, catalog, rule) {
                for (template, confidence) in origins::templates(finder, catalog, rule, &origin) {
                    self.edges.push(rendering(graph, origin.from, origin.line, template, confidence));
                    if rule.component {
                        self.components.insert(origin.from, template);
                    }
                    givings.add(rule, &origin, template, &mut self.scenes);
                }
            }
        }
        for &template in &catalog.files {
            if let Some(class) = compiled_class(graph, template) {
                let edge = rendering(graph, class, 1, template, Confidence::Exact);
                self.edges.push(Edge { file: template, ..edge });
                self.components.insert(class, template);
            }
        }
    }

    /// Ask once the templates are resolved in their scenes, as only then do their tags lead to components.
    pub fn into_edges(mut self, graph: &CodeGraph) -> Vec<Edge> {
        let may_hold_tags = |file: &FileId| graph[*file].is_template || self.scenes.of_files.contains_key(file);
        for file in graph.file_ids().filter(may_hold_tags) {
            let facts = graph.facts(file);
            for site in facts.sites.iter().filter(|site| site.kind == SiteKind::Use) {
                let is_tag = || facts.last_name(site.expr).is_some_and(|name| name.starts_with(['<', '[']));
                let is_in_markup = site.owner.is_none() && graph[file].is_template || is_tag();
                let component = graph.symbol_at(file, site.expr).filter(|_| is_in_markup);
                if let Some(&template) = component.and_then(|component| self.components.get(&component)) {
                    let from = site.owner.map_or(graph[file].symbol, |def| graph.symbol_of(file, def));
                    self.edges.push(rendering(graph, from, site.line, template, Confidence::Inferred));
                }
            }
        }
        self.edges
    }
}

/// The class that a template compiles to, if it has one.
fn compiled_class(graph: &CodeGraph, template: FileId) -> Option<SymbolId> {
    let first = graph.facts(template).defs.first()?;
    (graph[template].is_template && first.kind.is_type()).then(|| graph.symbol_of(template, DefId::at(0)))
}

fn rendering(graph: &CodeGraph, from: SymbolId, line: u32, template: FileId, confidence: Confidence) -> Edge {
    let to = graph[template].symbol;
    Edge { kind: EdgeKind::Renders, from, to, file: graph[from].file, line, confidence, deferred: false }
}
