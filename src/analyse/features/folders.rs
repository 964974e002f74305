//! Features from folders: splits those that are too large and merges those that are too small.

use super::{Group, Origin};
use crate::analyse::conventions::{
    is_auxiliary, is_auxiliary_folder, is_container, is_generic, is_helper_path, is_index_file, key_words, tier_of_word,
};
use crate::analyse::ties::{Tie, Ties};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::FileId;
use crate::index::CodeGraph;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Past this many features from one folder's files, only large ones count.
const MAX_FAMILIES: usize = 16;

/// Puts each of the `free` files, which are in order of path, into a new group or an earlier one.
pub(super) fn divide(
    graph: &CodeGraph,
    ties: &Ties,
    sizes: &[usize],
    total: usize,
    free: &[FileId],
    has_areas: bool,
    groups: &mut Vec<Group>,
) {
    // The limits move a little with each definition, so that a growing project passes them one folder at a time.
    let scale = total.max(1) * 3 / 2;
    let large = (4 * scale.isqrt()).max(60);
    let small = (scale / 40).clamp(1, (large / 7).min(24).max(large / 20));
    // Beside areas, what is left is shared code, and a page for each of its files would only hide them.
    let least_family = if has_areas { large / 3 } else { small.clamp(3, 12) };
    let mut divider = Divider { graph, ties, sizes, total, large, small, least_family, groups, strays: Vec::new() };
    let unplaced = divider.visit("", free, true);
    divider.add(Origin::Rest, "", unplaced);
    divider.place_strays();
}

struct Divider<'a> {
    graph: &'a CodeGraph,
    ties: &'a Ties,
    sizes: &'a [usize],
    total: usize,
    /// A folder larger than this is divided among its subfolders.
    large: usize,
    /// Nothing smaller than this is a feature.
    small: usize,
    /// Nor is a smaller family of a package's loose files.
    least_family: usize,
    groups: &'a mut Vec<Group>,
    /// The files of each split folder that gave no feature of their own.
    strays: Vec<(String, Vec<FileId>)>,
}

impl Divider<'_> {
    fn size(&self, files: &[FileId]) -> usize {
        files.iter().map(|file| self.sizes[file.index()]).sum()
    }

    fn path(&self, file: FileId) -> &'static str {
        self.graph[file].path.as_str()
    }

    fn add(&mut self, origin: Origin, folder: &str, files: Vec<FileId>) {
        let label = match origin {
            Origin::File(file) => paths::stem(self.path(file)),
            _ => paths::file_name(folder),
        };
        if !files.is_empty() {
            self.groups.push(Group { origin, label: label.to_owned(), folder: folder.to_owned(), files });
        }
    }

    /// Forms the features under a folder, and gives back the files that are too few for one.
    /// `at_top` holds while no folder on the way has named a part of the project.
    fn visit(&mut self, folder: &str, files: &[FileId], at_top: bool) -> Vec<FileId> {
        let name = paths::file_name(folder);
        let size = self.size(files);
        if size < self.small {
            return files.to_vec();
        }
        if is_auxiliary_folder(name) && files.iter().all(|&file| is_auxiliary(self.path(file))) {
            self.add(Origin::Folder, folder, files.to_vec());
            return Vec::new();
        }
        let (mut loose, subfolders) = self.contents(folder, files);
        let is_wrapper = subfolders.len() == 1 && self.size(&loose) == 0;
        let holds_parts = self.holds_parts(&subfolders);
        let is_most = size * 2 > self.total && (holds_parts || size > self.large) || size * 10 > self.total * 9;
        // A small `apps/` with no parts is a package like any other.
        let contains = is_container(name) && (!subfolders.is_empty() || size * 4 > self.total || size > self.large);
        let says_nothing = folder.is_empty() || contains || at_top && is_most;
        let is_passage = is_wrapper && subfolders.keys().all(|&inner| at_top || is_container(paths::file_name(inner)));
        let splits =
            size > self.large || at_top && (says_nothing || is_passage || holds_parts && self.size(&loose) == 0);
        if !splits {
            self.add(Origin::Folder, folder, files.to_vec());
            return Vec::new();
        }
        for (subfolder, files) in subfolders {
            // A package keeps the one subfolder that is most of it, such as its `api/`.
            let is_bulk = !says_nothing && size <= self.large * 3 / 2 && self.size(&files) * 2 > size;
            let still_at_top = at_top && (says_nothing || is_wrapper || self.size(&loose) == 0);
            loose.extend(if is_bulk && !is_passage { files } else { self.visit(subfolder, &files, still_at_top) });
        }
        loose.sort_unstable();
        loose.retain(|&file| !self.join_own_folder(file, folder));
        let size = self.size(&loose);
        if size < self.small {
            return loose;
        }
        if says_nothing {
            let rest = self.split(folder, &loose, self.least_family);
            self.strays.push((folder.to_owned(), rest));
        } else {
            let rest = if size > self.large * 2 { self.split(folder, &loose, self.large / 3) } else { loose };
            self.add(Origin::Folder, folder, rest);
        }
        Vec::new()
    }

    /// Puts `net.rs` with `net/`, and `Scheduler.ts` with `scheduler/`, if that is a feature.
    fn join_own_folder(&mut self, file: FileId, folder: &str) -> bool {
        let path = self.path(file);
        let name = key_words(paths::stem(path));
        let mut inside = self.groups.iter_mut().rev().take_while(|group| paths::is_within(&group.folder, folder));
        let own = inside.find(|it| {
            it.origin == Origin::Folder
                && paths::folder(&it.folder) == paths::folder(path)
                && key_words(&it.label) == name
        });
        own.map(|group| group.files.push(file)).is_some()
    }

    /// Whether several subfolders could be features, rather than the layers of one.
    fn holds_parts(&self, subfolders: &BTreeMap<&str, Vec<FileId>>) -> bool {
        let parts = subfolders.iter().filter(|(folder, _)| tier_of_word(paths::file_name(folder)).is_none());
        parts.filter(|(_, files)| self.size(files) >= self.small).count() > 1
    }

    /// The files directly in a folder, and those under each of its subfolders.
    fn contents(&self, folder: &str, files: &[FileId]) -> (Vec<FileId>, BTreeMap<&'static str, Vec<FileId>>) {
        let mut loose = Vec::new();
        let mut subfolders = BTreeMap::<_, Vec<FileId>>::new();
        let start = if folder.is_empty() { 0 } else { folder.len() + 1 };
        for &file in files {
            let path = self.path(file);
            match path[start..].find('/') {
                Some(end) => subfolders.entry(&path[..start + end]).or_default().push(file),
                None => loose.push(file),
            }
        }
        (loose, subfolders)
    }

    /// Makes a feature of each family of files of at least `least` definitions, and gives back the rest.
    /// `context_appengine` is in the family of `context`, and `ReplaySubject` in that of `Subject`.
    fn split(&mut self, folder: &str, files: &[FileId], least: usize) -> Vec<FileId> {
        let subject = |file: FileId| {
            let path = self.path(file);
            let mut words = key_words(paths::stem(path));
            if words.len() > 1 && words.last().is_some_and(|word| tier_of_word(word).is_some()) {
                words.pop();
            }
            (paths::folder(path) == folder && !is_helper_path(path)).then_some(words)
        };
        let mut heads: FxHashMap<Vec<String>, FileId> = FxHashMap::default();
        for &file in files {
            subject(file).into_iter().for_each(|words| _ = heads.entry(words).or_insert(file));
        }
        let mut families = BTreeMap::<FileId, Vec<FileId>>::new();
        let mut rest = Vec::new();
        for &file in files {
            let words = subject(file).unwrap_or_default();
            let mut parts = (1..=words.len()).flat_map(|count| [&words[..count], &words[words.len() - count..]]);
            match parts.find_map(|part| heads.get(part)) {
                Some(&head) => families.entry(head).or_default().push(file),
                None => rest.push(file),
            }
        }
        let mut families = Vec::from_iter(families);
        families.order_by(|(_, family)| Reverse(self.size(family)));
        for (rank, (head, family)) in families.into_iter().enumerate() {
            let least = match () {
                () if rank >= MAX_FAMILIES => self.large,
                // What most of the project builds on deserves its own name sooner.
                () if self.ties.to(head).len() >= 24 => least / 2,
                () => least,
            };
            let is_named =
                !is_index_file(self.path(head)) || is_container(paths::file_name(folder)) || folder.is_empty();
            if is_named && self.size(&family) >= least {
                self.add(Origin::File(head), folder, family);
            } else {
                rest.extend(family);
            }
        }
        rest
    }

    /// A stray joins the feature that has its name or is by far its main user. The others stay together.
    fn place_strays(&mut self) {
        let mut group_of: FxHashMap<FileId, usize> = FxHashMap::default();
        let mut by_name: FxHashMap<Vec<String>, usize> = FxHashMap::default();
        for (index, group) in self.groups.iter().enumerate().filter(|(_, group)| group.origin != Origin::Pinned) {
            group_of.extend(group.files.iter().map(|&file| (file, index)));
            by_name.entry(key_words(&group.label)).or_insert(index);
        }
        let mut rest = Vec::new();
        for (folder, files) in std::mem::take(&mut self.strays) {
            for file in files {
                let path = self.path(file);
                let is_near = |&index: &usize| paths::is_within(&self.groups[index].folder, &folder);
                let name = if is_index_file(path) { paths::file_name(paths::folder(path)) } else { paths::stem(path) };
                // A small package stays whole.
                if paths::folder(path) != folder && self.has_siblings(file) {
                    rest.push(file);
                    continue;
                }
                let namesake = by_name.get(&key_words(name)).copied().filter(is_near);
                let user = || self.main_user(file, &group_of).filter(is_near).filter(|_| !is_helper_path(path));
                let is_twin = |&&Tie { to, .. }: &&Tie| {
                    paths::stem(self.path(to)) == paths::stem(path) && !is_generic(paths::stem(path))
                };
                let twin =
                    || self.ties.from(file).iter().filter(is_twin).find_map(|tie| group_of.get(&tie.to).copied());
                match namesake.or_else(twin).or_else(user) {
                    Some(index) => self.groups[index].files.push(file),
                    None => rest.push(file),
                }
            }
            self.add_rest(&folder, std::mem::take(&mut rest));
        }
        self.fold_small_rests();
    }

    fn has_siblings(&self, file: FileId) -> bool {
        let mut beside =
            [file.index().wrapping_sub(1), file.index() + 1].into_iter().filter_map(|at| self.graph.files.get(at));
        beside.any(|other| paths::is_within(&other.path, paths::folder(self.path(file))))
    }

    fn add_rest(&mut self, folder: &str, files: Vec<FileId>) {
        match self.groups.iter_mut().find(|group| group.origin == Origin::Rest && group.folder == folder) {
            Some(group) => group.files.extend(files),
            None => self.add(Origin::Rest, folder, files),
        }
    }

    /// Leftovers too small for a page join other leftovers, or else the largest feature beside them.
    fn fold_small_rests(&mut self) {
        for index in (0..self.groups.len()).rev() {
            let group = &self.groups[index];
            if group.origin != Origin::Rest || self.size(&group.files) >= self.small {
                continue;
            }
            let is_host = |other: &Group| other.origin != Origin::Pinned && !is_auxiliary(self.path(other.files[0]));
            let hosts = self.groups.iter().enumerate().filter(|&(at, other)| at != index && is_host(other));
            let host = hosts.max_by_key(|&(at, other)| {
                let is_near = paths::is_within(&other.folder, &group.folder);
                (
                    is_near,
                    other.origin == Origin::Rest,
                    Reverse(other.folder.len()),
                    self.size(&other.files),
                    Reverse(at),
                )
            });
            // Code of its own, such as a `main`, does not belong in whichever feature is largest.
            let is_same_level = |host: &Group| paths::is_within(&group.folder, &host.folder) || group.folder.is_empty();
            let host = host
                .filter(|(_, host)| host.origin == Origin::Rest && is_same_level(host) || self.size(&group.files) == 0);
            if let Some((host, _)) = host {
                let files = std::mem::take(&mut self.groups[index].files);
                self.groups[host].files.extend(files);
                self.groups.remove(index);
            }
        }
    }

    fn main_user(&self, file: FileId, group_of: &FxHashMap<FileId, usize>) -> Option<usize> {
        let mut uses = BTreeMap::<usize, u32>::new();
        for tie in self.ties.to(file).iter().filter(|tie| !is_index_file(self.path(tie.from))) {
            group_of.get(&tie.from).into_iter().for_each(|&group| *uses.entry(group).or_default() += tie.strength());
        }
        let total: u32 = uses.values().sum();
        uses.into_iter().find(|&(_, count)| count >= 3 && count * 3 > total * 2).map(|(group, _)| group)
    }
}
