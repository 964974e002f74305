//! `architecture.md`: layers, how features depend on each other, entry points, patterns and import cycles.

use super::context::{Planned, Shelf, Wiki};
use super::features::{self, at_least};
use super::mermaid::{Arrow, Flowchart, Shape};
use super::page::{Drafted, Front, Page};
use super::table::{Row, Table};
use super::{flows, markdown};
use crate::analyse::{Cycle, Dependency, EntryKind, FeatureId, Flow, Layer, LayerKind, Tracer};
use crate::base::paths;
use serde::Serialize;
use std::cmp::Reverse;

const MAX_FEATURES_DRAWN: usize = 16;
const MAX_ARROWS: usize = 26;
const MAX_CYCLES: usize = 10;
const MAX_EXAMPLES: usize = 3;

pub(super) fn plan<'a>(wiki: &Wiki<'a>) -> Vec<Planned<'a>> {
    let (title, blurb) = (wiki.text("architecture.title"), wiki.text("architecture.blurb"));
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
    let (graph, analysis) = (page.graph, page.analysis);
    let (structure, cycles) = (analysis.structure(graph), analysis.cycles(graph));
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
        entry_points: features::starts_table(page, &Tracer::new(graph, analysis).project_starts(), 12),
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
        files.sort_by_key(|&file| Reverse(page.analysis.importance(file) / 8));
        page.list(files.iter().map(|&file| page.link_as(file, page.name_of(file))), 8)
    } else {
        page.list(layer.features.iter().map(|&id| features::link(page, id)), 20)
    };
    let meaning = page.text(&format!("architecture.{}_is", layer.kind.as_str())).to_owned();
    Row::new(format!("**{}**", layer_name(page, layer.kind)), meaning, members)
}

/// The most connected features and the strongest dependencies among them, with what was left out.
fn diagram(page: &Page, dependencies: &[Dependency]) -> (String, String) {
    let all = page.analysis.features();
    let mut weights = vec![0; all.len()];
    for dependency in dependencies {
        [dependency.from, dependency.to].iter().for_each(|id| weights[id.index()] += dependency.strength as usize);
    }
    let mut shown: Vec<FeatureId> =
        all.iter().filter(|it| weights[it.id.index()] > 0 && !it.is_auxiliary).map(|it| it.id).collect();
    shown.sort_by_key(|id| Reverse(weights[id.index()] + 4 * all[id.index()].size));
    shown.truncate(MAX_FEATURES_DRAWN);
    let among: Vec<&Dependency> =
        dependencies.iter().filter(|it| shown.contains(&it.from) && shown.contains(&it.to)).collect();

    // Each feature keeps its strongest arrow out and in, so that none floats free.
    let forward = among.iter().copied().filter(|it| !it.is_backward);
    let is_strongest = |it: &Dependency, end: fn(&Dependency) -> FeatureId| {
        forward.clone().find(|other| end(other) == end(it)).is_some_and(|first| std::ptr::eq(first, it))
    };
    let mut drawn = among.clone();
    drawn.sort_by_cached_key(|it| {
        (!is_strongest(it, |it| it.from) && !is_strongest(it, |it| it.to), it.is_backward || it.is_implied)
    });
    drawn.truncate(MAX_ARROWS.min(shown.len() * 7 / 4));
    drawn.sort_by_key(|it| (it.is_backward, it.from, it.to));

    let mut chart = Flowchart::new(page, "TD", MAX_FEATURES_DRAWN);
    let node = |chart: &mut Flowchart, id: FeatureId| {
        let planned = page.feature_page(all[id.index()].files[0])?;
        chart.node(&planned.path, &planned.title, Shape::Box, Some(&planned.path))
    };
    for dependency in &drawn {
        let (from, to) = (node(&mut chart, dependency.from), node(&mut chart, dependency.to));
        let calls = if dependency.calls > 0 { at_least(dependency.calls as usize) } else { String::new() };
        chart.edge(from, to, if dependency.is_backward { Arrow::Dotted } else { Arrow::Solid }, &calls);
    }
    let features = shown.iter().filter(|&&id| drawn.iter().any(|it| it.from == id || it.to == id)).count();
    let is_whole = features == all.len() && drawn.len() == dependencies.len();
    let counts: [(&str, &dyn std::fmt::Display); 4] = [
        ("features", &features),
        ("all_features", &all.len()),
        ("arrows", &drawn.len()),
        ("all_arrows", &dependencies.len()),
    ];
    let key = if features == all.len() { "architecture.arrows_cut" } else { "architecture.diagram_cut" };
    (chart.finish(), if is_whole { String::new() } else { page.say(key, &counts) })
}

fn patterns(page: &Page) -> Vec<PatternView> {
    let graph = page.graph;
    let view = |key: &str, mut evidence: Vec<String>, total: usize| {
        let text = |suffix: &str| page.text(&format!("architecture.{key}{suffix}")).to_owned();
        evidence.truncate(MAX_EXAMPLES);
        PatternView { title: text(""), meaning: text("_is"), left_out: total - evidence.len(), evidence }
    };
    let mut views = Vec::new();
    let is_named = |kind| matches!(kind, LayerKind::Named(_));
    let bridges = page.analysis.structure(graph).bridges.iter();
    let downward = bridges.filter(|it| is_named(it.from) && is_named(it.to) && !it.is_upward());
    let layered = downward.filter_map(|bridge| {
        let &(target, _) = bridge.targets.first()?;
        let (from, to) = (layer_name(page, bridge.from), layer_name(page, bridge.to));
        let (name, place) = (page.link(target), page.location_of(target));
        Some(page.say("architecture.layered_at", &[("from", &from), ("to", &to), ("name", &name), ("where", &place)]))
    });
    let layered: Vec<String> = layered.collect();
    views.push(view("layered", layered.clone(), layered.len()));

    for group in page.analysis.patterns(graph).chunk_by(|a, b| a.kind == b.kind) {
        let key = group[0].kind;
        let evidence = group.iter().take(MAX_EXAMPLES).map(|it| {
            let mut parts: Vec<_> = it.parts.iter().map(|&part| (graph[part].name, part)).collect();
            parts.sort_by_key(|&(_, part)| Reverse(page.analysis.importance(part) / 16));
            // Backends often give their classes one name, and differ by file.
            let repeats =
                parts.iter().take(3).any(|one| parts.iter().take(3).any(|other| one.0 == other.0 && one != other));
            parts
                .iter_mut()
                .filter(|_| repeats)
                .for_each(|(label, part)| *label = paths::tail(graph.file_of(*part).path.as_str()).into());
            let parts = page.list(parts.iter().map(|(label, part)| page.link_as(*part, label)), 3);
            let place = page.location(&graph.file_of(it.subject).path, it.line);
            page.say(
                &format!("architecture.{key}_at"),
                &[("name", &page.link(it.subject)), ("parts", &parts), ("where", &place)],
            )
        });
        views.push(view(&key.to_string(), evidence.collect(), group.len()));
    }

    let machines = page.analysis.state_machines(graph);
    let evidence = machines.iter().take(MAX_EXAMPLES).map(|it| {
        let states = page.list(it.states.iter().map(|state| markdown::code(state)), 4);
        let (name, place) = (page.link(it.holder), page.location_of(it.holder));
        let feature = page.link_feature(graph[it.holder].file).unwrap_or_default();
        page.say(
            "architecture.machine_at",
            &[("name", &name), ("parts", &states), ("where", &place), ("feature", &feature)],
        )
    });
    views.push(view("machine", evidence.collect(), machines.len()));
    views.retain(|view| !view.evidence.is_empty());
    views
}

fn cycle(page: &Page, cycle: &Cycle) -> String {
    let file = |file: crate::graph::FileId| page.link(page.graph[file].symbol);
    let hops =
        cycle.example.iter().map(|&(it, line)| page.say("architecture.hop", &[("file", &file(it)), ("line", &line)]));
    let circle = hops.chain(cycle.example.first().map(|&(it, _)| file(it))).collect::<Vec<_>>();
    let circle = match circle.len() {
        0..=12 => circle.join(" → "),
        _ => format!("{} → …", circle[..12].join(" → ")),
    };
    let key = if cycle.files.len() > cycle.example.len() { "architecture.tangle" } else { "architecture.circle" };
    page.say(key, &[("n", &cycle.files.len()), ("circle", &circle)])
}
