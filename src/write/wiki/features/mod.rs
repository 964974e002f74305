//! `features/`: for each feature, what it is for, how it runs and in what order to read it.

mod diagrams;
mod neighbours;
mod operations;
mod parts;
mod purpose;

use super::context::{Planned, Shelf, Wiki};
use super::page::{Drafted, Front, Page};
use super::table::{Row, Table};
use super::{documents, flows, markdown, names, recipes};
use crate::analyse::{EntryKind, Feature, FeatureId, Flow, Standing, Start, StateMachine, Tracer};
use crate::base::locale::Locale;
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::has_chinese;
use crate::graph::SymbolId;
use crate::write::describe::{Dictionary, Reading};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;

const MAX_STARTS: usize = 12;
/// How many steps are traced to say where an entry point leads.
const SHORT_FLOW: usize = 10;
const MAX_STOPS: usize = 12;
const OPEN_FEATURES: usize = 15;
const MAX_FLOWS: usize = 3;
const MAX_MACHINES: usize = 3;
/// A file with a longer path is called by its folder and name.
const LONGEST_PATH: usize = 48;

pub(super) fn plan(wiki: &Wiki) -> Vec<Planned> {
    let features = wiki.analysis.features();
    let mut taken = FxHashSet::default();
    let blurbs: Vec<_> = features.par_iter().map(|it| purpose::line(&Page::new(wiki, "", None), it)).collect();
    let pages = features.iter().zip(blurbs).map(|(feature, blurb)| {
        let mut name = names::file_name(&feature.name);
        if !taken.insert(names::clash_key(&name)) {
            name = names::with_hash(&name, &feature.name);
        }
        let id = feature.id;
        let page = Planned::new(format!("features/{name}.md"), move |page| draft(page, page.analysis.feature(id)));
        page.listed(Shelf::Feature, title(wiki.describer.dictionary(), wiki.locale, feature), blurb)
            .of_feature(&feature.name, feature.files.clone())
    });
    pages.collect()
}

/// In Chinese it carries both names: `支付模块（Payment）`.
pub fn title(dictionary: &Dictionary, locale: Locale, feature: &Feature) -> String {
    if locale == Locale::En || has_chinese(&feature.name) {
        return feature.name.clone();
    }
    // 模块 is the noun that a lone adjective lacks.
    let is_one_word = !feature.name.contains(' ');
    let translate = if is_one_word { Dictionary::translate } else { Dictionary::translate_if_clear };
    match translate(dictionary, &feature.name, Reading::Thing) {
        Some(chinese) => {
            let chinese = chinese.trim_end_matches("模块");
            let gap = if chinese.ends_with(|c: char| c.is_ascii()) { " " } else { "" };
            format!("{chinese}{gap}模块（{}）", feature.name)
        }
        None => format!("{} 模块", feature.name),
    }
}

/// A link to a feature's page.
pub(super) fn link(page: &Page, id: FeatureId) -> String {
    page.link_feature(page.analysis.feature(id).files[0]).unwrap_or_default()
}

/// A feature's title, as the heading of what belongs to it on another page.
pub(super) fn heading(page: &Page, id: FeatureId) -> String {
    markdown::text(&title(page.describer.dictionary(), page.locale, page.analysis.feature(id)))
}

#[derive(Serialize, Hash)]
struct View {
    title: String,
    facts: Vec<String>,
    purpose: Vec<String>,
    authors_words: Vec<String>,
    entry_points: Table,
    /// The lesser features that lie under it.
    sections: Table,
    parts: parts::Parts,
    /// The first of `flows`.
    flow: Option<FlowView>,
    flows: Vec<FlowView>,
    recipes: Vec<String>,
    machines: Vec<MachineView>,
    machines_left_out: String,
    stages: Vec<StageView>,
    types: Table,
    class_diagram: String,
    types_not_drawn: usize,
    uses: Table,
    used_by: Table,
    /// Those that the reading path leaves out.
    other_files: String,
}

#[derive(Clone, Serialize, Hash)]
struct FlowView {
    /// Empty unless a route or a worker sets it off.
    title: String,
    lead: String,
    start: String,
    about: String,
    line: String,
    steps: Vec<String>,
    left_out: String,
    flowchart: String,
    sequence: String,
    not_in_sequence: usize,
}

#[derive(Serialize, Hash)]
struct MachineView {
    name: String,
    link: String,
    diagram: String,
    not_drawn: usize,
    has_unknown: bool,
    moves: Table,
}

#[derive(Serialize, Hash)]
struct StageView {
    title: String,
    stops: Vec<String>,
}

fn draft(page: &Page, feature: &Feature) -> Drafted {
    let graph = page.graph;
    let analysis = page.analysis;
    let tracer = Tracer::new(graph, analysis);
    let mut types = analysis.key_types(graph, &feature.files);
    types.retain(|&it| analysis.is_worth_knowing(graph, it));
    let hierarchy = analysis.hierarchy(graph, &types, diagrams::MAX_CLASSES);
    let is_inside = |it: &&StateMachine| feature.files.binary_search(&graph[it.holder].file).is_ok();
    let mut machines: Vec<&StateMachine> = analysis.state_machines(graph).iter().filter(is_inside).collect();
    machines.order_by(|machine| std::cmp::Reverse(machine.states.len()));
    let more_machines = machines.split_off(machines.len().min(MAX_MACHINES));
    let stops = analysis.reading_path(graph, &feature.files, MAX_STOPS);
    let other_files = feature.files.iter().filter(|&&file| stops.iter().all(|stop| stop.file != file));
    let other_files: Vec<SymbolId> = other_files.map(|&file| graph[file].symbol).collect();
    let stages = stops.chunk_by(|a, b| a.stage == b.stage).map(|stops| StageView {
        title: page.text(&format!("feature.stage_{}", stops[0].stage)).to_owned(),
        stops: stops.iter().map(|it| stop(page, feature, graph[it.file].symbol, &it.symbols)).collect(),
    });
    let (uses, used_by) = neighbours::tables(page, feature);
    let title = title(page.describer.dictionary(), page.locale, feature);
    let blurb = purpose::blurb(page, feature);
    let parts = parts::Parts::of(page, feature);
    let starts = if parts.has_ways_in() { Vec::new() } else { tracer.starts(&feature.files) };
    let flows: Vec<FlowView> =
        tracer.feature_flows(feature, MAX_FLOWS).iter().map(|flow| flow_view(page, flow)).collect();
    let sections: Vec<&Feature> =
        analysis.features().iter().filter(|other| other.standing == Standing::Under(feature.id)).collect();
    let view = View {
        title: markdown::text(&title),
        facts: facts(page, feature),
        purpose: purpose::paragraphs(page, feature, &blurb),
        authors_words: documents::sections::of_feature(page, &feature.files, &types),
        entry_points: starts_table(page, &starts, MAX_STARTS),
        // The planned lines were made from what this page has no note of.
        sections: table_with(page, &sections, |section| purpose::line(page, section)),
        parts,
        flow: flows.first().cloned(),
        flows,
        recipes: recipes::of_feature(page, feature),
        machines: machines.into_iter().map(|machine| machine_view(page, machine)).collect(),
        machines_left_out: page.list(more_machines.iter().map(|machine| page.link(machine.holder)), 10),
        stages: stages.collect(),
        types: Table::new(&types, 8, 8, |&it| Row::new(page.link(it), String::new(), page.summary(it))),
        class_diagram: diagrams::classes(page, &hierarchy),
        types_not_drawn: hierarchy.left_out,
        uses,
        used_by,
        other_files: page.list(other_files.iter().map(|&file| file_link(page, feature, file)), 150),
    };
    let front = Front::new("feature").feature(page.planned(page.path));
    page.note("feature.md", front.text("title", &title).text("description", &blurb.plain()), &view)
}

/// Features, each with its number of files and what it is for.
pub(super) fn table(page: &Page, features: &[&Feature]) -> Table {
    let blurb = |feature: &Feature| page.feature_page(feature.files[0]).map(|planned| planned.blurb.to_string());
    table_with(page, features, |feature| blurb(feature).unwrap_or_default())
}

fn table_with(page: &Page, features: &[&Feature], about: impl Fn(&Feature) -> String) -> Table {
    let row = |feature: &&Feature| Row::new(link(page, feature.id), feature.files.len().to_string(), about(feature));
    Table::new(features, OPEN_FEATURES, usize::MAX, row)
}

fn facts(page: &Page, feature: &Feature) -> Vec<String> {
    let files = feature.files.len();
    let place = if feature.folder.is_empty() {
        page.say("feature.files", &[("n", &files)])
    } else {
        page.say("feature.files_in", &[("n", &files), ("folder", &page.link_folder(&feature.folder, &feature.folder))])
    };
    let chapter = match feature.standing {
        Standing::Under(chapter) => Some(page.say("symbol.part_of", &[("feature", &link(page, chapter))])),
        Standing::Chapter | Standing::Aside => None,
    };
    [Some(place), chapter, page.link_planned("architecture.md")].into_iter().flatten().collect()
}

fn with_summary(page: &Page, link: String, symbol: SymbolId) -> String {
    let summary = page.summary(symbol);
    if summary.is_empty() { link } else { [&link, page.text("common.colon"), &summary].concat() }
}

/// Entry points, each with what it is for and where it leads.
pub(super) fn starts_table(page: &Page, starts: &[Start], limit: usize) -> Table {
    let tracer = Tracer::new(page.graph, page.analysis);
    Table::new(starts, limit, limit, |start| {
        let kind = match start.kind {
            Some(EntryKind::Program) => page.text("feature.program"),
            Some(EntryKind::Handler) => page.text("feature.handler"),
            Some(EntryKind::Api) | None => "",
        };
        let onward = flows::onward(page, &tracer.trace(start.symbol, SHORT_FLOW));
        Row::new(page.link(start.symbol) + kind, page.summary(start.symbol), onward)
    })
}

fn flow_view(page: &Page, flow: &Flow) -> FlowView {
    let is_triggered = flow.trigger.is_some();
    let (sequence, not_in_sequence) = if is_triggered { Default::default() } else { flows::sequence(page, flow) };
    FlowView {
        title: if is_triggered { flows::title(page, flow) } else { String::new() },
        lead: flows::lead(page, flow),
        start: page.link(flow.start),
        about: flows::about(page, flow),
        line: flows::line(page, flow),
        steps: flows::steps(page, flow, flows::Places::LeftToLinks),
        left_out: if flow.left_out > 0 { at_least(flow.left_out) } else { String::new() },
        flowchart: flows::flowchart(page, flow),
        sequence,
        not_in_sequence,
    }
}

fn machine_view(page: &Page, machine: &StateMachine) -> MachineView {
    let (diagram, not_drawn) = diagrams::states(page, machine);
    let moves = Table::new(&machine.transitions, 8, 60, |it| {
        let arrow = format!("{} → {}", diagrams::source(page, &it.from), markdown::code(&it.to));
        Row::new(arrow, page.link(it.by), page.location(&page.graph.file_of(it.by).path, it.line))
    });
    let has_unknown = machine.transitions.iter().any(|it| matches!(it.from, crate::analyse::Source::Unknown { .. }));
    MachineView {
        name: markdown::code(&machine.name),
        link: page.link(machine.holder),
        diagram,
        not_drawn,
        has_unknown,
        moves,
    }
}

fn file_link(page: &Page, feature: &Feature, file: SymbolId) -> String {
    let path = page.graph[file].qualified_name.as_str();
    let inside = path.strip_prefix(&format!("{}/", feature.folder)).unwrap_or(path);
    page.link_as(file, if inside.len() > LONGEST_PATH { paths::tail(path) } else { inside })
}

fn stop(page: &Page, feature: &Feature, file: SymbolId, symbols: &[SymbolId]) -> String {
    let link = file_link(page, feature, file);
    let main = symbols.first().filter(|&&it| page.graph.owner(it).is_none());
    let told = [&file].into_iter().chain(main).find_map(|&it| purpose::author_words(page, it));
    let names = page.list(symbols.iter().map(|&it| page.link(it)), 3);
    match told.map(|words| page.prose(&words)) {
        _ if names.is_empty() => with_summary(page, link, file),
        Some(about) => page.say("feature.stop_about", &[("file", &link), ("names", &names), ("about", &about)]),
        None => page.say("feature.stop", &[("file", &link), ("names", &names)]),
    }
}

/// A count that depends on distant code, in steps so that an edit seldom changes it: `4`, `5+`, `20+`.
pub(super) fn at_least(count: usize) -> String {
    let scale = 10_usize.pow(count.max(1).ilog10());
    match [5, 2, 1].into_iter().map(|step| step * scale).find(|&step| step <= count) {
        Some(step) if count >= 5 => format!("{step}+"),
        _ => count.to_string(),
    }
}
