//! Follows a value back to where it is written: through constants, the rows of a table, and the callers of a wrapper.

use super::reader::Reader;
use crate::graph::{SymbolId, SymbolKind};
use crate::index::facts::{Expr, ExprId, Name, Operator, SiteId, SiteKind};
use crate::index::link::callers;
use crate::index::link::values::{self, At, Param, Value};
use crate::index::link::{CallSite, classes, receivers, slots};

/// How many expressions are looked at for one value.
const MAX_WORK: usize = 4096;
const MAX_DEPTH: usize = 12;
/// Members that give a value again in another form.
const CONVERSIONS: &[&str] =
    &["toString", "ToString", "to_s", "to_string", "as_str", "into", "parse", "unwrap", "freeze", "value", "class"];

#[derive(Clone)]
pub struct Origin {
    pub at: At,
    /// The function or type that it names.
    pub code: Option<SymbolId>,
    /// The nearest constant or variable on the way.
    pub constant: Option<SymbolId>,
    pub trail: Trail,
}

/// The choices that led to an origin. Other values of the same place are read with the same choices.
#[derive(Clone, Default)]
pub struct Trail {
    /// The call that was taken for each wrapper, innermost first.
    callers: Vec<(SymbolId, CallSite)>,
    /// The calls of the factories whose results were followed.
    entered: Vec<(SymbolId, At)>,
    /// The row that was taken for each loop.
    rows: Vec<(At, At)>,
}

impl Trail {
    pub fn rows(&self) -> impl Iterator<Item = At> {
        self.rows.iter().map(|&(_, row)| row)
    }

    pub fn outermost_call(&self) -> Option<CallSite> {
        self.callers.last().map(|&(_, call)| call)
    }
}

struct Search<'r, 'g> {
    reader: Reader<'r, 'g>,
    work: usize,
}

impl<'g> Reader<'_, 'g> {
    /// A list gives those of its items.
    pub fn origins(&self, at: At, trail: &Trail) -> Vec<Origin> {
        let start = Origin { at, code: None, constant: None, trail: trail.clone() };
        Search { reader: *self, work: 0 }.trace(start, 0)
    }
}

impl<'g> Search<'_, 'g> {
    fn trace(&mut self, mut origin: Origin, depth: usize) -> Vec<Origin> {
        let graph = self.reader.graph;
        self.work += 1;
        if depth > MAX_DEPTH || self.work > MAX_WORK {
            return Vec::new();
        }
        let variable = graph.symbol_at(origin.at.file, origin.at.expr).filter(|&symbol| graph[symbol].kind.is_value());
        origin.constant = variable.or(origin.constant);
        let next = if let Some(name) = variable.and_then(|variable| self.injected_name(variable)) {
            vec![Origin { at: name, constant: None, ..origin.clone() }]
        } else if let Some(class) = self.class_literal(origin.at) {
            vec![Origin { at: class, ..origin.clone() }]
        } else if self.is_of_row(origin.at) {
            origin.constant = None;
            self.parts(&origin, depth)
        } else {
            match values::follow(graph, origin.at) {
                Value::Symbol(symbol) if graph[symbol].kind.is_value() => {
                    self.only_write(symbol).map(|at| Origin { at, ..origin.clone() }).into_iter().collect()
                }
                Value::Symbol(symbol) => return vec![Origin { code: Some(symbol), ..origin }],
                Value::Param(parameter) => self.arguments_for(parameter, &origin),
                Value::Expr(end) => {
                    origin.at = end;
                    self.parts(&origin, depth)
                }
            }
        };
        if next.is_empty() {
            return vec![origin];
        }
        next.into_iter().flat_map(|next| self.trace(next, depth + 1)).collect()
    }

    /// Whether it is a field of a loop's variable. The resolver knows that only as the field of one row.
    fn is_of_row(&self, at: At) -> bool {
        let graph = self.reader.graph;
        let Expr::Member { of, .. } = graph.facts(at.file)[at.expr] else { return false };
        let object = values::follow_expr(graph, at.with(of));
        matches!(graph.facts(object.file)[object.expr], Expr::Element(_))
    }

    /// The value of a field that its class sets in one place.
    fn only_write(&self, field: SymbolId) -> Option<At> {
        let graph = self.reader.graph;
        let class = graph.owner(field)?;
        let file = graph[class].file;
        let sites = graph.def(class)?.sites.clone().map(|site| &graph.facts(file)[SiteId::at(site as usize)]);
        let mut values = sites.filter_map(|site| match site.kind {
            SiteKind::Write { value } if graph.symbol_at(file, site.expr) == Some(field) => Some(value),
            _ => None,
        });
        let value = values.next()?.known()?;
        values.next().is_none().then_some(At::new(file, value))
    }

    /// `mail` for a field with `@InjectQueue("mail")`.
    fn injected_name(&self, field: SymbolId) -> Option<At> {
        let mut decorators = receivers::decorators(self.reader.graph, field);
        let (_, decorator) = decorators.find(|(name, _)| self.reader.mechanism.names.has(name))?;
        self.reader.first_argument(decorator)
    }

    /// `Job` for `Job.class` and `typeof(Job)`.
    fn class_literal(&self, at: At) -> Option<At> {
        let facts = self.reader.graph.facts(at.file);
        let Expr::Cast { value: ExprId::UNKNOWN, to } = facts[at.expr] else { return None };
        let Expr::Generic { args, .. } = facts[to] else { return None };
        facts.items(args).first().map(|&class| at.with(class))
    }

    /// What the callers of a function pass for one of its parameters.
    fn arguments_for(&self, Param { file, scope, position }: Param, origin: &Origin) -> Vec<Origin> {
        let graph = self.reader.graph;
        let facts = graph.facts(file);
        let Some(def) = facts[scope].def else { return Vec::new() };
        let Some(parameter) = facts.callable(def).and_then(|it| it.params.get(position as usize)) else {
            return Vec::new();
        };
        let function = graph.symbol_of(file, def);
        if let Some(&(_, call)) = origin.trail.entered.iter().rfind(|&&(factory, _)| factory == function) {
            let passed = callers::argument(graph, call, Param { file, scope, position });
            return Vec::from_iter(passed.map(|at| Origin { at, ..origin.clone() }));
        }
        let chosen = origin.trail.callers.iter().find(|&&(wrapper, _)| wrapper == function);
        let callers = chosen.map_or_else(|| self.callers(function), |&(_, call)| vec![call]);
        if callers.is_empty() {
            return self.provided(function, parameter.name, origin);
        }
        let passed = |call: CallSite| {
            let facts = graph.facts(call.file);
            let by_position = || slots::positional(facts, call.site.expr).nth(position as usize);
            let argument = slots::named(facts, call.site.expr, &parameter.name).next().or_else(by_position)?;
            let mut trail = origin.trail.clone();
            if chosen.is_none() {
                trail.callers.push((function, call));
            }
            Some(Origin { at: At::new(call.file, argument), trail, ..*origin })
        };
        callers.into_iter().filter_map(passed).collect()
    }

    fn callers(&self, function: SymbolId) -> Vec<CallSite> {
        let graph = self.reader.graph;
        let class = graph.owner(function).filter(|_| graph[function].kind == SymbolKind::Constructor);
        let targets: Vec<SymbolId> = classes::with_overridden(graph, function).chain(class).collect();
        let calls = self.reader.context.lookup.calls(graph.name(class.unwrap_or(function))).iter().copied();
        calls.filter(|call| call.outcome.sure_target().is_some_and(|target| targets.contains(&target))).collect()
    }

    /// A container fills the parameter of a function that nothing calls from the method of the same name.
    fn provided(&self, function: SymbolId, name: Name, origin: &Origin) -> Vec<Origin> {
        let graph = self.reader.graph;
        let provider = graph.owner(function).and_then(|class| classes::member(graph, class, &name));
        provider.map(|provider| self.results(provider, origin)).unwrap_or_default()
    }

    fn results(&self, function: SymbolId, origin: &Origin) -> Vec<Origin> {
        let results = receivers::yielded(self.reader.graph, function).into_iter();
        results.map(|at| Origin { at, ..origin.clone() }).collect()
    }

    /// What an expression that names nothing stands for.
    fn parts(&mut self, origin: &Origin, depth: usize) -> Vec<Origin> {
        let at = origin.at;
        let facts = self.reader.graph.facts(at.file);
        let part = |expr: ExprId| Origin { at: at.with(expr), ..origin.clone() };
        match facts[at.expr] {
            Expr::List(items) | Expr::Tuple(items) | Expr::Either(items) => {
                facts.items(items).iter().map(|&item| Origin { constant: None, ..part(item) }).collect()
            }
            Expr::Binary { op: Operator::Or, right, .. } | Expr::Part { of: right, index: 0 } => vec![part(right)],
            Expr::Element(list) => self.rows(origin, part(list), depth),
            Expr::Member { of, name, .. } => self.member(part(of), &name, depth),
            Expr::Index { of, key } => {
                facts.literal(key).map(|name| self.member(part(of), name, depth)).unwrap_or_default()
            }
            Expr::New { class, .. } if facts.is_parameter(class) => vec![part(class)],
            Expr::Call { .. } | Expr::New { .. } => self.result(origin, depth),
            _ => Vec::new(),
        }
    }

    fn rows(&mut self, element: &Origin, list: Origin, depth: usize) -> Vec<Origin> {
        if let Some(&(_, row)) = element.trail.rows.iter().find(|&&(known, _)| known == element.at) {
            return vec![Origin { at: row, ..element.clone() }];
        }
        let mut rows = self.trace(list, depth + 1);
        // A list that is not written out comes back as itself.
        rows.retain(|row| row.code.is_some() || self.is_written_out(row.at));
        for row in &mut rows {
            row.trail.rows.push((element.at, row.at));
        }
        rows
    }

    fn is_written_out(&self, at: At) -> bool {
        let expr = self.reader.graph.facts(at.file)[at.expr];
        matches!(expr, Expr::Literal { .. } | Expr::Table { .. } | Expr::New { .. } | Expr::Function(_))
    }

    fn member(&mut self, object: Origin, name: &str, depth: usize) -> Vec<Origin> {
        let objects = self.trace(object.clone(), depth + 1).into_iter();
        let fields: Vec<Origin> =
            objects.filter_map(|object| Some(Origin { at: self.field(object.at, name)?, ..object })).collect();
        if fields.is_empty() && CONVERSIONS.contains(&name) { vec![object] } else { fields }
    }

    /// Of an object that is written out, or of one that its constructor was given, also through a getter.
    fn field(&self, object: At, name: &str) -> Option<At> {
        let graph = self.reader.graph;
        let facts = graph.facts(object.file);
        let Expr::New { .. } = facts[object.expr] else {
            return slots::field(facts, object.expr, name).map(|value| object.with(value));
        };
        let given = || {
            let maker = values::called(graph, object)?;
            let names: Vec<&str> = match graph[maker].def.and_then(|def| graph.facts(graph[maker].file).callable(def)) {
                Some(constructor) => constructor.params.iter().map(|parameter| parameter.name.as_str()).collect(),
                None => {
                    let fields = graph.children(maker).filter(|&member| graph[member].kind == SymbolKind::Field);
                    fields.map(|field| graph.name(field)).collect()
                }
            };
            let field = name.strip_prefix("get").unwrap_or(name);
            slots::positional(facts, object.expr).nth(names.iter().position(|it| it.eq_ignore_ascii_case(field))?)
        };
        slots::named(facts, object.expr, name).next().or_else(given).map(|value| object.with(value))
    }

    fn result(&mut self, call: &Origin, depth: usize) -> Vec<Origin> {
        let Reader { graph, mechanism, .. } = self.reader;
        let facts = graph.facts(call.at.file);
        if let Some(carrier) = self.reader.earlier_call(call.at, |name| mechanism.names.has(name)) {
            let name = self.reader.first_argument(carrier);
            return name.map(|at| Origin { at, ..call.clone() }).into_iter().collect();
        }
        let Some(name) = facts.last_name(call.at.expr) else { return Vec::new() };
        if let Some(receiver) = values::receiver(facts, call.at.expr) {
            let receiver = Origin { at: call.at.with(receiver), ..call.clone() };
            if name == "bind" || mechanism.through.has(&name) {
                return vec![receiver];
            }
            let is_getter = facts.arguments(call.at.expr).is_empty();
            let fields = if is_getter { self.member(receiver, &name, depth) } else { Vec::new() };
            if !fields.is_empty() {
                return fields;
            }
        }
        let factory = values::called(graph, call.at).filter(|&function| graph[function].kind.is_callable());
        let mut inside = call.clone();
        inside.trail.entered.extend(factory.map(|factory| (factory, call.at)));
        let results = factory.map(|factory| self.results(factory, &inside)).unwrap_or_default();
        // Only a fixed text, or what may carry a name, says more than the call does.
        let is_fixed = matches!(&results[..], [only] if graph.facts(only.at.file).literal(only.at.expr).is_some());
        if is_fixed || !mechanism.names.is_empty() { results } else { Vec::new() }
    }
}
