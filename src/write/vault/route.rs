//! Decides where notes go when their page does. It reads the vault and changes nothing.

use super::disk::{self, Slot};
use super::document::{self, Reading};
use super::moves::{Destination, Name, Renames, Stale, Traveller};
use super::past::Past;
use super::update::Context;
use super::{Content, Subject, Successor, markdown, notes};
use crate::base::error::Result;
use crate::base::order::Order;
use crate::base::paths::{self, Tails};
use rustc_hash::{FxHashMap, FxHashSet};

/// A name that more pages than this link to singles out none of them.
const COMMON: usize = 100;

pub(super) struct Router<'a> {
    context: &'a Context<'a>,
    past: Past<'a>,
    renames: Renames,
}

/// A traveller, by its index, and the name under which it is looked for.
struct Search {
    traveller: usize,
    lost: Subject,
}

struct Claim<'s> {
    search: &'s Search,
    on: Successor,
}

fn name_of(subject: &Subject) -> Name {
    (subject.path.clone(), subject.qualified_name.clone())
}

/// The travellers without a destination whose subject `name` has a name for.
fn searches(travellers: &[Traveller], name: impl Fn(&Subject) -> Option<Name>) -> Vec<Search> {
    let search = |(index, traveller): (usize, &Traveller)| {
        let subject = traveller.subject.as_ref().filter(|_| traveller.to.is_none())?;
        let (path, qualified_name) = name(subject)?;
        Some(Search { traveller: index, lost: Subject { path, qualified_name, sketch: subject.sketch.clone() } })
    };
    travellers.iter().enumerate().filter_map(search).collect()
}

impl<'a> Router<'a> {
    /// `renames` are those that a killed build left.
    pub fn new(context: &'a Context<'a>, renames: Renames) -> Self {
        Self { context, past: Past::new(context), renames }
    }

    /// Sets each traveller's destination. `travellers` starts with those of `stale`, in order.
    pub fn route(mut self, stale: &[Stale], travellers: &mut [Traveller]) -> Result<Renames> {
        let interrupted = self.renames.clone();
        let latest_name = |subject: &Subject| interrupted.0.get(&name_of(subject)).cloned().or(Some(name_of(subject)));
        self.settle(&searches(travellers, latest_name), travellers, true);

        // A rename that a killed build was following may have been undone since.
        let old_names: FxHashMap<&Name, &Name> =
            interrupted.0.iter().flat_map(|(old, new)| [(old, old), (new, old)]).collect();
        let other_name = |subject: &Subject| {
            old_names.get(&name_of(subject)).map(|&old| old.clone()).or_else(|| self.name_with_parent(subject))
        };
        let second_try = searches(travellers, other_name);
        self.settle(&second_try, travellers, false);

        self.route_by_links(stale, travellers)?;
        for traveller in travellers.iter_mut().filter(|traveller| !traveller.belongings.is_empty()) {
            traveller.to.take_if(|to| self.is_taken(self.context.path(to.entry)));
        }
        Ok(self.renames)
    }

    /// What changed too much to be recognised may still have moved along with its class or file.
    fn name_with_parent(&self, subject: &Subject) -> Option<Name> {
        let renamed = |parent: &str| self.renames.0.get(&(subject.path.clone(), parent.to_owned()));
        if let Some((class, member)) = subject.qualified_name.rsplit_once('.')
            && let Some((path, class)) = renamed(class)
        {
            return Some((path.clone(), format!("{class}.{member}")));
        }
        renamed("").map(|(path, _)| (path.clone(), subject.qualified_name.clone()))
    }

    /// Unless `may_differ`, only a symbol of exactly the searched name will do.
    fn settle(&mut self, searches: &[Search], travellers: &mut [Traveller], may_differ: bool) {
        if searches.is_empty() {
            return;
        }
        let lost: Vec<Subject> = searches.iter().map(|search| search.lost.clone()).collect();
        let mut claims: FxHashMap<Name, Vec<Claim>> = FxHashMap::default();
        for (search, mut candidates) in searches.iter().zip(self.context.pages.successors(&lost)) {
            let traveller = &travellers[search.traveller];
            candidates
                .retain(|new| new.subject.is_named_as(&search.lost) || may_differ && self.past.allows(traveller, new));
            if let Some(best) = clear_winner(candidates) {
                claims.entry(name_of(&best.subject)).or_default().push(Claim { search, on: best });
            }
        }
        for rivals in claims.values() {
            for claim in rivals {
                if !rivals.iter().any(|rival| self.outweighs(rival, claim, travellers)) {
                    self.send(&mut travellers[claim.search.traveller], &claim.on);
                }
            }
        }
    }

    /// One symbol succeeds only one other, though two branches may each have had that under a name of their own.
    fn outweighs(&self, rival: &Claim, claim: &Claim, travellers: &[Traveller]) -> bool {
        if rival.search.lost.is_named_as(&claim.search.lost) || rival.on.strength < claim.on.strength {
            return false;
        }
        let (ours, theirs) = (&travellers[claim.search.traveller], &travellers[rival.search.traveller]);
        let is_at_home = theirs.subject.as_ref().is_some_and(|subject| subject.is_named_as(&rival.on.subject));
        let are_apart = !ours.is_orphaned && !theirs.is_orphaned && self.past.are_apart(&ours.source, &theirs.source);
        !is_at_home && !are_apart && !notes::overlap(&ours.belongings.text, &theirs.belongings.text)
    }

    fn send(&mut self, traveller: &mut Traveller, to: &Successor) {
        if let Some(old) = traveller.subject.as_ref().filter(|old| !old.is_named_as(&to.subject)) {
            self.renames.0.insert(name_of(old), name_of(&to.subject));
        }
        let own = self.context.pages.entries()[to.entry].subject.as_ref();
        let is_guest = !own.is_some_and(|own| own.is_named_as(&to.subject));
        traveller.to = Some(Destination { entry: to.entry, subject: Some(to.subject.clone()), is_guest });
    }

    /// A folder or feature has no symbol to follow. Its successor is a new page that lists much the same.
    fn route_by_links(&mut self, stale: &[Stale], travellers: &mut [Traveller]) -> Result<()> {
        let mut new_lists = None;
        for (old, traveller) in stale.iter().zip(travellers).filter(|(_, traveller)| traveller.subject.is_none()) {
            let name = (old.path.clone(), String::new());
            let known_paths = [
                Some(traveller.from.clone()),
                old.document.redirect_target(),
                self.renames.0.get(&name).map(|(path, _)| path.clone()),
            ];
            let mut entry = known_paths.iter().flatten().find_map(|path| self.context.wanted.get(&**path).copied());
            let listed = linked_names(&old.path, &old.document.body);
            if entry.is_none() && !listed.is_empty() {
                let new_lists = match &new_lists {
                    Some(lists) => lists,
                    None => new_lists.insert(NewLists::draft(self.context, &self.past)?),
                };
                let heir = || self.context.pages.heir(&old.path, &linked_pages(&old.document.body));
                entry = new_lists.successor(&old.path, &listed).or_else(heir);
                if let Some(entry) = entry {
                    self.renames.0.insert(name, (self.context.path(entry).to_owned(), String::new()));
                }
            }
            traveller.to = entry.map(|entry| Destination { entry, subject: None, is_guest: false });
        }
        Ok(())
    }

    fn is_taken(&self, path: &str) -> bool {
        match disk::read(self.context.vault, path) {
            Slot::Free => false,
            Slot::File(bytes, _) => matches!(document::read(path, &bytes), Reading::Foreign),
            Slot::Blocked(_) => true,
        }
    }
}

/// The strongest, unless another symbol is as strong.
fn clear_winner(mut candidates: Vec<Successor>) -> Option<Successor> {
    candidates.order_by(|new| new.strength);
    let best = candidates.pop()?;
    let is_other = |next: &Successor| next.entry != best.entry || !next.subject.is_named_as(&best.subject);
    let is_tied = candidates.iter().any(|next| next.strength == best.strength && is_other(next));
    (!is_tied).then_some(best)
}

/// The source files and symbols that a page links to, wherever they lie. The folders around it do not count.
fn linked_names(path: &str, body: &str) -> FxHashSet<String> {
    let around: Vec<String> = paths::ancestors(path).map(|folder| format!("/{folder}.md")).collect();
    let is_listed = |target: &str| {
        let target = format!("/{target}");
        target.contains("symbols/") && !around.iter().any(|folder| target.ends_with(folder))
    };
    let links = markdown::outline(body).links.into_iter().filter(|(link, _)| is_listed(&link.target));
    links.map(|(link, _)| format!("{}#{}", paths::file_name(&link.target), link.anchor.unwrap_or_default())).collect()
}

/// The paths of the symbol pages that a page links to, once for each link.
fn linked_pages(body: &str) -> Vec<String> {
    let targets = markdown::outline(body).links.into_iter().map(|(link, _)| link.target);
    targets.filter_map(|target| Some(target[target.find("symbols/")?..].to_owned())).collect()
}

/// The pages without a subject that are new to the vault, by their entries.
struct NewLists<'a> {
    context: &'a Context<'a>,
    names: FxHashMap<usize, FxHashSet<String>>,
    by_name: FxHashMap<String, Vec<usize>>,
    by_tail: Tails<'a, usize>,
}

impl<'a> NewLists<'a> {
    fn draft(context: &'a Context<'a>, past: &Past) -> Result<Self> {
        let mut lists =
            Self { context, names: FxHashMap::default(), by_name: FxHashMap::default(), by_tail: Tails::default() };
        for (index, entry) in context.pages.entries().iter().enumerate() {
            if entry.subject.is_none()
                && past.is_new(&entry.path)
                && let Some(Content::Note { body, .. }) = context.pages.draft(index, None)?.content
            {
                let names = linked_names(&entry.path, &body);
                for name in &names {
                    lists.by_name.entry(name.clone()).or_default().push(index);
                }
                lists.by_tail.insert(&entry.path, index);
                lists.names.insert(index, names);
            }
        }
        Ok(lists)
    }

    /// Of those that list much the same, the one whose path ends most like the old one.
    fn successor(&self, old_path: &str, listed: &FxHashSet<String>) -> Option<usize> {
        let sharing = listed.iter().filter_map(|name| self.by_name.get(name)).map(Vec::as_slice);
        let groups = sharing.chain([self.by_tail.nearest(old_path)]).filter(|group| group.len() <= COMMON);
        let candidates: FxHashSet<usize> = groups.flatten().copied().collect();
        let mut alike = Vec::new();
        for entry in candidates {
            let (path, names) = (self.context.path(entry), &self.names[&entry]);
            let shared_tail = paths::shared_tail(path, old_path);
            let is_same_sort = path.split('/').next() == old_path.split('/').next();
            let is_telling = listed.len() >= 2 || shared_tail > 0;
            if is_same_sort && is_telling && 3 * listed.intersection(names).count() >= 2 * listed.union(names).count() {
                alike.push((shared_tail, entry));
            }
        }
        alike.sort_unstable();
        let (longest, best) = alike.pop()?;
        alike.last().is_none_or(|&(shared_tail, _)| shared_tail < longest).then_some(best)
    }
}
