//! The file, and statements that need more than a role.

use super::{calls, functions, tables};
use crate::index::extract::{Definition, Extractor, Node};
use crate::index::facts::{Bound, Context, Expr, ExprId, Reach, ScopeId, SiteKind, SymbolKind, Visibility, special};

/// What a file declares without `local` is global.
pub fn chunk(x: &mut Extractor, node: Node) {
    x.join_namespace("");
    let globals = x.add(Expr::Namespace("".into()));
    x.alias("_G", globals, Reach::Inside);
    x.lower_children(node);
    tables::settle_kinds(x);
}

pub fn returned(x: &mut Extractor, node: Node) {
    let values: Vec<Node> = node.first().into_iter().flat_map(Node::children).collect();
    if let (ScopeId::ROOT, &[value]) = (x.place.scope, &values[..]) {
        return export(x, node, value);
    }
    let lowered = x.lower_all(values.iter().copied());
    // `return nil, "why"` is how a function reports a failure.
    if let ([first, _, ..], &[_, error, ..]) = (&values[..], &lowered[..])
        && matches!(first.kind(), "nil" | "false")
        && !values[1].is("nil")
    {
        x.site(SiteKind::Raise, error, node.line());
        return x.exit();
    }
    x.quote_result(values.first().copied().filter(|_| values.len() == 1));
    x.return_value(lowered.first().copied().unwrap_or_default(), node.line());
}

/// What a file returns is the module.
fn export(x: &mut Extractor, node: Node, value: Node) {
    let exported = if value.is("function_definition") {
        let definition = Definition::new(node, crate::base::paths::stem(x.path), SymbolKind::Function);
        x.block(|x| functions::define(x, Definition { reach: Reach::Inside, ..definition }, value, false))
    } else {
        x.lower(value)
    };
    x.alias(special::EXPORTS, exported, Reach::Outside);
    // So is all that a table holds under a name: `return { total = total }`, `M.total = total`.
    let aliases = x.facts.bindings.iter().filter(|it| it.reach == Reach::Outside);
    let targets: Vec<ExprId> =
        aliases.filter_map(|it| if let Bound::Alias(to) = it.bound { Some(to) } else { None }).collect();
    for target in targets {
        if let Expr::Name { name, scope, .. } = x.facts[target]
            && x.facts.scope_chain(scope).all(|it| !x.facts[it].kind.is_function())
            && let Some(Bound::Def(def)) = x.binding_in(ScopeId::ROOT, name).map(|it| it.bound)
        {
            x.facts[def].visibility = Visibility::Public;
        }
    }
}

/// An `if` or `elseif`, with the clauses that follow it.
pub fn conditional(x: &mut Extractor, node: Node) {
    let test = node.field("condition");
    let next = if node.is("if_statement") { node.field("alternative") } else { node.following().next() };
    let is_failure = test.is_some_and(|it| matches!(it.text(), "err" | "not ok" | "err ~= nil"));
    let context = if is_failure { Context::HANDLER } else { Context::empty() };
    let condition = x.lower(test);
    let then = |x: &mut Extractor| x.in_context(context, |x| x.lower(node.field("consequence")));
    x.branch(condition, test, then, |x| {
        match next {
            // A chain is flat in the tree, so its length is not bounded by the limit on nesting.
            Some(clause) if clause.is("elseif_statement") && x.guard_depth() < 500 => conditional(x, clause),
            Some(clause) => _ = x.lower_each(std::iter::once(clause).chain(clause.following())),
            None => {}
        }
        ExprId::UNKNOWN
    });
}

/// `M` in `for k, v in pairs(other) do M[k] = v end`.
fn copy_target<'t>(node: Node<'t>, clause: Node) -> Option<Node<'t>> {
    let (names, copy) = (clause.child("variable_list")?, node.field("body")?.first()?);
    let item = copy.child("variable_list")?.first().filter(|it| it.is("bracket_index_expression"))?;
    let is_copy = item.field("field")?.text() == names.first()?.text() && copy.last()?.text() == names.last()?.text();
    item.field("table").filter(|_| is_copy)
}

pub fn for_loop(x: &mut Extractor, node: Node) {
    let Some(clause) = node.field("clause") else { return };
    let source = clause.child("expression_list");
    let iterator = x.lower_each(source.into_iter().flat_map(Node::children).chain(clause.picks("start|end|step")));
    let is_pairs = source.and_then(Node::first).is_some_and(|it| calls::callee_text(it).ends_with("pairs"));
    let table = x.facts.arguments(iterator).first().copied().filter(|_| is_pairs).unwrap_or_default();
    if let Some(copy) = copy_target(node, clause).filter(|&it| is_pairs && tables::defined(x, it).is_some()) {
        tables::within(x, copy, |x| x.glob(table, Reach::Outside));
    }
    x.aside(Context::LOOP, |x| {
        for (position, name) in clause.child("variable_list").unwrap_or(clause).fields("name").enumerate() {
            let value = if position == 1 { x.add(Expr::Element(table)) } else { ExprId::UNKNOWN };
            x.local(name.name(), ExprId::UNKNOWN, value);
        }
        x.lower(node.field("body"));
    });
}
