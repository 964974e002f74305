//! How the system's parts differ. They are matched by name, so code that only moves changes none.

use super::Status;
use super::documents::Rewritten;
use super::files::ChangedFiles;
use crate::base::order::Order;
use crate::graph::system::{Handler, Part, Place, WorkerKind};
use crate::graph::{Graph, Name, SymbolId};
use crate::write::describe::{shown_part, shown_path};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

const GUARD: &str = "guard";
const COLUMN: &str = "column";
const CODE: &str = "code";
const LINES: &str = "lines";
/// What an added part is introduced with.
const INTRODUCING: &[&str] = &[GUARD, COLUMN, "writes", "default", "handler", "schedule", "uses"];

#[derive(Debug, Serialize)]
pub struct PartChange {
    pub status: Status,
    /// As in a part's id, but `screen` for a route that is one.
    pub kind: &'static str,
    pub name: String,
    /// For a deleted part, as it was.
    #[serde(flatten)]
    pub at: Place,
    /// A route that has lost a guard and gained none.
    pub unguarded: bool,
    pub details: Vec<Detail>,
    #[serde(skip)]
    pub old: Option<Part>,
    #[serde(skip)]
    pub new: Option<Part>,
}

/// One thing about a part that differs: a guard, a column, a default.
#[derive(Debug, Serialize)]
pub struct Detail {
    pub status: Status,
    pub what: &'static str,
    /// These three may be empty.
    pub name: String,
    pub before: String,
    pub after: String,
}

/// Whose code must heed a changed table or setting.
#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    Writers,
    AllUsers,
}

/// All that is compared of a part: by what it is and its name, a value.
type Facets = BTreeMap<(&'static str, String), String>;

pub struct Comparison<'a> {
    pub before: &'a Graph,
    pub now: &'a Graph,
    pub files: &'a ChangedFiles,
    /// The symbols whose text differs.
    pub modified: &'a FxHashSet<SymbolId>,
    pub rewritten: &'a Rewritten,
}

impl Comparison<'_> {
    /// What needs a look comes first.
    pub fn changes(&self) -> Vec<PartChange> {
        let mut by_name: BTreeMap<(&'static str, String), [Vec<Part>; 2]> = BTreeMap::new();
        for (side, graph) in [self.before, self.now].into_iter().enumerate() {
            for part in graph.system.parts().filter(|part| !matches!(part, Part::Column(..))) {
                by_name.entry(identity(graph, part)).or_default()[side].push(part);
            }
        }
        let mut changes = Vec::new();
        for ((kind, name), [old, new]) in by_name {
            for (old, new) in self.paired(old, new) {
                changes.extend(self.change(kind, &name, old, new));
            }
        }
        changes.order_by(|change| {
            let is_only_code = change.details.iter().all(|detail| matches!(detail.what, CODE | "reads" | "writes"));
            (!change.unguarded, change.status == Status::Modified && is_only_code, change.status != Status::Deleted)
        });
        changes
    }

    /// Parts that share a name, as an event's listeners do, are told apart by their file and handler.
    fn paired(&self, old: Vec<Part>, new: Vec<Part>) -> Vec<(Option<Part>, Option<Part>)> {
        if let ([old], [new]) = (&old[..], &new[..]) {
            return vec![(Some(*old), Some(*new))];
        }
        let mark = |graph: &Graph, part| (graph.place_of_part(part).path, handler_name(graph, part));
        let mut waiting: FxHashMap<(Name, String), Vec<Part>> = FxHashMap::default();
        old.iter().rev().for_each(|&part| waiting.entry(mark(self.before, part)).or_default().push(part));
        let partner = |part| (waiting.get_mut(&mark(self.now, part)).and_then(Vec::pop), Some(part));
        let mut pairs: Vec<_> = new.into_iter().map(partner).collect();
        let mut alone = waiting.into_values().flatten().collect::<BTreeSet<Part>>();
        // What is left on both sides has moved or been renamed.
        for pair in pairs.iter_mut().filter(|pair| pair.0.is_none()) {
            pair.0 = alone.pop_first();
        }
        pairs.extend(alone.into_iter().map(|part| (Some(part), None)));
        pairs
    }

    fn change(&self, kind: &'static str, name: &str, old: Option<Part>, new: Option<Part>) -> Option<PartChange> {
        let (status, at, details) = match (old, new) {
            (Some(old), Some(new)) => {
                let details = Some(self.details(old, new)).filter(|details| !details.is_empty())?;
                (Status::Modified, self.now.place_of_part(new), details)
            }
            (None, new) => {
                let mut details = differing(Facets::new(), facets(self.now, new?));
                details.retain(|detail| INTRODUCING.contains(&detail.what));
                (Status::Added, self.now.place_of_part(new?), details)
            }
            (Some(old), None) => (Status::Deleted, self.before.place_of_part(old), Vec::new()),
        };
        let has_guard = |status| details.iter().any(|detail| detail.what == GUARD && detail.status == status);
        let unguarded = has_guard(Status::Deleted) && !has_guard(Status::Added);
        Some(PartChange { status, kind, name: name.into(), at, unguarded, details, old, new })
    }

    fn details(&self, old: Part, new: Part) -> Vec<Detail> {
        let mut details = differing(facets(self.before, old), facets(self.now, new));
        let plain = |what, name: &str| Detail {
            status: Status::Modified,
            what,
            name: name.into(),
            before: String::new(),
            after: String::new(),
        };
        if self.has_other_code(old, new) {
            details.push(plain(CODE, ""));
        }
        if details.is_empty() {
            details.extend(self.rewritten.files_for(new).map(|path| plain(LINES, &path)));
        }
        details
    }

    fn has_other_code(&self, old: Part, new: Part) -> bool {
        let (before, now) = (&self.before.system, &self.now.system);
        if let (Some(Handler::Inline(old)), Some(Handler::Inline(new))) = (before.handler_of(old), now.handler_of(new))
        {
            let Some(texts) = self.files.get(&self.now[new.file].path).filter(|texts| texts.old.is_some()) else {
                return false;
            };
            let [old, new] = [(&texts.old, old), (&texts.new, new)].map(|(text, inline)| {
                let lines = (1..).zip(text.as_deref().unwrap_or("").lines());
                lines
                    .filter(|(number, _)| inline.lines.contains(number))
                    .map(|(_, line)| line.trim())
                    .collect::<Vec<_>>()
            });
            return old != new;
        }
        let (starts, handler) = match new {
            Part::Route(route) => (&now[route].starts, &now[route].handler),
            Part::Worker(worker) => (&now[worker].starts, &now[worker].handler),
            _ => return false,
        };
        starts.iter().copied().chain(handler.symbol()).any(|symbol| self.modified.contains(&symbol))
    }
}

/// A schedule goes by its handler, since its times may be what changes.
fn identity(graph: &Graph, part: Part) -> (&'static str, String) {
    let system = &graph.system;
    match part {
        Part::Route(route) if system[route].is_page() => ("screen", shown_path(&system[route], &system[route].path)),
        Part::Worker(worker) if system[worker].kind == WorkerKind::Schedule => {
            (part.kind(), system[worker].name.clone())
        }
        _ => (part.kind(), shown_part(system, part)),
    }
}

fn handler_name(graph: &Graph, part: Part) -> String {
    let symbol = graph.system.handler_of(part).and_then(Handler::symbol);
    symbol.map(|symbol| graph.qualified_name(symbol).into()).unwrap_or_default()
}

fn facets(graph: &Graph, part: Part) -> Facets {
    let system = &graph.system;
    let mut facets = Facets::new();
    let mut add = |what, name: &str, value: &str| {
        if !name.is_empty() || !value.is_empty() {
            facets.insert((what, name.into()), value.into());
        }
    };
    add("handler", "", &handler_name(graph, part));
    match part {
        Part::Route(route) => {
            let route = &system[route];
            route.guards.iter().for_each(|guard| add(GUARD, &guard.name, ""));
            route.writes.iter().for_each(|&table| add("writes", &system[table].name, ""));
            let only_read = route.reads.iter().filter(|table| !route.writes.contains(table));
            only_read.for_each(|&table| add("reads", &system[table].name, ""));
        }
        Part::Table(table) => {
            for column in &system[table].columns {
                let target = column.references.as_ref().filter(|_| !column.is_guess);
                let target = target.map(|table| format!(" references {table}")).unwrap_or_default();
                add(COLUMN, &column.name, format!("{}{target}", column.type_name).trim());
            }
        }
        Part::Worker(worker) => {
            let worker = &system[worker];
            if worker.kind == WorkerKind::Schedule {
                add("schedule", "", &worker.trigger);
            }
            // Whatever saves a model sets its callbacks going.
            let senders =
                worker.fired_by.iter().filter(|tie| worker.kind != WorkerKind::Callback && graph.is_core(tie.symbol));
            senders.for_each(|tie| add("sender", graph.qualified_name(tie.symbol), ""));
        }
        Part::Setting(position) => add("default", "", system.settings[position].default.as_deref().unwrap_or("")),
        Part::Service(position) => system.services[position].uses.iter().for_each(|used| add("uses", used, "")),
        Part::Column(..) | Part::Outside(_) => {}
    }
    facets
}

fn differing(mut old: Facets, new: Facets) -> Vec<Detail> {
    let mut details = Vec::new();
    for (key, after) in new {
        let (status, before) =
            old.remove(&key).map_or((Status::Added, String::new()), |before| (Status::Modified, before));
        if status == Status::Added || before != after {
            details.push(Detail { status, what: key.0, name: key.1, before, after });
        }
    }
    let gone = |((what, name), before)| Detail { status: Status::Deleted, what, name, before, after: String::new() };
    details.splice(0..0, old.into_iter().map(gone));
    details
}

impl PartChange {
    /// What a table gains matters only to its writers, and a setting's new reader to nobody else.
    pub(super) fn spread(&self, now: &Graph) -> Option<Spread> {
        let only = |holds: &dyn Fn(&Detail) -> bool| self.details.iter().all(holds);
        match self.old.and(self.new)? {
            Part::Table(_) if only(&|detail| detail.status == Status::Added || detail.what == LINES) => {
                Some(Spread::Writers)
            }
            Part::Setting(_) if only(&|detail| detail.what == LINES && now.file_at(&detail.name).is_some()) => None,
            Part::Table(_) | Part::Setting(_) => Some(Spread::AllUsers),
            _ => None,
        }
    }

    /// The parts of the earlier system that are gone with this change.
    pub(super) fn lost(&self, before: &Graph) -> Vec<Part> {
        match self.old {
            Some(old) if self.new.is_none() => vec![old],
            Some(Part::Table(table)) => {
                let is_dropped = |name: &str| {
                    self.details.iter().any(|it| it.what == COLUMN && it.status == Status::Deleted && it.name == name)
                };
                let columns = before.system[table].columns.iter().enumerate();
                columns.filter(|(_, column)| is_dropped(&column.name)).map(|(at, _)| Part::Column(table, at)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Its details in words. `code` wraps what comes from the project.
    pub(super) fn phrases(&self, code: impl Fn(&str) -> String) -> Vec<String> {
        let phrase = |Detail { status, what, name, before, after }: &Detail| {
            let subject = if name.is_empty() { what.to_string() } else { format!("{what} {}", code(name)) };
            match status {
                Status::Added => {
                    let sign = if self.status == Status::Added { "" } else { "+ " };
                    format!("{sign}{subject} {}", code(after)).trim_end().to_owned()
                }
                Status::Deleted => format!("- {subject}"),
                _ if *what == LINES => format!("named by changed lines of {}", code(name)),
                _ if before == after => format!("changed {subject}"),
                _ => format!("{subject} {} → {}", code(before), code(after)),
            }
        };
        let mut phrases: Vec<String> = self.details.iter().map(phrase).collect();
        if self.kind == "route"
            && self.status == Status::Added
            && self.details.iter().all(|detail| detail.what != GUARD)
        {
            phrases.insert(0, "no guard found".into());
        }
        phrases
    }
}
