//! Keeps notes and reviews with their files through renames and moves, seen as they happen or only afterwards.
//!
//! Records are stored by path. Beside them lies a trace of the file's content, by which it is recognised elsewhere.
//! The records of a file that is gone wait under a key that is no path, so that a new file of that name has none.

use super::fingerprints;
use super::records::{KnownFiles, Note, Review, SavedEdit, Trace};
use crate::base::error::Result;
use crate::driver::Snapshot;
use crate::store::State;
use crate::write::wiki::follow;
use std::collections::{BTreeMap, BTreeSet};

/// The key of the one [`KnownFiles`].
const WHOLE_PROJECT: &str = "";
/// Identical content outweighs any likeness that [`follow`] can find.
const IDENTICAL: u32 = 100_000;

/// A file that has a note or a review.
struct Annotated {
    /// Its path, or where its records wait.
    key: String,
    trace: Trace,
}

/// The stronger sorts later.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Successor {
    strength: u32,
    path: &'static str,
}

/// The project's files now, and when the records were last brought in line with them.
struct Files<'s> {
    snapshot: &'s Snapshot,
    now: BTreeMap<&'static str, String>,
    before: BTreeMap<String, String>,
}

/// Brings the records in line with a snapshot. Call it within a transaction.
pub fn settle(state: &State, snapshot: &Snapshot) -> Result<()> {
    let annotated = annotated(state)?;
    if annotated.is_empty() {
        return state.set_module_record::<KnownFiles>(WHOLE_PROJECT, None);
    }
    let known = state.module_record::<KnownFiles>(WHOLE_PROJECT)?.unwrap_or_default();
    let files = Files { snapshot, now: fingerprints(snapshot), before: known.fingerprints };
    let places = files.places(&annotated);

    // All leave before any arrives, since two files may have swapped their names.
    for (file, place) in annotated.iter().zip(&places) {
        if *place != Some(file.key.as_str()) && file.can_wait() {
            state.set_module_record(&file.key, Some(&file.trace))?;
            state.move_module_records(&file.key, &file.waiting_key())?;
        }
    }
    for (file, place) in annotated.iter().zip(places) {
        let Some(path) = place else { continue };
        if path != file.key {
            state.move_module_records(&file.waiting_key(), path)?;
        }
        let trace = files.trace(path);
        if trace.as_ref() != Some(&file.trace) {
            state.set_module_record(path, trace.as_ref())?;
        }
    }
    if files.have_changed() {
        let fingerprints = files.now.into_iter().map(|(path, fingerprint)| (path.to_owned(), fingerprint)).collect();
        state.set_module_record(WHOLE_PROJECT, Some(&KnownFiles { fingerprints }))?;
    }
    Ok(())
}

/// Also drops the trace of a file whose note was cleared.
fn annotated(state: &State) -> Result<Vec<Annotated>> {
    let reviews: BTreeMap<String, Review> = state.module_records()?.into_iter().collect();
    let mut keys: BTreeSet<String> = state.module_records::<Note>()?.into_iter().map(|(key, _)| key).collect();
    keys.extend(reviews.keys().cloned());
    let mut traces: BTreeMap<String, Trace> = state.module_records()?.into_iter().collect();
    let mut annotated = Vec::new();
    for key in keys {
        let trace = match traces.remove(&key) {
            Some(trace) => trace,
            None => {
                let reviewed = reviews.get(&key).map(|review| review.fingerprint.clone());
                let fingerprint = last_saved(state, &key)?.or(reviewed).unwrap_or_default();
                Trace { path: key.clone(), fingerprint, sketch: None }
            }
        };
        annotated.push(Annotated { key, trace });
    }
    for key in traces.keys() {
        state.set_module_record::<Trace>(key, None)?;
    }
    Ok(annotated)
}

/// The last fingerprint that the log of changes has for a path.
fn last_saved(state: &State, path: &str) -> Result<Option<String>> {
    let last = state.events::<SavedEdit>()?.into_iter().find(|(saved, _)| saved == path);
    Ok(last.and_then(|(_, edit)| edit.after.or(edit.before)))
}

impl Annotated {
    fn waiting_key(&self) -> String {
        format!("/{}/{}", self.trace.fingerprint, self.trace.path)
    }

    fn is_waiting(&self) -> bool {
        self.key != self.trace.path
    }

    /// Of a file with no fingerprint only the path is known, so its records stay there.
    fn can_wait(&self) -> bool {
        !self.trace.fingerprint.is_empty()
    }
}

impl Files<'_> {
    /// The path that each file has now; `None` if it is gone. No two get the same.
    fn places(&self, annotated: &[Annotated]) -> Vec<Option<&'static str>> {
        let mut places: Vec<_> = annotated.iter().map(|file| self.unmoved(file)).collect();
        let mut taken: BTreeSet<&str> = places.iter().flatten().copied().collect();
        let mut claims = Vec::new();
        for (index, file) in annotated.iter().enumerate().filter(|(index, _)| places[*index].is_none()) {
            if let Some(successor) = self.successor(&file.trace, &taken) {
                claims.push((successor, index));
            }
        }
        claims.sort_unstable();
        for (Successor { path, .. }, index) in claims.into_iter().rev() {
            if taken.insert(path) {
                places[index] = Some(path);
            }
        }
        // What is found nowhere else was rewritten where it is. Without a sketch, only its name can tell that it is back.
        for (file, place) in annotated.iter().zip(&mut places) {
            if place.is_none() && (!file.is_waiting() || file.trace.sketch.is_none()) {
                *place = self.path(&file.trace.path).filter(|path| taken.insert(path));
            }
        }
        places
    }

    fn path(&self, path: &str) -> Option<&'static str> {
        self.now.get_key_value(path).map(|(path, _)| *path)
    }

    /// Its own path, if what is there is still much the same. A record just made has no sketch yet, and stays.
    fn unmoved(&self, file: &Annotated) -> Option<&'static str> {
        let path = self.path(&file.key)?;
        let is_same = self.now[path] == file.trace.fingerprint || file.trace.sketch.is_none();
        (is_same || self.likeness(&file.trace, path).is_some()).then_some(path)
    }

    /// The one file that is most like the trace.
    fn successor(&self, trace: &Trace, taken: &BTreeSet<&str>) -> Option<Successor> {
        let mut candidates = Vec::new();
        for (&path, fingerprint) in self.now.iter().filter(|(path, _)| !taken.contains(*path)) {
            let before = self.before.get(path);
            let strength = if *fingerprint == trace.fingerprint {
                let likeness = self.likeness(trace, path);
                // A copy that was there before counts only if its content is telling, as an empty file's is not.
                let counts = before != Some(fingerprint) || likeness.is_some();
                counts.then(|| IDENTICAL + likeness.unwrap_or(0) + kinship(trace, path))
            } else if before.is_none() {
                self.likeness(trace, path)
            } else {
                None
            };
            if let Some(strength) = strength {
                candidates.push(Successor { strength, path });
            }
        }
        candidates.sort_unstable();
        let best = candidates.pop()?;
        let has_rival = candidates.last().is_some_and(|next| next.strength == best.strength);
        (!has_rival).then_some(best)
    }

    fn likeness(&self, trace: &Trace, path: &str) -> Option<u32> {
        let graph = &self.snapshot.graph;
        follow::file_likeness(graph, &trace.path, trace.sketch.as_ref()?, graph.file_at(path)?)
    }

    fn trace(&self, path: &str) -> Option<Trace> {
        let graph = &self.snapshot.graph;
        let sketch = follow::subject(graph, graph[graph.file_at(path)?].symbol).sketch;
        Some(Trace { path: path.to_owned(), fingerprint: self.now.get(path)?.clone(), sketch: Some(sketch) })
    }

    fn have_changed(&self) -> bool {
        let before = self.before.iter().map(|(path, fingerprint)| (path.as_str(), fingerprint));
        !before.eq(self.now.iter().map(|(path, fingerprint)| (*path, fingerprint)))
    }
}

/// Decides between identical files: how many parts of the old path each has kept.
fn kinship(trace: &Trace, path: &str) -> u32 {
    path.split('/').filter(|part| trace.path.split('/').any(|old| old == *part)).count() as u32
}
