//! Records that hold only while the process that made them lives, however it ends.

use crate::base::error::Result;
use crate::base::order::Order;
use crate::store::{Record, State};
use std::sync::LazyLock;
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

/// Two readings of one start time can differ, as the clock is adjusted.
const SLACK_SECONDS: u64 = 2;

/// With its start time, since ids are used again.
static THIS: LazyLock<String> =
    LazyLock::new(|| format!("{}:{}", std::process::id(), started(std::process::id()).unwrap_or(0)));

/// Replaces this process's record of that kind, and drops those of the dead.
pub fn keep<R: Record>(state: &State, record: &R) -> Result<()> {
    for (owner, _) in state.process_records::<R>()?.iter().filter(|(owner, _)| !is_alive(owner)) {
        state.set_process_record::<R>(owner, None)?;
    }
    state.set_process_record(&THIS, Some(record))
}

pub fn forget<R: Record>(state: &State) -> Result<()> {
    state.set_process_record::<R>(&THIS, None)
}

pub fn own<R: Record>(state: &State) -> Result<Option<R>> {
    Ok(state.process_records()?.into_iter().find(|(owner, _)| *owner == *THIS).map(|(_, record)| record))
}

/// This process's first, then the latest.
pub fn living<R: Record>(state: &State) -> Result<Vec<R>> {
    let mut records = state.process_records()?;
    records.order_by(|(owner, _)| *owner != *THIS);
    Ok(records.into_iter().filter(|(owner, _)| is_alive(owner)).map(|(_, record)| record).collect())
}

/// Lets `change` alter the records of the living, and saves those for which it says that it did.
pub fn alter<R: Record>(state: &State, mut change: impl FnMut(&mut R) -> bool) -> Result<()> {
    for (owner, mut record) in state.process_records::<R>()?.into_iter().rev() {
        if is_alive(&owner) && change(&mut record) {
            state.set_process_record(&owner, Some(&record))?;
        }
    }
    Ok(())
}

fn is_alive(owner: &str) -> bool {
    let drift = || {
        let (id, start) = owner.split_once(':')?;
        Some(started(id.parse().ok()?)?.abs_diff(start.parse().ok()?))
    };
    owner == *THIS || drift().is_some_and(|seconds| seconds <= SLACK_SECONDS)
}

fn started(id: u32) -> Option<u64> {
    let (mut system, id) = (System::new().ok()?, Pid::from_u32(id));
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, ProcessRefreshKind::nothing());
    system.process(id).filter(|it| it.status() != ProcessStatus::Zombie).map(|it| it.start_time())
}
