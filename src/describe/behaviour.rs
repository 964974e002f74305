//! Sentences on what a function does: what it calls, changes, returns and raises.

use super::body::{Body, Called, Condition, Place, Target, When};
use super::{Describer, Prose, Span, code};
use crate::facts::{DefFlags, Expr, ExprId, LiteralKind, Name, Site, SymbolKind};
use crate::graph::{EdgeKind, SymbolId};
use std::cmp::Reverse;

/// The names by which a constructor runs another on the same object.
const CHAINED_CONSTRUCTORS: &[&str] = &["__init__", "__construct", "init", "initialize", "super", "this", "base"];

/// The least interest that a call of the project's own code has.
const OWN_CODE: u32 = 3;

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
        let (mut results, effects, inner) = (narrator.results(), narrator.effects(), narrator.inner_work());
        if narrator.returned_function().is_some() && !inner.is_empty() {
            results.clear();
        }
        let (body, failures) = (&narrator.body, narrator.failures());
        let work = body.calls.iter().map(|it| it.site.line).chain(body.changes.iter().map(|it| it.site.line));
        let start = work.chain(body.returns.iter().map(|it| it.line)).min();
        let are_checks = body.raises.last().is_some_and(|last| Some(last.line) < start);
        let (mut facts, failures) = if are_checks { (failures, Vec::new()) } else { (Vec::new(), failures) };
        let parts = [narrator.calls(), narrator.changes().into_iter().collect(), results, inner, failures, effects];
        facts.extend(parts.into_iter().flatten());
        facts.extend(narrator.reads(&facts));
        facts
    }

    pub(super) fn fact(&self, worth: u8, mut clause: Prose) -> Fact {
        let links: Vec<(SymbolId, String)> = clause.links().map(|(to, label)| (to, label.clone())).collect();
        for (to, label) in clause.links() {
            if links.iter().any(|other| other.1 == *label && self.graph[other.0].file != self.graph[to].file) {
                *label = self.with_place(label, to);
            }
        }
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
        let facts = self.body.facts;
        let callee = code::callee(facts, called.site.expr);
        let root = code::root(facts, callee);
        match called.target {
            Target::Symbol(symbol) if self.graph[symbol].end_line.saturating_sub(self.graph[symbol].line) >= 3 => 4,
            Target::Symbol(_) => OWN_CODE,
            _ if code::is_receiver(facts, root)
                || code::is_parameter(facts, root)
                || matches!(facts[root], Expr::Super(_)) =>
            {
                2
            }
            _ if self.graph.receiver_field(self.body.file, callee).is_some() => 2,
            _ => u32::from(!code::is_local_variable(facts, root)),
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
        let least_interest = [0, 2, 2].get(own_calls).copied().unwrap_or(OWN_CODE);
        let is_new =
            |called: &&Called| !self.told.contains(&called.site.expr) && self.interest(called) >= least_interest;
        let at = |times: &[When]| -> Vec<&Called> {
            self.body.calls.iter().filter(is_new).filter(|called| times.contains(&When::of(called.site))).collect()
        };
        if let [only] = &self.body.calls[..]
            && self.only_delegates()
        {
            return vec![self.fact(8, book.say("call.delegates", [self.called_name(only)]))];
        }
        let mut facts = Vec::new();
        let mut tell = |worth: u8, calls: &[&Called], clause: &dyn Fn() -> Prose| {
            if let Some(first) = calls.first() {
                let worth = worth - 2 * u8::from(calls.iter().all(|it| self.interest(it) < OWN_CODE));
                facts.push((first.site.line, self.fact(worth, clause())));
            }
        };
        let main = at(&[When::Always, When::Loop]);
        let (later, first): (Vec<_>, Vec<_>) = main.iter().partition(|called| self.body.follows_return(called.site));
        tell(8, &first, &|| self.sequence(&first, true));
        tell(8, &later, &|| book.say("call.later", [self.sequence(&later, true)]));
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
            ("call.in_callbacks", worth, at(&[When::Closure])),
            ("call.on_error", 5, at(&[When::Handler])),
            ("call.finally", 5, at(&[When::Cleanup])),
        ];
        for (key, worth, calls) in &rest {
            tell(*worth, calls, &|| book.say(key, [self.sequence(calls, false)]));
        }
        facts.sort_by_key(|&(line, _)| line);
        facts.into_iter().map(|(_, fact)| fact).collect()
    }

    /// The inner function that is its only result.
    pub fn returned_function(&self) -> Option<SymbolId> {
        let [only] = self.body.returns[..] else { return None };
        self.graph.symbol_at(self.body.file, only.expr).filter(|&it| self.graph[it].parent == Some(self.symbol))
    }

    /// What the functions defined inside it call: in a decorator or an operator, that is the point.
    fn inner_work(&self) -> Vec<Fact> {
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
        let (mut given, mut kept, mut set, mut changed, mut maybe) = (vec![], vec![], vec![], vec![], vec![]);
        for change in &self.body.changes {
            let is_secret = matches!(change.place, Place::Field(name) if code::names_secret(&name));
            let constant = self.constant(change.value).filter(|_| !is_secret && !is_constructor && set.len() < 2);
            match constant {
                _ if When::of(change.site) > When::Loop => maybe.push(change.place),
                Some(value) => set.push(book.say("state.to", [self.place_name(change.place), value])),
                None if code::is_parameter(facts, change.value) => {
                    let bare = |name: Name| name.trim_start_matches(['_', '#']).to_lowercase();
                    let is_namesake = matches!(change.place, Place::Field(name) if Some(bare(name)) == facts.last_name(change.value).map(bare));
                    if is_namesake { &mut given } else { &mut kept }.push(change.place);
                }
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
        let clauses = book.join(
            [clause("state.given", &given), clause("state.keeps", &kept), sets, changes, maybe],
            "join.clause",
            "join.clause_and",
        );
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

    /// The fields that it reads and that `said` has not named, and whether it changes anything.
    fn reads(&self, said: &[Fact]) -> Option<Fact> {
        let (book, body, graph) = (self.book, &self.body, self.graph);
        let codes = || said.iter().flat_map(|fact| &fact.sentence.0).filter_map(Span::as_code);
        let is_said = |name: &Name| {
            codes().any(|code| {
                code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '#').any(|it| it == name.as_str())
            })
        };
        let is_changed = |name: &Name| body.changes.iter().take(64).any(|change| change.place == Place::Field(*name));
        let reads: Vec<_> = body.reads.iter().filter(|name| !is_changed(name) && !is_said(name)).collect();
        let is_pure = self.analysis.effects(graph).changes_nothing(self.symbol) && body.changes.is_empty();
        let fields = book.cut_list(&reads, self.limit + 1, |name| Prose::code(name.as_str()));
        let has_work = graph.edges_from(self.symbol).iter().any(|edge| edge.kind == EdgeKind::Calls)
            || said.is_empty() && graph[self.symbol].end_line > graph[self.symbol].line + 3;
        let is_property = graph[self.symbol].flags.contains(DefFlags::PROPERTY);
        match (reads.is_empty(), is_pure) {
            (false, true) => Some(self.fact(4, book.say("state.only_reads", [fields]))),
            (false, false) => Some(self.fact(2, book.say("state.reads", [fields]))),
            (true, true) if has_work && !is_property && !body.returns.is_empty() => {
                Some(self.fact(2, book.say("state.pure", [])))
            }
            (true, _) => None,
        }
    }
}
