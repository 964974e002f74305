//! `guides/key-flows.md`: the project's main flows, step by step.

use super::ROUTES;
use crate::analyse::Flow;
use crate::write::describe::shown_label;
use crate::write::wiki::features::{self, at_least};
use crate::write::wiki::page::{Drafted, Front, Page};
use crate::write::wiki::{flows, markdown};
use serde::Serialize;

/// The later flows are told without a diagram.
const DRAWN: usize = 3;

#[derive(Serialize, Hash)]
struct View {
    routes: String,
    flows: Vec<FlowView>,
}

#[derive(Serialize, Hash)]
struct FlowView {
    title: String,
    facts: Vec<String>,
    lead: String,
    about: String,
    line: String,
    flowchart: String,
    steps: Vec<String>,
    left_out: String,
}

pub fn draft(page: &Page) -> Drafted {
    let flows = page.analysis.key_flows(page.graph).iter().enumerate();
    let view = View {
        routes: page
            .link_planned(ROUTES)
            .map(|it| page.say("guides.see_routes", &[("guide", &it)]))
            .unwrap_or_default(),
        flows: flows.map(|(at, it)| flow(page, it, at < DRAWN)).collect(),
    };
    page.note("key-flows.md", Front::new("guide"), &view)
}

fn flow(page: &Page, flow: &Flow, is_drawn: bool) -> FlowView {
    let routes = page.analysis.routes().served_by(page.graph, [flow.start]);
    let owner = flow.trigger.and_then(|part| page.analysis.feature_of_part(page.graph, part));
    let feature = owner.map(|id| features::link(page, id)).or_else(|| page.link_feature(page.graph[flow.start].file));
    let feature = feature.map(|it| page.say("symbol.part_of", &[("feature", &it)]));
    let served = (flow.trigger.is_none() && !routes.is_empty())
        .then(|| page.list(routes.iter().map(|it| markdown::code(&shown_label(it))), 3));
    FlowView {
        title: flows::title(page, flow),
        lead: flows::lead(page, flow),
        facts: [Some(page.location_of(flow.start)), served, feature].into_iter().flatten().collect(),
        about: flows::about(page, flow),
        line: flows::line(page, flow),
        flowchart: if is_drawn && flow.steps.len() > 2 { flows::flowchart(page, flow) } else { String::new() },
        steps: flows::steps(page, flow, flows::Places::Cited),
        left_out: if flow.left_out > 0 { at_least(flow.left_out) } else { String::new() },
    }
}
