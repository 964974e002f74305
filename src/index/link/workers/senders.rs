//! What publishes, enqueues or runs by name, and which listeners hear it.

use super::keys::{Id, Key, Subject};
use super::listeners::Listener;
use super::origins::Trail;
use super::reader::Reader;
use super::rules::Rule;
use super::spots::{Form, Spot};
use crate::base::text::{is_among, split_identifier};
use crate::graph::system::{Tie, WorkerKind};
use crate::graph::{Confidence, Name, SymbolId};
use crate::index::CodeGraph;
use crate::index::link::values::{self, At};
use crate::index::link::{CallSite, classes};
use rustc_hash::{FxHashMap, FxHashSet};

/// First words of the methods that load a row, and words that say it may be made instead.
const LOADERS: &str = "find first last take sole";
const MAKERS: &str = "new create initialize";

#[derive(Clone, Copy)]
pub struct Sending {
    pub tie: Tie,
    /// The type or constant by which it names what it sends.
    pub message: Option<SymbolId>,
    /// The last queue on its way that only passes on dead letters.
    pub hop: Option<Hop>,
}

#[derive(Clone, Copy)]
pub struct Hop {
    pub queue: Name,
    /// No handler takes messages from it.
    pub is_delay: bool,
}

/// What is sent under one key.
#[derive(Default)]
struct Sent {
    without_scope: Vec<Sending>,
    /// By the model or emitter, and by each of its bases.
    by_scope: FxHashMap<Id, Vec<Sending>>,
}

/// All that is sent through the mechanisms that share a name.
#[derive(Default)]
pub struct Bus {
    sent: FxHashMap<Id, Sent>,
    /// For a queue, the keys that are routed to it.
    routed: FxHashMap<Id, Vec<(Id, Option<Hop>)>>,
}

impl Bus {
    pub fn heard_by(&self, reader: &Reader, listener: &Listener) -> Vec<Sending> {
        let mut ids: Vec<(Id, Option<Hop>)> = listener.ids().map(|id| (reader.shared(id), None)).collect();
        let mut next = 0;
        while let Some((id, later_hop)) = ids.get(next).cloned() {
            next += 1;
            let matching = self.sent.keys().chain(self.routed.keys()).filter(|sent| matches_pattern(&id, sent));
            let matching = is_pattern(&id).then_some(matching).into_iter().flatten().map(|source| (source, None));
            let routed = self.routed.get(&id).into_iter().flatten().map(|(source, hop)| (source, *hop));
            for (source, hop) in routed.chain(matching) {
                if ids.iter().all(|(known, _)| known != source) {
                    ids.push((source.clone(), later_hop.or(hop)));
                }
            }
        }
        let mut heard = Vec::new();
        for (sent, hop) in ids.iter().filter_map(|(id, hop)| Some((self.sent.get(id)?, *hop))) {
            let is_for_any = !reader.mechanism.paired && reader.mechanism.kind != WorkerKind::Callback;
            heard.extend(sent.without_scope.iter().map(|&sending| Sending { hop, ..sending }));
            match &listener.scope {
                Some(scope) => heard.extend(scope.id.iter().filter_map(|id| sent.by_scope.get(id)).flatten()),
                None if is_for_any => heard.extend(sent.by_scope.values().flatten()),
                None => {}
            }
        }
        if heard.is_empty() { reader.builders_of_payload(listener) } else { heard }
    }
}

impl<'g> Reader<'_, 'g> {
    pub fn send(&self, listeners: &[Listener], bus: &mut Bus) {
        for rule in &self.mechanism.senders {
            for spot in self.spots(rule) {
                self.send_from(rule, &spot, bus);
            }
        }
        for rule in &self.mechanism.forwards {
            for spot in self.spots(rule) {
                self.forward(rule, &spot, listeners, bus);
            }
        }
        if self.mechanism.built {
            self.send_where_built(listeners, bus);
        }
    }

    pub fn tie_of(&self, call: CallSite) -> Tie {
        self.context.tie(call.file, &call.site, Confidence::Inferred)
    }

    fn send_from(&self, rule: &Rule, spot: &Spot, bus: &mut Bus) {
        let start = Trail::default();
        let mut keys = self.keys_with_trails(&rule.key, Subject::at(spot, &start));
        for (name, trail) in self.keys_with_trails(&rule.named, Subject::at(spot, &start)) {
            keys.extend(self.names.find(&name.label).map(|task| (self.key_of(task), trail)));
        }
        for (mut key, trail) in keys {
            if self.mechanism.kind == WorkerKind::Command {
                key = self.command(rule, spot, key);
            }
            if let (Form::Entry, Some(Id::Text(name))) = (&spot.form, &key.id) {
                // It names a method, which has an underscore for each dot.
                key = Key::text(name.replace('.', "_"));
            }
            let scopes = self.keys(&rule.scope, Subject::at(spot, &trail)).into_iter().filter_map(|scope| scope.id);
            let scopes: Vec<Id> = scopes.flat_map(|scope| with_bases(self.graph, scope)).collect();
            if rule.strict && scopes.is_empty() {
                continue;
            }
            let mut tie = trail.outermost_call().map_or(spot.tie, |call| self.tie_of(call));
            if let Some(call) = spot.at.filter(|_| rule.if_new.has(&key.label)) {
                let Some(confidence) = self.saves_new_row(call) else { continue };
                tie.confidence = confidence;
            }
            self.add(key, tie, &scopes, bus);
        }
    }

    /// `None` for a row that was loaded. What a model's own method saves is seldom new.
    fn saves_new_row(&self, call: At) -> Option<Confidence> {
        let facts = self.graph.facts(call.file);
        let Some(row) = values::receiver(facts, call.expr).filter(|&row| !facts.is_receiver(row)) else {
            return Some(Confidence::Guess);
        };
        let origin = values::follow_expr(self.graph, call.with(row));
        let facts = self.graph.facts(origin.file);
        let source = values::callee(facts, origin.expr).and_then(|callee| facts.last_name(callee)).unwrap_or_default();
        let words = split_identifier(&source);
        let is_loaded = words.first().is_some_and(|verb| is_among(verb, LOADERS))
            && !words.iter().any(|word| is_among(word, MAKERS));
        (!is_loaded).then_some(Confidence::Inferred)
    }

    fn add(&self, key: Key, tie: Tie, scopes: &[Id], bus: &mut Bus) {
        let Some(id) = key.id else { return };
        let ids = match id {
            // An envelope's handler passes on what is in it.
            Id::Applied(envelope, content) => vec![id, Id::Symbol(envelope), Id::Symbol(content)],
            _ if self.mechanism.kind == WorkerKind::Event && scopes.is_empty() => with_bases(self.graph, id),
            _ => vec![id],
        };
        for (position, id) in ids.iter().enumerate() {
            let message = key.symbol.filter(|_| position == 0);
            let sent = bus.sent.entry(self.shared(id)).or_default();
            if scopes.is_empty() {
                sent.without_scope.push(Sending { tie, message, hop: None });
            }
            for scope in scopes {
                sent.by_scope.entry(scope.clone()).or_default().push(Sending { tie, message, hop: None });
            }
        }
    }

    /// Copies of a message's type go by its name.
    fn shared(&self, id: &Id) -> Id {
        match *id {
            Id::Symbol(message) if self.mechanism.copies => Id::Text(self.graph.name(message).into()),
            _ => id.clone(),
        }
    }

    fn forward(&self, rule: &Rule, spot: &Spot, listeners: &[Listener], bus: &mut Bus) {
        let start = Trail::default();
        let keys = |slots| self.keys(slots, Subject::at(spot, &start)).into_iter();
        let source = |Key { id, label, .. }| {
            let id = id?;
            let is_delay = || !listeners.iter().flat_map(Listener::ids).any(|heard| *heard == id);
            let hop = rule.dead_letters.then(|| Hop { queue: Name::from(&label), is_delay: is_delay() });
            Some((id, hop))
        };
        for target in keys(&rule.to).filter_map(|key| key.id) {
            bus.routed.entry(target).or_default().extend(keys(&rule.key).filter_map(source));
        }
    }

    /// Services often take the names of their queues from settings, and share only the name of the message's class.
    fn builders_of_payload(&self, listener: &Listener) -> Vec<Sending> {
        let (Some(names), Some(function)) = (&self.mechanism.payloads, listener.code.function()) else {
            return Vec::new();
        };
        let payloads = self.parameter_keys(function.symbol).into_iter().filter_map(|key| key.symbol);
        let payloads = payloads.map(|payload| self.graph.name(payload)).filter(|name| names.fit(name));
        let builder = |&call: &CallSite| {
            let tie = self.context.tie(call.file, &call.site, Confidence::Guess);
            let message = self.class_made(call.at()).filter(|_| self.graph.is_own(tie.symbol))?;
            Some(Sending { tie, message: Some(message), hop: None })
        };
        payloads.flat_map(|name| self.context.lookup.calls(name)).filter_map(builder).collect()
    }

    /// A message that goes through an outbox or a wrapper has lost its type by the time that it is published.
    fn send_where_built(&self, listeners: &[Listener], bus: &mut Bus) {
        let graph = self.graph;
        let (mut seen, mut builders) = (FxHashSet::default(), FxHashSet::default());
        let messages = listeners.iter().filter_map(|listener| listener.key.as_ref()?.symbol);
        let messages = messages.filter(|&message| graph[message].kind.is_type());
        let with_heirs = messages.flat_map(|message| graph.subtypes(message).chain([message]));
        for name in with_heirs.map(|message| graph.name(message)).filter(|&name| seen.insert(name)) {
            for &call in self.context.lookup.calls(name) {
                let tie = self.tie_of(call);
                let Some(class) = self.class_made(call.at()) else { continue };
                let typed = self.receivers.types(call.at()).into_iter().find(|found| found.symbol() == Some(class));
                let key = typed.map_or_else(|| self.key_of(class), |found| self.key_of_type(&found));
                let sent = key.id.as_ref().and_then(|id| bus.sent.get(&self.shared(id)));
                let is_sent_here = !builders.contains(&(tie.symbol, class))
                    && sent.is_some_and(|sent| sent.without_scope.iter().any(|it| it.tie.symbol == tie.symbol));
                if graph.is_own(tie.symbol) && !is_sent_here {
                    builders.insert((tie.symbol, class));
                    self.add(key, tie, &[], bus);
                }
            }
        }
    }
}

fn with_bases(graph: &CodeGraph, id: Id) -> Vec<Id> {
    match id {
        Id::Symbol(class) => classes::with_bases(graph, class).into_iter().map(Id::Symbol).collect(),
        _ => vec![id],
    }
}

fn is_pattern(id: &Id) -> bool {
    matches!(id, Id::Text(text) if text.split('.').any(|word| matches!(word, "*" | "**" | "#")))
}

/// `*` stands for one word between dots, and `#` or `**` for all that follow.
fn matches_pattern(pattern: &Id, sent: &Id) -> bool {
    let (Id::Text(pattern), Id::Text(sent)) = (pattern, sent) else { return false };
    let mut words = sent.split('.');
    for wanted in pattern.split('.') {
        match (wanted, words.next()) {
            ("#" | "**", _) => return sent.ends_with(pattern.rsplit(['#', '*']).next().unwrap_or_default()),
            (_, Some(word)) if wanted == "*" || wanted == word => {}
            _ => return false,
        }
    }
    words.next().is_none()
}
