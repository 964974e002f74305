//! Code that reads a setting by its name: through a library's function, from a map such as `process.env`, in an
//! annotation, or through a helper of the project's that hands its parameter to one of those.

use super::code::Code;
use super::finding::{Finding, Holder, Source};
use super::keys::{self, Key};
use super::rules::{Calls, Configuring, Kind, Map, Mark, Read};
use crate::base::order::Order;
use crate::base::text::split_identifier;
use crate::graph::system::{SettingKind, Tie};
use crate::graph::{Confidence, FileId, Name, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{Bound, Context, Expr, ExprId, FileFacts, Operator, Space};
use crate::index::formats::config::placeholders;
use crate::index::frameworks::{Framework, Words};
use crate::index::link::receivers;
use crate::index::link::slots;
use crate::index::link::values::{self, At, MAX_STEPS, Param, Value};
use rustc_hash::FxHashSet;

/// Helpers of helpers are followed so far.
const MAX_HELPER_DEPTH: usize = 5;
/// Between the key of a section and those in it.
const SECTION_SEPARATOR: &str = ":";

/// One expression that reads.
#[derive(Clone, Copy)]
struct Reading {
    at: At,
    kind: Kind,
    default: Option<At>,
    is_declaration: bool,
    /// The calls that give a section, on which a helper may be called.
    sections: Option<&'static Words>,
}

/// A function that reads the setting which its parameter names.
struct Helper {
    function: SymbolId,
    param: Param,
    key: Key,
    inner: Reading,
}

struct Finder<'f, 'g> {
    code: &'f Code<'f, 'g>,
    findings: &'f mut Vec<Finding>,
    helpers: Vec<Helper>,
}

pub fn add(code: &Code, findings: &mut Vec<Finding>) {
    let mut finder = Finder { code, findings, helpers: Vec::new() };
    for framework in code.context.frameworks {
        let Some(rules) = &framework.settings else { continue };
        let first = finder.findings.len();
        rules.reads.iter().for_each(|read| finder.add_calls(framework, read));
        rules.maps.iter().for_each(|map| finder.add_map(framework, map));
        rules.marks.iter().for_each(|mark| finder.add_marks(framework, mark));
        finder.follow_helpers();
        finder.bind_to_environment(framework, rules, first);
    }
}

impl Reading {
    fn new(at: At, kind: Kind) -> Self {
        Self { at, kind, default: None, is_declaration: false, sections: None }
    }
}

impl Finder<'_, '_> {
    fn note(&mut self, reading: Reading, keys: Vec<Key>) {
        let (code, graph) = (self.code, self.code.graph);
        if keys.is_empty() || code.is_written(reading.at) {
            return;
        }
        let tie = code.tie(reading.at, Confidence::Exact);
        let default = reading.default.filter(|&default| !is_unset(code, default)).or_else(|| code.fallback(reading.at));
        let defaults = default.map(|default| keys::alternatives(graph, default)).filter(|all| all.len() == keys.len());
        let holder = code.holder(reading.at);
        for (position, key) in keys.into_iter().enumerate() {
            if let Some(param) = key.param {
                let function = graph.facts(param.file)[param.scope].def.map(|def| graph.symbol_of(param.file, def));
                let inner = Reading { default, ..reading };
                self.helpers.extend(function.map(|function| Helper { function, param, key, inner }));
            } else if is_name(&key.start) && !graph.is_test(tie.symbol) {
                let default = defaults.as_ref().map(|all| all[position]).or(default);
                let mut finding = self.finding(key.start, reading.kind, tie, holder);
                finding.default = default.and_then(|default| code.constant(default));
                if reading.is_declaration {
                    finding.readers.clear();
                }
                self.findings.push(finding);
            }
        }
    }

    fn finding(&self, name: String, kind: Kind, tie: Tie, holder: Option<Holder>) -> Finding {
        let (code, graph) = (self.code, self.code.graph);
        let kind = kind.of(&name);
        let mut finding = Finding::new(name, kind, tie.place(graph), Source::Read);
        let whole = holder.filter(|holder| holder.member.is_none()).map(|holder| holder.symbol);
        let variable = whole.filter(|&symbol| graph[symbol].file == tie.file && graph[symbol].holds_line(tie.line));
        finding.comment = code.comment_at(tie.file, tie.line);
        if let Some(variable) = variable.filter(|_| finding.comment.is_empty()) {
            finding.comment = code.comment_of(variable);
        }
        finding.readers.push(Tie { symbol: variable.unwrap_or(tie.symbol), ..tie });
        finding.holder = holder;
        finding
    }

    fn add_calls(&mut self, framework: &Framework, read: &'static Read) {
        let (code, graph) = (self.code, self.code.graph);
        for call in code.calls(framework, Calls { names: &read.calls, on: &read.on }) {
            let Some(key) = code.key_argument(call.at(), &read.key) else { continue };
            let receiver = values::receiver(graph.facts(call.file), call.site.expr).map(|receiver| key.with(receiver));
            let default = code.argument(call.at(), &read.default).filter(|&default| default != key);
            let reading = Reading {
                default,
                is_declaration: read.declares,
                sections: Some(&read.sections),
                ..Reading::new(call.at(), read.kind)
            };
            let start = keys::joined(&[Key::of_text(&read.prefix)], &section(code, receiver, &read.sections));
            self.note(reading, keys::joined(&start, &keys::of(graph, key)));
        }
        for file in code.files(framework).filter(|_| read.indexed) {
            for (expr, id) in graph.facts(file).exprs.iter().zip((0..).map(ExprId::at)) {
                if let &Expr::Index { of, key } = expr
                    && code.chain_names(At::new(file, of), &read.on)
                {
                    let start = section(code, Some(At::new(file, of)), &read.sections);
                    let keys = keys::joined(&start, &keys::of(graph, At::new(file, key)));
                    self.note(
                        Reading { sections: Some(&read.sections), ..Reading::new(At::new(file, id), read.kind) },
                        keys,
                    );
                }
            }
        }
    }

    fn add_map(&mut self, framework: &Framework, map: &Map) {
        let code = self.code;
        let last_names = map.paths.iter().filter_map(|path| path.trim_end_matches("()").rsplit('.').next());
        let spellings = last_names.chain(map.copies.iter()).flat_map(|name| [name.to_owned(), name.to_lowercase()]);
        let hints: Vec<Name> = spellings.filter_map(|name| Name::from_existing(&name)).collect();
        let is_hint =
            |expr: &Expr| matches!(expr, Expr::Name { name, .. } | Expr::Member { name, .. } if hints.contains(name));
        for file in code.files(framework).filter(|_| !hints.is_empty()) {
            let facts = code.graph.facts(file);
            if facts.exprs.iter().any(is_hint) || facts.modules.iter().any(|module| hints.contains(module)) {
                self.add_map_in(file, map, &hints);
            }
        }
    }

    fn add_map_in(&mut self, file: FileId, map: &Map, hints: &[Name]) {
        let (code, graph) = (self.code, self.code.graph);
        let facts = graph.facts(file);
        let is_map = |expr: ExprId| is_map(code, At::new(file, expr), &map.paths, hints);
        let is_copy = |expr: ExprId| {
            made_from(graph, At::new(file, expr)).into_iter().any(|it| self::is_map(code, it, &map.paths, hints))
        };
        let is_getter = |callee: ExprId| match facts[callee] {
            Expr::Member { of, name, .. } => map.getters.has(&name) && is_map(of),
            _ => !map.members && is_map(callee),
        };
        for (expr, id) in facts.exprs.iter().zip((0..).map(ExprId::at)) {
            let at = At::new(file, id);
            let reading = Reading::new(at, map.kind);
            match *expr {
                Expr::Index { of, .. } | Expr::Member { of, .. } if map.nested && is_map(of) => {
                    let first = self.findings.len();
                    self.note(reading, Vec::from_iter(nested_key(code, map, at)));
                    self.findings[first..].iter_mut().for_each(|finding| finding.is_secret = map.secret);
                }
                _ if map.nested => {}
                Expr::Index { of, key } | Expr::Binary { op: Operator::In, left: key, right: of } if is_map(of) => {
                    self.note(reading, keys::of(graph, at.with(key)));
                }
                Expr::Call { callee, .. } if is_getter(callee) => {
                    let Some(key) = slots::positional(facts, id).next() else { continue };
                    let default = code.argument(at, &map.default).filter(|default| default.expr != key);
                    self.note(Reading { default, ..reading }, keys::of(graph, at.with(key)));
                }
                Expr::Member { of, name, space }
                    if map.members
                        && !map.not.has(&name)
                        && (is_map(of) || super::rules::is_in_capitals(&name) && is_copy(of)) =>
                {
                    let takes_arguments = || code.parent(at).is_some_and(|call| !facts.arguments(call.expr).is_empty());
                    if !(map.getters.has(&name) || space == Space::Call && takes_arguments()) {
                        self.note(reading, vec![Key::of_text(&name)]);
                    }
                }
                _ => {}
            }
        }
    }

    fn add_marks(&mut self, framework: &Framework, rule: &Mark) {
        let (code, graph) = (self.code, self.code.graph);
        for name in rule.names.iter() {
            let marks = code.context.lookup.decorators(name);
            for mark in marks.iter().filter(|mark| code.applies(framework, mark.at.file) && graph.is_own(mark.symbol)) {
                self.add_mark(rule, mark.at, graph.tie_at(mark.symbol), Some(mark.symbol));
            }
            // Those on parameters belong to no definition.
            let on_definitions: FxHashSet<At> = marks.iter().map(|mark| mark.at).collect();
            for call in code.context.lookup.calls(name).iter().filter(|call| code.applies(framework, call.file)) {
                if call.site.context.contains(Context::DECORATOR) && !on_definitions.contains(&call.at()) {
                    self.add_mark(rule, call.at(), code.context.tie(call.file, &call.site, Confidence::Exact), None);
                }
            }
        }
    }

    fn add_mark(&mut self, rule: &Mark, mark: At, tie: Tie, marked: Option<SymbolId>) {
        let (code, graph) = (self.code, self.code.graph);
        let facts = graph.facts(mark.file);
        let field = marked.filter(|&symbol| graph[symbol].kind.is_value());
        let mut named = Vec::new();
        if rule.key.is_empty() {
            for &argument in facts.arguments(mark.expr) {
                let value = if let Expr::Named { value, .. } = facts[argument] { value } else { argument };
                let texts = values::texts(graph, mark.with(value));
                named.extend(texts.iter().flat_map(|text| placeholders(text)).map(|found| (found.name, found.default)));
            }
        } else {
            // `#[arg(env)]` names the variable after its field.
            let is_bare = |&argument: &ExprId| facts.dotted(argument).is_some_and(|word| rule.key.has(&word));
            let own_name = field.filter(|_| facts.arguments(mark.expr).iter().any(is_bare));
            let given = code.argument(mark, &rule.key).and_then(|key| values::text(graph, key));
            let default = code.argument(mark, &rule.default).and_then(|default| code.constant(default));
            named.extend(given.or(own_name.map(|field| graph.name(field).to_uppercase())).map(|name| (name, default)));
        }
        for (name, default) in named.into_iter().filter(|(name, _)| is_name(name)) {
            let mut finding = self.finding(name, rule.kind, tie, field.map(Holder::whole));
            finding.default = default.or_else(|| super::classes::first_value(code, field?));
            self.findings.push(finding);
        }
    }

    /// A helper that also reads `NAME_FILE` gives one setting, under its plainest name.
    fn follow_helpers(&mut self) {
        let mut followed = FxHashSet::default();
        for _ in 0..MAX_HELPER_DEPTH {
            let mut helpers = std::mem::take(&mut self.helpers);
            helpers.order_by(|helper| (helper.key.end.len(), helper.inner.default.is_none()));
            for helper in helpers.iter().filter(|helper| followed.insert((helper.param, helper.key.start.clone()))) {
                self.add_calls_of(helper);
            }
        }
        self.helpers.clear();
    }

    fn add_calls_of(&mut self, helper: &Helper) {
        let (code, graph) = (self.code, self.code.graph);
        let function = &graph[helper.function];
        let Some(callable) = &graph.facts(helper.param.file)[helper.param.scope].callable else { return };
        let passed_on = helper.inner.default.and_then(|default| match values::follow(graph, default) {
            Value::Param(param) if param.scope == helper.param.scope => Some(param.position as usize),
            _ => None,
        });
        let names_default = |name: &str| {
            matches!(name, "def" | "dflt" | "defVal")
                || split_identifier(name)
                    .first()
                    .is_some_and(|word| crate::base::text::is_among(word, "default fallback"))
        };
        let default_position =
            passed_on.or_else(|| callable.params.iter().position(|param| names_default(&param.name)));
        // Overloads are several symbols of one name.
        let is_helper = |target: SymbolId| {
            graph[target].file == function.file && graph[target].qualified_name == function.qualified_name
        };
        for call in code.context.lookup.calls(&function.name) {
            if !code.counts(call.file) || !call.outcome.sure_target().is_some_and(is_helper) {
                continue;
            }
            let facts = graph.facts(call.file);
            let receiver = values::receiver(facts, call.site.expr).map(|receiver| call.at().with(receiver));
            // An extension method is called on its first parameter.
            let is_extension = graph.signature(helper.function).contains("(this ");
            let skipped = usize::from(is_extension && receiver.is_some_and(|on| values::class(graph, on).is_none()));
            let argument = |position: usize| {
                let by_name = slots::named(facts, call.site.expr, &callable.params.get(position)?.name).next();
                by_name
                    .or_else(|| slots::positional(facts, call.site.expr).nth(position.checked_sub(skipped)?))
                    .map(|value| call.at().with(value))
            };
            let Some(key) = argument(helper.param.position as usize) else { continue };
            let own_default = helper.inner.default.filter(|_| passed_on.is_none());
            let default = default_position.and_then(argument).or(own_default);
            let mut keys: Vec<Key> = keys::of(graph, key).iter().filter_map(|given| helper.key.given(given)).collect();
            if let Some(sections) = helper.inner.sections {
                keys = keys::joined(&section(code, receiver, sections), &keys);
            }
            self.note(Reading { at: call.at(), default, ..helper.inner }, keys);
        }
    }

    /// Where a library is told to look for every key among the environment variables, each key has a variable.
    fn bind_to_environment(&mut self, framework: &Framework, rules: &Configuring, first: usize) {
        let Some(automatic) = &rules.automatic else { return };
        let (code, lookup) = (self.code, &self.code.context.lookup);
        let calls = |names: &Words| {
            let all = names.iter().flat_map(|name| lookup.calls(name));
            all.filter(|call| code.applies(framework, call.file)).map(|call| call.at()).collect::<Vec<At>>()
        };
        if calls(&automatic.calls).is_empty() {
            return;
        }
        let prefix_of = |call: At| code.constant(code.key_argument(call, &Words::default())?);
        let prefix =
            calls(&automatic.prefix).into_iter().find_map(prefix_of).map_or_else(String::new, |prefix| prefix + "_");
        let (earlier, own) = self.findings.split_at_mut(first);
        let in_files: FxHashSet<&str> = earlier.iter().map(|finding| finding.name.as_str()).collect();
        for finding in own.iter_mut().filter(|finding| finding.kind == SettingKind::Config) {
            if !in_files.contains(finding.name.as_str()) {
                finding.name = format!("{prefix}{}", finding.name).replace(['.', '-'], "_").to_uppercase();
                finding.kind = SettingKind::Env;
            }
        }
    }
}

/// `mail.host` for `.mail.host`, `[:mail][:host]` and `.dig(:mail, :host)`, from the first of these on.
fn nested_key(code: &Code, map: &Map, first: At) -> Option<Key> {
    let facts = code.graph.facts(first.file);
    let mut parts: Vec<&str> = Vec::new();
    let next = |&inner: &At| code.parent(inner).filter(|outer| within(facts, outer.expr) == Some(inner.expr));
    for at in std::iter::successors(Some(first), next).take(MAX_STEPS) {
        let arguments = next(&at).map_or(&[][..], |call| facts.arguments(call.expr));
        let keys: Option<Vec<&str>> = match facts[at.expr] {
            Expr::Index { key, .. } => facts.literal(key).map(|key| vec![key]),
            Expr::Member { name, .. } if map.getters.has(&name) => {
                arguments.iter().map(|&key| facts.literal(key)).collect()
            }
            Expr::Member { name, .. } => {
                let is_key = arguments.is_empty() && !map.not.has(&name) && !name.ends_with('?');
                is_key.then(|| vec![name.as_str().trim_end_matches('!')])
            }
            _ => Some(Vec::new()),
        };
        let Some(keys) = keys else { break };
        parts.extend(keys);
    }
    (!parts.is_empty()).then(|| Key::of_text(&format!("{}{}", map.prefix, parts.join("."))))
}

/// The link before this one in a chain of members, indexes and calls.
fn within(facts: &FileFacts, link: ExprId) -> Option<ExprId> {
    match facts[link] {
        Expr::Member { of, .. } | Expr::Index { of, .. } | Expr::Call { callee: of, .. } | Expr::Unwrap(of) => Some(of),
        _ => None,
    }
}

/// `null`, or an empty text.
fn is_unset(code: &Code, default: At) -> bool {
    let facts = code.graph.facts(default.file);
    facts.literal(default.expr).is_some() && code.constant(default).is_none_or(|text| text.is_empty())
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !text.ends_with(['.', ':', '_'])
        && text.chars().all(|c| c.is_alphanumeric() || "_-.:()[]".contains(c))
}

/// What stands before the keys that are read from a value: those of the sections that it was taken from.
pub fn section(code: &Code, value: Option<At>, sections: &Words) -> Vec<Key> {
    let mut keys = vec![Key::default()];
    let mut next = value;
    for _ in 0..MAX_STEPS {
        let Some(call) = next.map(|value| values::follow_expr(code.graph, value)) else { break };
        let facts = code.graph.facts(call.file);
        let is_section = facts.last_name(call.expr).is_some_and(|name| sections.has(&name));
        let Some(&name) = facts.arguments(call.expr).first().filter(|_| is_section) else { break };
        let own = keys::joined(&keys::of(code.graph, call.with(name)), &[Key::of_text(SECTION_SEPARATOR)]);
        keys = keys::joined(&own, &keys);
        next = values::receiver(facts, call.expr).map(|receiver| call.with(receiver));
    }
    keys
}

/// Whether an expression is one of these maps, as it is written or through the variables that hold it.
fn is_map(code: &Code, at: At, paths: &Words, hints: &[Name]) -> bool {
    let is_written_so = |at: At| {
        let facts = code.graph.facts(at.file);
        let is_likely = facts.last_name(at.expr).is_none_or(|name| hints.contains(&name));
        is_likely && spelling(facts, at.expr, MAX_STEPS).is_some_and(|spelled| paths.has(&spelled))
    };
    let is_own = || code.graph.symbol_at(at.file, at.expr).is_some();
    let held = values::follow_expr(code.graph, at);
    is_written_so(at) && !is_own() || held != at && is_written_so(held)
}

/// What a value has its keys from: the arguments of a library's `parse`, or of a function that only wraps one.
fn made_from(graph: &CodeGraph, value: At) -> Vec<At> {
    let made = values::follow_expr(graph, value);
    let only_wraps = |function: SymbolId| {
        receivers::yielded(graph, function).iter().any(|result| {
            let facts = graph.facts(result.file);
            facts.arguments(result.expr).first().is_some_and(|&first| facts.is_parameter(first))
        })
    };
    let arguments = graph.facts(made.file).arguments(made.expr).iter().map(|&argument| made.with(argument));
    if values::called(graph, made).is_none_or(only_wraps) { arguments.collect() } else { Vec::new() }
}

/// A chain of names with imports spelled out, and `()` for a call. `None` if it starts at a variable.
fn spelling(facts: &FileFacts, expr: ExprId, depth: usize) -> Option<String> {
    let of = |inner: ExprId| spelling(facts, inner, depth.checked_sub(1)?);
    match facts[expr] {
        Expr::Name { name, .. } => match facts.local_binding(expr).map(|binding| binding.bound) {
            Some(Bound::Alias(to)) => of(to),
            Some(_) => None,
            None => Some(name.to_string()),
        },
        Expr::Builtin(name) | Expr::Namespace(name) => Some(name.to_string()),
        Expr::Module(index) => facts.modules.get(index as usize).map(Name::to_string),
        Expr::Member { of: owner, name, .. } => match of(owner)? {
            owner if name == crate::index::facts::special::DEFAULT => Some(owner),
            owner if owner.is_empty() => Some(name.to_string()),
            owner => Some(format!("{owner}.{name}")),
        },
        Expr::Call { callee, .. } | Expr::New { class: callee, .. } => Some(of(callee)? + "()"),
        Expr::Cast { value, .. } | Expr::Unwrap(value) => of(value),
        _ => None,
    }
}
