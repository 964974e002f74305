//! Notes which files and parts a piece of work looks at, so that a later build can tell that it would come out the same.
//!
//! Data that such work can reach is wrapped in [`Whole`], and then reading it counts as reading everything. Only an
//! accessor whose answer is part of the digest of a file or a finding may go round that, by noting that instead.

use super::{FileId, Graph, SymbolId};
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

/// A read is kept as a number. Those below this are files.
const FIRST_FINDING: u32 = 1 << 30;
const FIRST_PART: u32 = 1 << 31;
/// Those from there on have a list in their upper bits, and a position in these.
const POSITION_BITS: u32 = 26;
const WHOLE_LIST: u32 = (1 << POSITION_BITS) - 1;
const EVERYTHING: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Read {
    /// Its symbols, their edges and facts, and what is derived for each of them.
    File(FileId),
    /// Something that a later layer worked out from the whole project, by the number that it has there.
    Finding(u32),
    /// An item in one of the system's lists, or else all of that list.
    Part {
        list: usize,
        position: Option<usize>,
    },
    Everything,
}

/// All that one piece of work read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reads(Box<[u32]>);

impl Reads {
    pub fn iter(&self) -> impl Iterator<Item = Read> {
        self.0.iter().map(|&number| match number {
            ..FIRST_FINDING => Read::File(FileId(number)),
            FIRST_FINDING..FIRST_PART => Read::Finding(number - FIRST_FINDING),
            EVERYTHING => Read::Everything,
            _ => Read::Part {
                list: ((number - FIRST_PART) >> POSITION_BITS) as usize,
                position: (number & WHOLE_LIST != WHOLE_LIST).then_some((number & WHOLE_LIST) as usize),
            },
        })
    }
}

/// A value of which any use counts as reading everything.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Whole<T>(T);

impl<T> Whole<T> {
    /// The caller notes what it reads, or a digest that all work depends on covers that.
    #[inline]
    pub fn unnoted(&self) -> &T {
        &self.0
    }

    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> From<T> for Whole<T> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl<T> Deref for Whole<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        LATEST.set(Latest::EVERYTHING);
        &self.0
    }
}

impl<T> DerefMut for Whole<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<'a, T> IntoIterator for &'a Whole<Vec<T>> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

#[inline]
pub(super) fn note_part(list: u32, position: Option<usize>) {
    if !LATEST.get().is_everything() {
        let position = position.map_or(WHOLE_LIST, |position| position.min(WHOLE_LIST as usize) as u32);
        note(FIRST_PART + (list << POSITION_BITS) + position);
    }
}

/// `number` is below 2³⁰.
#[inline]
pub fn note_finding(number: u32) {
    if !LATEST.get().is_everything() {
        note(FIRST_FINDING + number);
    }
}

/// Runs `work` with no note of what it reads, since its caller notes the result as a finding.
pub fn unrecorded<T>(work: impl FnOnce() -> T) -> T {
    let latest = LATEST.replace(Latest::EVERYTHING);
    let result = work();
    LATEST.set(latest);
    result
}

/// A value that is worked out once. Whoever uses it has read what that took.
#[derive(Debug)]
pub struct Memo<T>(OnceLock<Box<(T, Reads)>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Memo<T> {
    pub fn get_or_init(&self, graph: &Graph, work: impl FnOnce() -> T) -> &T {
        let (value, reads) = &**self.0.get_or_init(|| Box::new(record(graph, work)));
        if !LATEST.get().is_everything() {
            RECORDER.with_borrow_mut(|recorder| reads.0.iter().for_each(|&read| recorder.add(read)));
        }
        value
    }
}

/// Runs `work`, which must stay on this thread. What it reads does not count for work around it.
pub fn record<T>(graph: &Graph, work: impl FnOnce() -> T) -> (T, Reads) {
    let recording = Recording::start(graph.layout());
    let result = work();
    (result, recording.reads())
}

#[inline]
pub fn note_symbol(symbol: SymbolId) {
    let Latest { first, count, .. } = LATEST.get();
    if symbol.0.wrapping_sub(first) >= count {
        note_file_of(symbol);
    }
}

#[inline]
pub fn note_file(file: FileId) {
    let latest = LATEST.get();
    if latest.file != file.0 && !latest.is_everything() {
        note(file.0);
    }
}

#[inline(never)]
fn note_file_of(symbol: SymbolId) {
    RECORDER.with_borrow_mut(|recorder| recorder.add(recorder.layout.files[symbol.index()].0));
}

#[inline(never)]
fn note(read: u32) {
    RECORDER.with_borrow_mut(|recorder| recorder.add(read));
}

/// Which symbols lie in which file.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// By symbol.
    files: Vec<FileId>,
    /// By file, and then where the last one ends.
    starts: Vec<u32>,
}

impl Layout {
    pub fn of(graph: &Graph) -> Self {
        let files: Vec<FileId> = graph.symbols.unnoted().iter().map(|symbol| symbol.file).collect();
        let starts = graph.files.unnoted().iter().map(|file| file.symbol.0).chain([files.len() as u32]).collect();
        Self { files, starts }
    }
}

/// The file that was noted last, and its symbols. Most reads stay in it, and so cost one comparison.
#[derive(Clone, Copy)]
struct Latest {
    file: u32,
    first: u32,
    count: u32,
}

impl Latest {
    const NOTHING: Self = Self { file: FIRST_PART, first: 0, count: 0 };
    /// Also while nothing is being recorded.
    const EVERYTHING: Self = Self { file: EVERYTHING, first: 0, count: u32::MAX };

    fn is_everything(self) -> bool {
        self.file == EVERYTHING
    }
}

thread_local! {
    static LATEST: Cell<Latest> = const { Cell::new(Latest::EVERYTHING) };
    static RECORDER: RefCell<Recorder> = RefCell::default();
}

#[derive(Default)]
struct Recorder {
    layout: Arc<Layout>,
    /// Those of the innermost recording come last. One may be there twice.
    reads: Vec<u32>,
    /// For each file, the last recording that noted it.
    noted_in: Vec<u64>,
    current: u64,
    started: u64,
}

impl Recorder {
    fn add(&mut self, read: u32) {
        if LATEST.get().is_everything() {
            return;
        }
        let is_new = match read {
            ..FIRST_FINDING => {
                let (file, starts) = (read as usize, &self.layout.starts);
                LATEST.set(Latest { file: read, first: starts[file], count: starts[file + 1] - starts[file] });
                std::mem::replace(&mut self.noted_in[file], self.current) != self.current
            }
            EVERYTHING => return LATEST.set(Latest::EVERYTHING),
            _ => true,
        };
        if is_new {
            self.reads.push(read);
        }
    }
}

/// Dropping it goes back to the recording around it, also after a panic.
struct Recording {
    first_read: usize,
    outer: u64,
    outer_latest: Latest,
}

impl Recording {
    fn start(layout: &Arc<Layout>) -> Self {
        RECORDER.with_borrow_mut(|recorder| {
            if !Arc::ptr_eq(&recorder.layout, layout) {
                recorder.layout = layout.clone();
                recorder.noted_in.resize(layout.starts.len(), 0);
            }
            recorder.started += 1;
            let outer = std::mem::replace(&mut recorder.current, recorder.started);
            Self { first_read: recorder.reads.len(), outer, outer_latest: LATEST.replace(Latest::NOTHING) }
        })
    }

    fn reads(self) -> Reads {
        if LATEST.get().is_everything() {
            return Reads([EVERYTHING].into());
        }
        let mut reads = RECORDER.with_borrow(|recorder| recorder.reads[self.first_read..].to_vec());
        reads.sort_unstable();
        reads.dedup();
        Reads(reads.into())
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        LATEST.set(self.outer_latest);
        RECORDER.with_borrow_mut(|recorder| {
            recorder.reads.truncate(self.first_read);
            recorder.current = self.outer;
        });
    }
}
