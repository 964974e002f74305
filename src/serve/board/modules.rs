//! All about a file that the source alone decides, from the ties between files and the graph's traversal.

use super::{SavedEdit, coverage};
use crate::analyse::Ties;
use crate::base::error::{Error, Result};
use crate::base::text::{printable, shorten};
use crate::base::{files, paths};
use crate::driver::Snapshot;
use crate::graph::{FileId, FileRole, SymbolId, Touched};
use crate::index::CodeGraph;
use crate::index::discover::{RawFile, decode};
use crate::query::impact::Risk;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub const DEFAULT_DEPTH: usize = 3;
pub const MOST_DEPTH: usize = 10;
const MOST_SOURCE_BYTES: usize = 512 << 10;
/// A change that reaches more files is of medium risk.
const FEW_FILES: usize = 10;
/// With fewer dependents a file is not central, whatever its rank.
const LEAST_CENTRAL: usize = 3;
/// An open page asks every second what the failing and the passing tests reach.
const REACHES_KEPT: usize = 8;

pub struct Modules {
    pub snapshot: Arc<Snapshot>,
    /// The project's own files: no tests, and nothing generated or vendored.
    pub own: Vec<FileId>,
    all: Vec<Module>,
    pages: OnceLock<Vec<(String, bool)>>,
    reached: Mutex<BTreeMap<Vec<FileId>, Arc<BTreeSet<FileId>>>>,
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
        let module = |file: FileId| Module {
            tests: graph.nearest_tests(graph[file].symbol).iter().map(|test| test.file).collect(),
            has_code: graph[file].calls.total() > 0 || graph.symbols_in(file).any(|it| graph[it].kind.is_callable()),
            ..Module::default()
        };
        let mut all: Vec<Module> = graph.file_ids().map(module).collect();
        for (position, cycle) in analysis.cycles(graph).iter().enumerate() {
            cycle.files.iter().for_each(|file| all[file.index()].cycle = Some(position));
        }
        link(analysis.ties(), &mut all);
        let own: Vec<FileId> = graph.file_ids().filter(|&file| graph[file].role == FileRole::Source).collect();
        rank(&own, &mut all);
        Self { snapshot, own, all, pages: OnceLock::new(), reached: Mutex::default(), coverage: Default::default() }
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
    pub fn spread(&self, from: FileId, side: Side, depth: usize) -> Vec<Vec<FileId>> {
        match side {
            Side::Upstream => self.dependents(&[from], depth),
            Side::Downstream => self.dependencies(from, depth),
        }
    }

    /// The own files that `impact` gives for a change to these, each at the depth of its nearest dependent.
    fn dependents(&self, changed: &[FileId], depth: usize) -> Vec<Vec<FileId>> {
        let graph = self.graph();
        let symbols: Vec<SymbolId> = changed.iter().flat_map(|&file| graph.whole_file(file)).collect();
        let mut seen: FxHashSet<FileId> = changed.iter().copied().collect();
        let mut levels: Vec<Vec<FileId>> = Vec::new();
        for reached in graph.dependents(Touched::only(&symbols)) {
            let file = graph[reached.symbol].file;
            let level = reached.depth as usize;
            if level <= depth && !reached.is_guess && graph.is_own(reached.symbol) && seen.insert(file) {
                levels.resize(level, Vec::new());
                levels[level - 1].push(file);
            }
        }
        levels.iter_mut().for_each(|level| level.sort_unstable());
        levels
    }

    fn dependencies(&self, from: FileId, depth: usize) -> Vec<Vec<FileId>> {
        let mut seen = FxHashSet::from_iter([from]);
        let next = |level: &Vec<FileId>| {
            let used = level.iter().flat_map(|&file| &self[file].uses).map(|link| link.to);
            let mut next: Vec<FileId> = used.filter(|&file| seen.insert(file)).collect();
            next.sort_unstable();
            (!next.is_empty()).then_some(next)
        };
        std::iter::successors(Some(vec![from]), next).skip(1).take(depth).collect()
    }

    /// The dependents of a changed file, the risk, and its reason.
    pub fn risk(&self, path: &str, change: &SavedEdit) -> (Vec<FileId>, Risk, String) {
        let file = self.graph().file_at(path);
        let spread = match file {
            Some(file) => self.dependents(&[file], DEFAULT_DEPTH).concat(),
            None => {
                let broken: Vec<FileId> = change.users.iter().filter_map(|user| self.graph().file_at(user)).collect();
                let further = self.dependents(&broken, DEFAULT_DEPTH - 1).concat();
                [broken, further].concat()
            }
        };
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
    pub(super) fn reached_from(&self, tests: Vec<FileId>) -> Arc<BTreeSet<FileId>> {
        let graph = self.graph();
        if tests.is_empty() {
            return Arc::default();
        }
        let mut known = self.reached.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() > REACHES_KEPT {
            known.clear();
        }
        let files = known.entry(tests).or_insert_with_key(|tests| {
            let reached = graph.reached_by_tests(tests).into_iter();
            Arc::new(reached.filter(|&symbol| graph.is_own(symbol)).map(|symbol| graph[symbol].file).collect())
        });
        files.clone()
    }

    pub fn description(&self, file: FileId) -> String {
        self.snapshot.describer(self.snapshot.locale).summary(self.graph()[file].symbol).plain()
    }

    /// The vault page that shows a file, and whether it is about that file alone.
    pub fn page(&self, file: FileId) -> &(String, bool) {
        let pages = self.pages.get_or_init(|| {
            let plan = self.snapshot.plan();
            let page = |symbol| (plan.place(symbol).path.to_owned(), plan.own_page(symbol).is_some());
            self.graph().files.iter().map(|file| page(file.symbol)).collect()
        });
        &pages[file.index()]
    }

    /// The text on disk without its secrets, and whether it was cut.
    pub fn source(&self, file: FileId) -> Result<(String, bool)> {
        let path = files::inside(&self.snapshot.project.root, self.path(file))?;
        let unreadable =
            |reason: &dyn std::fmt::Display| Error::new(format!("cannot read {}: {reason}", self.path(file)));
        let raw = RawFile::read(&path, self.snapshot.config.index.max_file_bytes).map_err(|it| unreadable(&it))?;
        let mut text = decode(&raw.into_bytes(), self.snapshot.config.index.encoding)
            .ok_or_else(|| unreadable(&"it is not text"))?;
        text = crate::index::shown::shown(self.path(file), text);
        let is_cut = text.len() > MOST_SOURCE_BYTES;
        text.truncate(text.floor_char_boundary(MOST_SOURCE_BYTES));
        Ok((text, is_cut))
    }
}

fn link(ties: &Ties, all: &mut [Module]) {
    for file in (0..all.len() as u32).map(FileId) {
        let cycle = all[file.index()].cycle;
        let uses = ties.from(file).iter().map(|tie| Link {
            to: tie.to,
            calls: tie.calls,
            is_import: tie.is_import,
            is_on_cycle: tie.import_line.is_some() && cycle.is_some() && cycle == all[tie.to.index()].cycle,
        });
        all[file.index()].uses = uses.collect();
        all[file.index()].users = ties.to(file).iter().map(|tie| tie.from).collect();
    }
}

/// The top tenth by PageRank is central.
fn rank(own: &[FileId], all: &mut [Module]) {
    const ROUNDS: usize = 30;
    const BASE: f64 = 0.15;
    const DAMPING: f64 = 0.85;
    let mut ranks = vec![1.0; all.len()];
    for _ in 0..ROUNDS {
        let share = |user: &FileId| ranks[user.index()] / all[user.index()].uses.len() as f64;
        ranks = all.iter().map(|module| BASE + DAMPING * module.users.iter().map(share).sum::<f64>()).collect();
    }
    let mut ranked = own.to_vec();
    ranked.sort_by(|a, b| ranks[b.index()].total_cmp(&ranks[a.index()]));
    for (position, file) in ranked.iter().enumerate() {
        let module = &mut all[file.index()];
        module.centrality = ranks[file.index()] / ranks[ranked[0].index()];
        module.is_central = position < own.len().div_ceil(10) && module.users.len() >= LEAST_CENTRAL;
    }
}
