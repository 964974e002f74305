//! Answers about the system's parts: all of a kind, or those that the rest of the question means.

use super::choice::{ALL, Choice, MOST, leaders};
use super::cues::{self, Cue};
use super::draft::{Draft, Drafter};
use super::telling::Aspect;
use super::{Confidence, Shape};
use crate::base::order::Order;
use crate::base::text::is_chinese;
use crate::graph::system::{Part, PartKind, SettingKind, WorkerKind};
use crate::query::retrieve::Wanted;
use std::cmp::Reverse;

/// So many parts get a line each; of a longer list, so many are named.
const SHOWN_LINES: usize = 20;
const SHOWN_NAMES: usize = 60;
const SHOWN_OTHERS: usize = 5;
/// So many namesakes are told in full.
const TOLD_IN_FULL: usize = 3;

impl Drafter<'_> {
    /// For a question that writes out the name of a route, table, event or setting.
    pub(super) fn named_parts(&self, question: &str) -> Option<Draft> {
        let spaced = question.replace(|c: char| is_chinese(c) || "，、：（）".contains(c), " ");
        let mut parts = self.catalog().parts_in(spaced.trim());
        // A lone English word in a Chinese sentence is no more a name than it would be in an English one.
        if spaced.trim() != question
            && spaced.trim().chars().all(char::is_alphabetic)
            && spaced.contains(char::is_lowercase)
        {
            parts.clear();
        }
        let mut draft = Draft::new(shape_of(*parts.first()?), Confidence::High);
        if parts.iter().any(|part| part.kind() != parts[0].kind()) || super::shape::of(question).0 == Shape::How {
            draft.confidence = Confidence::Medium;
        }
        parts.iter().take(TOLD_IN_FULL).for_each(|&part| self.tell(part, aspect_of(question), &mut draft));
        draft.lines.extend(self.listing("others", &self.names(&parts[parts.len().min(TOLD_IN_FULL)..]), SHOWN_NAMES));
        Some(draft)
    }

    /// The first fair answer among the kinds of part that the question hints at, or else the first poor one.
    pub(super) fn about_system(&self, question: &str) -> Option<Draft> {
        let is_about_table = cues::WHICH_ROUTES.is_in(question) && cues::TABLES.is_in(question);
        let readings: [&dyn Fn() -> Option<Draft>; 10] = [
            &|| self.unguarded_routes(question),
            &|| self.outside(question),
            &|| self.tables(question).filter(|_| is_about_table),
            &|| self.routes(question),
            &|| self.tables(question),
            &|| self.workers(question),
            &|| self.settings(question),
            &|| self.services(question),
            &|| self.guards(question),
            &|| self.stored(question),
        ];
        let mut poor = None;
        for draft in readings.iter().filter_map(|reading| reading()) {
            if draft.confidence > Confidence::Low {
                return Some(draft);
            }
            poor.get_or_insert(draft);
        }
        poor
    }

    pub(super) fn wanted(&self, question: &str, cues: &[&Cue]) -> Wanted {
        Wanted::read(self.catalog(), &cues::without(question, cues))
    }

    /// Each once: a handler may listen to several events.
    pub(super) fn names(&self, parts: &[Part]) -> Vec<String> {
        let mut seen = rustc_hash::FxHashSet::default();
        parts.iter().map(|&part| self.part_name(part)).filter(|name| seen.insert(name.clone())).collect()
    }

    /// All of a kind. Finding none is no proof that there are none.
    pub(super) fn all(&self, shape: Shape, parts: &[Part]) -> Draft {
        let what = self.wording().text(&format!("kind_{}", <&str>::from(shape)));
        let mut draft = Draft::new(shape, if parts.is_empty() { Confidence::Low } else { Confidence::High });
        let key = if parts.is_empty() { "found_none" } else { "found" };
        draft.lines.push(self.wording().say(key, &[("what", &what), ("n", &parts.len())]));
        if parts.len() <= SHOWN_LINES {
            parts.iter().for_each(|&part| self.mention(part, &mut draft));
        } else {
            draft.lines.push(self.list(&self.names(parts), SHOWN_NAMES));
            parts.iter().for_each(|&part| self.cite_part(part, &mut draft));
        }
        let kind = match shape {
            Shape::Routes => Some(PartKind::Routes),
            Shape::Tables => Some(PartKind::Tables),
            Shape::Workers => Some(PartKind::Workers),
            _ => None,
        };
        let unread = self.catalog().system.unread.iter().filter(|unread| Some(unread.parts) == kind);
        if let Some(line) = self.listing("unread", &Vec::from_iter(unread.map(|it| &it.framework)), SHOWN_OTHERS) {
            draft.lines.push(line);
            draft.at_most(Confidence::Medium);
        }
        draft
    }

    /// The best in full, and its rivals by name. It is sure only if it has all the words, and no other has.
    pub(super) fn best(&self, choices: &[Choice], aspect: Aspect) -> Option<Draft> {
        let (best, others) = choices.split_first()?;
        let is_whole = |choice: &Choice| choice.fit.coverage >= ALL;
        let is_its_name = |choice: &Choice| is_whole(choice) && choice.fit.precision >= ALL;
        let confidence = match () {
            () if is_its_name(best) && !others.iter().any(is_its_name) => Confidence::High,
            () if best.fit.coverage >= MOST => Confidence::Medium,
            () => Confidence::Low,
        };
        let mut draft = Draft::new(shape_of(best.part), confidence);
        let rivals = &leaders(choices)[1..];
        if confidence == Confidence::Low {
            draft.lines.push(self.wording().text("nearest").into());
            self.mention(best.part, &mut draft);
        } else {
            self.tell(best.part, aspect, &mut draft);
        }
        if !rivals.is_empty() {
            draft.lines.push(self.wording().say("rivals", &[("n", &rivals.len())]));
            rivals.iter().take(SHOWN_OTHERS).for_each(|rival| self.mention(rival.part, &mut draft));
        }
        Some(draft)
    }

    /// All of a kind if the question says no more; else those that it means.
    fn among(
        &self,
        shape: Shape,
        wanted: &Wanted,
        parts: &[Part],
        wants_several: bool,
        aspect: Aspect,
    ) -> Option<Draft> {
        if wanted.is_vague() {
            let mut draft = self.all(shape, parts);
            // A word such as "never" may have asked for only some.
            draft.at_most(if wanted.is_empty() { Confidence::High } else { Confidence::Medium });
            return Some(draft);
        }
        let choices = self.choose(wanted, parts);
        let whole: Vec<Part> = choices.iter().filter(|it| it.fit.coverage >= ALL).map(|it| it.part).collect();
        if wants_several && whole.len() > 1 {
            return Some(Draft { confidence: Confidence::Medium, ..self.all(shape, &whole) });
        }
        self.best(&choices, aspect)
    }

    fn routes(&self, question: &str) -> Option<Draft> {
        let system = &self.catalog().system;
        let wants_screens = cues::SCREENS.is_in(question) && !cues::ROUTES.is_in(question);
        if !wants_screens && !cues::ROUTES.is_in(question) {
            return None;
        }
        let routes = system.route_ids().filter(|&route| system[route].is_page() == wants_screens).map(Part::Route);
        let asked = [&cues::ROUTES, &cues::SCREENS];
        let wanted = match () {
            () if cues::GUARDS.is_in(question) && !cues::WHICH_ROUTES.is_in(question) => {
                let wanted = self.wanted(question, &[&cues::ROUTES, &cues::GUARDS, &cues::CHECKING]);
                Some(wanted).filter(|wanted| !wanted.is_vague())?
            }
            () if cues::TABLES.is_in(question) => {
                self.wanted(question, &[&cues::ROUTES, &cues::TABLES, &cues::WRITTEN])
            }
            () => self.wanted(question, &asked),
        };
        self.among(Shape::Routes, &wanted, &Vec::from_iter(routes), cues::SEVERAL.is_in(question), Aspect::Any)
    }

    /// The most used first.
    fn all_tables(&self) -> Vec<Part> {
        let system = &self.catalog().system;
        let mut tables: Vec<_> = system.table_ids().collect();
        tables.order_by(|&table| Reverse(system[table].accesses.len()));
        tables.into_iter().map(Part::Table).collect()
    }

    fn about_data(&self, question: &str) -> Wanted {
        let asked = [&cues::TABLES, &cues::COLUMNS, &cues::KEPT, &cues::DATA, &cues::WRITTEN, &cues::READ];
        self.wanted(question, &[&asked[..], &[&cues::RELATED, &cues::WHICH_ROUTES]].concat())
    }

    fn tables(&self, question: &str) -> Option<Draft> {
        if !cues::TABLES.is_in(question) && !cues::COLUMNS.is_in(question) {
            return None;
        }
        let (wanted, aspect) = (self.about_data(question), aspect_of(question));
        if let Some(draft) = self.relations(question, &wanted) {
            return Some(draft);
        }
        let wants_several = cues::SEVERAL.is_in(question) && aspect == Aspect::Any;
        if wanted.is_vague() || wants_several {
            return self.among(Shape::Tables, &wanted, &self.all_tables(), wants_several, aspect);
        }
        self.best(&self.tables_or_columns(&wanted), aspect)
    }

    /// Columns, where one has more of the words than any table has.
    fn tables_or_columns(&self, wanted: &Wanted) -> Vec<Choice> {
        let tables = self.choose(wanted, &self.all_tables());
        let coverage = |choices: &[Choice]| choices.first().map_or(0.0, |best| best.fit.coverage);
        if coverage(&tables) >= ALL {
            return tables;
        }
        let columns = self.catalog().system.parts().filter(|part| matches!(part, Part::Column(..)));
        let columns = self.choose(wanted, &Vec::from_iter(columns));
        if coverage(&columns) >= ALL { columns } else { tables }
    }

    /// For a question that does not say "table": where something is kept, or what writes it. It may mean a file.
    fn stored(&self, question: &str) -> Option<Draft> {
        let wanted = self.about_data(question);
        if let Some(draft) = self.relations(question, &wanted) {
            return Some(draft);
        }
        let aspect = aspect_of(question);
        if aspect == Aspect::Any && !cues::KEPT.is_in(question) {
            return None;
        }
        let choices = self.tables_or_columns(&wanted);
        let mut draft = self.best(&choices, aspect).filter(|_| choices[0].fit.coverage >= ALL)?;
        draft.at_most(Confidence::Medium);
        Some(draft)
    }

    /// The columns that join two tables, directly or through a third.
    fn relations(&self, question: &str, wanted: &Wanted) -> Option<Draft> {
        let (system, all) = (&self.catalog().system, self.all_tables());
        let table = |word: &str| self.choose(&Wanted::read(self.catalog(), word), &all).first()?.part.table();
        let words: Vec<&str> = wanted.subjects().filter(|_| cues::RELATED.is_in(question)).collect();
        let [one, other] = words[..] else { return None };
        let pair = [table(one)?, table(other)?];
        let mut draft = Draft::new(Shape::Tables, Confidence::Medium);
        // A table that exists to join them has few other columns.
        let mut tables: Vec<_> = system.table_ids().collect();
        tables.order_by(|id| (!pair.contains(id), system[*id].columns.len()));
        for id in tables {
            let target = |position: usize| system.table_named(system[id].columns[position].references.as_ref()?);
            let joins = (0..system[id].columns.len()).filter_map(|position| Some((position, target(position)?)));
            let joins: Vec<_> = joins.filter(|&(_, target)| pair.contains(&target) && target != id).collect();
            if pair.iter().all(|&end| end == id || joins.iter().any(|&(_, target)| target == end)) {
                let link = |&(position, target): &(usize, _)| {
                    let names = self.names(&[Part::Column(id, position), Part::Table(target)]);
                    self.doubted(names.join(" → "), system[id].columns[position].is_guess)
                };
                let key = if pair.contains(&id) { "joined_directly" } else { "joined_through" };
                draft.lines.extend(self.listing(key, &Vec::from_iter(joins.iter().map(link)), SHOWN_OTHERS));
                joins.iter().for_each(|&(position, _)| self.cite_part(Part::Column(id, position), &mut draft));
            }
        }
        (pair[0] != pair[1] && !draft.lines.is_empty()).then_some(draft)
    }

    fn workers(&self, question: &str) -> Option<Draft> {
        let system = &self.catalog().system;
        let kinds: &[WorkerKind] = cues::WORKERS.iter().find(|(_, cue)| cue.is_in(question))?.0;
        let asked: Vec<&Cue> = cues::WORKERS.iter().map(|(_, cue)| cue).chain([&cues::RUNNING]).collect();
        let of_kind = system.worker_ids().filter(|&worker| kinds.contains(&system[worker].kind));
        let (running, idle): (Vec<_>, Vec<_>) = of_kind.partition(|&worker| system[worker].is_registered);
        let [running, idle] = [running, idle].map(|ids| Vec::from_iter(ids.into_iter().map(Part::Worker)));
        let wanted = self.wanted(question, &asked);
        let mut draft = self.among(Shape::Workers, &wanted, &running, cues::SEVERAL.is_in(question), Aspect::Any)?;
        if wanted.is_vague() {
            draft.lines.extend(self.listing("unregistered", &self.names(&idle), SHOWN_OTHERS));
            idle.iter().for_each(|&part| self.cite_part(part, &mut draft));
            // A loop or a timer of the project's own making is no worker to any rule.
            draft.at_most(Confidence::Medium);
        }
        Some(draft)
    }

    fn settings(&self, question: &str) -> Option<Draft> {
        let all = &self.catalog().system.settings;
        let only_env = cues::ENVIRONMENT.is_in(question);
        let is_asked = only_env || cues::SETTINGS.is_in(question);
        if !is_asked && !cues::SWITCHING.is_in(question) {
            return None;
        }
        let mut positions: Vec<usize> =
            (0..all.len()).filter(|&position| !only_env || all[position].kind == SettingKind::Env).collect();
        positions.order_by(|&position| Reverse(all[position].read_by.len()));
        let parts: Vec<Part> = positions.into_iter().map(Part::Setting).collect();
        let wanted = self.wanted(question, &[&cues::SWITCHING, &cues::ENVIRONMENT, &cues::SETTINGS, &cues::USING]);
        if !is_asked && self.choose(&wanted, &parts).first()?.fit.coverage < ALL {
            return None;
        }
        // One word names a group of settings more often than one of them.
        let wants_several = cues::SEVERAL.is_in(question) || wanted.subjects().count() == 1;
        self.among(Shape::Settings, &wanted, &parts, wants_several, Aspect::Any)
    }

    fn services(&self, question: &str) -> Option<Draft> {
        let parts: Vec<Part> = (0..self.catalog().system.services.len()).map(Part::Service).collect();
        let is_asked = cues::SERVICES.is_in(question)
            && self.wanted(question, &[&cues::SERVICES, &cues::RUNNING, &cues::USING]).is_vague();
        is_asked.then(|| self.all(Shape::Services, &parts))
    }

    fn outside(&self, question: &str) -> Option<Draft> {
        let all = &self.catalog().system.outside;
        let kinds: Vec<_> = cues::OUTSIDE_KINDS.iter().filter(|(_, cue)| cue.is_in(question)).collect();
        let asked: Vec<&Cue> =
            [&cues::OUTSIDE].into_iter().chain(kinds.iter().map(|(_, cue)| cue)).chain([&cues::USING]).collect();
        let wanted = self.wanted(question, &asked);
        let is_of_kind = |&at: &usize| kinds.is_empty() || kinds.iter().any(|(kind, _)| *kind == all[at].kind);
        let parts: Vec<Part> = (0..all.len()).filter(is_of_kind).map(Part::Outside).collect();
        if wanted.is_vague() {
            let is_asked = (!kinds.is_empty() || cues::OUTSIDE.is_in(question)) && !cues::TABLES.is_in(question);
            let mut draft = is_asked.then(|| self.all(Shape::Outside, &parts))?;
            // A system is known only by a client or an image that the rules list.
            draft.at_most(Confidence::Medium);
            return Some(draft);
        }
        let choices = if cues::USING.is_in(question) { self.choose(&wanted, &parts) } else { Vec::new() };
        choices.first().filter(|best| best.fit.coverage >= ALL && best.fit.precision >= MOST)?;
        let mut draft = self.best(&choices, Aspect::Any)?;
        // That it is used is sure, but not what for.
        if super::shape::of(question).0 != Shape::Other {
            draft.at_most(Confidence::Medium);
        }
        Some(draft)
    }
}

fn aspect_of(question: &str) -> Aspect {
    let aspects =
        [(&cues::WRITTEN, Aspect::Writers), (&cues::READ, Aspect::Readers), (&cues::COLUMNS, Aspect::Columns)];
    aspects.into_iter().find(|(cue, _)| cue.is_in(question)).map_or(Aspect::Any, |(_, aspect)| aspect)
}

fn shape_of(part: Part) -> Shape {
    match part {
        Part::Route(_) => Shape::Routes,
        Part::Table(_) | Part::Column(..) => Shape::Tables,
        Part::Worker(_) => Shape::Workers,
        Part::Setting(_) => Shape::Settings,
        Part::Service(_) => Shape::Services,
        Part::Outside(_) => Shape::Outside,
    }
}
