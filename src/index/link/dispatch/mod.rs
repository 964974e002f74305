//! Calls that a framework passes on by convention. `docs/frameworks/dispatch.md` explains the rules.

mod facades;
mod spelled;

use super::receivers::{self, Receivers};
use super::values::{self, At};
use super::{Context, classes, slots};
use crate::graph::{Confidence, Edge, EdgeKind, SymbolId};
use crate::index::facts::Expr;
use crate::index::frameworks::{Framework, Globs, Words};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dispatch {
    facades: Option<facades::Facades>,
    spelled: Vec<spelled::Spelling>,
    /// Methods whose result still stands for the class that a chain starts from.
    through: Option<Globs>,
    runs: Vec<Running>,
    symbols: Vec<Naming>,
}

/// A call on a class, or its construction, that runs methods of other names.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Running {
    base: Words,
    /// If empty, it is the construction.
    #[serde(default)]
    call: Words,
    methods: Globs,
}

/// A call in a class's body that names methods of that class.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Naming {
    call: Words,
    /// Whether the arguments without a name are methods.
    #[serde(default)]
    positional: bool,
    #[serde(default)]
    options: Words,
}

struct Reader<'r, 'g> {
    context: &'r Context<'g>,
    receivers: &'r Receivers<'r, 'g>,
    framework: &'static Framework,
}

pub fn edges(context: &Context) -> Vec<Edge> {
    let receivers = &Receivers::new(context);
    let mut edges = Vec::new();
    for &framework in context.frameworks {
        let reader = Reader { context, receivers, framework };
        let rules = &framework.dispatch;
        edges.extend(rules.facades.iter().flat_map(|rule| reader.through_facades(rule)));
        edges.extend(reader.spelled_otherwise(&rules.spelled, rules.through.as_ref()));
        edges.extend(rules.runs.iter().flat_map(|rule| reader.run_by_class(rule)));
        edges.extend(rules.symbols.iter().flat_map(|rule| reader.named_in_body(rule)));
    }
    edges
}

impl Reader<'_, '_> {
    fn heirs(&self, bases: &Words) -> Vec<SymbolId> {
        let mut heirs: Vec<SymbolId> = bases.iter().flat_map(|base| self.context.lookup.heirs(base)).collect();
        heirs.retain(|&heir| self.context.applies(self.framework, self.context.graph[heir].file));
        heirs.sort_unstable();
        heirs.dedup();
        heirs
    }

    fn run_by_class(&self, rule: &Running) -> Vec<Edge> {
        let graph = self.context.graph;
        let heirs = self.heirs(&rule.base);
        let mut names: Vec<&str> = rule.call.iter().collect();
        if names.is_empty() {
            names = heirs.iter().map(|&heir| graph.name(heir)).collect();
            names.sort_unstable();
            names.dedup();
        }
        let mut edges = Vec::new();
        for call in names.into_iter().flat_map(|name| self.context.lookup.calls(name)) {
            let class = match graph.facts(call.file)[call.site.expr] {
                Expr::New { class, .. } => values::class(graph, call.at().with(class)),
                _ => receivers::root_class(graph, call.at()),
            };
            let Some(class) = class.filter(|class| heirs.binary_search(class).is_ok()) else { continue };
            let tie = self.context.tie(call.file, &call.site, Confidence::Inferred);
            let methods = classes::methods(graph, &classes::with_bases(graph, class)).into_iter();
            let run = methods.filter(|&method| rule.methods.fit(graph.name(method)));
            edges.extend(run.map(|method| tie.edge_to(method, EdgeKind::Calls)));
        }
        edges
    }

    fn named_in_body(&self, rule: &Naming) -> Vec<Edge> {
        let graph = self.context.graph;
        let mut edges = Vec::new();
        for call in rule.call.iter().flat_map(|name| self.context.lookup.calls(name)) {
            let tie = self.context.tie(call.file, &call.site, Confidence::Inferred);
            if !self.context.applies(self.framework, call.file) || !graph[tie.symbol].kind.is_type() {
                continue;
            }
            let facts = graph.facts(call.file);
            let positional = slots::positional(facts, call.site.expr).filter(|_| rule.positional);
            let options = rule.options.iter().flat_map(|option| slots::named(facts, call.site.expr, option));
            let names = positional.chain(options).flat_map(|value| values::texts(graph, At::new(call.file, value)));
            let members = names.filter_map(|name| classes::member(graph, tie.symbol, &name));
            edges.extend(members.map(|member| tie.edge_to(member, EdgeKind::References)));
        }
        edges
    }
}
