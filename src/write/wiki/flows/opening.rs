//! What stands before a flow's steps: a title from its trigger, and who sets it off.

use super::deed;
use crate::analyse::{Flow, Tracer};
use crate::base::text::shorten;
use crate::graph::system::{Handler, Part, WorkerKind};
use crate::write::describe::shown_label;
use crate::write::wiki::page::Page;
use crate::write::wiki::system::code_links;
use crate::write::wiki::{guides, markdown};

/// A longer summary is left to the text below the title.
const MAX_SUMMARY_CHARS: usize = 60;
const MAX_SENDERS: usize = 3;
const FEW_STEPS: usize = 4;

/// For a heading.
pub fn title(page: &Page, flow: &Flow) -> String {
    let system = &page.graph.system;
    match flow.trigger {
        Some(Part::Route(route)) => {
            let trigger = markdown::code(&shown_label(&system[route]));
            let summary = system[route].summary.trim_end_matches(['.', '。']);
            if summary.is_empty() || shorten(summary, MAX_SUMMARY_CHARS) != summary {
                return trigger;
            }
            page.say("flows.titled", &[("summary", &markdown::text(summary)), ("trigger", &trigger)])
        }
        Some(Part::Worker(worker)) => {
            let worker = &system[worker];
            let name = markdown::code(&worker.name);
            let key = if worker.kind == WorkerKind::Schedule { "flows.on_schedule" } else { "flows.on_message" };
            if worker.name.starts_with(&worker.trigger) || worker.trigger.ends_with(&worker.name) {
                return name;
            }
            page.say(key, &[("name", &name), ("trigger", &markdown::code(&worker.trigger))])
        }
        _ => markdown::code(page.name_of(flow.start)),
    }
}

/// What its first function is for; empty if that has no name, or the title says it.
pub fn about(page: &Page, flow: &Flow) -> String {
    let handler = flow.trigger.and_then(|part| page.graph.system.handler_of(part));
    if matches!(handler, Some(Handler::Inline(_))) {
        return String::new();
    }
    let about = match flow.changes().next() {
        Some(_) => page.prose(&page.describer.summary_as_step(flow.start, true)),
        None => page.summary_of_work(flow.start),
    };
    if title(page, flow).starts_with(about.trim_end_matches(['.', '。'])) { String::new() } else { about }
}

/// Where it comes from, what guards it and what it changes; empty if nothing is known of these.
pub fn lead(page: &Page, flow: &Flow) -> String {
    let system = &page.graph.system;
    let mut sentences = Vec::new();
    match flow.trigger {
        Some(Part::Route(route)) => {
            if let Some((code, screen)) = Tracer::new(page.graph, page.analysis).origin(route) {
                let code = page.link_as(code, page.name_of(code));
                let screen = screen.map(|screen| markdown::code(&system[screen].path));
                let key = if screen.is_some() { "flows.from_screen" } else { "flows.from_code" };
                sentences.push(page.say(key, &[("screen", &screen.unwrap_or_default()), ("code", &code)]));
            }
            if !system[route].guards.is_empty() {
                sentences.push(page.say("flows.guarded", &[("guards", &guides::guards(page, &system[route].guards))]));
            }
        }
        Some(Part::Worker(worker)) => {
            let code = code_links(page, system[worker].fired_by.iter().copied(), MAX_SENDERS);
            if !code.is_empty() {
                sentences.push(page.say("flows.fired_by", &[("code", &code)]));
            }
        }
        _ => return String::new(),
    }
    sentences.extend(changes(page, flow));
    sentences.join(page.text("guides.sentence_gap"))
}

/// One sentence with all its changes, if the steps are too many to show them at a glance.
fn changes(page: &Page, flow: &Flow) -> Option<String> {
    let mut by_verb: Vec<(String, Vec<String>)> = Vec::new();
    for (part, role) in flow.changes() {
        let verb = deed(page, part, role);
        match by_verb.iter_mut().find(|(known, _)| *known == verb) {
            Some((_, parts)) => parts.push(page.link_part(part)),
            None => by_verb.push((verb, vec![page.link_part(part)])),
        }
    }
    let clauses: Vec<String> = by_verb.iter().map(|(verb, parts)| format!("{verb} {}", page.all_of(parts))).collect();
    let changes = clauses.join(page.text("flows.between_notes"));
    (flow.steps.len() > FEW_STEPS && !clauses.is_empty()).then(|| page.say("flows.changes", &[("changes", &changes)]))
}
