//! The graph of files, and all about a file that the source alone decides.

use super::{SavedEdit, coverage};
use crate::base::error::{Error, Result};
use crate::base::text::{printable, shorten};
use crate::base::{files, paths};
use crate::driver::Snapshot;
use crate::graph::{FileId, FileRole, SymbolId};
use crate::index::CodeGraph;
use crate::index::discover::{RawFile, decode};
use crate::query::impact::Risk;
use crate::write::wiki::PagePlan;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

pub const DEFAULT_DEPTH: usize = 3;
pub const MOST_DEPTH: usize = 10;
const MOST_SOURCE_BYTES: usize = 512 << 10;
/// A change that reaches more files is of medium risk.
const FEW_FILES: usize = 10;
/// With fewer dependents a file is not central, whatever its rank.
const LEAST_CENTRAL: usize = 3;

pub struct Modules {
    pub snapshot: Arc<Snapshot>,
    /// The project's own files: no tests, and nothing generated or vendored.
    pub own: Vec<FileId>,
    all: Vec<Module>,
    pages: OnceLock<Vec<(String, bool)>>,
    pub(super) coverage: coverage::Cache,
}

#[derive(Default)]
pub struct Module {
    /// The project's own files that it imports or uses.
    pub uses: Vec<Link>,
    /// The project's own files that import or use it.
    pub users: Vec<FileId>,
    /// PageRank, with 1 for the highest.
    pub centrality: f64,
    pub is_central: bool,
    /// A position among the project's cycles.
    pub cycle: Option<usize>,
    /// The nearest test files that reach it.
    pub tests: Vec<FileId>,
    /// Whether it defines a function or makes a call.
    pub has_code: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Link {
    pub to: FileId,
    pub calls: u32,
    pub is_import: bool,
    pub is_on_cycle: bool,
}

#[derive(Clone, Copy)]
pub enum Side {
    /// Towards what depends on a file.
    Upstream,
    Downstream,
}

impl Module {
    pub fn degree(&self) -> usize {
        self.uses.len() + self.users.len()
    }
}

impl std::ops::Index<FileId> for Modules {
    type Output = Module;

    fn index(&self, file: FileId) -> &Module {
        &self.all[file.index()]
    }
}

impl Modules {
    pub(super) fn new(snapshot: Arc<Snapshot>) -> Self {
        let (graph, analysis) = (&*snapshot.graph, &snapshot.analysis);
        let reach = analysis.reach(graph);
        let module = |file: FileId| Module {
            tests: reach.tests(graph, graph[file].symbol).iter().map(|test| test.file).collect(),
            has_code: !graph.outcomes(file).is_empty() || graph.symbols_in(file).any(|it| graph[it].kind.is_callable()),
            ..Module::default()
        };
        let mut all: Vec<Module> = graph.file_ids().map(module).collect();
        for (position, cycle) in analysis.cycles(graph).iter().enumerate() {
            cycle.files.iter().for_each(|file| all[file.index()].cycle = Some(position));
        }
        link(graph, &mut all);
        let own: Vec<FileId> = graph.file_ids().filter(|&file| graph[file].role == FileRole::Source).collect();
        rank(&own, &mut all);
        Self { snapshot, own, all, pages: OnceLock::new(), coverage: Default::default() }
    }

    pub fn graph(&self) -> &CodeGraph {
        &self.snapshot.graph
    }

    /// A module's id.
    pub fn path(&self, file: FileId) -> &'static str {
        self.graph()[file].path.as_str()
    }

    pub(super) fn fingerprint(&self, file: FileId) -> String {
        super::fingerprint(&self.snapshot.hashes[file.index()])
    }

    /// A path inside the project, which need not exist, as an id is written.
    pub(super) fn normal(&self, text: &str) -> Result<String> {
        let relative = self.snapshot.project.relative(text.as_ref()).unwrap_or_else(|| text.replace('\\', "/"));
        let path = relative.trim_start_matches("./").trim_end_matches('/');
        if files::is_plain_relative(path) && path.len() <= 1000 {
            return Ok(path.to_owned());
        }
        Err(Error::usage(format!("`{}` is not a path inside the project", printable(&shorten(text, 200))))
            .help("give it from the project's root, with no `..`"))
    }

    pub fn find(&self, id: &str) -> Result<FileId> {
        if let Some(file) = self.graph().file_at(id) {
            return Ok(file);
        }
        let path = self.normal(id)?;
        self.graph().file_at(&path).ok_or_else(|| {
            let ids = self.graph().files.iter().map(|file| file.path.as_str());
            let is_like = |it: &&str| strsim::osa_distance(paths::stem(it), paths::stem(&path)) <= 1;
            let like: Vec<String> = ids.filter(is_like).take(5).map(printable).collect();
            let hint = if like.is_empty() { String::new() } else { format!("; did you mean {}?", like.join(" or ")) };
            Error::new(format!("there is no module `{}`", printable(&shorten(&path, 200))))
                .help(format!("an id is an indexed source file's path from the project's root{hint}"))
        })
    }

    /// The files at each distance from 1 to `depth`.
    pub fn spread(&self, from: &[FileId], side: Side, depth: usize) -> Vec<Vec<FileId>> {
        let mut seen = FxHashSet::from_iter(from.iter().copied());
        let next = |level: &Vec<FileId>| {
            let mut next = Vec::new();
            for &file in level {
                match side {
                    Side::Upstream => next.extend(self[file].users.iter().copied()),
                    Side::Downstream => next.extend(self[file].uses.iter().map(|link| link.to)),
                }
            }
            next.retain(|&file| seen.insert(file));
            next.sort_unstable();
            (!next.is_empty()).then_some(next)
        };
        std::iter::successors(Some(from.to_vec()), next).skip(1).take(depth).collect()
    }

    /// The dependents of a changed file, the risk, and its reason.
    pub fn risk(&self, path: &str, change: &SavedEdit) -> (Vec<FileId>, Risk, String) {
        let file = self.graph().file_at(path);
        let mut spread: Vec<FileId> = match file {
            Some(file) => self[file].users.clone(),
            None => change.users.iter().filter_map(|it| self.graph().file_at(it)).collect(),
        };
        let reached: Vec<FileId> = file.into_iter().chain(spread.iter().copied()).collect();
        spread.extend(self.spread(&reached, Side::Upstream, DEFAULT_DEPTH - 1).concat());
        let reached = || file.into_iter().chain(spread.iter().copied());
        let (risk, reason) = if let Some(it) = reached().find(|&it| self[it].cycle.is_some()) {
            (Risk::High, format!("{} is on a cycle", self.path(it)))
        } else if let Some(it) = reached().find(|&it| self[it].is_central) {
            (Risk::High, format!("{} is central", self.path(it)))
        } else if spread.len() > FEW_FILES {
            (Risk::Medium, format!("more than {FEW_FILES} files"))
        } else {
            (Risk::Low, "no cycle, nothing central".into())
        };
        (spread, risk, reason)
    }

    /// The project's own files that the tests in these files lead to.
    pub(super) fn reached_from(&self, tests: &[FileId]) -> BTreeSet<FileId> {
        let graph = self.graph();
        let symbols = tests.iter().flat_map(|&file| graph.symbols_in(file).chain([graph[file].symbol]));
        let mut queue: Vec<SymbolId> = symbols.filter(|&it| graph.is_test(it)).collect();
        let mut seen: FxHashSet<SymbolId> = queue.iter().copied().collect();
        while let Some(symbol) = queue.pop() {
            let used = graph.edges_from(symbol).iter().filter(|edge| crate::analyse::is_use(edge)).map(|edge| edge.to);
            let overriders = graph.overriders(symbol);
            queue.extend(used.chain(overriders).filter(|&next| seen.insert(next)));
        }
        seen.into_iter().filter(|&it| graph.is_own(it)).map(|it| graph[it].file).collect()
    }

    pub fn description(&self, file: FileId) -> String {
        self.snapshot.describer(self.snapshot.locale).summary(self.graph()[file].symbol).plain()
    }

    /// The vault page that shows a file, and whether it is about that file alone.
    pub fn page(&self, file: FileId) -> &(String, bool) {
        let pages = self.pages.get_or_init(|| {
            let plan = PagePlan::new(self.graph(), &self.snapshot.analysis, &self.snapshot.config.wiki);
            let page = |symbol| (plan.place(symbol).path.to_owned(), plan.own_page(symbol).is_some());
            self.graph().files.iter().map(|file| page(file.symbol)).collect()
        });
        &pages[file.index()]
    }

    /// The text on disk, and whether it was cut.
    pub fn source(&self, file: FileId) -> Result<(String, bool)> {
        let path = files::inside(&self.snapshot.project.root, self.path(file))?;
        let unreadable =
            |reason: &dyn std::fmt::Display| Error::new(format!("cannot read {}: {reason}", self.path(file)));
        let raw = RawFile::read(&path, self.snapshot.config.index.max_file_bytes).map_err(|it| unreadable(&it))?;
        let mut text = decode(&raw.into_bytes(), self.snapshot.config.index.encoding)
            .ok_or_else(|| unreadable(&"it is not text"))?;
        let is_cut = text.len() > MOST_SOURCE_BYTES;
        text.truncate(text.floor_char_boundary(MOST_SOURCE_BYTES));
        Ok((text, is_cut))
    }
}

/// Uses count beside imports, since in many languages the files of one package import nothing from each other.
fn link(graph: &CodeGraph, all: &mut [Module]) {
    let mut links: BTreeMap<(FileId, FileId), Link> = BTreeMap::new();
    for edge in graph.edges.iter().filter(|edge| edge.is_sure() && graph.is_own(edge.to)) {
        let (from, to) = (edge.file, graph[edge.to].file);
        if from == to || (graph[from].role == FileRole::Source && !graph.is_own(edge.from)) {
            continue;
        }
        let (link, cycle) = (links.entry((from, to)).or_insert(Link { to, ..Link::default() }), all[to.index()].cycle);
        link.calls += u32::from(edge.kind.is_call());
        link.is_import |= edge.kind.is_import();
        link.is_on_cycle |=
            edge.kind.is_import() && !edge.deferred && cycle.is_some() && cycle == all[from.index()].cycle;
    }
    for ((from, to), link) in links {
        all[from.index()].uses.push(link);
        all[to.index()].users.extend((graph[from].role == FileRole::Source).then_some(from));
    }
}

/// The top tenth by PageRank is central.
fn rank(own: &[FileId], all: &mut [Module]) {
    let mut ranks = vec![1.0; all.len()];
    for _ in 0..30 {
        let share = |user: &FileId| ranks[user.index()] / all[user.index()].uses.len() as f64;
        ranks = all.iter().map(|it| 0.15 + 0.85 * it.users.iter().map(share).sum::<f64>()).collect();
    }
    let mut ranked = own.to_vec();
    ranked.sort_by(|a, b| ranks[b.index()].total_cmp(&ranks[a.index()]));
    for (position, file) in ranked.iter().enumerate() {
        let module = &mut all[file.index()];
        module.centrality = ranks[file.index()] / ranks[ranked[0].index()];
        module.is_central = position < own.len().div_ceil(10) && module.users.len() >= LEAST_CENTRAL;
    }
}
