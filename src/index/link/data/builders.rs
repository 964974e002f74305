//! Tables that are made by calls: migrations, `schema.rb`, and definitions such as `pgTable("orders", {...})`.

use super::marks::{self, Marks};
use super::naming::{self, natural_order};
use super::rules::{Builder, ColumnRules, Does, Implied, Revisions, Standing, Step};
use super::schema::Schema;
use super::scripts::is_aside;
use super::strings::{Strings, is_product, is_undoing};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{DefId, FileId, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{Bound, Expr, ExprId, FileFacts, ScopeId, Site, SiteKind};
use crate::index::formats::schema::{Change, ColumnFacts, Edit};
use crate::index::frameworks::{Framework, Words};
use crate::index::link::values::{self, At, Value};
use crate::index::link::{Context, slots};
use rustc_hash::{FxHashMap, FxHashSet};

const MAX_CHAIN: usize = 256;
const MAX_SPREADS: usize = 4;

/// The files that a builder reads, in the order in which they run.
pub fn files(context: &Context, framework: &Framework, builder: &Builder) -> Vec<FileId> {
    let graph = context.graph;
    let mut files: Vec<FileId> = Vec::new();
    if let Some(globs) = &builder.files {
        files.extend(graph.file_ids().filter(|&file| globs.fit(graph.path(file))));
    }
    for step in builder.steps.iter().filter(|step| builder.anywhere && step.does == Does::Create) {
        let calls = step.names.iter().flat_map(|name| context.lookup.calls(name));
        files.extend(calls.filter(|call| fits(graph.facts(call.file), step, call.site.expr)).map(|call| call.file));
    }
    files.retain(|&file| {
        framework.families.has(graph[file].family) && is_product(graph, file) && !is_aside(graph.path(file))
    });
    if builder.standing != Standing::History {
        files.retain(|&file| !super::is_migration(graph.path(file)));
    }
    files.sort_unstable();
    files.dedup();
    // Modules each have a folder of migrations, and all run in the order of their names.
    files.order_by(|&file| {
        let name = paths::file_name(graph.path(file));
        (name.contains(char::is_numeric), natural_order(name))
    });
    if let Some(revisions) = &builder.revisions {
        sort_by_revision(graph, revisions, &mut files);
    }
    files
}

/// Puts each file after those that it follows.
fn sort_by_revision(graph: &CodeGraph, revisions: &Revisions, files: &mut Vec<FileId>) {
    let texts = |file: FileId, name: &str| match values::export(graph, file, name) {
        Some(Value::Expr(at)) => values::texts(graph, at),
        _ => Vec::new(),
    };
    let by_id: FxHashMap<String, FileId> =
        files.iter().filter_map(|&file| Some((texts(file, &revisions.id).pop()?, file))).collect();
    let mut is_placed: FxHashMap<FileId, bool> = FxHashMap::default();
    let mut pending: Vec<FileId> = files.drain(..).rev().collect();
    while let Some(file) = pending.pop() {
        match is_placed.insert(file, true) {
            Some(true) => {}
            Some(false) => files.push(file),
            None => {
                is_placed.insert(file, false);
                pending.push(file);
                let earlier = texts(file, &revisions.follows).into_iter().filter_map(|id| by_id.get(&id).copied());
                pending.extend(earlier.filter(|earlier| !is_placed.contains_key(earlier)));
            }
        }
    }
}

pub fn replay(
    context: &Context,
    builder: &Builder,
    column: &ColumnRules,
    files: &[FileId],
    strings: &Strings,
) -> Schema {
    let graph = context.graph;
    let mut schema = Schema::default();
    for &file in files {
        let mut reader = Reader::new(context, file, column);
        reader.read(builder);
        let mut changes = reader.changes;
        changes.extend(strings.definitions(graph, file));
        changes.order_by(|&(start, _)| start);
        changes.into_iter().for_each(|(_, change)| schema.apply(graph[file].path, change));
        for (table, model) in reader.models {
            if let Some(draft) = schema.get(&table) {
                draft.models.push(model);
                draft.is_from_models = true;
            }
        }
    }
    schema
}

fn fits(facts: &FileFacts, step: &Step, call: ExprId) -> bool {
    let receiver = values::receiver(facts, marks::chain(facts, call).pop().unwrap_or(call));
    let is_receiver =
        || receiver.and_then(|receiver| facts.last_name(receiver)).is_some_and(|name| step.receiver.has(&name));
    let is_filled = |slot: &Words| slot.is_empty() || slot.argument(facts, call).is_some();
    (step.receiver.is_empty() || is_receiver()) && is_filled(&step.columns) && is_filled(&step.needs)
}

/// A call that is a step.
struct Call<'r> {
    step: &'r Step,
    site: &'r Site,
    /// The first expression of its own: what lies from here to the call is in its arguments.
    start: ExprId,
}

struct Reader<'r, 'g> {
    context: &'r Context<'g>,
    graph: &'r CodeGraph,
    file: FileId,
    facts: &'r FileFacts,
    column: &'r ColumnRules,
    /// For a call, the one that is chained on it.
    next_in_chain: FxHashMap<ExprId, ExprId>,
    /// The calls that make or alter tables, with those tables.
    opened: FxHashMap<ExprId, Vec<String>>,
    changes: Vec<(ExprId, Change)>,
    models: Vec<(String, SymbolId)>,
}

impl<'r, 'g> Reader<'r, 'g> {
    fn new(context: &'r Context<'g>, file: FileId, column: &'r ColumnRules) -> Self {
        let graph = context.graph;
        let facts = graph.facts(file);
        let calls = facts.sites.iter().filter(|site| site.kind == SiteKind::Call);
        let next_in_chain = calls.filter_map(|site| Some((values::receiver(facts, site.expr)?, site.expr))).collect();
        let opened = FxHashMap::default();
        Self { context, graph, file, facts, column, next_in_chain, opened, changes: Vec::new(), models: Vec::new() }
    }

    fn at(&self, expr: ExprId) -> At {
        At::new(self.file, expr)
    }

    fn read(&mut self, builder: &'r Builder) {
        let facts = self.facts;
        let as_call = |site: &'r Site| {
            let name = facts.last_name(site.expr).filter(|_| site.kind == SiteKind::Call)?;
            let step = builder.steps.iter().find(|step| step.names.has(&name) && fits(facts, step, site.expr))?;
            let callee = values::callee(facts, site.expr)?;
            let start = facts
                .arguments(site.expr)
                .first()
                .and_then(|first| first.known())
                .map_or(callee, |first| first.min(callee));
            (!is_undoing(self.graph, self.context.owner(self.file, site))).then_some(Call { step, site, start })
        };
        let mut calls: Vec<Call> = facts.sites.iter().filter_map(as_call).collect();
        calls.order_by(|call| call.start);
        let mut around: Vec<ExprId> = Vec::new();
        let mut adrift = Vec::new();
        let mut first_arms = FxHashSet::default();
        for call in &calls {
            around.retain(|&outer| outer > call.site.expr);
            let mut tables = self.tables(call, around.last().copied());
            // An `else` is another way to the same end, most often for another database.
            for arm in facts.guards_at(call.site) {
                if arm.holds {
                    first_arms.extend(tables.iter().map(|table| (arm.condition, table.clone())));
                } else {
                    tables.retain(|table| !first_arms.contains(&(arm.condition, table.clone())));
                }
            }
            self.take(call, &tables, call.start);
            if tables.is_empty() {
                adrift.push(call);
            }
            if matches!(call.step.does, Does::Create | Does::Alter) {
                around.push(call.site.expr);
                self.opened.insert(call.site.expr, tables);
            }
        }
        if !adrift.is_empty() {
            self.take_shared_steps(&calls, &adrift);
        }
    }

    fn take(&mut self, call: &Call, tables: &[String], position: ExprId) {
        for table in tables {
            let edits = self.edits(call, table);
            let change = |edit| (position, Change { line: call.site.line, table: table.clone(), edit });
            self.changes.extend(edits.into_iter().map(change));
        }
    }

    /// Steps on the parameter of a function count for each table whose call is given that function, or calls it.
    fn take_shared_steps(&mut self, calls: &[Call], adrift: &[&Call]) {
        let (graph, facts, file) = (self.graph, self.facts, self.file);
        let mut by_function: FxHashMap<ScopeId, Vec<&Call>> = FxHashMap::default();
        for &call in adrift {
            let parameter = values::receiver(facts, call.site.expr).and_then(|receiver| facts.local_binding(receiver));
            if let Some(parameter) = parameter.filter(|binding| matches!(binding.bound, Bound::Param(_))) {
                by_function.entry(parameter.scope).or_default().push(call);
            }
        }
        let body = |function: SymbolId| graph.def(function).filter(|_| graph[function].file == file)?.body;
        let named = |&argument: &ExprId| match (facts[argument], values::follow(graph, At::new(file, argument))) {
            (Expr::Function(_), _) => None,
            (_, Value::Symbol(function)) => body(function),
            (_, Value::Expr(at)) if at.file == file => {
                if let Expr::Function(scope) = facts[at.expr] {
                    Some(scope)
                } else {
                    None
                }
            }
            _ => None,
        };
        for opener in calls {
            let Some(tables) = self.opened.get(&opener.site.expr).cloned() else { continue };
            let inside = values::calls_between(graph, file, opener.start, opener.site.expr).iter();
            let called = inside.filter_map(|(_, outcome)| body(outcome.sure_target()?));
            let functions = facts.arguments(opener.site.expr).iter().filter_map(named).chain(called);
            for call in functions.filter_map(|function| by_function.get(&function)).flatten() {
                self.take(call, &tables, opener.site.expr);
            }
        }
    }

    fn texts(&self, slot: &Words, call: &Call) -> Vec<String> {
        slot.argument(self.facts, call.site.expr)
            .map(|expr| marks::texts(self.graph, self.at(expr)))
            .unwrap_or_default()
    }

    /// A slot that ends in `+` also takes the arguments after it.
    fn names(&self, slot: &Words, call: &Call) -> Vec<String> {
        let first = slot.iter().find_map(|place| place.strip_suffix('+')?.parse().ok());
        let arguments: Vec<ExprId> = match first {
            Some(first) => slots::positional(self.facts, call.site.expr).skip(first).collect(),
            None => slot.argument(self.facts, call.site.expr).into_iter().collect(),
        };
        let names = arguments.into_iter().flat_map(|expr| marks::names(self.graph, self.at(expr)));
        names.map(|name| naming::last_part(&name).to_owned()).filter(|name| !name.starts_with('$')).collect()
    }

    /// Its own, or those of the call that it is chained on or lies in.
    fn tables(&self, call: &Call, around: Option<ExprId>) -> Vec<String> {
        let Step { table, named, does, .. } = call.step;
        if !table.is_empty() {
            let mut tables: Vec<String> =
                self.texts(table, call).iter().map(|name| naming::last_part(name).into()).collect();
            if tables.is_empty() && *does == Does::Create {
                let by_convention = self.model_name(call).and_then(|class| named.first(&[("class", &class)]));
                tables.extend(by_convention.map(|name| self.cased(call, name)));
            }
            return tables;
        }
        let receiver = |&at: &At| {
            Some(values::follow_expr(self.graph, at.with(values::receiver(self.graph.facts(at.file), at.expr)?)))
        };
        let earlier = std::iter::successors(receiver(&self.at(call.site.expr)), receiver).take(MAX_CHAIN);
        let on_table = earlier.take_while(|at| at.file == self.file).find_map(|at| self.opened.get(&at.expr));
        // In `t.string("a").comment("b")`, the second call is about the column.
        let is_chained = marks::chain(self.facts, call.site.expr).len() > 1;
        on_table.or_else(|| self.opened.get(&around.filter(|_| !is_chained)?)).cloned().unwrap_or_default()
    }

    fn cased(&self, call: &Call, name: String) -> String {
        let is_snake_case = !call.step.snake_case_if.is_empty() && self.marks(call).has(&call.step.snake_case_if);
        if is_snake_case { naming::snake(&name) } else { name }
    }

    /// The class on which the call is made, or the variable that holds what it gives.
    fn model(&self, call: &Call) -> Option<SymbolId> {
        if call.step.model.has("receiver") {
            let receiver = values::receiver(self.facts, call.site.expr)?;
            let owner = || self.graph.owner(self.context.owner(self.file, call.site));
            let is_own = matches!(self.facts[receiver], Expr::This(_) | Expr::Super(_) | Expr::SelfType(_));
            return if is_own { owner() } else { values::class(self.graph, self.at(receiver)) };
        }
        let whole = self.whole_chain(call.site.expr);
        let def = self.facts.defs.iter().position(|def| def.value == whole).filter(|_| !call.step.model.is_empty())?;
        Some(self.graph.symbol_of(self.file, DefId::at(def)))
    }

    fn model_name(&self, call: &Call) -> Option<String> {
        self.texts(&call.step.model, call).pop().or_else(|| self.model(call).map(|model| self.graph.name(model).into()))
    }

    fn whole_chain(&self, call: ExprId) -> ExprId {
        std::iter::successors(Some(call), |call| self.next_in_chain.get(call).copied()).last().unwrap_or(call)
    }

    /// With the calls that are chained on it, unless the chain is one of steps on a table.
    fn marks(&self, call: &Call) -> Marks<'r> {
        let expr = call.site.expr;
        let is_first = marks::chain(self.facts, expr).len() == 1 && call.step.does != Does::Create;
        if is_first {
            Marks::of_value(self.graph, self.at(self.whole_chain(expr)))
        } else {
            Marks::of_call(self.graph, self.at(expr))
        }
    }

    fn edits(&mut self, call: &Call, table: &str) -> Vec<Edit> {
        let step = call.step;
        let mut edits = if step.does == Does::Create { self.creation(call, table) } else { Vec::new() };
        edits.extend(self.texts(&step.comment, call).into_iter().map(Edit::Comment));
        let to = self.names(&step.to, call).into_iter().next();
        let mut names = self.names(&step.column, call);
        if names.is_empty() && step.does != Does::Create {
            let called = self.facts.last_name(call.site.expr).map_or("", |name| name.as_str());
            names.extend(step.named.first(&[("to", to.as_deref().unwrap_or_default()), ("step", called)]));
        }
        match step.does {
            Does::Create | Does::Alter => {}
            Does::Drop => edits.push(Edit::Drop),
            Does::Rename => edits.extend(to.map(Edit::Rename)),
            Does::RenameColumn => edits.extend(names.pop().zip(to).map(|(from, to)| Edit::RenameColumn { from, to })),
            Does::DropReference => edits.extend(names.into_iter().map(Edit::DropReference)),
            Does::DropColumn => {
                edits.extend(self.columns(call, names).into_iter().map(|facts| Edit::DropColumn(facts.name)))
            }
            Does::Add => edits.extend(self.columns(call, names).into_iter().map(Edit::AddColumn)),
            Does::Describe | Does::Key => {
                let constraint = self.texts(&step.constraint, call).pop().unwrap_or_default();
                for facts in self.columns(call, names) {
                    edits.push(Edit::DescribeColumn(ColumnFacts {
                        type_name: String::new(),
                        is_key: step.does == Does::Key,
                        references: to.clone().unwrap_or(facts.references),
                        constraint: constraint.clone(),
                        ..facts
                    }));
                }
            }
        }
        edits
    }

    /// Those that it names, or else those that it implies.
    fn columns(&self, call: &Call, names: Vec<String>) -> Vec<ColumnFacts> {
        let marks = self.marks(call);
        if call.step.implies.is_empty() {
            return names.into_iter().map(|name| marks.describe(self.column, name)).collect();
        }
        let mut columns = Vec::new();
        for name in if names.is_empty() { vec![String::new()] } else { names } {
            for implied in implied(&call.step.implies, &marks, &[("name", &name)]) {
                let written = marks.describe(self.column, String::new());
                columns.push(ColumnFacts {
                    type_name: if implied.type_name.is_empty() { written.type_name } else { implied.type_name },
                    references: if written.references.is_empty() { implied.references } else { written.references },
                    comment: written.comment,
                    is_key: implied.is_key || written.is_key,
                    ..implied
                });
            }
        }
        columns
    }

    fn creation(&mut self, call: &Call, table: &str) -> Vec<Edit> {
        let mut columns = Vec::new();
        if let Some(object) = call.step.columns.argument(self.facts, call.site.expr) {
            for (alias, value) in entries(self.graph, self.at(object), MAX_SPREADS) {
                let value = values::follow_expr(self.graph, value);
                let marks = Marks::of_value(self.graph, value);
                if !marks.has(&self.column.skip) {
                    let name = marks.text(&self.column.name).unwrap_or_else(|| self.cased(call, alias.clone()));
                    columns.push(ColumnFacts { alias, ..marks.describe(self.column, name) });
                }
            }
            if columns.is_empty() {
                return Vec::new();
            }
        }
        let keys = self.names(&call.step.keys, call);
        for implied in implied(&call.step.implies, &self.marks(call), &[]) {
            let name = self.cased(call, implied.name.clone());
            let is_written =
                columns.iter().any(|column| naming::is_same(&column.name, &name) || implied.is_key && column.is_key);
            if !is_written {
                columns.insert(if implied.is_key { 0 } else { columns.len() }, ColumnFacts { name, ..implied });
            }
        }
        if let ([key], true) = (keys.as_slice(), columns.is_empty()) {
            columns.push(ColumnFacts::named(key));
        }
        columns.iter_mut().for_each(|column| column.is_key |= keys.contains(&column.name));
        let model = self.model(call);
        self.models.extend(model.map(|model| (table.to_owned(), model)));
        let aliases = self.model_name(call).into_iter().chain(model.map(|model| self.graph.name(model).into()));
        [Edit::Create]
            .into_iter()
            .chain(aliases.map(Edit::Alias))
            .chain(columns.into_iter().map(Edit::AddColumn))
            .collect()
    }
}

pub fn implied(rules: &[Implied], marks: &Marks, values: &[(&str, &str)]) -> Vec<ColumnFacts> {
    let holds = |rule: &&Implied| (rule.condition.is_empty() || marks.has(&rule.condition)) && !marks.has(&rule.unless);
    let column = |rule: &Implied| {
        Some(ColumnFacts {
            type_name: rule.type_name.clone(),
            is_key: rule.key,
            references: rule.references.first(values).unwrap_or_default(),
            ..ColumnFacts::named(rule.column.first(values)?)
        })
    };
    rules.iter().filter(holds).filter_map(column).collect()
}

/// The keys and values of an object, with those that are spread into it, or of the one that a function gives.
fn entries(graph: &CodeGraph, at: At, depth: usize) -> Vec<(String, At)> {
    let at = values::follow_expr(graph, at);
    let facts = graph.facts(at.file);
    let inner = |expr: ExprId| if depth == 0 { Vec::new() } else { entries(graph, at.with(expr), depth - 1) };
    match facts[at.expr] {
        Expr::Table { entries, members } => {
            let pair = |&entry: &ExprId| match facts[entry] {
                Expr::Pair { key, value } => Some((facts.literal(key)?.to_owned(), at.with(value))),
                _ => None,
            };
            let spread =
                facts.globs.iter().filter(|glob| Some(glob.scope) == members).flat_map(|glob| inner(glob.from));
            facts.items(entries).iter().filter_map(pair).chain(spread).collect()
        }
        Expr::Function(_) => marks::parts(facts, at.expr).into_iter().flat_map(inner).collect(),
        _ => Vec::new(),
    }
}
