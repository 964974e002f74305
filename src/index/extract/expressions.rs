//! Builds expressions and records the sites at which they are used.

use super::{Extractor, Node};
use crate::index::facts::{
    BindingId, Bound, Context, Expr, ExprId, Import, List, LiteralKind, Name, Operator, Site, SiteKind, Space,
};

/// Longer strings are prose or data, of which the start is enough.
pub const MAX_LITERAL_BYTES: usize = 160;
/// A query's tables may come at its very end.
const MAX_SQL_BYTES: usize = 1 << 15;

impl Extractor<'_> {
    /// Adds an expression without recording a site.
    pub fn add(&mut self, expr: Expr) -> ExprId {
        self.facts.exprs.push(expr);
        ExprId::at(self.facts.exprs.len() - 1)
    }

    pub fn list(&mut self, items: &[ExprId]) -> List {
        let start = self.facts.list_items.len() as u32;
        self.facts.list_items.extend_from_slice(items);
        List { start, len: items.len() as u32 }
    }

    pub fn site(&mut self, kind: SiteKind, expr: ExprId, line: u32) {
        let place = self.place;
        self.facts.sites.push(Site {
            kind,
            expr,
            line,
            owner: place.owner,
            context: place.context,
            guard: place.guard,
        });
    }

    fn space(&self) -> Space {
        if self.place.context.contains(Context::TYPE) { Space::Type } else { Space::Value }
    }

    /// A name as seen from here, with no site.
    pub fn quiet_name(&mut self, space: Space, name: Name) -> ExprId {
        let before = BindingId::at(self.facts.bindings.len());
        self.add(Expr::Name { name, scope: self.place.scope, before, space })
    }

    /// A member with no site.
    pub fn quiet_member(&mut self, of: ExprId, name: impl Into<Name>) -> ExprId {
        self.add(Expr::Member { of, name: name.into(), space: self.space() })
    }

    /// The result of a method that the language calls by itself, with no site.
    pub fn quiet_call(&mut self, of: ExprId, method: &str) -> ExprId {
        let callee = self.add(Expr::Member { of, name: method.into(), space: Space::Call });
        self.add(Expr::Call { callee, args: List::default() })
    }

    /// A use of a name.
    pub fn name(&mut self, name: Name, line: u32) -> ExprId {
        self.name_in(self.space(), name, line)
    }

    pub fn name_in(&mut self, space: Space, name: Name, line: u32) -> ExprId {
        let expr = self.quiet_name(space, name);
        // Reading a local variable tells later stages nothing.
        let is_local = space != Space::Type
            && self
                .find_binding(name)
                .is_some_and(|binding| matches!(binding.bound, Bound::Local { .. } | Bound::Param(_)));
        if !is_local {
            self.site(SiteKind::Use, expr, line);
        }
        expr
    }

    /// A use of a member.
    pub fn member(&mut self, of: ExprId, name: Name, line: u32) -> ExprId {
        let of = self.narrowed_type(of).map_or(of, |to| self.add(Expr::Cast { value: of, to }));
        self.absorb(of);
        let expr = self.quiet_member(of, name);
        self.site(SiteKind::Use, expr, line);
        expr
    }

    /// Drops the site just recorded for `expr`, because the site of a larger expression will cover it.
    pub fn absorb(&mut self, expr: ExprId) {
        self.facts.sites.pop_if(|site| site.kind == SiteKind::Use && site.expr == expr);
    }

    /// Says what a name or member is wanted as.
    pub fn want(&mut self, expr: ExprId, wanted: Space) {
        match &mut self.facts[expr] {
            Expr::Name { space, .. } | Expr::Member { space, .. } => *space = wanted,
            &mut Expr::Generic { base, .. } => self.want(base, wanted),
            _ => {}
        }
    }

    /// Lowers what is about to be called, before its arguments.
    pub fn lower_callee<'t>(&mut self, node: impl Into<Option<Node<'t>>>) -> ExprId {
        let callee = self.lower(node);
        self.absorb(callee);
        callee
    }

    pub fn call(&mut self, callee: ExprId, args: &[ExprId], line: u32) -> ExprId {
        self.absorb(callee);
        self.want(callee, Space::Call);
        let args = self.list(args);
        self.call_site(Expr::Call { callee, args }, line)
    }

    /// `new class(args)`, or a struct literal.
    pub fn construct(&mut self, class: ExprId, args: &[ExprId], line: u32) -> ExprId {
        self.absorb(class);
        let args = self.list(args);
        self.call_site(Expr::New { class, args }, line)
    }

    fn call_site(&mut self, expr: Expr, line: u32) -> ExprId {
        let call = self.add(expr);
        for index in 0..self.facts.arguments(call).len() {
            let argument = self.facts.arguments(call)[index];
            if self.takes_expectation(argument) {
                let expected = self.add(Expr::Argument { call, index: index as u32 });
                self.expect(argument, expected);
            }
        }
        self.site(SiteKind::Call, call, line);
        call
    }

    /// Whether `value` is or holds a function whose parameters could take their types from context.
    pub(super) fn takes_expectation(&self, value: ExprId) -> bool {
        match self.facts[value] {
            Expr::Function(_) | Expr::Table { members: Some(_), .. } => true,
            Expr::Named { value, .. } | Expr::Binary { op: Operator::And | Operator::Or, right: value, .. } => {
                self.takes_expectation(value)
            }
            Expr::Either(items) | Expr::List(items) => {
                self.facts.items(items).iter().any(|&it| self.takes_expectation(it))
            }
            _ => false,
        }
    }

    /// Tells the functions in `value` that it will be used as the value `expected`.
    pub fn expect(&mut self, value: ExprId, expected: ExprId) {
        match self.facts[value] {
            Expr::Function(scope) => {
                if let Some(callable) = &mut self.facts[scope].callable {
                    callable.expected = expected;
                }
            }
            Expr::Named { value, .. } | Expr::Binary { op: Operator::And | Operator::Or, right: value, .. } => {
                self.expect(value, expected)
            }
            Expr::Either(items) | Expr::List(items) => {
                let is_list = matches!(self.facts[value], Expr::List(_));
                let expected = if is_list { self.add(Expr::Element(expected)) } else { expected };
                self.facts.items(items).to_vec().into_iter().for_each(|item| self.expect(item, expected));
            }
            Expr::Table { entries, members: Some(_) } => {
                for entry in self.facts.items(entries).to_vec() {
                    let Expr::Pair { key, value } = self.facts[entry] else { continue };
                    if let Some(name) =
                        self.facts.literal(key).map(Name::from).filter(|_| self.takes_expectation(value))
                    {
                        let member = self.quiet_member(expected, name);
                        self.expect(value, member);
                    }
                }
            }
            _ => {}
        }
    }

    /// Like [`Self::expect`], given a written type.
    pub fn expect_type(&mut self, value: ExprId, declared: ExprId) {
        if declared != ExprId::UNKNOWN && self.takes_expectation(value) {
            let expected = self.add(Expr::Cast { value: ExprId::UNKNOWN, to: declared });
            self.expect(value, expected);
        }
    }

    pub fn literal(&mut self, kind: LiteralKind, text: &str) -> ExprId {
        let is_graphql =
            || ["query ", "mutation ", "subscription "].iter().any(|start| text.trim_start().starts_with(start));
        let is_long_query =
            text.len() > MAX_LITERAL_BYTES && (crate::index::formats::sql::may_be_sql(text) || is_graphql());
        let text = &text[..text.floor_char_boundary(if is_long_query { MAX_SQL_BYTES } else { MAX_LITERAL_BYTES })];
        let start = self.facts.literals.len() as u32;
        self.facts.literals.push_str(text);
        self.add(Expr::Literal { kind, start, len: text.len() as u32 })
    }

    pub(super) fn lower_literal(&mut self, node: Node, kind: LiteralKind) -> ExprId {
        let before = self.facts.exprs.len();
        let blanks = self.lower_blanks(node);
        match kind {
            LiteralKind::Text if self.facts.exprs.len() > before => self.interpolated(node, blanks),
            LiteralKind::Text | LiteralKind::Template => self.literal(kind, node.unquoted()),
            _ => self.literal(kind, node.text()),
        }
    }

    /// The operator is the text between the two nodes.
    pub fn lower_binary(&mut self, left: Node, right: Node) -> ExprId {
        let (op, is_negated) = match left.source(left.end()..right.start()).trim() {
            "==" | "===" | "is" => (Operator::Equal, false),
            "!=" | "!==" | "~=" | "is not" => (Operator::NotEqual, false),
            "in" => (Operator::In, false),
            "not in" | "!in" => (Operator::In, true),
            "instanceof" => (Operator::Is, false),
            "&&" | "and" => (Operator::And, false),
            "||" | "or" | "??" | "?:" => (Operator::Or, false),
            "+" | ".." | "." => (Operator::Add, false),
            "*" => (Operator::Times, false),
            "<" | ">" | "<=" | ">=" => (Operator::Compare, false),
            _ => (Operator::Other, false),
        };
        let left = self.lower(left);
        let right = match op {
            Operator::And | Operator::Or => self.short_circuit(left, op == Operator::And, |x| x.lower(right)),
            _ => self.lower(right),
        };
        let expr = self.add(Expr::Binary { op, left, right });
        if is_negated { self.add(Expr::Not(expr)) } else { expr }
    }

    /// Any one of the options that are known.
    pub fn either(&mut self, options: &[ExprId]) -> ExprId {
        let known: super::lower::Exprs = options.iter().filter_map(|option| option.known()).collect();
        match known[..] {
            [] => ExprId::UNKNOWN,
            [only] => only,
            _ => {
                let options = self.list(&known);
                self.add(Expr::Either(options))
            }
        }
    }

    pub fn generic(&mut self, base: ExprId, args: &[ExprId]) -> ExprId {
        let args = self.list(args);
        self.add(Expr::Generic { base, args })
    }

    /// The module that the language's locator finds for `specifier`.
    pub fn module(&mut self, specifier: &str) -> ExprId {
        self.facts.modules.push(specifier.into());
        self.add(Expr::Module(self.facts.modules.len() as u32 - 1))
    }

    /// Records that the file depends on `target`: a module, or an item of one.
    pub fn import(&mut self, target: ExprId, text: &str, line: u32) -> &mut Import {
        let deferred = self.function_scope().is_some() || self.place.context.contains(Context::TYPE);
        let index = self.facts.imports.len();
        self.facts.imports.push(Import { target, text: text.into(), line, deferred });
        &mut self.facts.imports[index]
    }
}

impl<'t> Node<'t> {
    /// The content of a string literal, without its prefix and quotes.
    pub fn unquoted(self) -> &'t str {
        let text = self.text();
        let Some(open) = text.find(['"', '\'', '`']).filter(|&open| open <= 8) else { return text };
        let quoted = text[open..].trim_end_matches('#');
        let width = if quoted.len() >= 6 && quoted.as_bytes()[..3] == [quoted.as_bytes()[0]; 3] { 3 } else { 1 };
        quoted.get(width..quoted.len().saturating_sub(width)).unwrap_or("")
    }
}
