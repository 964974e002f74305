//! Serialises a name in full only once in a stored value, and then by number. Interning it again at each use would be
//! most of the cost of loading.

use super::{Name, address};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::cell::RefCell;

/// After so many names the numbering starts again, which bounds the tables.
const MOST_NAMES: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
enum Use {
    First(#[serde(deserialize_with = "first")] Name),
    Again(u32),
}

thread_local! {
    static WRITTEN: RefCell<FxHashMap<usize, u32>> = RefCell::default();
    static READ: RefCell<Read> = RefCell::default();
}

#[derive(Default)]
struct Read {
    /// By number. Those from `met` on are known from an earlier reading.
    names: Vec<Name>,
    met: usize,
    has_started_again: bool,
}

/// Every writing or reading of such a value must go through this.
pub fn afresh<T>(work: impl FnOnce() -> T) -> T {
    WRITTEN.with_borrow_mut(FxHashMap::clear);
    READ.with_borrow_mut(|read| {
        read.names.clear();
        (read.met, read.has_started_again) = (0, false);
    });
    work()
}

/// For a value that is read many times. `names` keeps those of the first reading, so that later ones intern none.
pub fn remembering<T>(names: &mut Box<[Name]>, read_value: impl FnOnce() -> T) -> T {
    afresh(|| {
        READ.with_borrow_mut(|read| read.names.extend_from_slice(names));
        let value = read_value();
        READ.with_borrow(|read| {
            if names.is_empty() && !read.has_started_again {
                *names = read.names.as_slice().into();
            }
        });
        value
    })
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
    match Use::deserialize(deserializer)? {
        Use::First(name) => Ok(name),
        Use::Again(number) => READ
            .with_borrow(|read| read.names.get(number as usize).copied())
            .ok_or_else(|| de::Error::custom("no such name")),
    }
}

fn first<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
    struct Numbering;

    impl de::Visitor<'_> for Numbering {
        type Value = Name;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a name")
        }

        fn visit_str<E>(self, text: &str) -> Result<Name, E> {
            READ.with_borrow_mut(|read| {
                if read.met == MOST_NAMES {
                    read.names.clear();
                    (read.met, read.has_started_again) = (0, true);
                }
                if read.met == read.names.len() {
                    read.names.push(text.into());
                }
                read.met += 1;
                Ok(read.names[read.met - 1])
            })
        }
    }

    deserializer.deserialize_str(Numbering)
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
    fn names_come_back_each_time_also_where_the_numbering_starts_again() {
        for count in [9, MOST_NAMES, MOST_NAMES + 9] {
            let numbers = (0..count).flat_map(|number| [number, number, number / 2]);
            let names: Vec<Named> = numbers.map(|number| Named(number.to_string().into())).collect();
            let bytes = afresh(|| postcard::to_stdvec(&names)).unwrap();
            let read = || postcard::from_bytes::<Vec<Named>>(&bytes).unwrap();
            let mut known = Box::default();
            assert!(
                [afresh(read), remembering(&mut known, read), remembering(&mut known, read)]
                    .iter()
                    .all(|it| *it == names)
            );
        }
    }
}
