//! Where the pages went that an earlier edition of a served site had.

use super::code::{self, Code, source_url};
use super::pages::{Page, Pages};
use super::{Site, html};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::SymbolId;
use crate::write::vault::{Subject, Successor};
use crate::write::wiki::follow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// For each old place in the site the new one, with the id of an element in it.
#[derive(Clone, Default)]
pub struct Moves(BTreeMap<String, (String, Option<String>)>);

impl Moves {
    /// Adds what has moved between two editions.
    pub fn follow(&mut self, old: &Site, new: &Site, code: &dyn Code) {
        let (old, new) = (&old.pages, &new.pages);
        let gone = old.all.iter().filter(|page| new.at(&page.path).is_none());
        let mut moved = BTreeMap::new();
        let mut subjects: Vec<Subject> = Vec::new();
        let mut about_code: Vec<&Page> = Vec::new();
        for page in gone {
            match page.subject() {
                Some(subject) => {
                    subjects.push(subject);
                    about_code.push(page);
                }
                None => moved.extend(namesake(page, old, new).map(|to| (page.url.clone(), (to.url.clone(), None)))),
            }
        }
        let graph = code.graph();
        let successors = follow::successors(graph, &subjects, |symbol| Some(symbol.index()));
        for ((page, subject), mut successors) in about_code.into_iter().zip(&subjects).zip(successors) {
            let shown = |successor: &Successor| code::shown(code, new, SymbolId(successor.entry as u32));
            // Under another name, only what has a new page can be the same thing.
            let is_new = |at: code::Shown| old.at(&new.all[at.page].path).is_none();
            successors
                .retain(|successor| successor.subject.is_named_as(subject) || shown(successor).is_some_and(is_new));
            successors.order_by(|successor| Reverse(successor.strength));
            let is_tie = successors.get(1).is_some_and(|second| second.strength == successors[0].strength);
            let Some(best) = successors.first().filter(|_| !is_tie) else { continue };
            let Some(to) = shown(best) else { continue };
            moved.insert(page.url.clone(), (new.all[to.page].url.clone(), to.id.map(str::to_owned)));
            if subject.qualified_name.is_empty() && subject.path != best.subject.path {
                moved.insert(source_url(&subject.path), (source_url(&best.subject.path), None));
            }
        }
        for place in self.0.values_mut() {
            if let Some(onward) = moved.get(&place.0) {
                *place = onward.clone();
            }
        }
        self.0.extend(moved);
        self.0.retain(|from, (to, _)| from != to);
    }

    /// The new address, from the top of the site, of what was at `url`.
    pub fn of(&self, url: &str) -> Option<String> {
        self.0.get(url).map(|(to, id)| html::href("", to, id.as_deref()))
    }
}

/// The one new page with the same file name, as a moved note or folder has.
fn namesake<'v>(page: &Page, old: &Pages, new: &'v Pages) -> Option<&'v Page> {
    let is_alike =
        |other: &&Page| other.kind == page.kind && paths::file_name(&other.path) == paths::file_name(&page.path);
    let mut added = new.all.iter().filter(is_alike).filter(|other| old.at(&other.path).is_none());
    added.next().filter(|_| added.next().is_none())
}
