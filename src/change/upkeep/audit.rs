//! The state of the project: graph health, dead code, import cycles and hubs that no test reaches.

use crate::base::error::Result;
use crate::base::text::count;
use crate::graph::CallCounts;
use crate::query::deadcode::{self, DeadCode};
use crate::query::validate::{Validation, validate};
use crate::query::{Answer, Codebase, Lines, Paging, SymbolRef};
use serde::Serialize;

const DEFAULT_LIMIT: usize = 15;

#[derive(Debug, Serialize)]
pub struct Audit {
    pub health: Validation,
    pub calls: Calls,
    /// The project's own files that parsed only in part, as `path:line`.
    pub parse_errors: Listed<String>,
    pub skipped_files: usize,
    pub dead_code: DeadCode,
    /// The largest first.
    pub cycles: Listed<Cycle>,
    /// The most called first.
    pub untested_hubs: Listed<Hub>,
}

#[derive(Debug, Serialize)]
pub struct Listed<T> {
    pub total: usize,
    pub items: Vec<T>,
}

/// How the call sites ended.
#[derive(Debug, Serialize)]
pub struct Calls {
    pub resolved: u32,
    pub guessed: u32,
    pub external: u32,
    pub unresolved: u32,
}

impl From<CallCounts> for Calls {
    fn from(CallCounts { resolved, guessed, external, unknown }: CallCounts) -> Self {
        Self { resolved, guessed, external, unresolved: unknown }
    }
}

#[derive(Debug, Serialize)]
pub struct Cycle {
    /// Each of these leads to all the others.
    pub files: Vec<String>,
    /// A short circle among them: each imports the next, and the last the first.
    pub imports: Vec<Import>,
}

#[derive(Debug, Serialize)]
pub struct Import {
    pub path: String,
    pub line: u32,
}

#[derive(Debug, Serialize)]
pub struct Hub {
    #[serde(flatten)]
    pub symbol: SymbolRef,
    pub callers: usize,
}

/// `limit` is for each list; 0 gives all.
pub fn audit(codebase: &Codebase, limit: Option<usize>) -> Result<Audit> {
    let (graph, analysis, catalog) = (codebase.graph(), codebase.analysis(), codebase.catalog());
    let paging = Paging { limit: Some(limit.unwrap_or(DEFAULT_LIMIT)), offset: 0 };
    let own_files = graph.files.iter().filter(|file| graph.is_own(file.symbol));
    let broken = Vec::from_iter(own_files.filter_map(|file| Some((file.path, *file.parse_errors.first()?))));
    let untested = Vec::from_iter(analysis.hubs().iter().filter(|&&hub| !graph.is_tested(hub)));
    let cycles = listed(analysis.cycles(graph), paging, |cycle| Cycle {
        files: cycle.files.iter().map(|&file| catalog.path(file).into()).collect(),
        imports: cycle.example.iter().map(|&(file, line)| Import { path: catalog.path(file).into(), line }).collect(),
    });
    Ok(Audit {
        health: validate(catalog.project())?,
        calls: graph.files.iter().map(|file| file.calls).sum::<CallCounts>().into(),
        parse_errors: listed(&broken, paging, |(path, line)| format!("{path}:{line}")),
        skipped_files: catalog.skipped_files(),
        dead_code: deadcode::deadcode(codebase, &deadcode::Request { paging, ..Default::default() })?,
        cycles,
        untested_hubs: listed(&untested, paging, |&&hub| Hub {
            symbol: catalog.reference(hub),
            callers: analysis.fan_in(hub),
        }),
    })
}

fn listed<T, R>(all: &[T], paging: Paging, record: impl Fn(&T) -> R) -> Listed<R> {
    Listed { total: all.len(), items: paging.cut(all, DEFAULT_LIMIT).0.iter().map(record).collect() }
}

impl Cycle {
    /// `a.py:1 -> b.py:3 -> a.py`
    pub fn circle(&self) -> String {
        let way: String = self.imports.iter().map(|it| format!("{}:{} -> ", it.path, it.line)).collect();
        way + self.imports.first().map_or("", |it| &it.path)
    }
}

impl Answer for Audit {
    fn write(&self, out: &mut Lines) {
        self.health.write(out);
        let Calls { resolved, guessed, external, unresolved } = self.calls;
        out.line(format_args!(
            "Calls: {resolved} resolved, {guessed} guessed, {external} external, {unresolved} unresolved."
        ));
        if self.skipped_files > 0 {
            out.line(format_args!("Not indexed: {}.", count(self.skipped_files, "source file")));
        }
        out.section("Parsed only in part", self.parse_errors.total, &self.parse_errors.items);
        out.heading("Dead code");
        self.dead_code.write(out);
        let cycles = self.cycles.items.iter().map(|it| format!("{}: {}", count(it.files.len(), "file"), it.circle()));
        out.section("Import cycles", self.cycles.total, cycles);
        let hubs = self.untested_hubs.items.iter().map(|it| format!("{}  {}", it.symbol, count(it.callers, "caller")));
        out.section("Hubs that no test is seen to reach", self.untested_hubs.total, hubs);
        for (total, none) in [(self.cycles.total, "No import cycles."), (self.untested_hubs.total, "No untested hubs.")]
        {
            if total == 0 {
                out.heading(none);
            }
        }
    }
}
