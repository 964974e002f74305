//! Plain words about code, from doc comments, facts and a dictionary. It knows no files, SQL or Markdown.

mod behaviour;
mod body;
mod callees;
mod calls;
mod change;
mod code;
mod components;
mod deeds;
mod doc;
mod effects;
mod fact;
mod failures;
mod files;
mod glossary;
mod guards;
mod learn;
mod markup;
mod members;
mod phrasebook;
mod prose;
mod purpose;
mod results;
mod roles;
mod routes;
mod state;
mod tally;
mod terms;
mod type_state;
mod type_work;
mod types;
mod usage;
mod values;
mod whole_doc;

pub use glossary::GlossaryWord;
pub use learn::LearnedTerm;
pub use prose::{Prose, Span};
pub use routes::{route_summary, shared_folder, shown_label, shown_part, shown_path};
pub use terms::{Dictionary, Reading, names_translated};
pub use whole_doc::{Block, Label};

use crate::analyse::{Analysis, EntryKind, is_container};
use crate::base::locale::Locale;
use crate::base::paths;
use crate::base::text::{has_chinese, split_identifier};
use crate::graph::digest::Digest;
use crate::graph::reads::{Memo, Whole};
use crate::graph::{BySymbol, DefFlags, EdgeKind, SymbolId, SymbolKind};
use crate::index::CodeGraph;
use crate::index::lang::Errors;
use fact::{Fact, best, gist, has_meaning, joined, worth};
use phrasebook::Phrasebook;
use rustc_hash::FxHashSet;
use std::sync::{Arc, OnceLock};

/// How many items a list shows in a summary, in an entry, and on a symbol's own page.
const SUMMARY_ITEMS: usize = 2;
const ENTRY_ITEMS: usize = 3;
const PAGE_ITEMS: usize = 5;

/// How many sentences on behaviour an entry and a symbol's own page have.
const ENTRY_SENTENCES: usize = 3;
const PAGE_SENTENCES: usize = 8;

/// About how wide the author's paragraphs may be there. An entry has one of them.
const ENTRY_WIDTH: usize = 240;
const PAGE_WIDTH: usize = 480;
const PAGE_PARAGRAPHS: usize = 2;

/// Writes the sentences on symbols, files and folders. Any method may return nothing: no sentence is better than filler.
#[derive(Clone)]
pub struct Describer<'a> {
    graph: &'a CodeGraph,
    analysis: &'a Analysis,
    dictionary: &'a Dictionary,
    locale: Locale,
    book: Phrasebook,
    summaries: Arc<BySymbol<Memo<Prose>>>,
    programs: Arc<FxHashSet<SymbolId>>,
    learned: &'a Learned,
}

/// The project's own terms, which all describers of one graph share. They are learned when first needed.
#[derive(Default)]
pub struct Learned(OnceLock<(Whole<Vec<LearnedTerm>>, Dictionary)>);

impl Learned {
    /// The terms, and the dictionary with them.
    pub fn of(&self, graph: &CodeGraph, dictionary: &Dictionary) -> &(Whole<Vec<LearnedTerm>>, Dictionary) {
        self.0.get_or_init(|| {
            let terms = learn::learn(graph, dictionary);
            let dictionary = dictionary.with_learned(&terms);
            (terms.into(), dictionary)
        })
    }
}

impl<'a> Describer<'a> {
    pub fn new(
        graph: &'a CodeGraph,
        analysis: &'a Analysis,
        dictionary: &'a Dictionary,
        learned: &'a Learned,
        locale: Locale,
    ) -> Self {
        let programs = analysis.entry_points().iter().filter(|entry| entry.kind == EntryKind::Program);
        Self {
            graph,
            analysis,
            dictionary,
            locale,
            book: Phrasebook::of(locale),
            summaries: Arc::new(BySymbol::new(graph)),
            programs: Arc::new(programs.map(|entry| entry.symbol).collect()),
            learned,
        }
    }

    /// The same, reading through a [view](CodeGraph::view) of its graph.
    pub fn on(&self, graph: &'a CodeGraph) -> Self {
        Self { graph, ..self.clone() }
    }

    /// One short sentence on what a symbol or file is for, for table rows and properties.
    pub fn summary(&self, symbol: SymbolId) -> Prose {
        self.summaries.of(symbol).get_or_init(self.graph, || self.on(&self.graph.view()).write_summary(symbol)).clone()
    }

    /// What any sentence may depend on with no file noted, besides the settings.
    pub fn digest_shared(&self, digest: &mut Digest) {
        let Self { graph: _, analysis: _, dictionary: _, locale, book: _, summaries: _, programs, learned: _ } = self;
        digest.add(locale);
        digest.add_in_any_order(programs.iter());
        digest.add_each(self.learned().0.unnoted().iter().map(|it| (it.key, &it.written, &it.chinese, it.is_general)));
    }

    /// The summary of one of the users of `subject`, which never says only that it uses it.
    pub fn summary_beside(&self, symbol: SymbolId, subject: SymbolId) -> Prose {
        let made = self.graph.owner(subject).filter(|_| self.graph[subject].kind == SymbolKind::Constructor);
        let is_subject = |it: SymbolId| it == subject || Some(it) == made;
        let is_known = |prose: &Prose| prose.targets().next().is_some() && prose.targets().all(is_subject);
        let summary = self.summary(symbol);
        if !is_known(&summary) {
            return summary;
        }
        let mut facts = self.facts(symbol, SUMMARY_ITEMS);
        facts.retain(|fact| !is_known(&fact.sentence));
        gist(facts)
    }

    /// The summary of a handler, for a place that names its trigger already.
    pub fn summary_of_work(&self, handler: SymbolId) -> Prose {
        self.sum_up(handler, || {
            let mut facts = self.facts(handler, SUMMARY_ITEMS);
            let purpose = self.purpose(handler, SUMMARY_ITEMS);
            facts.retain(|fact| purpose.iter().all(|known| known.sentence != fact.sentence));
            facts
        })
    }

    /// For a step of a flow: the author's words or the name's meaning. Failing those it is what the step does to
    /// the world, unless the steps below it tell that.
    pub fn summary_as_step(&self, symbol: SymbolId, is_told_below: bool) -> Prose {
        self.sum_up(symbol, || {
            let mut facts = if is_told_below { Vec::new() } else { self.facts(symbol, SUMMARY_ITEMS) };
            facts.retain(|fact| fact.worth == worth::DEED || fact.is_effect);
            facts
        })
    }

    fn write_summary(&self, symbol: SymbolId) -> Prose {
        if let Some(centre) = self.speaker(symbol) {
            let about = self.summary(centre);
            // In Chinese the name's translation comes before the author's words.
            let opening = format!("{} ", self.graph[centre].name);
            let is_named = about.plain().splitn(2, '：').any(|part| part.starts_with(&opening));
            return if is_named { about } else { self.book.say("file.of", [self.mention(centre, symbol), about]) };
        }
        self.sum_up(symbol, || self.facts(symbol, SUMMARY_ITEMS))
    }

    fn sum_up(&self, symbol: SymbolId, facts: impl FnOnce() -> Vec<Fact>) -> Prose {
        let source = self.documented(symbol);
        let written = doc::without_name(doc::summary(self.comment(source)), self.graph.name(source));
        match self.gloss(symbol, &written) {
            Some(gloss) if written.is_empty() => {
                let facts = facts();
                // One word says too little.
                let is_enough = self.is_compound(symbol) && self.graph[symbol].kind != SymbolKind::File;
                let rest = if is_enough && !has_meaning(&facts) { Prose::default() } else { gist(facts) };
                joined([self.book.sentence(gloss), rest])
            }
            Some(gloss) => self.book.say("name.then_doc", [gloss, written]),
            None if written.is_empty() => gist(facts()),
            None => written,
        }
    }

    /// A few sentences for a symbol listed on its parent's page: the author's words, then what it does.
    pub fn entry(&self, symbol: SymbolId) -> Prose {
        let lead = self.lead(symbol, 1, ENTRY_WIDTH).pop().unwrap_or_default();
        let mut facts = self.facts(symbol, ENTRY_ITEMS);
        // Beside the author's words, only what it mainly does or would not be expected to do is worth adding.
        if !doc::summary(self.comment(symbol)).is_empty() && self.graph[symbol].kind.is_callable() {
            facts.retain(|fact| fact.worth >= worth::MAJOR || fact.is_effect);
        }
        // Its purpose and deeds leave room for why it fails.
        let sentences = ENTRY_SENTENCES.max(facts.iter().filter(|fact| fact.worth >= worth::DEED).count() + 1);
        joined([lead, best(facts, sentences), self.served(symbol)])
    }

    /// The paragraphs of "In plain words" on a file, class or hub page.
    pub fn plain_words(&self, symbol: SymbolId) -> Vec<Prose> {
        let mut paragraphs = match self.speaker(symbol) {
            Some(_) => vec![self.summary(symbol)],
            None => self.lead(symbol, PAGE_PARAGRAPHS, PAGE_WIDTH),
        };
        paragraphs.push(self.findings(symbol));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs
    }

    /// A symbol's own comment, if there is more to it than one short paragraph.
    pub fn whole_doc(&self, symbol: SymbolId) -> Vec<Block> {
        let doc = self.graph.doc(symbol);
        if !doc.contains('\n') && doc.len() <= ENTRY_WIDTH {
            return Vec::new();
        }
        let mut blocks = whole_doc::blocks(doc);
        if let Some(Block::Paragraph(first)) = blocks.first_mut() {
            *first = doc::without_name(std::mem::take(first), self.graph.name(symbol));
        }
        match blocks {
            blocks if matches!(&blocks[..], [Block::Paragraph(only)] if only.plain().len() <= ENTRY_WIDTH) => {
                Vec::new()
            }
            blocks => blocks,
        }
    }

    /// What "In plain words" has to add to the whole comment.
    pub fn beyond_doc(&self, symbol: SymbolId) -> Prose {
        let gloss = self.gloss(symbol, &doc::summary(self.graph.doc(symbol)));
        joined([gloss.map(|gloss| self.book.say("name.means", [gloss])).unwrap_or_default(), self.findings(symbol)])
    }

    fn findings(&self, symbol: SymbolId) -> Prose {
        joined([best(self.facts(symbol, PAGE_ITEMS), PAGE_SENTENCES), self.served(symbol), self.reliance(symbol)])
    }

    /// What a folder is for.
    pub fn folder(&self, path: &str) -> Prose {
        let written = self.folder_doc(path);
        let name = Some(paths::file_name(path)).filter(|name| !is_container(name));
        let name = name.and_then(|name| self.full_translation(name, Reading::Thing));
        let rest = if written.is_empty() { best(Vec::from_iter(self.folder_fact(path)), 1) } else { written };
        match name.filter(|_| !rest.is_empty() && !path.is_empty()) {
            Some(name) => self.book.say("name.then_doc", [Prose::text(name), rest]),
            None => rest,
        }
    }

    /// The dictionary, with the terms learned from this project.
    pub fn dictionary(&self) -> &Dictionary {
        &self.learned().1
    }

    /// The pairs of English and Chinese found in the project's comments, most often seen first.
    pub fn learned_terms(&self) -> &[LearnedTerm] {
        &self.learned().0
    }

    fn learned(&self) -> &(Whole<Vec<LearnedTerm>>, Dictionary) {
        self.learned.of(self.graph, self.dictionary)
    }

    /// In reading order.
    fn facts(&self, symbol: SymbolId, limit: usize) -> Vec<Fact> {
        let kind = self.graph[symbol].kind;
        if kind == SymbolKind::File {
            self.file_facts(symbol, limit)
        } else if kind.is_type() {
            self.type_facts(symbol, limit)
        } else if kind.is_callable() {
            self.function_facts(symbol, limit)
        } else {
            Vec::new()
        }
    }

    fn function_facts(&self, function: SymbolId, limit: usize) -> Vec<Fact> {
        let mut facts = self.purpose(function, limit);
        let has_purpose = !facts.is_empty();
        if self.has_markup(function) {
            facts.extend(self.shown(function, limit));
            facts.extend(self.deeds(function, limit));
            facts.extend(self.shown_by(function));
            if !facts.is_empty() {
                return facts;
            }
        }
        facts.extend(self.deeds(function, limit));
        facts.extend(self.rendering(function, &facts));
        facts.extend(self.function_roles(function, has_purpose));
        facts.extend(self.behaviour(function, limit, &facts));
        if !has_purpose {
            facts.extend(self.function_ties(function, limit, &facts));
        }
        facts
    }

    /// The templates that it renders, unless they have been `said`.
    fn rendering(&self, function: SymbolId, said: &[Fact]) -> Option<Fact> {
        let views = self.views(function);
        (!fact::names(said, *views.first()?)).then(|| self.state(worth::DEED, "ui.renders", [self.view_list(&views)]))
    }

    /// The author's opening paragraphs, each cut to about `width`; in Chinese also what the name means.
    fn lead(&self, symbol: SymbolId, paragraphs: usize, width: usize) -> Vec<Prose> {
        let source = self.documented(symbol);
        let written = doc::paragraphs(self.comment(source), if source == symbol { paragraphs } else { 1 });
        let mut lead: Vec<Prose> = written.into_iter().map(|paragraph| doc::opening(paragraph, width)).collect();
        if let Some(first) = lead.first_mut() {
            *first = doc::without_name(std::mem::take(first), self.graph.name(source));
        }
        let gloss = self.gloss(symbol, lead.first().unwrap_or(&Prose::default()));
        match lead.last_mut() {
            Some(last) => {
                // The one implementation of an interface is what its comment was written about.
                let is_only_one =
                    self.graph[source].flags.contains(DefFlags::ABSTRACT) && self.heirs(source).len() == 1;
                if source != symbol && !is_only_one {
                    last.add_sentence(self.book.say("doc.borrowed", [self.mention(source, symbol)]));
                }
                gloss.into_iter().for_each(|gloss| last.add_sentence(self.book.say("name.means", [gloss])));
            }
            None => lead.extend(gloss.map(|gloss| self.book.sentence(gloss))),
        }
        lead
    }

    /// Its doc comment, unless that heads a whole group of functions.
    fn comment(&self, symbol: SymbolId) -> &str {
        let doc = self.graph.doc(symbol);
        if self.graph[symbol].kind.is_callable() && doc::is_group_heading(doc) { "" } else { doc }
    }

    /// The symbol itself, or the nearest method it overrides that has a doc comment when it has none.
    fn documented(&self, symbol: SymbolId) -> SymbolId {
        let graph = self.graph;
        let overrides = |&it: &SymbolId| self.related(it, EdgeKind::is_override).first().copied();
        let is_static = graph[symbol].flags.contains(DefFlags::STATIC);
        let is_override = overrides(&symbol).is_some_and(|it| graph[it].flags.contains(DefFlags::STATIC) == is_static);
        if graph[symbol].kind != SymbolKind::Method || !is_override {
            return symbol;
        }
        let mut chain = std::iter::successors(Some(symbol), overrides).take(roles::MOST_ANCESTORS);
        chain.find(|&it| !doc::paragraphs(self.comment(it), 1).is_empty()).unwrap_or(symbol)
    }

    /// In a Chinese vault, the name in Chinese, unless the author's words are Chinese already.
    fn gloss(&self, symbol: SymbolId, written: &Prose) -> Option<Prose> {
        let it = &self.graph[symbol];
        if self.locale != Locale::Zh || has_chinese(&written.plain()) || it.kind == SymbolKind::Constructor {
            return None;
        }
        let callable = it.def.and_then(|def| self.graph.facts(it.file).callable(def));
        // A lone verb has too many senses: `push` sends a message or fills a stack.
        if it.kind.is_callable() && !self.is_compound(symbol) {
            return None;
        }
        let is_action =
            it.kind.is_callable() && (!it.flags.contains(DefFlags::PROPERTY) || code::is_predicate(it.name));
        let name = if it.kind == SymbolKind::File { paths::stem(&it.name) } else { it.name.as_str() };
        let is_conventional = name.starts_with("__") || is_action && !name.contains(char::is_lowercase);
        let reading = if is_action { Reading::Action } else { Reading::Thing };
        // `ShouldBind` and `must_wait` may be commands rather than questions.
        let answers = callable.is_none_or(|it| match it.returns.known() {
            Some(_) => code::names_truth(self.graph.signature(symbol)),
            None => !it.returned.is_empty() || !self.graph.traits(symbol).declares_results,
        });
        let adds_to_doc = written.is_empty() && it.kind != SymbolKind::File || self.is_compound(symbol);
        self.full_translation(name, reading)
            .filter(|chinese| !is_conventional && adds_to_doc && (answers || !chinese.starts_with("判断")))
            .map(Prose::text)
    }

    fn is_compound(&self, symbol: SymbolId) -> bool {
        split_identifier(paths::stem(&self.graph[symbol].name)).len() > 1
    }

    /// In a Chinese vault, a translation that is mostly Chinese and reads well.
    fn full_translation(&self, name: &str, reading: Reading) -> Option<String> {
        if self.locale == Locale::Zh { self.dictionary().translate_if_clear(name, reading) } else { None }
    }

    /// A link labelled as it would be said at `from`: a method of another type goes by its type's name too.
    fn mention(&self, symbol: SymbolId, from: SymbolId) -> Prose {
        let graph = self.graph;
        let here = if graph[from].kind.is_type() { Some(from) } else { graph.owner(from) };
        let here = here.or(self.holder(from));
        match graph.owner(symbol).or(self.holder(symbol)).filter(|&owner| Some(owner) != here) {
            Some(owner) if graph[symbol].kind == SymbolKind::Constructor && graph[owner].name == graph[symbol].name => {
                Prose::link(symbol, format!("{}()", graph[owner].name))
            }
            Some(owner) => Prose::link(symbol, format!("{}.{}", graph[owner].name, graph[symbol].name)),
            None if graph[symbol].name == graph[from].name && graph[symbol].file != graph[from].file => {
                Prose::link(symbol, self.with_place(&graph[symbol].name, symbol))
            }
            None => Prose::link(symbol, graph[symbol].name.as_str()),
        }
    }

    /// A label that tells a symbol from its namesakes in other files.
    fn with_place(&self, label: &str, symbol: SymbolId) -> String {
        let path = self.graph.file_of(symbol).path.as_str();
        let last = |parts: usize| path.rmatch_indices('/').nth(parts - 1).map_or(path, |(at, _)| &path[at + 1..]);
        let place = last(if crate::analyse::speaks_for_folder(path) { 3 } else { 2 });
        if self.graph[symbol].kind == SymbolKind::File { place.into() } else { format!("{label} ({place})") }
    }

    fn is_program(&self, symbol: SymbolId) -> bool {
        self.programs.contains(&symbol)
    }

    /// The group of sentence patterns for how the symbol's language reports errors.
    fn failing_verb(&self, symbol: SymbolId) -> &'static str {
        match self.graph.traits(symbol).errors {
            Errors::Raised => "raise",
            Errors::Returned | Errors::Wrapped { .. } => "fail",
            Errors::Thrown => "throw",
        }
    }
}
