//! Lists of rules such as `requestMatchers("/admin/**").hasRole("ADMIN")`, of which the first that fits a path counts.

use super::Subject;
use super::configured::{Configured, Listing};
use super::filters::{self, Filter};
use super::limits::Target;
use super::patterns::Pattern;
use super::reading::{Reading, Source, Step};
use super::rules::{GuardRule, Position};
use super::spelling::{bare, spelled};
use crate::base::order::Order;
use crate::graph::{DefId, FileId};
use crate::index::CodeGraph;
use crate::index::facts::{Bound, Expr};
use crate::index::link::routes::packages::Packages;
use crate::index::link::routes::rules::method_named;
use crate::index::link::routes::syntax;
use crate::index::link::values::{self, At};

/// The rules that one function sets up.
pub struct RuleList {
    file: FileId,
    owner: Option<DefId>,
    /// The paths to which the whole list is limited.
    only: Vec<Target>,
    filters: Vec<Filter>,
    entries: Vec<Entry>,
}

struct Entry {
    paths: Paths,
    verdict: Step,
}

#[derive(Default)]
struct Paths {
    targets: Vec<Target>,
    /// What gives those that are known only when the program runs.
    unknown: Option<String>,
    /// The setting that gives them, if one does.
    configured: Option<Configured>,
    methods: Vec<String>,
}

/// Those that are limited to some paths come first.
pub fn find(reading: &Reading) -> Vec<RuleList> {
    let graph = reading.graph;
    let mut lists: Vec<RuleList> = Vec::new();
    for rule in reading.rules(Position::Matcher) {
        for call in reading.calls(rule) {
            let Some(entry) = entry(reading, rule, call) else { continue };
            let owner = values::site_of(graph, call).and_then(|site| site.owner);
            match lists.last_mut().filter(|list| (list.file, list.owner) == (call.file, owner)) {
                Some(list) => list.entries.push(entry),
                None => {
                    let only = limits(reading, rule, call.file, owner);
                    let filters = filters::find(reading, rule, call.file, owner);
                    lists.push(RuleList { file: call.file, owner, only, filters, entries: vec![entry] });
                }
            }
        }
    }
    lists.order_by(|list| list.only.is_empty());
    lists
}

/// The filters, then the verdict of the first entry that fits, after those of earlier ones whose paths are not known.
pub fn steps_for(reading: &Reading, lists: &[RuleList], packages: &Packages, subject: &Subject) -> Vec<Step> {
    let fits = |targets: &[Target]| targets.iter().any(|target| target.is(subject));
    let file = subject.route.file;
    let fitting = || lists.iter().filter(|list| list.only.is_empty() || fits(&list.only));
    let own = fitting().find(|list| packages.of(list.file) == packages.of(file));
    let Some(list) = own.or_else(|| fitting().find(|list| packages.run_together(list.file, file))) else {
        return Vec::new();
    };
    let mut steps: Vec<Step> = list.filters.iter().filter_map(|it| it.step_for(reading, packages, subject)).collect();
    for Entry { paths, verdict } in &list.entries {
        let mut step = verdict.clone();
        if fits(&paths.targets) {
            steps.push(step);
            break;
        }
        let Some(source) = &paths.unknown else { continue };
        match paths.configured.as_ref().map(|list| (list, list.listing(packages, subject, &paths.methods))) {
            Some((list, Listing::Listed(pattern, at))) => {
                // A filter that reads the same list is there for the other paths.
                steps.retain(|filter| !filter.guard.symbol.is_some_and(|class| list.is_read_in(reading.graph, class)));
                step.guard.name += &format!(" ({}: {pattern})", list.setting.name);
                step.guard.at = at;
                steps.push(step);
                break;
            }
            Some((_, Listing::Absent)) => continue,
            Some((list, Listing::Unknown)) => step.guard.name += &format!(" if in {}", list.setting.name),
            None => step.guard.name += &format!(" if in {source}"),
        }
        steps.push(step);
    }
    steps
}

fn entry(reading: &Reading, rule: &'static GuardRule, call: At) -> Option<Entry> {
    let graph = reading.graph;
    let verdict =
        syntax::later_calls(graph, call).next().filter(|&next| rule.when.has(syntax::name_of(graph, next)))?;
    let source = Source::new(rule, syntax::place_of_call(graph, verdict));
    let name = spelled(graph.facts(verdict.file), verdict.expr);
    Some(Entry { paths: paths(reading, call), verdict: source.step(name, None) })
}

fn limits(reading: &Reading, rule: &GuardRule, file: FileId, owner: Option<DefId>) -> Vec<Target> {
    let graph = reading.graph;
    let calls = graph.facts(file).sites_of(owner).map(|(_, site)| At::new(file, site.expr));
    let limiting =
        calls.filter(|&call| rule.only.has(syntax::name_of(graph, call)) && syntax::receiver(graph, call).is_some());
    limiting.flat_map(|call| paths(reading, call).targets).collect()
}

fn paths(reading: &Reading, matcher: At) -> Paths {
    let graph = reading.graph;
    let mut methods = Vec::new();
    let mut texts = Vec::new();
    let mut has_other = false;
    let mut unknown = Vec::new();
    let mut pending = syntax::arguments(graph, matcher);
    for _ in 0..values::MAX_STEPS {
        for item in std::mem::take(&mut pending).into_iter().flat_map(|argument| syntax::listed(graph, argument)) {
            let text = values::text(graph, item);
            if let Some(method) = method_named(text.as_deref().unwrap_or(syntax::name_of(graph, item))) {
                methods.push(method.to_owned());
            } else if let Some(text) = text {
                texts.push(text);
            } else if let Some(configured) = Configured::of(reading, item) {
                unknown.push((source_of(graph, item), Some(configured)));
            } else if values::library_path(graph, item).is_some() {
                // A library's own matcher, for its static files or endpoints, or one that wraps a path.
                has_other = true;
                pending.extend(
                    syntax::arguments(graph, item).into_iter().filter(|&inner| values::text(graph, inner).is_some()),
                );
            } else {
                unknown.push((source_of(graph, item), None));
            }
        }
    }
    if texts.is_empty() && !has_other && unknown.is_empty() {
        texts.push("/**".into());
    }
    let targets = texts.iter().map(|text| path_target(text, &methods)).collect();
    // One list says nothing of the paths that another may add.
    let is_alone = unknown.len() == 1;
    let (unknown, configured) = unknown.into_iter().next().unzip();
    Paths { targets, unknown, configured: configured.flatten().filter(|_| is_alone), methods }
}

pub fn path_target(text: &str, methods: &[String]) -> Target {
    // Here a lone `*` stands for one segment.
    let segments: Vec<&str> = text.split('/').map(|segment| if segment == "*" { "{}" } else { segment }).collect();
    Target::Path { pattern: Pattern::new(&segments.join("/"), false), methods: methods.to_vec() }
}

/// `settings.openPaths`, also for a loop's variable that runs through it.
fn source_of(graph: &CodeGraph, At { file, expr }: At) -> String {
    let facts = graph.facts(file);
    let list = facts.local_binding(expr).and_then(|binding| match binding.bound {
        Bound::Local { value, .. } | Bound::Assigned(value) => match facts[value] {
            Expr::Element(list) => Some(list),
            _ => None,
        },
        _ => None,
    });
    bare(facts, list.unwrap_or(expr))
}
