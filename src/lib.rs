//! Compiles a code repository into an Obsidian vault. `docs/architecture.md` describes the stages.

mod analyse;
mod build;
mod change;
mod cli;
mod config;
mod dashboard;
mod describe;
mod discover;
mod error;
mod export;
mod extract;
mod facts;
mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod git;
mod graph;
mod integrate;
mod lang;
mod layout;
mod locale;
mod loopback;
mod mcp;
mod model;
mod open;
mod paths;
mod project;
mod query;
mod resolve;
mod review;
mod site;
mod store;
mod text;
mod vault;
mod watch;
mod wiki;
mod yaml;

pub use cli::run;
