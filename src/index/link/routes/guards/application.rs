//! Guards that are set up once for a whole application, away from its routes.

use super::Subject;
use super::limits::{Limited, Target};
use super::reading::{Reading, Source, Step};
use super::rules::{GuardRule, Position};
use crate::base::paths;
use crate::graph::FileId;
use crate::index::facts::{Expr, ExprId, ScopeId};
use crate::index::link::routes::packages::Packages;
use crate::index::link::routes::{screens, syntax};
use crate::index::link::values::{self, At, Value};

pub struct Global {
    file: FileId,
    rule: &'static GuardRule,
    limited: Limited,
}

impl Global {
    pub fn steps_for(&self, packages: &Packages, subject: &Subject) -> &[Step] {
        let applies = (!self.rule.controllers || subject.call.is_none())
            && (!self.rule.screens || subject.route.is_page())
            && self.limited.covers(subject)
            && packages.run_together(self.file, subject.route.file);
        if applies { &self.limited.steps } else { &[] }
    }
}

/// In the order of their rules.
pub fn find(reading: &Reading, packages: &Packages) -> Vec<Global> {
    let mut found = Vec::new();
    for rule in &reading.routing.guards {
        let own = match rule.position {
            Position::Application => of_calls(reading, rule),
            Position::Provider => of_providers(reading, rule),
            Position::Setting => of_settings(reading, rule),
            Position::File => of_files(reading, packages, rule),
            _ => continue,
        };
        found.extend(own.into_iter().map(|(file, limited)| Global { file, rule, limited }));
    }
    found.retain(|global| !global.limited.steps.is_empty());
    found
}

/// What the setting of a field's rule holds, for each file that has it.
pub fn defaults(reading: &Reading, rule: &'static GuardRule) -> Vec<Global> {
    let graph = reading.graph;
    let Some(setting) = &rule.setting else { return Vec::new() };
    let mut found = Vec::new();
    for value in reading.files_of(rule).into_iter().flat_map(|file| syntax::values_of_key(graph, file, setting)) {
        let defs = graph.facts(value.file).defs.iter().filter(|def| def.value >= value.expr);
        let line = defs.min_by_key(|def| def.value).map_or(1, |def| def.line);
        let steps = reading.read(Source::new(rule, syntax::place(graph, value.file, line)), value);
        found.push(Global { file: value.file, rule, limited: Limited::unlimited(steps) });
    }
    found
}

fn of_calls(reading: &Reading, rule: &'static GuardRule) -> Vec<(FileId, Limited)> {
    let graph = reading.graph;
    let read = |call: At| {
        let source = Source::new(rule, syntax::place_of_call(graph, call));
        let decorated = values::site_of(graph, call).and_then(|site| site.owner).filter(|_| rule.slot.has("decorated"));
        let steps = match decorated {
            Some(def) => Vec::from_iter(reading.of_symbol(source, graph.symbol_of(call.file, def))),
            None => reading.in_slot(source, call),
        };
        (call.file, Limited::by_options(graph, rule, call, steps))
    };
    reading.calls(rule).into_iter().map(read).collect()
}

/// Objects such as `{ provide: APP_GUARD, useClass: AuthGuard }`.
fn of_providers(reading: &Reading, rule: &'static GuardRule) -> Vec<(FileId, Limited)> {
    let graph = reading.graph;
    let mut found = Vec::new();
    for &file in reading.files {
        let facts = graph.facts(file);
        if !rule.names.iter().any(|name| facts.bindings_of(ScopeId::ROOT, name.into()).next().is_some()) {
            continue;
        }
        let objects = (0..).map(ExprId::at).zip(&facts.exprs).filter(|(_, expr)| matches!(expr, Expr::Table { .. }));
        for (object, _) in objects {
            let pairs = syntax::pairs(graph, At::new(file, object));
            let token = pairs.iter().find(|&&(_, value)| rule.names.has(syntax::name_of(graph, value)));
            let provided = pairs.iter().find(|(key, _)| rule.slot.has(key));
            if let Some((&(_, token), &(_, provided))) = token.zip(provided) {
                let line = facts.sites.iter().find(|site| site.expr == token.expr).map_or(1, |site| site.line);
                let steps = reading.read(Source::new(rule, syntax::place(graph, file, line)), provided);
                found.push((file, Limited::unlimited(steps)));
            }
        }
    }
    found
}

fn of_settings(reading: &Reading, rule: &'static GuardRule) -> Vec<(FileId, Limited)> {
    let graph = reading.graph;
    let read = |variable| {
        let steps = reading.read(Source::new(rule, graph.place_of(variable)), syntax::value_of(graph, variable)?);
        Some((graph[variable].file, Limited::unlimited(steps)))
    };
    reading.variables(rule).into_iter().filter_map(read).collect()
}

/// The export of a file that lies where the framework looks for middleware.
fn of_files(reading: &Reading, packages: &Packages, rule: &'static GuardRule) -> Vec<(FileId, Limited)> {
    let graph = reading.graph;
    let mut found = Vec::new();
    for &file in reading.files {
        let path = graph[file].path.as_str();
        if !rule.is_for_file(path[packages.of(file).len()..].trim_start_matches('/')) {
            continue;
        }
        let Some(export) = rule.names.iter().find_map(|name| values::export(graph, file, name)) else { continue };
        let own = rule.names.iter().find_map(|name| screens::exported(graph, file, name));
        let symbol = own.unwrap_or(graph[file].symbol);
        let source = Source::new(
            rule,
            syntax::place(graph, file, if graph[symbol].file == file { graph[symbol].line } else { 1 }),
        );
        let mut steps = match export {
            Value::Expr(made) if rule.when.has(syntax::name_of(graph, made)) => {
                syntax::arguments(graph, made).into_iter().flat_map(|part| reading.read(source, part)).collect()
            }
            _ => Vec::new(),
        };
        if steps.is_empty() {
            let name = if graph[symbol].def.is_some() { graph.name(symbol) } else { paths::file_name(path) };
            steps.extend(reading.of_name(source, name, symbol));
        }
        found.push((file, Limited { steps, only: matcher(reading, rule, file), except: Vec::new() }));
    }
    found
}

fn matcher(reading: &Reading, rule: &GuardRule, file: FileId) -> Option<Vec<Target>> {
    let graph = reading.graph;
    let given = rule.only.iter().find_map(|key| syntax::values_of_key(graph, file, key).pop())?;
    Some(syntax::listed(graph, given).into_iter().filter_map(|item| Target::of(graph, rule, item)).collect())
}
