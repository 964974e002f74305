//! The code that reads a setting by using the variable, field or key that holds its value.

use super::code::Code;
use super::finding::{Finding, Holder};
use crate::base::text::{is_among, split_identifier};
use crate::graph::system::{Setting, SettingKind, Tie};
use crate::graph::{Confidence, Name, SymbolId};
use crate::index::facts::{Expr, ExprId};
use crate::index::link::values::{self, At};
use rustc_hash::{FxHashMap, FxHashSet};

/// Words in the name of a value that holds the settings.
const HOLDER_WORDS: &str = "env environment config configuration conf cfg settings";
/// How many members may stand between an object and its key.
const MAX_MEMBERS: usize = 4;

pub fn add(code: &Code, findings: &mut [Finding]) {
    let graph = code.graph;
    let held: FxHashSet<SymbolId> = findings.iter().filter_map(|finding| Some(finding.holder?.symbol)).collect();
    if held.is_empty() {
        return;
    }
    let mut uses: FxHashMap<SymbolId, Vec<At>> = FxHashMap::default();
    for (file, resolved) in graph.file_ids().zip(graph.all_resolved()).filter(|&(file, _)| code.counts(file)) {
        for mention in resolved.mentions.iter().filter(|mention| held.contains(&mention.symbol)) {
            uses.entry(mention.symbol).or_default().push(At::new(file, mention.expr));
        }
    }
    let mut known: FxHashMap<Holder, Vec<Tie>> = FxHashMap::default();
    for finding in findings {
        let Some(holder) = finding.holder else { continue };
        let uses = uses.get(&holder.symbol).map_or(&[][..], Vec::as_slice);
        finding.readers.extend(known.entry(holder).or_insert_with(|| users(code, holder, uses)).iter());
    }
}

fn users(code: &Code, holder: Holder, uses: &[At]) -> Vec<Tie> {
    let takes_member = |&at: &At| {
        let Some(wanted) = holder.member else { return true };
        let facts = code.graph.facts(at.file);
        let outwards = std::iter::successors(code.parent(at), |&inner| code.parent(inner)).take(MAX_MEMBERS);
        let mut keys = outwards.map_while(|outer| match facts[outer.expr] {
            Expr::Member { name, .. } => Some(name.as_str()),
            Expr::Index { key, .. } => facts.literal(key),
            _ => None,
        });
        keys.any(|key| key == wanted.as_str())
    };
    let reads = uses.iter().copied().filter(takes_member).filter(|&at| !code.is_written(at));
    let mut ties: Vec<Tie> = reads.map(|at| code.tie(at, Confidence::Exact)).collect();
    if holder.member.is_none() {
        ties.extend(getter_calls(code, holder.symbol));
    }
    ties.retain(|tie| !code.graph.is_test(tie.symbol));
    ties
}

/// The calls of a field's getter, which may be generated and so no symbol.
fn getter_calls(code: &Code, field: SymbolId) -> Vec<Tie> {
    let graph = code.graph;
    let Some(class) = graph.owner(field) else { return Vec::new() };
    let name = cruet::to_pascal_case(graph.name(field));
    let calls = ["get", "is"].into_iter().flat_map(|verb| code.context.lookup.calls(&format!("{verb}{name}")));
    let on_class = calls.filter(|call| code.counts(call.file)).filter(|call| match call.outcome.sure_target() {
        Some(getter) => graph.owner(getter) == Some(class),
        None => values::receiver(graph.facts(call.file), call.site.expr)
            .is_some_and(|receiver| code.own_type(call.at().with(receiver), false) == Some(class)),
    });
    on_class.map(|call| code.context.tie(call.file, &call.site, Confidence::Inferred)).collect()
}

/// For a variable that nothing else shows to be read: `env.PORT`, and as a guess `CONFIG.port()`, as where a schema or
/// a macro makes the object.
pub fn add_by_name(code: &Code, settings: &mut [Setting]) {
    let mut wanted: FxHashMap<Name, (usize, Confidence)> = FxHashMap::default();
    let unread = settings
        .iter()
        .enumerate()
        .filter(|(_, setting)| setting.kind == SettingKind::Env && setting.read_by.is_empty());
    for (position, setting) in unread {
        for (spelling, confidence) in
            [(setting.name.to_lowercase(), Confidence::Guess), (setting.name.clone(), Confidence::Inferred)]
        {
            wanted.extend(Name::from_existing(&spelling).map(|name| (name, (position, confidence))));
        }
    }
    for file in code.graph.file_ids().filter(|&file| !wanted.is_empty() && code.counts(file)) {
        let facts = code.graph.facts(file);
        let holds_settings =
            |name: Name| split_identifier(&name).last().is_some_and(|word| is_among(word, HOLDER_WORDS));
        for (expr, id) in facts.exprs.iter().zip((0..).map(ExprId::at)) {
            if let Expr::Member { of, name, .. } = *expr
                && let Some(&(position, confidence)) = wanted.get(&name)
                && facts.last_name(of).is_some_and(holds_settings)
                && !code.is_written(At::new(file, id))
            {
                let tie = code.tie(At::new(file, id), confidence);
                if !code.graph.is_test(tie.symbol) {
                    settings[position].read_by.push(tie);
                }
            }
        }
    }
    for setting in settings {
        setting.read_by.sort_unstable();
        setting.read_by.dedup_by_key(|tie| (tie.file, tie.line, tie.symbol));
    }
}
