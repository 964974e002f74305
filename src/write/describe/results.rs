//! Sentences on what a function returns.

use super::behaviour::{Fact, Narrator};
use super::body::{Callee, When};
use super::{Prose, code};
use crate::index::Outcome;
use crate::index::facts::{Bound, DefFlags, Expr, ExprId, Site};

/// A value in words, and the call that those words name.
type Told = (Prose, Option<ExprId>);

impl Narrator<'_, '_> {
    fn written_result(&self, site: &Site) -> Option<&str> {
        let facts = self.body.facts;
        let quoted = &facts.callable(self.graph[self.symbol].def?)?.quoted;
        quoted.iter().find(|it| std::ptr::eq(&raw const facts[it.0], site)).map(|it| &*it.1)
    }

    /// A result as written, if it is short and makes sense outside the body.
    fn quoted(&self, site: &Site) -> Option<Prose> {
        let (facts, text) = (self.body.facts, self.written_result(site)?);
        let is_variable = matches!(facts[site.expr], Expr::Name { name, .. } if name == text)
            && self.graph.symbol_at(self.body.file, site.expr).is_none();
        let is_clear =
            code::is_telling(facts, site.expr) && !is_variable || site.expr == ExprId::UNKNOWN && text.len() > 4;
        let is_secret = text.contains(['"', '\'']) && code::names_secret(&self.graph[self.symbol].name);
        let is_block = text.contains("=>") || text.contains("{ ") && text.contains(';');
        let text = text.replace("( ", "(").replace(", )", ")").replace(" )", ")");
        (is_clear && !is_secret && !is_block && !code::may_hold_secret(&text)).then(|| Prose::code(text))
    }

    /// A result in words where they name the project's own code, and otherwise as written.
    fn result(&self, site: &Site) -> Option<Told> {
        let facts = self.body.facts;
        let direct = code::unwrapped(facts, site.expr);
        let outcome = self.body.outcomes.get(&direct).map(|it| it.1);
        let quoted = || self.quoted(site).map(|text| (text, outcome.map(|_| direct)));
        // Lowering loses slices, further results and the other sides of a choice, so the text has the last word.
        let text = self.written_result(site).map(|text| text.trim_end_matches(", nil"));
        let is_whole = match facts[direct] {
            Expr::Function(_) => true,
            Expr::Call { .. } | Expr::New { .. } => text
                .is_none_or(|text| text.ends_with([')', '}', '?']) || text.ends_with("await") || text.contains(" as ")),
            _ => text.is_some_and(|text| {
                !text.contains([',', '[', '{']) || facts.literal(direct).is_some_and(|it| it.len() + 3 >= text.len())
            }),
        };
        match outcome {
            _ if !is_whole => quoted(),
            Some(Outcome::Resolved(..)) | None => self.value(site).or_else(quoted),
            Some(_) => quoted().or_else(|| self.value(site)),
        }
    }

    /// Looks through a local variable that is given a value once, by a call.
    pub fn source_of(&self, expr: ExprId) -> ExprId {
        let facts = self.body.facts;
        let expr = code::unwrapped(facts, expr);
        let Some(binding) = facts.local_binding(expr) else { return expr };
        let is_settled = facts.bindings_of(binding.scope, binding.name).nth(1).is_none()
            && !self.body.updated.contains(&binding.name);
        match binding.bound {
            Bound::Local { value, .. }
                if is_settled && self.body.outcomes.contains_key(&code::unwrapped(facts, value)) =>
            {
                code::unwrapped(facts, value)
            }
            _ => expr,
        }
    }

    fn target_of(&self, call: ExprId) -> Option<Callee> {
        match self.body.outcomes.get(&call)?.1 {
            Outcome::Resolved(symbol, confidence) if confidence.is_sure() => Some(Callee::Symbol(symbol)),
            _ => self.body.calls.iter().take(64).map(|called| &called.target).find_map(|target| match target {
                Callee::Written(text) => {
                    let written = code::written(self.body.facts, code::callee(self.body.facts, call));
                    (written.as_ref() == Some(text)).then(|| target.clone())
                }
                Callee::Symbol(_) => None,
            }),
        }
    }

    fn value(&self, site: &Site) -> Option<Told> {
        let (book, facts, graph) = (self.book, self.body.facts, self.graph);
        let mut direct = code::unwrapped(facts, site.expr);
        if let (Some(wrapper), &[inner]) = (facts.last_name(direct), facts.arguments(direct))
            && wrapper == "Ok"
        {
            direct = code::unwrapped(facts, inner);
        }
        let expr = self.source_of(direct);
        if let Some(&(call_site, _)) = self.body.outcomes.get(&expr) {
            // One side of a conditional expression is not the whole result.
            let target = self.target_of(expr).filter(|_| expr != direct || call_site.guard == site.guard)?;
            let key = if self.creates(&target, expr) { "value.new" } else { "value.result" };
            let is_last = self.body.calls.last().is_some_and(|last| last.site.expr == expr);
            if expr != direct && !is_last && key != "value.new" && self.body.returns.len() > 1 {
                return None;
            }
            let is_in_order = expr == direct || is_last || key == "value.new";
            let key = if target == Callee::Symbol(self.symbol) && key != "value.new" { "value.recursion" } else { key };
            let name = if is_in_order { self.call_name(&target, expr) } else { self.target_name(&target, expr) };
            return Some((book.say(key, [name]), is_in_order.then_some(expr)));
        }
        let inner_function = graph.symbol_at(self.body.file, expr).filter(|&it| graph[it].kind.is_callable());
        let words = match facts[expr] {
            _ if code::is_receiver(facts, expr) => book.say("value.itself", []),
            Expr::Function(_) => book.say("value.function", []),
            Expr::Name { name, .. } if inner_function.is_some_and(|it| graph[it].parent == Some(self.symbol)) => {
                book.say("value.inner", [Prose::code(name.as_str())])
            }
            Expr::Name { name, .. } if code::is_parameter(facts, expr) && !self.body.updated.contains(&name) => {
                let binding = facts.local_binding(expr)?;
                let is_unchanged = facts.bindings_of(binding.scope, name).nth(1).is_none();
                is_unchanged.then(|| book.say("state.argument", [Prose::code(name.as_str())]))?
            }
            Expr::Name { .. } | Expr::Member { .. } if graph.receiver_field(self.body.file, expr).is_some() => {
                book.say("value.field", [Prose::code(code::written(facts, expr)?)])
            }
            _ if code::names_secret(&graph[self.symbol].name) && facts.literal(expr).is_some_and(|it| it.len() > 5) => {
                return None;
            }
            Expr::Literal { .. } if self.written_result(site).is_some_and(|text| text.starts_with('b')) => {
                code::literal(facts, expr).and(self.written_result(site)).map(Prose::code)?
            }
            _ => self.constant(expr)?,
        };
        Some((words, None))
    }

    pub fn results(&mut self) -> Vec<Fact> {
        let (book, symbol) = (self.book, &self.graph[self.symbol]);
        if symbol.flags.contains(DefFlags::GENERATOR) {
            return vec![self.fact(3, book.say("result.yields", []))];
        }
        if self.only_delegates() {
            return Vec::new();
        }
        let returns = self.body.returns.clone();
        let Some((&last, early)) = returns.split_last() else { return Vec::new() };
        let is_last_plain = When::of(last) == When::Always;
        if early.is_empty() && is_last_plain {
            return self.only_result(last).into_iter().collect();
        }
        let branches = if is_last_plain || self.is_final_else(last, early) { early } else { &returns[..] };
        let mut cases: Vec<(Told, Prose)> = Vec::new();
        for &site in branches.iter().take(self.limit.min(3)) {
            let Some((result, occasion)) = self.result(site).zip(self.occasion(site)) else { break };
            cases.push((result, occasion));
        }
        let ending = if branches.len() < returns.len() { self.result(last) } else { None };
        let mut facts = Vec::new();
        if let Some(ending) = &ending
            && returns.len() <= 8
            && returns.iter().all(|site| self.result(site).is_some_and(|it| it.0 == ending.0))
        {
            let is_token = self.constant(last.expr).is_some();
            let calls: Vec<_> = returns.iter().filter_map(|site| self.result(site)?.1).collect();
            self.told.extend(calls);
            return Vec::from_iter((!is_token).then(|| self.fact(6, book.say("result.returns", [ending.0.clone()]))));
        }
        let is_complete = cases.len() == branches.len();
        // A constant at the end of many exits says only that none was taken.
        let ending = ending.filter(|_| is_complete || self.constant(last.expr).is_none());
        let told: Vec<ExprId> = cases.iter().map(|it| &it.0).chain(&ending).filter_map(|it| it.1).collect();
        let worth = if self.body.calls.len() <= told.len() { 8 } else { 6 };
        let clause = |run: &[(Told, Prose)]| {
            let occasions = book.join(run.iter().map(|it| it.1.clone()), "join.or_when", "join.or_when");
            book.say("result.case", [run[0].0.0.clone(), occasions])
        };
        let between = if is_complete && ending.is_some() { "join.clause" } else { "join.last_case" };
        let cases = book.join(cases.chunk_by(|a, b| a.0.0 == b.0.0).map(clause), "join.clause", between);
        match ending.map(|it| it.0) {
            Some(ending) if is_complete => facts.push(self.fact(worth, book.say("result.cases", [cases, ending]))),
            ending => {
                facts.extend((!cases.is_empty()).then(|| self.fact(5, book.say("result.some_cases", [cases]))));
                facts.extend(ending.map(|ending| self.fact(worth.min(7), book.say("result.at_end", [ending]))));
            }
        }
        self.told.extend(told);
        facts
    }

    /// The condition of a first exit that comes before the real work, unless `results` has named it.
    pub fn early_return(&self, results: &[Fact]) -> Option<(u32, Fact)> {
        let &first = self.body.returns.first().filter(|it| When::of(it) == When::Branch)?;
        let occasion = self.occasion(first).filter(|_| first.line + 2 < self.graph[self.symbol].end_line)?;
        let is_said = results.iter().any(|fact| fact.sentence.plain().contains(&occasion.plain()));
        let is_early = self.body.calls.iter().any(|it| it.site.line > first.line && it.when <= When::Loop)
            || self.body.changes.iter().any(|it| it.site.line > first.line && When::of(it.site) <= When::Loop);
        (is_early && !is_said).then(|| (first.line, self.fact(8, self.book.say("result.early", [occasion]))))
    }

    /// Whether the last return is in the `else` of the test that the one before it is under.
    fn is_final_else(&self, last: &Site, early: &[&Site]) -> bool {
        let guard = |site: &Site| site.guard.map(|id| &self.body.facts[id]);
        match (guard(last), early.last().and_then(|site| guard(site))) {
            (Some(this), Some(other)) => {
                When::of(last) == When::Branch
                    && this.condition == other.condition
                    && self.body.facts.guards_at(last).take(8).all(|guard| !guard.holds)
            }
            _ => false,
        }
    }

    fn only_result(&mut self, site: &Site) -> Option<Fact> {
        // A loop that ends a Ruby method is its result only by accident.
        if self.body.facts.last_name(site.expr).is_some_and(|name| name == "forEach" || name.starts_with("each")) {
            return None;
        }
        let (words, call) = self.result(site)?;
        let is_all = self.body.changes.is_empty() && self.body.calls.len() <= 1;
        if self.quoted(site).as_ref() == Some(&words) {
            self.told.extend(self.body.calls.iter().filter(|it| it.site.line >= site.line).map(|it| it.site.expr));
        }
        self.told.extend(call);
        // After other work, a constant result only says that all went well.
        let is_token = self.constant(site.expr).is_some()
            && (!self.body.calls.is_empty() || !is_all || !self.body.raises.is_empty());
        let is_repeat = call.is_none() && self.body.outcomes.contains_key(&self.source_of(site.expr));
        let worth = if is_all {
            9
        } else if is_repeat {
            3
        } else if call.is_some() {
            8
        } else {
            6
        };
        (!is_token).then(|| self.fact(worth, self.book.say("result.returns", [words])))
    }
}
