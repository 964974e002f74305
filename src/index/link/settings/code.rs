//! What all ways of finding settings ask of the code: where an expression stands, and what a call is made on.

use super::finding::Holder;
use super::rules::Calls;
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::is_among;
use crate::graph::system::Tie;
use crate::graph::{Confidence, FileId, SymbolId};
use crate::index::facts::{Bound, DefId, Expr, ExprId, FileFacts, LiteralKind, Operator, Site, SiteKind};
use crate::index::formats::config::comment_from;
use crate::index::frameworks::{Framework, Words};
use crate::index::link::context::calls_from_product;
use crate::index::link::values::{self, At, MAX_STEPS};
use crate::index::link::{CallSite, Context, slots};
use crate::index::resolve::TypeName;
use crate::index::stack::{Knowledge, runs_with_product};
use crate::index::{CodeGraph, Outcome};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;

/// Functions that give their argument as another type.
const CONVERSIONS: &str = "int float str bool Number String parseInt parseFloat Boolean Integer Path from parse Some";
/// Methods that do so with what they are called on.
const COPIES: &str = "to_owned to_string into freeze";
/// Methods whose argument stands in for a value that is absent.
const FALLBACKS: &str = "unwrap_or unwrap_or_else orElse getOrElse";
/// Words in the name of a file that sets up a tool for tests.
const TEST_TOOLS: &str = "playwright cypress jest vitest karma wdio";
/// How far out from a read its default or its holder may stand.
const MAX_WRAPPERS: usize = 8;

pub struct Code<'c, 'g> {
    pub context: &'c Context<'g>,
    pub graph: &'g CodeGraph,
    /// By file: whether it is a part of the product.
    counts: Vec<bool>,
    layouts: Vec<OnceCell<Layout>>,
}

/// How the expressions of a file lie in each other and among its sites.
struct Layout {
    parents: FxHashMap<ExprId, ExprId>,
    /// By expression.
    sites: Vec<Site>,
    written: FxHashSet<ExprId>,
    /// The variables and fields, by their first value.
    values: FxHashMap<ExprId, DefId>,
}

impl<'c, 'g> Code<'c, 'g> {
    pub fn new(context: &'c Context<'g>) -> Self {
        let graph = context.graph;
        let counts = |file: FileId| {
            let path = graph.path(file);
            let sets_up_tests = paths::file_name(path).split('.').any(|word| is_among(word, TEST_TOOLS));
            graph.is_own(graph[file].symbol)
                && (runs_with_product(path) || calls_from_product(graph, file).next().is_some())
                && !sets_up_tests
                && !is_build_script(graph, path)
        };
        let layouts = graph.file_ids().map(|_| OnceCell::new()).collect();
        Self { context, graph, counts: graph.file_ids().map(counts).collect(), layouts }
    }

    pub fn counts(&self, file: FileId) -> bool {
        self.counts[file.index()]
    }

    pub fn applies(&self, framework: &Framework, file: FileId) -> bool {
        self.counts(file) && framework.families.has(self.graph[file].family)
    }

    pub fn files<'f>(&'f self, framework: &'f Framework) -> impl Iterator<Item = FileId> + 'f {
        self.graph.file_ids().filter(move |&file| self.applies(framework, file))
    }

    fn layout(&self, file: FileId) -> &Layout {
        self.layouts[file.index()].get_or_init(|| Layout::new(self.graph.facts(file)))
    }

    pub fn is_written(&self, at: At) -> bool {
        self.layout(at.file).written.contains(&at.expr)
    }

    pub fn parent(&self, at: At) -> Option<At> {
        self.layout(at.file).parents.get(&at.expr).map(|&parent| at.with(parent))
    }

    /// An expression and those around it, innermost first.
    fn outwards(&self, at: At) -> impl Iterator<Item = At> {
        std::iter::successors(Some(at), |&inner| self.parent(inner)).take(MAX_STEPS)
    }

    /// Not every expression has a site, so this takes that of a part of it, of what is around it, or the nearest.
    pub fn tie(&self, at: At, confidence: Confidence) -> Tie {
        let facts = self.graph.facts(at.file);
        let sites = &self.layout(at.file).sites;
        let site_of =
            |expr: ExprId| sites.binary_search_by_key(&expr, |site| site.expr).ok().map(|found| &sites[found]);
        let of_part = || match facts[at.expr] {
            Expr::Member { of: part, .. } | Expr::Index { of: part, .. } | Expr::Binary { right: part, .. } => {
                site_of(part)
            }
            _ => None,
        };
        let around = || self.outwards(at).find_map(|outer| site_of(outer.expr));
        let nearest = || {
            let next = sites.partition_point(|site| site.expr < at.expr);
            let beside = sites.iter().skip(next.saturating_sub(1)).take(2);
            beside.min_by_key(|site| site.expr.index().abs_diff(at.expr.index()))
        };
        match site_of(at.expr).or_else(of_part).or_else(around).or_else(nearest) {
            Some(site) => self.context.tie(at.file, site, confidence),
            None => Tie { confidence, ..self.graph.tie_at(self.graph[at.file].symbol) },
        }
    }

    /// The comment above a line that seems to read a setting, or at its end.
    pub fn comment_at(&self, file: FileId, line: u32) -> String {
        let comments = &self.graph.facts(file).comments.on_settings;
        let found = comments.binary_search_by_key(&line, |comment| comment.line).ok();
        found.map_or_else(String::new, |found| comment_from(&Vec::from_iter(comments[found].text.lines())))
    }

    pub fn comment_of(&self, symbol: SymbolId) -> String {
        let lines = self.graph.doc(symbol).lines().take_while(|line| !line.starts_with('@'));
        comment_from(&Vec::from_iter(lines)).replace("<summary>", "").replace("</summary>", "").trim().into()
    }

    /// The variable, field or key of an object that is given what an expression reads.
    pub fn holder(&self, at: At) -> Option<Holder> {
        let facts = self.graph.facts(at.file);
        let mut member = None;
        for outer in self.outwards(at) {
            if let Some(&def) = self.layout(at.file).values.get(&outer.expr) {
                return Some(Holder { symbol: self.graph.symbol_of(at.file, def), member });
            }
            match facts[outer.expr] {
                Expr::Pair { key, .. } => {
                    member = member.or(facts.literal(key).map(Into::into).or(facts.last_name(key)))
                }
                Expr::Named { name, .. } => member = member.or(Some(name)),
                Expr::New { class, .. } if member.is_some() => {
                    let class = values::class(self.graph, at.with(class));
                    let field = class.and_then(|class| {
                        self.graph.children(class).find(|&field| Some(self.graph[field].name) == member)
                    });
                    if let Some(field) = field {
                        return Some(Holder::whole(field));
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// A constant as it is written, without quotes.
    pub fn constant(&self, mut at: At) -> Option<String> {
        for _ in 0..MAX_WRAPPERS {
            at = values::follow_expr(self.graph, at);
            let facts = self.graph.facts(at.file);
            let is_called = |names: &str| facts.last_name(at.expr).is_some_and(|name| is_among(&name, names));
            at = at.with(match facts[at.expr] {
                Expr::Literal { kind: LiteralKind::Null | LiteralKind::Template, .. } => return None,
                Expr::Literal { .. } => return facts.literal(at.expr).map(String::from),
                Expr::Function(scope) => *facts[scope].callable.as_ref()?.returned.first()?,
                Expr::Call { .. } if is_called(COPIES) => values::receiver(facts, at.expr)?,
                Expr::Call { .. } if is_called(CONVERSIONS) => *facts.arguments(at.expr).first()?,
                _ => return None,
            });
        }
        None
    }

    /// What stands in where a read gives nothing: after `||`, or in `unwrap_or`.
    pub fn fallback(&self, read: At) -> Option<At> {
        let facts = self.graph.facts(read.file);
        let mut inner = read.expr;
        let mut is_in_chain = false;
        for At { expr: outer, .. } in self.outwards(read).skip(1).take(MAX_WRAPPERS) {
            let is_called = |names: &str| facts.last_name(outer).is_some_and(|name| is_among(&name, names));
            match facts[outer] {
                Expr::Binary { op: Operator::Or, left, right } if !is_in_chain => {
                    if left == inner && self.constant(read.with(right)).is_some() {
                        return Some(read.with(right));
                    }
                }
                Expr::Call { callee, .. } if callee == inner && is_called(FALLBACKS) => {
                    return facts.arguments(outer).first().map(|&value| read.with(value));
                }
                Expr::Call { callee, .. } if callee == inner || is_called(CONVERSIONS) => {}
                // `name.includes("x") || true` says nothing of the name.
                Expr::Member { .. } => is_in_chain = true,
                Expr::Cast { .. } | Expr::Unwrap(_) | Expr::Generic { .. } => {}
                _ => return None,
            }
            inner = outer;
        }
        None
    }

    /// The argument in a slot; `last` also takes a block.
    pub fn argument(&self, call: At, slot: &Words) -> Option<At> {
        slot.argument(self.graph.facts(call.file), call.expr).map(|argument| call.with(argument))
    }

    /// As [`Self::argument`], and the first one if the rule names no slot.
    pub fn key_argument(&self, call: At, slot: &Words) -> Option<At> {
        let first = || slots::positional(self.graph.facts(call.file), call.expr).next().map(|first| call.with(first));
        if slot.is_empty() { first() } else { self.argument(call, slot) }
    }

    /// The calls that a rule names, without those of the project's own functions of the same name.
    pub fn calls(&self, framework: &Framework, calls: Calls) -> Vec<CallSite> {
        let named = calls.names.iter().flat_map(|name| self.context.lookup.calls(name));
        let is_meant = |call: &&CallSite| {
            let receiver = values::receiver(self.graph.facts(call.file), call.site.expr);
            let is_on = || match (call.outcome, receiver) {
                (_, None) if calls.on.is_empty() => true,
                (Outcome::External(path), _) if names_any(&path, calls.on) => true,
                (_, Some(receiver)) => self.chain_names(call.at().with(receiver), calls.on),
                (_, None) => values::library_path(self.graph, call.at()).is_some_and(|path| names_any(&path, calls.on)),
            };
            self.applies(framework, call.file) && call.outcome.sure_target().is_none() && is_on()
        };
        named.filter(is_meant).copied().collect()
    }

    /// Whether a value is called by one of these names, comes from a call of one, or has one as its written type.
    pub fn chain_names(&self, at: At, names: &Words) -> bool {
        let facts = self.graph.facts(at.file);
        let is_named =
            |at: At| self.graph.facts(at.file).last_name(at.expr).is_some_and(|name| is_one_of(&name, names));
        let declared = || match facts.local_binding(at.expr).map(|binding| (binding.scope, binding.bound)) {
            Some((_, Bound::Local { declared, .. })) => Some(at.with(declared)),
            Some((scope, Bound::Param(position))) => {
                Some(at.with(facts[scope].callable.as_ref()?.params.get(position as usize)?.declared))
            }
            _ => {
                let symbol = self.graph.symbol_at(at.file, at.expr)?;
                Some(At::new(self.graph[symbol].file, self.graph.def(symbol)?.declared))
            }
        };
        is_named(at) || is_named(values::follow_expr(self.graph, at)) || declared().is_some_and(is_named)
    }

    /// The project's type that a value has, or that a written type names.
    pub fn own_type(&self, at: At, is_written: bool) -> Option<SymbolId> {
        let mut types = self.context.types(at.file);
        let options = if is_written { types.written(at.expr) } else { types.of_value(at.expr) };
        options.into_iter().find_map(|option| if let TypeName::Own(symbol) = option.name { Some(symbol) } else { None })
    }
}

/// Whether a manifest beside a file takes it for its build script.
fn is_build_script(graph: &CodeGraph, path: &str) -> bool {
    let rules = Knowledge::get().ecosystems.iter().flat_map(|ecosystem| &ecosystem.manifests);
    let mut manifests = rules.filter(|rule| rule.build_scripts.fit(path)).flat_map(|rule| rule.name.iter());
    manifests.any(|name| {
        paths::join(paths::folder(path), name)
            .is_some_and(|beside| graph.inventory.manifests.contains_key(&crate::graph::Name::from(&beside)))
    })
}

/// `_configuration` is `Configuration`.
fn is_one_of(name: &str, names: &Words) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name.trim_start_matches(['_', '$'])))
}

/// Whether what a library's function belongs to has one of these names, or comes from calls that start at one.
fn names_any(path: &str, names: &Words) -> bool {
    for owner in path.rsplit(['.', '/', '\\']).skip(1) {
        if is_one_of(owner.trim_end_matches("()"), names) {
            return true;
        }
        if !owner.ends_with("()") {
            break;
        }
    }
    false
}

impl Layout {
    fn new(facts: &FileFacts) -> Self {
        let mut parents = FxHashMap::default();
        for (expr, id) in facts.exprs.iter().zip((0..).map(ExprId::at)) {
            let mut adopt = |children: &[ExprId]| {
                for child in children.iter().filter(|&&child| child != ExprId::UNKNOWN && child < id) {
                    parents.entry(*child).or_insert(id);
                }
            };
            match *expr {
                Expr::Call { callee, args } | Expr::New { class: callee, args } => {
                    adopt(&[callee]);
                    adopt(facts.items(args));
                }
                Expr::Member { of: value, .. }
                | Expr::Index { of: value, .. }
                | Expr::Cast { value, .. }
                | Expr::Named { value, .. }
                | Expr::Pair { value, .. }
                | Expr::Generic { base: value, .. }
                | Expr::Not(value)
                | Expr::Unwrap(value) => adopt(&[value]),
                Expr::Binary { left, right, .. } => adopt(&[left, right]),
                Expr::List(items) | Expr::Tuple(items) | Expr::Either(items) | Expr::Table { entries: items, .. } => {
                    adopt(facts.items(items));
                }
                _ => {}
            }
        }
        let mut sites: Vec<Site> = facts.sites.iter().filter(|site| site.expr != ExprId::UNKNOWN).copied().collect();
        sites.order_by(|site| site.expr);
        let written =
            sites.iter().filter(|site| matches!(site.kind, SiteKind::Write { .. })).map(|site| site.expr).collect();
        let defs = facts.defs.iter().zip((0..).map(DefId::at)).filter(|(def, _)| def.kind.is_value());
        let values = defs.filter_map(|(def, id)| Some((def.value.known()?, id))).collect();
        Self { parents, sites, written, values }
    }
}
