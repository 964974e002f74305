//! What a person has kept from being published: pages, notes that have moved, and `%% comments %%`.
//! In any doubt, text is private.

use super::markdown::{self, OPTIONS};
use super::{frontmatter, links, notes};
use crate::base::order::Order;
use crate::base::{paths, yaml};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde_yaml::Value;
use std::ops::Range;

pub(super) const UNPUBLISHED: &str = "publish: false\n";
const YES: [&str; 6] = ["true", "yes", "y", "on", "1", "是"];
const NO: [&str; 6] = ["false", "no", "n", "off", "0", "否"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Privacy {
    Public,
    Private,
    /// The frontmatter cannot be read, and may have been meant to say no.
    Unknown,
}

impl Privacy {
    pub fn of_page(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        if let Some((yaml, _)) = frontmatter::split(text) {
            return Self::of_properties(yaml);
        }
        // What a line typed at the very top has pushed down was still meant as frontmatter.
        let mut lines = text.lines().take_while(|line| !line.starts_with("```")).skip_while(|line| !is_rule(line));
        let has_refusal = lines.next().is_some() && lines.take_while(|line| !is_rule(line)).any(is_refusal);
        match () {
            () if has_refusal => Self::Private,
            () if text.starts_with("---") || text.starts_with("+++") => Self::Unknown,
            () => Self::Public,
        }
    }

    pub(super) fn of_properties(yaml: &str) -> Self {
        match yaml::parse::<Value>(yaml) {
            Ok(Value::Null) => Self::Public,
            Ok(Value::Mapping(properties)) => {
                let refuses = |(key, value)| says_no(&scalar(key), &scalar(value));
                if properties.iter().any(refuses) { Self::Private } else { Self::Public }
            }
            _ if yaml.lines().any(is_refusal) => Self::Private,
            _ => Self::Unknown,
        }
    }
}

fn is_rule(line: &str) -> bool {
    line.trim_end().ends_with("---")
}

fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Sequence(items) => items.iter().map(scalar).collect(),
        _ => String::new(),
    }
}

fn word(text: &str) -> String {
    text.trim_matches(|character: char| !character.is_alphanumeric()).to_lowercase()
}

/// Whether a property with this key decides on publishing.
pub(super) fn is_key(key: &str) -> bool {
    word(key) == "publish"
}

fn says_no(key: &str, value: &str) -> bool {
    let value = word(value);
    // `published` is also the usual name for a date.
    is_key(key) && !YES.contains(&value.as_str()) || word(key) == "published" && NO.contains(&value.as_str())
}

/// Whether a line refuses publishing, even if it is not YAML.
pub(super) fn is_refusal(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or(line);
    line.split_once([':', '：', '=']).is_some_and(|(key, value)| says_no(key, value))
}

/// Rescued text has lost its surroundings, so nothing tells whether it was private.
pub fn is_never_published(path: &str) -> bool {
    paths::is_within(&links::fold(path), super::keep::RESCUED)
}

/// The text of a public page, after its frontmatter, without all that is private in it.
pub fn public_part(body: &str) -> String {
    let mut hidden = markdown::comments(body);
    hidden.extend(moved_properties(body));
    hidden.order_by(|range| range.start);
    let mut kept = String::with_capacity(body.len());
    let mut next = 0;
    for range in hidden {
        kept.push_str(&body[next..range.start.max(next)]);
        next = next.max(range.end);
    }
    kept + &body[next..]
}

/// The blocks of properties that came with moved notes, together with those notes if they are private.
fn moved_properties(body: &str) -> Vec<Range<usize>> {
    if !body.contains(notes::PROPERTIES_INFO) {
        return Vec::new();
    }
    let guests = notes::guest_ranges(body);
    let mut hidden = Vec::new();
    for (event, block) in Parser::new_ext(body, OPTIONS).into_offset_iter() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
        if &*info != notes::PROPERTIES_INFO {
            continue;
        }
        let inner = body[block.clone()].trim_end().trim_end_matches('`').split_once('\n').map_or("", |(_, yaml)| yaml);
        if Privacy::of_properties(inner) == Privacy::Public {
            hidden.push(block);
        } else {
            let guest = guests.iter().find(|guest| guest.contains(&block.start));
            hidden.push(guest.cloned().unwrap_or(block.start..body.len()));
        }
    }
    hidden
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_clear_yes_or_silence_publishes() {
        let of = |yaml: &str| Privacy::of_page(&format!("---\n{yaml}\n---\ntext"));
        let refusals = [
            "publish: false",
            "Publish: No",
            "publish: \"FALSE\"",
            "publish: off # for now",
            "publish: 0",
            "publish: 否",
            "publish: never",
            "publish:",
            "publish: [false]",
            "{publish: no}",
            "published: false",
            "publish:false",
            "publish：false",
            "title: a\n  publish: false",
            "publish: true\npublish: false",
        ];
        for yaml in refusals {
            assert_eq!(of(yaml), Privacy::Private, "{yaml}");
        }
        for yaml in ["", "title: a", "publish: true", "publish: Yes", "published: 2026-01-01"] {
            assert_eq!(of(yaml), Privacy::Public, "{yaml}");
        }
        assert_eq!(of("title: [a"), Privacy::Unknown);
    }

    #[test]
    fn misplaced_frontmatter_still_counts() {
        for text in ["\n---\npublish: no\n---\n", "--- \npublish: no\n---\n", "hm\n---\npublish: no\n---\n"] {
            assert_eq!(Privacy::of_page(text), Privacy::Private, "{text}");
        }
        assert_eq!(Privacy::of_page("---\ntitle: never closed\n"), Privacy::Unknown);
        assert_eq!(Privacy::of_page("Write this:\n```\n---\npublish: no\n---\n```\n"), Privacy::Public);
    }
}
