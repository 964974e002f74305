//! State and class diagrams.

use crate::analyse::{Hierarchy, Source, StateMachine, Transition};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{Name, SymbolId, SymbolKind, Visibility};
use crate::write::wiki::page::Page;
use crate::write::wiki::{markdown, mermaid};
use std::cmp::Reverse;
use std::fmt::Write;

pub const MAX_CLASSES: usize = 14;
const MAX_METHODS: usize = 3;
const MAX_STATES: usize = 18;
const MAX_ARROWS: usize = 36;

/// Where a transition starts, as Markdown.
pub fn source(page: &Page, from: &Source) -> String {
    match from {
        Source::Start => page.text("feature.new_object").to_owned(),
        Source::State(state) => markdown::code(state),
        Source::Unknown { except } => unknown(page, except, markdown::code),
    }
}

fn unknown(page: &Page, except: &[Name], show: fn(&str) -> String) -> String {
    if except.is_empty() {
        return page.text("feature.unknown_state").to_owned();
    }
    page.say("feature.unknown_except", &[("states", &page.list(except.iter().map(|it| show(it)), 3))])
}

/// The diagram, and how many transitions it has no room for.
pub fn states(page: &Page, machine: &StateMachine) -> (String, usize) {
    let states = &machine.states[..machine.states.len().min(MAX_STATES)];
    let id = |state: &Name| states.iter().position(|it| it == state).map(|at| format!("s{at}"));
    let mut arrows = Vec::<(String, String, Vec<&str>)>::new();
    let mut unknowns = Vec::new();
    let mut not_drawn = 0;
    for Transition { from, to, by, event, .. } in &machine.transitions {
        let Some(to) = id(to).filter(|_| arrows.len() < MAX_ARROWS) else {
            not_drawn += 1;
            continue;
        };
        let from = match from {
            Source::Start => Some("[*]".to_owned()),
            Source::State(state) => id(state),
            Source::Unknown { except } => {
                if !unknowns.contains(&except) {
                    unknowns.push(except);
                }
                unknowns.iter().position(|it| *it == except).map(|at| format!("u{at}"))
            }
        };
        let Some(from) = from else {
            not_drawn += 1;
            continue;
        };
        // A table or a default value is no function: its name on every arrow would say nothing.
        let label = event.or(page.graph[*by].kind.is_callable().then_some(page.graph[*by].name)).map(|it| it.as_str());
        match arrows.iter_mut().find(|arrow| arrow.0 == from && arrow.1 == to) {
            Some((.., labels)) => labels.extend(label.filter(|it| !labels.contains(it))),
            None => arrows.push((from, to, Vec::from_iter(label))),
        }
    }
    let mut text = "stateDiagram-v2\n".to_owned();
    for (at, state) in states.iter().enumerate() {
        let _ = writeln!(text, "  state \"{}\" as s{at}", mermaid::label(state));
    }
    for (at, except) in unknowns.iter().enumerate() {
        let _ = writeln!(text, "  state \"{}\" as u{at}", mermaid::label(&unknown(page, except, str::to_owned)));
    }
    for (from, to, labels) in arrows {
        let label = page.list(labels.iter().map(|&it| it.to_owned()), 2);
        let label = if label.is_empty() { label } else { format!(" : {}", mermaid::label(&label)) };
        let _ = writeln!(text, "  {from} --> {to}{label}");
    }
    if !unknowns.is_empty() {
        let ids: Vec<String> = (0..unknowns.len()).map(|at| format!("u{at}")).collect();
        let _ = writeln!(
            text,
            "  classDef unknown stroke-dasharray:4,font-style:italic\n  class {} unknown",
            ids.join(",")
        );
    }
    (mermaid::fence(&text), not_drawn)
}

/// Nothing for a lone pair, which a list says as well.
pub fn classes(page: &Page, hierarchy: &Hierarchy) -> String {
    if hierarchy.links.len() < 2 {
        return String::new();
    }
    let graph = page.graph;
    let mut types = Vec::new();
    let mut arrows = String::new();
    for &(subtype, supertype, kind) in &hierarchy.links {
        let [above, below] = [supertype, subtype].map(|it| {
            types.iter().position(|&known| known == it).unwrap_or_else(|| {
                types.push(it);
                types.len() - 1
            })
        });
        let _ = writeln!(arrows, "  c{above} {} c{below}", if kind.inherits_code() { "<|--" } else { "<|.." });
    }
    let mut text = "classDiagram\n  direction LR\n".to_owned();
    for (at, &class) in types.iter().enumerate() {
        let mut name = graph[class].qualified_name.to_string();
        if types.iter().any(|&other| other != class && graph[other].qualified_name == name.as_str()) {
            name = format!("{name}, {}", paths::tail(&graph.file_of(class).path));
        }
        let _ = writeln!(text, "  class c{at}[\"{}\"]", mermaid::label(&name));
        if graph[class].kind.is_contract() {
            let _ = writeln!(text, "  <<{}>> c{at}", graph[class].kind.as_str());
        }
        if hierarchy.links.iter().any(|&(_, supertype, _)| supertype == class) {
            for method in main_methods(page, class) {
                let _ = writeln!(text, "  c{at} : {}()", graph[method].name);
            }
        }
    }
    let targets = types.iter().enumerate().map(|(at, &class)| (format!("c{at}"), page.target_of(class)));
    mermaid::fence(&(text + &arrows + &mermaid::node_pages(targets)))
}

/// Those that subtypes replace most. Members take no escapes, so only plain names are shown.
fn main_methods(page: &Page, class: SymbolId) -> Vec<SymbolId> {
    let graph = page.graph;
    let is_plain = |name: &str| {
        !name.starts_with('_')
            && !name.ends_with('_')
            && name.len() <= 30
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let is_shown = |&it: &SymbolId| {
        graph[it].kind == SymbolKind::Method && graph[it].visibility != Visibility::Private && is_plain(&graph[it].name)
    };
    let mut methods: Vec<SymbolId> = graph.children(class).filter(is_shown).collect();
    methods.order_by(|&it| {
        let overrides = graph.overriders(it).filter(|&overrider| graph.is_own(overrider));
        Reverse((overrides.count().checked_ilog2(), page.analysis.importance(it) / 16))
    });
    methods.dedup_by_key(|it| graph[*it].name);
    methods.truncate(MAX_METHODS);
    methods
}
