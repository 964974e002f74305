//! Objects that say what each environment variable must be: `z.object({ PORT: z.number().default(3000) })`.

use super::code::Code;
use super::finding::{Finding, Source};
use super::rules::{Configuring, Schemas, Tags, is_in_capitals};
use crate::base::text::{is_among, split_identifier};
use crate::graph::system::SettingKind;
use crate::graph::{Confidence, FileId};
use crate::index::facts::{Expr, ExprId, FileFacts};
use crate::index::frameworks::{Framework, Words};
use crate::index::link::slots;
use crate::index::link::values::{self, At};

pub fn add(code: &Code, framework: &Framework, rules: &Configuring, findings: &mut Vec<Finding>) {
    if let Some(keys) = &rules.entries {
        code.files(framework).for_each(|file| add_entries(code, keys, file, findings));
    }
    let Some(schemas) = &rules.schemas else { return };
    for call in schemas.calls.iter().flat_map(|name| code.context.lookup.calls(name)) {
        if !code.applies(framework, call.file) {
            continue;
        }
        for &argument in code.graph.facts(call.file).arguments(call.site.expr) {
            let object = values::follow_expr(code.graph, call.at().with(argument));
            let inner =
                pairs(code.graph.facts(object.file), object.expr).into_iter().map(|(_, value)| object.with(value));
            for schema in inner.chain([object]) {
                add_schema(code, schemas, schema, findings);
            }
        }
    }
}

/// `port: { env: "PORT", default: 3000, doc: "..." }`
fn add_entries(code: &Code, keys: &Tags, file: FileId, findings: &mut Vec<Finding>) {
    let facts = code.graph.facts(file);
    for object in (0..facts.exprs.len()).map(|expr| At::new(file, ExprId::at(expr))) {
        let given = |keys: &Words| keys.iter().find_map(|key| slots::field(facts, object.expr, key));
        let constant = |keys: &Words| code.constant(object.with(given(keys)?));
        let Some(name) = constant(&keys.name).filter(|name| is_in_capitals(name)) else { continue };
        let at = code.tie(object, Confidence::Exact).place(code.graph);
        let mut finding = Finding::new(name, SettingKind::Env, at, Source::Member);
        finding.default = constant(&keys.default).filter(|default| !default.is_empty());
        finding.comment = constant(&keys.about).unwrap_or_default();
        findings.push(finding);
    }
}

fn pairs(facts: &FileFacts, object: ExprId) -> Vec<(&str, ExprId)> {
    let Expr::Table { entries, .. } = facts[object] else { return Vec::new() };
    let pair = |&entry: &ExprId| {
        if let Expr::Pair { key, value } = facts[entry] { Some((facts.literal(key)?, value)) } else { None }
    };
    facts.items(entries).iter().filter_map(pair).collect()
}

fn add_schema(code: &Code, schemas: &Schemas, object: At, findings: &mut Vec<Finding>) {
    let facts = code.graph.facts(object.file);
    let pairs = pairs(facts, object.expr);
    let variables: Vec<_> = pairs.iter().filter(|(name, _)| is_in_capitals(name)).collect();
    if variables.len() * 2 <= pairs.len() || !is_about_environment(code, object.file) {
        return;
    }
    for &&(name, value) in
        variables.iter().filter(|&&&(_, value)| matches!(facts[value], Expr::Call { .. } | Expr::Name { .. }))
    {
        let chain: Vec<ExprId> = std::iter::successors(Some(value), |&link| values::receiver(facts, link)).collect();
        // As a method of the chain, or as an option of one.
        let option = |names: &Words| {
            chain.iter().find_map(|&link| {
                let is_method = facts.last_name(link).is_some_and(|method| names.has(&method));
                let given =
                    if is_method { facts.arguments(link).first().copied() } else { names.argument(facts, link) };
                code.constant(object.with(given?))
            })
        };
        let start = chain.iter().rfind(|&&link| matches!(facts[link], Expr::Call { .. })).unwrap_or(&value);
        let at = code.tie(object.with(*start), Confidence::Exact).place(code.graph);
        let mut finding = Finding::new(name.into(), SettingKind::Env, at, Source::Member);
        finding.default = option(&schemas.default);
        finding.comment = option(&schemas.about).unwrap_or_else(|| code.comment_at(object.file, at.line));
        findings.push(finding);
    }
}

/// By the file's path, or a name in it.
fn is_about_environment(code: &Code, file: FileId) -> bool {
    let has_word = |text: &str, words: &str| split_identifier(text).iter().any(|word| is_among(word, words));
    let names_it = |expr: &Expr| match expr {
        Expr::Name { name, .. } | Expr::Member { name, .. } => {
            has_word(name, "env environment") || *name == "ConfigModule"
        }
        _ => false,
    };
    has_word(code.graph.path(file), "env environment") || code.graph.facts(file).exprs.iter().any(names_it)
}
