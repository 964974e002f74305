//! Whether a symbol is used, and why one that is not may be alive all the same.

use crate::analyse::EntryKind;
use crate::graph::{EdgeKind, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{DefFlags, Expr, Site, SymbolKind, Visibility};
use crate::query::Codebase;
use rustc_hash::FxHashSet;
use serde::Serialize;

/// Names that a language or its runtime calls, apart from those that start with `__`.
const HOOKS: &str = "_ main Main WinMain DllMain _start init deinit initialize initialize_copy initialize_dup \
    initialize_clone method_missing respond_to_missing? const_missing included extended inherited prepended method_added \
    marshal_dump marshal_load finalize readObject writeObject readResolve writeReplace readObjectNoData serialVersionUID \
    serialPersistentFields CodingKeys Companion Deconstruct _missing_ _generate_next_value_ _ignore_ _order_";
/// Methods of Go's standard interfaces, which a type implements without saying so.
const GO_METHODS: &str = "String GoString Format Error Unwrap Is As Read ReadAt ReadFrom Write WriteTo WriteString Close Seek \
    Flush Len Less Swap Push Pop Scan Value Set RoundTrip MarshalJSON UnmarshalJSON MarshalText UnmarshalText MarshalBinary \
    UnmarshalBinary MarshalXML UnmarshalXML MarshalYAML UnmarshalYAML";
/// Comments that hand a Go function to the linker.
const DIRECTIVES: [&str; 3] = ["export ", "go:linkname", "go:wasmexport"];
/// How many base types are looked at.
const MOST_BASES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    None,
    OnlyByTests,
    Used,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Exemption {
    PublicApi,
    EntryPoint,
    Handler,
    Override,
    Decorated,
    Special,
}

impl Exemption {
    pub fn label(self) -> &'static str {
        match self {
            Self::PublicApi => "public API",
            Self::EntryPoint => "entry points",
            Self::Handler => "handlers",
            Self::Override => "methods that may override",
            Self::Decorated => "decorated",
            Self::Special => "called by the language",
        }
    }
}

pub struct Judge<'g> {
    graph: &'g CodeGraph,
    programs: FxHashSet<SymbolId>,
    handlers: FxHashSet<SymbolId>,
}

impl<'g> Judge<'g> {
    pub fn new(codebase: &'g Codebase) -> Self {
        let entries =
            |kind| codebase.analysis().entry_points().iter().filter(move |it| it.kind == kind).map(|it| it.symbol);
        let (programs, handlers) = (entries(EntryKind::Program).collect(), entries(EntryKind::Handler).collect());
        Self { graph: codebase.graph(), programs, handlers }
    }

    /// Fields, variants, local functions and the members of an object are reached in too many ways to judge.
    pub fn is_examined(&self, id: SymbolId) -> bool {
        let (graph, symbol) = (self.graph, &self.graph[id]);
        let is_in = |wanted: fn(SymbolKind) -> bool| symbol.parent.is_some_and(|parent| wanted(graph[parent].kind));
        let is_free = is_in(|kind| matches!(kind, SymbolKind::File | SymbolKind::Module));
        let has_place = match symbol.kind {
            SymbolKind::Function | SymbolKind::Constant | SymbolKind::Variable => is_free,
            SymbolKind::Method => is_in(SymbolKind::is_type),
            kind => kind.is_type(),
        };
        has_place && graph.is_own(id) && !symbol.flags.intersects(DefFlags::LOCAL | DefFlags::DECLARATION)
    }

    /// Any edge counts, guesses and functions passed as values included, unless it comes from the symbol itself.
    pub fn usage(&self, id: SymbolId) -> Usage {
        let graph = self.graph;
        let is_inside = |user: SymbolId| std::iter::successors(Some(user), |&it| graph[it].parent).any(|it| it == id);
        let users =
            self.parts(id).flat_map(|part| graph.edges_to(part)).map(|edge| edge.from).filter(|&it| !is_inside(it));
        users
            .map(|user| if graph.is_test(user) { Usage::OnlyByTests } else { Usage::Used })
            .max()
            .unwrap_or(Usage::None)
    }

    fn parts(&self, id: SymbolId) -> impl Iterator<Item = SymbolId> + 'g {
        let (graph, symbol) = (self.graph, self.graph[id]);
        // The variants of a C enum are not its members, yet they are written in it.
        let later = (id.0 + 1..graph.symbols.len() as u32).map(SymbolId);
        let written_in =
            later.take_while(move |&it| graph[it].file == symbol.file && graph[it].line <= symbol.end_line);
        let members = graph.children(id).chain(written_in.filter(move |&it| graph[it].kind == SymbolKind::Constant));
        [id].into_iter().chain(members.take_while(move |_| symbol.kind.is_type()))
    }

    /// Whether a method may replace or implement one that is declared outside the project.
    fn may_override_unseen(&self, id: SymbolId) -> bool {
        let (graph, symbol) = (self.graph, &self.graph[id]);
        let facts = graph.facts(symbol.file);
        let calls_super = |site: &Site| match facts[site.expr] {
            Expr::Call { callee, .. } => {
                matches!(facts[callee], Expr::Member { of, name, .. } if name == symbol.name && matches!(facts[of], Expr::Super(_)))
            }
            _ => false,
        };
        let is_open = symbol.visibility <= Visibility::Protected;
        let is_go_method = || GO_METHODS.split_whitespace().any(|name| symbol.name == name);
        is_open && (self.has_unseen_base(id) || graph.file_of(id).family == "go" && is_go_method())
            || facts.sites_of(symbol.def).any(|(_, site)| calls_super(site))
    }

    pub fn exemption(&self, id: SymbolId) -> Option<Exemption> {
        let (graph, symbol) = (self.graph, &self.graph[id]);
        let name = symbol.name.as_str();
        let is_dispatched = symbol.flags.intersects(DefFlags::OVERRIDE | DefFlags::ABSTRACT)
            || symbol.kind == SymbolKind::Method
                && graph.owner(id).is_some_and(|owner| graph[owner].kind.is_contract())
            || graph.edges_from(id).iter().any(|edge| edge.kind == EdgeKind::Overrides)
            || symbol.kind == SymbolKind::Method && self.may_override_unseen(id);
        let is_special = name.starts_with("__") && (name.ends_with("__") || graph.file_of(id).family != "python")
            || HOOKS.split_whitespace().any(|hook| hook == name)
            || super::mentions::token_of(name).is_none()
            || graph.doc(id).lines().any(|line| DIRECTIVES.iter().any(|it| line.starts_with(it)));
        // These decorators only say how a method is bound.
        let is_decorated = graph.def(id).is_some_and(|def| {
            let facts = graph.facts(symbol.file);
            let binds = |name: &str| ["staticmethod", "classmethod", "property", "derive", "inline"].contains(&name);
            facts.items(def.decorators).iter().any(|&it| !facts.last_name(it).is_some_and(|name| binds(&name)))
        });
        match () {
            () if self.parts(id).any(|it| self.programs.contains(&it)) => Some(Exemption::EntryPoint),
            () if self.parts(id).any(|it| self.handlers.contains(&it)) => Some(Exemption::Handler),
            () if is_dispatched => Some(Exemption::Override),
            () if is_decorated => Some(Exemption::Decorated),
            () => is_special.then_some(Exemption::Special),
        }
    }

    /// Whether the symbol, or the type that it belongs to, inherits from something that the graph does not have.
    pub fn has_unseen_base(&self, id: SymbolId) -> bool {
        let graph = self.graph;
        let (mut types, mut next) =
            (vec![if graph[id].kind.is_type() { id } else { graph.owner(id).unwrap_or(id) }], 0);
        while let Some(&current) = types.get(next).filter(|_| next < MOST_BASES) {
            let edges = graph
                .edges_from(current)
                .iter()
                .filter(|it| matches!(it.kind, EdgeKind::Extends | EdgeKind::Implements));
            let known = types.len();
            types.extend(edges.map(|edge| edge.to));
            if graph.def(current).is_some_and(|def| def.supertypes.len as usize > types.len() - known) {
                return true;
            }
            next += 1;
        }
        false
    }
}
