//! `business`: a flow told as steps in plain words, with the terms that the telling used.

use super::choose::quoted;
use super::retrieve::{self, Embeddings, Kind};
use super::{Answer, Codebase, Lines, Note, SymbolRef};
use crate::analyse::{Condition, Flow, FlowStep, StepTarget, Tracer, When};
use crate::base::embed::Data;
use crate::base::embedded;
use crate::base::error::{Error, Result};
use crate::base::locale::Locale;
use crate::base::order::Order;
use crate::base::phrases::Phrases;
use crate::base::text::has_chinese;
use crate::graph::system::Part;
use crate::graph::{Name, SymbolId, SymbolKind};
use crate::index::CodeGraph;
use crate::write::describe::{Describer, Reading, shown_part};
use serde::Serialize;
use std::cmp::Reverse;

static PHRASES: &Data<Phrases> = embedded!("dictionaries/phrases/business.yaml" as Phrases);

const MOST_STEPS: usize = 20;
/// So many of the best matches, or of a type's methods, are traced to choose one.
const TRIED: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A function, class, route or feature, or a few words.
    pub name: String,
    /// By default Chinese for a Chinese name, else the vault's.
    pub language: Option<Locale>,
}

#[derive(Debug, Serialize)]
pub struct Story {
    pub name: String,
    pub language: Locale,
    /// `route`, `worker`, `symbol`, `feature`, or `words` for the best match.
    pub found_by: &'static str,
    pub start: SymbolRef,
    pub summary: String,
    pub steps: Vec<Step>,
    /// How many lesser calls are not told.
    pub left_out: usize,
    pub terms: Vec<Term>,
    pub notes: Vec<Note>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Step {
    /// Zero for what the start does itself.
    pub depth: usize,
    pub text: String,
    /// What is called, and where.
    pub name: String,
    pub path: String,
    pub line: u32,
    /// `always`, `maybe`, `repeatedly`, `later` or `finally`.
    pub when: &'static str,
    pub guess: bool,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Term {
    pub word: String,
    pub short_for: Option<String>,
    pub chinese: String,
}

pub fn business(codebase: &Codebase, request: &Request) -> Result<Story> {
    let (graph, snapshot) = (codebase.graph(), codebase.snapshot());
    let asked_in = if has_chinese(&request.name) { Locale::Zh } else { snapshot.locale };
    let (locale, mut warnings) = (request.language.unwrap_or(asked_in), Vec::new());
    let (flow, found_by) = choose(codebase, request.name.trim(), &mut warnings)?;
    let other = (locale != snapshot.locale).then(|| snapshot.describer(locale));
    let teller = Teller { graph, describer: other.as_ref().unwrap_or(codebase.describer()), locale };
    Ok(Story {
        name: quoted(&request.name),
        language: locale,
        found_by,
        start: codebase.catalog().reference(flow.start),
        summary: teller.purpose(flow.start),
        steps: flow.steps.iter().map(|step| teller.step(step, step.parent.map(|at| &flow.steps[at]))).collect(),
        left_out: flow.left_out,
        terms: teller.terms(&flow),
        notes: codebase.catalog().notes(flow.symbols()),
        warnings,
    })
}

fn choose(codebase: &Codebase, name: &str, warnings: &mut Vec<String>) -> Result<(Flow, &'static str)> {
    let (graph, analysis, catalog) = (codebase.graph(), codebase.analysis(), codebase.catalog());
    let tracer = Tracer::new(graph, analysis);
    let longest = |starts: Vec<SymbolId>| {
        starts
            .into_iter()
            .take(TRIED)
            .map(|it| tracer.trace(it, MOST_STEPS))
            .min_by_key(|flow| Reverse(flow.steps.len()))
    };
    let named_parts = catalog.parts_named(name).into_iter();
    let is_trigger = |part: &Part| matches!(part, Part::Route(_)) || catalog.definitions(name).is_empty();
    let flows = named_parts.filter(is_trigger).filter_map(|part| tracer.trace_part(part, MOST_STEPS));
    if let Some(flow) = flows.min_by_key(|flow| Reverse((flow.changes().count(), flow.steps.len()))) {
        let found_by = flow.trigger.map_or("route", Part::kind);
        return Ok((flow, found_by));
    }
    let feature = analysis
        .features()
        .iter()
        .find(|it| it.name.eq_ignore_ascii_case(name))
        .and_then(|it| tracer.feature_flows(it, 1).pop());
    let named = catalog.definitions(name);
    let is_function = named.iter().any(|&it| graph[it].kind.is_callable());
    if let Some(flow) = feature.filter(|_| !is_function) {
        return Ok((flow, "feature"));
    }
    if named.iter().any(|&it| !graph[it].kind.is_value()) {
        let symbol = catalog.choose(name)?;
        let mut starts: Vec<SymbolId> = graph.children(symbol).filter(|&it| graph[it].kind.is_callable()).collect();
        starts.order_by(|&it| Reverse(graph.edges_from(it).len()));
        let inside = longest(starts).filter(|_| !graph[symbol].kind.is_callable());
        return Ok((inside.unwrap_or_else(|| tracer.trace(symbol, MOST_STEPS)), "symbol"));
    }
    let ranking = retrieve::rank(codebase.catalog(), name, &Embeddings::default(), |it| it.kind == Kind::Code)?;
    warnings.extend(ranking.warnings.iter().cloned());
    let hits = ranking.hits.iter().take(4 * TRIED).filter(|it| ranking.coverage(it) >= 0.5);
    let functions =
        hits.filter_map(|hit| Some((hit.score, ranking.symbol(hit).filter(|&it| graph[it].kind.is_callable())?)));
    // Among matches that are about as good, the one that sets most in motion.
    let flows = functions.take(TRIED).map(|(score, it)| (score, tracer.trace(it, MOST_STEPS)));
    let worth = |(score, flow): &(f32, Flow)| score * (1.0 + 0.05 * (1.0 + flow.steps.len() as f32).ln());
    flows.min_by(|a, b| worth(b).total_cmp(&worth(a))).map(|(_, flow)| (flow, "words")).ok_or_else(|| {
        Error::new(format!("no function, route or feature matches `{}`", quoted(name)))
            .help("`obs analyze` lists the entry points, and `obs routes` the routes")
    })
}

struct Teller<'a> {
    graph: &'a CodeGraph,
    describer: &'a Describer<'a>,
    locale: Locale,
}

impl Teller<'_> {
    /// Its summary. Unless the author wrote that in the story's language, its name in words comes first, since a
    /// fact about its body does not tell what the step is.
    fn purpose(&self, symbol: SymbolId) -> String {
        let (summary, name) = (self.describer.summary(symbol).plain(), &self.graph[symbol].name);
        let (dictionary, doc) = (self.describer.dictionary(), self.graph.doc(symbol));
        let in_words = match self.locale {
            Locale::Zh if !has_chinese(doc) => dictionary.translate(name, Reading::Either),
            Locale::En if doc.is_empty() || has_chinese(doc) => {
                let mut words = dictionary.spell_out(name).join(" ");
                words.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
                Some(words)
            }
            _ => None,
        };
        let lead = in_words.filter(|words| !summary.starts_with(words.trim_end_matches(['。', '.', ' '])));
        let lead = lead.map(|words| PHRASES.wording(self.locale).say("name_in_words", &[("words", &words)]));
        let text = lead.unwrap_or_default() + &summary;
        if text.is_empty() { name.to_string() } else { text.trim_end().to_owned() }
    }

    /// A constructor stands for its class.
    fn subject(&self, symbol: SymbolId) -> SymbolId {
        self.graph.owner(symbol).filter(|_| self.graph[symbol].kind == SymbolKind::Constructor).unwrap_or(symbol)
    }

    fn step(&self, step: &FlowStep, parent: Option<&FlowStep>) -> Step {
        let graph = self.graph;
        let wording = PHRASES.wording(self.locale);
        let (name, text) = match step.target {
            StepTarget::Symbol(symbol) => {
                let subject = self.subject(symbol);
                let text = if graph[subject].kind.is_type() {
                    wording.say("creates", &[("name", &graph[subject].name)])
                } else {
                    self.purpose(subject)
                };
                (graph[subject].qualified_name, text)
            }
            StepTarget::Table(holder) | StepTarget::Stored(holder) => {
                let name = graph[holder].name;
                (name, wording.say("calls_stored", &[("name", &name)]))
            }
            StepTarget::Library(name) => (name, wording.text("calls_library").to_owned()),
            StepTarget::Part(part, role) => {
                let name = shown_part(&graph.system, part);
                let key = format!("deed_{}", graph.system.deed(part, role));
                (Name::from(&name), wording.say(&key, &[("name", &name)]))
            }
            StepTarget::Refusal(Condition { text, holds }) => (
                graph[step.caller].qualified_name,
                wording.say(if holds { "stops_if" } else { "stops_unless" }, &[("condition", &text)]),
            ),
        };
        let when: &str = step.when.into();
        let is_queued = step.when == When::Later && parent.is_some_and(|it| matches!(it.target, StepTarget::Part(..)));
        Step {
            depth: step.depth,
            text: match step.condition {
                Some(Condition { text: condition, holds }) => {
                    wording.say(if holds { "if" } else { "unless" }, &[("condition", &condition), ("step", &text)])
                }
                None if is_queued => wording.say("afterwards", &[("step", &text)]),
                None => wording.say(when, &[("step", &text)]),
            },
            name: name.to_string(),
            path: graph.file_of(step.caller).path.to_string(),
            line: step.line,
            when,
            guess: step.is_guess,
        }
    }

    /// The words of the flow's names that the dictionary knows, in the order in which they come up.
    fn terms(&self, flow: &Flow) -> Vec<Term> {
        let (dictionary, mut terms) = (self.describer.dictionary(), Vec::new());
        for word in flow.symbols().flat_map(|it| dictionary.words(&self.graph[self.subject(it)].name)) {
            if word.term.is_none() || super::lexicon::is_filler(&word.english) {
                continue;
            }
            let written = word.written.to_lowercase();
            let is_short =
                dictionary.term(&written).is_some_and(|(_, term)| term.short_for == Some(word.english.as_str()));
            let (chinese, english) = (word.chinese(&[]), word.english);
            let term = if is_short {
                Term { word: written, short_for: Some(english), chinese }
            } else {
                Term { word: english, short_for: None, chinese }
            };
            terms.extend(Some(term).filter(|term| terms.iter().all(|it: &Term| it.word != term.word)));
        }
        terms
    }
}

impl Term {
    fn written_in(&self, language: Locale) -> String {
        let mut written = self.word.clone();
        if let Some(in_full) = &self.short_for {
            written += &format!(" ({in_full})");
        }
        if language == Locale::Zh {
            written += &format!(" {}", self.chinese);
        }
        written
    }
}

impl Answer for Story {
    fn write(&self, out: &mut Lines) {
        let wording = PHRASES.wording(self.language);
        let mark = if self.found_by == "words" { wording.text("best_match") } else { "" };
        let title = self.start.title(out);
        out.line(format_args!("{title}{mark}"));
        out.line(&self.summary);
        out.heading(if self.steps.is_empty() { wording.text("no_steps") } else { wording.text("steps") });
        for (Step { depth, text, name, path, line, guess, .. }, number) in self.steps.iter().zip(1..) {
            let guess = if *guess { wording.text("guess") } else { "" };
            out.indented(depth + 1, format_args!("{number}. {text}{guess}  [{name}  {path}:{line}]"));
        }
        if self.left_out > 0 {
            out.item(wording.say("left_out", &[("n", &self.left_out)]));
        }
        if !self.terms.is_empty() {
            let terms: Vec<String> = self.terms.iter().map(|term| term.written_in(self.language)).collect();
            out.heading(wording.say("terms", &[("terms", &terms.join(", "))]));
        }
        out.notes(&self.notes);
        retrieve::write_warnings(&self.warnings, out);
    }
}
