//! What a guard checks: by its author's words and its own code, or by what is known of its framework.

use super::behaviour::Narrator;
use super::body::When;
use super::fact::joined;
use super::{Describer, Prose, SUMMARY_ITEMS, code, doc};
use crate::base::embed::Data;
use crate::base::embedded;
use crate::base::locale::Locale;
use crate::base::text::{is_among, is_chinese, split_identifier};
use crate::graph::SymbolId;
use crate::graph::system::{Action, Guard, Part, Role, Route};
use crate::index::facts::{
    Bound, Context, Expr, ExprId, FileFacts, Guard as Test, GuardId, LiteralKind, Operator, Site,
};
use crate::index::frameworks::Words;
use crate::index::link::routes::{Checks, is_about_access, is_entry, is_question};
use crate::index::link::values;
use serde::Deserialize;

static KNOWN: &Data<Vec<Known>> = embedded!("dictionaries/known-guards.yaml" as Vec<Known>);

/// Words in the names of the calls that make a reply.
const REPLIES: &str = "response redirect navigate url";
const MOST_CASES: usize = 8;
const MOST_REFUSALS: usize = 4;
const MOST_NAMED: usize = 4;
/// A site under more tests, an expression that is deeper or longer, is not spelt out.
const MOST_TESTS: usize = 3;
const MOST_DEPTH: usize = 6;
const LONGEST_TEST: usize = 200;
/// So many tests may lie between a branch and what follows its exit.
const MOST_BETWEEN: usize = 32;
/// So many functions are searched for the tables that a guard reads, the nearest first.
const MOST_REACHED: usize = 60;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Known {
    names: Words,
    /// The start of a framework's name, for a word that means other things elsewhere.
    #[serde(default)]
    of: String,
    en: String,
    zh: String,
}

impl Describer<'_> {
    /// May be empty.
    pub fn guard(&self, route: &Route, guard: &Guard) -> Prose {
        let Some(symbol) = guard.symbol else {
            let name = guard.head().rsplit(['.', ':']).next().unwrap_or_default().trim_end_matches("Attribute");
            let known = KNOWN.iter().find(|known| known.names.has(name) && route.framework.starts_with(&known.of));
            return Prose::text(known.map_or("", |it| if self.locale == Locale::Zh { &it.zh } else { &it.en }));
        };
        let written = doc::without_name(doc::summary(self.comment(symbol)), self.graph.name(symbol));
        let rule = self.rule(symbol);
        if written.is_empty() && rule.is_empty() {
            return self.summary_of_work(symbol);
        }
        let is_closed = written.is_empty() || written.plain().ends_with(['.', '!', '?', '。', '！', '？']);
        joined([if is_closed { written } else { self.book.sentence(written) }, rule])
    }

    /// What a guard's own code shows: when it refuses, whom it asks and which tables it reads. May be empty.
    pub fn rule(&self, guard: SymbolId) -> Prose {
        let graph = self.graph;
        let entry = || graph.children(guard).find(|&it| graph[it].kind.is_callable() && is_entry(graph.name(it)));
        let function = if graph[guard].kind.is_callable() { Some(guard) } else { entry() };
        let Some(function) = function else { return Prose::default() };
        let narrator = self.narrator(function, SUMMARY_ITEMS);
        let checks = Checks::of(graph, function);
        let refusals = checks.refusals();
        // What is called on the way out decides nothing.
        let is_on_way_out = |site: &Site| {
            refusals.iter().any(|refusal| refusal.guard == site.guard && refusal.context.contains(Context::BRANCH))
        };
        let sites = graph.facts(graph[function].file).sites_of(graph[function].def).map(|(_, site)| site);
        let ways_out: Vec<u32> = sites.filter(|site| is_on_way_out(site)).map(|site| site.line).collect();
        let mut asked: Vec<SymbolId> = Vec::new();
        for edge in graph.edges_from(function).iter().filter(|edge| edge.is_sure_call()) {
            let name = graph.name(edge.to);
            if (is_about_access(name) || is_question(name))
                && !ways_out.contains(&edge.line)
                && !asked.contains(&edge.to)
            {
                asked.push(edge.to);
            }
        }
        let (mut redirects, denials): (Vec<&Site>, Vec<&Site>) =
            refusals.iter().partition(|site| checks.only_redirects(site));
        redirects.retain(|site| denials.iter().all(|denial| denial.guard != site.guard));
        let decision = if refusals.is_empty() { narrator.answers() } else { narrator.ending("refuses", &denials) };
        let redirection = narrator.ending("redirects", &redirects);
        let asked = self.book.cut_list(&asked, MOST_NAMED, |&callee| self.mention(callee, function));
        let tables = self.book.cut_list(&self.tables_read(function), MOST_NAMED, |&table| {
            Prose::part(table, graph.system.name_of(table))
        });
        let say = |key: &str, list: Prose| if list.is_empty() { list } else { self.book.say(key, [list]) };
        let clauses = [decision, redirection, say("guard.asks", asked), say("guard.reads", tables)];
        joined(clauses.map(|clause| self.book.sentence(clause)))
    }

    fn tables_read(&self, function: SymbolId) -> Vec<Part> {
        let graph = self.graph;
        let mut reached = vec![function];
        let mut tables = Vec::new();
        for position in 0..MOST_REACHED {
            let Some(&symbol) = reached.get(position) else { break };
            for tie in graph.ties_of(symbol).iter().filter(|tie| tie.by.confidence.is_sure()) {
                let is_read = tie.role == Role::Accesses(Action::Read) && matches!(tie.part, Part::Table(_));
                if is_read && !tables.contains(&tie.part) {
                    tables.push(tie.part);
                }
            }
            let calls = graph.edges_from(symbol).iter().filter(|edge| edge.is_sure_call()).map(|edge| edge.to);
            for callee in calls.chain(graph.overriders(symbol)) {
                if graph[callee].kind.is_callable() && !graph.is_test(callee) && !reached.contains(&callee) {
                    reached.push(callee);
                }
            }
        }
        tables
    }
}

impl<'g> Narrator<'_, 'g> {
    /// When it takes these exits, each with its message. One that lies within another adds nothing.
    fn ending(&self, verb: &str, exits: &[&'g Site]) -> Prose {
        if exits.is_empty() {
            return Prose::default();
        }
        let book = self.book;
        let all: Vec<(&Site, Vec<&Test>)> = exits.iter().map(|&site| (site, self.tests(site))).collect();
        let lies_in = |inner: &[&Test], outer: &[&Test]| {
            outer.len() <= inner.len()
                && outer.iter().zip(inner).all(|(a, b)| (a.condition, a.holds) == (b.condition, b.holds))
        };
        let mut occasions: Vec<Prose> = Vec::new();
        let mut has_others = false;
        for (position, (site, tests)) in all.iter().enumerate() {
            let is_covered = all.iter().enumerate().any(|(other, (_, outer))| {
                !outer.is_empty() && lies_in(tests, outer) && (outer.len() < tests.len() || other < position)
            });
            // What follows the one exit happens when that is not taken.
            let mut tests = tests.clone();
            if tests.is_empty() && self.body.facts.guards_at(site).count() == 1 {
                tests.extend(self.body.facts.guards_at(site));
            }
            if is_covered {
                continue;
            }
            let is_caught = When::of(site) == When::Handler && tests.is_empty();
            let occasion = if is_caught { Some(book.say("when.error", [])) } else { self.under(&tests) };
            let occasion = occasion.map(|occasion| match self.reason(site) {
                Some(reason) => book.say("guard.saying", [occasion, reason]),
                None => occasion,
            });
            match occasion {
                Some(occasion) if occasions.contains(&occasion) => {}
                Some(occasion) if occasions.len() < MOST_REFUSALS => occasions.push(occasion),
                _ => has_others = true,
            }
        }
        if occasions.is_empty() {
            return book.say(&format!("guard.{verb}.may"), []);
        }
        let occasions = book.join(occasions, "join.cases", "join.cases");
        book.say(&format!("guard.{verb}.{}", if has_others { "also" } else { "when" }), [occasions])
    }

    /// A sentence that is passed to a call in the same branch.
    fn reason(&self, refusal: &Site) -> Option<Prose> {
        let facts = self.body.facts;
        let beside = facts.sites_of(self.graph[self.symbol].def).map(|(_, site)| site);
        let arguments = beside
            .filter(|site| site.guard == refusal.guard && site.guard.is_some())
            .flat_map(|site| facts.arguments(site.expr));
        let mut texts = arguments.filter_map(|&argument| code::literal(facts, code::unwrapped(facts, argument)));
        texts.find(|text| text.contains(|c: char| c == ' ' || is_chinese(c))).map(Prose::code)
    }

    /// For one that answers yes or no: its returns, in the order in which they are tried.
    fn answers(&self) -> Prose {
        let (book, facts) = (self.book, self.body.facts);
        let returns = &self.body.returns;
        let truth = |site: &Site| values::truth(facts, site.expr);
        if !returns.is_empty() && returns.iter().all(|site| truth(site) == Some(true)) {
            let delegates = self
                .body
                .calls
                .iter()
                .any(|called| called.symbol().is_some_and(|it| Checks::of(self.graph, it).refuses()));
            return if delegates { Prose::default() } else { book.say("guard.never", []) };
        }
        if !self.is_yes_or_no() && returns.iter().all(|site| truth(site).is_none()) {
            return Prose::default();
        }
        let mut cases = Vec::new();
        let mut tells_any = false;
        let mut taken: Vec<(ExprId, bool)> = Vec::new();
        for site in returns.iter().take(MOST_CASES) {
            let mut tests = self.tests(site);
            let innermost = tests.last().map(|test| (test.condition, test.holds));
            tests.retain(|test| !taken.contains(&(test.condition, !test.holds)));
            taken.extend(innermost);
            let answer = match truth(site) {
                Some(truth) => Some(book.say(if truth { "guard.yes" } else { "guard.no" }, [])),
                None if is_reply(facts, site.expr) => None,
                None => {
                    let test = self.quoted(site).or_else(|| spelled(facts, site.expr, MOST_DEPTH).map(Prose::code));
                    test.map(|test| book.say("guard.only_if", [test]))
                }
            };
            tells_any |= answer.is_some() && (tests.is_empty() || self.under(&tests).is_some());
            let answer = answer.unwrap_or_else(|| book.say("guard.untold", []));
            let case = match self.under(&tests) {
                _ if tests.is_empty() && cases.is_empty() => answer,
                _ if tests.is_empty() => book.say("guard.otherwise", [answer]),
                occasion => {
                    book.say("guard.case", [occasion.unwrap_or_else(|| book.say("guard.long_test", [])), answer])
                }
            };
            cases.push(case);
        }
        let key = if cases.len() == returns.len() { "guard.answers" } else { "guard.answers_first" };
        match tells_any {
            true => book.say(key, [book.join(cases, "join.cases", "join.cases")]),
            false if cases.is_empty() => Prose::default(),
            false => book.say("guard.see_source", []),
        }
    }

    /// `checkAccess` may as well return an error, a user or a response.
    fn is_yes_or_no(&self) -> bool {
        let (facts, function) = (self.body.facts, &self.graph[self.symbol]);
        let is_test = |site: &&Site| match facts[code::unwrapped(facts, site.expr)] {
            Expr::Binary { op, .. } => !matches!(op, Operator::Add | Operator::Times | Operator::Other),
            other => matches!(other, Expr::Not(_)),
        };
        let is_typed = function.def.and_then(|def| facts.callable(def)).is_some_and(|it| it.returns.known().is_some());
        let asks_if_able = split_identifier(&function.name).first().is_some_and(|word| is_among(word, "can"));
        let gives_truth = match is_typed {
            true => code::names_truth(self.graph.signature(self.symbol)),
            false => asks_if_able || self.body.returns.iter().any(is_test),
        };
        code::is_predicate(function.name) || is_question(&function.name) && gives_truth
    }

    /// The tests of the branches around a site, outermost first, without those that only an earlier exit makes true.
    fn tests(&self, site: &Site) -> Vec<&'g Test> {
        let facts = self.body.facts;
        let follows_exit = |id: GuardId| {
            let earlier = facts.guards[..id.index()].iter().rev().take(MOST_BETWEEN);
            let mut sides = earlier.filter(|side| side.condition == facts[id].condition).peekable();
            let has_sides = facts[id].text.is_empty() && sides.peek().is_some();
            has_sides && (sides.any(|side| !side.text.is_empty()) || self.body.follows_exit(&facts[id]))
        };
        let around = std::iter::successors(site.guard, |&id| facts[id].outer);
        let mut tests: Vec<&Test> = around.filter(|&id| !follows_exit(id)).map(|id| &facts[id]).collect();
        tests.reverse();
        tests
    }

    /// "when `a` and `!b`"
    fn under(&self, tests: &[&Test]) -> Option<Prose> {
        let facts = self.body.facts;
        let written = |test: &&Test| {
            if let Some(call) = failed_call(facts, test) {
                return Some(self.book.say("guard.fails", [Prose::code(call)]));
            }
            let (inner, holds) = match facts[test.condition] {
                Expr::Not(inner) => (inner, !test.holds),
                _ => (test.condition, test.holds),
            };
            let origin = origin(facts, inner);
            let is_quoted = !test.text.is_empty() && origin == inner && (test.holds || inner == test.condition);
            let (text, holds) = match is_quoted {
                true => (test.text.to_string(), test.holds),
                false => (spelled(facts, origin, MOST_DEPTH)?, holds),
            };
            let is_compound = matches!(facts[origin], Expr::Binary { op: Operator::And | Operator::Or, .. });
            let text = if is_compound && !holds { format!("({text})") } else { text };
            let text = Some(text).filter(|text| !code::may_hold_secret(text)).map(Prose::code)?;
            Some(if holds { text } else { self.book.say("guard.not", [text]) })
        };
        let all: Vec<Prose> = tests.iter().map(written).collect::<Option<_>>()?;
        let all = (1..=MOST_TESTS).contains(&all.len()).then(|| self.book.join(all, "guard.and", "guard.and"))?;
        Some(self.book.say("when.true", [all]))
    }
}

/// Whether a value is something made for the caller, such as a redirect, and so no condition.
fn is_reply(facts: &FileFacts, expr: ExprId) -> bool {
    match facts[code::unwrapped(facts, expr)] {
        Expr::New { .. } | Expr::List(_) | Expr::Table { .. } => true,
        Expr::Call { callee, .. } => facts.last_name(callee).is_some_and(|name| {
            !code::is_predicate(name) && split_identifier(&name).iter().any(|word| is_among(word, REPLIES))
        }),
        _ => false,
    }
}

/// The call whose result a local variable holds, which says more than the variable's name; else the expression.
fn origin(facts: &FileFacts, expr: ExprId) -> ExprId {
    let Some(Bound::Local { value, .. } | Bound::Assigned(value)) = facts.local_binding(expr).map(|it| it.bound) else {
        return expr;
    };
    let value = if let Expr::Part { of, index: 0 } = facts[value] { of } else { code::unwrapped(facts, value) };
    if matches!(facts[value], Expr::Call { .. }) && code::written(facts, value).is_some() { value } else { expr }
}

/// `parse(token)` for `err != nil`, where that call gave `err`.
fn failed_call(facts: &FileFacts, test: &Test) -> Option<String> {
    let Expr::Binary { op: Operator::NotEqual, left, right } = facts[test.condition] else { return None };
    let binding = facts.local_binding(left).filter(|binding| test.holds && binding.name.starts_with("err"))?;
    let (Bound::Local { value, .. } | Bound::Assigned(value)) = binding.bound else { return None };
    let call = if let Expr::Part { of, .. } = facts[value] { of } else { value };
    let is_meant =
        matches!((facts[call], facts[right]), (Expr::Call { .. }, Expr::Literal { kind: LiteralKind::Null, .. }));
    spelled(facts, call, MOST_DEPTH).filter(|_| is_meant)
}

/// A test that was too long to be kept as written, in the signs that most languages share.
fn spelled(facts: &FileFacts, expr: ExprId, depth: usize) -> Option<String> {
    let depth = depth.checked_sub(1)?;
    let expr = code::unwrapped(facts, expr);
    let operand = |inner: ExprId, outer: Option<Operator>| {
        let text = spelled(facts, inner, depth)?;
        let needs_brackets = match facts[code::unwrapped(facts, inner)] {
            Expr::Binary { op, .. } => {
                outer.is_none() || matches!(op, Operator::And | Operator::Or) && Some(op) != outer
            }
            _ => false,
        };
        Some(if needs_brackets { format!("({text})") } else { text })
    };
    let text = match facts[expr] {
        Expr::Literal { kind: LiteralKind::Template, .. } => return None,
        Expr::Literal { .. } => code::literal(facts, expr)?,
        Expr::Not(inner) => format!("!{}", operand(inner, None)?),
        Expr::Binary { op, left, right } => {
            let sign = match op {
                Operator::And => "&&",
                Operator::Or => "||",
                Operator::Equal => "==",
                Operator::NotEqual => "!=",
                _ => return None,
            };
            format!("{} {sign} {}", operand(left, Some(op))?, operand(right, Some(op))?)
        }
        Expr::Call { callee, .. } => {
            let argument = |&argument: &ExprId| spelled(facts, argument, depth).unwrap_or_else(|| "…".into());
            let arguments: Vec<String> = facts.arguments(expr).iter().map(argument).collect();
            format!("{}({})", code::written(facts, callee)?, arguments.join(", "))
        }
        _ => code::written(facts, expr)?,
    };
    (text.len() <= LONGEST_TEST).then_some(text)
}
