//! Puts the resolutions of all files together as the graph.

use super::eval::Callee;
use super::file::Resolution;
use super::guesses::Guesses;
use super::symbols::Symbols;
use super::value::DefRef;
use super::{Project, Unit, implicit_interfaces};
use crate::base::paths;
use crate::base::text::split_identifier;
use crate::graph::{
    CallCounts, Confidence, Edge, EdgeKind, File, FileId, FileRole, Graph, LooseCall, Parts, SymbolId, address,
};
use crate::index::facts::{DefFlags, Expr, FileFacts, SiteId, fit};
use crate::index::{CodeGraph, Inventory, Mention, Outcome, Resolved};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::sync::Arc;

pub fn file(
    project: &Project,
    file: FileId,
    resolution: &Resolution,
    symbols: &Symbols,
    guesses: &Guesses,
) -> Assembled {
    let (unit, facts) = (&project.units[file.index()], &project.facts[file]);
    Assembly { unit, facts, resolution, file, symbols, edges: Vec::new() }.finish(guesses)
}

pub fn graph(inventory: Arc<Inventory>, project: &Project, symbols: Symbols, assembled: Vec<Assembled>) -> CodeGraph {
    let mut parts = Parts {
        files: Vec::with_capacity(assembled.len()),
        symbols: symbols.symbols,
        edges: Vec::with_capacity(assembled.iter().map(|one| one.edges.len()).sum()),
        loose_calls: Vec::with_capacity(assembled.iter().map(|one| one.loose_calls.len()).sum()),
        system: Default::default(),
    };
    let mut resolved = Vec::with_capacity(assembled.len());
    for one in assembled {
        parts.files.push(one.file);
        parts.edges.extend(one.edges);
        parts.loose_calls.extend(one.loose_calls);
        resolved.push(one.resolved);
    }
    parts.edges.extend(implicit_interfaces::edges(project, &parts.symbols, &parts.edges));
    let mut graph = Graph::new(parts);
    for file in graph.file_ids() {
        graph[file].is_fixture = is_fixture(&graph, file);
    }
    CodeGraph::new(Arc::new(graph), inventory, resolved, project.facts.clone())
}

/// Puts new resolutions of some files, which are in order, in place of the old ones.
pub fn again(graph: &mut CodeGraph, project: &Project, guesses: &Guesses, resolutions: Vec<(FileId, Resolution)>) {
    let symbols = Symbols {
        symbols: Vec::new(),
        of_files: graph.files.iter().map(|file| file.symbol).collect(),
        of_defs: graph.all_resolved().iter().map(|resolved| resolved.def_symbols.clone()).collect(),
        variants: Default::default(),
    };
    let is_new = |file: FileId| resolutions.binary_search_by_key(&file, |&(file, _)| file).is_ok();
    let mut resolved = Vec::new();
    graph.edit().edit_parts(|parts| {
        parts.edges.retain(|edge| !is_new(edge.file));
        parts.loose_calls.retain(|call| !is_new(parts.symbols[call.from.index()].file));
        let symbols = Symbols { symbols: std::mem::take(&mut parts.symbols), ..symbols };
        for &(file, ref resolution) in &resolutions {
            let one = self::file(project, file, resolution, &symbols, guesses);
            parts.files[file.index()].calls = one.file.calls;
            parts.edges.extend(one.edges);
            parts.loose_calls.extend(one.loose_calls);
            resolved.push((file, one.resolved));
        }
        parts.symbols = symbols.symbols;
    });
    resolved.into_iter().for_each(|(file, resolved)| graph.set_resolved(file, resolved));
}

/// Whether a file is test code that tests import, rather than a test to run.
fn is_fixture(graph: &Graph, file: FileId) -> bool {
    if graph[file].role != FileRole::Test {
        return false;
    }
    let stem = paths::stem(graph.path(file));
    let is_mark = |word: &&str| ["test", "tests", "spec"].iter().any(|mark| mark.eq_ignore_ascii_case(word));
    let is_named_test = stem.starts_with("test_") || split_identifier(stem).last().is_some_and(is_mark);
    let is_imported = || graph.edges_to(graph[file].symbol).any(|edge| edge.kind.is_import());
    stem == "conftest" || !is_named_test && is_imported()
}

/// One file's share of the graph.
pub struct Assembled {
    file: File,
    edges: Vec<Edge>,
    loose_calls: Vec<LooseCall>,
    resolved: Resolved,
}

struct Assembly<'a> {
    unit: &'a Unit,
    facts: &'a FileFacts,
    resolution: &'a Resolution,
    file: FileId,
    symbols: &'a Symbols,
    edges: Vec<Edge>,
}

impl Assembly<'_> {
    fn finish(mut self, guesses: &Guesses) -> Assembled {
        self.edges.reserve(self.resolution.calls.len() + self.resolution.mentions.len());
        self.imports();
        self.relations();
        let outcomes = self.calls(guesses);
        let mentions = self.references();
        self.edges.sort_by_key(|edge| (edge.from, edge.line));
        fit(&mut self.edges);
        let file = File {
            path: self.unit.path,
            language: self.facts.language.as_str(),
            family: self.unit.rules.family,
            role: self.unit.role,
            supporting: self.unit.supporting,
            is_template: self.facts.is_template,
            symbol: self.own(),
            lines: self.facts.lines,
            comments: self.facts.comments.total,
            chinese_comments: self.facts.comments.chinese.len() as u32,
            parse_errors: self.facts.parse_errors.clone(),
            calls: count_calls(&outcomes),
            external_imports: self.resolution.external_imports.clone(),
            is_fixture: false,
        };
        let loose_calls = self.loose_calls(&outcomes);
        let def_symbols = self.symbols.of_defs[self.file.index()].clone();
        Assembled { file, edges: self.edges, loose_calls, resolved: Resolved { def_symbols, outcomes, mentions } }
    }

    fn own(&self) -> SymbolId {
        self.symbols.of_files[self.file.index()]
    }

    fn add(&mut self, kind: EdgeKind, from: SymbolId, to: SymbolId, line: u32, confidence: Confidence) {
        self.edges.push(Edge { kind, from, to, file: self.file, line, confidence, deferred: false });
    }

    fn source(&self, site: SiteId) -> SymbolId {
        self.facts[site].owner.map_or(self.own(), |owner| self.symbols.of(DefRef(self.file, owner)))
    }

    fn imports(&mut self) {
        let mut positions = FxHashMap::default();
        for &(position, to) in &self.resolution.imports {
            let import = &self.facts.imports[position];
            let next = self.edges.len();
            let at = *positions.entry(to).or_insert(next);
            if at == next {
                self.add(
                    EdgeKind::Imports,
                    self.own(),
                    self.symbols.of_files[to.index()],
                    import.line,
                    Confidence::Exact,
                );
            }
            self.edges[at].deferred = import.deferred && (at == next || self.edges[at].deferred);
        }
    }

    fn relations(&mut self) {
        let mut seen = FxHashSet::default();
        for relation in &self.resolution.relations {
            let (from, to) = (self.symbols.of(relation.from), self.symbols.of(relation.to));
            // A prototype's relations are those of its definition, which has them too.
            let is_joined = relation.kind == EdgeKind::Overrides
                && self.facts[relation.from.1].flags.contains(DefFlags::DECLARATION)
                && !self.symbols.symbols[from.index()].flags.contains(DefFlags::DECLARATION);
            if from != to && !is_joined && seen.insert((from, to)) {
                self.add(relation.kind, from, to, relation.line, Confidence::Exact);
            }
        }
    }

    fn calls(&mut self, guesses: &Guesses) -> Vec<(SiteId, Outcome)> {
        let facts = self.facts;
        let outcome = |site: SiteId, callee: Callee| match (callee, facts[facts[site].expr]) {
            (Callee::Project { def, inferred }, _) => Outcome::Resolved(self.symbols.of(def), confidence(inferred)),
            (Callee::StandIn(def), _) => Outcome::Resolved(self.symbols.of(def), Confidence::Guess),
            (Callee::Ambiguous, _) => Outcome::Ambiguous,
            (Callee::External(path), _) => Outcome::External(path),
            (Callee::Unknown, Expr::Call { callee, .. }) => match facts[callee] {
                // `.name(...)` makes a value of the type that its place wants, and is no method of any other.
                Expr::Member { of, name, .. } if !matches!(facts[of], Expr::TypeOf(_)) => {
                    guesses.outcome(self.unit, name)
                }
                _ => Outcome::Unknown,
            },
            (Callee::Unknown | Callee::Value, _) => Outcome::Unknown,
        };
        let mut outcomes = Vec::with_capacity(self.resolution.calls.len());
        for &(site, callee) in &self.resolution.calls {
            outcomes.push((site, outcome(site, callee)));
            if let Callee::Project { def, inferred } = callee {
                let variants = self.symbols.variants.get(&def).into_iter().flatten();
                outcomes.extend(variants.map(|&def| (site, outcome(site, Callee::Project { def, inferred }))));
            }
        }
        outcomes.dedup();
        for &(site, outcome) in &outcomes {
            if let Outcome::Resolved(to, confidence) = outcome {
                self.add(EdgeKind::Calls, self.source(site), to, facts[site].line, confidence);
            }
        }
        outcomes
    }

    fn loose_calls(&self, outcomes: &[(SiteId, Outcome)]) -> Vec<LooseCall> {
        let facts = self.facts;
        let mut seen = FxHashSet::with_capacity_and_hasher(outcomes.len(), FxBuildHasher);
        let mut calls = Vec::with_capacity(outcomes.len());
        for &(id, outcome) in outcomes {
            let site = &facts[id];
            let name = match outcome {
                Outcome::External(path) => Some(path),
                Outcome::Ambiguous | Outcome::Unknown => facts.last_name(site.expr),
                Outcome::Resolved(..) => None,
            };
            let from = self.source(id);
            let Some(name) = name.filter(|&name| seen.insert((from, address(name)))) else { continue };
            let has_receiver =
                matches!(facts[site.expr], Expr::Call { callee, .. } if matches!(facts[callee], Expr::Member { .. }));
            let is_external = matches!(outcome, Outcome::External(_));
            calls.push(LooseCall { from, name, line: site.line, is_external, has_receiver });
        }
        calls.sort_by_key(|call| call.from);
        fit(&mut calls);
        calls
    }

    fn references(&mut self) -> Vec<Mention> {
        let mut mentions = Vec::with_capacity(self.resolution.mentions.len());
        let mut seen = FxHashSet::with_capacity_and_hasher(mentions.capacity(), FxBuildHasher);
        for mention in &self.resolution.mentions {
            let to = self.symbols.of(mention.def);
            mentions.push(Mention { expr: mention.expr, symbol: to });
            if !mention.is_callee
                && let from = self.source(mention.site)
                && from != to
                && seen.insert((from, to))
            {
                self.add(EdgeKind::References, from, to, self.facts[mention.site].line, confidence(mention.inferred));
            }
        }
        mentions.sort_unstable_by_key(|mention| mention.expr);
        mentions.dedup();
        fit(&mut mentions);
        mentions
    }
}

/// A site with several targets counts once.
fn count_calls(outcomes: &[(SiteId, Outcome)]) -> CallCounts {
    let mut counts = CallCounts::default();
    for targets in outcomes.chunk_by(|(site, _), (next, _)| site == next) {
        let (_, outcome) = targets[0];
        match outcome {
            Outcome::Resolved(_, confidence) if confidence.is_sure() => counts.resolved += 1,
            Outcome::Resolved(..) => counts.guessed += 1,
            Outcome::External(_) => counts.external += 1,
            Outcome::Ambiguous | Outcome::Unknown => counts.unknown += 1,
        }
    }
    counts
}

fn confidence(inferred: bool) -> Confidence {
    if inferred { Confidence::Inferred } else { Confidence::Exact }
}
