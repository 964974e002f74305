//! The aliases in a bundler's configuration. It is code and is never run, so only written paths count.

use crate::base::order::Order;
use crate::base::paths;
use crate::index::facts::{Bound, Expr, ExprId, FileFacts, LiteralKind};
use crate::index::resolve::Project;

/// The first word of a configuration's name, as in `webpack.dev.js`.
#[rustfmt::skip]
const TOOLS: &[&str] = &[
    "astro", "babel", "craco", "electron", "next", "nuxt", "quasar", "rollup", "rsbuild", "rspack", "svelte", "vite",
    "vitest", "vue", "webpack",
];

/// How many names and calls a path may be built through.
const MAX_DEPTH: usize = 5;

pub struct Alias<'p> {
    /// The folder whose files it is for.
    pub package: &'static str,
    name: &'p str,
    /// The configuration's folder.
    pub folder: &'static str,
    target: String,
}

impl Alias<'_> {
    /// What a specifier that starts with the alias stands for, from the configuration's folder or its package.
    pub fn applied_to(&self, specifier: &str) -> Option<String> {
        let rest = match self.name.strip_suffix('$') {
            Some(exact) => (specifier == exact).then_some("")?,
            None => specifier.strip_prefix(self.name.trim_end_matches('/'))?,
        };
        (rest.is_empty() || rest.starts_with('/')).then(|| format!("./{}{rest}", self.target))
    }
}

/// Those of the innermost packages first, and otherwise as they are written.
pub fn read<'p>(project: &'p Project<'p>, package_of: impl Fn(&'static str) -> &'static str) -> Vec<Alias<'p>> {
    let mut aliases = Vec::new();
    for (file, unit) in project.files_of("javascript").filter(|(_, unit)| is_configuration(&unit.path)) {
        let (path, facts) = (unit.path.as_str(), &project.facts[file]);
        let tables = facts.exprs.iter().filter_map(|&expr| entry_value(facts, expr, "alias"));
        for (name, value) in tables.flat_map(|table| entries(facts, followed(facts, table))) {
            if let (Some(name), Some(target)) = (facts.literal(name), target(facts, value)) {
                aliases.push(Alias { package: package_of(path), name, folder: paths::folder(path), target });
            }
        }
    }
    aliases.order_by(|alias| std::cmp::Reverse(alias.package.len()));
    aliases
}

fn is_configuration(path: &str) -> bool {
    let Some((tool, rest)) = paths::stem(path).split_once('.') else { return false };
    TOOLS.contains(&tool) && (tool == "webpack" || rest.contains("config"))
}

fn entry_value(facts: &FileFacts, entry: Expr, wanted: &str) -> Option<ExprId> {
    let Expr::Pair { key, value } = entry else { return None };
    (facts.literal(key) == Some(wanted)).then_some(value)
}

/// The names and values of `{name: value}` or `[{find, replacement}]`.
fn entries(facts: &FileFacts, table: ExprId) -> Vec<(ExprId, ExprId)> {
    let (Expr::Table { entries: items, .. } | Expr::List(items)) = facts[table] else { return Vec::new() };
    let entry = |&item: &ExprId| match facts[item] {
        Expr::Pair { key, value } => Some((key, value)),
        Expr::Table { entries, .. } => {
            let field = |name| facts.items(entries).iter().find_map(|&entry| entry_value(facts, facts[entry], name));
            field("find").zip(field("replacement"))
        }
        _ => None,
    };
    facts.items(items).iter().filter_map(entry).collect()
}

/// The value of a variable of the file, or else the expression itself.
fn followed(facts: &FileFacts, expr: ExprId) -> ExprId {
    match facts.local_binding(expr).map(|binding| binding.bound) {
        Some(Bound::Local { value, .. }) => value,
        Some(Bound::Def(def)) => facts[def].value,
        _ => expr,
    }
}

fn target(facts: &FileFacts, value: ExprId) -> Option<String> {
    // A bare word is another package.
    if facts.literal(value).is_some_and(|text| !text.contains('/') && !text.starts_with('.')) {
        return None;
    }
    let mut parts = Vec::new();
    add_parts(facts, value, 0, &mut parts)?;
    Some(parts.join("/"))
}

/// Adds the strings that a path is joined from. `None` if a part is not known.
fn add_parts<'f>(facts: &'f FileFacts, expr: ExprId, depth: usize, parts: &mut Vec<&'f str>) -> Option<()> {
    let is_here = facts.last_name(expr).is_some_and(|name| matches!(&*name, "__dirname" | "dirname" | "url" | "cwd"));
    let inner = match facts[expr] {
        _ if depth > MAX_DEPTH => return None,
        _ if is_here => Vec::new(),
        Expr::Literal { kind: LiteralKind::Text, .. } => {
            parts.push(facts.literal(expr)?.trim_matches('/'));
            Vec::new()
        }
        Expr::Call { .. } | Expr::New { .. } => facts.arguments(expr).to_vec(),
        Expr::Binary { left, right, .. } => vec![left, right],
        // `new URL(...).pathname`.
        Expr::Member { of, .. } => vec![of],
        Expr::Name { .. } => vec![followed(facts, expr)],
        _ => return None,
    };
    inner.into_iter().try_for_each(|part| add_parts(facts, part, depth + 1, parts))
}
