//! `architecture.canvas`: features as cards, in rows from the outside in.

use super::architecture::layer_name;
use super::features;
use super::page::{Drafted, Page};
use crate::analyse::{FeatureId, LayerKind};
use crate::write::vault::Content;
use serde_json::json;
use std::cmp::Reverse;

const MAX_CARDS: usize = 36;
const PER_ROW: usize = 6;
const WIDTH: usize = 340;
const HEIGHT: usize = 180;
const GAP: usize = 60;

pub fn draft(page: &Page) -> Drafted {
    let (analysis, structure) = (page.analysis, page.analysis.structure(page.graph));
    let mut shown: Vec<FeatureId> = analysis.features().iter().map(|it| it.id).collect();
    shown.sort_by_key(|&id| (analysis.feature(id).is_auxiliary, Reverse(analysis.feature(id).size.checked_ilog2())));
    shown.truncate(MAX_CARDS);
    shown.sort_unstable();
    // Where the project names its layers, each feature runs through several.
    let bands: Vec<(String, Vec<FeatureId>)> =
        if structure.layers.iter().any(|it| matches!(it.kind, LayerKind::Named(_))) {
            vec![(page.text("home.features").to_owned(), shown.clone())]
        } else {
            let members = |all: &[FeatureId]| shown.iter().copied().filter(|id| all.contains(id)).collect();
            structure.layers.iter().map(|it| (layer_name(page, it.kind), members(&it.features))).collect()
        };

    let card = |id: FeatureId| format!("{:016x}", xxhash_rust::xxh3::xxh3_64(analysis.feature(id).name.as_bytes()));
    let key =
        if shown.len() < analysis.features().len() { "obsidian.canvas_note" } else { "obsidian.canvas_note_whole" };
    let architecture = page.link_planned("architecture.md").unwrap_or_default();
    let note = page
        .say(key, &[("shown", &shown.len()), ("total", &analysis.features().len()), ("architecture", &architecture)]);
    let mut nodes =
        vec![json!({ "id": "note", "type": "text", "text": note, "x": 0, "y": 0, "width": 2 * WIDTH, "height": 100 })];
    let (mut top, mut tops) = (100 + 2 * GAP, rustc_hash::FxHashMap::default());
    for (band, (label, members)) in bands.iter().filter(|it| !it.1.is_empty()).enumerate() {
        let (columns, rows) = (members.len().min(PER_ROW), members.len().div_ceil(PER_ROW));
        let (width, height, colour) =
            (columns * (WIDTH + GAP) + GAP, rows * (HEIGHT + GAP) + GAP, (band % 6 + 1).to_string());
        nodes.push(json!({
            "id": format!("layer{band}"), "type": "group", "label": label, "color": colour,
            "x": 0, "y": top, "width": width, "height": height,
        }));
        for (at, &id) in members.iter().enumerate() {
            let (x, y) = (GAP + at % PER_ROW * (WIDTH + GAP), top + GAP + at / PER_ROW * (HEIGHT + GAP));
            if tops.insert(id, y).is_some() {
                continue;
            }
            let about = page.feature_page(analysis.feature(id).files[0]).map_or("", |it| it.blurb.as_str());
            let text = super::markdown::defuse(format!("### {}\n{about}", features::link(page, id)));
            nodes.push(json!({ "id": card(id), "type": "text", "text": text, "x": x, "y": y, "width": WIDTH, "height": HEIGHT }));
        }
        top += height + 2 * GAP;
    }
    let edges = shown.iter().filter_map(|&from| {
        let to = structure.dependencies.iter().find(|it| it.from == from && !it.is_backward && tops.contains_key(&it.to))?.to;
        let (from_side, to_side) = match tops.get(&from)?.cmp(&tops[&to]) {
            std::cmp::Ordering::Less => ("bottom", "top"),
            std::cmp::Ordering::Equal => ("bottom", "bottom"),
            std::cmp::Ordering::Greater => ("top", "bottom"),
        };
        let (from, to) = (card(from), card(to));
        Some(json!({ "id": format!("{from}-{to}"), "fromNode": from, "fromSide": from_side, "toNode": to, "toSide": to_side }))
    });
    page.file(Content::Data, format!("{:#}\n", json!({ "nodes": nodes, "edges": edges.collect::<Vec<_>>() })))
}
