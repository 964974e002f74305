//! Sentences on what a function does: their order, their conditions, and the state that it reads and changes.

use super::body::{Body, Callee, Condition, Place, When};
use super::{Describer, Prose, Span, code};
use crate::graph::SymbolId;
use crate::index::facts::{DefFlags, Expr, ExprId, LiteralKind, Name, Site, SymbolKind};
use rustc_hash::FxHashSet;

/// One sentence, and how much it tells, from 0 to 9. Short descriptions keep those that tell most.
pub struct Fact {
    pub worth: u8,
    pub sentence: Prose,
    /// It tells of a major effect, which a summary puts before all else.
    pub is_effect: bool,
}

impl Fact {
    pub fn on_effect(self) -> Self {
        Self { is_effect: true, ..self }
    }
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

        let (body, failures) = (&narrator.body, narrator.failures());
        let work = body.calls.iter().map(|it| it.site.line).chain(body.changes.iter().map(|it| it.site.line));
        let start = work.chain(body.returns.iter().map(|it| it.line)).min();
        let are_checks = body.raises.last().is_some_and(|last| Some(last.line) < start);
        let (mut facts, failures) = if are_checks { (failures, Vec::new()) } else { (Vec::new(), failures) };
        let (calls, callbacks) = narrator.calls(narrator.early_return(&results));
        // The sentence on what a returned function does has said that it is returned.
        let is_literal =
            matches!(narrator.body.returns[..], [only] if matches!(narrator.body.facts[only.expr], Expr::Function(_)));
        if narrator.returned_function().is_some() && !inner.is_empty()
            || is_literal && callbacks.iter().any(|it| it.worth == 9)
        {
            results.clear();
        }
        let parts = [calls, narrator.changes().into_iter().collect(), failures, results, callbacks, inner, effects];
        facts.extend(parts.into_iter().flatten());
        facts.extend(narrator.reads(&facts));
        facts
    }

    pub(super) fn fact(&self, worth: u8, mut clause: Prose) -> Fact {
        let links: Vec<(SymbolId, String)> = clause.links().map(|(to, label)| (to, label.clone())).collect();
        for (to, label) in clause.links() {
            if links.iter().any(|other| {
                other.1 == *label
                    && self.graph[other.0].kind.is_type() == self.graph[to].kind.is_type()
                    && self.graph[other.0].file != self.graph[to].file
            }) {
                *label = self.with_place(label, to);
            }
        }
        Fact { worth, sentence: self.book.sentence(clause), is_effect: false }
    }
}

impl<'g> Narrator<'_, 'g> {
    /// "when `x`", or "on an error"; `None` if the site's condition is not known.
    pub fn occasion(&self, site: &Site) -> Option<Prose> {
        let book = self.book;
        if When::of(site) == When::Handler {
            return Some(
                book.say(if self.body.is_on_some_errors(site) { "when.some_errors" } else { "when.error" }, []),
            );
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

    fn place_name(&self, place: Place) -> Prose {
        match place {
            Place::Field(name) => code::field(name),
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
                _ if change.when > When::Loop => maybe.push(change.place),
                Some(value) => set.push(book.say("state.to", [self.place_name(change.place), value])),
                None if code::is_given(facts, change.value) => {
                    let bare = |name: Name| name.trim_start_matches(['_', '#']).to_lowercase();
                    let is_namesake = matches!(change.place, Place::Field(name) if Some(bare(name)) == facts.last_name(change.value).map(bare));
                    if is_namesake { &mut given } else { &mut kept }.push(change.place);
                }
                None => changed.push(change.place),
            }
        }
        // A field after "the shared variable `a` and" would seem to be one too.
        for places in [&mut changed, &mut maybe] {
            places.sort_by_key(|place| !matches!(place, Place::Field(_)));
        }
        let clause = |key: &str, places: &[Place]| match places.len() {
            0 => Prose::default(),
            count => book.say_for(key, count, [book.cut_list(places, self.limit + 1, |&it| self.place_name(it))]),
        };
        let sets = if set.is_empty() {
            Prose::default()
        } else {
            book.say("state.sets", [book.join(set, "join.list", "join.list")])
        };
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

    /// The fields that it reads, itself or in the methods that it calls on the same object.
    fn inputs(&self) -> Vec<Name> {
        let helpers = self.body.calls.iter().take(8).filter_map(|called| match called.target {
            Callee::Symbol(it) if self.graph.owner(it) == self.graph.owner(self.symbol) => {
                (!self.is_on_another(called.site.expr)).then(|| Body::new(self.graph, it).reads)
            }
            _ => None,
        });
        let mut seen = FxHashSet::default();
        self.body.reads.iter().copied().chain(helpers.flatten()).filter(|&it| seen.insert(it)).collect()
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
        let mut reads: Vec<Name> = body.reads.iter().copied().filter(|it| !is_changed(it) && !is_said(it)).collect();
        let is_pure = self.analysis.effects(graph).changes_nothing(self.symbol) && body.changes.is_empty();
        if is_pure && self.limit == super::PAGE_ITEMS && !body.calls.is_empty() {
            reads = self.inputs();
        }
        let fields = book.cut_list(&reads, self.limit + 1, |name| code::field(*name));
        let has_work = graph.edges_from(self.symbol).iter().any(|edge| edge.kind.is_call())
            || said.is_empty() && graph[self.symbol].end_line > graph[self.symbol].line + 8;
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
