//! Positions within one file's facts. Facts are most of a build's memory, and positions are most of the facts.

use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};
use std::num::NonZeroU8;

/// A number in three bytes, of which an `Option` takes no more.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub struct Position {
    low: [u8; 2],
    high_plus_one: NonZeroU8,
}

impl Position {
    pub const MAX: usize = (255 << 16) - 1;

    /// A file with so much in it is refused before it is lowered.
    #[inline]
    pub const fn new(number: usize) -> Self {
        assert!(number <= Self::MAX, "a file has more facts than positions");
        let [low, middle, high, ..] = number.to_le_bytes();
        Self { low: [low, middle], high_plus_one: NonZeroU8::MIN.saturating_add(high) }
    }
}

impl From<Position> for u32 {
    #[inline]
    fn from(Position { low, high_plus_one }: Position) -> Self {
        u32::from(u16::from_le_bytes(low)) | u32::from(high_plus_one.get() - 1) << 16
    }
}

impl TryFrom<u32> for Position {
    type Error = &'static str;

    #[inline]
    fn try_from(number: u32) -> Result<Self, Self::Error> {
        if number as usize <= Self::MAX { Ok(Self::new(number as usize)) } else { Err("no such position") }
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Ord for Position {
    #[inline]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        u32::from(*self).cmp(&u32::from(*other))
    }
}

impl PartialOrd for Position {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32((*self).into());
    }
}

impl std::fmt::Debug for Position {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        u32::from(*self).fmt(formatter)
    }
}

/// Declares a typed [`Position`].
macro_rules! position_type {
    ($(#[$doc:meta])* $id:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $id($crate::graph::Position);

        impl $id {
            #[inline]
            pub const fn at(index: usize) -> Self {
                Self($crate::graph::Position::new(index))
            }

            #[inline]
            pub fn index(self) -> usize {
                u32::from(self.0) as usize
            }
        }
    };
}
pub(crate) use position_type;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_value_and_order_across_each_byte() {
        let numbers = [0, 1, 255, 256, 65_535, 65_536, 65_537, 1 << 23, Position::MAX];
        let positions = numbers.map(Position::new);
        assert_eq!(positions.map(|position| u32::from(position) as usize), numbers);
        assert!(positions.is_sorted_by(|a, b| a < b));
        assert_eq!(size_of::<Option<Position>>(), 3);
    }

    #[test]
    fn a_stored_number_that_is_too_large_is_an_error() {
        let stored = postcard::to_stdvec(&(Position::MAX as u32 + 1)).unwrap();
        assert!(postcard::from_bytes::<Position>(&stored).is_err());
    }
}
