//! SQL that is written in the strings of code.

use super::marks;
use crate::base::order::Order;
use crate::graph::system::Tie;
use crate::graph::{Confidence, DefId, FileId, FileRole, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{Expr, ExprId, FileFacts, LiteralKind, Operator, Site};
use crate::index::formats::schema::Change;
use crate::index::formats::sql;
use crate::index::link::Context;
use crate::index::link::values::{self, At};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// The names of functions that undo a migration, in lower case.
const UNDOING: &[&str] = &["down", "downgrade", "safedown", "rollback", "postdown", "predown"];

const BLANK: &str = "__blank__";

/// For each file.
pub struct Strings(Vec<Vec<SqlText>>);

pub struct SqlText {
    pub expr: ExprId,
    pub text: String,
    /// Its symbol is a constant, if it is the value of one.
    pub by: Tie,
    /// It is an argument of a decorator.
    pub is_mark: bool,
}

/// Generated code counts, as much code for databases is.
pub fn is_product(graph: &CodeGraph, file: FileId) -> bool {
    matches!(graph[file].role, FileRole::Source | FileRole::Generated)
}

pub fn is_undoing(graph: &CodeGraph, symbol: SymbolId) -> bool {
    graph.lineage(symbol).any(|around| {
        let name = graph.name(around).to_lowercase();
        graph[around].kind.is_callable() && (UNDOING.contains(&name.as_str()) || name.starts_with("downgrade_"))
    })
}

impl Strings {
    pub fn find(context: &Context) -> Self {
        let files: Vec<FileId> = context.graph.file_ids().collect();
        Self(files.into_par_iter().map(|file| context.in_view(|context| in_file(context, file))).collect())
    }

    pub fn of(&self, file: FileId) -> &[SqlText] {
        &self.0[file.index()]
    }

    /// What a file's strings do to tables, each with its string.
    pub fn definitions(&self, graph: &CodeGraph, file: FileId) -> Vec<(ExprId, Change)> {
        let mut changes = Vec::new();
        for string in self.of(file).iter().filter(|string| sql::is_definition(&string.text)) {
            if is_undoing(graph, string.by.symbol) {
                continue;
            }
            let text = string.text.replace("\\n", " ").replace("\\t", " ").replace("\\`", "`").replace("\\\"", "\"");
            // What is left blank is not known, and so names nothing.
            let script = sql::script("", &text.replace(values::UNKNOWN, BLANK));
            let known = script.changes.into_iter().filter(|change| !change.names().any(|name| name.contains(BLANK)));
            changes.extend(known.map(|change| (string.expr, Change { line: string.by.line, ..change })));
        }
        changes
    }
}

fn in_file(context: &Context, file: FileId) -> Vec<SqlText> {
    let graph = context.graph;
    if !is_product(graph, file) {
        return Vec::new();
    }
    let facts = graph.facts(file);
    let is_sql = |&expr: &ExprId| {
        matches!(facts[expr], Expr::Literal { kind: LiteralKind::Text | LiteralKind::Template, .. })
            && facts.literal(expr).is_some_and(|text| text.contains([' ', '\n']) && sql::may_be_sql(text))
    };
    let mut wholes: Vec<ExprId> = (0..facts.exprs.len()).map(ExprId::at).filter(is_sql).collect();
    if wholes.is_empty() {
        return Vec::new();
    }
    let sums = sums(facts);
    for expr in &mut wholes {
        *expr = std::iter::successors(Some(*expr), |part| sums.get(part).copied()).last().unwrap_or(*expr);
    }
    wholes.sort_unstable();
    wholes.dedup();

    let held = held_by_definitions(facts);
    let mut sites: Vec<_> = facts.sites.iter().collect();
    sites.order_by(|site| site.expr);
    let given_to: FxHashMap<ExprId, &Site> = facts
        .sites
        .iter()
        .flat_map(|site| facts.arguments(site.expr).iter().map(move |&argument| (argument, site)))
        .collect();
    let string = |expr: ExprId| {
        let by = match held.get(&expr) {
            Some(held) => graph.tie_at(graph.symbol_of(file, held.def)),
            None => {
                // A string has no line of its own. Unless a call is given it, it is where the next thing happens.
                let next = sites.partition_point(|site| site.expr < expr).min(sites.len().checked_sub(1)?);
                context.tie(file, given_to.get(&expr).unwrap_or(&sites[next]), Confidence::Exact)
            }
        };
        let is_mark = held.get(&expr).is_some_and(|held| held.is_mark);
        (!graph.is_test(by.symbol)).then(|| SqlText { expr, text: whole_text(graph, At::new(file, expr)), by, is_mark })
    };
    wholes.into_iter().filter_map(string).collect()
}

/// For each part of a text that is put together, the next larger one.
fn sums(facts: &FileFacts) -> FxHashMap<ExprId, ExprId> {
    let mut sums = FxHashMap::default();
    for (expr, id) in facts.exprs.iter().zip((0..).map(ExprId::at)) {
        if let Expr::Binary { op: Operator::Add, left, right } = *expr {
            sums.extend([(left, id), (right, id)]);
        }
    }
    sums.remove(&ExprId::UNKNOWN);
    sums
}

fn whole_text(graph: &CodeGraph, at: At) -> String {
    let facts = graph.facts(at.file);
    let mut text = String::new();
    let mut pending = vec![at.expr];
    while let Some(part) = pending.pop() {
        match facts[part] {
            Expr::Binary { op: Operator::Add, left, right } => pending.extend([right, left]),
            _ => text.push_str(values::text(graph, at.with(part)).as_deref().unwrap_or(values::UNKNOWN)),
        }
    }
    text
}

struct Held {
    def: DefId,
    is_mark: bool,
}

/// The values of constants, and what decorators are given.
fn held_by_definitions(facts: &FileFacts) -> FxHashMap<ExprId, Held> {
    let mut held = FxHashMap::default();
    for (definition, def) in facts.defs.iter().zip((0..).map(DefId::at)) {
        held.insert(definition.value, Held { def, is_mark: false });
        let arguments = facts.items(definition.decorators).iter().flat_map(|&decorator| facts.arguments(decorator));
        for &argument in arguments {
            let inner = marks::parts(facts, argument);
            let innermost: Vec<ExprId> = inner.iter().flat_map(|&part| marks::parts(facts, part)).collect();
            held.extend(
                [argument].into_iter().chain(inner).chain(innermost).map(|expr| (expr, Held { def, is_mark: true })),
            );
        }
    }
    held
}
