//! The JSON that the page reads, and the loop that keeps it current. `templates/dashboard/model.js` has its types.

use super::bridges;
use super::layouts::{self, Layouts};
use super::pack::{Packing, Point};
use crate::base::error::Result;
use crate::base::order::Order;
use crate::graph::system::Role;
use crate::graph::{FileId, Graph};
use crate::serve::board::{Board, Desk, Modules, SavedEdit, Violation};
use crate::store::State;
use crate::write::describe::shown_part;
use crate::write::site::highlight::highlight;
use crate::write::site::html::encode;
use crate::write::wiki::feature_title;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;

const TICK: Duration = Duration::from_millis(100);
/// Coverage reports and the end of other processes send no signal, and are looked for this often.
const TICKS_BETWEEN_LOOKS: u32 = 10;
const TICKER_LENGTH: usize = 30;

/// A `state` always follows its `graph`, and lists the files in the same order.
#[derive(Clone, Default, PartialEq)]
pub struct Messages {
    pub graph: Arc<str>,
    pub state: Arc<str>,
}

#[derive(Default)]
struct Feed {
    layouts: Layouts,
    state: Option<State>,
    /// Of the file that `state` has open.
    seal: Option<String>,
    modules: Option<Arc<Modules>>,
    edition: i64,
    messages: Messages,
}

pub fn run(desk: &Desk, sender: &watch::Sender<Messages>) {
    let mut feed = Feed::default();
    for tick in (0..TICKS_BETWEEN_LOOKS).cycle() {
        if sender.receiver_count() > 0 || feed.state.is_none() {
            if let Err(error) = feed.refresh(desk, tick == 0) {
                let message = match feed.modules {
                    Some(_) => json!({"type": "stopped", "trouble": error.to_string()}),
                    None => json!({"type": "waiting", "trouble": desk.trouble()}),
                };
                feed.messages.state = message.to_string().into();
            }
            if *sender.borrow() != feed.messages {
                sender.send_replace(feed.messages.clone());
            }
        }
        std::thread::sleep(TICK);
    }
}

impl Feed {
    fn refresh(&mut self, desk: &Desk, is_due: bool) -> Result<()> {
        let modules = desk.modules()?;
        let is_new = self.modules.replace(modules.clone()).is_none_or(|old| !Arc::ptr_eq(&old, &modules));
        if is_new {
            self.layouts.update(&modules);
            self.messages.graph = graph(&modules, &self.layouts).to_string().into();
        }
        // A connection to a deleted file goes on working, and hears of nothing.
        let kept = self.state.take().filter(|_| self.seal == State::file_seal(&desk.project));
        let is_reopened = kept.is_none();
        if is_reopened && self.seal.is_some() && !State::exists(&desk.project) {
            // A new file would make the deletion of its folder fail.
            crate::driver::watch::let_it_finish(&desk.project);
        }
        let state = kept.map_or_else(|| desk.state().and_then(|it| desk.announce(&it).map(|()| it)), Ok)?;
        if is_reopened {
            self.seal = State::file_seal(&desk.project);
        }
        let edition = state.edition()?;
        if std::mem::replace(&mut self.edition, edition) != edition || is_new || is_due || is_reopened {
            self.messages.state = status(desk, &Board::new(modules, &state)?, &state)?.to_string().into();
        }
        self.state = Some(state);
        Ok(())
    }
}

fn graph(modules: &Modules, layouts: &Layouts) -> Value {
    let whole = |point: &Point| [point.0.round() as i64, point.1.round() as i64];
    let seat =
        |packing: &Packing, id| packing.seats.get(id).map(|(group, at)| json!({"group": group, "at": whole(at)}));
    let position = |file| modules.own.binary_search(&file).ok();
    let (mut files, mut edges) = (Vec::new(), Vec::new());
    for (from, &file) in modules.own.iter().enumerate() {
        let (id, module) = (modules.path(file), &modules[file]);
        files.push(json!({
            "id": id,
            "feature": layouts::feature_key(modules, file),
            "parts": part_names(modules.graph(), file),
            "degree": module.degree(),
            "central": module.is_central,
            "cycle": module.cycle.is_some(),
            "community": seat(&layouts.community, id),
            "folder": seat(&layouts.folder, id),
        }));
        edges.extend(module.uses.iter().filter_map(|it| Some((from, position(it.to)?, it.is_on_cycle))));
    }
    let circles = |packing: &Packing| -> Vec<Value> {
        let groups = packing.groups.iter();
        groups.map(|(key, it)| json!({"key": key, "at": whole(&it.centre), "radius": it.radius().round()})).collect()
    };
    let snapshot = &modules.snapshot;
    let features = modules.own.iter().filter_map(|&it| snapshot.analysis.feature_of(it));
    let supporting = super::TEXT.wording(snapshot.locale).text("supporting").to_owned();
    let mut titles = BTreeMap::from([(layouts::SUPPORTING, supporting)]);
    for feature in features {
        titles
            .entry(feature.name.as_str())
            .or_insert_with(|| feature_title(&snapshot.dictionary, snapshot.locale, feature));
    }
    json!({
        "type": "graph",
        "project": modules.snapshot.project_name,
        "locale": modules.snapshot.locale,
        "files": files,
        "edges": edges,
        "community": circles(&layouts.community),
        "folder": circles(&layouts.folder),
        "features": circles(&layouts.feature),
        "titles": titles,
        "bridges": bridges::between_features(modules),
    })
}

/// The routes, tables and other parts that a file is tied to, by which a search finds it.
fn part_names(graph: &Graph, file: FileId) -> BTreeSet<String> {
    let ties = graph.whole_file(file).flat_map(|symbol| graph.ties_of(symbol));
    ties.filter(|tie| tie.role != Role::Guards).map(|tie| shown_part(&graph.system, tie.part)).collect()
}

fn status(desk: &Desk, board: &Board, state: &State) -> Result<Value> {
    let file = |&file| {
        let status: &crate::serve::board::Status = &board[file];
        let review = status
            .review
            .as_ref()
            .map(|review| json!({"open": review.is_open, "active": review.is_active() && !status.is_stale, "verdict": status.verdict(), "stale": status.is_stale}));
        json!({"test": status.test, "errors": status.errors.len(), "score": board.score(file), "review": review})
    };
    let changes = state.events::<SavedEdit>()?;
    let violations = state.events::<Violation>()?;
    let violations = violations.iter().map(|(id, it)| json!({"id": id, "at": it.at, "act": "out_of_scope"}));
    let saves = changes.iter().take(TICKER_LENGTH).map(|(id, it)| json!({"id": id, "at": it.at, "act": it.kind()}));
    let acts = board.activity.iter().map(|(id, it)| json!({"id": id, "at": it.at, "act": it.act}));
    let mut activity: Vec<Value> = violations.chain(acts).chain(saves).collect();
    activity.order_by(|it| std::cmp::Reverse(it["at"].as_i64()));
    activity.truncate(TICKER_LENGTH);
    let others = board.modules.graph().file_ids().filter(|it| board.modules.own.binary_search(it).is_err());
    let checks = board.checks.iter().flat_map(|it| &it.results);
    Ok(json!({
        "type": "state",
        // With these, any change to the details of a file makes a new message.
        "digest": board.modules.snapshot.digest.to_string(),
        "edition": state.edition()?,
        "files": board.modules.own.iter().map(file).collect::<Vec<_>>(),
        "cycles": board.cycle_count(),
        "errors": board.is_checked().then(|| board.error_count()),
        "others_with_errors": others.filter(|&it| !board[it].errors.is_empty()).map(|it| board.modules.path(it)).collect::<Vec<_>>(),
        "failing_tests": board.failing_tests.iter().filter(|(_, was_alone)| *was_alone).map(|&(file, _)| board.modules.path(file)).collect::<Vec<_>>(),
        "checking": board.checks.iter().any(|it| it.is_running),
        "failures": checks.filter_map(|it| Some(format!("{}: {}", it.checker, it.failure.as_ref()?))).collect::<Vec<_>>(),
        "edits": board.edits,
        "activity": activity,
        "trouble": desk.trouble(),
    }))
}

pub fn details(desk: &Desk, id: &str) -> Result<Value> {
    let board = desk.board()?;
    let (modules, file) = (&board.modules, board.modules.find(id)?);
    let (module, (source, is_cut)) = (&modules[file], modules.source(file)?);
    let page = crate::driver::main_vault(&desk.project).join(&modules.page(file).0);
    let link = page.is_file().then(|| format!("obsidian://open?path={}", encode(&page.to_string_lossy())));
    Ok(json!({
        "id": modules.path(file),
        "description": modules.description(file),
        "status": board[file],
        "findings": board.findings(file).map(|(name, _)| name).collect::<Vec<_>>(),
        "tests": module.tests.iter().map(|&it| modules.path(it)).collect::<Vec<_>>(),
        "has_more_tests": module.tests.len() >= crate::graph::MOST_TESTS,
        "uses": module.uses.iter().map(|it| modules.path(it.to)).collect::<Vec<_>>(),
        "users": module.users.iter().map(|&it| modules.path(it)).collect::<Vec<_>>(),
        "obsidian": link,
        "source": highlight(crate::base::paths::extension(modules.path(file)), &source),
        "is_cut": is_cut,
    }))
}
