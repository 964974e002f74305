//! Makes one setting of all the findings that share a name.

use super::finding::{Finding, Source};
use crate::base::order::Order;
use crate::base::secrets::{MASK, names_secret};
use crate::graph::Name;
use crate::graph::system::{Setting, SettingKind, SettingValue, Tie};
use crate::index::formats::config::masked;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// The findings of each setting, the best source first.
type Groups = BTreeMap<String, Vec<Finding>>;

/// By name.
pub fn settings(mut findings: Vec<Finding>) -> Vec<Setting> {
    findings.order_by(|finding| {
        (finding.source, finding.profile.is_some(), finding.at.path.matches('/').count(), finding.at)
    });
    let mut variables = Groups::new();
    let mut keys = Groups::new();
    for finding in findings {
        match finding.kind {
            SettingKind::Env => variables.entry(finding.name.clone()).or_default().push(finding),
            SettingKind::Config => keys.entry(loosely(&finding.name)).or_default().push(finding),
        }
    }
    hand_down_readers(&mut keys);
    keep_claimed(&mut keys);
    let mut settings = Vec::new();
    for (name, group) in &variables {
        let mut variable = setting(group);
        for fed in group.iter().filter_map(|finding| finding.feeds.as_ref()) {
            let key = loosely(fed);
            variable.read_by.extend(keys.get(&key).into_iter().flatten().flat_map(|finding| &finding.readers));
            // `DEBUG = env("DEBUG")` is one setting.
            if fed == name {
                keys.remove(&key);
            }
        }
        settings.push(variable);
    }
    settings.extend(keys.values().map(|group| setting(group)));
    settings.sort_by(|one, other| (&one.name, one.kind).cmp(&(&other.name, other.kind)));
    settings
}

/// A config key as libraries compare it: `tokenHead` is `token-head`, and `A:B` is `a.b`.
pub fn loosely(key: &str) -> String {
    key.to_lowercase().replace(':', ".").replace(['-', '_'], "")
}

/// Code that reads a whole section reads each key in it, and the section is no setting.
fn hand_down_readers(keys: &mut Groups) {
    let is_undeclared =
        |group: &[Finding]| group.iter().all(|finding| matches!(finding.source, Source::Read | Source::Member));
    let sections: Vec<String> =
        keys.iter().filter(|(_, group)| is_undeclared(group)).map(|(key, _)| key.clone()).collect();
    for section in sections {
        let readers: Vec<Tie> = keys[&section].iter().flat_map(|finding| &finding.readers).copied().collect();
        let mut has_keys = false;
        for (_, group) in keys.range_mut(format!("{section}.")..format!("{section}/")) {
            group[0].readers.extend(&readers);
            has_keys = true;
        }
        if has_keys {
            keys.remove(&section);
        }
    }
}

/// Drops the keys of files, and of tables, that no code is seen to read.
fn keep_claimed(keys: &mut Groups) {
    let is_in_code =
        |finding: &Finding| matches!(finding.source, Source::Read | Source::Member) || !finding.readers.is_empty();
    let known = keys.values().filter(|group| group.iter().any(is_in_code)).flatten();
    let claimed: FxHashSet<Name> =
        known.filter(|finding| finding.source == Source::Unclaimed).map(|finding| finding.at.path).collect();
    keys.retain(|_, group| {
        let is_read = group.iter().any(is_in_code);
        group.retain(|finding| match finding.source {
            Source::Unclaimed => claimed.contains(&finding.at.path),
            Source::Table => is_read,
            _ => true,
        });
        !group.is_empty()
    });
}

fn setting(group: &[Finding]) -> Setting {
    let Finding { name, kind, at, .. } = &group[0];
    // A file spells a key as its users must.
    let in_file =
        group.iter().find(|finding| matches!(finding.source, Source::Base | Source::Template | Source::Unclaimed));
    let mut comments = in_file.into_iter().chain(group).map(|finding| &finding.comment);
    let is_kept_secret = group.iter().any(|finding| finding.is_secret);
    let shown = |value: &String| if is_kept_secret { Some(MASK.into()) } else { masked(name, value) };
    let values = values(group, shown);
    let is_hidden = |value: &SettingValue| value.items == [MASK];
    Setting {
        is_secret: is_kept_secret || values.iter().any(is_hidden) || values.is_empty() && names_secret(name),
        values,
        name: in_file.map_or(name, |finding| &finding.name).clone(),
        kind: *kind,
        default: default(group).and_then(shown).filter(|default| default != MASK),
        comment: comments.find(|comment| !comment.is_empty()).cloned().unwrap_or_default(),
        at: *at,
        read_by: group.iter().flat_map(|finding| &finding.readers).copied().collect(),
    }
}

/// Those of the files that are loaded. The code's and a template's count where no file that is always loaded has one.
fn values(group: &[Finding], shown: impl Fn(&String) -> Option<String>) -> Vec<SettingValue> {
    let mut values: Vec<SettingValue> = Vec::new();
    let mut has_base = false;
    // Where code declares it, even as empty, what a reader would fall back on is never used.
    let is_declared = group.iter().any(|it| it.source == Source::Table && it.profile.is_none() && it.default.is_some());
    for finding in group {
        let items = match &finding.items[..] {
            [] => Vec::from_iter(finding.default.as_ref().and_then(&shown)),
            items => items.to_vec(),
        };
        let counts = match finding.source {
            Source::Base | Source::Profile | Source::Unclaimed => true,
            Source::Template => values.is_empty(),
            Source::Read if is_declared => false,
            Source::Member | Source::Table | Source::Read => {
                let is_known = |known: &SettingValue| known.items == items && known.profile == finding.profile;
                !has_base && !values.iter().any(is_known)
            }
        };
        if counts && !items.is_empty() {
            has_base |= finding.source == Source::Base;
            values.push(SettingValue { items, profile: finding.profile, at: finding.at });
        }
    }
    values.order_by(|value| value.profile.is_some());
    values
}

/// That of the best source that has one. None where two programs each load their own.
fn default(group: &[Finding]) -> Option<&String> {
    // What one environment sets is no default.
    let first = group.iter().find(|finding| finding.default.is_some() && finding.profile.is_none())?;
    let differs = |other: &Finding| {
        other.source == Source::Base
            && other.at.path != first.at.path
            && other.default.is_some()
            && other.default != first.default
    };
    first.default.as_ref().filter(|_| !group.iter().any(differs))
}
