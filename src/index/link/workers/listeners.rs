//! Each handler of a mechanism, with what it listens for.

use super::code::{Code, Function, Handed};
use super::keys::{Id, Key, Subject};
use super::reader::Reader;
use super::rules::{Registration, Rule, Slot, Word};
use super::spots::{Form, Spot};
use crate::base::{cron, text};
use crate::graph::system::{Place, Tie, WorkerKind};
use crate::graph::{DefFlags, SymbolId, SymbolKind};
use crate::index::formats::Content;
use crate::index::link::{receivers, values};

#[derive(Clone)]
pub struct Listener {
    pub rule: &'static Rule,
    pub code: Code,
    pub key: Option<Key>,
    /// Other names that a sender may use.
    pub aliases: Vec<Key>,
    /// The model or emitter that it listens to; any if there is none.
    pub scope: Option<Key>,
    pub trigger: String,
    pub about: String,
    /// Where it is declared or registered.
    pub at: Place,
    /// The call that schedules or enqueues it as it registers it.
    pub scheduled_by: Option<Tie>,
    /// It was found by its class's base or folder, which says less than a registration does.
    pub is_by_class: bool,
    pub is_registered: bool,
}

impl<'g> Reader<'_, 'g> {
    pub fn listeners(&self) -> Vec<Listener> {
        let mut listeners = Vec::new();
        for rule in &self.mechanism.handlers {
            for spot in self.spots(rule).iter().filter(|spot| self.graph.is_own(spot.tie.symbol)) {
                listeners.extend(self.listeners_at(rule, spot));
            }
            listeners.extend(self.timetabled(rule));
        }
        if self.mechanism.registered == Registration::Alike && !listeners.iter().any(|it| it.is_registered) {
            listeners.iter_mut().for_each(|listener| listener.is_registered = true);
        }
        listeners
    }

    fn listeners_at(&self, rule: &'static Rule, spot: &Spot) -> Vec<Listener> {
        let handed = self.handed(rule, spot);
        let has_overloads = handed.len() > 1 && matches!(spot.form, Form::Heir { .. }) && rule.map.is_empty();
        let mut listeners: Vec<Listener> = handed.iter().flat_map(|it| self.listeners_for(rule, spot, it)).collect();
        if has_overloads && listeners.iter().any(|listener| self.takes_its_key(listener)) {
            listeners.retain(|listener| self.takes_its_key(listener));
        }
        listeners
    }

    /// Whether the handler's first parameter is its message, or something around that.
    fn takes_its_key(&self, listener: &Listener) -> bool {
        let (Some(function), Some(key)) = (listener.code.function(), &listener.key) else { return false };
        let signature = self.graph.signature(function.symbol);
        let name = key.symbol.map_or(key.label.as_str(), |message| self.graph.name(message));
        let parameters = signature.split_once('(').map_or("", |(_, parameters)| parameters);
        parameters.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == name)
    }

    fn listeners_for(&self, rule: &'static Rule, spot: &Spot, handed: &Handed) -> Vec<Listener> {
        let function = handed.code.function();
        let subject = Subject {
            function: function.map(|function| function.symbol),
            class: function.and_then(|function| function.class),
            mark: function.and_then(|function| function.mark),
            ..Subject::at(spot, &handed.trail)
        };
        let mut keys = handed.key.clone().map_or_else(|| self.keys(&rule.key, subject), |key| vec![key]);
        if self.mechanism.kind == WorkerKind::Command {
            keys = keys.into_iter().map(|key| self.command(rule, spot, key)).collect();
        }
        let mut triggers: Vec<String> = self.keys(&rule.trigger, subject).into_iter().map(|key| key.label).collect();
        triggers.dedup();
        // A folder or a field's name alone is too little to go by.
        if (rule.strict || matches!(spot.form, Form::Class | Form::Entry)) && keys.is_empty() && triggers.is_empty() {
            return Vec::new();
        }
        if rule.row && !triggers.iter().any(|trigger| cron::is_cron(trigger)) {
            return Vec::new();
        }
        // An object that a loop makes of a row says no more than that row does.
        let is_listed = |row| {
            let spot = Spot { at: Some(row), tie: Tie { file: row.file, ..spot.tie }, ..spot.clone() };
            !self.handed(rule, &spot).is_empty()
                && !self.keys(&rule.trigger, Subject::at(&spot, &handed.trail)).is_empty()
        };
        if spot.form == Form::Entry && handed.trail.rows().any(is_listed) {
            return Vec::new();
        }
        let tie = handed.trail.outermost_call().map_or(spot.tie, |call| self.tie_of(call));
        if !self.graph.is_own(tie.symbol) {
            return Vec::new();
        }
        let schedules = rule.enqueues || self.mechanism.kind == WorkerKind::Schedule;
        let listener = Listener {
            aliases: self.keys(&rule.alias, subject),
            about: self.about(rule, subject),
            scheduled_by: Some(tie).filter(|_| schedules && spot.form == Form::Call),
            is_by_class: matches!(spot.form, Form::Heir { .. } | Form::Class) && rule.map.is_empty(),
            is_registered: spot.form == Form::Call || function.is_none_or(|function| self.is_registered(function)),
            ..Listener::new(rule, handed.code.clone(), triggers.join(", "), tie.place(self.graph))
        };
        let scopes = or_none(self.keys(&rule.scope, subject));
        let mut listeners = Vec::new();
        for key in or_none(keys) {
            for scope in &scopes {
                listeners.push(self.with_key(spot, listener.clone(), key.clone(), scope.clone()));
            }
        }
        listeners
    }

    fn about(&self, rule: &Rule, subject: Subject<'_>) -> String {
        let mut origins = rule.about.0.iter().flat_map(|slot| self.origins_in(slot, subject));
        origins.find_map(|origin| values::text(self.graph, origin.at)).map(|it| text::one_line(&it)).unwrap_or_default()
    }

    fn with_key(&self, spot: &Spot, listener: Listener, key: Option<Key>, scope: Option<Key>) -> Listener {
        let name = match &key {
            Some(key) if listener.trigger.is_empty() => key.label.clone(),
            None if listener.trigger.is_empty() => spot.name.to_string(),
            _ => listener.trigger.clone(),
        };
        let shown_scope = scope.as_ref().filter(|_| !self.mechanism.paired);
        let trigger = shown_scope.map_or_else(|| name.clone(), |scope| format!("{name} ({})", scope.label));
        Listener { key, scope, trigger, ..listener }
    }

    /// A command's name without its arguments, after the groups that it is declared in.
    pub fn command(&self, rule: &Rule, spot: &Spot, key: Key) -> Key {
        let Some(Id::Text(signature)) = &key.id else { return key };
        let groups = rule.prefix.as_ref().zip(spot.at).map(|(group, at)| self.arguments_around(at, group));
        let groups = groups.unwrap_or_default().into_iter().rev().filter_map(|name| values::text(self.graph, name));
        let name = signature.split_whitespace().next().unwrap_or_default().to_owned();
        Key { symbol: key.symbol, ..Key::text(groups.chain([name]).collect::<Vec<_>>().join(":")) }
    }

    fn is_registered(&self, function: Function) -> bool {
        let graph = self.graph;
        let Some(class) = function.class.or(graph.owner(function.symbol)) else { return true };
        let is_base = graph[class].kind.is_contract() || graph[class].flags.contains(DefFlags::ABSTRACT);
        self.mechanism.registered == Registration::Always || is_base || self.is_component(class) || self.is_named(class)
    }

    /// Also through a decorator of the project's own that has such a decorator.
    fn is_component(&self, class: SymbolId) -> bool {
        let graph = self.graph;
        let is_marked = |it| receivers::decorators(graph, it).any(|(name, _)| self.mechanism.components.has(&name));
        let mut own = receivers::decorators(graph, class).filter_map(|(_, at)| receivers::root_class(graph, at));
        is_marked(class) || own.any(is_marked)
    }

    fn is_named(&self, class: SymbolId) -> bool {
        let graph = self.graph;
        let makers = graph.children(class).filter(|&member| graph[member].kind == SymbolKind::Constructor);
        let mut users = makers.chain([class]).flat_map(|target| graph.edges_to(target)).map(|edge| edge.from);
        users.any(|user| !graph.is_test(user) && graph.lineage(user).all(|around| around != class))
    }

    /// The entries of the documents that a rule names.
    fn timetabled(&self, rule: &'static Rule) -> Vec<Listener> {
        let Some(paths) = &rule.document else { return Vec::new() };
        let mut listeners = Vec::new();
        for document in self.graph.documents.iter().filter(|document| paths.fit(&document.path)) {
            let Some(Content::Timetable(entries)) = document.content() else { continue };
            for entry in entries {
                let read = |slot: &Slot| match slot {
                    Slot::Argument(names) => names.iter().find_map(|name| entry.fields.get(name)).cloned(),
                    Slot::Word(Word::Label) => Some(entry.name.clone()),
                    _ => None,
                };
                let Some(name) = rule.named.0.iter().find_map(read) else { continue };
                let Some(trigger) = rule.trigger.0.iter().find_map(read) else { continue };
                let at = Place { path: document.path, line: entry.line };
                listeners.push(Listener::new(rule, Code::Named(name), trigger, at));
            }
        }
        listeners
    }
}

impl Listener {
    fn new(rule: &'static Rule, code: Code, trigger: String, at: Place) -> Self {
        Self {
            rule,
            code,
            key: None,
            aliases: Vec::new(),
            scope: None,
            trigger,
            about: String::new(),
            at,
            scheduled_by: None,
            is_by_class: false,
            is_registered: true,
        }
    }

    /// All that a sender may know it by.
    pub fn ids(&self) -> impl Iterator<Item = &Id> {
        self.key.iter().chain(&self.aliases).filter_map(|key| key.id.as_ref())
    }
}

fn or_none(keys: Vec<Key>) -> Vec<Option<Key>> {
    if keys.is_empty() { vec![None] } else { keys.into_iter().map(Some).collect() }
}
