//! Lowers a node according to its role.

use super::grammar::Pick;
use super::{Extractor, Node, Role};
use crate::index::facts::{Context, Expr, ExprId, List, Name, Operator, ScopeKind, Space};
use smallvec::SmallVec;

pub type Exprs = SmallVec<[ExprId; 8]>;

impl Extractor<'_> {
    /// Records the facts in a node and gives the expression that it stands for.
    pub fn lower<'t>(&mut self, node: impl Into<Option<Node<'t>>>) -> ExprId {
        let Some(node) = node.into() else { return ExprId::UNKNOWN };
        match node.role() {
            Some(role) => self.lower_as(node, role),
            None => {
                self.lower_children(node);
                ExprId::UNKNOWN
            }
        }
    }

    /// Lowers a written type.
    pub fn lower_type<'t>(&mut self, node: impl Into<Option<Node<'t>>>) -> ExprId {
        self.in_context(Context::TYPE, |x| x.lower(node))
    }

    /// Lowers each named child and gives the last.
    pub fn lower_children(&mut self, node: Node) -> ExprId {
        self.lower_each(node.children())
    }

    /// Lowers each node and gives the last.
    pub fn lower_each<'t>(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> ExprId {
        nodes.into_iter().fold(ExprId::UNKNOWN, |_, node| self.lower(node))
    }

    pub fn lower_all<'t>(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> Exprs {
        nodes.into_iter().map(|node| self.lower(node)).collect()
    }

    pub fn lower_list<'t>(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> List {
        let items = self.lower_all(nodes);
        self.list(&items)
    }

    pub fn lower_types<'t>(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> Exprs {
        self.in_context(Context::TYPE, |x| x.lower_all(nodes))
    }

    /// Lowers a node as if it had this role.
    pub fn lower_as(&mut self, node: Node, role: &Role) -> ExprId {
        match *role {
            Role::Name => self.name(node.name(), node.line()),
            Role::Member { of, name } => {
                let of = self.lower(node.pick(of));
                node.pick(name).map_or(ExprId::UNKNOWN, |name| self.member(of, name.name(), name.line()))
            }
            Role::Call { callee, arguments } => {
                let callee = node.pick(callee);
                let (target, args) = (self.lower_callee(callee), self.lower_arguments(node, arguments));
                self.call(target, &args, callee.map_or(node.line(), Node::end_line))
            }
            Role::Through => self.lower_children(node),
            Role::Only(child) => self.lower(node.pick(child)),
            Role::Block => self.block(|x| x.lower_children(node)),
            Role::Custom(lower) => lower(self, node),
            Role::Statement(lower) => {
                lower(self, node);
                ExprId::UNKNOWN
            }
            Role::Skip | Role::Comment => ExprId::UNKNOWN,
            _ => self.lower_value(node, role).unwrap_or_else(|| self.lower_flow(node, role)),
        }
    }

    fn lower_arguments(&mut self, node: Node, arguments: Pick) -> Exprs {
        match node.pick(arguments) {
            Some(list) if list.role().is_none() => self.lower_all(list.children()),
            // A lone argument with no list around it.
            only => self.lower_all(only),
        }
    }

    // Apart from `lower_as`, to keep its stack frame small.
    fn lower_value(&mut self, node: Node, role: &Role) -> Option<ExprId> {
        let expr = match *role {
            Role::TypeName => return Some(self.name_in(Space::Type, node.name(), node.line())),
            Role::Builtin => Expr::Builtin(node.name()),
            Role::This => Expr::This(self.place.scope),
            Role::Super => Expr::Super(self.place.scope),
            Role::Literal(kind) => return Some(self.lower_literal(node, kind)),
            Role::New { class, arguments } => {
                let class = self.lower_type(node.pick(class));
                self.absorb(class);
                let args = self.lower_arguments(node, arguments);
                return Some(self.construct(class, &args, node.line()));
            }
            Role::Named { name, value } => Expr::Named {
                name: node.pick(name).map(Node::name).unwrap_or_default(),
                value: self.lower(node.pick(value)),
            },
            Role::Pair { key, value } => {
                Expr::Pair { key: self.lower(node.pick(key)), value: self.lower(node.pick(value)) }
            }
            Role::List => Expr::List(self.lower_list(node.children())),
            Role::Tuple => Expr::Tuple(self.lower_list(node.children())),
            Role::Table => Expr::Table { entries: self.lower_list(node.children()), members: None },
            Role::Index { of, key } => {
                Expr::Index { of: self.lower(node.pick(of)), key: self.lower_each(node.picks(key)) }
            }
            Role::Unwrap => Expr::Unwrap(self.lower(node.first())),
            Role::Cast { value, to } => {
                Expr::Cast { value: self.lower(node.pick(value)), to: self.lower_type(node.pick(to)) }
            }
            Role::Binary { left, right } => {
                let (Some(left), Some(right)) = (node.pick(left), node.pick(right)) else {
                    return Some(self.lower_children(node));
                };
                return Some(self.lower_binary(left, right));
            }
            Role::Unary => {
                let operand = self.lower(node.last());
                match (node.tokens().next().map(Node::text), self.facts[operand]) {
                    (Some("!" | "not"), _) => Expr::Not(operand),
                    (Some("-"), Expr::Literal { kind, .. }) => return Some(self.literal(kind, node.text())),
                    (Some("-" | "~" | "^" | "#" | "typeof" | "void"), _) => {
                        Expr::Binary { op: Operator::Other, left: ExprId::UNKNOWN, right: operand }
                    }
                    _ => return Some(operand),
                }
            }
            Role::Either => {
                let options = self.lower_types(node.children());
                return Some(self.either(&options));
            }
            Role::Generic { base, arguments } => {
                let base = self.lower(node.pick(base));
                let args = self.lower_types(node.pick(arguments).into_iter().flat_map(Node::children));
                return Some(self.generic(base, &args));
            }
            Role::Container(name, arguments) => {
                let args: Exprs = arguments.iter().map(|&argument| self.lower_type(node.pick(argument))).collect();
                let base = self.add(Expr::Builtin(Name::from(name)));
                return Some(self.generic(base, &args));
            }
            Role::Type => return Some(self.in_context(Context::TYPE, |x| x.lower_children(node))),
            _ => return None,
        };
        Some(self.add(expr))
    }

    fn lower_flow(&mut self, node: Node, role: &Role) -> ExprId {
        let others = |picked: Pick| node.children().filter(move |&child| node.picks(picked).all(|it| it != child));
        match *role {
            Role::Assign { left, right } => return self.lower_assignment(node.pick(left), node.pick(right)),
            Role::Update => self.update(node.first()),
            Role::If { condition, then, otherwise } | Role::Choice { condition, then, otherwise } => {
                let sides = self.block(|x| {
                    let test = node.pick(condition);
                    let condition = x.lower_each(node.picks(condition));
                    let otherwise = |x: &mut Self| x.lower_each(node.picks(otherwise));
                    x.branch(condition, test, |x| x.lower_each(node.picks(then)), otherwise)
                });
                if self.grammar.blocks_have_values || matches!(role, Role::Choice { .. }) {
                    return self.either(&sides);
                }
            }
            Role::Switch { subject } => {
                let examined = self.lower(node.pick(subject));
                // The arms may be wrapped in a body.
                let arms = others(subject).flat_map(|child| {
                    let is_body = matches!(child.role(), None | Some(Role::Block));
                    child.children().filter(move |_| is_body).chain((!is_body).then_some(child))
                });
                return self.switch(examined, |x| x.lower_all(arms));
            }
            Role::Case { patterns } => {
                let constants = self.lower_all(node.picks(patterns));
                return self.case(&constants, |x| x.lower_each(others(patterns)));
            }
            Role::Loop => self.aside(Context::LOOP, |x| _ = x.lower_children(node)),
            Role::Each { target, of, body } => {
                let of = self.lower(node.pick(of));
                self.aside(Context::LOOP, |x| {
                    let element = x.add(Expr::Element(of));
                    x.declare_pattern(node.pick(target), element);
                    x.lower_each(node.picks(body));
                });
            }
            Role::Try => return self.lower_try(node),
            Role::Handler { name, caught } => self.aside(Context::HANDLER, |x| {
                let to = x.lower_type(node.pick(caught));
                let error = x.add(Expr::Cast { value: ExprId::UNKNOWN, to });
                x.declare_pattern(node.pick(name), error);
                x.lower_each(others(name).filter(|&child| node.pick(caught) != Some(child)));
            }),
            Role::Cleanup => self.aside(Context::CLEANUP, |x| _ = x.lower_children(node)),
            Role::Return => {
                let value = self.lower_children(node);
                self.quote_result(node.first().filter(|_| node.children().count() == 1));
                self.return_value(value, node.line());
            }
            Role::Raise => {
                let raised = self.lower_all(node.children());
                self.raise(raised.first().copied().unwrap_or_default(), node.line());
            }
            Role::Exit => self.exit(),
            _ => {}
        }
        ExprId::UNKNOWN
    }

    fn lower_try(&mut self, node: Node) -> ExprId {
        let is_handler = |child: Node| {
            matches!(child.role(), Some(Role::Handler { .. }))
                || ["catch", "except", "rescue"].iter().any(|word| child.kind().starts_with(word))
        };
        let is_protected = |child: &Node| !is_handler(*child) && !matches!(child.role(), Some(Role::Cleanup));
        let context = if node.children().any(is_handler) { Context::TRY } else { Context::empty() };
        self.nested(|x| {
            let value = x.in_context(context, |x| {
                x.open(ScopeKind::Block);
                x.lower_each(node.children().take_while(is_protected))
            });
            x.lower_each(node.children().skip_while(is_protected));
            x.exited = false;
            value
        })
    }
}
