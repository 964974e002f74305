//! The audit's findings as steps, the surest first.

use super::audit::{Audit, audit};
use super::removal;
use crate::base::error::Result;
use crate::base::order::Order;
use crate::base::text::count;
use crate::change::Edit;
use crate::driver;
use crate::query::deadcode::{Certainty, Unused};
use crate::query::validate::Check;
use crate::query::{Answer, Codebase, Lines, Paging, SymbolRef, Window};
use serde::Serialize;
use std::cmp::Reverse;

const DEFAULT_LIMIT: usize = 20;
pub const REBUILD_INDEX: &str = "rebuild-index";
pub const UPDATE_VAULT: &str = "update-vault";

#[derive(Debug, Serialize)]
pub struct UpkeepPlan {
    pub steps: Vec<Step>,
    #[serde(flatten)]
    pub window: Window,
}

#[derive(Debug, Serialize)]
pub struct Step {
    /// It stays the same while the finding does.
    pub id: String,
    pub title: String,
    pub why: String,
    pub way: Way,
    /// Ready for the gate; empty unless `way` is `apply`.
    pub edits: Vec<Edit>,
}

/// How a step is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    /// It writes only inside `.obs-code`.
    Execute,
    /// It has ready edits.
    Apply,
    Manual,
}

impl Step {
    fn new(way: Way, id: impl Into<String>, title: impl Into<String>, why: impl Into<String>) -> Self {
        Self { id: id.into(), title: title.into(), why: why.into(), way, edits: Vec::new() }
    }
}

pub fn improve(codebase: &Codebase, paging: Paging) -> Result<UpkeepPlan> {
    let steps = steps(codebase)?;
    let (shown, window) = paging.cut(&steps, DEFAULT_LIMIT);
    let shown = shown.len();
    Ok(UpkeepPlan { steps: steps.into_iter().skip(window.offset).take(shown).collect(), window })
}

pub fn steps(codebase: &Codebase) -> Result<Vec<Step>> {
    let Audit { health, dead_code, cycles, untested_hubs, .. } = audit(codebase, Some(0))?;
    let mut steps = housekeeping(codebase, &health.checks)?;
    steps.extend(untested_hubs.items.iter().map(|hub| {
        let why = format!("it has {}, and no test is seen to reach it", count(hub.callers, "caller"));
        Step::new(
            Way::Manual,
            format!("test:{}", hub.symbol.id),
            format!("Write a test for {}", named(&hub.symbol)),
            why,
        )
    }));
    steps.extend(cycles.items.iter().filter_map(|cycle| {
        let title = format!("Break the import cycle {}", cycle.circle());
        let why = format!(
            "{} load each other; move what they share into a file of its own",
            count(cycle.files.len(), "file")
        );
        Some(Step::new(Way::Manual, format!("untangle:{}", cycle.files.first()?), title, why))
    }));
    steps.extend(removal_steps(codebase, &dead_code.results));
    steps.order_by(|step| step.way);
    Ok(steps)
}

fn removal_steps(codebase: &Codebase, dead_code: &[Unused]) -> Vec<Step> {
    let mut unused: Vec<&Unused> = dead_code.iter().filter(|entry| entry.certainty <= Certainty::Likely).collect();
    unused.order_by(|entry| (entry.certainty, Reverse(entry.symbol.end_line.saturating_sub(entry.symbol.line))));
    let certain = unused.iter().filter(|entry| entry.certainty == Certainty::Certain);
    let mut removals = removal::removals(codebase, certain.map(|entry| &entry.symbol));
    let step = |Unused { symbol, certainty, why }: &Unused| {
        let id = format!("remove:{}", symbol.id);
        if *certainty != Certainty::Certain {
            let title = format!("Check whether {} is needed", named(symbol));
            return Step::new(Way::Manual, id, title, format!("nothing names it, but {why}"));
        }
        let by_hand = format!("Remove the unused {}", named(symbol));
        match removals.remove(&symbol.id) {
            Some(Ok(edits)) => {
                let title = format!("Remove the unused {} {}", symbol.kind.as_str(), symbol.qualified_name);
                Step { edits, ..Step::new(Way::Apply, id, title, format!("{}: {why}", symbol.location())) }
            }
            Some(Err(obstacle)) => {
                Step::new(Way::Manual, id, by_hand, format!("{why}; no edit is ready, as {obstacle}"))
            }
            None => Step::new(Way::Manual, id, by_hand, why),
        }
    };
    unused.into_iter().map(step).collect()
}

fn named(symbol: &SymbolRef) -> String {
    format!("{} ({})", symbol.qualified_name, symbol.location())
}

fn housekeeping(codebase: &Codebase, checks: &[Check]) -> Result<Vec<Step>> {
    let (project, mut steps) = (&codebase.snapshot().project, Vec::new());
    let why = |check: &Check| {
        format!("{}, the first: {}", count(check.total, "problem"), check.problems.first().map_or("", |it| it))
    };
    if let Some(check) = checks.iter().find(|it| matches!(it.name, "index" | "files") && !it.ok) {
        steps.push(Step::new(Way::Execute, REBUILD_INDEX, "Rebuild the index", why(check)));
    }
    let vaults = driver::vaults(project);
    if vaults.is_empty() {
        steps.push(Step::new(
            Way::Execute,
            UPDATE_VAULT,
            "Build the vault in .obs-code/wiki",
            "the project has none yet",
        ));
    }
    let status = driver::Status::of(project, false)?;
    for (vault, check) in
        vaults.iter().zip(checks.iter().filter(|it| it.name == "vault")).filter(|(_, check)| !check.ok)
    {
        let is_stale = status.outputs.iter().any(|output| output.path == *vault && output.stale);
        let needs_update = is_stale || check.fix.is_some_and(|fix| fix.contains("obs update"));
        steps.push(if needs_update && *vault == project.default_vault() {
            Step::new(Way::Execute, UPDATE_VAULT, "Update the vault in .obs-code/wiki", why(check))
        } else {
            let place = project.relative(vault).unwrap_or_else(|| vault.display().to_string());
            let title = format!("Mend the vault in {place}: {}", check.fix.unwrap_or_default());
            Step::new(Way::Manual, format!("mend-vault:{place}"), title, why(check))
        });
    }
    Ok(steps)
}

impl Answer for UpkeepPlan {
    fn write(&self, out: &mut Lines) {
        if self.window.total == 0 {
            out.line("Nothing to improve was found.");
        }
        for (Step { id, title, why, way, .. }, position) in
            self.steps.iter().zip(self.window.offset.saturating_add(1)..=usize::MAX)
        {
            let way = match way {
                Way::Execute => "for self execute",
                Way::Apply => "ready for self apply",
                Way::Manual => "by hand",
            };
            out.line(format_args!("{position}. {title}"));
            out.item(why);
            out.item(format_args!("{id}  ({way})"));
        }
        out.window(&self.window);
    }
}
