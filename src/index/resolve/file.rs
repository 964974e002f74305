//! Resolves the sites, imports and supertypes of one file.

use super::eval::{Callee, Evaluator};
use super::links::Read;
use super::named_functions;
use super::value::{DefRef, ScopeRef, Value};
use crate::graph::{EdgeKind, FileId};
use crate::index::facts::{
    DefId, Expr, ExprId, FileFacts, Import, Name, ScopeId, ScopeKind, Site, SiteId, SiteKind, special,
};
use serde::{Deserialize, Serialize};

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Resolution {
    /// In order of site.
    pub calls: Vec<(SiteId, Callee)>,
    /// In order of site.
    pub mentions: Vec<Mention>,
    pub relations: Vec<Relation>,
    /// The position of each import in the facts, with each file that it leads to.
    pub imports: Vec<(usize, FileId)>,
    pub external_imports: Vec<(Name, u32)>,
}

/// A name or member that stands for a definition.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Mention {
    pub site: SiteId,
    pub expr: ExprId,
    pub def: DefRef,
    pub inferred: bool,
    /// Whether it is the very thing that its site calls.
    pub is_callee: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Relation {
    pub kind: EdgeKind,
    pub from: DefRef,
    pub to: DefRef,
    pub line: u32,
}

/// Also gives what it read, if the evaluator notes that.
pub fn resolve(mut evaluator: Evaluator, file: FileId) -> (Resolution, Vec<Read>) {
    let facts = evaluator.facts(file);
    let mut resolver = FileResolver { evaluator, file, facts, resolution: Resolution::default() };
    resolver.supertypes();
    resolver.overrides();
    resolver.named_in_definitions();
    resolver.sites();
    facts.imports.iter().enumerate().for_each(|(position, import)| resolver.import(position, import));
    (resolver.resolution, resolver.evaluator.reads.into_iter().flatten().collect())
}

struct FileResolver<'a> {
    evaluator: Evaluator<'a>,
    file: FileId,
    facts: &'a FileFacts,
    resolution: Resolution,
}

impl FileResolver<'_> {
    fn sites(&mut self) {
        for (site, id) in self.facts.sites.iter().zip((0..).map(SiteId::at)) {
            match (site.kind, self.facts[site.expr]) {
                (SiteKind::Call, Expr::Call { callee, .. } | Expr::New { class: callee, .. }) => {
                    let callees = self.evaluator.callees(self.file, site.expr);
                    let is_resolved = matches!(callees[..], [Callee::Project { .. } | Callee::StandIn(_), ..]);
                    let is_target = is_resolved && !self.only_leads_to(callee, &callees);
                    self.resolution.calls.extend(callees.into_iter().map(|callee| (id, callee)));
                    self.mentions(id, callee, is_target);
                    self.named_at(id, site);
                }
                (SiteKind::Use, Expr::Name { name, scope, .. }) if name == special::UNASKED => {
                    let providers = self.evaluator.unasked_providers(ScopeRef(self.file, scope));
                    providers.into_iter().for_each(|provider| self.mention_by_convention(id, site.expr, provider));
                }
                (SiteKind::Use | SiteKind::Write { .. }, _) => self.mentions(id, site.expr, false),
                _ => {}
            }
        }
    }

    /// Whether what is called is a variable that holds the targets, and so is used itself.
    fn only_leads_to(&mut self, called: ExprId, targets: &[Callee]) -> bool {
        let Some(named) = self.evaluator.meaning(self.file, called).def else { return false };
        let is_named = |target: &Callee| matches!(*target, Callee::Project { def, .. } if def == named);
        self.evaluator.def(named).kind.is_value() && !targets.iter().any(is_named)
    }

    fn mention_by_convention(&mut self, site: SiteId, expr: ExprId, def: DefRef) {
        self.resolution.mentions.push(Mention { site, expr, def, inferred: true, is_callee: false });
    }

    /// Notes the functions that a call names by strings.
    fn named_at(&mut self, id: SiteId, site: &Site) {
        let scope = site.owner.and_then(|owner| self.facts[owner].body).unwrap_or(ScopeId::ROOT);
        for text in named_functions::at_site(self.facts, &self.evaluator.library().function_names, site) {
            if let Some(function) = self.function_named(scope, text) {
                self.mention_by_convention(id, text, function);
            }
        }
    }

    fn named_in_definitions(&mut self) {
        for (def, id) in self.facts.defs.iter().zip((0..).map(DefId::at)) {
            let scope = def.body.filter(|_| def.kind.is_type()).unwrap_or(def.scope);
            for text in named_functions::on_definition(self.facts, &self.evaluator.library().function_names, def) {
                if let Some(to) = self.function_named(scope, text) {
                    let from = DefRef(self.file, id);
                    self.resolution.relations.push(Relation { kind: EdgeKind::References, from, to, line: def.line });
                }
            }
        }
    }

    fn function_named(&mut self, scope: ScopeId, text: ExprId) -> Option<DefRef> {
        self.evaluator.function_named(ScopeRef(self.file, scope), self.facts.literal(text)?)
    }

    /// Notes each link of a chain that stands for a definition.
    fn mentions(&mut self, site: SiteId, mut expr: ExprId, mut is_callee: bool) {
        // Only the target of an assignment covers the items in it; others have sites of their own.
        let is_write = matches!(self.facts[site].kind, SiteKind::Write { .. });
        loop {
            let next = match self.facts[expr] {
                Expr::Name { .. } => None,
                Expr::Member { of, .. } => Some(of),
                Expr::Index { of, .. } if is_write => Some(of),
                _ => return,
            };
            let meaning = self.evaluator.meaning(self.file, expr);
            if let Some(def) = meaning.def {
                self.resolution.mentions.push(Mention { site, expr, def, inferred: meaning.inferred, is_callee });
            }
            let Some(next) = next else { return };
            (expr, is_callee) = (next, false);
        }
    }

    fn supertypes(&mut self) {
        for (scope, id) in self.facts.scopes.iter().zip((0..).map(ScopeId::at)) {
            let here = ScopeRef(self.file, id);
            if scope.kind == ScopeKind::Extension {
                // Before any name in the target is asked about, since looking that up asks for the target.
                self.evaluator.extended(here);
            }
            let (from, line) = match (scope.kind, scope.def, self.facts.extension(id)) {
                (ScopeKind::Type, Some(def), _) => (DefRef(self.file, def), self.facts[def].line),
                (_, _, Some(extension)) if extension.supertypes.len > 0 => match self.evaluator.extended(here) {
                    Value::Instance(def, _) => (def, extension.line),
                    _ => continue,
                },
                _ => continue,
            };
            for supertype in self.evaluator.written_supertypes(here) {
                let Value::Instance(to, _) = supertype else { continue };
                let implements =
                    self.evaluator.def(to).kind.is_contract() && !self.evaluator.def(from).kind.is_contract();
                let kind = if implements { EdgeKind::Implements } else { EdgeKind::Extends };
                self.resolution.relations.push(Relation { kind, from, to, line });
            }
        }
    }

    fn overrides(&mut self) {
        for (def, id) in self.facts.defs.iter().zip((0..).map(DefId::at)) {
            let from = DefRef(self.file, id);
            let relation = |to| Relation { kind: EdgeKind::Overrides, from, to, line: def.line };
            self.resolution.relations.extend(self.evaluator.overridden(from).into_iter().map(relation));
        }
    }

    /// Call it after the sites: importing a namespace leads to the files of it that they use.
    fn import(&mut self, position: usize, import: &Import) {
        let mut expr = import.target;
        let mut item = None;
        let files = loop {
            let meaning = self.evaluator.meaning(self.file, expr);
            item = item.or(meaning.def.map(|def| def.0));
            match (&meaning.value.options()[0], self.facts[expr]) {
                (Value::Module(module), _) if !meaning.is_variable => break vec![module.0],
                (Value::Namespace(_), _) if item.is_some() && expr != import.target => break Vec::from_iter(item),
                (Value::Namespace(namespace), _) if expr == import.target => {
                    let used = self.evaluator.namespace_uses.iter().filter(|(used, _)| used == namespace);
                    let mut files: Vec<FileId> = used.map(|&(_, file)| file).collect();
                    files.sort_unstable();
                    break files;
                }
                (_, Expr::Member { of, .. }) => expr = of,
                (Value::Library(..) | Value::Namespace(_), _) if item.is_none() => {
                    if self.resolution.external_imports.iter().all(|&(text, _)| text != import.text) {
                        self.resolution.external_imports.push((import.text, import.line));
                    }
                    return;
                }
                _ => break Vec::from_iter(item),
            }
        };
        self.resolution.imports.extend(files.into_iter().filter(|&to| to != self.file).map(|to| (position, to)));
    }
}
