//! Sentences on what a function returns, and when.

use super::Prose;
use super::behaviour::Narrator;
use super::body::When;
use super::calls::Placed;
use super::fact::{Fact, worth};
use super::values::Told;
use crate::graph::DefFlags;
use crate::index::facts::{ExprId, Site};

/// How many early returns are told with their conditions.
const MOST_CASES: usize = 3;
/// So many returns are compared to see whether they all give the same.
const MOST_COMPARED: usize = 8;
/// How far out a chain of `else` is followed.
const MOST_GUARDS: usize = 8;
/// A return within so many lines of the end is not early.
const CLOSING_LINES: u32 = 2;

/// A result, and when it is returned.
struct Case {
    result: Told,
    occasion: Prose,
}

impl Narrator<'_, '_> {
    pub fn results(&mut self) -> Vec<Fact> {
        if self.graph[self.symbol].flags.contains(DefFlags::GENERATOR) {
            return vec![self.state(worth::SLIGHT, "result.yields", [])];
        }
        if self.only_delegates() {
            return Vec::new();
        }
        let returns = self.body.returns.clone();
        let Some((&last, early)) = returns.split_last() else { return Vec::new() };
        let is_last_plain = When::of(last) == When::Always;
        if early.is_empty() && is_last_plain {
            return Vec::from_iter(self.only_result(last));
        }
        if !is_last_plain && !self.is_final_else(last, early) {
            return self.cases(&returns, None);
        }
        let ending = self.result(last);
        let is_constant = self.constant(last.expr).is_some();
        if let Some(ending) = &ending
            && let Some(calls) = self.calls_if_all_return(&ending.words)
        {
            self.told.extend(calls);
            if is_constant {
                return Vec::new();
            }
            return vec![self.state(worth::NOTABLE, "result.returns", [ending.words.clone()])];
        }
        // A constant at the end of many exits says only that none was taken.
        let is_telling = !is_constant || self.told_cases(early).len() == early.len();
        self.cases(early, ending.filter(|_| is_telling))
    }

    /// If every return gives the same, the calls that those `words` name.
    fn calls_if_all_return(&self, words: &Prose) -> Option<Vec<ExprId>> {
        if self.body.returns.len() > MOST_COMPARED {
            return None;
        }
        let mut calls = Vec::new();
        for site in &self.body.returns {
            calls.extend(self.result(site).filter(|result| result.words == *words)?.call);
        }
        Some(calls)
    }

    /// The first of these returns, for as long as both their results and their conditions can be said.
    fn told_cases(&self, returns: &[&Site]) -> Vec<Case> {
        let case = |site: &&Site| Some(Case { result: self.result(site)?, occasion: self.occasion(site)? });
        returns.iter().take(self.limit.min(MOST_CASES)).map_while(case).collect()
    }

    /// The returns in `branches`, and the result that is left if none is taken.
    fn cases(&mut self, branches: &[&Site], ending: Option<Told>) -> Vec<Fact> {
        let book = self.book;
        let cases = self.told_cases(branches);
        let is_complete = cases.len() == branches.len() && ending.is_some();

        let results = cases.iter().map(|case| &case.result).chain(&ending);
        let told: Vec<ExprId> = results.filter_map(|result| result.call).collect();
        let worth = if self.body.calls.len() <= told.len() { worth::MAIN } else { worth::NOTABLE };
        self.told.extend(told);

        let clauses = cases.chunk_by(|a, b| a.result.words == b.result.words).map(|run| {
            let occasions = book.either(run.iter().map(|case| case.occasion.clone()));
            book.say("result.case", [run[0].result.words.clone(), occasions])
        });
        let clauses = book.join(clauses, "join.clause", if is_complete { "join.clause" } else { "join.last_case" });
        if is_complete && let Some(ending) = ending {
            return vec![self.state(worth, "result.cases", [clauses, ending.words])];
        }
        let mut facts = Vec::new();
        if !clauses.is_empty() {
            facts.push(self.state(worth::FAIR, "result.some_cases", [clauses]));
        }
        if let Some(ending) = ending {
            facts.push(self.state(worth.min(worth::MAJOR), "result.at_end", [ending.words]));
        }
        facts
    }

    /// The condition of a first exit that comes before the real work, unless `results` has named it.
    pub fn early_return(&self, results: &[Fact]) -> Option<Placed> {
        let body = &self.body;
        let exit = body.returns.first()?;
        if When::of(exit) != When::Branch || exit.line + CLOSING_LINES >= self.graph[self.symbol].end_line {
            return None;
        }
        let occasion = self.occasion(exit)?;
        let is_said = results.iter().any(|fact| fact.sentence.plain().contains(&occasion.plain()));
        let calls_later = body.calls.iter().any(|called| called.site.line > exit.line && called.when <= When::Loop);
        let changes_later =
            body.changes.iter().any(|change| change.site.line > exit.line && When::of(change.site) <= When::Loop);
        if is_said || !(calls_later || changes_later) {
            return None;
        }
        Some(Placed { line: exit.line, fact: self.state(worth::MAIN, "result.early", [occasion]) })
    }

    /// Whether the last return is in the `else` of the test that the one before it is under.
    fn is_final_else(&self, last: &Site, early: &[&Site]) -> bool {
        let Some(test) = self.body.test_of(last) else { return false };
        When::of(last) == When::Branch
            && early.last().is_some_and(|before| self.body.test_of(before) == Some(test))
            && self.body.facts.guards_at(last).take(MOST_GUARDS).all(|guard| !guard.holds)
    }

    fn only_result(&mut self, site: &Site) -> Option<Fact> {
        // A loop that ends a Ruby method is its result only by accident.
        if self.body.facts.last_name(site.expr).is_some_and(|name| name == "forEach" || name.starts_with("each")) {
            return None;
        }
        let Told { words, call } = self.result(site)?;
        if self.quoted(site).as_ref() == Some(&words) {
            let quoted_calls = self.body.calls.iter().filter(|called| called.site.line >= site.line);
            self.told.extend(quoted_calls.map(|called| called.site.expr));
        }
        self.told.extend(call);

        let body = &self.body;
        // After other work, a constant result only says that all went well.
        let does_other_work = !body.calls.is_empty() || !body.changes.is_empty() || !body.raises.is_empty();
        if does_other_work && self.constant(site.expr).is_some() {
            return None;
        }
        let worth = if body.changes.is_empty() && body.calls.len() <= 1 {
            worth::WHOLE
        } else if call.is_some() {
            worth::MAIN
        } else if body.outcome(self.source_of(site.expr)).is_some() {
            // The sentence on its calls names this one too.
            worth::SLIGHT
        } else {
            worth::NOTABLE
        };
        Some(self.state(worth, "result.returns", [words]))
    }
}
