//! `system/background.md`: what runs on a schedule, from a queue, on an event or as a command.

use super::links::{code_links, unread};
use crate::base::cron::{self, Rhythm};
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::{is_among, shorten, split_identifier};
use crate::graph::SymbolId;
use crate::graph::system::{Detour, Handler, PartKind, Worker, WorkerKind};
use crate::index::stack::{is_ours, manifests, runs_with_product};
use crate::write::wiki::grid::Grid;
use crate::write::wiki::markdown;
use crate::write::wiki::mermaid::{Arrow, Flowchart, NodeId, Shape};
use crate::write::wiki::page::{Drafted, Front, Page};
use serde::Serialize;

const KINDS: [WorkerKind; 7] = [
    WorkerKind::Schedule,
    WorkerKind::Queue,
    WorkerKind::Event,
    WorkerKind::Request,
    WorkerKind::Callback,
    WorkerKind::Startup,
    WorkerKind::Command,
];
const MAX_NODES: usize = 28;
const MAX_ROWS: usize = 300;
const MAX_SENDERS: usize = 3;
const MAX_CALLS: usize = 3;
const MAX_SCRIPTS: usize = 8;
const MAX_COMMAND_CHARS: usize = 80;
/// Words in the name of a script that a scheduler starts.
const PERIODIC: &str = "cron cronjob cronjobs hourly daily nightly weekly monthly periodic";

#[derive(Serialize, Hash)]
struct View {
    unread: String,
    /// Those whose names say that a scheduler starts them.
    scripts: String,
    diagram: String,
    groups: Vec<Group>,
}

#[derive(Serialize, Hash)]
struct Group {
    title: String,
    workers: Grid,
}

pub fn draft(page: &Page) -> Drafted {
    let group = |kind: WorkerKind| {
        let mut workers: Vec<&Worker> = page.graph.system.workers.iter().filter(|worker| worker.kind == kind).collect();
        workers.order_by(|worker| (!worker.is_registered, &worker.trigger));
        let kind: &str = kind.into();
        let title = page.text(&format!("system.{kind}_title")).to_owned();
        (!workers.is_empty()).then(|| Group { title, workers: grid(page, &workers, MAX_ROWS) })
    };
    let view = View {
        unread: unread(page, PartKind::Workers),
        scripts: periodic_scripts(page),
        diagram: event_map(page),
        groups: KINDS.into_iter().filter_map(group).collect(),
    };
    page.note("background.md", Front::new("overview"), &view)
}

pub fn grid(page: &Page, workers: &[&Worker], limit: usize) -> Grid {
    let head = ["system.trigger", "system.handler", "common.purpose", "system.fired_by"];
    Grid::new(page, head, workers, limit, |worker| {
        let mut handler = match &worker.handler {
            Handler::Symbol(symbol) if worker.name.starts_with('/') => page.link_as(*symbol, &worker.name),
            Handler::Symbol(symbol) => page.link(*symbol),
            _ if worker.name != worker.trigger => {
                let what = markdown::code(&shorten(&worker.name, MAX_COMMAND_CHARS));
                page.say("guides.at", &[("what", &what), ("where", &page.place(worker.at))])
            }
            _ => page.place(worker.at),
        };
        if let Some(service) = service_at(page, &worker.at.path) {
            handler = page.say("guides.at", &[("what", &handler), ("where", &markdown::text(service))]);
        }
        [trigger(page, worker), handler, purpose(page, worker), senders(page, worker)]
    })
}

fn trigger(page: &Page, worker: &Worker) -> String {
    let written = markdown::code(&worker.trigger);
    let words = match cron::rhythm(&worker.trigger).filter(|_| worker.kind == WorkerKind::Schedule) {
        None => return written,
        Some(Rhythm::Seconds(1)) => page.text("system.each_second").to_owned(),
        Some(Rhythm::Seconds(n)) => page.say("system.every_seconds", &[("n", &n)]),
        Some(Rhythm::Minutes(1)) => page.text("system.each_minute").to_owned(),
        Some(Rhythm::Minutes(n)) => page.say("system.every_minutes", &[("n", &n)]),
        Some(Rhythm::Hours { every: 1, minute }) => page.say("system.each_hour", &[("minute", &minute)]),
        Some(Rhythm::Hours { every, minute }) => page.say("system.every_hours", &[("n", &every), ("minute", &minute)]),
        Some(Rhythm::Daily(time)) => page.say("system.each_day", &[("time", &time)]),
        Some(Rhythm::Weekly(day, time)) => {
            page.say("system.each_week", &[("day", &page.text(&format!("system.day_{day}"))), ("time", &time)])
        }
        Some(Rhythm::Monthly(day, time)) => page.say("system.each_month", &[("day", &day), ("time", &time)]),
    };
    written + &page.say("flows.notes", &[("notes", &words)])
}

fn purpose(page: &Page, worker: &Worker) -> String {
    match worker.handler.symbol() {
        _ if !worker.is_registered => page.text("system.unregistered").to_owned(),
        _ if !worker.about.is_empty() => markdown::text(&worker.about),
        Some(symbol) => page.summary_of_work(symbol),
        None if worker.starts.is_empty() => String::new(),
        None => {
            let calls = page.list(worker.starts.iter().map(|&callee| page.link(callee)), MAX_CALLS);
            page.say("system.calls", &[("code", &calls)])
        }
    }
}

/// Those that write to the worker's own queue come first.
fn senders(page: &Page, worker: &Worker) -> String {
    let is_direct = |tie: &_| worker.detours.iter().all(|detour| detour.by != *tie);
    let mut groups = vec![code_links(page, worker.fired_by.iter().copied().filter(is_direct), MAX_SENDERS)];
    let mut detours = worker.detours.clone();
    detours.order_by(|detour| detour.queue);
    for alike in detours.chunk_by(|first, second| first.queue == second.queue) {
        let Detour { queue, is_delay, .. } = alike[0];
        let code = code_links(page, alike.iter().map(|detour| detour.by), MAX_SENDERS);
        if !code.is_empty() {
            let key = if is_delay { "system.by_delay" } else { "system.by_dead_letter" };
            groups.push(page.say(key, &[("code", &code), ("queue", &markdown::code(&queue))]));
        }
    }
    groups.retain(|group| !group.is_empty());
    groups.join(page.text("flows.between_notes"))
}

fn periodic_scripts(page: &Page) -> String {
    let inventory = &page.graph.inventory;
    let is_periodic = |name: &str| split_identifier(name).iter().any(|word| is_among(word, PERIODIC));
    let is_script = |path: &str| {
        is_among(paths::file_name(paths::folder(path)), "script scripts bin")
            && is_periodic(paths::stem(path))
            && runs_with_product(path)
    };
    let mut scripts: Vec<String> =
        inventory.paths.iter().filter(|path| is_script(path)).map(|path| page.location(path, 1)).collect();
    for manifest in manifests::read(inventory, is_ours) {
        // A nightly build or release is no work of the application.
        let is_work = |name: &str| {
            is_periodic(name) && !split_identifier(name).iter().any(|word| is_among(word, "build release publish test"))
        };
        for script in manifest.items(&manifest.rule.scripts).into_iter().filter(|script| is_work(&script.name)) {
            let what = markdown::code(&script.name);
            scripts.push(page.say("guides.at", &[("what", &what), ("where", &page.place(script.at))]));
        }
    }
    page.list(scripts.into_iter(), MAX_SCRIPTS)
}

/// `None` also where the project is one service, which goes without saying.
fn service_at<'p>(page: &'p Page, path: &str) -> Option<&'p str> {
    let system = &page.graph.system;
    system.service_of(path).filter(|_| system.services.len() > 1).map(|service| service.name.as_str())
}

/// Who sends each message, and who handles it. Where messages cross between services, it shows just those.
fn event_map(page: &Page) -> String {
    let graph = page.graph;
    let sure_senders = |worker: &Worker| -> Vec<SymbolId> {
        let sure = worker.fired_by.iter().filter(|tie| tie.confidence.is_sure() && graph.is_own(tie.symbol));
        sure.map(|tie| tie.symbol).collect()
    };
    let service_of = |symbol: SymbolId| service_at(page, &graph.file_of(symbol).path);
    let crosses = |worker: &&Worker| {
        let own = service_at(page, &worker.at.path);
        sure_senders(worker).into_iter().filter_map(service_of).any(|sender| own.is_some_and(|own| own != sender))
    };
    let is_message = |worker: &&Worker| matches!(worker.kind, WorkerKind::Queue | WorkerKind::Event);
    let mut workers: Vec<&Worker> = graph.system.workers.iter().filter(is_message).collect();
    workers.retain(|worker| worker.is_registered && !sure_senders(worker).is_empty());
    let is_by_service = workers.iter().any(crosses);
    if is_by_service {
        workers.retain(crosses);
    }
    workers.order_by(|worker| (worker.kind, &worker.trigger));

    let mut chart = Flowchart::new(page, "LR", MAX_NODES);
    // A sender and a handler are drawn apart, so that every arrow runs one way.
    let node = |chart: &mut Flowchart, side: &str, symbol: SymbolId| -> Option<NodeId> {
        match service_of(symbol).filter(|_| is_by_service) {
            Some(service) => {
                let path = graph.system.deployed_named(service).and_then(|part| page.page_of_part(part));
                chart.node(&format!("{side}{service}"), service, Shape::Box, path)
            }
            None => chart.symbol(graph.owner(symbol).unwrap_or(symbol), Shape::Box),
        }
    };
    for worker in workers {
        let handler = worker.handler.symbol().and_then(|symbol| node(&mut chart, ">", symbol));
        // A job that goes by its handler's own name needs no node besides that.
        let is_own_name = !is_by_service && worker.name.split('.').any(|word| worker.trigger.ends_with(word));
        let message = match handler {
            Some(handler) if is_own_name => Some(handler),
            _ => chart.node(&worker.trigger, &worker.trigger, Shape::Round, None),
        };
        if message != handler {
            chart.edge(message, handler, Arrow::Solid, "");
        }
        for sender in sure_senders(worker).into_iter().take(if is_by_service { usize::MAX } else { MAX_SENDERS }) {
            let detour = worker.detour(Some(sender));
            let mut from = node(&mut chart, "<", sender);
            let mut label = "";
            if let Some(Detour { queue, is_delay, .. }) = detour {
                let waiting = chart.node(&queue, &queue, Shape::Round, None);
                chart.edge(from, waiting, Arrow::Solid, "");
                from = waiting;
                label = page.text(if is_delay { "system.on_expiry" } else { "system.dead_letters" });
            }
            chart.edge(from, message, Arrow::Solid, label);
        }
    }
    chart.finish()
}
