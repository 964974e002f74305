//! Keeps replies within a size. The rest of a long one is kept, so that reading on runs no tool again.

use crate::base::error::{Error, Result};
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// How many long replies can still be continued.
const KEPT: usize = 32;
/// Room for the last line of a part.
const FOOTER_BYTES: usize = 160;

pub struct Replies {
    max_bytes: usize,
    long: Mutex<BTreeMap<usize, String>>,
}

impl Replies {
    pub fn new(max_bytes: usize) -> Self {
        Self { max_bytes, long: Mutex::default() }
    }

    /// The whole text, or its first part and a cursor.
    pub fn begin(&self, text: String) -> String {
        if text.len() < self.max_bytes {
            return text;
        }
        let mut long = self.long.lock().unwrap_or_else(PoisonError::into_inner);
        let number = long.last_key_value().map_or(1, |(last, _)| last + 1);
        let first = self.part(number, &text, 0);
        long.insert(number, text);
        if long.len() > KEPT {
            long.pop_first();
        }
        first
    }

    pub fn resume(&self, cursor: &str) -> Result<String> {
        let long = self.long.lock().unwrap_or_else(PoisonError::into_inner);
        let part = || {
            let (number, start) = cursor.split_once(':')?;
            let (number, start): (usize, usize) = (number.parse().ok()?, start.parse().ok()?);
            let text = long.get(&number).filter(|text| start < text.len() && text.is_char_boundary(start))?;
            Some(self.part(number, text, start))
        };
        part().ok_or_else(|| Error::usage("that cursor is unknown or has expired").help("call again without `cursor`"))
    }

    fn part(&self, number: usize, text: &str, start: usize) -> String {
        let rest = &text[start..];
        if rest.len() < self.max_bytes {
            return rest.to_owned();
        }
        let room = &rest[..rest.floor_char_boundary(self.max_bytes - FOOTER_BYTES)];
        let shown = room.rfind('\n').filter(|&end| end > room.len() / 2).map_or(room, |end| &room[..=end]);
        let (end, total) = (start + shown.len(), text.len());
        format!("{shown}\n[Cut at byte {end} of {total}. For more, call again with cursor \"{number}:{end}\".]")
    }
}
