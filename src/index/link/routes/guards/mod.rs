//! What runs before a route's handler and may turn the request away, in the order in which it runs.

mod application;
mod body;
mod configured;
mod controllers;
mod delegates;
mod filters;
mod limits;
mod matchers;
mod middleware;
mod patterns;
mod reading;
mod rules;
mod spelling;
mod words;

pub use body::Body;
pub use middleware::{Use, hoist, note};
pub use rules::GuardRule;
pub use words::{is_about_access, is_entry, is_question};

use super::groups::Hop;
use super::packages::Packages;
use super::routers::Routers;
use super::rules::{DISPATCHERS, Routing};
use super::syntax;
use crate::graph::system::{Guard, Handler, Place, Route};
use crate::graph::{FileId, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::Expr;
use crate::index::link::values::At;
use crate::index::link::{Context, classes};
use application::Global;
use limits::Limited;
use matchers::RuleList;
use middleware::Middleware;
use reading::{Reading, Source, Step};
use rules::{Keep, Position};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::LazyLock;

/// A route, with what is known of how it came about.
pub struct Subject<'s> {
    pub route: &'s Route,
    /// The controller that serves it, which may have inherited the handler.
    pub class: Option<SymbolId>,
    pub action: &'s str,
    /// The call that declares it.
    pub call: Option<At>,
    /// The routers that lead to it, outermost first.
    pub trail: &'s [Hop],
    /// What the application puts before all its paths.
    pub app_prefix: &'s str,
    /// The calls around a handler that no call declares.
    pub wrappers: &'s [At],
}

impl<'s> Subject<'s> {
    pub fn new(route: &'s Route) -> Self {
        Self { route, class: None, action: "", call: None, trail: &[], app_prefix: "", wrappers: &[] }
    }

    fn inner_path(&self) -> &str {
        self.route.path.strip_prefix(self.app_prefix).unwrap_or(&self.route.path)
    }

    pub fn function(&self, graph: &CodeGraph) -> Option<SymbolId> {
        self.route.handler.symbol().filter(|&handler| !graph[handler].kind.is_type())
    }
}

pub struct Guards<'c, 'g> {
    reading: Reading<'c, 'g>,
    packages: &'c Packages<'g>,
    globals: Vec<Global>,
    matchers: Vec<RuleList>,
    /// Each rule for a field, with the settings that give its default.
    fields: Vec<(&'static GuardRule, Vec<Global>)>,
    middleware: Middleware,
    callbacks: FxHashMap<SymbolId, Vec<Limited>>,
}

impl<'c, 'g> Guards<'c, 'g> {
    pub fn new(
        context: &'c Context<'g>,
        routing: &'static Routing,
        files: &'c [FileId],
        packages: &'c Packages<'g>,
    ) -> Self {
        let reading = Reading::new(context, routing, files);
        Self {
            globals: application::find(&reading, packages),
            matchers: matchers::find(&reading),
            fields: reading.rules(Position::Field).map(|rule| (rule, application::defaults(&reading, rule))).collect(),
            reading,
            packages,
            middleware: Middleware::default(),
            callbacks: FxHashMap::default(),
        }
    }

    pub fn of(&mut self, routers: Option<&Routers>, subject: &Subject) -> Vec<Guard> {
        let mut steps = matchers::steps_for(&self.reading, &self.matchers, self.packages, subject);
        steps.extend(self.globals.iter().flat_map(|global| global.steps_for(self.packages, subject)).cloned());
        if let Some(routers) = routers {
            steps.extend(self.middleware.above(&self.reading, routers, subject));
        }
        if let Some(call) = subject.call {
            steps.extend(middleware::of_declaration(&self.reading, call, subject.route));
        }
        steps.extend(middleware::of_wrappers(&self.reading, subject.wrappers));
        let mut checks = Vec::new();
        if subject.route.is_page() {
            steps.extend(self.in_page(subject.route.file));
        } else {
            steps.extend(self.of_handler(subject));
            checks = self.in_handler(subject);
            let function = subject.function(self.reading.graph);
            checks.extend(function.into_iter().flat_map(|function| delegates::guards(&self.reading, function)));
        }
        let mut guards = without_removed(steps);
        guards.extend(checks);
        let mut seen = FxHashSet::default();
        guards.retain(|guard| seen.insert(guard.name.clone()));
        guards
    }

    /// The guards in a value that a screen lists, each of which is one by its place.
    pub fn listed(&self, given: At, place: Place) -> Vec<Guard> {
        static LISTED: LazyLock<GuardRule> = LazyLock::new(|| GuardRule { keep: Keep::All, ..GuardRule::default() });
        self.reading.read(Source::new(&LISTED, place), given).into_iter().map(|step| step.guard).collect()
    }

    /// From a call such as `definePageMeta` in the file of a screen.
    fn in_page(&self, file: FileId) -> Vec<Step> {
        let graph = self.reading.graph;
        if self.reading.rules(Position::Page).next().is_none() {
            return Vec::new();
        }
        let calls = graph.outcomes(file).iter().map(|&(site, _)| At::new(file, graph.facts(file)[site].expr));
        calls.flat_map(|call| self.reading.of_call(Position::Page, call)).collect()
    }

    fn of_handler(&mut self, subject: &Subject) -> Vec<Step> {
        let reading = &self.reading;
        let graph = reading.graph;
        let function = subject.function(graph);
        let mut steps = Vec::new();
        let mut decorated = Vec::new();
        if let Some(class) = subject.class {
            let callbacks = self.callbacks.entry(class).or_insert_with(|| controllers::callbacks(reading, class));
            steps.extend(
                callbacks
                    .iter()
                    .filter(|callback| callback.covers(subject))
                    .flat_map(|callback| callback.steps.clone()),
            );
            decorated = controllers::outermost_first(graph, class);
            // What is on the one way into a class is on all its methods.
            decorated.extend(DISPATCHERS.iter().filter_map(|name| classes::member(graph, class, name)));
        }
        if let Some(function) = function {
            let replaced: Vec<SymbolId> = classes::with_overridden(graph, function).collect();
            let inherits = !reading.routing.annotations.is_empty() && subject.call.is_none();
            decorated.extend(replaced.into_iter().take(if inherits { usize::MAX } else { 1 }).rev());
        }
        steps.extend(controllers::of_decorators(reading, &decorated));
        for (rule, defaults) in &self.fields {
            match controllers::of_field(reading, rule, function, subject.class) {
                Some(own) => steps.extend(own),
                None => {
                    steps.extend(defaults.iter().flat_map(|default| default.steps_for(self.packages, subject)).cloned())
                }
            }
        }
        steps.extend(function.into_iter().flat_map(|function| controllers::of_parameters(reading, function)));
        steps
    }

    fn in_handler(&self, subject: &Subject) -> Vec<Guard> {
        let graph = self.reading.graph;
        match (&subject.route.handler, subject.call) {
            (Handler::Inline(_), Some(call)) => {
                let is_closure = |argument: &At| matches!(graph.facts(call.file)[argument.expr], Expr::Function(_));
                let closure = syntax::arguments(graph, call).into_iter().rfind(is_closure);
                closure.map(|closure| Body::of_closure(graph, closure).checks()).unwrap_or_default()
            }
            _ => subject.function(graph).map(|function| Body::of(graph, function).checks()).unwrap_or_default(),
        }
    }
}

/// A step that skips removes those of its name before it; one that lifts, those of some names anywhere.
fn without_removed(steps: Vec<Step>) -> Vec<Guard> {
    let mut kept: Vec<Step> = Vec::new();
    for step in steps {
        if step.rule.skips {
            kept.retain(|earlier| earlier.key != step.key);
        } else if step.rule.first {
            kept.insert(0, step);
        } else {
            kept.push(step);
        }
    }
    let lifted: Vec<&str> = kept.iter().flat_map(|step| step.rule.lifts.iter()).collect();
    kept.into_iter().filter(|step| !lifted.contains(&step.key.as_str())).map(|step| step.guard).collect()
}
