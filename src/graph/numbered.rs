//! Serialises a name in full only once in a stored value, and then by number. Interning it again at each use would be
//! most of the cost of loading.

use super::{Name, address};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cell::RefCell;

/// After so many names the numbering starts again, which bounds the tables.
const MOST_NAMES: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
enum Use {
    First(Name),
    Again(u32),
}

thread_local! {
    static WRITTEN: RefCell<FxHashMap<usize, u32>> = RefCell::default();
    static READ: RefCell<Vec<Name>> = RefCell::default();
}

/// Every writing or reading of such a value must go through this.
pub fn afresh<T>(work: impl FnOnce() -> T) -> T {
    WRITTEN.with_borrow_mut(FxHashMap::clear);
    READ.with_borrow_mut(Vec::clear);
    work()
}

pub fn serialize<S: Serializer>(&name: &Name, serializer: S) -> Result<S::Ok, S::Error> {
    let used = WRITTEN.with_borrow_mut(|written| {
        if written.len() == MOST_NAMES {
            written.clear();
        }
        let next = written.len() as u32;
        let number = *written.entry(address(name)).or_insert(next);
        if number == next { Use::First(name) } else { Use::Again(number) }
    });
    used.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
    let used = Use::deserialize(deserializer)?;
    READ.with_borrow_mut(|read| match used {
        Use::First(name) => {
            if read.len() == MOST_NAMES {
                read.clear();
            }
            read.push(name);
            Ok(name)
        }
        Use::Again(number) => {
            read.get(number as usize).copied().ok_or_else(|| serde::de::Error::custom("no such name"))
        }
    })
}

/// The same for a `&'static str`.
pub mod label {
    use serde::{Deserializer, Serializer};

    pub fn serialize<S: Serializer>(&label: &&'static str, serializer: S) -> Result<S::Ok, S::Error> {
        super::serialize(&label.into(), serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'static str, D::Error> {
        super::deserialize(deserializer).map(|name| name.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Named(#[serde(with = "super")] Name);

    #[test]
    fn names_come_back_also_where_the_numbering_starts_again() {
        let numbers = (0..MOST_NAMES + 9).flat_map(|number| [number, number, number / 2]);
        let names: Vec<Named> = numbers.map(|number| Named(number.to_string().into())).collect();
        let bytes = afresh(|| postcard::to_stdvec(&names)).unwrap();
        assert!(afresh(|| postcard::from_bytes::<Vec<Named>>(&bytes)).unwrap() == names);
    }
}
