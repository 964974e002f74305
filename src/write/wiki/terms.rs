//! `terms.md`: the project's vocabulary, and the Chinese that its comments give its names.

use super::context::{Planned, Shelf, Wiki};
use super::markdown;
use super::page::{Drafted, Front, Page};
use super::table::{Row, Table};
use crate::base::locale::Locale;
use crate::graph::FileId;
use crate::write::describe::{GlossaryWord, LearnedTerm};
use serde::Serialize;

pub(super) fn plan(wiki: &Wiki) -> Vec<Planned> {
    vec![Planned::new("terms.md", draft).listed(Shelf::Overview, wiki.text("terms.title"), wiki.text("terms.blurb"))]
}

#[derive(Serialize, Hash)]
struct View {
    learned: Table,
    concepts: Table,
    abbreviations: Table,
}

fn draft(page: &Page) -> Drafted {
    let glossary = page.describer.glossary();
    // A prefix that stays as it is written is no term.
    let learned = page.describer.learned_terms().iter().filter(|term| term.chinese != term.written);
    let view = View {
        learned: Table::new(&Vec::from_iter(learned), 40, 1000, |term| learned_row(page, term)),
        concepts: Table::new(&glossary.concepts, 30, 80, |word| word_row(page, word)),
        abbreviations: Table::new(&glossary.abbreviations, 20, 80, |word| word_row(page, word)),
    };
    page.note("terms.md", Front::new("overview"), &view)
}

fn learned_row(page: &Page, term: &LearnedTerm) -> Row {
    let place = |&(file, line): &(FileId, u32)| {
        page.link_as(page.graph[file].symbol, &format!("{}:{line}", page.graph[file].path))
    };
    let left_out = term.sightings - term.places.len();
    let more = (left_out > 0).then(|| page.say("common.more", &[("n", &left_out)]));
    let evidence: Vec<String> = term.places.iter().map(place).chain(more).collect();
    Row::new(markdown::code(&term.written), markdown::text(&term.chinese), evidence.join(page.text("common.comma")))
}

fn word_row(page: &Page, word: &GlossaryWord) -> Row {
    let chinese = word.chinese.as_deref().filter(|_| page.locale == Locale::Zh);
    let explain = |it| match word.defined_by {
        Some(namesake) if namesake == it => page.summary(it),
        _ => [page.link(it), page.summary(it)].join(page.text("common.colon")),
    };
    let plain = word.short_for.into_iter().chain(chinese).map(markdown::text);
    let meaning: Vec<String> = plain.chain(word.explained_by.map(explain)).collect();
    let name = word.defined_by.map_or_else(|| markdown::code(&word.word), |it| page.link(it));
    let examples = word.examples.iter().map(|&it| page.link_as(it, &page.graph[it].name));
    Row::new(name, meaning.join(" · "), page.list(examples, word.examples.len()))
}
