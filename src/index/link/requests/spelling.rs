//! Works out the texts that an expression may give, with a mark for each part that is not known.

use super::address::{self, HOLE};
use super::frames::{Follower, Seen, Settled};
use super::names::Names;
use super::{builders, rules};
use crate::graph::SymbolId;
use crate::index::facts::{Binding, Bound, Context, Expr, ExprId, FileFacts, LiteralKind, Operator, Site};
use crate::index::frameworks::Words;
use crate::index::link::slots;
use crate::index::link::values::{self, At, Param, UNKNOWN};

/// The ways in which a text may read.
pub type Texts = Vec<String>;

const MAX_TEXTS: usize = 8;
const MAX_DEPTH: usize = 32;
/// How many expressions are read for one request.
const MAX_WORK: usize = 2000;
const MAX_TEXT_BYTES: usize = 512;
/// How far apart two assignments may be, in expressions, to be taken for the branches of one choice.
const MAX_BRANCH_LENGTH: usize = 300;
/// The first of the private characters that stand for what is [`Open`].
const FIRST_MARK: u32 = 0xE000;

/// A part of a text that is known somewhere else.
#[derive(Clone, Copy, PartialEq)]
pub enum Open {
    Param(Param),
    /// A field that the heirs of this class set.
    Inherited(SymbolId),
}

/// How much a literal says of where a request goes. The one that says most holds the URL.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Holder {
    is_path: bool,
    /// As in [`Frame::level`](super::frames::Frame::level).
    pub level: usize,
}

pub struct Speller<'c, 'g> {
    pub follower: Follower<'c, 'g>,
    pub names: &'c Names<'c>,
    pub holder: Option<Holder>,
    /// The strings with interpolations that were read.
    pub read: Vec<At>,
    open: Vec<Open>,
    depth: usize,
    work: usize,
}

impl<'c, 'g> Speller<'c, 'g> {
    pub fn new(follower: Follower<'c, 'g>, names: &'c Names<'c>) -> Self {
        Self { follower, names, holder: None, read: Vec::new(), open: Vec::new(), depth: 0, work: 0 }
    }

    /// What the marks in a text stand for, in order.
    pub fn open_in(&self, text: &str) -> Vec<Open> {
        text.chars().filter_map(|c| self.open.get((c as u32).checked_sub(FIRST_MARK)? as usize).copied()).collect()
    }

    /// The first of some places in a call that gives a text. A place is a position or a name, then keys, or `()` for a result: `1.method`.
    /// `None` if the call plainly has none of them.
    pub fn slot(&mut self, call: &Seen, places: &Words, read: fn(&mut Self, Settled) -> Texts) -> Option<Texts> {
        let facts = self.follower.facts(call);
        let mut found = None;
        for place in places.iter() {
            let mut steps = place.split('.');
            let first = steps.next().unwrap_or(place);
            let argument = match first.parse() {
                Ok(position) => slots::positional(facts, call.at.expr).nth(position),
                Err(_) => slots::named(facts, call.at.expr, first).next(),
            };
            let start = argument.map_or(Settled::Absent, |argument| Settled::Expr(call.with(argument)));
            let value = steps.fold(start, |object, key| match object {
                Settled::Expr(function) if key == "()" => self.follower.last_result(function),
                Settled::Expr(object) => self.follower.key(object, key),
                other => other,
            });
            if !matches!(value, Settled::Absent) {
                let texts = read(self, value);
                if texts.iter().any(|text| text != UNKNOWN) {
                    return Some(texts);
                }
                found = Some(texts);
            }
        }
        found
    }

    /// As [`Self::settled`], and a constant of a library is taken by its name: `HttpMethod.Post`.
    pub fn method(&mut self, value: Settled) -> Texts {
        let Settled::Expr(seen) = value else { return self.settled(value) };
        if let Settled::Expr(end) = self.follower.settle(seen.clone())
            && let Some(verb) = self.follower.facts(&end).last_name(end.at.expr).and_then(|name| rules::verb(&name))
        {
            return vec![verb.into()];
        }
        self.text(&seen)
    }

    pub fn settled(&mut self, value: Settled) -> Texts {
        match value {
            Settled::Expr(seen) => self.text(&seen),
            Settled::Param(param) => self.mark(Open::Param(param)),
            Settled::Inherited(class) => self.mark(Open::Inherited(class)),
            Settled::Absent => vec![String::new()],
            Settled::Unknown => unknown(),
        }
    }

    pub fn text(&mut self, seen: &Seen) -> Texts {
        self.work += 1;
        if self.depth > MAX_DEPTH || self.work > MAX_WORK {
            return unknown();
        }
        self.depth += 1;
        let texts = match self.variable(seen) {
            Some(texts) => texts,
            None => match self.follower.step(seen) {
                Some(next) => self.settled(next),
                None => self.composed(seen),
            },
        };
        self.depth -= 1;
        if texts.is_empty() { unknown() } else { texts }
    }

    pub fn any_of(&mut self, options: impl IntoIterator<Item = Seen>) -> Texts {
        distinct(options.into_iter().take(MAX_TEXTS).flat_map(|option| self.text(&option)).collect())
    }

    fn composed(&mut self, seen: &Seen) -> Texts {
        let facts = self.follower.facts(seen);
        match facts[seen.at.expr] {
            Expr::Literal { kind: LiteralKind::Text, .. } => {
                self.literal(seen, facts.literal(seen.at.expr).unwrap_or_default())
            }
            Expr::Literal { kind: LiteralKind::Template, .. } => self.interpolated(seen),
            Expr::Literal { kind: LiteralKind::Null, .. } => vec![String::new()],
            Expr::Binary { op: Operator::Add, left, right } => {
                let start = self.text(&seen.with(left));
                self.followed_by(start, &seen.with(right))
            }
            Expr::Binary { op: Operator::Or, left, right } => {
                let mut first = self.text(&seen.with(left));
                first.retain(|text| !text.is_empty());
                if first.is_empty() || first.iter().any(|text| text == UNKNOWN) {
                    first.extend(self.text(&seen.with(right)));
                }
                distinct(first)
            }
            Expr::Binary { op: Operator::Other, left, right } => builders::percent(self, seen, left, right),
            Expr::Either(options) => self.any_of(facts.items(options).iter().map(|&option| seen.with(option))),
            Expr::Function(scope) => {
                let returned = facts[scope].callable.iter().flat_map(|callable| &callable.returned);
                self.any_of(returned.map(|&result| seen.with(result)))
            }
            Expr::Member { of, name, .. } if builders::keeps_text(&name) => self.text(&seen.with(of)),
            Expr::Call { .. } | Expr::New { .. } => builders::call(self, seen),
            _ => unknown(),
        }
    }

    /// What follows the path is not read.
    fn followed_by(&mut self, start: Texts, rest: &Seen) -> Texts {
        if start.iter().all(|text| text.contains('?')) { start } else { joined(&start, "", &self.text(rest)) }
    }

    fn literal(&mut self, seen: &Seen, text: &str) -> Texts {
        let path = address::without_query(text);
        if address::has_telling_word(path) {
            self.holder = self.holder.max(Some(Holder { is_path: path.contains('/'), level: seen.level() }));
        }
        vec![text.into()]
    }

    /// Notes that an expression gives a whole path.
    pub fn note_path(&mut self, seen: &Seen) {
        self.holder = self.holder.max(Some(Holder { is_path: true, level: seen.level() }));
    }

    fn interpolated(&mut self, seen: &Seen) -> Texts {
        let facts = self.follower.facts(seen);
        let Some(blanks) = facts.blanks(seen.at.expr) else {
            let filled = values::text(self.follower.context.graph, seen.at);
            return self.literal(seen, filled.as_deref().unwrap_or(UNKNOWN));
        };
        self.read.push(seen.at);
        let written = facts.literal(seen.at.expr).unwrap_or_default();
        let mut texts = vec![String::new()];
        let mut done = 0;
        for blank in blanks {
            let between = self.literal(seen, written.get(done..blank.range.start as usize).unwrap_or_default());
            texts = self.followed_by(joined(&texts, "", &between), &seen.with(blank.value));
            done = blank.range.end as usize;
        }
        joined(&texts, "", &self.literal(seen, written.get(done..).unwrap_or_default()))
    }

    /// A local variable: the values that branches give it, each with what is added to it.
    fn variable(&mut self, seen: &Seen) -> Option<Texts> {
        let facts = self.follower.facts(seen);
        let latest = facts.local_binding(seen.at.expr)?;
        let mut texts = Vec::new();
        for binding in std::iter::successors(Some(latest), |binding| rival(facts, binding)).take(MAX_TEXTS) {
            match self.follower.bound(seen, binding)? {
                Settled::Unknown if !texts.is_empty() => {}
                value => texts.extend(self.settled(value)),
            }
        }
        let (Bound::Local { value: first, .. } | Bound::Assigned(first)) = latest.bound else { return Some(texts) };
        let later = &facts.additions[facts.additions.partition_point(|addition| facts[addition.site].expr < first)..];
        for addition in later.iter().take_while(|addition| facts[addition.site].expr < seen.at.expr).take(MAX_DEPTH) {
            let site = &facts[addition.site];
            if !facts.local_binding(site.expr).is_some_and(|target| std::ptr::eq(target, latest)) {
                continue;
            }
            let happens = self.happens(seen, site);
            if happens != Some(false) {
                let longer = self.followed_by(texts.clone(), &seen.with(addition.value));
                texts = if happens.is_some() { longer } else { [texts, longer].concat() };
            }
        }
        Some(distinct(texts))
    }

    /// Whether a statement runs, where that only depends on which arguments were given.
    fn happens(&self, seen: &Seen, site: &Site) -> Option<bool> {
        if !site.context.contains(Context::BRANCH) {
            return Some(true);
        }
        let guard = self.follower.facts(seen).guards_at(site).next()?;
        Some(self.is_true(&seen.with(guard.condition))? == guard.holds)
    }

    fn is_true(&self, condition: &Seen) -> Option<bool> {
        let facts = self.follower.facts(condition);
        match facts[condition.at.expr] {
            Expr::Not(inner) => self.is_true(&condition.with(inner)).map(|holds| !holds),
            Expr::Binary { op: op @ (Operator::Equal | Operator::NotEqual), left, right } if is_null(facts, right) => {
                Some(self.is_true(&condition.with(left))? == (op == Operator::NotEqual))
            }
            Expr::Name { .. } => {
                let binding = facts.local_binding(condition.at.expr)?;
                if matches!(binding.bound, Bound::Local { .. }) {
                    return None;
                }
                match self.follower.bound(condition, binding)? {
                    Settled::Absent => Some(false),
                    Settled::Expr(given) => {
                        let facts = self.follower.facts(&given);
                        Some(values::truth(facts, given.at.expr).unwrap_or(!is_null(facts, given.at.expr)))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn mark(&mut self, open: Open) -> Texts {
        let position = self.open.iter().position(|&known| known == open).unwrap_or_else(|| {
            self.open.push(open);
            self.open.len() - 1
        });
        vec![char::from_u32(FIRST_MARK + position as u32).unwrap_or(HOLE).into()]
    }
}

/// The assignment before this one, if nothing read the variable between them: they are then in different branches.
fn rival<'f>(facts: &'f FileFacts, binding: &Binding) -> Option<&'f Binding> {
    let Bound::Assigned(later) = binding.bound else { return None };
    let earlier = &facts[binding.earlier?];
    let (Bound::Local { value, .. } | Bound::Assigned(value)) = earlier.bound else { return None };
    let is_near = value.known().is_some() && later.index().checked_sub(value.index())? <= MAX_BRANCH_LENGTH;
    let is_read = |expr: &Expr| matches!(expr, Expr::Name { name, .. } if *name == binding.name);
    (is_near && !facts.exprs[value.index()..=later.index()].iter().any(is_read)).then_some(earlier)
}

fn is_null(facts: &FileFacts, expr: ExprId) -> bool {
    matches!(facts[expr], Expr::Literal { kind: LiteralKind::Null, .. })
}

pub fn is_mark(c: char) -> bool {
    (FIRST_MARK..FIRST_MARK + MAX_WORK as u32).contains(&(c as u32))
}

pub fn unknown() -> Texts {
    vec![UNKNOWN.into()]
}

/// Each start with each end.
pub fn joined(starts: &[String], separator: &str, ends: &[String]) -> Texts {
    let all = starts.iter().flat_map(|start| ends.iter().map(move |end| format!("{start}{separator}{end}")));
    distinct(all.filter(|text| text.len() <= MAX_TEXT_BYTES).collect())
}

/// Without those that differ from an earlier one only after the path.
pub fn distinct(texts: Texts) -> Texts {
    let mut kept = Texts::new();
    for mut text in texts {
        if let Some(query) = text.find('?') {
            text.truncate(query + 1);
        }
        if kept.len() < MAX_TEXTS && !kept.contains(&text) {
            kept.push(text);
        }
    }
    kept
}
