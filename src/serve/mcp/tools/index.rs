//! The tools that build, and the one that follows them.

use crate::base::error::{Error, Result};
use crate::base::locale::Locale;
use crate::base::text::count;
use crate::driver::{self, Report, Status};
use crate::query::{Answer, Lines};
use crate::serve::mcp::live::Live;
use crate::serve::mcp::schema::choices;
use crate::serve::mcp::table::Call;
use schemars::JsonSchema;
use serde::Deserialize;
use std::time::{Duration, Instant};

/// How long a tool waits for its build before it hands over to `obs_status`. Many clients give up after a minute.
const BUILD_WAIT: Duration = Duration::from_secs(40);
/// How many skipped files a status names.
const SHOWN: usize = 15;

/// Start a rebuild of the index and the wiki, and return a taskId at once; obs_status follows it.
/// Rarely needed, since saved files are indexed by themselves.
#[derive(Deserialize, JsonSchema)]
pub struct Index {
    /// Parse every file again
    #[serde(default)]
    force: bool,
}

impl Call for Index {
    fn call(self, live: &Live) -> Result<String> {
        live.start_task(self.force, None).map(running)
    }
}

fn running(task: usize) -> String {
    format!("taskId: {task}\nThe build runs in the background; obs_status follows it.")
}

/// Which project is served, what is indexed or was skipped and why, whether index and wiki are current,
/// and how a build that obs_index started is going.
#[derive(Deserialize, JsonSchema)]
pub struct ShowStatus {
    /// From obs_index; by default the latest
    #[serde(default, rename = "taskId")]
    #[schemars(with = "String")]
    task: serde_json::Value,
}

impl Call for ShowStatus {
    fn call(self, live: &Live) -> Result<String> {
        let task = match self.task.to_string().trim_matches('"').parse() {
            _ if self.task.is_null() => live.task_count(),
            Ok(task) if (1..=live.task_count()).contains(&task) => task,
            _ => return Err(Error::usage("there is no such task").help("give the taskId that obs_index returned")),
        };
        let mut out = Lines::default();
        out.line(format_args!("Project: {}", live.project.root.display()));
        match live.outcome(task) {
            None if task == 0 => {}
            None => {
                out.line(format_args!("Task {task}: running ({})", live.doing()));
                return Ok(out.into_text());
            }
            Some(Ok(report)) => out.line(format_args!("Task {task}: done. {}", built(&report))),
            Some(Err(error)) => {
                out.line(format_args!("Task {task}: failed: {}", crate::base::text::one_line(&error.to_string())))
            }
        }
        let trouble = live.trouble();
        trouble.iter().flat_map(|it| it.lines()).for_each(|line| out.line(line));
        match Status::of(&live.project, false) {
            Ok(status) => write_status(&status, &mut out),
            Err(_) if trouble.is_some() => {}
            Err(error) => return Err(error),
        }
        Ok(out.into_text())
    }
}

fn write_status(status: &Status, out: &mut Lines) {
    let Status { totals, skipped, .. } = status;
    let counts = [count(totals.files, "file"), count(totals.symbols, "symbol"), count(totals.edges, "edge")].join(", ");
    out.line(match status.reason {
        None => format!("Index: {counts}; up to date"),
        Some(reason) => format!("Index: {counts}; stale: {reason}"),
    });
    for output in &status.outputs {
        let state = if output.stale { "stale" } else { "up to date" };
        out.line(format_args!("The {} in {} is {state}", output.kind, output.path.display()));
    }
    let languages = status.languages.iter().map(|it| {
        let (files, broken) = (count(it.files, "file"), it.files_with_parse_errors.len());
        format!("{}: {files}, {broken} with parse errors; {:.0}% of calls unknown", it.language, it.unknown * 100.0)
    });
    out.section("Languages", status.languages.len(), languages);
    let mut skipped: Vec<_> = skipped.iter().collect();
    skipped.sort_by_key(|it| !it.reason.is_loss());
    out.section("Skipped", skipped.len(), skipped.iter().take(SHOWN).map(|it| format!("{}: {}", it.path, it.reason)));
}

fn built(report: &Report) -> String {
    let vaults = report.vaults.iter().map(|vault| {
        let (pages, written) = (count(vault.result.pages, "page"), vault.result.written.len());
        format!("; {pages} in {} ({written} written)", vault.path.display())
    });
    let (files, symbols) = (count(report.totals.files, "file"), count(report.totals.symbols, "symbol"));
    format!("{files} ({} parsed), {symbols}{}", report.parsed, vaults.collect::<String>())
}

/// Builds, and adds what `then` says once that is done.
fn build(live: &Live, force: bool, lang: Option<Locale>, then: impl FnOnce() -> Result<String>) -> Result<String> {
    let (task, start) = (live.start_task(force, lang)?, Instant::now());
    while start.elapsed() < BUILD_WAIT {
        if let Some(outcome) = live.outcome(task) {
            return Ok(format!("Built {}\n{}", built(&*outcome?), then()?));
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(running(task))
}

/// Build the project's Obsidian wiki: pages for files, classes, hubs and features. It uses no model, and keeps
/// all notes.
#[derive(Deserialize, JsonSchema)]
pub struct Generate {
    /// The language of the pages; remembered
    #[serde(default)]
    #[schemars(schema_with = "choices::<Locale>")]
    lang: Option<Locale>,
    /// Parse every file again
    #[serde(default)]
    force: bool,
}

impl Call for Generate {
    fn call(self, live: &Live) -> Result<String> {
        build(live, self.force, self.lang, || Ok("Its home page is project.md.".into()))
    }
}

/// Bring the index, and every wiki and report already written, up to date.
#[derive(Deserialize, JsonSchema)]
pub struct Update {
    /// Parse every file again
    #[serde(default)]
    force: bool,
}

impl Call for Update {
    fn call(self, live: &Live) -> Result<String> {
        build(live, self.force, None, || {
            let reports = driver::reports(&live.project);
            reports.iter().map(|(folder, _)| write_report(live, folder, None)).collect()
        })
    }
}

/// Write the onboarding guides as ordinary Markdown in the project, to commit. Files that a person wrote or edited
/// are left alone.
#[derive(Deserialize, JsonSchema)]
pub struct WriteReport {
    /// A folder in the project; default docs/project-compass
    out: Option<String>,
    /// By default that of the wiki
    #[serde(default)]
    #[schemars(schema_with = "choices::<Locale>")]
    lang: Option<Locale>,
}

impl Call for WriteReport {
    fn call(self, live: &Live) -> Result<String> {
        let folder = match self.out.as_deref().map(|out| out.trim_start_matches("./").trim_end_matches('/')) {
            Some(out) if out.split('/').any(|part| part.starts_with('.') && part != "..") => {
                return Err(
                    Error::usage("a report cannot go in a hidden folder").help("give `out` a folder such as docs")
                );
            }
            Some(out) => crate::base::files::inside(&live.project.root, out)?,
            None => driver::default_report(&live.project)?,
        };
        write_report(live, &folder, self.lang)
    }
}

fn write_report(live: &Live, folder: &std::path::Path, lang: Option<Locale>) -> Result<String> {
    live.ask(|codebase| driver::write_report(codebase.snapshot(), folder, lang, |_| Ok(Vec::new())))
}

impl Answer for driver::WrittenReport {
    fn write(&self, out: &mut Lines) {
        out.line(format_args!("Report in {}", self.path.display()));
        out.section("Written", self.written.len(), &self.written);
        out.section("Unchanged", self.unchanged.len(), &self.unchanged);
        out.section("Left alone, since a person wrote or edited them", self.left_alone.len(), &self.left_alone);
    }
}
