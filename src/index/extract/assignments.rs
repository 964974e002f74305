//! Declarations of local variables, assignments, and the fields that assignments define.

use super::{Definition, Extractor, Node, Role};
use crate::base::text::{one_line, shorten};
use crate::index::facts::{
    Addition, Bound, Def, Expr, ExprId, Name, Reach, ScopeId, ScopeKind, SiteId, SiteKind, SymbolKind, Visibility,
};

/// A member of the receiver that a method assigns. It is defined once the whole file is known, unless
/// its type declares it.
pub(super) struct AssignedField {
    scope: ScopeId,
    name: Name,
    declared: ExprId,
    value: ExprId,
    /// Only for the first assignment in its scope: the text and the doc comment.
    first: Option<(String, String)>,
    line: u32,
}

impl Extractor<'_> {
    pub fn local(&mut self, name: Name, declared: ExprId, value: ExprId) {
        self.expect_type(value, declared);
        self.bind(name, Bound::Local { declared, value }, Reach::Inside);
    }

    /// Declares the local names in a pattern, each with its part of `value`.
    pub fn declare_pattern<'t>(&mut self, pattern: impl Into<Option<Node<'t>>>, value: ExprId) {
        let Some(pattern) = pattern.into() else { return };
        if (self.grammar.pattern)(self, pattern, value) {
            return;
        }
        match pattern.role() {
            Some(Role::Name) => self.local(pattern.name(), ExprId::UNKNOWN, value),
            Some(Role::Tuple | Role::List) => {
                self.each_part(pattern, value, |x, part, value| x.declare_pattern(part, value))
            }
            Some(Role::Through) => self.declare_pattern(pattern.last(), value),
            Some(Role::Member { .. } | Role::Index { .. }) => self.assign(pattern, ExprId::UNKNOWN, value),
            _ => pattern.children().for_each(|child| self.declare_pattern(child, ExprId::UNKNOWN)),
        }
    }

    fn each_part(&mut self, pattern: Node, of: ExprId, mut each: impl FnMut(&mut Self, Node, ExprId)) {
        for (child, index) in pattern.children().zip(0..) {
            let part = self.add(Expr::Part { of, index });
            each(self, child, part);
        }
    }

    /// The operator is the text between the two nodes.
    pub fn lower_assignment(&mut self, left: Option<Node>, right: Option<Node>) -> ExprId {
        let value = self.lower(right);
        let (Some(left), Some(right)) = (left, right) else { return value };
        let operator = left.source(left.end()..right.start()).split_whitespace().next().unwrap_or("=");
        if operator.starts_with('=') || matches!(operator, "||=" | "??=") {
            self.assign(left, ExprId::UNKNOWN, value);
        } else {
            self.update(left);
            if matches!(operator, "+=" | ".=") && matches!(left.role(), Some(Role::Name | Role::Custom(_))) {
                let site = SiteId::at(self.facts.sites.len() - 1);
                self.facts.additions.push(Addition { site, value });
            }
        }
        value
    }

    /// Records a change whose new value is not known, such as `+=`.
    pub fn update<'t>(&mut self, target: impl Into<Option<Node<'t>>>) {
        if let Some(target) = target.into() {
            let expr = self.lower(target);
            self.write(expr, ExprId::UNKNOWN, target.line());
        }
    }

    /// Records that the already lowered `target` is assigned.
    pub fn write(&mut self, target: ExprId, value: ExprId, line: u32) {
        if self.narrowed_type(target).is_some() {
            self.narrow_member(target, ExprId::UNKNOWN);
        }
        let mut root = target;
        while let Expr::Index { of, .. } = self.facts[root] {
            root = of;
        }
        self.absorb(root);
        self.site(SiteKind::Write { value }, target, line);
    }

    /// Assigns to a name, member, item or tuple of these; `declared` is a type written with it.
    pub fn assign(&mut self, target: Node, declared: ExprId, value: ExprId) {
        self.expect_type(value, declared);
        match target.role() {
            Some(Role::Name) => self.assign_name(target, declared, value),
            Some(Role::Tuple | Role::List) => {
                self.each_part(target, value, |x, part, value| x.assign(part, ExprId::UNKNOWN, value));
            }
            _ => {
                let expr = self.lower(target);
                self.write(expr, value, target.line());
                if self.takes_expectation(value) && declared == ExprId::UNKNOWN {
                    self.expect(value, expr);
                }
                if self.grammar.assignment_defines_fields
                    && let Expr::Member { of, name, .. } = self.facts[expr]
                    && self.is_receiver(of)
                {
                    self.assign_field(target, name, declared, value);
                }
            }
        }
    }

    fn assign_name(&mut self, target: Node, declared: ExprId, value: ExprId) {
        let (name, here) = (target.name(), self.declaring_scope());
        let known =
            if self.grammar.assignment_declares { self.binding_in(here, name) } else { self.find_binding(name) };
        match known {
            Some(binding) if declared == ExprId::UNKNOWN || matches!(binding.bound, Bound::Def(_)) => {
                if !matches!(binding.bound, Bound::Local { .. } | Bound::Param(_) | Bound::Assigned(_)) {
                    let expr = self.name(name, target.line());
                    self.write(expr, value, target.line());
                }
                self.bind_in(binding.scope, name, Bound::Assigned(value), binding.reach);
            }
            _ if !self.grammar.assignment_declares => {
                let expr = self.name(name, target.line());
                self.write(expr, value, target.line());
            }
            _ if self.facts[here].kind.is_function() => self.local(name, declared, value),
            _ => {
                let is_constant = name.chars().any(char::is_uppercase) && !name.chars().any(char::is_lowercase);
                let kind = if is_constant { SymbolKind::Constant } else { SymbolKind::Variable };
                let statement = target.parent().unwrap_or(target);
                let definition =
                    Definition { visibility: visibility_by_name(&name), ..Definition::new(statement, name, kind) };
                self.define_value(definition, declared, value);
            }
        }
    }

    /// Whether `expr` is `this` or a name for it.
    pub fn is_receiver(&self, expr: ExprId) -> bool {
        match self.facts[expr] {
            Expr::This(_) | Expr::SelfType(_) => true,
            Expr::Name { name, .. } => self.find_binding(name).is_some_and(|binding| {
                matches!(binding.bound, Bound::Alias(to) if matches!(self.facts[to], Expr::This(_) | Expr::SelfType(_)))
            }),
            _ => false,
        }
    }

    /// Notes that the method being lowered gives the receiver's field `name` a value.
    pub fn assign_field(&mut self, target: Node, name: Name, declared: ExprId, value: ExprId) {
        let Some(scope) = self.member_scope() else { return };
        let is_known = self.binding_in(scope, name).is_some()
            || self.assigned_fields.iter().rev().take(32).any(|field| field.scope == scope && field.name == name);
        let statement = target.parent().unwrap_or(target);
        let first = (!is_known).then(|| {
            let text = one_line(&statement.code(statement.start()..statement.end(), 500));
            (shorten(&text, 120), self.doc_for(&Definition::new(statement, name, SymbolKind::Field)))
        });
        self.assigned_fields.push(AssignedField { scope, name, declared, value, first, line: target.line() });
    }

    pub(super) fn define_assigned_fields(&mut self) {
        for AssignedField { scope, name, declared, value, first, line } in std::mem::take(&mut self.assigned_fields) {
            let owner = self.facts[scope].def.filter(|_| self.facts[scope].kind == ScopeKind::Type);
            match (self.binding_in(scope, name), owner) {
                (Some(binding), _) => {
                    if let Bound::Def(def) = binding.bound
                        && self.facts[def].kind.is_value()
                        && self.facts[def].declared == ExprId::UNKNOWN
                    {
                        self.facts[def].declared = declared;
                    }
                    self.bind_in(scope, name, Bound::Assigned(value), Reach::Both);
                }
                (None, None) => self.bind_in(scope, name, Bound::Local { declared, value }, Reach::Both),
                (None, Some(owner)) => {
                    let (signature, doc) = first.unwrap_or_default();
                    self.place.prefix = self.facts[owner].qualified;
                    let def = Def {
                        visibility: visibility_by_name(&name),
                        flags: self.facts[owner].flags
                            & (crate::index::facts::DefFlags::TEST | crate::index::facts::DefFlags::LOCAL),
                        line,
                        end_line: line,
                        signature: signature.into(),
                        doc: doc.into(),
                        parent: Some(owner),
                        scope,
                        declared,
                        value,
                        ..self.bare_def(name, SymbolKind::Field)
                    };
                    self.push_def(def, Reach::Both);
                }
            }
        }
    }
}

/// The convention of languages with no keyword for it: a leading `_` or `#` marks a private name.
pub fn visibility_by_name(name: &str) -> Visibility {
    let is_special = name.starts_with("__") && name.ends_with("__");
    if name.starts_with(['_', '#']) && !is_special { Visibility::Private } else { Visibility::Public }
}
