//! `AGENTS.md`: what is where in the vault, and which command answers which question.

use super::page::{Drafted, Front, Page};
use super::plan::HOME;
use super::site::{Kind, Planned, Shelf, Site};
use super::templates::embed;
use serde::Serialize;

pub const KIND: Kind = Kind { sources: embed!["agents.md", "text/agents.yaml"], plan };

fn plan<'a>(site: &Site<'a>) -> Vec<Planned<'a>> {
    vec![Planned::new("AGENTS.md", draft).listed(Shelf::Overview, site.text("agents.title"), site.text("agents.blurb"))]
}

#[derive(Serialize, Hash)]
struct View {
    home: String,
    hub_threshold: usize,
}

fn draft(page: &Page) -> Drafted {
    let view = View { home: page.link_path(HOME, HOME), hub_threshold: page.config.hub_threshold };
    page.note("agents.md", Front::new("overview"), &view)
}
