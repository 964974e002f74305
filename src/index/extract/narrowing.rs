//! The members that a test such as `this.shape instanceof Circle` has given a narrower type.

use super::Extractor;
use crate::index::facts::{Expr, ExprId, FileFacts};

/// Only the latest tests are remembered.
const MAX_NARROWED: usize = 16;

pub(super) struct NarrowedMember {
    member: ExprId,
    /// Unknown once the member has been assigned.
    to: ExprId,
    earlier: Option<usize>,
}

impl Extractor<'_> {
    /// From here to the end of the enclosing branch, `member` is of the type `to`.
    pub(super) fn narrow_member(&mut self, member: ExprId, to: ExprId) {
        self.narrowed_members.push(NarrowedMember { member, to, earlier: self.place.narrowed });
        self.place.narrowed = Some(self.narrowed_members.len() - 1);
    }

    pub(super) fn narrowed_type(&self, expr: ExprId) -> Option<ExprId> {
        let at = |index: Option<usize>| index.map(|index| &self.narrowed_members[index]);
        let mut holding = std::iter::successors(at(self.place.narrowed), |known| at(known.earlier)).take(MAX_NARROWED);
        holding.find(|known| is_same_chain(&self.facts, known.member, expr))?.to.known()
    }
}

fn is_same_chain(facts: &FileFacts, one: ExprId, other: ExprId) -> bool {
    match (facts[one], facts[other]) {
        (Expr::Member { of, name, .. }, Expr::Member { of: other_of, name: other_name, .. }) => {
            name == other_name && is_same_chain(facts, of, other_of)
        }
        (Expr::Name { name, .. }, Expr::Name { name: other_name, .. }) => name == other_name,
        (Expr::This(_), Expr::This(_)) => true,
        _ => false,
    }
}
