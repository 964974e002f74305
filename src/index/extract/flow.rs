//! Branches, loops and exits: what is known to hold at each site.

use super::lower::Exprs;
use super::{Extractor, Node};
use crate::base::text::{one_line, split_identifier};
use crate::index::facts::{
    Bound, Context, Expr, ExprId, Guard, GuardId, Operator, Reach, ScopeKind, SiteId, SiteKind, Space, special,
};

/// A longer condition does not read well in a sentence.
const MAX_GUARD_CHARS: usize = 60;
const MAX_QUOTED_BYTES: usize = 80;

impl Extractor<'_> {
    pub fn in_context<T>(&mut self, context: Context, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.place.context;
        self.place.context |= context;
        let result = inside(self);
        self.place.context = outer;
        result
    }

    /// Runs code that may not run at all, so that nothing it learns or exits holds afterwards.
    pub fn aside<T>(&mut self, context: Context, inside: impl FnOnce(&mut Self) -> T) -> T {
        let exited = std::mem::take(&mut self.exited);
        let result = self.nested(|x| x.in_context(context, |x| x.block(inside)));
        self.exited = exited;
        result
    }

    /// Lowers the two sides of a test and gives their values. If one side exits, the other's condition
    /// holds from here on. `written` is the condition's node.
    pub fn branch(
        &mut self,
        condition: ExprId,
        written: Option<Node>,
        then: impl FnOnce(&mut Self) -> ExprId,
        otherwise: impl FnOnce(&mut Self) -> ExprId,
    ) -> [ExprId; 2] {
        let (then_value, then_exits) = self.side(condition, true, written, then);
        let (other_value, other_exits) = self.side(condition, false, written, otherwise);
        self.exited |= then_exits && other_exits;
        if then_exits != other_exits {
            self.assume(condition, other_exits);
            self.narrow(condition, other_exits, false);
        }
        [then_value, other_value]
    }

    fn side(
        &mut self,
        condition: ExprId,
        holds: bool,
        written: Option<Node>,
        inside: impl FnOnce(&mut Self) -> ExprId,
    ) -> (ExprId, bool) {
        self.aside(Context::BRANCH, |x| {
            let (guard, sites) = (x.assume(condition, holds), x.facts.sites.len());
            x.narrow(condition, holds, true);
            let first_binding = x.facts.bindings.len();
            let value = inside(x);
            x.end_assignments(first_binding);
            if x.facts.sites.len() == sites && x.facts.guards.len() == guard.index() + 1 {
                x.facts.guards.pop();
            } else if let Some(written) = written.filter(|node| node.text().len() < 4 * MAX_GUARD_CHARS) {
                let is_wrapped = written.text().starts_with('(') && written.children().count() == 1;
                let text = one_line(written.first().filter(|_| is_wrapped).unwrap_or(written).text());
                if text.chars().count() <= MAX_GUARD_CHARS {
                    x.facts[guard].text = text.into();
                }
            }
            (if x.exited { ExprId::UNKNOWN } else { value }, x.exited)
        })
    }

    /// Notes that the assignments from `first_binding` on lie in a branch that ends here.
    fn end_assignments(&mut self, first_binding: usize) {
        let end = ExprId::at(self.facts.exprs.len());
        for binding in &mut self.facts.bindings[first_binding..] {
            if matches!(binding.bound, Bound::Assigned(_)) {
                binding.branch_end.get_or_insert(end);
            }
        }
    }

    /// Lowers the right side of `&&` (`holds`) or `||`.
    pub(super) fn short_circuit(
        &mut self,
        left: ExprId,
        holds: bool,
        right: impl FnOnce(&mut Self) -> ExprId,
    ) -> ExprId {
        // No block: a pattern on the right may declare a name for the branch that follows.
        let (outer, exited) = (self.place, self.exited);
        self.assume(left, holds);
        let is_narrowed = self.narrow(left, holds, true);
        let value = self.in_context(Context::BRANCH, right);
        (self.place.guard, self.exited) = (outer.guard, exited);
        self.place.narrowed = outer.narrowed;
        if is_narrowed {
            self.place.scope = outer.scope;
        }
        value
    }

    /// Lowers the arguments and the site of a call, which is skipped if the chain that leads up to `end` has the
    /// `mark` of an optional link, as `a?.b()` has.
    pub fn call_if_present<T>(&mut self, end: Node, mark: &str, call: impl FnOnce(&mut Self) -> T) -> T {
        if !has_optional_link(&end.whole_source().as_bytes()[..end.start().min(end.whole_source().len())], mark) {
            return call(self);
        }
        let (guard, exited) = (self.place.guard, self.exited);
        self.assume(ExprId::UNKNOWN, true);
        let value = self.in_context(Context::BRANCH, call);
        (self.place.guard, self.exited) = (guard, exited);
        value
    }

    /// From here to the end of the enclosing branch, `condition` is known to be `holds`.
    pub fn assume(&mut self, condition: ExprId, holds: bool) -> GuardId {
        let id = GuardId::at(self.facts.guards.len());
        self.facts.guards.push(Guard { condition, holds, text: Box::default(), outer: self.place.guard });
        self.place.guard = Some(id);
        id
    }

    /// How many conditions are known to hold here.
    pub fn guard_depth(&self) -> usize {
        std::iter::successors(self.place.guard, |&guard| self.facts[guard].outer).count()
    }

    /// Gives the names that `condition` tests the types that it tests for. Returns whether there were any.
    fn narrow(&mut self, condition: ExprId, holds: bool, in_new_scope: bool) -> bool {
        match self.facts[condition] {
            Expr::Not(inner) => self.narrow(inner, !holds, in_new_scope),
            Expr::Binary { op, left, right } if op == if holds { Operator::And } else { Operator::Or } => {
                self.narrow(left, holds, in_new_scope) | self.narrow(right, holds, in_new_scope)
            }
            Expr::Call { callee, args } if holds && self.grammar.calls_narrow && self.is_test_by_name(callee) => {
                let Some(&left) = self.facts.items(args).first() else { return false };
                let tested = self.add(Expr::Member { of: callee, name: special::TESTED.into(), space: Space::Value });
                let right = self.add(Expr::TypeOf(tested));
                let test = self.add(Expr::Binary { op: Operator::Is, left, right });
                self.narrow(test, holds, in_new_scope)
            }
            Expr::Binary { op: Operator::Is, left, right } if holds && self.grammar.tests_narrow => {
                if matches!(self.facts[left], Expr::Member { .. }) {
                    self.narrow_member(left, right);
                }
                let Expr::Name { name, .. } = self.facts[left] else { return false };
                let is_variable = |bound| matches!(bound, Bound::Local { .. } | Bound::Param(_) | Bound::Assigned(_));
                if !self.find_binding(name).is_some_and(|binding| is_variable(binding.bound)) {
                    return false;
                }
                // Where blocks are no scopes, later assignments must still find the name in the function.
                if in_new_scope || self.grammar.assignment_declares && self.place.context.contains(Context::BRANCH) {
                    self.open(ScopeKind::Block);
                }
                let value = self.add(Expr::Cast { value: left, to: right });
                self.bind_in(self.place.scope, name, Bound::Local { declared: ExprId::UNKNOWN, value }, Reach::Inside);
                true
            }
            _ => false,
        }
    }

    fn is_test_by_name(&self, callee: ExprId) -> bool {
        let name = self.facts.last_name(callee).unwrap_or_default();
        split_identifier(name.trim_start_matches('$')).iter().any(|word| matches!(*word, "is" | "Is" | "has" | "Has"))
    }

    /// The code that follows runs only if `condition` holds, and so sees the types that it tests for.
    pub fn assert(&mut self, condition: ExprId) {
        self.narrow(condition, true, false);
    }

    /// Lowers the arms of a `switch` on `subject`; `arms` gives their values.
    pub fn switch(&mut self, subject: ExprId, arms: impl FnOnce(&mut Self) -> Exprs) -> ExprId {
        let values = self.aside(Context::empty(), |x| {
            x.place.subject = subject;
            arms(x)
        });
        if self.grammar.blocks_have_values { self.either(&values) } else { ExprId::UNKNOWN }
    }

    /// Lowers an arm that matches any of `constants`; a default arm has none.
    pub fn case(&mut self, constants: &[ExprId], body: impl FnOnce(&mut Self) -> ExprId) -> ExprId {
        let condition = if constants.is_empty() {
            ExprId::UNKNOWN
        } else {
            let constants = self.list(constants);
            let right = self.add(Expr::List(constants));
            self.add(Expr::Binary { op: Operator::In, left: self.place.subject, right })
        };
        self.side(condition, true, None, body).0
    }

    /// Records a result of the function being lowered, as a tail expression gives it.
    pub fn give(&mut self, value: ExprId, line: u32) {
        const MAX_RESULTS: usize = 8;
        let Some(callable) = self.callable() else { return };
        let declared = callable.returns;
        if value != ExprId::UNKNOWN && callable.returned.len() < MAX_RESULTS {
            callable.returned.push(value);
        }
        self.expect_type(value, declared);
        self.site(SiteKind::Return, value, line);
    }

    /// Keeps the text of the expression that is about to be given as a result, if it is short and among the first.
    pub fn quote_result(&mut self, written: Option<Node>) {
        let Some(node) = written.filter(|node| node.text().len() < 2 * MAX_QUOTED_BYTES) else { return };
        let site = SiteId::at(self.facts.sites.len());
        let text = one_line(&node.code(node.start()..node.end(), 2 * MAX_QUOTED_BYTES));
        if let Some(callable) = self.callable().filter(|it| it.quoted.len() < 4 && text.len() <= MAX_QUOTED_BYTES) {
            callable.quoted.push((site, text.into()));
        }
    }

    pub fn return_value(&mut self, value: ExprId, line: u32) {
        self.give(value, line);
        self.exit();
    }

    pub fn raise(&mut self, error: ExprId, line: u32) {
        self.site(SiteKind::Raise, error, line);
        self.exit();
    }

    /// The rest of the enclosing branch does not run.
    pub fn exit(&mut self) {
        self.exited = true;
    }
}

/// Whether the chain of members and calls at the end of `source` has `mark` outside its brackets.
fn has_optional_link(source: &[u8], mark: &str) -> bool {
    const MAX_CHAIN_BYTES: usize = 160;
    let (mut depth, mut is_joined) = (0, false);
    for at in (source.len().saturating_sub(MAX_CHAIN_BYTES)..source.len()).rev() {
        let byte = source[at];
        match byte {
            b')' | b']' => depth += 1,
            b'(' | b'[' if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            // Swift calls an optional function as `f?()`.
            b'?' if at + 1 == source.len() && mark == "?." => return true,
            _ if source[at..].starts_with(mark.as_bytes()) => return true,
            // A chain may go on after a line break, and a block may follow a space.
            _ if byte.is_ascii_whitespace() && (is_joined || at + 1 == source.len()) => continue,
            _ if byte.is_ascii_alphanumeric() || b"_$.!".contains(&byte) => {}
            b'-' | b'>' if mark == "?->" => {}
            _ => return false,
        }
        is_joined = matches!(byte, b'.' | b'-');
    }
    false
}
