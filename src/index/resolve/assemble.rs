//! Puts the resolutions of all files together as the graph.

use super::eval::Callee;
use super::file::Resolution;
use super::guesses::Guesses;
use super::symbols::Symbols;
use super::value::DefRef;
use super::{Unit, implicit_interfaces};
use crate::graph::{Confidence, Edge, EdgeKind, File, FileId, Graph, Inventory, Mention, Outcome, SymbolId};
use crate::index::facts::{DefFlags, Expr, SiteId, fit};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Borrow;
use std::sync::Arc;

/// Resolutions that are handed over are freed one by one, as the graph grows.
pub fn graph(
    inventory: Arc<Inventory>,
    units: &[Unit],
    symbols: Symbols,
    resolutions: impl IndexedParallelIterator<Item: Borrow<Resolution>>,
) -> Graph {
    let guesses = Guesses::new(units, &symbols.symbols);
    let (files, edges): (Vec<File>, Vec<Vec<Edge>>) = (units.par_iter().zip(resolutions).enumerate())
        .map(|(i, (unit, resolution))| {
            let resolution = resolution.borrow();
            let assembly = Assembly { unit, resolution, file: FileId(i as u32), symbols: &symbols, edges: Vec::new() };
            assembly.finish(&guesses)
        })
        .unzip();
    let mut all = Vec::with_capacity(edges.iter().map(Vec::len).sum());
    edges.into_iter().for_each(|of_file| all.extend(of_file));
    all.extend(implicit_interfaces::edges(units, &symbols.symbols, &all));
    Graph::new(inventory, files, symbols.symbols, all)
}

struct Assembly<'a> {
    unit: &'a Unit,
    resolution: &'a Resolution,
    file: FileId,
    symbols: &'a Symbols,
    edges: Vec<Edge>,
}

impl Assembly<'_> {
    fn finish(mut self, guesses: &Guesses) -> (File, Vec<Edge>) {
        self.imports();
        self.relations();
        let outcomes = self.calls(guesses);
        let mentions = self.references();
        self.edges.sort_by_key(|edge| edge.line);
        fit(&mut self.edges);
        let file = File {
            path: self.unit.path,
            language: self.unit.facts.language.as_str(),
            family: self.unit.rules.family,
            role: self.unit.role,
            facts: self.unit.facts.clone(),
            symbol: self.own(),
            def_symbols: self.symbols.of_defs[self.file.index()].clone(),
            outcomes,
            mentions,
            external_imports: self.resolution.external_imports.clone(),
        };
        (file, self.edges)
    }

    fn own(&self) -> SymbolId {
        self.symbols.of_files[self.file.index()]
    }

    fn add(&mut self, kind: EdgeKind, from: SymbolId, to: SymbolId, line: u32, confidence: Confidence) {
        self.edges.push(Edge { kind, from, to, file: self.file, line, confidence, deferred: false });
    }

    fn source(&self, site: SiteId) -> SymbolId {
        self.unit.facts[site].owner.map_or(self.own(), |owner| self.symbols.of(DefRef(self.file, owner)))
    }

    fn imports(&mut self) {
        let mut positions = FxHashMap::default();
        for &(position, to) in &self.resolution.imports {
            let import = &self.unit.facts.imports[position];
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
                && self.unit.facts[relation.from.1].flags.contains(DefFlags::DECLARATION)
                && !self.symbols.symbols[from.index()].flags.contains(DefFlags::DECLARATION);
            if from != to && !is_joined && seen.insert((from, to)) {
                self.add(relation.kind, from, to, relation.line, Confidence::Exact);
            }
        }
    }

    fn calls(&mut self, guesses: &Guesses) -> Vec<(SiteId, Outcome)> {
        let facts = &self.unit.facts;
        let outcome = |site: SiteId, callee: Callee| match (callee, facts[facts[site].expr]) {
            (Callee::Project { def, inferred }, _) => Outcome::Resolved(self.symbols.of(def), confidence(inferred)),
            (Callee::Ambiguous, _) => Outcome::Ambiguous,
            (Callee::External(path), _) => Outcome::External(path),
            (Callee::Unknown, Expr::Call { callee, .. }) => match facts[callee] {
                Expr::Member { name, .. } => guesses.outcome(self.unit, name),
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

    fn references(&mut self) -> Vec<Mention> {
        let (mut mentions, mut seen) = (Vec::with_capacity(self.resolution.mentions.len()), FxHashSet::default());
        for mention in &self.resolution.mentions {
            let (from, to) = (self.source(mention.site), self.symbols.of(mention.def));
            mentions.push(Mention { expr: mention.expr, symbol: to });
            if !mention.is_callee && from != to && seen.insert((from, to)) {
                self.add(
                    EdgeKind::References,
                    from,
                    to,
                    self.unit.facts[mention.site].line,
                    confidence(mention.inferred),
                );
            }
        }
        mentions.sort_unstable_by_key(|mention| mention.expr);
        mentions.dedup();
        mentions
    }
}

fn confidence(inferred: bool) -> Confidence {
    if inferred { Confidence::Inferred } else { Confidence::Exact }
}
