//! Settings that whole files declare: config files and templates, a module of constants, or a file that returns a table.

use super::classes::first_value;
use super::code::Code;
use super::finding::{Finding, Holder, Source};
use super::rules::{Configuring, Kind, is_in_capitals};
use crate::base::paths;
use crate::base::secrets::MASK;
use crate::graph::system::{Place, SettingKind};
use crate::graph::{Confidence, FileId, Name};
use crate::index::CodeGraph;
use crate::index::facts::{Expr, ExprId, SiteKind};
use crate::index::formats::Content;
use crate::index::formats::config::{self, ConfigFile, Role};
use crate::index::frameworks::Framework;
use crate::index::link::values::{self, At};
use crate::index::stack::is_deployed;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Tables further in are one value.
const MAX_TABLE_DEPTH: usize = 6;

/// The product's config files, with their paths.
pub fn config_files(graph: &CodeGraph) -> impl Iterator<Item = (Name, &ConfigFile)> {
    let own = graph.documents.iter().filter(|document| is_deployed(&document.path));
    own.filter_map(|document| {
        if let Some(Content::Config(file)) = document.content() { Some((document.path, file)) } else { None }
    })
}

pub fn in_documents(graph: &CodeGraph) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (path, file) in config_files(graph) {
        let (kind, source) = match file.role {
            Role::Variables => (SettingKind::Env, Source::Template),
            Role::Base => (SettingKind::Config, Source::Base),
            Role::Profile => (SettingKind::Config, Source::Profile),
            Role::Template => (SettingKind::Config, Source::Template),
            Role::Unclaimed => (SettingKind::Config, Source::Unclaimed),
        };
        let profile = config::profile(&path, file.role).map(Name::from);
        for entry in &file.entries {
            let at = Place { path, line: entry.line };
            let mut finding = Finding::new(entry.key.clone(), kind, at, source);
            finding.default = if entry.is_hidden { Some(MASK.into()) } else { entry.value.clone() };
            finding.items.clone_from(&entry.items);
            finding.profile = profile;
            finding.comment.clone_from(&entry.comment);
            findings.push(finding);
            for reference in
                entry.references.iter().filter(|reference| Kind::Either.of(&reference.name) == SettingKind::Env)
            {
                let mut variable = Finding::new(reference.name.clone(), SettingKind::Env, at, Source::Read);
                variable.default.clone_from(&reference.default);
                variable.comment.clone_from(&entry.comment);
                variable.feeds = Some(entry.key.clone());
                findings.push(variable);
            }
        }
    }
    findings
}

pub fn add_modules(code: &Code, framework: &Framework, rules: &Configuring, findings: &mut Vec<Finding>) {
    if rules.modules.is_none() && rules.tables.is_none() {
        return;
    }
    let mut reads: FxHashMap<Name, Vec<usize>> = FxHashMap::default();
    for (position, finding) in findings.iter().enumerate().filter(|(_, finding)| finding.source == Source::Read) {
        reads.entry(finding.at.path).or_default().push(position);
    }
    for file in code.files(framework) {
        let path = code.graph[file].path;
        let mut keys = match (&rules.modules, &rules.tables) {
            (Some(modules), _) if modules.fit(&path) => constants(code, file),
            (_, Some(tables)) if tables.fit(&path) => returned_keys(code, file),
            _ => continue,
        };
        let by_line: BTreeMap<u32, usize> = keys
            .iter()
            .enumerate()
            .filter(|(_, key)| key.last_line > 0)
            .map(|(position, key)| (key.finding.at.line, position))
            .collect();
        for &position in reads.get(&path).into_iter().flatten() {
            let read = &mut findings[position];
            let before = by_line.range(..=read.at.line).next_back().map(|(_, &key)| key);
            if let Some(key) = before.filter(|&key| read.at.line <= keys[key].last_line) {
                let key = &mut keys[key];
                read.feeds = Some(key.finding.name.clone());
                if read.at.line == key.last_line && key.finding.default.is_none() && key.finding.name.contains('.') {
                    key.finding.default.clone_from(&read.default);
                }
            }
        }
        findings.extend(keys.into_iter().map(|key| key.finding));
    }
}

/// Assignments such as `config.x.limit = 5`, which count only if code reads the key.
pub fn add_assigned(code: &Code, framework: &Framework, rules: &Configuring, findings: &mut Vec<Finding>) {
    let Some(rule) = &rules.assigned else { return };
    for file in code.files(framework).filter(|&file| rule.files.fit(&code.graph[file].path)) {
        let (path, facts) = (code.graph[file].path, code.graph.facts(file));
        for site in &facts.sites {
            let is_setter = || facts.last_name(site.expr).is_some_and(|name| name.ends_with('='));
            let value = match (site.kind, facts.arguments(site.expr)) {
                (SiteKind::Write { value }, _) => value,
                (SiteKind::Call, &[value]) if is_setter() => value,
                _ => continue,
            };
            let owner = |&expr: &ExprId| match facts[values::callee(facts, expr).unwrap_or(expr)] {
                Expr::Member { of, .. } => Some(of),
                _ => None,
            };
            let chain = std::iter::successors(Some(site.expr), owner).take(MAX_TABLE_DEPTH);
            let mut names: Vec<&str> =
                chain.map_while(|expr| Some(facts.last_name(expr)?.as_str().trim_end_matches('='))).collect();
            let Some(length) = names.iter().position(|name| rule.after.has(name)).filter(|&length| length > 0) else {
                continue;
            };
            names.truncate(length);
            names.reverse();
            let at = Place { path, line: site.line };
            let mut finding = Finding::new(names.join("."), SettingKind::Config, at, Source::Table);
            finding.default = code.constant(At::new(file, value));
            finding.profile = rule.profiles.fit(&path).then(|| paths::stem(&path).into());
            findings.push(finding);
        }
    }
}

/// A config key that code declares.
struct Declared {
    finding: Finding,
    /// 0 if its value is a constant, and so reads nothing.
    last_line: u32,
}

fn constants(code: &Code, file: FileId) -> Vec<Declared> {
    let graph = code.graph;
    let top_level = graph.children(graph[file].symbol).filter(|&symbol| graph[symbol].kind.is_value());
    let public = top_level.filter(|&symbol| is_in_capitals(graph.name(symbol)) && !graph.name(symbol).starts_with('_'));
    let declared = public.map(|symbol| {
        let mut finding =
            Finding::new(graph.name(symbol).into(), SettingKind::Config, graph.place_of(symbol), Source::Member);
        finding.default = first_value(code, symbol);
        finding.comment = code.comment_of(symbol);
        finding.holder = Some(Holder::whole(symbol));
        Declared { finding, last_line: graph[symbol].end_line }
    });
    declared.collect()
}

fn returned_keys(code: &Code, file: FileId) -> Vec<Declared> {
    let facts = code.graph.facts(file);
    // It is the file's last expression.
    let Some(returned) = facts.exprs.len().checked_sub(1).map(ExprId::at) else { return Vec::new() };
    let path = code.graph[file].path;
    let mut keys = Vec::new();
    let mut pending = vec![(paths::stem(&path).to_owned(), returned, 1, 0)];
    while let Some((name, value, line, depth)) = pending.pop() {
        let items = if let Expr::Table { entries: items, .. } | Expr::List(items) = facts[value] {
            facts.items(items)
        } else {
            &[]
        };
        let before = pending.len();
        for &item in items.iter().filter(|_| depth < MAX_TABLE_DEPTH) {
            if let Expr::Pair { key, value } = facts[item] {
                let found = facts.pair_lines.binary_search_by_key(&item, |&(pair, _)| pair);
                let line = found.map_or(line, |found| facts.pair_lines[found].1);
                pending.extend(facts.literal(key).map(|key| (format!("{name}.{key}"), value, line, depth + 1)));
            }
        }
        if pending.len() > before || depth == 0 {
            continue;
        }
        let at = At::new(file, value);
        let default = code.constant(at);
        let may_read = facts.literal(value).is_none() && items.is_empty();
        let mut finding = Finding::new(name, SettingKind::Config, Place { path, line }, Source::Table);
        finding.default = default;
        finding.comment = code.comment_at(file, line);
        keys.push(Declared {
            finding,
            last_line: if may_read { code.tie(at, Confidence::Exact).line.max(line) } else { 0 },
        });
    }
    keys
}
