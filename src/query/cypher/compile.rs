//! From the parser's tree to a [`QueryPlan`]: clauses and `RETURN`. All that is not supported is refused by name.

use super::plan::{Aggregate, Column, Expr, QueryPlan, Slot, Step};
use super::schema::Value;
use crate::base::error::{Error, Result};
use crate::query::choose::quoted;
use open_cypher::Span;
use open_cypher::ast::{self, ClauseKind, ExprKind, ProjectionItemKind, QueryKind, SetQuantifier, StatementKind};

const SUPPORTED: &str = "a query is MATCH and WHERE, then RETURN with DISTINCT, count, ORDER BY, SKIP and LIMIT";

#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    Node,
    Link,
    Links,
}

pub struct Compiler<'q> {
    source: &'q str,
    /// By slot: the variable's name while it is in scope, and what it holds.
    pub slots: Vec<(Option<String>, Holds)>,
    /// The names that `RETURN` gave, for `ORDER BY`.
    pub aliases: Vec<(String, Expr)>,
    pub patterns: usize,
}

pub fn refuse(what: impl std::fmt::Display) -> Error {
    Error::usage(format!("{what} is not supported")).help(SUPPORTED)
}

/// The entry of `known` with this name, in any letter case.
pub fn look_up<T>(what: &str, name: &str, known: impl IntoIterator<Item = (&'static str, T)>) -> Result<T> {
    let mut names = Vec::new();
    for (candidate, value) in known {
        if candidate.eq_ignore_ascii_case(name) {
            return Ok(value);
        }
        names.push(candidate);
    }
    Err(Error::usage(format!("there is no {what} `{}`", quoted(name))).help(format!("use one of {}", names.join(", "))))
}

pub fn compile(source: &str) -> Result<QueryPlan> {
    let parsed = open_cypher::parse(source).map_err(|errors| {
        let first = errors.diagnostics().first();
        let (at, message) = first.map_or((0, ""), |it| (it.primary_span.start, it.message.as_str()));
        let place = source.get(at..).filter(|rest| !rest.trim().is_empty());
        let place = place.map_or("its end".into(), |rest| format!("`{}`", quoted(rest)));
        Error::usage(format!("the query does not parse at {place}: {message}")).help(SUPPORTED)
    })?;
    let Some(StatementKind::Query(statement)) = parsed.program.statements.first().map(|it| &it.kind) else {
        return Err(Error::usage("the query is empty").help("try MATCH (f:Function) RETURN f.name LIMIT 10"));
    };
    let mut compiler = Compiler { source, slots: Vec::new(), aliases: Vec::new(), patterns: 0 };
    if let Some(mode) = &statement.mode {
        return Err(refuse(compiler.keyword(mode.span)));
    }
    let QueryKind::Regular(query) = &statement.query.kind else { return Err(refuse("this kind of query")) };
    if !query.unions.is_empty() {
        return Err(refuse("UNION"));
    }
    let (mut steps, mut returned) = (Vec::new(), None);
    for clause in &query.head.kind.clauses {
        match &clause.kind {
            ClauseKind::Match(it) if it.optional => return Err(refuse("OPTIONAL MATCH")),
            ClauseKind::Match(_) | ClauseKind::Return(_) if returned.is_some() => {
                return Err(refuse("a clause after RETURN"));
            }
            ClauseKind::Match(it) => {
                if let Some(span) = it.mode.as_ref().map(|mode| mode.span).or(it.hints.first().map(|hint| hint.span)) {
                    return Err(refuse(compiler.keyword(span)));
                }
                steps.extend(compiler.pattern(&it.pattern, it.where_clause.as_ref())?);
            }
            ClauseKind::Return(it) => returned = Some(&it.projection),
            other => return Err(refuse_clause(other, &compiler.keyword(clause.span))),
        }
    }
    let returned = returned.ok_or_else(|| Error::usage("the query has no RETURN").help(SUPPORTED))?;
    compiler.plan(steps, returned)
}

fn refuse_clause(clause: &ClauseKind, keyword: &str) -> Error {
    use ClauseKind::{Create, Delete, Foreach, Insert, LoadCsv, Merge, Remove, Set};
    let read_only = |name: &str| Error::usage(format!("{name} is refused: the graph is read-only")).help(SUPPORTED);
    match clause {
        Delete(_) => read_only("DELETE"),
        Create(_) | Insert(_) | Merge(_) | Set(_) | Remove(_) | Foreach(_) => read_only(keyword),
        LoadCsv(_) => refuse("LOAD CSV"),
        _ => refuse(keyword),
    }
}

impl Compiler<'_> {
    pub fn text(&self, span: Span) -> &str {
        span.text(self.source).unwrap_or_default().trim()
    }

    pub fn keyword(&self, span: Span) -> String {
        self.text(span).chars().take_while(char::is_ascii_alphabetic).collect::<String>().to_uppercase()
    }

    pub fn slot_named(&self, name: &str) -> Option<Slot> {
        self.slots.iter().position(|(it, _)| it.as_deref() == Some(name))
    }

    fn plan(mut self, mut steps: Vec<Step>, clause: &ast::ProjectionClause) -> Result<QueryPlan> {
        // Each column with its name and its text as written.
        let mut returned: Vec<(Column, String, String)> = Vec::new();
        for item in &clause.items {
            if let ProjectionItemKind::Expression { expression, alias } = &item.kind {
                let text = self.text(expression.span).to_owned();
                let name = alias.as_ref().map_or(text.clone(), |alias| alias.kind.text.clone());
                returned.push((self.column(expression)?, name, text));
            } else {
                let named = self.slots.iter().enumerate().filter_map(|(slot, (name, _))| Some((slot, name.clone()?)));
                returned.extend(named.map(|(slot, name)| (plain(Expr::Slot(slot)), name.clone(), name)));
            }
        }
        if returned.is_empty() {
            return Err(Error::usage("RETURN * finds no variable").help("name a node: MATCH (f:Function) RETURN *"));
        }
        let keys = returned.iter().filter(|(column, ..)| column.aggregate.is_none());
        self.aliases = keys.map(|(column, name, _)| (name.clone(), column.value.clone())).collect();
        let distinct = is_distinct(clause.quantifier.as_ref());
        let mut columns: Vec<Column> = returned.iter().map(|(column, ..)| column.clone()).collect();
        let aggregates = columns.iter().any(|column| column.aggregate.is_some());
        let mut order = Vec::new();
        for item in clause.order_by.iter().flat_map(|order| &order.items) {
            if item.nulls.is_some() {
                return Err(refuse("NULLS FIRST or NULLS LAST"));
            }
            let text = self.text(item.expression.span).replace([' ', '`'], "");
            let is_same = |other: &str| other.replace([' ', '`'], "") == text;
            let known = returned.iter().position(|it| is_same(&it.1)).or(returned.iter().position(|it| is_same(&it.2)));
            if known.is_none() {
                let column = self.column(&item.expression)?;
                let is_returned = |slot| self.aliases.iter().any(|(_, it)| matches!(it, Expr::Slot(it) if *it == slot));
                let keeps_rows = match column.aggregate {
                    Some(_) => aggregates && !distinct,
                    None => !(aggregates || distinct) || column.value.needs_only(&is_returned),
                };
                if !keeps_rows {
                    return Err(Error::usage(format!("cannot order by `{}`, which is not returned", quoted(&text)))
                        .help("add it to RETURN"));
                }
                columns.push(column);
            }
            let descends = item.direction.as_ref().is_some_and(|it| matches!(it.kind, ast::SortDirection::Descending));
            order.push((known.unwrap_or(columns.len() - 1), descends));
        }
        let sees_repeats =
            |it: &Column| !it.distinct && !matches!(it.aggregate, None | Some(Aggregate::Min | Aggregate::Max));
        if (distinct || aggregates) && !columns.iter().any(sees_repeats) {
            super::patterns::ignore_repeats(&mut steps);
        }
        let skip = self.count(clause.skip.as_ref().or(clause.offset.as_ref()))?.unwrap_or(0);
        let limit = self.count(clause.limit.as_ref())?;
        let names = returned.into_iter().map(|(_, name, _)| name).collect();
        Ok(QueryPlan { slots: self.slots.len(), steps, columns, names, distinct, order, skip, limit })
    }

    fn column(&mut self, expression: &ast::Expr) -> Result<Column> {
        let ExprKind::Function(call) = &expression.kind else { return self.expression(expression).map(plain) };
        let Some(aggregate) = aggregate(self.text(call.name.span)) else {
            return self.expression(expression).map(plain);
        };
        let value = match &call.arguments[..] {
            [it] if aggregate == Aggregate::Count && matches!(it.kind, ExprKind::Wildcard) => {
                Expr::Literal(Value::Boolean(true))
            }
            _ => self.argument(call)?,
        };
        Ok(Column { value, aggregate: Some(aggregate), distinct: is_distinct(call.quantifier.as_ref()) })
    }

    fn count(&mut self, expression: Option<&ast::Expr>) -> Result<Option<usize>> {
        match expression.map(|it| self.expression(it)).transpose()? {
            None => Ok(None),
            Some(Expr::Literal(Value::Integer(count))) => Ok(Some(usize::try_from(count).unwrap_or(usize::MAX))),
            Some(_) => Err(Error::usage("SKIP and LIMIT take a whole number, 0 or more")),
        }
    }
}

pub fn aggregate(name: &str) -> Option<Aggregate> {
    use Aggregate::{Collect, Count, Max, Min, Sum};
    look_up("", name, [("count", Count), ("min", Min), ("max", Max), ("sum", Sum), ("collect", Collect)]).ok()
}

fn plain(value: Expr) -> Column {
    Column { value, aggregate: None, distinct: false }
}

fn is_distinct(quantifier: Option<&ast::Node<SetQuantifier>>) -> bool {
    quantifier.is_some_and(|it| matches!(it.kind, SetQuantifier::Distinct))
}
