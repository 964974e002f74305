//! The project as it would be with other text in some of its files: a revision, or edits that are not made yet.

use super::{Snapshot, sources};
use crate::analyse::Analysis;
use crate::base::digest;
use crate::base::error::Result;
use crate::base::order::Order;
use crate::graph::{FileRole, Name};
use crate::index::discover::{self, Exclusions, Marks, RawFile, Roles};
use crate::index::facts::Facts;
use crate::index::resolve::Unit;
use crate::index::{self, CodeGraph, Inventory, Sources, formats, lang};
use crate::store::SourceRecord;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// By path, the text with its secrets; `None` for a file that is absent. All other files are as on disk.
pub type Edits = BTreeMap<Name, Option<String>>;

impl Snapshot {
    /// Only the edited files are parsed, and nothing is stored.
    pub fn graph_with(&self, edits: &Edits) -> Result<Arc<CodeGraph>> {
        if edits.is_empty() {
            return Ok(self.graph.clone());
        }
        let graph = &*self.graph;
        let inventory = inventory_with(&graph.inventory, edits);
        let parsed = self.parse(edits, &inventory)?;
        let kept = graph.file_ids().filter(|&file| !edits.contains_key(&graph[file].path));
        let kept = kept.map(|file| (graph[file].path, graph.unloaded_facts(file).clone()));
        let code = parsed.iter().filter(|record| record.is_code());
        let code = code.filter_map(|record| Some((record.path, record.facts.clone()?)));
        let unit = |(path, facts): (Name, Facts)| {
            Some(Unit { path, role: FileRole::Source, supporting: None, rules: lang::rules(&facts.language())?, facts })
        };
        let mut units: Vec<Unit> = kept.chain(code).filter_map(unit).collect();
        units.order_by(|unit| unit.path);
        self.give_roles(&mut units, &parsed, &inventory)?;

        let kept = graph.documents.iter().filter(|document| !edits.contains_key(&document.path));
        let mut documents: Vec<_> =
            kept.map(|document| (document.path, Facts::Held(Arc::clone(&document.facts)))).collect();
        let read = parsed.iter().filter(|record| record.is_document());
        documents.extend(read.filter_map(|record| Some((record.path, record.facts.clone()?))));
        documents.order_by(|&(path, _)| path);
        Ok(Arc::new(index::build(Sources { inventory: Arc::new(inventory), units, documents }, None)))
    }

    /// As [`Snapshot::graph_with`], and analysed.
    pub fn with(&self, edits: &Edits) -> Result<Self> {
        let graph = self.graph_with(edits)?;
        let hash = |path: Name| {
            let same = self.graph.file_at(&path).filter(|_| !edits.contains_key(&path));
            same.map(|file| self.hashes[file.index()]).unwrap_or_default()
        };
        Ok(Self {
            project: self.project.clone(),
            project_name: self.project_name.clone(),
            config: self.config.clone(),
            analysis: Analysis::new(&graph, &self.config),
            learned: Default::default(),
            plan: OnceLock::new(),
            annotations: OnceLock::new(),
            dictionary: self.dictionary.clone(),
            locale: self.locale,
            hashes: graph.files.iter().map(|file| hash(file.path)).collect(),
            skipped: self.skipped.clone(),
            unread_languages: self.unread_languages.clone(),
            digest: digest((self.digest, edits)),
            surroundings: digest((self.surroundings, edits)),
            graph,
        })
    }

    /// Those of the edited files that a build would read, in order of path.
    fn parse(&self, edits: &Edits, inventory: &Inventory) -> Result<Vec<SourceRecord>> {
        let config = &self.config.index;
        let exclusions = Exclusions::new(&self.project.root, config)?;
        let record = |(&path, text): (&Name, &Option<String>)| {
            let text = text.as_ref().filter(|text| text.len() as u64 <= config.max_file_bytes)?;
            let script = || Name::from(&format!("{}.ts", path.rsplit_once('.').map_or("", |(stem, _)| stem)));
            let is_read = lang::is_source(&path)
                || formats::is_document(&path)
                || lang::may_be_template(&path, || inventory.paths.binary_search(&script()).is_ok())
                || lang::may_be_script(&path) && !discover::is_manifest(&path) && lang::detect(&path, text).is_some();
            (is_read && exclusions.includes(&path)).then(|| sources::parse_raw(RawFile::of(text), path, config))
        };
        Ok(edits.par_iter().filter_map(record).collect())
    }

    /// A file that is on disk keeps the role that it has there.
    fn give_roles(&self, units: &mut [Unit], parsed: &[SourceRecord], inventory: &Inventory) -> Result<()> {
        let on_disk = |path: Name| self.graph.file_at(&path).map(|file| &self.graph[file]);
        let marks = |path: Name| match parsed.binary_search_by_key(&path, |record| record.path) {
            Ok(position) => parsed[position].marks,
            Err(_) if on_disk(path).is_some_and(|file| file.role == FileRole::Test) => Marks::TEST,
            Err(_) => Marks::empty(),
        };
        let marked: Vec<_> = units.iter().map(|unit| (unit.path.as_str(), marks(unit.path))).collect();
        let roles = Roles::new(&self.config.index, inventory, &marked)?;
        for unit in units.iter_mut() {
            unit.role = on_disk(unit.path).map_or_else(|| roles.of(&unit.path, marks(unit.path)), |file| file.role);
        }
        let own = marked.into_iter().zip(units.iter()).filter(|(_, unit)| unit.role == FileRole::Source);
        let supporting = roles.supporting(&own.map(|(marked, _)| marked).collect::<Vec<_>>(), inventory);
        for unit in units {
            let found = supporting.get(unit.path.as_str()).copied();
            unit.supporting = on_disk(unit.path).map_or(found, |file| file.supporting);
        }
        Ok(())
    }
}

fn inventory_with(on_disk: &Inventory, edits: &Edits) -> Inventory {
    let mut inventory = on_disk.clone();
    inventory.paths.retain(|path| !edits.contains_key(path));
    inventory.manifests.retain(|path, _| !edits.contains_key(path));
    for (&path, text) in edits {
        let Some(text) = text else { continue };
        inventory.paths.push(path);
        if discover::is_manifest(&path) {
            inventory.manifests.extend(discover::describing(&path, text.clone()).map(|text| (path, text)));
        }
    }
    inventory.paths.sort_unstable();
    inventory
}
