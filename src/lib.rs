//! Compiles a code repository into an Obsidian vault. `docs/architecture.md` describes the stages.

mod analyse;
mod cli;
mod config;
mod describe;
mod error;
mod extract;
mod facts;
mod graph;
mod lang;
mod layout;
mod locale;
mod paths;
mod resolve;
mod text;
mod vault;
mod wiki;

pub use cli::run;
