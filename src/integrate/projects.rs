//! The user's list of projects, and how fresh each is.

use super::Places;
use super::ledger::Ledger;
use crate::base::error::Result;
use crate::base::project::Project;
use crate::driver::Status;
use crate::store::Totals;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Registered {
    root: PathBuf,
}

#[derive(Serialize)]
pub struct Listed {
    pub root: PathBuf,
    /// `fresh`, `stale`, `unindexed`, `missing` or `error`.
    pub state: &'static str,
    pub reason: Option<String>,
    #[serde(flatten)]
    pub totals: Totals,
}

fn ledger(places: &Places) -> Ledger<Registered> {
    Ledger::new(places, "projects.json")
}

pub fn register(places: &Places, project: &Project) -> Result<()> {
    ledger(places).update(|projects| {
        projects.push(Registered { root: project.root.clone() });
        projects.sort();
        projects.dedup();
    })
}

/// Forgets the projects whose folders are gone.
pub fn prune(places: &Places) -> Result<()> {
    ledger(places).update(|projects| projects.retain(|it| it.root.is_dir()))
}

pub fn list(places: &Places) -> Result<Vec<Listed>> {
    let listed = |Registered { root }| {
        let (state, reason, totals) = match Project::at(&root).and_then(|project| Status::of(&project, false)) {
            Err(_) if !root.is_dir() => ("missing", None, Totals::default()),
            Err(error) => ("error", Some(error.message), Totals::default()),
            Ok(status) if !status.indexed => ("unindexed", None, status.totals),
            Ok(status) => {
                let output =
                    status.outputs.iter().find(|it| it.stale).map(|it| format!("its {} is out of date", it.kind));
                let reason = status.reason.map(String::from).or(output);
                (if reason.is_some() { "stale" } else { "fresh" }, reason, status.totals)
            }
        };
        Listed { root, state, reason, totals }
    };
    Ok(ledger(places).read()?.into_iter().map(listed).collect())
}
