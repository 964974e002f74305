//! Sentences on the state that a function reads and changes.

use super::behaviour::Narrator;
use super::body::{Body, Mutation, Place, When};
use super::fact::{Fact, worth};
use super::{PAGE_ITEMS, Prose, Span, code};
use crate::base::order::Order;
use crate::graph::{DefFlags, Name, SymbolKind};
use rustc_hash::FxHashSet;

/// The constants that more places are set to are not given.
const MOST_SET: usize = 2;
/// So many calls are followed to find the fields that a function reads through them.
const MOST_HELPERS: usize = 8;

/// The changes of a body, by how they are told.
#[derive(Default)]
struct Changes {
    /// Places that take an argument of another name. The signature tells of the rest.
    kept: Vec<Place>,
    /// "`x` to `0`"
    set: Vec<Prose>,
    changed: Vec<Place>,
    /// Those in a branch, a handler or a callback.
    uncertain: Vec<Place>,
}

impl Narrator<'_, '_> {
    pub fn changes(&self) -> Option<Fact> {
        let book = self.book;
        let is_constructor = self.graph[self.symbol].kind == SymbolKind::Constructor;
        let Changes { kept, set, changed, uncertain } = self.sorted_changes(is_constructor);
        let is_setup = is_constructor && changed.iter().all(|place| matches!(place, Place::Field(_)));
        let clauses = [
            self.on_places("state.keeps", &kept),
            if set.is_empty() { Prose::default() } else { book.say("state.sets", [book.series(set)]) },
            self.on_places(if is_setup { "state.initialises" } else { "state.changes" }, &changed),
            self.on_places(if is_constructor { "state.may_set" } else { "state.may_change" }, &uncertain),
        ];
        let clauses = book.clauses(clauses);
        (!clauses.is_empty()).then(|| self.fact(worth::MAJOR, clauses))
    }

    fn sorted_changes(&self, is_constructor: bool) -> Changes {
        let mut sorted = Changes::default();
        for change in &self.body.changes {
            let is_secret = matches!(change.place, Place::Field(name) if code::names_secret(&name));
            let may_give_value = !is_secret && !is_constructor && sorted.set.len() < MOST_SET;
            if self.follows_from_signature(change, is_constructor) {
                continue;
            }
            if change.when > When::Loop {
                sorted.uncertain.push(change.place);
            } else if may_give_value && let Some(value) = self.constant(change.value) {
                sorted.set.push(self.book.say("state.to", [self.place_name(change.place), value]));
            } else if !code::is_given(self.body.facts, change.value) {
                sorted.changed.push(change.place);
            } else {
                sorted.kept.push(change.place);
            }
        }
        // A field after "the shared variable `a` and" would seem to be one too.
        for places in [&mut sorted.changed, &mut sorted.uncertain] {
            places.order_by(|place| !matches!(place, Place::Field(_)));
        }
        sorted
    }

    /// As in `self._name = name`, or where a setter or a constructor sets the field that it or a parameter names.
    fn follows_from_signature(&self, change: &Mutation, is_constructor: bool) -> bool {
        let Place::Field(field) = change.place else { return false };
        let facts = self.body.facts;
        let is_namesake = |name: Name| code::letters(&name) == code::letters(&field);
        let symbol = &self.graph[self.symbol];
        let parameters = symbol.def.and_then(|def| facts.callable(def)).map_or(&[][..], |callable| &callable.params);
        code::is_given(facts, change.value) && facts.last_name(change.value).is_some_and(is_namesake)
            || is_constructor && parameters.iter().any(|parameter| is_namesake(parameter.name))
            || !parameters.is_empty() && code::is_accessor_of(symbol.name, field)
    }

    fn on_places(&self, key: &str, places: &[Place]) -> Prose {
        if places.is_empty() {
            return Prose::default();
        }
        let are_shared = places.len() > 1 && places.iter().all(|place| matches!(place, Place::Shared(_)));
        let names = self.book.cut_list(places, self.limit + 1, |&place| match place {
            Place::Shared(symbol) if are_shared => self.mention(symbol, self.symbol),
            _ => self.place_name(place),
        });
        let is_in_component = self.is_component(self.graph.file_of(self.symbol).symbol);
        let names = if are_shared && !is_in_component { self.book.say("state.several_shared", [names]) } else { names };
        self.book.say_for(key, places.len(), [names])
    }

    fn place_name(&self, place: Place) -> Prose {
        match place {
            Place::Field(name) => code::field(name),
            Place::Argument(name) => self.book.say("state.argument", [Prose::code(name.as_str())]),
            // The top level of a component's file is the state of each instance.
            Place::Shared(symbol) if self.is_component(self.graph.file_of(symbol).symbol) => {
                self.mention(symbol, self.symbol)
            }
            Place::Shared(symbol) => self.book.say("state.shared", [self.mention(symbol, self.symbol)]),
        }
    }

    /// That it changes nothing, with the fields that it reads and that `said` has not named.
    pub fn purity(&self, said: &[Fact]) -> Option<Fact> {
        let graph = self.graph;
        let body = &self.body;
        if !self.analysis.effects(graph).changes_nothing(self.symbol) || !body.changes.is_empty() {
            return None;
        }
        let tells_all = self.limit == PAGE_ITEMS && !body.calls.is_empty();
        let mut reads = if tells_all { self.inputs() } else { self.unmentioned_reads(said) };
        reads.retain(|&field| !code::is_accessor_of(graph[self.symbol].name, field));
        if !reads.is_empty() {
            let fields = self.book.cut_list(&reads, self.limit + 1, |&name| code::field(name));
            return Some(self.state(worth::MINOR, "state.only_reads", [fields]));
        }
        let symbol = &graph[self.symbol];
        let has_work = graph.edges_from(self.symbol).iter().any(|edge| edge.kind.is_call()) && !said.is_empty();
        let is_news = has_work && !symbol.flags.contains(DefFlags::PROPERTY) && !body.returns.is_empty();
        is_news.then(|| self.state(worth::FAINT, "state.pure", []))
    }

    fn unmentioned_reads(&self, said: &[Fact]) -> Vec<Name> {
        let codes = said.iter().flat_map(|fact| &fact.sentence.0).filter_map(Span::as_code);
        let words = codes.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '#'));
        let is_said = |field: Name| words.clone().any(|word| word == field.as_str());
        self.body.reads.iter().copied().filter(|&field| !is_said(field)).collect()
    }

    /// The fields that it reads, itself or in the methods that it calls on the same object.
    fn inputs(&self) -> Vec<Name> {
        let mut fields = self.body.reads.clone();
        for called in self.body.calls.iter().take(MOST_HELPERS) {
            if let Some(helper) = called.symbol()
                && self.graph.owner(helper) == self.graph.owner(self.symbol)
                && !self.is_on_another(called.site.expr)
            {
                fields.extend(Body::new(self.graph, helper).reads);
            }
        }
        let mut seen = FxHashSet::default();
        fields.retain(|&field| seen.insert(field));
        fields
    }
}
