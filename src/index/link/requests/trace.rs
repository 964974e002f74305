//! Follows a call that sends a request up through its callers, until its URL and its method are known.

use super::Remote;
use super::address::{self, Address, HOLE, Host};
use super::bases::{self, Registered};
use super::choice::{Choice, Method, Wanted};
use super::frames::{self, Body, Follower, Frame, Seen};
use super::index::Index;
use super::rules;
use super::senders::{Evidence, Sender};
use super::spelling::{Open, Speller, Texts, is_mark, joined};
use crate::base::text::split_identifier;
use crate::graph::system::{Request, Tie};
use crate::graph::{Confidence, FileId, SymbolId, SymbolKind};
use crate::index::Outcome;
use crate::index::facts::{ExprId, FileFacts};
use crate::index::link::values::{self, At, Param};
use crate::index::link::{CallSite, Context, classes};
use std::rc::Rc;

/// How many wrappers may lie around a client.
const MAX_LEVELS: usize = 7;
/// How many chains of callers are read for one sending call.
const MAX_CHAINS: usize = 20_000;
/// How many calls after a builder's URL its method may be set.
const MAX_LATER_CALLS: usize = 48;
/// A parameter with one of these words in its name holds more than one segment.
const PATH_WORDS: &[&str] = &["url", "uri", "path", "endpoint", "route", "action", "resource", "suffix"];

pub struct Tracer<'c, 'g> {
    pub context: &'c Context<'g>,
    pub index: &'c Index<'c>,
    pub registered: &'c Registered,
}

#[derive(Default)]
pub struct Found {
    pub requests: Vec<Request>,
    /// The calls whose URL was read, and the strings with interpolations that went into a URL.
    pub explained: Vec<At>,
    pub remote: Vec<Remote>,
}

/// A call of the function in which the call before it is written.
#[derive(Clone, Copy)]
struct Caller {
    function: Body,
    call: CallSite,
}

struct Trace<'t, 'c, 'g> {
    tracer: &'t Tracer<'c, 'g>,
    sender: Sender,
    callers: Vec<Caller>,
    heir: Option<SymbolId>,
    chains: usize,
    found: Found,
}

/// What one chain of callers shows.
struct Reading {
    by: Tie,
    urls: Texts,
    /// What the URLs leave to be told, and the same for the method.
    open: Vec<Open>,
    open_method: Vec<Open>,
    /// The parameter that a URL ends in.
    last: Option<Param>,
    choices: Vec<Choice>,
    is_elsewhere: bool,
}

impl<'g> Tracer<'_, 'g> {
    pub fn trace(&self, sender: Sender) -> Found {
        let mut trace =
            Trace { tracer: self, sender, callers: Vec::new(), heir: None, chains: 0, found: Found::default() };
        trace.explore();
        trace.found
    }
}

impl<'g> Trace<'_, '_, 'g> {
    fn explore(&mut self) {
        self.chains += 1;
        let Some(reading) = self.read() else { return };
        self.found.explained.push(self.sender.call.at());
        if reading.is_elsewhere && self.sender.evidence != Evidence::Url {
            let public = reading.urls.iter().filter(|url| super::is_public(url));
            self.found.remote.extend(public.map(|url| Remote { by: reading.by, url: url.clone() }));
        }
        if reading.is_elsewhere || !reading.choices.is_empty() {
            self.found.explained.extend(self.callers.iter().map(|caller| caller.call.at()));
        }
        if reading.is_elsewhere || self.chains < MAX_CHAINS && self.explore_further(&reading) {
            return;
        }
        let is_doubtful = self.sender.evidence == Evidence::Url
            || self.callers.iter().any(|caller| caller.call.outcome.sure_target().is_none());
        for choice in reading.choices {
            let confidence = if is_doubtful { Confidence::Guess } else { choice.confidence };
            self.found.requests.push(Request { by: Tie { confidence, ..reading.by }, route: choice.route });
        }
    }

    /// Whether heirs or callers were asked.
    fn explore_further(&mut self, reading: &Reading) -> bool {
        let context = self.tracer.context;
        let inherited =
            reading.open.iter().find_map(|open| if let Open::Inherited(it) = open { Some(*it) } else { None });
        if let Some(class) = inherited {
            for heir in frames::heirs(context, class) {
                self.heir = Some(heir);
                self.explore();
            }
            self.heir = None;
            return true;
        }
        let Some(param) = self.asked_for(reading).filter(|_| self.callers.len() < MAX_LEVELS) else { return false };
        let function = Body { file: param.file, scope: param.scope };
        if self.callers.iter().any(|caller| caller.function == function) {
            return false;
        }
        let mut calls = calls_of(context, function);
        if let Some(heir) = self.heir.filter(|_| is_constructor(context, function)) {
            let bases = classes::with_bases(context.graph, heir);
            let is_heirs = |call: &CallSite| {
                context.graph.lineage(context.owner(call.file, &call.site)).any(|symbol| bases.contains(&symbol))
            };
            calls.retain(is_heirs);
        }
        for &call in &calls {
            self.callers.push(Caller { function, call });
            self.explore();
            self.callers.pop();
        }
        !calls.is_empty()
    }

    /// The parameter for which the callers are worth asking.
    fn asked_for(&self, reading: &Reading) -> Option<Param> {
        let graph = self.tracer.context.graph;
        let params = |open: &[Open]| -> Vec<Param> {
            let all = open.iter().rev().filter_map(|open| if let Open::Param(it) = open { Some(*it) } else { None });
            all.filter(|param| graph.facts(param.file)[param.scope].def.is_some()).collect()
        };
        let is_path = |param: &Param| {
            let name = frames::declaration(graph.facts(param.file), *param).map(|declared| declared.name);
            let words = split_identifier(name.unwrap_or_default().as_str());
            words.iter().any(|word| PATH_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)))
        };
        // `/reports/${kind}` fits `/reports/:id`, but its callers may name `/reports/goal`.
        let may_be_word = reading.last.is_some()
            && reading.choices.iter().any(|choice| choice.has_rivals)
            && self.holds_url(reading.by);
        let is_settled = !may_be_word
            && !reading.choices.is_empty()
            && reading.choices.iter().all(|choice| choice.is_whole)
            && !reading.urls.iter().any(|url| ends_in_joined_mark(url))
            && !reading.last.as_ref().is_some_and(is_path);
        let of_url = params(&reading.open).first().copied().filter(|_| !is_settled);
        let has_url = reading.urls.iter().any(|url| address::has_telling_word(url));
        of_url.or_else(|| params(&reading.open_method).first().copied().filter(|_| has_url))
    }

    /// Whether the URL is written in the outermost call so far.
    fn holds_url(&self, by: Tie) -> bool {
        let outermost = self.callers.last().map_or(self.sender.call, |caller| caller.call);
        (outermost.file, outermost.site.line) == (by.file, by.line)
    }

    /// `None` if the call turns out to be no request.
    fn read(&mut self) -> Option<Reading> {
        let context = self.tracer.context;
        let Sender { call, rule, requesting, evidence } = self.sender;
        let seen = self.seen();
        let mut speller = Speller::new(Follower::new(context, self.heir), &self.tracer.index.names);
        let mut urls = speller.slot(&seen, &rule.url, Speller::settled)?;
        urls.retain(|url| is_credible(url, evidence));
        if urls.iter().all(|url| url.chars().all(|c| c == HOLE)) {
            return None;
        }
        let by = self.holder(&speller);
        let is_relative = |url: &String| Address::parse(url).host == Host::Same;
        if urls.iter().all(is_relative)
            && let Some(base) =
                bases::of(&mut speller, &seen, context.owner(call.file, &call.site), requesting, self.tracer.registered)
        {
            let base: Texts = base.iter().map(|base| base.replace(is_mark, values::UNKNOWN)).collect();
            urls = joined(&base, "/", &urls);
        }
        let (methods, open_method) = self.methods(&mut speller, &seen);
        self.found.explained.append(&mut speller.read);

        let paths = || urls.iter().map(|url| address::without_query(url));
        let open = paths().flat_map(|path| speller.open_in(path)).collect();
        let mut ending = paths().filter(|path| path.trim_end_matches('/').ends_with(is_mark));
        let last =
            ending.find_map(|path| if let Open::Param(it) = speller.open_in(path).pop()? { Some(it) } else { None });
        let mut reading = Reading { by, urls, open, open_method, last, choices: Vec::new(), is_elsewhere: false };
        self.choose(&mut reading, &methods);
        Some(reading)
    }

    fn choose(&self, reading: &mut Reading, methods: &[Method]) {
        let graph = self.tracer.context.graph;
        let (file, is_test) = (reading.by.file, graph.is_test(reading.by.symbol));
        let urls = reading.urls.iter().filter(|url| url.contains(|c: char| c == '/' || c.is_alphanumeric()));
        let addresses: Vec<Address> = urls.map(|url| Address::parse(url)).collect();
        let wanted = |address, method| Wanted { address, method, file, is_test };
        // A setting with a public host for its default is that host's address too.
        reading.is_elsewhere = addresses.iter().any(|address| wanted(address, Method::Unknown).is_elsewhere())
            && addresses.iter().all(|address| !matches!(address.host, Host::Private | Host::Same));
        if reading.is_elsewhere {
            return;
        }
        for address in &addresses {
            for &method in methods {
                reading.choices.extend(wanted(address, method).choose(graph, self.tracer.index));
            }
        }
        if reading.choices.iter().any(|choice| choice.is_whole) {
            reading.choices.retain(|choice| choice.is_whole);
        }
    }

    /// The sending call, with its callers under way.
    fn seen(&self) -> Seen {
        let outermost_first = self.callers.iter().enumerate().rev();
        let frame = outermost_first.fold(None, |frame, (level, caller)| {
            Some(Rc::new(Frame { function: caller.function, call: Seen { at: caller.call.at(), frame }, level }))
        });
        Seen { at: self.sender.call.at(), frame }
    }

    /// Where the URL is written.
    fn holder(&self, speller: &Speller) -> Tie {
        let context = self.tracer.context;
        let level = speller.holder.map_or(usize::MAX, |holder| holder.level).min(self.callers.len());
        let call = level.checked_sub(1).map_or(self.sender.call, |position| self.callers[position].call);
        let written = context.tie(call.file, &call.site, Confidence::Inferred);
        let is_inherited = |&heir: &SymbolId| {
            let bases = classes::with_bases(context.graph, heir);
            context.graph.lineage(written.symbol).any(|symbol| bases[1..].contains(&symbol))
        };
        self.heir.filter(is_inherited).map_or(written, |heir| context.graph.tie_at(heir))
    }

    fn methods(&self, speller: &mut Speller, seen: &Seen) -> (Vec<Method>, Vec<Open>) {
        let Sender { call, rule, .. } = self.sender;
        let facts = self.tracer.context.graph.facts(call.file);
        let by_name = || facts.last_name(call.site.expr).and_then(|name| rules::verb_in(&name));
        let by_rule = || rule.verb.as_deref().and_then(rules::verb);
        let by_chain = || rule.chain.then(|| self.method_in_chain(facts)).flatten();
        let usual = by_chain().or_else(by_name).or_else(by_rule).map_or(Method::Unknown, Method::Known);
        let Some(texts) = speller.slot(seen, &rule.method, Speller::method) else { return (vec![usual], Vec::new()) };
        let method = |text: &String| match rules::verb(text) {
            Some(verb) => Method::Known(verb),
            None if text.is_empty() => usual,
            None => Method::Unknown,
        };
        (texts.iter().map(method).collect(), texts.iter().flat_map(|text| speller.open_in(text)).collect())
    }

    /// `client.post().uri(url)`, `builder.url(url).post(body)`, `client.method(POST).uri(url)`.
    fn method_in_chain(&self, facts: &FileFacts) -> Option<&'static str> {
        let (graph, call) = (self.tracer.context.graph, self.sender.call);
        let mut chain: Vec<ExprId> =
            std::iter::successors(Some(call.site.expr), |&it| values::receiver(facts, it)).collect();
        let mut last = call.site.expr;
        for &(site, _) in values::calls_between(graph, call.file, last, ExprId::END).iter().take(MAX_LATER_CALLS) {
            if values::receiver(facts, facts[site].expr) == Some(last) {
                last = facts[site].expr;
                chain.push(last);
            }
        }
        chain.into_iter().filter(|&link| values::callee(facts, link).is_some()).find_map(|link| {
            let name = facts.last_name(link)?;
            let argument = facts.arguments(link).first().filter(|_| name.eq_ignore_ascii_case("method"));
            let given = argument.and_then(|&it| facts.literal(it).or_else(|| Some(facts.last_name(it)?.as_str())));
            rules::verb(given.unwrap_or(&name))
        })
    }
}

/// The less is known of a call, the more its argument must look like a URL.
fn is_credible(url: &str, evidence: Evidence) -> bool {
    match evidence {
        Evidence::Library => true,
        Evidence::Name => url.contains('/') || url.contains(is_mark),
        Evidence::Url => {
            let path = url.trim_start_matches(|c| c == HOLE || is_mark(c));
            (path.starts_with('/') || path.starts_with("http")) && address::has_telling_word(path)
        }
    }
}

/// `/users${rest}`
fn ends_in_joined_mark(url: &str) -> bool {
    let path = address::without_query(url);
    path.strip_suffix(is_mark).is_some_and(|start| !start.ends_with('/'))
}

fn symbol_of(context: &Context, function: Body) -> Option<SymbolId> {
    let def = context.graph.facts(function.file)[function.scope].def?;
    Some(context.graph.symbol_of(function.file, def))
}

fn is_constructor(context: &Context, function: Body) -> bool {
    symbol_of(context, function).is_some_and(|symbol| context.graph[symbol].kind == SymbolKind::Constructor)
}

/// The calls that may run a function, also through an interface.
fn calls_of<'g>(context: &Context<'g>, function: Body) -> Vec<CallSite> {
    let graph = context.graph;
    let Some(symbol) = symbol_of(context, function) else { return Vec::new() };
    let mut targets: Vec<SymbolId> = classes::with_overridden(graph, symbol).collect();
    if is_constructor(context, function) {
        targets.extend(graph.owner(symbol));
    }
    let edges = targets.iter().flat_map(|&target| graph.edges_to(target));
    let mut files: Vec<FileId> = edges.filter(|edge| edge.kind.is_call()).map(|edge| edge.file).collect();
    files.sort_unstable();
    files.dedup();
    // Too many things are called `get` for a guess to count; those calls are read on their own.
    let takes_guesses = rules::verb(graph.name(symbol)).is_none();
    let mut calls = Vec::new();
    for file in files {
        for &(site, outcome) in graph.outcomes(file) {
            if let Outcome::Resolved(target, confidence) = outcome
                && targets.contains(&target)
                && (takes_guesses || confidence.is_sure())
            {
                calls.push(CallSite { file, site: graph.facts(file)[site], outcome });
            }
        }
    }
    calls
}
