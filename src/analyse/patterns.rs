//! Design patterns, recognised by how the code is wired and never by its names alone.

use super::conventions::{is_auxiliary, is_error_name};
use super::flow::stored_function;
use super::rank::points;
use super::{Analysis, StepTarget, Tracer};
use crate::base::order::Order;
use crate::graph::{DefFlags, FileId, SymbolId, SymbolKind, Visibility};
use crate::index::facts::{Context, Expr, SiteKind};
use crate::index::{CodeGraph, Outcome};
use std::cmp::Reverse;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum PatternKind {
    /// The subject is a type whose abstract methods several others implement; those are the parts.
    Strategy,
    /// The subject is a method that calls abstract methods of its own class; those are the parts.
    TemplateMethod,
    /// The subject looks a function up in the one part, a field or variable, and calls it.
    DispatchTable,
    /// The subject calls every function in the one part.
    Hooks,
    /// The subject returns a new object of one of the parts, which share a supertype.
    Factory,
    /// The subject has the one part as a supertype, and also holds one in a field.
    Wrapper,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub subject: SymbolId,
    pub parts: Vec<SymbolId>,
    /// Where it shows, in the subject's file.
    pub line: u32,
}

/// By kind, and the most telling first.
pub(super) fn find(graph: &CodeGraph, analysis: &Analysis) -> Vec<Pattern> {
    let in_file = |graph: &CodeGraph, file| Finder { graph, tracer: Tracer::new(graph, analysis) }.in_file(file);
    let files = analysis.ranked_files().iter().filter(|&&file| !is_auxiliary(&graph[file].path));
    let mut patterns: Vec<Pattern> = files.flat_map(|&file| in_file(&graph.view(), file)).collect();
    patterns.order_by(|it| {
        let standing = analysis.importance(graph.owner(it.subject).unwrap_or(it.subject));
        (
            it.kind,
            graph[it.subject].visibility == Visibility::Private,
            Reverse((standing + 2 * points(it.parts.len())) / 16),
            it.subject,
        )
    });
    // Each platform or build tag may have its own copy.
    patterns.dedup_by(|a, b| {
        (a.kind, graph[a.subject].qualified_name, &a.parts) == (b.kind, graph[b.subject].qualified_name, &b.parts)
    });
    patterns
}

struct Finder<'a> {
    graph: &'a CodeGraph,
    tracer: Tracer<'a>,
}

impl Finder<'_> {
    fn in_file(&self, file: FileId) -> Vec<Pattern> {
        let graph = self.graph;
        let mut patterns = Vec::new();
        for subject in graph.symbols_in(file).filter(|&it| graph.is_own(it) && !is_error_name(&graph[it].name)) {
            let mut found = |kind, parts: Option<Vec<SymbolId>>| {
                patterns.extend(parts.map(|parts| Pattern { kind, subject, parts, line: graph[subject].line }));
            };
            if graph[subject].kind.is_type() {
                found(PatternKind::Strategy, self.implementations(subject));
                found(PatternKind::Wrapper, self.wrapped(subject).map(|it| vec![it]));
            } else if graph[subject].kind.is_callable() {
                found(PatternKind::TemplateMethod, self.open_steps(subject));
                found(PatternKind::Factory, self.products(subject));
                patterns.extend(self.table_call(subject));
            }
        }
        patterns
    }

    fn is_open(&self, method: SymbolId) -> bool {
        self.graph.overriders(method).next().is_some() && self.tracer.is_abstract(method)
    }

    fn implementations(&self, contract: SymbolId) -> Option<Vec<SymbolId>> {
        let graph = self.graph;
        let open = graph.children(contract).filter(|&method| self.is_open(method));
        let owners = open.flat_map(|method| self.tracer.overrides(method)).filter_map(|it| graph.owner(it));
        let is_subtype = |&it: &SymbolId| !graph[it].kind.is_contract() && self.graph.supertypes(it).next().is_some();
        let owners: BTreeSet<SymbolId> = owners.filter(is_subtype).collect();
        // An optional hook that few subtypes fill in does not make them variants.
        let subtypes = graph.subtypes(contract).filter(|&it| graph.is_own(it)).count();
        (owners.len() > 1 && owners.len() * 2 >= subtypes).then(|| Vec::from_iter(owners))
    }

    fn wrapped(&self, wrapper: SymbolId) -> Option<SymbolId> {
        let graph = self.graph;
        self.graph.supertypes(wrapper).find(|&supertype| {
            let mut fields = graph.children(wrapper).filter(|&it| graph[it].kind == SymbolKind::Field);
            let holds_one = fields.any(|it| {
                graph.def(it).is_some_and(|def| graph.symbol_at(graph[it].file, def.declared) == Some(supertype))
            });
            let passes_on = |method: SymbolId| {
                let edges = graph.edges_from(method);
                let mut replaced = edges.iter().filter(|it| it.kind.is_override());
                replaced.any(|it| {
                    graph.owner(it.to) == Some(supertype)
                        && edges.iter().any(|call| call.is_sure_call() && call.to == it.to)
                })
            };
            holds_one && graph.children(wrapper).any(passes_on)
        })
    }

    fn open_steps(&self, method: SymbolId) -> Option<Vec<SymbolId>> {
        let graph = self.graph;
        let owner = graph.owner(method).filter(|_| !graph[method].flags.contains(DefFlags::PROPERTY))?;
        let callees = graph.edges_from(method).iter().filter(|edge| edge.is_sure_call()).map(|edge| edge.to);
        let steps: BTreeSet<SymbolId> =
            callees.clone().filter(|&it| graph.owner(it) == Some(owner) && self.is_open(it)).collect();
        (!steps.is_empty() && callees.count() > 1 && !steps.contains(&method)).then(|| Vec::from_iter(steps))
    }

    fn products(&self, factory: SymbolId) -> Option<Vec<SymbolId>> {
        let graph = self.graph;
        let file = self.graph[factory].file;
        let facts = graph.facts(file);
        let returned = &facts.callable(graph[factory].def?).filter(|it| it.returned.len() > 1)?.returned;
        let made = returned.iter().filter_map(|&value| match facts[value] {
            Expr::Call { callee: class, .. } | Expr::New { class, .. } => graph.symbol_at(file, class),
            _ => None,
        });
        let classes =
            made.filter_map(|it| if graph[it].kind == SymbolKind::Constructor { graph.owner(it) } else { Some(it) });
        let classes: BTreeSet<SymbolId> =
            classes.filter(|&it| graph[it].kind.is_type() && !is_error_name(&graph[it].name)).collect();
        let mut shared = self.graph.supertypes(*classes.first()?);
        let is_family =
            shared.any(|base| classes.iter().all(|&class| self.graph.supertypes(class).any(|it| it == base)));
        (classes.len() > 1 && is_family).then(|| Vec::from_iter(classes))
    }

    fn table_call(&self, subject: SymbolId) -> Option<Pattern> {
        let graph = self.graph;
        let file = self.graph[subject].file;
        let facts = graph.facts(file);
        facts.sites_of(graph[subject].def).find_map(|(id, site)| {
            let (SiteKind::Call, Expr::Call { callee, .. }) = (site.kind, facts[site.expr]) else { return None };
            if matches!(facts[callee], Expr::Member { .. })
                || matches!(graph.outcomes_at(file, id).next()?, Outcome::External(_))
            {
                return None;
            }
            let StepTarget::Table(table) = stored_function(graph, file, callee)? else { return None };
            let kind =
                if site.context.contains(Context::LOOP) { PatternKind::Hooks } else { PatternKind::DispatchTable };
            Some(Pattern { kind, subject, parts: vec![table], line: site.line })
        })
    }
}
