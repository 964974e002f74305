//! The vault on disk: writes only the difference and keeps all that a person wrote.
//! It knows pages as text, and nothing of the code they describe.

mod page;

pub use page::{Content, Draft, Entry, Pages, Property, Subject};
