//! Where each folder, file and symbol is shown: on its own page, under a heading, or as a row.

use super::{budget, markdown, names};
use crate::analyse::Analysis;
use crate::base::config::WikiConfig;
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::digest::Digest;
use crate::graph::reads::{self, Whole};
use crate::graph::{DefFlags, FileId, Graph, SymbolId, SymbolKind, Visibility};
use crate::index::CodeGraph;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub const HOME: &str = "project.md";
/// Past this, a page's less used functions are listed by name only.
const MAX_HEADINGS: usize = 250;
/// Headings of the templates' own, which a link to a symbol must not land on.
const SECTIONS: [&str; 9] =
    ["methods", "fields", "values", "functions", "classes", "inheritance", "construction", "accessors", "internals"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    /// The root, `""`, is shown on the home page.
    Folder(&'static str),
    /// A file, a type or a hub.
    Symbol(SymbolId),
}

#[derive(Debug, Hash)]
pub struct PlannedPage {
    pub path: String,
    pub topic: Topic,
    /// For a folder: the files, and the folders with a page, that it lists, by path.
    pub files: Vec<FileId>,
    pub subfolders: Vec<&'static str>,
    /// For a folder: whether the budget left out a page of something that it lists.
    pub is_coarse: bool,
}

/// Where a link to a symbol leads.
#[derive(Debug)]
pub struct Place<'p> {
    /// The page's position in [`PagePlan::pages`], and among the entries of the wiki.
    pub page: usize,
    /// Relative to the vault, with the extension.
    pub path: &'p str,
    pub heading: Option<Cow<'static, str>>,
}

#[derive(Clone, Copy, Debug)]
struct Heading {
    page: usize,
    name: &'static str,
    /// Above zero when the name alone would not tell it apart.
    number: usize,
}

impl Heading {
    fn text(self) -> Cow<'static, str> {
        if self.number == 0 { self.name.into() } else { format!("{} ({})", self.name, self.number).into() }
    }
}

/// Depends on the graph and the config alone, so queries can point to pages without building any.
pub struct PagePlan {
    graph: Arc<Graph>,
    /// The home page first.
    pub pages: Whole<Vec<PlannedPage>>,
    /// How many pages the budget left out.
    pub left_out: Whole<usize>,
    symbol_pages: FxHashMap<SymbolId, usize>,
    folder_pages: FxHashMap<&'static str, usize>,
    headings: FxHashMap<SymbolId, Heading>,
}

impl PagePlan {
    pub fn new(graph: &CodeGraph, analysis: &Analysis, config: &WikiConfig) -> Self {
        let budget::Selection { topics, left_out } = budget::select(graph, analysis, config);
        let (pages, symbol_pages, folder_pages, headings) = Default::default();
        let mut plan = Self {
            graph: graph.without_facts().clone(),
            pages,
            left_out: left_out.len().into(),
            symbol_pages,
            folder_pages,
            headings,
        };
        for (index, (path, topic)) in page_paths(graph, &topics).into_iter().zip(topics).enumerate() {
            match topic {
                Topic::Folder(folder) => plan.folder_pages.insert(folder, index),
                Topic::Symbol(symbol) => plan.symbol_pages.insert(symbol, index),
            };
            plan.pages.push(PlannedPage { path, topic, files: vec![], subfolders: vec![], is_coarse: false });
            if let Topic::Folder(folder) = topic
                && !folder.is_empty()
            {
                let parent = plan.folder_page(paths::folder(folder));
                plan.pages[parent].subfolders.push(folder);
            }
        }
        for file in graph.file_ids() {
            let folder = plan.folder_page(paths::folder(&graph[file].path));
            plan.pages[folder].files.push(file);
        }
        for topic in left_out {
            let folder = match topic {
                Topic::Folder(folder) => plan.folder_page(folder),
                Topic::Symbol(symbol) => plan.folder_page(paths::folder(&graph.file_of(symbol).path)),
            };
            plan.pages[folder].is_coarse = true;
        }
        let headings: Vec<_> = (0..plan.pages.len()).into_par_iter().map(|it| plan.headings_on(it, analysis)).collect();
        plan.headings = headings.into_iter().flatten().collect();
        plan
    }

    /// The symbol's own page, else its heading, else the place of what contains it.
    pub fn place(&self, mut symbol: SymbolId) -> Place<'_> {
        let (page, heading) = loop {
            reads::note_symbol(symbol);
            if let Some(&page) = self.symbol_pages.get(&symbol) {
                break (page, None);
            }
            if let Some(heading) = self.headings.get(&symbol) {
                break (heading.page, Some(heading.text()));
            }
            match self.graph[symbol].parent {
                Some(parent) => symbol = parent,
                None => break (self.folder_page(paths::folder(&self.graph.file_of(symbol).path)), None),
            }
        };
        Place { page, path: self.path(page), heading }
    }

    /// The path of the page that is about this symbol alone.
    pub fn own_page(&self, symbol: SymbolId) -> Option<&str> {
        reads::note_symbol(symbol);
        self.symbol_pages.get(&symbol).map(|&page| self.path(page))
    }

    fn path(&self, page: usize) -> &str {
        &self.pages.unnoted()[page].path
    }

    /// The page of a folder, or of the nearest one around it that has a page.
    pub(super) fn folder(&self, folder: &str) -> &PlannedPage {
        &self.pages.unnoted()[self.folder_page(folder)]
    }

    fn folder_page(&self, folder: &str) -> usize {
        let mut around = [folder].into_iter().chain(paths::ancestors(folder));
        around.find_map(|folder| self.folder_pages.get(folder).copied()).unwrap_or(0)
    }

    /// The page of a folder or, if it only leads to another, that of the first within it.
    pub(super) fn folder_page_within(&self, folder: &str) -> Option<&str> {
        let within = self.folder_pages.iter().filter(|(path, _)| !folder.is_empty() && paths::is_within(path, folder));
        within.min().map(|(_, &page)| self.path(page))
    }

    /// The folder whose page lists the files of this one.
    pub(super) fn listing_folder(&self, folder: &str) -> &'static str {
        match self.folder(folder).topic {
            Topic::Folder(listing) => listing,
            Topic::Symbol(_) => "",
        }
    }

    /// The Markdown of a symbol's heading, if it has one.
    pub(super) fn heading(&self, symbol: SymbolId) -> Option<String> {
        reads::note_symbol(symbol);
        let &Heading { name, number, .. } = self.headings.get(&symbol)?;
        Some(if number == 0 { markdown::code(name) } else { format!("{} ({number})", markdown::code(name)) })
    }

    /// What a type declares, or what a file declares outside types and functions, in source order.
    /// For a file that includes the functions of its objects, such as `app.listen`.
    pub(super) fn members(&self, of: SymbolId) -> Vec<SymbolId> {
        let graph = &*self.graph;
        let mut members = Vec::new();
        let mut containers = vec![of];
        while let Some(container) = containers.pop() {
            for child in graph.children(container) {
                let is_module = graph[child].kind == SymbolKind::Module;
                let is_value = graph[child].kind.is_value();
                if is_module || (is_value && graph[of].def.is_none()) {
                    containers.push(child);
                }
                if !(is_module || is_value && graph[container].kind.is_value()) {
                    members.push(child);
                }
            }
        }
        members.sort_unstable();
        members
    }

    /// What can be read with no file noted.
    pub(super) fn folders(&self) -> impl Iterator<Item = &PlannedPage> {
        self.pages.unnoted().iter().filter(|page| matches!(page.topic, Topic::Folder(_)))
    }

    /// Where a symbol has a heading.
    pub(super) fn digest_heading(&self, symbol: SymbolId, digest: &mut Digest) {
        digest.add(self.headings.get(&symbol).map(|it| (self.path(it.page), it.name, it.number)));
    }

    fn headings_on(&self, page: usize, analysis: &Analysis) -> Vec<(SymbolId, Heading)> {
        let graph = &*self.graph;
        let host = match self.pages[page].topic {
            Topic::Symbol(host) if !graph[host].kind.is_callable() => host,
            _ => return Vec::new(),
        };
        let mut members = self.members(host);
        members.retain(|&member| {
            let symbol = &graph[member];
            let is_in_table = symbol.kind.is_value() || (symbol.kind.is_type() && self.own_page(member).is_some());
            !is_in_table && graph.is_own(member) && !symbol.flags.contains(DefFlags::LOCAL)
        });
        if members.len() > MAX_HEADINGS {
            members.order_by(|&it| {
                (Reverse(analysis.fan_in(it).checked_ilog2()), graph[it].visibility != Visibility::Public)
            });
            members.truncate(MAX_HEADINGS);
            members.sort_unstable();
        }
        // A link goes to the first heading that fits, and the title fits a constructor's name.
        let title = if graph[host].kind == SymbolKind::File { graph[host].name } else { graph[host].qualified_name };
        let title = markdown::heading_key(&title);
        let mut taken = FxHashSet::from_iter([title.clone()]);
        let heading = |member: SymbolId| {
            let name = graph[member].name.as_str();
            let qualified = graph[member].qualified_name.as_str();
            let is_section = |name: &str| SECTIONS.iter().any(|section| section.eq_ignore_ascii_case(name));
            let is_taken = is_section(name) || markdown::heading_key(name) == title;
            let name = if graph[host].kind == SymbolKind::File || is_taken { qualified } else { name };
            let mut heading = Heading { page, name, number: 0 };
            loop {
                let key = markdown::heading_key(&heading.text());
                if !key.is_empty() && !is_section(&key) && taken.insert(key) {
                    return (member, heading);
                }
                heading.number =
                    if heading.number == 0 && name.contains(char::is_alphanumeric) { 2 } else { heading.number + 1 };
            }
        };
        members.into_iter().map(heading).collect()
    }
}

/// The path of each topic's page.
fn page_paths(graph: &CodeGraph, topics: &[Topic]) -> Vec<String> {
    let mirror = mirror_tree(graph);
    let mut pages: Vec<String> = (topics.iter())
        .map(|&topic| match topic {
            Topic::Folder("") => HOME.trim_end_matches(".md").to_owned(),
            Topic::Folder(folder) => mirror[folder].clone(),
            Topic::Symbol(symbol) if graph[symbol].def.is_none() => mirror[graph.file_of(symbol).path.as_str()].clone(),
            Topic::Symbol(symbol) => {
                let file = &mirror[graph.file_of(symbol).path.as_str()];
                format!("{file}/{}", names::file_name(&graph[symbol].qualified_name))
            }
        })
        .collect();
    let mut namesakes: FxHashMap<String, Vec<(usize, SymbolId)>> = FxHashMap::default();
    for (index, &topic) in topics.iter().enumerate() {
        if let Topic::Symbol(symbol) = topic
            && graph[symbol].def.is_some()
        {
            namesakes.entry(names::clash_key(&pages[index])).or_default().push((index, symbol));
        }
    }
    for clash in namesakes.values().filter(|namesakes| namesakes.len() > 1) {
        let class = clash.iter().find(|&&(_, symbol)| graph[symbol].kind.is_type());
        for &(index, symbol) in clash.iter().filter(|&other| Some(other) != class) {
            pages[index] = names::with_hash(&pages[index], &graph.stable_id(symbol));
        }
    }
    pages.iter_mut().for_each(|path| path.push_str(".md"));
    pages
}

/// The place under `symbols/` of each source file and folder.
fn mirror_tree(graph: &CodeGraph) -> FxHashMap<&'static str, String> {
    let mut children: BTreeMap<&'static str, BTreeSet<&'static str>> = BTreeMap::new();
    for file in &graph.files {
        let mut path = file.path.as_str();
        while !path.is_empty() && children.entry(paths::folder(path)).or_default().insert(path) {
            path = paths::folder(path);
        }
    }
    let mut mirror = FxHashMap::from_iter([("", "symbols".to_owned())]);
    for (folder, children) in children {
        let name = |path: &str| {
            let name = names::file_name(paths::file_name(path));
            // A folder called `x.md` would be where the page of `x` belongs.
            if paths::extension(&name).eq_ignore_ascii_case("md") { name + "_" } else { name }
        };
        let named: Vec<(&str, String)> = children.into_iter().map(|path| (path, name(path))).collect();
        let mut counts: FxHashMap<String, usize> = FxHashMap::default();
        named.iter().for_each(|(_, name)| *counts.entry(names::clash_key(name)).or_default() += 1);
        for (path, name) in named {
            let name = if counts[&names::clash_key(&name)] > 1 { names::with_hash(&name, path) } else { name };
            mirror.insert(path, format!("{}/{name}", mirror[folder]));
        }
    }
    mirror
}
