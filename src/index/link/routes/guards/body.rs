//! Checks that a function makes itself: it demands a permission, or refuses the request under some condition.

use super::spelling::spelled;
use super::words;
use crate::graph::system::Guard;
use crate::graph::{FileId, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{Bound, Context, Expr, ExprId, FileFacts, Operator, Site, SiteKind};
use crate::index::link::routes::syntax;
use crate::index::link::slots;
use crate::index::link::values::{self, At};
use rustc_hash::FxHashSet;

/// A condition is taken apart to this depth.
const MAX_DEPTH: usize = 6;
/// A call in one of these may not be made.
const UNSURE: Context = Context::BRANCH.union(Context::LOOP).union(Context::HANDLER).union(Context::DECORATOR);

/// The sites of a function or a closure.
#[derive(Clone, Copy)]
pub struct Body<'g> {
    graph: &'g CodeGraph,
    file: FileId,
    sites: &'g [Site],
}

impl<'g> Body<'g> {
    pub fn of(graph: &'g CodeGraph, symbol: SymbolId) -> Self {
        let file = graph[symbol].file;
        let range = graph.def(symbol).map_or(0..0, |def| def.sites.start as usize..def.sites.end as usize);
        Self { graph, file, sites: graph.facts(file).sites.get(range).unwrap_or_default() }
    }

    pub fn of_closure(graph: &'g CodeGraph, closure: At) -> Self {
        Self { graph, file: closure.file, sites: syntax::closure_sites(graph.facts(closure.file), closure.expr) }
    }

    /// Whether it turns a request away anywhere.
    pub fn refuses(self) -> bool {
        let facts = self.graph.facts(self.file);
        let halts = |site: &Site| facts.last_name(site.expr).is_some_and(|name| words::is_halt(&name));
        self.sites.iter().any(|site| is_refusal(facts, site) || self.is_demand(site) || halts(site))
    }

    /// Whether it uses a name that is about who may call.
    pub fn asks_who(self) -> bool {
        let facts = self.graph.facts(self.file);
        self.sites.iter().filter_map(|site| facts.last_name(site.expr)).any(|name| words::is_about_access(&name))
    }

    /// In the order in which they are written.
    pub fn checks(self) -> Vec<Guard> {
        let facts = self.graph.facts(self.file);
        let mut checks = Vec::from_iter(self.opening_check());
        for site in self.sites {
            if self.is_demand(site) && !site.context.intersects(UNSURE) {
                checks.push(self.guard(site.expr, site.line));
            } else if is_refusal(facts, site) {
                checks.extend(self.conditions(site));
            } else if site.context.contains(Context::BRANCH) && is_rejection(facts, site) {
                checks.extend(self.failed_questions(site));
            }
        }
        let mut seen = FxHashSet::default();
        checks.retain(|check| seen.insert(check.name.clone()));
        checks
    }

    /// Where it turns a request away for any reason, itself or through a function that does nothing else.
    pub fn refusals(self) -> Vec<&'g Site> {
        let facts = self.graph.facts(self.file);
        let always_raises = |callee: SymbolId| {
            let mut exits = Body::of(self.graph, callee).sites.iter();
            let exit = exits.find(|site| matches!(site.kind, SiteKind::Raise | SiteKind::Return));
            exit.is_some_and(|exit| exit.kind == SiteKind::Raise && !exit.context.intersects(UNSURE | Context::CLOSURE))
        };
        let only_refuses = |callee: SymbolId| {
            let inner = Body::of(self.graph, callee);
            let facts = self.graph.facts(inner.file);
            let mut returns = inner.sites.iter().filter(|site| site.kind == SiteKind::Return).peekable();
            returns.peek().is_some() && returns.all(|site| is_refusal(facts, site) || is_rejection(facts, site))
        };
        let refuses = |site: &&Site| {
            let callee = || values::called(self.graph, self.at(site.expr));
            let through_callee = || match site.kind {
                SiteKind::Call => callee().is_some_and(always_raises),
                SiteKind::Return => site.context.contains(Context::BRANCH) && callee().is_some_and(only_refuses),
                _ => false,
            };
            is_refusal(facts, site) || is_rejection(facts, site) || through_callee()
        };
        // A call that is returned has two sites.
        let mut seen = FxHashSet::default();
        self.sites.iter().filter(refuses).filter(|site| seen.insert(site.expr)).collect()
    }

    /// The functions to which it passes the request for an answer. None unless every answer but a refusal is theirs,
    /// and it runs no other code of the project.
    pub fn delegates(self) -> Vec<SymbolId> {
        let facts = self.graph.facts(self.file);
        let code = self.sites.iter().filter(|site| !site.context.contains(Context::DECORATOR));
        let called = |site: &Site| values::called(self.graph, self.at(site.expr));
        let mut answers = code.clone().filter(|site| site.kind == SiteKind::Return);
        let delegate = |site: &Site| called(site).filter(|_| self.passes_parameter(site.expr));
        let delegates: Vec<SymbolId> = answers.clone().filter_map(delegate).collect();
        let only_passes_on = !delegates.is_empty()
            && answers.all(|site| delegate(site).is_some() || is_refusal(facts, site) || is_rejection(facts, site))
            && code.filter_map(called).all(|callee| delegates.contains(&callee));
        if only_passes_on { delegates } else { Vec::new() }
    }

    /// Whether one of its `refusals` only sends the caller elsewhere, which a success may do too.
    pub fn only_redirects(self, exit: &Site) -> bool {
        let facts = self.graph.facts(self.file);
        let redirects = |callee: SymbolId| {
            let inner = Body::of(self.graph, callee);
            let exits = inner.refusals();
            !exits.is_empty() && exits.iter().all(|site| is_redirect(self.graph.facts(inner.file), site))
        };
        is_redirect(facts, exit)
            || !is_refusal(facts, exit) && values::called(self.graph, self.at(exit.expr)).is_some_and(redirects)
    }

    /// A redirect or an error that names no reason is a refusal if the caller has just failed a question.
    fn failed_questions(self, exit: &Site) -> Vec<Guard> {
        let facts = self.graph.facts(self.file);
        let mut around = facts.guards_at(exit);
        let Some(branch) = around.next().filter(|_| around.all(|outer| outer.text.is_empty())) else {
            return Vec::new();
        };
        let mut asked = Vec::new();
        add_questions(facts, branch.condition, branch.holds, MAX_DEPTH, &mut asked);
        asked.retain(|question| {
            let name = facts.last_name(question.expr).unwrap_or_default();
            let subject = values::receiver(facts, question.expr).and_then(|subject| facts.last_name(subject));
            let is_of_user = subject.is_some_and(|subject| subject.to_lowercase().ends_with("user"));
            !question.holds && (words::asks_of_caller(&name) || is_of_user && name.starts_with("can"))
        });
        self.named(&asked, exit)
    }

    fn named(self, asked: &[Question], exit: &Site) -> Vec<Guard> {
        let guard = |(position, question): (usize, &Question)| {
            let line = self.sites.iter().find(|site| site.expr == question.expr).map_or(exit.line, |site| site.line);
            let mut guard = self.guard(question.expr, line);
            if question.is_alternative && position > 0 {
                guard.name.insert_str(0, Guard::OR);
            }
            guard
        };
        asked.iter().enumerate().map(guard).collect()
    }

    fn is_demand(self, site: &Site) -> bool {
        let name = || self.graph.facts(self.file).last_name(site.expr);
        site.kind == SiteKind::Call && name().is_some_and(|name| words::is_demand(&name))
    }

    /// A first step, such as parsing the request, that makes a demand on behalf of the rest.
    fn opening_check(self) -> Option<Guard> {
        let calls = self.sites.iter().filter(|site| site.kind == SiteKind::Call && !site.context.intersects(UNSURE));
        let mut own_calls = calls.filter_map(|site| Some((site, values::called(self.graph, self.at(site.expr))?)));
        let mut passing_request = own_calls.clone().filter(|(site, _)| self.passes_parameter(site.expr));
        let (site, callee) = passing_request.next().filter(|(site, _)| !self.is_demand(site))?;
        let is_last = own_calls.next_back().is_some_and(|(last, _)| last.expr == site.expr);
        let inner = Body::of(self.graph, callee);
        let is_check =
            !is_last && self.graph.owner(callee).is_none() && inner.sites.iter().any(|site| inner.is_demand(site));
        is_check.then(|| self.guard(site.expr, site.line))
    }

    fn passes_parameter(self, call: ExprId) -> bool {
        let facts = self.graph.facts(self.file);
        let first = facts.arguments(call).first().and_then(|&first| facts.local_binding(first));
        first.is_some_and(|binding| matches!(binding.bound, Bound::Param(0)))
    }

    /// The questions on whose answer a refusal depends.
    fn conditions(self, refusal: &Site) -> Vec<Guard> {
        let facts = self.graph.facts(self.file);
        let mut asked = Vec::new();
        // `abort_unless($user->can("edit"), 403)`
        if let [condition, _, ..] = *facts.arguments(refusal.expr)
            && facts.last_name(refusal.expr).is_some_and(|name| name.ends_with("_if") || name.ends_with("_unless"))
        {
            let holds = facts.last_name(refusal.expr).is_some_and(|name| name.ends_with("_if"));
            add_questions(facts, condition, holds, MAX_DEPTH, &mut asked);
        }
        let branch = facts.guards_at(refusal).next().filter(|_| refusal.context.contains(Context::BRANCH));
        if let Some(branch) = branch {
            add_questions(facts, branch.condition, branch.holds, MAX_DEPTH, &mut asked);
            let compares_caller = branch.text.contains("!=") && words::is_about_caller(&branch.text);
            let names_reason = facts.last_name(refusal.expr).is_some_and(|name| name.ends_with("uthenticated"));
            if asked.is_empty()
                && branch.holds
                && (compares_caller || names_reason && !branch.text.is_empty())
                && !branch.text.contains(['"', '\''])
            {
                let at = syntax::place(self.graph, self.file, refusal.line);
                return vec![Guard { name: format!("{}{}", Guard::IF, branch.text), at, symbol: None }];
            }
        }
        self.named(&asked, refusal)
    }

    fn at(self, expr: ExprId) -> At {
        At::new(self.file, expr)
    }

    fn guard(self, expr: ExprId, line: u32) -> Guard {
        Guard {
            name: spelled(self.graph.facts(self.file), expr),
            at: syntax::place(self.graph, self.file, line),
            symbol: values::called(self.graph, self.at(expr)),
        }
    }
}

fn is_refusal(facts: &FileFacts, site: &Site) -> bool {
    says(facts, site, words::is_refusal)
}

fn is_rejection(facts: &FileFacts, site: &Site) -> bool {
    let halts = || facts.last_name(site.expr).is_some_and(|name| words::is_halt(&name));
    let is_call = matches!(facts[site.expr], Expr::Call { .. } | Expr::New { .. });
    site.kind == SiteKind::Raise || is_call && (halts() || says(facts, site, words::is_rejection))
}

fn is_redirect(facts: &FileFacts, site: &Site) -> bool {
    facts.last_name(site.expr).is_some_and(|name| words::is_redirect(&name)) && !is_refusal(facts, site)
}

/// Whether its name, or a status that it is given, is such a word.
fn says(facts: &FileFacts, site: &Site, is_word: fn(&str) -> bool) -> bool {
    let says_so = |expr: ExprId| {
        let value = if let Expr::Named { value, .. } | Expr::Pair { value, .. } = facts[expr] { value } else { expr };
        let status = facts.literal(value).filter(|text| !text.contains(' '));
        status.or_else(|| facts.last_name(value).map(|name| name.as_str())).is_some_and(is_word)
    };
    let is_code = !site.context.intersects(Context::DECORATOR | Context::TYPE);
    is_code && (says_so(site.expr) || slots::entries(facts, site.expr).any(says_so))
}

/// A part of the condition under which a request is refused.
struct Question {
    expr: ExprId,
    /// The answer on which it is refused.
    holds: bool,
    /// It is refused only if the question before this one has failed too.
    is_alternative: bool,
}

fn add_questions(facts: &FileFacts, condition: ExprId, holds: bool, depth: usize, asked: &mut Vec<Question>) {
    let Some(depth) = depth.checked_sub(1) else { return };
    match facts[condition] {
        Expr::Not(inner) => add_questions(facts, inner, !holds, depth, asked),
        Expr::Unwrap(inner) => add_questions(facts, inner, holds, depth, asked),
        Expr::Binary { op: op @ (Operator::And | Operator::Or), left, right } => {
            let first = asked.len();
            add_questions(facts, left, holds, depth, asked);
            let second = asked.len();
            add_questions(facts, right, holds, depth, asked);
            let needs_both = (op == Operator::And) == holds;
            if needs_both && first < second && second < asked.len() && asked[first..].iter().all(|it| !it.holds) {
                asked[second].is_alternative = true;
            }
        }
        Expr::Name { .. } => {
            if let Some(Bound::Local { value, .. }) = facts.local_binding(condition).map(|binding| binding.bound) {
                add_questions(facts, value, holds, depth, asked);
            }
        }
        Expr::Call { .. } | Expr::Member { .. }
            if facts
                .last_name(condition)
                .is_some_and(|name| words::is_question(&name) || words::asks_of_caller(&name)) =>
        {
            asked.push(Question { expr: condition, holds, is_alternative: false });
        }
        _ => {}
    }
}
