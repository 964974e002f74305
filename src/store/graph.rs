//! The graph of the last build, which every question reads.

use super::{SourceRecord, Store, StoreError, StoreResult};
use crate::graph::{Graph, Totals};
use crate::index::facts::Facts;
use crate::index::formats::Document;
use crate::index::{CodeGraph, Inventory, Resolved};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;

const INPUTS: &str = "inputs";
const SNAPSHOT: &str = "snapshot";

const GRAPH: &str = "graph";
const RESOLVED: &str = "resolved";
const ANNOTATIONS: &str = "annotations";
/// Apart from the graph, so that a build with nothing to do need not load it.
const TOTALS: &str = "totals";

/// What a stored graph was made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Origin {
    /// The digest of all that the graph depends on.
    pub inputs: u64,
    /// That of the inputs and the settings, which the annotations depend on too.
    pub snapshot: u64,
}

/// A graph, with what its build worked out about it.
pub struct Stored<G, A> {
    pub origin: Origin,
    pub graph: G,
    pub annotations: A,
}

impl Store {
    /// `None` if no build has got as far as a graph.
    pub fn origin(&self) -> StoreResult<Option<Origin>> {
        let digests = self.digest(INPUTS)?.zip(self.digest(SNAPSHOT)?);
        Ok(digests.map(|(inputs, snapshot)| Origin { inputs, snapshot }))
    }

    pub fn save_graph(&self, stored: Stored<&CodeGraph, &impl Serialize>) -> StoreResult<()> {
        let transaction = self.transaction()?;
        self.write_part(GRAPH, stored.graph.without_facts())?;
        self.write_part(RESOLVED, &stored.graph.all_resolved())?;
        self.write_part(ANNOTATIONS, stored.annotations)?;
        self.write_part(TOTALS, &stored.graph.totals())?;
        self.set_digest(INPUTS, stored.origin.inputs)?;
        self.set_digest(SNAPSHOT, stored.origin.snapshot)?;
        Ok(transaction.commit()?)
    }

    pub fn totals(&self) -> StoreResult<Totals> {
        self.read_part(TOTALS)?.decode()
    }

    /// `None` unless this very `extractor` saved one, as another build of obs may lay it out differently.
    pub fn graph<A: DeserializeOwned>(&self, extractor: u64) -> StoreResult<Option<Stored<Graph, A>>> {
        let _one_state = self.connection.unchecked_transaction()?;
        self.read_graph(extractor)
    }

    fn read_graph<A: DeserializeOwned>(&self, extractor: u64) -> StoreResult<Option<Stored<Graph, A>>> {
        let Some(origin) = self.origin()? else { return Ok(None) };
        if self.extractor()? != Some(extractor) {
            return Ok(None);
        }
        let graph = self.read_part(GRAPH)?.decode()?;
        let annotations = self.read_part(ANNOTATIONS)?.decode()?;
        Ok(Some(Stored { origin, graph, annotations }))
    }

    /// The graph joined to the facts of `records`, if it is that of `origin`. A file's facts are checked now, and
    /// decoded when they are first needed.
    pub fn code_graph<A: DeserializeOwned>(
        &self,
        origin: Origin,
        extractor: u64,
        inventory: Arc<Inventory>,
        records: &[SourceRecord],
    ) -> StoreResult<Option<Stored<CodeGraph, A>>> {
        let _one_state = self.connection.unchecked_transaction()?;
        if self.origin()? != Some(origin) {
            return Ok(None);
        }
        let Some(Stored { graph, annotations, .. }) = self.read_graph(extractor)? else { return Ok(None) };
        let code: Vec<&SourceRecord> = records.iter().filter(|record| record.is_code()).collect();
        let documents: Vec<&SourceRecord> = records.iter().filter(|record| record.is_document()).collect();
        let Some(facts) = self.lazy_facts(&code)? else { return Ok(None) };
        let Some(contents) = self.lazy_facts(&documents)? else { return Ok(None) };
        let resolved: Vec<Resolved> = self.read_part(RESOLVED)?.decode()?;
        if [facts.len(), resolved.len()] != [graph.files.len(); 2] {
            return Err(StoreError::Damaged);
        }
        let facts = facts.into_iter().map(|facts| Facts::Lazy(Arc::new(facts))).collect();
        let mut graph = CodeGraph::new(Arc::new(graph), inventory, resolved, facts);
        let document = |(record, facts): (&SourceRecord, _)| Document { path: record.path, facts };
        graph.documents = documents.into_iter().zip(contents).map(document).collect();
        Ok(Some(Stored { origin, graph, annotations }))
    }

    /// What SQLite finds wrong with the file, a line each.
    pub fn faults(&self) -> StoreResult<Vec<String>> {
        let mut check = self.connection.prepare("PRAGMA integrity_check(10)")?;
        let mut faults = check.query_map([], |row| row.get(0))?.collect::<Result<Vec<String>, _>>()?;
        faults.retain(|line| line != "ok");
        Ok(faults)
    }
}
