//! A way into the application from outside, the code that it runs, and the code that asks for it.

use super::{Place, System, TableId, Tie};
use crate::graph::{FileId, Name, SymbolId, index_type};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

index_type!(RouteId, System, routes: Route);

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Route {
    pub framework: Name,
    pub kind: RouteKind,
    /// In upper case; `ANY` if the declaration does not restrict it.
    pub method: String,
    /// With the prefixes of all that it is mounted under.
    pub path: String,
    /// False if nothing was found to mount its router, so that the real path may be longer.
    pub is_mounted: bool,
    pub handler: Handler,
    /// The project's functions that a request runs first.
    pub starts: Vec<SymbolId>,
    /// Where it is declared.
    pub file: FileId,
    pub line: u32,
    /// What its author says of it, in one line. May be empty.
    pub summary: String,
    /// The author's name for the group that it is in, such as an API tag. May be empty.
    pub tag: String,
    /// In the order in which they run. None found does not mean that there are none.
    pub guards: Vec<Guard>,
    pub reads: Vec<TableId>,
    pub writes: Vec<TableId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum RouteKind {
    #[default]
    Http,
    Rpc,
    Socket,
    /// A screen.
    Page,
}

/// The code behind a route or a worker.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Handler {
    /// A function, or a class that serves it.
    Symbol(SymbolId),
    Inline(InlineHandler),
    /// Outside the project or not found: as it is written, which may be nothing.
    Written(String),
}

/// A function without a name. The graph counts what it does towards the code around it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct InlineHandler {
    pub file: FileId,
    pub lines: RangeInclusive<u32>,
    /// The project's functions that it calls.
    pub calls: Vec<SymbolId>,
}

/// Something that runs before a handler, and may turn the request away.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Guard {
    /// As it is written, with short literal arguments: `Authorize(Roles = "admin")`.
    pub name: String,
    /// Where it is put on the route.
    pub at: Place,
    /// Its code, if that is the project's.
    pub symbol: Option<SymbolId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Request {
    /// Where the URL or the call is written.
    pub by: Tie,
    pub route: RouteId,
}

impl Route {
    /// `GET /cart`
    pub fn label(&self) -> String {
        format!("{} {}", self.method, self.path)
    }

    pub fn is_page(&self) -> bool {
        self.kind == RouteKind::Page
    }

    /// All of the project's code that a request runs directly: its starts, its handler and its guards.
    pub fn code(&self) -> impl Iterator<Item = SymbolId> + '_ {
        let guards = self.guards.iter().filter_map(|guard| guard.symbol);
        self.starts.iter().copied().chain(self.handler.symbol()).chain(guards)
    }
}

impl Guard {
    /// Starts the name of a check that lets in those whom the one before it does not.
    pub const OR: &'static str = "or ";
    /// Starts the name of a condition under which a handler refuses.
    pub const IF: &'static str = "if ";

    /// Its name without arguments or conditions; empty if it has none.
    pub fn head(&self) -> &str {
        let name = self.name.strip_prefix(Self::OR).unwrap_or(&self.name);
        let ends = |&(at, c): &(usize, char)| {
            matches!(c, '(' | ' ') || c == ':' && !name[..at].ends_with(':') && !name[at + 1..].starts_with(':')
        };
        let end = name.char_indices().find(ends).map_or(name.len(), |(at, _)| at);
        if name.starts_with(Self::IF) { "" } else { &name[..end] }
    }
}

impl System {
    /// Each guard that has a name, once whatever its arguments, with a route for each of its uses. The commonest first.
    pub fn distinct_guards(&self) -> Vec<Vec<(RouteId, &Guard)>> {
        let mut by_identity: BTreeMap<_, Vec<(RouteId, &Guard)>> = BTreeMap::new();
        for route in self.route_ids() {
            for guard in self[route].guards.iter().filter(|guard| !guard.head().is_empty()) {
                let name = if guard.symbol.is_some() { "" } else { guard.head() };
                let uses = by_identity.entry((guard.symbol, name)).or_default();
                if uses.last().is_none_or(|&(last, _)| last != route) {
                    uses.push((route, guard));
                }
            }
        }
        let mut all: Vec<_> = by_identity.into_values().collect();
        all.sort_by_key(|uses| (Reverse(uses.len()), uses[0].1.head()));
        all
    }
}

impl Handler {
    pub fn symbol(&self) -> Option<SymbolId> {
        if let &Self::Symbol(symbol) = self { Some(symbol) } else { None }
    }

    /// Whether it has no name and holds a tie.
    pub fn holds_inline(&self, tie: Tie) -> bool {
        matches!(self, Self::Inline(inline) if inline.file == tie.file && inline.lines.contains(&tie.line))
    }
}

impl System {
    pub fn route_ids(&self) -> impl Iterator<Item = RouteId> + use<> {
        (0..self.routes.len() as u32).map(RouteId)
    }

    /// For each route, the places that request it.
    pub fn requests_by_route(&self) -> Vec<Vec<Tie>> {
        let mut all = vec![Vec::new(); self.routes.len()];
        for request in &self.requests {
            all[request.route.index()].push(request.by);
        }
        all
    }
}
