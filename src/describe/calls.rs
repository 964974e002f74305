//! Sentences on what a function calls: which calls are worth naming, in what order and on what condition.

use super::behaviour::{Fact, Narrator};
use super::body::{Body, Called, Target, When};
use super::{Prose, code};
use crate::facts::{Context, Expr, ExprId, LiteralKind, SymbolKind};
use crate::graph::{EdgeKind, SymbolId};
use std::cmp::Reverse;

/// The names by which a constructor runs another on the same object.
const CHAINED_CONSTRUCTORS: &[&str] = &["__init__", "__construct", "init", "initialize", "super", "this", "base"];

/// The least interest that a call of the project's own code has.
const OWN_CODE: u32 = 3;

impl<'g> Narrator<'_, 'g> {
    /// The type that a call constructs.
    pub fn constructed(&self, callee: SymbolId) -> Option<SymbolId> {
        let graph = self.graph;
        let is_constructor = graph[callee].kind == SymbolKind::Constructor;
        if graph[callee].kind.is_type() { Some(callee) } else { graph.owner(callee).filter(|_| is_constructor) }
    }

    /// Whether the call makes an object, rather than running a base type's constructor on this one.
    pub fn creates(&self, target: &Target, call: ExprId) -> bool {
        let facts = self.body.facts;
        let is_chained = self.graph[self.symbol].kind == SymbolKind::Constructor
            && matches!(facts[call], Expr::Call { .. })
            && facts.last_name(call).is_none_or(|name| CHAINED_CONSTRUCTORS.contains(&name.as_str()));
        match *target {
            Target::Symbol(symbol) => {
                self.constructed(symbol).is_some() && !is_chained && self.graph[symbol].kind != SymbolKind::Type
            }
            Target::Written(_) => {
                let is_class = facts
                    .last_name(call)
                    .is_some_and(|name| code::is_capitalised(name) && name.contains(char::is_lowercase));
                matches!(facts[call], Expr::New { .. })
                    || is_class && ["python", "kotlin", "swift", "dart"].contains(&self.graph[self.body.file].language)
            }
        }
    }

    /// Whether a method is called on something other than the receiver.
    fn is_on_another(&self, call: ExprId) -> bool {
        let facts = self.body.facts;
        matches!(facts[code::callee(facts, call)], Expr::Member { of, .. } if !code::is_receiver(facts, of))
    }

    pub fn target_name(&self, target: &Target, call: ExprId) -> Prose {
        match target {
            &Target::Symbol(symbol) if self.creates(target, call) => {
                self.mention(self.constructed(symbol).unwrap_or(symbol), self.symbol)
            }
            &Target::Symbol(symbol) if self.is_on_another(call) && self.graph.owner(symbol).is_some() => {
                self.mention(symbol, self.graph.file_of(self.symbol).symbol)
            }
            &Target::Symbol(symbol) if symbol == self.symbol => self.book.say("call.itself", []),
            &Target::Symbol(symbol) => self.mention(symbol, self.symbol),
            Target::Written(text) => Prose::code(text),
        }
    }

    /// The callee, with the constant that says what the call is about: a path, a key or a method's name.
    pub fn call_name(&self, target: &Target, call: ExprId) -> Prose {
        let (facts, name) = (self.body.facts, self.target_name(target, call));
        let is_secretive = facts.last_name(call).is_some_and(|name| code::names_secret(&name));
        let subject = facts.arguments(call).first().filter(|_| !is_secretive).and_then(|&first| match facts[first] {
            Expr::Literal { kind: LiteralKind::Text | LiteralKind::Template, .. } => {
                code::literal(facts, first).filter(|text| !text.contains(' ') && text.len() > 4)
            }
            Expr::Name { name, .. } | Expr::Member { name, .. } if code::is_capitalised(name) => {
                let symbol = self.graph.symbol_at(self.body.file, first);
                let is_constant = symbol.is_none_or(|it| self.graph[it].kind == SymbolKind::Constant);
                let root = code::root(facts, first);
                let is_own = code::is_receiver(facts, root) || code::is_parameter(facts, root);
                code::written(facts, first).filter(|_| is_constant && !is_own && !code::is_local_variable(facts, root))
            }
            _ => None,
        });
        match subject {
            Some(subject) => self.book.say("call.with", [name, Prose::code(subject)]),
            None => name,
        }
    }

    fn called_name(&self, called: &Called) -> Prose {
        let name = if called.times == 1 { Self::call_name } else { Self::target_name };
        name(self, &called.target, called.site.expr)
    }

    /// How much naming the call tells: project code before libraries, and work before getters.
    fn interest(&self, called: &Called) -> u32 {
        let facts = self.body.facts;
        let callee = code::callee(facts, called.site.expr);
        let root = code::root(facts, callee);
        match called.target {
            Target::Symbol(symbol) if self.is_getter(symbol) => 0,
            Target::Symbol(symbol) if code::is_predicate(self.graph[symbol].name) => 0,
            Target::Symbol(symbol) if self.graph[symbol].end_line.saturating_sub(self.graph[symbol].line) >= 3 => 4,
            Target::Symbol(_) => OWN_CODE,
            _ if facts.arguments(called.site.expr).is_empty()
                && facts.last_name(callee).is_some_and(code::is_query) =>
            {
                0
            }
            _ if code::is_receiver(facts, root)
                || code::is_parameter(facts, root)
                || matches!(facts[root], Expr::Super(_)) =>
            {
                2
            }
            _ if self.graph.receiver_field(self.body.file, callee).is_some() => 2,
            _ => u32::from(!code::is_local_variable(facts, root) && root != callee),
        }
    }

    fn is_getter(&self, function: SymbolId) -> bool {
        let (graph, it) = (self.graph, &self.graph[function]);
        let callable = it.def.and_then(|def| graph.facts(it.file).callable(def));
        it.kind == SymbolKind::Method
            && it.end_line <= it.line + 2
            && callable.is_some_and(|it| it.params.is_empty() && !it.returned.is_empty())
            && graph.edges_from(function).iter().all(|edge| edge.kind != EdgeKind::Calls)
    }

    /// The most interesting of the calls, still in order.
    fn chosen<'c>(&self, calls: &[&'c Called<'g>]) -> Vec<&'c Called<'g>> {
        let mut ranked: Vec<usize> = (0..calls.len()).collect();
        ranked.sort_by_cached_key(|&i| Reverse(self.interest(calls[i])));
        ranked.truncate(if calls.len() == self.limit + 1 { calls.len() } else { self.limit });
        ranked.sort_unstable();
        ranked.into_iter().map(|i| calls[i]).collect()
    }

    /// "calls a and b, then creates C".
    pub fn sequence(&self, calls: &[&Called<'g>], is_ordered: bool) -> Prose {
        let (book, shown) = (self.book, self.chosen(calls));
        let name = |called: &&Called| match When::of(called.site) {
            When::Loop => book.say("call.in_loop", [self.called_name(called)]),
            _ => self.called_name(called),
        };
        let creates = |called: &Called| self.creates(&called.target, called.site.expr);
        if shown.len() < calls.len() {
            return book.say("call.calls", [book.some_of(shown.iter().map(name), calls.len())]);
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
            self.body.calls.iter().filter(is_new).filter(|called| times.contains(&When::of(called.site))).collect()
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
            match (known, occasion) {
                (Some(at), _) => by_occasion[at].1.push(called),
                (None, Some(occasion)) if by_occasion.len() < self.limit / 2 => {
                    by_occasion.push((occasion, vec![called]))
                }
                _ => others.push(called),
            }
        }
        let worth = if main.is_empty() { 7 } else { 6 };
        for (occasion, calls) in &by_occasion {
            tell(worth, calls, &|| book.say("call.when", [self.sequence(calls, false), occasion.clone()]));
        }
        let rest = [
            ("call.sometimes", worth - 1, others),
            ("call.on_error", 5, at(&[When::Handler])),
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
            let names = self.chosen(&deferred).into_iter().map(|called| self.called_name(called));
            book.say("call.may_call", [book.some_of(names, deferred.len())])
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
                    Target::Symbol(callee) if callee == self.symbol => self.mention(callee, self.symbol),
                    _ => narrator.target_name(&it.target, it.site.expr),
                }),
                calls.len(),
            );
            let is_certain = calls.iter().all(|it| When::of(it.site) <= When::Loop);
            let work = book.say(if is_certain { "call.calls" } else { "call.may_call" }, [names]);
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
        matches!(only.target, Target::Symbol(_))
            && (only.times, outcomes.len(), When::of(only.site)) == (1, 1, When::Always)
            && only.site.guard.is_none()
            && !passes_function
            && !self.creates(&only.target, only.site.expr)
            && changes.is_empty()
            && raises.is_empty()
            && returns.iter().all(|site| code::unwrapped(facts, site.expr) == only.site.expr)
            && matches!(self.graph[self.symbol].kind, SymbolKind::Function | SymbolKind::Method)
    }
}
