//! The code that all of a framework's templates can name: helpers, filters, tags, pipes and components.

use super::Finder;
use super::catalog::Catalog;
use super::rules::Offer;
use crate::graph::{Name, SymbolId, SymbolKind};
use crate::index::link::values::{self, At, Value};
use crate::index::link::{classes, slots};
use crate::index::resolve::{Offered, Scenes};

pub fn add(finder: Finder, catalog: &Catalog, scenes: &mut Scenes) {
    let Finder { context, graph, views, .. } = finder;
    let mut users = catalog.files.clone();
    for offer in views.offers.iter().filter(|offer| !offer.inline.is_empty()) {
        let marks = offer.decorators.iter().flat_map(|name| context.lookup.decorators(name));
        let inline = marks.filter(|mark| offer.inline.argument(graph.facts(mark.at.file), mark.at.expr).is_some());
        users.extend(inline.map(|mark| mark.at.file));
    }
    if users.is_empty() || views.offers.is_empty() {
        return;
    }
    for file in users {
        scenes.of_files.entry(file).or_default();
    }
    for offer in &views.offers {
        for (name, symbol) in offered(finder, offer) {
            let target = offer.member.as_ref().and_then(|member| classes::member(graph, symbol, member));
            let symbol = &graph[target.unwrap_or(symbol)];
            let Some(def) = symbol.def.filter(|_| context.applies(finder.framework, symbol.file)) else { continue };
            let name = Name::from(&format!("{}{name}", offer.prefix));
            scenes
                .offered
                .entry((graph[symbol.file].family, name))
                .or_default()
                .push(Offered { file: symbol.file, def });
        }
    }
}

fn offered(Finder { context, graph, framework, .. }: Finder, offer: &Offer) -> Vec<(String, SymbolId)> {
    let written_name = |call: At| {
        let name = offer.name.argument(graph.facts(call.file), call.expr)?;
        values::text(graph, call.with(name))
    };
    let own_name = |symbol: SymbolId| match graph[symbol].kind.is_type() {
        true => cruet::to_camel_case(graph.name(symbol)),
        false => graph.name(symbol).to_owned(),
    };
    let mut found = Vec::new();
    if let Some(files) = &offer.files {
        for file in context.files(framework).into_iter().filter(|&file| files.fit(graph.path(file))) {
            let methods = graph.symbols_in(file).filter(|&symbol| graph[symbol].kind == SymbolKind::Method);
            found.extend(methods.map(|method| (own_name(method), method)));
        }
    }
    for mark in offer.decorators.iter().flat_map(|name| context.lookup.decorators(name)) {
        let name = written_name(mark.at);
        if offer.selectors {
            found.extend(name.iter().flat_map(|selector| selector_names(selector)).map(|name| (name, mark.symbol)));
        } else {
            found.push((name.unwrap_or_else(|| own_name(mark.symbol)), mark.symbol));
        }
    }
    for call in offer.calls.iter().flat_map(|name| context.lookup.calls(name)) {
        let function = offer.function.argument(graph.facts(call.file), call.site.expr);
        if let Some(Value::Symbol(function)) = function.map(|function| values::follow(graph, call.at().with(function)))
        {
            found.push((written_name(call.at()).unwrap_or_else(|| own_name(function)), function));
        }
    }
    for call in offer.lists.iter().flat_map(|name| context.lookup.calls(name)) {
        let facts = graph.facts(call.file);
        let class = context.owner(call.file, &call.site);
        for name in slots::positional(facts, call.site.expr).filter_map(|name| facts.literal(name)) {
            found.extend(classes::member(graph, class, name).map(|method| (name.to_owned(), method)));
        }
    }
    found
}

/// `<app-cart>` and `[appCart]` for `app-cart, button[appCart]`. Of several attributes, the last tells most.
fn selector_names(selectors: &str) -> impl Iterator<Item = String> {
    selectors.split(',').map(|selector| {
        let selector = selector.split(':').next().unwrap_or(selector).trim();
        match selector.rsplit_once('[') {
            Some((_, attribute)) => format!("[{}]", attribute.trim_end_matches(']')),
            None => format!("<{selector}>"),
        }
    })
}
