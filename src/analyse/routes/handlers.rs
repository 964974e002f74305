//! Finds the code behind the handler that a route names.

use super::route::Handler;
use super::values::{self, At, Value};
use crate::analyse::conventions::key_words;
use crate::base::paths;
use crate::graph::{Confidence, FileId, SymbolId};
use crate::index::facts::{Context, Expr, ScopeId, SymbolKind};
use crate::index::{CodeGraph, Outcome};
use rustc_hash::{FxHashMap, FxHashSet};

/// Methods that turn what they are called on into a handler.
const ADAPTERS: [&str; 2] = ["as_view", "bind"];
const MAX_WRAPPERS: usize = 4;

/// A handler as a route gives it.
#[derive(Clone, Debug)]
pub enum Given {
    Found(Handler),
    /// A controller, by its name in any spelling, and one of its methods.
    Action(String, String),
}

/// The handler in an argument of `call`. `None` if it is plainly data, such as the body of a request.
pub fn given(graph: &CodeGraph, argument: At, call: At) -> Option<Given> {
    let facts = graph.facts(argument.file);
    if let [class, action] = values::items(facts, argument.expr)[..]
        && let Some((class, action)) = class_name(graph, argument.with(class)).zip(facts.literal(action))
    {
        return Some(Given::Action(class, action.into()));
    }
    let last = values::items(facts, argument.expr).pop()?;
    match facts[last] {
        Expr::Literal { .. } => {
            let text = facts.literal(last)?;
            let action = text.split_once(['#', '@']).map(|(class, action)| Given::Action(class.into(), action.into()));
            Some(action.unwrap_or_else(|| Given::Found(Handler::Written(text.into()))))
        }
        Expr::Table { .. } => None,
        _ => {
            let written = || facts.dotted(values::callee(facts, last).unwrap_or(last)).unwrap_or_default();
            let found = code(graph, argument.with(last), call, MAX_WRAPPERS);
            Some(Given::Found(found.unwrap_or_else(|| Handler::Written(written()))))
        }
    }
}

/// `Orders` for `Orders::class`, and for `"orders"`.
pub fn class_name(graph: &CodeGraph, At { file, expr }: At) -> Option<String> {
    let facts = graph.facts(file);
    let class = match facts[expr] {
        Expr::Member { of, name, .. } if name == "class" => of,
        _ => expr,
    };
    facts.literal(class).or(facts.last_name(class).map(|it| it.as_str())).map(String::from)
}

fn code(graph: &CodeGraph, at: At, call: At, wrappers: usize) -> Option<Handler> {
    let symbol =
        |it: SymbolId| (graph[it].kind.is_callable() || graph[it].kind.is_type()).then_some(Handler::Symbol(it));
    let at = match values::follow(graph, at) {
        Value::Symbol(found) => return symbol(found),
        Value::Param(..) => return None,
        Value::Expr(at) => at,
    };
    let facts = graph.facts(at.file);
    let inner = |expr| code(graph, at.with(expr), call, wrappers.checked_sub(1)?);
    match facts[at.expr] {
        Expr::Function(scope) => match facts[scope].def {
            Some(def) => symbol(graph.symbol_of(at.file, def)),
            None => Some(Handler::Inline(inline_calls(graph, call))),
        },
        Expr::Member { of, name, .. } if name == "class" => inner(of),
        Expr::Call { .. } if facts.last_name(at.expr).is_some_and(|name| ADAPTERS.contains(&name.as_str())) => {
            inner(values::receiver(facts, at.expr)?)
        }
        Expr::Call { .. } | Expr::New { .. } => {
            let arguments = facts.arguments(at.expr).iter().rev().copied();
            // An object that is passed in is a dependency, not the handler.
            let is_object = |argument| {
                let callee = values::called(graph, follow_expr(graph, at.with(argument)));
                callee.is_some_and(|callee| is_maker(graph, callee))
            };
            if let Some(wrapped) = arguments.filter(|&argument| !is_object(argument)).find_map(inner) {
                return Some(wrapped);
            }
            let callee = values::called(graph, at)?;
            symbol(graph.owner(callee).filter(|_| is_maker(graph, callee)).unwrap_or(callee))
        }
        _ => None,
    }
}

fn follow_expr(graph: &CodeGraph, at: At) -> At {
    if let Value::Expr(found) = values::follow(graph, at) { found } else { at }
}

fn is_maker(graph: &CodeGraph, symbol: SymbolId) -> bool {
    let symbol = &graph[symbol];
    symbol.kind.is_type() || symbol.kind == SymbolKind::Constructor || symbol.name.to_lowercase().starts_with("new")
}

/// The project's functions called in the closures among the arguments of a call.
fn inline_calls(graph: &CodeGraph, At { file, expr: call }: At) -> Vec<SymbolId> {
    let facts = graph.facts(file);
    let mut seen = FxHashSet::default();
    let inside = values::calls_between(graph, file, values::callee(facts, call).unwrap_or(call), call).iter();
    let inside =
        inside.filter(|(site, _)| facts[*site].expr != call && facts[*site].context.contains(Context::CLOSURE));
    let called = inside.filter_map(|&(_, outcome)| match outcome {
        Outcome::Resolved(symbol, Confidence::Exact | Confidence::Inferred) => Some(symbol),
        _ => None,
    });
    called.filter(|&it| graph.is_own(it) && seen.insert(it)).collect()
}

/// The scope of the function that an expression gives, perhaps through a wrapper.
pub fn function_scope(graph: &CodeGraph, at: At) -> Option<(FileId, ScopeId)> {
    let direct = |at: At| match values::follow(graph, at) {
        Value::Symbol(symbol) if graph[symbol].kind.is_callable() => {
            Some((graph[symbol].file, graph.def(symbol)?.body?))
        }
        Value::Expr(At { file, expr }) => match graph.facts(file)[expr] {
            Expr::Function(scope) => Some((file, scope)),
            _ => None,
        },
        _ => None,
    };
    direct(at).or_else(|| {
        let At { file, expr: wrapper } = follow_expr(graph, at);
        direct(At::new(file, *graph.facts(file).arguments(wrapper).first()?))
    })
}

/// The classes of some files, by the words of their names without `Controller`.
pub struct Controllers(FxHashMap<String, Vec<SymbolId>>);

impl Controllers {
    pub fn new(graph: &CodeGraph, files: &[FileId]) -> Self {
        let mut classes: FxHashMap<String, Vec<SymbolId>> = FxHashMap::default();
        for class in files.iter().flat_map(|&file| graph.symbols_in(file)).filter(|&it| graph[it].kind.is_type()) {
            if graph[class].name.ends_with("Controller") || graph[class].name.ends_with("ViewSet") {
                classes.entry(key(&graph[class].name)).or_default().push(class);
            }
        }
        Self(classes)
    }

    /// Of namesakes, the one whose folder the route's path names, else the outermost.
    pub fn find(&self, graph: &CodeGraph, class: &str, action: &str, route: &str) -> Handler {
        let in_route = |path: &str| {
            let folder = paths::file_name(paths::folder(path));
            route.split('/').chain(class.split(['/', '\\'])).any(|part| part.eq_ignore_ascii_case(folder))
        };
        let namesakes = self.0.get(&key(class)).into_iter().flatten().copied();
        let found = namesakes.min_by_key(|&it| (!in_route(&graph.file_of(it).path), graph.file_of(it).path.len()));
        match found {
            Some(class) => Handler::Symbol(graph.children(class).find(|&it| graph[it].name == action).unwrap_or(class)),
            None => Handler::Written(format!("{}#{action}", class.trim_start_matches(':'))),
        }
    }
}

fn key(class: &str) -> String {
    let name = class.rsplit(['/', '\\', '.', ':']).next().unwrap_or(class);
    key_words(name.trim_end_matches("Controller")).concat()
}
