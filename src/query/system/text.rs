//! The system's parts as text.

use super::records::{RequestRecord, ServiceRecord, SettingRecord, TableRecord, TieRecord, WorkerRecord};
use super::{Kind, Listing};
use crate::base::order::Order;
use crate::base::text::{count, first_of, shorten};
use crate::graph::Confidence;
use crate::graph::system::{Place, Unread};
use crate::query::{Answer, Lines};

const LIMIT_AMONG_ALL: usize = 12;
const LIMIT_OF_ONE_KIND: usize = 200;
/// Of the columns, senders or readers on a part's line.
const NAMES: usize = 4;
const TIES_IN_FULL: usize = 30;
const COMMENT_WIDTH: usize = 100;

/// A part's line, and the lines that give it in full.
struct Item(String, Vec<String>);

impl Answer for Listing<'_> {
    fn write(&self, out: &mut Lines) {
        let record = &self.record;
        let listed = [
            self.section(out, Kind::Services, "Services", &record.services, service),
            self.section(out, Kind::Outside, "Outside systems", &record.outside, |outside| {
                let kind: &str = outside.kind.into();
                Item(format!("{}  {kind}  {}", outside.name, place(outside.at)), ties("used by", &outside.used_by))
            }),
            self.section(out, Kind::Tables, "Tables", &record.tables, table),
            self.section(out, Kind::Workers, "Workers", &record.workers, worker),
            self.section(out, Kind::Settings, "Settings", &record.settings, setting),
            self.section(out, Kind::Requests, "Requests", &record.requests, request),
            self.section(out, Kind::Templates, "Templates", &record.templates, |rendering| {
                Item(format!("{}  rendered by {}", rendering.template, tie(&rendering.by)), Vec::new())
            }),
        ];
        let is_overview = self.request.kind.is_none() && self.request.filter.is_none();
        if is_overview && self.routes > 0 {
            out.heading(format_args!("Routes ({}): ask for that kind to list them.", self.routes));
        } else if !listed.contains(&true) {
            let kind = self.request.kind.map_or("parts of a system", <&str>::from);
            let filter = self.request.filter.as_ref().map(|filter| format!(" with `{filter}` in their name"));
            out.line(format_args!("No {kind}{} were found.", filter.unwrap_or_default()));
        }
        let is_asked =
            |unread: &&Unread| self.request.kind.is_none_or(|kind| <&str>::from(kind) == <&str>::from(unread.parts));
        for unread in record.unread.iter().filter(is_asked) {
            out.heading(unread.sentence());
        }
        out.section(
            "Read only in part, as these lines do not parse",
            record.faults.len(),
            record.faults.iter().take(NAMES).map(|&at| place(at)),
        );
    }
}

impl Listing<'_> {
    /// Whether it listed anything.
    fn section<T>(&self, out: &mut Lines, kind: Kind, title: &str, parts: &[T], item: impl Fn(&T) -> Item) -> bool {
        if parts.is_empty() || self.request.kind.is_some_and(|wanted| wanted != kind) {
            return false;
        }
        let limit = match self.request.limit {
            Some(0) => usize::MAX,
            Some(limit) => limit,
            None if self.request.kind.is_some() => LIMIT_OF_ONE_KIND,
            None => LIMIT_AMONG_ALL,
        };
        out.heading(format_args!("{title} ({})", parts.len()));
        for Item(line, details) in parts.iter().take(limit).map(item) {
            out.item(line);
            details.iter().filter(|_| self.request.filter.is_some()).for_each(|detail| out.indented(2, detail));
        }
        if parts.len() > limit {
            out.item(format_args!("and {} more", parts.len() - limit));
        }
        true
    }
}

fn service(service: &ServiceRecord) -> Item {
    let uses = labelled("uses", service.uses.join(", "));
    Item(format!("{}  {}{uses}", service.name, place(service.at)), Vec::new())
}

fn table(table: &TableRecord) -> Item {
    let model = labelled("model", table.model.as_deref().unwrap_or_default().into());
    let size = count(table.columns.len(), "column");
    let line = format!("{}  {size}{model}  {}  {}", table.name, place(table.at), shorten(table.comment, COMMENT_WIDTH));
    let mut details = Vec::new();
    for column in &table.columns {
        let key = if column.key { "  key" } else { "" };
        let reference =
            labelled("→", column.references.unwrap_or_default().into()) + if column.guess { " (guess)" } else { "" };
        details.push(format!("{}  {}{key}{reference}  {}", column.name, column.type_name, column.comment));
    }
    let mut accesses: Vec<_> = table.accesses.iter().collect();
    accesses.order_by(|access| !access.action.is_write());
    let accesses = accesses.iter().map(|access| format!("{} by {}", <&str>::from(access.action), tie(&access.by)));
    details.extend(cut(accesses.collect()));
    Item(line, details)
}

fn worker(worker: &WorkerRecord) -> Item {
    let kind: &str = worker.kind.into();
    let service = labelled("in", worker.service.unwrap_or_default().into());
    let registered = if worker.registered { "" } else { "  (nothing was found that registers it)" };
    let line = format!("{kind} {}  → {}{service}  {}{registered}", worker.trigger, worker.name, place(worker.at));
    let mut queues: Vec<&str> = worker.detours.iter().map(|detour| detour.queue.as_str()).collect();
    queues.sort_unstable();
    queues.dedup();
    let line = line + &labelled("after it expires or is rejected in", queues.join(", "));
    Item(line + &labelled("from", names(&worker.fired_by)), ties("from", &worker.fired_by))
}

fn setting(setting: &SettingRecord) -> Item {
    let kind: &str = setting.kind.into();
    let default = labelled("default", shorten(&setting.told, COMMENT_WIDTH));
    let comment = shorten(setting.comment, COMMENT_WIDTH);
    let values = setting.values.iter().filter(|_| setting.default != Some(&setting.told));
    let mut details = cut(values.map(|value| format!("{}  {}", value.items.join(", "), place(value.at))).collect());
    details.extend(ties("read by", &setting.read_by));
    Item(format!("{kind} {}{default}  {}  {comment}", setting.name, place(setting.at)), details)
}

fn request(request: &RequestRecord) -> Item {
    let RequestRecord { at, from, method, route, confidence } = request;
    Item(format!("{method} {route}  from {from}  {}{}", place(*at), doubt(*confidence)), Vec::new())
}

fn place(at: Place) -> String {
    format!("{}:{}", at.path, at.line)
}

fn doubt(confidence: Confidence) -> &'static str {
    if confidence.is_sure() { "" } else { " (guess)" }
}

/// Nothing for an empty value.
fn labelled(label: &str, value: String) -> String {
    if value.is_empty() { value } else { format!("  {label} {value}") }
}

fn tie(TieRecord { code, confidence }: &TieRecord) -> String {
    format!("{}  {}:{}{}", code.name, code.path, code.line, doubt(*confidence))
}

fn names(ties: &[TieRecord]) -> String {
    let mut names: Vec<String> = ties.iter().map(|tie| format!("{}{}", tie.code.name, doubt(tie.confidence))).collect();
    names.dedup();
    first_of(&names, NAMES)
}

fn ties(label: &str, ties: &[TieRecord]) -> Vec<String> {
    cut(ties.iter().map(|one| format!("{label} {}", tie(one))).collect())
}

fn cut(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > TIES_IN_FULL {
        let more = format!("and {} more", lines.len() - TIES_IN_FULL);
        lines.truncate(TIES_IN_FULL);
        lines.push(more);
    }
    lines
}
