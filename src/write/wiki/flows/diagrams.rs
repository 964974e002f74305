//! A flow as a flowchart and as a sequence diagram.

use super::{creates, deed, shown_name};
use crate::analyse::{Flow, FlowStep, StepTarget, When, tier_of_path};
use crate::base::paths;
use crate::graph::system::Part;
use crate::graph::{SymbolId, SymbolKind};
use crate::write::describe::shown_part;
use crate::write::wiki::mermaid::{self, Arrow, Flowchart, Shape};
use crate::write::wiki::page::Page;
use std::collections::BTreeSet;
use std::fmt::Write;

/// More would not fit across a page.
const MAX_PARTICIPANTS: usize = 6;
/// With more steps side by side, a flowchart runs from left to right.
const MOST_ACROSS: usize = 4;

/// A step's target as plain text.
fn label(page: &Page, step: &FlowStep) -> String {
    match step.target {
        StepTarget::Symbol(symbol) if creates(page, step) => {
            page.say("flows.new", &[("name", &shown_name(page, symbol))])
        }
        StepTarget::Symbol(symbol) if step.is_open() => page.graph[symbol].name.to_string(),
        StepTarget::Symbol(symbol) => page.name_of(symbol).to_owned(),
        StepTarget::Table(holder) => format!("{}[…]()", page.graph[holder].name),
        StepTarget::Stored(holder) => format!("{}()", page.graph[holder].name),
        StepTarget::Library(name) => name.to_string(),
        StepTarget::Part(part, _) => shown_part(&page.graph.system, part),
        StepTarget::Refusal(condition) => condition.text.to_string(),
    }
}

/// The spine with what each function on it calls, or else the ways to all that the flow changes.
/// More would shrink it past reading.
fn drawn_steps(flow: &Flow) -> Vec<usize> {
    let mut ways: BTreeSet<usize> = BTreeSet::new();
    for (at, _) in flow.steps.iter().enumerate().filter(|(_, step)| step.change().is_some()) {
        ways.extend(std::iter::successors(Some(at), |&at| flow.steps[at].parent));
    }
    if !ways.is_empty() {
        return ways.into_iter().collect();
    }
    let spine = flow.spine();
    let is_beside_spine = |step: &FlowStep| step.parent.is_none_or(|parent| spine.contains(&parent));
    let is_drawn = |step: &FlowStep| is_beside_spine(step) && !matches!(step.target, StepTarget::Refusal(_));
    (0..flow.steps.len()).filter(|&at| is_drawn(&flow.steps[at])).collect()
}

/// For each of some functions its service, if they have several, or else its layer.
fn groups(page: &Page, functions: &[SymbolId]) -> Vec<Option<String>> {
    let graph = page.graph;
    let paths = functions.iter().map(|&function| graph.file_of(function).path.as_str());
    let service = |path| graph.system.service_of(path).map(|service| service.name.clone());
    let layer = |path| Some(page.text(&format!("flows.tier_{}", <&str>::from(tier_of_path(path)?))).to_owned());
    let ways: [Vec<Option<String>>; 2] = [paths.clone().map(service).collect(), paths.map(layer).collect()];
    ways.into_iter().find(|names| names.iter().flatten().collect::<BTreeSet<_>>().len() > 1).unwrap_or_default()
}

pub fn flowchart(page: &Page, flow: &Flow) -> String {
    let spine = flow.spine();
    let drawn = drawn_steps(flow);
    let at_depth = |depth: usize| drawn.iter().filter(|&&at| flow.steps[at].depth == depth).count();
    let is_wide = drawn.iter().any(|&at| at_depth(flow.steps[at].depth) > MOST_ACROSS);
    let mut chart = Flowchart::new(page, if is_wide { "LR" } else { "TD" }, flow.steps.len() + 1);
    let start = chart.symbol(flow.start, Shape::Focus);
    let mut functions = vec![(flow.start, start)];
    let mut nodes = vec![None; flow.steps.len()];
    for &at in &drawn {
        let step = &flow.steps[at];
        let key = at.to_string();
        nodes[at] = match step.target {
            // Repeating the caller's class would only make the diagram wider.
            StepTarget::Symbol(symbol) if step.on_this => {
                chart.symbol_as(&key, symbol, &page.graph[symbol].name, Shape::Box)
            }
            StepTarget::Symbol(symbol) if !creates(page, step) => chart.symbol(symbol, Shape::Box),
            StepTarget::Part(Part::Table(table), _) => {
                let name = label(page, step);
                chart.node(&name, &name, Shape::Store, page.table_pages[table.index()].as_deref())
            }
            StepTarget::Symbol(symbol) | StepTarget::Table(symbol) | StepTarget::Stored(symbol) => {
                chart.symbol_as(&key, symbol, &label(page, step), Shape::Round)
            }
            StepTarget::Part(part, _) => chart.node(&key, &label(page, step), Shape::Round, page.page_of_part(part)),
            _ => chart.node(&key, &label(page, step), Shape::Round, None),
        };
        if let StepTarget::Symbol(symbol) = step.target {
            functions.push((symbol, nodes[at]));
        }
        let arrow = match () {
            () if step.is_guess => Arrow::Dotted,
            () if spine.contains(&at) => Arrow::Thick,
            () => Arrow::Solid,
        };
        let mark = if step.when == When::Maybe { "?" } else { "" };
        let verb = if let StepTarget::Part(part, role) = step.target { deed(page, part, role) } else { String::new() };
        let from = step.parent.map_or(start, |parent| nodes[parent]);
        chart.edge(from, nodes[at], arrow, format!("{}{mark} {verb}", at + 1).trim_end());
    }
    let (symbols, function_nodes): (Vec<_>, Vec<_>) = functions.into_iter().unzip();
    if flow.trigger.is_some() {
        function_nodes.into_iter().zip(groups(page, &symbols)).for_each(|(node, group)| chart.group(node, group));
    } else {
        chart.more(flow.steps.len() - drawn.len());
    }
    chart.finish()
}

/// The class or else the file in which a function runs.
fn participant(page: &Page, symbol: SymbolId) -> SymbolId {
    let graph = page.graph;
    let mut around = std::iter::successors(Some(symbol), |&it| graph[it].parent);
    around.find(|&it| graph[it].kind.is_type()).unwrap_or(graph.file_of(symbol).symbol)
}

/// The diagram, and how many steps it leaves out. Nothing if all happens in one class or file.
pub fn sequence(page: &Page, flow: &Flow) -> (String, usize) {
    let graph = page.graph;
    let name_of = |symbol: SymbolId| {
        let party = participant(page, symbol);
        let path = graph[party].qualified_name.as_str();

        (Some(party), if graph[party].kind == SymbolKind::File { paths::tail(path) } else { path })
    };
    let mut parties = vec![name_of(flow.start)];
    // The steps of the spine get their columns first.
    let mut columns: Vec<Option<usize>> = vec![None; flow.steps.len()];
    let spine = flow.spine();
    for at in spine.iter().copied().chain(0..flow.steps.len()) {
        let step = &flow.steps[at];
        let Some(from) = step.parent.map_or(Some(0), |parent| columns[parent]) else { continue };
        let party = match step.target {
            // An inherited method runs on the same object.
            StepTarget::Symbol(_) if step.on_this => parties[from],
            StepTarget::Symbol(symbol) => name_of(symbol),
            StepTarget::Table(_) | StepTarget::Stored(_) if !spine.contains(&at) => parties[from],
            StepTarget::Table(holder) | StepTarget::Stored(holder) => (Some(holder), graph[holder].name.as_str()),
            StepTarget::Library(name) => (None, name.as_str().split('.').next().unwrap_or_default()),
            StepTarget::Part(..) | StepTarget::Refusal(_) => parties[from],
        };
        if !parties.contains(&party) && parties.len() < MAX_PARTICIPANTS {
            parties.push(party);
        }
        columns[at] = parties.iter().position(|&known| known == party);
    }
    if parties.len() < 2 || flow.steps.len() < 3 {
        return (String::new(), 0);
    }
    let mut source = "sequenceDiagram\n".to_owned();
    let mut declared = Vec::new();
    let mut drawn = 0;
    for column in std::iter::once(0).chain(columns.iter().flatten().copied()) {
        if !declared.contains(&column) {
            declared.push(column);
            let _ = writeln!(source, "  participant p{column} as {}", mermaid::label(parties[column].1));
        }
    }
    let _ = writeln!(source, "  Note over p0: {}", mermaid::label(&graph[flow.start].name));
    for (at, step) in flow.steps.iter().enumerate() {
        let Some((from, to)) = step.parent.map_or(Some(0), |parent| columns[parent]).zip(columns[at]) else { continue };
        let mut within = (at..flow.steps.len()).take_while(|&it| it == at || flow.steps[it].depth > step.depth);
        // A call on oneself is drawn only if it leads somewhere.
        if !spine.contains(&at) && within.all(|it| columns[it].is_none_or(|column| column == from)) {
            continue;
        }
        drawn += 1;
        let message = match step.target {
            StepTarget::Symbol(symbol) if !creates(page, step) => graph[symbol].name.to_string(),
            StepTarget::Library(name) => name.rsplit('.').next().unwrap_or_default().to_owned(),
            StepTarget::Part(part, role) => format!("{} {}", deed(page, part, role), label(page, step)),
            _ => label(page, step),
        };
        let mark = if step.when == When::Maybe { "?" } else { "" };
        let arrow = if step.is_guess { "-->>" } else { "->>" };
        let _ = writeln!(source, "  p{from}{arrow}p{to}: {}", mermaid::label(&format!("{}{mark} {message}", at + 1)));
    }
    let target = |&column: &usize| (format!("p{column}"), parties[column].0.and_then(|party| page.target_of(party)));
    source.push_str(&mermaid::node_pages(declared.iter().map(target)));
    (mermaid::fence(&source), flow.steps.len() - drawn)
}
