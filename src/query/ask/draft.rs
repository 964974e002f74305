//! Finds the evidence for a question, and words it: from the graph if it names a symbol, else from the best passages.

use super::{Confidence, Shape};
use crate::analyse::{StepTarget, Tracer};
use crate::base::embed::Data;
use crate::base::embedded;
use crate::base::locale::Locale;
use crate::base::phrases::{Phrases, Wording};
use crate::graph::{self, Edge, SymbolId, SymbolKind};
use crate::query::choose::quoted;
use crate::query::polish::Source;
use crate::query::retrieve::{Hit, Ranking, listed};
use crate::query::{Catalog, Codebase};
use crate::write::describe::Describer;

static PHRASES: &Data<Phrases> = embedded!("dictionaries/phrases/ask.yaml" as Phrases);

/// The share of the question that a passage must have to be evidence, a fair answer, and a sure one.
const SOME: f32 = 0.3;
const MOST: f32 = 0.55;
const ALL: f32 = 0.85;
/// A passage that embeddings find this similar is evidence whatever its words.
const SIMILAR: f32 = 0.4;
/// The share of the best passage's score that another needs.
const RUNNER_UP: f32 = 0.6;
const MOST_PASSAGES: usize = 50;
const FLOW_STEPS: usize = 8;

pub struct Draft {
    pub answer: String,
    pub confidence: Confidence,
    pub evidence: Vec<Evidence>,
    /// What the answer is about.
    pub subjects: Vec<SymbolId>,
}

pub struct Evidence {
    pub symbol: Option<SymbolId>,
    pub why: String,
    place: Place,
}

enum Place {
    Passage(Hit),
    Line(graph::FileId, u32),
}

impl Evidence {
    pub fn source(&self, codebase: &Codebase, ranking: &Ranking) -> Source {
        match &self.place {
            Place::Passage(hit) => Source {
                path: ranking.document(hit).path.to_string(),
                line: ranking.excerpt(hit).line,
                first_line: ranking.passage(hit).line,
                lines: ranking.lines(hit),
            },
            &Place::Line(file, line) => Source::around(codebase, file, line),
        }
    }
}

pub struct Drafter<'a> {
    pub codebase: &'a Codebase,
    pub describer: &'a Describer<'a>,
    pub ranking: &'a Ranking<'a>,
    pub locale: Locale,
}

impl Drafter<'_> {
    pub fn draft(&self, shape: Shape, subject: &str) -> Draft {
        let catalog = self.catalog();
        let mut named = catalog.definitions(subject);
        let is_about_calls = matches!(shape, Shape::Callers | Shape::Callees);
        // A plain word that happens to name a field or a test is still a topic.
        let is_plain = subject.chars().all(char::is_lowercase) && !is_about_calls;
        named.retain(|&it| !is_plain || catalog.is_own(it) && !catalog[it].kind.is_value());
        match shape {
            _ if !named.is_empty() && is_about_calls => self.calls(named, shape),
            _ if !named.is_empty() => self.definitions(named, shape),
            _ if is_about_calls => {
                let draft = self.passages(Shape::Other);
                let none = self.wording().say("undefined", &[("name", &quoted(subject))]);
                Draft { answer: none + &draft.answer, confidence: Confidence::Low, ..draft }
            }
            _ => self.passages(shape),
        }
    }

    fn catalog(&self) -> &Catalog {
        self.codebase.catalog()
    }

    fn wording(&self) -> Wording<'static> {
        PHRASES.wording(self.locale)
    }

    fn name(&self, symbol: SymbolId) -> &str {
        self.catalog().qualified_name(symbol)
    }

    fn placed(&self, symbol: SymbolId) -> String {
        let (name, place) = (self.name(symbol), self.catalog().reference(symbol).location());
        if self.catalog()[symbol].kind == SymbolKind::File {
            format!("`{name}`")
        } else {
            format!("`{name}` ({place})")
        }
    }

    fn defined(&self, symbol: SymbolId) -> Evidence {
        let (row, why) = (&self.catalog()[symbol], format!("defines {}", self.name(symbol)));
        Evidence { symbol: Some(symbol), why, place: Place::Line(row.file, row.line) }
    }

    fn calls(&self, named: Vec<SymbolId>, shape: Shape) -> Draft {
        let (graph, catalog) = (self.codebase.graph(), self.catalog());
        let (mut sentences, mut evidence, mut is_sure) = (Vec::new(), Vec::new(), named.len() == 1);
        for &subject in &named {
            let constructors = graph.children(subject).filter(|&it| graph[it].kind == SymbolKind::Constructor);
            let targets = [subject].into_iter().chain(constructors).chain(catalog.all_dispatching_to(subject));
            let mut edges: Vec<(&Edge, SymbolId)> = match shape {
                Shape::Callers => targets.flat_map(|it| graph.edges_to(it)).map(|it| (it, it.from)).collect(),
                _ => graph.edges_from(subject).iter().filter(|it| it.kind.is_call()).map(|it| (it, it.to)).collect(),
            };
            edges.retain(|(edge, _)| !edge.kind.is_override());
            edges.sort_by_key(|&(edge, other)| (!edge.is_sure(), !graph.is_own(other), edge.kind));
            let is_guess = |edge: &Edge| !edge.is_sure();
            let mut seen = rustc_hash::FxHashSet::default();
            let others = edges.iter().filter(|&&(edge, other)| !is_guess(edge) && seen.insert(other));
            let others: Vec<&str> = others.map(|&(_, other)| self.name(other)).collect();
            let count = others.len();
            let key = match shape {
                Shape::Callers if count == 0 => "no_callers",
                Shape::Callers if edges.iter().all(|(edge, _)| edge.kind.is_call()) => "called_by",
                Shape::Callers => "called_by_or_used",
                _ if count == 0 => "no_callees",
                _ => "calls",
            };
            sentences.push(
                self.wording()
                    .say(key, &[("subject", &self.placed(subject)), ("names", &listed(&others)), ("n", &count)]),
            );
            let unresolved =
                if shape == Shape::Callers { self.codebase.analysis().unresolved_calls(graph, subject) } else { 0 };
            if unresolved > 0 {
                sentences.push(self.wording().say("unresolved", &[("n", &unresolved)]));
            }
            is_sure &= count > 0 && unresolved == 0;
            evidence.extend(edges.into_iter().map(|(edge, other)| {
                let verb = if edge.kind.is_call() { "calls" } else { "uses" };
                let why = format!(
                    "{} {verb} {}{}",
                    self.name(edge.from),
                    self.name(edge.to),
                    if is_guess(edge) { " (guess)" } else { "" }
                );
                Evidence { symbol: Some(other), why, place: Place::Line(edge.file, edge.line) }
            }));
        }
        let confidence = if is_sure {
            Confidence::High
        } else if evidence.is_empty() {
            Confidence::Low
        } else {
            Confidence::Medium
        };
        evidence.extend(named.iter().map(|&it| self.defined(it)));
        Draft { answer: self.some_of(sentences, named.len()), confidence, evidence, subjects: named }
    }

    /// A name may have hundreds of definitions.
    fn some_of(&self, mut sentences: Vec<String>, definitions: usize) -> String {
        const SHOWN: usize = 6;
        if sentences.len() > SHOWN {
            sentences.truncate(SHOWN);
            sentences.push(self.wording().say("many_definitions", &[("n", &definitions)]));
        }
        sentences.join("\n")
    }

    fn definitions(&self, named: Vec<SymbolId>, shape: Shape) -> Draft {
        let mut evidence: Vec<Evidence> = named.iter().map(|&it| self.defined(it)).collect();
        let mut sentences = vec![self.about(named[0], shape, &mut evidence)];
        sentences.extend(named[1..].iter().take(6).map(|&it| self.about(it, Shape::Where, &mut evidence)));
        evidence.extend(self.matches().filter(|it| it.symbol.is_none_or(|it| !named.contains(&it))));
        let confidence = if named.len() == 1 { Confidence::High } else { Confidence::Medium };
        Draft { answer: self.some_of(sentences, named.len()), confidence, evidence, subjects: named }
    }

    /// Where it is and what it is for; for "how", also the calls that it makes.
    fn about(&self, symbol: SymbolId, shape: Shape, evidence: &mut Vec<Evidence>) -> String {
        let graph = self.codebase.graph();
        let prose = if shape == Shape::Where {
            vec![self.describer.summary(symbol)]
        } else {
            self.describer.plain_words(symbol)
        };
        let words = Vec::from_iter(prose.iter().map(|it| it.plain())).join(" ");
        let mut text = self.placed(symbol);
        if !words.is_empty() {
            text = self.wording().say("described", &[("subject", &text), ("description", &words)]);
        }
        let methods =
            graph.children(symbol).filter(|&it| matches!(graph[it].kind, SymbolKind::Method | SymbolKind::Function));
        let starts = [symbol]
            .into_iter()
            .filter(|&it| graph[it].kind.is_callable())
            .chain(methods.take(40))
            .filter(|_| shape == Shape::How);
        let flows = starts.map(|it| Tracer::new(graph, self.codebase.analysis()).trace(it, FLOW_STEPS));
        let Some(flow) = flows.min_by_key(|it| (it.start != symbol, std::cmp::Reverse(it.steps.len()))) else {
            return text;
        };
        let mut called = Vec::new();
        for step in flow.steps.iter().filter(|it| !it.is_guess) {
            let StepTarget::Symbol(callee) = step.target else { continue };
            if step.depth == 0 {
                called.push(self.name(callee));
            }
            let why = format!("{} calls {}", self.name(step.caller), self.name(step.declared.unwrap_or(callee)));
            evidence.push(Evidence {
                symbol: Some(step.caller),
                why,
                place: Place::Line(graph[step.caller].file, step.line),
            });
        }
        if !called.is_empty() {
            text.push('\n');
            text +=
                &self.wording().say("main_calls", &[("name", &self.name(flow.start)), ("steps", &called.join(" → "))]);
        }
        text
    }

    fn hits(&self) -> impl Iterator<Item = &Hit> {
        let ranking = self.ranking;
        let least = ranking.hits.first().map_or(0.0, |best| RUNNER_UP * best.score);
        let is_evidence =
            |it: &&Hit| ranking.coverage(it) >= SOME || it.named.is_some() || it.similarity >= Some(SIMILAR);
        ranking.hits.iter().take(MOST_PASSAGES).take_while(move |it| it.score >= least).filter(is_evidence)
    }

    fn matches(&self) -> impl Iterator<Item = Evidence> {
        self.hits().map(|hit| {
            let (title, why) = (&self.ranking.passage(hit).title, self.ranking.why(hit));
            let why = if title.is_empty() { why } else { format!("{title}: {why}") };
            Evidence { symbol: self.ranking.symbol(hit), why, place: Place::Passage(*hit) }
        })
    }

    fn passages(&self, shape: Shape) -> Draft {
        let Some(best) = self.hits().next() else {
            let answer = self.wording().text("no_evidence").to_owned();
            return Draft { answer, confidence: Confidence::Low, evidence: Vec::new(), subjects: Vec::new() };
        };
        let confidence = match self.ranking.coverage(best) {
            ALL.. if best.score >= 0.6 => Confidence::High,
            MOST.. => Confidence::Medium,
            _ => Confidence::Low,
        };
        let mut evidence: Vec<Evidence> = self.matches().collect();
        let is_definition = |&it: &SymbolId| self.catalog()[it].kind != SymbolKind::File;
        let subjects = evidence.iter().filter_map(|it| it.symbol).filter(is_definition).collect();
        let mut steps = Vec::new();
        let opening = if confidence == Confidence::Low { "nearest" } else { "best" };
        let mut lines = vec![self.wording().text(opening).to_owned()];
        for (at, hit) in self.hits().take(3).enumerate() {
            let line = match self.ranking.symbol(hit).filter(is_definition) {
                Some(symbol) => self.about(symbol, if at == 0 { shape } else { Shape::Where }, &mut steps),
                None => {
                    let excerpt = self.ranking.excerpt(hit);
                    format!("{}:{}: {}", self.ranking.document(hit).path, excerpt.line, excerpt.text)
                }
            };
            lines.extend(Some(line).filter(|line| !lines.contains(line)));
        }
        let shown = evidence.len().min(3);
        evidence.splice(shown..shown, steps);
        Draft { answer: lines.join("\n"), confidence, evidence, subjects }
    }
}
