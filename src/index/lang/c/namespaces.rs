//! Namespaces, `using`, and names with qualifiers.

use super::declarators::type_parameters;
use super::is_header;
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{Context, Expr, ExprId, Name, Reach, ScopeKind, Space};
use smallvec::SmallVec;

/// One step of `a::B<T>::c`.
#[derive(Clone, Copy)]
pub struct Part<'t> {
    pub name: Node<'t>,
    pub arguments: Option<Node<'t>>,
}

pub fn parts(node: Node<'_>) -> SmallVec<[Part<'_>; 3]> {
    match node.kind() {
        "qualified_identifier" | "nested_namespace_specifier" | "dependent_name" => {
            node.children().flat_map(parts).collect()
        }
        "template_type" | "template_function" | "template_method" => {
            node.field("name").map(|name| Part { name, arguments: node.field("arguments") }).into_iter().collect()
        }
        _ => [Part { name: node, arguments: None }].into_iter().collect(),
    }
}

pub fn path(x: &mut Extractor, node: Node) -> ExprId {
    let root = node.text().starts_with("::").then(|| x.add(Expr::Namespace(Name::default())));
    let is_type = x.place.context.contains(Context::TYPE) || node.is("template_type");
    let space = if is_type { Space::Type } else { Space::Value };
    follow(x, root, &parts(node), space, node.field_name() == "function")
}

/// The parts as members of `of`, or from the present scope. The last is wanted as `space`.
pub fn follow(x: &mut Extractor, mut of: Option<ExprId>, parts: &[Part], space: Space, is_called: bool) -> ExprId {
    for (part, number) in parts.iter().zip(1..) {
        let (name, line, is_last) = (part.name.name(), part.name.line(), number == parts.len());
        let space = if is_last { space } else { Space::Type };
        let mut expr = match of {
            Some(of) => x.member(of, name, line),
            None if part.name.is("decltype") => x.lower(part.name),
            None => x.name_in(space, name, line),
        };
        x.want(expr, space);
        if let Some(arguments) = part.arguments {
            if is_last && is_called {
                x.absorb(expr);
            }
            let arguments = x.lower_types(arguments.children());
            expr = x.generic(expr, &arguments);
        }
        of = Some(expr);
    }
    of.unwrap_or_default()
}

fn dotted(outer: &str, parts: &[Part]) -> String {
    let names = std::iter::once(outer).filter(|it| !it.is_empty()).chain(parts.iter().map(|part| part.name.text()));
    names.collect::<Vec<_>>().join(".")
}

/// The names of an anonymous or inline namespace belong to the one around it.
pub fn definition(x: &mut Extractor, node: Node) {
    x.nested(|x| {
        if let Some(name) = node.field("name").filter(|_| !node.has("inline")) {
            let name = dotted(&x.namespace(), &parts(name));
            x.open(ScopeKind::Module);
            x.join_namespace(&name);
        }
        x.lower(node.field("body"));
    });
}

fn reach(x: &Extractor) -> Reach {
    if is_header(x) || x.scope_kind().holds_members() { Reach::Both } else { Reach::Inside }
}

pub fn alias(x: &mut Extractor, node: Node) {
    let (Some(name), Some(target)) = (node.field("name"), node.last()) else { return };
    let target = x.lower_type(target);
    x.alias(name.name(), target, reach(x));
}

pub fn using(x: &mut Extractor, node: Node) {
    // Members of base classes are found anyway.
    let Some(path) = node.last().filter(|_| !x.scope_kind().holds_members()) else { return };
    let target = x.lower_type(path);
    x.absorb(target);
    if node.has("namespace") || node.has("enum") {
        x.glob(target, Reach::Inside);
    } else if let Some(name) = x.facts.last_name(target) {
        x.alias(name, target, reach(x));
    }
}

/// Whether this file opens or uses a namespace of this name. Any other qualifier is taken for a class.
fn is_namespace(x: &Extractor, name: &str) -> bool {
    let is_opened = || {
        // Namespaces are opened near the top, and the search must stay short.
        let namespaces = x.facts.scopes.iter().take(256).filter_map(|scope| scope.namespace);
        namespaces.chain([x.namespace()]).any(|namespace| namespace.split('.').any(|part| part == name))
    };
    let is_used = |from| x.facts.dotted(from).is_some_and(|path| path.split('.').any(|part| part == name));
    !name.starts_with(char::is_uppercase) && (x.facts.globs.iter().any(|glob| is_used(glob.from)) || is_opened())
}

/// Runs `define` in the namespace or class that the qualifiers of a definition name. `template` lists
/// the type parameters of the class.
pub fn inside<T>(
    x: &mut Extractor,
    owners: &[Part],
    template: Option<Node>,
    define: impl FnOnce(&mut Extractor) -> T,
) -> T {
    let Some(last) = owners.last() else { return define(x) };
    let (spaces, classes) = owners.split_at(owners.iter().take_while(|it| is_namespace(x, it.name.text())).count());
    if classes.is_empty() {
        let outer = x.namespace();
        let start = outer.split('.').take_while(|&part| part != owners[0].name.text()).collect::<Vec<_>>().join(".");
        return x.nested(|x| {
            x.open(ScopeKind::Module);
            x.join_namespace(&dotted(&start, spaces));
            define(x)
        });
    }
    let head = |x: &mut Extractor| {
        type_parameters(x, template);
        let sites = x.facts.sites.len();
        let around = follow(x, None, &owners[..owners.len() - 1], Space::Type, false).known();
        let class = follow(x, around, &[*last], Space::Type, false);
        // Belonging to a class is no use of it.
        x.facts.sites.truncate(sites);
        around.into_iter().for_each(|around| x.glob(around, Reach::Inside));
        (class, Vec::new())
    };
    x.extension(&dotted("", classes), last.name.line(), head, define)
}
