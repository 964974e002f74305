//! The vault on disk: writes only the difference and keeps all that a person wrote.
//! It knows pages as text, and nothing of the code they describe.

pub mod browse;
mod bytes;
mod conflict;
mod copies;
mod data;
mod disk;
mod document;
pub mod edit;
pub mod frontmatter;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod hash;
mod identity;
mod keep;
pub mod links;
pub mod lint;
mod manifest;
pub mod markdown;
mod merge;
mod moves;
mod notes;
mod owner;
mod page;
mod parse;
mod past;
mod place;
pub mod privacy;
mod properties;
mod report;
mod retire;
mod route;
pub mod search;
mod session;
pub mod share;
mod state;
mod survey;
#[cfg(test)]
mod tests;
mod update;
mod wording;
mod words;
mod write;

pub use bytes::readable;
pub use disk::MAX_PAGE_BYTES;
pub use hash::{digits, digits_limit};
pub use manifest::{Manifest, remembered};
pub use page::{Basis, Content, Draft, Entry, Grounds, Pages, Property, Subject, Successor};
pub use place::link_prefix;
pub use report::{Notice, Report};
pub use state::{State, disk_stamp};
pub use write::{Options, write};
