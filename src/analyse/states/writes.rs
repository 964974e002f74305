//! Finds the assignments of constants to fields, each with the states that it can start from.

use super::guards::{Conditions, Possible, Subject, key_of};
use super::{Source, State, state_at};
use crate::graph::{DefId, FileId, Name, SymbolId, SymbolKind};
use crate::index::facts::{Bound, Context, Expr, ExprId, FileFacts, GuardId, Site, SiteKind};
use crate::index::{CodeGraph, Outcome};
use rustc_hash::{FxHashMap, FxHashSet};

/// How many earlier assignments in a function, and guards around one, are weighed.
const LOOK_BACK: usize = 64;
/// How many base classes are searched for a field.
const MAX_BASES: usize = 8;

pub(super) struct Assignment {
    /// `None` when the object's type is unknown.
    pub field: Option<SymbolId>,
    pub key: Name,
    pub from: Vec<Source>,
    pub to: State,
    pub by: SymbolId,
    pub line: u32,
}

impl Assignment {
    /// The state that a new object's field starts in.
    fn first(graph: &CodeGraph, field: SymbolId, to: State, by: SymbolId, line: u32) -> Self {
        Self { field: Some(field), key: key_of(&graph[field].name), from: vec![Source::Start], to, by, line }
    }
}

/// One site that sets a field, directly or through a setter.
struct Write {
    site: usize,
    subject: Subject,
    field: Option<SymbolId>,
    states: Vec<State>,
}

pub(super) fn in_file(graph: &CodeGraph, file: FileId) -> Vec<Assignment> {
    let finder = Finder { graph, file, facts: graph.facts(file) };
    let mut found = Vec::new();
    let mut earlier: FxHashMap<(DefId, Name), Vec<Write>> = FxHashMap::default();
    for (index, site) in finder.facts.sites.iter().enumerate() {
        let Some(owner) = site.owner else { continue };
        let by = graph.symbol_of(file, owner);
        if !graph.is_own(by) || !graph[by].kind.is_callable() {
            continue;
        }
        if let (SiteKind::Call, Expr::New { class, args } | Expr::Call { callee: class, args }) =
            (site.kind, finder.facts[site.expr])
            && let Some(class) = graph.symbol_at(file, class)
        {
            finder.constructed(class, finder.facts.items(args), by, site.line, &mut found);
        }
        let Some(write) = finder.write(index, site) else { continue };
        let earlier = earlier.entry((owner, write.subject.key)).or_default();
        let from = finder.sources(&write, earlier, by);
        let field = write.field;
        let key = write.subject.key;
        let line = site.line;
        found.extend(write.states.iter().map(|&to| Assignment { field, key, from: from.clone(), to, by, line }));
        earlier.push(write);
    }
    finder.constructed_as_self(&mut found);
    let assigned: FxHashSet<u32> = found.iter().map(|assignment| assignment.line).collect();
    for field in graph.symbols_in(file).filter(|&it| graph[it].kind == SymbolKind::Field && graph.is_own(it)) {
        let line = graph[field].line;
        if let Some(to) = finder.default_of(field).filter(|_| !assigned.contains(&line)) {
            found.push(Assignment::first(graph, field, to, field, line));
        }
    }
    found
}

struct Finder<'a> {
    graph: &'a CodeGraph,
    file: FileId,
    facts: &'a FileFacts,
}

impl Finder<'_> {
    fn states(&self, value: ExprId) -> Vec<State> {
        let choices = match self.facts[value] {
            Expr::Either(items) => self.facts.items(items),
            _ => std::slice::from_ref(&value),
        };
        choices.iter().filter_map(|&choice| state_at(self.graph, self.file, choice)).collect()
    }

    /// `status = NEW` in a class body, or a column declared with `default=NEW`.
    fn default_of(&self, field: SymbolId) -> Option<State> {
        let value = self.graph.def(field)?.value;
        let named = self.facts.arguments(value).iter().find_map(|&argument| match self.facts[argument] {
            Expr::Named { name, value } if name == "default" => Some(value),
            _ => None,
        });
        state_at(self.graph, self.file, named.unwrap_or(value))
    }

    fn write(&self, index: usize, site: &Site) -> Option<Write> {
        let graph = self.graph;
        let facts = self.facts;
        match (site.kind, facts[site.expr]) {
            (SiteKind::Write { value }, Expr::Member { .. } | Expr::Name { .. }) => {
                let symbol = graph.symbol_at(self.file, site.expr);
                let is_member = matches!(facts[site.expr], Expr::Member { .. });
                if !is_member && !symbol.is_some_and(|symbol| graph[symbol].kind.is_value()) {
                    return None;
                }
                let field = symbol.map(|field| first_declared(graph, field));
                Some(Write { site: index, subject: Subject::at(facts, site.expr)?, field, states: self.states(value) })
            }
            (SiteKind::Call, Expr::Call { callee, args }) => {
                let states = self.states(*facts.items(args).first()?);
                states.first()?;
                let mut subject = Subject::at(facts, callee)?;
                let field = match graph.outcomes_at(self.file, crate::index::facts::SiteId::at(index)).next()? {
                    Outcome::Resolved(setter, _) => Some(field_set_by(graph, setter)?),
                    // A generated setter.
                    _ if facts.last_name(callee)?.starts_with("set") && args.len == 1 => None,
                    _ => return None,
                };
                subject.key = field.map_or(subject.key, |field| key_of(&graph[field].name));
                Some(Write { site: index, subject, field, states })
            }
            _ => None,
        }
    }

    /// `Order { status: Status::New }` gives a new object its first state.
    fn constructed(&self, class: SymbolId, arguments: &[ExprId], by: SymbolId, line: u32, found: &mut Vec<Assignment>) {
        let graph = self.graph;
        let class = graph.owner(class).filter(|_| graph[class].kind == SymbolKind::Constructor).unwrap_or(class);
        for &argument in arguments {
            if let Expr::Named { name, value } = self.facts[argument]
                && let Some(to) = state_at(graph, self.file, value)
                && let Some(field) =
                    graph.children(class).find(|&it| graph[it].name == name && graph[it].kind == SymbolKind::Field)
            {
                found.push(Assignment::first(graph, field, to, by, line));
            }
        }
    }

    /// `Self { .. }` is no call, so no site leads to it.
    fn constructed_as_self(&self, found: &mut Vec<Assignment>) {
        let graph = self.graph;
        let facts = self.facts;
        for &expr in &facts.exprs {
            if let Expr::New { class, args } = expr
                && let Expr::SelfType(scope) = facts[class]
                && let Some(def) = facts.scope_chain(scope).find_map(|scope| facts[scope].def)
                && let by = graph.symbol_of(self.file, def)
                && let Some(class) = graph.owner(by).filter(|_| graph.is_own(by))
                // `..old` copies an object rather than starting one.
                && facts.items(args).iter().all(|&it| matches!(facts[it], Expr::Named { .. }))
            {
                self.constructed(class, facts.items(args), by, graph[by].line, found);
            }
        }
    }

    fn guard_ids(&self, site: &Site) -> Vec<GuardId> {
        std::iter::successors(site.guard, |&id| self.facts[id].outer).take(LOOK_BACK).collect()
    }

    fn sources(&self, write: &Write, earlier: &[Write], by: SymbolId) -> Vec<Source> {
        if write.states.is_empty() {
            return Vec::new();
        }
        let site = &self.facts.sites[write.site];
        let guards = self.guard_ids(site);
        let mut earlier = earlier.iter().rev().take(LOOK_BACK).filter(|it| it.subject == write.subject);
        let previous = earlier.find(|it| !self.excludes(it, write, &guards));
        // A test made before the previous assignment says nothing any more.
        let stale = previous.map_or(Vec::new(), |it| self.guard_ids(&self.facts.sites[it.site]));
        let fresh = guards.iter().filter(|id| !stale.contains(id)).map(|&id| &self.facts[id]);
        let possible = Conditions { graph: self.graph, file: self.file, subject: &write.subject }.allow(fresh);
        match (possible, previous) {
            (Possible::Only(states), _) if !states.is_empty() => states.into_iter().map(Source::State).collect(),
            (_, Some(previous)) if self.always_precedes(previous, site, &guards) => {
                previous.states.iter().map(|state| Source::State(state.name)).collect()
            }
            _ if self.is_new(write, site, by) => vec![Source::Start],
            (Possible::Except(except), _) => vec![Source::Unknown { except }],
            (Possible::Only(_), _) => vec![Source::Unknown { except: Vec::new() }],
        }
    }

    /// Whether `first` cannot have run when `second` does.
    fn excludes(&self, first: &Write, second: &Write, guards: &[GuardId]) -> bool {
        let facts = self.facts;
        let site = &self.facts.sites[first.site];
        let own_guards = self.guard_ids(site);
        let is_other_branch = own_guards.iter().filter(|id| !guards.contains(id)).any(|&one| {
            guards.iter().filter(|id| !own_guards.contains(id)).any(|&other| {
                let one = &facts[one];
                let other = &facts[other];
                match (facts[one.condition], facts[other.condition]) {
                    _ if one.condition == other.condition => {
                        one.holds != other.holds && one.condition.known().is_some()
                    }
                    // Two arms of one match.
                    (Expr::Binary { left: a, .. }, Expr::Binary { left: b, .. }) => a == b && a.known().is_some(),
                    _ => false,
                }
            })
        });
        let mut between = facts.sites[first.site + 1..second.site].iter().take(LOOK_BACK);
        let leaves = |it: &Site| {
            matches!(it.kind, SiteKind::Return | SiteKind::Raise)
                && it.guard == site.guard
                && it.context == site.context
        };
        let ends_its_try = site.context.contains(Context::TRY)
            && facts.sites[second.site].context.contains(Context::HANDLER)
            && !between.clone().any(|it| it.kind == SiteKind::Call && it.context.contains(Context::TRY));
        is_other_branch || ends_its_try || between.any(leaves)
    }

    fn always_precedes(&self, previous: &Write, site: &Site, guards: &[GuardId]) -> bool {
        let before = &self.facts.sites[previous.site];
        let sometimes = Context::BRANCH | Context::LOOP | Context::HANDLER | Context::CLOSURE;
        !previous.states.is_empty()
            && before.guard.is_none_or(|guard| guards.contains(&guard))
            && site.context.contains(before.context & sometimes)
            && !site.context.intersects(Context::CLOSURE | Context::CLEANUP)
    }

    /// Whether the object is being constructed, or was just made in this function.
    fn is_new(&self, write: &Write, site: &Site, by: SymbolId) -> bool {
        let facts = self.facts;
        if site.context.contains(Context::CLOSURE) {
            return false;
        }
        if write.subject.object.is_empty() {
            return self.graph[by].kind == SymbolKind::Constructor;
        }
        let target = if let Expr::Call { callee, .. } = facts[site.expr] { callee } else { site.expr };
        let Expr::Member { of, .. } = facts[target] else { return false };
        let Some(Bound::Local { value, .. }) = facts.local_binding(of).map(|binding| binding.bound) else {
            return false;
        };
        match facts[value] {
            Expr::New { args, .. } => args.len == 0,
            Expr::Call { callee, args } if args.len == 0 => {
                self.graph.symbol_at(self.file, callee).is_some_and(|class| self.graph[class].kind.is_type())
            }
            _ => false,
        }
    }
}

/// The field to which a method assigns its first parameter.
fn field_set_by(graph: &CodeGraph, setter: SymbolId) -> Option<SymbolId> {
    let symbol = &graph[setter];
    let facts = graph.facts(graph[setter].file);
    let def = symbol.def.filter(|&def| symbol.kind == SymbolKind::Method && facts[def].sites.len() <= LOOK_BACK)?;
    facts.sites_of(Some(def)).find_map(|(_, site)| match site.kind {
        SiteKind::Write { value } if matches!(facts.local_binding(value)?.bound, Bound::Param(0)) => {
            graph.symbol_at(symbol.file, site.expr).map(|field| first_declared(graph, field))
        }
        _ => None,
    })
}

/// The base class's field, where assigning to it in a subclass declares it again.
fn first_declared(graph: &CodeGraph, field: SymbolId) -> SymbolId {
    let base = |&class: &SymbolId| graph.base_types(class).next();
    let bases = std::iter::successors(graph.owner(field), base).skip(1).take(MAX_BASES);
    let namesake = |class| graph.children(class).find(|&it| graph[it].name == graph[field].name);
    bases.filter_map(namesake).last().unwrap_or(field)
}
