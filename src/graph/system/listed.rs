//! One of the system's lists, which notes what is read of it: see `graph::reads`.

use crate::graph::reads::note_part;
use serde::{Deserialize, Serialize};
use std::ops::{Deref, DerefMut, Index, IndexMut};

/// Indexing it reads one item, and any other use all of them. `LIST` is its place in [`System::digests`](super::System::digests).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Listed<T, const LIST: u32>(Vec<T>);

impl<T, const LIST: u32> Listed<T, LIST> {
    /// This counts as no read, since all work depends on it.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T, const LIST: u32> Default for Listed<T, LIST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const LIST: u32> From<Vec<T>> for Listed<T, LIST> {
    fn from(items: Vec<T>) -> Self {
        Self(items)
    }
}

impl<T, const LIST: u32> Index<usize> for Listed<T, LIST> {
    type Output = T;

    fn index(&self, position: usize) -> &T {
        note_part(LIST, Some(position));
        &self.0[position]
    }
}

impl<T, const LIST: u32> IndexMut<usize> for Listed<T, LIST> {
    fn index_mut(&mut self, position: usize) -> &mut T {
        &mut self.0[position]
    }
}

impl<T, const LIST: u32> Deref for Listed<T, LIST> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        note_part(LIST, None);
        &self.0
    }
}

impl<T, const LIST: u32> DerefMut for Listed<T, LIST> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<'a, T, const LIST: u32> IntoIterator for &'a Listed<T, LIST> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
