//! Imports, exports and namespaces.

use super::definitions::{declared, key_name};
use super::{commonjs, jsdoc, markup, recovery};
use crate::index::extract::{Extractor, Node};
use crate::index::facts::{
    Bound, Expr, ExprId, Name, Reach, ScopeId, ScopeKind, Space, SymbolKind, Visibility, special,
};

pub fn program(x: &mut Extractor, node: Node) {
    jsdoc::type_definitions(x, node);
    let exports = x.add(Expr::Scope(ScopeId::ROOT));
    x.alias("exports", exports, Reach::Inside);
    recovery::top_level(x, node);
    let is_component = matches!(crate::base::paths::extension(x.path), "vue" | "svelte");
    if is_component {
        markup::lower(x, node);
    }
    let exported = x.facts.bindings.iter().filter(|it| it.scope == ScopeId::ROOT && it.reach == Reach::Outside);
    let exported: Vec<Bound> = exported.map(|it| it.bound).collect();
    let has_module_syntax = node.tokens().any(|it| it.is("import_statement") || it.text().starts_with("export "));
    if !has_module_syntax && !is_component && exported.is_empty() && x.facts.imports.is_empty() {
        return share_globally(x);
    }
    for bound in exported {
        match bound {
            Bound::Alias(value) | Bound::Local { value, .. } => publish(x, value, 0),
            _ => {}
        }
    }
    let has = |name: &str| x.binding_in(ScopeId::ROOT, name.into()).is_some();
    if !has_module_syntax && !has(special::DEFAULT) && !has(special::EXPORTS) {
        x.alias(special::DEFAULT, exports, Reach::Outside);
    }
}

/// The top level of a script that is no module is seen by all.
fn share_globally(x: &mut Extractor) {
    if matches!(crate::base::paths::extension(x.path), "mjs" | "cjs" | "mts" | "cts") {
        return;
    }
    x.join_namespace("");
    for index in 0..x.facts.bindings.len() {
        let binding = x.facts.bindings[index];
        if let (ScopeId::ROOT, Bound::Def(def)) = (binding.scope, binding.bound) {
            x.facts[def].visibility = Visibility::Public;
            // A script's variables have names such as `name` and `$`, which others more likely mean otherwise.
            if !x.facts[def].kind.is_value() || matches!(x.facts[x.facts[def].value], Expr::Table { .. }) {
                x.facts.bindings[index].reach = Reach::Both;
            }
        }
    }
}

/// Makes public what an exported expression names.
fn publish(x: &mut Extractor, value: ExprId, depth: usize) {
    match x.facts[value] {
        _ if depth > 4 => {}
        Expr::Name { name, .. } => {
            let bindings = std::iter::successors(x.binding_in(ScopeId::ROOT, name), |it| Some(x.facts[it.earlier?]));
            for binding in bindings.take(64).collect::<Vec<_>>() {
                if let Bound::Def(def) = binding.bound {
                    x.facts[def].visibility = Visibility::Public;
                    publish(x, x.facts[def].value, depth + 3);
                }
            }
        }
        Expr::Table { entries, members } => {
            members
                .and_then(|it| x.facts[it].def)
                .into_iter()
                .for_each(|it| x.facts[it].visibility = Visibility::Public);
            for entry in x.facts.items(entries).to_vec() {
                if let Expr::Pair { value, .. } = x.facts[entry] {
                    publish(x, value, depth + 1);
                }
            }
        }
        // `export default memo(List)`.
        Expr::Call { args, .. } if depth == 0 => {
            x.facts.items(args).to_vec().into_iter().for_each(|argument| publish(x, argument, depth + 1))
        }
        Expr::Cast { value, .. } => publish(x, value, depth),
        _ => {}
    }
}

/// Records the dependency on the module that a string names, and gives the module.
pub fn load(x: &mut Extractor, source: Node, is_deferred: bool) -> ExprId {
    let module = x.module(source.unquoted());
    let is_at_start = !x.place.flags.contains(crate::index::facts::DefFlags::LOCAL);
    let is_type = x.place.context.contains(crate::index::facts::Context::TYPE);
    x.import(module, source.unquoted(), source.line()).deferred = is_deferred || is_type || !is_at_start;
    module
}

/// `import type { A }` or `import { type A }`.
fn is_for_types(statement: Node) -> bool {
    let mut items = statement.descendants().filter(|it| it.kind().ends_with("port_specifier")).peekable();
    let has_default = statement.child("import_clause").is_some_and(|it| it.has("identifier"));
    let mut words = statement.text().split_whitespace();
    words.nth(1) == Some("type") && words.next() != Some("from")
        || !has_default && items.peek().is_some() && items.all(|it| it.has("type"))
}

pub fn import(x: &mut Extractor, node: Node) {
    let clause = node.pick("@import_clause|@import_require_clause");
    let Some(source) = node.field("source").or(clause.and_then(|it| it.field("source"))) else { return };
    let module = load(x, source, is_for_types(node));
    for item in clause.into_iter().flat_map(Node::children) {
        match item.kind() {
            "identifier" if node.has("import_require_clause") => x.alias(item.name(), module, Reach::Inside),
            "identifier" => {
                let default = x.quiet_member(module, special::DEFAULT);
                x.alias(item.name(), default, Reach::Inside);
            }
            "namespace_import" => item.first().into_iter().for_each(|it| x.alias(it.name(), module, Reach::Inside)),
            _ => specifiers(x, item, Some(module), Reach::Inside),
        }
    }
}

/// `{ a, b as c }`, taken from a module or else from this scope.
fn specifiers(x: &mut Extractor, list: Node, module: Option<ExprId>, reach: Reach) {
    for item in list.children() {
        let Some(name) = item.field("name").map(key_name) else { continue };
        let target = match module {
            Some(module) => x.quiet_member(module, name),
            None => x.quiet_name(Space::Value, name),
        };
        x.alias(item.field("alias").map_or(name, key_name), target, reach);
    }
}

/// `import A = B.C`.
pub fn import_alias(x: &mut Extractor, node: Node) {
    let target = x.lower(node.last());
    let reach = if node.parent().is_some_and(|it| it.is("export_statement")) { Reach::Both } else { Reach::Inside };
    node.first().into_iter().for_each(|name| x.alias(name.name(), target, reach));
}

pub fn export(x: &mut Extractor, node: Node) {
    let module = node.field("source").map(|source| load(x, source, is_for_types(node)));
    if let Some(declaration) = node.field("declaration") {
        x.lower(declaration);
        if let Some(name) = declaration.field("name").filter(|_| node.has("default")) {
            let target = x.quiet_name(Space::Value, name.name());
            x.alias(special::DEFAULT, target, Reach::Outside);
        }
    } else if let Some(list) = node.child("export_clause") {
        specifiers(x, list, module, Reach::Outside);
    } else if let Some(module) = module {
        match node.child("namespace_export") {
            Some(all) => x.alias(all.first().map_or(special::DEFAULT.into(), key_name), module, Reach::Outside),
            None => x.glob(module, Reach::Outside),
        }
    } else if let Some(value) = node.field("value") {
        commonjs::export_value(x, node, special::DEFAULT, value);
    } else if let Some(value) = node.last().filter(|_| node.has("=")) {
        commonjs::export_value(x, node, special::EXPORTS, value);
    }
}

pub fn namespace(x: &mut Extractor, node: Node) {
    let Some(path) = node.field("name") else { return };
    let names: Vec<Name> = if path.is("string") {
        vec![key_name(path)]
    } else {
        path.text().split('.').take(16).map(Name::from).collect()
    };
    nested_namespace(x, node, &names, true);
}

fn nested_namespace(x: &mut Extractor, node: Node, names: &[Name], is_outermost: bool) {
    let Some((&name, inner)) = names.split_first() else {
        return node.field("body").into_iter().for_each(|body| _ = x.lower_children(body));
    };
    let merges = x.binding_in(x.place.scope, name).is_some_and(|earlier| match earlier.bound {
        Bound::Def(def) => matches!(x.facts[def].kind, SymbolKind::Class | SymbolKind::Enum | SymbolKind::Function),
        _ => false,
    });
    let mut definition = declared(x, node, name, SymbolKind::Module);
    if !is_outermost {
        (definition.reach, definition.visibility) = (Reach::Both, Visibility::Public);
    }
    let (def, first) = (x.define(definition), x.facts.bindings.len());
    x.within(def, ScopeKind::Module, |x| nested_namespace(x, node, inner, false));
    // A class, enum or function gains the exports of the namespace that has its name.
    if merges {
        let exports = x.facts.bindings[first..].iter().filter(|it| Some(it.scope) == x.facts[def].body);
        let exports: Vec<_> = exports.filter(|it| it.reach != Reach::Inside).copied().collect();
        let target = x.quiet_name(Space::Value, name);
        let add = |x: &mut Extractor| exports.iter().for_each(|it| x.bind(it.name, it.bound, Reach::Outside));
        x.extension(&name, node.line(), |_| (target, Vec::new()), add);
    }
}
