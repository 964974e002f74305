//! Code that runs without being called: on a schedule, from a queue, on an event or as a management command.

use super::{Handler, Place, System, Tie};
use crate::graph::{Name, SymbolId, index_type};
use serde::{Deserialize, Serialize};

index_type!(WorkerId, System, workers: Worker);

/// One handler with one trigger. An event with three listeners is three workers.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Worker {
    /// That of its handler; for one without a name, its trigger.
    pub name: String,
    pub kind: WorkerKind,
    pub framework: Name,
    /// The schedule as written, or the name of the queue, job, event or command.
    pub trigger: String,
    /// What its author says of it beside its declaration. May be empty.
    pub about: String,
    pub handler: Handler,
    /// The project's functions that it runs first.
    pub starts: Vec<SymbolId>,
    /// The handler's body.
    pub at: Place,
    /// False if it must be registered and nothing was found that does so.
    pub is_registered: bool,
    /// It runs in the sender's own call, as a mediator's handler, a signal or a model callback does, rather than later.
    pub is_immediate: bool,
    /// What publishes, enqueues or schedules it.
    pub fired_by: Vec<Tie>,
    /// The types or constants that stand for its trigger. Services may each hold a copy.
    pub messages: Vec<SymbolId>,
    /// For each of `fired_by` that writes to another queue than the worker's own.
    pub detours: Vec<Detour>,
}

/// A queue from which a message reaches its worker only when it expires or is rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Detour {
    pub by: Tie,
    pub queue: Name,
    /// Nothing takes messages from that queue, so each waits there until it expires.
    pub is_delay: bool,
}

impl Worker {
    /// That of one sender, or else the one that all senders take.
    pub fn detour(&self, sender: Option<SymbolId>) -> Option<Detour> {
        let is_for_all = |first: &&Detour| {
            self.detours.len() == self.fired_by.len() && self.detours.iter().all(|other| other.queue == first.queue)
        };
        let own = self.detours.iter().find(|detour| Some(detour.by.symbol) == sender);
        own.or_else(|| self.detours.first().filter(is_for_all)).copied()
    }

    pub fn is_delayed(&self) -> bool {
        self.detour(None).is_some_and(|detour| detour.is_delay)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum WorkerKind {
    Schedule,
    Queue,
    Event,
    /// Run by a person from the command line.
    Command,
    /// What a model runs as it is saved or deleted.
    Callback,
    /// The one handler of a request that is sent through a mediator.
    Request,
    /// Run once, as the application starts.
    Startup,
}

impl System {
    pub fn worker_ids(&self) -> impl Iterator<Item = WorkerId> + use<> {
        (0..self.workers.len() as u32).map(WorkerId)
    }
}
