//! `ask`: an answer made only of what the code and its graph say, with citations and a confidence.

mod choice;
mod code;
mod cues;
mod draft;
mod guards;
mod history;
mod passages;
mod project;
mod shape;
mod system;
mod telling;

pub use history::history;
pub use shape::Shape;

use super::choose::quoted;
use super::mentions::Mentions;
use super::polish::{self, Polished, Source};
use super::retrieve::{self, Embeddings, Mode};
use super::{Answer, Codebase, Lines, Note, SymbolRef, plan};
use crate::analyse::Flow;
use crate::base::error::Result;
use crate::base::locale::Locale;
use crate::base::order::Order;
use crate::base::text::{has_chinese, shorten};
use crate::graph::SymbolId;
use crate::query::llm::ChatChoice;
use crate::store::State;
use crate::write::describe::shown_label;
use draft::{Drafter, Evidence};
use serde::Serialize;

const DEFAULT_LIMIT: usize = 8;
const RELATED_SYMBOLS: usize = 8;
const RELATED_FLOWS: usize = 3;
/// Relations are those of so many of the first symbols.
const SUBJECTS: usize = 3;
const LOGGED_CHARACTERS: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub question: String,
    /// How many citations; 0 for all.
    pub limit: Option<usize>,
    /// Keeps the question out of `state.db`.
    pub no_log: bool,
    pub embeddings: Embeddings,
    pub llm: ChatChoice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "snake_case")]
pub enum Confidence {
    Low,
    Medium,
    High,
}

impl Confidence {
    fn as_str(self) -> &'static str {
        self.into()
    }
}

#[derive(Debug, Serialize)]
pub struct Reply {
    pub question: String,
    pub shape: Shape,
    pub mode: Mode,
    /// In the language of the question.
    pub answer: String,
    pub confidence: Confidence,
    pub citations: Vec<Citation>,
    pub citations_total: usize,
    /// For callers: the other places where the name is written.
    #[serde(flatten)]
    pub named: Option<Mentions>,
    pub related_symbols: Vec<Related>,
    pub related_symbols_total: usize,
    pub related_flows: Vec<RelatedFlow>,
    pub related_flows_total: usize,
    pub notes: Vec<Note>,
    /// What a language model made of it, if one was asked and answered.
    pub llm: Option<Polished>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Citation {
    pub path: String,
    pub line: u32,
    pub why: String,
    /// The text of that line.
    pub excerpt: String,
    pub symbol: Option<String>,
    pub page: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Related {
    #[serde(flatten)]
    pub symbol: SymbolRef,
    /// `caller` or `callee`.
    pub relation: &'static str,
    pub of: String,
}

#[derive(Debug, Serialize)]
pub struct RelatedFlow {
    /// A route, or the function at which it starts.
    pub name: String,
    pub path: String,
    pub line: u32,
    /// The calls that lead to the cited code, or on from it.
    pub steps: Vec<String>,
}

pub fn ask(codebase: &Codebase, request: &Request) -> Result<Reply> {
    let (catalog, snapshot) = (codebase.catalog(), codebase.snapshot());
    let ranking = retrieve::rank(codebase.catalog(), &request.question, &request.embeddings, |_| true)?;
    let locale = if has_chinese(&request.question) { Locale::Zh } else { Locale::En };
    let other = (locale != snapshot.locale).then(|| snapshot.describer(locale));
    let describer = other.as_ref().unwrap_or(codebase.describer());
    let mut draft = Drafter { codebase, describer, ranking: &ranking, locale }.draft(&request.question);
    let citations_total = draft.evidence.len();
    draft.evidence.truncate(most(request.limit));
    draft.subjects.truncate(SUBJECTS);
    let sources: Vec<Source> = draft.evidence.iter().map(|it| it.source(codebase, &ranking)).collect();
    let citation = |(it, source): (&Evidence, &Source)| Citation {
        path: source.path.clone(),
        line: source.line,
        why: it.why.clone(),
        excerpt: source.excerpt(),
        symbol: it.symbol.map(|it| catalog.qualified_name(it).into()),
        page: it.symbol.and_then(|it| catalog.reference(it).link()),
    };
    let (related, mut flows) = (related(codebase, &draft.subjects), flows(codebase, &draft.subjects));
    let related_flows_total = flows.len();
    flows.truncate(RELATED_FLOWS);
    let relation = |&(symbol, relation, of): &(SymbolId, &'static str, SymbolId)| Related {
        symbol: catalog.reference(symbol),
        relation,
        of: catalog.qualified_name(of).into(),
    };
    let mut reply = Reply {
        question: quoted(&request.question),
        shape: draft.shape,
        mode: ranking.mode,
        answer: draft.lines.join("\n"),
        confidence: draft.confidence,
        citations: draft.evidence.iter().zip(&sources).map(citation).collect(),
        citations_total,
        named: draft.named,
        related_symbols: related.iter().take(RELATED_SYMBOLS).map(relation).collect(),
        related_symbols_total: related.len(),
        related_flows: flows,
        related_flows_total,
        notes: plan::notes(codebase.catalog(), &ranking, &draft.subjects),
        llm: None,
        warnings: ranking.warnings.clone(),
    };
    if request.llm.with_llm {
        let task =
            format!("Question: {}\nDraft answer: {}", shorten(&request.question, LOGGED_CHARACTERS), reply.answer);
        reply.llm = polish::polish(codebase, &request.llm, &task, locale, &sources, &mut reply.warnings)?;
        if let Some(polished) = reply.llm.as_ref().filter(|it| !it.claims.is_empty()) {
            reply.answer =
                Vec::from_iter(polished.claims.iter().map(|it| format!("{} ({}:{})", it.text, it.path, it.line)))
                    .join("\n");
        }
    }
    if !request.no_log {
        let question = shorten(&crate::base::secrets::hide("", request.question.trim()), LOGGED_CHARACTERS);
        let logged = State::open(&snapshot.project)
            .and_then(|it| it.log_question(&question, reply.confidence.as_str(), citations_total));
        reply.warnings.extend(logged.err().map(|error| format!("the question was not logged: {}", error.message)));
    }
    Ok(reply)
}

fn most(limit: Option<usize>) -> usize {
    Some(limit.unwrap_or(DEFAULT_LIMIT)).filter(|&it| it > 0).unwrap_or(usize::MAX)
}

/// One sure call away, in the project's own code; the most important first.
fn related(codebase: &Codebase, subjects: &[SymbolId]) -> Vec<(SymbolId, &'static str, SymbolId)> {
    let (graph, mut related) = (codebase.graph(), Vec::new());
    let mut seen: rustc_hash::FxHashSet<SymbolId> = subjects.iter().copied().collect();
    for &subject in subjects {
        let callers = graph.edges_to(subject).filter(|it| it.is_sure_call()).map(|it| (it.from, "caller", subject));
        let callees =
            graph.edges_from(subject).iter().filter(|it| it.is_sure_call()).map(|it| (it.to, "callee", subject));
        let first = related.len();
        related.extend(callers.chain(callees).filter(|&(other, ..)| graph.is_own(other) && seen.insert(other)));
        related[first..].order_by(|&(other, ..)| std::cmp::Reverse(codebase.analysis().importance(other)));
    }
    related
}

/// The routes and key flows that pass through one of the subjects.
fn flows(codebase: &Codebase, subjects: &[SymbolId]) -> Vec<RelatedFlow> {
    let (graph, analysis) = (codebase.graph(), codebase.analysis());
    let is_subject =
        |it: SymbolId| subjects.contains(&it) || graph.owner(it).is_some_and(|owner| subjects.contains(&owner));
    let through = |name: String, flow: &Flow| {
        let called = |at: usize| {
            if let crate::analyse::StepTarget::Symbol(it) = flow.steps[at].target { Some(it) } else { None }
        };
        let way = match (0..flow.steps.len()).find(|&at| called(at).is_some_and(is_subject)) {
            _ if is_subject(flow.start) => flow.spine(),
            end => Vec::from_iter(std::iter::successors(Some(end?), |&at| flow.steps[at].parent))
                .into_iter()
                .rev()
                .collect(),
        };
        let steps = [flow.start].into_iter().chain(way.into_iter().filter_map(called));
        let (path, line) = (graph.file_of(flow.start).path.to_string(), graph[flow.start].line);
        Some((
            flow.start,
            RelatedFlow { name, path, line, steps: steps.map(|it| graph[it].qualified_name.to_string()).collect() },
        ))
    };
    if subjects.is_empty() {
        return Vec::new();
    }
    let routes = graph.system.routes.iter().filter_map(|it| through(shown_label(it), &it.flow(graph, analysis)?));
    let key_flows =
        analysis.key_flows(graph).iter().filter_map(|it| through(graph[it.start].qualified_name.to_string(), it));
    let mut seen = rustc_hash::FxHashSet::default();
    routes.chain(key_flows).filter(|&(start, _)| seen.insert(start)).map(|(_, flow)| flow).collect()
}

impl Answer for Reply {
    fn write(&self, out: &mut Lines) {
        self.answer.lines().for_each(|line| out.line(line));
        out.heading(format_args!("Confidence: {}", self.confidence.as_str()));
        self.llm.iter().for_each(|polished| out.line(polished));
        // The answer has said where these are.
        let is_placed = |it: &Citation| {
            let place = format!("{}:{}", it.path, it.line);
            [')', '）', ':'].iter().any(|end| self.answer.contains(&format!("{place}{end}")))
        };
        let (placed, others): (Vec<&Citation>, Vec<&Citation>) = self.citations.iter().partition(|it| is_placed(it));
        placed.iter().for_each(|it| _ = out.path(&it.path));
        let mut citations = Vec::new();
        for it in others {
            citations.push(format!("{}  {}  | {}", out.place(&it.path, it.line), it.why, it.excerpt));
        }
        if !citations.is_empty() {
            out.section("Citations", self.citations_total - placed.len(), citations);
        }
        self.named.iter().for_each(|named| named.write(out));
        let mut related = Vec::new();
        for it in &self.related_symbols {
            related.push(format!("{}  {} of {}", it.symbol.placed(out), it.relation, it.of));
        }
        out.section("Related symbols", self.related_symbols_total, related);
        let flows = self.related_flows.iter().map(|it| format!("{}: {}", it.name, it.steps.join(" → ")));
        out.section("Related flows", self.related_flows_total, flows);
        out.notes(&self.notes);
        if let Some(link) = self.citations.first().and_then(|it| it.page.as_ref()) {
            out.heading(format_args!("Page of the first: [[{link}]]"));
        }
        retrieve::write_warnings(&self.warnings, out);
    }
}
