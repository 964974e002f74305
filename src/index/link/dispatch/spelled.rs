//! Methods that are used under another name, or on their class rather than an instance: scopes, accessors, mailers.

use super::Reader;
use crate::base::text::split_identifier;
use crate::graph::system::Tie;
use crate::graph::{Confidence, DefFlags, Edge, EdgeKind, SymbolId};
use crate::index::facts::{Expr, ExprId, SiteKind};
use crate::index::frameworks::{Globs, Words};
use crate::index::link::values::{self, At};
use crate::index::link::{classes, receivers};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spelling {
    /// If empty, any class.
    #[serde(default)]
    base: Words,
    /// `*` stands for the name by which it is used.
    method: String,
    /// The last name of the type that the method must return.
    returns: Option<String>,
    /// Decorators, of which the method must have one.
    #[serde(default)]
    marked: Words,
    #[serde(default, rename = "static")]
    only_static: bool,
    #[serde(default, rename = "as")]
    usage: Usage,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Usage {
    #[default]
    Call,
    Read,
    Write,
}

/// For each name, the methods that are used under it.
type Methods = FxHashMap<String, Vec<SymbolId>>;

/// The methods whose result still stands for the class that a chain starts from.
struct Keeping<'k> {
    methods: FxHashSet<&'k str>,
    through: Option<&'k Globs>,
}

/// A member that is called, read or written.
struct Use {
    member: At,
    tie: Tie,
}

impl Reader<'_, '_> {
    pub(super) fn spelled_otherwise(&self, rules: &[Spelling], through: Option<&Globs>) -> Vec<Edge> {
        let all: Vec<(&Spelling, Methods)> = rules.iter().map(|rule| (rule, self.methods_by_use(rule))).collect();
        let called = all.iter().filter(|(rule, _)| rule.usage == Usage::Call).flat_map(|(_, methods)| methods.keys());
        let keeping = Keeping { methods: called.map(String::as_str).collect(), through };
        let mut edges = Vec::new();
        for (rule, methods) in all.iter().filter(|(_, methods)| !methods.is_empty()) {
            let uses = match rule.usage {
                Usage::Call => methods.keys().flat_map(|name| self.open_calls(name)).collect(),
                usage => self.open_members(usage, methods),
            };
            edges.extend(uses.into_iter().filter_map(|used| self.edge(rule, methods, &keeping, used)));
        }
        edges
    }

    fn methods_by_use(&self, rule: &Spelling) -> Methods {
        let graph = self.context.graph;
        let members: Vec<SymbolId> = if rule.base.is_empty() {
            self.context.files(self.framework).into_iter().flat_map(|file| graph.symbols_in(file)).collect()
        } else {
            self.heirs(&rule.base).into_iter().flat_map(|class| graph.children(class)).collect()
        };
        let mut methods = Methods::default();
        for method in members.into_iter().filter(|&member| graph[member].kind.is_callable()) {
            if let Some(name) = self.used_name(rule, method) {
                methods.entry(name).or_default().push(method);
            }
        }
        methods
    }

    fn used_name(&self, rule: &Spelling, method: SymbolId) -> Option<String> {
        let graph = self.context.graph;
        let (prefix, suffix) = rule.method.split_once('*')?;
        let name = graph.name(method).strip_prefix(prefix)?.strip_suffix(suffix)?;
        let facts = graph.facts(graph[method].file);
        let result = facts.last_name(facts.callable(graph[method].def?)?.returns);
        let fits = (prefix.is_empty() || name.starts_with(char::is_uppercase))
            && (!rule.only_static || graph[method].flags.contains(DefFlags::STATIC))
            && rule.returns.as_ref().is_none_or(|wanted| result.is_some_and(|result| result == wanted.as_str()))
            && (rule.marked.is_empty() || receivers::decorators(graph, method).any(|(it, _)| rule.marked.has(&it)));
        fits.then(|| match rule.usage {
            Usage::Call if prefix.is_empty() => name.into(),
            Usage::Call => name.chars().take(1).flat_map(char::to_lowercase).chain(name.chars().skip(1)).collect(),
            Usage::Read | Usage::Write => split_identifier(name).join("_").to_lowercase(),
        })
    }

    /// The calls of a name that surely reach nothing of the project's.
    fn open_calls(&self, name: &str) -> Vec<Use> {
        let graph = self.context.graph;
        let calls = self.context.lookup.calls(name).iter();
        let open = calls.filter(|call| self.framework.families.has(graph[call.file].family));
        let uses = open.filter(|call| call.outcome.sure_target().is_none()).filter_map(|call| {
            let member = call.at().with(values::callee(graph.facts(call.file), call.site.expr)?);
            Some(Use { member, tie: self.context.tie(call.file, &call.site, Confidence::Inferred) })
        });
        uses.collect()
    }

    /// The members of these names that are read or written, and that no class declares.
    fn open_members(&self, usage: Usage, methods: &Methods) -> Vec<Use> {
        let graph = self.context.graph;
        let mut uses = Vec::new();
        for file in graph.file_ids().filter(|&file| self.framework.families.has(graph[file].family)) {
            let facts = graph.facts(file);
            let is_member = |&link: &ExprId| matches!(facts[link], Expr::Member { .. });
            let is_wanted = |&member: &ExprId| {
                facts.last_name(member).is_some_and(|name| methods.contains_key(name.as_str()))
                    && graph.symbol_at(file, member).is_none_or(|symbol| graph[symbol].kind.is_callable())
            };
            for site in &facts.sites {
                // A site stands for all the members that lead up to it.
                let (skipped, taken) = match (site.kind, usage) {
                    (SiteKind::Write { .. }, Usage::Write) => (0, 1),
                    (SiteKind::Write { .. }, Usage::Read) => (1, usize::MAX),
                    (SiteKind::Use, Usage::Read) => (0, usize::MAX),
                    (SiteKind::Call, Usage::Read) => (2, usize::MAX),
                    _ => continue,
                };
                let members = receivers::chain(facts, site.expr).skip(skipped).take(taken).take_while(is_member);
                let tie = self.context.tie(file, site, Confidence::Inferred);
                uses.extend(members.filter(is_wanted).map(|member| Use { member: At::new(file, member), tie }));
            }
        }
        uses
    }

    fn edge(&self, rule: &Spelling, methods: &Methods, keeping: &Keeping, Use { member, tie }: Use) -> Option<Edge> {
        let graph = self.context.graph;
        let Expr::Member { of, name, .. } = graph.facts(member.file)[member.expr] else { return None };
        let candidates = methods.get(name.as_str())?;
        let receiver = member.with(of);
        let typed = self.receivers.types(receiver).iter().find_map(|found| found.symbols().first().copied());
        let Some(class) = typed.or_else(|| self.chain_class(keeping, receiver)) else {
            // A column of one word is too likely to be another model's.
            let is_telling = rule.base.is_empty() && (rule.usage == Usage::Call || name.contains('_'));
            let only = candidates.first().filter(|_| is_telling && candidates.len() == 1)?;
            return Some(Tie { confidence: Confidence::Guess, ..tie }.edge_to(*only, EdgeKind::Calls));
        };
        let of_base = |base| candidates.iter().find(|&&method| graph.owner(method) == Some(base));
        let method = classes::with_bases(graph, class).into_iter().find_map(of_base)?;
        Some(tie.edge_to(*method, EdgeKind::Calls))
    }

    /// The class that a chain starts from, if each of its calls keeps to that class.
    fn chain_class(&self, keeping: &Keeping, receiver: At) -> Option<SymbolId> {
        let graph = self.context.graph;
        let receiver = values::follow_expr(graph, receiver);
        let facts = graph.facts(receiver.file);
        let mut link = receiver.expr;
        while let Some(inner) = values::receiver(facts, link) {
            let name = facts.last_name(link)?;
            if !keeping.methods.contains(name.as_str()) && !keeping.through.is_some_and(|through| through.fit(&name)) {
                return None;
            }
            link = inner;
        }
        self.receivers.types(receiver.with(link)).iter().find_map(|found| found.symbol())
    }
}
