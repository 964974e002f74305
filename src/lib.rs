//! Compiles a code repository into an Obsidian vault. `docs/architecture.md` describes the layers.

mod analyse;
mod base;
mod change;
mod cli;
mod driver;
mod graph;
mod index;
mod integrate;
mod query;
mod serve;
mod store;
mod write;

#[cfg(any(test, fuzzing))]
#[path = "../tests/fuzz/targets/mod.rs"]
pub mod fuzzing;

pub use cli::run;
