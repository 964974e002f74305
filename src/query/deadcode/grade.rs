//! How sure it is that a symbol with no known use is dead. Each doubt lowers the grade, and the first is the reason.

use super::Certainty;
use super::corpus::{Corpus, Place};
use super::exempt::{Judge, Usage};
use super::mentions::{Spelling, fold};
use super::signs::{Built, Lookup};
use super::{evaluation, modules};
use crate::base::paths;
use crate::graph::{DefFlags, FileId, SymbolId, SymbolKind, Visibility};
use crate::index::CodeGraph;
use crate::index::facts::{Bound, Reach};
use crate::index::lang::{self, Liveness};
use rustc_hash::FxHashMap;

pub struct Grade {
    pub certainty: Certainty,
    pub why: String,
}

pub struct Grader<'g> {
    graph: &'g CodeGraph,
    judge: &'g Judge<'g>,
    corpus: Corpus,
    taken_whole: FxHashMap<FileId, Place>,
}

/// A public method of a hidden type counts, since its objects may be handed out.
pub fn is_public(graph: &CodeGraph, id: SymbolId) -> bool {
    graph.is_public(id) || graph[id].kind == SymbolKind::Method && graph[id].visibility == Visibility::Public
}

impl<'g> Grader<'g> {
    pub fn new(judge: &'g Judge<'g>, corpus: Corpus) -> Self {
        Self { graph: judge.graph, judge, corpus, taken_whole: modules::taken_whole(judge.graph) }
    }

    pub fn grade(&self, id: SymbolId) -> Grade {
        if let Some(why) = self.sign_of_use(id) {
            Grade { certainty: Certainty::Possible, why }
        } else if let Some(why) = self.way_in(id) {
            Grade { certainty: Certainty::Likely, why }
        } else {
            Grade {
                certainty: Certainty::Certain,
                why: "it is not public, and its name is written nowhere else".into(),
            }
        }
    }

    /// Something in the project that may well use it.
    fn sign_of_use(&self, id: SymbolId) -> Option<String> {
        match self.judge.usage(id) {
            Usage::OnlyByTests => return Some("only tests use it".into()),
            Usage::OnlyByDemos => return Some("only stories use it".into()),
            Usage::None | Usage::Used => {}
        }
        self.by_convention(id)
            .or_else(|| self.by_name(id))
            .or_else(|| self.by_built_name(id))
            .or_else(|| self.by_definition(id))
            .or_else(|| self.as_addition(id))
            .or_else(|| self.as_type(id))
            .or_else(|| self.as_member(id))
            .or_else(|| self.as_export(id))
    }

    /// A way to it that nothing is seen to take.
    fn way_in(&self, id: SymbolId) -> Option<String> {
        if is_public(self.graph, id) {
            Some("it is public".into())
        } else if let Some(lookup) = self.lookups_at_home(id).into_iter().chain(self.lookups_by_users(id)).next() {
            Some(format!("code at {} looks names up at run time", lookup.place))
        } else if !self.graph.file_of(id).parse_errors.is_empty() {
            Some("its file parsed only in part".into())
        } else {
            self.corpus.unread.map(|path| format!("{path} was not searched"))
        }
    }

    fn liveness(&self, id: SymbolId) -> &'static Liveness {
        lang::liveness(self.graph.facts(self.graph[id].file))
    }

    fn by_convention(&self, id: SymbolId) -> Option<String> {
        let framework = self.judge.frameworks.iter().find(|framework| framework.may_call(self.graph, id))?;
        Some(format!("a convention may reach it ({})", framework.name))
    }

    fn by_name(&self, id: SymbolId) -> Option<String> {
        let mention = self.corpus.mentions.of(id)?;
        Some(match mention.spelling {
            Spelling::Same => format!("its name is also written at {}", mention.place),
            Spelling::Other => format!("its name is written in another spelling at {}", mention.place),
            Spelling::FileName => format!("{} bears its name", mention.place.path),
        })
    }

    fn by_built_name(&self, id: SymbolId) -> Option<String> {
        let signs = &self.corpus.signs;
        let anywhere = signs.built_anywhere(self.graph, id).filter(|_| self.is_seen_outside_its_file(id));
        if let Some(Built { piece, place }) = signs.built_at_home(id).or(anywhere.as_ref()) {
            return Some(format!("its name may be built from `{piece}` at {place}"));
        }
        let mut lookups = self.lookups_at_home(id);
        if is_public(self.graph, id) {
            lookups.extend(self.lookups_by_users(id));
        }
        let open = lookups.into_iter().find(|lookup| lookup.is_open)?;
        Some(format!("code at {} may look it up at run time", open.place))
    }

    fn by_definition(&self, id: SymbolId) -> Option<String> {
        let graph = self.graph;
        let is_decorated_module = |&around: &SymbolId| {
            graph[around].kind == SymbolKind::Module && self.judge.is_decorated(around) && is_public(graph, id)
        };
        if let Some(mark) = self.corpus.signs.mark(id) {
            Some(format!("`{mark}` lets code use it without naming it"))
        } else if evaluation::acts(graph, id) {
            Some("code may run when it is defined".into())
        } else if evaluation::is_counted(graph, id) {
            Some("it is one of a run of constants that are numbered by their places".into())
        } else {
            let module = graph.lineage(id).find(is_decorated_module)?;
            Some(format!("an attribute of {} may use it", graph.name(module)))
        }
    }

    /// A type in a namespace that is written in a file named after neither is most likely a library's, opened again.
    fn as_addition(&self, id: SymbolId) -> Option<String> {
        let graph = self.graph;
        let holder = if graph[id].kind.is_type() { id } else { graph[id].parent? };
        if !self.liveness(id).reopens_types || graph[holder].kind == SymbolKind::File {
            return None;
        }
        let folded = |written: &str| {
            let mut key = String::new();
            fold(written, &mut key);
            key
        };
        let name = graph.qualified_name(holder);
        let stem = folded(paths::stem(graph.path(graph[id].file)));
        let is_foreign = name.contains('.') && name.split('.').all(|part| folded(part) != stem);
        is_foreign.then(|| format!("{name} may be a library's type that this file adds to"))
    }

    fn as_type(&self, id: SymbolId) -> Option<String> {
        let (graph, judge) = (self.graph, self.judge);
        if !graph[id].kind.is_type() {
            return None;
        }
        let bases = || judge.hierarchy.relatives(id).into_iter().filter(|&base| base != id);
        let is_hook = |&part: &SymbolId| {
            part != id
                && judge.is_decorated(part)
                && !graph[part].flags.intersects(DefFlags::OVERRIDE | DefFlags::PROPERTY)
        };
        if judge.hierarchy.has_unseen_base(id) {
            Some("a base type from outside the project may use it".into())
        } else if let Some(base) = bases().find(|&base| judge.is_decorated(base) || self.has_marked_head(base)) {
            Some(format!("its base {} may register its subtypes", graph.name(base)))
        } else if let Some(place) = bases().next().and(self.corpus.signs.subtype_search(graph.file_of(id).family)) {
            Some(format!("code at {place} may find it as a subtype"))
        } else {
            judge.parts(id).find(is_hook).map(|member| format!("its member {} is decorated", graph.name(member)))
        }
    }

    fn has_marked_head(&self, of: SymbolId) -> bool {
        self.liveness(of).enclosure_mark.find(self.graph.signature(of)).is_some()
    }

    fn as_member(&self, id: SymbolId) -> Option<String> {
        let (graph, judge) = (self.graph, self.judge);
        let owner = graph.owner(id)?;
        let visibility = graph[id].visibility;
        let member_of = if graph[id].kind.is_type() { owner } else { id };
        let is_in_decorated_type =
            || judge.hierarchy.relatives(member_of).into_iter().any(|relative| judge.is_decorated(relative));
        if visibility <= self.liveness(id).bases_reach && judge.hierarchy.has_unseen_base(member_of) {
            Some("a base type from outside the project may use it".into())
        } else if visibility < Visibility::Private && is_in_decorated_type() {
            Some(format!("what decorates {} may use it", graph.name(owner)))
        } else if is_public(graph, id) && self.is_mostly_uncalled(owner) && !graph[id].flags.contains(DefFlags::STATIC)
        {
            Some(format!("the project calls few methods of {}, so a library may call them", graph.name(owner)))
        } else {
            None
        }
    }

    /// Such a type is there to be handed to other code.
    fn is_mostly_uncalled(&self, owner: SymbolId) -> bool {
        let graph = self.graph;
        let is_offered = |&member: &SymbolId| {
            graph[member].kind == SymbolKind::Method
                && graph[member].visibility == Visibility::Public
                && !graph[member].flags.contains(DefFlags::STATIC)
        };
        let methods = graph.children(owner).filter(is_offered);
        let called = methods.clone().filter(|&method| graph.edges_to(method).len() > 0).count();
        called * 2 <= methods.count()
    }

    fn as_export(&self, id: SymbolId) -> Option<String> {
        let graph = self.graph;
        let file = graph[id].file;
        if graph.owner(id).is_some() || !self.liveness(id).imports_files || !self.is_seen_outside_its_file(id) {
            return None;
        }
        if let Some(place) = self.taken_whole.get(&file) {
            return Some(format!("{place} takes its module as a whole"));
        }
        if !modules::is_lone(graph, file) || !is_public(graph, id) {
            None
        } else if let Some(place) = self.corpus.signs.file_loading(graph[file].family) {
            Some(format!("nothing imports its file, which code at {place} may load"))
        } else {
            let place = self.corpus.mentions.of_file(file)?;
            Some(format!("nothing imports its file, but {place} names it"))
        }
    }

    fn is_seen_outside_its_file(&self, id: SymbolId) -> bool {
        let symbol = &self.graph[id];
        let facts = self.graph.facts(symbol.file);
        let is_bound_inside = |scope| {
            facts.bindings_of(scope, symbol.name).any(|binding| {
                matches!(facts[binding].bound, Bound::Def(def) if Some(def) == symbol.def)
                    && facts[binding].reach == Reach::Inside
            })
        };
        symbol.visibility <= Visibility::Protected
            || self.graph.owner(id).is_some()
            || !self.graph.def(id).is_some_and(|def| is_bound_inside(def.scope))
    }

    /// Those in its own file, and for a member those of its type's bases and subtypes.
    fn lookups_at_home(&self, id: SymbolId) -> Vec<Lookup> {
        let lookups = |symbol: SymbolId| self.corpus.signs.lookups(self.graph[symbol].file);
        if self.graph.owner(id).is_none() {
            return lookups(id).of_globals.into_iter().collect();
        }
        let relatives = self.judge.hierarchy.relatives(id);
        std::iter::once(id).chain(relatives).filter_map(|symbol| lookups(symbol).of_members).collect()
    }

    /// Those in the files that use a member's type.
    fn lookups_by_users(&self, id: SymbolId) -> Vec<Lookup> {
        let graph = self.graph;
        let parts = graph.owner(id).into_iter().flat_map(|owner| graph.children(owner).chain([owner]));
        let uses = parts.flat_map(|part| graph.edges_to(part)).filter(|edge| !graph.is_test(edge.from));
        uses.filter_map(|edge| self.corpus.signs.lookups(edge.file).of_members).collect()
    }
}
