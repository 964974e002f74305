//! The places at which a rule says that a template is rendered, and the templates that each of them names.

use super::Finder;
use super::catalog::{Catalog, Place, without_extensions};
use super::rules::{Rule, Within};
use crate::base::paths;
use crate::graph::{Confidence, DefId, FileId, SymbolId, SymbolKind, Visibility};
use crate::index::CodeGraph;
use crate::index::facts::{Context, Expr, ExprId, SiteKind};
use crate::index::link::values::{self, At, Value};
use crate::index::link::{CallSite, classes, slots};
use crate::index::resolve::TypeName;

pub struct Origin {
    pub from: SymbolId,
    pub line: u32,
    /// The call or decorator.
    pub call: Option<At>,
    /// What gives the template's name.
    pub name: Option<At>,
}

impl Origin {
    fn implicit(graph: &CodeGraph, from: SymbolId) -> Self {
        Self { from, line: graph[from].line, call: None, name: None }
    }

    /// The type that it is, or is a member of.
    pub fn class(&self, graph: &CodeGraph) -> Option<SymbolId> {
        graph.lineage(self.from).find(|&around| graph[around].kind.is_type())
    }
}

pub fn find(finder: Finder, catalog: &Catalog, rule: &Rule) -> Vec<Origin> {
    let Finder { context, graph, framework, .. } = finder;
    let mut origins = Vec::new();
    let mut add_call = |from: SymbolId, line: u32, call: At| {
        let name = rule.template.argument(graph.facts(call.file), call.expr).map(|name| call.with(name));
        if name.is_some() || rule.optional {
            origins.push(Origin { from, line, call: Some(call), name });
        }
    };
    for call in rule.calls.iter().flat_map(|name| context.lookup.calls(name)) {
        add_call(context.owner(call.file, &call.site), call.site.line, call.at());
    }
    for mark in rule.decorators.iter().flat_map(|name| context.lookup.decorators(name)) {
        add_call(mark.symbol, graph[mark.symbol].line, mark.at);
    }
    if !rule.assigned.is_empty() {
        context.files(framework).into_iter().for_each(|file| add_assignments(finder, rule, file, &mut origins));
    }
    for function in returning_names(finder, rule) {
        let file = graph[function].file;
        for (_, site) in graph.facts(file).sites_of(graph[function].def) {
            if site.kind == SiteKind::Return && !site.context.contains(Context::CLOSURE) {
                origins.push(Origin {
                    from: function,
                    line: site.line,
                    call: None,
                    name: Some(At::new(file, site.expr)),
                });
            }
        }
    }
    origins.extend(by_convention(finder, catalog, rule).into_iter().map(|from| Origin::implicit(graph, from)));
    let through_wrappers: Vec<Origin> = origins.iter().flat_map(|origin| callers_that_name(finder, origin)).collect();
    origins.extend(through_wrappers);
    origins.retain(|origin| {
        let file = graph[origin.from].file;
        let place = if catalog.files.binary_search(&file).is_ok() { Within::Templates } else { Within::Code };
        context.applies(framework, file) && rule.within.is_none_or(|within| within == place)
    });
    origins
}

/// Where the template's name is a parameter, the calls that give it.
fn callers_that_name(Finder { context, graph, .. }: Finder, origin: &Origin) -> Vec<Origin> {
    let Some(Value::Param(param)) = origin.name.map(|name| values::follow(graph, name)) else { return Vec::new() };
    let scope = &graph.facts(param.file)[param.scope];
    let Some((def, callable)) = scope.def.zip(scope.callable.as_ref()) else { return Vec::new() };
    let wrapper = graph.symbol_of(param.file, def);
    let position = param.position as usize;
    let caller = |call: &CallSite| {
        let facts = graph.facts(call.file);
        let by_name = slots::named(facts, call.site.expr, &callable.params.get(position)?.name).next();
        let name = call.at().with(slots::positional(facts, call.site.expr).nth(position).or(by_name)?);
        let from = context.owner(call.file, &call.site);
        values::text(graph, name).map(|_| Origin { from, line: call.site.line, call: None, name: Some(name) })
    };
    let calls = context.lookup.calls(graph.name(wrapper)).iter();
    calls.filter(|call| call.outcome.sure_target() == Some(wrapper)).filter_map(caller).collect()
}

fn add_assignments(Finder { context, graph, .. }: Finder, rule: &Rule, file: FileId, origins: &mut Vec<Origin>) {
    let facts = graph.facts(file);
    for (def, id) in facts.defs.iter().zip((0..).map(DefId::at)) {
        if def.kind.is_value() && rule.assigned.has(&def.name) {
            let from = graph.owner(graph.symbol_of(file, id));
            let name = Some(At::new(file, def.value));
            origins.extend(from.map(|from| Origin { from, line: def.line, call: None, name }));
        }
    }
    for site in &facts.sites {
        if let SiteKind::Write { value } = site.kind
            && facts.last_name(site.expr).is_some_and(|name| rule.assigned.has(&name))
        {
            let name = Some(At::new(file, value));
            origins.push(Origin { from: context.owner(file, site), line: site.line, call: None, name });
        }
    }
}

/// The functions whose results are the names of templates.
fn returning_names(Finder { context, graph, .. }: Finder, rule: &Rule) -> Vec<SymbolId> {
    let mut functions = Vec::new();
    if !rule.returned_by.is_empty() {
        let is_named =
            |&symbol: &SymbolId| graph[symbol].kind.is_callable() && rule.returned_by.has(graph.name(symbol));
        functions.extend(graph.symbol_ids().filter(is_named));
    }
    let is_exempt = |symbol: SymbolId| {
        let facts = graph.facts(graph[symbol].file);
        let mut decorators = graph.def(symbol).into_iter().flat_map(|def| facts.items(def.decorators));
        decorators.any(|&decorator| facts.last_name(decorator).is_some_and(|name| rule.unless.has(&name)))
    };
    for mark in rule.returned_in.iter().flat_map(|name| context.lookup.decorators(name)) {
        if !is_exempt(mark.symbol) {
            let methods = graph.children(mark.symbol).filter(|&member| graph[member].kind.is_callable());
            functions.extend(methods.filter(|&method| !is_exempt(method)));
        }
    }
    functions
}

/// What renders a template without naming it.
fn by_convention(Finder { context, graph, .. }: Finder, catalog: &Catalog, rule: &Rule) -> Vec<SymbolId> {
    let types = || graph.symbol_ids().filter(|&symbol| graph[symbol].kind.is_type());
    let mut found = Vec::new();
    if let Some(names) = &rule.types {
        found.extend(types().filter(|&class| names.fit(graph.name(class))));
    }
    if let Some(names) = &rule.actions {
        let members = types().filter(|&class| names.fit(graph.name(class))).flat_map(|class| graph.children(class));
        found.extend(members.filter(|&member| {
            graph[member].kind == SymbolKind::Method && graph[member].visibility == Visibility::Public
        }));
    }
    let heirs = rule.heirs.iter().flat_map(|base| context.lookup.heirs(base));
    found.extend(heirs.filter(|&heir| rule.unless.iter().all(|name| classes::member(graph, heir, name).is_none())));
    if let Some(files) = &rule.templates {
        found.extend(catalog.files.iter().filter(|&&file| files.fit(graph.path(file))).map(|&file| graph[file].symbol));
    }
    found
}

pub fn templates(finder: Finder, catalog: &Catalog, rule: &Rule, origin: &Origin) -> Vec<(FileId, Confidence)> {
    let graph = finder.graph;
    let find = |name: &str| {
        let places: Vec<Place> = rule.paths.iter().flat_map(|path| places(finder, origin, path, name)).collect();
        catalog.find(&places, graph.path(graph[origin.from].file))
    };
    let names = origin.name.map(|name| names_in(graph, name)).unwrap_or_default();
    match origin.name {
        _ if !names.is_empty() => names.iter().flat_map(|name| find(name)).collect(),
        Some(record) if rule.records => {
            let Some(one) = record_name(graph, record) else { return Vec::new() };
            let found = find(&format!("{}/{one}", cruet::to_plural(&one)));
            found.into_iter().map(|(template, _)| (template, Confidence::Guess)).collect()
        }
        Some(argument) if !rule.optional || is_text(finder, argument) => Vec::new(),
        _ => {
            let action = graph.name(origin.from);
            let as_written = find(action);
            if as_written.is_empty() { action.strip_suffix("Async").map(find).unwrap_or_default() } else { as_written }
        }
    }
}

/// Each text that an expression may be.
fn names_in(graph: &CodeGraph, at: At) -> Vec<String> {
    let At { file, expr } = values::follow_expr(graph, at);
    let facts = graph.facts(file);
    let options: Vec<ExprId> = match facts[expr] {
        Expr::Either(options) => facts.items(options).to_vec(),
        Expr::Call { .. } if facts.last_name(expr).is_some_and(|name| name == "nameof") => {
            return facts
                .arguments(expr)
                .iter()
                .filter_map(|&named| Some(facts.last_name(named)?.to_string()))
                .collect();
        }
        _ => vec![expr],
    };
    options.into_iter().flat_map(|option| values::texts(graph, At::new(file, option))).collect()
}

/// `story` for `@stories` and for `user.story`.
fn record_name(graph: &CodeGraph, at: At) -> Option<String> {
    let facts = graph.facts(at.file);
    let name = facts.last_name(at.expr).filter(|_| !matches!(facts[at.expr], Expr::New { .. }))?;
    Some(cruet::to_singular(name.trim_start_matches('@')))
}

fn is_text(Finder { context, .. }: Finder, at: At) -> bool {
    let types = context.types(at.file).of_value(at.expr);
    types.iter().any(|found| matches!(found.name, TypeName::Library(path) if path.eq_ignore_ascii_case("string")))
}

/// Fills in one of a rule's paths.
fn places(Finder { graph, views, .. }: Finder, origin: &Origin, pattern: &str, name: &str) -> Vec<Place> {
    let path = graph.path(graph[origin.from].file);
    // A fragment follows `::` in a template's name.
    let name = name.split(" ::").next().unwrap_or(name).trim_start_matches(['~', '/']);
    let name = if views.dotted { name.replace('.', "/") } else { name.into() };
    let (folder, last) = name.split_at(name.len() - paths::file_name(&name).len());
    let filled = pattern
        .replace("{_name}", &format!("{folder}_{last}"))
        .replace("{name}", &name)
        .replace("{stem}", paths::file_name(without_extensions(path)));
    if let Some(relative) = filled.strip_prefix("{here}/") {
        return paths::join(paths::folder(path), relative).map(Place::Exact).into_iter().collect();
    }
    if let Some(relative) = filled.strip_prefix("{around}/") {
        return paths::ancestors(path).filter_map(|folder| paths::join(folder, relative)).map(Place::Exact).collect();
    }
    let class = origin.class(graph);
    if filled.contains("{owner}") {
        let mut owners = class.map(|class| classes::with_bases(graph, class)).unwrap_or_default();
        // A type that renders by its name alone leaves the rest to its bases.
        owners.truncate(if class == Some(origin.from) && origin.name.is_none() { 1 } else { owners.len() });
        let folder_of = |owner: SymbolId| {
            let name = graph.qualified_name(owner);
            let mut suffixes = views.suffix.split_whitespace();
            let parts = suffixes.find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name).split('.');
            let parts: Vec<String> =
                parts.map(|part| if views.snake { cruet::to_snake_case(part) } else { part.into() }).collect();
            parts.join("/")
        };
        return owners.into_iter().map(|owner| Place::Below(filled.replace("{owner}", &folder_of(owner)))).collect();
    }
    if filled.contains("{model}") {
        let model = class.and_then(|class| values::class(graph, model_of(graph, views, class)?));
        let place = |model: SymbolId| {
            let mut folders = paths::ancestors(graph.path(graph[model].file)).map(paths::file_name);
            let app = folders.find(|&folder| folder != "models").unwrap_or_default();
            Place::Below(filled.replace("{app}", app).replace("{model}", graph.name(model)))
        };
        return model.map(place).into_iter().collect();
    }
    vec![if pattern == "{name}" { Place::Anywhere(filled) } else { Place::Below(filled) }]
}

/// The expression that names the model of a view.
pub fn model_of(graph: &CodeGraph, views: &super::Views, class: SymbolId) -> Option<At> {
    field_value(graph, class, &views.context.models.as_ref()?.field)
}

pub fn field_value(graph: &CodeGraph, class: SymbolId, name: &str) -> Option<At> {
    let field = classes::member(graph, class, name)?;
    Some(At::new(graph[field].file, graph.def(field)?.value.known()?))
}
