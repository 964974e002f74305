//! What one evaluator has worked out about expressions.

use crate::graph::FileId;
use crate::index::facts::{ExprId, Space};
use crate::index::resolve::value::Meaning;
use rustc_hash::FxHashMap;

const SPACES: usize = Space::Type as usize + 1;

/// A place among the meanings.
#[derive(Clone, Copy)]
pub struct Slot(usize);

#[derive(Default)]
pub struct Meanings {
    all: Vec<Meaning>,
    /// The file of which most expressions will be asked about.
    whole_file: Option<FileId>,
    /// These two hold one more than a position in `all`, or else 0.
    in_whole_file: Vec<u32>,
    elsewhere: FxHashMap<(FileId, ExprId, Space), u32>,
}

impl Meanings {
    pub fn for_whole_file(file: FileId, exprs: usize) -> Self {
        Self {
            all: Vec::with_capacity(exprs),
            whole_file: Some(file),
            in_whole_file: vec![0; exprs * SPACES],
            elsewhere: FxHashMap::with_capacity_and_hasher(exprs.min(256), Default::default()),
        }
    }

    pub fn get(&self, file: FileId, expr: ExprId, space: Space) -> Option<&Meaning> {
        let number = match self.whole_file == Some(file) {
            true => self.in_whole_file[expr.index() * SPACES + space as usize],
            false => *self.elsewhere.get(&(file, expr, space))?,
        };
        self.all.get(number.checked_sub(1)? as usize)
    }

    /// Enters "unknown" before the meaning is worked out, which is what a cycle then finds.
    pub fn begin(&mut self, file: FileId, expr: ExprId, space: Space) -> Slot {
        self.all.push(Meaning::default());
        let number = self.all.len() as u32;
        if self.whole_file == Some(file) {
            self.in_whole_file[expr.index() * SPACES + space as usize] = number;
        } else {
            self.elsewhere.insert((file, expr, space), number);
        }
        Slot(self.all.len() - 1)
    }

    pub fn finish(&mut self, Slot(position): Slot, meaning: Meaning) {
        self.all[position] = meaning;
    }
}
