//! Decides where notes go when their page does. It reads the vault and changes nothing.

use super::disk::{self, Expected, Slot};
use super::document::{self, Document, Reading};
use super::notes::{self, Belongings};
use super::{Content, Pages, Subject, Successor, markdown};
use crate::base::error::Result;
use crate::base::paths;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// A page of ours that the build no longer wants: also a redirect, or orphaned notes.
pub(super) struct Stale {
    pub path: String,
    pub expected: Expected,
    pub document: Document,
}

/// A subject that needs a place, with whatever a person wrote about it.
pub(super) struct Traveller {
    /// The file that holds it now.
    pub source: String,
    /// The page where it began.
    pub from: String,
    pub subject: Option<Subject>,
    pub belongings: Belongings,
    pub is_guest: bool,
    /// Its file is a page of orphaned notes.
    pub is_orphaned: bool,
    /// `None` if its subject is gone.
    pub to: Option<Destination>,
}

#[derive(Clone)]
pub(super) struct Destination {
    pub entry: usize,
    pub subject: Option<Subject>,
    /// The page is not the subject's own.
    pub is_guest: bool,
}

/// The renames that a build has recognised, as (path, name) before and after; a page with no subject
/// stands as its own path. The evidence for them is in the old pages, so they are saved before any
/// page is written, for a build that has to finish the work of a killed one.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Renames(pub Vec<(Name, Name)>);

type Name = (String, String);

fn name_of(subject: &Subject) -> Name {
    (subject.path.clone(), subject.qualified_name.clone())
}

impl Renames {
    pub fn read(vault: &Path) -> Self {
        let Slot::File(bytes, _) = disk::read(vault, disk::JOURNAL) else { return Self::default() };
        serde_json::from_slice(&bytes).unwrap_or_default()
    }
}

impl Traveller {
    pub fn of_page(stale: &Stale) -> Self {
        let (source, document) = (stale.path.clone(), &stale.document);
        let from = document.properties.text("obs_from").unwrap_or_else(|| source.clone());
        Self {
            source,
            from,
            subject: document.subject(),
            belongings: document.belongings(),
            is_guest: false,
            is_orphaned: document.is_orphan(),
            to: None,
        }
    }

    pub fn guests_of(path: &str, document: &Document) -> impl Iterator<Item = Self> {
        let is_orphaned = document.is_orphan();
        notes::guests(&document.notes()).into_iter().map(move |(_, guest)| {
            let notes::Guest { from, subject, belongings } = guest;
            Self {
                source: path.to_owned(),
                from,
                subject: Some(subject),
                belongings,
                is_guest: true,
                is_orphaned,
                to: None,
            }
        })
    }
}

pub(super) struct Router<'a> {
    pub vault: &'a Path,
    pub pages: &'a dyn Pages,
    pub wanted: &'a FxHashMap<&'a str, usize>,
    pub stale: &'a [Stale],
}

impl Router<'_> {
    /// Sets each traveller's destination, and adds to `renames` what it recognised.
    pub fn route(&self, travellers: &mut [Traveller], renames: &mut Renames) -> Result<()> {
        let mut known: FxHashMap<Name, Name> = renames.0.iter().cloned().collect();
        let renamed = |subject: &Subject, (path, qualified_name): Name| Subject {
            path,
            qualified_name,
            sketch: subject.sketch.clone(),
        };
        let asked = travellers.iter().enumerate().filter_map(|(index, traveller)| {
            let subject = traveller.subject.as_ref()?;
            Some((index, renamed(subject, known.get(&name_of(subject)).cloned().unwrap_or_else(|| name_of(subject)))))
        });
        self.settle(asked.collect(), travellers, true, &mut known);
        // What changed too much to be recognised may still have moved along with its file or class.
        let asked = travellers.iter().enumerate().filter(|(_, traveller)| traveller.to.is_none()).filter_map(
            |(index, traveller)| {
                let subject @ Subject { path, qualified_name, .. } = traveller.subject.as_ref()?;
                let with_class = qualified_name.rsplit_once('.').and_then(|(class, member)| {
                    let (path, class) = known.get(&(path.clone(), class.to_owned()))?;
                    Some((path.clone(), format!("{class}.{member}")))
                });
                let with_file = || Some((known.get(&(path.clone(), String::new()))?.0.clone(), qualified_name.clone()));
                // A rename that a killed build was following may have been undone since.
                let undone =
                    || Some(renames.0.iter().find(|(old, new)| [old, new].contains(&&name_of(subject)))?.0.clone());
                Some((index, renamed(subject, undone().or(with_class).or_else(with_file)?)))
            },
        );
        self.settle(asked.collect(), travellers, false, &mut known);
        self.route_by_links(travellers, &mut known)?;
        for traveller in travellers.iter_mut().filter(|traveller| !traveller.belongings.is_empty()) {
            traveller.to.take_if(|to| self.is_taken(&self.pages.entries()[to.entry].path));
        }
        renames.0 = known.into_iter().collect();
        renames.0.sort();
        Ok(())
    }

    fn settle(
        &self,
        asked: Vec<(usize, Subject)>,
        travellers: &mut [Traveller],
        may_differ: bool,
        known: &mut FxHashMap<Name, Name>,
    ) {
        if asked.is_empty() {
            return;
        }
        let (indices, lost): (Vec<usize>, Vec<Subject>) = asked.into_iter().unzip();
        let mut past = Past { router: self, pages_of: None, shown: FxHashMap::default() };
        let mut choose = |((lost, &index), mut candidates): ((&Subject, &usize), Vec<Successor>)| {
            let mut may_succeed =
                |new: &Successor| !past.had(&new.subject) || self.has_received(new.entry, &travellers[index]);
            candidates.retain(|new| new.subject.is_named_as(lost) || may_differ && may_succeed(new));
            candidates.sort_by_key(|new| new.strength);
            let best = candidates.pop()?;
            let is_other = |next: &Successor| next.entry != best.entry || !next.subject.is_named_as(&best.subject);
            (!candidates.iter().any(|next| next.strength == best.strength && is_other(next))).then_some(best)
        };
        let chosen: Vec<Option<Successor>> =
            lost.iter().zip(&indices).zip(self.pages.successors(&lost)).map(&mut choose).collect();
        let mut claims: FxHashMap<Name, Vec<(&Subject, u32)>> = FxHashMap::default();
        for (lost, new) in lost.iter().zip(&chosen).filter_map(|(lost, new)| Some((lost, new.as_ref()?))) {
            claims.entry(name_of(&new.subject)).or_default().push((lost, new.strength));
        }
        for ((index, lost), new) in indices.into_iter().zip(&lost).zip(chosen) {
            // One symbol succeeds only one other.
            let has_rival = |new: &Successor| {
                let mut rivals = claims.get(&name_of(&new.subject)).into_iter().flatten();
                rivals.any(|(rival, strength)| !rival.is_named_as(lost) && *strength >= new.strength)
            };
            let Some(Successor { entry, subject, .. }) = new.filter(|new| !has_rival(new)) else { continue };
            if let Some(old) = travellers[index].subject.as_ref().filter(|old| !old.is_named_as(&subject)) {
                known.insert(name_of(old), name_of(&subject));
            }
            let is_own = self.pages.entries()[entry].subject.as_ref().is_some_and(|own| own.is_named_as(&subject));
            travellers[index].to = Some(Destination { entry, subject: Some(subject), is_guest: !is_own });
        }
    }

    /// A folder or feature has no symbol to follow. Its successor is a new page that lists much the same.
    fn route_by_links(&self, travellers: &mut [Traveller], known: &mut FxHashMap<Name, Name>) -> Result<()> {
        let mut new_pages = None;
        for traveller in travellers.iter_mut().filter(|traveller| traveller.subject.is_none()) {
            let Some(old) = self.stale.iter().find(|stale| stale.path == traveller.source) else { continue };
            let key = (traveller.source.clone(), String::new());
            let named = [
                Some(traveller.from.clone()),
                old.document.redirect_target(),
                known.get(&key).map(|(path, _)| path.clone()),
            ];
            let mut entry = named.iter().flatten().find_map(|path| self.wanted.get(path.as_str()).copied());
            let listed = linked_names(&old.document.body);
            if entry.is_none() && listed.len() >= 2 {
                let new_pages = match &new_pages {
                    Some(pages) => pages,
                    None => new_pages.insert(self.new_pages_without_subject()?),
                };
                let top = |path: &str| path.split('/').next().map(String::from);
                let mut alike = new_pages.iter().filter(|(entry, names)| {
                    top(&self.pages.entries()[*entry].path) == top(&old.path)
                        && 3 * listed.intersection(names).count() >= 2 * listed.union(names).count()
                });
                entry = alike.next().filter(|_| alike.next().is_none()).map(|(entry, _)| *entry);
                known.extend(entry.map(|entry| (key, (self.pages.entries()[entry].path.clone(), String::new()))));
            }
            traveller.to = entry.map(|entry| Destination { entry, subject: None, is_guest: false });
        }
        Ok(())
    }

    fn new_pages_without_subject(&self) -> Result<Vec<(usize, FxHashSet<String>)>> {
        let mut found = Vec::new();
        for (index, entry) in self.pages.entries().iter().enumerate() {
            if entry.subject.is_none()
                && !self.vault.join(&entry.path).exists()
                && let Some(Content::Note { body, .. }) = self.pages.draft(index, None)?.map(|draft| draft.content)
            {
                found.push((index, linked_names(&body)));
            }
        }
        Ok(found)
    }

    /// Whether the notes moved there before, and an editor has since saved their old page again.
    fn has_received(&self, entry: usize, traveller: &Traveller) -> bool {
        let new = notes::core(&traveller.belongings.text);
        let page = (!new.is_empty()).then(|| Document::load(self.vault, &self.pages.entries()[entry].path)).flatten();
        page.map(|page| page.belongings().text)
            .is_some_and(|old| !old.trim().is_empty() && new.starts_with(notes::core(&old)))
    }

    fn is_taken(&self, path: &str) -> bool {
        match disk::read(self.vault, path) {
            Slot::Free => false,
            Slot::File(bytes, _) => matches!(document::read(path, &bytes), Reading::Foreign(_)),
            Slot::Blocked(_) => true,
        }
    }
}

/// The source files and symbols that a page links to, wherever they lie.
fn linked_names(body: &str) -> FxHashSet<String> {
    let links = markdown::outline(body).links.into_iter().filter(|(link, _)| link.target.contains("symbols/"));
    links.map(|(link, _)| format!("{}#{}", paths::file_name(&link.target), link.anchor.unwrap_or_default())).collect()
}

/// What the vault showed before this build. A symbol that was there already is nobody's new name.
struct Past<'a> {
    router: &'a Router<'a>,
    pages_of: Option<FxHashMap<&'a str, Vec<&'a str>>>,
    /// By source file: the names that its pages define, and `""` if it had a page.
    shown: FxHashMap<String, FxHashSet<String>>,
}

impl Past<'_> {
    fn had(&mut self, subject: &Subject) -> bool {
        let Router { vault, pages, .. } = *self.router;
        let pages_of = self.pages_of.get_or_insert_with(|| {
            let mut pages_of: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
            for (entry, subject) in pages.entries().iter().filter_map(|entry| Some((entry, entry.subject.as_ref()?))) {
                pages_of.entry(&subject.path).or_default().push(&entry.path);
            }
            pages_of
        });
        let shown = self.shown.entry(subject.path.clone()).or_insert_with(|| {
            let paths = pages_of.get(subject.path.as_str()).into_iter().flatten();
            let documents =
                paths.filter_map(|path| Document::load(vault, path)).filter(|page| page.redirect_target().is_none());
            documents.flat_map(|document| document.defined_names()).collect()
        });
        shown.contains(&subject.qualified_name)
    }
}
