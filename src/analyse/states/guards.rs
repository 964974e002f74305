//! What the conditions around an assignment say about the state before it.

use super::state_at;
use crate::base::text::split_identifier;
use crate::graph::{FileId, Name};
use crate::index::CodeGraph;
use crate::index::facts::{Bound, Expr, ExprId, FileFacts, Guard, Operator};

/// How deep into a condition, and into the predicates that it calls, to look.
const MAX_DEPTH: u8 = 12;

/// A field of some object, the same whether it is read directly or through an accessor.
#[derive(Clone, PartialEq)]
pub(super) struct Subject {
    /// As written; empty for the receiver.
    pub object: String,
    /// The field's words in lower case, joined by `_`.
    pub key: Name,
}

impl Subject {
    pub fn at(facts: &FileFacts, expr: ExprId) -> Option<Self> {
        match facts[expr] {
            Expr::Name { name, .. } => Some(Self { object: String::new(), key: key_of(&name) }),
            Expr::Member { of, name, .. } => Some(Self { object: object_name(facts, of)?, key: key_of(&name) }),
            Expr::Call { callee, args } if args.len == 0 => Self::at(facts, callee),
            Expr::Unwrap(inner) => Self::at(facts, inner),
            _ => None,
        }
    }
}

fn object_name(facts: &FileFacts, expr: ExprId) -> Option<String> {
    if facts.is_receiver(expr) { Some(String::new()) } else { facts.dotted(expr) }
}

/// `_status`, `Status`, `getStatus` and `set_status` all give `status`.
pub(super) fn key_of(name: &str) -> Name {
    let words: Vec<String> = split_identifier(name).into_iter().map(str::to_lowercase).collect();
    let is_accessor = words.len() > 1 && matches!(words[0].as_str(), "get" | "set");
    words[usize::from(is_accessor)..].join("_").as_str().into()
}

/// The states that a field can be in.
#[derive(Clone, Debug)]
pub(super) enum Possible {
    Only(Vec<Name>),
    Except(Vec<Name>),
}

use Possible::{Except, Only};

impl Possible {
    const ANY: Self = Except(Vec::new());

    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Only(a), Only(b)) => Only(a.into_iter().filter(|it| b.contains(it)).collect()),
            (Only(a), Except(b)) | (Except(b), Only(a)) => Only(a.into_iter().filter(|it| !b.contains(it)).collect()),
            (Except(a), Except(b)) => Except(b.iter().filter(|it| !a.contains(it)).chain(&a).copied().collect()),
        }
    }

    fn or(self, other: Self) -> Self {
        other.complement().and(self.complement()).complement()
    }

    fn complement(self) -> Self {
        match self {
            Only(states) => Except(states),
            Except(states) => Only(states),
        }
    }
}

pub(super) struct Conditions<'a> {
    pub graph: &'a CodeGraph,
    pub file: FileId,
    pub subject: &'a Subject,
}

impl Conditions<'_> {
    pub fn allow<'g>(&self, guards: impl Iterator<Item = &'g Guard>) -> Possible {
        guards.fold(Possible::ANY, |so_far, guard| so_far.and(self.when(guard.condition, guard.holds, MAX_DEPTH)))
    }

    fn facts(&self) -> &FileFacts {
        self.graph.facts(self.file)
    }

    fn when(&self, condition: ExprId, holds: bool, depth: u8) -> Possible {
        let Some(depth) = depth.checked_sub(1) else { return Possible::ANY };
        let facts = self.facts();
        let (left, right, holds) = match facts[condition] {
            Expr::Not(inner) => return self.when(inner, !holds, depth),
            Expr::Binary { op: op @ (Operator::And | Operator::Or), left, right } => {
                let left = self.when(left, holds, depth);
                let right = self.when(right, holds, depth);
                return if (op == Operator::And) == holds { left.and(right) } else { left.or(right) };
            }
            Expr::Binary { op: Operator::Equal | Operator::In | Operator::Is, left, right } => (left, right, holds),
            Expr::Binary { op: Operator::NotEqual, left, right } => (left, right, !holds),
            Expr::Call { callee, args } => match (facts[callee], facts.items(args)) {
                (Expr::Member { of, name, .. }, &[argument]) if is_comparison(&name) => (of, argument, holds),
                (_, []) => return self.when_predicate(callee, holds, depth),
                _ => return Possible::ANY,
            },
            Expr::Member { .. } | Expr::Name { .. } => return self.when_predicate(condition, holds, depth),
            _ => return Possible::ANY,
        };
        let mut sides = [(left, right), (right, left)].into_iter().filter(|&(field, _)| self.is_subject(field));
        match sides.find_map(|(_, states)| self.states(states, depth)) {
            Some(states) if holds => Only(states),
            Some(states) => Except(states),
            None => Possible::ANY,
        }
    }

    /// Looks into `order.is_paid()` when all it does is return a test.
    fn when_predicate(&self, callee: ExprId, holds: bool, depth: u8) -> Possible {
        let inside = || {
            Subject::at(self.facts(), callee).filter(|called| called.object == self.subject.object)?;
            let predicate = &self.graph[self.graph.symbol_at(self.file, callee)?];
            let &[test] = self.graph.facts(predicate.file).callable(predicate.def?)?.returned.as_slice() else {
                return None;
            };
            let subject = &Subject { object: String::new(), key: self.subject.key };
            Some(Conditions { graph: self.graph, file: predicate.file, subject }.when(test, holds, depth))
        };
        inside().unwrap_or(Possible::ANY)
    }

    /// The field itself, or a local copy of it.
    fn is_subject(&self, expr: ExprId) -> bool {
        let facts = self.facts();
        let read = match facts.local_binding(expr).map(|binding| binding.bound) {
            Some(Bound::Local { value, .. }) if self.graph.symbol_at(self.file, expr).is_none() => value,
            Some(Bound::Param(_)) => return false,
            _ => expr,
        };
        Subject::at(facts, read).as_ref() == Some(self.subject)
    }

    /// The constants that an expression lists, if it is nothing else.
    fn states(&self, expr: ExprId, depth: u8) -> Option<Vec<Name>> {
        let facts = self.facts();
        let depth = depth.checked_sub(1)?;
        let all = |items: &[ExprId]| {
            let lists: Option<Vec<Vec<Name>>> = items.iter().map(|&item| self.states(item, depth)).collect();
            lists.map(|lists| lists.concat()).filter(|states| !states.is_empty())
        };
        if let Some(constant) = self.graph.symbol_at(self.file, expr).map(|symbol| &self.graph[symbol])
            && let (home, Some(def)) = (self.graph.facts(constant.file), constant.def)
            && matches!(home[home[def].value], Expr::List(_) | Expr::Tuple(_))
        {
            return Conditions { file: constant.file, ..*self }.states(home[def].value, depth);
        }
        match (state_at(self.graph, self.file, expr), facts[expr]) {
            (Some(state), _) => Some(vec![state.name]),
            (_, Expr::List(items) | Expr::Tuple(items) | Expr::Either(items)) => all(facts.items(items)),
            (_, Expr::Call { args, .. }) if facts.last_name(expr).is_some_and(|name| name == "of") => {
                all(facts.items(args))
            }
            // Java's `case PAID` names a constant that is not in scope.
            (_, Expr::Name { name, .. }) if !name.contains(char::is_lowercase) => Some(vec![name]),
            _ => None,
        }
    }
}

fn is_comparison(method: &str) -> bool {
    ["equals", "includes", "contains", "has"].iter().any(|known| known.eq_ignore_ascii_case(method))
}
