//! The tools that change the project behind its tests, and those that propose what to change.

use super::Part;
use crate::base::error::Result;
use crate::change::{self, Applied, Edit, Gate, upkeep};
use crate::query::Codebase;
use crate::serve::mcp::live::Live;
use crate::serve::mcp::table::Call;
use schemars::JsonSchema;
use serde::Deserialize;

/// Check edits and show their diff and impact. With `apply`, make them in a separate git worktree and run the
/// project's tests there: if those pass, the change is committed on a new branch for a person to merge; if not,
/// nothing is kept and the end of their output comes back.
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

impl Call for ApplyChange {
    fn call(self, live: &Live) -> Result<String> {
        let Self { edits, apply, in_place, message } = self;
        let gate = Gate { apply, in_place, message, ..Gate::default() };
        through_gate(live, gate, |codebase, gate| change::apply(codebase, &change::Request { edits, gate }))
    }
}

fn through_gate(live: &Live, gate: Gate, apply: impl FnOnce(&Codebase, Gate) -> Result<Applied>) -> Result<String> {
    // Before the index is read, so that it shows the files as they were restored.
    let recovered = change::recover(&live.project)?;
    live.ask(|codebase| {
        let mut applied = apply(codebase, Gate { stop: live.ending.clone(), ..gate })?;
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

impl Call for ApplyStep {
    fn call(self, live: &Live) -> Result<String> {
        let Self { step, apply, in_place, message } = self;
        let gate = Gate { apply, in_place, message, ..Gate::default() };
        through_gate(live, gate, |codebase, gate| upkeep::apply(codebase, &step, &gate))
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
