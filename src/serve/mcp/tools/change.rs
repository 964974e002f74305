//! The tools that change the project behind its tests, and those that propose what to change.

use super::Part;
use crate::base::error::Result;
use crate::change::{Applied, Edit, Gate, GateOptions, Monitor, upkeep};
use crate::query::Codebase;
use crate::serve::mcp::live::Live;
use crate::serve::mcp::table::{Call, LongCall};
use schemars::JsonSchema;
use serde::Deserialize;
use std::sync::Arc;

/// Check edits and show their diff and impact. With `apply`, make them in a separate git worktree and run the
/// tests of each package that they touch or reach: if those pass, the change is committed on a new branch for a
/// person to merge; if not, or if no test ran, nothing is kept and the end of their output comes back.
#[derive(Deserialize, JsonSchema)]
pub struct ApplyChange {
    /// Made in order; all or none
    edits: Vec<Edit>,
    /// Run the tests, and keep the change if they pass; default false, a dry run
    #[serde(default)]
    apply: bool,
    /// Edit and test the working folder itself, which must be clean, for tests that need its ignored files
    #[serde(default)]
    in_place: bool,
    /// The commit's message
    message: Option<String>,
}

impl LongCall for ApplyChange {
    fn call(self, live: &Live, monitor: Arc<Monitor>) -> Result<String> {
        let Self { edits, apply, in_place, message } = self;
        let gate = Gate::open(&live.project, GateOptions { apply, in_place, message, timeout: None }, monitor)?;
        through_gate(live, gate, |codebase, gate| gate.apply(codebase, &edits))
    }
}

fn through_gate(live: &Live, gate: Gate, apply: impl FnOnce(&Codebase, Gate) -> Result<Applied>) -> Result<String> {
    let recovered = gate.recovered.clone();
    live.ask(|codebase| {
        let mut applied = apply(codebase, gate)?;
        applied.warnings.extend(recovered);
        Ok(applied)
    })
}

/// Audit the project: health of the graph, graded dead code, import cycles, and hubs that no test reaches.
#[derive(Deserialize, JsonSchema)]
pub struct Audit {
    /// How many of each list; 0 for all
    limit: Option<usize>,
}

impl Call for Audit {
    fn call(self, live: &Live) -> Result<String> {
        live.ask(|codebase| upkeep::audit(codebase, self.limit))
    }
}

/// A ranked plan of concrete steps that improve the project, each with an id, and ready edits where they are certain.
#[derive(Deserialize, JsonSchema)]
pub struct Improve {
    #[serde(flatten)]
    part: Part,
}

impl Call for Improve {
    fn call(self, live: &Live) -> Result<String> {
        live.ask(|codebase| upkeep::improve(codebase, self.part.paging()))
    }
}

/// Take the ready edits of a step from obs_self_improve through the same test gate as obs_apply_change.
#[derive(Deserialize, JsonSchema)]
pub struct ApplyStep {
    /// The step's id
    step: String,
    /// Run the tests, and keep the change if they pass; default false, a dry run
    #[serde(default)]
    apply: bool,
    /// Edit and test the working folder itself, which must be clean
    #[serde(default)]
    in_place: bool,
    /// The commit's message
    message: Option<String>,
}

impl LongCall for ApplyStep {
    fn call(self, live: &Live, monitor: Arc<Monitor>) -> Result<String> {
        let Self { step, apply, in_place, message } = self;
        let gate = Gate::open(&live.project, GateOptions { apply, in_place, message, timeout: None }, monitor)?;
        through_gate(live, gate, |codebase, gate| upkeep::apply(codebase, &step, gate))
    }
}

/// Carry out the steps of the plan that write only inside .obs-code, such as repairing the index or the wiki.
#[derive(Deserialize, JsonSchema)]
pub struct Execute {}

impl Call for Execute {
    fn call(self, live: &Live) -> Result<String> {
        live.ask(upkeep::execute)
    }
}
