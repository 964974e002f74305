//! The calls that one function makes when all goes well, and how much each tells of its purpose.

use super::receivers::{method_by_usage, stored_function};
use super::{StepTarget, Tracer, When};
use crate::analyse::Effect;
use crate::analyse::conventions::{is_error_name, is_helper_path};
use crate::analyse::entries::span;
use crate::analyse::rank::points;
use crate::base::text::split_identifier;
use crate::graph::SymbolId;
use crate::index::Outcome;
use crate::index::facts::{
    Bound, Context, DefFlags, Expr, ExprId, FileFacts, LiteralKind, Name, Site, SiteId, SiteKind, SymbolKind,
};
use rustc_hash::FxHashMap;

/// Nobody follows a function further than this many sites.
const MAX_SITES: usize = 600;
/// First words of functions that report or test rather than act.
const ASIDES: &[&str] = &[
    "is",
    "has",
    "should",
    "can",
    "log",
    "debug",
    "warn",
    "trace",
    "assert",
    "raise",
    "throw",
    "panic",
    "abort",
    "fail",
    "reject",
    "deprecate",
    "gettext",
];

/// First words of functions that prepare for the work or tidy up after it.
pub(super) const CHORES: &[&str] = &["check", "validate", "ensure", "clear", "reset", "cleanup", "normalize", "init"];

#[derive(Clone, Debug)]
pub struct Action {
    pub target: StepTarget,
    pub line: u32,
    pub when: When,
    pub is_guess: bool,
    /// The call is on the caller's own receiver, so a subclass may answer it.
    pub on_this: bool,
    pub address: Option<Name>,
    /// In hundredths: 100 matters as much as the caller does.
    pub weight: u32,
}

impl Tracer<'_> {
    /// In source order, each target once.
    pub(super) fn find_actions(&self, caller: SymbolId) -> Vec<Action> {
        let (file, def) = (self.graph[caller].file, self.graph[caller].def);
        let facts = self.graph.facts(file);
        let sites: Vec<(SiteId, &Site)> = facts.sites_of(def).take(MAX_SITES).collect();
        let raises: Vec<&Site> = sites.iter().map(|it| it.1).filter(|site| site.kind == SiteKind::Raise).collect();
        let returned = def.and_then(|def| facts.callable(def)).map_or(&[][..], |callable| &callable.returned);
        let (mut actions, mut seen) = (Vec::<Action>::new(), FxHashMap::default());
        for &(id, site) in sites.iter().filter(|(_, site)| site.kind == SiteKind::Call && !is_failing(site, &raises)) {
            let Some(mut action) = self.action(caller, id, site) else { continue };
            if returned.iter().any(|&result| is_source_of(facts, site.expr, result)) {
                action.weight = action.weight * 4 / 3;
            }
            // A call in a shortcut is shown where the main path makes it.
            match seen.get(&action.target).map(|&at: &usize| &mut actions[at]) {
                Some(first) if first.when != When::Maybe || action.when != When::Always => continue,
                Some(first) => first.weight = 0,
                None => {}
            }
            seen.insert(action.target, actions.len());
            actions.push(action);
        }
        actions.retain(|action| action.weight > 0);
        // Passing the work straight on loses nothing.
        if let [only] = &mut actions[..] {
            only.weight = only.weight * 3 / 2;
        }
        let most = actions.iter().map(|action| action.weight).fold(100, u32::max);
        actions.iter_mut().for_each(|action| action.weight = action.weight * 100 / most);
        actions
    }

    fn action(&self, caller: SymbolId, id: SiteId, site: &Site) -> Option<Action> {
        let (graph, file) = (self.graph, self.graph[caller].file);
        let facts = graph.facts(file);
        let callee = if let Expr::Call { callee, .. } = facts[site.expr] { callee } else { ExprId::UNKNOWN };
        let outcome = graph.outcomes_at(file, id).next()?;
        let (target, is_guess, weight) = match (outcome, stored_function(graph, file, callee)) {
            (_, Some(table @ StepTarget::Table(_))) => (table, false, 130),
            (Outcome::Resolved(to, confidence), _) if confidence.is_sure() && !graph[to].kind.is_value() => {
                (StepTarget::Symbol(to), false, self.weight(caller, to)?)
            }
            (Outcome::External(name), None) => (
                StepTarget::Library(name),
                false,
                if self.outward_sites(caller).find(|it| it.0 == id)?.1 < Effect::ReadsFiles { 110 } else { 35 },
            ),
            (_, Some(stored)) => (stored, false, 85),
            _ => {
                let to = method_by_usage(graph, self.analysis, caller, callee)?;
                (StepTarget::Symbol(to), true, self.weight(caller, to)?)
            }
        };
        let (when, percent) = match site.context {
            // A constructor only stores its callbacks.
            context if context.contains(Context::CLOSURE) && graph[caller].kind == SymbolKind::Constructor => {
                return None;
            }
            context if context.contains(Context::CLEANUP) => (When::Finally, 45),
            context if context.contains(Context::CLOSURE) && !context.contains(Context::BRANCH) => (When::Later, 70),
            context if context.contains(Context::BRANCH) => {
                // The deeper the branch, the more special the case.
                let nesting = facts.guards_at(site).take(16).filter(|guard| guard.holds).count();
                (When::Maybe, [65, 65, 50, 40].get(nesting).copied().unwrap_or(30))
            }
            context if context.contains(Context::LOOP) => (When::Repeatedly, 80),
            _ => (When::Always, 100),
        };
        let creates = matches!(target, StepTarget::Symbol(to) if graph[to].kind == SymbolKind::Constructor || graph[to].kind.is_type());
        let percent = if creates && when == When::Maybe { percent / 3 } else { percent };
        let on_this = matches!(target, StepTarget::Symbol(to) if graph[to].kind == SymbolKind::Method)
            && match facts[callee] {
                Expr::Member { of, .. } => facts.is_receiver(of) || matches!(facts[of], Expr::Super(_)),
                _ => true,
            };
        let address = facts.arguments(site.expr).first().and_then(|&first| address(facts, first));
        Some(Action { target, line: site.line, when, is_guess, on_this, address, weight: weight * percent / 100 })
    }

    /// `None` for a helper or an error handler.
    fn weight(&self, caller: SymbolId, callee: SymbolId) -> Option<u32> {
        let (graph, symbol) = (self.graph, &self.graph[callee]);
        let words = split_identifier(&symbol.name);
        let is_aside = words.first().is_none_or(|word| ASIDES.iter().any(|aside| aside.eq_ignore_ascii_case(word)));
        let is_error = words.iter().any(|word| is_error_name(word))
            || graph.owner(callee).is_some_and(|it| is_error_name(&graph[it].name));
        if callee == caller
            || !graph.is_own(callee)
            || is_aside
            || is_error
            || symbol.flags.contains(DefFlags::PROPERTY)
        {
            return None;
        }
        if symbol.kind.is_type() || symbol.kind == SymbolKind::Macro {
            return (symbol.kind == SymbolKind::Class).then_some(25);
        }
        let (span, fan_in) = (span(graph, callee), self.analysis.fan_in(callee));
        let is_open = self.is_abstract(callee);
        let acts = is_open || span > 0 || self.acts_outside(callee);
        let is_in_helper = is_helper_path(&graph.file_of(callee).path);
        let is_foreign = self.analysis.feature_of(symbol.file).map(|it| it.id)
            != self.analysis.feature_of(graph[caller].file).map(|it| it.id);
        let is_slight =
            symbol.end_line - symbol.line.min(symbol.end_line) < 3 && matches!(words[0], "get" | "Get" | "len" | "Len");
        let is_wrapper =
            fan_in >= 10 && span < 3 && !is_open && !self.acts_outside(callee) && !self.passes_outside(callee);
        if !acts && (fan_in >= 5 || is_slight) || is_wrapper || is_in_helper && is_foreign && fan_in >= 5 {
            return None;
        }
        // `full_dispatch_request` does its real work in `dispatch_request`.
        let (inner, outer) =
            (words.concat().to_lowercase(), split_identifier(&graph[caller].name).concat().to_lowercase());
        let continues = inner.len().min(outer.len()) > 3 && (outer.contains(&inner) || inner.contains(&outer));
        let factors = [
            (continues, 150),
            (self.dispatches(callee), 150),
            (symbol.kind == SymbolKind::Constructor, 45),
            (is_in_helper, 60),
            (is_foreign, if fan_in >= 5 { 55 } else { 85 }),
            (CHORES.iter().any(|chore| chore.eq_ignore_ascii_case(words[0])), 65),
            (fan_in >= 5 && span < 3 && !self.dispatches(callee), 60),
            (fan_in == 1, 115),
        ];
        let base = if acts { 60 + points(span).min(40) * 3 / 4 } else { 45 };
        Some(factors.iter().filter(|(applies, _)| *applies).fold(base, |weight, (_, percent)| weight * percent / 100))
    }

    /// Where a function itself uses the network, a database, files or processes.
    fn outward_sites(&self, symbol: SymbolId) -> impl Iterator<Item = (SiteId, Effect)> {
        let effects = self.analysis.effects(self.graph).direct(symbol).iter();
        effects.filter(|it| it.effect <= Effect::OpensFiles).map(|it| (it.site, it.effect))
    }

    /// Whether it writes to the outside world through what it calls.
    pub(super) fn passes_outside(&self, symbol: SymbolId) -> bool {
        let indirect = self.analysis.effects(self.graph).indirect(symbol);
        indirect.iter().any(|&(effect, _)| effect < Effect::ReadsFiles)
    }

    /// Whether a function itself reaches the outside world or a stored function.
    fn acts_outside(&self, symbol: SymbolId) -> bool {
        let (graph, file) = (self.graph, self.graph[symbol].file);
        let is_open = |callee| {
            stored_function(graph, file, callee).is_some()
                || method_by_usage(graph, self.analysis, symbol, callee).is_some()
        };
        self.outward_sites(symbol).next().is_some() || self.callees(symbol).any(is_open)
    }

    /// Whether it calls functions from a table, which is where a framework hands over to its user's code.
    fn dispatches(&self, symbol: SymbolId) -> bool {
        let stored = |callee| stored_function(self.graph, self.graph[symbol].file, callee);
        self.callees(symbol).any(|callee| matches!(stored(callee), Some(StepTarget::Table(_))))
    }

    /// What each call in a function is made on.
    fn callees(&self, symbol: SymbolId) -> impl Iterator<Item = ExprId> {
        let facts = self.graph.facts(self.graph[symbol].file);
        facts.sites_of(self.graph[symbol].def).take(MAX_SITES).filter_map(|(_, site)| {
            match (site.kind, facts[site.expr]) {
                (SiteKind::Call, Expr::Call { callee, .. }) => Some(callee),
                _ => None,
            }
        })
    }
}

/// Whether a function's result is the value of a call, directly or through a local variable.
fn is_source_of(facts: &FileFacts, call: ExprId, result: ExprId) -> bool {
    let is_call = |value: ExprId| value == call || facts[value] == Expr::Unwrap(call);
    let bindings = std::iter::successors(facts.local_binding(result), |it| it.earlier.map(|earlier| &facts[earlier]));
    is_call(result)
        || bindings
            .take(8)
            .any(|it| matches!(it.bound, Bound::Local { value, .. } | Bound::Assigned(value) if is_call(value)))
}

/// Whether a call is made only on the way to an error.
fn is_failing(site: &Site, raises: &[&Site]) -> bool {
    let leads_to = |raise: &&Site| {
        let is_same_block = raise.guard == site.guard && raise.context == site.context;
        let is_branch = site.context.contains(Context::BRANCH) && site.line <= raise.line && raise.line - site.line < 8;
        raise.expr == site.expr || is_same_block && is_branch
    };
    site.context.intersects(Context::HANDLER | Context::DECORATOR | Context::TYPE) || raises.iter().any(leads_to)
}

/// A literal path such as `pay/refund`: it tells apart the callers of one transport function.
fn address(facts: &FileFacts, argument: ExprId) -> Option<Name> {
    let Expr::Literal { kind: LiteralKind::Text, .. } = facts[argument] else { return None };
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/_-.{}".contains(c);
    let is_path = |text: &&str| (3..=48).contains(&text.len()) && text.contains('/') && text.chars().all(is_plain);
    facts.literal(argument).filter(is_path).map(Name::from)
}
