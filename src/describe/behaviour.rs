//! Sentences on what a function does: what it calls, changes, returns and raises.

use super::body::{Body, Called, Condition, Place, Target, When};
use super::{Describer, Prose, code};
use crate::facts::{DefFlags, Expr, ExprId, LiteralKind, Site, SymbolKind};
use crate::graph::{EdgeKind, SymbolId};
use std::cmp::Reverse;

/// One sentence, and how much it tells, from 0 to 9. Short descriptions keep those that tell most.
pub struct Fact {
    pub worth: u8,
    pub sentence: Prose,
}

/// Writes the sentences about one body.
pub struct Narrator<'d, 'g> {
    pub describer: &'d Describer<'g>,
    pub symbol: SymbolId,
    pub body: Body<'g>,
    /// How many items a list may show.
    pub limit: usize,
    /// The calls that another sentence has named.
    pub told: Vec<ExprId>,
}

impl<'g> std::ops::Deref for Narrator<'_, 'g> {
    type Target = Describer<'g>;
    fn deref(&self) -> &Describer<'g> {
        self.describer
    }
}

impl<'g> Describer<'g> {
    pub(super) fn narrator(&self, symbol: SymbolId, limit: usize) -> Narrator<'_, 'g> {
        Narrator { describer: self, symbol, body: Body::new(self.graph, symbol), limit, told: Vec::new() }
    }

    /// In reading order.
    pub(super) fn behaviour(&self, function: SymbolId, limit: usize) -> Vec<Fact> {
        let mut narrator = self.narrator(function, limit);
        let (results, effects) = (narrator.results(), narrator.effects());
        let mut facts = narrator.calls();
        facts.extend(narrator.changes());
        facts.extend(results);
        facts.extend(narrator.reads());
        facts.extend(narrator.failures());
        facts.extend(effects);
        facts
    }

    pub(super) fn fact(&self, worth: u8, clause: Prose) -> Fact {
        Fact { worth, sentence: self.book.sentence(clause) }
    }
}

impl<'g> Narrator<'_, 'g> {
    /// "when `x`", or "on an error"; `None` if the site's condition is not known.
    pub fn occasion(&self, site: &Site) -> Option<Prose> {
        let book = self.book;
        if When::of(site) == When::Handler {
            return Some(book.say("when.error", []));
        }
        Some(match self.body.condition(site)? {
            Condition::When(text) => book.say("when.true", [Prose::code(text)]),
            Condition::Unless(text) => book.say("when.false", [Prose::code(text)]),
            Condition::Both(first, second) => book.say("when.both", [Prose::code(first), Prose::code(second)]),
            Condition::Is(subject, constants) => {
                let constants = book.join(constants.into_iter().map(Prose::code), "join.list", "join.or");
                book.say("when.is", [Prose::code(subject), constants])
            }
        })
    }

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
            && facts.last_name(call).is_none_or(|name| !code::is_capitalised(name));
        match *target {
            Target::Symbol(symbol) => {
                self.constructed(symbol).is_some() && !is_chained && self.graph[symbol].kind != SymbolKind::Type
            }
            Target::Written(_) => matches!(facts[call], Expr::New { .. }),
        }
    }

    pub fn target_name(&self, target: &Target, call: ExprId) -> Prose {
        match target {
            &Target::Symbol(symbol) if self.creates(target, call) => {
                self.mention(self.constructed(symbol).unwrap_or(symbol), self.symbol)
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
        match called.target {
            Target::Symbol(symbol) if self.graph[symbol].end_line - self.graph[symbol].line >= 3 => 3,
            Target::Symbol(_) => 2,
            Target::Written(_) => {
                let root = code::root(self.body.facts, code::callee(self.body.facts, called.site.expr));
                u32::from(!code::is_local_variable(self.body.facts, root))
            }
        }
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

    pub fn calls(&self) -> Vec<Fact> {
        let book = self.book;
        let own_calls = self.body.calls.iter().filter(|called| matches!(called.target, Target::Symbol(_))).count();
        // Where the project's own calls tell the story, those of libraries and locals only lengthen it.
        let least_interest = [0, 1, 1].get(own_calls).copied().unwrap_or(2);
        let is_new =
            |called: &&Called| !self.told.contains(&called.site.expr) && self.interest(called) >= least_interest;
        let at = |times: &[When]| -> Vec<&Called> {
            self.body.calls.iter().filter(is_new).filter(|called| times.contains(&When::of(called.site))).collect()
        };
        let worth = |base: u8, calls: &[&Called]| base - 2 * u8::from(calls.iter().all(|it| self.interest(it) < 2));
        let mut facts = Vec::new();
        let main = at(&[When::Always, When::Loop]);
        if let ([only], [_], true) = (&main[..], &self.body.calls[..], self.only_delegates()) {
            facts.push(self.fact(8, book.say("call.delegates", [self.called_name(only)])));
        } else if !main.is_empty() {
            facts.push(self.fact(worth(8, &main), self.sequence(&main, true)));
        }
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
        let base = if main.is_empty() { 7 } else { 5 };
        for (occasion, calls) in by_occasion {
            facts.push(self.fact(worth(base, &calls), book.say("call.when", [self.sequence(&calls, false), occasion])));
        }
        let rest = [
            ("call.sometimes", base, others),
            ("call.in_callbacks", base, at(&[When::Closure])),
            ("call.on_error", 5, at(&[When::Handler])),
            ("call.finally", 5, at(&[When::Cleanup])),
        ];
        for (key, base, calls) in rest.into_iter().filter(|it| !it.2.is_empty()) {
            facts.push(self.fact(worth(base, &calls), book.say(key, [self.sequence(&calls, false)])));
        }
        facts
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
            && self.graph[self.symbol].kind.is_callable()
    }

    fn place_name(&self, place: Place) -> Prose {
        match place {
            Place::Field(name) => Prose::code(name.as_str()),
            Place::Argument(name) => self.book.say("state.argument", [Prose::code(name.as_str())]),
            Place::Shared(symbol) => self.book.say("state.shared", [self.mention(symbol, self.symbol)]),
        }
    }

    fn changes(&self) -> Option<Fact> {
        let (book, facts) = (self.book, self.body.facts);
        let is_constructor = self.graph[self.symbol].kind == SymbolKind::Constructor;
        let (mut kept, mut set, mut changed, mut maybe) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for change in &self.body.changes {
            let is_secret = matches!(change.place, Place::Field(name) if code::names_secret(&name));
            let constant = self.constant(change.value).filter(|_| !is_secret && !is_constructor && set.len() < 2);
            match constant {
                _ if When::of(change.site) > When::Loop => maybe.push(change.place),
                Some(value) => set.push(book.say("state.to", [self.place_name(change.place), value])),
                None if code::is_parameter(facts, change.value) => kept.push(change.place),
                None => changed.push(change.place),
            }
        }
        let clause = |key: &str, places: &[Place]| match places.len() {
            0 => Prose::default(),
            count => book.say_for(key, count, [book.cut_list(places, self.limit + 1, |&it| self.place_name(it))]),
        };
        let sets = if set.is_empty() { Prose::default() } else { book.say("state.sets", [book.list(set)]) };
        let is_setup = is_constructor && changed.iter().all(|place| matches!(place, Place::Field(_)));
        let changes = clause(if is_setup { "state.initialises" } else { "state.changes" }, &changed);
        let maybe = clause(if is_constructor { "state.may_set" } else { "state.may_change" }, &maybe);
        let clauses = book.join([clause("state.keeps", &kept), sets, changes, maybe], "join.clause", "join.clause_and");
        (!clauses.is_empty()).then(|| self.fact(7, clauses))
    }

    /// A literal, or the name of a constant.
    pub fn constant(&self, expr: ExprId) -> Option<Prose> {
        let facts = self.body.facts;
        let symbol =
            self.graph.symbol_at(self.body.file, expr).filter(|&it| self.graph[it].kind == SymbolKind::Constant);
        let is_keyword =
            matches!(facts[expr], Expr::Name { name, .. } if ["None", "nil", "NULL"].contains(&name.as_str()));
        let is_template = matches!(facts[expr], Expr::Literal { kind: LiteralKind::Template, .. });
        let named = || code::written(facts, expr).filter(|_| symbol.is_some() || is_keyword);
        code::literal(facts, expr).filter(|_| !is_template).or_else(named).map(Prose::code)
    }

    fn reads(&self) -> Option<Fact> {
        let (book, body, graph) = (self.book, &self.body, self.graph);
        let is_told = |name: &&_| {
            body.changes.iter().take(64).any(|change| change.place == Place::Field(**name))
                || matches!(body.returns[..], [only] if body.facts.last_name(only.expr) == Some(**name))
        };
        let reads: Vec<_> = body.reads.iter().filter(|name| !is_told(name)).collect();
        let is_pure = self.analysis.effects(graph).changes_nothing(self.symbol) && body.changes.is_empty();
        let fields = book.cut_list(&reads, self.limit + 1, |name| Prose::code(name.as_str()));
        let is_quoted = self.result_text().is_some() && self.told.is_empty();
        let is_plain = graph[self.symbol].flags.contains(DefFlags::PROPERTY) || body.calls.is_empty() && is_quoted;
        let has_work = graph.edges_from(self.symbol).iter().any(|edge| edge.kind == EdgeKind::Calls)
            || graph[self.symbol].end_line - graph[self.symbol].line > 4;
        match (reads.is_empty(), is_pure) {
            (false, _) if is_quoted && is_plain => None,
            (false, true) => Some(self.fact(4, book.say("state.only_reads", [fields]))),
            (false, false) => Some(self.fact(2, book.say("state.reads", [fields]))),
            (true, true) if has_work && !is_plain && !body.returns.is_empty() => {
                Some(self.fact(2, book.say("state.pure", [])))
            }
            (true, _) => None,
        }
    }
}
