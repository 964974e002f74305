//! The graph of files: how each depends on the project's own.

use crate::graph::{FileId, FileRole, SymbolKind};
use crate::index::CodeGraph;
use crate::index::facts::{Context, Expr};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// All that one file takes from another. Guesses are left out.
#[derive(Clone, Copy, Debug)]
pub struct Tie {
    pub from: FileId,
    pub to: FileId,
    /// Call sites.
    pub calls: u32,
    /// The distinct things that it extends, names or imports.
    pub other_uses: u32,
    pub is_import: bool,
    /// The line of the first import that is loaded with the file.
    pub import_line: Option<u32>,
}

impl Tie {
    /// A call binds more than a name in a type annotation does.
    pub fn strength(&self) -> u32 {
        2 * self.calls + self.other_uses
    }
}

#[derive(Debug)]
pub struct Ties {
    outgoing: Vec<Vec<Tie>>,
    /// Only from the project's own files.
    incoming: Vec<Vec<Tie>>,
    own: Vec<FileId>,
}

impl Ties {
    pub fn new(graph: &CodeGraph) -> Self {
        let files: Vec<FileId> = graph.file_ids().collect();
        let outgoing: Vec<Vec<Tie>> = files.par_iter().map(|&file| ties_from(graph, file)).collect();
        let mut incoming = vec![Vec::new(); files.len()];
        let own: Vec<FileId> = files.into_iter().filter(|&file| graph[file].role == FileRole::Source).collect();
        for tie in own.iter().flat_map(|file| &outgoing[file.index()]) {
            incoming[tie.to.index()].push(*tie);
        }
        Self { outgoing, incoming, own }
    }

    pub fn from(&self, file: FileId) -> &[Tie] {
        &self.outgoing[file.index()]
    }

    pub fn to(&self, file: FileId) -> &[Tie] {
        &self.incoming[file.index()]
    }

    /// Those between the project's own files.
    pub fn all(&self) -> impl Iterator<Item = &Tie> {
        self.own.iter().flat_map(|&file| self.from(file))
    }
}

fn ties_from(graph: &CodeGraph, from: FileId) -> Vec<Tie> {
    let is_source = graph[from].role == FileRole::Source;
    let mut ties = BTreeMap::new();
    let mut named = FxHashSet::default();
    for edge in graph.edges_leaving(from) {
        let is_inline_test = is_source && graph.is_test(edge.from);
        if is_inline_test || !graph.is_own(edge.to) {
            continue;
        }
        let to = graph[edge.to].file;
        let tie =
            ties.entry(to).or_insert(Tie { from, to, calls: 0, other_uses: 0, is_import: false, import_line: None });
        tie.is_import |= edge.kind.is_import();
        if edge.kind.is_call() {
            tie.calls += 1;
        } else if named.insert(edge.to) {
            tie.other_uses += 1;
        }
        if edge.kind.is_import() && !edge.deferred {
            tie.import_line.get_or_insert(edge.line);
        }
    }
    if is_source && graph.traits(graph[from].symbol).erases_type_imports {
        drop_imports_of_types(graph, from, &mut ties);
    }
    ties.into_values().collect()
}

/// TypeScript erases an import whose names are used only as types, with or without `import type`.
fn drop_imports_of_types(graph: &CodeGraph, from: FileId, ties: &mut BTreeMap<FileId, Tie>) {
    let facts = graph.facts(from);
    let values = facts.sites.iter().filter(|site| !site.context.contains(Context::TYPE)).filter_map(|site| {
        let mut expr = site.expr;
        while let Expr::Call { callee: inner, .. } | Expr::New { class: inner, .. } | Expr::Member { of: inner, .. } =
            facts[expr]
        {
            expr = inner;
        }
        graph.symbol_at(from, expr)
    });
    let classes = graph.symbols_in(from).filter(|&it| graph[it].kind == SymbolKind::Class);
    let bases = classes.flat_map(|it| graph.edges_from(it)).filter(|edge| edge.kind.inherits_code());
    let loaded: FxHashSet<FileId> = values.chain(bases.map(|edge| edge.to)).map(|it| graph[it].file).collect();
    // A file that is imported and never named is re-exported, or loaded for its effects.
    let is_named = |tie: &&mut Tie| tie.calls > 0 || tie.other_uses > 1;
    ties.values_mut().filter(|tie| is_named(tie) && !loaded.contains(&tie.to)).for_each(|tie| tie.import_line = None);
}
