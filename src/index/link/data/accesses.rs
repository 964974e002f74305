//! The calls through which code reads and writes tables.

use super::catalog::{Catalog, Uses};
use super::generics::{self, Open};
use super::marks;
use super::naming;
use super::rules::{Usage, Verbs};
use super::strings::is_product;
use super::subjects::Subjects;
use crate::base::order::Order;
use crate::graph::system::{Action, TableId, Tie};
use crate::graph::{Confidence, DefFlags, FileId, SymbolId, SymbolKind};
use crate::index::facts::{self, Expr, ExprId, FileFacts, Site, SiteKind};
use crate::index::frameworks::{Framework, Globs, Words};
use crate::index::link::values::{self, At, Value};
use crate::index::link::{CallSite, Context, slots};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// How deep in a call's arguments the names of columns and relations are looked for.
const MAX_NESTING: usize = 5;

struct Candidate<'c> {
    call: &'c CallSite,
    verbs: &'c Verbs,
    action: Action,
}

pub fn find(
    context: &Context,
    framework: &Framework,
    usage: &Usage,
    catalog: &Catalog,
    holders: &FxHashMap<SymbolId, TableId>,
) -> Uses {
    let graph = context.graph;
    let applies = |file: FileId| {
        framework.families.has(graph[file].family) && is_product(graph, file) && !super::is_migration(graph.path(file))
    };
    let mut by_file: BTreeMap<FileId, Vec<Candidate>> = BTreeMap::new();
    for verbs in &usage.verbs {
        for (name, action) in verbs.all() {
            for call in context.lookup.calls(name).iter().filter(|call| applies(call.file)) {
                by_file.entry(call.file).or_default().push(Candidate { call, verbs, action });
            }
        }
    }
    let commits = || usage.commits.iter().flat_map(|name| context.lookup.calls(name)).filter(|call| applies(call.file));
    for call in commits() {
        by_file.entry(call.file).or_default();
    }
    let committing: FxHashSet<SymbolId> = commits().map(|call| context.owner(call.file, &call.site)).collect();
    let in_file = |(file, candidates): (FileId, Vec<Candidate>)| {
        let subjects = Subjects::new(context, catalog, usage, holders);
        let mut reader = Reader {
            context,
            catalog,
            usage,
            file,
            facts: graph.facts(file),
            subjects,
            uses: Uses::default(),
            open: Open::default(),
        };
        reader.calls(candidates);
        reader.tracked_changes(&committing);
        (reader.uses, reader.open)
    };
    let (found, open): (Vec<Uses>, Vec<Open>) = by_file.into_par_iter().map(in_file).unzip();
    let mut subjects = Subjects::new(context, catalog, usage, holders);
    let mut uses = generics::uses(context, &mut subjects, &open);
    for member in if usage.assigns { catalog.joining_members() } else { Default::default() } {
        for call in context.lookup.calls(&format!("{member}=")).iter().filter(|call| applies(call.file)) {
            let by = context.tie(call.file, &call.site, Confidence::Inferred);
            if let Some(table) = subjects.of_join(call.at()).filter(|_| !graph.is_test(by.symbol)) {
                uses.access(table, Action::Save, by);
            }
        }
    }
    found.into_iter().for_each(|more| uses.extend(more));
    uses
}

struct Reader<'r, 'g> {
    context: &'r Context<'g>,
    catalog: &'r Catalog<'r>,
    usage: &'r Usage,
    file: FileId,
    facts: &'r FileFacts,
    subjects: Subjects<'r, 'g>,
    uses: Uses,
    open: Open,
}

impl Reader<'_, '_> {
    fn at(&self, expr: ExprId) -> At {
        At::new(self.file, expr)
    }

    /// A chain is one access to its table: that of its write, or else of its last read.
    fn calls(&mut self, mut candidates: Vec<Candidate>) {
        candidates.order_by(|candidate| (!candidate.action.is_write(), std::cmp::Reverse(candidate.call.site.expr)));
        let mut covered: FxHashSet<(ExprId, TableId)> = FxHashSet::default();
        let mut named: FxHashSet<(ExprId, TableId)> = FxHashSet::default();
        for Candidate { call, verbs, action } in candidates {
            let owner = self.context.owner(self.file, &call.site);
            let switch = verbs.unless_false.argument(self.facts, call.site.expr);
            let is_off = switch.and_then(|it| values::truth(self.facts, it)) == Some(false);
            if is_off || self.runs_own_code(call) || self.context.graph.is_test(owner) {
                continue;
            }
            let graph = self.context.graph;
            let is_in_model = || graph.owner(owner).is_some_and(|class| self.catalog.of_model(class).is_some());
            if !self.fits_receiver(call, verbs) || verbs.cascades && !is_in_model() {
                continue;
            }
            let receiver = values::receiver(self.facts, call.site.expr).map(|receiver| self.at(receiver));
            let row = receiver.filter(|_| action.is_write() && verbs.of.is_empty() && !verbs.cascades);
            let passed =
                row.and_then(|row| if let Value::Param(it) = values::follow(graph, row) { Some(it) } else { None });
            let is_open = passed.and(row).is_some_and(|row| self.subjects.is_of_several(row));
            let Some((table, confidence)) = self.subject(call, verbs, action).filter(|_| !is_open) else {
                let is_library =
                    verbs.receiver.is_some() || receiver.is_some_and(|receiver| self.subjects.is_holder(receiver));
                if is_library && graph.owner(owner).is_some() {
                    self.open.methods.push((owner, action));
                }
                self.open.rows.extend(passed.map(|param| (param, action)));
                continue;
            };
            if !action.is_write() && self.reads_loaded_relation(call) {
                continue;
            }
            let by =
                self.context.tie(self.file, &call.site, if verbs.cascades { Confidence::Guess } else { confidence });
            let chain = marks::chain(self.facts, call.site.expr);
            if covered.insert((chain[chain.len() - 1], table)) {
                self.uses.access(table, action, by);
            }
            // `delete(orders.filter(..))`
            if let Some(&query) =
                self.facts.arguments(call.site.expr).first().filter(|_| action.is_write() && verbs.of.has("0"))
            {
                covered.extend(marks::chain(self.facts, query).pop().map(|first| (first, table)));
            }
            for link in chain.into_iter().filter(|&link| named.insert((link, table))) {
                self.arguments(link, table, action, by);
            }
        }
    }

    fn reads_loaded_relation(&mut self, call: &CallSite) -> bool {
        if !self.usage.loads_ahead || call.site.context.contains(facts::Context::CLOSURE) {
            return false;
        }
        let first = marks::chain(self.facts, call.site.expr).pop();
        match first.and_then(|first| values::receiver(self.facts, first)).map(|start| self.facts[start]) {
            Some(Expr::Member { of, .. }) => self.subjects.is_row(self.at(of)),
            _ => false,
        }
    }

    /// What the project's own function does is found in its body, or at its declaration.
    fn runs_own_code(&self, call: &CallSite) -> bool {
        let graph = self.context.graph;
        let is_generic_base =
            |target: SymbolId| graph.owner(target).is_some_and(|class| self.usage.holders.has(graph.name(class)));
        call.outcome.sure_target().is_some_and(|target| {
            !graph[target].flags.contains(DefFlags::ABSTRACT) && !is_generic_base(target)
                || self.subjects.of_owner(target).is_some()
        })
    }

    fn fits_receiver(&self, call: &CallSite, verbs: &Verbs) -> bool {
        let name =
            |receiver: ExprId| self.facts.last_name(receiver).map(|name| name.to_lowercase()).unwrap_or_default();
        let fits =
            |globs: &Globs| globs.fit(values::receiver(self.facts, call.site.expr).map(name).as_deref().unwrap_or("-"));
        verbs.receiver.as_ref().is_none_or(fits)
    }

    fn subject(&mut self, call: &CallSite, verbs: &Verbs, action: Action) -> Option<(TableId, Confidence)> {
        let expr = call.site.expr;
        let receiver = values::receiver(self.facts, expr);
        // It changes the relation, whatever rows it is given.
        let is_relation =
            |&receiver: &ExprId| self.facts.last_name(receiver).is_some_and(|it| self.usage.relates.has(&it));
        if let Some(relation) = receiver.filter(is_relation).filter(|_| action.is_write()) {
            return Some((self.subjects.of_join(At::new(self.file, relation))?, Confidence::Inferred));
        }
        // To delete from such a relation is to delete the rows that join, and not those that they lead to.
        let name = self.facts.last_name(expr)?;
        let unjoins = |verbs: &Verbs| verbs.of.has("join") && verbs.delete.has(&name);
        if let Some(relation) = receiver.filter(|_| self.usage.verbs.iter().any(unjoins))
            && let Some(join) = self.subjects.of_join(At::new(self.file, relation))
        {
            return Some((join, Confidence::Inferred));
        }
        let places: Vec<&str> = if verbs.of.is_empty() { vec!["receiver"] } else { verbs.of.iter().collect() };
        let found = places.into_iter().find_map(|place| match (place, receiver) {
            ("receiver", Some(receiver)) => self.subjects.of_receiver(At::new(self.file, receiver)),
            ("receiver", None) if self.usage.implicit_receiver => {
                self.subjects.of_owner(self.context.owner(self.file, &call.site))
            }
            ("receiver", None) => None,
            ("join", _) => self.subjects.of_join(At::new(self.file, receiver?)),
            ("generic", _) => self.subjects.of_type_argument(call.at()),
            _ => self.subjects.of_argument(call.at().with(Words(place.into()).argument(self.facts, expr)?)),
        });
        let guess = || self.by_variable_name(receiver.filter(|_| verbs.of.is_empty() && action.is_write())?);
        found.map(|table| (table, Confidence::Inferred)).or_else(|| guess().map(|table| (table, Confidence::Guess)))
    }

    /// `story.save`, where nothing shows what `story` is.
    fn by_variable_name(&self, receiver: ExprId) -> Option<TableId> {
        let name = self.facts.last_name(receiver).filter(|_| self.usage.guesses)?;
        let is_unknown = self.context.types(self.file).of_value(receiver).is_empty();
        self.catalog.called(name.trim_start_matches(['@', '$'])).filter(|_| is_unknown)
    }

    /// The columns and relations that a call's arguments name.
    fn arguments(&mut self, call: ExprId, table: TableId, action: Action, by: Tie) {
        let first = slots::positional(self.facts, call).next();
        for text in first.map(|first| values::texts(self.context.graph, self.at(first))).unwrap_or_default() {
            let name = naming::last_part(text.split_whitespace().next().unwrap_or_default());
            self.name(name, None, table, action, by);
        }
        for &argument in self.facts.arguments(call) {
            self.keys(argument, table, action, by, MAX_NESTING);
        }
    }

    fn keys(&mut self, expr: ExprId, table: TableId, action: Action, by: Tie, depth: usize) {
        let key = match self.facts[expr] {
            Expr::Function(_) => return,
            // Diesel's `orders::status.eq(..)`, and Drizzle's `eq(orders.status, ..)`.
            Expr::Call { .. } if depth > 0 => {
                let operands =
                    values::receiver(self.facts, expr).into_iter().chain(self.facts.arguments(expr).iter().copied());
                return operands.for_each(|operand| self.keys(operand, table, action, by, depth - 1));
            }
            Expr::Member { of, name, .. }
                if self.facts.last_name(of).and_then(|owner| self.catalog.named(&owner)) == Some(table)
                    && self.usage.by_name =>
            {
                return self.uses.column(self.catalog, table, &name, by);
            }
            Expr::Named { name, .. } => Some(name.as_str()),
            Expr::Pair { key, .. } => self.facts.literal(key),
            _ => None,
        };
        let parts = marks::parts(self.facts, expr);
        let inner = key.and_then(|key| self.name(key, parts.first().copied(), table, action, by)).unwrap_or(table);
        for part in parts.into_iter().filter(|_| depth > 0) {
            self.keys(part, inner, action, by, depth - 1);
        }
    }

    /// A name may end in a lookup, as `status__in` does. Gives the table that it leads to, if it is a relation.
    fn name(&mut self, name: &str, value: Option<ExprId>, table: TableId, action: Action, by: Tie) -> Option<TableId> {
        let name = name.trim_start_matches('-').split("__").next()?;
        self.uses.column(self.catalog, table, name, by);
        let target = self.catalog.lead(table, name)?;
        let mut verbs = self.usage.verbs.iter().flat_map(Verbs::all).filter(|(_, nested)| nested.is_write());
        match value.and_then(|value| verbs.find(|(verb, _)| slots::field(self.facts, value, verb).is_some())) {
            Some((_, nested)) if action.is_write() => self.uses.access(target, nested, by),
            _ if !action.is_write() && self.catalog.column(table, name).is_none() => {
                self.uses.access(target, Action::Read, by)
            }
            _ => {}
        }
        Some(target)
    }

    /// In a function that commits, to set a field of a loaded row, or to call a method of it that does, is to update it.
    fn tracked_changes(&mut self, committing: &FxHashSet<SymbolId>) {
        let (graph, facts) = (self.context.graph, self.facts);
        for site in facts.sites.iter().filter(|site| committing.contains(&self.context.owner(self.file, site))) {
            let row = match (site.kind, facts[site.expr]) {
                (SiteKind::Write { .. }, Expr::Member { of, .. }) => Some(of),
                (SiteKind::Call, _)
                    if values::called(graph, self.at(site.expr)).is_some_and(|method| self.sets_own_field(method)) =>
                {
                    values::receiver(facts, site.expr)
                }
                _ => None,
            };
            let Some(row) = row.map(|row| At::new(self.file, row)).filter(|&row| !facts.is_receiver(row.expr)) else {
                continue;
            };
            let origin = values::follow_expr(graph, row);
            let is_new = matches!(graph.facts(origin.file)[origin.expr], Expr::New { .. })
                || values::called(graph, origin)
                    .is_some_and(|made| graph[made].kind.is_type() || graph[made].kind == SymbolKind::Constructor);
            let has_column = |&table: &TableId| {
                facts.last_name(site.expr).is_some_and(|name| self.catalog.column(table, &name).is_some())
            };
            let table = self.subjects.of_receiver(row).or_else(|| self.subjects.by_likeness(row).filter(has_column));
            if let Some(table) = table.filter(|_| !is_new) {
                self.uses.access(table, Action::Update, self.context.tie(self.file, site, Confidence::Inferred));
            }
        }
    }

    fn sets_own_field(&self, method: SymbolId) -> bool {
        let graph = self.context.graph;
        let is_of_model = graph.owner(method).is_some_and(|class| self.catalog.of_model(class).is_some());
        let facts = graph.facts(graph[method].file);
        let sets_field = |(_, site): (_, &Site)| {
            let field = graph.symbol_at(graph[method].file, site.expr);
            matches!(site.kind, SiteKind::Write { .. })
                && field.is_some_and(|field| graph[field].kind == SymbolKind::Field)
        };
        is_of_model && facts.sites_of(graph[method].def).any(sets_field)
    }
}
