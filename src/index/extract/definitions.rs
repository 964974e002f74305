//! Records named definitions, and the parameters and results of functions.

use super::{Extractor, Node};
use crate::base::text::{one_line, shorten};
use crate::index::facts::{
    Bound, Callable, Context, Def, DefFlags, DefId, Expr, ExprId, List, Name, Param, Reach, ScopeKind, SymbolKind,
    Visibility, special,
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const MAX_SIGNATURE_CHARS: usize = 400;
const MAX_VALUE_CHARS: usize = 120;

/// What a language knows of a definition. Start from [`Definition::new`].
#[derive(Clone)]
pub struct Definition<'t> {
    /// Gives its lines, and its signature up to `body`.
    pub node: Node<'t>,
    pub name: Name,
    pub kind: SymbolKind,
    /// The node above which its doc comment stands: an `export`, the first decorator.
    pub outer: Node<'t>,
    pub body: Option<Node<'t>>,
    /// Where the signature starts, if after annotations in `node`.
    pub signature_start: usize,
    pub visibility: Visibility,
    pub flags: DefFlags,
    pub reach: Reach,
    /// In place of the comment above it.
    pub doc: Option<String>,
    /// See [`Def::variant`].
    pub variant: Name,
}

impl<'t> Definition<'t> {
    pub fn new(node: Node<'t>, name: impl Into<Name>, kind: SymbolKind) -> Self {
        Self {
            node,
            name: name.into(),
            kind,
            outer: node,
            body: node.field("body"),
            signature_start: node.start(),
            visibility: Visibility::Public,
            flags: DefFlags::empty(),
            reach: Reach::Both,
            doc: None,
            variant: Name::default(),
        }
    }

    fn signature(&self) -> String {
        let end = self.body.map_or(self.node.end(), Node::start);
        let limit = if self.kind.is_value() { MAX_VALUE_CHARS } else { MAX_SIGNATURE_CHARS };
        let head = self.node.code(self.signature_start..end, limit * 8);
        let head = one_line(&head).replace("( ", "(").replace(", )", ")").replace(" )", ")");
        shorten(head.trim_end_matches("=>").trim_end_matches([' ', '{', ':', ';', '=', ',']), limit)
    }

    fn text_hash(&self) -> u64 {
        let text = self.node.text();
        let (before, after) = text.split_once(self.name.as_str()).unwrap_or(("", text));
        xxh3_64_with_seed(after.as_bytes(), before.len() as u64)
    }
}

impl Extractor<'_> {
    /// Records a definition and binds its name. In a scope that holds members, a function becomes a
    /// method and a variable a field.
    pub fn define(&mut self, mut definition: Definition) -> DefId {
        let scope = self.declaring_scope();
        let doc = definition.doc.take().unwrap_or_else(|| self.doc_for(&definition));
        let kind = match definition.kind {
            SymbolKind::Function if self.facts[scope].kind.holds_members() => SymbolKind::Method,
            SymbolKind::Variable if self.facts[scope].kind.holds_members() => SymbolKind::Field,
            kind => kind,
        };
        let def = Def {
            visibility: definition.visibility,
            flags: definition.flags | self.place.flags,
            line: definition.node.line(),
            end_line: definition.node.end_line(),
            signature: definition.signature().into(),
            doc: doc.into(),
            scope,
            variant: definition.variant,
            text_hash: definition.text_hash(),
            ..self.bare_def(definition.name, kind)
        };
        self.push_def(def, definition.reach)
    }

    pub(super) fn bare_def(&self, name: Name, kind: SymbolKind) -> Def {
        let sites = self.facts.sites.len() as u32;
        Def {
            name,
            qualified: self.qualify(&name),
            kind,
            visibility: Visibility::Public,
            flags: self.place.flags,
            line: 0,
            end_line: 0,
            signature: Box::default(),
            doc: Box::default(),
            parent: self.place.parent,
            scope: self.place.scope,
            body: None,
            supertypes: List::default(),
            decorators: List::default(),
            declared: ExprId::UNKNOWN,
            value: ExprId::UNKNOWN,
            sites: sites..sites,
            variant: Name::default(),
            text_hash: 0,
        }
    }

    pub(super) fn push_def(&mut self, def: Def, reach: Reach) -> DefId {
        let id = DefId::at(self.facts.defs.len());
        let is_constructor = def.kind == SymbolKind::Constructor;
        if is_constructor {
            self.bind_in(def.scope, special::NEW.into(), Bound::Def(id), reach);
        }
        // A constructor that is named after its class must not hide the class.
        if !is_constructor || self.place.prefix.rsplit('.').next() != Some(&def.name) {
            self.bind_in(def.scope, def.name, Bound::Def(id), reach);
        }
        self.facts.defs.push(def);
        id
    }

    pub fn qualify(&self, name: &str) -> Name {
        if self.place.prefix.is_empty() { name.into() } else { [&self.place.prefix, ".", name].concat().into() }
    }

    /// Records a variable, constant or field with its written type and first value.
    pub fn define_value(&mut self, definition: Definition, declared: ExprId, value: ExprId) -> DefId {
        self.expect_type(value, declared);
        let def = self.define(definition);
        (self.facts[def].declared, self.facts[def].value) = (declared, value);
        def
    }

    /// Runs `inside` as the body of a definition: [`ScopeKind::Type`] for a type's members, `Module` for a
    /// module's, `Object` for an object literal's and `Block` for an alias's type parameters.
    pub fn within<T>(&mut self, def: DefId, kind: ScopeKind, inside: impl FnOnce(&mut Self) -> T) -> T {
        let exited = std::mem::take(&mut self.exited);
        let result = self.nested(|x| {
            let scope = x.open(kind);
            x.facts[scope].def = Some(def);
            x.facts[def].body = Some(scope);
            let Def { qualified, flags, kind: def_kind, .. } = x.facts[def];
            x.place.parent = Some(def);
            x.place.prefix = qualified;
            x.place.flags |= flags & (DefFlags::TEST | DefFlags::CONDITIONAL);
            if def_kind.is_callable() || def_kind.is_type() {
                x.place.owner = Some(def);
                (x.place.context, x.place.guard) = (Context::empty(), None);
            }
            if kind.is_function() {
                x.place.flags |= DefFlags::LOCAL;
            }
            inside(x)
        });
        self.exited = exited;
        self.facts[def].sites.end = self.facts.sites.len() as u32;
        result
    }

    /// Runs `inside` as the parameters and body of a function (`kind`: `Function` or `Closure`), named if
    /// `def` is given. Also serves for function types.
    pub fn function(&mut self, def: Option<DefId>, kind: ScopeKind, inside: impl FnOnce(&mut Self)) -> ExprId {
        let run = |x: &mut Self| {
            let scope = x.place.scope;
            inside(x);
            scope
        };
        let scope = match def {
            Some(def) => self.within(def, kind, run),
            None => self.aside(Context::CLOSURE, |x| {
                x.open(kind);
                x.place.flags |= DefFlags::LOCAL;
                run(x)
            }),
        };
        self.add(Expr::Function(scope))
    }

    /// The parameters and result of the function being lowered.
    pub fn callable(&mut self) -> Option<&mut Callable> {
        let scope = self.function_scope()?;
        self.facts[scope].callable.as_deref_mut()
    }

    /// Declares the next parameter. The `declared` type of a variadic one is that of the whole list.
    pub fn parameter(&mut self, param: Param, default: ExprId) {
        let Some(callable) = self.callable() else { return };
        let position = callable.params.len() as u32;
        callable.params.push(param);
        if default != ExprId::UNKNOWN {
            callable.defaults.push((position, default));
        }
        self.bind(param.name, Bound::Param(position), Reach::Inside);
        if default != ExprId::UNKNOWN && param.declared == ExprId::UNKNOWN {
            self.bind(param.name, Bound::Assigned(default), Reach::Inside);
        }
    }

    /// Declares the next parameter from a name or a destructuring pattern.
    pub fn parameter_pattern(&mut self, pattern: Node, param: Param, default: ExprId) {
        if matches!(pattern.role(), Some(super::Role::Name)) {
            return self.parameter(Param { name: pattern.name(), ..param }, default);
        }
        let name = Name::from(&shorten(&one_line(pattern.text()), 40));
        self.parameter(Param { name, ..param }, default);
        let whole = self.quiet_name(crate::index::facts::Space::Value, name);
        self.declare_pattern(pattern, whole);
    }

    /// Sets the written result type of the function being lowered.
    pub fn returns(&mut self, declared: ExprId) {
        if let Some(callable) = self.callable() {
            callable.returns = declared;
        }
    }

    pub fn set_supertypes(&mut self, def: DefId, supertypes: &[ExprId]) {
        let all = [self.facts.items(self.facts[def].supertypes), supertypes].concat();
        self.facts[def].supertypes = self.list(&all);
    }

    /// Gives a definition the decorators that `lower` returns. Call it before lowering the body.
    pub fn decorate(&mut self, def: DefId, lower: impl FnOnce(&mut Self) -> Vec<ExprId>) {
        let decorators = self.nested(|x| {
            let kind = x.facts[def].kind;
            if kind.is_callable() || kind.is_type() {
                (x.place.owner, x.place.context, x.place.guard) = (Some(def), Context::empty(), None);
            }
            x.in_context(Context::DECORATOR, lower)
        });
        self.facts[def].decorators = self.list(&decorators);
        self.facts[def].sites.end = self.facts.sites.len() as u32;
    }

    /// Lowers a decorator that runs: a bare one is a call too.
    pub fn lower_decorator(&mut self, node: Node) -> ExprId {
        let decorator = self.lower(node);
        if matches!(self.facts[decorator], Expr::Name { .. } | Expr::Member { .. }) {
            self.call(decorator, &[], node.line());
        }
        decorator
    }
}
