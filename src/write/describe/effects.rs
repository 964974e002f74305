//! Sentences on what code does to the world outside it: the network, files, a database and so on.

use super::behaviour::Narrator;
use super::body::When;
use super::fact::{Fact, worth};
use super::tally::commonest_first;
use super::{Describer, Prose, code};
use crate::analyse::Effect;
use crate::base::order::Order;
use crate::graph::SymbolId;
use crate::index::facts::{Site, SiteKind};

/// So many calls with effects are kept out of the sentences on calls.
const MOST_TOLD: usize = 64;
/// In bytes, for the name of a call or an environment variable.
const LONGEST_NAME: usize = 48;
/// How many effects are told of a whole type or file.
const MOST_GATHERED: usize = 4;

/// An effect of a call in the body itself.
struct OwnEffect<'g> {
    effect: Effect,
    site: &'g Site,
}

/// An effect of a type or file.
struct Gathered {
    effect: Effect,
    /// The function is called by one of its parts, rather than being one.
    is_reached: bool,
    function: SymbolId,
}

impl Narrator<'_, '_> {
    pub fn effects(&mut self) -> Vec<Fact> {
        self.own_effects().into_iter().chain(self.effects_of_callees()).collect()
    }

    fn own_effects(&mut self) -> Option<Fact> {
        let facts = self.body.facts;
        let direct = self.analysis.effects(self.graph).direct(self.symbol);
        let mut own: Vec<OwnEffect> =
            direct.iter().map(|direct| OwnEffect { effect: direct.effect, site: &facts[direct.site] }).collect();
        for OwnEffect { site, .. } in own.iter().take(MOST_TOLD) {
            // `File(path).delete()` names the making of its receiver too.
            self.told.extend([site.expr, code::root(facts, code::callee(facts, site.expr))]);
        }
        // Nearly any function may log what went wrong.
        let is_aside = |own: &OwnEffect| own.effect == Effect::Logs && When::of(own.site) > When::Loop;
        own.retain(|own| !is_aside(own) && !self.is_told_by_deeds(&[self.symbol], own.effect));
        own.order_by(|own| (own.effect, When::of(own.site)));
        own.dedup_by_key(|own| own.effect);

        let is_major = own.first()?.effect.is_major();
        let clauses = self.book.clauses(own.iter().take(self.limit).map(|own| self.own_effect(own)));
        Some(if is_major { self.fact(worth::MAIN, clauses).on_effect() } else { self.fact(worth::MINOR, clauses) })
    }

    fn own_effect(&self, own: &OwnEffect) -> Prose {
        let book = self.book;
        let is_certain = When::of(own.site) <= When::Cleanup && !self.body.follows_return(own.site);
        let action = if is_certain {
            book.say(&format!("does.{}", own.effect.as_str()), [])
        } else {
            book.say("effect.may", [self.actions([own.effect])])
        };
        match self.means_of(own) {
            Some(means) => book.say("effect.by", [action, Prose::code(means)]),
            None => action,
        }
    }

    /// The environment variable that is read or set, or else what is called.
    fn means_of(&self, &OwnEffect { effect, site }: &OwnEffect) -> Option<String> {
        let facts = self.body.facts;
        if matches!(effect, Effect::ReadsEnvironment | Effect::SetsEnvironment)
            && let Some(key) = code::key_at(facts, site.expr).and_then(|key| facts.literal(key))
            && key.len() < LONGEST_NAME
            && key.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_')
        {
            return Some(key.into());
        }
        let called = if site.kind == SiteKind::Call { code::callee(facts, site.expr) } else { site.expr };
        let in_full = code::written(facts, called).filter(|text| text.len() <= LONGEST_NAME);
        in_full.or_else(|| facts.last_name(called).map(|name| name.to_string()))
    }

    fn effects_of_callees(&self) -> Option<Fact> {
        let mut indirect: Vec<_> = self.analysis.effects(self.graph).surprising(self.symbol).collect();
        indirect.retain(|&(effect, _)| !self.is_told_by_deeds(&[self.symbol], effect));
        indirect.order_by(|&(_, callee)| callee);
        let by_callee = indirect.chunk_by(|(_, a), (_, b)| a == b).take(self.limit / 2);
        self.possible_effects(by_callee.map(|run| {
            let (_, callee) = run[0];
            let actions = self.actions(run.iter().map(|&(effect, _)| effect));
            self.book.say("effect.through", [actions, self.mention(callee, self.symbol)])
        }))
    }
}

impl Describer<'_> {
    /// The major effects of some functions, each with the first that has it in its own body, or else through calls.
    pub(super) fn gathered_effects(&self, whole: SymbolId, parts: &[SymbolId]) -> Option<Fact> {
        let effects = self.analysis.effects(self.graph);
        let mut all = Vec::new();
        for &function in parts {
            let direct = effects.direct(function).iter();
            all.extend(direct.map(|direct| Gathered { effect: direct.effect, is_reached: false, function }));
        }
        if self.graph[whole].kind.is_type() {
            for (effect, function) in commonest_first(parts.iter().flat_map(|&part| effects.surprising(part))) {
                all.push(Gathered { effect, is_reached: true, function });
            }
        }
        all.retain(|gathered| gathered.effect.is_major());
        all.order_by(|gathered| (gathered.effect, gathered.is_reached));
        all.dedup_by_key(|gathered| gathered.effect);
        all.retain(|gathered| !self.is_told_by_deeds(parts, gathered.effect));
        all.truncate(MOST_GATHERED);

        let source = |gathered: &Gathered| (gathered.is_reached, gathered.function);
        all.order_by(source);
        self.possible_effects(all.chunk_by(|a, b| source(a) == source(b)).map(|run| {
            let key = if run[0].is_reached { "effect.through" } else { "effect.in" };
            let actions = self.actions(run.iter().map(|gathered| gathered.effect));
            self.book.say(key, [actions, self.mention(run[0].function, whole)])
        }))
    }

    /// "use the network and change files"
    fn actions(&self, effects: impl IntoIterator<Item = Effect>) -> Prose {
        self.book.list(effects.into_iter().map(|effect| self.book.say(&format!("do.{}", effect.as_str()), [])))
    }

    fn possible_effects(&self, clauses: impl Iterator<Item = Prose>) -> Option<Fact> {
        let clauses = self.book.clauses(clauses);
        (!clauses.is_empty()).then(|| self.state(worth::NOTABLE, "effect.may", [clauses]).on_effect())
    }
}
