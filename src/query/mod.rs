//! Questions about the code, each a function from a request to a typed [`Answer`]. It does not know who asks.
//!
//! A question that needs only names and edges takes a [`Catalog`], which opens without resolving anything.
//! One that needs facts, analysis or descriptions takes a [`Codebase`], which holds a catalog too.

pub mod analyze;
mod answer;
mod catalog;
mod choose;
mod codebase;
pub mod deadcode;
pub mod diff;
pub mod find;
pub mod impact;
mod paging;
mod reference;
mod spread;
pub mod trace;
pub mod validate;

pub use answer::{Answer, Lines};
pub use catalog::Catalog;
pub use codebase::Codebase;
pub use paging::{Paging, Window};
pub use reference::{Note, SymbolRef};
