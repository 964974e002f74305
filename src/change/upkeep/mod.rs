//! `obs self`: an audit of the indexed project, a plan made from it, and the two ways to carry out a step.

mod audit;
mod imports;
mod plan;
mod removal;

pub use audit::audit;
pub use plan::improve;

use super::{Applied, Gate};
use crate::base::error::{Error, Result};
use crate::base::text::{count, printable};
use crate::driver::{Changes, Mode, Options, Session};
use crate::query::{Answer, Codebase, Lines};
use plan::Way;
use serde::Serialize;

/// Takes the ready edits of the step with this id through the gate.
pub fn apply(codebase: &Codebase, step: &str, mut gate: Gate) -> Result<Applied> {
    let found = plan::steps(codebase)?.into_iter().find(|it| it.id == step).ok_or_else(|| {
        Error::new(format!("the plan has no step `{}`", printable(step)))
            .help("`obs self improve` lists the steps' ids")
    })?;
    let help = match found.way {
        Way::Apply => {
            gate.options.message.get_or_insert(found.title);
            return gate.apply(codebase, &found.edits);
        }
        Way::Execute => "`obs self execute` carries it out",
        Way::Manual => "write the edits yourself, and give them to `obs apply`",
    };
    Err(Error::new(format!("the step `{}` has no ready edits", printable(step))).help(help))
}

#[derive(Debug, Serialize)]
pub struct Executed {
    /// The ids of the steps that were carried out.
    pub done: Vec<String>,
    pub pages_written: usize,
    pub pages_removed: usize,
    /// How many steps of the plan need the gate or a person.
    pub left: usize,
}

/// Carries out the steps that write only inside `.obs-code`.
pub fn execute(codebase: &Codebase) -> Result<Executed> {
    let project = &codebase.snapshot().project;
    let (done, left): (Vec<_>, Vec<_>) = plan::steps(codebase)?.into_iter().partition(|step| step.way == Way::Execute);
    let done: Vec<String> = done.into_iter().map(|step| step.id).collect();
    let mut executed = Executed { done, pages_written: 0, pages_removed: 0, left: left.len() };
    if !executed.done.is_empty() {
        let has = |id: &str| executed.done.iter().any(|it| it == id);
        let vaults = Vec::from_iter(has(plan::UPDATE_VAULT).then(|| project.default_vault()));
        let options = Options { mode: Mode::Write, force: has(plan::REBUILD_INDEX), vaults, ..Options::default() };
        for vault in Session::new(project.clone(), options).rebuild(&Changes::Anything)?.1.vaults {
            executed.pages_written += vault.result.written.len();
            executed.pages_removed += vault.result.removed.len();
        }
    }
    Ok(executed)
}

impl Answer for Executed {
    fn write(&self, out: &mut Lines) {
        if self.done.is_empty() {
            out.line("Nothing to do inside .obs-code.");
        } else {
            let written = count(self.pages_written, "page");
            out.line(format_args!(
                "Done: {}. Wrote {written} and removed {}.",
                self.done.join(", "),
                self.pages_removed
            ));
        }
        if self.left > 0 {
            out.line(format_args!("Left for the test gate or a person: {}.", count(self.left, "step")));
        }
    }
}
