//! The tools that ask about modules: their graph, state and health.

use super::Part;
use super::review::{tally, write_failing_tests};
use crate::base::error::{Error, Result};
use crate::base::order::Order;
use crate::base::text::{count, first_of, one_line, printable};
use crate::graph::FileId;
use crate::graph::MOST_TESTS;
use crate::query::Lines;
use crate::serve::board::{Act, Board, DEFAULT_DEPTH, MOST_DEPTH, Side, TestState, glance};
use crate::serve::mcp::live::Live;
use crate::serve::mcp::table::Call;
use schemars::JsonSchema;
use serde::Deserialize;

const LISTED: usize = 50;

/// "shop/cart.py [untested, 2 type errors, on a cycle]"
fn row(board: &Board, file: FileId) -> String {
    let (module, status) = (&board.modules[file], &board[file]);
    let stale = if status.is_stale { " (stale)" } else { "" };
    let marks = [
        Some(status.test.as_str().to_owned()),
        (!status.errors.is_empty()).then(|| count(status.errors.len(), "type error")),
        module.cycle.map(|_| "on a cycle".into()),
        module.is_central.then(|| "central".into()),
        status.verdict().map(|it| format!("review: {}{stale}", it.as_str())),
    ];
    format!("{} [{}]", board.modules.path(file), marks.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn write_counts(board: &Board, out: &mut Lines) {
    let edges: usize = board.modules.own.iter().map(|&file| board.modules[file].uses.len()).sum();
    let (modules, cycles) = (count(board.modules.own.len(), "module"), count(board.cycle_count(), "cycle"));
    out.line(format_args!("{modules}, {}, {cycles}", count(edges, "edge")));
    out.line(TestState::ALL.map(|it| format!("{} {}", board.in_state(it).count(), it.as_str())).join(", "));
    if board.checks.is_empty() {
        out.line("No type checker is on, so type errors are unknown.");
    }
    if board.checks.iter().any(|it| it.is_running) {
        out.line("A type check is under way.");
    }
    for check in board.checks.iter().flat_map(|it| &it.results) {
        let result = check.failure.clone().unwrap_or_else(|| count(check.errors.len(), "type error"));
        out.line(format_args!("{}: {result}", check.checker));
    }
}

/// The dashboard's address, the watched folder, and counts of modules by state.
#[derive(Deserialize, JsonSchema)]
pub struct Info {}

impl Call for Info {
    fn call(self, live: &Live) -> Result<String> {
        live.review(|desk| {
            let mut out = Lines::default();
            match desk.dashboard_port()? {
                Some(port) => out.line(format_args!("Dashboard: http://127.0.0.1:{port}/")),
                None => out.line("No dashboard is running; the user can start one with `obs dashboard`."),
            }
            out.line(format_args!("Root: {}", desk.project.root.display()));
            write_counts(&desk.board()?, &mut out);
            Ok(out.into_text())
        })
    }
}

/// The project's source files with their states, and what each imports or uses. A module's id is its relative path.
#[derive(Deserialize, JsonSchema)]
pub struct Graph {
    #[serde(flatten)]
    part: Part,
}

impl Call for Graph {
    fn call(self, live: &Live) -> Result<String> {
        live.review(|desk| {
            let (board, mut out) = (desk.board()?, Lines::default());
            let (files, window) = self.part.paging().cut(&board.modules.own, LISTED);
            out.line(count(window.total, "module"));
            for &file in files {
                out.line(row(&board, file));
                for (label, is_import) in [("imports", true), ("uses", false)] {
                    let links = board.modules[file].uses.iter().filter(|link| link.is_import == is_import);
                    let paths: Vec<&str> = links.map(|link| board.modules.path(link.to)).collect();
                    if !paths.is_empty() {
                        out.item(format_args!("{label} {}", paths.join(", ")));
                    }
                }
            }
            out.window(&window);
            Ok(out.into_text())
        })
    }
}

/// One module: test state, covering tests, type errors, review, edges, centrality, note and numbered source.
/// `offset` and `limit` count source lines.
#[derive(Deserialize, JsonSchema)]
pub struct Details {
    /// The module's relative path
    id: String,
    #[serde(flatten)]
    part: Part,
}

impl Call for Details {
    fn call(self, live: &Live) -> Result<String> {
        live.review(|desk| {
            let (board, mut out) = (desk.board()?, Lines::default());
            let file = board.modules.find(&self.id)?;
            let (source, is_cut) = board.modules.source(file)?;
            glance(&desk.project, Act::Read, || vec![board.modules.path(file).into()]);
            out.line(row(&board, file));
            if self.part.offset == 0 {
                write_details(&board, file, &mut out);
            }
            let lines: Vec<&str> = source.lines().collect();
            let (shown, window) = self.part.paging().cut(&lines, 200);
            out.heading(if is_cut { "Source (cut at 512 KB)" } else { "Source" });
            for (index, line) in shown.iter().enumerate() {
                out.line(format_args!("{} {}", window.offset + index + 1, line.replace('\t', "    ")));
            }
            out.window(&window);
            Ok(out.into_text())
        })
    }
}

fn write_details(board: &Board, file: FileId, out: &mut Lines) {
    let (modules, module, status) = (&board.modules, &board.modules[file], &board[file]);
    out.line(modules.description(file));
    let cycle = if module.cycle.is_some() { "on a cycle" } else { "on no cycle" };
    out.line(format_args!("Degree {}, centrality {:.2}, {cycle}", module.degree(), module.centrality));
    status.coverage.iter().for_each(|it| out.line(format_args!("Coverage: {} of {}", it.covered, it.total)));
    status.note.iter().for_each(|note| out.line(format_args!("Note: {}", one_line(note))));
    let tests = if module.tests.len() < MOST_TESTS { "Covering tests" } else { "Nearest covering tests" };
    out.section(tests, module.tests.len(), module.tests.iter().map(|&it| modules.path(it)));
    let errors = status.errors.iter().take(LISTED).map(|it| format!("{}: {}", it.line, it.message));
    out.section("Type errors", status.errors.len(), errors);
    if let Some(review) = &status.review {
        let stage = if review.is_open { "open" } else { "ended" };
        let stale = if status.is_stale { ", stale since the file changed" } else { "" };
        out.heading(format_args!(
            "Review ({stage}{stale}): {}. {}",
            tally(&review.verdicts),
            one_line(&review.summary)
        ));
        for it in &review.verdicts {
            out.item(format_args!("{}: {} {}", it.line, it.verdict.as_str(), one_line(&it.comment)));
        }
    }
    out.section("Depends on", module.uses.len(), module.uses.iter().take(LISTED).map(|it| modules.path(it.to)));
    out.section("Used by", module.users.len(), module.users.iter().take(LISTED).map(|&it| modules.path(it)));
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Upstream,
    Downstream,
    #[default]
    Both,
}

/// The modules that depend on one (upstream) and that it depends on (downstream), by depth, with their states.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Impact {
    /// The module's relative path
    id: String,
    /// Default both
    #[serde(default)]
    direction: Direction,
    /// Default 3, at most 10
    max_depth: Option<usize>,
}

impl Call for Impact {
    fn call(self, live: &Live) -> Result<String> {
        let depth = self.max_depth.unwrap_or(DEFAULT_DEPTH);
        if !(1..=MOST_DEPTH).contains(&depth) {
            return Err(Error::usage(format!("`maxDepth` is {depth}")).help(format!("give 1 to {MOST_DEPTH}")));
        }
        live.review(|desk| {
            let (board, mut out) = (desk.board()?, Lines::default());
            let file = board.modules.find(&self.id)?;
            glance(&desk.project, Act::Impact, || vec![board.modules.path(file).into()]);
            out.line(row(&board, file));
            let sides = [
                (Direction::Upstream, Side::Upstream, "Upstream, which depend on it"),
                (Direction::Downstream, Side::Downstream, "Downstream, which it depends on"),
            ];
            for (_, side, title) in
                sides.into_iter().filter(|&(direction, ..)| [direction, Direction::Both].contains(&self.direction))
            {
                let levels = board.modules.spread(file, side, depth);
                out.heading(format_args!("{title}: {}", levels.iter().map(Vec::len).sum::<usize>()));
                for (level, depth) in levels.iter().zip(1..) {
                    let rows = level.iter().take(LISTED).map(|&it| row(&board, it));
                    out.section(&format!("Depth {depth}"), level.len(), rows);
                }
            }
            Ok(out.into_text())
        })
    }
}

/// The latest changes to source files, each with the modules that it spreads to and its risk.
#[derive(Deserialize, JsonSchema)]
pub struct ChangeImpact {
    #[serde(flatten)]
    part: Part,
}

impl Call for ChangeImpact {
    fn call(self, live: &Live) -> Result<String> {
        live.review(|desk| {
            let (modules, changes, mut out) = (desk.modules()?, desk.changes()?, Lines::default());
            let (shown, window) = self.part.paging().cut(&changes, 20);
            out.line(format_args!("{} seen, the latest first", count(window.total, "change")));
            for (path, change) in shown {
                let time = jiff::Timestamp::from_second(change.at / 1000).unwrap_or_default();
                out.line(format_args!("{time} {} {path}", change.kind()));
                let (spread, risk, reason) = modules.risk(path, change);
                let paths: Vec<String> = spread.iter().map(|&it| printable(modules.path(it))).collect();
                let (risk, files) = (risk.as_str(), count(paths.len(), "file"));
                let colon = if paths.is_empty() { "" } else { ":" };
                out.item(format_args!("risk {risk} ({reason}); spreads to {files}{colon} {}", first_of(&paths, 8)));
            }
            out.window(&window);
            Ok(out.into_text())
        })
    }
}

/// The modules that no test was found to reach, the most used first.
#[derive(Deserialize, JsonSchema)]
pub struct Untested {
    #[serde(flatten)]
    part: Part,
}

impl Call for Untested {
    fn call(self, live: &Live) -> Result<String> {
        live.review(|desk| {
            let (board, mut out) = (desk.board()?, Lines::default());
            let mut files: Vec<FileId> = board.in_state(TestState::Untested).collect();
            files.order_by(|&file| std::cmp::Reverse(board.modules[file].users.len()));
            let (shown, window) = self.part.paging().cut(&files, LISTED);
            out.line(format_args!("{} of {} untested", files.len(), count(board.modules.own.len(), "module")));
            for &file in shown {
                out.item(format_args!("{}, used by {}", row(&board, file), board.modules[file].users.len()));
            }
            out.window(&window);
            Ok(out.into_text())
        })
    }
}

/// The modules that most need attention. Score: failing 3, central 3, untested 2, type errors 2, review error 2,
/// on a cycle 1. The top five, unless `limit` asks for more.
#[derive(Deserialize, JsonSchema)]
pub struct Health {
    #[serde(flatten)]
    part: Part,
}

impl Call for Health {
    fn call(self, live: &Live) -> Result<String> {
        live.review(|desk| {
            let (board, mut out) = (desk.board()?, Lines::default());
            write_counts(&board, &mut out);
            write_failing_tests(&board, &mut out);
            let ranking = board.ranking();
            let (shown, window) = self.part.paging().cut(&ranking, 5);
            out.heading(format_args!("{} with a score", count(ranking.len(), "module")));
            shown.iter().for_each(|&file| out.item(format_args!("{} {}", board.score(file), row(&board, file))));
            out.window(&window);
            Ok(out.into_text())
        })
    }
}
