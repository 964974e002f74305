//! `architecture.md`: layers, how features depend on each other, entry points, patterns and import cycles.

use super::context::{Planned, Shelf, Wiki};
use super::features::{self, at_least};
use super::mermaid::{Arrow, Flowchart, Shape};
use super::page::{Drafted, Front, Page};
use super::table::{Row, Table};
use super::{flows, markdown};
use crate::analyse::{Cycle, Dependency, EntryKind, FeatureId, Flow, Layer, LayerKind, Pattern, Tracer};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{FileId, SymbolId};
use serde::Serialize;
use std::cmp::Reverse;

const MAX_FEATURES_DRAWN: usize = 16;
const MAX_ARROWS: usize = 26;
const MAX_CYCLES: usize = 10;
const MAX_HOPS: usize = 12;
const MAX_ENTRY_POINTS: usize = 12;
const MAX_LAYER_FILES: usize = 8;
const MAX_LAYER_FEATURES: usize = 20;
/// Examples of one pattern, and the parts or states of one example.
const MAX_EXAMPLES: usize = 3;
const MAX_PARTS: usize = 3;
const MAX_STATES: usize = 4;

/// Files, and parts of a pattern, this near in importance count as equal, so that a small edit seldom reorders them.
const FILE_RANK_STEP: u32 = 8;
const PART_RANK_STEP: u32 = 16;
/// How much a feature's size counts beside the strength of its dependencies, in the choice of those to draw.
const SIZE_WEIGHT: usize = 4;
const ARROWS_PER_FOUR_FEATURES: usize = 7;

pub(super) fn plan(wiki: &Wiki) -> Vec<Planned> {
    let title = wiki.text("architecture.title");
    let blurb = wiki.text("architecture.blurb");
    vec![Planned::new("architecture.md", draft).listed(Shelf::Overview, title, blurb)]
}

#[derive(Serialize, Hash)]
struct View {
    main_path: String,
    main_feature: String,
    has_named_layers: bool,
    layers: Table,
    diagram: String,
    diagram_note: String,
    entry_points: Table,
    patterns: Vec<PatternView>,
    cycles: Vec<String>,
    cycles_left_out: usize,
    connections: String,
}

#[derive(Serialize, Hash)]
struct PatternView {
    title: String,
    meaning: String,
    evidence: Vec<String>,
    left_out: usize,
}

fn draft(page: &Page) -> Drafted {
    let graph = page.graph;
    let analysis = page.analysis;
    let structure = analysis.structure(graph);
    let cycles = analysis.cycles(graph);
    let (diagram, diagram_note) = diagram(page, &structure.dependencies);
    // A library has no one main path.
    let is_run =
        |flow: &&Flow| analysis.entry_points().iter().any(|it| it.symbol == flow.start && it.kind != EntryKind::Api);
    let main = analysis.key_flows(graph).first().filter(is_run);
    let view = View {
        main_path: main.map(|flow| flows::line(page, flow)).unwrap_or_default(),
        main_feature: main.and_then(|flow| page.link_feature(graph[flow.start].file)).unwrap_or_default(),
        has_named_layers: structure.layers.iter().any(|layer| matches!(layer.kind, LayerKind::Named(_))),
        layers: Table::new(&structure.layers, usize::MAX, usize::MAX, |layer| layer_row(page, layer)),
        diagram,
        diagram_note,
        entry_points: features::starts_table(page, &Tracer::new(graph, analysis).project_starts(), MAX_ENTRY_POINTS),
        patterns: patterns(page),
        cycles: cycles.iter().take(MAX_CYCLES).map(|it| cycle(page, it)).collect(),
        cycles_left_out: cycles.len().saturating_sub(MAX_CYCLES),
        connections: page.link_planned("connections.md").unwrap_or_default(),
    };
    page.note("architecture.md", Front::new("overview"), &view)
}

pub(super) fn layer_name(page: &Page, kind: LayerKind) -> String {
    page.text(&format!("architecture.{}", kind.as_str())).to_owned()
}

fn layer_row(page: &Page, layer: &Layer) -> Row {
    let members = if matches!(layer.kind, LayerKind::Named(_) | LayerKind::Unnamed) {
        let mut files: Vec<_> = layer.files.iter().map(|&file| page.graph[file].symbol).collect();
        files.order_by(|&file| Reverse(page.analysis.importance(file) / FILE_RANK_STEP));
        page.list(files.iter().map(|&file| page.link_as(file, page.name_of(file))), MAX_LAYER_FILES)
    } else {
        page.list(layer.features.iter().map(|&id| features::link(page, id)), MAX_LAYER_FEATURES)
    };
    let meaning = page.text(&format!("architecture.{}_is", layer.kind.as_str())).to_owned();
    Row::new(format!("**{}**", layer_name(page, layer.kind)), meaning, members)
}

/// The most connected features and the strongest dependencies among them, with what was left out.
fn diagram(page: &Page, dependencies: &[Dependency]) -> (String, String) {
    let all = page.analysis.features();
    let shown = most_connected(page, dependencies);
    let drawn = arrows_among(&shown, dependencies);

    let mut chart = Flowchart::new(page, "TD", MAX_FEATURES_DRAWN);
    let node = |chart: &mut Flowchart, id: FeatureId| {
        let planned = page.feature_page(all[id.index()].files[0])?;
        chart.node(&planned.path, &planned.title, Shape::Box, Some(&planned.path))
    };
    for dependency in &drawn {
        let from = node(&mut chart, dependency.from);
        let to = node(&mut chart, dependency.to);
        let calls = if dependency.calls > 0 { at_least(dependency.calls as usize) } else { String::new() };
        chart.edge(from, to, if dependency.is_backward { Arrow::Dotted } else { Arrow::Solid }, &calls);
    }
    let is_drawn = |&&id: &&FeatureId| drawn.iter().any(|arrow| arrow.from == id || arrow.to == id);
    let features = shown.iter().filter(is_drawn).count();
    if features == all.len() && drawn.len() == dependencies.len() {
        return (chart.finish(), String::new());
    }
    let note = page.say(
        if features == all.len() { "architecture.arrows_cut" } else { "architecture.diagram_cut" },
        &[
            ("features", &features),
            ("all_features", &all.len()),
            ("arrows", &drawn.len()),
            ("all_arrows", &dependencies.len()),
        ],
    );
    (chart.finish(), note)
}

fn most_connected(page: &Page, dependencies: &[Dependency]) -> Vec<FeatureId> {
    let all = page.analysis.features();
    let mut strengths = vec![0; all.len()];
    for dependency in dependencies {
        strengths[dependency.from.index()] += dependency.strength as usize;
        strengths[dependency.to.index()] += dependency.strength as usize;
    }
    let connected = all.iter().filter(|feature| strengths[feature.id.index()] > 0 && !feature.is_auxiliary);
    let mut shown: Vec<FeatureId> = connected.map(|feature| feature.id).collect();
    shown.order_by(|id| Reverse(strengths[id.index()] + SIZE_WEIGHT * *all[id.index()].size));
    shown.truncate(MAX_FEATURES_DRAWN);
    shown
}

/// `dependencies` has the strongest first.
fn arrows_among<'d>(shown: &[FeatureId], dependencies: &'d [Dependency]) -> Vec<&'d Dependency> {
    let among = dependencies.iter().filter(|arrow| shown.contains(&arrow.from) && shown.contains(&arrow.to));
    let forward = among.clone().filter(|arrow| !arrow.is_backward);
    // Each feature keeps its strongest arrow out and in, so that none floats free.
    let is_anchor = |arrow: &Dependency| {
        let strongest_out = forward.clone().find(|other| other.from == arrow.from);
        let strongest_in = forward.clone().find(|other| other.to == arrow.to);
        [strongest_out, strongest_in].into_iter().flatten().any(|strongest| std::ptr::eq(strongest, arrow))
    };
    let mut drawn: Vec<&Dependency> = among.collect();
    drawn.order_by(|arrow| (!is_anchor(arrow), arrow.is_backward || arrow.is_implied));
    drawn.truncate(MAX_ARROWS.min(shown.len() * ARROWS_PER_FOUR_FEATURES / 4));
    drawn.order_by(|arrow| (arrow.is_backward, arrow.from, arrow.to));
    drawn
}

fn patterns(page: &Page) -> Vec<PatternView> {
    let mut views = vec![layering(page)];
    for group in page.analysis.patterns(page.graph).chunk_by(|a, b| a.kind == b.kind) {
        let examples = group.iter().map(|pattern| example(page, pattern));
        views.push(pattern_view(page, &group[0].kind.to_string(), examples));
    }
    views.push(state_machines(page));
    views.retain(|view| !view.evidence.is_empty());
    views
}

fn pattern_view(page: &Page, key: &str, examples: impl ExactSizeIterator<Item = String>) -> PatternView {
    PatternView {
        title: page.text(&format!("architecture.{key}")).to_owned(),
        meaning: page.text(&format!("architecture.{key}_is")).to_owned(),
        left_out: examples.len().saturating_sub(MAX_EXAMPLES),
        evidence: examples.take(MAX_EXAMPLES).collect(),
    }
}

/// The calls that go down from one named layer to another.
fn layering(page: &Page) -> PatternView {
    let is_named = |kind| matches!(kind, LayerKind::Named(_));
    let mut examples = Vec::new();
    for bridge in &page.analysis.structure(page.graph).bridges {
        let is_downward = is_named(bridge.from) && is_named(bridge.to) && !bridge.is_upward();
        if is_downward && let Some(&(target, _)) = bridge.targets.first() {
            let from = layer_name(page, bridge.from);
            let to = layer_name(page, bridge.to);
            let name = page.link(target);
            let place = page.location_of(target);
            examples.push(
                page.say(
                    "architecture.layered_at",
                    &[("from", &from), ("to", &to), ("name", &name), ("where", &place)],
                ),
            );
        }
    }
    pattern_view(page, "layered", examples.into_iter())
}

fn example(page: &Page, pattern: &Pattern) -> String {
    let graph = page.graph;
    let mut parts = pattern.parts.clone();
    parts.order_by(|&part| Reverse(page.analysis.importance(part) / PART_RANK_STEP));
    // Backends often give their classes one name, and differ by file.
    let first = &parts[..parts.len().min(MAX_PARTS)];
    let has_namesake =
        |&part: &SymbolId| first.iter().any(|&other| other != part && graph[other].name == graph[part].name);
    let goes_by_file = first.iter().any(has_namesake);
    let link = |&part: &SymbolId| {
        if goes_by_file {
            page.link_as(part, paths::tail(graph.file_of(part).path.as_str()))
        } else {
            page.link_as(part, &graph[part].name)
        }
    };
    let parts = page.list(parts.iter().map(link), MAX_PARTS);
    let name = page.link(pattern.subject);
    let place = page.location(&graph.file_of(pattern.subject).path, pattern.line);
    page.say(&format!("architecture.{}_at", pattern.kind), &[("name", &name), ("parts", &parts), ("where", &place)])
}

fn state_machines(page: &Page) -> PatternView {
    let examples = page.analysis.state_machines(page.graph).iter().map(|machine| {
        let name = page.link(machine.holder);
        let states = page.list(machine.states.iter().map(|state| markdown::code(state)), MAX_STATES);
        let place = page.location_of(machine.holder);
        let feature = page.link_feature(page.graph[machine.holder].file).unwrap_or_default();
        page.say(
            "architecture.machine_at",
            &[("name", &name), ("parts", &states), ("where", &place), ("feature", &feature)],
        )
    });
    pattern_view(page, "machine", examples)
}

fn cycle(page: &Page, cycle: &Cycle) -> String {
    let link = |file: FileId| page.link(page.graph[file].symbol);
    let hop = |&(file, line): &(FileId, u32)| page.say("architecture.hop", &[("file", &link(file)), ("line", &line)]);
    let mut circle: Vec<String> = cycle.example.iter().map(hop).collect();
    if let Some(&(start, _)) = cycle.example.first() {
        circle.push(link(start));
    }
    if circle.len() > MAX_HOPS {
        circle.truncate(MAX_HOPS);
        circle.push("…".into());
    }
    let key = if cycle.files.len() > cycle.example.len() { "architecture.tangle" } else { "architecture.circle" };
    page.say(key, &[("n", &cycle.files.len()), ("circle", &circle.join(" → "))])
}
