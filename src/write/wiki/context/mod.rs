//! All the files of one vault, ready to be drafted one by one.

mod basis;

use super::documents::Documents;
use super::page::{Drafted, Page};
use super::plan::{PlannedPage, Topic};
use super::templates::Templates;
use super::{Inputs, KINDS, follow, markdown, names, system};
use crate::base::locale::Locale;
use crate::base::paths;
use crate::base::phrases::{self, Values};
use crate::graph::reads::Whole;
use crate::graph::{FileId, SymbolId};
use crate::write::vault::{Basis, Entry, Pages, Subject, Successor};
use basis::Digests;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// Names the pages of one kind that a project gets. It may link to symbols, but not yet to pages of other kinds.
pub type Kind = fn(&Wiki) -> Vec<Planned>;

/// Where the home page lists a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shelf {
    Overview,
    Guide,
    System,
    Feature,
    /// Canvases and bases.
    View,
}

/// A file that is not about one folder, file or symbol.
pub struct Planned {
    /// Relative to the vault, with the extension. Pass parts taken from source through [`names::file_name`].
    pub path: String,
    /// Plain text; the label of links to it.
    pub title: String,
    /// One line of Markdown, shown beside the link on the home page.
    pub blurb: Whole<String>,
    pub shelf: Option<Shelf>,
    /// For a feature: its tag, and the files whose pages carry that tag and link here.
    pub feature: Option<(String, Vec<FileId>)>,
    draft: Box<dyn Fn(&Page) -> Drafted + Send + Sync>,
}

impl Planned {
    /// `draft` takes all that it shows from the page that it is given, so that its reads are noted.
    pub fn new(path: impl Into<String>, draft: impl Fn(&Page) -> Drafted + Send + Sync + 'static) -> Self {
        let (title, blurb) = Default::default();
        Self { path: path.into(), title, blurb, shelf: None, feature: None, draft: Box::new(draft) }
    }

    /// Gives it a title and a place on the home page.
    pub fn listed(self, shelf: Shelf, title: impl Into<String>, blurb: impl Into<String>) -> Self {
        Self { shelf: Some(shelf), title: title.into(), blurb: blurb.into().into(), ..self }
    }

    /// Makes it the page of a feature. `name` gives the tag `feature/<name>`.
    pub fn of_feature(self, name: &str, files: Vec<FileId>) -> Self {
        Self { feature: Some((format!("feature/{}", markdown::tag(name)), files)), ..self }
    }
}

#[derive(Clone)]
pub struct Wiki<'a> {
    inputs: Inputs<'a>,
    pub(super) templates: &'a Templates,
    /// By table.
    pub(super) table_pages: Arc<[Option<String>]>,
    others: Arc<[Planned]>,
    /// The pages of the plan, then the others.
    entries: Arc<Vec<Entry>>,
    features: Arc<FxHashMap<FileId, usize>>,
    /// How many files have each name, by clash key.
    name_counts: Arc<OnceLock<FxHashMap<String, u32>>>,
    documents: Arc<Documents<'a>>,
    digests: Arc<Digests>,
}

impl<'a> Deref for Wiki<'a> {
    type Target = Inputs<'a>;
    fn deref(&self) -> &Inputs<'a> {
        &self.inputs
    }
}

impl<'a> Wiki<'a> {
    pub fn new(inputs: Inputs<'a>, templates: &'a Templates) -> Self {
        let Inputs { graph, analysis, plan, describer, .. } = inputs;
        let entry = |page: &PlannedPage| match page.topic {
            Topic::Folder(_) => Entry { path: page.path.clone(), subject: None },
            Topic::Symbol(symbol) => Entry { path: page.path.clone(), subject: Some(follow::subject(graph, symbol)) },
        };
        let (documents, entries) =
            rayon::join(|| Documents::new(graph, inputs.project_name), || plan.pages.par_iter().map(entry).collect());
        // Made during a page's draft, these would count as that page reading everything.
        analysis.prepare_digests(graph);
        describer.dictionary();
        let (others, features, name_counts) = Default::default();
        let table_pages = system::table_pages(&graph.system, inputs.config).into();
        let (entries, documents, digests) = (Arc::new(entries), Arc::new(documents), Arc::new(Digests::new(graph)));
        let mut wiki =
            Self { inputs, templates, table_pages, others, entries, features, name_counts, documents, digests };
        let others: Vec<Planned> = KINDS.iter().flat_map(|plan| plan(&wiki)).collect();
        let (entries, features) = (Arc::make_mut(&mut wiki.entries), Arc::make_mut(&mut wiki.features));
        for (index, other) in others.iter().enumerate() {
            entries.push(Entry { path: other.path.clone(), subject: None });
            features.extend(other.feature.iter().flat_map(|(_, files)| files).map(|&file| (file, index)));
        }
        wiki.others = others.into();
        wiki
    }

    pub(super) fn documents(&self) -> &Documents<'a> {
        &self.documents
    }

    /// Fixed text by `group.key`, from `templates/text/<group>.yaml`.
    pub fn text<'s>(&'s self, key: &'s str) -> &'s str {
        let phrase = self.templates.phrase(self.locale, key);
        debug_assert!(phrase.is_some(), "no fixed text for {key}");
        phrase.unwrap_or(key)
    }

    /// Fixed text with its blanks filled. The values are not escaped.
    pub(super) fn say(&self, key: &str, values: &Values) -> String {
        phrases::fill(self.text(key), values)
    }

    /// "class", "method" and so on, in the vault's language.
    pub(super) fn kind_name(&self, symbol: SymbolId) -> &str {
        let kind = self.graph[symbol].kind.as_str();
        self.templates.phrase(self.locale, &["kinds.", kind].concat()).unwrap_or(kind)
    }

    /// "C++" for `cpp`.
    pub(super) fn language_name(&self, language: &'static str) -> &str {
        self.templates.phrase(self.locale, &["languages.", language].concat()).unwrap_or(language)
    }

    /// A whole list within a sentence: `a, b and c`.
    pub(super) fn all_of(&self, items: &[String]) -> String {
        match items.split_last() {
            Some((last, items)) if !items.is_empty() => {
                // Chinese sets a space between itself and Latin letters.
                let gap = |edge: Option<char>| {
                    if self.locale == Locale::Zh && edge.is_some_and(|it| it.is_ascii()) { " " } else { "" }
                };
                let items = items.join(self.text("common.comma"));
                let items = format!("{items}{}", gap(items.chars().next_back()));
                self.say("common.and", &[("items", &items), ("last", &format!("{}{last}", gap(last.chars().next())))])
            }
            _ => items.concat(),
        }
    }

    /// Lines of Markdown joined with the language's comma, ending in "+N more" past `limit`.
    pub(super) fn list(&self, items: impl ExactSizeIterator<Item = String>, limit: usize) -> String {
        // Naming one more takes no more room than counting it.
        let total = items.len();
        let limit = if items.len() == limit.saturating_add(1) { items.len() } else { limit };
        let shown = items.take(limit).collect::<Vec<_>>().join(self.text("common.comma"));
        match total.saturating_sub(limit) {
            0 => shown,
            n => self.say("common.cut_list", &[("items", &shown), ("n", &n), ("total", &total)]),
        }
    }

    pub(super) fn shelf(&self, shelf: Shelf) -> impl Iterator<Item = &Planned> {
        self.others.iter().filter(move |other| other.shelf == Some(shelf))
    }

    /// The overview, guide, feature or view at a path, if this vault has it.
    pub fn planned(&self, path: &str) -> Option<&Planned> {
        self.others.iter().find(|other| other.path == path)
    }

    pub fn feature_page(&self, file: FileId) -> Option<&Planned> {
        self.features.get(&file).map(|&index| &self.others[index])
    }

    /// Whether a link to the bare `name` can only mean the page at `path`.
    pub(super) fn name_leads_to(&self, name: &str, path: &str) -> bool {
        // In a larger vault, any of the user's notes may have the name too.
        self.link_prefix.is_empty()
            && paths::file_name(path).strip_suffix(".md") == Some(name)
            && self.has_own_name(path)
    }

    fn has_own_name(&self, path: &str) -> bool {
        let count = || {
            let mut counts = FxHashMap::default();
            for entry in self.entries.iter() {
                *counts.entry(names::clash_key(paths::file_name(&entry.path))).or_default() += 1;
            }
            counts
        };
        self.name_counts.get_or_init(count).get(&names::clash_key(paths::file_name(path))) == Some(&1)
    }
}

impl Pages for Wiki<'_> {
    fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn draft(&self, index: usize, known: Option<&Basis>) -> Drafted {
        let entry = &self.entries[index];
        let own_file = entry.subject.as_ref().map(|subject| subject.path.as_str());
        let graph = &*self.graph.view();
        let inputs = Inputs { graph, describer: &self.describer.on(graph), ..self.inputs };
        let wiki = Wiki { inputs, ..self.clone() };
        let page = Page::new(&wiki, &entry.path, known.map(|known| known.view_hash)).of_file(own_file);
        let Some(planned) = self.plan.pages.get(index) else {
            let draft = &self.others[index - self.plan.pages.len()].draft;
            return wiki.draft_unless_current(&page, page.path, known, || draft(&page));
        };
        wiki.draft_of_plan(&page, planned, known)
    }

    fn prepare_overviews(&self) {
        let Inputs { graph, analysis, .. } = self.inputs;
        _ = (analysis.state_machines(graph), analysis.file_sets(graph), analysis.patterns(graph));
    }

    fn successors(&self, lost: &[Subject]) -> Vec<Vec<Successor>> {
        // Notes about code never move to a folder's page.
        let showing = |symbol| Some(self.plan.place(symbol).page).filter(|&page| self.entries[page].subject.is_some());
        follow::successors(self.graph, lost, showing)
    }

    /// A feature whose files were regrouped goes on in the one that has most of them, unless most are gone.
    fn heir(&self, path: &str, linked: &[String]) -> Option<usize> {
        if !paths::is_within(path, "features") {
            return None;
        }
        let files: FxHashMap<&str, Option<FileId>> = (self.plan.pages.iter())
            .map(|page| {
                (
                    page.path.as_str(),
                    if let Topic::Symbol(symbol) = page.topic { Some(self.graph[symbol].file) } else { None },
                )
            })
            .collect();
        let found: Vec<Option<FileId>> = linked.iter().filter_map(|page| files.get(page.as_str()).copied()).collect();
        let mut votes: BTreeMap<usize, usize> = BTreeMap::new();
        found
            .iter()
            .flatten()
            .filter_map(|file| self.features.get(file))
            .for_each(|&feature| *votes.entry(feature).or_default() += 1);
        let (feature, _) = votes.into_iter().min_by_key(|&(_, votes)| Reverse(votes))?;
        (2 * found.len() > linked.len()).then_some(self.plan.pages.len() + feature)
    }
}
