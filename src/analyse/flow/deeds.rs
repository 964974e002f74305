//! What an application's code does to the world: the writes, messages and outside calls that a flow exists to show.

use super::actions::Action;
use super::timing::timing;
use super::{StepTarget, Tracer, When};
use crate::base::order::Order;
use crate::base::text::{is_among, key_words, split_identifier};
use crate::graph::system::{self, Part, PartTie, Role, System, WorkerKind};
use crate::graph::{Name, SymbolId};
use crate::index::facts::{Context, Expr, FileFacts, LiteralKind, Site, SiteKind};
use crate::index::link::values;

/// So many of one function's refusals are steps.
const MAX_REFUSALS: usize = 4;
/// A longer message is not quoted.
const MAX_MESSAGE_CHARS: usize = 70;
/// Functions that refuse, by throwing or by making the answer that says so.
const REFUSERS: &str = "abort fail raise reject throw forbid forbidden unauthorized badRequest bad_request notFound \
    not_found AbortWithStatus AbortWithStatusJSON HttpResponseForbidden HttpResponseBadRequest HttpResponseNotFound";

/// On the scale of the weights in `actions`.
mod weight {
    pub const DEED: u32 = 150;
    pub const READ: u32 = 55;
    pub const REFUSAL: u32 = 75;
}

pub fn is_deed(system: &System, &PartTie { role, part, by }: &PartTie) -> bool {
    by.confidence.is_sure() && changes_something(system, role, part)
}

/// A model's callback only may run, and counts by what it does itself.
pub fn changes_something(system: &System, role: Role, part: Part) -> bool {
    match role {
        Role::Accesses(action) => action.is_write(),
        Role::Fires | Role::Requests => !is_callback(system, part),
        Role::Uses => matches!(part, Part::Outside(_)),
        Role::Handles | Role::Guards | Role::StandsFor => false,
    }
}

fn is_callback(system: &System, part: Part) -> bool {
    matches!(part, Part::Worker(worker) if system[worker].kind == WorkerKind::Callback)
}

/// The order of what one call does.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Before,
    Access,
    After,
    Committed,
}

/// A callback's trigger tells when it runs: `before_save`, `pre_save`, `saving`, `after_commit`.
fn phase(system: &System, tie: &PartTie) -> Phase {
    let Part::Worker(worker) = tie.part else { return Phase::Access };
    let event = system[worker].trigger.split(' ').next().filter(|_| is_callback(system, tie.part));
    match split_identifier(event.unwrap_or_default())[..] {
        [first, ..] if is_among(first, "before pre") => Phase::Before,
        [only] if only.ends_with("ing") => Phase::Before,
        [.., last] if is_among(last, "commit") => Phase::Committed,
        _ => Phase::After,
    }
}

impl Tracer<'_> {
    /// What a function does with parts, by the ties that are written in it. An event counts once, whatever listens.
    pub(super) fn deeds(&self, function: SymbolId, is_wanted_line: impl Fn(u32) -> bool) -> Vec<PartTie> {
        let system = &self.graph.system;
        let is_read = |tie: &PartTie| {
            tie.role == Role::Accesses(system::Action::Read)
                && matches!(tie.part, Part::Table(_))
                && tie.by.confidence.is_sure()
        };
        let is_told = |tie: &&PartTie| {
            is_deed(system, tie) || is_read(tie) || tie.role == Role::Fires && is_callback(system, tie.part)
        };
        let mut ties: Vec<PartTie> = self.graph.ties_of(function).iter().filter(is_told).copied().collect();
        ties.retain(|tie| is_wanted_line(tie.by.line));
        let touches_tables = ties.iter().any(|tie| matches!(tie.part, Part::Table(_)));
        let is_database =
            |part| matches!(part, Part::Outside(at) if system.outside[at].kind == system::OutsideKind::Database);
        ties.retain(|tie| !(touches_tables && is_database(tie.part)));
        // What is done in a shortcut too is shown where the main path does it.
        let sites = || self.graph.facts(self.graph[function].file).sites_of(self.graph[function].def);
        let is_aside = |tie: &PartTie| {
            let site = sites().find(|(_, site)| site.line == tie.by.line);
            site.is_some_and(|(_, site)| site.context.intersects(Context::BRANCH | Context::HANDLER))
        };
        ties.order_by(|tie| (tie.role, system.name_of(tie.part), is_aside(tie), tie.by.line));
        ties.dedup_by_key(|tie| (tie.role, system.name_of(tie.part)));
        // A message comes after the one that wraps it: `Checked<Order>`.
        ties.order_by(|tie| (phase(system, tie), !system.name_of(tie.part).contains('<')));
        ties
    }

    /// Each with its site. Of the tables on one line, the one whose row is named first comes first.
    pub(super) fn in_order<'s>(
        &self,
        deeds: Vec<PartTie>,
        facts: &FileFacts,
        sites: &[&'s Site],
    ) -> Vec<(PartTie, Option<&'s Site>)> {
        let system = &self.graph.system;
        let position = |tie: &PartTie| {
            let table = tie.part.table().map(|table| key_words(&system[table].name));
            let is_on_row = |site: &Site| {
                let row = values::receiver(facts, site.expr).and_then(|row| facts.last_name(row));
                row.is_some_and(|row| table.as_ref().is_some_and(|table| key_words(&row).ends_with(table)))
            };
            let is_on_line = |site: &&Site| site.line == tie.by.line;
            let named =
                sites.iter().position(|site| is_on_line(site) && site.kind == SiteKind::Call && is_on_row(site));
            named.or_else(|| sites.iter().rposition(is_on_line))
        };
        let mut placed: Vec<_> = deeds.into_iter().map(|tie| (tie, position(&tie))).collect();
        placed.order_by(|(tie, position)| (phase(system, tie), *position));
        placed.into_iter().map(|(tie, position)| (tie, position.map(|at| sites[at]))).collect()
    }

    /// The step for a tie, which is made at `site` if that is known.
    pub(super) fn deed(&self, tie: PartTie, site: Option<&Site>, facts: &FileFacts) -> Action {
        let (when, percent) = site.map_or((When::Always, 100), |site| timing(facts, site));
        // A write in a branch or a loop is still what the flow is for.
        let weight = if is_deed(&self.graph.system, &tie) {
            weight::DEED * (100 + percent) / 200
        } else {
            weight::READ * percent / 100
        };
        let condition = site.and_then(|site| condition(facts, site));
        let line = site.map_or(tie.by.line, |site| site.line);
        Action { when, condition, ..Action::new(StepTarget::Part(tie.part, tie.role), line, weight) }
    }

    /// The first places where it turns its caller away, with a condition that can be quoted.
    pub(super) fn refusals(&self, facts: &FileFacts, sites: &[&Site]) -> Vec<Action> {
        let refuses = |site: &&&Site| match site.kind {
            _ if site.context.intersects(Context::HANDLER | Context::CLEANUP) => false,
            SiteKind::Raise => true,
            SiteKind::Call => facts.last_name(site.expr).is_some_and(|name| is_among(&name, REFUSERS)),
            _ => false,
        };
        let refusal = |site: &&Site| {
            let action = Action::new(StepTarget::Refusal(condition(facts, site)?), site.line, weight::REFUSAL);
            Some(Action { literal: message(facts, site), ..action })
        };
        let mut refusals: Vec<Action> = sites.iter().filter(refuses).filter_map(refusal).collect();
        refusals.dedup_by_key(|refusal| refusal.target);
        refusals.truncate(MAX_REFUSALS);
        refusals
    }
}

/// The words that a refusal gives its caller, if they are written out in full.
fn message(facts: &FileFacts, site: &Site) -> Option<Name> {
    let is_text = |&expr: &_| matches!(facts[expr], Expr::Literal { kind: LiteralKind::Text, .. });
    let text = [site.expr].into_iter().chain(facts.arguments(site.expr).iter().copied()).find(is_text)?;
    let is_sentence = |text: &&str| {
        (text.contains(' ') || !text.is_ascii()) && !text.contains('\n') && text.chars().count() <= MAX_MESSAGE_CHARS
    };
    facts.literal(text).filter(is_sentence).map(Name::from)
}

/// A test as it is written, and the outcome that leads to a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub text: Name,
    pub holds: bool,
}

/// That of the innermost branch, if it is short enough to have been kept.
pub(super) fn condition(facts: &FileFacts, site: &Site) -> Option<Condition> {
    let guard = facts.guards_at(site).next().filter(|_| site.context.contains(Context::BRANCH))?;
    (!guard.text.is_empty()).then(|| Condition { text: Name::from(&guard.text), holds: guard.holds })
}
