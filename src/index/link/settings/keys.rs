//! The names that an expression may give to a setting, perhaps with a parameter of its function as a part.

use crate::base::text::is_among;
use crate::index::CodeGraph;
use crate::index::facts::{Expr, ExprId, LiteralKind, Operator};
use crate::index::link::slots;
use crate::index::link::values::{self, At, Param, Value};

const MAX_DEPTH: usize = 6;
/// Parts that each have several values multiply.
const MAX_KEYS: usize = 64;
const TO_CAPITALS: &str =
    "upper upcase toUpperCase toUpper to_uppercase to_ascii_uppercase strtoupper uppercase uppercased";
const UNCHANGED: &str = "to_string to_owned as_str to_s c_str";
const FORMATTERS: &str = "Sprintf format";

/// `start`, and if it has a parameter, the argument for that and `end`.
#[derive(Clone, Debug, Default)]
pub struct Key {
    pub start: String,
    pub param: Option<Param>,
    pub end: String,
    /// The argument is put in capitals.
    pub is_capitalised: bool,
}

impl Key {
    pub fn of_text(text: &str) -> Self {
        Self { start: text.into(), ..Self::default() }
    }

    /// `None` if both have a parameter.
    pub fn then(&self, next: &Self) -> Option<Self> {
        match (self.param, next.param) {
            (None, _) => Some(Self { start: format!("{}{}", self.start, next.start), ..next.clone() }),
            (Some(_), None) => Some(Self { end: format!("{}{}", self.end, next.start), ..self.clone() }),
            _ => None,
        }
    }

    fn in_capitals(&self) -> Self {
        Self { start: self.start.to_uppercase(), end: self.end.to_uppercase(), is_capitalised: true, ..*self }
    }

    /// With an argument in place of its parameter.
    pub fn given(&self, argument: &Self) -> Option<Self> {
        let argument = if self.is_capitalised { argument.in_capitals() } else { argument.clone() };
        Self::of_text(&self.start).then(&argument)?.then(&Self::of_text(&self.end))
    }
}

/// None if a part is known only when the program runs.
pub fn of(graph: &CodeGraph, at: At) -> Vec<Key> {
    within(graph, at, MAX_DEPTH)
}

fn within(graph: &CodeGraph, at: At, depth: usize) -> Vec<Key> {
    let Some(depth) = depth.checked_sub(1) else { return Vec::new() };
    let at = match values::follow(graph, at) {
        Value::Expr(found) => found,
        Value::Param(param) => return vec![Key { param: Some(param), ..Key::default() }],
        Value::Symbol(_) => return Vec::new(),
    };
    let facts = graph.facts(at.file);
    let keys = |expr: ExprId| within(graph, at.with(expr), depth);
    let all = |options: Vec<At>| options.into_iter().flat_map(|option| within(graph, option, depth)).collect();
    let is_called = |names: &str| facts.last_name(at.expr).is_some_and(|name| is_among(&name, names));
    let subject = || facts.arguments(at.expr).first().copied().or_else(|| values::receiver(facts, at.expr));
    match facts[at.expr] {
        Expr::Literal { kind: LiteralKind::Text, .. } => facts.literal(at.expr).map(Key::of_text).into_iter().collect(),
        Expr::Literal { kind: LiteralKind::Template, .. } => filled(graph, at, depth).unwrap_or_default(),
        Expr::Binary { op: Operator::Add, left, right } => joined(&keys(left), &keys(right)),
        Expr::Either(options) => facts.items(options).iter().flat_map(|&option| keys(option)).collect(),
        Expr::Element(_) => all(elements(graph, at)),
        Expr::Index { of, key } => all(fields(graph, at.with(of), facts.literal(key).unwrap_or_default())),
        Expr::Member { of, name, .. } => all(fields(graph, at.with(of), &name)),
        Expr::Call { .. } if is_called(TO_CAPITALS) => {
            subject().map(keys).unwrap_or_default().iter().map(Key::in_capitals).collect()
        }
        Expr::Call { .. } if is_called(UNCHANGED) => subject().map(keys).unwrap_or_default(),
        Expr::Call { .. } if is_called(FORMATTERS) => {
            let &[format, argument] = facts.arguments(at.expr) else { return Vec::new() };
            let Some((start, end)) = facts.literal(format).and_then(|format| format.split_once("%s")) else {
                return Vec::new();
            };
            joined(&joined(&[Key::of_text(start)], &keys(argument)), &[Key::of_text(end)])
        }
        _ => Vec::new(),
    }
}

pub fn joined(starts: &[Key], ends: &[Key]) -> Vec<Key> {
    starts.iter().flat_map(|start| ends.iter().filter_map(|end| start.then(end))).take(MAX_KEYS).collect()
}

/// The items that a loop over a list gives; else the expression itself.
fn elements(graph: &CodeGraph, at: At) -> Vec<At> {
    let at = values::follow_expr(graph, at);
    let Expr::Element(list) = graph.facts(at.file)[at.expr] else { return vec![at] };
    let list = values::follow_expr(graph, at.with(list));
    let facts = graph.facts(list.file);
    let items = values::items(facts, list.expr).into_iter().filter(|&item| item != list.expr);
    items.filter(|&item| !matches!(facts[item], Expr::Pair { .. })).map(|item| list.with(item)).collect()
}

/// The value of a key in an object, or in each object of a list that a loop goes through.
fn fields(graph: &CodeGraph, object: At, key: &str) -> Vec<At> {
    let field = |object: At| Some(object.with(slots::field(graph.facts(object.file), object.expr, key)?));
    elements(graph, object).into_iter().filter_map(field).collect()
}

/// The values of a field that goes with a key from the same list of objects, in the order of those keys.
pub fn alternatives(graph: &CodeGraph, at: At) -> Vec<At> {
    let facts = graph.facts(at.file);
    match facts[at.expr] {
        Expr::Index { of, key } => fields(graph, at.with(of), facts.literal(key).unwrap_or_default()),
        Expr::Member { of, name, .. } => fields(graph, at.with(of), &name),
        _ => Vec::new(),
    }
}

fn filled(graph: &CodeGraph, at: At, depth: usize) -> Option<Vec<Key>> {
    let facts = graph.facts(at.file);
    let text = facts.literal(at.expr)?;
    let Some(blanks) = facts.blanks(at.expr) else { return formatted(graph, at, text, depth) };
    let mut keys = vec![Key::default()];
    let mut copied = 0;
    for blank in blanks {
        keys = joined(&keys, &[Key::of_text(text.get(copied..blank.range.start as usize)?)]);
        keys = joined(&keys, &within(graph, at.with(blank.value), depth));
        copied = blank.range.end as usize;
    }
    Some(joined(&keys, &[Key::of_text(text.get(copied..)?)]))
}

/// `format!("APP_{}", name)`, whose call is the expression before its text.
fn formatted(graph: &CodeGraph, at: At, text: &str, depth: usize) -> Option<Vec<Key>> {
    let Some((start, rest)) = text.split_once('{') else { return Some(vec![Key::of_text(text)]) };
    let (blank, end) = rest.split_once('}')?;
    let value = if blank.is_empty() {
        at.with(*graph.facts(at.file).arguments(ExprId::at(at.expr.index().checked_sub(1)?)).get(1)?)
    } else {
        let Value::Expr(constant) = values::export(graph, at.file, blank)? else { return None };
        constant
    };
    Some(joined(&joined(&[Key::of_text(start)], &within(graph, value, depth)), &[Key::of_text(end)]))
}
