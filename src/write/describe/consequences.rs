//! Sentences on a function's errors and effects.

use super::behaviour::{Fact, Narrator};
use super::body::When;
use super::{Prose, code};
use crate::analyse::Effect;
use crate::index::Outcome;
use crate::index::facts::{Context, Name, Site, SiteKind, SymbolKind};

impl Narrator<'_, '_> {
    /// What is raised: a type or constant, or else the error's message or maker.
    pub fn error_name(&self, site: &Site) -> Option<Prose> {
        let (book, facts) = (self.book, self.body.facts);
        let expr = self.source_of(site.expr);
        let message = |expr| code::literal(facts, expr).filter(|text| text.starts_with('"')).map(Prose::code);
        let Some(name) = facts.last_name(expr) else { return message(expr) };
        let (callee, outcome) = (code::callee(facts, expr), self.body.outcomes.get(&expr).map(|it| it.1));
        if let Some(maker) = outcome.and_then(Outcome::sure_target) {
            return Some(match self.constructed(maker) {
                Some(class) => self.mention(class, self.symbol),
                None if self.graph[maker].kind.is_value() => self.mention(maker, self.symbol),
                // `return f()` hands on whatever `f` gives, which may be no error at all.
                None if self.graph.file_of(self.symbol).family == "go" => return None,
                None => book.say("fail.made_by", [self.mention(maker, self.symbol)]),
            });
        }
        if ["error", "anyhow", "bail", "new"].contains(&name.trim_end_matches('!')) {
            return facts.arguments(expr).iter().find_map(|&argument| message(argument));
        }
        let root = code::root(facts, callee);
        let is_variable = code::is_local_variable(facts, root) || code::is_parameter(facts, root);
        let is_go_call = outcome.is_some() && self.graph.file_of(self.symbol).family == "go";
        let is_error_type = |it: Name| it.ends_with("Error") || it.ends_with("Exception");
        let is_variant = facts.last_name(root).is_some_and(is_error_type);
        let is_named =
            (code::is_capitalised(name) || name.starts_with("err") || is_variant) && !is_variable && !is_go_call;
        match self.graph.symbol_at(self.body.file, callee).filter(|&it| self.graph[it].kind != SymbolKind::Field) {
            Some(symbol) => Some(self.mention(symbol, self.symbol)),
            None => code::written(facts, callee).filter(|_| is_named).map(Prose::code),
        }
    }

    /// The errors that leave the function, each with the sites that raise it.
    pub fn errors(&self) -> Vec<(Prose, Vec<&Site>)> {
        let mut errors: Vec<(Prose, Vec<&Site>)> = Vec::new();
        // One raised inside `try` may be caught there.
        let leaves = |site: &&&Site| !site.context.contains(Context::TRY) && !self.body.is_panic(site);
        for &site in self.body.raises.iter().filter(leaves).take(200) {
            let Some(name) = self.error_name(site) else { continue };
            match errors.iter_mut().find(|known| known.0 == name) {
                Some(known) => known.1.push(site),
                None => errors.push((name, vec![site])),
            }
        }
        errors
    }

    pub fn failures(&self) -> Vec<Fact> {
        let (book, verb) = (self.book, self.failing_verb(self.symbol));
        let (mut facts, mut vague) = (Vec::new(), Vec::new());
        let panics: Vec<&Site> = self.body.raises.iter().copied().filter(|site| self.body.is_panic(site)).collect();
        let panics = (!panics.is_empty()).then_some(("panic", (Prose::default(), panics)));
        for (verb, (name, sites)) in self.errors().into_iter().map(|error| (verb, error)).chain(panics) {
            let is_certain =
                When::of(sites[0]) == When::Always && sites[0].guard.is_none() && self.body.returns.is_empty();
            let occasions = sites.iter().take(3).map(|site| self.occasion(site)).collect::<Option<Vec<_>>>();
            match occasions.filter(|_| sites.len() <= 2 && facts.len() < self.limit / 2) {
                _ if self.body.is_stub() => facts.push(self.fact(9, book.say("result.stub", [name]))),
                _ if is_certain && self.body.raises.len() == 1 => {
                    facts.push(self.fact(9, book.say(&format!("{verb}.always"), [name])));
                }
                Some(mut occasions) => {
                    occasions.dedup();
                    let occasions = book.join(occasions, "join.or_when", "join.or_when");
                    facts.push(self.fact(7, book.say(&format!("{verb}.when"), [name, occasions])));
                }
                None if name.is_empty() => facts.push(self.fact(5, book.say("panic.may", []))),
                None => vague.push(name),
            }
        }
        if !vague.is_empty() {
            let names = book.cut_list(&vague, self.limit, Prose::clone);
            facts.push(self.fact(5, book.say(&format!("{verb}.may"), [names])));
        }
        facts
    }

    pub fn effects(&mut self) -> Vec<Fact> {
        let (book, facts, effects) = (self.book, self.body.facts, self.analysis.effects(self.graph));
        let mut direct: Vec<(Effect, When, &Site)> = effects
            .direct(self.symbol)
            .iter()
            .map(|it| (it.effect, When::of(&facts[it.site]), &facts[it.site]))
            .collect();
        // `File(path).delete()` names the making of its receiver too.
        let with_receiver = |call| [call, code::root(facts, code::callee(facts, call))];
        self.told.extend(direct.iter().take(64).flat_map(|it| with_receiver(it.2.expr)));
        direct.sort_by_key(|&(effect, when, _)| (effect, when));
        direct.dedup_by_key(|it| it.0);
        let is_major = direct.first().is_some_and(|it| it.0.is_major());
        let clause = |&(effect, when, site): &(Effect, When, &Site)| {
            let called = if site.kind == SiteKind::Call { code::callee(facts, site.expr) } else { site.expr };
            let is_environment = matches!(effect, Effect::ReadsEnvironment | Effect::SetsEnvironment);
            let key = code::key_at(facts, site.expr);
            let is_variable = |key: &&str| {
                key.len() < 48
                    && key.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_')
            };
            let variable = key.and_then(|key| facts.literal(key)).filter(is_variable).filter(|_| is_environment);
            let name = variable.map(String::from).or_else(|| code::written(facts, called).filter(|it| it.len() <= 48));
            let name = name.or_else(|| facts.last_name(called).map(|it| it.to_string()));
            let action = match when {
                When::Always | When::Cleanup if !self.body.follows_return(site) => {
                    book.say(&format!("does.{}", effect.as_str()), [])
                }
                _ => book.say("effect.may", [book.say(&format!("do.{}", effect.as_str()), [])]),
            };
            match name {
                Some(name) => book.say("effect.by", [action, Prose::code(name)]),
                None => action,
            }
        };
        let own = book.join(direct.iter().take(self.limit).map(clause), "join.clause", "join.clause_and");
        let own = (!own.is_empty()).then(|| if is_major { self.fact(8, own).on_effect() } else { self.fact(4, own) });
        let mut sentences = Vec::from_iter(own);
        let mut indirect = effects.indirect(self.symbol).to_vec();
        indirect.sort_by_key(|&(_, callee)| callee);
        let through = |run: &[(Effect, _)]| {
            let actions = run.iter().map(|it| book.say(&format!("do.{}", it.0.as_str()), []));
            book.say("effect.through", [book.list(actions), self.mention(run[0].1, self.symbol)])
        };
        let runs = indirect.chunk_by(|a, b| a.1 == b.1).take(self.limit / 2).map(through);
        let runs = book.join(runs, "join.clause", "join.clause_and");
        sentences.extend((!runs.is_empty()).then(|| self.fact(6, book.say("effect.may", [runs])).on_effect()));
        sentences
    }
}
