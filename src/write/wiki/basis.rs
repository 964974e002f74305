//! Tells that the page of a folder, file or symbol would come out as before, without working out its view.
//!
//! Drafting one notes the files and parts that it reads. A page stands while the digests of those do, and that of all
//! which every page can read without noting anything.

use super::context::Wiki;
use super::plan::Topic;
use crate::base::digest;
use crate::graph::Graph;
use crate::graph::digest::Identities;
use crate::graph::reads::{Read, Reads};
use std::sync::OnceLock;

pub struct Digests {
    identities: Identities,
    parts: Vec<Vec<u64>>,
    /// These are made when first needed, so that the page of a saved file waits for few.
    shared: OnceLock<u64>,
    files: Vec<OnceLock<u64>>,
}

impl Digests {
    pub fn new(graph: &Graph) -> Self {
        let identities = Identities::of(graph);
        let files = graph.file_ids().map(|_| OnceLock::new()).collect();
        Self { parts: graph.system.digests(&identities), identities, shared: OnceLock::new(), files }
    }

    /// `None` for a page that may depend on anything, or that read what is no longer there.
    pub fn of_page(&self, wiki: &Wiki, topic: Topic, reads: &Reads) -> Option<u64> {
        let answers: Vec<u64> = reads.iter().map(|read| self.of_read(wiki, read)).collect::<Option<_>>()?;
        let shared = self.shared.get_or_init(|| {
            self.identities.digest_of(|digest| {
                digest.add_each(self.parts.iter().map(Vec::is_empty));
                wiki.digest_shared(digest);
            })
        });
        Some(self.identities.digest_of(|digest| digest.add((topic, shared, answers))))
    }

    fn of_read(&self, wiki: &Wiki, read: Read) -> Option<u64> {
        match read {
            Read::File(file) => {
                let work_out = || self.identities.digest_of(|digest| wiki.digest_file(file, digest));
                Some(*self.files.get(file.index())?.get_or_init(work_out))
            }
            Read::Part { list, position: Some(position) } => self.parts.get(list)?.get(position).copied(),
            Read::Part { list, position: None } => self.parts.get(list).map(digest),
            Read::Everything => None,
        }
    }
}
