//! `connections.md`: the main call paths, the hubs, and the calls between layers.

use super::architecture::layer_name;
use super::context::{Planned, Shelf, Wiki};
use super::flows;
use super::page::{Drafted, Front, Page};
use super::table::{Row, Table};
use crate::analyse::{Bridge, Flow};
use serde::Serialize;

pub(super) fn plan(wiki: &Wiki) -> Vec<Planned> {
    let title = wiki.text("connections.title");
    let blurb = wiki.text("connections.blurb");
    vec![Planned::new("connections.md", draft).listed(Shelf::Overview, title, blurb)]
}

#[derive(Serialize, Hash)]
struct View {
    paths: Vec<PathView>,
    hub_threshold: usize,
    hubs: Table,
    bridges: Table,
    has_upward_calls: bool,
    architecture: String,
}

#[derive(Serialize, Hash)]
struct PathView {
    line: String,
    about: String,
    feature: String,
}

fn draft(page: &Page) -> Drafted {
    let graph = page.graph;
    let analysis = page.analysis;
    let bridges = &analysis.structure(graph).bridges;
    let path = |flow: &Flow| PathView {
        line: flows::line(page, flow),
        about: page.summary(flow.start),
        feature: page.link_feature(graph[flow.start].file).unwrap_or_default(),
    };
    let hub = |&hub: &_| Row::new(page.link(hub), analysis.fan_in(hub).to_string(), page.summary(hub));
    let view = View {
        paths: analysis.key_flows(graph).iter().map(path).collect(),
        hub_threshold: page.config.hub_threshold,
        hubs: Table::new(analysis.hubs(), 20, 100, hub),
        bridges: Table::new(bridges, usize::MAX, usize::MAX, |bridge| bridge_row(page, bridge)),
        has_upward_calls: bridges.iter().any(Bridge::is_upward),
        architecture: page.link_planned("architecture.md").unwrap_or_default(),
    };
    page.note("connections.md", Front::new("overview"), &view)
}

fn bridge_row(page: &Page, bridge: &Bridge) -> Row {
    let mark = if bridge.is_upward() { " ↑" } else { "" };
    let name = format!("{} → {}{mark}", layer_name(page, bridge.from), layer_name(page, bridge.to));
    let targets = bridge.targets.iter().map(|&(target, calls)| format!("{} ×{calls}", page.link(target)));
    Row::new(name, bridge.calls.to_string(), page.list(targets, 4))
}
