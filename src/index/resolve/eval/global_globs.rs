//! Namespaces that one file opens for all the files of its project, as `global using` does.

use super::Evaluator;
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::FileId;
use crate::index::facts::{Bound, Name, Space, special};
use crate::index::resolve::links::Read;
use crate::index::resolve::value::{BindingRef, Meaning, Value};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::rc::Rc;

/// A project is known by its nearest file that opens something.
#[derive(Default)]
pub(super) struct GlobalGlobs {
    project_of: FxHashMap<FileId, FileId>,
    opened: FxHashMap<FileId, Rc<[Value]>>,
    found: FxHashMap<(FileId, Name, Space), Option<Meaning>>,
    /// None of them is looked up through another.
    is_opening: bool,
}

impl Evaluator<'_> {
    pub(super) fn opened_for_all(&mut self, file: FileId, name: Name, space: Space) -> Option<Meaning> {
        if self.global_globs.is_opening {
            return None;
        }
        let project = match self.global_globs.project_of.get(&file) {
            Some(&known) => known,
            None => {
                let nearest = self.globs_for(file).first()?.0;
                *self.global_globs.project_of.entry(file).or_insert(nearest)
            }
        };
        if let Some(known) = self.global_globs.found.get(&(project, name, space)) {
            return known.clone();
        }
        let found = self.opened_in(project, file).iter().find_map(|from| self.globbed_member(from, name, space));
        self.global_globs.found.insert((project, name, space), found.clone());
        found
    }

    /// Those below the outermost folder around `file` that has any, or else all. The nearest come first.
    fn globs_for(&mut self, file: FileId) -> Vec<BindingRef> {
        let name = special::GLOBAL_GLOB.into();
        self.note(Read::Shared(name));
        let (project, path) = (self.project, self.project.path(file));
        let all = self.links.shared_as(self.rules.family, Name::default(), name).unwrap_or_default();
        let mut by_file: Vec<&[BindingRef]> = all.chunk_by(|a, b| a.0 == b.0).collect();
        let folders = by_file.iter().map(|globs| paths::folder(project.path(globs[0].0)));
        let root = folders.filter(|folder| paths::is_within(path, folder)).min_by_key(|folder| folder.len());
        by_file.retain(|globs| root.is_none_or(|root| paths::is_within(project.path(globs[0].0), root)));
        by_file.order_by(|globs| Reverse(paths::shared_depth(path, project.path(globs[0].0))));
        by_file.concat()
    }

    /// Each once.
    fn opened_in(&mut self, project: FileId, member: FileId) -> Rc<[Value]> {
        if let Some(known) = self.global_globs.opened.get(&project) {
            return known.clone();
        }
        self.global_globs.is_opening = true;
        let (steps, mut opened) = (self.steps, Vec::new());
        for BindingRef(file, id) in self.globs_for(member) {
            let Bound::Alias(from) = self.facts(file)[id].bound else { continue };
            let from = self.value(file, from);
            // The question that happens to come first does not pay for all.
            self.steps = steps;
            if !opened.contains(&from) {
                opened.push(from);
            }
        }
        self.global_globs.is_opening = false;
        self.global_globs.opened.entry(project).or_insert(opened.into()).clone()
    }
}
