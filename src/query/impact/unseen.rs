//! The ways in which a change may spread that the graph does not show.

use crate::base::text::{count, first_of};
use crate::graph::SymbolId;
use crate::index::facts::{DefFlags, SymbolKind};
use crate::query::Catalog;
use rustc_hash::FxHashSet;
use serde::Serialize;

const EXAMPLES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Gap {
    UnresolvedCalls,
    CalledByLibrary,
    Public,
    ParseErrors,
    SkippedFiles,
    Dynamic,
}

#[derive(Debug, Serialize)]
pub struct Unseen {
    pub kind: Gap,
    pub count: usize,
    pub text: String,
}

impl Unseen {
    pub(super) fn possible_callers(&self) -> usize {
        if self.kind == Gap::UnresolvedCalls { self.count } else { 0 }
    }
}

pub fn of(catalog: &Catalog, changed: &[SymbolId]) -> Vec<Unseen> {
    let families: FxHashSet<_> = changed.iter().map(|&it| catalog.file_of(it).family).collect();
    let broken =
        catalog.file_ids().filter(|&it| catalog[it].has_parse_errors && families.contains(&catalog[it].family));
    let broken: Vec<String> = broken.map(|file| catalog.path(file).into()).collect();
    let names = |passes: fn(&Catalog, SymbolId) -> bool| -> Vec<String> {
        let passing = changed.iter().filter(|&&it| catalog.is_own(it) && passes(catalog, it));
        passing.map(|&it| catalog.qualified_name(it).into()).collect()
    };
    let (calls, handed_over, public) =
        (unresolved_calls(catalog, changed), names(is_handed_over), names(Catalog::is_public));
    let (calling, skipped) = (count(calls.len(), "place"), catalog.skipped_files());
    let gaps = [
        (
            Gap::UnresolvedCalls,
            calls.len(),
            format!("Unresolved calls of the same name, in {calling}: {}", some(&calls)),
        ),
        (
            Gap::CalledByLibrary,
            handed_over.len(),
            format!("A framework or the language may call {}", some(&handed_over)),
        ),
        (Gap::Public, public.len(), format!("Code outside the project may use {}", some(&public))),
        (
            Gap::ParseErrors,
            broken.len(),
            format!("{} parsed only in part: {}", count(broken.len(), "file"), some(&broken)),
        ),
        (Gap::SkippedFiles, skipped, format!("{} could not be indexed", count(skipped, "source file"))),
        (Gap::Dynamic, 1, "Uses by reflection, or named in strings, templates and configuration".into()),
    ];
    gaps.into_iter().filter(|gap| gap.1 > 0).map(|(kind, count, text)| Unseen { kind, count, text }).collect()
}

fn some(items: &[String]) -> String {
    first_of(items, EXAMPLES)
}

/// The places outside tests that call a changed symbol's name and could not be resolved.
fn unresolved_calls(catalog: &Catalog, changed: &[SymbolId]) -> Vec<String> {
    let key =
        |it: SymbolId| (catalog.name_span(it), catalog.file_of(it).family, catalog[it].kind == SymbolKind::Method);
    let is_called = |&it: &SymbolId| {
        let row = &catalog[it];
        (row.kind.is_callable() || row.kind.is_type()) && !row.flags.contains(DefFlags::LOCAL)
    };
    let wanted: FxHashSet<_> = changed.iter().copied().filter(is_called).map(key).collect();
    let names: FxHashSet<_> = wanted.iter().map(|it| it.0).collect();
    let calls = catalog.loose_calls().iter().filter(|call| {
        !call.is_external
            && names.contains(&call.name)
            && wanted.contains(&(call.name, catalog.file_of(call.from).family, call.has_receiver))
            && !catalog.is_test(call.from)
    });
    calls.map(|call| format!("{}:{}", catalog.path(catalog[call.from].file), call.line)).collect()
}

/// Whether it is decorated, a special method, or overrides a method that is not the project's.
fn is_handed_over(catalog: &Catalog, symbol: SymbolId) -> bool {
    let row = &catalog[symbol];
    let overrides_own = || catalog.edges_from(symbol).iter().any(|edge| edge.kind.is_override());
    matches!(row.kind, SymbolKind::Function | SymbolKind::Method)
        && (row.is_decorated && !row.flags.intersects(DefFlags::PROPERTY | DefFlags::STATIC | DefFlags::OVERRIDE)
            || row.kind == SymbolKind::Method && catalog.name(symbol).starts_with("__")
            || row.flags.contains(DefFlags::OVERRIDE) && !overrides_own())
}
