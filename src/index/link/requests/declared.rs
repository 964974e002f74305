//! Requests whose URL and method are simply written down: on the methods of a client's interface, in forms, and
//! as a chain of members.

use super::address::{Address, HOLE};
use super::choice::{Method, Wanted};
use super::frames::{Follower, Seen};
use super::index::Index;
use super::rules::{self, AnnotationRule};
use super::spelling::Speller;
use crate::graph::system::{Request, Tie};
use crate::graph::{Confidence, FileId, SymbolId};
use crate::index::facts::{Expr, ExprId, special};
use crate::index::frameworks::Words;
use crate::index::link::values::{self, At};
use crate::index::link::{Context, Mark};
use rustc_hash::FxHashSet;

/// `declares_route` holds the file and line of each route, since servers use the same annotations.
pub fn by_annotations(context: &Context, index: &Index, declares_route: &FxHashSet<(FileId, u32)>) -> Vec<Request> {
    let graph = context.graph;
    let mut requests = Vec::new();
    for framework in context.frameworks {
        for rule in framework.requests.iter().flat_map(|requesting| &requesting.annotations) {
            for mark in rule.names.iter().flat_map(|name| context.lookup.decorators(name)) {
                let by = graph.tie_at(mark.symbol);
                let is_route = rule.owners.is_empty() && declares_route.contains(&(by.file, by.line));
                if framework.families.has(graph[by.file].family) && !is_route {
                    requests.extend(annotated(context, index, rule, mark).unwrap_or_default());
                }
            }
        }
    }
    requests
}

fn annotated(context: &Context, index: &Index, rule: &AnnotationRule, mark: &Mark) -> Option<Vec<Request>> {
    let graph = context.graph;
    let client = graph
        .owner(mark.symbol)
        .filter(|&owner| graph[mark.symbol].kind.is_callable() && is_abstract(context, owner))?;
    if !rule.owners.is_empty() {
        annotation(context, client, &rule.owners)?;
    }
    let read = |at: At, places: &Words, read| {
        Speller::new(Follower::new(context, None), &index.names).slot(&Seen::new(at), places, read)?.into_iter().next()
    };
    let path = read(mark.at, &rule.url, Speller::settled);
    let path = if rule.prefixes.is_empty() { path? } else { path.unwrap_or_default() };
    // Feign writes both in one text.
    let (line_verb, path) = match path.split_once(' ') {
        Some((verb, rest)) => (rules::verb(verb), rest),
        None => (None, path.as_str()),
    };
    let verb = (line_verb)
        .or_else(|| rules::verb(&read(mark.at, &rule.method, Speller::method)?))
        .or_else(|| rules::verb_in(&graph.facts(mark.at.file).last_name(mark.at.expr)?));

    let mut url = String::new();
    for prefix in &rule.prefixes {
        let Some(at) = annotation(context, client, &prefix.names) else { continue };
        let service = || Some(format!("http://{}", read(at, &prefix.service, Speller::settled)?));
        let written = read(at, &prefix.url, Speller::settled).or_else(service);
        // `${orders.url}` is a setting.
        url.extend(written.map(|text| if text.starts_with(['$', '#']) { format!("{HOLE}/") } else { text + "/" }));
    }
    url.push_str(path);
    let by = Tie { confidence: Confidence::Inferred, ..graph.tie_at(mark.symbol) };
    Some(matched(context, index, by, &url, Method::Known(verb.unwrap_or("GET"))))
}

fn is_abstract(context: &Context, class: SymbolId) -> bool {
    let symbol = &context.graph[class];
    symbol.kind.is_contract() || symbol.flags.contains(crate::graph::DefFlags::ABSTRACT)
}

fn annotation(context: &Context, symbol: SymbolId, names: &Words) -> Option<At> {
    let file = context.graph[symbol].file;
    let facts = context.graph.facts(file);
    let mut all = facts.items(context.graph.def(symbol)?.decorators).iter();
    all.find(|&&expr| facts.last_name(expr).is_some_and(|name| names.has(&name))).map(|&expr| At::new(file, expr))
}

/// The forms and links of templates and components.
pub fn by_forms(context: &Context, index: &Index) -> Vec<Request> {
    let mut requests = Vec::new();
    for form in context.lookup.calls(special::FORM) {
        let &[url, method, ..] = context.graph.facts(form.file).arguments(form.site.expr) else { continue };
        let mut speller = Speller::new(Follower::new(context, None), &index.names);
        let verb = speller.text(&Seen::new(form.at().with(method))).first().and_then(|text| rules::verb(text));
        let by = context.tie(form.file, &form.site, Confidence::Inferred);
        for url in speller.text(&Seen::new(form.at().with(url))) {
            if url.contains('/') && !url.starts_with('#') {
                requests.extend(matched(context, index, by, &url, verb.map_or(Method::Unknown, Method::Known)));
            }
        }
    }
    requests
}

/// `client.orders[":id"].$get()`, whose path is the members that lead to the call.
pub fn by_members(context: &Context, index: &Index) -> Vec<Request> {
    let mut requests = Vec::new();
    for rules in context.frameworks.iter().filter_map(|framework| framework.requests.as_ref()) {
        for (name, call) in
            rules.on_members.iter().flat_map(|name| context.lookup.calls(name).iter().map(move |it| (name, it)))
        {
            let facts = context.graph.facts(call.file);
            let member = |link: ExprId| match facts[link] {
                Expr::Member { of, name, .. } => Some((of, name.as_str())),
                Expr::Index { of, key } => Some((of, facts.literal(key)?)),
                _ => None,
            };
            let members =
                std::iter::successors(values::receiver(facts, call.site.expr).and_then(member), |&(of, _)| member(of));
            let mut segments: Vec<&str> =
                members.map(|(_, name)| name).take_while(|name| !rules.clients.has(name)).collect();
            segments.retain(|&segment| segment != "index");
            segments.reverse();
            if let Some(verb) = rules::verb(name.trim_start_matches('$')).filter(|_| !segments.is_empty()) {
                let by = context.tie(call.file, &call.site, Confidence::Inferred);
                requests.extend(matched(context, index, by, &format!("/{}", segments.join("/")), Method::Known(verb)));
            }
        }
    }
    requests
}

fn matched(context: &Context, index: &Index, by: Tie, url: &str, method: Method) -> Vec<Request> {
    let address = Address::parse(url);
    let wanted = Wanted { address: &address, method, file: by.file, is_test: context.graph.is_test(by.symbol) };
    let choices = wanted.choose(context.graph, index).into_iter();
    choices.map(|choice| Request { by: Tie { confidence: choice.confidence, ..by }, route: choice.route }).collect()
}
