//! Sorts the steps of a body by what they do, and by when they happen.

use super::code;
use crate::analyse::Library;
use crate::graph::{FileId, SymbolId};
use crate::index::facts::{Bound, Context, Expr, ExprId, FileFacts, Guard, Name, Operator, Site, SiteKind, SymbolKind};
use crate::index::{Call, CodeGraph, Outcome, StepKind};
use rustc_hash::{FxHashMap, FxHashSet};

/// Conditions nested deeper than this are not spelt out.
const MOST_GUARDS: usize = 24;

/// Mutators whose names other kinds of object use too; they count only on a known library type.
const COMMON_NAMES: &[&str] =
    &["update", "set", "add", "put", "delete", "remove", "insert", "store", "replace", "take", "<<"];

const PANICS: &[&str] = &["panic", "unreachable", "todo", "unimplemented", "fatalError"];

/// From most to least certain to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum When {
    Always,
    Cleanup,
    Loop,
    Branch,
    Handler,
    Closure,
}

impl When {
    pub fn of(site: &Site) -> Self {
        let cases = [
            (Context::CLOSURE, Self::Closure),
            (Context::HANDLER, Self::Handler),
            (Context::BRANCH, Self::Branch),
            (Context::CLEANUP, Self::Cleanup),
            (Context::LOOP, Self::Loop),
        ];
        cases.into_iter().find(|case| site.context.contains(case.0)).map_or(Self::Always, |case| case.1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Symbol(SymbolId),
    /// Outside the project or unresolved, as written.
    Written(String),
}

#[derive(Clone, Debug)]
pub struct Called<'g> {
    pub target: Callee,
    /// The site that is most certain to run.
    pub site: &'g Site,
    /// At how many sites it is called.
    pub times: usize,
    /// That of its site, unless every side of a test calls it.
    pub when: When,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Field(Name),
    Argument(Name),
    /// A variable outside any function.
    Shared(SymbolId),
}

#[derive(Clone, Copy, Debug)]
pub struct Mutation<'g> {
    pub place: Place,
    pub site: &'g Site,
    /// Known only for the single, whole assignment of a place.
    pub value: ExprId,
    /// That of its site, unless every side of a test makes it.
    pub when: When,
}

impl<'g> Mutation<'g> {
    fn new(place: Place, site: &'g Site, value: ExprId) -> Self {
        Self { place, site, value, when: When::of(site) }
    }
}

/// Why a site in a branch runs.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition<'g> {
    When(&'g str),
    Both(&'g str, &'g str),
    Unless(&'g str),
    /// A subject, and the constants of one arm of a match on it.
    Is(String, Vec<String>),
}

pub struct Body<'g> {
    pub file: FileId,
    pub facts: &'g FileFacts,
    /// One for each target, in order. Errors being built and plain library calls are left out.
    pub calls: Vec<Called<'g>>,
    pub reads: Vec<Name>,
    /// One for each place.
    pub changes: Vec<Mutation<'g>>,
    /// Outside callbacks.
    pub raises: Vec<&'g Site>,
    pub returns: Vec<&'g Site>,
    /// Every call by its expression, with how it ended.
    pub outcomes: FxHashMap<ExprId, (&'g Site, Outcome)>,
    /// Local variables that are updated in place.
    pub updated: FxHashSet<Name>,
    /// The branches that leave the function.
    exits: FxHashMap<(ExprId, bool), &'g Guard>,
}

impl<'g> Body<'g> {
    pub fn new(graph: &'g CodeGraph, symbol: SymbolId) -> Self {
        let file = graph[symbol].file;
        let (facts, library) = (graph.facts(file), Library::of(graph[file].family));
        let (calls, reads, changes, raises, returns, outcomes, updated, exits) = Default::default();
        let mut body = Self { file, facts, calls, reads, changes, raises, returns, outcomes, updated, exits };
        let family = graph[file].family;
        // A Rust function may make an `Err` only to hand it to something else.
        let can_fail =
            family != "rust" || graph.signature(symbol).split_once("->").is_some_and(|it| it.1.contains("Result"));
        let mut steps = graph.steps(symbol);
        steps.retain(|step| !step.site.context.contains(Context::DECORATOR));
        let raised: FxHashSet<ExprId> =
            steps.iter().filter(|step| step.site.kind == SiteKind::Raise).map(|step| step.site.expr).collect();
        for step in steps {
            let (site, is_own) = (step.site, !step.site.context.contains(Context::CLOSURE));
            match step.kind {
                StepKind::Call(mut call) => {
                    if matches!(call.outcome, Outcome::Resolved(..)) && body.is_on_either(graph, site.expr) {
                        call.outcome = Outcome::Ambiguous;
                    }
                    // A site with several targets calls only one of them.
                    if body.outcomes.entry(site.expr).or_insert((site, call.outcome)).1 != call.outcome {
                        continue;
                    }
                    if let Some(place) = body.mutated(graph, library, site, call) {
                        body.changes.push(Mutation::new(place, site, ExprId::UNKNOWN));
                    } else if let Some(target) =
                        body.target(library, site, call).filter(|_| !raised.contains(&site.expr))
                    {
                        body.calls.push(Called { target, site, times: 1, when: When::of(site) });
                    }
                }
                StepKind::Read { field } => body.reads.push(field),
                StepKind::Write { field, value } => body.changes.push(Mutation::new(Place::Field(field), site, value)),
                StepKind::Raise { .. } if is_own && (can_fail || body.is_panic(site)) => body.raises.push(site),
                // Where errors are values, returning one is no result.
                StepKind::Return if family == "go" && When::of(site) == When::Handler => {}
                StepKind::Return if family == "rust" && facts.last_name(site.expr).is_some_and(|it| it == "Err") => {}
                StepKind::Return if is_own => body.returns.push(site),
                _ => {}
            }
        }
        for (_, site) in facts.sites_of(graph[symbol].def).filter(|it| matches!(it.1.kind, SiteKind::Write { .. })) {
            if let Expr::Name { name, .. } = facts[site.expr] {
                body.updated.insert(name);
            }
            let is_rebinding = code::is_parameter(facts, site.expr) || is_copy(graph, symbol, site.expr);
            if let Some(place) = body.outer_place(graph, site.expr).filter(|_| !is_rebinding) {
                body.changes.push(Mutation::new(place, site, ExprId::UNKNOWN));
            }
        }
        let leaving = body.raises.iter().chain(&body.returns).filter_map(|site| site.guard).map(|id| &facts[id]);
        body.exits = leaving.map(|guard| ((guard.condition, guard.holds), guard)).collect();
        body.merge_repeats(graph);
        // Making an enum's variant runs nothing.
        let is_variant = |it: SymbolId| {
            graph[it].kind == SymbolKind::Constant
                && graph.owner(it).is_some_and(|it| graph[it].kind == SymbolKind::Enum)
        };
        body.calls.retain(|called| !matches!(called.target, Callee::Symbol(it) if is_variant(it)));
        // Logs and assertions are seldom the point of a function that does anything else.
        let logs = |it: SymbolId| {
            let is_made = graph[it].kind.is_type() || graph[it].kind == SymbolKind::Constructor;
            code::is_logging(graph[graph.owner(it).unwrap_or(it)].name) && (!is_made || it == symbol)
                || code::is_assertion(graph[it].name)
        };
        let is_work = |called: &Called| !matches!(called.target, Callee::Symbol(it) if logs(it));
        if !logs(symbol) && (body.calls.iter().any(is_work) || !body.changes.is_empty() || !body.returns.is_empty()) {
            body.calls
                .retain(|called| is_work(called) || body.returns.last().is_some_and(|it| it.expr == called.site.expr));
        }
        body
    }

    pub fn is_panic(&self, raise: &Site) -> bool {
        let is_call = matches!(self.facts[raise.expr], Expr::Call { .. });
        is_call && self.facts.last_name(raise.expr).is_some_and(|name| PANICS.contains(&name.trim_end_matches('!')))
    }

    /// Whether all it does is to say that it is not implemented.
    pub fn is_stub(&self) -> bool {
        let is_refusal = |site: &Site| {
            let name = self.facts.last_name(site.expr).unwrap_or_default();
            name.starts_with("NotImplemented") && When::of(site) == When::Always && site.guard.is_none()
        };
        matches!(self.raises[..], [only] if is_refusal(only)) && self.returns.is_empty() && self.changes.is_empty()
    }

    /// Whether the function may have returned, other than on an error, before it comes to the site.
    pub fn follows_return(&self, site: &Site) -> bool {
        let first = self.returns.iter().take(16).find(|it| When::of(it) != When::Handler);
        first.is_some_and(|&first| std::ptr::from_ref(first) < site) && When::of(site) != When::Cleanup
    }

    /// Whether one of the sites runs whichever way their tests go.
    fn covers_every_side(&self, sites: &[&Site]) -> bool {
        let mut covered = FxHashSet::default();
        sites.iter().any(|site| {
            let mut guards = self.facts.guards_at(site).take(MOST_GUARDS).peekable();
            let mut has_pair = false;
            while let Some(guard) = guards.next_if(|guard| {
                covered.insert((guard.condition, guard.holds));
                guard.condition != ExprId::UNKNOWN && covered.contains(&(guard.condition, !guard.holds))
            }) {
                has_pair |= !guard.text.is_empty();
            }
            has_pair && guards.all(|guard| self.follows_exit(guard))
        })
    }

    /// Whether a site in an error handler depends on a further test.
    pub fn is_on_some_errors(&self, site: &Site) -> bool {
        let facts = self.facts;
        let mut returns = self.returns.iter().take(16).filter(|it| When::of(it) == When::Handler);
        // Where errors are values, the test for one is the first guard.
        if ["go", "rust", "c", "lua"].contains(&facts.language.as_str()) {
            return facts.guards_at(site).take(MOST_GUARDS).filter(|it| !self.follows_exit(it)).count() > 1;
        }
        let test = |site: &Site| site.guard.map(|id| facts[id].condition);
        site.guard.map(|id| &facts[id]).is_some_and(|guard| {
            let is_own =
                !self.follows_exit(guard) || returns.any(|it| it.guard != site.guard && test(it) == test(site));
            is_own && !["err", "error"].contains(&&*guard.text)
        })
    }

    /// Whether a guard holds only because the other side of its test left the function.
    pub fn follows_exit(&self, guard: &Guard) -> bool {
        guard.text.is_empty() && self.exits.contains_key(&(guard.condition, !guard.holds))
    }

    fn merge_repeats(&mut self, graph: &CodeGraph) {
        let mut seen = FxHashSet::default();
        self.reads.retain(|&field| !field.starts_with("__") && !code::is_logging(field) && seen.insert(field));
        let mut positions = FxHashMap::default();
        let mut in_branches: FxHashMap<usize, Vec<&Site>> = FxHashMap::default();
        // Overloads and variants for other platforms would read as one call said twice.
        let mut namesakes = FxHashMap::default();
        for called in std::mem::take(&mut self.calls) {
            let key = match called.target {
                Callee::Symbol(it) => {
                    Callee::Symbol(*namesakes.entry((graph[it].name, graph[it].parent)).or_insert(it))
                }
                Callee::Written(_) => called.target.clone(),
            };
            let at = *positions.entry(key).or_insert(self.calls.len());
            if called.when == When::Branch {
                in_branches.entry(at).or_default().push(called.site);
            }
            match self.calls.get_mut(at) {
                Some(first) if called.when < first.when => {
                    *first = Called { times: first.times + 1, ..called };
                }
                Some(first) => first.times += 1,
                None => self.calls.push(called),
            }
        }
        for (at, sites) in in_branches {
            if self.calls[at].when == When::Branch && sites.len() > 1 && self.covers_every_side(&sites) {
                let is_repeated = sites.iter().any(|site| site.context.contains(Context::LOOP));
                self.calls[at].when = if is_repeated { When::Loop } else { When::Always };
            }
        }
        self.calls.sort_by_key(|called| std::ptr::from_ref(called.site));
        self.merge_changes();
    }

    fn merge_changes(&mut self) {
        let mut positions = FxHashMap::default();
        let mut in_branches: FxHashMap<usize, Vec<&Site>> = FxHashMap::default();
        for change in std::mem::take(&mut self.changes) {
            let at = *positions.entry(change.place).or_insert(self.changes.len());
            if change.when == When::Branch {
                in_branches.entry(at).or_default().push(change.site);
            }
            match self.changes.get_mut(at) {
                Some(first) => {
                    let site = if When::of(change.site) < When::of(first.site) { change.site } else { first.site };
                    *first = Mutation::new(change.place, site, ExprId::UNKNOWN);
                }
                None => self.changes.push(change),
            }
        }
        for (at, sites) in in_branches {
            if self.changes[at].when == When::Branch && sites.len() > 1 && self.covers_every_side(&sites) {
                self.changes[at].when = When::Always;
            }
        }
    }

    /// The argument or shared variable at the root of a chain.
    fn outer_place(&self, graph: &CodeGraph, expr: ExprId) -> Option<Place> {
        let root = code::root(self.facts, expr);
        if code::is_receiver(self.facts, root) && graph.receiver_field(self.file, expr).is_none() {
            // Through a property.
            let path = code::written(self.facts, expr)?;
            return path.split(['.', '[']).next().map(|name| Place::Field(name.into()));
        }
        let Expr::Name { name, .. } = self.facts[root] else { return None };
        let is_shared = |&it: &SymbolId| matches!(graph[it].kind, SymbolKind::Variable | SymbolKind::Constant);
        let is_own_parameter = code::is_parameter(self.facts, root)
            && self.facts.local_binding(root).is_some_and(|it| {
                let (scope, Bound::Param(at)) = (&self.facts[it.scope], it.bound) else { return false };
                // The rest of the arguments arrive in a collection of the function's own.
                scope.def.is_some()
                    && scope.callable.as_ref().and_then(|it| it.params.get(at as usize)).is_some_and(|it| !it.variadic)
            });
        let shared = graph.symbol_at(self.file, root).filter(is_shared).map(Place::Shared);
        shared.or(is_own_parameter.then_some(Place::Argument(name)))
    }

    fn mutated(&self, graph: &CodeGraph, library: &Library, site: &Site, call: Call) -> Option<Place> {
        let name = call.name.filter(|name| library.is_mutator(name))?;
        let is_collection = match call.outcome {
            Outcome::External(path) => !library.is_plain(path),
            Outcome::Resolved(..) => false,
            _ => !COMMON_NAMES.iter().any(|it| it.eq_ignore_ascii_case(&name)),
        };
        let Expr::Member { of, .. } = self.facts[code::callee(self.facts, site.expr)] else { return None };
        call.on_field.map(Place::Field).or_else(|| self.outer_place(graph, of)).filter(|_| is_collection)
    }

    fn target(&self, library: &Library, site: &Site, call: Call) -> Option<Callee> {
        let (facts, callee) = (self.facts, code::callee(self.facts, site.expr));
        let is_dull = match call.outcome {
            Outcome::Resolved(symbol, confidence) if confidence.is_sure() => {
                return Some(Callee::Symbol(symbol));
            }
            Outcome::External(path) => library.is_plain(path),
            _ => call.name.is_some_and(|name| library.is_plain(name)),
        };
        let root = code::root(facts, callee);
        let is_on_local = code::is_local_variable(facts, root)
            || code::is_parameter(facts, root) && matches!(call.outcome, Outcome::External(_));
        let is_lookup = call.name.is_some_and(|name| name.eq_ignore_ascii_case("get"))
            && (is_on_local || code::is_parameter(facts, root));
        let is_filling = is_lookup || is_on_local && call.name.is_some_and(|name| library.is_mutator(&name));
        let text = code::written(facts, callee).filter(|_| !is_dull && !is_filling)?;
        (text.len() <= 48 && !text.contains(['(', '['])).then_some(Callee::Written(text))
    }

    /// Whether a method is called on a field that holds one of several types: a union, or `given or Default()`.
    fn is_on_either(&self, graph: &CodeGraph, call: ExprId) -> bool {
        let Expr::Member { of, .. } = self.facts[code::callee(self.facts, call)] else { return false };
        let field = graph.symbol_at(self.file, of).filter(|&it| graph[it].kind == SymbolKind::Field);
        let Some((field, def)) = field.and_then(|it| Some((it, graph.def(it)?))) else { return false };
        let facts = graph.facts(graph[field].file);
        let is_untyped = |&expr: &ExprId| code::parameter(facts, expr).is_some_and(|it| it.declared == ExprId::UNKNOWN);
        let is_class = |&&it: &&ExprId| facts.last_name(it).is_some_and(|it| code::is_capitalised(it) && it != "None");
        match (facts[def.declared], facts[def.value]) {
            (Expr::Either(types), _) => facts.items(types).iter().filter(is_class).count() > 1,
            _ if def.declared != ExprId::UNKNOWN => false,
            (_, Expr::Either(options)) => facts.items(options).iter().any(is_untyped),
            (_, Expr::Binary { op: Operator::Or, left, .. }) => is_untyped(&left),
            _ => false,
        }
    }

    /// The branch that a site lies in, leaving aside exits before it. `None` if it cannot be said briefly and truly.
    pub fn condition(&self, site: &Site) -> Option<Condition<'g>> {
        let facts = self.facts;
        let guards: Vec<&Guard> =
            std::iter::successors(site.guard.map(|id| &facts[id]), |guard| guard.outer.map(|id| &facts[id]))
                .take(MOST_GUARDS)
                .collect();
        let exit_before = |guard: &Guard| {
            self.exits.get(&(guard.condition, !guard.holds)).filter(|_| !guard.holds || guard.text.is_empty()).copied()
        };
        let text = |guard: &'g Guard| {
            let is_clear = !guard.text.is_empty() && code::is_telling(facts, guard.condition);
            Some(&*guard.text).filter(|text| is_clear && !code::may_hold_secret(text))
        };
        let own: Vec<&Guard> = guards.iter().copied().filter(|guard| exit_before(guard).is_none()).collect();
        // In an `else if` chain on one subject, the earlier tests go without saying.
        let subject = |guard: &Guard| match facts[guard.condition] {
            Expr::Binary { op: Operator::Equal | Operator::In | Operator::Is, left, .. } => code::written(facts, left),
            _ => None,
        };
        let is_chain = own.split_first().is_some_and(|(first, rest)| {
            first.holds && subject(first).is_some() && rest.iter().all(|it| !it.holds && subject(it) == subject(first))
        });
        let own = &own[..if is_chain { 1 } else { own.len() }];
        match (own, &guards[..]) {
            _ if guards.len() == MOST_GUARDS => None,
            (&[only], _) if only.holds => text(only).map(Condition::When).or_else(|| self.arm(only)),
            (&[only], _) => text(only).map(Condition::Unless),
            (&[inner, outer], _) if inner.holds && outer.holds => {
                let (first, second) = (text(outer)?, text(inner)?);
                (first.len() + second.len() <= 70).then_some(Condition::Both(first, second))
            }
            ([], &[only]) if !only.holds => text(exit_before(only)?).map(Condition::Unless),
            _ => None,
        }
    }

    fn arm(&self, guard: &Guard) -> Option<Condition<'g>> {
        let facts = self.facts;
        let Expr::Binary { op: Operator::In, left, right } = facts[guard.condition] else { return None };
        let Expr::List(constants) = facts[right] else { return None };
        let is_constant = |it: &ExprId| facts.last_name(*it).is_some_and(code::is_capitalised);
        // `Ping.TYPE` and `Pong.TYPE` differ only in their owner.
        let name = |it: ExprId| match facts[it] {
            Expr::Member { .. } => code::written(facts, it),
            _ => facts.last_name(it).map(|name| name.to_string()),
        };
        let named = |it: ExprId| Some(it).filter(is_constant).and_then(name);
        let constants = facts.items(constants).iter().map(|&it| code::literal(facts, it).or_else(|| named(it)));
        let constants: Vec<String> = constants.collect::<Option<_>>().filter(|all: &Vec<_>| all.len() <= 3)?;
        let subject =
            code::written(facts, left).filter(|it| code::is_telling(facts, left) && !code::names_secret(it))?;
        Some(Condition::Is(subject, constants))
    }
}

/// Whether an assignment is to a member of an argument that was passed by value, which its caller never sees.
fn is_copy(graph: &CodeGraph, function: SymbolId, assigned: ExprId) -> bool {
    let (facts, signature) = (graph.facts(graph[function].file), graph.signature(function));
    let root = code::root(facts, assigned);
    let Some(name) = facts.last_name(root).filter(|_| code::is_parameter(facts, root)) else { return false };
    let names_it =
        |part: &&str| part.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name.as_str());
    let is_indirect =
        signature.split([',', '(', ')']).find(names_it).is_some_and(|part| part.contains(['*', '&', '[']));
    ["go", "rust", "c"].contains(&graph.file_of(function).family) && !is_indirect
}
