//! `guides/module-map.md`: every feature with its place, its first file and what it relies on.

use super::{cited, explained};
use crate::analyse::{Feature, LayerKind};
use crate::base::paths;
use crate::graph::SymbolId;
use crate::write::wiki::architecture::layer_name;
use crate::write::wiki::page::{Drafted, Front, Page};
use crate::write::wiki::symbols::header::files_by_role;
use crate::write::wiki::{features, markdown};
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Serialize, Hash)]
struct View {
    architecture: String,
    layers: Vec<LayerView>,
    others: Vec<String>,
}

#[derive(Serialize, Hash)]
struct LayerView {
    title: String,
    rows: Vec<FeatureRow>,
}

#[derive(Serialize, Hash)]
struct FeatureRow {
    name: String,
    about: String,
    start: String,
    uses: String,
}

pub fn draft(page: &Page) -> Drafted {
    let analysis = page.analysis;
    let layers = &page.analysis.structure(page.graph).layers;
    let rows = |features: &mut dyn Iterator<Item = &Feature>| features.map(|it| row(page, it)).collect();
    // Where the project names its layers, each feature runs through several.
    let layers = if layers.len() < 2 || layers.iter().any(|it| matches!(it.kind, LayerKind::Named(_))) {
        vec![LayerView { title: String::new(), rows: rows(&mut analysis.features().iter()) }]
    } else {
        let views = layers.iter().map(|layer| {
            let members: BTreeSet<_> = layer.features.iter().collect();
            let rows = rows(&mut members.into_iter().map(|&id| analysis.feature(id)));
            LayerView { title: layer_name(page, layer.kind), rows }
        });
        views.collect()
    };
    let view = View {
        architecture: page.link_planned("architecture.md").unwrap_or_default(),
        layers: layers.into_iter().filter(|it| !it.rows.is_empty()).collect(),
        others: others(page),
    };
    page.note("module-map.md", Front::new("guide"), &view)
}

pub fn open_first(page: &Page, feature: &Feature) -> SymbolId {
    let mainstays = page.analysis.mainstays_of(page.graph, feature);
    mainstays.first().copied().unwrap_or(page.graph[feature.files[0]].symbol)
}

fn row(page: &Page, feature: &Feature) -> FeatureRow {
    let graph = page.graph;
    let file = feature.files[0];
    let main = open_first(page, feature);
    let dependencies = page.analysis.structure(graph).dependencies.iter();
    let mut uses: Vec<_> = dependencies.filter(|it| it.from == feature.id).take(3).map(|it| it.to).collect();
    uses.sort_unstable();
    FeatureRow {
        name: features::link(page, feature.id),
        about: page.feature_page(file).map(|it| it.blurb.to_string()).unwrap_or_default(),
        start: cited(page, &page.link_as(main, page.name_of(main)), graph.place_of(main)),
        uses: page.list(uses.into_iter().map(|id| features::link(page, id)), 3),
    }
}

/// The outermost folders that hold nothing of the core.
fn others(page: &Page) -> Vec<String> {
    let own = page.graph.files.iter().filter(|file| file.is_core());
    let mixed: FxHashSet<&str> = own.flat_map(|file| paths::ancestors(file.path.as_str())).collect();
    let lines = files_by_role(page).into_iter().filter_map(|(role, files)| {
        let folders: BTreeSet<&str> = files
            .iter()
            .filter_map(|file| paths::ancestors(file.path.as_str()).take_while(|it| !mixed.contains(it)).last())
            .collect();
        let names = page.list(folders.iter().map(|folder| markdown::code(&format!("{folder}/"))), 8);
        (!names.is_empty()).then(|| explained(page, role.to_owned(), &names))
    });
    lines.collect()
}
