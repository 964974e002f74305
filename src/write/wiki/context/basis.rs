//! Tells that a page would come out as before, without working out its view.
//!
//! Drafting one notes the files, parts and findings that it reads. A page stands while the digests of those do, and
//! that of all which every page can read without noting anything.

use super::{Planned, Wiki};
use crate::base::digest;
use crate::graph::digest::{Digest, Identities};
use crate::graph::reads::{self, Read, Reads, Whole};
use crate::graph::{FileId, Graph};
use crate::write::vault::{Basis, Draft, Grounds};
use crate::write::wiki::page::{Drafted, Page};
use crate::write::wiki::plan::PlannedPage;
use crate::write::wiki::{Inputs, symbols};
use rustc_hash::FxHashMap;
use std::cell::LazyCell;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

impl Wiki<'_> {
    pub(super) fn draft_of_plan(&self, page: &Page, planned: &PlannedPage, known: Option<&Basis>) -> Drafted {
        let topic = planned.topic;
        let if_changed = LazyCell::new(|| reads::record(self.graph, || symbols::if_changed(page, planned)));
        let far_part = known.and_then(|known| known.far_part.as_ref()).filter(|(old, _)| self.still_hold(old, topic));
        let far_hash = far_part.map_or_else(|| digest(&if_changed.0), |&(_, hash)| hash);
        let far_part = far_part.cloned().or_else(|| Some((self.grounds(if_changed.1.clone(), topic)?, far_hash)));
        let draft = || symbols::draft(page, planned, if_changed.0.clone());
        let draft = self.draft_unless_current(page, (topic, far_hash), known, draft)?;
        Ok(Draft { basis: Basis { far_part, ..draft.basis }, ..draft })
    }

    pub(super) fn draft_unless_current(
        &self,
        page: &Page,
        given: impl Hash,
        known: Option<&Basis>,
        draft: impl FnOnce() -> Drafted,
    ) -> Drafted {
        let still_holds = |known: &&Basis| known.view.as_ref().is_some_and(|old| self.still_hold(old, &given));
        if let Some(known) = known.filter(still_holds) {
            // So every test that builds twice also tests the digests.
            debug_assert!(draft()?.content.is_none(), "{} read more than was noted", page.path);
            return Ok(Draft { basis: known.clone(), content: None, was_examined: false });
        }
        let (draft, reads) = reads::record(self.graph, draft);
        let draft = draft?;
        Ok(Draft { basis: Basis { view: self.grounds(reads, given), ..draft.basis }, ..draft })
    }

    /// `given` is what the work had besides its reads.
    fn grounds(&self, reads: Reads, given: impl Hash) -> Option<Arc<Grounds>> {
        Some(Arc::new(Grounds { digest: self.digests.of_work(self, &reads, given)?, reads }))
    }

    fn still_hold(&self, grounds: &Grounds, given: impl Hash) -> bool {
        self.digests.of_work(self, &grounds.reads, given) == Some(grounds.digest)
    }

    /// What a page can read with no file noted.
    fn digest_shared(&self, digest: &mut Digest) {
        // A new field must be `Whole`, or else be covered here or for each file.
        let Self {
            inputs,
            templates,
            table_pages,
            others,
            documents,
            entries: _,
            features: _,
            name_counts: _,
            digests: _,
        } = self;
        let Inputs {
            graph,
            analysis,
            plan,
            describer,
            sources: _,
            surroundings,
            config,
            project_name,
            locale,
            skipped,
            unread_languages,
            link_prefix,
            root,
            root_from_vault,
            origin,
        } = *inputs;
        digest.add((surroundings, templates.fingerprint, config, project_name, locale, skipped, unread_languages));
        digest.add((link_prefix, root, root_from_vault, origin));
        graph.digest_shared(digest);
        analysis.digest_shared(graph, digest);
        describer.digest_shared(digest);
        documents.digest(digest);
        digest.add_each(plan.folders().map(|folder| (folder, self.has_own_name(&folder.path))));
        digest.add_each(table_pages.iter().map(|page| page.as_ref().map(|path| (path, self.has_own_name(path)))));
        for Planned { path, title, shelf, feature, blurb: Whole { .. }, draft: _ } in others.iter() {
            digest.add((path, self.has_own_name(path), title, shelf, feature));
        }
    }

    /// All that a page can read with only this file noted.
    fn digest_file(&self, file: FileId, digest: &mut Digest) {
        digest.add((self.sources.version(file), self.graph.resolved(file)));
        self.graph.digest_file(file, digest);
        self.analysis.digest_file(self.graph, file, digest);
        for symbol in self.graph.whole_file(file) {
            digest.add(self.plan.own_page(symbol).map(|path| (path, self.has_own_name(path))));
            self.plan.digest_heading(symbol, digest);
        }
    }
}

pub struct Digests {
    identities: Identities,
    parts: Vec<Vec<u64>>,
    /// These are made when first needed, so that the page of a saved file waits for few.
    shared: OnceLock<u64>,
    files: Vec<OnceLock<u64>>,
    findings: Mutex<FxHashMap<u32, Option<u64>>>,
}

impl Digests {
    pub fn new(graph: &Graph) -> Self {
        let identities = Identities::of(graph);
        let files = graph.file_ids().map(|_| OnceLock::new()).collect();
        Self {
            parts: graph.system.digests(&identities),
            identities,
            shared: OnceLock::new(),
            files,
            findings: Mutex::default(),
        }
    }

    /// `None` for work that may depend on anything, or that read what is no longer there.
    fn of_work(&self, wiki: &Wiki, reads: &Reads, given: impl Hash) -> Option<u64> {
        let answers: Vec<u64> = reads.iter().map(|read| self.of_read(wiki, read)).collect::<Option<_>>()?;
        let shared = self.shared.get_or_init(|| {
            self.identities.digest_of(|digest| {
                digest.add_each(self.parts.iter().map(Vec::is_empty));
                wiki.digest_shared(digest);
            })
        });
        Some(self.identities.digest_of(|digest| digest.add((given, shared, answers))))
    }

    fn of_read(&self, wiki: &Wiki, read: Read) -> Option<u64> {
        match read {
            Read::File(file) => {
                let work_out = || self.identities.digest_of(|digest| wiki.digest_file(file, digest));
                Some(*self.files.get(file.index())?.get_or_init(work_out))
            }
            Read::Finding(number) => {
                let findings = || self.findings.lock().unwrap_or_else(PoisonError::into_inner);
                let known = findings().get(&number).copied();
                known.unwrap_or_else(|| {
                    let mut is_there = None;
                    let fill =
                        |digest: &mut Digest| is_there = wiki.analysis.digest_finding(wiki.graph, number, digest);
                    let found = self.identities.digest_of(fill);
                    *findings().entry(number).or_insert(is_there.map(|()| found))
                })
            }
            Read::Part { list, position: Some(position) } => self.parts.get(list)?.get(position).copied(),
            Read::Part { list, position: None } => self.parts.get(list).map(digest),
            Read::Everything => None,
        }
    }
}
