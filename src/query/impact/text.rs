//! An impact as text.

use super::{Consequences, Dependent, FeatureHit, Impact, RouteHit, WorkerHit};
use crate::base::text::first_of;
use crate::graph::Via;
use crate::graph::system::RouteKind;
use crate::query::{Answer, Lines, PartRef};
use rustc_hash::FxHashSet;

/// How many targets, features, routes and tests the text names; the JSON has all.
const SHOWN: usize = 10;

impl Answer for Impact {
    fn write(&self, out: &mut Lines) {
        let mut seen = FxHashSet::default();
        let parts: Vec<&PartRef> = self.parts.iter().filter(|part| seen.insert(&part.id)).collect();
        let mut titles: Vec<String> = parts.iter().take(SHOWN).map(|part| part.title()).collect();
        for target in self.targets.iter().take(SHOWN - titles.len()) {
            let is_first = titles.is_empty();
            titles.push(if is_first {
                target.title(out)
            } else {
                format!("{} {}", target.kind.as_str(), target.placed(out))
            });
        }
        match titles.as_slice() {
            [title] => out.line(format_args!("Impact of {title}")),
            all => out.section("Joint impact of", parts.len() + self.targets.len(), all),
        }
        for part in &self.namesakes {
            out.line(format_args!("For the {} of that name, ask about `{}`.", part.kind, part.id));
        }
        self.consequences.write(out);
    }
}

impl Answer for Consequences {
    fn write(&self, out: &mut Lines) {
        out.line(format_args!("Risk: {} ({})", self.risk.as_str(), self.reasons.join("; ")));
        if self.window.offset > 0 {
            return self.write_dependents(out);
        }
        out.notes(&self.notes);
        self.write_dependents(out);
        if !self.features.is_empty() {
            let label = |it: &FeatureHit| format!("{} ({})", it.name, it.dependents);
            let names: Vec<String> = self.features.iter().map(label).collect();
            out.heading(format_args!("Features: {}", first_of(&names, SHOWN)));
        }
        if !self.services.is_empty() {
            out.heading(format_args!("Services: {}", first_of(&self.services, SHOWN)));
        }
        let (screens, routes): (Vec<_>, Vec<_>) = self.routes.iter().partition(|route| route.kind == RouteKind::Page);
        out.list("Routes", &routes, SHOWN, |route, out| route_line(route, out));
        out.list("Screens", &screens, SHOWN, |screen, out| route_line(screen, out));
        out.list("Workers", &self.workers, SHOWN, worker_line);
        out.list("Tests to run", &self.tests, SHOWN, |test, out| {
            format!("{}  {}", out.place(&test.path, test.line), way(test.depth, test.guess))
        });
        self.named.write(out);
        if !self.unseen.is_empty() {
            out.heading("Not seen");
        }
        self.unseen.iter().for_each(|gap| out.item(&gap.text));
    }
}

impl Consequences {
    fn write_dependents(&self, out: &mut Lines) {
        for group in self.dependents.chunk_by(|a, b| a.depth == b.depth) {
            let depth = group[0].depth as usize;
            let shared = Some(&group[0].on).filter(|&on| {
                group.len() == self.by_depth[depth - 1] && group.len() > 1 && group.iter().all(|other| other.on == *on)
            });
            let shared_text = shared.map(|on| format!(", on {on}")).unwrap_or_default();
            out.heading(format_args!("Depth {depth} ({}){shared_text}", self.by_depth[depth - 1]));
            for Dependent { symbol, via, on, at_path, at_line, guess, .. } in group {
                let manner = match shared {
                    None => format!("  {} {on}", verb(*via)),
                    Some(_) if *via == Via::Call => String::new(),
                    Some(_) => format!("  {} it", verb(*via)),
                };
                let place = out.place(at_path, *at_line);
                out.item(format_args!("{}{manner}{}", symbol.at(&place), if *guess { " (guess)" } else { "" }));
            }
        }
        out.window(&self.window);
        if self.beyond > 0 {
            out.line(format_args!("{} more beyond depth {}.", self.beyond, self.depth));
        }
    }
}

fn route_line(RouteHit { label, path, line, depth, guess, .. }: &RouteHit, out: &mut Lines) -> String {
    format!("{label}  {}  {}", out.place(path, *line), way(*depth, *guess))
}

fn worker_line(WorkerHit { name, kind, trigger, at, service, depth, guess }: &WorkerHit, out: &mut Lines) -> String {
    let kind: &str = kind.into();
    let service = service.as_ref().map(|service| format!(" in {service}")).unwrap_or_default();
    format!("{name}{service}  {kind} {trigger}  {}  {}", out.place(&at.path, at.line), way(*depth, *guess))
}

fn way(depth: u32, is_guess: bool) -> String {
    let way = if depth == 0 { "changed".into() } else { format!("depth {depth}") };
    if is_guess { way + " (guess)" } else { way }
}

/// What the dependent does to what it depends on.
pub fn verb(via: Via) -> &'static str {
    match via {
        Via::Call => "calls",
        Via::Interface => "calls through",
        Via::Callback => "passes",
        Via::Reference => "uses",
        Via::Subtype => "extends",
        Via::Override => "overrides",
        Via::Import => "imports",
        Via::Request => "requests",
        Via::Trigger => "triggers",
        Via::Guard => "is guarded by",
        Via::Template => "renders",
        Via::Handler => "handles",
        Via::Read => "reads",
        Via::Write => "writes",
    }
}
