//! What can be done through a feature's routes: "Create, update, hide and delete stories."

use crate::analyse::Feature;
use crate::base::locale::Locale;
use crate::base::order::Order;
use crate::base::text::{capitalise, has_chinese, is_among, key_words, singular};
use crate::graph::system::{Part, Route, TableId};
use crate::write::describe::{Reading, route_summary};
use crate::write::wiki::context::Wiki;
use std::cmp::Reverse;

const MAX_VERBS: usize = 7;
const MAX_SUMMARIES: usize = 4;
const MAX_SUMMARY_CHARS: usize = 48;
/// Fewer say too little of a whole feature.
const LEAST: usize = 2;
/// These come first, and `delete` last.
const USUAL_VERBS: [&str; 3] = ["create", "add", "update"];

/// Plain text. Authors who sum up their routes in Chinese say it better than paths in English can.
pub fn sentence(wiki: &Wiki, feature: &Feature) -> Option<String> {
    let parts = wiki.analysis.parts_of_feature(wiki.graph, feature.id).iter();
    let routes = parts.filter_map(|&part| if let Part::Route(it) = part { Some(&wiki.graph.system[it]) } else { None });
    let mut routes: Vec<&Route> = routes.filter(|route| !route.is_page() && route.method != "GET").collect();
    routes.order_by(|route| Reverse(route.writes.len()));
    let summaries = by_summaries(wiki, &routes);
    summaries.clone().filter(|text| has_chinese(text)).or_else(|| by_paths(wiki, feature, &routes)).or(summaries)
}

fn by_summaries(wiki: &Wiki, routes: &[&Route]) -> Option<String> {
    let mut summaries: Vec<String> = Vec::new();
    for route in routes {
        let summary = route_summary(wiki.graph, route).trim_end_matches(['.', '。']).to_owned();
        if (1..=MAX_SUMMARY_CHARS).contains(&summary.chars().count()) && !summaries.contains(&summary) {
            summaries.push(summary);
        }
    }
    let key =
        if routes.len() > summaries.len().min(MAX_SUMMARIES) { "feature.some_routes" } else { "feature.all_routes" };
    summaries.truncate(MAX_SUMMARIES);
    let listed = summaries.join(wiki.text("feature.between_counts"));
    (summaries.len() >= LEAST).then(|| wiki.say(key, &[("summaries", &listed)]))
}

fn by_paths(wiki: &Wiki, feature: &Feature, routes: &[&Route]) -> Option<String> {
    let subject = key_words(&feature.name);
    let mut verbs: Vec<String> = Vec::new();
    for verb in routes.iter().filter_map(|route| verb(wiki, &subject, route)) {
        if !verbs.contains(&verb) {
            verbs.push(verb);
        }
    }
    let usual_place = |verb: &String| USUAL_VERBS.iter().position(|usual| usual == verb).unwrap_or(USUAL_VERBS.len());
    verbs.order_by(|verb| (usual_place(verb), verb != "delete"));
    verbs.truncate(MAX_VERBS);
    verbs.order_by(|verb| verb == "delete");
    if verbs.len() < LEAST {
        return None;
    }
    let dictionary = wiki.describer.dictionary();
    let (verbs, things) = match wiki.locale {
        Locale::En => (capitalise(&wiki.all_of(&verbs)), cruet::to_plural(&subject.join(" "))),
        _ => {
            let verbs: Vec<String> =
                verbs.iter().filter_map(|verb| dictionary.translate(verb, Reading::Action)).collect();
            let things = dictionary.translate_if_clear(&feature.name, Reading::Thing);
            (verbs.join(wiki.text("common.comma")), things.unwrap_or_else(|| format!("{} ", feature.name)))
        }
    };
    Some(wiki.say("feature.operations", &[("verbs", &verbs), ("things", &things)]))
}

/// What a route does to the subject itself: by its method for `/orders/:id`, by its path for `/orders/:id/cancel`.
fn verb(wiki: &Wiki, subject: &[String], route: &Route) -> Option<String> {
    let is_word = |segment: &&str| segment.starts_with(char::is_alphabetic);
    let mut segments = route.path.rsplit('/').filter(|segment| !segment.is_empty()).peekable();
    let ends_in_word = segments.peek().is_some_and(is_word);
    let mut segments = segments.filter(is_word);
    let last = key_words(segments.next()?);
    if last == subject {
        let is_its_table = |&table: &TableId| key_words(&wiki.graph.system[table].name).ends_with(subject);
        let is_stored = route.writes.iter().any(is_its_table) || route.starts.is_empty();
        let verb = match route.method.as_str() {
            "POST" if !is_stored => return None,
            "POST" if ends_in_word => "create",
            "POST" | "PUT" | "PATCH" => "update",
            "DELETE" => "delete",
            _ => return None,
        };
        return Some(verb.into());
    }
    let (first, rest) = last.split_first()?;
    let is_on_subject =
        rest == subject || rest.is_empty() && segments.next().is_some_and(|it| key_words(it) == subject);
    // A plural, as in `/orders/:id/comments`, names something that belongs to it.
    let is_plural = route.path.split('/').any(|segment| segment != first && singular(segment) == *first);
    let is_reading = route.writes.is_empty() && !route.reads.is_empty();
    let verb = if is_among(first, "destroy remove") { "delete" } else { first };
    (is_on_subject && !is_plural && !is_reading && wiki.describer.dictionary().is_action(verb)).then(|| verb.into())
}
