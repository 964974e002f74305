//! The tools that build, and the one that follows them.

use crate::base::error::{Error, Result};
use crate::base::locale::Locale;
use crate::base::text::{count, one_line};
use crate::driver::{self, Builder, Options, Report, Status, Updated};
use crate::query::{Answer, Lines};
use crate::serve::mcp::live::Live;
use crate::serve::mcp::schema::choices;
use crate::serve::mcp::table::Call;
use schemars::JsonSchema;
use serde::Deserialize;
use std::time::Duration;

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
        live.start_task(move |live| build(live, self.force, None)).map(running)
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
        let task = match self.task {
            serde_json::Value::Null => live.tasks.latest(),
            // No task has the id 0.
            id => Some(id.to_string().trim_matches('"').parse().unwrap_or(0)),
        };
        let mut out = Lines::default();
        out.line(format_args!("Project: {}", live.project.root.display()));
        if let Some(task) = task {
            let Some(outcome) = live.tasks.outcome(task, Duration::ZERO)? else {
                out.line(format_args!("Task {task}: running ({})", live.doing()));
                return Ok(out.into_text());
            };
            match outcome {
                Ok(summary) => format!("Task {task}: done. {summary}").lines().for_each(|line| out.line(line)),
                Err(error) => out.line(format_args!("Task {task}: failed: {}", one_line(&error.to_string()))),
            }
        }
        let trouble = live.trouble();
        trouble.iter().flat_map(|it| it.lines()).for_each(|line| out.line(line));
        write_unconfirmed(live, &mut out);
        match Status::of(&live.project, false) {
            Ok(status) => write_status(&status, &mut out),
            Err(_) if trouble.is_some() => {}
            Err(error) => return Err(error),
        }
        Ok(out.into_text())
    }
}

fn write_unconfirmed(live: &Live, out: &mut Lines) {
    for warning in driver::unconfirmed(&live.project) {
        out.line(format_args!("Warning: {}", one_line(&warning.to_string())));
    }
}

fn write_status(status: &Status, out: &mut Lines) {
    out.line(format_args!("Index: {}", status.index_state()));
    for output in &status.outputs {
        out.line(format_args!("The {} in {} is {}", output.kind, output.path.display(), output.state()));
    }
    let languages = status.languages.iter().map(|language| {
        let files = count(language.files, "file");
        let broken = language.files_with_parse_errors.len();
        let unknown = language.unknown * 100.0;
        format!("{}: {files}, {broken} with parse errors; {unknown:.0}% of calls unknown", language.language)
    });
    out.section("Languages", status.languages.len(), languages);
    let skipped = status.skipped_lines();
    out.section("Skipped", skipped.len(), skipped.iter().take(SHOWN));
}

fn built(report: &Report) -> String {
    let vaults = report.vaults.iter().map(|vault| {
        let (pages, written) = (count(vault.result.pages, "page"), vault.result.written.len());
        format!("; {pages} in {} ({written} written)", vault.path.display())
    });
    let (files, symbols) = (count(report.totals.files, "file"), count(report.totals.symbols, "symbol"));
    format!("{files} ({} parsed), {symbols}{}", report.parsed, vaults.collect::<String>())
}

fn build(live: &Live, force: bool, lang: Option<Locale>) -> Result<String> {
    let report = live.build(Options { force, lang, ..Options::for_all_vaults(&live.project) })?;
    Ok(built(&report))
}

/// What a task says, or how to follow it if it takes long.
fn wait_for(live: &Live, task: usize) -> Result<String> {
    match live.tasks.outcome(task, BUILD_WAIT)? {
        Some(summary) => Ok(format!("Built {}", summary?)),
        None => Ok(running(task)),
    }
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
        let generate = move |live: &Live| Ok(build(live, self.force, self.lang)? + "\nIts home page is project.md.");
        wait_for(live, live.start_task(generate)?)
    }
}

/// Bring the index, and every wiki, report and site already written, up to date.
#[derive(Deserialize, JsonSchema)]
pub struct Update {
    /// Parse every file again
    #[serde(default)]
    force: bool,
}

impl Call for Update {
    fn call(self, live: &Live) -> Result<String> {
        let update = move |live: &Live| Ok(updated(live, &driver::update(&live.project, self.force, live)?));
        wait_for(live, live.start_task(update)?)
    }
}

fn updated(live: &Live, updated: &Updated) -> String {
    let mut out = Lines::default();
    out.line(built(&updated.build));
    for report in &updated.reports {
        report.write(&mut out);
    }
    for site in &updated.sites {
        let written = count(site.files.written.len(), "file");
        out.line(format_args!("Site of {} in {} ({written} written)", count(site.pages, "page"), site.path.display()));
        out.section("Warnings", site.warnings.len(), site.warnings.iter().take(SHOWN));
    }
    write_unconfirmed(live, &mut out);
    out.into_text()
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
        live.ask(|codebase| driver::write_report(codebase.snapshot(), &folder, self.lang, |_| Ok(Vec::new())))
    }
}

impl Answer for driver::WrittenReport {
    fn write(&self, out: &mut Lines) {
        out.line(format_args!("Report in {}", self.path.display()));
        out.section("Written", self.written.len(), &self.written);
        out.section("Unchanged", self.unchanged.len(), &self.unchanged);
        out.section("Left alone, since a person wrote or edited them", self.left_alone.len(), &self.left_alone);
    }
}
