//! Sentences on what a function calls: in what order and on what condition.

use super::behaviour::{Fact, Narrator};
use super::body::{Body, Called, Callee, When};
use super::callees::OWN_CODE;
use super::{Prose, code};
use crate::graph::SymbolId;
use crate::index::facts::{Context, DefFlags, Expr, Site, SiteKind, SymbolKind};

impl<'g> Narrator<'_, 'g> {
    /// The pattern for a list in which calls and new objects are not set apart.
    fn verb_for(&self, shown: &[&Called], all: &[&Called]) -> &'static str {
        let creates = |called: &&Called| self.creates(&called.target, called.site.expr);
        match shown.iter().any(creates) {
            true if all.iter().all(creates) => "call.creates",
            true => "call.calls_or_creates",
            false => "call.calls",
        }
    }

    /// "calls a and b, then creates C".
    pub fn sequence(&self, calls: &[&Called<'g>], is_ordered: bool) -> Prose {
        let (book, shown) = (self.book, self.chosen(calls));
        let name = |called: &&Called| match called.when {
            When::Loop => match self.collection_under(called) {
                Some(collection) => book.say("call.for_each", [self.called_name(called), collection]),
                None => book.say("call.in_loop", [self.called_name(called)]),
            },
            _ => self.called_name(called),
        };
        let creates = |called: &Called| self.creates(&called.target, called.site.expr);
        if shown.len() < calls.len() {
            return book.say(self.verb_for(&shown, calls), [book.some_of(shown.iter().map(name), calls.len())]);
        }
        let mut shown = shown;
        if !is_ordered {
            shown.sort_by_key(|called| creates(called));
        }
        let runs: Vec<_> = shown.chunk_by(|a, b| creates(a) == creates(b)).collect();
        let clause = |run: &&[&Called]| match (creates(run[0]), is_ordered && runs.len() == 1 && run.len() > 1) {
            (true, _) => book.say("call.creates", [book.list(run.iter().map(name))]),
            (false, true) => {
                book.say("call.in_order", [book.join(run.iter().map(name), "join.list", "join.last_step")])
            }
            (false, false) => book.say("call.calls", [book.list(run.iter().map(name))]),
        };
        book.join(runs.iter().map(clause), "join.clause", if is_ordered { "join.then" } else { "join.clause_and" })
    }

    /// What it calls itself, with the sentence on an `early` return in its place by line; and what its callbacks call.
    pub fn calls(&self, early: Option<(u32, Fact)>) -> (Vec<Fact>, Vec<Fact>) {
        let book = self.book;
        let own_calls = self.body.calls.iter().filter(|called| self.interest(called) >= OWN_CODE).count();
        // Where the project's own calls tell the story, those of libraries and locals only lengthen it.
        let least_interest = [0, 1, 2].get(own_calls).copied().unwrap_or(OWN_CODE);
        let is_new =
            |called: &&Called| !self.told.contains(&called.site.expr) && self.interest(called) >= least_interest;
        let at = |times: &[When]| -> Vec<&Called> {
            self.body.calls.iter().filter(is_new).filter(|called| times.contains(&called.when)).collect()
        };
        if let [only] = &self.body.calls[..]
            && self.only_delegates()
        {
            let name = self.called_name(only);
            let clause = match self.graph.receiver_field(self.body.file, code::callee(self.body.facts, only.site.expr))
            {
                Some(field) => book.say("call.delegates_on", [name, code::field(field)]),
                None => book.say("call.delegates", [name]),
            };
            return (vec![self.fact(8, clause)], Vec::new());
        }
        let exit_line = early.as_ref().map(|it| it.0);
        let mut facts = Vec::from_iter(early);
        let mut tell = |worth: u8, calls: &[&Called], clause: &dyn Fn() -> Prose| {
            if let Some(first) = calls.first() {
                let worth = worth - 2 * u8::from(calls.iter().all(|it| self.interest(it) < OWN_CODE));
                facts.push((first.site.line, self.fact(worth, clause())));
            }
        };
        let main = at(&[When::Always, When::Loop]);
        let (later, first): (Vec<_>, Vec<_>) = main.iter().partition(|called| self.body.follows_return(called.site));
        tell(8, &first, &|| self.sequence(&first, true));
        let exits =
            self.body.returns.iter().filter(|it| later.last().is_some_and(|last| it.line < last.site.line)).count();
        let is_next = exits == 1
            && exit_line.zip(later.first()).is_some_and(|(exit, next)| {
                at(&[When::Branch, When::Handler, When::Cleanup])
                    .iter()
                    .all(|it| !(exit..=next.site.line).contains(&it.site.line))
            });
        tell(8, &later, &|| {
            book.say(if is_next { "call.otherwise" } else { "call.later" }, [self.sequence(&later, true)])
        });
        let mut by_occasion: Vec<(Prose, Vec<&Called>)> = Vec::new();
        let mut others = Vec::new();
        for called in at(&[When::Branch]) {
            let occasion = self.occasion(called.site).filter(|_| called.times == 1);
            let known = by_occasion.iter().position(|it| Some(&it.0) == occasion.as_ref());
            // The `else` of a test that is told belongs with it.
            let test = |called: &Called| called.site.guard.map(|id| self.body.facts[id].condition);
            let is_other_side = by_occasion.iter().filter(|it| test(it.1[0]) == test(called)).count() == 1;
            match (known, occasion) {
                (Some(at), _) => by_occasion[at].1.push(called),
                (None, Some(occasion)) if by_occasion.len() < self.limit / 2 || is_other_side => {
                    by_occasion.push((occasion, vec![called]))
                }
                _ => others.push(called),
            }
        }
        let worth = if main.is_empty() { 7 } else { 6 };
        for (occasion, calls) in &by_occasion {
            tell(worth, calls, &|| book.say("call.when", [self.sequence(calls, false), occasion.clone()]));
        }
        let handling = at(&[When::Handler]);
        let is_partial = handling.iter().any(|called| self.body.is_on_some_errors(called.site));
        let rest = [
            ("call.sometimes", worth - 1, others),
            (if is_partial { "call.on_some_errors" } else { "call.on_error" }, 5, handling),
            ("call.finally", 5, at(&[When::Cleanup])),
        ];
        for (key, worth, calls) in &rest {
            tell(*worth, calls, &|| book.say(key, [self.sequence(calls, false)]));
        }
        facts.sort_by_key(|&(line, _)| line);
        let mut deferred = at(&[When::Closure]);
        deferred.sort_by_key(|called| called.site.line);
        let is_result = matches!(self.body.returns[..], [only] if matches!(self.body.facts[only.expr], Expr::Function(_))
            && deferred.iter().all(|called| called.site.line >= only.line));
        let is_certain = deferred.iter().all(|it| !it.site.context.intersects(Context::BRANCH | Context::HANDLER));
        let work = if is_certain {
            self.sequence(&deferred, false)
        } else {
            let shown = self.chosen(&deferred);
            let names = book.some_of(shown.iter().map(|called| self.called_name(called)), deferred.len());
            book.say(&format!("{}.may", self.verb_for(&shown, &deferred)), [names])
        };
        let (key, worth) = match deferred.iter().any(|it| self.interest(it) >= OWN_CODE) {
            _ if is_result => ("call.in_result", 9),
            is_own => ("call.in_callbacks", if is_own { 7 } else { 4 }),
        };
        let callbacks = (!deferred.is_empty()).then(|| self.fact(worth, book.say(key, [work])));
        (facts.into_iter().map(|(_, fact)| fact).collect(), Vec::from_iter(callbacks))
    }

    /// The inner function that is its only result.
    pub fn returned_function(&self) -> Option<SymbolId> {
        let [only] = self.body.returns[..] else { return None };
        self.graph.symbol_at(self.body.file, only.expr).filter(|&it| self.graph[it].parent == Some(self.symbol))
    }

    /// What the functions defined inside it call: in a decorator or an operator, that is the point.
    pub fn inner_work(&self) -> Vec<Fact> {
        let (graph, book) = (self.graph, self.book);
        let inner = graph.children(self.symbol).filter(|&it| graph[it].kind.is_callable()).take(8);
        let work = |function: SymbolId| {
            let narrator = Narrator { symbol: self.symbol, ..self.narrator(function, self.limit) };
            let calls: Vec<&Called> = narrator.body.calls.iter().filter(|it| narrator.interest(it) >= 2).collect();
            let shown = narrator.chosen(&calls);
            let names = book.some_of(
                shown.iter().map(|it| match it.target {
                    Callee::Symbol(callee) if callee == self.symbol => self.mention(callee, self.symbol),
                    _ => narrator.target_name(&it.target, it.site.expr),
                }),
                calls.len(),
            );
            let is_certain = calls.iter().all(|it| it.when <= When::Loop);
            let verb = narrator.verb_for(&shown, &calls);
            let work = book.say(&format!("{verb}{}", if is_certain { "" } else { ".may" }), [names]);
            let key = if self.returned_function() == Some(function) { "result.inner" } else { "call.inner" };
            (!calls.is_empty()).then(|| self.fact(7, book.say(key, [Prose::code(graph[function].name.as_str()), work])))
        };
        inner.filter_map(work).take(self.limit / 2).collect()
    }

    /// Whether the body is one call of the project's own code, and nothing else.
    pub fn only_delegates(&self) -> bool {
        let Body { calls, changes, raises, returns, facts, outcomes, .. } = &self.body;
        let [only] = &calls[..] else { return false };
        let passes_function = facts.arguments(only.site.expr).iter().any(|&it| matches!(facts[it], Expr::Function(_)));
        let does_more =
            |site: &Site| site.context.contains(Context::LOOP) || matches!(site.kind, SiteKind::Write { .. });
        matches!(only.target, Callee::Symbol(_))
            && (only.times, outcomes.len(), only.when) == (1, 1, When::Always)
            && only.site.guard.is_none()
            && !passes_function
            && !self.creates(&only.target, only.site.expr)
            && changes.is_empty()
            && raises.is_empty()
            && returns.iter().all(|site| code::unwrapped(facts, site.expr) == only.site.expr)
            && matches!(self.graph[self.symbol].kind, SymbolKind::Function | SymbolKind::Method)
            && !self.graph[self.symbol].flags.contains(DefFlags::GENERATOR)
            && !facts.sites_of(self.graph[self.symbol].def).any(|(_, site)| does_more(site))
    }
}
