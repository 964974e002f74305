//! Sentences on a class, struct, interface or enum: what it holds, does and is used by.

use super::behaviour::Fact;
use super::body::{Body, Callee, Place};
use super::{Describer, Prose, code};
use crate::analyse::Effect;
use crate::graph::{EdgeKind, SymbolId};
use crate::index::facts::{DefFlags, Name, SymbolKind};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::hash::Hash;

/// The distinct items with how often each occurs, commonest first and otherwise in order.
pub fn tally<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let (mut counts, mut positions) = (Vec::<(T, usize)>::new(), FxHashMap::default());
    for item in items {
        let at = *positions.entry(item.clone()).or_insert(counts.len());
        match counts.get_mut(at) {
            Some(known) => known.1 += 1,
            None => counts.push((item, 1)),
        }
    }
    counts.sort_by_key(|it| Reverse(it.1));
    counts
}

impl Describer<'_> {
    /// In reading order.
    pub(super) fn type_facts(&self, class: SymbolId, limit: usize) -> Vec<Fact> {
        let graph = self.graph;
        let methods: Vec<SymbolId> = graph.children(class).filter(|&it| graph[it].kind.is_callable()).collect();
        let bodies: Vec<(SymbolId, Body)> = methods.iter().map(|&it| (it, Body::new(graph, it))).collect();
        let mut facts = self.type_roles(class);
        facts.extend(self.contract(class, &bodies, limit));
        facts.extend(self.refinement(class, &methods, limit));
        let presets = self.presets(class, &bodies);
        let preset = |(name, value): &(Name, String)| {
            self.book.say("state.to", [Prose::code(name.as_str()), Prose::code(value)])
        };
        let sets = self.book.join(presets.iter().map(preset), "join.list", "join.list");
        facts.extend((!sets.is_empty()).then(|| self.fact(7, self.book.say("state.sets", [sets]))));
        facts.extend(self.offer(class, &methods, limit));
        facts.extend(self.contents(class, &bodies, &presets, limit));
        let nested: Vec<SymbolId> = graph.children(class).filter(|&it| graph[it].kind.is_type()).collect();
        let defines = || self.fact(3, self.book.say("file.defines", [self.names(&nested, class, limit)]));
        facts.extend((nested.len() >= 2).then(defines));
        facts.extend(self.wrapping(class, &bodies));
        facts.extend(self.changers(class, &bodies, limit));
        facts.extend(self.workhorse(class, &bodies));
        facts.extend(self.collaborators(class, &methods, limit));
        facts.extend(self.type_errors(class, &bodies, limit));
        facts.extend(self.gathered_effects(class, &methods));
        facts
    }

    pub(super) fn names(&self, symbols: &[SymbolId], from: SymbolId, limit: usize) -> Prose {
        // Overloads and variants for other platforms would read as one name said twice.
        let mut seen = FxHashSet::default();
        let is_new = |&it: &SymbolId| seen.insert((self.graph[it].name, self.graph[it].parent));
        let symbols: Vec<SymbolId> = symbols.iter().copied().filter(is_new).collect();
        self.book.cut_list(&symbols, limit, |&symbol| self.mention(symbol, from))
    }

    fn contract(&self, class: SymbolId, bodies: &[(SymbolId, Body)], limit: usize) -> Option<Fact> {
        let is_open = !self.heirs(class).is_empty() || self.related(class, EdgeKind::inherits_code).is_empty();
        let is_required =
            |it: &&(SymbolId, Body)| self.graph[it.0].flags.contains(DefFlags::ABSTRACT) || is_open && it.1.is_stub();
        let mut required: Vec<SymbolId> = bodies.iter().filter(is_required).map(|it| it.0).collect();
        required.dedup_by_key(|method| self.graph[*method].name);
        let key = if self.graph[class].kind.is_contract() { "type.requires" } else { "type.leaves" };
        (!required.is_empty()).then(|| self.fact(8, self.book.say(key, [self.names(&required, class, limit + 1)])))
    }

    /// Its main operations, for a summary; a page lists them anyway.
    fn offer(&self, class: SymbolId, methods: &[SymbolId], limit: usize) -> Option<Fact> {
        if limit > super::SUMMARY_ITEMS {
            return None;
        }
        let is_main =
            |&it: &SymbolId| !code::is_boilerplate(self.graph[it].name) && self.group_of(class, it) == "operations";
        let mut operations: Vec<SymbolId> = methods.iter().copied().filter(is_main).collect();
        operations.sort_by_cached_key(|&it| Reverse(self.weight(it)));
        let offers = || self.book.say("type.offers", [self.names(&operations, class, limit + 1)]);
        (operations.len() >= 2).then(|| self.fact(7, offers()))
    }

    /// How it differs from its base type.
    fn refinement(&self, class: SymbolId, methods: &[SymbolId], limit: usize) -> Option<Fact> {
        let graph = self.graph;
        let is_plain = |&&method: &&SymbolId| graph[method].kind == SymbolKind::Method;
        let replaced = |&method: &SymbolId| {
            let base = *self.related(method, EdgeKind::is_override).first()?;
            Some((graph.owner(base)?, method))
        };
        let overrides: Vec<(SymbolId, SymbolId)> = methods.iter().filter(is_plain).filter_map(replaced).collect();
        let base = tally(overrides.iter().map(|it| it.0)).first()?.0;
        let own: Vec<SymbolId> = overrides.iter().filter(|it| it.0 == base).map(|it| it.1).collect();
        let key = if graph[base].kind.is_contract() { "type.implements" } else { "type.overrides" };
        Some(self.fact(7, self.book.say(key, [self.mention(base, class), self.names(&own, class, limit)])))
    }

    fn contents(
        &self,
        class: SymbolId,
        bodies: &[(SymbolId, Body)],
        presets: &[(Name, String)],
        limit: usize,
    ) -> Option<Fact> {
        let (graph, book) = (self.graph, self.book);
        let of_kind = |kind| graph.children(class).filter(move |&it| graph[it].kind == kind).map(|it| graph[it].name);
        let codes = |names: &[Name]| book.cut_list(names, limit + 1, |&name| code::field(name));
        let is_enum = graph[class].kind == SymbolKind::Enum || self.inherited_role(class) == Some("enumeration");
        let constants: Vec<Name> = of_kind(SymbolKind::Constant).collect();
        let is_data = |&it: &SymbolId| {
            let value = graph.def(it).and_then(|def| graph.symbol_at(graph[it].file, def.value));
            graph[it].kind == SymbolKind::Field && value.is_none_or(|value| graph[value].kind != SymbolKind::Method)
        };
        let is_named = |it: &Name| !it.starts_with("__") && *it != "_" && presets.iter().all(|preset| preset.0 != *it);
        let mut fields: Vec<Name> =
            graph.children(class).filter(is_data).map(|it| graph[it].name).filter(is_named).collect();
        if !constants.is_empty() && (is_enum || fields.is_empty()) {
            let (worth, key) = if is_enum { (8, "type.values") } else { (5, "type.constants") };
            return Some(self.fact(worth, book.say_for(key, constants.len(), [codes(&constants)])));
        }
        let uses: FxHashMap<Name, usize> = tally(bodies.iter().flat_map(|it| it.1.reads.clone())).into_iter().collect();
        if fields.len() > limit + 2 {
            fields.sort_by_key(|field| Reverse(uses.get(field).map_or(0, |count| count.ilog2() + 1)));
        }
        let does_work = |it: &(SymbolId, Body)| matches!(self.group_of(class, it.0), "operations" | "internals");
        let facts = graph.facts(graph[class].file);
        let has_base = graph.def(class).is_some_and(|def| !facts.items(def.supertypes).is_empty());
        let key = match graph[class].kind {
            SymbolKind::Interface | SymbolKind::Type => "type.shape",
            _ if !has_base && !bodies.iter().any(does_work) => "type.data",
            _ => "type.holds",
        };
        (!fields.is_empty()).then(|| self.fact(7, book.say_for(key, fields.len(), [codes(&fields)])))
    }

    /// The one or two fields that a subtype fixes with a literal, which is often all that tells it from its siblings.
    fn presets(&self, class: SymbolId, bodies: &[(SymbolId, Body)]) -> Vec<(Name, String)> {
        let graph = self.graph;
        if self.related(class, EdgeKind::inherits_code).is_empty() {
            return Vec::new();
        }
        let preset = |field: SymbolId| {
            let (it, facts) = (&graph[field], graph.facts(graph[field].file));
            let is_plain = it.kind == SymbolKind::Field && !it.name.starts_with('_') && !code::names_secret(&it.name);
            let value = code::literal(facts, graph.def(field).filter(|_| is_plain)?.value)?;
            let is_changed =
                bodies.iter().flat_map(|it| &it.1.changes).any(|change| change.place == Place::Field(it.name));
            (!is_changed && !["None", "null", "\"\""].contains(&value.as_str())).then_some((it.name, value))
        };
        let presets: Vec<_> = graph.children(class).take(32).filter_map(preset).collect();
        if presets.len() <= 2 { presets } else { Vec::new() }
    }

    /// An adapter: most of its methods pass the call on to one field.
    fn wrapping(&self, class: SymbolId, bodies: &[(SymbolId, Body)]) -> Option<Fact> {
        let graph = self.graph;
        let methods: Vec<_> = bodies.iter().filter(|it| graph[it.0].kind == SymbolKind::Method).collect();
        let forwarded = |(method, body): &&(SymbolId, Body)| {
            let mut calls = body.outcomes.keys().filter(|_| body.outcomes.len() <= 3);
            calls.find_map(|&call| {
                let field = graph.receiver_field(body.file, code::callee(body.facts, call));
                field.filter(|_| body.facts.last_name(call) == Some(graph[*method].name) && body.reads.len() == 1)
            })
        };
        let (field, count) = *tally(methods.iter().filter_map(forwarded)).first()?;
        let values = [code::field(field), Prose::text(count.to_string()), Prose::text(methods.len().to_string())];
        let is_wrapper = count >= 2 && 2 * count >= methods.len() && !graph[class].kind.is_contract();
        is_wrapper.then(|| self.fact(8, self.book.say("type.wraps", values)))
    }

    /// The fields that change after construction, and what changes them.
    fn changers(&self, class: SymbolId, bodies: &[(SymbolId, Body)], limit: usize) -> Option<Fact> {
        let book = self.book;
        let later = bodies.iter().filter(|it| self.group_of(class, it.0) != "construction");
        let (mut changes, mut notable) = (Vec::new(), Vec::new());
        for (method, body) in later {
            for change in &body.changes {
                let Place::Field(field) = change.place else { continue };
                changes.push((field, *method));
                // That a setter changes its field goes without saying.
                notable.extend((!code::is_parameter(body.facts, change.value)).then_some(field));
            }
        }
        let fields = tally(notable);
        let mut groups: Vec<(Vec<Name>, Vec<SymbolId>)> = Vec::new();
        for &(field, _) in fields.iter().take(limit + 1) {
            let mut methods: Vec<SymbolId> = changes.iter().filter(|it| it.0 == field).map(|it| it.1).collect();
            methods.dedup_by_key(|method| self.graph[*method].name);
            match groups.iter_mut().find(|group| group.1 == methods) {
                Some(group) => group.0.push(field),
                None => groups.push((vec![field], methods)),
            }
        }
        let clause = |(fields, methods): &(Vec<Name>, Vec<SymbolId>)| {
            let fields = book.list(fields.iter().copied().map(code::field));
            book.say_for("type.changed_by", methods.len(), [fields, self.names(methods, class, 2)])
        };
        let clauses = book.join(groups.iter().take(limit / 2).map(clause), "join.cases", "join.cases");
        (!clauses.is_empty()).then(|| self.fact(6, clauses))
    }

    /// The method that many of the others rely on.
    fn workhorse(&self, class: SymbolId, bodies: &[(SymbolId, Body)]) -> Option<Fact> {
        let graph = self.graph;
        let bases = self.related(class, EdgeKind::inherits_code);
        let is_kin = |owner: SymbolId| owner == class || bases.contains(&owner);
        let callees = bodies.iter().flat_map(|(method, body)| {
            body.calls.iter().filter_map(move |called| match called.target {
                Callee::Symbol(callee) if callee != *method && graph.owner(callee).is_some_and(is_kin) => Some(callee),
                _ => None,
            })
        });
        let is_work = |&(callee, _): &(SymbolId, usize)| {
            graph[callee].kind == SymbolKind::Method && self.group_of(class, callee) != "accessors"
        };
        let (callee, count) = tally(callees).into_iter().take(4).find(is_work).filter(|it| it.1 >= 3)?;
        let values =
            [self.mention(callee, class), Prose::text(count.to_string()), Prose::text(bodies.len().to_string())];
        let key = if count == bodies.len() { "type.only_workhorse" } else { "type.workhorse" };
        Some(self.fact(if 2 * count >= bodies.len() { 8 } else { 5 }, self.book.say(key, values)))
    }

    /// The other types and functions that its methods call most.
    fn collaborators(&self, class: SymbolId, methods: &[SymbolId], limit: usize) -> Option<Fact> {
        let graph = self.graph;
        let base = |&class: &SymbolId| self.related(class, EdgeKind::inherits_code).first().copied();
        let mut kin: Vec<SymbolId> =
            std::iter::successors(Some(class), base).take(super::roles::MOST_ANCESTORS).collect();
        kin.extend(self.related(class, EdgeKind::is_subtyping));
        let edges = methods.iter().flat_map(|&method| graph.edges_from(method)).filter(|edge| edge.is_sure_call());
        let used = tally(edges.map(|edge| graph.owner(edge.to).unwrap_or(edge.to)).filter(|it| !kin.contains(it)));
        let is_notable = |&it: &SymbolId| {
            !graph[it].flags.contains(DefFlags::LOCAL)
                && !code::is_logging(graph[it].name)
                && (!graph[it].kind.is_type() || self.inherited_role(it).is_none())
        };
        let used: Vec<SymbolId> = used.into_iter().map(|it| it.0).filter(is_notable).collect();
        (!used.is_empty()).then(|| self.fact(5, self.book.say("type.relies_on", [self.names(&used, class, limit)])))
    }

    fn type_errors(&self, class: SymbolId, bodies: &[(SymbolId, Body)], limit: usize) -> Option<Fact> {
        let raising = bodies.iter().filter(|it| !it.1.raises.is_empty() && !it.1.is_stub());
        let names =
            raising.flat_map(|it| self.narrator(it.0, limit).errors().into_iter().map(|it| it.0).collect::<Vec<_>>());
        let mut errors = tally(names);
        errors.retain(|(name, _)| name.0.len() == 1 && !name.plain().starts_with('"'));
        let key = format!("{}.methods", self.failing_verb(class));
        let names = self.book.cut_list(&errors, limit, |it| it.0.clone());
        (!errors.is_empty()).then(|| self.fact(4, self.book.say(&key, [names])))
    }

    /// The major effects of some functions, each with the first that has it in its own body, or else through calls.
    pub(super) fn gathered_effects(&self, whole: SymbolId, parts: &[SymbolId]) -> Option<Fact> {
        let (book, effects) = (self.book, self.analysis.effects(self.graph));
        let own = parts.iter().flat_map(|&part| effects.direct(part).iter().map(move |it| (it.effect, false, part)));
        let is_type = self.graph[whole].kind.is_type();
        let reached = parts.iter().filter(|_| is_type).flat_map(|&part| effects.indirect(part));
        let reached = tally(reached.copied()).into_iter().map(|((effect, callee), _)| (effect, true, callee));
        let mut all: Vec<(Effect, bool, SymbolId)> = own.chain(reached).filter(|it| it.0.is_major()).collect();
        all.sort_by_key(|&(effect, is_reached, _)| (effect, is_reached));
        all.dedup_by_key(|it| it.0);
        all.truncate(4);
        all.sort_by_key(|&(_, is_reached, part)| (is_reached, part));
        let clause = |run: &[(Effect, bool, SymbolId)]| {
            let actions = book.list(run.iter().map(|it| book.say(&format!("do.{}", it.0.as_str()), [])));
            book.say(if run[0].1 { "effect.through" } else { "effect.in" }, [actions, self.mention(run[0].2, whole)])
        };
        let clauses =
            book.join(all.chunk_by(|a, b| (a.1, a.2) == (b.1, b.2)).map(clause), "join.clause", "join.clause_and");
        (!clauses.is_empty()).then(|| self.fact(6, book.say("effect.may", [clauses])).on_effect())
    }

    /// Who makes it and who builds on it.
    pub(super) fn type_ties(&self, class: SymbolId, limit: usize) -> Vec<Fact> {
        let (graph, book) = (self.graph, self.book);
        let mut ties = Vec::new();
        let constructors = graph.children(class).filter(|&it| graph[it].kind == SymbolKind::Constructor);
        let calls = constructors.chain([class]).flat_map(|it| graph.edges_to(it)).filter(|edge| edge.is_sure_call());
        let is_chained = |caller: SymbolId| {
            graph[caller].kind == SymbolKind::Constructor && {
                // A subtype's constructor, perhaps several levels down, runs this one without making another object.
                graph
                    .owner(caller)
                    .is_some_and(|it| it == class || !self.related(it, EdgeKind::inherits_code).is_empty())
            }
        };
        let makers = calls.map(|edge| edge.from).filter(|&it| it != class && graph.is_own(it) && !is_chained(it));
        let mut makers: Vec<SymbolId> = tally(makers).into_iter().map(|it| it.0).collect();
        makers.sort_unstable_by_key(|&it| (!graph[it].kind.is_callable(), it));
        if !makers.is_empty() && graph[class].kind != SymbolKind::Type {
            ties.push(self.fact(3, book.say("tie.created_in", [self.names(&makers, class, limit - 1)])));
        }
        let heirs = self.heirs(class);
        if !heirs.is_empty() {
            let is_all_contracts = heirs.iter().all(|&heir| graph[heir].kind.is_contract());
            let key = match (graph[class].kind.is_contract() && !is_all_contracts, graph.file_of(class).family) {
                (true, _) => "tie.implemented_by",
                (false, "go") => "tie.embedded_in",
                (false, _) => "tie.extended_by",
            };
            let is_named = |heir: &SymbolId| key != "tie.implemented_by" || !graph[*heir].kind.is_contract();
            let heirs: Vec<SymbolId> = heirs.into_iter().filter(is_named).collect();
            ties.push(self.fact(5, book.say(key, [self.names(&heirs, class, limit)])));
        }
        ties
    }
}
