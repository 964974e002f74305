//! Shows a flow as a line, as numbered steps, as a flowchart and as a sequence diagram.

use super::markdown;
use super::mermaid::{self, Arrow, Flowchart, Shape};
use super::page::Page;
use crate::analyse::{Flow, FlowStep, StepTarget, When};
use crate::base::paths;
use crate::graph::{SymbolId, SymbolKind};
use std::fmt::Write;

/// More would not fit across a page.
const MAX_PARTICIPANTS: usize = 6;

/// The spine after the start, as links joined by arrows.
pub fn onward(page: &Page, flow: &Flow) -> String {
    let steps = flow.spine().into_iter().map(|at| &flow.steps[at]);
    let shown = steps.map(|step| {
        let guess = if step.is_guess { page.text("flows.guess_mark") } else { "" };
        format!("{}{guess}", target(page, step))
    });
    shown.collect::<Vec<_>>().join(" → ")
}

/// The whole spine.
pub fn line(page: &Page, flow: &Flow) -> String {
    format!("{} → {}", page.link(flow.start), onward(page, flow))
}

/// A nested list, numbered as in the diagrams.
pub fn steps(page: &Page, flow: &Flow) -> Vec<String> {
    let items = flow.steps.iter().zip(1..).map(|(step, number)| {
        let mut item = format!("{}- **{number}** {}", "\t".repeat(step.depth), target(page, step));
        let notes = notes(page, step);
        if !notes.is_empty() {
            item += &page.say("flows.notes", &[("notes", &notes.join(page.text("flows.between_notes")))]);
        }
        if let StepTarget::Symbol(symbol) = step.target {
            let summary =
                [Some(page.graph.owner(symbol).filter(|_| creates(page, step)).unwrap_or(symbol)), step.declared]
                    .into_iter()
                    .flatten()
                    .map(|it| page.summary(it))
                    .find(|it| !it.is_empty());
            summary.iter().for_each(|summary| item.extend([page.text("common.colon"), summary]));
        }
        item
    });
    items.collect()
}

fn target(page: &Page, step: &FlowStep) -> String {
    let shown = match step.target {
        StepTarget::Symbol(symbol) => page.link_as(symbol, shown_name(page, symbol)),
        StepTarget::Table(holder) => {
            page.say("flows.table", &[("name", &page.link_as(holder, &page.graph[holder].name))])
        }
        StepTarget::Stored(holder) => {
            page.say("flows.stored", &[("name", &page.link_as(holder, &page.graph[holder].name))])
        }
        StepTarget::Library(name) => markdown::code(&name),
    };
    step.address
        .map_or_else(|| shown.clone(), |address| format!("{shown} {}", markdown::code(&format!("\"{address}\""))))
}

/// A constructor goes by the name of its class.
fn shown_name(page: &Page, symbol: SymbolId) -> &'static str {
    let class = page.graph.owner(symbol).filter(|_| page.graph[symbol].kind == SymbolKind::Constructor);
    page.name_of(class.unwrap_or(symbol))
}

fn creates(page: &Page, step: &FlowStep) -> bool {
    matches!(step.target, StepTarget::Symbol(it) if page.graph[it].kind == SymbolKind::Constructor || page.graph[it].kind.is_type())
}

fn timing<'p>(page: &'p Page, when: When) -> Option<&'p str> {
    Some(page.text(match when {
        When::Always => return None,
        When::Maybe => "flows.maybe",
        When::Repeatedly => "flows.repeatedly",
        When::Later => "flows.later",
        When::Finally => "flows.finally",
    }))
}

fn notes(page: &Page, step: &FlowStep) -> Vec<String> {
    let mut notes: Vec<String> = timing(page, step.when).into_iter().map(str::to_owned).collect();
    notes.extend(creates(page, step).then(|| page.text("flows.creates").to_owned()));
    notes.extend(step.is_guess.then(|| page.text("flows.guess").to_owned()));
    notes.extend(step.declared.map(|declared| page.say("flows.through", &[("name", &page.link(declared))])));
    if !step.candidates.is_empty() {
        let owner = |&method: &SymbolId| page.link_as(method, page.name_of(page.graph.owner(method).unwrap_or(method)));
        notes.push(page.say("flows.candidates", &[("names", &page.list(step.candidates.iter().map(owner), 3))]));
    }
    notes.push(page.location(&page.graph.file_of(step.caller).path, step.line));
    notes
}

/// A step's target as plain text.
fn label(page: &Page, step: &FlowStep) -> String {
    match step.target {
        StepTarget::Symbol(symbol) if creates(page, step) => {
            page.say("flows.new", &[("name", &shown_name(page, symbol))])
        }
        StepTarget::Symbol(symbol) => page.name_of(symbol).to_owned(),
        StepTarget::Table(holder) => format!("{}[…]()", page.graph[holder].name),
        StepTarget::Stored(holder) => format!("{}()", page.graph[holder].name),
        StepTarget::Library(name) => name.to_string(),
    }
}

/// The spine, and what each function on it calls. Deeper side steps would shrink it past reading.
pub fn flowchart(page: &Page, flow: &Flow) -> String {
    let spine = flow.spine();
    let is_drawn = |step: &FlowStep| step.parent.is_none_or(|parent| spine.contains(&parent));
    let drawn = flow.steps.iter().filter(|step| is_drawn(step));
    let widest = (0..=spine.len()).map(|depth| drawn.clone().filter(|step| step.depth == depth).count()).max();
    let mut chart = Flowchart::new(page, if widest > Some(4) { "LR" } else { "TD" }, flow.steps.len() + 1);
    let start = chart.symbol(flow.start, Shape::Focus);
    let mut nodes = vec![None; flow.steps.len()];
    for (at, step) in flow.steps.iter().enumerate().filter(|(_, step)| is_drawn(step)) {
        let node = match step.target {
            // Repeating the caller's class would only make the diagram wider.
            StepTarget::Symbol(symbol) if step.on_this => {
                chart.node(&at.to_string(), &page.graph[symbol].name, Shape::Box, None)
            }
            StepTarget::Symbol(symbol) if !creates(page, step) => chart.symbol(symbol, Shape::Box),
            _ => chart.node(&at.to_string(), &label(page, step), Shape::Round, None),
        };
        let arrow = match () {
            () if step.is_guess => Arrow::Dotted,
            () if spine.contains(&at) => Arrow::Thick,
            () => Arrow::Solid,
        };
        let mark = if step.when == When::Maybe { "?" } else { "" };
        chart.edge(step.parent.map_or(start, |parent| nodes[parent]), node, arrow, &format!("{}{mark}", at + 1));
        nodes[at] = node;
    }
    chart.more(flow.steps.len() - drawn.count());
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
            _ => label(page, step),
        };
        let mark = if step.when == When::Maybe { "?" } else { "" };
        let arrow = if step.is_guess { "-->>" } else { "->>" };
        let _ = writeln!(source, "  p{from}{arrow}p{to}: {}", mermaid::label(&format!("{}{mark} {message}", at + 1)));
    }
    (mermaid::fence(&source), flow.steps.len() - drawn)
}
