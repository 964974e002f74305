//! From listed files to facts, reading and parsing only what changed.

use super::outcome::{OnProgress, Progress};
use super::settings::Settings;
use crate::base::config::IndexConfig;
use crate::base::digest;
use crate::base::error::Result;
use crate::base::order::Order;
use crate::base::project::Project;
use crate::graph::{FileRole, Name};
use crate::index::Inventory;
use crate::index::discover::{ContentHash, Found, Listing, Marks, RawFile, Reason, Roles, Skipped};
use crate::index::extract::{self, Refusal};
use crate::index::facts::{FileFacts, Shelf};
use crate::index::resolve::Unit;
use crate::index::{Sources, formats, lang};
use crate::store::{Origin, SourceRecord};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::hash::{Hash, Hasher};
use std::panic::catch_unwind;
use std::sync::{Arc, OnceLock};
use xxhash_rust::xxh3::Xxh3Default;

type Parsed = std::result::Result<(FileFacts, Marks), Reason>;

/// Tells this build of obs from any other, whose facts or pages might differ.
pub fn fingerprint() -> u64 {
    static FINGERPRINT: OnceLock<u64> = OnceLock::new();
    *FINGERPRINT.get_or_init(|| {
        let executable = std::env::current_exe().and_then(std::fs::metadata).ok();
        digest((env!("CARGO_PKG_VERSION"), executable.map(|file| (file.len(), file.modified().ok()))))
    })
}

/// Covers all that a file's facts depend on, besides its path and bytes.
pub fn extractor(config: &IndexConfig) -> u64 {
    digest((fingerprint(), config.encoding))
}

/// Differs wherever a file's text or facts may.
pub fn version(hash: &ContentHash, extractor: u64) -> u64 {
    digest((hash, extractor))
}

/// The digests of all that the graph, and a snapshot of it, depend on.
pub fn origin(settings: &Settings, inventory: &Inventory, records: &[SourceRecord]) -> Origin {
    let inputs = inputs(&settings.config.index, inventory, records.iter());
    Origin { inputs, snapshot: digest((settings, inputs)) }
}

/// Covers all that a snapshot depends on, but the text of the graph's files.
pub fn surroundings(settings: &Settings, inventory: &Inventory, records: &[SourceRecord]) -> u64 {
    digest((settings, inputs(&settings.config.index, inventory, records.iter().filter(|record| !record.is_code()))))
}

fn inputs<'r>(config: &IndexConfig, inventory: &Inventory, records: impl Iterator<Item = &'r SourceRecord>) -> u64 {
    let mut hasher = Xxh3Default::new();
    (fingerprint(), config, inventory).hash(&mut hasher);
    records.for_each(|record| (record.path.as_str(), record.hash, &record.skipped).hash(&mut hasher));
    hasher.finish()
}

/// Those of the files that are in the graph.
pub fn hashes(records: &[SourceRecord]) -> Vec<ContentHash> {
    records.iter().filter(|record| record.is_code()).map(|record| record.hash).collect()
}

/// A record for each file found: the known one where the content is the same, else one without facts.
pub fn survey(project: &Project, limit: u64, found: &[Found], known: &[SourceRecord]) -> Vec<SourceRecord> {
    let record = |file: &Found| {
        if file.bytes > limit {
            return SourceRecord::unread(file.path, Some(Reason::TooLarge { bytes: file.bytes, limit }));
        }
        let Some(known) = find(known, file.path) else { return SourceRecord::unread(file.path, None) };
        if file.stamp.proves_same_as(known.stamp) {
            return known.clone();
        }
        match RawFile::read(&project.root.join(file.path.as_str()), limit).map(|raw| (raw.stamp, raw.hash())) {
            Ok((stamp, hash)) if hash == known.hash => SourceRecord { stamp, ..known.clone() },
            Ok((stamp, hash)) => SourceRecord { stamp, hash, ..SourceRecord::unread(file.path, None) },
            Err(reason) => SourceRecord::unread(file.path, Some(reason)),
        }
    };
    found.par_iter().map(record).collect()
}

/// Which facts go on the shelf: those of the largest source files, until the others fit `index.max_held_bytes`.
/// Each of those frees the most, and is read by the fewest others for its size.
pub struct Shelving<'s> {
    shelf: &'s Arc<Shelf>,
    paths: FxHashSet<Name>,
}

impl<'s> Shelving<'s> {
    pub fn new(shelf: &'s Arc<Shelf>, config: &IndexConfig, found: &[Found], records: &[SourceRecord]) -> Self {
        let mut code: Vec<&Found> =
            found.iter().zip(records).filter(|(_, it)| it.is_code()).map(|(file, _)| file).collect();
        code.order_by(|file| file.bytes);
        let mut sum = 0;
        let is_beyond = |file: &&Found| {
            sum += file.bytes;
            sum > config.max_held_bytes
        };
        Self { shelf, paths: code.into_iter().filter(is_beyond).map(|file| file.path).collect() }
    }

    pub fn shelf_of(&self, record: &SourceRecord) -> Option<&'s Arc<Shelf>> {
        self.paths.contains(&record.path).then_some(self.shelf)
    }
}

/// Parses the files that lack facts, and tells how many source files that adds to the graph.
pub fn parse_missing(
    project: &Project,
    config: &IndexConfig,
    found: &[Found],
    records: &mut [SourceRecord],
    shelving: &Shelving,
    progress: &OnProgress,
) -> usize {
    let mut missing: Vec<_> = found.iter().zip(records).filter(|(_, record)| record.lacks_facts()).collect();
    // The largest first, so that no core is left alone with one at the end.
    missing.order_by(|(file, _)| std::cmp::Reverse(file.bytes >> 16));
    progress(Progress::Stage("Parsing", Some(missing.len())));
    let is_parsed_as_code = |(_, record): (_, &mut SourceRecord)| {
        *record = parse(project, record.path, config);
        if let Some(shelf) = shelving.shelf_of(record) {
            record.facts = record.facts.take().map(|facts| facts.shelved(shelf));
        }
        progress(Progress::Step);
        usize::from(record.is_code())
    };
    missing.into_iter().par_bridge().map(is_parsed_as_code).sum()
}

fn parse(project: &Project, path: Name, config: &IndexConfig) -> SourceRecord {
    match RawFile::read(&project.root.join(path.as_str()), config.max_file_bytes) {
        Ok(raw) => parse_raw(raw, path, config),
        Err(reason) => SourceRecord::unread(path, Some(reason)),
    }
}

pub fn parse_raw(raw: RawFile, path: Name, config: &IndexConfig) -> SourceRecord {
    let read = SourceRecord { stamp: raw.stamp, hash: raw.hash(), ..SourceRecord::unread(path, None) };
    let parsed = if read.is_document() { parse_document(raw, &path, config) } else { parse_code(raw, &path, config) };
    match parsed {
        Ok((facts, marks)) => SourceRecord { marks, facts: Some(facts.into()), ..read },
        Err(reason) => SourceRecord { skipped: Some(reason), ..read },
    }
}

fn parse_code(raw: RawFile, path: &str, config: &IndexConfig) -> Parsed {
    let (text, marks) = raw.into_source(path, config.encoding)?;
    let facts = catch_unwind(|| lang::extract(path, &text)).map_err(|_| Reason::ParserFault)?;
    Ok((facts.map_err(|refusal| reason_for(path, refusal))?, marks))
}

fn parse_document(raw: RawFile, path: &str, config: &IndexConfig) -> Parsed {
    let text = raw.into_text(config.encoding)?;
    let facts = catch_unwind(|| formats::extract(path, text)).map_err(|_| Reason::ParserFault)?;
    Ok((facts, Marks::empty()))
}

fn reason_for(path: &str, refusal: Refusal) -> Reason {
    match refusal {
        Refusal::Unsupported => Reason::unsupported(crate::base::paths::extension(path)).unwrap_or(Reason::NotSource),
        Refusal::Malformed => Reason::Unreadable { cause: "it is not the JSON of a notebook".into() },
        Refusal::TooDeep => Reason::TooDeep { limit: extract::MAX_DEPTH },
        Refusal::TooManyNodes => Reason::TooManyNodes { limit: extract::MAX_NODES },
        Refusal::TooComplex => Reason::TooComplex,
    }
}

fn find(records: &[SourceRecord], path: Name) -> Option<&SourceRecord> {
    records.binary_search_by_key(&path, |record| record.path).ok().map(|index| &records[index])
}

pub fn for_graph(config: &IndexConfig, inventory: Arc<Inventory>, records: &[SourceRecord]) -> Result<Sources> {
    let marked = records.iter().filter(|record| !record.marks.is_empty());
    let marked: Vec<_> = marked.map(|record| (record.path.as_str(), record.marks)).collect();
    let roles = Roles::new(config, &inventory, &marked)?;
    let unit = |record: &SourceRecord| {
        let facts = record.facts.clone()?;
        let role = roles.of(&record.path, record.marks);
        Some(Unit { path: record.path, rules: lang::rules(&facts.language())?, facts, role, supporting: None })
    };
    let mut units: Vec<Unit> = records.par_iter().filter_map(unit).collect();
    let own = units.iter().filter(|unit| unit.role == FileRole::Source);
    let own = own.filter_map(|unit| Some((unit.path.as_str(), find(records, unit.path)?.marks)));
    let supporting = roles.supporting(&own.collect::<Vec<_>>(), &inventory);
    for unit in &mut units {
        unit.supporting = supporting.get(unit.path.as_str()).copied();
    }
    let documents = records.iter().filter(|record| record.is_document());
    let documents = documents.filter_map(|record| Some((record.path, record.facts.clone()?))).collect();
    Ok(Sources { units, documents, inventory })
}

/// All that the walk or the reading left out, sorted by path.
pub fn skipped(listing: &Listing, records: &[SourceRecord]) -> Vec<Skipped> {
    let skipped =
        |record: &SourceRecord| Some(Skipped { reason: record.skipped.clone()?, path: record.path.to_string() });
    let mut all: Vec<Skipped> = records.iter().filter_map(skipped).chain(listing.skipped.iter().cloned()).collect();
    all.sort_by(|a, b| a.path.cmp(&b.path));
    all
}

/// The source files among them.
pub fn lost(listing: &Listing, records: &[SourceRecord]) -> Vec<Skipped> {
    skipped(listing, records).into_iter().filter(|file| file.reason.is_loss()).collect()
}

/// How two lists of source files differ.
#[derive(Debug, Default, Serialize)]
pub struct Difference {
    pub added: Vec<Name>,
    pub modified: Vec<Name>,
    pub removed: Vec<Name>,
}

impl Difference {
    pub fn between(before: &[SourceRecord], now: &[SourceRecord]) -> Self {
        let mut difference = Self::default();
        for record in now {
            match find(before, record.path) {
                None => difference.added.push(record.path),
                Some(old) if old.hash != record.hash => difference.modified.push(record.path),
                Some(_) => {}
            }
        }
        difference.removed.extend(before.iter().map(|old| old.path).filter(|&path| find(now, path).is_none()));
        difference
    }

    pub fn paths(&self) -> Vec<Name> {
        let mut paths = [&self.added[..], &self.modified, &self.removed].concat();
        paths.sort_unstable();
        paths
    }
}
