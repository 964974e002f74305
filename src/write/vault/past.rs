//! What the vault showed before this build. A symbol that was there beside a lost one is not its new name.
//!
//! After a merge the vault holds pages of two branches. Those never stood side by side, and one may
//! well be the other under a new name.

use super::document::Document;
use super::moves::Traveller;
use super::update::Context;
use super::{Successor, notes};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct Past<'a> {
    context: &'a Context<'a>,
    /// The wanted pages of each source file, once that has been asked.
    pages_of: Option<FxHashMap<&'a str, Vec<&'a str>>>,
    /// The qualified names that each page defines.
    names_on: FxHashMap<String, FxHashSet<String>>,
}

impl<'a> Past<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self { context, pages_of: None, names_on: FxHashMap::default() }
    }

    /// Whether the traveller's subject can have become `new`.
    pub fn allows(&mut self, traveller: &Traveller, new: &Successor) -> bool {
        let mut showing = self.pages_of(&new.subject.path);
        showing.retain(|page| self.shows(page, &new.subject.qualified_name));
        if showing.is_empty() {
            return true;
        }
        let is_from_other_branch = !traveller.is_orphaned
            && (showing.iter().any(|page| self.are_apart(&traveller.source, page)) || self.is_left_behind(traveller));
        is_from_other_branch || self.has_received(new, traveller)
    }

    /// Whether two pages that are there now were not both there at the last build.
    pub fn are_apart(&self, one: &str, other: &str) -> bool {
        let context = self.context;
        match context.manifest {
            _ if one == other => false,
            Some(manifest) => !manifest.lists(one) || !manifest.lists(other),
            None => !context.unmerged().is_empty(),
        }
    }

    /// Whether the last build had no page at this path.
    pub fn is_new(&self, path: &str) -> bool {
        let context = self.context;
        context.manifest.is_some() && !context.was_listed(path) || !context.vault.join(path).exists()
    }

    /// Whether a guest's page stopped showing its symbol on a branch that did not have the guest.
    fn is_left_behind(&mut self, traveller: &Traveller) -> bool {
        let name = traveller.subject.as_ref().map_or("", |subject| &subject.qualified_name);
        traveller.is_guest && !self.shows(&traveller.source, name)
    }

    /// Whether the notes moved there before, on another branch or before an editor saved their old page again.
    fn has_received(&self, new: &Successor, traveller: &Traveller) -> bool {
        let text = &traveller.belongings.text;
        if text.trim().is_empty() {
            return false;
        }
        let Some(page) = Document::load(self.context.vault, self.context.path(new.entry)) else { return false };
        if page.subject().is_some_and(|own| own.is_named_as(&new.subject)) {
            return notes::overlap(&page.belongings().text, text);
        }
        let mut guests = notes::guests(&page.notes()).into_iter();
        guests.any(|(_, guest)| guest.subject.is_named_as(&new.subject) && notes::overlap(&guest.belongings.text, text))
    }

    fn pages_of(&mut self, file: &str) -> Vec<&'a str> {
        let entries = self.context.pages.entries();
        let pages_of = self.pages_of.get_or_insert_with(|| {
            let mut pages_of: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
            for entry in entries {
                if let Some(subject) = &entry.subject {
                    pages_of.entry(&subject.path).or_default().push(&entry.path);
                }
            }
            pages_of
        });
        pages_of.get(file).cloned().unwrap_or_default()
    }

    /// The name of a file is `""`.
    fn shows(&mut self, page: &str, qualified_name: &str) -> bool {
        if !self.names_on.contains_key(page) {
            let document = Document::load(self.context.vault, page).filter(|page| page.redirect_target().is_none());
            self.names_on.insert(page.to_owned(), document.iter().flat_map(Document::defined_names).collect());
        }
        self.names_on[page].contains(qualified_name)
    }
}
