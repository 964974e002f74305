//! Code to graph: finds the files, boils each down to facts, resolves the facts to edges, and links the
//! system's parts.
//! It knows no pages and no SQL of our own.

mod build;
mod code_graph;
pub mod discover;
pub mod extract;
pub mod facts;
pub mod formats;
pub mod frameworks;
mod inventory;
pub mod lang;
pub mod link;
pub mod programs;
pub mod resolve;
pub mod shown;
pub mod spots;
pub mod stack;
mod steps;

pub use build::{Sources, build};
pub use code_graph::{CodeGraph, Mention, Outcome, Resolved};
pub use inventory::Inventory;
pub use steps::{Call, Step, StepKind};
