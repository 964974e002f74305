//! `AGENTS.md`: what is where in the vault, and which command answers which question.

use super::context::{Planned, Shelf, Wiki};
use super::page::{Drafted, Front, Page};
use super::plan::HOME;
use serde::Serialize;

pub(super) fn plan(wiki: &Wiki) -> Vec<Planned> {
    vec![Planned::new("AGENTS.md", draft).listed(Shelf::Overview, wiki.text("agents.title"), wiki.text("agents.blurb"))]
}

#[derive(Serialize, Hash)]
struct View {
    home: String,
    overviews: Vec<Overview>,
    has_features: bool,
    has_guides: bool,
    hub_threshold: usize,
}

#[derive(Serialize, Hash)]
struct Overview {
    link: String,
    about: String,
}

fn draft(page: &Page) -> Drafted {
    let overviews =
        page.shelf(Shelf::System).chain(page.shelf(Shelf::Overview)).filter(|other| other.path != page.path);
    let view = View {
        home: page.link_path(HOME, HOME),
        overviews: overviews
            .map(|it| Overview { link: page.link_path(&it.path, &it.path), about: it.blurb.to_string() })
            .collect(),
        has_features: page.shelf(Shelf::Feature).next().is_some(),
        has_guides: page.shelf(Shelf::Guide).next().is_some(),
        hub_threshold: page.config.hub_threshold,
    };
    page.note("agents.md", Front::new("overview"), &view)
}
