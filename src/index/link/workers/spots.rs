//! Finds the places at which a rule applies: calls, decorators, heirs of a base, objects and classes.

use super::reader::Reader;
use super::rules::Rule;
use crate::graph::system::Tie;
use crate::graph::{Confidence, DefFlags, FileId, Name, SymbolId};
use crate::index::facts::{Context, Expr, ExprId, SiteKind};
use crate::index::frameworks::{Globs, Words, lies_in};
use crate::index::link::values::{self, At};
use crate::index::link::{classes, receivers, slots};
use crate::index::resolve::Type;

#[derive(Clone)]
pub struct Spot {
    pub form: Form,
    /// The call, decorator or object.
    pub at: Option<At>,
    /// Its symbol is what is decorated, the class that was found, or the code around a call.
    pub tie: Tie,
    /// What the rule matched.
    pub name: Name,
}

#[derive(Clone, PartialEq)]
pub enum Form {
    Call,
    Decorator,
    Entry,
    /// With the type arguments that it gives its base, and that base if it is the project's.
    Heir {
        arguments: Vec<Option<Type>>,
        own_base: Option<SymbolId>,
    },
    Class,
}

impl Reader<'_, '_> {
    pub fn spots(&self, rule: &Rule) -> Vec<Spot> {
        let mut spots = Vec::new();
        for name in rule.call.iter() {
            spots.extend(self.calls(name));
        }
        for name in rule.decorator.iter() {
            let marks = self.context.lookup.decorators(name).iter();
            spots.extend(marks.map(|mark| self.spot_on(mark.symbol, Form::Decorator, Some(mark.at), name)));
        }
        spots.retain(|spot| self.speaks(spot.tie.file) && spot.at.is_some_and(|at| self.meets(rule, spot, at)));
        for base in rule.base.iter() {
            spots.extend(self.heirs_of_library(rule, base));
        }
        if let Some(names) = &rule.own_base {
            spots.extend(self.heirs_of_own(names));
        }
        if !rule.entry.is_empty() {
            spots.extend(self.objects_with(&rule.entry));
        }
        if let Some(files) = &rule.classes {
            spots.extend(self.classes_in(files));
        }
        if let Some(names) = &rule.uses {
            spots.retain(|spot| self.makes_call(spot.tie.symbol, names));
        }
        if !rule.also.is_empty() {
            spots
                .retain(|spot| receivers::ancestry(self.graph, spot.tie.symbol).iter().any(|base| rule.also.has(base)));
        }
        spots
    }

    pub fn spot_on(&self, symbol: SymbolId, form: Form, at: Option<At>, name: &str) -> Spot {
        Spot { form, at, tie: self.graph.tie_at(symbol), name: name.into() }
    }

    fn calls(&self, name: &str) -> impl Iterator<Item = Spot> {
        let calls = self.context.lookup.calls(name).iter();
        calls.filter(|call| !call.site.context.contains(Context::DECORATOR)).map(move |call| Spot {
            form: Form::Call,
            at: Some(call.at()),
            tie: self.context.tie(call.file, &call.site, Confidence::Inferred),
            name: name.into(),
        })
    }

    fn meets(&self, rule: &Rule, spot: &Spot, at: At) -> bool {
        let facts = self.graph.facts(at.file);
        let mut arguments = slots::positional(facts, at.expr);
        let first = || values::text(self.graph, at.with(arguments.clone().next()?));
        rule.first.as_ref().is_none_or(|wanted| first().as_ref() == Some(wanted))
            && rule.arguments.checked_sub(1).is_none_or(|last| arguments.nth(last).is_some())
            && self.comes_from(rule, at, spot.form == Form::Decorator)
            && rule.on.as_ref().is_none_or(|names| self.is_made_on(names, spot, at))
    }

    /// What is declared rather than called may also be known by the file's imports, as one that takes all of a
    /// package leaves its names without a path.
    pub fn comes_from(&self, rule: &Rule, at: At, is_declared: bool) -> bool {
        if rule.from.is_empty() {
            return true;
        }
        let is_from = |path: &str| rule.from.iter().any(|module| lies_in(path, module));
        let is_imported = || self.graph[at.file].external_imports.iter().any(|(module, _)| is_from(module));
        self.receivers.library_path(at).is_some_and(|path| is_from(&path))
            || is_declared && !self.is_own_name(at) && is_imported()
    }

    fn is_own_name(&self, at: At) -> bool {
        let facts = self.graph.facts(at.file);
        let is_name = |&link: &ExprId| matches!(facts[link], Expr::Name { .. } | Expr::Member { .. });
        receivers::chain(facts, at.expr).find(is_name).is_some_and(|name| self.graph.symbol_at(at.file, name).is_some())
    }

    fn is_made_on(&self, wanted: &Globs, spot: &Spot, at: At) -> bool {
        match self.receiver(at) {
            Some(receiver) => self.receivers.is_named(receiver, |name| wanted.fit(name)),
            None => receivers::class_around(self.graph, spot.tie)
                .is_some_and(|class| receivers::ancestry(self.graph, class).into_iter().any(|name| wanted.fit(name))),
        }
    }

    /// What a call or a decorator is a member of.
    pub fn receiver(&self, at: At) -> Option<At> {
        let facts = self.graph.facts(at.file);
        match facts[values::callee(facts, at.expr).unwrap_or(at.expr)] {
            Expr::Member { of, .. } => Some(at.with(of)),
            _ => None,
        }
    }

    pub fn can_run(&self, class: SymbolId) -> bool {
        let class = &self.graph[class];
        class.kind.is_type() && !class.kind.is_contract() && !class.flags.contains(DefFlags::ABSTRACT)
    }

    fn objects_with(&self, fields: &Words) -> Vec<Spot> {
        let mut spots = Vec::new();
        for file in self.context.files(self.framework) {
            let facts = self.graph.facts(file);
            let all = (0..facts.exprs.len()).map(ExprId::at);
            for object in all {
                let Some(field) = fields.iter().find(|field| slots::own_field(facts, object, field).is_some()) else {
                    continue;
                };
                // An object is no site, so it goes with the first that follows it.
                let next = facts.sites.partition_point(|site| site.expr < object);
                let Some(site) = facts.sites.get(next).or(facts.sites.last()) else { continue };
                let tie = self.context.tie(file, site, Confidence::Inferred);
                spots.push(Spot { form: Form::Entry, at: Some(At::new(file, object)), tie, name: field.into() });
            }
        }
        spots
    }

    fn classes_in(&self, wanted: &Globs) -> Vec<Spot> {
        let graph = self.graph;
        let is_wanted = |&file: &FileId| wanted.fit(graph.path(file));
        let files = self.context.files(self.framework).into_iter().filter(is_wanted);
        let classes = files.flat_map(|file| graph.symbols_in(file)).filter(|&symbol| self.can_run(symbol));
        classes.map(|class| self.spot_on(class, Form::Class, None, graph.name(class))).collect()
    }

    /// Whether the text of a class, or of one of its bases, has a call of such a name.
    fn makes_call(&self, class: SymbolId, names: &Globs) -> bool {
        classes::with_bases(self.graph, class).into_iter().any(|base| {
            let facts = self.graph.facts(self.graph[base].file);
            let sites = self.graph.def(base).map_or(0..0, |def| def.sites.start as usize..def.sites.end as usize);
            let calls = facts.sites.get(sites).unwrap_or_default().iter().filter(|site| site.kind == SiteKind::Call);
            calls.filter_map(|site| facts.last_name(site.expr)).any(|name| names.fit(&name))
        })
    }
}
