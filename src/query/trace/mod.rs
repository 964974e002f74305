//! `trace`: who calls a symbol or uses a part of the system, and what that runs, to some depth.

mod diagram;
mod tree;

use super::impact::checked_depth;
use super::mentions::{self, Mentions, Sought};
use super::{Catalog, Paging, PartRef, Subject, SymbolRef, Window};
use crate::base::error::Result;
use crate::base::order::Order;
use crate::graph::system::{Action, Handler, Part, Role, Tie};
use crate::graph::{Confidence, Edge, EdgeKind, SymbolId, Via};
use crate::write::describe::shown_part;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// For each direction.
const DEFAULT_LIMIT: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Callers,
    Callees,
    #[default]
    Both,
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub symbol: String,
    pub direction: Direction,
    pub depth: Option<u32>,
    pub paging: Paging,
}

#[derive(Debug, Serialize)]
pub struct Trace {
    #[serde(flatten)]
    pub root: Root,
    pub depth: u32,
    /// `None` for a direction that was not asked for.
    pub callers: Option<Tree>,
    pub callees: Option<Tree>,
    /// With the callers.
    #[serde(flatten)]
    pub named: Option<Mentions>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Root {
    Symbol(SymbolRef),
    Part(PartRef),
}

impl Root {
    fn id(&self) -> &str {
        match self {
            Self::Symbol(symbol) => &symbol.id,
            Self::Part(part) => &part.id,
        }
    }

    fn name(&self) -> &str {
        match self {
            Self::Symbol(symbol) => &symbol.qualified_name,
            Self::Part(part) => &part.name,
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Tree {
    /// Level by level, so that the first part of a long list has the nearest.
    pub nodes: Vec<Node>,
    #[serde(flatten)]
    pub window: Window,
    /// Those of the traced symbol.
    #[serde(flatten)]
    pub loose: Loose,
}

#[derive(Debug, Serialize)]
pub struct Node {
    #[serde(flatten)]
    pub symbol: SymbolRef,
    pub depth: u32,
    /// The id of the symbol one level nearer to the traced one.
    pub parent: String,
    pub via: Via,
    /// Where the call is written.
    pub at_path: String,
    pub at_line: u32,
    pub confidence: Confidence,
    pub is_test: bool,
    /// It occurs earlier in the list, and is followed only there.
    pub repeated: bool,
    #[serde(flatten)]
    pub loose: Loose,
}

/// What a callee calls or uses that is no symbol of the project.
#[derive(Debug, Default, Serialize)]
pub struct Loose {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub external: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unresolved: Vec<String>,
    /// Tables and settings.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reads: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub writes: Vec<String>,
}

#[derive(Clone, Copy)]
struct Step {
    symbol: SymbolId,
    /// `None` for the root.
    parent: Option<SymbolId>,
    depth: u32,
    via: Via,
    at: Tie,
    is_repeated: bool,
}

pub fn trace(catalog: &Catalog, request: &Request) -> Result<Trace> {
    let depth = checked_depth(request.depth)?;
    let mut subject = catalog.subject(&request.symbol, Catalog::choose_overloads)?;
    let mut own = Vec::new();
    let root = match &mut subject {
        Subject::Parts(parts) => Root::Part(catalog.part_reference(parts[0])),
        Subject::Code(symbols) => {
            let first = symbols[0];
            own = mentions::with_top_level(catalog, symbols);
            // A type or file stands for its members; the functions nested in a function are steps of their own.
            if !catalog[first].kind.is_callable() {
                *symbols = catalog.with_members(symbols);
            }
            Root::Symbol(catalog.reference(first))
        }
    };
    let tracing = |direction| {
        let is_outward = direction == Direction::Callees;
        let tracing = Tracing { catalog, root: &root, subject: &subject, depth, is_outward };
        [direction, Direction::Both].contains(&request.direction).then_some(tracing)
    };
    let named = tracing(Direction::Callers).map(|tracing| {
        let direct = Tracing { depth: 1, ..tracing }.steps();
        let listed = direct.iter().map(|step| step.at.file).collect();
        let parts = if let Subject::Parts(parts) = &subject { parts.as_slice() } else { &[] };
        mentions::find(catalog, Sought { symbols: &own, parts, ..Sought::default() }, &listed, request.paging.limit)
    });
    let [callers, callees] =
        [Direction::Callers, Direction::Callees].map(|way| Some(tracing(way)?.tree(request.paging)));
    Ok(Trace { root, depth, callers, callees, named })
}

struct Tracing<'a> {
    catalog: &'a Catalog,
    root: &'a Root,
    subject: &'a Subject,
    depth: u32,
    is_outward: bool,
}

impl Tracing<'_> {
    fn tree(&self, paging: Paging) -> Tree {
        let (catalog, steps) = (self.catalog, self.steps());
        let (shown, window) = paging.cut(&steps, DEFAULT_LIMIT);
        let node = |step: &Step| Node {
            symbol: catalog.reference(step.symbol),
            depth: step.depth,
            parent: step.parent.map_or_else(|| self.root.id().into(), |parent| catalog.stable_id(parent)),
            via: step.via,
            at_path: catalog.path(step.at.file).into(),
            at_line: step.at.line,
            confidence: step.at.confidence,
            is_test: catalog.is_test(step.symbol),
            repeated: step.is_repeated,
            loose: if self.is_followed(step) { self.loose(&[step.symbol]) } else { Loose::default() },
        };
        Tree { nodes: shown.iter().map(node).collect(), window, loose: self.loose(self.root_symbols()) }
    }

    fn root_symbols(&self) -> &[SymbolId] {
        if let Subject::Code(symbols) = self.subject { symbols } else { &[] }
    }

    fn is_followed(&self, step: &Step) -> bool {
        !step.is_repeated && step.depth < self.depth
    }

    fn steps(&self) -> Vec<Step> {
        let mut seen: FxHashSet<SymbolId> = self.root_symbols().iter().copied().collect();
        let mut steps = match self.subject {
            Subject::Code(symbols) => self.neighbours(symbols, None, 1),
            Subject::Parts(parts) => self.tied_to(parts),
        };
        // Calls among the members of a type or file are not its callers or callees.
        if matches!(self.root, Root::Symbol(root) if !root.kind.is_callable()) {
            steps.retain(|step| !seen.contains(&step.symbol));
        }
        let mut next = 0;
        while let Some(step) = steps.get_mut(next) {
            step.is_repeated = !seen.insert(step.symbol);
            let step = *step;
            if self.is_followed(&step) {
                steps.extend(self.neighbours(&[step.symbol], Some(step.symbol), step.depth + 1));
            }
            next += 1;
        }
        steps
    }

    /// Outwards the code that the parts run, and inwards the code that uses them.
    fn tied_to(&self, parts: &[Part]) -> Vec<Step> {
        let catalog = self.catalog;
        let step = |via, at: Tie| Step { symbol: at.symbol, parent: None, depth: 1, via, at, is_repeated: false };
        let mut ties = catalog.ties_to(parts);
        // A function that both reads and writes is listed for its write.
        ties.order_by(|tie| (tie.role != Role::Guards, tie.role == Role::Accesses(Action::Read)));
        let mut steps = Vec::new();
        for tie in ties {
            let is_run = matches!(tie.role, Role::Handles | Role::Guards);
            match catalog.system.handler_of(tie.part) {
                _ if is_run != self.is_outward => {}
                Some(Handler::Inline(inline)) if tie.role == Role::Handles => {
                    steps.extend(inline.calls.iter().map(|&symbol| Step { symbol, ..step(Via::Call, tie.by) }));
                }
                _ => steps.push(step(tie.role.via(), tie.by)),
            }
        }
        self.in_order(steps)
    }

    fn neighbours(&self, symbols: &[SymbolId], parent: Option<SymbolId>, depth: u32) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut add = |symbol, via, edge: &Edge| {
            steps.push(Step { symbol, parent, depth, via, at: Tie::of(edge), is_repeated: false })
        };
        for &symbol in symbols {
            if self.is_outward { self.callees(symbol, &mut add) } else { self.callers(symbol, &mut add) }
        }
        self.in_order(steps)
    }

    /// Each once: callees in source order, callers with the project's own first.
    fn in_order(&self, mut steps: Vec<Step>) -> Vec<Step> {
        steps.order_by(|step| {
            let is_aside = if self.is_outward { step.via == Via::Override } else { !self.catalog.is_own(step.symbol) };
            (is_aside, !step.at.confidence.is_sure())
        });
        let mut seen = FxHashSet::default();
        steps.retain(|step| seen.insert(step.symbol));
        steps
    }

    fn callees(&self, symbol: SymbolId, add: &mut impl FnMut(SymbolId, Via, &Edge)) {
        let catalog = self.catalog;
        for edge in catalog.edges_from(symbol).iter().filter(|edge| self.may_run(edge)) {
            add(edge.to, Via::of(catalog, edge), edge);
        }
        for edge in catalog.edges_to(symbol).filter(|edge| edge.kind.is_override() && !catalog.is_test(edge.from)) {
            add(edge.from, Via::Override, edge);
        }
    }

    fn callers(&self, symbol: SymbolId, add: &mut impl FnMut(SymbolId, Via, &Edge)) {
        let catalog = self.catalog;
        let is_data = !catalog[symbol].kind.is_callable();
        for edge in catalog.edges_to(symbol).filter(|edge| self.may_run(edge) || is_data && !edge.kind.is_import()) {
            add(catalog.holder(edge), Via::of(catalog, edge), edge);
        }
        for base in catalog.all_dispatching_to(symbol) {
            for edge in catalog.edges_to(base).filter(|edge| self.may_run(edge) && !catalog.is_super_call(edge)) {
                add(catalog.holder(edge), Via::Interface, edge);
            }
        }
    }

    /// A function that is only named is a property, or is run by whatever receives it.
    fn may_run(&self, edge: &Edge) -> bool {
        edge.kind.is_call()
            || edge.kind.is_through_system() && edge.kind != EdgeKind::Receives
            || edge.kind.is_reference()
                && self.catalog[edge.to].kind.is_callable()
                && !self.catalog.is_set_going_at(edge)
    }

    fn loose(&self, symbols: &[SymbolId]) -> Loose {
        let mut loose = Loose::default();
        if !self.is_outward {
            return loose;
        }
        let mut seen = FxHashSet::default();
        let calls = symbols.iter().flat_map(|&symbol| self.catalog.loose_calls_from(symbol));
        for call in calls.filter(|call| seen.insert(call.name)) {
            let list = if call.is_external { &mut loose.external } else { &mut loose.unresolved };
            list.push(call.name.to_string());
        }
        for tie in symbols.iter().flat_map(|&symbol| self.catalog.ties_of(symbol)) {
            let Role::Accesses(action) = tie.role else { continue };
            let list = if action.is_write() { &mut loose.writes } else { &mut loose.reads };
            let name =
                shown_part(&self.catalog.system, tie.part) + if tie.by.confidence.is_sure() { "" } else { " (guess)" };
            if !list.contains(&name) {
                list.push(name);
            }
        }
        loose
    }
}
