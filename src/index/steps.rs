//! A symbol's body as a sequence of steps, with names resolved.

use super::{CodeGraph, Outcome};
use crate::graph::{FileId, SymbolId};
use crate::index::facts::{Context, Expr, ExprId, Name, Site, SiteKind, SymbolKind};

#[derive(Clone, Copy, Debug)]
pub struct Step<'g> {
    pub kind: StepKind,
    /// Its line, context and guard, and the expression in the facts of the symbol's file.
    pub site: &'g Site,
}

#[derive(Clone, Copy, Debug)]
pub enum StepKind {
    Call(Call),
    /// A field of the receiver is read.
    Read {
        field: Name,
    },
    /// A field of the receiver, or an item in it, is assigned. The value is unknown for an item.
    Write {
        field: Name,
        value: ExprId,
    },
    /// The last name of what is raised; `None` for a bare re-raise or an unnamed value.
    Raise {
        error: Option<Name>,
    },
    Return,
}

#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// The last name of the callee as written.
    pub name: Option<Name>,
    pub outcome: Outcome,
    /// The receiver's field on which the method is called: `lines` in `this.lines.push(x)`.
    pub on_field: Option<Name>,
}

impl CodeGraph {
    /// What a function, a type's initialisers or a file's top level does, in order of evaluation.
    pub fn steps(&self, symbol: SymbolId) -> Vec<Step<'_>> {
        let (file, mut steps) = (self[symbol].file, Vec::new());
        let facts = self.facts(file);
        for (id, site) in facts.sites_of(self[symbol].def).filter(|(_, site)| !site.context.contains(Context::TYPE)) {
            let mut push = |kind| steps.push(Step { kind, site });
            let field = |expr| self.receiver_field(file, expr);
            match site.kind {
                SiteKind::Call => {
                    let on_field = match facts[site.expr] {
                        Expr::Call { callee, .. } => field(callee),
                        _ => None,
                    };
                    on_field.into_iter().for_each(|field| push(StepKind::Read { field }));
                    let name = facts.last_name(site.expr);
                    self.outcomes_at(file, id)
                        .for_each(|outcome| push(StepKind::Call(Call { name, outcome, on_field })));
                }
                SiteKind::Use => field(site.expr).into_iter().for_each(|field| push(StepKind::Read { field })),
                SiteKind::Write { value } => {
                    if let Some(field) = field(site.expr) {
                        let is_whole = facts.last_name(site.expr) == Some(field);
                        push(StepKind::Write { field, value: if is_whole { value } else { ExprId::UNKNOWN } });
                    }
                }
                SiteKind::Raise => push(StepKind::Raise { error: facts.last_name(site.expr) }),
                SiteKind::Return => push(StepKind::Return),
            }
        }
        steps
    }

    /// The field of the receiver at the root of a chain: `lines` for `this.lines[0].price`.
    pub fn receiver_field(&self, file: FileId, mut expr: ExprId) -> Option<Name> {
        let facts = self.facts(file);
        let is_field = |expr| self.symbol_at(file, expr).map(|symbol| self[symbol].kind == SymbolKind::Field);
        loop {
            expr = match facts[expr] {
                Expr::Name { name, .. } => return is_field(expr)?.then_some(name),
                Expr::Member { of, name, space } if facts.is_receiver(of) => {
                    return is_field(expr).unwrap_or(space != crate::index::facts::Space::Call).then_some(name);
                }
                Expr::Member { of, .. } | Expr::Index { of, .. } | Expr::Unwrap(of) => of,
                _ => return None,
            }
        }
    }
}
