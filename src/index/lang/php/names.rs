//! Namespaces, `use`, `require`, and names as they are written.

use crate::base::paths;
use crate::graph::FileId;
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Context, Expr, ExprId, LiteralKind, ScopeId, ScopeKind, Space};
use crate::index::lang::packages::{absolute, import_item};
use crate::index::resolve::{Located, Locator, Project};

pub fn file(x: &mut Extractor, node: Node) {
    x.join_namespace("");
    x.lower_children(node);
}

/// With no body, it lasts until the next one.
pub fn namespace(x: &mut Extractor, node: Node) {
    x.place.scope = ScopeId::ROOT;
    x.open(ScopeKind::Module);
    x.join_namespace(&dotted(node.field("name").map_or("", Node::text)));
    x.lower(node.field("body"));
}

fn dotted(written: &str) -> String {
    written.trim_matches('\\').replace('\\', ".")
}

pub fn import(x: &mut Extractor, node: Node) {
    let prefix = node.child("namespace_name").map_or("", Node::text);
    for clause in node.field("body").unwrap_or(node).children().filter(|clause| clause.is("namespace_use_clause")) {
        let path = dotted(&format!("{prefix}\\{}", clause.first().map_or("", Node::text)));
        import_item(x, &path, clause.field("alias").map(Node::text), clause.line());
    }
}

/// `require 'x.php'` or `require __DIR__ . '/x.php'`.
pub fn include(x: &mut Extractor, node: Node) {
    x.lower_children(node);
    let strings = node.descendants().filter(|string| matches!(string.kind(), "string" | "encapsed_string"));
    if let Some(path) = strings.last().map(Node::unquoted).filter(|path| path.ends_with(".php")) {
        let module = x.module(path);
        x.import(module, path, node.line());
    }
}

pub fn name(x: &mut Extractor, node: Node) -> ExprId {
    if node.text() != "parent" {
        return written(x, node.text(), node.line());
    }
    let mut classes =
        std::iter::successors(node.parent(), |node| node.parent()).filter(|it| it.has("declaration_list"));
    let base = classes.next().and_then(|class| class.child("base_clause")?.first());
    base.map_or(ExprId::UNKNOWN, |base| x.in_context(Context::TYPE, |x| written(x, base.text(), node.line())))
}

/// A class, function or constant name, with or without a namespace.
pub fn written(x: &mut Extractor, text: &str, line: u32) -> ExprId {
    let Some((namespace, name)) = text.rsplit_once('\\') else {
        let is_own = matches!(text, "self" | "static");
        return if is_own { x.add(Expr::SelfType(x.place.scope)) } else { x.name(text.into(), line) };
    };
    let mut parts = namespace.split('\\');
    let first = parts.next().unwrap_or("");
    let start = match first {
        "" => x.add(Expr::Namespace("".into())),
        "namespace" => x.add(Expr::Namespace(x.namespace())),
        _ if x.find_binding(first.into()).is_some() => x.quiet_name(Space::Type, first.into()),
        _ => absolute(x, format!("{}.{first}", x.namespace()).trim_start_matches('.')),
    };
    let of = parts.fold(start, |of, name| x.add(Expr::Member { of, name: name.into(), space: Space::Type }));
    x.member(of, name.into(), line)
}

pub fn primitive(x: &mut Extractor, node: Node) -> ExprId {
    match node.text() {
        "static" | "self" => x.add(Expr::SelfType(x.place.scope)),
        "null" | "false" | "void" => x.literal(LiteralKind::Null, "null"),
        name => x.add(Expr::Builtin(name.into())),
    }
}

struct Includes<'p>(&'p Project<'p>);

pub fn locator<'p>(project: &'p Project<'p>) -> Box<dyn Locator + 'p> {
    Box::new(Includes(project))
}

impl Locator for Includes<'_> {
    fn locate(&self, from: FileId, path: &str) -> Located {
        let file = paths::ancestors(self.0.path(from)).find_map(|folder| self.0.file(&paths::join(folder, path)?));
        file.map_or(Located::Missing, Located::File)
    }
}
