//! The calls that one function makes when all goes well, and how much each tells of its purpose.

use super::deeds::{Condition, condition};
use super::receivers::{method_by_usage, stored_function};
use super::timing::{only_wraps, timing};
use super::{StepTarget, Tracer, When};
use crate::analyse::Effect;
use crate::analyse::conventions::{is_error_name, is_helper_path};
use crate::analyse::entries::span;
use crate::analyse::rank::points;
use crate::base::order::Order;
use crate::base::text::split_identifier;
use crate::graph::system::PartTie;
use crate::graph::{DefFlags, FileId, Name, SymbolId, SymbolKind};
use crate::index::Outcome;
use crate::index::facts::{Bound, Context, Expr, ExprId, FileFacts, LiteralKind, Site, SiteId, SiteKind};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// Nobody follows a function further than this many sites.
const MAX_SITES: usize = 600;
/// How far the earlier values of a variable are followed.
const MAX_BINDINGS: usize = 8;
/// A call this many lines or more before a raise in its block is not there only for the error.
const LINES_TO_RAISE: u32 = 8;
/// In bytes.
const ADDRESS_LENGTH: RangeInclusive<usize> = 3..=48;

/// With this many callers a function is common property, and with this many more it may be a mere wrapper.
pub(super) const MANY_CALLERS: usize = 5;
const WRAPPER_CALLERS: usize = 10;
/// What so many call is bookkeeping, whatever it writes.
const BOOKKEEPING_CALLERS: usize = 30;
/// A function that sets fewer others in motion is shallow.
const SHALLOW_SPAN: usize = 3;
/// An accessor ends within so many lines of its first.
const ACCESSOR_LINES: u32 = 2;
/// A shorter name is part of too many others to say that they belong together.
const SHORTEST_STEM: usize = 4;

/// What a call weighs by its target, where the caller itself weighs [`weight::WHOLE`].
mod weight {
    pub const WHOLE: u32 = 100;
    pub const TABLE: u32 = 130;
    pub const LIBRARY_WRITE: u32 = 110;
    pub const LIBRARY_READ: u32 = 35;
    pub const STORED: u32 = 85;
    /// A function on the way to a deed or a pivot, less so much for each call between.
    pub const TO_GOAL: u32 = 140;
    pub const PER_CALL: u32 = 8;
    pub const CLASS: u32 = 25;
    /// A function that sets nothing in motion.
    pub const IDLE: u32 = 45;
    /// One that does, which gains three quarters of a point for each point of its span, up to a limit.
    pub const ACTIVE: u32 = 60;
    pub const MOST_SPAN_POINTS: u32 = 40;
}

/// What scales that weight, in percent.
mod percent {
    pub const ALWAYS: u32 = 100;
    pub const CONTINUES_NAME: u32 = 150;
    pub const DISPATCHES: u32 = 150;
    pub const ONLY_CALLER: u32 = 115;
    pub const OTHER_FEATURE: u32 = 85;
    pub const CHORE: u32 = 65;
    pub const HELPER: u32 = 60;
    pub const COMMON_AND_SHALLOW: u32 = 60;
    pub const COMMON_IN_OTHER_FEATURE: u32 = 55;
    pub const CONSTRUCTOR: u32 = 45;
}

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
    pub condition: Option<Condition>,
    /// The method that is called for it, such as a mapper's.
    pub through: Option<SymbolId>,
    /// The methods of several classes, the target among them, if the receiver may be of any of those.
    pub alternatives: Vec<SymbolId>,
    pub is_guess: bool,
    /// The call is on the caller's own receiver, so a subclass may answer it.
    pub on_this: bool,
    pub literal: Option<Name>,
    /// In hundredths: 100 matters as much as the caller does.
    pub weight: u32,
}

impl Action {
    /// One that surely happens, and of which nothing else is known.
    pub(super) fn new(target: StepTarget, line: u32, weight: u32) -> Self {
        let (condition, through, alternatives, is_guess, on_this, literal) = Default::default();
        Self { target, line, when: When::Always, condition, through, alternatives, is_guess, on_this, literal, weight }
    }
}

/// What a call leads to.
struct Aim {
    target: StepTarget,
    is_guess: bool,
    weight: u32,
}

impl Tracer<'_> {
    /// In source order, each target once. With `lines`, only what the closure on those lines does.
    pub(super) fn find_actions(&self, caller: SymbolId, lines: Option<&RangeInclusive<u32>>) -> Vec<Action> {
        let file = self.graph[caller].file;
        let def = self.graph[caller].def;
        let facts = self.graph.facts(file);
        let is_inside = |line: u32| lines.is_none_or(|lines| lines.contains(&line));
        let as_seen = |site: &Site| Site {
            context: if lines.is_some() { site.context - Context::CLOSURE } else { site.context },
            ..*site
        };
        let sites = facts.sites_of(def).filter(|(_, site)| is_inside(site.line)).take(MAX_SITES);
        let sites: Vec<(SiteId, Site)> = sites.map(|(id, site)| (id, as_seen(site))).collect();
        let all: Vec<&Site> = sites.iter().map(|(_, site)| site).collect();
        let raises: Vec<&Site> = all.iter().copied().filter(|site| site.kind == SiteKind::Raise).collect();
        let returned = def.and_then(|def| facts.callable(def)).map_or(&[][..], |callable| &callable.returned);
        let mut actions = Vec::<Action>::new();
        let mut seen = FxHashMap::default();
        let calls = sites.iter().filter(|(_, site)| site.kind == SiteKind::Call && !is_failing(site, &raises));
        for (site, mut action) in
            calls.flat_map(|(id, site)| self.actions_at(caller, *id, site).map(move |action| (site, action)))
        {
            // A call that gives the result counts a third more.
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
        let deeds = self.deeds(caller, is_inside);
        if !deeds.is_empty() || self.distance_to_deed(caller).is_some() {
            // A library's name for a deed says less than the deed does.
            actions.retain(|action| deeds.is_empty() || !matches!(action.target, StepTarget::Library(_)));
            for (tie, site) in self.in_order(deeds, facts, &all) {
                if !site.is_some_and(|site| site.context.contains(Context::HANDLER)) {
                    let action = self.deed(tie, site, facts);
                    // One branch's test does not decide what another branch does too.
                    let is_again =
                        |it: &PartTie| (it.role, it.part) == (tie.role, tie.part) && it.by.line != tie.by.line;
                    let is_repeated = self.graph.ties_of(caller).iter().any(|it| is_again(it) && is_inside(it.by.line));
                    actions.push(Action { condition: action.condition.filter(|_| !is_repeated), ..action });
                }
            }
            actions.extend(self.refusals(facts, &all));
            actions.order_by(|action| action.line);
        }
        // Passing the work straight on loses nothing.
        if let [only] = &mut actions[..] {
            only.weight = only.weight * 3 / 2;
        }
        let most = actions.iter().map(|action| action.weight).fold(weight::WHOLE, u32::max);
        for action in &mut actions {
            action.weight = action.weight * weight::WHOLE / most;
        }
        actions
    }

    /// A method that is only there to reach a table, as a mapper's is, gives way to what it does.
    fn actions_at(&self, caller: SymbolId, id: SiteId, site: &Site) -> std::vec::IntoIter<Action> {
        let graph = self.graph;
        let file = graph[caller].file;
        let callee = graph.outcomes_at(file, id).next().and_then(Outcome::sure_target);
        let is_thin = |&callee: &SymbolId| {
            !graph.ties_of(callee).is_empty() && (!graph.is_core(callee) || self.is_abstract(callee))
        };
        let mut actions = Vec::new();
        if let Some(callee) = callee.filter(is_thin) {
            let deed = |tie| Action { through: Some(callee), ..self.deed(tie, Some(site), graph.facts(file)) };
            actions.extend(self.deeds(callee, |_| true).into_iter().map(deed));
        }
        if actions.is_empty() {
            actions.extend(self.action(caller, id, site));
        }
        actions.into_iter()
    }

    fn action(&self, caller: SymbolId, id: SiteId, site: &Site) -> Option<Action> {
        let graph = self.graph;
        let file = self.graph[caller].file;
        let facts = graph.facts(file);
        let callee = if let Expr::Call { callee, .. } = facts[site.expr] { callee } else { ExprId::UNKNOWN };
        let Aim { target, is_guess, weight } = self.aim(caller, id, callee)?;
        // A constructor only stores its callbacks.
        if site.context.contains(Context::CLOSURE) && graph[caller].kind == SymbolKind::Constructor {
            return None;
        }
        let (when, mut percent) = timing(facts, site);
        let creates = matches!(target, StepTarget::Symbol(to) if graph[to].kind == SymbolKind::Constructor || graph[to].kind.is_type());
        // An object that is made only in a branch is seldom the point.
        if creates && when == When::Maybe {
            percent /= 3;
        }
        let on_this = matches!(target, StepTarget::Symbol(to) if graph[to].kind == SymbolKind::Method)
            && match facts[callee] {
                Expr::Member { of, .. } => facts.is_receiver(of) || matches!(facts[of], Expr::Super(_)),
                _ => true,
            };
        let literal = facts.arguments(site.expr).first().and_then(|&first| address(facts, first));
        // A change in a branch is still what the flow is for.
        if matches!(target, StepTarget::Symbol(to) if self.leads_to_goal(to).is_some()) {
            percent = (100 + percent) / 2;
        }
        let action = Action::new(target, site.line, weight * percent / 100);
        let alternatives =
            if matches!(target, StepTarget::Symbol(_)) { self.alternatives(file, id) } else { Vec::new() };
        Some(Action { when, condition: condition(facts, site), alternatives, is_guess, on_this, literal, ..action })
    }

    fn alternatives(&self, file: FileId, site: SiteId) -> Vec<SymbolId> {
        let graph = self.graph;
        let mut methods: Vec<SymbolId> = graph.outcomes_at(file, site).filter_map(Outcome::sure_target).collect();
        methods.dedup_by_key(|method| graph.owner(*method));
        if methods.len() < 2 || methods.iter().any(|&method| graph[method].kind != SymbolKind::Method) {
            methods.clear();
        }
        methods
    }

    fn aim(&self, caller: SymbolId, site: SiteId, callee: ExprId) -> Option<Aim> {
        let graph = self.graph;
        let file = graph[caller].file;
        let sure = |target, weight| Some(Aim { target, is_guess: false, weight });
        match (graph.outcomes_at(file, site).next()?, stored_function(graph, file, callee)) {
            (_, Some(table @ StepTarget::Table(_))) => sure(table, weight::TABLE),
            (Outcome::Resolved(to, confidence), _) if confidence.is_sure() && !graph[to].kind.is_value() => {
                sure(StepTarget::Symbol(to), self.weight(caller, to)?)
            }
            (Outcome::External(name), None) if only_wraps(&name) => None,
            (Outcome::External(name), None) => {
                let (_, effect) = self.outward_sites(caller).find(|&(outward, _)| outward == site)?;
                let weight = if effect < Effect::ReadsFiles { weight::LIBRARY_WRITE } else { weight::LIBRARY_READ };
                sure(StepTarget::Library(name), weight)
            }
            (_, Some(stored)) => sure(stored, weight::STORED),
            _ => {
                let to = method_by_usage(graph, self.analysis, caller, callee)?;
                Some(Aim { target: StepTarget::Symbol(to), is_guess: true, weight: self.weight(caller, to)? })
            }
        }
    }

    /// `None` for a helper or an error handler.
    fn weight(&self, caller: SymbolId, callee: SymbolId) -> Option<u32> {
        let graph = self.graph;
        let symbol = &graph[callee];
        let words = split_identifier(&symbol.name);
        let verb = *words.first()?;
        let is_among = |verbs: &[&str]| verbs.iter().any(|other| other.eq_ignore_ascii_case(verb));
        // `step_with_error_handling` takes the step.
        let is_error =
            words.iter().take_while(|word| !word.eq_ignore_ascii_case("with")).any(|word| is_error_name(word))
                || graph.owner(callee).is_some_and(|owner| is_error_name(&graph[owner].name));
        let is_aside = is_among(ASIDES) || is_error || symbol.flags.contains(DefFlags::PROPERTY);
        if callee == caller || !graph.is_core(callee) || is_aside {
            return None;
        }
        if symbol.kind.is_type() || symbol.kind == SymbolKind::Macro {
            return (symbol.kind == SymbolKind::Class).then_some(weight::CLASS);
        }

        let feature = |function: SymbolId| self.analysis.feature_of(graph[function].file).map(|feature| feature.id);
        let is_foreign = feature(callee) != feature(caller);
        if let Some(distance) = self.leads_to_goal(callee) {
            let percent = if is_foreign { percent::OTHER_FEATURE } else { percent::ALWAYS };
            return Some((weight::TO_GOAL - weight::PER_CALL * u32::from(distance)) * percent / 100);
        }

        let span = span(graph, callee);
        let callers = self.analysis.fan_in(callee);
        let is_open = self.is_abstract(callee);
        let acts = is_open || span > 0 || self.acts_outside(callee);
        let is_common = callers >= MANY_CALLERS;
        let is_shallow = span < SHALLOW_SPAN;
        let is_in_helper = is_helper_path(&graph.file_of(callee).path);
        let is_accessor =
            symbol.end_line <= symbol.line + ACCESSOR_LINES && matches!(verb, "get" | "Get" | "len" | "Len");
        let is_wrapper = callers >= WRAPPER_CALLERS
            && is_shallow
            && !is_open
            && !self.acts_outside(callee)
            && !self.passes_outside(callee);
        if !acts && (is_common || is_accessor) || is_wrapper || is_in_helper && is_foreign && is_common {
            return None;
        }

        let dispatches = self.dispatches(callee) || is_open && self.overrides(callee).len() > 1;
        let factors = [
            (continues_name(&graph[caller].name, &symbol.name), percent::CONTINUES_NAME),
            (dispatches, percent::DISPATCHES),
            (symbol.kind == SymbolKind::Constructor, percent::CONSTRUCTOR),
            (is_in_helper, percent::HELPER),
            (is_foreign && is_common, percent::COMMON_IN_OTHER_FEATURE),
            (is_foreign && !is_common, percent::OTHER_FEATURE),
            (is_among(CHORES), percent::CHORE),
            (is_common && is_shallow && !dispatches, percent::COMMON_AND_SHALLOW),
            (callers == 1, percent::ONLY_CALLER),
        ];
        let mut weight =
            if acts { weight::ACTIVE + points(span).min(weight::MOST_SPAN_POINTS) * 3 / 4 } else { weight::IDLE };
        for (applies, percent) in factors {
            if applies {
                weight = weight * percent / 100;
            }
        }
        Some(weight)
    }

    /// How many calls away from a deed or a pivot a function is, unless it is one that nearly everything calls.
    fn leads_to_goal(&self, callee: SymbolId) -> Option<u8> {
        let distance = self.distance_to_deed(callee).into_iter().chain(self.distance_to_pivot(callee)).min();
        distance.filter(|_| self.analysis.fan_in(callee) < BOOKKEEPING_CALLERS)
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
        let graph = self.graph;
        let file = self.graph[symbol].file;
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

/// `full_dispatch_request` does its real work in `dispatch_request`.
fn continues_name(caller: &str, callee: &str) -> bool {
    let [outer, inner] = [caller, callee].map(|name| split_identifier(name).concat().to_lowercase());
    inner.len().min(outer.len()) >= SHORTEST_STEM && (outer.contains(&inner) || inner.contains(&outer))
}

/// Whether a function's result is the value of a call, directly or through a local variable.
fn is_source_of(facts: &FileFacts, call: ExprId, result: ExprId) -> bool {
    let is_call = |value: ExprId| value == call || facts[value] == Expr::Unwrap(call);
    let bindings = std::iter::successors(facts.local_binding(result), |it| it.earlier.map(|earlier| &facts[earlier]));
    is_call(result)
        || bindings
            .take(MAX_BINDINGS)
            .any(|it| matches!(it.bound, Bound::Local { value, .. } | Bound::Assigned(value) if is_call(value)))
}

/// Whether a call is made only on the way to an error.
fn is_failing(site: &Site, raises: &[&Site]) -> bool {
    let leads_to = |raise: &&Site| {
        let is_same_block = raise.guard == site.guard && raise.context == site.context;
        let is_branch = site.context.contains(Context::BRANCH)
            && site.line <= raise.line
            && raise.line - site.line < LINES_TO_RAISE;
        raise.expr == site.expr || is_same_block && is_branch
    };
    site.context.intersects(Context::HANDLER | Context::DECORATOR | Context::TYPE) || raises.iter().any(leads_to)
}

/// A literal path such as `pay/refund`: it tells apart the callers of one transport function.
fn address(facts: &FileFacts, argument: ExprId) -> Option<Name> {
    let Expr::Literal { kind: LiteralKind::Text, .. } = facts[argument] else { return None };
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/_-.{}".contains(c);
    let is_path =
        |text: &&str| ADDRESS_LENGTH.contains(&text.len()) && text.contains('/') && text.chars().all(is_plain);
    facts.literal(argument).filter(is_path).map(Name::from)
}
