//! Matches arguments to parameters where labels are part of a function's name.

use super::Evaluator;
use super::calls::CallRef;
use crate::index::facts::{Expr, Param};
use crate::index::resolve::value::ScopeRef;

/// The name of a parameter that takes its argument without a label.
const UNLABELLED: &str = "_";

impl Evaluator<'_> {
    /// The position of the parameter that takes each argument; `None` if the call cannot mean this function.
    pub(super) fn by_labels(&mut self, function: ScopeRef, call: CallRef) -> Option<Vec<usize>> {
        let (params, arguments, facts) = (self.params(function), self.arguments(call), self.facts(call.0));
        let may_skip = |params: &[Param]| params.iter().all(|param| param.optional || param.variadic);
        let mut taken = Vec::<usize>::new();
        for (position, &argument) in arguments.iter().enumerate() {
            let next = taken.last().map_or(0, |last| last + 1);
            let mut open = (next..params.len()).take_while(|&at| may_skip(&params[next..at]));
            let found = match facts[argument] {
                Expr::Named { name, .. } => open.find(|&at| params[at].name == name),
                _ if taken.last().is_some_and(|&last| params[last].variadic) && !is_closure(facts[argument]) => {
                    taken.last().copied()
                }
                // A trailing closure leaves out its label.
                Expr::Function(_) => {
                    let later = arguments.len() - position - 1;
                    let open: Vec<usize> = open.filter(|at| at + later < params.len()).collect();
                    let is_last_needed = |at: &&usize| may_skip(&params[**at + 1..]) || later > 0;
                    let takes_closure = |at: &&usize| is_closure(self.facts(function.0)[params[**at].declared]);
                    open.iter().filter(is_last_needed).find(takes_closure).or(open.last()).copied()
                }
                _ => open.find(|&at| params[at].name == UNLABELLED),
            };
            taken.push(found?);
        }
        may_skip(&params[taken.last().map_or(0, |last| last + 1)..]).then_some(taken)
    }

    pub(super) fn have_same_labels(&mut self, a: ScopeRef, b: ScopeRef) -> bool {
        self.params(a).iter().map(|param| param.name).eq(self.params(b).iter().map(|param| param.name))
    }
}

fn is_closure(expr: Expr) -> bool {
    matches!(expr, Expr::Function(_))
}
