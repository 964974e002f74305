//! Code to graph: finds the files, boils each down to facts, and resolves the facts to edges.
//! It knows no pages and no SQL of our own.

pub mod discover;
pub mod extract;
pub mod facts;
pub mod lang;
pub mod resolve;
