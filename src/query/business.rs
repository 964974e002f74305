//! `business`: a flow told as steps in plain words, with the terms that the telling used.

use super::choose::quoted;
use super::retrieve::{self, Embeddings, Kind};
use super::{Answer, Codebase, Lines, Note, SymbolRef};
use crate::analyse::{Flow, FlowStep, StepTarget, Tracer, When};
use crate::base::error::{Error, Result};
use crate::base::locale::Locale;
use crate::base::text::{has_chinese, one_line};
use crate::graph::SymbolId;
use crate::index::CodeGraph;
use crate::index::facts::SymbolKind;
use crate::write::describe::{Describer, Reading};
use serde::Serialize;
use std::cmp::Reverse;

const MOST_STEPS: usize = 18;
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
    /// `route`, `symbol`, `feature`, or `words` for the best match.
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
        steps: flow.steps.iter().map(|step| teller.step(step)).collect(),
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
    let routes =
        analysis.routes().list.iter().filter(|it| it.path == name || it.label().eq_ignore_ascii_case(&one_line(name)));
    if let Some(flow) = longest(routes.flat_map(|it| it.starts(graph)).collect()) {
        return Ok((flow, "route"));
    }
    let feature =
        analysis.features().iter().find(|it| it.name.eq_ignore_ascii_case(name)).and_then(|it| tracer.main_flow(it));
    let named = catalog.definitions(name);
    let is_function = named.iter().any(|&it| graph[it].kind.is_callable());
    if let Some(flow) = feature.filter(|_| !is_function) {
        return Ok((flow, "feature"));
    }
    if named.iter().any(|&it| !graph[it].kind.is_value()) {
        let symbol = catalog.choose(name)?;
        let mut starts: Vec<SymbolId> = graph.children(symbol).filter(|&it| graph[it].kind.is_callable()).collect();
        starts.sort_by_key(|&it| Reverse(graph.edges_from(it).len()));
        let inside = longest(starts).filter(|_| !graph[symbol].kind.is_callable());
        return Ok((inside.unwrap_or_else(|| tracer.trace(symbol, MOST_STEPS)), "symbol"));
    }
    let ranking = retrieve::rank(codebase, name, &Embeddings::default(), |it| it.kind == Kind::Code)?;
    warnings.extend(ranking.warnings.iter().cloned());
    let hits = ranking.hits.iter().take(4 * TRIED).filter(|it| ranking.coverage(it) >= 0.5);
    let functions =
        hits.filter_map(|hit| Some((hit.score, ranking.symbol(hit).filter(|&it| graph[it].kind.is_callable())?)));
    // Among matches that are about as good, the one that sets most in motion.
    let flows = functions.take(TRIED).map(|(score, it)| (score, tracer.trace(it, MOST_STEPS)));
    let worth = |(score, flow): &(f32, Flow)| score * (1.0 + 0.05 * (1.0 + flow.steps.len() as f32).ln());
    flows.min_by(|a, b| worth(b).total_cmp(&worth(a))).map(|it| (it.1, "words")).ok_or_else(|| {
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
    fn say<T>(&self, english: T, chinese: T) -> T {
        if self.locale == Locale::Zh { chinese } else { english }
    }

    /// Its summary. Unless the author wrote that in the story's language, its name in words comes first, since a
    /// fact about its body does not tell what the step is.
    fn purpose(&self, symbol: SymbolId) -> String {
        let (summary, name) = (self.describer.summary(symbol).plain(), &self.graph[symbol].name);
        let (dictionary, doc) = (self.describer.dictionary(), self.graph.doc(symbol));
        let in_words = match self.locale {
            Locale::Zh if !has_chinese(doc) => dictionary.translate(name, Reading::Either).map(|it| it + "。"),
            Locale::En if doc.is_empty() || has_chinese(doc) => {
                let mut words = dictionary.spell_out(name).join(" ");
                words.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
                Some(words + ". ")
            }
            _ => None,
        };
        let lead = in_words.filter(|it| !summary.starts_with(it.trim_end_matches(['。', '.', ' '])));
        let text = lead.unwrap_or_default() + &summary;
        if text.is_empty() { name.to_string() } else { text.trim_end().to_owned() }
    }

    /// A constructor stands for its class.
    fn subject(&self, symbol: SymbolId) -> SymbolId {
        self.graph.owner(symbol).filter(|_| self.graph[symbol].kind == SymbolKind::Constructor).unwrap_or(symbol)
    }

    fn step(&self, step: &FlowStep) -> Step {
        let graph = self.graph;
        let (name, text) = match step.target {
            StepTarget::Symbol(symbol) => {
                let (it, subject) = (&graph[self.subject(symbol)], self.subject(symbol));
                let created = || self.say(format!("Creates a new {}.", it.name), format!("创建 {} 对象。", it.name));
                (it.qualified_name, if it.kind.is_type() { created() } else { self.purpose(subject) })
            }
            StepTarget::Table(holder) | StepTarget::Stored(holder) => {
                let name = graph[holder].name;
                (name, self.say(format!("Calls a function kept in {name}."), format!("调用 {name} 中保存的函数。")))
            }
            StepTarget::Library(name) => (name, self.say("Calls a library.".to_owned(), "调用外部库。".to_owned())),
        };
        let (when, lead) = match step.when {
            When::Always => ("always", ""),
            When::Maybe => ("maybe", self.say("In some cases: ", "视条件：")),
            When::Repeatedly => ("repeatedly", self.say("In a loop: ", "循环：")),
            When::Later => ("later", self.say("In a callback: ", "回调中：")),
            When::Finally => ("finally", self.say("On the way out: ", "退出前：")),
        };
        let (path, guess) = (graph.file_of(step.caller).path.to_string(), step.is_guess);
        Step {
            depth: step.depth,
            text: format!("{lead}{text}"),
            name: name.to_string(),
            path,
            line: step.line,
            when,
            guess,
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

impl Answer for Story {
    fn write(&self, out: &mut Lines) {
        let say = |english, chinese| if self.language == Locale::Zh { chinese } else { english };
        let mark = if self.found_by == "words" { say(" (the best match)", "（最接近的匹配）") } else { "" };
        out.line(format_args!("{}{mark}", self.start.title()));
        out.line(&self.summary);
        out.heading(if self.steps.is_empty() {
            say("No further step was found.", "没有找到后续步骤。")
        } else {
            say("Steps, in source order", "步骤（按源码顺序）")
        });
        for (Step { depth, text, name, path, line, guess, .. }, number) in self.steps.iter().zip(1..) {
            let guess = if *guess { say(" (guess)", "（推测）") } else { "" };
            out.indented(depth + 1, format_args!("{number}. {text}{guess}  [{name}  {path}:{line}]"));
        }
        if self.left_out > 0 {
            out.item(format_args!("{}{}", say("Lesser calls left out: ", "未列出的次要调用："), self.left_out));
        }
        let term = |it: &Term| {
            let full = it.short_for.as_ref().map(|full| format!(" ({full})")).unwrap_or_default();
            format!(
                "{}{full}{}",
                it.word,
                if self.language == Locale::Zh { format!(" {}", it.chinese) } else { String::new() }
            )
        };
        if !self.terms.is_empty() {
            out.heading(format_args!(
                "{}{}",
                say("Terms: ", "术语："),
                Vec::from_iter(self.terms.iter().map(term)).join(", ")
            ));
        }
        out.notes(&self.notes);
        retrieve::write_warnings(&self.warnings, out);
    }
}
