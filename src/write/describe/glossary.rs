//! The words that a project's names are made of, for a newcomer to learn first.

use super::Describer;
use super::terms::Part;
use crate::base::order::Order;
use crate::base::text::split_identifier;
use crate::graph::{DefFlags, Graph, SymbolId, address};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Words that every program uses, and that say nothing of this one.
const EVERYDAY: &str = "name value type data default list key item result object function class method string number \
    base new test error info option argument parameter count size index instance self";

#[derive(Clone, Debug, Default)]
pub struct GlossaryWord {
    /// In lower case.
    pub word: String,
    /// What an abbreviation stands for.
    pub short_for: Option<&'static str>,
    pub chinese: Option<String>,
    /// In how many distinct names it occurs.
    pub names: usize,
    /// The type of just this name, if there is one.
    pub defined_by: Option<SymbolId>,
    /// That type, or one whose name ends in the word, if it has a doc comment.
    pub explained_by: Option<SymbolId>,
    /// The most important symbols whose names have it.
    pub examples: Vec<SymbolId>,
}

/// Each list has the commonest first.
#[derive(Debug, Default)]
pub struct Glossary {
    pub concepts: Vec<GlossaryWord>,
    pub abbreviations: Vec<GlossaryWord>,
}

/// The symbols whose names have one word.
#[derive(Default)]
struct Users {
    count: usize,
    first: Vec<SymbolId>,
    last: Option<SymbolId>,
    /// The first type of just that name.
    namesake: Option<SymbolId>,
}

impl Users {
    const KEPT: usize = 8;

    fn add(&mut self, graph: &Graph, word: &str, symbol: SymbolId) {
        if self.last.replace(symbol) == Some(symbol) {
            return;
        }
        self.count += 1;
        if self.count <= Self::KEPT {
            self.first.push(symbol);
        }
        if graph[symbol].kind.is_type() && graph[symbol].name.eq_ignore_ascii_case(word) {
            self.namesake.get_or_insert(symbol);
        }
    }
}

impl Describer<'_> {
    pub fn glossary(&self) -> Glossary {
        let graph = self.graph;
        let dictionary = self.dictionary();
        let is_named = |&it: &SymbolId| {
            graph.is_core(it)
                && graph[it].def.is_some()
                && !graph[it].flags.contains(DefFlags::LOCAL)
                && !graph[it].name.starts_with("__")
        };
        let mut symbols: Vec<SymbolId> = graph.symbol_ids().filter(is_named).collect();
        symbols.order_by(|&it| Reverse((graph[it].kind.is_type(), (self.analysis.importance(it) + 1).ilog2())));
        let mut seen = FxHashSet::default();
        symbols.retain(|&it| seen.insert(address(graph[it].name)));
        let mut uses: FxHashMap<String, Users> = FxHashMap::default();
        let mut lower = String::new();
        for &symbol in &symbols {
            for word in split_identifier(&graph[symbol].name).into_iter().filter(|it| it.len() > 1 && it.is_ascii()) {
                word.clone_into(&mut lower);
                lower.make_ascii_lowercase();
                let singular = lower.ends_with('s').then(|| dictionary.lookup(&lower)).flatten();
                let word = singular.map_or(lower.as_str(), |(base, ..)| base);
                match uses.get_mut(word) {
                    Some(users) => users.add(graph, word, symbol),
                    None => uses.entry(word.into()).or_default().add(graph, word, symbol),
                }
            }
        }
        let mut glossary = Glossary::default();
        let uses = BTreeMap::from_iter(uses);
        for (word, users) in uses.into_iter().filter(|it| it.0.starts_with(char::is_alphabetic)) {
            let term = dictionary.lookup(&word).map(|(_, term, _)| term);
            // Words run together, such as `filename`, need no spelling out.
            let short_for = term.and_then(|term| term.short_for).filter(|full| full.replace(' ', "") != word);
            let defined_by = users.namesake;
            let is_kind_of_it = |&it: &SymbolId| {
                let is_last =
                    split_identifier(&graph[it].name).last().is_some_and(|last| last.eq_ignore_ascii_case(&word));
                graph[it].kind.is_type() && is_last && graph[it].is_documented
            };
            let explained_by = defined_by.into_iter().chain(users.first.iter().copied()).find(is_kind_of_it);
            let is_noun =
                dictionary.words(&word).first().is_some_and(|it| matches!(it.part(), None | Some(Part::Noun)));
            let is_concept = (is_noun && !EVERYDAY.split(' ').any(|it| it == word) || defined_by.is_some())
                && users.count >= 3 - usize::from(symbols.len() < 200);
            let list = match short_for {
                Some(_) => &mut glossary.abbreviations,
                None if is_concept => &mut glossary.concepts,
                None => continue,
            };
            let examples = users.first.iter().copied().filter(|&it| Some(it) != defined_by).take(3).collect();
            let chinese = dictionary.translate(&word, super::Reading::Thing);
            list.push(GlossaryWord {
                word,
                short_for,
                chinese,
                names: users.count,
                defined_by,
                explained_by,
                examples,
            });
        }
        glossary.concepts.order_by(|it| Reverse(it.names * if it.defined_by.is_some() { 2 } else { 1 }));
        glossary.abbreviations.order_by(|it| Reverse(it.names));
        glossary
    }
}
