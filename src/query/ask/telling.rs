//! What is said of one part of the system.

use super::draft::{Draft, Drafter};
use crate::base::order::Order;
use crate::base::text::{one_line, shorten};
use crate::graph::system::{Action, Column, Handler, Part, PartTie, Role, RouteId, TableId, Tie, WorkerId, WorkerKind};
use crate::write::describe::{route_summary, shown_part};

const SHOWN_NAMES: usize = 10;
const SHOWN_COLUMNS: usize = 80;
const COMMENT_WIDTH: usize = 200;

/// What is asked of a table.
#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    Any,
    Columns,
    Writers,
    Readers,
}

impl Drafter<'_> {
    /// A worker other than a command goes by its handler here, since a schedule is no name.
    pub(super) fn part_name(&self, part: Part) -> String {
        let system = &self.catalog().system;
        match part {
            Part::Worker(worker) if system[worker].kind != WorkerKind::Command => system[worker].name.clone(),
            _ => shown_part(system, part),
        }
    }

    pub(super) fn cite_part(&self, part: Part, draft: &mut Draft) {
        let why = format!("{} {}", part.kind(), self.part_name(part));
        draft.cite(self.catalog().place_of_part(part), self.starts(part).first().copied(), why);
    }

    /// One line: its name, its place and what it is for.
    pub(super) fn mention(&self, part: Part, draft: &mut Draft) {
        let system = &self.catalog().system;
        let mut subject = self.placed(&self.part_name(part), self.catalog().place_of_part(part));
        let mut comment = system.comment_on(part).to_owned();
        match part {
            Part::Route(route) => comment = route_summary(self.codebase.graph(), &system[route]),
            Part::Worker(id) => {
                let worker = &system[id];
                let has_trigger = !worker.trigger.is_empty() && worker.trigger != self.part_name(part);
                let kind = self.wording().text(&format!("worker_{}", <&str>::from(worker.kind)));
                let trigger = if has_trigger { format!(" `{}`", worker.trigger) } else { String::new() };
                subject = self.wording().say("of_kind", &[("subject", &subject), ("kind", &[kind, &trigger].concat())]);
                comment =
                    worker.starts.first().map(|&it| self.describer.summary_of_work(it).plain()).unwrap_or_default();
            }
            Part::Setting(position) => {
                let values = system.values_on_one_line(&system.settings[position]);
                if !values.is_empty() {
                    let value = shorten(&one_line(&values), COMMENT_WIDTH);
                    subject = self.wording().say("with_default", &[("subject", &subject), ("value", &value)]);
                }
            }
            Part::Outside(position) => {
                let kind = self.wording().text(&format!("outside_{}", <&str>::from(system.outside[position].kind)));
                subject = self.wording().say("of_kind", &[("subject", &subject), ("kind", &kind)]);
            }
            Part::Service(position) => {
                comment = self.listing("uses", &system.services[position].uses, SHOWN_NAMES).unwrap_or_default();
            }
            Part::Table(_) | Part::Column(..) => {}
        }
        draft.lines.push(self.described(subject, &shorten(&one_line(&comment), COMMENT_WIDTH)));
        self.cite_part(part, draft);
    }

    /// With all that is tied to it.
    pub(super) fn tell(&self, part: Part, aspect: Aspect, draft: &mut Draft) {
        self.mention(part, draft);
        match part {
            Part::Route(route) => self.tell_route(route, draft),
            Part::Table(table) => self.tell_table(table, aspect, draft),
            Part::Column(table, _) => {
                self.tell_ties(part, "named_by", |role| role == Role::Uses, draft);
                if aspect == Aspect::Writers {
                    self.tell_ties(Part::Table(table), "table_written_by", is_write, draft);
                }
            }
            Part::Worker(worker) => self.tell_worker(worker, draft),
            Part::Setting(_) => self.tell_ties(part, "read_by", |_| true, draft),
            Part::Outside(_) => self.tell_ties(part, "used_by", |_| true, draft),
            Part::Service(_) => {}
        }
    }

    /// Names and cites the project's own code that has such a role.
    fn tell_ties(&self, part: Part, key: &str, is_wanted: impl Fn(Role) -> bool, draft: &mut Draft) {
        let catalog = self.catalog();
        let mut ties = catalog.ties_to(&[part]);
        ties.retain(|tie| is_wanted(tie.role) && !catalog.is_test(tie.by.symbol));
        let mut ties: Vec<PartTie> = ties.into_iter().flat_map(|tie| self.in_own_code(tie)).collect();
        ties.order_by(|tie| (!tie.by.confidence.is_sure(), !catalog.is_core(tie.by.symbol)));
        let mut seen = rustc_hash::FxHashSet::default();
        ties.retain(|tie| seen.insert(tie.by.symbol));
        let name = |by: Tie| self.doubted(self.distinct_name(by.symbol), !by.confidence.is_sure());
        draft.lines.extend(self.listing(key, &Vec::from_iter(ties.iter().map(|tie| name(tie.by))), SHOWN_NAMES));
        for tie in ties {
            let why =
                format!("{} {} {}", name(tie.by), crate::query::impact::verb(tie.role.via()), self.part_name(part));
            draft.cite(tie.by.place(catalog), Some(tie.by.symbol), why);
        }
    }

    /// What generated code does to a table, such as a mapper's insert, is done by the code that calls it.
    fn in_own_code(&self, tie: PartTie) -> Vec<PartTie> {
        let catalog = self.catalog();
        if catalog.is_own(tie.by.symbol) || tie.role == Role::StandsFor {
            return vec![tie];
        }
        let calls = catalog.edges_to(tie.by.symbol).filter(|edge| edge.is_sure_call() && catalog.is_own(edge.from));
        calls.map(|call| PartTie { by: Tie::of(call), ..tie }).collect()
    }

    pub(super) fn doubted(&self, name: String, is_guess: bool) -> String {
        if is_guess { self.wording().say("guess", &[("name", &name)]) } else { name }
    }

    fn names_of(&self, parts: impl Iterator<Item = Part>) -> Vec<String> {
        parts.map(|part| self.part_name(part)).collect()
    }

    fn tell_route(&self, id: RouteId, draft: &mut Draft) {
        let route = &self.catalog().system[id];
        if let Handler::Symbol(handler) = route.handler
            && self.name(handler) != route.method
        {
            let (name, at) = (self.name(handler), self.catalog().place_of(handler));
            let handler = if at.path == self.catalog()[route.file].path { name.into() } else { self.placed(name, at) };
            draft.lines.push(self.wording().say("handled_by", &[("name", &handler)]));
        }
        let guards: Vec<&str> = route.guards.iter().map(|guard| guard.name.as_str()).collect();
        let none = || (!route.is_page()).then(|| self.wording().text("no_guards").to_owned());
        draft.lines.extend(self.listing("guards", &guards, SHOWN_NAMES).or_else(none));
        for guard in route.guards.iter().take(SHOWN_NAMES) {
            let about = self.describer.guard(route, guard).plain();
            if !about.is_empty() {
                draft.lines.push(self.described(self.placed(guard.head(), guard.at), &about));
            }
        }
        route.guards.iter().for_each(|guard| draft.cite(guard.at, guard.symbol, format!("guard {}", guard.name)));
        self.tell_calls(&route.starts, None, draft);
        for (key, tables) in [("can_write", &route.writes), ("can_read", &route.reads)] {
            draft.lines.extend(self.listing(key, &self.names_of(tables.iter().copied().map(Part::Table)), SHOWN_NAMES));
        }
        self.tell_ties(Part::Route(id), "requested_by", |role| role == Role::Requests, draft);
    }

    fn tell_worker(&self, id: WorkerId, draft: &mut Draft) {
        let worker = &self.catalog().system[id];
        if !worker.is_registered {
            draft.lines.extend(self.listing("unregistered", &[&worker.name], 1));
        }
        self.tell_ties(Part::Worker(id), "fired_by", |role| role == Role::Fires, draft);
        self.tell_calls(&worker.starts, None, draft);
    }

    fn tell_table(&self, id: TableId, aspect: Aspect, draft: &mut Draft) {
        let (table, part) = (&self.catalog().system[id], Part::Table(id));
        let users = self.codebase.analysis().table_users(self.codebase.graph(), id);
        let routes = |routes: &[RouteId]| self.names_of(routes.iter().copied().map(Part::Route));
        let lines = draft.lines.len();
        match aspect {
            Aspect::Columns => {
                let columns: Vec<String> = table.columns.iter().map(|column| self.column(column)).collect();
                draft.lines.extend(self.listing("columns", &columns, SHOWN_COLUMNS));
            }
            Aspect::Writers => {
                self.tell_ties(part, "written_by", is_write, draft);
                draft.lines.extend(self.listing("writing_routes", &routes(&users.writing_routes), SHOWN_NAMES));
            }
            Aspect::Readers => {
                self.tell_ties(part, "read_by", |role| role == Role::Accesses(Action::Read), draft);
                draft.lines.extend(self.listing("reading_routes", &routes(&users.reading_routes), SHOWN_NAMES));
            }
            Aspect::Any => {
                self.tell_ties(part, "model", |role| role == Role::StandsFor, draft);
                let columns: Vec<&str> = table.columns.iter().map(|column| column.name.as_str()).collect();
                draft.lines.extend(self.listing("columns", &columns, 2 * SHOWN_NAMES));
                let referrers = self.names_of(users.tables.iter().copied().map(Part::Table));
                draft.lines.extend(self.listing("pointed_to_by", &referrers, SHOWN_NAMES));
                self.tell_ties(part, "written_by", is_write, draft);
            }
        }
        if draft.lines.len() == lines && aspect != Aspect::Any {
            draft.lines.push(self.wording().text("none_tied").into());
            draft.at_most(super::Confidence::Low);
        }
    }

    fn column(&self, column: &Column) -> String {
        let target = column.references.as_ref().map(|table| self.doubted(format!("→ {table}"), column.is_guess));
        let comment = shorten(&one_line(&column.comment), COMMENT_WIDTH);
        let mut facts = vec![column.type_name.clone(), target.unwrap_or_default(), comment];
        facts.retain(|fact| !fact.is_empty());
        if facts.is_empty() {
            return column.name.clone();
        }
        self.wording().say("column", &[("name", &column.name), ("facts", &facts.join(" "))])
    }
}

fn is_write(role: Role) -> bool {
    matches!(role, Role::Accesses(action) if action.is_write())
}
