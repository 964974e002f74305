//! One call in a sentence: how it is named, and how much naming it tells.

use super::behaviour::Narrator;
use super::body::{Called, Callee};
use super::terms::Part;
use super::{Describer, Prose, code};
use crate::base::order::Order;
use crate::base::text::split_identifier;
use crate::graph::{DefFlags, FileRole, Name, SymbolId, SymbolKind};
use crate::index::facts::{Bound, Context, Expr, ExprId, LiteralKind, Operator};
use std::cmp::Reverse;

/// The names by which a constructor runs another on the same object.
const CHAINED_CONSTRUCTORS: &[&str] = &["__init__", "__construct", "init", "initialize", "super", "this", "base"];

/// How far out the guards around a call in a loop are followed.
const MOST_GUARDS: usize = 8;
/// In bytes. A string that is no longer says too little of what a call is about.
const LONGEST_VAGUE: usize = 4;
/// How many lines after its first a getter may end. A longer function does some work.
const SHORT_BODY: u32 = 2;
/// That a function calls what so many do says little of it.
pub const COMMONPLACE_CALLERS: usize = 30;

/// How much naming a call tells, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interest {
    /// Getters, tests and boilerplate, and calls on local variables.
    Nothing,
    /// A library's function by way of its module, or housekeeping.
    Slight,
    /// A call that is not resolved, on the receiver, a field or an argument.
    OnGiven,
    OwnCode,
    /// The project's own code, which is not short and may change something.
    Work,
    MajorEffect,
}

impl<'g> Narrator<'_, 'g> {
    /// The type that a call constructs.
    pub fn constructed(&self, callee: SymbolId) -> Option<SymbolId> {
        let graph = self.graph;
        let is_constructor = graph[callee].kind == SymbolKind::Constructor;
        if graph[callee].kind.is_type() { Some(callee) } else { graph.owner(callee).filter(|_| is_constructor) }
    }

    /// Whether a constructor's call runs another constructor on the same object.
    fn is_chained(&self, call: ExprId) -> bool {
        let facts = self.body.facts;
        let root = code::root(facts, code::callee(facts, call));
        self.is_base_in_head(call)
            || self.graph[self.symbol].kind == SymbolKind::Constructor
                && matches!(facts[call], Expr::Call { .. })
                && (facts.last_name(call).is_none_or(|name| CHAINED_CONSTRUCTORS.contains(&name.as_str()))
                    || matches!(facts[root], Expr::This(_) | Expr::Super(_) | Expr::SelfType(_)))
    }

    /// Whether a constructor's call names a base type, in a language that runs its constructor so.
    fn is_base_in_head(&self, call: ExprId) -> bool {
        let graph = self.graph;
        let facts = self.body.facts;
        let names_base = |class: SymbolId| {
            let name = facts.last_name(call);
            let root = code::root(facts, code::callee(facts, call));
            let bases = graph.def(class).map_or(&[][..], |def| graph.facts(graph[class].file).items(def.supertypes));
            let mut names = bases.iter().filter_map(|&base| graph.facts(graph[class].file).last_name(base));
            names.any(|base| Some(base) == name || Some(base) == facts.last_name(root))
        };
        graph[self.symbol].kind == SymbolKind::Constructor
            && graph.traits(self.symbol).names_base_constructors
            && graph.owner(self.symbol).is_some_and(names_base)
    }

    /// Whether the call makes an object, rather than running a base type's constructor on this one.
    pub fn creates(&self, target: &Callee, call: ExprId) -> bool {
        let facts = self.body.facts;
        match *target {
            _ if self.is_chained(call) => false,
            Callee::Symbol(symbol) => self.constructed(symbol).is_some() && self.graph[symbol].kind != SymbolKind::Type,
            Callee::Written(_) => {
                let is_class = facts
                    .last_name(call)
                    .is_some_and(|name| code::is_capitalised(name) && name.contains(char::is_lowercase));
                matches!(facts[call], Expr::New { .. }) || is_class && self.graph.traits(self.symbol).constructs_by_call
            }
        }
    }

    /// Whether a method is called on something other than the receiver.
    pub fn is_on_another(&self, call: ExprId) -> bool {
        let facts = self.body.facts;
        matches!(facts[code::callee(facts, call)], Expr::Member { of, .. } if !code::is_receiver(facts, of))
    }

    pub fn target_name(&self, target: &Callee, call: ExprId) -> Prose {
        match target {
            &Callee::Symbol(symbol) if self.creates(target, call) => {
                self.mention(self.constructed(symbol).unwrap_or(symbol), self.symbol)
            }
            &Callee::Symbol(symbol) if self.constructed(symbol).is_some() && self.is_chained(call) => {
                match self.constructed(symbol).filter(|&class| Some(class) != self.graph.owner(self.symbol)) {
                    Some(base) => {
                        self.book.say("call.constructor", [Prose::link(symbol, self.graph[base].name.as_str())])
                    }
                    None => self.book.say("call.own_constructor", []),
                }
            }
            &Callee::Symbol(symbol) if self.is_on_another(call) && self.graph.owner(symbol).is_some() => {
                self.mention(symbol, self.graph.file_of(self.symbol).symbol)
            }
            &Callee::Symbol(symbol) if symbol == self.symbol => self.book.say("call.itself", []),
            &Callee::Symbol(symbol) if self.is_namesake(symbol) => {
                self.book.say("call.namesake", [self.mention(symbol, self.symbol)])
            }
            &Callee::Symbol(symbol) => self.mention(symbol, self.symbol),
            Callee::Written(text) if self.is_base_in_head(call) => {
                self.book.say("call.constructor", [Prose::code(text)])
            }
            Callee::Written(text) if ["super", "super.__init__"].contains(&text.as_str()) && self.is_chained(call) => {
                self.book.say("call.base_constructor", [])
            }
            Callee::Written(text) => Prose::code(text),
        }
    }

    /// Whether it is another method of the same type and name, such as an overload.
    fn is_namesake(&self, other: SymbolId) -> bool {
        let this = &self.graph[self.symbol];
        let other = &self.graph[other];
        other.kind == SymbolKind::Method && (this.name, this.parent) == (other.name, other.parent)
    }

    /// The callee, with the constant that says what the call is about: a path, a key or a method's name.
    pub fn call_name(&self, target: &Callee, call: ExprId) -> Prose {
        let facts = self.body.facts;
        let name = self.target_name(target, call);
        let is_secretive = facts.last_name(call).is_some_and(|name| code::names_secret(&name));
        let subject = facts.arguments(call).first().filter(|_| !is_secretive).and_then(|&first| match facts[first] {
            Expr::Literal { kind: LiteralKind::Text | LiteralKind::Template, .. } => {
                code::literal(facts, first).filter(|text| !text.contains(' ') && text.len() > LONGEST_VAGUE)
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

    pub fn called_name(&self, called: &Called) -> Prose {
        let name = if called.times == 1 { Self::call_name } else { Self::target_name };
        name(self, &called.target, called.site.expr)
    }

    /// The field or argument on each of whose items the call is made.
    pub fn collection_under(&self, called: &Called) -> Option<Prose> {
        let facts = self.body.facts;
        let call = called.site.expr;
        let is_cut_short = self.body.first_returns().any(|exit| exit.context.contains(Context::LOOP));
        if is_cut_short
            || called.times > 1
            || !facts.guards_at(called.site).take(MOST_GUARDS).all(|guard| self.body.follows_exit(guard))
        {
            return None;
        }
        let receiver = code::root(facts, code::callee(facts, call));
        [receiver].iter().chain(facts.arguments(call)).find_map(|&item| {
            let Bound::Local { value, .. } = facts.local_binding(item)?.bound else { return None };
            let Expr::Element(of) = facts[value] else { return None };
            let is_known = code::is_parameter(facts, of) || self.graph.receiver_field(self.body.file, of).is_some();
            code::written(facts, of).filter(|_| is_known).map(Prose::code)
        })
    }

    pub fn interest(&self, called: &Called) -> Interest {
        match called.target {
            Callee::Symbol(callee) => self.own_interest(callee),
            Callee::Written(_) => self.foreign_interest(called.site.expr),
        }
    }

    fn foreign_interest(&self, call: ExprId) -> Interest {
        let facts = self.body.facts;
        let callee = code::callee(facts, call);
        let root = code::root(facts, callee);
        let only_asks = |name: Name| code::is_query(name) || self.is_noun(name);
        if facts.arguments(call).is_empty() && facts.last_name(callee).is_some_and(only_asks) {
            return Interest::Nothing;
        }
        let only_binds = facts.last_name(callee).is_some_and(|name| name == "bind")
            && matches!(facts.arguments(call), &[only] if code::is_receiver(facts, only));
        let only_logs = root != callee && facts.last_name(root).is_some_and(code::is_logging);
        if only_binds || only_logs || facts.last_name(callee).is_some_and(|name| name.ends_with('=')) {
            return Interest::Nothing;
        }
        let is_on_given = code::is_receiver(facts, root)
            || code::is_parameter(facts, root)
            || matches!(facts[root], Expr::Super(_))
            || self.graph.receiver_field(self.body.file, callee).is_some();
        if is_on_given {
            Interest::OnGiven
        } else if code::is_local_variable(facts, root) || root == callee && facts.arguments(call).is_empty() {
            Interest::Nothing
        } else {
            Interest::Slight
        }
    }

    /// Whether a name begins with a word that is only a thing, as that of an attribute does.
    fn is_noun(&self, name: Name) -> bool {
        let first = split_identifier(&name).first().map(|word| word.to_lowercase()).unwrap_or_default();
        let term = self.dictionary.lookup(&first).map(|(_, term, _)| term);
        term.is_some_and(|term| term.as_part(Part::Noun).is_some() && term.as_part(Part::Verb).is_none())
    }

    /// The most interesting of the calls, still in order.
    pub fn chosen<'c>(&self, calls: &[&'c Called<'g>]) -> Vec<&'c Called<'g>> {
        let mut ranked: Vec<usize> = (0..calls.len()).collect();
        ranked.order_by(|&i| Reverse(self.interest(calls[i])));
        ranked.truncate(if calls.len() == self.limit + 1 { calls.len() } else { self.limit });
        ranked.sort_unstable();
        ranked.into_iter().map(|i| calls[i]).collect()
    }
}

impl Describer<'_> {
    /// How much it tells of a function that it calls this one; more is higher.
    pub fn importance_of_call(&self, callee: SymbolId) -> impl Ord + use<> {
        self.own_interest(callee)
    }

    fn own_interest(&self, callee: SymbolId) -> Interest {
        let symbol = &self.graph[callee];
        let effects = self.analysis.effects(self.graph);
        let may_be_long = symbol.flags.contains(DefFlags::ABSTRACT) || symbol.end_line > symbol.line + SHORT_BODY;
        if self.is_accessor(callee) || code::is_predicate(symbol.name) || code::is_boilerplate(symbol.name) {
            Interest::Nothing
        } else if self.graph.traits(callee).manages_memory_by_hand && code::is_housekeeping(symbol.name)
            || self.analysis.fan_in(callee) >= COMMONPLACE_CALLERS
        {
            Interest::Slight
        } else if !self.analysis.dealings(self.graph).of(callee).is_empty() {
            Interest::MajorEffect
        } else if !self.graph.is_core(callee) && !self.graph.is_test(callee) {
            if self.graph.file_of(callee).role == FileRole::Generated { Interest::Nothing } else { Interest::Slight }
        } else if effects.has_major(callee) {
            Interest::MajorEffect
        } else if may_be_long && !effects.changes_nothing(callee) {
            Interest::Work
        } else {
            Interest::OwnCode
        }
    }

    fn is_accessor(&self, function: SymbolId) -> bool {
        let graph = self.graph;
        let symbol = &graph[function];
        let facts = graph.facts(symbol.file);
        let callable = symbol.def.and_then(|def| facts.callable(def));
        let is_computed = |&result: &ExprId| {
            matches!(facts[result], Expr::Binary { op: Operator::Add | Operator::Times | Operator::Other, .. })
        };
        let is_named_as_one = matches!(split_identifier(&symbol.name)[..], ["get" | "set", _, ..]);
        let has_body = !symbol.flags.contains(DefFlags::ABSTRACT)
            && !graph.owner(function).is_some_and(|owner| graph[owner].kind.is_contract());
        let gives_field =
            callable.is_some_and(|callable| callable.params.is_empty() && !callable.returned.iter().all(is_computed));
        symbol.kind == SymbolKind::Method
            && symbol.end_line <= symbol.line + SHORT_BODY
            && (gives_field || is_named_as_one && has_body)
            && graph.edges_from(function).iter().all(|edge| !edge.kind.is_call())
    }
}
