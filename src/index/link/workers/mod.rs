//! Schedules, queues, events and commands, each joined to what triggers it.
//!
//! A framework lists its mechanisms. Each gives listeners and senders, which meet on a key: a name, a message's type
//! or the task itself.

mod chains;
mod code;
mod heirs;
mod keys;
mod listeners;
mod names;
mod origins;
mod reader;
mod roster;
mod rules;
mod senders;
mod spots;
mod written;

pub use rules::Mechanism;

use super::Context;
use super::receivers::Receivers;
use crate::base::order::Order;
use crate::graph::system::{Route, Worker};
use listeners::Listener;
use names::Names;
use reader::Reader;
use roster::Roster;
use rustc_hash::{FxHashMap, FxHashSet};
use senders::Bus;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum BusName {
    Shared(&'static str),
    /// That of the mechanism at this position alone.
    Own(usize),
}

/// By kind, then by place.
pub fn find(context: &Context, routes: &[Route]) -> Vec<Worker> {
    let graph = context.graph;
    let receivers = &Receivers::new(context);
    let names = &Names::new(graph);
    let mut frameworks = context.frameworks.to_vec();
    // What a language's own rules take for a handler is left to the framework that knows more of it.
    frameworks.order_by(|framework| framework.is_runtime());
    let readers = frameworks.into_iter().flat_map(|framework| {
        framework.workers.iter().map(move |mechanism| Reader { graph, context, receivers, names, framework, mechanism })
    });
    let mechanisms: Vec<(Reader, Vec<Listener>)> = readers.map(|reader| (reader, reader.listeners())).collect();

    let bus_of = |position: usize| {
        let (reader, _) = mechanisms[position];
        reader.mechanism.bus.as_deref().map_or(BusName::Own(position), BusName::Shared)
    };
    let heard: FxHashSet<BusName> =
        (0..mechanisms.len()).filter(|&at| !mechanisms[at].1.is_empty()).map(bus_of).collect();
    let mut buses: FxHashMap<BusName, Bus> = FxHashMap::default();
    for (position, (reader, listeners)) in mechanisms.iter().enumerate() {
        if heard.contains(&bus_of(position)) {
            reader.send(listeners, buses.entry(bus_of(position)).or_default());
        }
    }

    let mut roster = Roster::new(&mechanisms);
    for (position, (reader, listeners)) in mechanisms.iter().enumerate() {
        if let Some(bus) = buses.get(&bus_of(position)) {
            roster.add(reader, listeners, bus);
        }
    }
    roster.finish(graph, routes)
}
