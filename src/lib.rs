//! Compiles a code repository into an Obsidian vault. `docs/architecture.md` describes the layers.

// Clippy, which CI runs, then fails on a dependency that nothing uses. Tests have further ones of their own.
#![cfg_attr(not(test), warn(unused_crate_dependencies))]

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

// Only `main.rs` uses it.
use mimalloc as _;
