//! Reads transition tables: `{NEW: [PAID]}`, `{idle: {start: "busy"}}`, or rows with a source and a target.

use super::{Source, StateMachine, Transition, state_at};
use crate::analyse::conventions::key_words;
use crate::graph::{FileId, Name};
use crate::index::CodeGraph;
use crate::index::facts::{Expr, ExprId, FileFacts};

const TABLE_WORDS: &[&str] = &["transition", "fsm", "machine", "workflow", "lifecycle"];
/// These name a table of moves only in pairs, as in `NEXT_STATES`.
const STATE_WORDS: &[&str] = &["state", "status", "statuse"];
const MOVE_WORDS: &[&str] = &["next", "allowed", "valid", "flow", "table", "graph"];

/// From a state to a state, on an event.
type Move = (Name, Name, Option<Name>);

pub(super) fn in_file(graph: &CodeGraph, file: FileId) -> Vec<StateMachine> {
    let reader = Reader { graph, file, facts: graph.facts(file) };
    let values = graph.symbols_in(file).filter(|&symbol| graph[symbol].kind.is_value() && graph.is_own(symbol));
    let machines = values.filter_map(|table| {
        let value = graph.def(table)?.value.known()?;
        let words = key_words(&graph[table].name);
        let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
        if !(has(TABLE_WORDS) || has(STATE_WORDS) && has(MOVE_WORDS)) {
            return None;
        }
        let moves = reader.moves(value);
        // A table of labels or colours also has states for keys, but never leads from one to another.
        let chains = moves.iter().take(256).any(|&(from, to, _)| from != to && moves.iter().any(|next| next.0 == to));
        let line = graph[table].line;
        let transition = |(from, to, event)| Transition { from: Source::State(from), to, by: table, event, line };
        chains.then(|| StateMachine::new(graph, table, moves.into_iter().map(transition).collect()))
    });
    machines.collect()
}

struct Reader<'a> {
    graph: &'a CodeGraph,
    file: FileId,
    facts: &'a FileFacts,
}

impl Reader<'_> {
    fn moves(&self, table: ExprId) -> Vec<Move> {
        let rows: Vec<Move> = self.items(table).iter().flat_map(|&row| self.row(row)).collect();
        if !rows.is_empty() {
            return rows;
        }
        let mut moves = Vec::new();
        for (key, value) in self.pairs(table) {
            // `(state, event): state`
            let (key, event) = match (self.facts[key], self.items(key)) {
                (Expr::Tuple(_), &[state, event]) => (state, self.key(event)),
                _ => (key, None),
            };
            let Some(from) = self.key(key) else { continue };
            moves.extend(self.states(value).into_iter().map(|to| (from, to, event)));
            if matches!(self.facts[value], Expr::Table { .. }) {
                for (key, target) in self.pairs(value) {
                    let Some(key) = self.key(key) else { continue };
                    match self.facts.literal(target) {
                        // A set, written as a map.
                        Some("true" | "True") => moves.push((from, key, None)),
                        _ => moves.extend(self.state(target).map(|to| (from, to, Some(key)))),
                    }
                }
            }
        }
        moves
    }

    /// `{from: A, to: B, event: go}`
    fn row(&self, row: ExprId) -> Vec<Move> {
        let cell = |names: &[&str]| {
            self.items(row).iter().find_map(|&cell| {
                let (key, value) = match self.facts[cell] {
                    Expr::Named { name, value } => (name, value),
                    Expr::Pair { key, value } => (self.key(key)?, value),
                    _ => return None,
                };
                names.iter().any(|name| name.eq_ignore_ascii_case(&key)).then_some(value)
            })
        };
        let sources = cell(&["from", "source", "src"]).map_or(Vec::new(), |cell| self.states(cell));
        let to = cell(&["to", "dest", "dst", "target"]).and_then(|cell| self.state(cell));
        let event = cell(&["event", "trigger", "name", "on", "action"]).and_then(|cell| self.key(cell));
        sources.into_iter().filter(|&from| from != "*").filter_map(|from| Some((from, to?, event))).collect()
    }

    fn items(&self, expr: ExprId) -> &[ExprId] {
        match self.facts[expr] {
            Expr::List(items) | Expr::Tuple(items) | Expr::Table { entries: items, .. } => self.facts.items(items),
            Expr::Cast { value, .. } => self.items(value),
            // `Set.of(a, b)`, `new Map([...])`, `Object.freeze({...})`
            _ => match self.facts.arguments(expr) {
                &[only] if matches!(self.facts[only], Expr::List(_) | Expr::Table { .. }) => self.items(only),
                arguments => arguments,
            },
        }
    }

    fn pairs(&self, table: ExprId) -> Vec<(ExprId, ExprId)> {
        let items = self.items(table);
        if self.facts.last_name(table).is_some_and(|name| name == "of") {
            return items.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect();
        }
        let pair = |&item: &ExprId| match (self.facts[item], self.items(item)) {
            (Expr::Pair { key, value }, _) | (_, &[key, value]) => Some((key, value)),
            _ => None,
        };
        items.iter().filter_map(pair).collect()
    }

    fn state(&self, expr: ExprId) -> Option<Name> {
        state_at(self.graph, self.file, expr).map(|state| state.name)
    }

    fn states(&self, expr: ExprId) -> Vec<Name> {
        self.state(expr)
            .map_or_else(|| self.items(expr).iter().filter_map(|&it| self.state(it)).collect(), |it| vec![it])
    }

    fn key(&self, expr: ExprId) -> Option<Name> {
        match (self.facts[expr], self.items(expr)) {
            (Expr::List(_), &[computed]) => self.state(computed),
            _ => self.state(expr).or_else(|| self.facts.last_name(expr)),
        }
    }
}
