//! The calls that clients of a `.proto` service make, whether or not their generated code is in the project.

use super::services::means_package;
use super::{Kit, first_word_lowered, folded, is_written};
use crate::base::text::split_identifier;
use crate::graph::system::{Request, Route, RouteId};
use crate::graph::{Confidence, Name, SymbolId};
use crate::index::facts::{Bound, Expr, ExprId, FileFacts};
use crate::index::frameworks::Words;
use crate::index::link::values::{self, At};
use crate::index::link::{CallSite, Context, slots};
use crate::index::resolve::TypeName;
use crate::index::{CodeGraph, Outcome};
use std::collections::BTreeMap;

/// How far along the chain of calls that makes a client its service is looked for.
const MAX_CHAIN: usize = 6;

struct Procedure<'r> {
    route: RouteId,
    package: &'r str,
    service: &'r str,
}

pub fn requests(context: &Context, kit: Kit, served: &[(RouteId, &Route)]) -> Vec<Request> {
    let Some(rules) = &kit.rules.proto else { return Vec::new() };
    let graph = context.graph;
    let mut by_spelling: BTreeMap<String, Vec<Procedure>> = BTreeMap::new();
    for &(route, Route { path, .. }) in served {
        let Some((whole_name, method)) = path.trim_start_matches('/').split_once('/') else { continue };
        let (package, service) = whole_name.rsplit_once('.').unwrap_or(("", whole_name));
        for spelling in spellings(method) {
            by_spelling.entry(spelling).or_default().push(Procedure { route, package, service });
        }
    }
    let mut requests = Vec::new();
    for (spelling, procedures) in &by_spelling {
        for call in context.lookup.calls(spelling).iter().filter(|call| is_written(graph, call)) {
            // A message has getters with the names of procedures, but those take nothing.
            if graph.facts(call.file).arguments(call.site.expr).is_empty() {
                continue;
            }
            // The project's own wrapper holds the real call.
            if call.outcome.sure_target().is_some_and(|target| graph.is_own(target) && !is_declared_only(graph, target))
            {
                continue;
            }
            let clues = clues(context, call);
            let meant: Vec<&Procedure> =
                procedures.iter().filter(|it| is_client(&clues, it.service, &rules.clients)).collect();
            let longest = meant.iter().map(|procedure| procedure.service.len()).max();
            let packages: Vec<&str> = meant.iter().map(|procedure| procedure.package).collect();
            for procedure in meant.iter().filter(|procedure| Some(procedure.service.len()) == longest) {
                if means_package(graph, call.file, procedure.package, &packages) {
                    let by = context.tie(call.file, &call.site, Confidence::Inferred);
                    requests.push(Request { by, route: procedure.route });
                }
            }
        }
    }
    requests
}

/// A generated client's interface may lack the mark of generated code.
fn is_declared_only(graph: &CodeGraph, method: SymbolId) -> bool {
    let is_of_client =
        |owner: SymbolId| graph[owner].kind.is_contract() && graph.subtypes(owner).all(|heir| !graph.is_own(heir));
    graph.owner(method).is_some_and(is_of_client)
}

fn spellings(method: &str) -> Vec<String> {
    let snake = split_identifier(method).join("_").to_lowercase();
    let mut all = vec![method.into(), format!("{method}Async"), first_word_lowered(method), snake];
    all.sort_unstable();
    all.dedup();
    all
}

/// Whether one clue names the service, and one says that it is a client.
fn is_client(clues: &[String], service: &str, client_words: &Words) -> bool {
    let stem = folded(service.strip_suffix("Service").filter(|stem| !stem.is_empty()).unwrap_or(service));
    clues.iter().any(|clue| clue.contains(&stem))
        && clues.iter().any(|clue| client_words.iter().any(|it| clue.contains(it)))
}

/// All that the receiver of a call is called, folded: its own name, its type's, and those in the call that made it.
fn clues(context: &Context, call: &CallSite) -> Vec<String> {
    let graph = context.graph;
    let facts = graph.facts(call.file);
    let Some(receiver) = values::receiver(facts, call.site.expr) else { return Vec::new() };
    let mut names: Vec<&str> = Vec::new();
    names.extend(facts.last_name(receiver).map(|name| name.as_str()));
    names.extend(declared_type(graph, call.at().with(receiver)).map(|name| name.as_str()));
    for of_receiver in context.types(call.file).of_value(receiver) {
        names.push(match of_receiver.name {
            TypeName::Own(symbol) => graph.name(symbol),
            TypeName::Library(path) => path.as_str().rsplit('.').next().unwrap_or_default(),
        });
    }
    if let Outcome::External(path) = call.outcome {
        names.extend(path.as_str().rsplit('.').nth(1));
    }
    let made = values::follow_expr(graph, call.at().with(receiver));
    let made_in = graph.facts(made.file);
    let start = if let Expr::Part { of, .. } = made_in[made.expr] { of } else { made.expr };
    for link in std::iter::successors(Some(start), |&link| values::receiver(made_in, link)).take(MAX_CHAIN) {
        names.extend(made_in.last_name(link).map(|name| name.as_str()));
        names.extend(slots::positional(made_in, link).next().and_then(|first| name_or_text(made_in, first)));
    }
    names.into_iter().map(folded).collect()
}

fn name_or_text(facts: &FileFacts, expr: ExprId) -> Option<&str> {
    facts.literal(expr).or_else(|| Some(facts.last_name(expr)?.as_str())).filter(|name| !name.contains("Request"))
}

/// The type as it is written, which is all there is if it is generated in the build.
fn declared_type(graph: &CodeGraph, variable: At) -> Option<Name> {
    if let Some(symbol) = graph.symbol_at(variable.file, variable.expr) {
        return graph.facts(graph[symbol].file).last_name(graph.def(symbol)?.declared);
    }
    let facts = graph.facts(variable.file);
    let binding = facts.local_binding(variable.expr)?;
    let declared = match binding.bound {
        Bound::Local { declared, .. } => declared,
        Bound::Param(position) => facts[binding.scope].callable.as_ref()?.params.get(position as usize)?.declared,
        _ => return None,
    };
    facts.last_name(declared)
}
