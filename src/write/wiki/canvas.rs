//! `architecture.canvas`: features as cards, in rows from the outside in.

use super::architecture::layer_name;
use super::features;
use super::page::{Drafted, Page};
use crate::analyse::{FeatureId, LayerKind};
use crate::base::order::Order;
use crate::write::vault::Content;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::cmp::{Ordering, Reverse};

const MAX_CARDS: usize = 36;
const PER_ROW: usize = 6;
/// Obsidian numbers its colours from 1.
const COLOURS: usize = 6;

/// In pixels.
const WIDTH: usize = 340;
const HEIGHT: usize = 180;
const GAP: usize = 60;
const NOTE_HEIGHT: usize = 100;

/// A labelled group of cards.
struct Band {
    label: String,
    features: Vec<FeatureId>,
}

#[derive(Default)]
struct Board {
    nodes: Vec<Value>,
    /// Where each feature's card starts, from the top.
    tops: FxHashMap<FeatureId, usize>,
}

pub fn draft(page: &Page) -> Drafted {
    let analysis = page.analysis;
    let mut shown: Vec<FeatureId> = analysis.features().iter().map(|feature| feature.id).collect();
    shown.order_by(|&id| (analysis.feature(id).is_auxiliary, Reverse(analysis.feature(id).size.checked_ilog2())));
    shown.truncate(MAX_CARDS);
    shown.sort_unstable();

    let mut board = Board::default();
    board.nodes.push(note(page, shown.len()));
    let mut top = NOTE_HEIGHT + 2 * GAP;
    for (number, band) in bands(page, &shown).iter().filter(|band| !band.features.is_empty()).enumerate() {
        top += board.add_band(page, band, number, top) + 2 * GAP;
    }
    let edges: Vec<Value> = shown.iter().filter_map(|&from| board.arrow_from(page, from)).collect();
    page.file(Content::Data, format!("{:#}\n", json!({ "nodes": board.nodes, "edges": edges })))
}

fn bands(page: &Page, shown: &[FeatureId]) -> Vec<Band> {
    let layers = &page.analysis.structure(page.graph).layers;
    // Where the project names its layers, each feature runs through several.
    if layers.iter().any(|layer| matches!(layer.kind, LayerKind::Named(_))) {
        return vec![Band { label: page.text("home.features").to_owned(), features: shown.to_vec() }];
    }
    let bands = layers.iter().map(|layer| Band {
        label: layer_name(page, layer.kind),
        features: shown.iter().copied().filter(|id| layer.features.contains(id)).collect(),
    });
    bands.collect()
}

fn note(page: &Page, shown: usize) -> Value {
    let total = page.analysis.features().len();
    let key = if shown < total { "obsidian.canvas_note" } else { "obsidian.canvas_note_whole" };
    let architecture = page.link_planned("architecture.md").unwrap_or_default();
    let text = page.say(key, &[("shown", &shown), ("total", &total), ("architecture", &architecture)]);
    json!({ "id": "note", "type": "text", "text": text, "x": 0, "y": 0, "width": 2 * WIDTH, "height": NOTE_HEIGHT })
}

fn card_id(page: &Page, feature: FeatureId) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(page.analysis.feature(feature).name.as_bytes()))
}

impl Board {
    /// Gives the band's height.
    fn add_band(&mut self, page: &Page, band: &Band, number: usize, top: usize) -> usize {
        let width = band.features.len().min(PER_ROW) * (WIDTH + GAP) + GAP;
        let height = band.features.len().div_ceil(PER_ROW) * (HEIGHT + GAP) + GAP;
        let colour = (number % COLOURS + 1).to_string();
        self.nodes.push(json!({
            "id": format!("layer{number}"), "type": "group", "label": band.label, "color": colour,
            "x": 0, "y": top, "width": width, "height": height,
        }));
        for (position, &feature) in band.features.iter().enumerate() {
            let x = GAP + position % PER_ROW * (WIDTH + GAP);
            let y = top + GAP + position / PER_ROW * (HEIGHT + GAP);
            if self.tops.insert(feature, y).is_some() {
                continue;
            }
            let planned = page.feature_page(page.analysis.feature(feature).files[0]);
            let about = planned.map_or("", |planned| planned.blurb.as_str());
            let text = super::markdown::defuse(format!("### {}\n{about}", features::link(page, feature)));
            self.nodes.push(json!({
                "id": card_id(page, feature), "type": "text", "text": text,
                "x": x, "y": y, "width": WIDTH, "height": HEIGHT,
            }));
        }
        height
    }

    /// To the card that a feature relies on most.
    fn arrow_from(&self, page: &Page, from: FeatureId) -> Option<Value> {
        let mut strongest_first = page.analysis.structure(page.graph).dependencies.iter();
        let to =
            strongest_first.find(|tie| tie.from == from && !tie.is_backward && self.tops.contains_key(&tie.to))?.to;
        let (from_side, to_side) = match self.tops.get(&from)?.cmp(&self.tops[&to]) {
            Ordering::Less => ("bottom", "top"),
            Ordering::Equal => ("bottom", "bottom"),
            Ordering::Greater => ("top", "bottom"),
        };
        let from = card_id(page, from);
        let to = card_id(page, to);
        Some(json!({
            "id": format!("{from}-{to}"),
            "fromNode": from, "fromSide": from_side, "toNode": to, "toSide": to_side,
        }))
    }
}
