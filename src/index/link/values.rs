//! Follows names to the expressions that gave them their values, across files.

use crate::base::paths;
use crate::graph::system::InlineHandler;
use crate::graph::{DefFlags, FileId, SymbolId};
use crate::index::facts::{
    Bound, Context, Expr, ExprId, FileFacts, LiteralKind, Name, Operator, ScopeId, Site, SiteId, special,
};
use crate::index::{CodeGraph, Outcome};
use rustc_hash::FxHashSet;

/// Stands for a part of a path that is only known when the program runs.
pub const UNKNOWN: &str = "…";
/// Names that lead through more steps than this go round in a circle.
pub const MAX_STEPS: usize = 24;
/// Each part of a text may have two more, so this bounds the work.
const MAX_TEXT_DEPTH: usize = 8;

/// An expression of some file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct At {
    pub file: FileId,
    pub expr: ExprId,
}

impl At {
    pub fn new(file: FileId, expr: ExprId) -> Self {
        Self { file, expr }
    }

    /// Another expression of the same file.
    pub fn with(self, expr: ExprId) -> Self {
        Self { expr, ..self }
    }
}

/// A parameter of the function whose body is `scope`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Param {
    pub file: FileId,
    pub scope: ScopeId,
    pub position: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Value {
    /// An expression that names nothing further.
    Expr(At),
    /// A function, a type, or a variable whose value is not known.
    Symbol(SymbolId),
    Param(Param),
}

pub fn follow(graph: &CodeGraph, mut at: At) -> Value {
    for _ in 0..MAX_STEPS {
        match step(graph, at) {
            Some(Value::Expr(next)) => at = next,
            Some(end) => return end,
            None => break,
        }
    }
    Value::Expr(at)
}

/// Where [`follow`] ends if that is an expression, else where it began.
pub fn follow_expr(graph: &CodeGraph, at: At) -> At {
    if let Value::Expr(found) = follow(graph, at) { found } else { at }
}

pub fn site_of(graph: &CodeGraph, call: At) -> Option<&Site> {
    let &(site, _) = calls_between(graph, call.file, call.expr, call.expr).first()?;
    Some(&graph.facts(call.file)[site])
}

/// The type that an expression names, also as `Orders::class`.
pub fn class(graph: &CodeGraph, at: At) -> Option<SymbolId> {
    let named = match graph.facts(at.file)[at.expr] {
        Expr::Member { of, name, .. } if name == "class" => at.with(of),
        _ => at,
    };
    match follow(graph, named) {
        Value::Symbol(symbol) if graph[symbol].kind.is_type() => Some(symbol),
        _ => None,
    }
}

/// The value of a field of what a class's static method gives, as in `Server.instance().app`.
pub fn singleton_field(graph: &CodeGraph, object: At, name: &str) -> Option<At> {
    let accessor =
        called(graph, follow_expr(graph, object)).filter(|&method| graph[method].flags.contains(DefFlags::STATIC))?;
    let field = graph.children(graph.owner(accessor)?).find(|&member| graph[member].name == name)?;
    value_of(graph, field)
}

/// `None` unless it is plainly true or false.
pub fn truth(facts: &FileFacts, expr: ExprId) -> Option<bool> {
    facts.literal(expr)?.to_ascii_lowercase().parse().ok()
}

/// One step of [`follow`].
pub fn step(graph: &CodeGraph, at: At) -> Option<Value> {
    step_by_name(graph, at).or_else(|| constant_field(graph, at).map(Value::Expr))
}

fn step_by_name(graph: &CodeGraph, At { file, expr }: At) -> Option<Value> {
    let facts = graph.facts(file);
    let by_symbol = || graph.symbol_at(file, expr).map(|symbol| of_symbol(graph, symbol));
    match facts[expr] {
        Expr::Name { .. } => match facts.local_binding(expr).map(|it| (it.scope, it.bound)) {
            Some((scope, Bound::Alias(to))) => by_symbol().or_else(|| of_bound(graph, file, scope, Bound::Alias(to))),
            Some((scope, bound)) => of_bound(graph, file, scope, bound),
            None => by_symbol(),
        },
        Expr::Member { of, name, .. } => by_symbol().or_else(|| {
            let module = std::iter::successors(Some(of), |&it| match facts.local_binding(it)?.bound {
                Bound::Alias(to) => Some(to),
                _ => None,
            });
            let loaded = |it: ExprId| Some((it, module_file(graph, At::new(file, it))?));
            let (module, target) = module.take(MAX_STEPS).find_map(loaded)?;
            if is_submodule(facts, module, &name, graph.path(target)) {
                return None;
            }
            let whole = || (name == special::DEFAULT).then(|| export(graph, target, special::EXPORTS)).flatten();
            export(graph, target, &name).or_else(whole)
        }),
        Expr::Module(_) => {
            let target = module_file(graph, At::new(file, expr))?;
            export(graph, target, special::EXPORTS).or_else(|| Some(Value::Symbol(graph[target].symbol)))
        }
        Expr::Cast { value, .. } | Expr::Unwrap(value) | Expr::Generic { base: value, .. } => {
            Some(Value::Expr(At::new(file, value)))
        }
        _ => None,
    }
}

/// `from package import name` may load the file of that name, which is then not where to look the name up.
fn is_submodule(facts: &FileFacts, module: ExprId, name: &str, loaded: &str) -> bool {
    let Expr::Module(index) = facts[module] else { return false };
    let (specifier, stem) = (facts.modules[index as usize], paths::stem(loaded));
    let names_the_file = specifier.contains('/') || specifier.ends_with(stem) || specifier.ends_with(name);
    !names_the_file && [stem, paths::file_name(paths::folder(loaded))].contains(&name)
}

/// The data or module under a key of an object that a name holds, as in `PATHS.login`.
fn constant_field(graph: &CodeGraph, member: At) -> Option<At> {
    let Expr::Member { of, name, .. } = graph.facts(member.file)[member.expr] else { return None };
    let next = |&at: &At| if let Some(Value::Expr(value)) = step_by_name(graph, at) { Some(value) } else { None };
    let named = || std::iter::successors(Some(member.with(of)), next).take(MAX_STEPS).last();
    let object = constant_field(graph, member.with(of)).or_else(named)?;
    let facts = graph.facts(object.file);
    let value = super::slots::field(facts, object.expr, &name)?;
    let is_fixed = matches!(facts[value], Expr::Literal { .. } | Expr::Table { .. } | Expr::List(_) | Expr::Module(_));
    is_fixed.then(|| object.with(value))
}

/// What a file binds to a name at its top level.
pub fn export(graph: &CodeGraph, file: FileId, name: &str) -> Option<Value> {
    let facts = graph.facts(file);
    let binding = facts.bindings_of(ScopeId::ROOT, name.into()).next()?;
    of_bound(graph, file, ScopeId::ROOT, facts[binding].bound)
}

fn of_bound(graph: &CodeGraph, file: FileId, scope: ScopeId, bound: Bound) -> Option<Value> {
    match bound {
        Bound::Def(def) => Some(of_symbol(graph, graph.symbol_of(file, def))),
        Bound::Alias(value) | Bound::Local { value, .. } | Bound::Assigned(value) => {
            Some(Value::Expr(At::new(file, value.known()?)))
        }
        Bound::Param(position) => Some(Value::Param(Param { file, scope, position })),
        Bound::TypeParam { .. } => None,
    }
}

fn of_symbol(graph: &CodeGraph, symbol: SymbolId) -> Value {
    value_of(graph, symbol).map_or(Value::Symbol(symbol), Value::Expr)
}

/// The first value of a variable or field; for one that starts as null, the last that it is given.
fn value_of(graph: &CodeGraph, symbol: SymbolId) -> Option<At> {
    let def = graph.def(symbol).filter(|def| def.kind.is_value())?;
    let facts = graph.facts(graph[symbol].file);
    let is_null = |value: ExprId| matches!(facts[value], Expr::Literal { kind: LiteralKind::Null, .. });
    let mut assigned = facts.bindings_of(def.scope, def.name).filter_map(|binding| match facts[binding].bound {
        Bound::Assigned(value) if !is_null(value) => value.known(),
        _ => None,
    });
    let value = if is_null(def.value) { assigned.next().unwrap_or(def.value) } else { def.value.known()? };
    Some(At::new(graph[symbol].file, value))
}

/// The project's file that an [`Expr::Module`] loads.
pub fn module_file(graph: &CodeGraph, At { file, expr }: At) -> Option<FileId> {
    let facts = graph.facts(file);
    let Expr::Module(index) = facts[expr] else { return None };
    let specifier = *facts.modules.get(index as usize)?;
    let line = facts.imports.iter().find(|it| it.text == specifier)?.line;
    let edges = graph.edges_from(graph[file].symbol).iter();
    let mut targets = edges.filter(|it| it.kind.is_import() && it.line == line).map(|it| graph[it.to].file);
    let first = targets.next()?;
    // Several imports on one line: the specifier's last word tells them apart.
    let is_named = |&it: &FileId| specifier.ends_with(paths::stem(&graph[it].path));
    if is_named(&first) { Some(first) } else { targets.find(is_named).or(Some(first)) }
}

/// The callee or class of a call.
pub fn callee(facts: &FileFacts, call: ExprId) -> Option<ExprId> {
    let (Expr::Call { callee, .. } | Expr::New { class: callee, .. }) = facts[call] else { return None };
    Some(if let Expr::Generic { base, .. } = facts[callee] { base } else { callee })
}

/// What a method is called on.
pub fn receiver(facts: &FileFacts, call: ExprId) -> Option<ExprId> {
    if let Expr::Member { of, .. } = facts[callee(facts, call)?] { Some(of) } else { None }
}

/// The calls whose expressions lie from `first` to `last`: a call follows its arguments.
pub fn calls_between(graph: &CodeGraph, file: FileId, first: ExprId, last: ExprId) -> &[(SiteId, Outcome)] {
    let facts = graph.facts(file);
    let outcomes = graph.outcomes(file);
    let rest = &outcomes[outcomes.partition_point(|&(site, _)| facts[site].expr < first)..];
    &rest[..rest.partition_point(|&(site, _)| facts[site].expr <= last)]
}

/// The closures among the arguments of a call, taken as one handler.
pub fn inline_handler(graph: &CodeGraph, At { file, expr: call }: At) -> InlineHandler {
    let facts = graph.facts(file);
    let inside = calls_between(graph, file, callee(facts, call).unwrap_or(call), call);
    let lines = inside.iter().map(|&(site, _)| facts[site].line);
    let lines = lines.clone().min().unwrap_or(1)..=lines.max().unwrap_or(1);
    let is_in_closure = |site: SiteId| facts[site].expr != call && facts[site].context.contains(Context::CLOSURE);
    let called =
        inside.iter().filter(|&&(site, _)| is_in_closure(site)).filter_map(|(_, outcome)| outcome.sure_target());
    let mut seen = FxHashSet::default();
    InlineHandler { file, lines, calls: called.filter(|&callee| graph.is_own(callee) && seen.insert(callee)).collect() }
}

pub fn outcome(graph: &CodeGraph, At { file, expr: call }: At) -> Option<Outcome> {
    calls_between(graph, file, call, call).first().map(|&(_, outcome)| outcome)
}

/// The project's function or class that a call surely reaches.
pub fn called(graph: &CodeGraph, call: At) -> Option<SymbolId> {
    match outcome(graph, call)? {
        Outcome::Resolved(symbol, confidence) if confidence.is_sure() => Some(symbol),
        _ => None,
    }
}

/// The dotted path of what a call names: in a library, or else as the file's imports spell it.
pub fn library_path(graph: &CodeGraph, call: At) -> Option<Name> {
    if let Some(Outcome::External(path)) = outcome(graph, call) {
        return Some(path);
    }
    let facts = graph.facts(call.file);
    let mut expr = callee(facts, call.expr)?;
    let mut path = String::new();
    for _ in 0..MAX_STEPS {
        expr = match (facts[expr], facts.local_binding(expr).map(|it| it.bound)) {
            (Expr::Module(index), _) => return Some(format!("{}{path}", facts.modules.get(index as usize)?).into()),
            (Expr::Member { of, name, .. }, _) => {
                path = format!(".{name}{path}");
                of
            }
            (_, Some(Bound::Alias(to))) => to,
            _ => break,
        };
    }
    None
}

/// The items of a list, or else the expression itself.
pub fn items(facts: &FileFacts, expr: ExprId) -> Vec<ExprId> {
    match facts[expr] {
        Expr::List(list) | Expr::Tuple(list) => facts.items(list).to_vec(),
        Expr::Table { entries, members: None } => facts.items(entries).to_vec(),
        Expr::New { args, .. } if args.len > 0 => facts.items(args).to_vec(),
        _ => vec![expr],
    }
}

/// Each text that an expression holds: one, or those of a list.
pub fn texts(graph: &CodeGraph, at: At) -> Vec<String> {
    let Value::Expr(At { file, expr }) = follow(graph, at) else { return Vec::new() };
    let facts = graph.facts(file);
    let all = if matches!(facts[expr], Expr::New { .. }) { Vec::new() } else { items(facts, expr) };
    all.into_iter().filter_map(|item| text(graph, At::new(file, item))).collect()
}

/// The value of a string, with constants filled in. `None` if no part of it is known.
pub fn text(graph: &CodeGraph, at: At) -> Option<String> {
    text_given(graph, at, &|_| None)
}

/// As [`text`], where `given` may put another expression in the place of any part.
pub fn text_given(graph: &CodeGraph, at: At, given: Given) -> Option<String> {
    text_within(graph, at, given, MAX_TEXT_DEPTH)
}

type Given<'f> = &'f dyn Fn(At) -> Option<At>;

fn text_within(graph: &CodeGraph, at: At, given: Given, depth: usize) -> Option<String> {
    let Value::Expr(at @ At { file, expr }) = follow(graph, given(at).unwrap_or(at)) else { return None };
    let facts = graph.facts(file);
    let depth = depth.checked_sub(1)?;
    let part = |expr| text_within(graph, At::new(file, expr), given, depth);
    let joined = |parts: &[ExprId], join: fn(&[&str]) -> String| {
        let parts: Vec<Option<String>> = parts.iter().copied().map(part).collect();
        let is_known = parts.iter().any(Option::is_some);
        is_known.then(|| join(&Vec::from_iter(parts.iter().map(|part| part.as_deref().unwrap_or(UNKNOWN)))))
    };
    let is_called = |wanted: &str, expr| facts.last_name(expr).is_some_and(|name| name.eq_ignore_ascii_case(wanted));
    match facts[expr] {
        Expr::Literal { kind: LiteralKind::Text, .. } => facts.literal(expr).map(String::from),
        Expr::Literal { kind: LiteralKind::Template, .. } => match facts.blanks(expr) {
            Some(_) => interpolated(graph, at, given, depth),
            None => Some(fill(graph, file, facts.literal(expr)?, depth)),
        },
        Expr::Binary { op: Operator::Add, left, right } => joined(&[left, right], |parts| parts.concat()),
        // `[base, "/api"].concat()`
        Expr::Call { args, .. } if args.len == 0 && is_called("concat", expr) => {
            joined(&items(facts, receiver(facts, expr)?), |parts| parts.concat())
        }
        // `path.Join(base, "/api")`
        Expr::Call { args, .. }
            if args.len > 1 && is_called("join", expr) && is_called("path", receiver(facts, expr)?) =>
        {
            joined(facts.items(args), as_path)
        }
        _ => None,
    }
}

fn as_path(parts: &[&str]) -> String {
    let segments: Vec<&str> = parts.iter().flat_map(|part| part.split('/')).filter(|it| !it.is_empty()).collect();
    let is_rooted = parts.iter().find(|part| !part.is_empty()).is_some_and(|first| first.starts_with('/'));
    format!("{}{}", if is_rooted { "/" } else { "" }, segments.join("/"))
}

/// A doubled brace between the blanks stands for one.
fn interpolated(graph: &CodeGraph, template: At, given: Given, depth: usize) -> Option<String> {
    let facts = graph.facts(template.file);
    let written = facts.literal(template.expr)?;
    let plain = |text: Option<&str>| text.unwrap_or_default().replace("{{", "{").replace("}}", "}");
    let mut filled = String::new();
    let mut done = 0;
    for blank in facts.blanks(template.expr)? {
        filled += &plain(written.get(done..blank.range.start as usize));
        filled += text_within(graph, template.with(blank.value), given, depth / 2).as_deref().unwrap_or(UNKNOWN);
        done = blank.range.end as usize;
    }
    Some(filled + &plain(written.get(done..)))
}

/// Fills the blanks of a template with the file's constants. `{{` stands for a brace.
fn fill(graph: &CodeGraph, file: FileId, template: &str, depth: usize) -> String {
    let mut filled = String::new();
    let mut rest = template;
    while let Some((before, (blank, after))) = rest.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?))) {
        filled.push_str(before.trim_end_matches(['$', '#']));
        match export(graph, file, blank.trim()) {
            _ if blank.starts_with('{') => filled.push_str(blank),
            Some(Value::Expr(at)) => {
                filled.push_str(text_within(graph, at, &|_| None, depth / 2).as_deref().unwrap_or(UNKNOWN))
            }
            _ => filled.push_str(UNKNOWN),
        }
        rest = after;
    }
    filled + rest
}
