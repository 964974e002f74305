//! Sentences on what a function calls: in what order and on what condition.

use super::behaviour::Narrator;
use super::body::{Body, Called, Callee, When};
use super::callees::Interest;
use super::fact::{Fact, worth};
use super::{Prose, code};
use crate::base::order::Order;
use crate::graph::{DefFlags, SymbolId, SymbolKind};
use crate::index::facts::{Context, Expr, Site, SiteKind};

/// How much less a sentence is worth if it names none of the project's own code.
const FOREIGN_DISCOUNT: u8 = 2;
/// So many of the functions defined inside one are read.
const MOST_INNER: usize = 8;

/// A sentence, and the line that gives it its place among the others.
pub struct Placed {
    pub line: u32,
    pub fact: Fact,
}

/// The calls that are made on one condition.
struct Branch<'c, 'g> {
    occasion: Prose,
    calls: Vec<&'c Called<'g>>,
}

impl<'g> Narrator<'_, 'g> {
    /// What it calls itself, with the sentence on an `early` return in its place by line.
    pub fn calls(&self, early: Option<Placed>) -> Vec<Fact> {
        if self.only_delegates() {
            let only = &self.body.calls[0];
            return if self.told.contains(&only.site.expr) { Vec::new() } else { vec![self.delegation(only)] };
        }
        let calls = self.untold_calls();
        let exit_line = early.as_ref().map(|early| early.line);
        let mut sentences = Vec::from_iter(early);

        let main = among(&calls, &[When::Always, When::Loop]);
        let (later, first): (Vec<_>, Vec<_>) = main.iter().partition(|called| self.body.follows_return(called.site));
        sentences.extend(self.tell(worth::MAIN, &first, || self.sequence(&first, true)));
        sentences.extend(self.tell(worth::MAIN, &later, || {
            let is_next = exit_line.is_some_and(|line| self.is_alternative_to_exit(line, &later, &calls));
            self.book.say(if is_next { "call.otherwise" } else { "call.later" }, [self.sequence(&later, true)])
        }));

        let in_branch = if main.is_empty() { worth::MAJOR } else { worth::NOTABLE };
        let (branches, others) = self.branches(among(&calls, &[When::Branch]));
        for Branch { occasion, calls } in branches {
            let clause = || self.book.say("call.when", [self.sequence(&calls, false), occasion]);
            sentences.extend(self.tell(in_branch, &calls, clause));
        }
        sentences.extend(self.tell_as(in_branch - 1, "call.sometimes", &others));

        let handling = among(&calls, &[When::Handler]);
        let is_partial = handling.iter().any(|called| self.body.is_on_some_errors(called.site));
        let on_error = if is_partial { "call.on_some_errors" } else { "call.on_error" };
        sentences.extend(self.tell_as(worth::FAIR, on_error, &handling));
        sentences.extend(self.tell_as(worth::FAIR, "call.finally", &among(&calls, &[When::Cleanup])));

        sentences.order_by(|sentence| sentence.line);
        sentences.into_iter().map(|sentence| sentence.fact).collect()
    }

    /// The calls that are worth naming and that no other sentence has named.
    fn untold_calls(&self) -> Vec<&Called<'g>> {
        let calls = self.body.calls.iter();
        // Where the project's own calls tell the story, those of libraries and locals only lengthen it.
        let least = match calls.clone().filter(|called| self.is_own_code(called)).count() {
            0 | 1 => Interest::Slight,
            2 => Interest::OnGiven,
            _ => Interest::OwnCode,
        };
        let least = least.max(self.least_interest);
        calls.filter(|called| !self.told.contains(&called.site.expr) && self.interest(called) >= least).collect()
    }

    fn is_own_code(&self, called: &Called) -> bool {
        self.interest(called) >= Interest::OwnCode
    }

    /// The sentence on some calls, if there are any.
    fn tell(&self, worth: u8, calls: &[&Called], clause: impl FnOnce() -> Prose) -> Option<Placed> {
        let line = calls.first()?.site.line;
        let worth = if calls.iter().any(|called| self.is_own_code(called)) { worth } else { worth - FOREIGN_DISCOUNT };
        Some(Placed { line, fact: self.fact(worth, clause()) })
    }

    fn tell_as(&self, worth: u8, key: &str, calls: &[&Called<'g>]) -> Option<Placed> {
        self.tell(worth, calls, || self.book.say(key, [self.sequence(calls, false)]))
    }

    /// Whether the `later` calls can be told as "otherwise": one exit comes before them, and no sentence between.
    fn is_alternative_to_exit(&self, exit_line: u32, later: &[&Called], calls: &[&Called]) -> bool {
        let Some((next, last)) = later.first().zip(later.last()) else { return false };
        let exits = self.body.returns.iter().filter(|exit| exit.line < last.site.line).count();
        let aside = among(calls, &[When::Branch, When::Handler, When::Cleanup]);
        exits == 1 && aside.iter().all(|called| !(exit_line..=next.site.line).contains(&called.site.line))
    }

    /// The first few branches whose conditions can be said, and the calls in all the others.
    fn branches<'c>(&self, calls: Vec<&'c Called<'g>>) -> (Vec<Branch<'c, 'g>>, Vec<&'c Called<'g>>) {
        let mut branches: Vec<Branch> = Vec::new();
        let mut others = Vec::new();
        for called in calls {
            let Some(occasion) = self.occasion(called.site).filter(|_| called.times == 1) else {
                others.push(called);
                continue;
            };
            // The `else` of a test that is told belongs with it.
            let test = self.body.test_of(called.site);
            let sides_told = branches.iter().filter(|branch| self.body.test_of(branch.calls[0].site) == test).count();
            if let Some(known) = branches.iter_mut().find(|branch| branch.occasion == occasion) {
                known.calls.push(called);
            } else if branches.len() < self.limit / 2 || sides_told == 1 {
                branches.push(Branch { occasion, calls: vec![called] });
            } else {
                others.push(called);
            }
        }
        (branches, others)
    }

    /// "calls a and b, then creates C".
    pub fn sequence(&self, calls: &[&Called<'g>], is_ordered: bool) -> Prose {
        let book = self.book;
        let name = |called: &&Called| self.name_with_loop(called);
        let mut shown = self.chosen(calls);
        if shown.len() < calls.len() {
            return book.say(self.verb_for(&shown, calls), [book.some_of(shown.iter().map(name), calls.len())]);
        }
        let creates = |called: &Called| self.creates(&called.target, called.site.expr);
        if !is_ordered {
            shown.order_by(|called| creates(called));
        }
        let runs: Vec<_> = shown.chunk_by(|a, b| creates(a) == creates(b)).collect();
        let clauses = runs.iter().map(|run| {
            let names = run.iter().map(name);
            if creates(run[0]) {
                book.say("call.creates", [book.list(names)])
            } else if is_ordered && runs.len() == 1 && run.len() > 1 {
                book.say("call.in_order", [book.join(names, "join.list", "join.last_step")])
            } else {
                book.say("call.calls", [book.list(names)])
            }
        });
        book.join(clauses, "join.clause", if is_ordered { "join.then" } else { "join.clause_and" })
    }

    fn name_with_loop(&self, called: &Called) -> Prose {
        let name = self.called_name(called);
        if called.when != When::Loop {
            return name;
        }
        match self.collection_under(called) {
            Some(collection) => self.book.say("call.for_each", [name, collection]),
            None => self.book.say("call.in_loop", [name]),
        }
    }

    /// The phrase for a list in which calls and new objects are not set apart.
    fn verb_for(&self, shown: &[&Called], all: &[&Called]) -> &'static str {
        let creates = |called: &&Called| self.creates(&called.target, called.site.expr);
        match shown.iter().any(creates) {
            true if all.iter().all(creates) => "call.creates",
            true => "call.calls_or_creates",
            false => "call.calls",
        }
    }

    /// What its callbacks call, or the function without a name that it returns.
    pub fn callbacks(&self) -> Option<Fact> {
        let book = self.book;
        let mut deferred = among(&self.untold_calls(), &[When::Closure]);
        deferred.order_by(|called| called.site.line);
        let first_line = deferred.first()?.site.line;

        let is_certain =
            !deferred.iter().any(|called| called.site.context.intersects(Context::BRANCH | Context::HANDLER));
        let work = if is_certain {
            self.sequence(&deferred, false)
        } else {
            let shown = self.chosen(&deferred);
            let names = book.some_of(shown.iter().map(|called| self.called_name(called)), deferred.len());
            book.say(&format!("{}.may", self.verb_for(&shown, &deferred)), [names])
        };
        if let [only] = self.body.returns[..]
            && matches!(self.body.facts[only.expr], Expr::Function(_))
            && first_line >= only.line
        {
            return Some(self.state(worth::WHOLE, "call.in_result", [work]));
        }
        let worth = if deferred.iter().any(|called| self.is_own_code(called)) { worth::MAJOR } else { worth::MINOR };
        Some(self.state(worth, "call.in_callbacks", [work]))
    }

    /// The inner function that is its only result.
    pub fn returned_function(&self) -> Option<SymbolId> {
        let [only] = self.body.returns[..] else { return None };
        let result = self.graph.symbol_at(self.body.file, only.expr)?;
        (self.graph[result].parent == Some(self.symbol)).then_some(result)
    }

    /// What the functions defined inside it call: in a decorator or an operator, that is the point.
    pub fn inner_work(&self) -> Vec<Fact> {
        let inner = self.graph.children(self.symbol).filter(|&child| self.graph[child].kind.is_callable());
        inner.take(MOST_INNER).filter_map(|function| self.work_of(function)).take(self.limit / 2).collect()
    }

    fn work_of(&self, inner: SymbolId) -> Option<Fact> {
        // Its calls are named as the outer function would name them.
        let narrator = Narrator { symbol: self.symbol, ..self.narrator(inner, self.limit) };
        let calls: Vec<&Called> =
            narrator.body.calls.iter().filter(|called| narrator.interest(called) >= Interest::OnGiven).collect();
        if calls.is_empty() {
            return None;
        }
        let shown = narrator.chosen(&calls);
        let names = shown.iter().map(|called| match called.target {
            Callee::Symbol(callee) if callee == self.symbol => self.mention(callee, self.symbol),
            _ => narrator.target_name(&called.target, called.site.expr),
        });
        let verb = narrator.verb_for(&shown, &calls);
        let mood = if calls.iter().all(|called| called.when <= When::Loop) { "" } else { ".may" };
        let work = self.book.say(&format!("{verb}{mood}"), [self.book.some_of(names, calls.len())]);
        let key = if self.returned_function() == Some(inner) { "result.inner" } else { "call.inner" };
        Some(self.state(worth::MAJOR, key, [Prose::code(self.graph[inner].name.as_str()), work]))
    }

    fn delegation(&self, only: &Called) -> Fact {
        let name = self.called_name(only);
        match self.graph.receiver_field(self.body.file, code::callee(self.body.facts, only.site.expr)) {
            Some(field) => self.state(worth::MAIN, "call.delegates_on", [name, code::field(field)]),
            None => self.state(worth::MAIN, "call.delegates", [name]),
        }
    }

    /// Whether the body is one call of the project's own code, and nothing else.
    pub fn only_delegates(&self) -> bool {
        let Body { calls, changes, raises, returns, facts, call_sites, .. } = &self.body;
        let [only] = &calls[..] else { return false };
        let call = only.site.expr;
        let symbol = &self.graph[self.symbol];
        let passes_function =
            facts.arguments(call).iter().any(|&argument| matches!(facts[argument], Expr::Function(_)));
        let does_more =
            |site: &Site| site.context.contains(Context::LOOP) || matches!(site.kind, SiteKind::Write { .. });
        only.symbol().is_some()
            && only.times == 1
            && call_sites.len() == 1
            && only.when == When::Always
            && only.site.guard.is_none()
            && !passes_function
            && !self.creates(&only.target, call)
            && changes.is_empty()
            && raises.is_empty()
            && returns.iter().all(|site| code::unwrapped(facts, site.expr) == call)
            && matches!(symbol.kind, SymbolKind::Function | SymbolKind::Method)
            && !symbol.flags.contains(DefFlags::GENERATOR)
            && !facts.sites_of(symbol.def).any(|(_, site)| does_more(site))
    }
}

/// The calls that are made at one of these times.
fn among<'c, 'g>(calls: &[&'c Called<'g>], times: &[When]) -> Vec<&'c Called<'g>> {
    calls.iter().copied().filter(|called| times.contains(&called.when)).collect()
}
