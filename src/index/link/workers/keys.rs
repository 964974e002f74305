//! Reads a rule's slots at a spot, as the keys on which senders and handlers are joined.

use super::origins::{Origin, Trail};
use super::reader::Reader;
use super::rules::{Slot, Slots, Word};
use super::spots::{Form, Spot};
use super::written;
use crate::base::{cron, paths};
use crate::graph::system::WorkerKind;
use crate::graph::{FileId, SymbolId};
use crate::index::facts::{Bound, Expr, ExprId, LiteralKind, ScopeId};
use crate::index::link::values::{self, At, UNKNOWN};
use crate::index::link::{classes, receivers, slots};
use crate::index::resolve::{Type, TypeName};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Id {
    /// A name; also a library's type or signal, by its last name.
    Text(String),
    Symbol(SymbolId),
    /// A generic type with its first type argument.
    Applied(SymbolId, SymbolId),
}

#[derive(Clone)]
pub struct Key {
    /// `None` if it is only known when the program runs.
    pub id: Option<Id>,
    pub label: String,
    /// The type, task or constant that stands for it.
    pub symbol: Option<SymbolId>,
}

/// Where slots are read.
#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub spot: &'s Spot,
    pub trail: &'s Trail,
    /// The function that runs, once that is known.
    pub function: Option<SymbolId>,
    /// The class through which the function was found.
    pub class: Option<SymbolId>,
    /// The function's decorator that the rule asks for.
    pub mark: Option<At>,
}

impl<'s> Subject<'s> {
    pub fn at(spot: &'s Spot, trail: &'s Trail) -> Self {
        Self { spot, trail, function: None, class: None, mark: None }
    }
}

impl Key {
    pub fn text(text: impl Into<String>) -> Self {
        let label = text.into();
        let is_known = !label.trim_matches(|letter| UNKNOWN.contains(letter)).is_empty();
        Self { id: is_known.then(|| Id::Text(label.clone())), label, symbol: None }
    }

    fn shown_as(label: String) -> Option<Self> {
        (!label.is_empty()).then_some(Self { id: None, label, symbol: None })
    }
}

impl<'g> Reader<'_, 'g> {
    pub fn keys(&self, slots: &Slots, subject: Subject<'_>) -> Vec<Key> {
        self.keys_with_trails(slots, subject).into_iter().map(|(key, _)| key).collect()
    }

    /// Those of the first slot that has one to join on, or else of the first that has any.
    pub fn keys_with_trails(&self, slots: &Slots, subject: Subject<'_>) -> Vec<(Key, Trail)> {
        let mut only_shown = Vec::new();
        for slot in &slots.0 {
            let origins = self.origins_in(slot, subject).into_iter();
            let mut keys: Vec<_> = origins.map(|origin| (self.key_at(&origin), origin.trail)).collect();
            keys.extend(self.plain_keys(slot, subject).into_iter().map(|key| (key, subject.trail.clone())));
            if keys.iter().any(|(key, _)| key.id.is_some()) {
                return keys;
            }
            if only_shown.is_empty() {
                only_shown = keys;
            }
        }
        only_shown
    }

    pub fn origins_in(&self, slot: &Slot, subject: Subject<'_>) -> Vec<Origin> {
        self.values_in(slot, subject).into_iter().flat_map(|value| self.origins(value, subject.trail)).collect()
    }

    /// The expressions that a slot holds.
    fn values_in(&self, slot: &Slot, subject: Subject) -> Vec<At> {
        let graph = self.graph;
        let facts = graph.facts(subject.spot.tie.file);
        let one = match (slot, subject.spot.at) {
            (Slot::Member(name), _) => {
                let member = subject.class.and_then(|class| classes::member(graph, class, name));
                return member.map(|member| receivers::yielded(graph, member)).unwrap_or_default();
            }
            (Slot::Beside(name), _) => return self.arguments_beside(subject.spot.tie, name),
            (Slot::Mark(place), _) => {
                subject.mark.and_then(|mark| Some(mark.with(place.argument(graph.facts(mark.file), mark.expr)?)))
            }
            (Slot::Argument(place), Some(at)) => {
                let field = || place.iter().find_map(|name| slots::own_field(facts, at.expr, name));
                place.argument(facts, at.expr).or_else(field).map(|argument| at.with(argument))
            }
            (Slot::Positional, Some(at)) => return slots::positional(facts, at.expr).map(|it| at.with(it)).collect(),
            (Slot::Chained(name), Some(at)) => {
                self.earlier_call(at, |called| called == name).and_then(|call| self.first_argument(call))
            }
            (Slot::Around(name), Some(at)) => self.arguments_around(at, name).into_iter().next(),
            (Slot::Word(Word::Receiver), Some(at)) => self.receiver(at),
            _ => None,
        };
        one.into_iter().collect()
    }

    /// The keys of a slot that holds no expression.
    pub fn plain_keys(&self, slot: &Slot, subject: Subject) -> Vec<Key> {
        match slot {
            Slot::Fixed(names) => names.iter().map(Key::text).collect(),
            Slot::TypeArgument(position) => {
                let arguments = match (&subject.spot.form, subject.spot.at) {
                    (Form::Heir { arguments, .. }, _) => arguments.clone(),
                    (_, at) => at.map(|at| self.type_arguments(at, &[])).unwrap_or_default(),
                };
                arguments
                    .into_iter()
                    .nth(*position)
                    .flatten()
                    .map(|found| self.key_of_type(&found))
                    .into_iter()
                    .collect()
            }
            Slot::TypeOf(inner) => {
                let values = self.values_in(inner, subject);
                if values.is_empty() && matches!(**inner, Slot::Word(Word::Receiver)) {
                    return self.word(Word::Class, subject).into_iter().collect();
                }
                let types = values.into_iter().flat_map(|value| self.receivers.types(value));
                types.filter_map(|found| self.key_of_content(&found)).collect()
            }
            Slot::Word(Word::Parameter) => match (&subject.spot.form, subject.spot.at, subject.function) {
                (Form::Call, Some(call), _) => self.closure_keys(call),
                (_, _, function) => function.map(|function| self.parameter_keys(function)).unwrap_or_default(),
            },
            Slot::Word(word) => self.word(*word, subject).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    fn word(&self, word: Word, Subject { spot, function, class, .. }: Subject) -> Option<Key> {
        let graph = self.graph;
        let facts = graph.facts(spot.tie.file);
        match word {
            Word::Own => Some(self.key_of(class.or(function)?)),
            Word::Class => Some(self.key_of(receivers::class_around(graph, spot.tie)?)),
            Word::Root => Some(self.key_of(receivers::root_class(graph, spot.at?)?)),
            Word::Previous => {
                let previous = self.receiver(spot.at?)?;
                let class = receivers::root_class(graph, previous)?;
                Some(self.key_of(classes::member(graph, class, &facts.last_name(previous.expr)?)?))
            }
            Word::Call => Some(Key::text(spot.name.as_str())),
            Word::Method => Some(Key::text(graph.name(function?))),
            Word::File => Some(Key::text(paths::stem(graph.path(spot.tie.file)))),
            Word::Label => match facts[*facts.arguments(spot.at?.expr).first()?] {
                Expr::Named { name, .. } => Some(Key::text(name.as_str())),
                Expr::Pair { key, .. } => facts.literal(key).map(Key::text),
                _ => None,
            },
            Word::Arguments => Key::shown_as(written::arguments(graph, spot.at?, 0)),
            Word::Rest => Key::shown_as(written::arguments(graph, spot.at?, 1)),
            Word::Chain => {
                let links: Vec<String> = self.later_calls(spot.at?).map(|call| written::link(graph, call)).collect();
                Key::shown_as(links.join(", "))
            }
            Word::Cron => {
                let at = spot.at?;
                let fields = receivers::pairs(graph, at).into_iter().map(|(_, value)| value);
                let values = slots::positional(facts, at.expr).map(|argument| at.with(argument)).chain(fields);
                values.filter_map(|value| values::text(graph, value)).find(|text| cron::is_cron(text)).map(Key::text)
            }
            Word::Receiver | Word::Parameter => None,
        }
    }

    pub fn parameter_keys(&self, function: SymbolId) -> Vec<Key> {
        let body = self.graph.def(function).and_then(|def| def.body);
        body.map(|body| self.first_parameter(self.graph[function].file, body)).unwrap_or_default()
    }

    /// Those of the parameter of a closure that is a call's first argument.
    fn closure_keys(&self, call: At) -> Vec<Key> {
        match self.first_argument(call).map(|argument| self.graph.facts(call.file)[argument.expr]) {
            Some(Expr::Function(body)) => self.first_parameter(call.file, body),
            _ => Vec::new(),
        }
    }

    fn first_parameter(&self, file: FileId, body: ScopeId) -> Vec<Key> {
        let callable = self.graph.facts(file)[body].callable.as_ref();
        let declared = callable.and_then(|callable| callable.params.first()?.declared.known());
        let types = declared.map(|declared| self.written_types(At::new(file, declared))).unwrap_or_default();
        types.iter().map(|found| self.key_of_type(found)).collect()
    }

    pub fn key_of(&self, symbol: SymbolId) -> Key {
        Key { id: Some(Id::Symbol(symbol)), label: self.graph.name(symbol).into(), symbol: Some(symbol) }
    }

    pub fn key_of_type(&self, found: &Type) -> Key {
        let argument = found.arguments.first().and_then(|argument| argument.as_ref()?.symbol());
        match (found.name, argument) {
            (TypeName::Own(generic), Some(argument)) => Key {
                id: Some(Id::Applied(generic, argument)),
                label: format!("{}<{}>", self.graph.name(generic), self.graph.name(argument)),
                symbol: Some(generic),
            },
            (TypeName::Own(class), None) => self.key_of(class),
            (TypeName::Library(path), _) => Key::text(path.rsplit('.').next().unwrap_or_default()),
        }
    }

    /// One of the project's types, or the first in a library's list or query.
    fn key_of_content(&self, found: &Type) -> Option<Key> {
        match found.name {
            TypeName::Own(_) => Some(self.key_of_type(found)),
            TypeName::Library(_) => found.symbols().first().map(|&content| self.key_of(content)),
        }
    }

    pub fn key_at(&self, origin: &Origin) -> Key {
        let graph = self.graph;
        if let Some(text) = values::text(graph, origin.at).filter(|text| !text.is_empty()) {
            return Key { symbol: origin.constant, ..Key::text(text) };
        }
        let label = written::value(graph, origin.at);
        match origin.code.or(origin.constant).or_else(|| self.class_made(origin.at)) {
            Some(symbol) if graph[symbol].kind.is_value() && self.is_quantity(origin.at) => {
                Key { label, ..self.key_of(symbol) }
            }
            Some(symbol) => self.key_of(symbol),
            None => match self.outside_name(origin.at) {
                Some(name) if self.mechanism.kind != WorkerKind::Schedule => Key::text(name),
                name => Key { id: name.map(Id::Text), label, symbol: None },
            },
        }
    }

    /// A number says more than the name of the constant that holds it.
    fn is_quantity(&self, at: At) -> bool {
        matches!(
            self.graph.facts(at.file)[at.expr],
            Expr::Literal { kind: LiteralKind::Number, .. } | Expr::Binary { .. }
        )
    }

    /// The project's class that a call makes an instance of.
    pub fn class_made(&self, call: At) -> Option<SymbolId> {
        let facts = self.graph.facts(call.file);
        values::class(self.graph, call.with(values::callee(facts, call.expr)?))
    }

    /// The last name of something that a library defines, or of the library's class that is made.
    fn outside_name(&self, at: At) -> Option<String> {
        let facts = self.graph.facts(at.file);
        let named = if let Expr::New { class, .. } = facts[at.expr] { class } else { at.expr };
        let is_outside = |link: ExprId| match facts[link] {
            Expr::Name { .. } => facts.local_binding(link).is_none_or(|it| matches!(it.bound, Bound::Alias(_))),
            Expr::Member { .. } | Expr::Module(_) | Expr::Namespace(_) => true,
            _ => false,
        };
        let is_plain = receivers::chain(facts, named).all(|link| is_outside(link) && !facts.is_receiver(link));
        facts.last_name(named).filter(|_| is_plain).map(|name| name.to_string())
    }
}
