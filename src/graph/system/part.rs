//! Any one part, and its ties to code seen from either side.

use super::{Action, Handler, Place, RouteId, System, TableId, Tie, WorkerId, WorkerKind};
use crate::graph::{Graph, SymbolId, Via, reads};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    Route(RouteId),
    Table(TableId),
    /// With its position in the table.
    Column(TableId, usize),
    Worker(WorkerId),
    /// This and the next two hold a position in the system's list of that kind.
    Setting(usize),
    Service(usize),
    Outside(usize),
}

/// What code does with a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// It is a route's or a worker's code.
    Handles,
    Guards,
    /// It is the model of a table, the field of a column, or a worker's message.
    StandsFor,
    Requests,
    Fires,
    /// A setting can only be read.
    Accesses(Action),
    /// It names a column, or talks to an outside system.
    Uses,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartTie {
    pub role: Role,
    pub part: Part,
    pub by: Tie,
}

impl Part {
    pub fn kind(self) -> &'static str {
        self.into()
    }

    /// `None` also for a column.
    pub fn table(self) -> Option<TableId> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }
}

impl Role {
    pub fn via(self) -> Via {
        match self {
            Self::Handles => Via::Handler,
            Self::Guards => Via::Guard,
            Self::StandsFor | Self::Uses => Via::Reference,
            Self::Requests => Via::Request,
            Self::Fires => Via::Trigger,
            Self::Accesses(Action::Read) => Via::Read,
            Self::Accesses(_) => Via::Write,
        }
    }
}

impl System {
    pub fn parts(&self) -> impl Iterator<Item = Part> + '_ {
        let with_columns = |table: TableId| {
            let columns = (0..self[table].columns.len()).map(move |position| Part::Column(table, position));
            [Part::Table(table)].into_iter().chain(columns)
        };
        (self.route_ids().map(Part::Route))
            .chain(self.table_ids().flat_map(with_columns))
            .chain(self.worker_ids().map(Part::Worker))
            .chain((0..self.settings.len()).map(Part::Setting))
            .chain((0..self.services.len()).map(Part::Service))
            .chain((0..self.outside.len()).map(Part::Outside))
    }

    /// `GET /cart`, `orders`, `orders.status`. A worker goes by its trigger, if it has one.
    pub fn name_of(&self, part: Part) -> String {
        match part {
            Part::Route(route) => self[route].label(),
            Part::Table(table) => self[table].name.clone(),
            Part::Column(table, position) => format!("{}.{}", self[table].name, self[table].columns[position].name),
            Part::Worker(worker) if self[worker].trigger.is_empty() => self[worker].name.clone(),
            Part::Worker(worker) => self[worker].trigger.clone(),
            Part::Setting(position) => self.settings[position].name.clone(),
            Part::Service(position) => self.services[position].name.clone(),
            Part::Outside(position) => self.outside[position].name.clone(),
        }
    }

    /// The service or outside system of a name.
    pub fn deployed_named(&self, name: &str) -> Option<Part> {
        let service = self.services.iter().position(|service| service.name == name).map(Part::Service);
        service.or_else(|| self.outside.iter().position(|outside| outside.name == name).map(Part::Outside))
    }

    /// One word for what is done with a part: `insert`, `queue`, `publish`, `request`, `call`...
    pub fn deed(&self, part: Part, role: Role) -> &'static str {
        match (role, part) {
            (Role::Accesses(action), _) => action.into(),
            (_, Part::Worker(worker)) => match self[worker].kind {
                WorkerKind::Event => "publish",
                WorkerKind::Callback => "callback",
                _ if self[worker].is_immediate => "send",
                _ if self[worker].is_delayed() => "delay",
                _ => "queue",
            },
            (_, Part::Route(_)) => "request",
            _ => "call",
        }
    }

    pub fn handler_of(&self, part: Part) -> Option<&Handler> {
        match part {
            Part::Route(route) => Some(&self[route].handler),
            Part::Worker(worker) => Some(&self[worker].handler),
            _ => None,
        }
    }

    /// What its author says of it. May be empty.
    pub fn comment_on(&self, part: Part) -> &str {
        match part {
            Part::Route(route) => &self[route].summary,
            Part::Table(table) => &self[table].comment,
            Part::Column(table, position) => &self[table].columns[position].comment,
            Part::Setting(position) => &self.settings[position].comment,
            Part::Worker(worker) => &self[worker].about,
            Part::Service(_) | Part::Outside(_) => "",
        }
    }
}

impl Graph {
    pub fn set_system(&mut self, system: System) {
        self.system = system;
        self.part_ties.take();
    }

    pub fn place_of_part(&self, part: Part) -> Place {
        let system = &self.system;
        match part {
            Part::Route(route) => Place { path: self[system[route].file].path, line: system[route].line },
            Part::Table(table) => system[table].at,
            Part::Column(table, position) => system[table].columns[position].at,
            Part::Worker(worker) => system[worker].at,
            Part::Setting(position) => system.settings[position].at,
            Part::Service(position) => system.services[position].at,
            Part::Outside(position) => system.outside[position].at,
        }
    }

    /// All ties between code and parts, by symbol and then by role.
    pub fn part_ties(&self) -> &[PartTie] {
        self.all_part_ties()
    }

    fn all_part_ties(&self) -> &reads::Whole<Vec<PartTie>> {
        self.part_ties.get_or_init(|| self.find_part_ties().into())
    }

    fn find_part_ties(&self) -> Vec<PartTie> {
        let mut all: Vec<PartTie> = self.system.parts().flat_map(|part| self.ties_held_by(part)).collect();
        for request in &self.system.requests {
            all.push(PartTie { role: Role::Requests, part: Part::Route(request.route), by: request.by });
        }
        all.sort_unstable_by_key(|tie| (tie.by.symbol, *tie));
        all.dedup();
        all
    }

    /// The ties that are written in a symbol itself, by role and then by part.
    pub fn ties_of(&self, symbol: SymbolId) -> &[PartTie] {
        reads::note_symbol(symbol);
        let all = self.all_part_ties().unnoted();
        let rest = &all[all.partition_point(|tie| tie.by.symbol < symbol)..];
        &rest[..rest.partition_point(|tie| tie.by.symbol == symbol)]
    }

    /// The ties to any of some parts, by role and then by part.
    pub fn ties_to(&self, parts: &[Part]) -> Vec<PartTie> {
        let wanted: FxHashSet<Part> = parts.iter().copied().collect();
        let mut ties: Vec<PartTie> =
            self.part_ties().iter().filter(|tie| wanted.contains(&tie.part)).copied().collect();
        ties.sort_unstable();
        ties
    }

    /// All but a route's requests, which the system lists apart.
    fn ties_held_by(&self, part: Part) -> Vec<PartTie> {
        let system = &self.system;
        let mut ties = Vec::new();
        let mut add =
            |role: Role, all: &mut dyn Iterator<Item = Tie>| ties.extend(all.map(|by| PartTie { role, part, by }));
        let declared = |symbol: &SymbolId| self.tie_at(*symbol);
        match part {
            Part::Route(route) => {
                let route = &system[route];
                add(Role::Handles, &mut self.handling(&route.handler, &route.starts).into_iter());
                add(Role::Guards, &mut route.guards.iter().filter_map(|guard| guard.symbol.as_ref()).map(declared));
            }
            Part::Table(table) => {
                add(Role::StandsFor, &mut system[table].models.iter().map(declared));
                for access in &system[table].accesses {
                    add(Role::Accesses(access.action), &mut [access.by].into_iter());
                }
            }
            Part::Column(table, position) => {
                let column = &system[table].columns[position];
                add(Role::StandsFor, &mut column.fields.iter().map(declared));
                add(Role::Uses, &mut column.named_by.iter().copied());
            }
            Part::Worker(worker) => {
                let worker = &system[worker];
                add(Role::Handles, &mut self.handling(&worker.handler, &worker.starts).into_iter());
                add(Role::StandsFor, &mut worker.messages.iter().map(declared));
                add(Role::Fires, &mut worker.fired_by.iter().copied());
            }
            Part::Setting(position) => {
                add(Role::Accesses(Action::Read), &mut system.settings[position].read_by.iter().copied());
            }
            Part::Outside(position) => add(Role::Uses, &mut system.outside[position].used_by.iter().copied()),
            Part::Service(_) => {}
        }
        ties
    }

    /// A handler without a name counts towards the code that holds it, not towards what it calls.
    fn handling(&self, handler: &Handler, starts: &[SymbolId]) -> Vec<Tie> {
        if let Handler::Inline(inline) = handler {
            let line = *inline.lines.start();
            return vec![Tie { line, ..self.tie_at(self.symbol_at_line(inline.file, line)) }];
        }
        starts.iter().copied().chain(handler.symbol()).map(|symbol| self.tie_at(symbol)).collect()
    }
}
